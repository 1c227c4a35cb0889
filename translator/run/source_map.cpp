#include "translator/run/source_map.h"
#include "translator/front_end/tree/adapter.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace stagecraft::run {

std::string plain_path(const std::string& path) {
  llvm::SmallString<128> plain(path);
  llvm::sys::path::remove_dots(plain);
  return std::string(plain);
}

Origin origin_by_path(std::string_view file, bool is_system_header) {
  const llvm::StringRef path = file;
  if (path.contains("stagecraft/first_stage/") || path.ends_with("stagecraft/first_stage.h")) return Origin::Header;
  // Installed libraries, and those with an adapter, are often found through a plain -I.
  const bool is_library = is_system_header || path.starts_with("/usr/include/") ||
                          path.starts_with("/usr/local/include/") || front::is_in_library_folder(path) ||
                          path.ends_with("stagecraft/stage.h");
  return is_library ? Origin::Library : Origin::User;
}

SourceMap::SourceMap(const std::string& source_file, const TwoStageProgram& program, Findings found)
    : findings(std::move(found)),
      program_(program),
      source_file_(source_file),
      printed_file_(source_file + ".stage1.cpp") {
  findings.origins[plain_path(printed_file_)] = Origin::Printed;
  findings.origins[plain_path(source_file_)] = Origin::User;
}

void SourceMap::add_file(const std::string& name, bool is_system_header) {
  findings.origins.emplace(plain_path(name), origin_by_path(name, is_system_header));
}

Origin SourceMap::origin_of(const std::string& file) const {
  const auto found = findings.origins.find(plain_path(file));
  return found == findings.origins.end() ? Origin::Library : found->second;
}

std::optional<Place> SourceMap::users_place(const Place& compiled) const {
  if (compiled.line == 0) return std::nullopt;
  const Origin origin = origin_of(compiled.file);
  Place place;
  if (origin == Origin::Printed && compiled.line <= program().lines.size()) place = program().lines[compiled.line - 1];
  if (origin == Origin::User) {
    place = compiled;
    place.file = plain_path(compiled.file) == plain_path(source_file_) ? source_file_ : plain_path(compiled.file);
  }
  if (place.line == 0) return std::nullopt;
  place.column = std::max(place.column, 1U);
  return place;
}

std::vector<Place> SourceMap::places() const {
  std::vector<Place> places;
  places.reserve(sites().size());
  for (const Site& site : sites()) places.push_back(site.place);
  return places;
}

std::uint32_t SourceMap::add_site(const Site& site) {
  const auto [found, is_new] = site_numbers_.emplace(site, findings.sites.size());
  if (is_new) findings.sites.push_back(site);
  return found->second;
}

}  // namespace stagecraft::run
