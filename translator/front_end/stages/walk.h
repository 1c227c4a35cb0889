// One walk over the body of one instance, and the steps that it is made of.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "translator/front_end/stages/solver.h"
#include "translator/front_end/stages/value.h"

namespace stagecraft::front {

/// The state at one point of the body.
struct Flow {
  Undecided undecided;
  bool is_reachable = true;
};

struct Condition {
  Place place;
  bool is_second = false;
  Bindings sources = Bindings();  ///< For a second-stage one: of the first-stage parts that are enough to take it.
  std::size_t first_write = 0;
  Reason why = {place, "this second-stage condition decides its value"};
};

/// A loop or switch that is being walked.
struct Region {
  const Stmt* stmt = nullptr;
  std::size_t first_condition = 0;
  std::size_t first_write = 0;
  Flow entry = {};
  Flow at_break = {.undecided = {}, .is_reachable = false};
  Flow at_continue = {.undecided = {}, .is_reachable = false};
  std::optional<Condition> divergent_break = {};
  std::optional<Condition> divergent_continue = {};
  std::vector<Bindings> bounds = {};  ///< For each exit that first-stage values alone decide: their sources.
  Bindings continue_sources = Bindings();
  bool has_break = false;
  bool has_default = false;
};

/// Counts what has been walked, so that a loop can ask what its body holds.
struct Tally {
  unsigned generated = 0;
  unsigned branches = 0;
  unsigned first_choices = 0;
  unsigned mixed = 0;
  // In the second stage.
  unsigned throws = 0;
  unsigned observers = 0;    ///< Calls that could tell whether an exception is being handled.
  unsigned destructors = 0;  ///< Objects whose destructors could.
};

struct Walk {
  Walk(Solver& solver, Instance& instance) : solver(solver), types(solver.types), instance(instance) {}

  Fact& fact(const Expr& expr) { return instance.facts[&expr]; }
  const Viewpoint& viewpoint() const { return instance.signature.viewpoint; }
  /// Sets a flag that outlasts the round.
  void raise(bool& flag) { solver.lattice.raise(flag); }

  Solver& solver;
  TypeTable& types;
  Instance& instance;
  unsigned id = solver.next_walk();
  Behaviour behaviour;
  Tally tally;

  Flow flow;
  std::vector<Condition> conditions;
  std::vector<Region> regions;
  std::vector<Binding*> writes;  ///< In order.
  std::vector<Binding*> varied;  ///< In order: first-stage state that a second-stage condition changed.
  std::vector<Binding*> copied;  ///< In order: objects of which the second stage got a constant copy.
  std::vector<Binding*> scope;   ///< The locals that are alive.
  Bindings decisions;            ///< The sources of the first-stage conditions so far.
  std::optional<Condition> divergent_return;
  unsigned returns = 0;

  bool at_build_time = instance.signature.at_build_time;
  bool wants_first = false;  ///< The value is for first-stage state, which may differ from path to path.
  unsigned try_depth = 0;
  const Expr* lent = nullptr;         ///< An address that its callee uses only for the object itself.
  const Expr* overwritten = nullptr;  ///< The left side of `=`, which is not read.
};

// body.cpp
void walk_instance(Solver& solver, Instance& instance);
void walk_stmt(Walk& walk, const Stmt& stmt);

Value infer_block(Walk& walk, const Expr& block, const Type* hint);

// loops.cpp
void walk_loop(Walk& walk, const Stmt& loop);
void walk_switch(Walk& walk, const Stmt& choice);
void walk_case(Walk& walk, const Stmt& label);
/// Notes that control leaves the regions from `first` on.
void leave_regions(Walk& walk, std::size_t first);

// control.cpp
/// Infers a condition and pushes it. The caller pops it.
Value enter_condition(Walk& walk, const Expr& condition, std::string_view sufficient);
/// The outermost second-stage condition from `first` on.
const Condition* second_condition(const Walk& walk, std::size_t first = 0);
bool is_under_branch(const Walk& walk);
void merge(Flow& into, const Flow& other);
/// Paths that `condition` kept apart meet here.
void rejoin(Walk& walk, const Condition& condition);
void undecide(Walk& walk, Binding& binding, const Reason& why);
void note_read(Walk& walk, const Bindings& places);
void note_call(Walk& walk);
void note_write(Walk& walk, const Bindings& places);
void note_need(Walk& walk, const Bindings& sources);
/// First-stage data is looked up by a value with these sources.
void note_lookup(Walk& walk, const Bindings& sources);
bool is_local_of(const Walk& walk, const Binding& binding);

// errors.cpp
void fail(Walk& walk, const Place& place, std::string message, const Reason& why = {});
void obstruct(Walk& walk, const Place& place, std::string message);
void refuse_promotion(Walk& walk, Binding& binding, const Reason& why);
void refuse_cells(Walk& walk, const Place& place, const std::string& use, const Reason& why = {});
bool is_visible(const Walk& walk, const Visibility& visibility);
/// Obstructs the instance if its entry could not name this.
void require_visible(Walk& walk, const Visibility& visibility, const std::string& name, const Place& place);
bool is_in_an_entry(const Program& program, const Place& place);
/// The same for a type, with all that the structs of its lambdas and local classes name.
void require_nameable(Walk& walk, const Type* plain, const Place& place);

// crossings.cpp
void promote(Walk& walk, Binding& binding, const Reason& why);
void promote(Walk& walk, const Bindings& places, const Reason& why);
void grow(Walk& walk, Bindings& set, const Bindings& more);
/// Makes a value fit a consumer that copies it.
void pass_value(Walk& walk, const Expr& expr, const Value& value, const Type* wanted,
                Escape escape = Escape::Lastingly);
/// Makes a glvalue fit a reference, which is to const if `wanted` is const.
void pass_reference(Walk& walk, const Expr& expr, const Value& value, const Type* wanted, Escape escape);
/// The second stage gets a pointer to const into these.
void escape_as_const(Walk& walk, const Bindings& pointees, const Type* pointee, Escape escape, const Reason& why);
/// The second stage gets a copy of an object that holds pointers into these, which can only be to text.
void escape_as_text(Walk& walk, const Bindings& pointees, Escape escape, const Reason& why);
/// The second stage gets the address of this second-stage glvalue, and may reach from it to the object around it.
void expose_neighbours(Walk& walk, const Expr& expr, const Value& value);
/// Null unless an argument is such an address, or a conversion of one, and the callee does not.
const Expr* lent_address(const Expr& call, std::size_t index);
/// What points to the elements of a container follows them when it is moved, and would not follow a copy.
void note_move(Walk& walk, const Value& moved);
void force_second(Walk& walk, const Expr& expr, const Value& value, const Reason& why);

// variables.cpp
Binding& binding_of(Walk& walk, const Variable& variable);
Binding& site_of(Walk& walk, const Expr& expr, const Type* type, std::string name);
/// Infers an initializer, and stores it.
Value initialize(Walk& walk, Binding& binding, const Expr& initializer);
void store(Walk& walk, Binding& binding, const Expr& expr, const Value& value);
Value value_of(Walk& walk, Binding& binding, const Expr& use);
Value infer_global(Walk& walk, const Expr& expr);
Value infer_assignment(Walk& walk, const Expr& expr);

// expressions.cpp
/// `hint` is the shape that the consumer has. What makes a new object makes it in that shape, if it can.
Value infer(Walk& walk, const Expr& expr, const Type* hint = nullptr);
/// For an expression whose value ends at once.
void infer_unused(Walk& walk, const Expr& expr);
Value second_value(Walk& walk, const Expr& expr, Reason why);

// places.cpp
/// Members, elements, addresses and casts of places.
Value infer_place(Walk& walk, const Expr& expr);
/// The shape of a base or derived class of `shape`.
const Type* related_shape(Walk& walk, const Type* shape, const Type* plain);

// objects.cpp
Value infer_construction(Walk& walk, const Expr& expr, const Type* hint);
Value infer_list(Walk& walk, const Expr& expr, const Type* hint);
Value infer_lambda(Walk& walk, const Expr& expr);
Value infer_new(Walk& walk, const Expr& expr, const Type* hint);
Value infer_delete(Walk& walk, const Expr& expr);

// opaque.cpp
/// Leaves the whole expression to the second stage.
Value make_opaque(Walk& walk, const Expr& expr, const std::vector<Value>& operands, Reason why);
/// Runs it in the first stage, with no knowledge of what it does to its operands.
Value run_natively(Walk& walk, const Expr& expr, const std::vector<Value>& operands, const Type* shape);
void pass_verbatim(Walk& walk, const Expr& expr, const Value& closure);
/// Needs a statement's value that has been inferred. Lists it in Staging::wholes, if it belongs there.
void consider_whole(Walk& walk, Expr& root, bool is_for_static);
Value infer_builtin(Walk& walk, const Expr& expr);
/// What the guard has seen an expression do, if that keeps it out of the first stage here.
const Finding* late_effect(const Walk& walk, const Expr& expr);
/// Whether a library's function has to run at run time, or is predicted to.
bool is_known_to_be_late(const Walk& walk, const Function& callee);
/// Stands for whatever a call that is not looked into gives a pointer to. If that moves, the call does.
Binding& unknown_target(Walk& walk, const Expr& call);
/// Whether a pointer to a function of this type may lead to one that the first stage must not run.
bool may_call_impure(const Walk& walk, const Type* function);

// exceptions.cpp
void walk_try(Walk& walk, const Stmt& stmt);
Value infer_throw(Walk& walk, const Expr& expr);
/// Notes what the destructor of a first-stage local may write. An exception at run time would skip those writes.
void note_destruction(Walk& walk, const Binding& local);
/// The same for objects of this type that are no locals, given what they point to.
void note_end_of(Walk& walk, const Type* type, const Bindings& pointees);
void note_may_throw(Walk& walk, const Place& place);
/// Notes what an expression, once it is inferred, has to do with exceptions at run time.
void note_unwinding(Walk& walk, const Expr& expr, const Value& value);

// user_calls.cpp
/// `object` is the shape of what a constructor makes.
Value infer_user_call(Walk& walk, const Expr& call, const std::vector<Value>& arguments, const Type* object = nullptr);
/// The operands of a call of the user's function, each with its parameter as a hint.
std::vector<Value> infer_arguments(Walk& walk, const Expr& call, const Type* object = nullptr);

// arguments.cpp
/// Takes over what a callee does outside itself and its parameters.
void absorb_behaviour(Walk& walk, const Instance& callee, const Place& place);

// library_calls.cpp
/// `object` is the shape that a construction is asked for.
Value infer_library_call(Walk& walk, const Expr& call, const Type* object = nullptr);

// callbacks.cpp
struct Callbacks {
  std::vector<Instance*> instances = {};
  const Finding* effect = nullptr;  ///< Of one that cannot be staged, since no generated class is involved.
};
/// Analyzes the user's functions that a library's may call, given the marks of its operands.
Callbacks infer_callbacks(Walk& walk, const Expr& call, const std::vector<Value>& operands, const Marks& marks,
                          const Type* object);

}  // namespace stagecraft::front
