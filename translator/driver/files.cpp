#include "translator/driver/files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/SHA256.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <deque>

#include "passes/support/diagnostic.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

void check_written(const fs::path& path, std::error_code error) {
  if (!error) return;
  throw InputError(
      {}, "cannot write " + (path.empty() ? "the output" : "'" + path.string() + "'") + ": " + error.message());
}

void write_stream(llvm::raw_fd_ostream& stream, const OutputFile& output) {
  stream << output.contents;
  stream.flush();
  const std::error_code error = stream.error();
  stream.clear_error();
  check_written(output.path, error);
}

/// Standard output, a pipe or a device cannot be replaced by renaming.
bool is_stream(const fs::path& path) {
  std::error_code missing;
  return path.empty() || path == "/dev/stdout" || fs::is_other(path, missing);
}

void write_in_place(const OutputFile& output) {
  std::error_code error;
  llvm::raw_fd_ostream stream(output.path.empty() ? "-" : output.path.string(), error);
  check_written(output.path, error);
  write_stream(stream, output);
}

}  // namespace

std::string read_file(const fs::path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer) throw InputError({}, "cannot read '" + path.string() + "': " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

void write_files(const std::vector<OutputFile>& outputs) {
  struct Draft {
    std::string file;
    fs::path target;
  };
  std::deque<Draft> drafts;
  const auto discard_drafts = llvm::make_scope_exit([&] {
    for (const Draft& draft : drafts) std::remove(draft.file.c_str());
  });

  for (const OutputFile& output : outputs) {
    if (is_stream(output.path)) continue;
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(output.path), error);
    check_written(output.path, error);
    if (fs::is_directory(target)) check_written(output.path, std::make_error_code(std::errc::is_a_directory));
    if (std::ranges::find(drafts, target, &Draft::target) != drafts.end())
      throw InputError({}, "two outputs would both be written as '" + output.path.string() + "'");
    // LLVM's TempFile would take a `%` in the directory's name for part of its pattern.
    const std::string name = ".stagecraft-" + llvm::utohexstr(llvm::sys::Process::GetRandomNumber());
    const std::string file = target.parent_path() / (name + "-" + std::to_string(llvm::sys::Process::getProcessId()));
    llvm::sys::RemoveFileOnSignal(file);
    llvm::raw_fd_ostream stream(file, error, llvm::sys::fs::CD_CreateNew);
    check_written(output.path, error);
    drafts.push_back({file, target});
    write_stream(stream, output);
  }
  for (const OutputFile& output : outputs)
    if (is_stream(output.path)) write_in_place(output);
  for (; !drafts.empty(); drafts.pop_front()) {
    check_written(drafts.front().target, llvm::sys::fs::rename(drafts.front().file, drafts.front().target.string()));
    llvm::sys::DontRemoveFileOnSignal(drafts.front().file);
  }
}

std::string digest(const std::string& contents) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(contents)), /*LowerCase=*/true);
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

bool is_inside(const fs::path& path, const fs::path& directory) {
  std::error_code unreachable;
  const fs::path way = fs::weakly_canonical(fs::absolute(path), unreachable)
                           .lexically_relative(fs::weakly_canonical(fs::absolute(directory), unreachable));
  return !way.empty() && *way.begin() != "..";
}

ScratchDirectory::ScratchDirectory() {
  llvm::SmallString<128> temporary;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, temporary);
  std::string name = fs::absolute(fs::path(temporary.empty() ? "/tmp" : temporary.c_str()) / "stagecraft-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) check_written(name, {errno, std::generic_category()});
  path_ = name;
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace stagecraft
