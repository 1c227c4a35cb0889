// What the parts of the printer share.
#pragma once

#include <llvm/ADT/MapVector.h>

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "translator/front_end/blame.h"
#include "translator/front_end/plain/operations.h"
#include "translator/front_end/print/print.h"
#include "translator/front_end/print/text.h"
#include "translator/front_end/tree/adapter.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {

/// A generated class, and the ones that must be complete before it.
struct PrintedClass {
  std::string name;
  Lines definition = {};
  std::vector<const Type*> parts = {};
};

/// The program as a whole. Naming a function or class queues it.
struct Printer {
  Printer(Source& source, const Staging& staging, const StagingOptions& options)
      : source(source), program(source.program()), types(program.types), staging(staging), options(options) {}

  Source& source;
  Program& program;
  TypeTable& types;
  const Staging& staging;
  const StagingOptions& options;
  TwoStageProgram result;
  Diagnostics errors;

  std::set<std::string> names;
  std::map<const Instance*, std::string> functions;
  llvm::MapVector<const Type*, PrintedClass> classes;
  llvm::MapVector<const Type*, std::string> stand_ins;      ///< Empty classes for run-time types that it cannot spell.
  std::map<const Variable*, std::string> statics;           ///< The first stage's name for each constant.
  std::map<const Variable*, std::string> declared_statics;  ///< The form of each that the second stage declares.
  std::map<std::string, const Variable*> tables;            ///< The constants that C gets copies of, by name.
  std::deque<const Instance*> waiting;
  llvm::SetVector<const Instance*> printed;

  std::set<std::string> headers;
  std::set<const Type*> noticed;
  llvm::SetVector<const Type*> numbered;  ///< The plain types that the trace may mention.
  llvm::SetVector<const Type*> crossing;  ///< The shapes that are copied from one stage to the other.
  bool has_bound_values = false;
  std::map<std::string, std::size_t> forms;
  std::set<const Variable*> remade_captures;  ///< Of first-stage lambdas, by lambdas that go to the second stage.

  std::vector<Suspect> suspects;  ///< As the brackets in the text number them.
  Lines prototypes;
  Lines constants;
  Lines definitions;
};

/// One function's body.
struct Body {
  Body(Printer& printer, const Instance& instance) : printer(printer), instance(instance) {}

  const Fact& fact(const Expr& expr) const { return instance.fact(expr); }
  bool is_second(const Expr& expr) const { return front::is_second(fact(expr).shape); }
  void add(std::string text, const Place& place) { lines.push_back({std::move(text), place}); }

  Printer& printer;
  const Instance& instance;
  std::map<const Variable*, std::string> names;
  std::set<std::string> visible;
  std::set<const Stmt*> hoisted;
  std::set<const Expr*> crowded;  ///< The parts of the expressions whose paths could multiply.
  Lines lines;
  unsigned returns = 0;
  bool is_in_class = false;  ///< A constructor, a destructor or a default value, where the object is `*this`.
};

// types.cpp
/// Declares `declarator`, which may be empty, with the first stage's type for `shape`.
std::string type_text(Printer& printer, const Type* shape, const std::string& declarator = "");
/// As a type that a `(` or `{` may follow.
std::string constructor_text(Printer& printer, const Type* shape);
/// The T of `code<T>`, with its qualifiers.
std::string plain_text(Printer& printer, const Type* plain);
/// Whether a parameter by value is printed as an rvalue reference, so that passing it on runs none of the user's code.
bool is_passed_in_place(const Binding& parameter);
/// The type of a variable, parameter, field or result, with `name` as its declarator.
std::string declaration_text(Printer& printer, const Binding& binding, const std::string& name);
/// Notes the headers that the libraries' classes in it need.
void include_adapters(Printer& printer, const Type* shape);
/// Notes the headers and type numbers that a value of this shape needs.
void notice(Printer& printer, const Type* shape);
void notice_crossing(Printer& printer, const Type* shape);
/// Whether the second stage copies it as bytes.
bool is_trivial_at_run_time(Printer& printer, const Type* plain);
Lines type_numbers(Printer& printer);
/// How the fields of the structs that cross are found: for the generated classes, or for the others.
Lines field_lists(Printer& printer, bool of_generated);

// inherited_traits.cpp
/// Gives each generated struct the specializations that libraries would find for the class which it stands for.
Lines inherited_traits(Printer& printer);

// expressions.cpp
/// What `__PRETTY_FUNCTION__` gives in this function, as a literal.
std::string pretty_name(const Body& body, const Place& use);
/// With the shape that the analysis gave it.
Text print_uncrossed(Body& body, const Expr& expr);
/// With the shape that its consumer wants.
Text print_value(Body& body, const Expr& expr);
/// The same, but a first-stage scalar is left for its consumer to lift.
Text print_unlifted(Body& body, const Expr& expr);
/// For a consumer that lifts and copies by itself, as an operator or an initialization does.
Text print_loose(Body& body, const Expr& expr);
/// A temporary of the shape that its consumer wants.
Text print_copy(Body& body, const Expr& expr);
/// A first-stage `bool`, by a branch if need be.
Text print_condition(Body& body, const Expr& expr, bool is_on_some_paths = false);
/// Reads a value now if `is_disturbed`: something may change it before its consumer runs.
Text read_now(const Expr& expr, Text text, bool is_disturbed);
const Type* crossed_shape(const Body& body, const Expr& expr);

// blocks.cpp
Text print_statement_expression(Body& body, const Expr& block);
/// Fills in Body::crowded.
void find_crowded_operands(Body& body);
/// For an operand that only some paths evaluate. Its temporaries would keep those apart from the others until the whole
/// expression is over, so they end with it, unless the program could notice.
Text ended_early(const Body& body, const Expr& operand, Text text);

// conversions.cpp
/// For a consumer that converts to the expression's own type, as an initialization does.
const Expr& without_widening(const Body& body, const Expr& expr);
/// For one that makes an `int` of anything narrower.
const Expr& without_promotion(const Body& body, const Expr& expr);
/// For an arithmetic operator or a compound assignment.
const Expr& as_operand(const Body& body, const Expr& operation, std::size_t index);

// suspects.cpp
/// Brackets the text of an expression, if it may run the user's code or a library's.
Text as_suspect(Body& body, const Expr& expr, Text text);
/// The same for a declaration or a member's initializer.
std::string as_suspect(Body& body, const Variable* variable, const Expr* value, const std::string& declaration);
/// Takes the brackets out of a finished line, and notes where they were.
std::string settle_suspects(Printer& printer, std::string_view text, unsigned line, Suspects& suspects);

// exceptions.cpp
void print_try(Body& body, const Stmt& stmt);
void print_function_body(Body& body);

// operators.cpp
Text print_operator(Body& body, const Expr& expr);

// places.cpp
Text print_place(Body& body, const Expr& expr);
/// `object.` or `pointer->`.
std::string print_access(Body& body, const Expr& object);
/// The name that a table made of this expression should get.
Text table_name(const Expr& expr);

// calls.cpp
Text print_call(Body& body, const Expr& expr);
/// The arguments of a call or construction in the first stage.
std::vector<Text> print_arguments(Body& body, const Expr& expr);
/// A function's name with its scope and written template arguments, in the first stage.
std::string callee_text(Body& body, const Expr& expr);

// member_pointers.cpp
Text lift_member_pointer(Printer& printer, const Type* type, const Text& pointer);
inline constexpr std::string_view member_placeholder = "$m";
/// For `object.*pointer` with a first-stage pointer, for which `form` has the placeholder: gives the form's final text.
Text choose_member_form(Body& body, const Expr& access, const ir::Form& form);

// objects.cpp
Text print_object(Body& body, const Expr& expr);
/// What follows the name of an object in order to initialize it: parentheses, braces, or nothing.
std::string print_initializer(Body& body, const Expr& expr);

// forms.cpp
/// One operation of the second stage, as it is written.
Text print_opaque(Body& body, const Expr& expr);
/// The same for a call whose result is not used.
Text print_discarded(Body& body, const Expr& call);
/// A lambda as an object of the second stage.
Text print_closure_object(Body& body, const Expr& closure);

/// Returns the text by which the trace names it.
std::string register_form(Printer& printer, ir::Form form);

// statements.cpp
void print_statements(Body& body, const Stmt& stmt);
/// The same in a scope of their own, after the line `first`.
void print_block(Body& body, const Stmt& stmt, const std::string& first = "");
/// Moves the declarations that a jump may pass to the top.
void hoist_declarations(Body& body, const Stmt& block);
/// Gives a local or parameter a name that hides no other.
std::string name_local(Body& body, const Variable& variable);
/// What follows a declaration: the name for the second stage, and the guards of containers.
void announce_local(Body& body, const Binding& binding, bool needs_name);
void print_declaration(Body& body, const Stmt& stmt);

// functions.cpp
std::string function_name(Printer& printer, const Instance& instance);
/// Takes over an instance's errors. False if it has some, and so cannot be printed.
bool admit(Printer& printer, const Instance& instance);
std::string print_parameters(Body& body);
/// Adds the statements and the closing brace, and hands the function over.
void finish_function(Body& body);
void print_function(Printer& printer, const Instance& instance);
/// The namespace-scope variable that stands for a constant static local.
std::string constant_name(Printer& printer, const Variable& variable);

// entries.cpp
/// Returns the name of the printed function.
std::string print_entry(Printer& printer, const StagedEntry& entry);

// classes.cpp
std::string class_name(Printer& printer, const Type* shape);
void print_class(Printer& printer, const Type* shape);

/// Makes a function that libraries find by argument-dependent lookup.
void print_free_callbacks(Printer& printer);

// remarks.cpp
std::vector<StageRemark> explain(const Printer& printer);
std::vector<Expansion> find_expansions(const Printer& printer);

}  // namespace stagecraft::front
