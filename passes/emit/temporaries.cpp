#include "passes/emit/temporaries.h"

#include <llvm/ADT/STLExtras.h>

#include "passes/emit/objects.h"
#include "passes/structure/form_text.h"

namespace stagecraft::emit {
namespace {

using namespace structure;

constexpr std::size_t largest_statement = 64;

class TemporaryFolder {
 public:
  explicit TemporaryFolder(Body& body) : expressions_(body.expressions), module_(expressions_.module()) {
    for_each_statement(body.statements, [&](const Statement& statement) {
      if (statement.variable != none) ++variable_mentions_[statement.variable];
      expressions_.for_each_node(statement.value, [&](ValueId id) {
        if (expressions_[id].opcode == Opcode::SlotAddress) ++slot_mentions_[expressions_[id].index];
        if (expressions_.is_variable(id)) ++variable_mentions_[id];
      });
    });
  }

  void fold(Statements& statements) {
    Statements out;
    bool has_folded = false;
    for (Statement& statement : statements) {
      if (fold_into_last(slot_of(expressions_, statement, Opcode::Destroy), out)) {
        has_folded = true;
        continue;
      }
      fold(statement.body);
      fold(statement.otherwise);
      if (std::exchange(has_folded, false) && takes_result(statement, out.back())) out.pop_back();
      out.push_back(std::move(statement));
    }
    statements = std::move(out);
  }

 private:
  static bool has_form(const ir::Value& value) {
    return value.opcode == Opcode::Call || value.opcode == Opcode::Construct;
  }

  bool is_quiet_slot(ValueId address) const {
    return is_quiet_library_class(module_.types, module_.types[expressions_[address].type].element);
  }

  /// Building a quiet temporary does no more than its form says.
  Access access(ValueId id) const {
    const ir::Value& value = expressions_[id];
    const bool is_quiet = value.opcode == Opcode::Construct && module_.forms[value.index].effects != ir::Effects::Any &&
                          is_quiet_slot(value.operands[0]);
    Access result = is_quiet ? Access::Read : expressions_.own_access(id);
    for (const ValueId operand : value.operands) result = std::max(result, access(operand));
    return result;
  }

  bool is_address_of(ValueId id, std::uint32_t slot) const {
    if (expressions_[id].opcode == Opcode::Convert) {
      const auto pointee = [&](ValueId each) { return module_.types[expressions_[each].type].element; };
      const ValueId inner = expressions_[id].operands[0];
      return is_address_of(inner, slot) &&
             module_.types[pointee(inner)].unqualified == module_.types[pointee(id)].unqualified;
    }
    return expressions_[id].opcode == Opcode::SlotAddress && expressions_[id].index == slot;
  }

  /// Whether a form may take an rvalue in a hole, and evaluates it before it does anything else.
  bool takes_temporary(const ir::Value& user, std::size_t operand) const {
    const std::string& text = module_.forms[user.index].text;
    const std::vector<FormToken> tokens = tokenize_form(text);
    const std::size_t number = operand - (user.opcode == Opcode::Construct ? 1 : 0);
    const auto hole =
        llvm::find_if(tokens, [&](const FormToken& each) { return each.is_hole() && each.operand == number; });
    if (hole == tokens.end() || hole->kind == FormToken::Kind::Value || !is_one_operation(text)) return false;
    const bool is_object_of_call = hole + 1 != tokens.end() && hole[1].text == ".";
    return is_moved_hole(tokens, hole - tokens.begin()) || (is_object_of_call && is_quiet_slot(user.operands[operand]));
  }

  /// Puts a Construct where a tree uses its object, unless it would race with something beside it.
  bool substitute(ValueId id, ValueId construct) {
    const std::uint32_t slot = expressions_[expressions_[construct].operands[0]].index;
    ir::Value& user = expressions_.function().values[id];
    if (user.opcode == Opcode::Select || (has_form(user) && !is_one_operation(module_.forms[user.index].text)))
      return false;
    for (const auto [i, operand] : llvm::enumerate(user.operands)) {
      const auto races = [&, &operand = operand](const ValueId& other) {
        return &other != &operand && access(other) != Access::None &&
               std::max(access(other), access(construct)) == Access::Effect;
      };
      if (llvm::any_of(user.operands, races)) continue;
      if (is_address_of(operand, slot) && has_form(user) && takes_temporary(user, i)) {
        operand = construct;
        return true;
      }
      if (substitute(operand, construct)) return true;
    }
    return false;
  }

  bool fold_into_last(std::uint32_t slot, Statements& out) {
    if (slot == none || out.size() < 2 || out.back().kind != Kind::Assign || slot_mentions_[slot] != 3 ||
        expressions_.function().slots[slot].name != 0 ||
        slot_of(expressions_, out.end()[-2], Opcode::Construct) != slot)
      return false;
    const ValueId construct = out.end()[-2].value;
    // A lone hole, or a list, is not an object of the slot's type.
    const std::string& text = module_.forms[expressions_[construct].index].text;
    if (text.starts_with('{') || tokenize_form(text).size() == 1 ||
        expressions_.tree_size(construct) + expressions_.tree_size(out.back().value) > largest_statement ||
        !substitute(out.back().value, construct))
      return false;
    out.erase(out.end() - 2);
    return true;
  }

  /// Makes a test or a return compute the value that only a temporary's end had kept out of it.
  bool takes_result(Statement& statement, const Statement& before) {
    if (before.variable == none || variable_mentions_[before.variable] != 2 ||
        !expressions_.name(before.variable).empty() || statement.is_loop() || statement.value == none)
      return false;
    if (statement.value == before.variable) {
      statement.value = before.value;
      return true;
    }
    const ir::Value& test = expressions_[statement.value];
    if (test.opcode != Opcode::Not || test.operands[0] != before.variable) return false;
    statement.value = expressions_.negation(before.value);
    return true;
  }

  Expressions& expressions_;
  const ir::Module& module_;
  std::vector<std::uint32_t> slot_mentions_ = std::vector<std::uint32_t>(expressions_.function().slots.size());
  llvm::DenseMap<ValueId, std::uint32_t> variable_mentions_;
};

}  // namespace

void fold_temporaries(Body& body) { TemporaryFolder(body).fold(body.statements); }

}  // namespace stagecraft::emit
