// A struct that is copied as a whole hides its fields from the other passes. Where one side of the copy is a local,
// the copy is cut into copies of the fields, which promote_slots can then turn into values.
#include <llvm/ADT/STLExtras.h>

#include <map>

#include "passes/graph/dominators.h"
#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/simplify/alias.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// A larger struct reads better as a whole.
constexpr std::size_t max_fields = 8;

/// `Name{$0, $1}`. The module has this form only if the struct is an aggregate.
std::string braces_form(const Type& record) {
  std::string text = record.name + "{";
  for (std::size_t i = 0; i < record.fields.size(); ++i) text += (i == 0 ? "$" : ", $") + std::to_string(i);
  return text + "}";
}

class StructSplitter {
 public:
  StructSplitter(Module& module, Function& function)
      : module_(module), function_(function), builder_(module, function) {}

  bool run() {
    find_locals();
    if (llvm::none_of(is_split_, std::identity())) return false;
    for (const BlockId block : order_) {
      for (const ValueId id : std::exchange(function_.blocks[block].operations, {})) {
        const Opcode opcode = function_.values[id].opcode;
        if (opcode == Opcode::Store && is_whole(id) && is_in_split_slot(id)) {
          split_store(block, id);
          continue;
        }
        if (opcode == Opcode::Load && is_whole(id) && (is_in_split_slot(id) || is_stored_by_parts_[id]))
          split_load(block, id);
        function_.blocks[block].operations.push_back(id);
      }
    }
    return true;
  }

 private:
  TypeId accessed_type(ValueId access) const {
    return pointee_of(module_, function_, function_.values[access].operands[0]);
  }
  bool is_whole(ValueId access) const { return module_.types[accessed_type(access)].kind == TypeKind::Record; }
  bool is_in_split_slot(ValueId access) const { return slot_of_[access] != none && is_split_[slot_of_[access]]; }

  /// The form that builds a struct from its fields, if it is small and has one.
  std::uint32_t form_of(TypeId type) {
    const Type& record = module_.types.body(type);
    if (record.kind != TypeKind::Record || module_.types[type].is_volatile) return none;
    const auto [known, is_new] = forms_.try_emplace(record.unqualified, none);
    const auto is_plain = [&](const Field& field) {
      const Type& part = module_.types[field.type];
      return field.bit_width == 0 && part.kind != TypeKind::Array && !part.is_volatile;
    };
    if (is_new && record.is_trivial && record.is_c_compatible && !record.is_union &&
        record.fields.size() <= max_fields && record.fields.size() == record.members.size() &&
        llvm::all_of(record.fields, is_plain)) {
      const std::string text = braces_form(record);
      const auto found = llvm::find_if(module_.forms, [&](const Form& form) { return form.text == text; });
      if (found != module_.forms.end()) known->second = found - module_.forms.begin();
    }
    return known->second;
  }

  bool has_known_parts(ValueId id) {
    const Value& value = function_.values[id];
    if (value.opcode == Opcode::Load) return form_of(accessed_type(id)) != none;
    return value.opcode == Opcode::Call && value.index == form_of(value.type);
  }

  /// The slots whose fields are used, that nothing else can reach, and that are only given structs with known parts.
  void find_locals() {
    const graph::Graph graph(function_);
    const graph::DominatorTree dominators(graph);
    order_.assign(dominators.reverse_post_order().begin(), dominators.reverse_post_order().end());
    const AliasModel aliases(module_, function_, ValueNumbers(module_, function_, order_), order_);
    slot_of_.assign(function_.values.size(), none);
    std::vector<bool> is_copied(function_.slots.size());
    std::vector<bool> is_pinned(function_.slots.size());
    std::vector<ValueId> whole_stores;
    for (const BlockId block : order_) {
      for (const ValueId id : function_.blocks[block].operations) {
        const Value& value = function_.values[id];
        if (value.opcode != Opcode::Load && value.opcode != Opcode::Store) continue;
        const Address address = aliases.address_of(value.operands[0]);
        const Value& root = function_.values[address.root];
        if (root.opcode != Opcode::SlotAddress) continue;
        slot_of_[id] = root.index;
        const bool is_cut = !is_whole(id) || (form_of(accessed_type(id)) != none &&
                                              (value.opcode == Opcode::Load || has_known_parts(value.operands[1])));
        if (!is_cut || address.base != address.root || !aliases.is_private(address.root) ||
            form_of(function_.slots[root.index].type) == none)
          is_pinned[root.index] = true;
        if (is_whole(id)) is_copied[root.index] = true;
        if (is_whole(id) && value.opcode == Opcode::Store) whole_stores.push_back(id);
      }
    }
    for (std::size_t slot = 0; slot < function_.slots.size(); ++slot)
      is_split_.push_back(is_copied[slot] && !is_pinned[slot]);
    is_stored_by_parts_.resize(function_.values.size());
    for (const ValueId store : whole_stores) {
      if (is_in_split_slot(store)) is_stored_by_parts_[function_.values[store].operands[1]] = true;
    }
  }

  ValueId add(BlockId block, ValueId beside, Value operation) {
    operation.place = function_.values[beside].place;
    return builder_.append(block, std::move(operation));
  }

  ValueId field_address(BlockId block, ValueId access, std::uint32_t index) {
    const TypeId record = accessed_type(access);
    const Field& field = module_.types.body(record).fields[index];
    const bool is_const = module_.types[field.type].is_const || (module_.types[record].is_const && !field.is_mutable);
    const TypeId pointer = module_.types.pointer_to(module_.types.qualified(field.type, is_const));
    return add(block, access, {Opcode::FieldAddress, pointer, index, {function_.values[access].operands[0]}});
  }

  /// Loads the fields. A load from a local becomes the struct of them, so that the local can go.
  void split_load(BlockId block, ValueId load) {
    const TypeId type = function_.values[load].type;
    llvm::SmallVector<ValueId, 2>& parts = parts_[load];
    for (const auto [index, field] : llvm::enumerate(module_.types.body(type).fields))
      parts.push_back(add(
          block, load, {Opcode::Load, module_.types[field.type].unqualified, 0, {field_address(block, load, index)}}));
    if (!is_in_split_slot(load)) return;
    Value& value = function_.values[load];
    value.opcode = Opcode::Call;
    value.index = form_of(type);
    value.operands = parts;
  }

  void split_store(BlockId block, ValueId store) {
    const ValueId whole = function_.values[store].operands[1];
    const llvm::SmallVector<ValueId, 2> parts =
        function_.values[whole].opcode == Opcode::Call ? function_.values[whole].operands : parts_.at(whole);
    for (const auto [index, part] : llvm::enumerate(parts)) {
      const ValueId address = field_address(block, store, index);
      const TypeId type = module_.types[pointee_of(module_, function_, address)].unqualified;
      const ValueId exact =
          function_.values[part].type == type ? part : add(block, store, {Opcode::Convert, type, 0, {part}});
      add(block, store, {Opcode::Store, builtin::Void, 0, {address, exact}});
    }
  }

  Module& module_;
  Function& function_;
  Builder builder_;
  std::vector<BlockId> order_;
  std::map<TypeId, std::uint32_t> forms_;
  std::vector<std::uint32_t> slot_of_;    ///< By access.
  std::vector<bool> is_split_;            ///< By slot.
  std::vector<bool> is_stored_by_parts_;  ///< By value.
  std::map<ValueId, llvm::SmallVector<ValueId, 2>> parts_;
};

}  // namespace

bool split_structs(Module& module, Function& function) {
  const auto is_struct = [&](const Slot& slot) { return module.types[slot.type].kind == TypeKind::Record; };
  return llvm::any_of(function.slots, is_struct) && StructSplitter(module, function).run();
}

}  // namespace stagecraft::simplify
