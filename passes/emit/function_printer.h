// Writes one function, in C++ or C.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "passes/emit/expression_printer.h"
#include "passes/emit/names.h"
#include "passes/emit/value_names.h"
#include "passes/pipeline.h"

namespace stagecraft::emit {

struct Line {
  unsigned depth = 0;
  std::string text;
  ir::PlaceId place = 0;
};

using Lines = std::vector<Line>;

/// Indented by two spaces a level. With `line_marks`, a `#line` goes before each line that has a place. `places`, if
/// not null, gets the place of each line of the result.
std::string render(const Lines& lines, const ir::Module& module, bool line_marks = false,
                   std::vector<ir::PlaceId>* places = nullptr);

/// A function that has been structured, with its locals placed.
class FunctionPrinter {
 public:
  FunctionPrinter(const ir::Function& function, Control control, Spelling& spelling);
  FunctionPrinter(const FunctionPrinter&) = delete;
  FunctionPrinter& operator=(const FunctionPrinter&) = delete;

  /// Indexes of what the body names, in the order of first mention.
  std::vector<std::uint32_t> globals() const { return indexes_of({ir::Opcode::GlobalAddress}); }
  std::vector<std::uint32_t> callees() const { return indexes_of({ir::Opcode::CallFunction}); }
  std::vector<std::uint32_t> forms() const { return indexes_of({ir::Opcode::Call, ir::Opcode::Construct}); }

  /// Must come first. `outside` names the functions and globals; a table that it leaves out is declared in the body.
  /// Parameters keep their names if `keeps_signature`.
  void bind(Bindings outside, Names names, bool keeps_signature);
  std::string signature(const std::string& name);
  std::vector<std::string> declared_parameters();
  const std::vector<std::string>& parameter_names() const { return parameter_names_; }
  /// The statements between the braces, at depth 1.
  Lines print_body();

  using Captions = llvm::DenseMap<const structure::Statement*, std::string>;
  /// In place of `print_body`: the text of each simple statement, each test, and each case's labels.
  Captions print_captions();
  const structure::Statements& statements() const { return body_.statements; }

 private:
  using Statement = structure::Statement;
  using Statements = structure::Statements;

  // function_printer.cpp
  std::vector<std::uint32_t> indexes_of(std::initializer_list<ir::Opcode> opcodes) const;
  void add(std::string text, ir::PlaceId place = 0) { lines_.push_back({depth_, std::move(text), place}); }
  std::string caption(const Statement& statement, std::string text);
  void adopt_parameters(bool keeps_signature);
  std::string declare_parameter(const ir::Parameter& parameter, const std::string& declarator, bool is_result);
  void print_tables();
  bool needs_result_type() const;

  // statements.cpp
  void print_sequence(const Statements& statements);
  void print_block(const Statements& statements);
  bool print_controlled(const std::string& head, const Statement& statement, bool needs_braces);
  bool may_declare(const Statements& statements) const;
  bool fits_on_one_line(const Statements& statements) const;
  void print_statement(const Statement& statement, const Statement* previous);
  void print_if(const Statement& statement);
  void print_switch(const Statement& statement);
  void print_loop(const Statement& loop);
  Lines print_pragmas(const Statement& loop);
  /// Whether it is a form whose text starts so.
  bool starts_with(const Statement& statement, std::string_view start) const;
  bool never_returns(const Statement* statement) const;

  // openmp.cpp
  bool is_counted(const Statement& loop) const;
  bool keeps_to_itself(const Statement& loop, llvm::DenseSet<LocalId>& own) const;
  std::string parallel_directive(const Statement& loop, const ir::ParallelLoop& parallel) const;
  bool has_collapsed_loops_in_place(const Statement& loop, const Statement& outermost) const;
  /// The waiting directive. Throws InputError if the loop would mean something else under it than in the source.
  void refuse_lone_directive(ir::PlaceId place) const;
  std::string source_directive(const Statement& loop);

  // tries.cpp
  void print_try(const Statement& statement);
  void print_handler_head(const Statement& handler);
  void print_unwinder(const Statements& body);

  // locals.cpp
  LocalId declared_by(const Statement& statement) const;
  const std::string& name_local(LocalId local, ValueId first_value = ir::none);
  TypeId type_of(LocalId local);
  std::string unused_mark(LocalId local) const;
  std::string alignment_mark(LocalId local) const;
  std::string held_type(ir::TypeId type);
  bool can_emplace(ValueId construct) const;
  bool fits_optional(LocalId local) const;
  std::string holder_declaration(LocalId local, const std::string& name);
  std::string declaration(LocalId local);
  bool fills_element(const Statement& statement, LocalId array, std::uint64_t number) const;
  std::string list_of(TypeId type, llvm::ArrayRef<Statement> stores);
  /// Declares an array with the stores that fill it, if `rest` begins with those. Returns their number.
  std::size_t print_filled_array(LocalId local, llvm::ArrayRef<Statement> rest);
  std::string variable_definition(const Statement& statement);
  std::string slot_definition(LocalId local, ValueId initializer);
  std::string emplacement(ValueId construct);
  std::string simple_statement(const Statement& statement);
  std::string return_statement(const Statement& statement);

  Spelling& spelling_;
  const ir::Module& module_;
  structure::Body body_;
  const structure::Expressions& expressions_ = body_.expressions;
  const std::vector<Storage> storage_ = plan_lifetimes(body_);
  const Declarations declarations_ = place_declarations(body_, storage_);
  Bindings bindings_;
  ExpressionPrinter printer_{expressions_, storage_, bindings_, spelling_};
  std::optional<Names> names_;
  std::vector<std::string> parameter_names_;
  llvm::DenseSet<const Statement*> adoptions_;    ///< Copies of parameters that are not made.
  llvm::DenseMap<LocalId, std::string> buffers_;  ///< Of the objects that no std::optional could make in place.
  ValueNamer namer_{expressions_};
  std::string waiting_directive_;  ///< The latest form of OpenMP, until its loop comes.
  Lines lines_;
  std::optional<Captions> captions_;
  unsigned depth_ = 1;
  ValueId result_variable_ = ir::none;  ///< What the last statement returns.
};

}  // namespace stagecraft::emit
