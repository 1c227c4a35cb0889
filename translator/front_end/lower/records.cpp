// The user's classes, and the closures of lambdas.

#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

void declare_captures(Lowering& lowering, const clang::CXXRecordDecl& closure, Record& record) {
  record.is_mutable_closure = !closure.getLambdaCallOperator()->isConst();
  for (const auto& [capture, field] : llvm::zip(closure.captures(), closure.fields())) {
    const clang::ValueDecl* captured = capture.capturesVariable() ? capture.getCapturedVar() : nullptr;
    const Type* type = lower_type(lowering, field->getType());
    if (capture.getCaptureKind() == clang::LCK_This) type = lowering.program.types.reference_to(type->element);
    Variable& variable = make_variable(lowering, {.name = captured != nullptr ? captured->getNameAsString() : "self",
                                                  .type = type,
                                                  .storage = Storage::Capture,
                                                  .place = place_of(lowering, capture.getLocation()),
                                                  .record = &record});
    record.fields.push_back(&variable);
    lowering.captures[{&record, captured}] = &variable;
  }
}

/// `@(const @&) = default;` and the like, or nothing for a member that is not one of those.
std::string defaulted_declaration(const clang::CXXMethodDecl& method) {
  if (method.isImplicit() || (!method.isExplicitlyDefaulted() && !method.isDeletedAsWritten())) return {};
  const std::string how = method.isDeletedAsWritten() ? " = delete;" : " = default;";
  if (llvm::isa<clang::CXXDestructorDecl>(method)) return (method.isVirtual() ? "virtual ~@()" : "~@()") + how;
  if (method.isCopyAssignmentOperator()) return "@& operator=(const @&)" + how;
  if (method.isMoveAssignmentOperator()) return "@& operator=(@&&)" + how;
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&method);
  if (constructor == nullptr) return {};
  if (constructor->isCopyConstructor()) return "@(const @&)" + how;
  if (constructor->isMoveConstructor()) return "@(@&&)" + how;
  return constructor->isDefaultConstructor() ? "@()" + how : "";
}

void lower_methods(Lowering& lowering, const clang::CXXRecordDecl& decl, Record& record) {
  for (const clang::CXXMethodDecl* method : decl.methods()) {
    if (const std::string text = defaulted_declaration(*method); !text.empty()) record.defaulted.push_back(text);
    const bool was_never_needed = method->isTemplateInstantiation() && !method->hasBody() && !method->isPureVirtual();
    if (method->isDefaulted() || method->isDeleted() || was_never_needed) continue;
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(method);
    if (llvm::isa<clang::CXXDestructorDecl>(method) || method->isCopyAssignmentOperator() ||
        method->isMoveAssignmentOperator() || (constructor != nullptr && constructor->isCopyOrMoveConstructor())) {
      record.special_members.push_back(&lower_function(lowering, *method));
    } else if (method->isVirtual()) {
      record.virtuals.push_back(&lower_function(lowering, *method));
    }
  }
}

void lower_fields(Lowering& lowering, const clang::CXXRecordDecl& decl, Record& record) {
  Function& defaults = make_function(lowering, record.name, record.place);
  defaults.kind = FunctionKind::Constructor;
  defaults.owner = record.type;
  defaults.self = &make_variable(lowering, {.name = "self",
                                            .type = lowering.program.types.reference_to(record.type),
                                            .storage = Storage::Parameter,
                                            .place = record.place});
  record.defaults = lowering.function = &defaults;
  lowering.self = defaults.self;
  for (const clang::FieldDecl* field : decl.fields()) {
    if (field->isUnnamedBitField()) continue;
    record.has_anonymous_member |= field->isAnonymousStructOrUnion();
    if (const clang::RecordDecl* cells = field->getType()->getAsRecordDecl();
        cells != nullptr && is_union_of_cells(lowering, *cells)) {
      for (const clang::FieldDecl* cell : cells->fields()) record.fields.push_back(&lower_variable(lowering, *cell));
      continue;
    }
    Variable& variable = lower_variable(lowering, *field);
    record.fields.push_back(&variable);
    if (field->getInClassInitializer() == nullptr) continue;
    variable.default_value = lower_expr(lowering, field->getInClassInitializer());
    defaults.initializers.push_back({.field = &variable, .value = variable.default_value});
  }
}

/// The entry will declare the class at its top, where it must hide nothing.
bool has_outer_namesake(const Lowering& lowering, const clang::CXXRecordDecl& local, const std::string& name) {
  clang::IdentifierInfo& word = lowering.ast.Idents.get(name);
  if (local.isLambda() && word.hadMacroDefinition()) return true;
  for (const clang::DeclContext* scope = local.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    if (scope->isFileContext() && !scope->lookup(&word).empty()) return true;
    const auto is_namesake = [&](const clang::Decl* other) {
      return llvm::isa<clang::VarDecl>(other) && llvm::cast<clang::VarDecl>(other)->getIdentifier() == &word;
    };
    if (local.isLambda() && scope->isFunctionOrMethod() && llvm::any_of(scope->decls(), is_namesake)) return true;
  }
  return false;
}

/// `Less` for the lambda in `auto less = ...`, and `LambdaAt12` for one without a name.
std::string name_for_lambda(const clang::CXXRecordDecl& closure, unsigned line) {
  for (const clang::Decl* sibling : closure.getDeclContext()->decls()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(sibling);
    if (variable != nullptr && variable->getType()->getAsCXXRecordDecl() == &closure && !variable->getName().empty() &&
        llvm::isLower(variable->getName()[0]))
      return llvm::convertToCamelFromSnakeCase(variable->getName(), true);
  }
  return "LambdaAt" + std::to_string(line);
}

}  // namespace

bool is_union_of_cells(Lowering& lowering, const clang::RecordDecl& decl) {
  const auto* outer = llvm::dyn_cast<clang::RecordDecl>(decl.getDeclContext());
  if (!decl.isUnion() || !decl.isAnonymousStructOrUnion() || outer == nullptr || outer->isUnion() ||
      outer->isAnonymousStructOrUnion())
    return false;
  const auto is_cell = [&](const clang::FieldDecl* field) {
    return field->getType()->isScalarType() && !field->isBitField() && !field->hasInClassInitializer() &&
           read_marks(lowering, field->getType()).type->is(TypeKind::Code);
  };
  const auto is_rival = [&](const clang::FieldDecl* field) {
    return field->getType()->getAsRecordDecl() != &decl && (field->isAnonymousStructOrUnion() || is_cell(field));
  };
  return llvm::all_of(decl.fields(), is_cell) && llvm::none_of(outer->fields(), is_rival);
}

Record& declare_record(Lowering& lowering, const clang::CXXRecordDecl& decl) {
  if (Record* known = lowering.records.lookup(decl.getCanonicalDecl())) return *known;
  Record& record = lowering.program.records.emplace_back();
  lowering.records[decl.getCanonicalDecl()] = &record;
  const clang::TypedefNameDecl* alias = decl.getTypedefNameForAnonDecl();
  record.name = decl.isLambda() ? "lambda" : alias != nullptr ? alias->getNameAsString() : decl.getNameAsString();
  record.place = place_of(lowering, decl.getLocation());
  record.is_closure = decl.isLambda();
  record.is_anonymous = decl.isAnonymousStructOrUnion();
  record.is_local = !decl.isLambda() && decl.getParentFunctionOrMethod() != nullptr;
  // The local classes of all functions may meet in one entry.
  if (record.is_local || record.is_closure) {
    const std::string written = record.is_closure     ? name_for_lambda(decl, record.place.line)
                                : record.name.empty() ? "Unnamed"
                                                      : record.name;
    std::string& name = record.struct_name = written;
    for (unsigned number = 2; has_outer_namesake(lowering, decl, name) || !lowering.local_names.insert(name).second;
         ++number)
      name = written + (llvm::isDigit(written.back()) ? "_" : "") + std::to_string(number);
    if (record.is_local) record.name = name;
    // An entry may name a helper's struct beside a global that the helper did not see.
    if (record.is_closure) lowering.program.hidden_names.insert(name);
  }
  record.visibility = visibility_of(lowering, decl);
  if (decl.isLambda()) declare_captures(lowering, decl, record);
  if (decl.hasDefinition()) lowering.pending.push_back(decl.getDefinition());
  return record;
}

void lower_members(Lowering& lowering, const clang::CXXRecordDecl& decl) {
  Record& record = *lower_type(lowering, type_of_tag(decl))->record;
  if (decl.isLambda()) return list_written_members(lowering, decl, record);
  record.is_aggregate = decl.isAggregate();
  record.is_trivial = decl.isTriviallyCopyable();
  record.is_union = decl.isUnion();
  record.is_polymorphic = decl.isPolymorphic();
  record.shows_identity |= decl.isPolymorphic();
  record.has_own_layout = has_own_layout(decl);
  record.has_own_allocation = llvm::any_of(decl.methods(), [](const clang::CXXMethodDecl* method) {
    return llvm::is_contained({clang::OO_New, clang::OO_Delete, clang::OO_Array_New, clang::OO_Array_Delete},
                              method->getOverloadedOperator());
  });
  for (const clang::CXXBaseSpecifier& base : decl.bases()) {
    record.bases.push_back(read_marks(lowering, base.getType()).type);
    if (base.isVirtual()) record.virtual_bases.insert(record.bases.back()->plain);
    if (Record* parent = record.bases.back()->plain->record) parent->derived.push_back(&record);
  }
  lower_fields(lowering, decl, record);
  lower_methods(lowering, decl, record);
  if (record.is_local) list_written_members(lowering, decl, record);
}

Record& wrap_function(Lowering& lowering, Function& function) {
  TypeTable& types = lowering.program.types;
  Record& record = lowering.program.records.emplace_back();
  record.name = function.name;
  record.place = function.place;
  record.is_closure = true;
  record.wrapped = &function;
  record.type = types.intern({.kind = TypeKind::Closure, .record = &record});

  Function& call = make_function(lowering, "operator()", function.place);
  call.kind = FunctionKind::Method;
  call.symbol = "()";
  call.is_member = true;
  call.owner = record.type;
  call.self = &make_variable(
      lowering,
      {.name = "self", .type = types.reference_to(types.qualified(record.type, true)), .storage = Storage::Parameter});
  const Type* result = call.result->type = function.result->type->plain;
  Expr* forwarded = make_expr(lowering, {.kind = ExprKind::Call,
                                         .type = result->referred(),
                                         .category = result->is_reference() ? Category::Lvalue : Category::Prvalue,
                                         .place = function.place,
                                         .function = &function,
                                         .has_side_effects = true});
  for (const Variable* parameter : function.parameters) {
    call.parameters.push_back(&make_variable(lowering, *parameter));
    Expr* argument = name_variable(lowering, *call.parameters.back(), function.place);
    if (!parameter->type->is(TypeKind::Reference)) {
      const bool is_scalar = parameter->type->plain->is_scalar();
      argument = make_expr(lowering, {.kind = is_scalar ? ExprKind::Load : ExprKind::Move,
                                      .type = argument->type->unqualified,
                                      .category = is_scalar ? Category::Prvalue : Category::Xvalue,
                                      .place = function.place,
                                      .operands = {argument}});
    }
    forwarded->operands.push_back(argument);
  }
  call.body->children = {make_stmt(lowering, {.kind = StmtKind::Return, .place = function.place, .value = forwarded})};
  record.wrapper = &call;
  return record;
}

}  // namespace stagecraft::front
