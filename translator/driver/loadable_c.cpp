#include "translator/driver/loadable_c.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <dlfcn.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/TargetSelect.h>

#include "translator/driver/installation.h"
#include "translator/front_end/llvm_versions.h"
#include "translator/run/process.h"

namespace stagecraft {
namespace {

/// What the emitter itself takes from C's headers. Clang knows the types of the mathematical functions.
constexpr llvm::StringLiteral c_prelude = R"(#define bool _Bool
#define true 1
#define false 0
#define NULL ((void*)0)
#define NAN __builtin_nanf("")
#define INFINITY __builtin_inff()
#define LDBL_MANT_DIG __LDBL_MANT_DIG__
#define INT64_MIN (-__INT64_MAX__ - 1)
#define INT64_C(number) number##L
#define UINT64_C(number) number##UL
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define isfinite(x) __builtin_isfinite(x)
#define signbit(x) __builtin_signbit(x)
typedef __INT64_TYPE__ int64_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __WCHAR_TYPE__ wchar_t;
)";

void compile_c(const std::string& text, const std::vector<std::string>& flags, const std::string& object) {
  const std::string clang = clang_path();
  const std::string file = object + ".c";
  std::vector<const char*> command = {clang.c_str(), "-ffp-contract=off"};
  for (const std::string& flag : flags) command.push_back(flag.c_str());
  // With the last macro, <ctype.h> declares functions, as it does in C++.
  command.insert(command.end(), {"-O2", "-fPIC", "-fexceptions", "-fno-caret-diagnostics", "-w", "-D_GNU_SOURCE",
                                 "-D__NO_CTYPE", "-std=c11", "-xc", file.c_str()});
  clang::TextDiagnosticBuffer errors;
  if (const std::unique_ptr<clang::CompilerInstance> compiler = make_compiler(command, errors)) {
    compiler->getPreprocessorOpts().addRemappedFile(file, llvm::MemoryBuffer::getMemBuffer(text).release());
    compiler->getFrontendOpts().OutputFile = object;
    compiler->getDiagnostics().setSeverity(clang::diag::ext_implicit_lib_function_decl_c99,
                                           clang::diag::Severity::Ignored, {});
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    clang::EmitObjAction action;
    if (compiler->ExecuteAction(action)) return;
  }
  throw InputError({}, "the second stage does not compile as C" +
                           (errors.err_begin() != errors.err_end() ? ": " + errors.err_begin()->second : ""));
}

void link_c(const std::string& object, const std::string& library) {
  const std::string tools = std::filesystem::path(clang_path()).parent_path();
  const llvm::ErrorOr<std::string> linker = llvm::sys::findProgramByName("ld.lld", {tools});
  const std::string draft = library + ".draft";
  run::Command command = {
      {linker ? *linker : "ld.lld", "-shared", "--eh-frame-hdr", "--threads=1", "--as-needed", object, "-o", draft}};
  // These tell the linker which version of each symbol is the current one.
  for (const char* symbol : {"abort", "sin", "__divti3"})
    if (Dl_info home{}; dladdr(dlsym(RTLD_DEFAULT, symbol), &home) != 0) command.arguments.emplace_back(home.dli_fname);
  if (run::run_command(command) != 0) throw InputError({}, "cannot link the second stage with " + tools + "/ld.lld");
  std::filesystem::rename(draft, library);
}

}  // namespace

std::vector<std::string> flags_for_c(const std::vector<std::string>& flags) {
  std::vector<std::string> kept;
  llvm::copy_if(flags, std::back_inserter(kept), [](llvm::StringRef flag) {
    const bool is_about_names =
        flag.starts_with("-fplugin") || flag.starts_with("-fvisibility") || flag.contains("-prefix-map=");
    return flag.starts_with("-m") || (flag.starts_with("-f") && !is_about_names);
  });
  return kept;
}

// A call of the C library keeps its header, which may give the function another symbol.
std::string loadable_c_text(const ir::Module& module, const PassOptions& passes,
                            const std::vector<std::string>& flags) {
  std::string text = emit_c(module, passes);
  const auto hides_builtins = [](const std::string& flag) {
    return flag.starts_with("-fno-builtin") || flag == "-ffreestanding";
  };
  if (llvm::any_of(flags, hides_builtins)) return text;
  const auto calls_library = [&](const ir::Value& value) {
    return value.opcode == ir::Opcode::Call && !module.forms[value.index].c_header.empty();
  };
  if (llvm::any_of(module.functions,
                   [&](const ir::Function& each) { return llvm::any_of(each.values, calls_library); }))
    return text;
  llvm::StringRef rest = text;
  while (rest.starts_with("#include")) rest = rest.split('\n').second;
  return (c_prelude + rest).str();
}

void build_loadable_c(const std::string& text, const std::vector<std::string>& flags,
                      const std::filesystem::path& library) {
  const std::string object = library.string() + ".o";
  compile_c(text, flags, object);
  link_c(object, library);
}

}  // namespace stagecraft
