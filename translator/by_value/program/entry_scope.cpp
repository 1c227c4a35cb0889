// The part of an EntryScope that finds declarations.
#include "translator/by_value/program/entry_scope.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/SourceManager.h>

#include "translator/by_value/program/source_facts.h"
#include "translator/front_end/callee_identity.h"
#include "translator/front_end/llvm_versions.h"

namespace stagecraft::by_value {
namespace {

/// The declarations in `ast` that have the qualified name of one in another AST.
std::vector<const clang::NamedDecl*> namesakes_in(clang::ASTContext& ast, const clang::NamedDecl& foreign) {
  if (foreign.getIdentifier() == nullptr) return {};
  const clang::DeclContext* scope = foreign.getDeclContext()->getRedeclContext();
  std::vector<const clang::DeclContext*> scopes;
  if (scope->isTranslationUnit()) scopes.push_back(ast.getTranslationUnitDecl());
  if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(scope))
    for (const clang::NamedDecl* outer : namesakes_in(ast, *named))
      if (llvm::isa<clang::NamespaceDecl, clang::RecordDecl>(outer))
        scopes.push_back(llvm::cast<clang::DeclContext>(outer));
  std::vector<const clang::NamedDecl*> found;
  for (const clang::DeclContext* each : scopes)
    llvm::append_range(found, each->lookup(&ast.Idents.get(foreign.getName())));
  return found;
}

bool is_declared_before(const clang::NamedDecl& declaration, const clang::FunctionDecl& entry) {
  const clang::SourceManager& sources = entry.getASTContext().getSourceManager();
  return llvm::any_of(declaration.redecls(), [&](const clang::Decl* each) {
    return !each->isImplicit() && !each->isLocalExternDecl() && each->getFriendObjectKind() == clang::Decl::FOK_None &&
           each->getLocation().isValid() &&
           sources.isBeforeInTranslationUnit(sources.getExpansionLoc(each->getLocation()),
                                             sources.getExpansionLoc(entry.getBody()->getBeginLoc()));
  });
}

}  // namespace

EntryScope::EntryScope(const PlainProgram& program, const llvm::Function& entry, ir::TypeTable& types)
    : program_(program),
      entry_(*llvm::cast<clang::FunctionDecl>(program.declaration_of(entry))->getDefinition()),
      types_(types) {
  for (const clang::ParmVarDecl* parameter : entry_.parameters()) note_accessible_fields(parameter->getType());
  note_accessible_fields(entry_.getReturnType());
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&entry_))
    note_accessible_fields(type_of_tag(*method->getParent()));
}

const clang::NamedDecl* EntryScope::visible_declaration(const llvm::GlobalObject& global) const {
  clang::ASTContext& ast = entry_.getASTContext();
  const auto* declaration = llvm::dyn_cast_or_null<clang::NamedDecl>(program_.declaration_of(global));
  if (declaration != nullptr && &declaration->getASTContext() != &ast) {
    if (global.hasLocalLinkage()) return nullptr;
    clang::ASTNameGenerator symbols(ast);
    const std::vector<const clang::NamedDecl*> namesakes = namesakes_in(ast, *declaration);
    const auto same = llvm::find_if(namesakes, [&](const clang::NamedDecl* each) {
      return llvm::isa<clang::FunctionDecl, clang::VarDecl>(each) && !each->isTemplated() &&
             each->isExternallyVisible() && symbols.getName(each) == global.getName();
    });
    declaration = same != namesakes.end() ? *same : nullptr;
  }
  if (declaration == nullptr || declaration->getIdentifier() == nullptr ||
      declaration->getIdentifier()->hadMacroDefinition() || declaration->getParentFunctionOrMethod() != nullptr ||
      declaration->isDeprecated() || !is_declared_before(*declaration, entry_))
    return nullptr;
  const bool is_hidden = declaration->isCXXClassMember() && declaration->getAccess() != clang::AS_public &&
                         !declaration->getDeclContext()->Encloses(&entry_);
  return is_hidden ? nullptr : declaration;
}

std::string EntryScope::spelled(const clang::NamedDecl& declaration) const {
  clang::PrintingPolicy policy(entry_.getASTContext().getLangOpts());
  policy.SuppressUnwrittenScope = true;
  std::string name;
  llvm::raw_string_ostream out(name);
  declaration.printQualifiedName(out, policy);
  const llvm::StringRef first = llvm::StringRef(name).split(':').first;
  const bool may_be_hidden =
      !entry_.getDeclContext()->getRedeclContext()->isTranslationUnit() || entry_.isTemplateInstantiation() ||
      llvm::any_of(entry_.parameters(), [&](const clang::ParmVarDecl* each) { return each->getName() == first; });
  return may_be_hidden ? "::" + name : name;
}

std::optional<NamedFunction> EntryScope::function(const llvm::Function& function) {
  const auto* declaration = llvm::dyn_cast_or_null<clang::FunctionDecl>(visible_declaration(function));
  if (declaration == nullptr || declaration->getPrimaryTemplate() != nullptr || declaration->isMain() ||
      declaration->hasAttr<clang::ReturnsTwiceAttr>() ||
      declaration->getReturnType()->getContainedAutoType() != nullptr)
    return std::nullopt;
  NamedFunction named{.name = spelled(*declaration), .identity = callee_identity(*declaration)};
  named.is_variadic = declaration->isVariadic();
  const auto* prototype = declaration->getType()->castAs<clang::FunctionProtoType>();
  named.is_noexcept = !clang::isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) && prototype->isNothrow();
  named.is_overloaded =
      !declaration->getDeclContext()->getRedeclContext()->lookup(declaration->getDeclName()).isSingleResult();
  std::vector<clang::QualType> written;
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(declaration)) {
    if (describe(type_of_tag(*method->getParent())) == ir::none || method->getRefQualifier() == clang::RQ_RValue ||
        method->isExplicitObjectMemberFunction())
      return std::nullopt;
    named.has_object = method->isInstance();
    if (named.has_object) written.push_back(method->getThisType());
    if (named.has_object && !method->isVirtual()) named.name = method->getNameAsString();
  }
  for (const clang::ParmVarDecl* parameter : declaration->parameters()) written.push_back(parameter->getType());
  written.push_back(declaration->getReturnType());
  for (const clang::QualType type : written) {
    const std::optional<ir::Parameter> parameter = describe_parameter(type);
    if (!parameter || parameter->is_rvalue_reference) return std::nullopt;
    named.parameters.push_back(*parameter);
  }
  named.result = named.parameters.back();
  named.parameters.pop_back();
  if (named.parameters.size() != function.arg_size()) return std::nullopt;
  if (declaration->isExternC()) named.c_type = describe(declaration->getType());
  return named;
}

std::optional<NamedFunction> EntryScope::constructor(const llvm::Function& function) {
  const auto* declaration = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(program_.declaration_of(function));
  if (declaration == nullptr || declaration->getAccess() != clang::AS_public || declaration->isVariadic() ||
      declaration->getPrimaryTemplate() != nullptr || declaration->getNumParams() + 1 != function.arg_size())
    return std::nullopt;
  const clang::CXXRecordDecl* record = declaration->getParent();
  if (clang::ASTContext& ast = entry_.getASTContext(); &record->getASTContext() != &ast) {
    const std::vector<const clang::NamedDecl*> namesakes = namesakes_in(ast, *record);
    record = record->isExternallyVisible() && namesakes.size() == 1 ? llvm::dyn_cast<clang::CXXRecordDecl>(namesakes[0])
                                                                    : nullptr;
  }
  record = record != nullptr ? record->getDefinition() : nullptr;
  if (record == nullptr || llvm::isa<clang::ClassTemplateSpecializationDecl>(record) ||
      !is_declared_before(*record, entry_) || describe(type_of_tag(*record)) == ir::none)
    return std::nullopt;
  NamedFunction named{.name = spelled(*record), .identity = ""};
  for (const clang::ParmVarDecl* parameter : declaration->parameters()) {
    const std::optional<ir::Parameter> described = describe_parameter(parameter->getType());
    if (!described || described->passing != ir::Passing::Value) return std::nullopt;
    named.parameters.push_back(*described);
  }
  return named;
}

std::optional<NamedVariable> EntryScope::variable(const llvm::GlobalVariable& variable) {
  const auto* declaration = llvm::dyn_cast_or_null<clang::VarDecl>(visible_declaration(variable));
  if (declaration == nullptr ||
      llvm::isa<clang::VarTemplateSpecializationDecl, clang::DecompositionDecl>(declaration) ||
      declaration->getType()->isReferenceType() || variable.isThreadLocal())
    return std::nullopt;
  if (const auto* owner = llvm::dyn_cast<clang::RecordDecl>(declaration->getDeclContext());
      owner != nullptr && describe(type_of_tag(*owner)) == ir::none)
    return std::nullopt;
  note_accessible_fields(declaration->getType());
  return NamedVariable{spelled(*declaration), describe(declaration->getCanonicalDecl()->getType())};
}

ir::TypeId EntryScope::type_of_numbers(const llvm::GlobalVariable& variable) {
  const auto* declaration = llvm::dyn_cast_or_null<clang::VarDecl>(program_.declaration_of(variable));
  return declaration != nullptr && declaration->getType()->getBaseElementTypeUnsafe()->isBuiltinType()
             ? describe(declaration->getType())
             : ir::none;
}

Mark EntryScope::mark_on(const llvm::GlobalVariable& variable) const {
  const clang::Decl* declaration = program_.declaration_of(variable);
  return declaration != nullptr ? mark_of(*declaration->getMostRecentDecl()) : Mark::None;
}

bool EntryScope::starts_constant(const llvm::GlobalVariable& variable) const {
  const auto* declaration = llvm::dyn_cast_or_null<clang::VarDecl>(program_.declaration_of(variable));
  if (declaration == nullptr || !variable.hasDefinitiveInitializer()) return false;
  const clang::VarDecl* initialized = declaration->getInitializingDeclaration();
  if (!declaration->getASTContext().getLangOpts().CPlusPlus || initialized == nullptr || !initialized->hasInit())
    return true;
  const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(initialized->getInit());
  return initialized->hasConstantInitialization() ||
         (construction != nullptr && construction->getNumArgs() == 0 && construction->getConstructor()->isTrivial());
}

bool EntryScope::is_const(const llvm::GlobalVariable& variable) const {
  const auto* declaration = llvm::dyn_cast_or_null<clang::VarDecl>(program_.declaration_of(variable));
  return declaration != nullptr && declaration->hasInit() &&
         declaration->getType().isConstant(declaration->getASTContext());
}

bool EntryScope::is_volatile(const llvm::GlobalVariable& variable) const {
  const auto* declaration = llvm::dyn_cast_or_null<clang::VarDecl>(program_.declaration_of(variable));
  if (declaration == nullptr) return !variable.hasGlobalUnnamedAddr();
  const clang::QualType element = declaration->getASTContext().getBaseElementType(declaration->getType());
  return element.isVolatileQualified() || element->isRecordType();
}

bool EntryScope::is_lazy_constant(const llvm::GlobalVariable& variable) const {
  const auto* declaration = llvm::dyn_cast_or_null<clang::VarDecl>(program_.declaration_of(variable));
  return declaration != nullptr && by_value::is_lazy_constant(*declaration);
}

bool EntryScope::is_local_to_entry(const llvm::GlobalVariable& variable) const {
  const clang::Decl* declaration = program_.declaration_of(variable);
  return declaration != nullptr && declaration->getDeclContext() == &entry_;
}

bool EntryScope::can_name_local(llvm::StringRef name) const {
  const clang::ASTContext& ast = entry_.getASTContext();
  const auto known = ast.Idents.find(name);
  return !name.empty() && (known == ast.Idents.end() || (known->second->getTokenID() == clang::tok::identifier &&
                                                         !known->second->hadMacroDefinition()));
}

std::string EntryScope::why_irreplaceable() const {
  if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(entry_))
    return "it is a constructor or destructor";
  if (entry_.isConstexpr()) return "it is constexpr";
  if (entry_.isVariadic()) return "it takes '...'";
  return llvm::isa<clang::CompoundStmt>(entry_.getBody()) ? "" : "its body is no plain block";
}

std::optional<ir::Function> EntryScope::signature() {
  const clang::SourceManager& sources = entry_.getASTContext().getSourceManager();
  const clang::SourceRange body = entry_.getBody()->getSourceRange();
  if (entry_.isTemplateInstantiation() || entry_.getDeclaredReturnType()->getContainedAutoType() != nullptr ||
      !body.getBegin().isFileID() || !body.getEnd().isFileID() || !sources.isWrittenInMainFile(body.getBegin()) ||
      !sources.isWrittenInMainFile(body.getEnd()))
    return std::nullopt;
  // A directive would go with the body.
  if (sources.getBufferData(sources.getMainFileID())
          .slice(sources.getFileOffset(body.getBegin()), sources.getFileOffset(body.getEnd()))
          .contains('#'))
    return std::nullopt;
  ir::Function function;
  function.name = entry_.getQualifiedNameAsString();
  function.is_entry = true;
  function.is_extern_c = entry_.isExternC();
  const auto add = [&](clang::QualType type, llvm::StringRef name) {
    const std::optional<ir::Parameter> parameter = describe_parameter(type);
    if (parameter) function.parameters.emplace_back(*parameter).name = name;
    return parameter.has_value();
  };
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&entry_);
  if (method != nullptr && method->isImplicitObjectMemberFunction()) {
    if (!add(method->getThisType(), "this")) return std::nullopt;
    function.parameters.back().is_assignable = false;
  }
  for (const clang::ParmVarDecl* parameter : entry_.parameters())
    if (mark_of(*parameter) != Mark::Static && !add(parameter->getType(), parameter->getName())) return std::nullopt;
  const std::optional<ir::Parameter> result = describe_parameter(entry_.getReturnType());
  if (!result) return std::nullopt;
  function.result = *result;
  return function;
}

}  // namespace stagecraft::by_value
