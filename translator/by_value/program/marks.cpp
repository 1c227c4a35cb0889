#include "translator/by_value/program/marks.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace stagecraft::by_value {
namespace {

constexpr llvm::StringRef mark_prefix = "stagecraft.mark.";

std::string annotation_for(Mark mark) { return mark_prefix.str() + std::to_string(static_cast<int>(mark)); }

Mark mark_in(llvm::StringRef annotation) {
  return annotation.consume_front(mark_prefix) ? static_cast<Mark>(annotation.front() - '0') : Mark::None;
}

Mark written_mark(clang::QualType type) {
  for (const auto* use = type.getNonReferenceType()->getAs<clang::TemplateSpecializationType>();
       use != nullptr && use->isTypeAlias(); use = use->getAliasedType()->getAs<clang::TemplateSpecializationType>()) {
    const clang::TemplateDecl* alias = use->getTemplateName().getAsTemplateDecl();
    const std::string name = alias != nullptr ? alias->getQualifiedNameAsString() : "";
    if (name == "stage::static_") return Mark::Static;
    if (name == "stage::dyn") return Mark::Dyn;
  }
  return Mark::None;
}

/// With each scope that has a name, and no template arguments or parameters: "::vm::run::pc".
std::string outside_name(const clang::NamedDecl& declaration) {
  std::string name = "::" + declaration.getNameAsString();
  for (const clang::DeclContext* scope = declaration.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(scope);
    if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(scope); tag != nullptr && tag->getIdentifier() == nullptr)
      named = tag->getTypedefNameForAnonDecl();
    if (named != nullptr && !named->getDeclName().isEmpty()) name.insert(0, "::" + named->getNameAsString());
  }
  return name;
}

class Annotator : public clang::ASTConsumer {
 public:
  Annotator(const OutsideMarks& marks, std::set<std::string>& matched) : marks_(marks), matched_(matched) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) visit(*declaration);
    return true;
  }
  void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override { visit(*function); }

 private:
  void visit(clang::Decl& declaration) {
    clang::ASTContext& ast = declaration.getASTContext();
    if (marks_.empty() && ast.getSourceManager().isInSystemHeader(declaration.getLocation())) return;
    if (llvm::isa<clang::VarDecl, clang::FieldDecl>(declaration))
      return annotate(llvm::cast<clang::DeclaratorDecl>(declaration));
    // The source may have been read to its end already.
    if (auto* pattern = llvm::dyn_cast<clang::ClassTemplateDecl>(&declaration);
        pattern != nullptr && pattern->isCanonicalDecl())
      for (clang::Decl* instance : pattern->specializations()) visit(*instance);
    if (auto* pattern = llvm::dyn_cast<clang::TemplateDecl>(&declaration);
        pattern != nullptr && pattern->getTemplatedDecl() != nullptr)
      return visit(*pattern->getTemplatedDecl());
    if (auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration))
      if (clang::TagDecl* tag = alias->getAnonDeclWithTypedefName()) visit(*tag);
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (!function->doesThisDeclarationHaveABody()) return;
      if (is_entry(*function) && !function->isTemplated()) function->addAttr(clang::UsedAttr::CreateImplicit(ast));
      for (clang::ParmVarDecl* parameter : function->parameters()) annotate(*parameter);
    }
    if (auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration))
      for (clang::Decl* member : scope->decls()) visit(*member);
  }

  void annotate(clang::DeclaratorDecl& declaration) {
    Mark mark = written_mark(declaration.getType());
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (is_named(marks_.statics, declaration)) mark = Mark::OutsideStatic;
    if (is_named(marks_.dyns, declaration)) mark = Mark::OutsideDyn;
    if (variable != nullptr && variable->hasGlobalStorage() && is_named(marks_.scratch, declaration))
      mark = Mark::Scratch;
    if (mark == Mark::None || mark == mark_of(declaration)) return;
    declaration.addAttr(
        clang::AnnotateAttr::CreateImplicit(declaration.getASTContext(), annotation_for(mark), nullptr, 0));
  }

  bool is_named(const std::vector<std::string>& names, const clang::DeclaratorDecl& declaration) {
    return declaration.getIdentifier() != nullptr && llvm::any_of(names, [&](const std::string& name) {
             if (!llvm::StringRef(name).ends_with(declaration.getName())) return false;
             const bool is_global = declaration.getDeclContext()->getRedeclContext()->isFileContext();
             if (!is_global && name.find("::") == std::string::npos) return false;
             if (!outside_name(declaration).ends_with(name.starts_with("::") ? name : "::" + name)) return false;
             matched_.insert(name);
             return true;
           });
  }

  const OutsideMarks& marks_;
  std::set<std::string>& matched_;
};

void mark_stores_to(llvm::Value& address, Mark mark, llvm::Module& module) {
  for (llvm::User* user : llvm::to_vector(address.users())) {
    auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
    if (store == nullptr || store->getPointerOperand() != &address) continue;
    llvm::Type* type = store->getValueOperand()->getType();
    if (type->isAggregateType() || type->isVectorTy()) continue;
    std::string name = annotation_for(mark);
    llvm::raw_string_ostream(name) << '.' << *type;
    llvm::IRBuilder<> builder(store);
    store->setOperand(0, builder.CreateCall(module.getOrInsertFunction(name, type, type), {store->getValueOperand()}));
  }
}

}  // namespace

std::unique_ptr<clang::ASTConsumer> make_annotator(const OutsideMarks& marks, std::set<std::string>& matched) {
  return std::make_unique<Annotator>(marks, matched);
}

Mark mark_of(const clang::Decl& declaration) {
  Mark mark = Mark::None;
  for (const clang::AnnotateAttr* annotation : declaration.specific_attrs<clang::AnnotateAttr>())
    mark = std::max(mark, mark_in(annotation->getAnnotation()));
  return mark;
}

bool is_entry(const clang::Decl& declaration) {
  return llvm::any_of(declaration.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr* each) { return each->getAnnotation() == entry_annotation; });
}

void insert_markers(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (call == nullptr) continue;
    const bool is_field = call->getIntrinsicID() == llvm::Intrinsic::ptr_annotation;
    if (!is_field && call->getIntrinsicID() != llvm::Intrinsic::var_annotation) continue;
    llvm::Value* address = call->getArgOperand(0);
    llvm::StringRef text;
    if (llvm::getConstantStringInfo(call->getArgOperand(1), text) && mark_in(text) != Mark::None)
      mark_stores_to(is_field ? *call : *address, mark_in(text), *function.getParent());
    if (is_field) call->replaceAllUsesWith(address);
    call->eraseFromParent();
  }
}

Mark marker_of(const llvm::Function& callee) { return mark_in(callee.getName()); }

}  // namespace stagecraft::by_value
