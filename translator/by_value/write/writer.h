// Appends operations to the second stage of one entry.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>
#include <string>

#include "passes/ir/builder.h"

namespace llvm {
class Instruction;
class Type;
}  // namespace llvm

namespace stagecraft::by_value {

using ir::Opcode;
using ir::TypeId;
using ir::ValueId;

/// How much has been written.
struct Written {
  std::size_t operations = 0;
  std::size_t effects = 0;  ///< Stores, and calls that may write.
};

class Writer {
 public:
  Writer(ir::Module& module, ir::Function& function) : builder(module, function), types(module.types) {}

  ir::Builder builder;
  ir::TypeTable& types;
  ir::BlockId block = 0;                      ///< Where operations go.
  const llvm::Instruction* source = nullptr;  ///< What they come from.
  Written written;
  std::set<std::string> headers;  ///< The standard ones that the forms need.

  const ir::Value& operator[](ValueId id) const { return builder.function().values[id]; }
  ValueId next_id() const { return builder.function().values.size(); }
  TypeId type_of(ValueId id) const { return (*this)[id].type; }
  TypeId pointee_of(ValueId pointer) const { return types[type_of(pointer)].element; }
  bool is(ValueId id, ir::TypeKind kind) const { return types[type_of(id)].kind == kind; }
  bool points_to_const(ValueId pointer) const;
  bool is_call_of(ValueId id, llvm::StringRef form) const {
    return (*this)[id].opcode == Opcode::Call && builder.module().forms[(*this)[id].index].text == form;
  }

  /// The narrowest that has at least so many bits. Throws Obstacle if there is none.
  TypeId integer_type(unsigned bits, bool is_signed) const;
  /// For a scalar of LLVM's. An integer is taken to be signed from 32 bits on. Throws Obstacle if there is none.
  TypeId type_for(const llvm::Type* type);
  TypeId bytes_pointer(bool is_const);

  ValueId emit(Opcode opcode, TypeId type, llvm::ArrayRef<ValueId> operands, std::uint32_t index = 0);
  /// Of a `long`, or of an `int` if that can hold it.
  ValueId index(std::int64_t number);
  /// As a C cast does, except that no pointer changes its address.
  ValueId convert(ValueId value, TypeId type);
  /// The value of another scalar type, of the same size, that has the same bits.
  ValueId with_same_bits(ValueId value, TypeId type);
  ValueId call(const ir::Form& form, TypeId type, llvm::ArrayRef<ValueId> operands);
  /// Of a function that both C and C++ declare in `header`, such as "string".
  ValueId call_standard(const std::string& header, const std::string& call, ir::Effects effects, TypeId type,
                        llvm::ArrayRef<ValueId> operands);
  /// Of an expression without effects that is the same in C and C++.
  ValueId call_builtin(const std::string& text, TypeId type, llvm::ArrayRef<ValueId> operands);

  /// The address of a constant array of numbers. Equal ones are one.
  ValueId table(TypeId element, llvm::ArrayRef<llvm::APInt> numbers, const std::string& name);
  /// The address of a variable or function of the user's.
  ValueId global(const std::string& name, TypeId type);

  ir::TextId text(llvm::StringRef text);
  ir::PlaceId place();
  /// Does nothing to a leaf, or to a value that has a name.
  void name(ValueId value, llvm::StringRef name);

 private:
  ValueId convert_pointer(ValueId value, TypeId type);

  llvm::StringMap<ir::TextId> texts_;
  llvm::StringMap<std::uint32_t> forms_;
  llvm::StringMap<std::uint32_t> globals_;
  llvm::DenseMap<const llvm::Instruction*, ir::PlaceId> places_;
};

}  // namespace stagecraft::by_value
