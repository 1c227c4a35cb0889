#include "passes/emit/data_model_in_c.h"

#include <llvm/ADT/STLExtras.h>

#include "passes/ir/queries.h"
#include "passes/ir/uses.h"

namespace stagecraft::emit {
namespace {

/// Whether some `char` is taken as a number, other than to be compared with an ASCII character.
bool shows_sign_of_char(const ir::TypeTable& types, const ir::Function& function) {
  const auto is_char = [&](ir::ValueId id) { return function.values[id].type == ir::builtin::Char; };
  const auto is_widened_char = [&](ir::ValueId id) {
    const ir::Value& value = function.values[id];
    return value.opcode == ir::Opcode::Convert && is_char(value.operands[0]) && types[value.type].bits > CHAR_BIT;
  };
  const auto is_ascii = [&](ir::ValueId id) {
    const llvm::APInt* bits = ir::constant_of(function, id);
    return bits != nullptr && bits->ult(128);
  };
  const auto shows_sign = [&](ir::ValueId id) {
    const ir::Value& value = function.values[id];
    if (value.opcode == ir::Opcode::Equal || value.opcode == ir::Opcode::NotEqual) {
      const auto is_neutral = [&](ir::ValueId side) { return is_widened_char(side) || is_ascii(side); };
      return llvm::any_of(value.operands, is_widened_char) && !llvm::all_of(value.operands, is_neutral);
    }
    const bool only_moves =
        value.opcode == ir::Opcode::Store || value.opcode == ir::Opcode::Convert || value.opcode == ir::Opcode::Select;
    return llvm::any_of(value.operands, is_widened_char) || (!only_moves && llvm::any_of(value.operands, is_char));
  };
  return llvm::any_of(function.blocks, [&](const ir::Block& block) {
    bool found = llvm::any_of(block.operations, shows_sign);
    ir::for_each_terminator_use(block.terminator, [&](ir::ValueId id) { found |= is_widened_char(id); });
    return found;
  });
}

}  // namespace

std::string data_model_assertions(Spelling& spelling) {
  const auto assertion = [&](const std::string& condition, const std::string& what) {
    return (spelling.has_c_keywords() ? "_Static_assert(" : "static_assert(") + condition + ", \"staged for " + what +
           "; stage it again with --compiler and this target's C++ compiler\");\n";
  };
  const ir::Module& module = spelling.module();
  const ir::WordUse use = module.semantics.word_use;
  std::string text;
  if (use == ir::WordUse::Arithmetic || (use == ir::WordUse::Sizes && spelling.has_named(ir::builtin::Long))) {
    const unsigned bits = module.types[ir::builtin::Long].bits;
    const std::string bytes = std::to_string(bits / CHAR_BIT);
    text += assertion("sizeof(long) == " + bytes + " && sizeof(void*) == " + bytes,
                      "a long and pointers of " + std::to_string(bits) + " bits");
  }
  if (spelling.has_named(ir::builtin::LongDouble)) {
    text += assertion(spelling.library_name("float", "LDBL_MANT_DIG") + " == 64", "the long double of x86");
  }
  if (module.semantics.widens_wchar) {
    const bool is_signed = module.types[ir::builtin::WideChar].is_signed;
    text += assertion(is_signed ? "L'\\0' - 1 < 0" : "L'\\0' - 1 > 0",
                      is_signed ? "a signed wchar_t" : "an unsigned wchar_t");
  }
  if (module.semantics.widens_char || llvm::any_of(module.functions, [&](const ir::Function& each) {
        return shows_sign_of_char(module.types, each);
      })) {
    const bool is_signed = module.types[ir::builtin::Char].is_signed;
    text += assertion(is_signed ? "(char)-1 < 0" : "(char)-1 > 0", is_signed ? "a signed char" : "an unsigned char");
  }
  return text.empty() ? text : text + '\n';
}

}  // namespace stagecraft::emit
