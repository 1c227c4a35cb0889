// Links a first stage with the engine and with what --link names.
#pragma once

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "translator/run/first_stage.h"
#include "translator/run/process.h"

namespace stagecraft::run {

/// By its extension: C or C++.
bool is_source_file(const std::string& path);

struct Executable {
  std::unique_ptr<MemoryFile> file;
  /// The symbols that nothing defines, as protocol::missing_symbols numbers them. Only using one is an error.
  std::vector<std::string> missing_symbols;
};

class Linker {
 public:
  /// Compiles the sources among `options.link`. Throws InputError if one is missing or does not compile.
  Linker(const Compilation& compilation, const RunOptions& options);

  /// The symbols that the linked objects use and do not define. The user's file may.
  const std::set<std::string>& needed_symbols() const { return needed_symbols_; }

  /// Throws InputError if the linker fails.
  Executable link(const std::string& object) const;

 private:
  void add_needed_symbols(const std::string& path);

  const Compilation& compilation_;
  std::string clang_;
  std::string engine_;
  std::deque<MemoryFile> objects_;
  std::vector<std::string> inputs_;
  std::set<std::string> needed_symbols_;
};

}  // namespace stagecraft::run
