#include "translator/driver/compiler_flags.h"

#include <clang/Basic/LangStandard.h>
#include <clang/Driver/Types.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <type_traits>

#include "translator/driver/compiler_probe.h"
#include "translator/driver/compiler_view.h"
#include "translator/driver/installation.h"
#include "translator/driver/target.h"
#include "translator/front_end/llvm_versions.h"

namespace stagecraft {
namespace {

bool is_any_of(const llvm::opt::Arg& argument, std::initializer_list<flag::ID> ids) {
  return std::ranges::any_of(ids, [&](flag::ID id) { return argument.getOption().matches(id); });
}

bool bears_on_meaning(const llvm::opt::Arg& argument) {
  const llvm::opt::Option& option = argument.getOption();
  if (option.hasFlag(flag::Unsupported) || option.hasFlag(flag::LinkerInput)) return false;
  // Some warnings are errors unless they are turned off, as by -Wno-narrowing.
  if (option.matches(flag::OPT_W_Joined) && llvm::StringRef(argument.getValue()).starts_with("no-")) return true;
  if (is_any_of(argument, {flag::OPT_INPUT, flag::OPT_UNKNOWN, flag::OPT__DASH_DASH, flag::OPT_o, flag::OPT_x,
                           flag::OPT_Action_Group, flag::OPT_M_Group, flag::OPT_W_Group, flag::OPT_pedantic_Group,
                           flag::OPT_O_Group, flag::OPT_DebugInfo_Group, flag::OPT_Link_Group, flag::OPT_include_pch,
                           flag::OPT_Xclang, flag::OPT_clang_ignored_f_Group, flag::OPT_clang_ignored_m_Group,
                           flag::OPT_clang_ignored_gcc_optimization_f_Group}))
    return false;
  const std::initializer_list<const char*> irrelevant = {
      "-fsanitize",  "-fno-sanitize", "-flto",         "-fprofile",    "-ftest-coverage", "-fcoverage", "--coverage",
      "-fplugin",    "-fpch",         "-fdiagnostics", "-fuse-ld",     "-fmodules-ts",    "-fstack-",   "-ftime-",
      "-save-temps", "-pg",           "-finstrument",  "-fvisibility", "-specs",          "-Wa,"};
  if (option.matches(flag::OPT_Wp_COMMA) && llvm::StringRef(argument.getValue()).starts_with("-M")) return false;
  return std::ranges::none_of(irrelevant, [&](const char* start) { return argument.getSpelling().starts_with(start); });
}

/// GCC's flags that change what a program computes, and that Clang ignores or does not know.
bool is_beyond_clang(llvm::StringRef spelling) {
  // GCC's preprocessor alone does not know of this parameter.
  return spelling.contains("structive-interference-size=") ||
         llvm::any_of(std::array{"-funsigned-bitfields", "-fno-signed-bitfields", "-fsingle-precision-constant",
                                 "-fwide-exec-charset", "-fsso-struct", "-fcx-fortran-rules"},
                      [&](const char* start) { return spelling.starts_with(start); });
}

/// Clang's driver rewords most flags for its front end, so only these can be taken back from there.
bool is_spelled_alike_in_clang(llvm::StringRef word) {
  return llvm::any_of(std::array{"-fshort-enums", "-fpack-struct", "-fwrapv", "-ftrapv", "-frounding-math",
                                 "-ffast-math", "-mms-bitfields", "-fno-elide-constructors"},
                      [&](const char* start) { return word == start || word.starts_with(std::string(start) + "="); });
}

/// Those that the compiler obeys, though the command does not spell them so. They keep their order.
std::vector<std::string> hidden_flags(const CompilerFacts& facts, const std::vector<std::string>& given) {
  std::vector<std::string> flags;
  llvm::copy_if(facts.inner_flags, std::back_inserter(flags), [&](llvm::StringRef word) {
    if (facts.macros.contains("__clang__")) return is_spelled_alike_in_clang(word);
    // Distributions have GCC add the last two.
    return (word.starts_with("-f") || word.ends_with("ms-bitfields")) && !word.contains("unwind-tables") &&
           !word.starts_with("-fcf-protection");
  });
  const bool is_all_given =
      llvm::all_of(flags, [&](const std::string& word) { return llvm::is_contained(given, word); });
  return is_all_given ? std::vector<std::string>() : flags;
}

/// What `-Xclang` passes on does not show in the compiler's macros, so only harmless words can go unread.
bool is_harmless_for_front_end(llvm::StringRef word) {
  return !word.starts_with("-") || word == "-include" || word.contains("pch") || word.contains("diagnostic") ||
         llvm::any_of(std::array{"-W", "-fansi-escape-codes", "-load", "-add-plugin", "-plugin-arg", "-debug-info",
                                 "-fdebug-", "-disable-llvm-", "-disable-O0-optnone"},
                      [&](const char* start) { return word.starts_with(start); });
}

/// Flags with their response files expanded, as Clang's driver takes them apart.
class ParsedFlags {
 public:
  explicit ParsedFlags(const std::vector<std::string>& flags) {
    for (const std::string& word : flags) words_.push_back(word.c_str());
    llvm::cl::ExpansionContext response_files(storage_, llvm::cl::TokenizeGNUCommandLine);
    if (llvm::Error error = response_files.expandResponseFiles(words_))
      throw InputError({}, llvm::toString(std::move(error)));
    for (const llvm::StringRef word : words_)
      if (word.starts_with("@")) throw InputError({}, "cannot read the response file '" + word.substr(1).str() + "'");

    unsigned missing_at = 0;
    unsigned missing = 0;
    list = table_of_flags().ParseArgs(words_, missing_at, missing, llvm::opt::Visibility(flag::ClangOption));
    if (missing != 0) throw InputError({}, "the compiler flag '" + std::string(words_[missing_at]) + "' needs a value");
  }

  llvm::opt::InputArgList list;

 private:
  llvm::BumpPtrAllocator storage_;
  llvm::SmallVector<const char*> words_;
};

bool is_setting(llvm::StringRef word) {
  const auto starts_with = [&](const char* start) { return word.starts_with(start); };
  if (word.contains("-prefix-map=") ||
      llvm::any_of(std::array{"-fdiagnostics", "-fdump", "-fopt-info", "-fplugin", "-fprofile", "-frandom-seed",
                              "-fsave", "-ftime", "-fuse-ld", "-fdeps", "-fmodule", "-fpch", "-fsyntax-only",
                              "-fdirectives-only", "-mllvm"},
                   starts_with))
    return false;
  return llvm::any_of(
      std::array{"-f", "-m", "-O", "-std", "--std", "-ansi", "-pthread", "-nostdinc", "-undef", "-B", "-target",
                 "--target", "--sysroot", "-isysroot", "-specs", "--specs", "--gcc-", "--config"},
      starts_with);
}

std::string standard_flag(const CompilerFacts& facts) {
  const long date = facts.number("__cplusplus");
  std::string flag = facts.macros.contains("__STRICT_ANSI__") ? "-std=c++" : "-std=gnu++";
  for (const auto& [last, name] :
       {std::pair{199711L, "98"}, {201103L, "11"}, {201402L, "14"}, {201703L, "17"}, {202002L, "20"}, {202302L, "23"}})
    if (date <= last) return flag + name;
  return flag + "26";
}

/// Clang's own headers take the place of the compiler's, which use its built-ins. Those come last, for <quadmath.h>.
void add_system_directories(const CompilerFacts& facts, std::vector<std::string>& flags) {
  const std::vector<std::string>& directories = facts.include_directories;
  const auto own = llvm::find_if(directories, [](const std::string& directory) {
    return std::filesystem::exists(directory + "/stdarg.h") && std::filesystem::exists(directory + "/float.h") &&
           !std::filesystem::exists(directory + "/stdio.h");
  });
  flags.emplace_back("-nostdlibinc");
  for (auto at = directories.begin(); at != directories.end(); ++at)
    if (at != own) flags.insert(flags.end(), {at < own ? "-stdlib++-isystem" : "-idirafter", *at});
  if (own != directories.end() && !facts.macros.contains("__clang__")) flags.insert(flags.end(), {"-idirafter", *own});
  // The headers of a compiler that is not the system's need its library too.
  const auto library = llvm::find_if(facts.library_directories, [](const std::string& directory) {
    return std::filesystem::exists(directory + "/libstdc++.so");
  });
  if (library != facts.library_directories.end() && !is_system_path(*library + "/libstdc++.so"))
    flags.push_back("-L" + std::filesystem::canonical(*library + "/libstdc++.so").parent_path().string());
}

/// The command that `ask_compiler` takes.
std::vector<std::string> probe_command(const BuildCommand& build, const std::string& chosen) {
  std::vector<std::string> command = resolved_compiler(compiler_of(build, chosen));
  if (build.compiler.empty()) command.emplace_back("-std=c++20");
  const std::vector<std::string> settings = compiler_settings(build.flags);
  llvm::append_range(command, settings);
  if (!build.compiler.empty() || !chosen.empty() || llvm::sys::Process::GetEnv("CXX")) return command;
  try {
    ask_compiler(command);
  } catch (const InputError&) {
    // Nobody named `c++`. If it does not know these flags, they are for Clang.
    command.front() = clang_path();
  }
  return command;
}

}  // namespace

bool is_cpp_source(const std::string& file) {
  const llvm::StringRef extension = llvm::sys::path::extension(file).substr(1);
  return clang::driver::types::lookupTypeForExtension(extension) == clang::driver::types::TY_CXX;
}

std::vector<std::string> meaningful_flags(const std::vector<std::string>& flags) {
  const ParsedFlags parsed(flags);
  const llvm::opt::InputArgList& arguments = parsed.list;
  std::vector<std::string> kept;
  bool after_include = false;
  for (const llvm::opt::Arg* argument : arguments) {
    if (is_beyond_clang(arguments.getArgString(argument->getIndex())) ||
        is_beyond_clang(argument->getAsString(arguments)))
      throw InputError(
          {}, "'" + argument->getAsString(arguments) +
                  "' changes what the program computes in a way that Clang, which reads it here, does not follow");
    if (argument == arguments.getLastArg(flag::OPT_O_Group) && is_any_of(*argument, {flag::OPT_Ofast}))
      kept.insert(kept.begin(), "-ffast-math");  // A flag of its own overrides this, wherever it stands.
    // A forced header goes past the driver, which would take a precompiled one from beside it.
    const bool is_passed_on = is_any_of(*argument, {flag::OPT_Xclang});
    if (is_passed_on && !is_harmless_for_front_end(argument->getValue()))
      throw InputError({},
                       "'" + argument->getAsString(arguments) +
                           "' may change what the program means, and is not followed; give the flag without -Xclang");
    if (is_any_of(*argument, {flag::OPT_Wp_COMMA, flag::OPT_Xpreprocessor}) &&
        llvm::any_of(argument->getValues(), [](llvm::StringRef word) { return word.starts_with("-include"); }))
      throw InputError({}, "'" + argument->getAsString(arguments) + "' is not followed; give -include by itself");
    if (is_any_of(*argument, {flag::OPT_include}) || (is_passed_on && after_include)) {
      kept.insert(kept.end(), {"-Xclang", "-include", "-Xclang", argument->getValue()});
    } else if (is_any_of(*argument, {flag::OPT_I, flag::OPT_iquote, flag::OPT_isystem, flag::OPT_idirafter})) {
      kept.insert(kept.end(),
                  {argument->getOption().getUnaliasedOption().getPrefixedName().str(), argument->getValue()});
    } else if (bears_on_meaning(*argument)) {
      llvm::opt::ArgStringList rendered;
      argument->render(arguments, rendered);
      kept.insert(kept.end(), rendered.begin(), rendered.end());
    }
    after_include = is_passed_on && argument->containsValue("-include");
  }
  return kept;
}

void rewrite_include_paths(std::vector<std::string>& flags,
                           const std::function<std::filesystem::path(const std::filesystem::path&)>& rewrite) {
  std::vector<std::string> kept;
  for (auto at = flags.begin(); at != flags.end();) {
    const bool is_directory = llvm::is_contained({"-I", "-iquote", "-isystem", "-idirafter"}, *at);
    const int length = is_directory ? 2 : *at == "-Xclang" ? 4 : 1;
    if (length > 1) at[length - 1] = rewrite(at[length - 1]);
    if (!at[length - 1].empty()) kept.insert(kept.end(), at, at + length);
    at += length;
  }
  flags = std::move(kept);
}

std::vector<std::string> compiler_settings(const std::vector<std::string>& flags) {
  const ParsedFlags parsed(flags);
  std::vector<std::string> kept;
  for (const llvm::opt::Arg* argument : parsed.list) {
    const std::string word = parsed.list.getArgString(argument->getIndex());
    // GCC takes `--short-enums` for `-fshort-enums`, and so on.
    const bool is_long_form = argument->getOption().matches(flag::OPT_UNKNOWN) && word.starts_with("--") &&
                              word.size() > 2 && is_setting("-f" + word.substr(2));
    if (!is_setting(word) && !is_long_form) continue;
    kept.push_back(word);
    const unsigned next = argument->getIndex() + 1;
    if (argument->getNumValues() == 1 && next < parsed.list.getNumInputArgStrings() &&
        argument->getValue() == parsed.list.getArgString(next))
      kept.emplace_back(argument->getValue());
  }
  return kept;
}

std::vector<std::string> anchored_flags(const std::vector<std::string>& flags, const std::filesystem::path& directory) {
  std::vector<std::string> kept = meaningful_flags(flags);
  rewrite_include_paths(kept, [&](const std::filesystem::path& path) { return directory / path; });
  std::erase(kept, "-Xclang");
  return with_settings(std::move(kept), flags);
}

std::vector<std::string> with_settings(std::vector<std::string> meaningful, const std::vector<std::string>& flags) {
  const std::vector<std::string> settings = compiler_settings(flags);
  // Most settings are meaningful too. They go in again as a whole, since their order counts.
  if (!llvm::all_of(settings, [&](const std::string& word) { return llvm::is_contained(meaningful, word); }))
    llvm::append_range(meaningful, settings);
  return meaningful;
}

Compilation make_compilation(const std::string& file, const BuildCommand& command, const std::string& chosen) {
  // $CXX may hold flags too.
  std::vector<std::string> given = compiler_of(command, chosen);
  given.erase(given.begin(), llvm::find_if(given, [](const std::string& word) { return word.starts_with('-'); }));
  llvm::append_range(given, command.flags);
  std::vector<std::string> meaningful = meaningful_flags(given);
  const std::vector<std::string> probe = probe_command(command, chosen);
  const CompilerFacts& facts = ask_compiler(probe);
  llvm::append_range(meaningful, meaningful_flags(hidden_flags(facts, given)));

  Compilation compilation{file,
                          {"-w", "-Qunused-arguments", "--no-default-config", "-I" + include_directory().string(),
                           "-resource-dir=" + clang_resource_directory().string()}};
  std::vector<std::string>& flags = compilation.flags;
  compilation.is_for_gcc = !facts.macros.contains("__clang__");
  add_system_directories(facts, flags);
  llvm::append_range(flags, view_flags(probe));
  aim_at_target(facts, probe.front(), compilation);
  llvm::append_range(flags, meaningful);
  std::erase_if(flags, [](const std::string& word) { return word.starts_with("-std=") || word == "-ansi"; });
  flags.push_back(standard_flag(facts));
  compilation.own_command = probe;
  llvm::copy_if(meaningful, std::back_inserter(compilation.own_command),
                [](const std::string& word) { return word != "-Xclang" && !word.starts_with("-std="); });
  compilation.own_command.push_back(standard_flag(facts));
  if (!is_cpp_source(file)) flags.emplace_back("-xc++");
  return compilation;
}

Compilation with_cpp20(Compilation compilation) {
  const clang::LangStandard* standard = nullptr;
  for (llvm::StringRef word : compilation.flags)
    if (word.consume_front("-std=")) standard = clang::LangStandard::getLangStandardForName(word);
  if (standard != nullptr && !standard->isCPlusPlus20()) {
    compilation.flags.emplace_back(standard->isGNUMode() ? "-std=gnu++20" : "-std=c++20");
    compilation.flags.insert(compilation.flags.begin(), "-fno-char8_t");
  }
  return compilation;
}

}  // namespace stagecraft
