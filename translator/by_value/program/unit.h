// One file of the plain build, compiled to LLVM IR.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "translator/by_value/outside_marks.h"
#include "translator/front_end/parse.h"

namespace clang {
class ASTContext;
class Decl;
}  // namespace clang
namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace stagecraft::by_value {

/// Its AST stays alive, to answer what IR cannot.
class Unit {
 public:
  /// The flags name the language. `text`, unless it is empty, stands for the file's contents. Both throw Obstacle if
  /// that does not compile.
  Unit(const Compilation& compilation, const std::string& text, const OutsideMarks& marks, llvm::LLVMContext& context);
  /// Goes on from the front end's reading of the source, with `more` at its end. That is then of no other use.
  Unit(const Compilation& compilation, Parse& done, const std::string& more, const OutsideMarks& marks,
       llvm::LLVMContext& context);
  ~Unit();

  /// Not optimized, with line tables, lifetime markers, the types of accesses and the names of values. Only once.
  std::unique_ptr<llvm::Module> take_module();
  /// Null for what the compiler has made up.
  const clang::Decl* declaration_of(llvm::StringRef symbol) const;
  clang::ASTContext& ast() const;
  bool is_for_gcc() const { return is_for_gcc_; }

  /// The file and every header that it read.
  std::vector<std::string> files() const;
  const std::set<std::string>& matched_marks() const { return matched_marks_; }

 private:
  struct Clang;
  bool is_for_gcc_;
  std::set<std::string> matched_marks_;
  std::unique_ptr<Clang> clang_;
};

}  // namespace stagecraft::by_value
