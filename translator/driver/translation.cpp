#include "translator/driver/translation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "translator/driver/compiler_flags.h"
#include "translator/driver/files.h"
#include "translator/driver/function_names.h"
#include "translator/driver/growth.h"
#include "translator/driver/header_check.h"
#include "translator/driver/includes.h"
#include "translator/driver/installation.h"
#include "translator/driver/instances.h"
#include "translator/driver/line_directives.h"
#include "translator/driver/loadable.h"
#include "translator/driver/naming_flags.h"
#include "translator/driver/opt.h"
#include "translator/driver/resolved_calls.h"
#include "translator/driver/source_text.h"
#include "translator/driver/syntax_check.h"
#include "translator/driver/target.h"
#include "translator/driver/unused_names.h"
#include "translator/run/reading.h"
#include "translator/trace/build_ir.h"

namespace stagecraft {
namespace {

/// Past this much generated text, checking it would take longer than making it.
constexpr std::size_t longest_checked_growth = 400'000;

/// The headers of a later standard include more of each other, and so may define a library's feature macro sooner.
void require_same_branches(const Compilation& build, const Compilation& raised) {
  std::vector<Place> differing;
  std::ranges::set_symmetric_difference(survey_includes(build).skipped, survey_includes(raised).skipped,
                                        std::back_inserter(differing));
  if (!differing.empty())
    throw InputError(differing.front(),
                     "this depends on the C++ standard, and the first stage is compiled as C++20 while the build "
                     "asks for an older one; include <version> first, or build the file with -std=c++20");
}

}  // namespace

Translation::Translation(Compilation compilation, const Options& options, StagingOptions staging,
                         Diagnostics& diagnostics)
    : compilation_(std::move(compilation)),
      options_(options),
      staging_(std::move(staging)),
      diagnostics_(diagnostics),
      source_(read_file(compilation_.file)),
      layout_(compilation_.file),
      linked_commands_(listed_linked_commands(options, compilation_.file)) {
  staging_.self_contained = is_standalone(options_.emit);
  compilation_.deferred = options_.deferred;
  staging_.is_algebraic = options_.passes.algebraic;
  staging_.predicts_effects = options_.predicts_effects;
  if (compilation_.is_for_gcc) staging_.pretty_names = ask_for_pretty_names(compilation_);
  first_stage_compilation_ = on_this_machine(with_cpp20(compilation_));
  first_stage_options_ = options_.first_stage;
  first_stage_options_.library_directory = library_directory();
  first_stage_options_.is_algebraic = options_.passes.algebraic;
  for (const Compilation& linked : linked_compilations(options_, linked_commands_, with_cpp20(compilation_)))
    first_stage_options_.linked_sources.push_back(on_this_machine(linked));
  translate();
}

void Translation::translate() {
  const Compilation raised = with_cpp20(compilation_);
  const bool shares_parse = first_stage_compilation_.flags == compilation_.flags && run::suits_first_stage(raised);
  if (!shares_parse) first_stage_.emplace(first_stage_compilation_, first_stage_options_);
  FrontEnd front_end(compilation_, [this](Parse& parse) {
    if (options_.emit == Emit::Cpp) paused_check_.emplace(parse, compilation_.file, source_);
  });
  if (shares_parse) first_stage_.emplace(first_stage_compilation_, first_stage_options_, &front_end.parse());
  sources_ = front_end.dependencies();
  if (raised.flags != compilation_.flags && mentions("STAGED") && mentions("__cpp_lib_"))
    require_same_branches(compilation_, raised);
  times_.end("parse");
  if (options_.dump) {
    program_.text = front_end.dump(*options_.dump, staging_);
    return;
  }
  stage_at_source_level(front_end);
  optional_entries_ = front_end.optional_entries(staging_);
  if (is_specializable()) {
    precompiled_ = precompile(program_.open_entries, front_end, *first_stage_, compilation_, options_, staging_);
    if (options_.passes.explain && !precompiled_->need_of_source.empty()) {
      diagnostics_.push_back({Severity::Remark,
                              {compilation_.file},
                              "the program carries this source for specialize, since " + precompiled_->need_of_source});
    }
    times_.end("compile");
  }
  first_stage_.reset();
  if (options_.emit == Emit::Stage1) return;
  times_.end_after("analyses", optimize(program_.module, options_.passes, diagnostics_).analyses);
  times_.end("passes");
  stage_by_value(front_end);
  if (!by_value_.files.empty()) times_.end("by value");
}

void Translation::stage_at_source_level(FrontEnd& front_end) {
  // The stages explain a failure too.
  const auto explain = llvm::make_scope_exit([this] { explain_stages(); });
  for (;;) {
    try {
      return stage_until_settled(front_end);
    } catch (const TimeoutError&) {
      throw;
    } catch (const InputError& error) {
      if (!leave_out_refused(front_end, error) && !defer_refused(front_end, error)) throw;
    }
  }
}

bool Translation::is_specializable() const {
  // With --bind an entry's name is overloaded, so nothing can name it for `specialize`.
  return options_.emit == Emit::Cpp && !program_.open_entries.empty() && staging_.bound_names.empty() &&
         is_cpp_source(compilation_.file) &&
         (options_.specializable || mentions("specialize<") || mentions("specialize_async<"));
}

void Translation::stage_until_settled(FrontEnd& front_end) {
  // The two-stage program depends on which loops turn out too long, so it too needs the run.
  for (bool is_settled = false; !is_settled;) {
    program_ = front_end.stage(staging_);
    times_.end("parse");
    check_bindings_used();
    if (program_.entries.empty()) return;
    is_settled = run(front_end);
  }
}

bool Translation::run(FrontEnd& front_end) {
  Trace trace = first_stage_->run(program_, diagnostics_);
  times_.end_after("compile", trace.compile_seconds);
  times_.end("run");
  // The worker's TMPDIR holds only files of ours, such as the bound values.
  for (const std::string& file : trace.files_read)
    if (!is_inside(file, std::filesystem::temp_directory_path())) files_read_.push_back(file);
  if (!trace.effects.empty()) {
    front_end.learn(trace.effects);
    return false;
  }
  if (!trace.long_loops.empty()) {
    const std::size_t known = staging_.long_loops.size();
    staging_.long_loops.merge(trace.long_loops);
    if (staging_.long_loops.size() == known) throw std::logic_error("a loop that is too long was unrolled again");
    return false;
  }
  if (options_.emit != Emit::Stage1) build_ir(std::move(trace), program_.module);
  times_.end("passes");
  return true;
}

void Translation::check_bindings_used() const {
  if (staging_.bound_names.empty() || options_.is_batch) return;
  if (llvm::any_of(program_.entries, [](const EntrySite& site) { return site.is_bound; })) return;
  std::vector<Note> notes;
  for (const OpenEntry& entry : program_.open_entries)
    for (const std::string& name : entry.static_names)
      if (!name.empty() && !staging_.bound_names.contains(name))
        notes.push_back({{compilation_.file}, "'" + entry.name + "' still needs --bind " + name + "=JSON"});
  throw InputError({compilation_.file}, "--bind gives no open entry all of its static_ parameters", notes);
}

void Translation::explain_stages() {
  if (!options_.passes.explain) return;
  for (const StageRemark& remark : program_.remarks)
    diagnostics_.push_back({Severity::Remark, remark.place, remark.message});
}

void Translation::warn_of_included_entries() {
  if (options_.headers_staged) return;
  for (const auto& [site, function] : llvm::zip(program_.entries, program_.module.functions)) {
    if (is_same_file(site.file, compilation_.file)) continue;
    diagnostics_.push_back({Severity::Warning, program_.module.places[function.place],
                            "the entry '" + function.name + "' is in a header, so it is not replaced with '" +
                                compilation_.file + "'; stage the header too, or the whole tree"});
    diagnostics_.back().name = warning::header_entry;
  }
}

bool Translation::mentions(std::string_view word) const {
  return llvm::any_of(sources_, [&](const std::string& file) {
    return !is_system_path(file) && read_file(file).find(word) != std::string::npos;
  });
}

StagedEntry Translation::staged_entry(std::size_t index, bool marks_forms) const {
  const EntrySite& site = program_.entries.at(index);
  EmitOptions emit{.reserved_names = program_.reserved_names,
                   .helpers_inside = site.is_member || !site.condition.empty(),
                   .line_marks = options_.line_marks,
                   .marks_forms = marks_forms};
  emit.reserved_names.insert(site.members.begin(), site.members.end());
  if (site.loose)
    for (const auto& [spelled, written] : site.loose->spellings) emit.given_types.insert(spelled);
  StagedEntry entry{index, site, emit_cpp(program_.module, index, options_.passes, emit)};
  if (site.loose)
    entry.code.body =
        with_given_types(entry.code.body, *site.loose, program_.module.places[program_.module.functions[index].place]);
  entry.code.body.insert(1, site.prologue);
  if (!staging_.only_entry.empty())
    entry.site.declaration = loadable_declaration(site.declaration, staging_.only_entry);
  const std::string end = program_.module.functions[index].result.type == ir::builtin::Void ? "return;\n" : "";
  if (by_value_.falling_back.contains(site.number))
    entry.before_source = end + by_value::as_written_label + ":";
  else if (!site.instantiated.empty() && !site.is_bound)
    entry.before_source = end + "/* Never runs. Without it, '" + site.instantiated + "' might not be initialized. */";
  for (const std::string& warning : entry.code.warnings)
    entry.site.silenced.insert("GCC diagnostic ignored \"" + warning + "\"");
  entry.code.headers.insert(program_.headers.begin(), program_.headers.end());
  return entry;
}

std::vector<StagedEntry> Translation::staged_entries(const std::string& file, bool marks_forms) const {
  std::vector<StagedEntry> entries;
  for (const auto& [index, site] : llvm::enumerate(program_.entries))
    if (is_same_file(site.file, file)) entries.push_back(staged_entry(index, marks_forms));
  share_branches(entries);
  return entries;
}

std::vector<std::string> Translation::drop_in(const std::vector<ChosenFile>& files) {
  const bool calls_users_code = llvm::any_of(program_.module.forms, [](const ir::Form& form) {
    return llvm::any_of(form.callees, [](const std::string& callee) { return !callee.ends_with('\t'); });
  });
  const bool keeps_lines = options_.line_marks || program_.names_its_place || mentions("__LINE__") ||
                           mentions("__FILE") || mentions("__builtin_LINE") || mentions("__builtin_FILE") ||
                           mentions("source_location");
  std::vector<std::string> texts;
  std::optional<std::pair<EntrySite, InputError>> mistake;
  for (auto file = files.begin(); file != files.end() && !mistake; ++file) {
    std::vector<StagedEntry> entries;
    for (const auto& [index, site] : llvm::enumerate(program_.entries)) {
      try {
        if (is_same_file(site.file, file->path)) entries.push_back(staged_entry(index));
      } catch (const InputError& error) {
        mistake = {site, error};
      }
    }
    if (!mistake) mistake = first_unfit_instance(entries, program_.module);
    if (mistake) break;
    share_branches(entries);
    find_unused_names(program_.spare_names, entries);
    times_.end("emit");
    const std::string original = file == files.begin() ? source_ : read_file(file->path);
    Renumbering renumbering{.keep_lines = keeps_lines, .is_for_gcc = compilation_.is_for_gcc && file == files.begin()};
    if (!entries.empty()) renumbering.directives = line_directives(compilation_, file->path, original);
    renumbering.keep_lines |= !renumbering.directives.empty();
    if (keeps_lines && (options_.line_marks || !entries.empty()))
      renumbering.file = options_.line_marks ? file->name : after_prefix_maps(compilation_.flags, "macro", file->name);
    texts.push_back(splice(original, entries, layout_, renumbering).text);
    times_.end("layout");
    const bool is_checked = calls_users_code || texts.back().size() <= original.size() + longest_checked_growth;
    if (is_checked && !entries.empty()) mistake = first_mistaken_entry(file->path, entries);
    times_.end("check");
    for (const StagedEntry& entry : entries)
      if (!mistake) warn_of_growth(program_, entry, diagnostics_);
  }
  if (!mistake) {
    warn_of_included_entries();
    options_.warnings.apply(diagnostics_);
    return texts;
  }
  recover(mistake->first, mistake->second);
  return drop_in(files);
}

Bodies Translation::bodies_to_check(const std::vector<StagedEntry>& entries) const {
  // Any function may be the one that instantiates an entry, or that needs its value as a constant.
  if (llvm::any_of(entries, [](const auto& each) { return !each.site.condition.empty() || each.site.is_constexpr; }))
    return Bodies::All;
  const auto is_new = [&](const std::string& header) {
    return llvm::none_of(sources_, [&](const std::string& file) { return file.ends_with("/" + header); });
  };
  const auto adds_names = [&](const StagedEntry& each) {
    return each.site.is_bound || !each.code.helpers.empty() || llvm::any_of(each.code.headers, is_new);
  };
  return llvm::any_of(entries, adds_names) ? Bodies::OfSource : Bodies::None;
}

std::optional<std::pair<EntrySite, InputError>> Translation::first_mistaken_entry(
    const std::string& file, const std::vector<StagedEntry>& plain_entries) {
  const bool has_callees =
      llvm::any_of(program_.module.forms, [](const ir::Form& form) { return !form.callees.empty(); });
  const std::vector<StagedEntry> entries = has_callees ? staged_entries(file, true) : plain_entries;
  const bool is_source = file == compilation_.file;
  const Bodies bodies = bodies_to_check(entries);
  if (is_source && paused_check_->passes(entries, program_.module.forms, bodies)) return std::nullopt;
  const SplicedSource spliced = splice_without_layout(is_source ? source_ : read_file(file), entries);
  const bool reads_all = bodies == Bodies::All;
  const std::optional<SyntaxError> error =
      is_source ? first_syntax_error(compilation_, spliced.text, program_.module.forms, reads_all)
                : first_error_in_header(compilation_, file, spliced.text, program_.module.forms, reads_all);
  if (!error) return std::nullopt;
  const std::size_t after = llvm::upper_bound(spliced.entry_ends, error->offset) - spliced.entry_ends.begin();
  // A use in a constant expression shows its fault outside the entry.
  const auto constant = llvm::find_if(entries, [&](const StagedEntry& each) {
    return each.site.is_constexpr && error->message.find("constant expression") != std::string::npos;
  });
  const StagedEntry& entry = constant != entries.end() ? *constant : entries[std::min(after, entries.size() - 1)];
  const ir::Function& function = program_.module.functions[entry.function];
  const Place& place = program_.module.places[function.place];
  const llvm::StringRef line =
      llvm::StringRef(spliced.text).substr(line_start(spliced.text, error->offset)).split('\n').first.trim();
  std::vector<Note> notes;
  if (error->offset != 0)
    notes.push_back({{file}, "in the generated line: " + without_form_marks(line).substr(0, 200)});
  const std::string message =
      "cannot stage '" + function.name + "': its second stage does not compile: " + error->message;
  return std::pair(entry.site, InputError(place, message, notes));
}

std::string Translation::output() {
  if (options_.emit == Emit::Cpp) return drop_in({{compilation_.file, compilation_.file}}).front();
  options_.warnings.apply(diagnostics_);
  if (options_.emit != Emit::Stage1) return emit_module(program_.module, options_, layout_, diagnostics_);
  if (options_.dump && options_.dump != Phase::Tree) return program_.text;
  return layout_.declarations(indented_by_braces(program_.text));
}

}  // namespace stagecraft
