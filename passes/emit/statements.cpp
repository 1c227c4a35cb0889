// The statements that steer control.
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>

#include "passes/emit/form_marks.h"
#include "passes/emit/function_printer.h"
#include "passes/ir/openmp.h"
#include "passes/ir/queries.h"

namespace stagecraft::emit {

using ir::none;
using ir::Opcode;
using structure::Kind;

namespace {

bool has_continue(const structure::Statements& statements) {
  return llvm::any_of(statements, [](const structure::Statement& each) {
    return each.kind == Kind::Continue ||
           (!each.is_loop() && (has_continue(each.body) || has_continue(each.otherwise)));
  });
}

}  // namespace

void FunctionPrinter::print_sequence(const Statements& statements) {
  const Statement* previous = nullptr;
  for (llvm::ArrayRef<Statement> rest = statements; !rest.empty();) {
    std::size_t printed = 0;
    const std::vector<LocalId> locals = declarations_.before.lookup(rest.data());
    for (const LocalId& local : locals) {
      if (&local == &locals.back()) printed = print_filled_array(local, rest);
      if (printed == 0) add(declaration(local) + ";");
    }
    if (printed == 0) print_statement(rest[printed++], previous);
    previous = &rest[printed - 1];
    rest = rest.drop_front(printed);
  }
}

void FunctionPrinter::print_block(const Statements& statements) {
  const std::size_t scope = names_->open_scope();
  ++depth_;
  print_sequence(statements);
  --depth_;
  names_->close_scope(scope);
}

bool FunctionPrinter::may_declare(const Statements& statements) const {
  return llvm::any_of(statements, [&](const Statement& each) {
    return declarations_.before.contains(&each) || declared_by(each) != none ||
           (each.kind == Kind::Assign && expressions_[each.value].opcode == Opcode::Construct);
  });
}

bool FunctionPrinter::starts_with(const Statement& statement, std::string_view start) const {
  return statement.kind == Kind::Assign && expressions_[statement.value].opcode == Opcode::Call &&
         module_.forms[expressions_[statement.value].index].text.starts_with(start);
}

bool FunctionPrinter::fits_on_one_line(const Statements& statements) const {
  return statements.size() == 1 && !may_declare(statements) && !starts_with(statements[0], "#") &&
         !starts_with(statements[0], "_Pragma") &&
         (statements[0].kind == Kind::Assign || statements[0].kind >= Kind::Break);
}

/// Writes a head such as `if (c)` and the statement's body. Returns whether it leaves a brace open.
bool FunctionPrinter::print_controlled(const std::string& head, const Statement& statement, bool needs_braces) {
  if (needs_braces || !fits_on_one_line(statement.body)) {
    add(head + " {", statement.place);
    print_block(statement.body);
    return true;
  }
  constexpr std::size_t longest_line = 100;
  add(head, statement.place);
  print_block(statement.body);
  const std::string& only = lines_.back().text;
  if ((2 * std::size_t{depth_}) + size_without_notes(head) + size_without_notes(only) < longest_line) {
    lines_.end()[-2].text += " " + only;
    lines_.pop_back();
  }
  return false;
}

void FunctionPrinter::print_if(const Statement& statement) {
  const Statement* branch = &statement;
  for (std::string head = "if (";; head = "} else if (") {
    const bool is_alone = branch == &statement && branch->otherwise.empty();
    if (!print_controlled(head + caption(*branch, printer_.value(branch->value).text) + ")", *branch, !is_alone))
      return;
    const Statements& rest = branch->otherwise;
    if (rest.size() != 1 || rest[0].kind != Kind::If || declarations_.before.contains(rest.data())) break;
    branch = rest.data();
  }
  if (!branch->otherwise.empty()) {
    add("} else {");
    print_block(branch->otherwise);
  }
  add("}");
}

void FunctionPrinter::print_switch(const Statement& statement) {
  ValueId subject = statement.value;
  if (expressions_[subject].opcode == Opcode::Convert && expressions_[subject].type == ir::builtin::Int) {
    const ValueId inner = expressions_[subject].operands[0];
    const auto is_character = [&](const Statement& each) {
      return llvm::all_of(each.labels,
                          [&](ValueId label) { return ir::constant_of(expressions_.function(), label)->ult(128); });
    };
    const TypeId narrow = expressions_[inner].type;
    if (ir::is_integer(module_.types, narrow) && module_.types[narrow].bits < module_.types[ir::builtin::Int].bits &&
        llvm::all_of(statement.body, is_character))
      subject = inner;
  }
  const TypeId type = expressions_[subject].type;
  add("switch (" + caption(statement, printer_.value(subject).text) + ") {", statement.place);
  ++depth_;
  for (const Statement& each : statement.body) {
    for (const ValueId label : each.labels) {
      const llvm::APInt bits = ir::constant_of(expressions_.function(), label)->zextOrTrunc(module_.types[type].bits);
      add("case " + caption(each, spelling_.loose_constant(type, bits).text) + ":");
    }
    if (each.labels.empty()) add("default:");
    const bool needs_braces = may_declare(each.body);
    if (needs_braces) lines_.back().text += " {";
    print_block(each.body);
    if (structure::falls_through(each.body)) lines_.push_back({depth_ + 1, "break;"});
    if (needs_braces) add("}");
  }
  if (module_.types[type].kind == ir::TypeKind::Enum && !statement.body.back().labels.empty()) {
    add("default:");
    lines_.push_back({depth_ + 1, "break;"});
  }
  --depth_;
  add("}");
}

/// Those before the loop. Returns those that go inside it.
Lines FunctionPrinter::print_pragmas(const Statement& loop) {
  Lines inside;
  const auto found = body_.advice.find(loop.index);
  if (found == body_.advice.end()) return inside;
  const structure::LoopAdvice& advice = found->second;
  for (const ir::TextId id : advice.pragmas) {
    std::string text = llvm::StringRef(module_.texts[id]).rtrim("\\ \t\n\r").str();
    std::ranges::replace_if(text, llvm::isSpace, ' ');
    if (text == ir::openmp_inner_loop) continue;
    if (text == ir::openmp_loop || text == ir::openmp_block) text = source_directive(loop);
    const bool applies = !text.starts_with("omp") || is_counted(loop);
    if (text.starts_with(ir::inside_loop))
      inside.push_back({depth_ + 1, "#pragma " + text.substr(ir::inside_loop.size())});
    else
      add((applies ? "#pragma " : "// Not a counted loop, so without: #pragma ") + text);
  }
  if (!advice.parallel || !advice.pragmas.empty() || !is_counted(loop)) return inside;
  if (const std::string directive = parallel_directive(loop, *advice.parallel); !directive.empty())
    add("#pragma " + directive);
  return inside;
}

void FunctionPrinter::print_loop(const Statement& loop) {
  const Lines pragmas = print_pragmas(loop);
  const auto is_block = [&](ir::TextId text) { return module_.texts[text] == ir::openmp_block; };
  if (const auto advice = body_.advice.find(loop.index);
      advice != body_.advice.end() && llvm::any_of(advice->second.pragmas, is_block)) {
    // An early end of the block's work is a `continue`, which needs a loop around it.
    const bool continues = has_continue(loop.body);
    add(continues ? "do {" : "{", loop.place);
    print_block(loop.body);
    return add(continues ? "} while (0);" : "}");
  }
  const auto head_at = static_cast<std::ptrdiff_t>(lines_.size());
  const auto add_pragmas =
      llvm::make_scope_exit([&] { lines_.insert(lines_.begin() + head_at + 1, pragmas.begin(), pragmas.end()); });
  if (loop.kind == Kind::DoWhile) {
    print_controlled("do", loop, true);
    return add("} while (" + caption(loop, printer_.value(loop.value).text) + ");", expressions_[loop.value].place);
  }
  const std::size_t scope = names_->open_scope();
  const std::string start = loop.start.empty() ? "" : caption(loop.start[0], simple_statement(loop.start[0]));
  const std::string test = loop.value == none ? spelling_.constant(ir::builtin::Bool, llvm::APInt(1, 1)).text
                                              : caption(loop, printer_.value(loop.value).text);
  const std::string head = loop.step.empty() ? "while (" + test + ")"
                                             : "for (" + start + "; " + test + "; " +
                                                   caption(loop.step[0], simple_statement(loop.step[0])) + ")";
  if (print_controlled(head, loop, !pragmas.empty())) add("}");
  names_->close_scope(scope);
}

bool FunctionPrinter::never_returns(const Statement* statement) const {
  if (!statement || statement->kind != Kind::Assign || expressions_[statement->value].opcode != Opcode::Call)
    return false;
  llvm::StringRef text = module_.forms[expressions_[statement->value].index].text;
  text.consume_front("::");
  text.consume_front("std::");
  const llvm::StringRef word = text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  return llvm::is_contained({"throw", "goto", "abort", "exit", "_Exit", "quick_exit", "terminate", "__assert_fail"},
                            word);
}

void FunctionPrinter::print_statement(const Statement& statement, const Statement* previous) {
  spelling_.move_to(statement.place);
  switch (statement.kind) {
    case Kind::Assign:
      if (adoptions_.contains(&statement) || expressions_.try_mark(statement.value) != ir::TryMark::None) return;
      if (starts_with(statement, ir::openmp_declaration)) return;
      if (starts_with(statement, ir::pragma_start)) return add(simple_statement(statement));
      if (starts_with(statement, ir::openmp_start)) {
        refuse_lone_directive(statement.place);
        return static_cast<void>(waiting_directive_ = simple_statement(statement));
      }
      return add(caption(statement, simple_statement(statement)) + ";", statement.place);
    case Kind::If:
      return print_if(statement);
    case Kind::Switch:
      return is_try(statement, expressions_) ? print_try(statement) : print_switch(statement);
    case Kind::While:
    case Kind::DoWhile:
      return print_loop(statement);
    case Kind::Scope:
      // A label needs a statement.
      if (!may_declare(statement.body) && !statement.body.empty()) return print_sequence(statement.body);
      if (previous && previous->kind == Kind::Label)
        lines_.back().text += " {";
      else
        add("{");
      print_block(statement.body);
      return add("}");
    case Kind::Break:
    case Kind::Leave:
      return add("break;", statement.place);
    case Kind::Continue:
      return add("continue;", statement.place);
    case Kind::Return:
      return add(caption(statement, return_statement(statement)) + ";", statement.place);
    case Kind::Unreachable:
      if (never_returns(previous)) return;
      if (!spelling_.is_c()) return add("__builtin_unreachable();", statement.place);
      [[fallthrough]];
    case Kind::Trap:
      return add(spelling_.library_name("stdlib", "abort") + "();", statement.place);
    case Kind::Label:
      return add("state_" + std::to_string(statement.index) + ":");
    case Kind::Goto:
      return add("goto state_" + std::to_string(statement.index) + ";", statement.place);
    case Kind::Case:
    case Kind::Try:
      return;
  }
}

}  // namespace stagecraft::emit
