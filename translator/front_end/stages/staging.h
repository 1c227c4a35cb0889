// The result of binding-time analysis.
//
// A function is analyzed once for each signature of stages, as an Instance. There, each variable has a Binding and each
// expression a Fact, and both carry a shape (see tree/type.h), from which their stage follows. Shapes only move up (see
// lattice.h):
//
//     first stage (int, vector<int>)  <  mixed (vector<code<int>>)  <  second stage (code<vector<int>>)
//
// The analysis predicts. Where it leaves too much in the first stage, one of three things still keeps the answer right:
// - State. The engine's keys see all first-stage state, so paths that differ in it never merge.
// - Effects. The guard stops whatever leaves the first stage's own memory, and the program is staged again.
// - Crossings. Nothing checks these later, so a first-stage object is copied into the second stage only on a proof that
//   no one can tell the copy from it: see crossings.cpp and tree/address_use.h.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "translator/front_end/tree/template_bindings.h"
#include "translator/front_end/tree/traits.h"
#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

struct Binding;
using Bindings = llvm::SmallSetVector<Binding*, 2>;

/// Why something belongs to the second stage. Following `from` gives the whole chain.
struct Reason {
  Place place = {};
  std::string text = {};
  const Binding* from = nullptr;
};

enum class Role : std::uint8_t {
  Variable,
  Field,   ///< Of a twin: one binding for all objects of the shape.
  Target,  ///< Whatever a parameter points to.
  Site,    ///< What one expression makes or names: a temporary, a heap object, a constant global, a function.
};

/// What keeps a binding from moving to the second stage.
enum class Pin : std::uint8_t {
  None,
  Static,     ///< It is declared `static_`.
  Structure,  ///< It is declared mixed.
  Signature,  ///< It is an unqualified part of a virtual function's signature.
};

/// What the second stage does with the address of const first-stage data.
enum class Escape : std::uint8_t {
  None,
  Briefly,    ///< One operation reads through it.
  Privately,  ///< It lasts, in an iterator or in a reference whose uses the analysis follows. Nothing compares it.
  Lastingly,  ///< Anything.
};

struct Binding {
  unsigned id = 0;
  Role role = Role::Variable;
  const Variable* variable = nullptr;
  std::string name = {};  ///< As an error says it.
  Place place = {};
  Instance* owner = nullptr;
  const Type* declared = nullptr;  ///< Without its reference.
  const Type* shape = nullptr;
  bool is_reference = false;
  Pin pin = Pin::None;
  Reason reason = {};

  bool is_written = false;       ///< After its initialization.
  bool is_aliased = false;       ///< Something may read it without naming it.
  bool is_needed = false;        ///< The first stage cannot do without its value.
  bool is_selector = false;      ///< Its value picks first-stage data, which unrolling or unfolding would then remove.
  bool is_addressed = false;     ///< A second-stage reference whose address is taken.
  bool varies = false;           ///< It stays in the first stage, though paths give it different values.
  bool is_updated = false;       ///< By a compound assignment.
  bool must_be_memory = false;   ///< A Target that cannot be cells.
  Escape escape = Escape::None;  ///< Of a Target.
  unsigned adopted_in = 0;       ///< The walk that last gave it the shape of its value.
  std::vector<const Type*> earlier_shapes = {};

  Binding* target = nullptr;        ///< Of a parameter that may hold pointers.
  Bindings referents = Bindings();  ///< Of a reference: what it may be bound to.
  Bindings tables = Bindings();     ///< Of a second-stage reference: the objects in whose copies it may lie.
  Bindings pointees = Bindings();   ///< What the pointers in it may point into.
  Bindings sources = Bindings();    ///< What its first-stage value is computed from, or under.
  Bindings inputs = Bindings();     ///< The same, without the conditions.
};

/// How a call, construction or similar expression is carried out.
enum class Mode : std::uint8_t {
  Native,    ///< As written, in the first stage.
  Unfolded,  ///< By the printed function `callee`.
  Outlined,  ///< By a second-stage function that `callee` generates.
  Library,   ///< As written, on cells or closures.
  Opaque,    ///< As written, in the second stage.
  Math,      ///< By the <cmath> operation.
  Table,     ///< By indexing a constant table.
};

/// How a value gets from its own shape to the one that its consumer wants.
enum class Crossing : std::uint8_t {
  None,
  Lift,      ///< A first-stage value is copied into the second stage.
  Constant,  ///< A reference is bound to a constant copy of a first-stage object.
  Text,      ///< The characters of a first-stage string, up to its first zero, become a literal.
  Convert,   ///< A structure is copied, part by part.
  Cells,     ///< An operand of an expression template is given second-stage scalars.
  Verbatim,  ///< A lambda becomes a struct of the second stage.
};

struct Fact {
  const Type* shape = nullptr;
  Mode mode = Mode::Native;
  Instance* callee = nullptr;
  Binding* binding = nullptr;  ///< That the expression names, or its Site.
  Crossing crossing = Crossing::None;
  const Type* wanted = nullptr;
  const Algebra* algebra = nullptr;  ///< Prints Crossing::Cells.
  bool is_guess = false;             ///< A library's result, which may turn out to be of the first stage.

  bool reads_constant = false;      ///< A load from first-stage objects that are never written.
  bool right_side_writes = false;   ///< That of an assignment may write first-stage data.
  bool is_budgeted = false;         ///< An unfolded call that stays a call if it generates too much.
  Licence licence = Licence::None;  ///< What a `static_` lets it do at build time.
  // These stay set from one round to the next.
  bool is_forced = false;  ///< The value has no constant form, so the second stage must compute it.
  bool is_kept = false;    ///< The callee cannot be unfolded.
  bool is_outlined = false;
  std::string why_kept;
};

struct ById {
  bool operator()(const Binding* a, const Binding* b) const { return a->id < b->id; }
};

/// The variables whose values a second-stage condition has decided. Reading one moves it to the second stage.
using Undecided = std::map<Binding*, Reason, ById>;

struct LoopFact {
  bool is_second = false;
  std::string why;
  bool can_stay = false;     ///< The first stage could do without its counters.
  bool is_counted = false;   ///< Unrolled, unless the first stage finds it too long.
  bool is_budgeted = false;  ///< The same, for one whose unrolling gains nothing, and so has far less room.
  Undecided at_head;
};

/// What an entry may name. Entries that see the same things share their instances.
struct Viewpoint {
  std::vector<const Record*> access;
  unsigned position = 0;
  bool keeps_helpers = false;
  std::vector<const Record*> given = {};  ///< See Entry.

  friend auto operator<=>(const Viewpoint&, const Viewpoint&) = default;
};

struct Signature {
  const Function* function = nullptr;
  std::vector<const Type*> shapes = {};  ///< Of the object, if there is one, and the parameters.
  std::vector<const Type*> template_arguments = {};
  const Type* scope = nullptr;  ///< The class before a static member's `::`, if it has marks.
  Viewpoint viewpoint = {};
  bool at_build_time = false;  ///< Called for a `static_` initializer.
  bool has_second_result = false;
  bool is_outlined = false;  ///< The body of a second-stage function, or of an entry.
  bool is_dispatched = false;

  friend auto operator<=>(const Signature&, const Signature&) = default;
};

/// What running an instance does, as its callers need to know.
struct Behaviour {
  Bindings writes;  ///< Outside its own locals.
  Bindings varies;
  bool generates = false;
  bool branches = false;
  bool may_throw = false;
  bool has_observers = false;    ///< See Tally.
  bool has_destructors = false;  ///< Likewise.
  bool looks_up = false;         ///< In first-stage data.
  bool has_first_choice = false;
  bool recurses_under_branch = false;
};

struct Instance {
  Instance(Signature signature, TypeTable& types) : signature(std::move(signature)), bindings(types) {}

  const Function& function() const { return *signature.function; }
  const Fact& fact(const Expr& expr) const { return facts.at(&expr); }

  Signature signature;
  TemplateBindings bindings;
  std::vector<Binding*> parameters;  ///< Parallel to signature.shapes.
  Binding* result = nullptr;
  std::unordered_map<const Variable*, Binding*> variables;
  std::unordered_map<const Expr*, Fact> facts;
  std::unordered_map<const Stmt*, LoopFact> loops;
  std::set<const Stmt*> second_tries;
  bool needs_barrier = false;  ///< It is `noexcept`, and is unfolded around something that may throw at run time.
  bool was_obstructed = false;
  bool was_cleared = false;  ///< Of its obstacle, by a later round.
  Behaviour behaviour;

  // Of the last walk. They count only if the instance is printed.
  Diagnostics errors;
  std::optional<Diagnostic> obstacle;  ///< Keeps it from being unfolded, so that a caller may keep the call instead.
  unsigned round = 0;
};

/// A class as the two-stage program defines it: a twin, a local class or a closure.
struct Twin {
  const Type* shape = nullptr;
  std::vector<const Type*> bases;
  std::unordered_map<const Variable*, Binding*> fields;
  Instance* defaults = nullptr;
  llvm::SetVector<Instance*> members;  ///< Constructors, and whatever is called by name or through the vtable.
  unsigned round = 0;
};

struct StagedEntry {
  const Entry* entry = nullptr;
  Instance* instance = nullptr;
};

struct Staging {
  unsigned rounds = 0;  ///< So far. Each walks every instance that the entries reach.
  std::vector<StagedEntry> entries;
  std::deque<Instance> instances;
  std::deque<Binding> bindings;
  std::map<const Type*, Twin> twins;
  llvm::SetVector<Instance*> free_callbacks;  ///< Functions on twins that libraries find by argument-dependent lookup.
  /// The statements' values that ought to go to the second stage whole, with their functions. See plain/whole.h.
  llvm::MapVector<Expr*, const Function*> wholes;
  /// Where run-time data has met a signature without `dyn`: a parameter or result of a virtual function, and the
  /// `std::function` that was wanted. See mark_signatures().
  llvm::SetVector<std::pair<const Function*, const Variable*>> unmarked_virtuals;
  llvm::SetVector<const Type*> marked_functions;
  bool shows_addresses = false;  ///< The second stage holds on to the address of some `static_` object's copy.
  std::map<const Variable*, Instance*> constants;  ///< The initializers of constant static locals.
};

}  // namespace stagecraft::front
