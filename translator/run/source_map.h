// From the lines that the compiler saw back to the user's source.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "translator/front_end/two_stage_program.h"

namespace stagecraft::run {

enum class Origin : std::uint8_t {
  Printed,  ///< The text of the two-stage program.
  User,
  Header,  ///< <stagecraft/first_stage.h> and its parts.
  Library,
};

/// Of any file but the printed one.
Origin origin_by_path(std::string_view file, bool is_system_header);

/// One of the user's calls that may trace.
struct Site {
  Place place;
  std::string library_callee;  ///< If it calls a library.

  friend auto operator<=>(const Site&, const Site&) = default;
};

/// A loop of the user's, in the lines that the compiler saw.
struct SourceLoop {
  Place begin;
  unsigned last_line = 0;
};

/// What compiling a two-stage program has found out.
struct Findings {
  std::map<std::string, Origin> origins = {};
  std::vector<Site> sites = {{}};
  std::vector<SourceLoop> loops = {};
  /// The symbols of the globals whose initializers run, as protocol::Effect numbers them.
  std::vector<std::string> initialized = {""};
  bool has_checks = false;            ///< The guard may stop it on a path that would have gone on.
  bool has_licensed_effects = false;  ///< It has some that need no check, so its run may not be repeatable.
};

class SourceMap {
 public:
  SourceMap(const std::string& source_file, const TwoStageProgram& program, Findings found = {});

  const TwoStageProgram& program() const { return program_; }
  const std::string& source_file() const { return source_file_; }
  /// The name under which the two-stage program is compiled. There is no such file.
  const std::string& printed_file() const { return printed_file_; }

  void add_file(const std::string& name, bool is_system_header);
  Origin origin_of(const std::string& file) const;

  /// The user's place for one that the compiler saw, if there is one.
  std::optional<Place> users_place(const Place& compiled) const;

  /// Site 0 is nowhere.
  std::uint32_t add_site(const Site& site);
  const std::vector<Site>& sites() const { return findings.sites; }
  /// Those of the sites.
  std::vector<Place> places() const;

  void add_loop(SourceLoop loop) { findings.loops.push_back(std::move(loop)); }
  const std::vector<SourceLoop>& loops() const { return findings.loops; }

  Findings findings;

 private:
  const TwoStageProgram& program_;
  std::string source_file_;
  std::string printed_file_;
  std::map<Site, std::uint32_t> site_numbers_;
};

/// One spelling for each file, since the preprocessor and the line tables differ over "./".
std::string plain_path(const std::string& path);

}  // namespace stagecraft::run
