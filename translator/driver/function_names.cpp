#include "translator/driver/function_names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <unistd.h>

#include <memory>

#include "translator/driver/files.h"
#include "translator/driver/installation.h"
#include "translator/run/process.h"

namespace stagecraft {
namespace {

struct ListedFunction {
  std::string signature;  ///< Its symbol, demangled: the compilers spell some symbols differently.
  std::string name;
  std::string file;
  unsigned line = 0;
};

/// Reads `node: { title: "FILE:SYMBOL" label: "NAME\nFILE:LINE:COLUMN" }`.
ListedFunction read_node(llvm::StringRef line) {
  const auto [title, label] = line.split("\" label: \"");
  const auto [name, place] = label.rsplit('"').first.rsplit("\\n");
  const auto [file, number] = place.rsplit(':').first.rsplit(':');
  ListedFunction function{llvm::demangle(title.substr(title.find_last_of(":\"") + 1)), name.str(), file.str()};
  llvm::to_integer(number, function.line);
  return function;
}

std::vector<ListedFunction> list_functions(const Compilation& compilation) {
  const std::filesystem::path stem = std::filesystem::temp_directory_path() / ("functions-" + std::to_string(getpid()));
  run::MemoryFile errors;
  run::Command command{
      .arguments = compilation.own_command, .errors = errors.descriptor(), .variables = {"DEPENDENCIES_OUTPUT"}};
  command.arguments.insert(command.arguments.end(),
                           {"-I" + include_directory().string(), "-DSTAGED=__attribute__((used))", "-w", "-c", "-O0",
                            "-fcallgraph-info", "-o", stem.string() + ".o", "-xc++", compilation.file});
  std::vector<ListedFunction> functions;
  if (run::run_command(command) != 0) return functions;
  const std::string graph = read_file(stem.string() + ".ci");
  for (const llvm::StringRef line : llvm::split(graph, '\n'))
    if (line.starts_with("node:")) functions.push_back(read_node(line));
  // The list leaves out what the aliases in a template's signature stand for. The object has the whole text.
  const std::string object = read_file(stem.string() + ".o");
  for (ListedFunction& function : functions) {
    if (!function.name.ends_with(']') || object.find(function.name + '\0') != std::string::npos) continue;
    const std::size_t at = object.find(function.name.substr(0, function.name.size() - 1) + ';');
    if (at != std::string::npos) function.name = object.substr(at, object.find('\0', at) - at);
  }
  return functions;
}

}  // namespace

PrettyNames ask_for_pretty_names(const Compilation& compilation) {
  const auto listed = std::make_shared<std::optional<std::vector<ListedFunction>>>();
  return [compilation, listed](const std::string& symbol, const Place& place) -> std::optional<std::string> {
    if (!*listed) *listed = list_functions(compilation);
    const std::string signature = llvm::demangle(symbol);
    std::set<std::string> on_its_line;
    for (const ListedFunction& function : **listed) {
      if (function.signature == signature) return function.name;
      if (function.line == place.line && is_same_file(function.file, place.file)) on_its_line.insert(function.name);
    }
    // They also number some lambdas differently.
    return on_its_line.size() == 1 ? std::optional(*on_its_line.begin()) : std::nullopt;
  };
}

}  // namespace stagecraft
