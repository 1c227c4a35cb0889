#include "runtime/engine/observed.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>

#include "runtime/engine/report.h"

namespace stage::engine {
namespace {

/// Returns its length, or 0 if it has none.
Size find_name(int descriptor, char* name) {
  char link[32] = "/proc/self/cwd";
  if (descriptor != AT_FDCWD) std::snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return std::max<long>(readlink(link, name, PATH_MAX), 0);
}

}  // namespace

void report_open_file(int descriptor) {
  char name[PATH_MAX];
  if (const Size size = find_name(descriptor, name); size != 0)
    report::write_text(protocol::Item::FileRead, {name, size});
}

void report_path(int directory, const char* path) {
  if (path == nullptr || *path == '\0') return;
  struct stat status = {};
  if (fstatat(directory, path, &status, 0) == 0 && !S_ISREG(status.st_mode)) return;
  char name[2 * PATH_MAX + 1];
  Size size = 0;
  if (*path != '/') {
    size = find_name(directory, name);
    name[size++] = '/';
  }
  const Size length = strnlen(path, PATH_MAX);
  std::memcpy(name + size, path, length);
  report::write_text(protocol::Item::FileRead, {name, size + length});
}

}  // namespace stage::engine
