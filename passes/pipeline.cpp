#include "passes/pipeline.h"

#include "passes/registry.h"

namespace stagecraft {

PassTimes optimize(ir::Module& module, const PassOptions& options, Diagnostics& diagnostics) {
  std::vector<std::string> names = {"roll_marked", "simplify"};
  if (options.narrow_types) names.emplace_back("array_parameters");
  for (const NamedPass& added : options.added_passes) names.insert(names.end(), {added.name, "simplify"});
  names.emplace_back("ranges");
  if (options.roll) names.emplace_back("roll");
  names.emplace_back("early_stores");
  // From here on, values keep their numbers.
  if (options.narrow_types) names.emplace_back("narrow_types");
  names.emplace_back("parallelize");
  return run_passes(names, module, options, diagnostics);
}

}  // namespace stagecraft
