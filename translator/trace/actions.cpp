#include "translator/trace/actions.h"

#include <llvm/ADT/STLExtras.h>

#include <stdexcept>

#include "passes/ir/queries.h"
#include "passes/ir/tries.h"
#include "translator/trace/objects.h"

namespace stagecraft::trace {
namespace {

constexpr ir::Opcode opcode_of(Action action) {
  return static_cast<ir::Opcode>(static_cast<int>(ir::Opcode::Add) + static_cast<int>(action));
}
static_assert(opcode_of(Action::ShiftRight) == ir::Opcode::ShiftRight && opcode_of(Action::Not) == ir::Opcode::Not);

/// An index or a shift count, after the integral promotions.
ir::ValueId read_count(Cursor& cursor, const Operand& operand) {
  const ir::Type& written = cursor.types()[operand.type];
  const ir::TypeId type = written.kind == ir::TypeKind::Enum ? written.element : operand.type;
  const bool is_narrow = cursor.types()[type].bits < cursor.types()[ir::builtin::Int].bits;
  return cursor.read(operand, is_narrow ? ir::TypeId{ir::builtin::Int} : type);
}

ir::ValueId pointer_arithmetic(Cursor& cursor, Action action, llvm::ArrayRef<Operand> in) {
  const auto is_pointer = [&](const Operand& operand) { return ir::is_pointer(cursor.types(), operand.type); };
  const bool is_swapped = !is_pointer(in[0]);
  const ir::ValueId pointer = cursor.read(in[is_swapped ? 1 : 0]);
  const Operand& other = in[is_swapped ? 0 : 1];
  if (is_pointer(other))
    return cursor.append(ir::Opcode::Distance, cursor.types().difference(), {pointer, cursor.read(other)});
  ir::ValueId count = read_count(cursor, other);
  if (action == Action::Subtract) {
    // Neither an unsigned count nor the lowest int can be negated in its own type.
    count = cursor.append(ir::Opcode::Negate, ir::builtin::Long, {cursor.convert(count, ir::builtin::Long)});
  }
  return cursor.append(ir::Opcode::Offset, cursor.type_of(pointer), {pointer, count});
}

ir::ValueId compute(Cursor& cursor, const Step& step, llvm::ArrayRef<Operand> in) {
  const ir::TypeId type = cursor.catalog().type(step.index);
  if (type == ir::builtin::Void) return pointer_arithmetic(cursor, step.action, in);
  const ir::Opcode opcode = opcode_of(step.action);
  llvm::SmallVector<ir::ValueId, 2> values = {cursor.read(in[0], type)};
  const bool is_shift = opcode == ir::Opcode::ShiftLeft || opcode == ir::Opcode::ShiftRight;
  if (in.size() > 1) values.push_back(is_shift ? read_count(cursor, in[1]) : cursor.read(in[1], type));
  return cursor.append(opcode, ir::is_comparison(opcode) ? ir::TypeId{ir::builtin::Bool} : type, values);
}

llvm::SmallVector<ir::ValueId> read_all(Cursor& cursor, llvm::ArrayRef<Operand> operands) {
  llvm::SmallVector<ir::ValueId> values;
  for (const Operand& operand : operands) values.push_back(cursor.read(operand));
  return values;
}

ir::ValueId select_element(Cursor& cursor, const Operand& base, const Operand& index) {
  if (cursor.types()[base.type].kind == ir::TypeKind::Array) {
    const ir::ValueId array = cursor.address(base);
    return cursor.element_address(array, read_count(cursor, index));
  }
  if (base.kind == Kind::TableElement && base.high == 0) {
    const ir::ValueId table = cursor.address({.kind = Kind::Table, .low = base.low});
    return cursor.element_address(table, read_count(cursor, index));
  }
  const ir::ValueId pointer = cursor.read(base);
  return cursor.append(ir::Opcode::Offset, cursor.type_of(pointer), {pointer, read_count(cursor, index)});
}

ir::ValueId select_field(Cursor& cursor, const Step& step, const Operand& result, const Operand& record) {
  const ir::ValueId pointer = cursor.address(record);
  const ir::Type& type = cursor.types().body(cursor.pointee_of(pointer));
  std::size_t index = step.index;
  if (step.action == Action::Field) {
    // A field of a derived class follows the one of its base that it hides.
    const std::string& name = cursor.catalog().bytes(step.index);
    const auto found =
        llvm::find_if(llvm::reverse(type.fields), [&](const ir::Field& field) { return field.name == name; });
    if (found == type.fields.rend())
      cursor.refuse("the second stage cannot reach the member '" + name + "' of '" + type.name + "'");
    index = static_cast<std::size_t>(type.fields.rend() - found) - 1;
  } else if (index >= type.fields.size() ||
             cursor.types().body(type.fields[index].type).kind != cursor.types()[result.type].kind) {
    cursor.refuse("'" + type.name +
                  "' does not convert between its mixed and ordinary forms; copy it member by member");
  }
  return cursor.field_address(pointer, static_cast<std::uint32_t>(index));
}

/// Of the IR value that gives a result.
ir::TypeId outcome_type(Cursor& cursor, const Operand& result) {
  return result.kind == Kind::NewPlace ? cursor.types().pointer_to(result.type) : result.type;
}

bool is_constructed(const Cursor& cursor, const Operand& result) {
  return result.kind == Kind::NewVariable && !cursor.catalog().is_trivial(result.type);
}

void call_form(Cursor& cursor, std::uint32_t form, const Operand& result, llvm::ArrayRef<Operand> holes) {
  llvm::SmallVector<ir::ValueId> values = read_all(cursor, holes);
  if (is_constructed(cursor, result)) {
    values.insert(values.begin(), cursor.address(result));
    cursor.append(ir::Opcode::Construct, ir::builtin::Void, values, form);
  } else {
    cursor.write(result, cursor.append(ir::Opcode::Call, outcome_type(cursor, result), values, form));
  }
}

void call_function(Cursor& cursor, std::uint32_t index, const Operand& result, llvm::ArrayRef<Operand> arguments) {
  const ir::Function& callee = cursor.catalog().module().functions.at(index);
  if (is_constructed(cursor, result))
    cursor.refuse("'" + callee.name + "' becomes a second-stage function, which cannot return a '" +
                  cursor.types()[result.type].name + "'; pass the result by reference");
  llvm::SmallVector<ir::ValueId> values;
  for (const auto [argument, parameter] : llvm::zip_equal(arguments, callee.parameters))
    values.push_back(cursor.read(argument, parameter.type));
  cursor.write(result, cursor.append(ir::Opcode::CallFunction, outcome_type(cursor, result), values, index));
}

void receive_parameter(Cursor& cursor, std::uint32_t index, const Operand& result) {
  const bool is_pointer_to_it = cursor.function().parameters.at(index).passing != ir::Passing::Value;
  const ir::ValueId parameter = cursor.builder().parameter(index);
  if (result.kind == Kind::NewPlace) {
    cursor.write(result, is_pointer_to_it ? parameter : cursor.spill(parameter));
  } else if (is_constructed(cursor, result)) {
    const ir::Form copy{.text = "$&0"};
    cursor.append(ir::Opcode::Construct, ir::builtin::Void, {cursor.address(result), parameter},
                  cursor.catalog().form(copy));
  } else {
    cursor.write(result, is_pointer_to_it ? cursor.load(parameter) : parameter);
  }
}

void mark(Cursor& cursor, ir::Opcode opcode, llvm::ArrayRef<ir::ValueId> operands = {}, std::uint32_t index = 0) {
  cursor.append(opcode, ir::builtin::Void, operands, index);
}

void finish_block(Cursor& cursor, const Step& step, llvm::ArrayRef<Operand> in, ir::Terminator& exit) {
  const Action action = step.action;
  exit.place = cursor.place();
  exit.kind = ir::Exit::Unreachable;
  if (action == Action::Branch) {
    exit.kind = ir::Exit::Branch;
    exit.value = cursor.read(in[0], ir::builtin::Bool);
  } else if (action == Action::Try) {
    exit.kind = ir::Exit::Switch;
    const std::uint32_t form = cursor.catalog().form(ir::form_of(ir::TryMark::Try));
    exit.value = cursor.append(ir::Opcode::Call, ir::builtin::Int, {}, form);
    for (std::uint32_t way = 0; way < step.index; ++way)
      exit.cases.push_back(cursor.builder().integer(ir::builtin::Int, way));
  } else if (action == Action::Return) {
    exit.kind = ir::Exit::Return;
    if (!in.empty()) exit.value = cursor.read(in[0], cursor.function().result.type);
  } else if (action == Action::Abort) {
    const ir::Form abort{.text = "std::abort()", .c_text = "abort()", .c_callee = "abort", .c_header = "stdlib.h"};
    mark(cursor, ir::Opcode::Call, {}, cursor.catalog().form(abort));
  }
}

}  // namespace

void perform(Cursor& cursor, const Step& step, llvm::ArrayRef<Operand> operands, ir::Terminator& exit) {
  const Operand& result = operands[0];
  const llvm::ArrayRef<Operand> in = operands.drop_front();
  Catalog& catalog = cursor.catalog();
  const auto text = [&] { return catalog.text(catalog.bytes(step.index)); };
  if (step.action <= Action::Not) return cursor.write(result, compute(cursor, step, in));
  if (step.action >= Action::Branch) return finish_block(cursor, step, in, exit);
  switch (step.action) {
    case Action::Select:
      return cursor.write(result, cursor.append(ir::Opcode::Select, result.type, read_all(cursor, in)));
    case Action::Math:
      return cursor.write(result, cursor.append(ir::Opcode::Math, result.type, read_all(cursor, in), text()));
    case Action::Declare:
      return declare_object(cursor, result);
    case Action::Zero:
      return value_initialize_object(cursor, result, step.index != 0);
    case Action::Copy:
    case Action::Move:
      return copy_object(cursor, result, in[0], step.action == Action::Move);
    case Action::Destroy:
      return mark(cursor, ir::Opcode::Destroy, {cursor.address(in[0])});
    case Action::Name:
      return cursor.name(in[0], text());
    case Action::Volatile:
    case Action::Align:
      return;  // Its slot says so already.
    case Action::Element:
      return cursor.write(result, select_element(cursor, in[0], in[1]));
    case Action::Field:
    case Action::FieldAt:
      return cursor.write(result, select_field(cursor, step, result, in[0]));
    case Action::Global:
      return cursor.write(result,
                          cursor.builder().global_address(catalog.global(catalog.bytes(step.index), result.type)));
    case Action::Form:
      return call_form(cursor, step.index, result, in);
    case Action::CallFunction:
      return call_function(cursor, step.index, result, in);
    case Action::Parameter:
      return receive_parameter(cursor, step.index, result);
    case Action::Assume:
      return mark(cursor, ir::Opcode::Assume, {cursor.read(in[0], ir::builtin::Bool)});
    case Action::Pragma:
      return mark(cursor, ir::Opcode::Pragma, {}, text());
    case Action::RollBegin:
      return mark(cursor, ir::Opcode::RollBegin);
    case Action::RollTrip:
      return mark(cursor, ir::Opcode::RollTrip);
    case Action::RollEnd:
      return mark(cursor, ir::Opcode::RollEnd);
    default:
      throw std::logic_error("the trace holds an unknown action");
  }
}

}  // namespace stagecraft::trace
