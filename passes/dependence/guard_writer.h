// Writes the code that runs before a parallel loop.
#pragma once

#include <map>

#include "passes/dependence/guard.h"
#include "passes/ir/builder.h"

namespace stagecraft::dependence {

/// Appends to a block, and goes on in a new one after each test.
class GuardWriter {
 public:
  /// A test that fails leads to `serial`.
  GuardWriter(ir::Builder& builder, const Nest& nest, ir::BlockId block, ir::BlockId serial);

  void write(const Guard& guard, const Independence& proof);

  ir::BlockId block() const { return block_; }
  /// An invariant value, computed here if the loop computes it itself.
  ir::ValueId ahead(ir::ValueId id);
  /// The values that `ahead` has computed, by their originals.
  const std::map<ir::ValueId, ir::ValueId>& computed_ahead() const { return ahead_; }
  /// As a `long`.
  ir::ValueId evaluate(const Polynomial& polynomial);
  ir::ValueId convert(ir::ValueId id, ir::TypeId type);

 private:
  ir::ValueId append(ir::Opcode opcode, ir::TypeId type, llvm::ArrayRef<ir::ValueId> operands);
  ir::TypeId wide_type() { return builder_.module().types.wide_integer(true); }
  void test(ir::ValueId condition);
  void test_limits(ir::ValueId atom, const Bounds& limits);
  void test_not_negative(const Polynomial& condition);
  void test_work(const Guard& guard);
  void test_apart(const Independence& proof, ir::ValueId a, ir::ValueId b);

  ir::Builder& builder_;
  const Nest& nest_;
  ir::BlockId block_;
  ir::BlockId serial_;
  std::map<ir::ValueId, ir::ValueId> ahead_;
  std::map<std::tuple<ir::Opcode, ir::TypeId, std::vector<ir::ValueId>>, ir::ValueId> written_;
};

}  // namespace stagecraft::dependence
