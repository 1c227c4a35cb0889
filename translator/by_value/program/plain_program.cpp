#include "translator/by_value/program/plain_program.h"

#include <clang/AST/Decl.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/Linker/Linker.h>

#include "translator/by_value/obstacle.h"
#include "translator/by_value/program/library_models.h"

namespace stagecraft::by_value {
namespace {

constexpr llvm::StringRef declaration_metadata = "stagecraft.declaration";

/// LLVM's own would end the process.
struct SilentHandler : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo& /*diagnostic*/) override { return true; }
};

}  // namespace

PlainProgram::PlainProgram(const Compilation& compilation, Parse& source, const std::string& more,
                           const std::vector<Compilation>& linked_sources, const OutsideMarks& marks)
    : compilation_(compilation) {
  module_ = take_module(units_.emplace_back(compilation, source, more, marks, context_), compilation.file);
  for (llvm::Function& function : *module_)
    if (!function.isDeclaration() && !function.isInterposable() && !function.hasAvailableExternallyLinkage())
      source_functions_[function.getName()] = &function;
  llvm::Linker linker(*module_);
  const auto link = [&](const Compilation& other, const std::string& text, const OutsideMarks& its_marks) {
    const std::string& file = other.file;
    std::unique_ptr<llvm::Module> module = take_module(units_.emplace_back(other, text, its_marks, context_), file);
    context_.setDiagnosticHandler(std::make_unique<SilentHandler>());
    if (linker.linkInModule(std::move(module)))
      throw Obstacle{.cause = "'" + file + "' defines something that another file does too", .place = {file}};
  };
  // A strong definition elsewhere would take the place of an inline one, and the table would point to nothing.
  std::vector<std::pair<std::string, llvm::WeakVH>> watched;
  for (const auto& [symbol, function] : source_functions_) watched.emplace_back(symbol, function);
  for (const Compilation& linked : linked_sources) link(linked, "", marks);
  Compilation models{compilation.file + ".models.c", {"-xc"}};
  // Modules that differ in these do not link.
  llvm::copy_if(compilation.flags, std::back_inserter(models.flags),
                [](const std::string& flag) { return flag == "-fshort-wchar" || flag.starts_with("--target="); });
  link(models, library_models(), {});
  for (const auto& [symbol, function] : watched)
    if (function == nullptr) source_functions_.erase(symbol);
}

std::unique_ptr<llvm::Module> PlainProgram::take_module(Unit& unit, const std::string& file) {
  std::unique_ptr<llvm::Module> module = unit.take_module();
  if (module == nullptr) throw Obstacle{.cause = "Clang cannot compile '" + file + "'", .place = {file}};
  // It would count as a use of each global that is marked.
  if (llvm::GlobalVariable* annotations = module->getNamedGlobal("llvm.global.annotations"))
    annotations->eraseFromParent();
  for (llvm::GlobalObject& global : module->global_objects()) {
    global.removeDeadConstantUsers();
    const clang::Decl* declaration = unit.declaration_of(global.getName());
    if (declaration == nullptr) continue;
    llvm::Constant* index = llvm::ConstantInt::get(llvm::Type::getInt64Ty(context_), declarations_.size());
    global.setMetadata(declaration_metadata, llvm::MDNode::get(context_, llvm::ConstantAsMetadata::get(index)));
    declarations_.push_back(declaration);
  }
  return module;
}

const clang::Decl* PlainProgram::declaration_of(const llvm::GlobalObject& global) const {
  const llvm::MDNode* index = global.getMetadata(declaration_metadata);
  return index != nullptr
             ? declarations_[llvm::mdconst::extract<llvm::ConstantInt>(index->getOperand(0))->getZExtValue()]
             : nullptr;
}

bool PlainProgram::is_from_linked_file(const llvm::GlobalObject& global) const {
  const clang::Decl* declaration = declaration_of(global);
  return declaration != nullptr && &declaration->getASTContext() != &source_unit().ast() &&
         &declaration->getASTContext() != &units_.back().ast();
}

std::string PlainProgram::name_of(const llvm::GlobalObject& global) const {
  const auto* named = llvm::dyn_cast_or_null<clang::NamedDecl>(declaration_of(global));
  std::string name = named != nullptr ? named->getNameAsString() : llvm::demangle(global.getName());
  return name.starts_with(model_prefix) ? name.substr(model_prefix.size()) : name;
}

std::string PlainProgram::outside_name_of(const llvm::GlobalVariable& variable) const {
  const clang::Decl* declaration = declaration_of(variable);
  const auto* owner =
      declaration != nullptr ? llvm::dyn_cast<clang::NamedDecl>(declaration->getDeclContext()) : nullptr;
  return owner != nullptr && !owner->getDeclName().isEmpty() ? owner->getNameAsString() + "::" + name_of(variable)
                                                             : name_of(variable);
}

const Routine& PlainProgram::routine(llvm::Function& function) {
  std::unique_ptr<Routine>& routine = routines_[&function];
  if (routine != nullptr) return *routine;
  const clang::Decl* declaration = declaration_of(function);
  const auto is_for_gcc = [&](const Unit& unit) {
    return unit.is_for_gcc() && &unit.ast() == &declaration->getASTContext();
  };
  routine = prepare_routine(function, declaration, declaration != nullptr && llvm::any_of(units_, is_for_gcc));
  return *routine;
}

}  // namespace stagecraft::by_value
