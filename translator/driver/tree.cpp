#include "translator/driver/tree.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "translator/driver/entry_scan.h"
#include "translator/driver/file_job.h"
#include "translator/driver/files.h"
#include "translator/driver/stamps.h"
#include "translator/driver/workers.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

/// Links are mirrored as links, and not followed.
struct Listing {
  std::vector<fs::path> directories;
  std::vector<fs::path> files;
  std::vector<fs::path> links;
};

Listing list_tree(const fs::path& root) {
  Listing listing;
  for (fs::recursive_directory_iterator at(root), end; at != end; ++at) {
    if (at->path().filename() == ".git")
      at.disable_recursion_pending();
    else if (at->is_symlink())
      listing.links.push_back(at->path());
    else if (at->is_directory())
      listing.directories.push_back(at->path());
    else if (at->is_regular_file())
      listing.files.push_back(at->path());
  }
  std::ranges::sort(listing.files);
  return listing;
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

void copy_if_changed(const fs::path& from, const fs::path& to) {
  std::string contents = read_file(from);
  if (!fs::exists(to) || read_file(to) != contents) write_files({{to, std::move(contents)}});
  fs::permissions(to, fs::status(from).permissions());
}

void copy_link(const fs::path& from, const fs::path& to) {
  if (fs::is_symlink(to) && fs::read_symlink(to) == fs::read_symlink(from)) return;
  fs::remove(to);
  fs::copy_symlink(from, to);
}

/// All that decides a file's translation, but for the contents of files.
std::string recipe_of(const FileJob& job, const Options& options) {
  const llvm::StringRef separator("\0", 1);
  return llvm::join_items(separator, job.source.string(), job.command.directory.string(), fs::current_path().string(),
                          llvm::join(job.command.flags, separator), llvm::join(options.translation_words, separator));
}

class Mirror {
 public:
  explicit Mirror(const Options& options)
      : options_(options),
        input_(options.inputs.front()),
        output_(fs::canonical(options.output)),
        listing_(list_tree(input_)),
        commands_(options.build_directory, input_),
        stamps_(output_) {
    options_.is_batch = options_.headers_staged = true;
    // `__FILE__` in an entry must not say where the tree is.
    options_.compiler_flags.push_back("-fmacro-prefix-map=" + (fs::absolute(input_).lexically_normal() / "").string() +
                                      "=");
  }

  int run() {
    remove_stale_files();
    for (const fs::path& directory : listing_.directories) fs::create_directories(cleared_target(directory));
    for (const fs::path& link : listing_.links) copy_link(link, target(link));

    const std::set<fs::path> staged = files_with_entries(listing_.files);
    std::vector<Task> tasks;
    int status = exit_done;
    for (const fs::path& file : listing_.files) {
      status = std::max(status, report_failures([&] {
                          if (staged.contains(file))
                            add_task(file, tasks);
                          else
                            copy_if_changed(file, cleared_target(file));
                          return exit_done;
                        }));
    }
    return std::max(status, run_batch(tasks, options_.jobs));
  }

 private:
  fs::path target(const fs::path& source) const { return output_ / source.lexically_relative(input_); }

  /// Writing through a link that stands there could reach a source.
  fs::path cleared_target(const fs::path& source) const {
    fs::path path = target(source);
    if (fs::is_symlink(path)) fs::remove(path);
    return path;
  }

  /// Only those that an earlier run wrote.
  void remove_stale_files() const {
    std::set<std::string> wanted;
    for (const auto* list : {&listing_.files, &listing_.links})
      for (const fs::path& file : *list) wanted.insert(target(file));
    for (const fs::path file : stamps_.exchange_listing(wanted))
      if (std::error_code ignored; !wanted.contains(file) && is_inside(file.parent_path(), output_))
        fs::remove(file, ignored);
  }

  void add_task(const fs::path& file, std::vector<Task>& tasks) const {
    const FileJob job{fs::absolute(file).lexically_normal(), cleared_target(file), commands_.find(file)};
    const std::string recipe = recipe_of(job, options_);
    if (stamps_.is_current(job.output, recipe)) return;
    tasks.push_back({file, [this, job, recipe] { stamps_.record(job.output, recipe, run_file_job(job, options_)); }});
  }

  Options options_;
  fs::path input_;
  fs::path output_;
  Listing listing_;
  CompileCommands commands_;
  Stamps stamps_;
};

}  // namespace

int translate_tree(const Options& options) {
  check_tree_options(options);
  fs::create_directories(options.output);
  return Mirror(options).run();
}

}  // namespace stagecraft
