// Reads and writes operands at the end of a block that is being built.
#pragma once

#include <llvm/ADT/BitVector.h>

#include <string>
#include <vector>

#include "passes/ir/builder.h"
#include "translator/trace/steps.h"

namespace stagecraft::trace {

class Cursor {
 public:
  Cursor(Catalog& catalog, ir::Function& function, std::uint32_t cell_count);

  Catalog& catalog() const { return catalog_; }
  ir::TypeTable& types() const { return catalog_.module().types; }
  ir::Function& function() const { return builder_.function(); }
  ir::Builder& builder() { return builder_; }
  ir::TypeId type_of(ir::ValueId value) const { return function().values[value].type; }
  ir::TypeId pointee_of(ir::ValueId pointer) const { return types()[type_of(pointer)].element; }

  void move_to(ir::BlockId block, ir::PlaceId place) {
    block_ = block;
    place_ = place;
  }
  ir::PlaceId place() const { return place_; }
  [[noreturn]] void refuse(std::string message) const;

  /// What a cell that is not in memory holds here: `none` until it is written. A place holds its pointer.
  ir::ValueId& contents(std::uint32_t cell) { return contents_[cell]; }
  ir::TextId name_of(std::uint32_t cell) const { return names_[cell]; }
  void name(const Operand& operand, ir::TextId name);

  ir::ValueId append(ir::Opcode opcode, ir::TypeId type, llvm::ArrayRef<ir::ValueId> operands, std::uint32_t index = 0);
  ir::ValueId convert(ir::ValueId value, ir::TypeId type);
  ir::ValueId zero(ir::TypeId type) { return builder_.constant(type, llvm::APInt(64, 0)); }
  ir::ValueId element_address(ir::ValueId array, ir::ValueId index);
  ir::ValueId field_address(ir::ValueId record, std::uint32_t index);
  ir::ValueId load(ir::ValueId pointer);
  void store(ir::ValueId pointer, ir::ValueId value);
  /// Casts const away. Refuses a pointer into a table, as a write there would not reach the first-stage object.
  ir::ValueId writable(ir::ValueId pointer);
  /// The address of a new slot that holds the value.
  ir::ValueId spill(ir::ValueId value);

  /// Its value, or its address if it is taken so. An array decays.
  ir::ValueId read(const Operand& operand);
  ir::ValueId read(const Operand& operand, ir::TypeId type) { return convert(read(operand), type); }
  ir::ValueId address(const Operand& operand);
  void write(const Operand& result, ir::ValueId value);

 private:
  ir::ValueId table(const Operand& operand);
  ir::ValueId constant_data(ir::ValueId pointer);
  bool is_constant_data(ir::ValueId pointer) const {
    return pointer < constant_data_.size() && constant_data_[pointer];
  }
  void label(ir::ValueId value, ir::TextId name);

  Catalog& catalog_;
  ir::Builder builder_;
  ir::BlockId block_ = 0;
  ir::PlaceId place_ = 0;
  std::vector<ir::ValueId> contents_;
  std::vector<ir::TextId> names_;
  llvm::BitVector constant_data_;  ///< The values that point into a table or a string literal.
};

}  // namespace stagecraft::trace
