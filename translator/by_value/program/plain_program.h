// The plain build as one LLVM module: the source, the source files of --link, and the models of library functions.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "translator/by_value/program/routine.h"
#include "translator/by_value/program/unit.h"

namespace stagecraft::by_value {

class PlainProgram {
 public:
  /// `source` has been read, and `more` is to follow it. Throws Obstacle if the files do not compile or link.
  PlainProgram(const Compilation& compilation, Parse& source, const std::string& more,
               const std::vector<Compilation>& linked_sources, const OutsideMarks& marks);

  const Compilation& compilation() const { return compilation_; }
  llvm::Module& module() const { return *module_; }
  const std::deque<Unit>& units() const { return units_; }
  const Unit& source_unit() const { return units_.front(); }

  /// A function that the source defines, by the symbol that it has there. Null if there is none.
  llvm::Function* source_function(llvm::StringRef symbol) const { return source_functions_.lookup(symbol); }
  /// In the AST of the file that defines it, if one does. Null for what the compiler has made up.
  const clang::Decl* declaration_of(const llvm::GlobalObject& global) const;
  bool is_from_linked_file(const llvm::GlobalObject& global) const;
  /// As the source writes it, for messages.
  std::string name_of(const llvm::GlobalObject& global) const;
  /// As an outside mark names it.
  std::string outside_name_of(const llvm::GlobalVariable& variable) const;

  /// Prepares a function with a body on first use.
  const Routine& routine(llvm::Function& function);

 private:
  std::unique_ptr<llvm::Module> take_module(Unit& unit, const std::string& file);

  const Compilation& compilation_;
  llvm::LLVMContext context_;
  std::deque<Unit> units_;
  std::unique_ptr<llvm::Module> module_;
  std::vector<const clang::Decl*> declarations_;  ///< Each global's metadata indexes this.
  llvm::StringMap<llvm::Function*> source_functions_;
  llvm::DenseMap<const llvm::Function*, std::unique_ptr<Routine>> routines_;
};

}  // namespace stagecraft::by_value
