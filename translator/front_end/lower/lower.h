// From a source file to the tree. This header keeps Clang's out of the rest of the front end.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "passes/ir/ir.h"
#include "translator/front_end/front_end.h"
#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// An instance of a template that is specialized for a class.
struct TraitOfClass {
  struct Argument {
    const Type* plain = nullptr;  ///< If it is one of the classes that were asked about. Otherwise `text` spells it.
    std::string text;
    bool is_number = false;
    std::vector<std::string> aliases;  ///< The member types that are this class.
  };

  std::string name;  ///< Qualified.
  bool is_variable = false;
  std::vector<Argument> arguments = {};
};

/// A parsed file, and what its entries reach, lowered.
class Source {
 public:
  /// Throws InputError if the file does not compile, or if STAGED stands where it cannot.
  explicit Source(const Compilation& compilation, const std::function<void(Parse&)>& begin = {});
  ~Source();

  Parse& parse();
  Program& program() { return program_; }
  std::vector<std::string> dependencies() const;
  /// Enters a plain type in the module's table, with all that it leads to.
  ir::TypeId ir_type(const Type* plain, ir::Module& module);
  /// The lambdas and local classes that ir_type() has met. The caller may add to them, and clears them.
  llvm::SetVector<const Record*>& named_structs();
  /// The value of a constant global, if the compiler can compute it and it holds no address but a literal's.
  std::optional<ir::Data> ir_data(const Variable& constant, ir::Module& module);
  /// The names of an enum's values, unqualified.
  std::vector<std::string> enumerators(const Type* plain) const;
  std::vector<TraitOfClass> traits_of(llvm::ArrayRef<const Type*> classes);

 private:
  struct Clang;
  Program program_;
  std::unique_ptr<Clang> clang_;
};

}  // namespace stagecraft::front
