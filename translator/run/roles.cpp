#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

std::vector<const llvm::Function*> engine_functions(const llvm::Module& module,
                                                    std::initializer_list<llvm::StringRef> mangled_names) {
  std::vector<const llvm::Function*> functions;
  for (const llvm::StringRef name : mangled_names)
    if (const llvm::Function* function = module.getFunction(("_ZN5stage6engine" + name).str()))
      functions.push_back(function);
  return functions;
}

}  // namespace

Reach::Reach(llvm::Module& module, std::vector<const llvm::Function*> seeds,
             const llvm::DenseMap<const llvm::Function*, Origin>& origins)
    : functions_(seeds.begin(), seeds.end()) {
  llvm::DenseMap<const llvm::FunctionType*, std::vector<const llvm::Function*>> indirect_callers;
  for (const llvm::Function& function : module)
    for (const llvm::Instruction& instruction : llvm::instructions(function))
      if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction); call != nullptr && call->isIndirectCall())
        indirect_callers[call->getFunctionType()].push_back(&function);

  const auto add = [&](const llvm::Function* function) {
    if (functions_.insert(function).second) seeds.push_back(function);
  };
  while (!seeds.empty()) {
    const llvm::Function* const function = seeds.back();
    seeds.pop_back();
    for (const llvm::Use& use : function->uses()) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
      if (call != nullptr && call->isCallee(&use)) {
        add(call->getFunction());
      } else if (origins.at(function) != Origin::Header && indirect_.insert(function->getFunctionType()).second) {
        // The header hands its functions only to the engine.
        llvm::for_each(indirect_callers[function->getFunctionType()], add);
      }
    }
  }
}

bool Reach::contains(const llvm::CallBase& call) const {
  if (const auto* callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand())) return contains(*callee);
  return call.isIndirectCall() && indirect_.contains(call.getFunctionType());
}

llvm::DenseMap<const llvm::Function*, Origin> find_origins(const llvm::Module& module, const SourceMap& sources) {
  llvm::DenseMap<const llvm::Function*, Origin> origins;
  llvm::DenseMap<const llvm::DIFile*, Origin> by_file;
  for (const llvm::Function& function : module) {
    Origin origin = Origin::Library;
    if (const llvm::DISubprogram* source = function.getSubprogram()) {
      const auto [found, is_new] = by_file.try_emplace(source->getFile());
      if (is_new) found->second = sources.origin_of(source->getFilename().str());
      origin = found->second;
    }
    origins[&function] = origin;
  }
  return origins;
}

Roles::Roles(llvm::Module& module, const SourceMap& sources) : origins(find_origins(module, sources)) {
  tracing =
      Reach(module, engine_functions(module, {"4emitEPKjm", "4emitEPKjj", "6branchEv", "14reach_handlersEv"}), origins);
  branching = Reach(module, engine_functions(module, {"6branchEv"}), origins);
}

Place compiled_place(const llvm::DILocation& location) {
  return {location.getFilename().str(), location.getLine(), location.getColumn()};
}

}  // namespace stagecraft::run
