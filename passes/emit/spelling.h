// How types and constants are written, in C++ or in C.
#pragma once

#include <llvm/ADT/APInt.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "passes/ir/ir.h"
#include "passes/support/cpp_text.h"

namespace stagecraft::emit {

using ir::TypeId;

enum class Language : std::uint8_t { Cpp, C, Cuda };

using cpp::Precedence;
using cpp::quoted;
using cpp::Text;
using cpp::to_identifier;

/// Notes what the text that it gives needs: headers, and named types.
class Spelling {
 public:
  Spelling(const ir::Module& module, Language language, bool marks_forms = false)
      : module_(module), types_(module.types), language_(language), marks_forms_(marks_forms) {}

  const ir::Module& module() const { return module_; }
  /// CUDA is written in the part of C that is C++ too.
  bool is_c() const { return language_ != Language::Cpp; }
  bool is_cuda() const { return language_ == Language::Cuda; }
  bool has_c_keywords() const { return language_ == Language::C; }
  bool marks_forms() const { return marks_forms_; }

  /// `declarator` is a name, or empty for the type alone.
  std::string declare(TypeId type, const std::string& declarator);
  std::string type_name(TypeId type) { return declare(type, ""); }
  /// `keyword` is the C++ cast to use, or empty for one in C's style.
  Text cast(std::string_view keyword, TypeId type, const Text& operand);

  /// Has exactly this type.
  Text constant(TypeId type, const llvm::APInt& bits);
  /// The plainest text that converts implicitly to this value of this type.
  Text loose_constant(TypeId type, const llvm::APInt& bits);
  std::string table_definition(const ir::Global& table, const std::string& name);
  std::string literal_definition(ir::TextId text, const std::string& name) const;
  /// A function or macro of the C library, such as `abort` from `stdlib`.
  std::string library_name(std::string_view header, std::string_view name);

  void need_header(std::string name) { headers_.insert(std::move(name)); }
  const std::set<std::string>& headers() const { return headers_; }
  /// The records, enums and opaque types written so far. In C, with the tag that each record got.
  const std::map<TypeId, std::string>& named_types() const { return named_types_; }

  /// For C: whether this builtin type has been written. `Long` stands for its unsigned form too.
  bool has_named(TypeId builtin) const { return named_builtins_.contains(builtin); }

  /// For C: the enumerators written so far, each as `name = value`, by their type.
  const std::map<TypeId, std::set<std::string>>& c_enumerators() const { return c_enumerators_; }
  std::string member_name(const ir::Field& field) const;

  /// For C: notes that a record is looked into, so that its tag is not enough.
  void need_definition(TypeId record);

  /// Where errors point.
  void move_to(ir::PlaceId place) { place_ = place != 0 ? place : place_; }
  [[noreturn]] void refuse_in_c(const std::string& what, const std::string& advice) const;

 private:
  std::string base_name(TypeId type);
  std::string c_base_name(TypeId type);
  /// Whether C gets `int64_t` or `uint64_t` for it, since the source has asked for no other `long`.
  bool is_fixed_width(TypeId type);
  std::string initializer(const ir::Data& data);
  std::string designator(const ir::Data& data) const;
  bool goes_unsaid(const ir::Data& data) const;
  llvm::ArrayRef<ir::Data> written_elements(const ir::Data& list) const;
  Text integer(TypeId type, const llvm::APInt& bits);
  Text floating(TypeId type, const llvm::APInt& bits);
  Text enumerator(TypeId type, const llvm::APInt& bits);

  const ir::Module& module_;
  const ir::TypeTable& types_;
  Language language_;
  bool marks_forms_;
  ir::PlaceId place_ = 0;
  std::set<std::string> headers_;
  std::map<TypeId, std::string> named_types_;
  std::set<std::string> tags_;
  std::set<TypeId> named_builtins_;
  std::map<TypeId, std::set<std::string>> c_enumerators_;
};

}  // namespace stagecraft::emit
