#include "translator/driver/staged_copies.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/raw_ostream.h>

#include <cstring>

#include "translator/driver/bindings.h"
#include "translator/driver/files.h"
#include "translator/driver/installation.h"
#include "translator/driver/observed.h"
#include "translator/driver/recipe.h"
#include "translator/driver/render.h"
#include "translator/driver/source_text.h"
#include "translator/driver/translation.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

using TextsByPath = std::map<fs::path, std::string>;

bool is_chosen(const fs::path& file, const Options& options) {
  return options.only.empty() ||
         llvm::any_of(options.only, [&](const std::string& only) { return is_same_file(file, only); });
}

std::string name_in(const IncludeSurvey& survey, const fs::path& header) {
  const auto first = std::ranges::find(survey.inclusions, header, &Inclusion::included);
  return first == survey.inclusions.end() ? header.string() : first->name;
}

/// The files whose entries are replaced. Each begins with a `#line` that names its original.
TextsByPath staged_texts(Translation& translation, const IncludeSurvey& survey, const Options& options) {
  const std::string& source = translation.compilation().file;
  std::vector<ChosenFile> files = {{source, source}};
  for (const EntrySite& site : translation.program().entries) {
    const auto is_listed = [&](const ChosenFile& file) { return is_same_file(file.path, site.file); };
    if (is_chosen(site.file, options) && llvm::none_of(files, is_listed))
      files.push_back({site.file, name_in(survey, fs::canonical(site.file))});
  }
  TextsByPath texts;
  for (auto&& [file, text] : llvm::zip(files, translation.drop_in(files)))
    texts[fs::canonical(file.path)] = std::move(text);
  if (!is_chosen(source, options))
    texts[fs::canonical(source)] = splice(translation.source(), {}, Layout(source), {true, source}).text;
  return texts;
}

/// Copies each file that leads to a staged one, and points its `#include` lines at what they found from its own place.
class CopyWriter {
 public:
  CopyWriter(const Compilation& compilation, TextsByPath staged, const fs::path& directory)
      : survey_(survey_includes(compilation, staged)), staged_(std::move(staged)), directory_(directory) {
    const fs::path source = fs::canonical(compilation.file);
    add(source, compilation.file);
    for (const auto& [file, text] : staged_) add(file, name_in(survey_, file));
    for (std::size_t next = 0; next < originals_.size(); ++next)
      for (const Inclusion& inclusion : survey_.inclusions) {
        if (inclusion.included != originals_[next] || inclusion.is_test) continue;
        if (inclusion.includer.empty())
          copies_.forced[inclusion.spelling] = copies_.files[next].path;
        else
          add(inclusion.includer, name_in(survey_, inclusion.includer));
      }
  }

  StagedCopies write() {
    for (const auto& [original, copy] : llvm::zip(originals_, copies_.files)) {
      fs::create_directories(fs::path(copy.path).parent_path());
      write_files({{copy.path, text_of(original, copy.original)}});
      fs::last_write_time(copy.path, fs::last_write_time(original));  // For __TIMESTAMP__.
    }
    return copies_;
  }

 private:
  void add(const fs::path& original, const std::string& name) {
    if (llvm::is_contained(originals_, original)) return;
    copies_.files.push_back({directory_ / std::to_string(originals_.size()) / fs::path(name).filename(), name});
    originals_.push_back(original);
  }

  /// Empty if the operand can stay.
  std::string operand_for(const Inclusion& inclusion) const {
    std::string path;
    if (const auto copied = llvm::find(originals_, inclusion.included);
        copied != originals_.end() && !inclusion.is_test)
      path = ".." / fs::path(copies_.files[copied - originals_.begin()].path).lexically_relative(directory_);
    else if (inclusion.depends_on_place)
      path = inclusion.name.starts_with('/') ? inclusion.name : directory_anchor() + inclusion.name;
    if (path.find_first_of("\"\n") != std::string::npos)
      throw InputError({inclusion.includer}, "an #include cannot name '" + path + "'");
    return path.empty() ? path : '"' + path + '"';
  }

  std::string text_of(const fs::path& file, const std::string& name) const {
    const auto staged = staged_.find(file);
    std::string text = staged != staged_.end() ? staged->second : read_file(file);
    std::map<std::pair<std::size_t, std::size_t>, const Inclusion*, std::greater<>> operands;
    bool is_system = false;
    for (const Inclusion& inclusion : survey_.inclusions) {
      is_system |= inclusion.included == file && inclusion.is_system;
      if (inclusion.includer != file) continue;
      const Inclusion& first = *operands.emplace(std::pair(inclusion.begin, inclusion.end), &inclusion).first->second;
      if (operand_for(first) != operand_for(inclusion))
        throw InputError(
            {name, line_number(text, inclusion.begin)},
            "this file leads to an entry, so it is copied, and this #include names another file each time; "
            "move the #include to a header of its own");
    }
    for (const auto& [range, inclusion] : operands) {
      const std::string operand = operand_for(*inclusion);
      if (operand.empty()) continue;
      text.replace(range.first, range.second - range.first, operand);
      // The search of #include_next would not look beside the copy.
      if (const llvm::StringRef before = llvm::StringRef(text).take_front(range.first).rtrim();
          before.ends_with("include_next"))
        text.erase(before.size() - std::strlen("_next"), std::strlen("_next"));
    }
    std::string top = is_system ? "#pragma GCC system_header\n" : "";
    if (staged == staged_.end()) {
      llvm::raw_string_ostream out(top);
      (out << "#line 1 \"").write_escaped(name) << "\"\n";
    }
    return text.insert(line_start(text, 0), top);
  }

  IncludeSurvey survey_;
  TextsByPath staged_;
  const fs::path& directory_;
  std::vector<fs::path> originals_;  ///< Parallel to copies_.files.
  StagedCopies copies_;
};

}  // namespace

std::vector<std::string> StagedCopies::to_record() const {
  std::vector<std::string> fields;
  for (const Copy& copy : files) fields.insert(fields.end(), {"file", copy.path, copy.original});
  for (const auto& [name, path] : forced) fields.insert(fields.end(), {"forced", name, path});
  for (const std::string& path : prerequisites) fields.insert(fields.end(), {"prerequisite", path, ""});
  if (is_for_clang) fields.insert(fields.end(), {"clang", "", ""});
  return fields;
}

StagedCopies StagedCopies::from_record(const std::vector<std::string>& fields) {
  StagedCopies copies;
  for (std::size_t at = 0; at + 2 < fields.size(); at += 3) {
    if (fields[at] == "file") copies.files.push_back({fields[at + 1], fields[at + 2]});
    if (fields[at] == "forced") copies.forced[fields[at + 1]] = fields[at + 2];
    if (fields[at] == "prerequisite") copies.prerequisites.push_back(fields[at + 1]);
    copies.is_for_clang |= fields[at] == "clang";
  }
  return copies;
}

std::string directory_anchor() {
  const std::string here = fs::current_path();
  // A prefix map cannot hold a `=`, nor an #include a quote.
  return (here.find_first_of("=\"\n") == std::string::npos ? here : "/proc/self/cwd") + "/./";
}

StagedCopies make_staged_copies(const Compilation& compilation, const BuildCommand& command,
                                const IncludeSurvey& survey, Options options, const fs::path& directory) {
  if (llvm::none_of(survey.marked, [&](const fs::path& file) { return is_chosen(file, options); })) return {};
  options.line_marks = options.headers_staged = options.is_batch = true;
  Diagnostics diagnostics;
  const auto print = llvm::make_scope_exit([&] { print_diagnostics(diagnostics); });
  Translation translation(compilation, options, offer_bindings(options), diagnostics);
  TextsByPath texts = staged_texts(translation, survey, options);
  texts.at(fs::canonical(compilation.file)) += open_entry_definitions(translation, command, options);

  StagedCopies copies = CopyWriter(compilation, std::move(texts), directory).write();
  copies.is_for_clang = !compilation.is_for_gcc;
  std::vector<std::string> observed = observed_paths(translation, options);
  // Whether these belong in the depfile is for the compiler's flags to say.
  const std::set<std::string> headers(translation.sources().begin(), translation.sources().end());
  std::erase_if(observed, [&](const std::string& path) { return headers.contains(path) && is_system_path(path); });
  copies.prerequisites = as_prerequisites(observed, fs::current_path());
  if (options.print_times) llvm::errs() << translation.times().text();
  return copies;
}

}  // namespace stagecraft
