// A function of the IR, behind the interface that plug-ins see.
#pragma once

#include <llvm/Support/Allocator.h>
#include <llvm/Support/StringSaver.h>
#include <stagecraft/plugin.h>

#include <llvm/ADT/StringMap.h>
#include "passes/ir/builder.h"
#include "passes/ir/uses.h"

namespace stagecraft::plugins {

namespace api = stage::plugin;

/// Checks every argument, and throws std::invalid_argument for a wrong one.
class FunctionView final : public api::Function {
 public:
  FunctionView(ir::Module& module, ir::Function& function);
  ~FunctionView() = default;

  /// Carries out the insertions and replacements.
  void commit();

  const char* name() const override { return function_.name.c_str(); }
  bool is_entry() const override { return function_.is_entry; }
  const char* result_type() const override { return type_text(function_.result.type); }
  api::List<api::Value> parameters() const override { return list_of(parameters_); }
  unsigned block_count() const override { return function_.blocks.size(); }
  api::List<api::Value> arguments(api::Block block) const override { return list_of(at(block).arguments); }
  api::List<api::Value> operations(api::Block block) const override;
  api::Exit exit(api::Block block) const override;
  const char* opcode(api::Value value) const override;
  const char* type(api::Value value) const override { return type_text(at(value).type); }
  api::List<api::Value> operands(api::Value value) const override { return list_of(at(value).operands); }
  const char* name(api::Value value) const override;
  const char* text(api::Value value) const override;
  api::Value constant(const char* type, const char* number) override;
  api::Value insert(api::Value next, const char* opcode, const char* type, api::List<api::Value> operands,
                    const char* text) override;
  void replace(api::Value old_value, api::Value new_value) override;
  [[noreturn]] void refuse(api::Value value, const char* message) const override;

 private:
  const ir::Value& at(api::Value value) const;
  const ir::Block& at(api::Block block) const;
  ir::ValueId id_of(api::Value value) const;
  ir::TypeId type_named(llvm::StringRef text);
  /// The copy ends in a zero.
  const char* saved(llvm::StringRef text) const { return texts_.save(text).data(); }
  const char* type_text(ir::TypeId type) const;
  api::List<api::Value> list_of(llvm::ArrayRef<ir::ValueId> ids) const;
  std::vector<ir::ValueId> with_insertions(const std::vector<ir::ValueId>& operations) const;

  ir::Module& module_;
  ir::Function& function_;
  ir::Builder builder_;
  std::vector<ir::ValueId> parameters_;
  llvm::DenseMap<ir::ValueId, std::vector<ir::ValueId>> inserted_before_;
  ir::Replacements replacements_;
  llvm::StringMap<ir::TypeId> types_by_text_;
  mutable llvm::BumpPtrAllocator memory_;
  mutable llvm::UniqueStringSaver texts_{memory_};
};

}  // namespace stagecraft::plugins
