// The second stage as typed SSA with block arguments. There is no undefined value.
//
// A `try` is made of marks (tries.h). Each is a Call with any effects, so no pass moves an access or a call past it:
//
//     call "try sees" $total         // Once, at the function's start.
//     %way: int = call "try"
//     switch %way, 0: body, handler
//   body:
//     call "try body"
//     ...
//     call "end try"                 // On every way out that is not a throw.
//   handler:
//     %e: const X* = call lvalue "catch"   // Without a result, it catches all.
//     ...
//     call "end try"
//
// The one edge to a handler stands for the unwind edges of all calls in the body. So a handler sees only values from
// before the `try`, and each variable that outlives a body which assigns it is in a slot. "try sees" lets the addresses
// of those escape, so that any call may read them and "catch" may have changed them. No Destroy is listed for
// unwinding: it ends the objects that were born in the body, the youngest first.
#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "passes/ir/types.h"
#include "passes/support/diagnostic.h"

namespace stagecraft::ir {

using ValueId = std::uint32_t;  ///< Indexes Function::values.
using BlockId = std::uint32_t;  ///< Indexes Function::blocks.
using TextId = std::uint32_t;   ///< Indexes Module::texts. 0 is the empty text.
using PlaceId = std::uint32_t;  ///< Indexes Module::places. 0 is nowhere.
inline constexpr std::uint32_t none = ~0U;

/// Operations mean what they mean in C++ after the usual conversions: arithmetic is on `int` or wider, both operands
/// have one type (but for a shift's count), and signed overflow is undefined. Types of values are unqualified.
enum class Opcode : std::uint8_t {
  // These stand in no block, and may be used anywhere.
  Constant,       ///< Function::constants[index], for any scalar type. A pointer constant is an address, such as null.
  String,         ///< A `const char*` to the literal Module::texts[index].
  Parameter,      ///< Function::parameters[index].
  SlotAddress,    ///< Points to Function::slots[index].
  GlobalAddress,  ///< Points to Module::globals[index].

  BlockArgument,  ///< Listed in Block::arguments.

  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,  // And, Or and Xor take bools too.
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Negate,
  Complement,
  Not,
  Convert,  ///< Between any two scalar types, as a C cast does. Between class pointers, as `static_cast` does.
  Select,   ///< (condition, if true, if false).
  Math,     ///< The pure <cmath> function Module::texts[index], such as "sin", overloaded on the operands' types.

  Offset,          ///< (pointer, integer): `pointer + integer`.
  Distance,        ///< (pointer, pointer): their difference, a `long`.
  ElementAddress,  ///< (pointer to array, integer): `&(*pointer)[integer]`. An array decays with index 0.
  FieldAddress,    ///< (pointer to record): field `index`. A bit-field's is used only by Load and Store.
  Load,            ///< (pointer). Of a scalar or a trivial record. An effect if the pointee is volatile.
  Store,           ///< (pointer, value).

  Call,          ///< (holes...): Module::forms[index]. With Form::is_lvalue the result points to what it designates.
  CallFunction,  ///< (arguments...): Module::functions[index].
  Construct,     ///< (slot address, holes...): begins the slot's life, initialized by Module::forms[index].
  Destroy,       ///< (slot address): ends the life of a slot that is not trivial.

  Assume,     ///< (condition).
  Pragma,     ///< The next loop header is to carry `#pragma` Module::texts[index].
  RollBegin,  ///< An unrolled loop that the user wants rolled begins.
  RollTrip,   ///< One of its trips begins.
  RollEnd,    ///< It is over.
};

struct Value {
  Opcode opcode = Opcode::Constant;
  TypeId type = builtin::Void;
  std::uint32_t index = 0;
  llvm::SmallVector<ValueId, 2> operands = {};
  TextId name = 0;  ///< Of the source variable that held it.
  PlaceId place = 0;
};

struct Edge {
  BlockId target = none;
  llvm::SmallVector<ValueId, 2> arguments = {};
};

enum class Exit : std::uint8_t {
  Jump,         ///< To edges[0].
  Branch,       ///< On `value`: to edges[0] if true, else to edges[1].
  Switch,       ///< On `value`: to edges[i] for the constant cases[i], else to the last edge.
  Return,       ///< `value`, or none. See Passing.
  Unreachable,  ///< After a call that does not return.
  Trap,         ///< Stops the program.
};

struct Terminator {
  Exit kind = Exit::Unreachable;
  ValueId value = none;
  llvm::SmallVector<Edge, 2> edges = {};
  std::vector<ValueId> cases = {};
  PlaceId place = 0;
};

struct Block {
  std::vector<ValueId> arguments;
  std::vector<ValueId> operations;
  Terminator terminator;
};

/// A local object in memory. A trivial one needs no Construct, and is indeterminate until it is written.
struct Slot {
  TypeId type = 0;
  TextId name = 0;
  std::uint32_t alignment = 0;  ///< In bytes, if the source asks for more than the type has.
};

enum class Passing : std::uint8_t {
  Value,      ///< The IR value is the C++ value.
  Reference,  ///< The IR value points to what the reference designates.
  Object,     ///< A class by value: the IR value points to the parameter, or to the live slot that is returned.
};

/// How an entry's return statements decide its type.
enum class Deduction : std::uint8_t {
  None,
  ByValue,     ///< Plain `auto`.
  ByCategory,  ///< `decltype(auto)`, `auto&` and the like.
};

struct Parameter {
  std::string name;  ///< Empty if the source gives none. The object of a member function is the pointer "this".
  TypeId type = 0;   ///< Of the IR value.
  Passing passing = Passing::Value;
  bool is_restrict = false;
  bool is_rvalue_reference = false;
  bool is_assignable = false;             ///< Passed by value and not declared `const`.
  Deduction deduction = Deduction::None;  ///< Of a result.
  // Advice for C. The text form leaves it out.
  std::uint64_t bound = 0;             ///< It is declared as an array of this many.
  TypeId coefficient = builtin::Void;  ///< It is a matrix that holds nothing but numbers of this type.
};

struct Reduction {
  ValueId accumulator = none;  ///< An argument of the loop's header.
  std::string operation;       ///< As OpenMP spells it.
};

/// A loop whose trips are proven independent. Its header compares `counter` with a bound and is its only exit.
struct ParallelLoop {
  ValueId counter = none;  ///< An argument of the header.
  std::string directive;   ///< Such as "omp parallel for".
  std::vector<Reduction> reductions = {};
  std::vector<std::uint32_t> private_slots = {};
};

struct Function {
  std::string name;  ///< Qualified, for an entry.
  bool is_entry = false;
  bool is_extern_c = false;
  PlaceId place = 0;
  std::vector<Parameter> parameters;
  Parameter result;

  std::vector<Block> blocks;           ///< Block 0 is the start, and no edge leads to it.
  std::vector<Value> values;           ///< May hold values that nothing uses any more.
  std::vector<llvm::APInt> constants;  ///< Integers at their type's width; floating values as their bits.
  std::vector<Slot> slots;

  // Advice for the emitter, from the last passes. The function means the same without it.
  std::vector<ParallelLoop> parallel_loops;
  std::map<ValueId, TypeId> narrow_types;  ///< A smaller integer type that holds all that the value can be.
};

/// First-stage data that reached the second stage.
struct Data {
  TypeId type = 0;
  enum class Kind : std::uint8_t { Scalar, Text, List } kind = Kind::Scalar;
  llvm::APInt bits = llvm::APInt();  ///< Scalar.
  std::string text = {};             ///< Text: a `const char*` or a string.
  std::vector<Data> elements = {};   ///< List: what stands between the braces of an array, aggregate or container.
  std::string member = {};           ///< List of a union: the member that its one element initializes.
  std::uint64_t offset = 0;          ///< Text: where in it the pointer points.
};

/// An object or function of the user's program, or a constant table of ours.
struct Global {
  std::string name;  ///< Qualified. For a table, a suggestion.
  TypeId type = 0;
  bool is_table = false;
  Data contents = {};  ///< Of a table.
};

enum class Effects : std::uint8_t { None, ReadsMemory, Any };

/// An operation that the passes do not look into: a C++ expression with holes for its operands. `$0` is the value of
/// operand 0, in its exact type. `$&0` is the lvalue that operand 0 points to, and `$c0` is that lvalue as const.
/// `$r0` is the value as a prvalue, so that a reference is bound to a temporary. `$$` is a dollar sign. A hole appears
/// at most once.
struct Form {
  std::string text;
  Effects effects = Effects::Any;
  bool is_lvalue = false;
  /// If the form is only a call of a C function or of a function pointer, the same in C; otherwise empty.
  std::string c_text = {};
  std::string c_callee = {};  ///< The function that `c_text` needs declared, if any.
  TypeId c_callee_type = 0;
  std::string c_header = {};              ///< The standard header that declares it, if one does.
  std::vector<std::string> callees = {};  ///< The symbols that the source resolved the calls in `text` to.
  /// The trace names a form by its text and this, which sets apart the forms of one text that have other callees.
  std::string suffix = {};
};

/// Starts the text of a form that is a line for the compiler, and no expression.
inline constexpr std::string_view pragma_start = "#pragma ";
/// Starts the text of a Pragma that stands first in its loop's body, and not before the loop.
inline constexpr std::string_view inside_loop = "{";

/// How much the source depends on the width of `long` and of pointers.
enum class WordUse : std::uint8_t {
  None,        ///< Each `long` in it is an `int64_t` or the like.
  Sizes,       ///< It has a `size_t` or the like, which the first stage may use up.
  Arithmetic,  ///< It names `long` itself, or takes a size that depends on that width.
};

/// What the build's flags make of the language.
struct Semantics {
  bool wraps_signed = false;        ///< -fwrapv: signed overflow is defined.
  bool rounds_dynamically = false;  ///< -frounding-math: floating results depend on a mode that calls may change.
  bool math_sets_errno = false;     ///< Not -fno-math-errno.
  bool reads_errno = false;         ///< The user's code in this unit names `errno`.
  bool has_cpp17 = true;
  bool asks_if_constant = false;  ///< Some function of the user's can tell that it initializes a `const` variable.
  bool widens_char = false;       ///< The source takes some `char` as a number, which the first stage may use up.
  bool widens_wchar = false;      ///< Likewise.
  WordUse word_use = WordUse::None;
};

struct Module {
  TypeTable types;
  std::vector<Function> functions;  ///< The entries come first.
  std::vector<Global> globals;
  std::vector<Form> forms;
  std::vector<std::string> texts = {""};
  std::vector<Place> places = {{}};
  /// Declarations, in C++, of the local classes and enums that bodies may name, by the name of the type.
  std::map<std::string, std::string> local_types;
  std::set<std::string> c_functions;  ///< Those whose address is taken, and that C can link to.
  /// The names of globals, and the texts of forms, that designate something else in each thread.
  std::set<std::string> thread_bound;
  Semantics semantics;
};

}  // namespace stagecraft::ir
