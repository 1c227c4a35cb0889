#include "passes/ir/verify.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <stdexcept>

#include "passes/graph/dominators.h"
#include "passes/ir/queries.h"
#include "passes/ir/text.h"
#include "passes/ir/tries.h"
#include "passes/ir/uses.h"

namespace stagecraft::ir {
namespace {

bool are_similar(const TypeTable& types, TypeId a, TypeId b) {
  while (types[a].kind == types[b].kind && types[a].count == types[b].count &&
         (types[a].kind == TypeKind::Pointer || types[a].kind == TypeKind::Array)) {
    a = types[a].element;
    b = types[b].element;
  }
  return types[a].unqualified == types[b].unqualified;
}

class Verifier {
 public:
  Verifier(const Module& module, const Function& function, std::string_view when)
      : module_(module), types_(module.types), function_(function), when_(when) {}

  void run() {
    require(!function_.blocks.empty() && function_.blocks[0].arguments.empty(), "there is no start without arguments");
    for (block_ = 0; block_ < function_.blocks.size(); ++block_) check_shape(function_.blocks[block_]);
    is_printable_ = true;
    const graph::DominatorTree dominators{graph::Graph(function_)};
    for (block_ = 0; block_ < function_.blocks.size(); ++block_) {
      const Block& block = function_.blocks[block_];
      for (const ValueId id : block.operations) {
        operation_ = id;
        for (const ValueId operand : function_.values[id].operands) check_use(dominators, operand, position_[id]);
        require(is_well_typed(function_.values[id]), "its operands or types do not fit");
      }
      operation_ = none;
      for_each_terminator_use(block.terminator, [&](ValueId used) { check_use(dominators, used, none); });
      check_terminator(block.terminator);
    }
    find_try_regions(module_, function_);
  }

 private:
  void require(bool holds, const char* fault) const {
    if (holds) return;
    std::string message = "invalid IR " + std::string(when_) + ": in b" + std::to_string(block_);
    if (operation_ != none)
      message += ", operation " + std::to_string(position_[operation_]) + " (" +
                 std::string(name_of(function_.values[operation_].opcode)) + ")";
    throw std::logic_error(message + ": " + fault + "\n" + (is_printable_ ? to_text(module_, function_) : ""));
  }

  TypeId type_of(ValueId id) const { return function_.values[id].type; }

  void check_value(ValueId id) const {
    require(id < function_.values.size(), "a value does not exist");
    const Value& value = function_.values[id];
    require(value.type < types_.size() && value.name < module_.texts.size(), "a type or name does not exist");
    require(types_[value.type].unqualified == value.type, "a value's type is qualified");
    require(value.index < index_limit(value), "an index is out of range");
  }

  std::size_t index_limit(const Value& value) const {
    switch (value.opcode) {
      case Opcode::Constant:
        return function_.constants.size();
      case Opcode::Parameter:
        return function_.parameters.size();
      case Opcode::SlotAddress:
        return function_.slots.size();
      case Opcode::GlobalAddress:
        return module_.globals.size();
      case Opcode::String:
      case Opcode::Math:
      case Opcode::Pragma:
        return module_.texts.size();
      case Opcode::Call:
      case Opcode::Construct:
        return module_.forms.size();
      case Opcode::CallFunction:
        return module_.functions.size();
      case Opcode::FieldAddress:
        if (value.operands.empty() || value.operands[0] >= function_.values.size()) return 0;
        return types_.body(pointee_of(module_, function_, value.operands[0])).fields.size();
      default:
        return none;
    }
  }

  void define(ValueId id, std::uint32_t position) {
    check_value(id);
    require(home_[id] == none, "a value is listed twice");
    const Opcode opcode = function_.values[id].opcode;
    require(position == 0 ? opcode == Opcode::BlockArgument : opcode > Opcode::BlockArgument, "a value is misplaced");
    home_[id] = block_;
    position_[id] = position;
  }

  void check_shape(const Block& block) {
    for (const ValueId id : block.arguments) define(id, 0);
    std::uint32_t position = 0;
    for (const ValueId id : block.operations) define(id, ++position);
    for_each_use_in(function_, block_, [&](ValueId used) { check_value(used); });
    for (const Edge& edge : block.terminator.edges)
      require(edge.target != 0 && edge.target < function_.blocks.size(), "an edge leads to the start or to no block");
  }

  void check_use(const graph::DominatorTree& dominators, ValueId used, std::uint32_t position) const {
    const Value& value = function_.values[used];
    require(value.type != builtin::Void, "a void value is used");
    if (value.opcode == Opcode::Constant && is_scalar(types_, value.type) && value.type != builtin::LongDouble)
      require(function_.constants[value.index].getBitWidth() == types_[value.type].bits, "a constant's width is wrong");
    if (is_leaf(value.opcode) || !dominators.is_reachable(block_)) return;
    require(home_[used] != none, "a value that no block lists is used");
    require(home_[used] == block_ ? position_[used] < position : dominators.dominates(home_[used], block_),
            "a definition does not dominate its use");
  }

  bool is_promoted(TypeId type) const {
    return is_floating(types_, type) || (is_integer(types_, type) && types_[type].bits >= types_[builtin::Int].bits);
  }

  bool is_arithmetic_well_typed(const Value& value, llvm::ArrayRef<TypeId> in) const {
    const TypeId out = value.type;
    const bool is_whole = is_promoted(out) && is_integer(types_, out);
    const bool is_uniform = llvm::all_of(in, [&](TypeId type) { return type == out; });
    switch (value.opcode) {
      case Opcode::Remainder:
        return in.size() == 2 && is_uniform && is_whole;
      case Opcode::And:
      case Opcode::Or:
      case Opcode::Xor:
        return in.size() == 2 && is_uniform && (is_whole || out == builtin::Bool);
      case Opcode::ShiftLeft:
      case Opcode::ShiftRight:
        return in.size() == 2 && in[0] == out && is_whole && is_integer(types_, in[1]);
      case Opcode::Negate:
        return in.size() == 1 && is_uniform && is_promoted(out);
      case Opcode::Complement:
        return in.size() == 1 && is_uniform && is_whole;
      case Opcode::Not:
        return in.size() == 1 && is_uniform && out == builtin::Bool;
      default:
        return in.size() == 2 && is_uniform && is_promoted(out);
    }
  }

  bool is_memory_well_typed(const Value& value, llvm::ArrayRef<TypeId> in) const {
    if (in.empty() || !is_pointer(types_, in[0])) return false;
    const TypeId pointee = types_[in[0]].element;
    const auto points_to = [&](TypeId type) {
      return is_pointer(types_, value.type) && are_similar(types_, types_[value.type].element, type);
    };
    switch (value.opcode) {
      case Opcode::Offset:
        return in.size() == 2 && is_integer(types_, in[1]) && points_to(pointee);
      case Opcode::Distance:
        return in.size() == 2 && are_similar(types_, in[0], in[1]) && value.type == types_.difference();
      case Opcode::ElementAddress:
        return in.size() == 2 && is_integer(types_, in[1]) && types_[pointee].kind == TypeKind::Array &&
               points_to(types_[pointee].element);
      case Opcode::FieldAddress:
        return in.size() == 1 && points_to(field_of(module_, function_, value).type);
      case Opcode::Load:
        return in.size() == 1 && are_similar(types_, pointee, value.type);
      default:
        return in.size() == 2 && are_similar(types_, pointee, in[1]) && value.type == builtin::Void;
    }
  }

  bool is_well_typed(const Value& value) const {
    const auto in = llvm::to_vector(llvm::map_range(value.operands, [&](ValueId id) { return type_of(id); }));
    if (is_comparison(value.opcode))
      return in.size() == 2 && are_similar(types_, in[0], in[1]) && value.type == builtin::Bool;
    if (value.opcode <= Opcode::Not) return is_arithmetic_well_typed(value, in);
    if (value.opcode >= Opcode::Offset && value.opcode <= Opcode::Store) return is_memory_well_typed(value, in);
    switch (value.opcode) {
      case Opcode::Convert:
        return in.size() == 1 && value.type != builtin::Void;
      case Opcode::Select:
        return in.size() == 3 && in[0] == builtin::Bool && are_similar(types_, in[1], value.type) &&
               are_similar(types_, in[2], value.type);
      case Opcode::Math:
      case Opcode::Construct:
        return !in.empty();
      case Opcode::Call:
        return !module_.forms[value.index].is_lvalue || is_pointer(types_, value.type);
      case Opcode::CallFunction:
        return in.size() == module_.functions[value.index].parameters.size();
      case Opcode::Destroy:
        return in.size() == 1 && is_pointer(types_, in[0]);
      case Opcode::Assume:
        return in.size() == 1 && in[0] == builtin::Bool;
      default:
        return in.empty();
    }
  }

  void check_terminator(const Terminator& exit) const {
    const TypeId type = exit.value == none ? builtin::Void : type_of(exit.value);
    const std::size_t edges = exit.edges.size();
    require(exit.kind == Exit::Switch || exit.cases.empty(), "only a switch has cases");
    if (exit.kind == Exit::Jump) require(edges == 1 && exit.value == none, "a jump needs one edge");
    if (exit.kind == Exit::Branch) require(edges == 2 && type == builtin::Bool, "a branch needs a bool and two edges");
    if (exit.kind == Exit::Switch) require(edges == exit.cases.size() + 1 && exit.value != none, "a switch is uneven");
    if (exit.kind == Exit::Return) require(are_similar(types_, type, function_.result.type), "a result does not fit");
    if (exit.kind >= Exit::Return) require(edges == 0, "an exit has edges");
    llvm::DenseSet<llvm::APInt> labels;
    for (const ValueId label : exit.cases) {
      const llvm::APInt* bits = constant_of(function_, label);
      require(bits && type_of(label) == type && labels.insert(*bits).second, "a case is no distinct constant");
    }
    for (const Edge& edge : exit.edges) {
      const std::vector<ValueId>& receivers = function_.blocks[edge.target].arguments;
      require(edge.arguments.size() == receivers.size(), "an edge passes a wrong number of arguments");
      for (const auto [passed, receiver] : llvm::zip(edge.arguments, receivers))
        require(are_similar(types_, type_of(passed), type_of(receiver)), "an edge passes a value of a wrong type");
    }
  }

  const Module& module_;
  const TypeTable& types_;
  const Function& function_;
  std::string_view when_;
  std::vector<BlockId> home_ = std::vector<BlockId>(function_.values.size(), none);
  std::vector<std::uint32_t> position_ = std::vector<std::uint32_t>(function_.values.size());  ///< 0 for arguments.
  BlockId block_ = 0;
  ValueId operation_ = none;
  bool is_printable_ = false;
};

}  // namespace

void verify(const Module& module, const Function& function, std::string_view when) {
  Verifier(module, function, when).run();
}

void verify(const Module& module, std::string_view when) {
  for (const Function& function : module.functions) verify(module, function, when);
}

}  // namespace stagecraft::ir
