#include "translator/driver/precompiled.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <stagecraft/specialize/request.h>

#include "translator/by_value/evidence.h"
#include "translator/driver/files.h"
#include "translator/driver/installation.h"
#include "translator/driver/loadable_c.h"
#include "translator/run/reading.h"
#include "translator/trace/build_ir.h"

namespace stagecraft {
namespace {

/// Each one is a whole executable in the user's program.
constexpr std::size_t most_stages = 3;

/// Whether C passes it as C++ does.
bool is_passed_as_in_c(const ir::TypeTable& types, const ir::Parameter& parameter) {
  const ir::Type& type = types.body(parameter.type);
  const bool is_plain = type.kind == ir::TypeKind::Record
                            ? type.is_trivial && type.is_c_compatible && !type.members.empty()
                            : type.kind != ir::TypeKind::Opaque;
  return is_plain && parameter.passing != ir::Passing::Object && parameter.coefficient == ir::builtin::Void;
}

bool has_c_signature(const TwoStageProgram& program) {
  const ir::Function& entry = program.module.functions.front();
  const auto fits = [&](const ir::Parameter& each) { return is_passed_as_in_c(program.module.types, each); };
  // C cannot stop an exception that comes from a function which it was handed.
  const bool may_terminate =
      llvm::StringRef(program.entries.front().declaration).contains("noexcept") &&
      llvm::any_of(program.module.forms, [](const ir::Form& each) { return each.c_header.empty(); });
  return fits(entry.result) && llvm::all_of(entry.parameters, fits) && !may_terminate;
}

/// Whether the form names nothing of the user's.
bool needs_no_source(const ir::Module& module, const ir::Form& form) {
  const llvm::StringRef text = form.c_text;
  return !text.empty() && !module.local_types.contains(form.c_text) &&
         (!form.c_header.empty() || text.starts_with("$") || text.starts_with("__builtin") ||
          text.starts_with(ir::pragma_start));
}

std::optional<Note> first_need_of_source(const ir::Module& module) {
  for (const ir::Function& function : module.functions) {
    for (const ir::Value& value : function.values) {
      const bool is_form = value.opcode == ir::Opcode::Call || value.opcode == ir::Opcode::Construct;
      if ((is_form && !needs_no_source(module, module.forms[value.index])) ||
          (value.opcode == ir::Opcode::GlobalAddress && !module.globals[value.index].is_table))
        return Note{module.places[value.place], "the second stage names something of the source here"};
    }
  }
  return std::nullopt;
}

/// Whether the two-stage program has a second-stage variable that involves a class which C cannot describe.
bool holds_cpp_class(const TwoStageProgram& program) {
  const ir::TypeTable& types = program.module.types;
  std::set<llvm::StringRef> known_to_c;
  for (const ir::TypeId id : llvm::seq<ir::TypeId>(types.size()))
    if (types[id].kind == ir::TypeKind::Enum || types[id].is_c_compatible)
      known_to_c.insert(llvm::StringRef(types[id].name).ltrim(':'));
  const llvm::Regex named_type("stage::(code|ref)<(const )?([[:alnum:]_]*::[[:alnum:]_:]+)");
  llvm::SmallVector<llvm::StringRef> found;
  for (const llvm::StringRef line : llvm::split(program.text, '\n'))
    for (llvm::StringRef rest = line; named_type.match(rest, &found); rest = rest.substr(found[0].end() - rest.begin()))
      if (!known_to_c.contains(found[3].ltrim(':'))) return true;
  return false;
}

/// Has the emitter of C try the entry's signature and each plain struct. Throws InputError.
void require_c_types(ir::Module module) {
  ir::Function& entry = module.functions.front();
  entry.blocks = {{}};
  for (const ir::TypeId id : llvm::seq<ir::TypeId>(module.types.size()))
    if (module.types[id].is_c_compatible) entry.parameters.push_back({"", module.types.pointer_to(id)});
  emit_c(module, {});
}

/// Empty if its second stage will be plain C.
std::string why_more_than_c(const TwoStageProgram& program) {
  if (llvm::Regex("stage::(global|function)<").match(program.text)) return "uses a global or a function's address";
  for (const ir::Form& form : program.module.forms)
    if (!needs_no_source(program.module, form)) return "leaves '" + form.text + "' to run time";
  if (llvm::Regex("first_stage/(eigen|complex)").match(program.text) || holds_cpp_class(program))
    return "uses a class at run time";
  if (llvm::Regex("__u?int128|hypot|::\\*").match(program.text)) return "may use an operation that C lacks";
  require_c_types(program.module);
  return "";
}

/// Known data that is looked up at run time may be worth staging by value.
bool looks_up_known_data(const TwoStageProgram& program) {
  return llvm::Regex("stage::(table|constant)\\(").match(program.text);
}

/// The directory of the user's own files, as their names begin. The program is not to depend on where that is.
std::string checkout_of(const std::vector<std::string>& files) {
  std::optional<llvm::StringRef> common;
  for (const llvm::StringRef file : files) {
    if (!file.starts_with("/") || is_system_path(file.str())) continue;
    common = file.take_front(common ? std::ranges::mismatch(*common, file).in2 - file.begin() : file.size());
  }
  return common ? common->take_front(common->rfind('/') + 1).str() : "";
}

bool suits_precompiling(const Compilation& compilation, const Options& options) {
  return !compilation.is_foreign && run::suits_first_stage(compilation) && !options.passes.parallel &&
         options.first_stage.link.empty() && options.marks.empty() && options.by_value != by_value::When::Always;
}

/// Adds a stage for each outcome of the loops that may be too long. Returns why that may not do, if it may not.
std::string add_stages(PrecompiledEntry& entry, StagingOptions staging, FrontEnd& front_end, FirstStage& first_stage) {
  const std::string checkout = checkout_of(front_end.dependencies());
  for (std::set<std::set<unsigned>> wanted = {{}}; !wanted.empty();) {
    staging.long_loops = std::move(wanted.extract(wanted.begin()).value());
    const TwoStageProgram program = front_end.stage(staging);
    if (program.entries.size() != 1 || !has_c_signature(program)) return "has a signature that C lacks";
    const CompiledStage& stage = entry.stages[staging.long_loops] = first_stage.compile(program, checkout);
    // With the source at hand, a rare outcome is not worth its executable.
    if (std::string why = why_more_than_c(program); !why.empty()) return why;
    if (staging.long_loops.empty() && looks_up_known_data(program)) return "looks up known data at run time";
    if (stage.findings.has_checks) return "runs code early that may turn out to have an effect";
    for (const unsigned loop : program.watched_loops) {
      std::set<unsigned> more = staging.long_loops;
      if (more.insert(loop).second && !entry.stages.contains(more)) wanted.insert(std::move(more));
    }
    if (entry.stages.size() + wanted.size() > most_stages) return "has several loops or calls that may be too long";
  }
  return "";
}

}  // namespace

Precompiled precompile(const std::vector<OpenEntry>& entries, FrontEnd& front_end, FirstStage& first_stage,
                       const Compilation& compilation, const Options& options, const StagingOptions& staging) {
  if (!suits_precompiling(compilation, options)) return {.need_of_source = "the options or the target need it"};
  Precompiled result{.need_of_source = options.carries_source ? "--carry-source asks for it" : ""};
  for (const OpenEntry& open : entries) {
    StagingOptions own = {.self_contained = true,
                          .is_loaded = true,
                          .bound_names = {open.static_names.begin(), open.static_names.end()},
                          .only_entry = open.name,
                          .is_algebraic = staging.is_algebraic,
                          .pretty_names = staging.pretty_names};
    own.bound_names.erase("");
    PrecompiledEntry entry{flags_for_c(compilation.flags), {}};
    std::string why;
    try {
      why = add_stages(entry, std::move(own), front_end, first_stage);
    } catch (const InputError& error) {
      // Staging it at run time finds another way, or reports the error.
      why = std::string("cannot be staged as C: ") + error.what();
    }
    if (!why.empty()) result.need_of_source = "'" + open.name + "' " + why;
    if (!entry.stages.empty()) result.entries[open.name] = std::move(entry);
  }
  return result;
}

QuickOutcome stage_precompiled(const PrecompiledEntry& entry, const Options& options, bool has_source) {
  Diagnostics unheard;
  QuickOutcome outcome;
  const auto give_up = [](Place place, std::string why) {
    return QuickOutcome{Note{std::move(place), std::move(why)}};
  };
  ir::Module& module = outcome.module;
  for (std::set<unsigned> long_loops; module.functions.empty();) {
    const auto stage = entry.stages.find(long_loops);
    if (stage == entry.stages.end()) return give_up({}, "a loop is too long to unroll");
    Trace trace = run_compiled(stage->second, options.first_stage, unheard);
    for (const std::string& file : trace.files_read)
      outcome.has_read_files |= !is_inside(file, std::filesystem::temp_directory_path());
    if (!trace.effects.empty()) {
      const ObservedEffect& effect = trace.effects.front();
      return give_up(effect.route.empty() ? Place() : effect.route.front().place, "the first stage " + effect.what);
    }
    if (trace.long_loops.empty()) {
      module = stage->second.program.module;
      build_ir(std::move(trace), module);
    } else if (std::ranges::includes(long_loops, trace.long_loops)) {
      throw std::logic_error("a loop that is too long was unrolled again");
    } else {
      long_loops.merge(trace.long_loops);
    }
  }
  optimize(module, options.passes, unheard);
  ir::Function& function = module.functions.front();
  if (has_source && options.by_value != by_value::When::Never &&
      by_value::find_evidence(module, function).suggests_gain())
    return give_up({}, "staging by value may gain more");
  if (const std::optional<Note> need = first_need_of_source(module)) return {need};
  function.name = stage::specializing::request::symbol;
  function.is_extern_c = true;
  try {
    outcome.c_text = loadable_c_text(module, options.passes, entry.flags);
  } catch (const InputError& error) {
    return give_up(error.errors().front().place, error.what());
  }
  return outcome;
}

}  // namespace stagecraft
