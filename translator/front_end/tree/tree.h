// The small typed tree that the instantiated source is lowered to. Conversions, default arguments, range-for,
// structured bindings and captures are spelled out in it; scopes and statements are as in C++.
#pragma once

#include <llvm/ADT/SetVector.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "passes/ir/openmp.h"
#include "passes/support/diagnostic.h"
#include "translator/front_end/tree/type.h"
#include "translator/front_end/two_stage_program.h"

namespace stagecraft::front {

class Algebra;
struct Expr;
struct Function;
struct Stmt;

/// Which entries may name a declaration in their bodies.
struct Visibility {
  const Record* private_to = nullptr;
  unsigned first_entry = 0;           ///< The entries before this one stand before the declaration.
  const Record* outermost = nullptr;  ///< The class that it is or lies in, if some entry stands before that.
};

enum class Storage : std::uint8_t { Local, Parameter, Result, Capture, Field, Global, StaticLocal };

struct Variable {
  std::string name;  ///< Qualified, for a global.
  const Type* type = nullptr;
  Storage storage = Storage::Local;
  Place place = {};
  bool is_static = false;    ///< Marked `static_`.
  bool is_deferred = false;  ///< Marked so, but for a later round.
  bool is_mutable = false;   ///< A `mutable` field; a global or static local that is, or reaches, something mutable.
  bool is_library = false;
  bool is_implicit = false;   ///< The source has no name for it.
  bool is_deduced = false;    ///< Its type is a parameter of the function's own template.
  bool is_dependent = false;  ///< Its type comes from some template's parameter.
  bool is_watched = false;    ///< A parameter: see find_watched_parameters().
  bool is_only_read = false;  ///< A capture: see is_only_read_by_lambda().
  bool is_thread_local = false;
  bool is_made_on_first_use = false;  ///< A thread-local global or a static local, whose making the program could see.
  bool is_initialized_late = false;   ///< A static local whose initializer runs when control first gets there.
  /// Of a capture by copy or move: the reference that its constructor takes.
  const Type* copied_as = nullptr;
  unsigned bit_width = 0;
  unsigned alternative =
      0;  ///< From 1, for a member of a union of cells, which counts as a field of the class around it.
  unsigned alignment = 0;           ///< In bytes, if it is more than its type's.
  std::string symbol = {};          ///< Of a global or static local.
  Record* record = nullptr;         ///< Of a field or capture.
  Expr* default_value = nullptr;    ///< Of a field; of a constructor's parameter, if it is a literal.
  Function* initializer = nullptr;  ///< Of a constant global or static local: declares a copy of it.
  Variable* constant = nullptr;     ///< Of a field that has one value in all objects: stands for it.
  std::string declaration = {};     ///< Of a static local that can move to the top of its function: its C++ text.
  std::vector<const Variable*> named_statics = {};  ///< The other static locals in that text.
  Visibility visibility = {};
  std::vector<FixIt> to_dyn = {};
};

/// Something that a function does, itself or through others, and where.
struct Finding {
  Place place;
  std::string what;
};

/// One member of a lambda or a local class, as its struct declares it: a method, a field, or text around a type.
struct WrittenMember {
  const Function* method = nullptr;
  const Variable* field = nullptr;
  const Type* type = nullptr;
  std::string before = {};
  std::string after = {};
  std::string definition = {};             ///< Of a method that is defaulted, deleted or pure.
  std::vector<const Expr*> defaults = {};  ///< For each parameter, or null.
  bool is_behind_pointer = false;          ///< The static copy of a call operator that a conversion to `type` gives.
};

/// What an entry must offer in order to declare such a struct. See find_needs_of_structs().
struct StructNeeds {
  std::vector<std::pair<std::string, Visibility>> names;  ///< Those that some entry cannot name.
  llvm::SetVector<const Record*> structs;
  std::optional<Finding> obstacle;
};

struct Record {
  std::string name;  ///< Without scope or arguments.
  Place place;
  const Type* type = nullptr;
  std::vector<const Type*> bases;
  std::set<const Type*> virtual_bases;  ///< The plain types of some of those.
  std::vector<Record*> derived;
  std::vector<Variable*> fields;  ///< For a closure, its captures.
  std::vector<Function*> virtuals;
  std::vector<Function*> special_members;  ///< The user's own copy and move operations, and the destructor.
  std::vector<std::string> defaulted;      ///< Declarations of defaulted and deleted ones, with `@` for the name.
  Function* defaults = nullptr;            ///< Stands for the default member initializers.
  bool is_aggregate = false;
  bool is_trivial = false;
  bool is_union = false;
  bool is_polymorphic = false;
  bool has_anonymous_member = false;
  bool is_anonymous = false;        ///< A struct or union whose members count as those of the class around it.
  bool has_own_layout = false;      ///< By packing, alignment or padding bits, which a generated class would lack.
  bool has_own_allocation = false;  ///< An `operator new` or `operator delete`.
  bool is_closure = false;
  bool is_mutable_closure = false;
  bool is_local = false;
  bool shows_identity = false;  ///< The program could tell it from another class with the same text.
  bool is_twin = false;         ///< Holds marks, or is related to a class that does.
  Visibility visibility;

  /// For a closure that stands for a function passed by name: that function, and the operator that calls it.
  const Function* wrapped = nullptr;
  Function* wrapper = nullptr;
  const Variable* global = nullptr;  ///< The one that holds this lambda, which has no captures.

  // Of a lambda or a local class, for the struct that the second stage declares.
  std::string struct_name;
  const Function* home = nullptr;  ///< The function around it.
  std::vector<WrittenMember> members;
  std::string attributes;
  unsigned packing = 0;  ///< In bytes, under `#pragma pack`.
  std::uint64_t size = 0;
  bool is_selective = false;  ///< A generic lambda that rejects some arguments.
  StructNeeds needs;
};

/// An effect that the guard has stopped, on the expression, type or function that is blamed for it.
struct Observation {
  Finding finding;
  Licence needs = Licence::Promise;
  bool is_licensed = false;     ///< It may happen at build time after all.
  bool defies_promise = false;  ///< It came about in code that was taken to run for a `static_`.
};

/// Null unless it keeps its subject out of the first stage.
inline const Finding* finding_of(const Observation* observation) {
  return observation != nullptr && !observation->is_licensed ? &observation->finding : nullptr;
}

/// What running a function may involve. See summarize().
struct Summary {
  std::optional<Finding> effect;          ///< Must happen at run time.
  std::optional<Finding> mutable_global;  ///< Of the user's.
  bool may_fail = false;                  ///< Throws, aborts or exits.
  bool may_throw = false;                 ///< Also out of a library.
  bool has_marks = false;                 ///< Mentions `dyn`, a twin, or a call in `stage`.
  bool has_static = false;                ///< Asks for build time, by `static_` or a call in `stage`.
  bool changes_state = false;             ///< Writes something beside its own locals.
  bool has_static_locals = false;         ///< Mutable ones, of which each instantiation has its own.
  bool is_recursive = false;
  unsigned cycle = 0;  ///< Equal for functions that call each other.
  unsigned latest_entry = 0;
  std::uint64_t size = 0;  ///< In nodes, with everything unfolded.
};

enum class FunctionKind : std::uint8_t { Free, Method, Constructor, Destructor, Conversion };

/// Initializes a field, a base or, with neither, the object itself.
struct Initializer {
  Variable* field = nullptr;
  const Type* base = nullptr;
  Expr* value = nullptr;
  bool is_written = true;
};

struct Function {
  std::string name;            ///< Without scope: "push_back", "operator+".
  std::string qualified_name;  ///< For a member, its name alone: `owner` is its scope.
  std::string symbol;          ///< Of an operator: "+", "()", "[]".
  FunctionKind kind = FunctionKind::Free;
  Place place;
  const Type* type = nullptr;
  const Type* owner = nullptr;  ///< The class of a member, or the one that a friend is defined in.
  Variable* self = nullptr;     ///< A reference to the object.
  std::vector<Variable*> parameters;
  Variable* result = nullptr;
  std::vector<Initializer> initializers;
  Stmt* body = nullptr;  ///< Null for a library's, and where none is visible.
  Visibility visibility;

  bool is_library = false;
  bool is_intrinsic = false;  ///< In namespace `stage`.
  bool is_entry = false;      ///< A closed one.
  bool is_member = false;
  bool is_template = false;
  bool is_hidden_friend = false;
  bool is_implicit = false;  ///< A special member that the compiler wrote.
  bool is_copy_or_move = false;
  bool is_explicit = false;
  bool is_virtual = false;
  bool is_pure_virtual = false;
  bool is_noreturn = false;
  bool is_nothrow = false;
  bool is_noinline = false;
  bool is_extern_c = false;
  bool has_const_overload = false;
  bool is_overloaded = false;
  bool is_hidden_if_qualified = false;  ///< In an unnamed namespace, with a namesake just outside.
  bool has_labels = false;
  bool has_try = false;
  const char* why_better_called = nullptr;  ///< If it is to be unfolded only where a mark asks for that.
  std::vector<Variable*> statics;           ///< Its static locals.
  std::vector<Function*> overriders;
  std::string identity;                           ///< See callee_identity().
  std::string linker_name;                        ///< Of one that uses `__PRETTY_FUNCTION__`.
  std::string attribute;                          ///< One that may bear on what the body does.
  mutable const Observation* observed = nullptr;  ///< In its unfolded body, with no expression to blame.

  // Of a library's function.
  bool has_effect = false;           ///< A prediction: the guard has the last word.
  bool needs_run_time = false;       ///< For a reason that the guard cannot see.
  bool has_value_semantics = false;  ///< Its library keeps no address in state of its own.
  bool forgets = false;              ///< It keeps no address that it is given, anywhere.
  bool reads_strings = false;        ///< It reads a `const char*` up to its first zero, and no further.
  bool is_pure = false;              ///< Depends on its arguments' values alone.
  bool only_reads = false;           ///< Writes nothing, and does not throw.
  bool only_looks = false;           ///< It leaves its operands, and what their iterators point to, as they are.
  bool writes_deduced = false;       ///< It writes a parameter such as `T&`, where most templates only pass one on.
  bool suits_scalars = false;  ///< It is worth instantiating on second-stage scalars, with no mixed object in sight.
  bool takes_ranges = false;   ///< It takes pointers as iterators, and never holds on to what they give.
  bool allocates = false;      ///< Its result points to new memory.
  bool erases_type = false;    ///< It remembers a type, or tests for one.
  bool is_choice = false;      ///< It is min, max or clamp.
  const Algebra* algebra = nullptr;  ///< Stages it, if it is part of an expression template.
  std::string math_name;             ///< Of the <cmath> function that it is.
  std::string c_header;              ///< The standard C header that declares it.
  std::vector<Function*> callbacks;  ///< The user's functions that it may call.

  Summary summary;
};

enum class ExprKind : std::uint8_t {
  Literal,       ///< `text`.
  Local,         ///< `variable`: a local, a parameter, a capture, or `self`.
  Global,        ///< `variable`.
  FunctionName,  ///< `function`, as an lvalue. `text` holds written template arguments.
  Member,        ///< (object).`variable`
  Subscript,     ///< (array or pointer, index)
  Deref,         ///< (pointer)
  AddressOf,     ///< (lvalue)
  Decay,         ///< (array)
  Load,          ///< (glvalue)
  Convert,       ///< (scalar) to another scalar.
  Cast,          ///< (glvalue) to a glvalue of another type: a base, a derived class, or any with `text`'s cast.
  Move,          ///< (lvalue) as an xvalue.
  Materialize,   ///< (prvalue) as a temporary.
  Discard,       ///< (any)
  Unary,         ///< `text` (operand)
  Binary,        ///< (left) `text` (right)
  Logical,       ///< The same, for && and ||.
  Assign,        ///< The same, for = and its compounds.
  Increment,     ///< `text` is ++ or --.
  Conditional,   ///< (condition, if true, if false)
  Comma,         ///< (left, right)
  Call,          ///< `function` (object if it has one, arguments...)
  IndirectCall,  ///< (pointer, arguments...)
  Choice,        ///< `text` is min, max or clamp, on scalar values.
  Construct,     ///< By the constructor `function` (arguments...)
  List,  ///< An aggregate or array (its bases and fields, or its first elements). With anonymous members, `text` has
         ///< the braces.
  InitializerList,  ///< (elements...)
  Zero,             ///< A value-initialized object.
  Lambda,           ///< (a value for each capture)
  New,              ///< Of `written` (count if `is_array`, initializer if any, then `placement` arguments).
  Delete,           ///< (pointer)
  Throw,            ///< (value, if any)
  Builtin,          ///< Whatever else either stage can do as it stands: `text`, with $0, $1 for the operands.
  Block,            ///< `({ body; (value, if any); })`
  Unsupported,      ///< `text` says what, and what to write instead.
};

enum class Category : std::uint8_t { Prvalue, Lvalue, Xvalue };

struct Expr {
  ExprKind kind = ExprKind::Literal;
  const Type* type = nullptr;  ///< Plain.
  Category category = Category::Prvalue;
  Place place = {};
  std::vector<Expr*> operands = {};
  std::string text = {};
  Variable* variable = nullptr;
  Function* function = nullptr;
  Stmt* body = nullptr;
  /// With marks: the type of a cast, a construction or a `new`, or the class before a callee's `::`.
  const Type* written = nullptr;
  std::vector<const Type*> template_arguments = {};  ///< As written after a callee.
  std::vector<Function*> callbacks = {};  ///< Beside those of `function`: what stands in for functions passed by name.
  std::optional<std::int64_t> constant = {};  ///< Of an integer literal.
  bool is_implicit = false;
  bool is_postfix = false;
  bool is_array = false;
  bool is_braced = false;  ///< A construction from an initializer list.
  bool is_listed = false;  ///< One whose arguments stand in braces.
  bool is_virtual = false;
  bool is_operator = false;         ///< A call in operator syntax, with `text` as the operator.
  bool is_qualified = false;        ///< A function or `::new` by its full name.
  bool is_overwritten = false;      ///< A Member on the left of `=`.
  bool is_cast_to_lvalue = false;   ///< Of a temporary.
  bool has_later_overload = false;  ///< The file declares a namesake of the callee after the call.
  bool ends_statement = false;      ///< Nothing comes between it and the end of its full-expression.
  bool is_zeroed = false;           ///< A construction that zeroes first.
  bool is_default_argument = false;
  bool is_pretty_name = false;  ///< A literal that is Clang's `__PRETTY_FUNCTION__`.
  bool is_effect = false;       ///< A Builtin or Unsupported that must happen at run time.
  bool is_late = false;         ///< A Builtin that has a spelling only in the second stage.
  bool has_side_effects = false;
  unsigned placement = 0;
  unsigned number = 0;  ///< Of a call of the user's function. Calls and loops are numbered together.
  mutable const Observation* observed = nullptr;
  const Expr* original = nullptr;  ///< Of a Builtin that make_whole() has made.

  bool is(ExprKind wanted) const { return kind == wanted; }
  bool has_callee() const { return kind == ExprKind::Call || kind == ExprKind::Construct; }
  bool is_glvalue() const { return category != Category::Prvalue; }
  const Expr& operand(std::size_t index = 0) const { return *operands[index]; }
};

enum class StmtKind : std::uint8_t {
  Block,     ///< `children`
  Declare,   ///< `variable` = `value`, if it has one.
  Evaluate,  ///< `value`
  If,        ///< `value`, `body`, `otherwise`
  While,     ///< `for (children; value; step) body`, each part optional.
  DoWhile,   ///< `body`, `value`
  Switch,    ///< `value`, `body`
  Case,      ///< A label for `value`, for the range from there to `step`, or `default`.
  Break,
  Continue,
  Return,  ///< `value`, if any.
  Goto,    ///< `text`
  Label,   ///< `text`
  Try,     ///< `body`, with a Catch for each child.
  Catch,   ///< `variable`, if any, and `body`.
};

struct Stmt {
  StmtKind kind = StmtKind::Block;
  Place place = {};
  Expr* value = nullptr;
  Expr* step = nullptr;
  Stmt* body = nullptr;
  Stmt* otherwise = nullptr;
  std::vector<Stmt*> children = {};
  std::vector<Stmt*> inner = {};  ///< The bodies of the statement expressions in `value` and `step`.
  Stmt* static_local = nullptr;   ///< Of an empty block in a struct's method: declares one. Only plain/ reads it.
  Variable* variable = nullptr;
  std::string text = {};
  std::vector<std::string> pragmas = {};  ///< Of `stage::pragma`, which keep a loop a loop.
  std::vector<std::string> hints = {};    ///< The source's own pragmas, for as long as the loop is there.
  unsigned loop_number = 0;
  unsigned last_line = 0;                   ///< Of a loop or a function's body.
  std::optional<std::uint64_t> trips = {};  ///< Of a counted loop with constant bounds.
  bool is_rolled = false;
  bool has_lanes = false;  ///< It is rolled by stage::side_by_side().

  bool is(StmtKind wanted) const { return kind == wanted; }
};

struct Entry {
  Function* function = nullptr;
  EntrySite site;
  std::optional<Diagnostic> obstacle = {};  ///< Keeps its body from being replaced.
  ir::Deduction deduction = ir::Deduction::None;
  std::vector<bool> is_restrict;
  std::vector<const Record*> access;  ///< The classes whose private members it may name.
  /// The classes that it can name only through its template's parameters, with that text.
  std::vector<std::pair<const Record*, std::string>> given = {};
  std::vector<std::uint64_t> bounds = {};  ///< By parameter: that of an array, or else 0.
};

/// Owns everything that is reachable from the entries.
struct Program {
  std::string file;
  TypeTable types;
  std::vector<Entry> entries;
  std::vector<Function*> address_taken;
  std::vector<const Expr*> member_pointers;  ///< Each `&Class::member`. Emptied if the program converts one.
  std::set<std::string> headers;             ///< Standard ones that what the lowering has added needs.
  std::set<std::string> macros;              ///< The user's.
  std::set<std::string> deferred;            ///< See Compilation.
  std::set<std::string> reserved_names;      ///< For the second stage's locals to avoid.
  std::set<std::string> hidden_names;        ///< Global names that mean something else inside some entry.
  std::string generated_namespace;
  ir::Semantics semantics;
  ir::DataModel data_model;
  bool is_foreign = false;              ///< See Compilation.
  bool is_for_gcc = false;              ///< Likewise.
  bool has_float_vectors_only = false;  ///< Likewise.
  bool names_its_place = false;         ///< See TwoStageProgram.
  std::vector<SpareName> spare_names;
  std::set<Measure> measures;
  bool reserves = false;  ///< Some container may have room to spare that the program relies on.
  bool reads_capacity = false;
  bool opens_views = false;  ///< It takes the data() of a string view, and so may look at what lies around that.
  bool drops_const = false;  ///< The user's code casts a const away.
  std::set<const Type*> sought_classes;  ///< What a `typeid` or a `dynamic_cast` names without marks.
  std::deque<Observation> observations;
  std::set<std::string> unsteady_globals;  ///< See TwoStageProgram.

  std::deque<Function> functions;
  std::deque<Record> records;
  std::deque<Variable> variables;
  std::deque<Expr> expressions;
  std::deque<Stmt> statements;
};

/// Calls `visit` on `stmt` and on every statement under it.
template <class Visit>
void for_each_stmt(const Stmt& stmt, Visit&& visit) {
  visit(stmt);
  for (const Stmt* child : stmt.children) for_each_stmt(*child, visit);
  for (const Stmt* block : stmt.inner) for_each_stmt(*block, visit);
  if (stmt.body != nullptr) for_each_stmt(*stmt.body, visit);
  if (stmt.otherwise != nullptr) for_each_stmt(*stmt.otherwise, visit);
}

/// Calls `visit` on `expr` and on everything under it, but not on the bodies of lambdas.
template <class Visit>
void for_each_expr(const Expr& expr, Visit&& visit) {
  visit(expr);
  for (const Expr* operand : expr.operands) for_each_expr(*operand, visit);
  if (expr.body == nullptr) return;
  for_each_stmt(*expr.body, [&](const Stmt& stmt) {
    for (const Expr* root : {stmt.value, stmt.step})
      if (root != nullptr) for_each_expr(*root, visit);
  });
}

/// Calls `visit` on each expression in the initializers and the body of a function.
template <class Visit>
void for_each_expr_of(const Function& function, Visit&& visit) {
  for (const Initializer& initializer : function.initializers) for_each_expr(*initializer.value, visit);
  if (function.body == nullptr) return;
  for_each_stmt(*function.body, [&](const Stmt& stmt) {
    for (const Expr* root : {stmt.value, stmt.step, stmt.static_local != nullptr ? stmt.static_local->value : nullptr})
      if (root != nullptr) for_each_expr(*root, visit);
  });
}

/// Whether it makes some object that has a destructor.
inline bool makes_objects(const Expr& expr) {
  bool found = false;
  for_each_expr(expr, [&](const Expr& part) { found |= !part.is_glvalue() && part.type->innermost()->has_destructor; });
  return found;
}

inline bool is_pragma(const Expr& expr) {
  return expr.is(ExprKind::Builtin) && expr.text.starts_with(ir::pragma_start);
}

inline bool is_openmp(const Expr& expr) {
  return expr.is(ExprKind::Builtin) &&
         (expr.text.starts_with(ir::openmp_start) || expr.text.starts_with("_Pragma(\"omp"));
}

inline bool mentions(const Expr& expr, const Variable& variable) {
  bool found = false;
  for_each_expr(expr, [&](const Expr& part) { found |= part.variable == &variable; });
  return found;
}

/// Takes off the implicit conversions to a base class, which the compiler will make again.
template <class MaybeConstExpr>
MaybeConstExpr* without_base_casts(MaybeConstExpr* expr) {
  while (expr->is(ExprKind::Cast) && expr->is_implicit) expr = expr->operands[0];
  return expr;
}

/// Whether a statement of this expression could be read as a declaration, as `T(x);` and `T(x) = y;` are.
inline bool starts_with_construction(const Expr& expr) {
  const bool has_left_side = expr.is(ExprKind::Assign) || (expr.is_operator && !expr.operands.empty()) ||
                             expr.is(ExprKind::Materialize) || (expr.is(ExprKind::Cast) && expr.is_implicit);
  return expr.is(ExprKind::Construct) || (has_left_side && starts_with_construction(*expr.operands[0]));
}

/// A copy or move that `T(source)` selects again, given a const lvalue or an rvalue.
inline bool is_plain_copy(const Expr& expr) {
  if (!expr.is(ExprKind::Construct) || !expr.function->is_copy_or_move || expr.operands.size() != 1) return false;
  const Type* source = expr.function->parameters[0]->type->plain;
  return expr.operand().type->bare() == expr.type->bare() &&
         source->is(TypeKind::RvalueReference) != source->element->is_const;
}

/// The library that stages a call, or a construction other than a copy, of one of its expression templates. Else null.
inline const Algebra* algebra_of(const Expr& expr) {
  if (!expr.has_callee() || expr.function->algebra == nullptr) return nullptr;
  const auto is_algebra = [](const Expr* part) { return part->type->has(Trait::Algebra); };
  const bool is_its = expr.is(ExprKind::Construct)
                          ? is_algebra(&expr) && !expr.function->is_copy_or_move
                          : is_algebra(&expr) || std::ranges::any_of(expr.operands, is_algebra);
  return is_its ? expr.function->algebra : nullptr;
}

/// The parameter that takes operand `index` of a call or construction. Null among the variadic arguments.
inline const Variable* parameter_for(const Expr& call, std::size_t index) {
  const Function& callee = *call.function;
  if (callee.self != nullptr && call.is(ExprKind::Call)) {
    if (index == 0) return callee.self;
    --index;
  }
  return index < callee.parameters.size() ? callee.parameters[index] : nullptr;
}

}  // namespace stagecraft::front
