#include "translator/driver/check.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "translator/driver/programs.h"

namespace stagecraft {

namespace fs = std::filesystem;

namespace {

struct Behaviour {
  std::string output;
  std::string errors;
  std::string ending;
  double seconds = 0;
};

/// Every program runs under one name, since it can see that name.
Behaviour observe(Workers& workers, const fs::path& program, const fs::path& name, bool is_first) {
  const Capture capture{workers.scratch() / "input", is_first, workers.scratch() / "output",
                        workers.scratch() / "errors"};
  if (is_first) write_files({{capture.input, ""}});
  fs::rename(program, name);
  const auto began = std::chrono::steady_clock::now();
  const int status = workers.run_captured({name}, capture);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  fs::rename(name, program);
  return {read_file(capture.output), read_file(capture.errors),
          WIFEXITED(status) ? "exit status " + std::to_string(WEXITSTATUS(status))
                            : std::string("stopped: ") + strsignal(WTERMSIG(status)),
          taken.count()};
}

/// The line of `text` that starts at `line`, cut to the part around `offset`.
std::string excerpt_at(llvm::StringRef text, std::size_t line, std::size_t offset) {
  constexpr std::size_t reach = 60;
  if (line == text.size()) return "(no more lines)";
  const std::size_t end = std::min(text.find('\n', line), text.size());
  const std::size_t from = std::max(line + reach, offset) - reach;
  const std::size_t to = std::min(end, offset + reach);
  std::string shown = from > line ? "..." : "";
  for (const char byte : text.slice(from, to))
    shown += llvm::isPrint(byte) || !llvm::isASCII(byte) ? std::string(1, byte) : "\\x" + llvm::toHex({&byte, 1});
  return shown + (to < end ? "..." : end == text.size() ? " (no line break)" : "");
}

std::string side_by_side(const std::string& heading, const std::string& plain, const std::string& staged) {
  return heading + ":\n  plain:  " + plain + "\n  staged: " + staged + "\n";
}

std::string stream_difference(const std::string& stream, const std::string& plain, const std::string& staged) {
  const std::size_t offset = std::ranges::mismatch(plain, staged).in1 - plain.begin();
  const llvm::StringRef shared = llvm::StringRef(plain).take_front(offset);
  const std::size_t line = shared.rfind('\n') + 1;
  return side_by_side(stream + " differs at line " + std::to_string(shared.count('\n') + 1),
                      excerpt_at(plain, line, offset), excerpt_at(staged, line, offset));
}

/// Empty if there is none.
std::string first_difference(const Behaviour& plain, const Behaviour& staged) {
  std::string text;
  if (plain.output != staged.output)
    text = stream_difference("Standard output", plain.output, staged.output);
  else if (plain.errors != staged.errors)
    text = stream_difference("Standard error", plain.errors, staged.errors);
  if (plain.ending != staged.ending) text += side_by_side("They end differently", plain.ending, staged.ending);
  return text;
}

}  // namespace

int check_program(Options options) {
  options.line_marks = true;  // A failed `assert` prints its file and line.
  Workers workers;
  const fs::path plain_program = workers.scratch() / "plain";
  const fs::path staged_program = workers.scratch() / "staged";
  if (const int status = build_staged(workers, options, staged_program); status != exit_done) return status;
  if (const int status = build_plain(workers, options, plain_program); status != exit_done) return status;

  fs::create_directory(workers.scratch() / "run");
  const fs::path name = workers.scratch() / "run" / fs::path(options.inputs.front()).stem();
  const Behaviour plain = observe(workers, plain_program, name, /*is_first=*/true);
  const Behaviour staged = observe(workers, staged_program, name, /*is_first=*/false);
  std::string report = first_difference(plain, staged);
  const bool is_same = report.empty();
  if (is_same)
    report = llvm::formatv("The plain and the staged program do the same.\n  plain:  {0:f3} s\n  staged: {1:f3} s\n",
                           plain.seconds, staged.seconds);
  else if (!first_difference(plain, observe(workers, plain_program, name, /*is_first=*/false)).empty())
    report += "Two runs of the plain program differ too, so staging need not be the cause.\n";
  write_files({{"", report}});
  return is_same ? exit_done : exit_bad_input;
}

}  // namespace stagecraft
