#include "translator/by_value/program/split_vectors.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace stagecraft::by_value {
namespace {

constexpr llvm::StringRef lane_metadata = "stagecraft.lane";

unsigned lane_count(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 0;
}

/// The vector instructions give the second operand for a NaN, as `a < b ? a : b` does.
std::optional<llvm::CmpInst::Predicate> test_of_extremum(llvm::StringRef intrinsic) {
  if (!intrinsic.starts_with("llvm.x86.sse") && !intrinsic.starts_with("llvm.x86.avx.")) return {};
  if (intrinsic.contains(".min.p")) return llvm::CmpInst::FCMP_OLT;
  if (intrinsic.contains(".max.p")) return llvm::CmpInst::FCMP_OGT;
  return {};
}

class VectorSplitter {
 public:
  explicit VectorSplitter(llvm::Instruction& operation) : operation_(operation), out_(&operation) {}

  /// Null if the operation is of another kind.
  llvm::Value* split() {
    llvm::Type* type = operation_.getType();
    const unsigned count = lane_count(type);
    if (llvm::isa<llvm::BitCastInst>(operation_) && count != lane_count(operation_.getOperand(0)->getType()))
      return through_memory();
    llvm::Value* whole = llvm::PoisonValue::get(type);
    for (unsigned lane = 0; lane < count; ++lane) {
      llvm::Value* part = compute(lane);
      if (part == nullptr) return nullptr;
      whole = out_.CreateInsertElement(whole, part, lane);
    }
    return count != 0 ? whole : nullptr;
  }

 private:
  /// The evaluator's memory takes values apart, and puts them together.
  llvm::Value* through_memory() {
    llvm::Value* source = operation_.getOperand(0);
    if (source->getType()->getScalarSizeInBits() < 8 || operation_.getType()->getScalarSizeInBits() < 8) return nullptr;
    llvm::BasicBlock& start = operation_.getFunction()->getEntryBlock();
    llvm::AllocaInst* bytes = llvm::IRBuilder<>(&start, start.begin()).CreateAlloca(source->getType());
    out_.CreateStore(source, bytes);
    return out_.CreateLoad(operation_.getType(), bytes);
  }

  llvm::Value* operand(unsigned index, unsigned lane) {
    llvm::Value* whole = operation_.getOperand(index);
    return whole->getType()->isVectorTy() ? out_.CreateExtractElement(whole, lane) : whole;
  }

  llvm::Value* compute(unsigned lane) {
    llvm::Type* type = operation_.getType()->getScalarType();
    if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&operation_)) {
      const int chosen = shuffle->getMaskValue(lane);
      const unsigned count = lane_count(shuffle->getOperand(0)->getType());
      return chosen < 0 ? llvm::PoisonValue::get(type) : operand(chosen / count, chosen % count);
    }
    if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&operation_)) return compute_intrinsic(*call, lane);
    if (!llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CmpInst, llvm::CastInst, llvm::SelectInst,
                   llvm::FreezeInst>(operation_))
      return nullptr;
    llvm::Instruction* scalar = operation_.clone();
    scalar->mutateType(type);
    for (unsigned index = 0; index < scalar->getNumOperands(); ++index) scalar->setOperand(index, operand(index, lane));
    scalar->setMetadata(lane_metadata, llvm::MDNode::get(out_.getContext(), {}));
    return out_.Insert(scalar);
  }

  llvm::Value* compute_intrinsic(const llvm::IntrinsicInst& call, unsigned lane) {
    if (const auto test = test_of_extremum(call.getCalledFunction()->getName())) {
      llvm::Value* a = operand(0, lane);
      llvm::Value* b = operand(1, lane);
      return out_.CreateSelect(out_.CreateFCmp(*test, a, b), a, b);
    }
    // A root is left out: that of <cmath> may set errno.
    const llvm::Intrinsic::ID id = call.getIntrinsicID();
    if (id != llvm::Intrinsic::fma && id != llvm::Intrinsic::fabs) return nullptr;
    llvm::SmallVector<llvm::Value*, 3> arguments;
    for (unsigned index = 0; index < call.arg_size(); ++index) arguments.push_back(operand(index, lane));
    return out_.CreateIntrinsic(id, {arguments[0]->getType()}, arguments);
  }

  llvm::Instruction& operation_;
  llvm::IRBuilder<> out_;
};

}  // namespace

void split_vectors(llvm::Function& function) {
  std::vector<llvm::Instruction*> operations;
  for (llvm::Instruction& each : llvm::instructions(function))
    if (each.getType()->isVectorTy() || llvm::isa<llvm::BitCastInst>(each)) operations.push_back(&each);
  for (llvm::Instruction* operation : operations) {
    if (llvm::Value* lanes = VectorSplitter(*operation).split()) {
      operation->replaceAllUsesWith(lanes);
      operation->eraseFromParent();
    }
  }
}

bool is_lane_of_vector(const llvm::Instruction& instruction) { return instruction.hasMetadata(lane_metadata); }

}  // namespace stagecraft::by_value
