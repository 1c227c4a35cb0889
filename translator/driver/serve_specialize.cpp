#include "translator/driver/serve_specialize.h"

#include <stagecraft/specialize/request.h>

#include "translator/driver/bindings.h"
#include "translator/driver/compiler_flags.h"
#include "translator/driver/files.h"
#include "translator/driver/loadable.h"
#include "translator/driver/observed.h"
#include "translator/driver/recipe.h"
#include "translator/driver/translation.h"

namespace stagecraft {
namespace {

/// As an overload, the specialized function would make the source's own `specialize<entry>` ambiguous.
std::string renamed(std::string declaration, const std::string& entry) {
  const std::size_t name = declaration.find(entry.substr(entry.rfind(':') + 1) + "(");
  if (name == std::string::npos) throw std::logic_error("the declaration of an entry lacks its name");
  return declaration.insert(name, "stagecraft_specialized_");
}

}  // namespace

void serve_specialize(const std::vector<std::string>& arguments) {
  namespace request = stage::specializing::request;
  if (arguments.size() < 3) throw UsageError(std::string(request::option) + " is for stage::specialize alone");
  const std::filesystem::path work = arguments[0];
  const std::vector<std::string> parameters(arguments.begin() + 2, arguments.end());
  Options options = unpack_recipe(read_file(work / request::recipe), work / request::sources);
  options.is_batch = true;  // An outside mark may be meant for another file of the build.
  offer_values(parameters, read_file(work / request::values));

  Compilation compilation = make_compilation(options.inputs.front(),
                                             {.compiler = {"c++"}, .flags = options.compiler_flags}, options.compiler);
  Diagnostics unheard;
  const Translation translation(compilation, options,
                                {.bound_names = {parameters.begin(), parameters.end()}, .only_entry = arguments[1]},
                                unheard);
  StagedEntry entry = translation.staged_entry(0);
  entry.site.declaration = loadable_entry_mark + renamed(entry.site.declaration, arguments[1]);
  // The entry may stand in a header. These sources are our own copies.
  const Layout layout(entry.site.file);
  write_files({{entry.site.file, splice(read_file(entry.site.file), {entry}, layout, {.keep_lines = true}).text}});
  if (!translation.files_read().empty()) write_files({{work / request::read_files, ""}});
  std::string inputs;
  for (const std::string& path : observed_paths(translation, options))
    if (!is_inside(path, work)) inputs.append(path).push_back('\0');
  write_files({{work / request::inputs, inputs}});
  if (options.passes.parallel) compilation.flags.emplace_back("-fopenmp");
  build_loadable(compilation, read_file(compilation.file), work / request::library);
}

}  // namespace stagecraft
