#include "translator/driver/opt.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FormatVariadic.h>

#include "passes/ir/text.h"
#include "passes/ir/uses.h"
#include "passes/ir/verify.h"
#include "passes/registry.h"
#include "translator/driver/files.h"
#include "translator/driver/render.h"
#include "translator/driver/source_text.h"

namespace stagecraft {
namespace {

ir::Module read_module(const std::string& file) {
  std::string text = read_file(file);
  std::erase(text, '\r');
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  try {
    ir::Module module = ir::parse_module(text);
    ir::verify(module);
    module.places[0] = {file};
    for (ir::Function& function : module.functions) {
      ir::remove_unreachable_blocks(function);
      ir::compact(function);
    }
    return module;
  } catch (const std::logic_error& fault) {
    llvm::StringRef message = fault.what();
    unsigned line = 0;
    if (message.consume_front("line ") && !message.consumeInteger(10, line)) message.consume_front(": ");
    throw InputError({file, line, line != 0 ? 1U : 0U}, message.str());
  }
}

}  // namespace

std::string emit_module(const ir::Module& module, const Options& options, const Layout& layout,
                        Diagnostics& diagnostics) {
  switch (options.emit) {
    case Emit::Ir:
      return ir::to_text(module);
    case Emit::Cfg:
      return emit_cfg(module, options.passes);
    case Emit::C:
      return layout.declarations(emit_c(module, options.passes));
    case Emit::Cuda:
      return layout.declarations(emit_cuda(module, options.passes, diagnostics));
    case Emit::Added:
      return options.back_end(module);
    default:
      throw std::logic_error("this output needs the source");
  }
}

void run_opt(const Options& options) {
  const std::string& file = options.inputs.front();
  if (is_same_file(file, options.output)) throw InputError({file}, "the output would overwrite this input");
  Diagnostics diagnostics;
  const auto print = llvm::make_scope_exit([&] { print_diagnostics(diagnostics); });
  ir::Module module = read_module(file);
  options.pass_names ? run_passes(*options.pass_names, module, options.passes, diagnostics)
                     : optimize(module, options.passes, diagnostics);
  const std::string text = emit_module(module, options, Layout(file), diagnostics);
  options.warnings.apply(diagnostics);
  write_files({{options.output, text}});
}

std::string list_of_passes(const Options& options) {
  std::string text;
  for (const NamedPass& pass : registered_passes(options.passes))
    text += llvm::formatv("{0,-27} {1}\n", pass.name, pass.summary);
  return text;
}

}  // namespace stagecraft
