#include "translator/driver/tree.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "translator/driver/compiler_probe.h"
#include "translator/driver/entry_scan.h"
#include "translator/driver/file_job.h"
#include "translator/driver/files.h"
#include "translator/driver/ledger.h"
#include "translator/driver/records.h"
#include "translator/driver/stamps.h"
#include "translator/driver/workers.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

/// Links are mirrored as links, and not followed.
struct Listing {
  std::vector<fs::path> directories;  ///< Each comes before those in it.
  std::vector<fs::path> files;
  std::vector<fs::path> links;
  std::vector<fs::path> unreadable;
};

void list_tree(const fs::path& directory, Listing& listing) {
  std::error_code error;
  const fs::directory_iterator items(directory, error);
  if (error) listing.unreadable.push_back(directory);
  for (const fs::directory_entry& item : std::set(fs::begin(items), fs::end(items))) {
    if (item.path().filename() == ".git") continue;
    if (item.is_symlink()) {
      listing.links.push_back(item);
    } else if (item.is_directory()) {
      listing.directories.push_back(item);
      list_tree(item, listing);
    } else if (item.is_regular_file()) {
      listing.files.push_back(item);
    }
  }
}

void check_tree_options(const Options& options) {
  if (options.output.empty()) throw UsageError("a directory needs -o OUT_DIR");
  if (options.emit != Emit::Cpp) throw UsageError("a directory takes only --emit=cpp");
  const std::string& input = options.inputs.front();
  if (is_inside(options.output, input))
    throw InputError({input}, "the output '" + options.output + "' lies inside the input tree");
  if (is_inside(input, options.output))
    throw InputError({input}, "the output '" + options.output + "' holds the input tree, and could overwrite a source");
}

/// All that decides a file's translation, but for the contents of files.
std::string recipe_of(const FileJob& job, const Options& options) {
  std::vector<std::string> words = {job.source, fs::current_path()};
  llvm::append_range(words, options.translation_words);
  for (const BuildCommand& command : job.commands) {
    words.push_back(command.directory);
    llvm::append_range(words, compiler_identity(compiler_of(command, options.compiler)));
    llvm::append_range(words, command.flags);
  }
  return llvm::join(words, llvm::StringRef("\0", 1));
}

class Mirror {
 public:
  explicit Mirror(const Options& options)
      : options_(options),
        input_(options.inputs.front()),
        output_(fs::canonical(options.output)),
        commands_(options.build_directory, input_),
        stamps_(output_),
        ledger_(stamps_.directory() / "ledger") {
    options_.is_batch = options_.headers_staged = true;
    // `__FILE__` in an entry must not say where the tree is.
    options_.compiler_flags.push_back("-fmacro-prefix-map=" + (fs::absolute(input_).lexically_normal() / "").string() +
                                      "=");
    list_tree(input_, listing_);
  }

  int run() {
    const auto save = llvm::make_scope_exit([this] { ledger_.save(); });
    remove_stale();
    for_each(listing_.unreadable, [](const fs::path& directory) { const fs::directory_iterator fails(directory); });
    for_each(listing_.directories, [&](const fs::path& directory) { copy_directory(directory); });
    for_each(listing_.links, [&](const fs::path& link) { copy_link(link); });
    const std::set<fs::path> staged = files_with_entries(listing_.files);
    for_each(listing_.files, [&](const fs::path& file) { staged.contains(file) ? add_task(file) : copy_file(file); });
    const auto claim = llvm::make_scope_exit([this] { claim_translations(); });
    return std::max(status_, run_batch(tasks_, options_.jobs));
  }

 private:
  struct Translated {
    fs::path output;
    std::string state_before;
  };

  fs::path target(const fs::path& source) const { return output_ / source.lexically_relative(input_); }

  /// One that fails does not stop the others. Writing through what stands in a directory's place could reach a source.
  void for_each(const std::vector<fs::path>& sources, const std::function<void(const fs::path&)>& work) {
    for (const fs::path& source : sources) {
      if (llvm::any_of(blocked_, [&](const fs::path& top) { return *source.lexically_relative(top).begin() != ".."; }))
        continue;
      status_ = std::max(status_, report_failures([&] {
                           work(source);
                           return exit_done;
                         }));
    }
  }

  void remove_stale() {
    std::set<fs::path> wanted;
    for (const auto* list : {&listing_.directories, &listing_.files, &listing_.links})
      for (const fs::path& source : *list) wanted.insert(target(source));
    const auto is_unknown = [&](const fs::path& path) {
      return llvm::any_of(listing_.unreadable, [&](const fs::path& top) { return is_inside(path, target(top)); });
    };
    for (const fs::path& path : ledger_.paths())
      if (std::error_code gone; !wanted.contains(path) &&
                                fs::weakly_canonical(path.parent_path(), gone) == path.parent_path() &&
                                !is_unknown(path))
        ledger_.release(path);
  }

  void clear(const fs::path& path) {
    ledger_.release(path);
    if (fs::exists(fs::symlink_status(path))) throw in_the_way(path);
  }

  /// Whether a regular file stands at `path`. Anything else is cleared away.
  bool keep_only_file(const fs::path& path) {
    if (fs::is_regular_file(fs::symlink_status(path))) return true;
    clear(path);
    return false;
  }

  void copy_directory(const fs::path& from) {
    const fs::path to = target(from);
    if (fs::is_directory(fs::symlink_status(to))) return;
    blocked_.push_back(from);
    clear(to);
    fs::create_directory(to);
    ledger_.claim(to);
    blocked_.pop_back();
  }

  void copy_link(const fs::path& from) {
    const fs::path to = target(from);
    fs::path way = fs::read_symlink(from);
    // One that leaves the tree must lead to the same place from the mirror.
    if (way.is_relative() && *(from.lexically_relative(input_).parent_path() / way).lexically_normal().begin() == "..")
      way = (fs::weakly_canonical(fs::absolute(from).parent_path() / way)).lexically_relative(to.parent_path());
    if (!fs::is_symlink(to) || fs::read_symlink(to) != way) {
      clear(to);
      fs::create_symlink(way, to);
    }
    ledger_.claim(to);
  }

  void copy_file(const fs::path& from) {
    const fs::path to = target(from);
    std::string contents = read_file(from);
    const bool exists = keep_only_file(to);
    if (!exists || read_file(to) != contents) {
      if (exists && !ledger_.is_ours(to)) throw in_the_way(to);
      write_files({{to, std::move(contents)}});
    }
    ledger_.claim(to);
    fs::permissions(to, fs::status(from).permissions());
  }

  void add_task(const fs::path& file) {
    FileJob job{fs::absolute(file).lexically_normal(), target(file), commands_.find(file)};
    job.spares_output = keep_only_file(job.output) && !ledger_.is_ours(job.output);
    job.notes_absent_headers = true;
    const std::string recipe = recipe_of(job, options_);
    if (stamps_.is_current(job.output, recipe)) return;
    translated_.push_back({job.output, state_of({{job.output}})});
    tasks_.push_back({file, [this, job, recipe] { stamps_.record(job.output, recipe, run_file_job(job, options_)); }});
  }

  void claim_translations() {
    for (const Translated& file : translated_)
      if (state_of({{file.output}}) != file.state_before) ledger_.claim(file.output);
  }

  Options options_;
  fs::path input_;
  fs::path output_;
  CompileCommands commands_;
  Stamps stamps_;
  Ledger ledger_;
  Listing listing_;
  std::vector<fs::path> blocked_;  ///< Directories of the input that have no mirror.
  std::vector<Task> tasks_;
  std::vector<Translated> translated_;
  int status_ = exit_done;
};

}  // namespace

int translate_tree(const Options& options) {
  check_tree_options(options);
  fs::create_directories(options.output);
  return Mirror(options).run();
}

}  // namespace stagecraft
