#include "translator/driver/compiler_flags.h"

#include <clang/Basic/LangStandard.h>
#include <clang/Driver/Options.h>
#include <clang/Driver/Types.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/Path.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <initializer_list>
#include <type_traits>

#include "translator/driver/installation.h"

namespace stagecraft {
namespace {

namespace flag = clang::driver::options;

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
  return std::ranges::none_of(irrelevant, [&](const char* start) { return argument.getSpelling().starts_with(start); });
}

/// The first stage runs here, and what it computes from `sizeof` or from a `char` would be wrong there.
bool changes_data_model(const llvm::opt::Arg& argument) {
  if (is_any_of(argument, {flag::OPT_target}))
    return llvm::Triple(argument.getValue()).getArch() != llvm::Triple(llvm::sys::getProcessTriple()).getArch();
  return is_any_of(argument, {flag::OPT_m16, flag::OPT_m32, flag::OPT_mx32, flag::OPT_mbig_endian,
                              flag::OPT_fshort_wchar, flag::OPT_mlong_double_64, flag::OPT_mlong_double_128,
                              std::is_signed_v<char> ? flag::OPT_funsigned_char : flag::OPT_fsigned_char});
}

}  // namespace

bool is_cpp_source(const std::string& file) {
  const llvm::StringRef extension = llvm::sys::path::extension(file).substr(1);
  return clang::driver::types::lookupTypeForExtension(extension) == clang::driver::types::TY_CXX;
}

std::vector<std::string> meaningful_flags(const std::vector<std::string>& flags) {
  llvm::SmallVector<const char*> words;
  for (const std::string& word : flags) words.push_back(word.c_str());
  llvm::BumpPtrAllocator storage;
  llvm::cl::ExpansionContext response_files(storage, llvm::cl::TokenizeGNUCommandLine);
  if (llvm::Error error = response_files.expandResponseFiles(words))
    throw InputError({}, llvm::toString(std::move(error)));

  unsigned missing_at = 0;
  unsigned missing = 0;
  const llvm::opt::InputArgList arguments = clang::driver::getDriverOptTable().ParseArgs(
      words, missing_at, missing, llvm::opt::Visibility(flag::ClangOption));
  if (missing != 0) throw InputError({}, "the compiler flag '" + std::string(words[missing_at]) + "' needs a value");

  std::vector<std::string> kept;
  bool after_include = false;
  for (const llvm::opt::Arg* argument : arguments) {
    if (changes_data_model(*argument))
      throw InputError({}, "'" + argument->getAsString(arguments) +
                               "' chooses a data model that is not this machine's, where the first stage runs");
    // A forced header goes past the driver, which would take a precompiled one from beside it.
    const bool is_passed_on = is_any_of(*argument, {flag::OPT_Xclang});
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

Compilation make_compilation(const std::string& file, const std::vector<std::string>& flags) {
  Compilation compilation{file,
                          {"-std=c++20", "-w", "-Qunused-arguments", "-I" + include_directory().string(),
                           "-resource-dir=" + clang_resource_directory().string()}};
  std::ranges::copy(meaningful_flags(flags), std::back_inserter(compilation.flags));
  if (!is_cpp_source(file)) compilation.flags.emplace_back("-xc++");
  return compilation;
}

Compilation with_cpp20(Compilation compilation) {
  const clang::LangStandard* standard = nullptr;
  for (llvm::StringRef word : compilation.flags)
    if (word.consume_front("-std=")) standard = clang::LangStandard::getLangStandardForName(word);
  if (standard != nullptr && !standard->isCPlusPlus20())
    compilation.flags.emplace_back(standard->isGNUMode() ? "-std=gnu++20" : "-std=c++20");
  return compilation;
}

}  // namespace stagecraft
