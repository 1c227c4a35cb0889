#include "translator/driver/stamps.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include "translator/driver/files.h"
#include "translator/driver/installation.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

constexpr llvm::StringRef field_end("\0", 1);

/// A record that cannot be read or written only costs time, so neither is an error.
std::vector<std::string> read_record(const fs::path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer) return {};
  llvm::SmallVector<llvm::StringRef> fields;
  (*buffer)->getBuffer().split(fields, field_end, -1, /*KeepEmpty=*/false);
  return {fields.begin(), fields.end()};
}

void write_record(const fs::path& path, const std::vector<std::string>& fields) {
  llvm::consumeError(llvm::writeToOutput(path.string(), [&](llvm::raw_ostream& out) {
    out << llvm::join(fields, field_end);
    return llvm::Error::success();
  }));
}

std::string state_of(const std::string& recipe, llvm::ArrayRef<std::string> files) {
  std::string state = recipe;
  for (const std::string& file : files) {
    std::error_code missing;
    state += " " + std::to_string(fs::file_size(file, missing));
    state += " " + std::to_string(fs::last_write_time(file, missing).time_since_epoch().count());
  }
  return digest(state);
}

}  // namespace

Stamps::Stamps(const fs::path& output_tree) {
  llvm::SmallString<128> cache;
  llvm::sys::path::cache_directory(cache);
  directory_ = fs::absolute(fs::path(cache.c_str()) / "stagecraft/trees" / digest(fs::canonical(output_tree).string()));
  std::error_code ignored;
  fs::create_directories(directory_, ignored);
}

fs::path Stamps::stamp_of(const fs::path& output) const { return directory_ / digest(output.string()); }

bool Stamps::is_current(const fs::path& output, const std::string& recipe) const {
  const std::vector<std::string> fields = read_record(stamp_of(output));
  return !fields.empty() && fields.front() == state_of(recipe, llvm::ArrayRef(fields).drop_front());
}

void Stamps::record(const fs::path& output, const std::string& recipe, std::vector<std::string> inputs) const {
  for (const std::string& input : inputs)
    if (std::error_code missing; fs::last_write_time(input, missing) > began_) return;
  inputs.insert(inputs.end(), {output, tool_path()});
  inputs.insert(inputs.begin(), state_of(recipe, inputs));
  write_record(stamp_of(output), inputs);
}

std::set<std::string> Stamps::exchange_listing(const std::set<std::string>& files) const {
  const std::vector<std::string> before = read_record(directory_ / "listing");
  write_record(directory_ / "listing", {files.begin(), files.end()});
  return {before.begin(), before.end()};
}

}  // namespace stagecraft
