// Fills the IR's table of types from the AST.
#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>

#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/spelling.h"
#include "translator/front_end/tree/traits.h"

namespace stagecraft::front {
namespace {

ir::TypeId describe(Lowering& lowering, clang::QualType type, ir::Module& module) {
  return describe_type(lowering, lower_type(lowering, type), module);
}

ir::Field describe_field(Lowering& lowering, const clang::FieldDecl& field, std::uint64_t base_offset,
                         ir::Module& module) {
  note_word_use(lowering, field.getType());
  return {.name = field.getNameAsString(),
          .type = describe(lowering, field.getType(), module),
          .bit_offset = base_offset + lowering.ast.getFieldOffset(&field),
          .bit_width = field.isBitField() ? width_of(field) : 0,
          .is_mutable = field.isMutable()};
}

/// Lists what can follow a dot. A member hides those of the bases, which come earlier.
void list_fields(Lowering& lowering, const clang::CXXRecordDecl& decl, std::uint64_t offset, ir::Module& module,
                 std::vector<ir::Field>& fields) {
  const clang::ASTRecordLayout& layout = lowering.ast.getASTRecordLayout(&decl);
  for (const clang::CXXBaseSpecifier& base : decl.bases()) {
    const clang::CXXRecordDecl* parent = base.getType()->getAsCXXRecordDecl();
    if (!base.isVirtual())
      list_fields(lowering, *parent, offset + lowering.ast.toBits(layout.getBaseClassOffset(parent)), module, fields);
  }
  for (const clang::FieldDecl* field : decl.fields()) {
    // A reference member is reached through a form: it has no address of its own.
    if (field->isUnnamedBitField() || field->getType()->isReferenceType()) continue;
    if (field->isAnonymousStructOrUnion()) {
      list_fields(lowering, *field->getType()->getAsCXXRecordDecl(), offset + lowering.ast.getFieldOffset(field),
                  module, fields);
    } else if (!is_library(lowering, decl) ||
               (field->getAccess() == clang::AS_public && !field->getName().starts_with("_"))) {
      fields.push_back(describe_field(lowering, *field, offset, module));
    }
  }
}

void define_record(Lowering& lowering, const clang::CXXRecordDecl& decl, ir::TypeId id, ir::Module& module) {
  ir::Type& type = module.types.definition(id);
  type.is_complete = true;
  type.is_union = decl.isUnion();
  const auto is_fixed = [](const clang::FieldDecl* field) { return field->getType()->isReferenceType(); };
  const bool is_assignable = decl.hasSimpleCopyAssignment() || llvm::any_of(decl.methods(), [](const auto* m) {
                               return m->isCopyAssignmentOperator() && !m->isDeleted();
                             });
  const bool is_copyable = decl.hasSimpleCopyConstructor() || llvm::any_of(decl.ctors(), [](const auto* c) {
                             return c->isCopyConstructor() && !c->isDeleted();
                           });
  // A variable of it must also be declarable before it has a value.
  type.is_trivial = decl.isTriviallyCopyable() && decl.hasDefaultConstructor() && is_assignable && is_copyable &&
                    decl.hasTrivialDefaultConstructor();
  type.is_c_compatible = decl.isTriviallyCopyable() && decl.isStandardLayout() && decl.getNumBases() == 0 &&
                         !decl.field_empty() && llvm::none_of(decl.fields(), is_fixed) &&
                         !decl.hasAttr<clang::PackedAttr>() && !decl.hasAttr<clang::MaxFieldAlignmentAttr>() &&
                         !decl.hasAttr<clang::AlignedAttr>();
  const clang::DeclarationName address = lowering.ast.DeclarationNames.getCXXOperatorName(clang::OO_Amp);
  const auto is_unary = [](const clang::NamedDecl* found) {
    const clang::FunctionDecl* function = found->getAsFunction();
    return function != nullptr && function->getNumParams() == (llvm::isa<clang::CXXMethodDecl>(function) ? 0 : 1);
  };
  type.overloads_address = llvm::any_of(decl.lookup(address), is_unary) ||
                           llvm::any_of(decl.getEnclosingNamespaceContext()->lookup(address), is_unary);
  const clang::ASTRecordLayout& layout = lowering.ast.getASTRecordLayout(&decl);
  type.size = layout.getSize().getQuantity();
  type.alignment = layout.getAlignment().getQuantity();
  std::vector<ir::Field> fields;
  list_fields(lowering, decl, 0, module, fields);
  type.fields = std::move(fields);
  if (!type.is_c_compatible) return;
  for (const clang::FieldDecl* field : decl.fields()) {
    ir::Field member = describe_field(lowering, *field, 0, module);
    type.members.push_back(std::move(member));
  }
}

ir::TypeId describe_named(Lowering& lowering, const Type* plain, ir::Module& module) {
  const std::string name = spell_in_second_stage(lowering.program, plain);
  const std::size_t known = module.types.size();
  const ir::TypeKind kind = plain->is_class()           ? ir::TypeKind::Record
                            : plain->is(TypeKind::Enum) ? ir::TypeKind::Enum
                                                        : ir::TypeKind::Opaque;
  // The builtin types are there already, under the same names.
  const ir::TypeId id = module.types.named(kind, name);
  const clang::QualType type = lowering.clang_types.lookup(plain);
  if (id < known) return id;
  any_part(plain, [&](const Type* part) {
    if (part->record != nullptr && is_written_as_struct(*part->record)) lowering.named_structs.insert(part->record);
    return false;
  });
  if (type.isNull()) return id;
  if (const auto* enumeration = type->getAs<clang::EnumType>()) {
    const ir::TypeId underlying = describe(lowering, definition_of(*enumeration).getIntegerType(), module);
    ir::Type& body = module.types.definition(id);
    body.element = underlying;
    body.bits = module.types[underlying].bits;
    body.is_signed = module.types[underlying].is_signed;
    for (const clang::EnumConstantDecl* enumerator : definition_of(*enumeration).enumerators()) {
      body.enumerators.push_back({name_in_second_stage(lowering.program, qualified_name(lowering, *enumerator)),
                                  enumerator->getInitVal().extOrTrunc(64).getSExtValue()});
    }
  } else if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
             record != nullptr && record->hasDefinition()) {
    define_record(lowering, *record->getDefinition(), id, module);
    module.types.definition(id).shows_moves = has_visible_moves(plain);
    module.types.definition(id).destructor_throws = has_throwing_destructor(plain);
  }
  return id;
}

}  // namespace

ir::TypeId describe_type(Lowering& lowering, const Type* plain, ir::Module& module) {
  ir::TypeTable& types = module.types;
  const auto part = [&](const Type* other) { return describe_type(lowering, other, module); };
  if (plain->is(TypeKind::Array)) return types.array_of(part(plain->element), plain->count);
  if (plain != plain->unqualified)
    return types.qualified(part(plain->unqualified), plain->is_const, plain->is_volatile);
  if (plain->is(TypeKind::Pointer)) return types.pointer_to(part(plain->element));
  // Only a function's type holds references.
  if (plain->is_reference()) return types.named(ir::TypeKind::Opaque, spell_in_second_stage(lowering.program, plain));
  if (!plain->is(TypeKind::Function)) return describe_named(lowering, plain, module);
  std::vector<ir::TypeId> parameters;
  parameters.reserve(plain->arguments.size());
  for (const Type* parameter : plain->arguments) parameters.push_back(part(parameter));
  return types.function(part(plain->element), parameters, plain->is_variadic, plain->is_noexcept);
}

}  // namespace stagecraft::front
