#include "translator/plugins/plugins.h"

#include <dlfcn.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/CrashRecoveryContext.h>

#include <deque>
#include <filesystem>

#include "passes/ir/verify.h"
#include "passes/registry.h"
#include "translator/plugins/function_view.h"

namespace stagecraft::plugins {
namespace {

/// Runs a plug-in's code, and blames `culprit` for what goes wrong in it.
void run_as(const std::string& file, const std::string& culprit, llvm::function_ref<void()> work) {
  std::optional<InputError> error;
  llvm::CrashRecoveryContext::Enable();
  const auto restore = llvm::make_scope_exit(llvm::CrashRecoveryContext::Disable);
  const bool has_survived = llvm::CrashRecoveryContext().RunSafely([&] {
    try {
      work();
    } catch (const InputError& refusal) {
      const Diagnostic& said = refusal.errors().front();
      error = InputError(said.place, said.message, {{{file}, "this comes from " + culprit}});
    } catch (const std::exception& fault) {
      error = InputError({file}, culprit + " failed: " + fault.what());
    } catch (...) {
      error = InputError({file}, culprit + " threw an exception");
    }
  });
  if (!has_survived) throw InputError({file}, culprit + " crashed");
  if (error) throw InputError(error->errors());
}

class TextOutput final : public api::Output {
 public:
  void write(const char* more) override { text += more; }

  std::string text;
};

class PluginRegistry final : public api::Registry {
 public:
  PluginRegistry(std::string file, PassOptions& options, std::map<std::string, BackEnd>& back_ends)
      : file_(std::move(file)), options_(options), back_ends_(back_ends) {}

  void add_pass(const char* name, const char* summary, void (*run)(api::Function&)) override {
    if (llvm::any_of(registered_passes(options_), [&](const NamedPass& other) { return other.name == name; }))
      throw std::invalid_argument("there is a pass '" + std::string(name) + "' already");
    const auto run_on_all = [file = file_, culprit = "the pass '" + std::string(name) + "'", run](
                                ir::Module& module, const PassOptions& /*options*/, Diagnostics& /*diagnostics*/) {
      for (ir::Function& function : module.functions)
        run_as(file, culprit, [&] {
          FunctionView view(module, function);
          run(view);
          view.commit();
          ir::verify(module, function);
        });
    };
    options_.added_passes.push_back({name, summary, run_on_all});
  }

  void add_back_end(const char* name, void (*emit)(api::List<const api::Function*>, api::Output&)) override {
    const auto emit_all = [file = file_, culprit = "the back end '" + std::string(name) + "'",
                           emit](const ir::Module& finished) {
      ir::Module module = finished;  // A view may add to it.
      std::deque<FunctionView> views;
      std::vector<const api::Function*> functions;
      functions.reserve(module.functions.size());
      for (ir::Function& function : module.functions) functions.push_back(&views.emplace_back(module, function));
      TextOutput out;
      run_as(file, culprit, [&] { emit({functions.data(), static_cast<unsigned>(functions.size())}, out); });
      return out.text;
    };
    if (!back_ends_.emplace(name, emit_all).second)
      throw std::invalid_argument("there is a back end '" + std::string(name) + "' already");
  }

 private:
  std::string file_;
  PassOptions& options_;
  std::map<std::string, BackEnd>& back_ends_;
};

}  // namespace

void load_plugin(const std::string& file, PassOptions& options, std::map<std::string, BackEnd>& back_ends) {
  void* const library = dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw InputError({file}, std::string("this plug-in cannot be loaded: ") + dlerror());
  auto* const start = reinterpret_cast<decltype(&stagecraft_plugin_1)>(dlsym(library, "stagecraft_plugin_1"));
  if (start == nullptr)
    throw InputError({file}, "this defines no 'stagecraft_plugin_1'; build it with this tool's <stagecraft/plugin.h>");
  PluginRegistry registry(file, options, back_ends);
  run_as(file, "the plug-in", [&] { start(registry); });
}

}  // namespace stagecraft::plugins
