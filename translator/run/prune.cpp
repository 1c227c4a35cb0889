#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/IPO/Internalize.h>

#include "translator/run/llvm_passes.h"

namespace stagecraft::run {
namespace {

constexpr llvm::StringRef request_entries = "_ZN5stage6engine15request_entriesEv";

struct Initializer {
  std::pair<std::uint64_t, std::size_t> order;  ///< Its priority, and its position.
  llvm::Function* function;
  const llvm::GlobalValue* variable;  ///< Null if it always runs.
  Licence licence = Licence::Promise;
};

/// Takes the initializers out of llvm.global_ctors, in the order in which they run.
std::vector<Initializer> take_initializers(const GeneratedIr& ir, const TwoStageProgram& program) {
  const bool has_promises =
      !program.promised_globals.empty() ||
      llvm::any_of(program.licences, [](const LicensedSpan& span) { return span.licence >= Licence::Object; });
  std::vector<Initializer> initializers;
  llvm::GlobalVariable* const list = ir.module->getNamedGlobal("llvm.global_ctors");
  if (list == nullptr) return initializers;
  for (const llvm::Value* operand : list->getInitializer()->operands()) {
    const auto* entry = llvm::cast<llvm::Constant>(operand);
    const std::uint64_t priority = llvm::cast<llvm::ConstantInt>(entry->getOperand(0))->getZExtValue();
    auto* const function = llvm::cast<llvm::Function>(entry->getOperand(1));
    const llvm::GlobalValue* variable = llvm::dyn_cast<llvm::GlobalValue>(entry->getOperand(2));
    const bool is_generated = function->getName().starts_with("_GLOBAL__") || function->getName().starts_with("__cxx_");
    if (!is_generated) continue;  // The user's [[gnu::constructor]].
    if (const std::uint64_t index = priority - GeneratedIr::first_priority; index < ir.globals.size()) {
      variable = ir.module->getNamedGlobal(ir.globals[index]);
      if (variable == nullptr) continue;
    }
    const std::string symbol = variable != nullptr ? variable->getName().str() : "";
    const DeclaredGlobal declared = ir.declared.lookup(symbol);
    const bool is_guarded = declared.is_steady && !program.promised_globals.contains(symbol);
    // Only code with a licence can get at any other global. A library's may set up state without being named.
    if (is_guarded ? program.unsteady_globals.contains(symbol) && !has_promises : !has_promises) continue;
    const bool is_licensed = !is_guarded || program.unsteady_globals.contains(symbol);
    initializers.push_back({{priority, initializers.size()},
                            function,
                            declared.is_users || declared.is_steady ? variable : nullptr,
                            is_licensed ? Licence::Promise : Licence::None});
  }
  list->eraseFromParent();
  std::ranges::sort(initializers, {}, &Initializer::order);
  return initializers;
}

void mark_reachable(const llvm::Constant& root, llvm::DenseSet<const llvm::Constant*>& reached) {
  std::vector<const llvm::Constant*> work;
  const auto reach = [&](const llvm::Value* value) {
    const auto* constant = llvm::dyn_cast<llvm::Constant>(value);
    if (constant != nullptr && !llvm::isa<llvm::ConstantData>(constant) && reached.insert(constant).second)
      work.push_back(constant);
  };
  reach(&root);
  while (!work.empty()) {
    const llvm::Constant* const constant = work.back();
    work.pop_back();
    llvm::for_each(constant->operand_values(), reach);
    if (const auto* function = llvm::dyn_cast<llvm::Function>(constant))
      for (const llvm::BasicBlock& block : *function)
        for (const llvm::Instruction& instruction : block) llvm::for_each(instruction.operand_values(), reach);
  }
}

/// The engine's allocator serves the whole process. A library's own copies of templates serve as well as ours.
void drop_replaced_bodies(llvm::Module& module) {
  for (llvm::Function& function : module) {
    const llvm::StringRef name = function.getName();
    const bool allocates = llvm::is_contained({"_Znw", "_Zna", "_Zdl", "_Zda"}, name.take_front(4)) &&
                           llvm::is_contained({"m", "mSt11align_val_t", "mRKSt9nothrow_t", "Pv", "Pvm",
                                               "PvSt11align_val_t", "PvmSt11align_val_t"},
                                              name.drop_front(4));
    if (allocates ||
        (function.hasAvailableExternallyLinkage() && !function.hasFnAttribute(llvm::Attribute::AlwaysInline))) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
  }
}

void define_initialize_globals(llvm::Module& module, const std::vector<Initializer>& initializers,
                               llvm::DenseSet<const llvm::Constant*>& reached, SourceMap& sources) {
  const auto is_needed = [&](const Initializer& initializer) {
    return initializer.variable == nullptr || reached.contains(initializer.variable);
  };
  for (std::size_t before = 0; before != reached.size();) {
    before = reached.size();
    for (const Initializer& initializer : llvm::reverse(initializers))
      if (is_needed(initializer)) mark_reachable(*initializer.function, reached);
  }
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Function* const function = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                                          llvm::Function::ExternalLinkage, initialize_globals, module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", function));
  const auto announce = [&](Licence licence, std::size_t number) {
    builder.CreateStore(builder.getInt32(static_cast<std::uint32_t>(licence)),
                        module.getOrInsertGlobal("stage_licence", builder.getInt32Ty()));
    builder.CreateStore(builder.getInt32(number), module.getOrInsertGlobal("stage_initializing", builder.getInt32Ty()));
  };
  for (const Initializer& initializer : initializers) {
    if (!is_needed(initializer)) continue;
    announce(initializer.licence, sources.findings.initialized.size());
    sources.findings.initialized.push_back(initializer.variable != nullptr ? initializer.variable->getName().str()
                                                                           : "");
    builder.CreateCall(initializer.function)->setIsNoInline();
  }
  announce(Licence::None, 0);
  builder.CreateRetVoid();
}

}  // namespace

void prune(GeneratedIr& ir, const std::set<std::string>& exported, SourceMap& sources) {
  llvm::Module& module = *ir.module;
  const std::vector<Initializer> initializers = take_initializers(ir, sources.program());
  for (const llvm::GlobalValue& value : module.global_values())
    if (value.hasWeakAnyLinkage() || value.hasExternalWeakLinkage()) ir.replaceable.insert(value.getName());
  for (const char* name : {"llvm.global_dtors", "llvm.used", "llvm.compiler.used", "llvm.global.annotations"})
    if (llvm::GlobalVariable* list = module.getNamedGlobal(name)) list->eraseFromParent();
  drop_replaced_bodies(module);

  const auto is_root = [&](const llvm::GlobalValue& value) {
    return value.getName() == request_entries || value.getName() == initialize_globals ||
           (value.getName() != "main" && exported.contains(value.getName().str()));
  };
  llvm::DenseSet<const llvm::Constant*> reached;
  for (const llvm::GlobalValue& value : module.global_values())
    if (is_root(value)) mark_reachable(value, reached);
  define_initialize_globals(module, initializers, reached, sources);

  for (llvm::GlobalAlias& alias : llvm::make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    if (!is_root(alias)) alias.eraseFromParent();
  }
  llvm::internalizeModule(module, [&](const llvm::GlobalValue& value) {
    // An inline variable is one object with that of a linked library.
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&value);
    return is_root(value) || (variable != nullptr && variable->hasLinkOnceLinkage() && !variable->isConstant());
  });
}

void list_globals(llvm::Module& module) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::StructType* const entry = llvm::StructType::get(builder.getPtrTy(), machine_word(module, 0)->getType());
  std::vector<llvm::GlobalVariable*> objects;
  if (module.getFunction("_ZN5stage6engine11find_objectEPKvPS2_Pm") != nullptr)
    for (llvm::GlobalVariable& global : module.globals())
      if (global.hasInitializer() && !global.isThreadLocal() && !global.getName().starts_with("_ZT"))
        objects.push_back(&global);

  std::vector<llvm::Constant*> entries;
  entries.reserve(objects.size() + 1);
  for (llvm::GlobalVariable* global : objects) {
    entries.push_back(llvm::ConstantStruct::get(
        entry, global, machine_word(module, module.getDataLayout().getTypeAllocSize(global->getValueType()))));
  }
  entries.push_back(llvm::Constant::getNullValue(entry));
  llvm::ArrayType* const type = llvm::ArrayType::get(entry, entries.size());
  auto* const table = llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal("stage_globals", type));
  table->setInitializer(llvm::ConstantArray::get(type, entries));
  table->setConstant(true);

  // A byte of padding keeps a pointer just past one object from pointing into the next.
  for (llvm::GlobalVariable* global : objects) {
    llvm::Constant* const contents = llvm::ConstantStruct::getAnon({global->getInitializer(), builder.getInt8(0)});
    auto* const padded = new llvm::GlobalVariable(module, contents->getType(), global->isConstant(),
                                                  global->getLinkage(), contents, "", global);
    padded->copyAttributesFrom(global);
    padded->setComdat(global->getComdat());
    padded->takeName(global);
    global->replaceAllUsesWith(padded);
    global->eraseFromParent();
  }
}

}  // namespace stagecraft::run
