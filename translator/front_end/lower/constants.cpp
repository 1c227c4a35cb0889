// A constant global as data of the second stage, from the value that Clang has computed for it.
#include "translator/front_end/lower/lowering.h"

namespace stagecraft::front {
namespace {

class DataReader {
 public:
  DataReader(Lowering& lowering, ir::Module& module) : lowering_(lowering), module_(module) {}

  std::optional<ir::Data> read(const clang::APValue& value, clang::QualType type) {
    ir::Data data{.type = describe_type(lowering_, lower_type(lowering_, type.getUnqualifiedType()), module_)};
    if (value.isInt() || value.isFloat()) {
      data.bits = value.isInt() ? llvm::APInt(value.getInt()) : value.getFloat().bitcastToAPInt();
      return data;
    }
    if (value.isLValue()) return read_pointer(value, std::move(data));
    data.kind = ir::Data::Kind::List;
    return read_parts(value, type, data) ? std::optional(std::move(data)) : std::nullopt;
  }

 private:
  static std::optional<ir::Data> read_pointer(const clang::APValue& value, ir::Data data) {
    data.bits = llvm::APInt(64, 0);
    if (value.isNullPointer()) return data;
    const auto* text =
        llvm::dyn_cast_or_null<clang::StringLiteral>(value.getLValueBase().dyn_cast<const clang::Expr*>());
    if (text == nullptr || !text->isOrdinary()) return std::nullopt;
    data.kind = ir::Data::Kind::Text;
    data.text = text->getString().substr(value.getLValueOffset().getQuantity());
    return data;
  }

  bool add(const clang::APValue& value, clang::QualType type, ir::Data& list) {
    std::optional<ir::Data> part = read(value, type);
    if (part) list.elements.push_back(std::move(*part));
    return part.has_value();
  }

  bool read_parts(const clang::APValue& value, clang::QualType type, ir::Data& list) {
    if (value.isArray()) {
      const clang::QualType element = lowering_.ast.getAsArrayType(type)->getElementType();
      for (unsigned i = 0; i < value.getArraySize(); ++i)
        if (!add(i < value.getArrayInitializedElts() ? value.getArrayInitializedElt(i) : value.getArrayFiller(),
                 element, list))
          return false;
      return true;
    }
    if (value.isUnion() && value.getUnionField() != nullptr) {
      list.member = value.getUnionField()->getNameAsString();
      return add(value.getUnionValue(), value.getUnionField()->getType(), list);
    }
    if (!value.isStruct() || value.getStructNumBases() != 0) return false;
    return llvm::all_of(type->getAsRecordDecl()->fields(), [&](const clang::FieldDecl* field) {
      return field->isUnnamedBitField() || add(value.getStructField(field->getFieldIndex()), field->getType(), list);
    });
  }

  Lowering& lowering_;
  ir::Module& module_;
};

}  // namespace

std::optional<ir::Data> describe_constant(Lowering& lowering, const Variable& variable, ir::Module& module) {
  const clang::VarDecl* definition = nullptr;
  const clang::VarDecl* decl = lowering.globals.lookup(&variable);
  if (decl == nullptr || decl->getAnyInitializer(definition) == nullptr) return std::nullopt;
  const clang::APValue* value = definition->evaluateValue();
  return value != nullptr ? DataReader(lowering, module).read(*value, definition->getType()) : std::nullopt;
}

}  // namespace stagecraft::front
