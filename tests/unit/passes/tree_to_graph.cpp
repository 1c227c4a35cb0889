#include "tests/unit/passes/tree_to_graph.h"

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"

namespace stagecraft::structure {
namespace {

class TreeLowering {
 public:
  TreeLowering(ir::Module& module, const Body& body, bool starts_from_the_right)
      : body_(body),
        function_(body.expressions.function()),
        builder_(module, function_),
        starts_from_the_right_(starts_from_the_right) {}

  ir::Function run() {
    block_ = builder_.add_block();
    for (ValueId id = 0; id < body_.expressions.size(); ++id)
      if (body_.expressions[id].opcode == Opcode::Parameter) store(id, id);
    lower(body_.statements);
    if (function_.result.type == ir::builtin::Void) builder_.return_from(block_);
    return std::move(function_);
  }

 private:
  ValueId slot_of(ValueId variable) {
    if (!slots_.contains(variable)) slots_[variable] = builder_.add_slot(body_.expressions[variable].type);
    return slots_[variable];
  }

  BlockId block_of(std::uint32_t label) {
    if (!labels_.contains(label)) labels_[label] = builder_.add_block();
    return labels_[label];
  }

  void store(ValueId variable, ValueId value) {
    builder_.append(block_, Opcode::Store, ir::builtin::Void, {slot_of(variable), value});
  }

  void go(BlockId target, BlockId next) {
    builder_.jump(block_, {target});
    block_ = next;
  }

  void test(ValueId condition, BlockId if_true, BlockId if_false) {
    const ValueId value = condition == none ? builder_.boolean(true) : evaluate(condition);
    builder_.branch(block_, value, {if_true}, {if_false});
  }

  ValueId evaluate(ValueId id) {
    ir::Value value = body_.expressions[id];
    if (body_.expressions.is_variable(id)) return builder_.append(block_, Opcode::Load, value.type, {slot_of(id)});
    if (ir::is_leaf(value.opcode)) return id;
    if (value.opcode == Opcode::Select) {
      const BlockId sides[] = {builder_.add_block(), builder_.add_block()};
      const BlockId after = builder_.add_block();
      test(value.operands[0], sides[0], sides[1]);
      for (const int side : {0, 1}) {
        block_ = sides[side];
        const ValueId result = evaluate(value.operands[1 + side]);
        builder_.jump(block_, {after, {result}});
      }
      block_ = after;
      return builder_.add_argument(after, value.type);
    }
    for (std::size_t i = 0; i < value.operands.size(); ++i) {
      ValueId& operand = value.operands[starts_from_the_right_ ? value.operands.size() - 1 - i : i];
      operand = evaluate(operand);
    }
    return builder_.append(block_, std::move(value));
  }

  void lower_side(const Statements& statements, BlockId start, BlockId after) {
    block_ = start;
    lower(statements);
    go(after, after);
  }

  void lower_switch(const Statement& statement) {
    const BlockId outer = std::exchange(after_switch_, builder_.add_block());
    ir::Terminator exit{.kind = ir::Exit::Switch, .value = evaluate(statement.value)};
    const BlockId start = block_;
    BlockId fallback = after_switch_;
    for (const Statement& each : statement.body) {
      const BlockId side = builder_.add_block();
      if (each.labels.empty()) fallback = side;
      exit.cases.insert(exit.cases.end(), each.labels.begin(), each.labels.end());
      exit.edges.append(each.labels.size(), {side});
      lower_side(each.body, side, after_switch_);
    }
    exit.edges.push_back({fallback});
    function_.blocks[start].terminator = std::move(exit);
    after_switch_ = outer;
  }

  void lower_loop(const Statement& loop) {
    lower(loop.start);
    const BlockId header = builder_.add_block();
    const BlockId body = builder_.add_block();
    const BlockId outer_step = std::exchange(step_, builder_.add_block());
    const BlockId outer_after = std::exchange(after_loop_, builder_.add_block());
    const BlockId outer_switch = std::exchange(after_switch_, none);
    go(loop.kind == Kind::While ? header : body, header);
    test(loop.value, body, after_loop_);
    lower_side(loop.body, body, step_);
    lower(loop.step);
    go(header, after_loop_);
    step_ = outer_step;
    after_loop_ = outer_after;
    after_switch_ = outer_switch;
  }

  void lower_statement(const Statement& statement) {
    switch (statement.kind) {
      case Kind::Assign:
        if (const ValueId value = evaluate(statement.value); statement.variable != none)
          store(statement.variable, value);
        return;
      case Kind::If: {
        const BlockId blocks[] = {builder_.add_block(), builder_.add_block(), builder_.add_block()};
        test(statement.value, blocks[0], blocks[1]);
        lower_side(statement.body, blocks[0], blocks[2]);
        return lower_side(statement.otherwise, blocks[1], blocks[2]);
      }
      case Kind::Switch:
        return lower_switch(statement);
      case Kind::While:
      case Kind::DoWhile:
        return lower_loop(statement);
      case Kind::Scope:
        return lower(statement.body);
      case Kind::Break:
      case Kind::Leave:
        return go(after_switch_ != none ? after_switch_ : after_loop_, builder_.add_block());
      case Kind::Continue:
        return go(step_, builder_.add_block());
      case Kind::Label:
        return go(block_of(statement.index), block_of(statement.index));
      case Kind::Goto:
        return go(block_of(statement.index), builder_.add_block());
      case Kind::Return: {
        const ValueId result = statement.value == none ? none : evaluate(statement.value);
        builder_.return_from(block_, result);
        break;
      }
      default:
        function_.blocks[block_].terminator.kind =
            statement.kind == Kind::Trap ? ir::Exit::Trap : ir::Exit::Unreachable;
    }
    block_ = builder_.add_block();
  }

  void lower(const Statements& statements) {
    for (const Statement& statement : statements) lower_statement(statement);
  }

  const Body& body_;
  ir::Function function_;
  ir::Builder builder_;
  bool starts_from_the_right_;
  BlockId block_ = 0, step_ = none, after_loop_ = none, after_switch_ = none;
  std::map<ValueId, ValueId> slots_;
  std::map<std::uint32_t, BlockId> labels_;
};

}  // namespace

ir::Function tree_to_graph(ir::Module& module, const Body& body, bool starts_from_the_right) {
  return TreeLowering(module, body, starts_from_the_right).run();
}

}  // namespace stagecraft::structure
