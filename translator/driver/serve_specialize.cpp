#include "translator/driver/serve_specialize.h"

#include <stagecraft/specialize/request.h>

#include "translator/driver/bindings.h"
#include "translator/driver/compiler_flags.h"
#include "translator/driver/files.h"
#include "translator/driver/installation.h"
#include "translator/driver/loadable.h"
#include "translator/driver/loadable_c.h"
#include "translator/driver/observed.h"
#include "translator/driver/recipe.h"
#include "translator/driver/render.h"
#include "translator/driver/shown_addresses.h"
#include "translator/driver/translation.h"

namespace stagecraft {
namespace {

namespace request = stage::specializing::request;

void keep_general_body(const Place& place, const std::string& why, const std::filesystem::path& work) {
  print_diagnostics({{Severity::Warning, place, why}});
  write_files({{work / request::keeps_general_body, ""}});
}

/// False if the general body has to serve.
bool accepts_copies(const ir::Module& module, const std::filesystem::path& work) {
  const std::optional<Place> place =
      std::filesystem::exists(work / request::has_pointers) ? place_that_shows_address(module) : std::nullopt;
  if (!place) return true;
  keep_general_body(*place,
                    "this might show the address of a copy, where the caller has passed a pointer or a view; make the "
                    "static_ parameter a std::string or a container",
                    work);
  return false;
}

void stage_source(const Options& options, const std::string& name, const std::vector<std::string>& parameters,
                  const std::filesystem::path& work) {
  Compilation compilation = make_compilation(options.inputs.front(),
                                             {.compiler = {"c++"}, .flags = options.compiler_flags}, options.compiler);
  Diagnostics unheard;
  Translation translation(compilation, options,
                          {.bound_names = {parameters.begin(), parameters.end()}, .only_entry = name}, unheard);
  // The entry may stand in a header. These sources are our own copies.
  std::vector<ChosenFile> files = {{compilation.file, compilation.file}};
  if (const std::string& home = translation.program().entries.at(0).file; !is_same_file(home, compilation.file))
    files.push_back({home, home});
  const std::vector<std::string> texts = translation.drop_in(files);
  if (!accepts_copies(translation.program().module, work)) return;
  for (const auto& [file, text] : llvm::zip(files, texts)) write_files({{file.path, text}});
  if (!translation.files_read().empty()) write_files({{work / request::read_files, ""}});
  std::string inputs;
  for (const std::string& path : observed_paths(translation, options))
    if (!is_inside(path, work)) inputs.append(path).push_back('\0');
  write_files({{work / request::inputs, inputs}});
  if (options.passes.parallel) compilation.flags.emplace_back("-fopenmp");
  build_loadable(compilation, read_file(compilation.file), work / request::library);
}

/// False if the source has to be staged after all.
bool run_precompiled(const Recipe& recipe, const PrecompiledEntry& entry, const std::filesystem::path& work) {
  QuickOutcome outcome;
  try {
    outcome = stage_precompiled(entry, recipe.options, recipe.has_source);
    if (!outcome.obstacle && accepts_copies(outcome.module, work))
      build_loadable_c(outcome.c_text, entry.flags, work / request::library);
  } catch (const TimeoutError&) {
    throw;
  } catch (const InputError&) {
    if (!recipe.has_source) throw;
    return false;
  }
  if (outcome.obstacle && recipe.has_source) return false;
  if (outcome.obstacle) {
    keep_general_body(outcome.obstacle->place,
                      outcome.obstacle->message +
                          ", and the program carries no source to stage again; add --carry-source when you stage it",
                      work);
  }
  if (outcome.has_read_files) write_files({{work / request::read_files, ""}});
  write_files({{work / request::inputs, tool_path().string() + '\0'}});
  return true;
}

}  // namespace

void serve_specialize(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3) throw UsageError(std::string(request::option) + " is for stage::specialize alone");
  const std::filesystem::path work = arguments[0];
  const std::vector<std::string> parameters(arguments.begin() + 2, arguments.end());
  Recipe recipe = unpack_recipe(read_file(work / request::recipe), arguments[1], work / request::sources);
  recipe.options.is_batch = true;  // An outside mark may be meant for another file of the build.
  offer_values(parameters, read_file(work / request::values));
  if (!recipe.precompiled || !run_precompiled(recipe, *recipe.precompiled, work))
    stage_source(recipe.options, arguments[1], parameters, work);
}

}  // namespace stagecraft
