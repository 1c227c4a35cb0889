#include "translator/driver/ledger.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>
#include <sys/xattr.h>

#include <array>

#include "translator/driver/records.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

/// Where the file system allows, a file carries its own fingerprint, and so stays ours when the cache is deleted.
constexpr const char* fingerprint_attribute = "user.stagecraft";

/// Empty if there is nothing that can be read.
std::string fingerprint_of(const fs::path& path) {
  std::error_code missing;
  const fs::file_status status = fs::symlink_status(path, missing);
  if (fs::is_symlink(status)) return "link " + fs::read_symlink(path).string();
  if (fs::is_directory(status)) return "directory";
  if (!fs::is_regular_file(status)) return "";
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  return buffer ? "file " + llvm::utohexstr(llvm::xxh3_64bits((*buffer)->getBuffer())) : "";
}

std::string carried_fingerprint(const fs::path& path) {
  std::array<char, 32> bytes{};
  const ssize_t size = lgetxattr(path.c_str(), fingerprint_attribute, bytes.data(), bytes.size());
  return size > 0 ? std::string(bytes.data(), size) : "";
}

}  // namespace

Ledger::Ledger(fs::path record) : record_(std::move(record)) {
  const std::vector<std::string> fields = read_record(record_);
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) fingerprints_[fields[at]] = fields[at + 1];
}

bool Ledger::is_ours(const fs::path& path) const {
  const std::string now = fingerprint_of(path);
  const auto entered = fingerprints_.find(path);
  return !now.empty() &&
         ((entered != fingerprints_.end() && entered->second == now) || carried_fingerprint(path) == now);
}

void Ledger::claim(const fs::path& path) {
  const std::string& now = fingerprints_[path] = fingerprint_of(path);
  if (now.starts_with("file") && carried_fingerprint(path) != now)
    lsetxattr(path.c_str(), fingerprint_attribute, now.data(), now.size(), 0);
}

void Ledger::release(const fs::path& path) {
  // A directory that still holds the user's files stays entered.
  if (std::error_code kept; !is_ours(path) || fs::remove(path, kept)) fingerprints_.erase(path);
}

std::vector<fs::path> Ledger::paths() const {
  const auto entered = llvm::make_first_range(llvm::reverse(fingerprints_));
  return {entered.begin(), entered.end()};
}

void Ledger::save() const {
  std::vector<std::string> fields;
  for (const auto& [path, fingerprint] : fingerprints_) fields.insert(fields.end(), {path, fingerprint});
  write_record(record_, fields);
}

}  // namespace stagecraft
