#include "translator/driver/target.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Triple.h>

#include "translator/driver/compiler_view.h"
#include "translator/driver/installation.h"

namespace stagecraft {
namespace {

bool is_32_bit(const CompilerFacts& facts) { return facts.number("__SIZEOF_POINTER__") == 4; }

bool is_x86(const CompilerFacts& facts) { return facts.number("__x86_64__") != 0 || facts.number("__i386__") != 0; }

std::string definition_of(const CompilerFacts& facts, const std::string& macro) {
  const auto found = facts.macros.find(macro);
  return found == facts.macros.end() ? "" : llvm::StringRef(found->second).trim().str();
}

/// What the target has that no first stage can. Empty if there is nothing.
std::string obstacle_of(const CompilerFacts& facts) {
  const long pointer = facts.number("__SIZEOF_POINTER__");
  if (facts.number("__SIZEOF_INT__") != 4) return "an int that is not of 32 bits";
  if ((pointer != 4 && pointer != 8) || facts.number("__SIZEOF_LONG__") != pointer)
    return "pointers and a long that are not both of 32 or of 64 bits";
  if (facts.number("__SIZEOF_WCHAR_T__") != 4) return "a wchar_t that is not of 32 bits";
  if (facts.number("__SIZEOF_DOUBLE__") != 8) return "a double that is not of 64 bits";
  if (definition_of(facts, "__BYTE_ORDER__") != "__ORDER_LITTLE_ENDIAN__") return "big-endian numbers";
  if (facts.number("__FLT_EVAL_METHOD__") == 1 || facts.number("__FLT_EVAL_METHOD__") == 2)
    return "excess floating-point precision (on x86, pass -msse2 -mfpmath=sse)";
  if (is_x86(facts) && facts.number("__LDBL_MANT_DIG__") != __LDBL_MANT_DIG__) return "an unusual long double";
  return facts.number("__x86_64__") != 0 && is_32_bit(facts) ? "the x32 ABI" : "";
}

std::string triple_of(const CompilerFacts& facts) {
  llvm::Triple triple(llvm::Triple::normalize(facts.target));
  // GCC's triple leaves out which Arm it builds for by default.
  if (triple.getArchName() == "arm" && facts.number("__ARM_ARCH") >= 7)
    triple.setArchName("armv" + std::to_string(facts.number("__ARM_ARCH")));
  return triple.str();
}

/// The C library's headers choose int32_t and its kin by these, on which GCC and Clang may disagree.
void define_integer_macros(const CompilerFacts& facts, std::vector<std::string>& flags) {
  const llvm::Regex is_of_integers("^__U?INT(_LEAST|_FAST)?(8|16|32|64)_(TYPE__|MAX__|WIDTH__)$");
  for (const auto& [name, rest] : facts.macros)
    if (is_of_integers.match(name))
      flags.insert(flags.end(), {"-U" + name, "-D" + name + "=" + definition_of(facts, name)});
}

/// How many words from `flag` on speak of the target's own processor or libraries.
int words_for_target(llvm::StringRef flag, const CompilerFacts& facts) {
  if (llvm::is_contained({"-target", "--sysroot", "-isysroot", "-stdlib++-isystem"}, flag)) return 2;
  const auto starts_with = [&](const char* start) { return flag.starts_with(start); };
  const bool is_for_processor = flag.starts_with("-m") && !is_x86(facts);
  return is_for_processor ||
                 llvm::any_of(std::array{"--target=", "--sysroot=", "--gcc-", "-nostdlibinc", "-L", "-B"}, starts_with)
             ? 1
             : 0;
}

}  // namespace

void aim_at_target(const CompilerFacts& facts, const std::string& compiler, Compilation& compilation) {
  if (const std::string obstacle = obstacle_of(facts); !obstacle.empty()) {
    throw InputError({}, "the compiler '" + compiler + "' builds for a data model with " + obstacle +
                             ", which the first stage cannot have on this machine");
  }
  compilation.is_foreign = facts.number("__x86_64__") == 0 || facts.number("__linux__") == 0;
  std::vector<std::string>& flags = compilation.flags;
  if (facts.number("__CHAR_UNSIGNED__") != 0) flags.emplace_back("-funsigned-char");
  // The library's constants for cache lines come from these.
  for (const std::string name : {"__GCC_DESTRUCTIVE_SIZE", "__GCC_CONSTRUCTIVE_SIZE"})
    if (facts.macros.contains(name))
      flags.insert(flags.end(), {"-U" + name, "-D" + name + "=" + definition_of(facts, name)});
  if (!compilation.is_foreign) return;
  compilation.has_float_vectors_only = is_32_bit(facts) && facts.number("__ARM_NEON") != 0;
  if (llvm::Triple(facts.target).getArch() == llvm::Triple::UnknownArch)
    throw InputError({},
                     "the compiler '" + compiler + "' builds for '" + facts.target + "', which Clang does not know");
  flags.push_back("--target=" + triple_of(facts));
  if (facts.number("__ARM_SIZEOF_MINIMAL_ENUM") == 1) flags.emplace_back("-fshort-enums");
  define_integer_macros(facts, flags);
}

Compilation on_this_machine(Compilation compilation) {
  if (!compilation.is_foreign) return compilation;
  const CompilerFacts& facts = ask_compiler(viewed_command(compilation.flags));
  const std::string stand_ins = include_directory() / "stagecraft/foreign";
  // Debian keeps the kernel's headers for both widths in the directory of the wider.
  std::vector<std::string> flags = {"-isystem", stand_ins, "-idirafter", "/usr/include/x86_64-linux-gnu"};
  if (definition_of(facts, "__INT32_TYPE__") != "int")
    flags.insert(flags.end(), {"-Xclang", "-include", "-Xclang", stand_ins + "/target_integers.h"});
  for (auto at = compilation.flags.begin(); at != compilation.flags.end();) {
    const int dropped = words_for_target(*at, facts);
    if (dropped == 0) flags.push_back(*at);
    at += std::max(dropped, 1);
  }
  if (is_32_bit(facts)) flags.insert(flags.end(), {"-m32", "-msse2", "-mfpmath=sse"});
  if (is_32_bit(facts) && !is_x86(facts)) flags.emplace_back("-malign-double");
  if (definition_of(facts, "__WCHAR_TYPE__").find("unsigned") != std::string::npos)
    flags.insert(flags.end(), {"-Xclang", "-fwchar-type=int", "-Xclang", "-fno-signed-wchar"});
  // Eigen adds in another order where it has vectors.
  if (!is_x86(facts) && (facts.number("__ARM_NEON") == 0 || compilation.has_float_vectors_only))
    flags.insert(flags.begin(), {"-DEIGEN_DONT_VECTORIZE", "-DEIGEN_MAX_ALIGN_BYTES=16"});
  compilation.flags = std::move(flags);
  return compilation;
}

}  // namespace stagecraft
