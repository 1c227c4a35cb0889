// The caches of second stages that were compiled at run time, and of the runs of first stages. Files appear in one only
// by renaming, so threads and processes need no lock.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace stage::specializing {

/// Empty if it cannot be read.
inline std::string contents_of(const std::filesystem::path& file) {
  std::ostringstream contents;
  contents << std::ifstream(file, std::ios::binary).rdbuf();
  return contents.str();
}

inline void write_file(const std::filesystem::path& file, std::string_view contents) {
  if (!(std::ofstream(file, std::ios::binary) << contents << std::flush))
    throw std::runtime_error("stagecraft: cannot write " + file.string());
}

/// A private directory that lasts as long as this object.
class WorkDirectory {
 public:
  explicit WorkDirectory(const std::filesystem::path& parent) {
    std::string name = (parent / "work-XXXXXX").string();
    if (::mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
    path_ = name;
  }
  WorkDirectory(const WorkDirectory&) = delete;
  WorkDirectory& operator=(const WorkDirectory&) = delete;
  ~WorkDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// An entry is a file that holds the whole key, a checksum of the rest, the name and state of each input, and the
/// contents.
class Cache {
 public:
  /// Refuses a directory that another user could write to, since what it holds will be run.
  explicit Cache(const char* name) : directory_(std::filesystem::absolute(user_cache() / "stagecraft" / name)) {
    std::filesystem::create_directories(directory_.parent_path());
    ::mkdir(directory_.c_str(), S_IRWXU);
    struct ::stat status{};
    if (::lstat(directory_.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != ::geteuid() ||
        (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
      throw std::runtime_error("stagecraft: the cache " + directory_.string() + " is not a private directory");
  }

  const std::filesystem::path& directory() const { return directory_; }

  /// Empty if the entry is missing or damaged, or if one of its inputs has changed. An input that has gone does not
  /// count, so that a full cache serves a machine without the tool.
  std::string find(const std::string& key) const {
    const std::string entry = contents_of(file_for(key));
    const std::size_t rest_begin = key.size() + checksum("").size();
    if (entry.size() < rest_begin || !entry.starts_with(key + checksum(entry.substr(rest_begin)))) return "";
    const char* input = entry.c_str() + rest_begin;
    while (*input != '\0') {
      const std::string_view then = input + std::strlen(input) + 1;
      if (const std::string now = state_of(input); !now.empty() && now != then) return "";
      input = then.data() + then.size() + 1;
    }
    std::error_code evicted;
    std::filesystem::last_write_time(file_for(key), std::filesystem::file_time_type::clock::now(), evicted);
    return {input + 1, entry.c_str() + entry.size()};
  }

  /// Each name in `inputs` ends in a zero.
  void store(const std::string& key, const std::string& inputs, const std::string& contents) const {
    if (contents.size() > size_limit_) return;
    std::string rest;
    for (const char* input = inputs.c_str(); *input != '\0'; input += std::strlen(input) + 1)
      rest.append(input).append(1, '\0').append(state_of(input)).append(1, '\0');
    rest.append(1, '\0').append(contents);
    const WorkDirectory work(directory_);
    write_file(work.path() / "entry", key + checksum(rest) + rest);
    std::filesystem::rename(work.path() / "entry", file_for(key));
    evict();
  }

 private:
  static std::filesystem::path user_cache() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0') return cache;
    if (const char* home = std::getenv("HOME")) return std::filesystem::path(home) / ".cache";
    throw std::runtime_error("stagecraft: specialize needs HOME or XDG_CACHE_HOME for its cache");
  }

  static std::uintmax_t size_limit() {
    const char* const text = std::getenv("STAGECRAFT_CACHE_BYTES");
    if (text == nullptr || *text == '\0') return std::uintmax_t{256} << 20;
    char* end = nullptr;
    std::uintmax_t bytes = std::strtoull(text, &end, 10);
    if (const std::size_t unit = std::string_view("KMGTkmgt").find(*end); unit != std::string_view::npos) {
      const std::size_t shift = 10 * (unit % 4 + 1);
      bytes = std::min(bytes, UINTMAX_MAX >> shift) << shift;
      ++end;
    }
    if (*text < '0' || *text > '9' || *end != '\0')
      throw std::runtime_error(
          "stagecraft: STAGECRAFT_CACHE_BYTES must be a whole number, alone or with K, M, G or T, not '" +
          std::string(text) + "'");
    return bytes;
  }

  /// Changes when the file does. Empty if it is missing.
  static std::string state_of(const char* file) {
    struct ::stat status{};
    if (::stat(file, &status) != 0) return "";
    return std::to_string(status.st_size) + ' ' + std::to_string(status.st_mtim.tv_sec) + ' ' +
           std::to_string(status.st_mtim.tv_nsec);
  }

  /// Of a fixed length.
  static std::string checksum(std::string_view bytes) {
    const std::string digits = std::to_string(std::hash<std::string_view>()(bytes));
    return std::string(20 - digits.size(), '0') + digits;
  }

  std::filesystem::path file_for(const std::string& key) const { return directory_ / checksum(key); }

  /// Removes the entries that were used longest ago, and what killed processes have left.
  void evict() const {
    const auto abandoned = std::filesystem::file_time_type::clock::now() - std::chrono::hours(24);
    std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::filesystem::path>> entries;
    std::error_code gone;
    for (const auto& file : std::filesystem::directory_iterator(directory_)) {
      const auto used = file.last_write_time(gone);
      if (gone) continue;
      if (const std::uintmax_t size = file.file_size(gone); !gone)
        entries.emplace_back(used, size, file.path());
      else if (used < abandoned)
        std::filesystem::remove_all(file.path(), gone);
    }
    std::sort(entries.rbegin(), entries.rend());
    std::uintmax_t total = 0;
    for (const auto& [used, size, file] : entries)
      if ((total += size) > size_limit_) std::filesystem::remove(file, gone);
  }

  std::filesystem::path directory_;
  std::uintmax_t size_limit_ = size_limit();
};

}  // namespace stage::specializing
