#include "translator/driver/records.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <sys/stat.h>

#include "passes/support/diagnostic.h"
#include "translator/driver/files.h"

namespace stagecraft {

namespace fs = std::filesystem;

fs::path cache_directory(const fs::path& name) {
  llvm::SmallString<128> cache;
  // Nothing can be read or made under a device.
  if (!llvm::sys::path::cache_directory(cache) || !llvm::sys::path::is_absolute(cache)) return "/dev/null";
  fs::path directory = fs::path(cache.c_str()) / "stagecraft" / name;
  std::error_code ignored;
  fs::create_directories(directory, ignored);
  return directory;
}

std::vector<std::string> read_record(const fs::path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer) return {};
  llvm::SmallVector<llvm::StringRef> fields;
  (*buffer)->getBuffer().split(fields, '\0');
  return {fields.begin(), fields.end() - 1};
}

bool write_record(const fs::path& path, const std::vector<std::string>& fields) {
  std::string text;
  for (const std::string& field : fields) text.append(field).push_back('\0');
  try {
    write_files({{path, text}});
  } catch (const InputError&) {
    return false;
  }
  return true;
}

std::string state_of(std::span<const std::string> paths) {
  std::string state;
  llvm::raw_string_ostream out(state);
  for (const std::string& path : paths) {
    struct stat status = {};
    stat(path.c_str(), &status);
    out << status.st_ino << ' ' << status.st_mode << ' ' << status.st_size << ' ' << status.st_mtim.tv_sec << ' '
        << status.st_mtim.tv_nsec << '\n';
  }
  return digest(state);
}

}  // namespace stagecraft
