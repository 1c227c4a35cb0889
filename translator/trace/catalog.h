// Gives what a first stage interned its place in the module.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <stagecraft/first_stage/encoding.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::trace {

namespace encoding = stage::encoding;
using encoding::Word;

/// Each function adds to the module on first use, and takes constant time after that.
class Catalog {
 public:
  Catalog(std::vector<std::string> interned, const std::vector<Place>& places, ir::Module& module);

  ir::Module& module() const { return module_; }
  const std::string& bytes(Word interned) const { return interned_.at(interned); }

  ir::PlaceId place(Word traced) const { return traced == 0 ? 0 : first_place_ + traced; }
  ir::TypeId type(Word traced);
  ir::TextId text(std::string_view text);
  /// The front end's form of this text if there is one, and otherwise `form` itself.
  std::uint32_t form(const ir::Form& form);
  /// A form of the first stage's library that reads no memory. It is not the front end's, whatever its text.
  std::uint32_t pure_form(const std::string& text);
  /// A form that does what another does, by another text.
  std::uint32_t reworded_form(std::uint32_t original, const std::string& text);
  /// The front end's table of this name if there is one, and otherwise an object of the user's.
  std::uint32_t global(const std::string& name, ir::TypeId type);
  /// Equal contents with equal identity give one table.
  std::uint32_t table(Word contents, ir::PlaceId place);
  llvm::APInt bits(encoding::Kind kind, ir::TypeId type, Word low, Word high) const;

  /// Whether an object of this type is copied as bytes, and needs no Construct or Destroy.
  bool is_trivial(ir::TypeId type) const;

 private:
  ir::TypeId described_type(Word interned);
  ir::TypeId unnumbered_type(ir::TypeKind kind, Word text, Word underlying);
  ir::Data data(const encoding::Operand& operand, ir::PlaceId place);
  llvm::APInt bits(ir::TypeId type, std::string_view bytes) const;

  std::vector<std::string> interned_;
  ir::Module& module_;
  ir::PlaceId first_place_;
  llvm::DenseMap<Word, ir::TypeId> types_;
  llvm::StringMap<ir::TextId> texts_;
  llvm::StringMap<std::uint32_t> forms_;
  llvm::StringMap<std::uint32_t> pure_forms_;
  llvm::StringMap<std::uint32_t> tables_;
  llvm::StringMap<std::uint32_t> named_tables_;
  std::map<std::pair<std::string, ir::TypeId>, std::uint32_t> globals_;
};

}  // namespace stagecraft::trace
