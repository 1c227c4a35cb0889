// The staged meaning of `specialize`: has the tool stage an entry in a process of its own, and loads the result.
// Only staged files include this, at their end.
#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <stagecraft/specialize/cache.h>
#include <stagecraft/specialize/job.h>
#include <stagecraft/specialize/request.h>
#include <stagecraft/stage.h>
#include <sys/wait.h>

#include <atomic>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

// The build may say where the tool is. The environment variable STAGECRAFT overrides that.
#ifndef STAGECRAFT_TOOL
#define STAGECRAFT_TOOL "stagecraft"
#endif

namespace stage::specializing {

/// Runs a command to its end, with its messages in `log`.
inline void run_logged(std::vector<std::string> command, const std::filesystem::path& log) {
  std::vector<char*> words(command.size() + 1);
  std::transform(command.begin(), command.end(), words.begin(), [](std::string& word) { return word.data(); });
  ::posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  ::posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  ::pid_t child = 0;
  const int error = ::posix_spawnp(&child, words[0], &actions, nullptr, words.data(), ::environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "stagecraft: cannot run " + command[0]);
  while (::waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
}

/// The program's compiler and the processor. Machines of different kinds may share a home directory.
inline std::string machine_identity() {
  std::string identity = __VERSION__;
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line) && !line.empty();)
    if (line.starts_with("model") || line.starts_with("flags")) identity += line;
  return identity;
}

/// A staged file defines one of these for each of its open entries.
class OpenEntry final : public Stager {
 public:
  /// `recipe` holds the options, and first stages or sources. `static_names` is empty at each parameter that is not
  /// `static_`.
  OpenEntry(const Stager*& slot, std::string name, std::initializer_list<std::string_view> static_names,
            std::string_view recipe, const char* tool)
      : slot_(slot), name_(std::move(name)), recipe_(recipe), tool_(tool) {
    Mask parameter = 1;
    for (const std::string_view static_name : static_names) {
      if (!static_name.empty()) {
        statics_ |= parameter;
        static_names_.emplace_back(static_name);
      }
      parameter <<= 1;
    }
    slot_ = this;
  }
  OpenEntry(const OpenEntry&) = delete;
  OpenEntry& operator=(const OpenEntry&) = delete;
  /// Waits for the work that has begun, and drops the rest.
  ~OpenEntry() {
    slot_ = nullptr;
    is_ending_ = true;
    std::unique_lock lock(mutex_);
    const Jobs jobs = jobs_;
    lock.unlock();
    for (const auto& [values, job] : jobs) job->finish();
  }

  AnyFunction load(const Request& request) const override {
    const std::shared_ptr<Job> job = job_for(request);
    job->finish();
    return job->result();
  }

  Progress* start(const Request& request) const override { return Job::start(job_for(request)); }

 private:
  using Jobs = std::map<std::pair<Mask, std::string>, std::shared_ptr<Job>>;

  /// All who ask for the same values share one job.
  std::shared_ptr<Job> job_for(const Request& request) const {
    Jobs::key_type key{request.parameters, ""};
    values::Writer<values::Sink> out{{&key.second, [](void* to, const char* bytes, Size count) {
                                        static_cast<std::string*>(to)->append(bytes, count);
                                      }}};
    request.write(request.values, out);
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Job>& job = jobs_[key];
    if (job == nullptr || job->is_orphan())
      job = std::make_shared<Job>(
          [this, key, has_pointers = out.bytes.has_pointers] { return make_or_forget(key, has_pointers); });
    return job;
  }

  /// A later request tries again after a failure, and where files bear on the result.
  AnyFunction make_or_forget(const Jobs::key_type& key, bool has_pointers) const {
    const auto forget = [&] {
      const std::lock_guard lock(mutex_);
      jobs_.erase(key);
    };
    try {
      const auto [function, lasts] = make(key.first, key.second, has_pointers);
      if (!lasts) forget();
      return function;
    } catch (const NotSpecialized&) {
      throw;
    } catch (...) {
      forget();
      throw;
    }
  }

  /// With whether the values alone decide it.
  std::pair<AnyFunction, bool> make(Mask parameters, const std::string& data, bool has_pointers) const {
    if (is_ending_) throw std::runtime_error("stagecraft: the program ended before " + name_ + " was specialized");
    if (parameters != statics_)
      throw std::runtime_error("stagecraft: the values given to specialize<" + name_ +
                               "> fit other parameters than its static_ ones; give one for each, in its exact type, or "
                               "put the static_ parameters first");
    const Cache cache("specialized");
    const WorkDirectory work(cache.directory());
    const std::string key =
        std::string(recipe_.substr(0, request::digest_size)) + machine_identity() + name_ + '\0' + data;
    if (const std::string library = cache.find(key); !library.empty()) {
      // A private copy is safe from whatever happens to the cache.
      write_file(work.path() / request::library, library);
    } else {
      if (has_pointers) write_file(work.path() / request::has_pointers, "");
      build(work.path(), data);
      if (std::filesystem::exists(work.path() / request::read_files))
        return {open(work.path() / request::library), false};
      cache.store(key, contents_of(work.path() / request::inputs), contents_of(work.path() / request::library));
    }
    return {open(work.path() / request::library), true};
  }

  void build(const std::filesystem::path& work, const std::string& data) const {
    write_file(work / request::recipe, recipe_);
    write_file(work / request::values, data);
    const char* const chosen = std::getenv("STAGECRAFT");
    std::vector<std::string> command = {chosen != nullptr ? chosen : tool_, request::option, work.string(), name_};
    command.insert(command.end(), static_names_.begin(), static_names_.end());
    run_logged(command, work / "log");
    if (std::filesystem::exists(work / request::library)) return;

    std::string said = contents_of(work / "log");
    const std::string unpacked = (work / request::sources / "").string();
    for (Size at = 0; (at = said.find(unpacked, at)) != std::string::npos;) said.erase(at, unpacked.size());
    said.insert(0, "stagecraft: cannot specialize " + name_ + ":\n");
    if (std::filesystem::exists(work / request::keeps_general_body)) throw NotSpecialized(said);
    throw std::runtime_error(said);
  }

  /// The library stays loaded, since results may point into its tables.
  AnyFunction open(const std::filesystem::path& library) const {
    void* const handle = ::dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* const function = handle == nullptr ? nullptr : ::dlsym(handle, request::symbol);
    if (function != nullptr) return reinterpret_cast<AnyFunction>(function);
    throw std::runtime_error("stagecraft: cannot load the second stage of " + name_ + ": " + ::dlerror() +
                             "; the program must export what that uses (-rdynamic)");
  }

  const Stager*& slot_;
  std::string name_;
  Mask statics_ = 0;
  std::vector<std::string> static_names_;
  std::string_view recipe_;
  const char* tool_;
  mutable std::mutex mutex_;
  mutable Jobs jobs_;
  std::atomic<bool> is_ending_ = false;
};

}  // namespace stage::specializing
