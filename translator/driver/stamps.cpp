#include "translator/driver/stamps.h"

#include "translator/driver/files.h"
#include "translator/driver/records.h"

namespace stagecraft {

namespace fs = std::filesystem;

Stamps::Stamps(const fs::path& output_tree)
    : directory_(cache_directory(fs::path("trees") / digest(fs::canonical(output_tree).string()))) {}

fs::path Stamps::stamp_of(const fs::path& output) const { return directory_ / digest(output.string()); }

bool Stamps::is_current(const fs::path& output, const std::string& recipe) const {
  const std::vector<std::string> fields = read_record(stamp_of(output));
  return !fields.empty() && fields.front() == digest(recipe) + state_of(std::span(fields).subspan(1));
}

void Stamps::record(const fs::path& output, const std::string& recipe, std::vector<std::string> inputs) const {
  for (const std::string& input : inputs)
    if (std::error_code missing; fs::last_write_time(input, missing) > began_) return;
  inputs.push_back(output);
  inputs.insert(inputs.begin(), digest(recipe) + state_of(inputs));
  write_record(stamp_of(output), inputs);
}

}  // namespace stagecraft
