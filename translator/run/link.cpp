#include "translator/run/link.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <filesystem>
#include <utility>

#include "runtime/engine/protocol.h"
#include "translator/run/compile.h"

namespace stagecraft::run {
namespace {

/// The lines of a tool's output that say what is wrong.
std::vector<Note> tool_errors(MemoryFile& output, const std::string& file) {
  constexpr std::size_t most_lines = 5;
  std::vector<Note> notes;
  for (const llvm::StringRef line : llvm::split(output.contents(), '\n'))
    if (line.contains("error") && !line.contains("linker command failed") && !line.ends_with("generated.") &&
        notes.size() < most_lines)
      notes.push_back({{file}, line.str()});
  return notes;
}

std::vector<std::string> undefined_symbols(MemoryFile& output) {
  std::vector<std::string> symbols;
  for (const llvm::StringRef line : llvm::split(output.contents(), '\n')) {
    llvm::StringRef error = line.split("error: undefined ").second;
    error.consume_front("hidden ");
    if (error.consume_front("symbol: ")) symbols.push_back(error.str());
  }
  return symbols;
}

void collect_undefined(const llvm::object::Binary& binary, std::set<std::string>& symbols) {
  const auto* object = llvm::dyn_cast<llvm::object::ObjectFile>(&binary);
  if (object == nullptr) return;
  for (const llvm::object::SymbolRef& symbol : object->symbols()) {
    const std::uint32_t flags = llvm::expectedToOptional(symbol.getFlags()).value_or(0);
    if ((flags & llvm::object::SymbolRef::SF_Undefined) != 0)
      symbols.insert(llvm::expectedToOptional(symbol.getName()).value_or("").str());
  }
}

}  // namespace

bool is_source_file(const std::string& path) {
  return llvm::is_contained({".c", ".cc", ".cpp", ".cxx", ".c++", ".C"}, llvm::sys::path::extension(path));
}

Linker::Linker(const Compilation& compilation, const RunOptions& options)
    : compilation_(compilation),
      clang_(std::filesystem::path(options.library_directory) / STAGECRAFT_CLANG),
      engine_(options.library_directory + "/libstagecraft_engine.a") {
  if (llvm::is_contained(compilation.flags, "-m32")) {
    engine_ = options.library_directory + "/libstagecraft_engine_32.a";
    inputs_.emplace_back("-m32");
    if (!llvm::sys::fs::exists(engine_)) {
      throw InputError({compilation.file},
                       "the first stage of a 32-bit target runs as an i386 program, and this Stagecraft was built "
                       "without that; install the 32-bit C++ library (Debian: lib32stdc++-12-dev), and build it again");
    }
  }
  const auto search_at_run_time = [&](llvm::StringRef directory) {
    inputs_.insert(inputs_.end(),
                   {"-Xlinker", "-rpath", "-Xlinker", std::filesystem::current_path() / directory.str()});
  };
  // The standard library is the one whose headers the first stage has read.
  for (const std::string& flag : compilation.flags) {
    if (flag.starts_with("-L")) search_at_run_time(flag.substr(2));
    if (flag.starts_with("-L") || flag.starts_with("-stdlib=")) inputs_.push_back(flag);
  }
  for (const std::string& argument : options.link) {
    if (argument.starts_with("-")) {
      if (argument.starts_with("-L") && argument.size() > 2) search_at_run_time(argument.substr(2));
      inputs_.push_back(argument);
      continue;
    }
    if (!llvm::sys::fs::exists(argument))
      throw InputError({compilation.file}, "--link names '" + argument + "', which does not exist");
    if (llvm::sys::path::filename(argument).contains(".so")) search_at_run_time(llvm::sys::path::parent_path(argument));
    const auto source = std::ranges::find(options.linked_sources, argument, &Compilation::file);
    inputs_.push_back(source != options.linked_sources.end()
                          ? objects_.emplace_back(compile_linked_source(*source)).path()
                          : argument);
    add_needed_symbols(inputs_.back());
  }
  // The Clang of a conda environment has a C library of its own, and the engine there needs that environment's C++ one.
  if (llvm::is_contained(compilation.flags, "/usr/include")) inputs_.emplace_back("--sysroot=/");
  if (!llvm::is_contained(inputs_, "-m32"))
    inputs_.push_back("-L" + llvm::sys::path::parent_path(clang_).str() + "/../lib");
}

void Linker::add_needed_symbols(const std::string& path) {
  const auto file = llvm::expectedToOptional(llvm::object::createBinary(path));
  if (!file) return;  // It may be a linker script.
  collect_undefined(*file->getBinary(), needed_symbols_);
  if (const auto* archive = llvm::dyn_cast<llvm::object::Archive>(file->getBinary())) {
    llvm::Error error = llvm::Error::success();
    for (const llvm::object::Archive::Child& member : archive->children(error))
      if (const auto binary = llvm::expectedToOptional(member.getAsBinary()))
        collect_undefined(**binary, needed_symbols_);
    llvm::consumeError(std::move(error));
  }
}

Executable Linker::link(const std::string& object) const {
  namespace protocol = stage::engine::protocol;
  const MemoryFile program(object);
  // The engine comes first, so that its main and its malloc win over any others.
  Command command = {{clang_, "-fuse-ld=lld", "-no-pie", "-rdynamic", "-o", "-",
                      "-Wl,-z,now,-z,muldefs,--no-demangle,--error-limit=0,--threads=1,--build-id=none",
                      "-Wl,--whole-archive", engine_, "-Wl,--no-whole-archive", program.path()},
                     {program.descriptor()}};
  llvm::append_range(command.arguments, inputs_);
  for (const MemoryFile& linked : objects_) command.inherited.push_back(linked.descriptor());

  Executable executable;
  for (;;) {
    executable.file = std::make_unique<MemoryFile>();
    MemoryFile errors;
    command.output = executable.file->descriptor();
    command.errors = errors.descriptor();
    if (run_command(command) == 0) return executable;
    const std::vector<std::string> missing = undefined_symbols(errors);
    if (missing.empty() || missing.size() > protocol::max_missing_symbols || !executable.missing_symbols.empty())
      throw InputError({compilation_.file}, "the first stage does not link", tool_errors(errors, compilation_.file));
    for (const auto [index, symbol] : llvm::enumerate(missing))
      command.arguments.push_back("-Wl,--defsym=" + symbol + "=" +
                                  std::to_string(protocol::missing_symbols + index * protocol::missing_symbol_size));
    executable.missing_symbols = missing;
  }
}

}  // namespace stagecraft::run
