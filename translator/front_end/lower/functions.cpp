// Signatures and bodies of functions.
#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <llvm/Support/SaveAndRestore.h>

#include "translator/front_end/callee_identity.h"
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

/// The marks of one part of a signature, from whichever declaration or overridden function writes some.
template <class Part>
Marked marks_of_signature(Lowering& lowering, const clang::FunctionDecl& decl, Part part) {
  const Type* plain = lower_type(lowering, part(decl));
  if (is_library(lowering, decl)) return {plain};
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method != nullptr && method->size_overridden_methods() != 0) {
    const Marked inherited = marks_of_signature(lowering, **method->begin_overridden_methods(), part);
    if (inherited.type != inherited.type->plain && inherited.type->bare() == plain->bare()) return inherited;
  }
  for (const clang::FunctionDecl* other : decl.redecls()) {
    const Marked marked = read_marks(lowering, part(*other));
    const bool has_marks = marked.is_static || marked.type != marked.type->plain;
    if (has_marks && marked.type->bare() == plain->bare()) return marked;
  }
  return {plain};
}

/// An entry with nothing left to bind stays as it is.
void defer_parameters(const std::set<std::string>& names, const Function& entry) {
  const auto is_bound = [&](const Variable* each) { return each->is_static && !names.contains(each->name); };
  if (llvm::none_of(entry.parameters, is_bound)) return;
  for (Variable* parameter : entry.parameters)
    if (names.contains(parameter->name)) parameter->is_deferred = std::exchange(parameter->is_static, false);
}

void lower_signature(Lowering& lowering, const clang::FunctionDecl& decl, Function& function) {
  const auto describe = [&](Variable& variable, const Marked& marked, clang::QualType type) {
    if (!function.is_library) note_word_use(lowering, type);
    variable.type = marked.type;
    variable.is_static = marked.is_static;
    variable.is_deduced = comes_from_parameter(type, true);
    variable.is_dependent = comes_from_parameter(type, false);
  };
  for (unsigned i = 0; i < decl.getNumParams(); ++i) {
    const clang::ParmVarDecl& parameter = *decl.getParamDecl(i);
    Variable& variable = make_variable(lowering, {.name = parameter.getNameAsString(),
                                                  .storage = Storage::Parameter,
                                                  .place = place_of(lowering, parameter.getLocation())});
    const auto type_in = [i](const clang::FunctionDecl& other) { return other.getParamDecl(i)->getType(); };
    describe(variable, marks_of_signature(lowering, decl, type_in), parameter.getType());
    if (variable.is_static) variable.to_dyn = fix_to_dyn(lowering, parameter);
    if (llvm::isa<clang::CXXConstructorDecl>(decl) && parameter.hasDefaultArg() &&
        !parameter.hasUninstantiatedDefaultArg())
      variable.default_value = lower_constant(lowering, *parameter.getDefaultArg());
    lowering.variables[&parameter] = &variable;
    function.parameters.push_back(&variable);
  }
  function.result = &make_variable(
      lowering, {.name = "the result of " + function.name, .storage = Storage::Result, .place = function.place});
  const auto result_of = [](const clang::FunctionDecl& other) { return other.getReturnType(); };
  const bool is_inferred = decl.getDeclaredReturnType()->getContainedAutoType() != nullptr;
  describe(
      *function.result,
      is_inferred ? Marked{lower_type(lowering, decl.getReturnType())} : marks_of_signature(lowering, decl, result_of),
      decl.getReturnType());
}

void note_overrides(Lowering& lowering, const clang::CXXMethodDecl& method, Function& overrider) {
  for (const clang::CXXMethodDecl* overridden : method.overridden_methods()) {
    lower_function(lowering, *overridden).overriders.push_back(&overrider);
    note_overrides(lowering, *overridden, overrider);
  }
}

bool has_overload_by_const(const clang::CXXMethodDecl& method) {
  return llvm::any_of(method.getParent()->lookup(method.getDeclName()), [&](const clang::NamedDecl* sibling) {
    const auto* other = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(sibling->getUnderlyingDecl()->getAsFunction());
    return other != nullptr && other->isConst() != method.isConst();
  });
}

void describe_member(Lowering& lowering, const clang::CXXMethodDecl& method, Function& function) {
  function.is_member = true;
  function.qualified_name = function.name;
  function.owner = lower_type(lowering, type_of_tag(*method.getParent()));
  if (method.isStatic()) return;
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&method);
  function.kind = constructor != nullptr                        ? FunctionKind::Constructor
                  : llvm::isa<clang::CXXDestructorDecl>(method) ? FunctionKind::Destructor
                  : llvm::isa<clang::CXXConversionDecl>(method) ? FunctionKind::Conversion
                                                                : FunctionKind::Method;
  function.is_copy_or_move = constructor != nullptr
                                 ? constructor->isCopyOrMoveConstructor()
                                 : method.isCopyAssignmentOperator() || method.isMoveAssignmentOperator();
  function.is_implicit = method.isImplicit() || (method.isDefaulted() && !method.isOverloadedOperator()) ||
                         (method.isDefaulted() && function.is_copy_or_move);
  function.is_implicit &=
      !clang::isLambdaCallOperator(&method) && method.getOverloadedOperator() != clang::OO_EqualEqual;
  function.is_explicit = clang::ExplicitSpecifier::getFromDecl(&method).isExplicit();
  function.is_virtual = method.isVirtual();
  function.is_pure_virtual = method.isPureVirtual();
  function.has_const_overload = constructor == nullptr && has_overload_by_const(method);
  const TypeKind reference =
      method.getRefQualifier() == clang::RQ_RValue ? TypeKind::RvalueReference : TypeKind::Reference;
  TypeTable& types = lowering.program.types;
  function.self = &make_variable(
      lowering, {.name = "self",
                 .type = types.reference_to(types.qualified(function.owner, method.isConst()), reference),
                 .storage = Storage::Parameter,
                 .place = function.place});
  note_overrides(lowering, method, function);
}

bool cannot_throw(const clang::FunctionDecl& decl, const Function& function) {
  const auto* prototype = decl.getType()->getAs<clang::FunctionProtoType>();
  // Clang works out a destructor's only where that is needed.
  if (llvm::isa<clang::CXXDestructorDecl>(decl) && prototype != nullptr &&
      prototype->getExceptionSpecType() == clang::EST_Unevaluated)
    return true;
  const bool is_known = prototype != nullptr && !clang::isUnresolvedExceptionSpec(prototype->getExceptionSpecType());
  const auto is_callback = [](const clang::ParmVarDecl* parameter) {
    return parameter->getType()->isFunctionPointerType();
  };
  return (is_known && prototype->isNothrow()) || decl.isTrivial() || function.is_intrinsic ||
         (function.is_library && decl.isExternC() && llvm::none_of(decl.parameters(), is_callback));
}

void lower_initializers(Lowering& lowering, const clang::CXXConstructorDecl& constructor, Function& function) {
  for (const clang::CXXCtorInitializer* source : constructor.inits()) {
    Initializer initializer{.value = lower_expr(lowering, source->getInit()), .is_written = source->isWritten()};
    if (source->isAnyMemberInitializer()) initializer.field = &lower_variable(lowering, *source->getAnyMember());
    if (source->isBaseInitializer())
      initializer.base = lower_type(lowering, clang::QualType(source->getBaseClass(), 0));
    function.initializers.push_back(initializer);
  }
}

}  // namespace

bool is_marked_staged(const clang::Decl& decl) {
  return llvm::any_of(decl.specific_attrs<clang::AnnotateAttr>(),
                      [](const clang::AnnotateAttr* mark) { return mark->getAnnotation() == "stagecraft_entry"; });
}

Function& make_function(Lowering& lowering, std::string name, const Place& place) {
  Function& function = lowering.program.functions.emplace_back();
  function.name = std::move(name);
  function.place = place;
  function.result = &make_variable(lowering, {.name = "the result",
                                              .type = lower_type(lowering, lowering.ast.VoidTy),
                                              .storage = Storage::Result,
                                              .place = place});
  function.body = make_stmt(lowering, {.kind = StmtKind::Block, .place = place});
  return function;
}

Function& lower_function(Lowering& lowering, const clang::FunctionDecl& any_decl) {
  if (Function* known = lowering.functions.lookup(any_decl.getCanonicalDecl())) return *known;
  Function& function = lowering.program.functions.emplace_back();
  lowering.functions[any_decl.getCanonicalDecl()] = &function;
  const clang::FunctionDecl& decl = any_decl.getDefinition() != nullptr ? *any_decl.getDefinition() : any_decl;

  function.name = decl.getNameAsString();
  function.qualified_name = qualified_name(lowering, decl);
  function.place = place_of(lowering, decl.getLocation());
  function.type = lower_type(lowering, decl.getType());
  function.visibility = visibility_of(lowering, decl);
  function.is_library = is_library(lowering, decl);
  function.is_intrinsic = top_namespace(decl) == "stage";
  function.is_template = decl.getPrimaryTemplate() != nullptr;
  function.is_overloaded =
      function.is_template || !decl.getDeclContext()->getRedeclContext()->lookup(decl.getDeclName()).isSingleResult();
  if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(decl.getDeclContext());
      space != nullptr && space->isAnonymousNamespace())
    function.is_hidden_if_qualified = !space->getParent()->lookup(decl.getDeclName()).empty();
  function.is_overloaded |= function.is_hidden_if_qualified;
  function.is_noreturn = decl.isNoReturn();
  function.is_nothrow = cannot_throw(decl, function);
  function.identity = callee_identity(decl);
  if (!function.is_library && !is_marked_staged(decl))
    function.attribute = unknown_attribute(*decl.getMostRecentDecl());
  if (const std::string option = function.is_library ? "" : own_optimization(lowering, decl); !option.empty()) {
    if (!is_marked_staged(decl))
      function.attribute = "optimize";
    else if (option.ends_with("wrapv") && option.find("no-") == std::string::npos)
      lowering.program.semantics.wraps_signed = true;
    else
      function.attribute = "optimize(\"" + option + "\")";
  }
  function.is_noinline = decl.hasAttr<clang::NoInlineAttr>();
  // A C library's own header gives C the same label.
  function.is_extern_c =
      decl.isExternC() && (function.is_library || !decl.getMostRecentDecl()->hasAttr<clang::AsmLabelAttr>());
  if (decl.isOverloadedOperator()) function.symbol = clang::getOperatorSpelling(decl.getOverloadedOperator());
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&decl)) {
    describe_member(lowering, *method, function);
  } else if (const auto* host = llvm::dyn_cast<clang::CXXRecordDecl>(decl.getLexicalDeclContext())) {
    function.owner = lower_type(lowering, type_of_tag(*host));
    function.is_hidden_friend = true;
  }
  lower_signature(lowering, decl, function);
  function.is_entry =
      is_marked_staged(decl) && llvm::none_of(function.parameters, [](auto* p) { return p->is_static; });
  if (is_marked_staged(decl)) defer_parameters(lowering.program.deferred, function);

  if (function.is_library || function.is_implicit) {
    describe_library_function(lowering, decl, function);
  } else if (decl.doesThisDeclarationHaveABody()) {
    lowering.pending.push_back(&decl);
  }
  return function;
}

void lower_body(Lowering& lowering, const clang::FunctionDecl& decl) {
  Function& function = lower_function(lowering, decl);
  lowering.function = &function;
  const llvm::SaveAndRestore declaration(lowering.declaration, &decl);
  lowering.self = function.self;
  if (clang::isLambdaCallOperator(&decl)) lowering.self = lowering.captures.lookup({function.owner->record, nullptr});
  // An entry's initializers stay as they are.
  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&decl);
      constructor != nullptr && !function.is_entry) {
    lower_initializers(lowering, *constructor, function);
  }
  Stmt* body = lower_stmt(lowering, decl.getBody());
  function.body = body->is(StmtKind::Block)
                      ? body
                      : make_stmt(lowering, {.kind = StmtKind::Block, .place = body->place, .children = {body}});
  if (const clang::Stmt* name = measured_pretty_name(lowering, decl))
    function.body->children.insert(
        function.body->children.begin(),
        refuse(lowering, *name, "GCC and Clang give this array different lengths; use it as a pointer, with strlen"));
  if (std::exchange(lowering.has_blocks, false)) link_statement_expressions(*function.body);
  function.body->last_line = place_of(lowering, decl.getEndLoc()).line;
  // The handlers of these also cover the members, and throw again at their end.
  if (llvm::isa<clang::CXXTryStmt>(decl.getBody()) &&
      llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(decl))
    function.attribute = "try";
}

}  // namespace stagecraft::front
