#include "translator/driver/compiler_probe.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <unistd.h>

#include <mutex>

#include "passes/support/diagnostic.h"
#include "translator/driver/files.h"
#include "translator/driver/records.h"
#include "translator/launcher/compiler_command.h"
#include "translator/run/process.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

constexpr llvm::StringLiteral question_mark = "__stagecraft_has";

struct Reply {
  std::string output;
  std::string errors;
};

std::vector<std::string> compiler_words(const std::string& text) {
  if (access(text.c_str(), X_OK) == 0) return {text};  // Its path may hold spaces.
  return launcher::split_words(text);
}

/// Empty if there is none.
std::string program_path(const std::string& name) {
  const auto path = llvm::sys::findProgramByName(name);
  return path && access(path->c_str(), X_OK) == 0 ? fs::absolute(*path).string() : "";
}

/// A script may stand for any compiler, and some flags read other files or the processor.
bool has_lasting_replies(const std::vector<std::string>& command) {
  llvm::file_magic kind;
  if (llvm::identify_magic(command.front(), kind) || kind == llvm::file_magic::unknown) return false;
  const std::string name = fs::canonical(command.front()).filename();
  const auto names = [&](const char* part) { return name.find(part) != std::string::npos; };
  return (names("++") || names("gcc") || names("clang")) &&
         llvm::all_of(llvm::drop_begin(command), [](llvm::StringRef flag) {
           return flag.starts_with("-") && !flag.starts_with("-B") && !flag.contains("native") &&
                  !flag.contains("specs") && !flag.contains("config") && !flag.contains("/");
         });
}

std::vector<std::string> searched_directories(llvm::StringRef errors) {
  std::vector<std::string> directories;
  const llvm::StringRef list =
      errors.split("#include <...> search starts here:\n").second.split("End of search list.").first;
  for (llvm::StringRef line : llvm::split(list, '\n'))
    if (std::error_code missing; line.consume_front(" ")) {
      // Clang names them by way of its own directory, and `..` may follow a link there.
      const fs::path normal = fs::path(line.str()).lexically_normal();
      directories.push_back(is_same_file(line.str(), normal) ? normal : fs::weakly_canonical(line.str(), missing));
    }
  return directories;
}

/// Installing another standard library changes one of these.
std::vector<std::string> bearing_on(const Reply& reply) {
  std::vector<std::string> paths;
  for (const std::string& directory : searched_directories(reply.errors))
    paths.push_back(fs::path(directory).parent_path());
  for (llvm::StringRef line : llvm::split(reply.errors, '\n'))
    if (line.consume_front("ignoring nonexistent directory ")) paths.push_back(line.trim('"').str());
  return paths;
}

Reply run_preprocessor(std::vector<std::string> command, const std::string& text) {
  const run::MemoryFile input(text);
  run::MemoryFile output;
  run::MemoryFile errors;
  const std::string name = command.front();
  command.insert(command.end(), {"-E", "-xc++", "-"});
  // Clang's driver adds CPATH by itself, as directories of the user's.
  const int status =
      run::run_command({.arguments = std::move(command),
                        .output = output.descriptor(),
                        .errors = errors.descriptor(),
                        .input = input.descriptor(),
                        .variables = {"LC_ALL=C", "CPATH", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"}});
  if (status == 0) return {std::string(output.contents()), std::string(errors.contents())};
  std::vector<Note> notes;
  for (const llvm::StringRef line : llvm::split(errors.contents(), '\n'))
    if (line.contains("error: ")) notes.push_back({{}, line.str()});
  throw InputError({}, "the compiler '" + name + "' fails when it is asked for its macros", notes);
}

Reply cached_reply(const std::vector<std::string>& command, const std::string& text) {
  if (!has_lasting_replies(command)) return run_preprocessor(command, text);
  const fs::path record = cache_directory("compilers") / digest(llvm::join(compiler_identity(command), "\n") + text);
  if (const std::vector<std::string> fields = read_record(record); fields.size() == 3) {
    Reply reply{fields[0], fields[1]};
    if (state_of(bearing_on(reply)) == fields[2]) return reply;
  }
  Reply reply = run_preprocessor(command, text);
  write_record(record, {reply.output, reply.errors, state_of(bearing_on(reply))});
  return reply;
}

CompilerFacts find_facts(std::vector<std::string> command) {
  std::string text;
  for (const std::string& name : question_macros())
    text.append("#ifdef ").append(name).append("\n#define ").append(question_mark).append(name).append("\n#endif\n");
  command.insert(command.end(), {"-dM", "-v"});
  const Reply reply = cached_reply(command, text);

  CompilerFacts facts;
  for (llvm::StringRef line : llvm::split(reply.output, '\n')) {
    if (!line.consume_front("#define ")) continue;
    llvm::StringRef name = line.take_front(line.find_first_of(" ("));
    if (name.consume_front(question_mark))
      facts.questions.push_back(name.str());
    else
      facts.macros.emplace(name, line.drop_front(name.size()));
  }
  if (facts.number("__cplusplus") == 0 || !llvm::StringRef(reply.errors).contains("End of search list."))
    throw InputError({}, "the compiler '" + command.front() + "' does not answer '-dM -E -v' as GCC and Clang do");
  facts.include_directories = searched_directories(reply.errors);
  facts.target = llvm::StringRef(reply.errors).split("\nTarget: ").second.split('\n').first;
  for (const llvm::StringRef line : llvm::split(reply.errors, '\n'))
    if (line.starts_with(" ") && (line.contains("cc1plus") || line.contains(" -cc1 ")))
      facts.inner_flags = launcher::split_words(line);
  const llvm::StringRef libraries = llvm::StringRef(reply.errors).split("\nLIBRARY_PATH=").second.split('\n').first;
  for (const llvm::StringRef directory : llvm::split(libraries, ':'))
    if (!directory.empty()) facts.library_directories.push_back(directory.str());
  return facts;
}

}  // namespace

long CompilerFacts::number(const std::string& macro) const {
  const auto found = macros.find(macro);
  return found == macros.end() ? 0 : std::strtol(found->second.c_str(), nullptr, 0);
}

const std::vector<std::string>& question_macros() {
  static const std::vector<std::string> names = {
      "__has_attribute",         "__has_builtin",       "__has_c_attribute",
      "__has_constexpr_builtin", "__has_cpp_attribute", "__has_declspec_attribute",
      "__has_extension",         "__has_feature",       "__has_warning",
      "__is_identifier",         "__is_target_arch",    "__is_target_environment",
      "__is_target_os",          "__is_target_vendor"};
  return names;
}

std::vector<std::string> compiler_of(const BuildCommand& command, const std::string& chosen) {
  const bool is_builds = chosen.empty() && !command.compiler.empty();
  std::vector<std::string> words =
      is_builds ? command.compiler
                : compiler_words(chosen.empty() ? llvm::sys::Process::GetEnv("CXX").value_or("") : chosen);
  if (words.empty()) return {"c++"};
  words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(launcher::own_launcher_length(words)));
  if (words.front().find('/') != std::string::npos)
    words.front() = fs::absolute(is_builds ? command.directory / words.front() : fs::path(words.front()));
  return words;
}

std::vector<std::string> resolved_compiler(std::vector<std::string> compiler) {
  while (compiler.size() > 1 && !compiler[1].starts_with('-') && launcher::is_known_launcher(compiler.front()))
    compiler.erase(compiler.begin());
  const std::string path = program_path(compiler.front());
  if (path.empty())
    throw InputError({},
                     "cannot find the compiler '" + compiler.front() + "'; name the build's compiler with --compiler");
  compiler.front() = path;
  return compiler;
}

std::vector<std::string> compiler_identity(const std::vector<std::string>& compiler) {
  std::vector<std::string> identity = compiler;
  for (const std::string& word : compiler)
    if (!word.starts_with('-')) identity.push_back(state_of({{program_path(word)}}));
  for (const char* name :
       {"CCC_OVERRIDE_OPTIONS", "COMPILER_PATH", "CPATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX", "LIBRARY_PATH"})
    identity.push_back(llvm::sys::Process::GetEnv(name).value_or(""));
  return identity;
}

const CompilerFacts& ask_compiler(const std::vector<std::string>& command) {
  static std::mutex mutex;
  static std::map<std::vector<std::string>, CompilerFacts> known;
  const std::lock_guard lock(mutex);
  const auto found = known.find(command);
  return (found != known.end() ? found : known.emplace(command, find_facts(command)).first)->second;
}

std::string ask_compiler(const std::vector<std::string>& command, const std::string& question) {
  static std::mutex mutex;
  static std::map<std::pair<std::vector<std::string>, std::string>, std::string> known;
  const std::lock_guard lock(mutex);
  std::string& answer = known[{command, question}];
  if (answer.empty()) {
    std::vector<std::string> plain = command;
    plain.emplace_back("-P");
    answer = llvm::StringRef(cached_reply(plain, question + "\n").output).trim();
  }
  return answer;
}

}  // namespace stagecraft
