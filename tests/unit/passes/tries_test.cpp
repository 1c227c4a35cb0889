// Random functions with `try` are written both as IR and as source. What the IR becomes is run beside the source.
#include "passes/ir/tries.h"

#include <doctest/doctest.h>
#include <llvm/ADT/SetVector.h>

#include <random>

#include "passes/ir/builder.h"
#include "passes/ir/text.h"
#include "passes/ir/uses.h"
#include "passes/ir/verify.h"
#include "passes/pipeline.h"
#include "passes/structure/structure.h"
#include "passes/structure/tries.h"
#include "tests/unit/passes/check_program.h"
#include "tests/unit/passes/random_function.h"

namespace stagecraft::ir {
namespace {

constexpr const char* tries_prelude = R"(
#include <cstdio>
#include <exception>
#include <memory>
#include <memory>
#include <optional>
#include <utility>
unsigned history;
int failures;
unsigned note(unsigned event) { return (history = (history + event) * 2654435761U + 1) >> 20; }
unsigned risk() {
  const unsigned luck = note(1);
  if (luck % 9 == 0) throw luck;
  if (luck % 9 == 1) throw long{luck};
  return luck;
}
struct Noisy {
  unsigned id;
  explicit Noisy(unsigned number) : id(number) { note(id); }
  Noisy(const Noisy&) = delete;
  ~Noisy() { note(id * 100 + std::uncaught_exceptions()); }
};
unsigned outcome(unsigned (*function)(), unsigned start) {
  history = start;
  try {
    note(function());
  } catch (...) {
    note(7);
  }
  return history;
}
void check(const char* name, unsigned (*source)(), unsigned (*function)()) {
  for (unsigned start = 0; start < 200; ++start)
    if (outcome(source, start) != outcome(function, start)) failures += std::printf("%s differs\n", name);
}
)";

class TryProgram {
 public:
  explicit TryProgram(std::uint64_t seed) : random_(seed) {
    declare();
    sequence(4);
    leave_function();
    const ValueId mark = builder_.create({.opcode = Opcode::Call,
                                          .index = intern_form(module, form_of(TryMark::Expose)),
                                          .operands = {exposed_.begin(), exposed_.end()}});
    function_.blocks[0].operations.insert(function_.blocks[0].operations.begin(), mark);
    remove_unreachable_blocks(function_);
  }

  Module module = parse_module("entry \"f\"() -> unsigned {\nstart:\n  unreachable\n}");
  std::string source;

 private:
  static constexpr TypeId number = builtin::Unsigned;

  struct Variable {
    std::string name;
    ValueId address = none;
    unsigned body = 0;
  };

  struct Loop {
    BlockId latch = none, after = none;
    std::size_t open = 0;
  };

  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  std::string fresh_name() { return "v" + std::to_string(++names_); }
  ValueId add(Opcode opcode, TypeId type, llvm::ArrayRef<ValueId> operands) {
    return builder_.append(block_, opcode, type, operands);
  }
  ValueId call(TypeId type, const Form& form, llvm::ArrayRef<ValueId> operands = {}) {
    return builder_.append(block_, Opcode::Call, type, operands, intern_form(module, form));
  }
  ValueId read(const Variable& variable) { return add(Opcode::Load, number, {variable.address}); }
  Variable any_variable() { return variables_[below(variables_.size())]; }

  ValueId expression() {
    if (variables_.empty() || below(3) == 0) {
      source += "risk()";
      return call(number, {.text = "risk()"});
    }
    const Variable operand = any_variable();
    const unsigned step = below(9);
    source += operand.name + " + " + std::to_string(step);
    return add(Opcode::Add, number, {read(operand), builder_.integer(number, step)});
  }

  void write(const Variable& variable, ValueId value) {
    add(Opcode::Store, builtin::Void, {variable.address, value});
    if (body_ != variable.body) exposed_.insert(variable.address);
  }

  Variable new_variable() {
    const std::string name = fresh_name();
    source += "[[maybe_unused]] unsigned " + name + " = ";
    return {name, builder_.add_slot(number, intern_text(module, "x")), body_};
  }

  void declare() {
    const Variable variable = new_variable();
    write(variable, expression());
    source += ";\n";
    variables_.push_back(variable);
  }

  void assign() {
    const Variable variable = any_variable();
    source += variable.name + " = ";
    write(variable, expression());
    source += ";\n";
  }

  void note() {
    source += "note(";
    call(number, {.text = "note($0)"}, {expression()});
    source += ");\n";
  }

  void construct() {
    const TypeId type = module.types.named(TypeKind::Record, "Noisy");
    module.types.definition(type).is_trivial = false;
    const std::string name = fresh_name();
    source += "Noisy " + name + "(";
    const ValueId id = expression();
    source += " + 0U);\n";
    open_.push_back(builder_.add_slot(type, intern_text(module, name)));
    builder_.append(block_, Opcode::Construct, builtin::Void, {open_.back(), id},
                    intern_form(module, {.text = "Noisy($0)"}));
  }

  void close_down_to(std::size_t count) {
    for (std::size_t i = open_.size(); i-- > count;)
      open_[i] == none ? call(builtin::Void, form_of(TryMark::Leave)) : add(Opcode::Destroy, builtin::Void, {open_[i]});
  }

  void leave_function() {
    source += "return ";
    const ValueId result = expression();
    source += ";\n";
    close_down_to(0);
    builder_.return_from(block_, result);
  }

  /// What follows is never reached.
  void jump_away() {
    if (const unsigned choice = below(6); choice == 0) {
      leave_function();
    } else if (choice <= 3 && loop_.latch != none) {
      source += choice == 1 ? "continue;\n" : "break;\n";
      close_down_to(loop_.open);
      builder_.jump(block_, {choice == 1 ? loop_.latch : loop_.after});
    } else {
      const char* const text = handlers_ != 0 && below(2) == 0 ? "throw" : "throw 5U";
      source.append(text).append(";\n");
      call(builtin::Void, {.text = text});
    }
    block_ = builder_.add_block();
  }

  void branch(unsigned depth) {
    const BlockId side = builder_.add_block();
    const BlockId after = builder_.add_block();
    source += "if (note(0) % 3 == 0) {\n";
    builder_.branch(block_, call(builtin::Bool, {.text = "note(0) % 3 == 0"}), {side}, {after});
    block_ = side;
    sequence(depth);
    if (below(2) == 0) jump_away();
    builder_.jump(block_, {after});
    source += "}\n";
    block_ = after;
  }

  /// Its counter can be read after it.
  void loop(unsigned depth) {
    const Variable counter = new_variable();
    write(counter, builder_.integer(number, 0));
    source += "0;\nfor (; " + counter.name + " < 3; ++" + counter.name + ") {\n";
    const Loop outer = std::exchange(loop_, {builder_.add_block(), builder_.add_block(), open_.size()});
    const BlockId header = builder_.add_block();
    const BlockId body = builder_.add_block();
    builder_.jump(block_, {header});
    block_ = header;
    builder_.branch(header, add(Opcode::Less, builtin::Bool, {read(counter), builder_.integer(number, 3)}), {body},
                    {loop_.after});
    block_ = body;
    sequence(depth);
    builder_.jump(block_, {loop_.latch});
    block_ = loop_.latch;
    write(counter, add(Opcode::Add, number, {read(counter), builder_.integer(number, 1)}));
    builder_.jump(block_, {header});
    source += "}\n";
    block_ = std::exchange(loop_, outer).after;
    variables_.push_back(counter);
  }

  /// Gives `result` a value once it is over, as an unfolded helper does with its `return`.
  void region(unsigned depth, const Variable& result, BlockId after) {
    const std::size_t variables = variables_.size();
    const std::size_t outer = open_.size();
    open_.push_back(none);
    for (unsigned left = 1 + below(3); left > 0; --left) statement(depth);
    if (below(5) == 0) jump_away();
    const Variable value = new_variable();
    write(value, expression());
    source += ";\nrisk();\n" + result.name + " = " + value.name + ";\n";
    call(number, {.text = "risk()"});
    const ValueId passed = read(value);
    close_down_to(outer);
    builder_.jump(block_, {after, {passed}});
    open_.resize(outer);
    variables_.resize(variables);
  }

  void open_handler(TypeId type) {
    Form form = form_of(TryMark::Catch);
    form.is_lvalue = type != builtin::Void;
    if (!form.is_lvalue) {
      source += "} catch (...) {\n";
      call(builtin::Void, form);
      return;
    }
    const std::string name = fresh_name();
    source += "} catch (const " + module.types[type].name + "& " + name + ") {\nnote(" + name + ");\n";
    const ValueId caught = call(module.types.pointer_to(module.types.qualified(type, true)), form);
    call(number, {.text = "note($0)"}, {add(Opcode::Load, type, {caught})});
  }

  void attempt(unsigned depth) {
    const Variable result = any_variable();
    const BlockId after = builder_.add_block();
    const BlockId start = block_;
    Terminator exit{.kind = Exit::Switch, .value = call(builtin::Int, form_of(TryMark::Try))};
    source += "try {\n";
    exit.edges.push_back({block_ = builder_.add_block()});
    call(builtin::Void, form_of(TryMark::Body));
    const unsigned outer = std::exchange(body_, ++names_);
    region(depth, result, after);
    body_ = outer;

    const unsigned chosen = 1 + below(7);
    ++handlers_;
    for (const auto [bit, type] : llvm::enumerate(std::array<TypeId, 3>{number, builtin::Long, builtin::Void})) {
      if ((chosen >> bit & 1) == 0) continue;
      exit.cases.push_back(builder_.integer(builtin::Int, static_cast<std::int64_t>(exit.cases.size())));
      exit.edges.push_back({block_ = builder_.add_block()});
      open_handler(type);
      region(depth / 2, result, after);
    }
    --handlers_;
    source += "}\n";
    function_.blocks[start].terminator = std::move(exit);
    block_ = after;
    write(result, builder_.add_argument(after, number, intern_text(module, "x")));
  }

  void statement(unsigned depth) {
    const unsigned choice = below(depth == 0 ? 6 : 13);
    if (choice == 0) declare();
    if (choice == 1) construct();
    if (choice == 2 || choice == 3) assign();
    if (choice == 4 || choice == 5) note();
    if (choice == 6 || choice == 7) loop(depth - 1);
    if (choice == 8 || choice == 9) branch(depth - 1);
    if (choice > 9) attempt(depth - 1);
  }

  void sequence(unsigned depth) {
    const std::size_t variables = variables_.size();
    const std::size_t outer = open_.size();
    source += "{\n";
    for (unsigned left = 1 + below(depth + 1); left > 0; --left) statement(depth);
    source += "}\n";
    close_down_to(outer);
    open_.resize(outer);
    variables_.resize(variables);
  }

  std::mt19937_64 random_;
  Function& function_ = module.functions[0];
  Builder builder_{module, function_};
  BlockId block_ = 0;
  Loop loop_;
  std::vector<Variable> variables_;
  std::vector<ValueId> open_;  ///< The objects that are alive, with `none` where a region begins.
  llvm::SmallSetVector<ValueId, 8> exposed_;
  unsigned names_ = 0, body_ = 0, handlers_ = 0;
};

constexpr const char* one_try = R"ir(entry "f"() -> void {
start:
  call "before()"
  %0: int = call "try"
  switch %0, 0: body, handler
body:
  call "try body"
  call "inside()"
  call "end try"
  jump after
handler:
  call "catch"
  call "end try"
  jump after
after:
  return
})ir";

}  // namespace

TEST_CASE("the text of random functions catches what their source does") {
  std::string source = tries_prelude;
  std::string checks;
  for (std::uint64_t seed = 0; seed < case_count(24); ++seed) {
    INFO("seed ", seed);
    const std::string number = std::to_string(seed);
    const PassOptions options = {.control = static_cast<Control>(seed % 3), .verify = true};
    TryProgram program(seed);
    Diagnostics diagnostics;
    optimize(program.module, options, diagnostics);
    source += "unsigned source" + number + "() {\n" + program.source + "}\n";
    source += "unsigned f" + number + "() " + emit_cpp(program.module, 0, options, {}).body + "\n";
    checks.append("check(\"f" + number).append("\", source" + number).append(", f" + number + ");\n");
  }
  check_program(source + "int main() {\n" + checks + "return failures != 0;\n}\n", {});
}

TEST_CASE("the verifier finds a way out of a region that has no mark") {
  Module module = parse_module(one_try);
  verify(module);
  module.functions[0].blocks[1].operations.pop_back();
  CHECK_THROWS_WITH_AS(verify(module), doctest::Contains("different regions meet"), std::logic_error);
}

TEST_CASE("a call that has crossed the brace of a try is an error") {
  const Module module = parse_module(one_try);
  structure::Body body = structure::structure(module, module.functions[0], Control::Structured);
  structure::check_try_regions(body);
  std::swap(body.statements[0], body.statements[1].body[0].body[1]);
  CHECK_THROWS_WITH_AS(structure::check_try_regions(body), doctest::Contains("crossed"), std::logic_error);
}

TEST_CASE("C has no try") {
  Module module = parse_module(one_try);
  module.functions[0].blocks[0].operations.erase(module.functions[0].blocks[0].operations.begin());
  module.functions[0].blocks[1].operations.erase(module.functions[0].blocks[1].operations.begin() + 1);
  CHECK_THROWS_WITH_AS(emit_c(module, {}), doctest::Contains("'try'"), InputError);
}

}  // namespace stagecraft::ir
