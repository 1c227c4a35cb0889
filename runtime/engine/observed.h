// Reports what the first stage has seen of the file system, since its result depends on that.
#pragma once

namespace stage::engine {

/// A file that it reads, or a directory that it lists.
void report_open_file(int descriptor);

/// A path that it has asked about, whether or not anything is there. `directory` is as `openat` takes it. A directory
/// that exists is left out, since its time changes with each file in it.
void report_path(int directory, const char* path);

}  // namespace stage::engine
