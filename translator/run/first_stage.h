// Compiles a two-stage program with joins inserted, and runs it once in a process of its own.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "translator/front_end/parse.h"
#include "translator/run/source_map.h"

namespace stagecraft {

struct RunOptions {
  std::string library_directory;            ///< Holds the engine.
  std::vector<std::string> link;            ///< --link
  std::vector<Compilation> linked_sources;  ///< For each C or C++ source among those. The flags name the language.
  std::string directory;                    ///< Where it runs. Empty for the current directory.
  std::uint64_t max_operations = 10'000'000;
  std::uint64_t max_variants = 200'000;  ///< Distinct first-stage states at one join.
  double timeout_seconds = 60;
  bool is_algebraic = false;
};

/// A stretch of one path that nothing joins in the middle.
struct TracedBlock {
  /// Each operation is a count of words, an index into Trace::places, and then the words that were emitted.
  std::vector<std::uint32_t> words;
  /// None where the path ends, one for a jump, and two for a branch: first true, then false.
  std::vector<std::uint32_t> successors;
  bool traps = false;  ///< The path ended in a crash.
};

struct TracedFunction {
  std::vector<TracedBlock> blocks;  ///< Block 0 is the start.
};

struct Trace {
  std::vector<TracedFunction> functions;  ///< As engine::request_function numbered them.
  std::vector<std::string> interned;      ///< As engine::intern numbered them.
  std::vector<Place> places;              ///< In the user's source. Index 0 is nowhere.
  std::set<unsigned> long_loops;          ///< If there are any, the functions are incomplete.
  std::vector<ObservedEffect> effects;    ///< Likewise.
  std::vector<std::string> files_read;
  double compile_seconds = 0;
  double run_seconds = 0;
};

/// Another run might finish, so nothing may be decided by this one.
class TimeoutError : public InputError {
 public:
  using InputError::InputError;
};

/// A first stage that needs no compiler any more.
struct CompiledStage {
  std::string source_file;
  TwoStageProgram program;  ///< Only what running it and explaining its faults take.
  run::Findings findings;
  std::string executable;
  std::vector<std::string> missing_symbols;
};

/// Compiles and runs the two-stage programs of one source, which it reads at most once.
class FirstStage {
 public:
  /// Keeps references to the first two. It goes on from `done` if that is given, and else reads the source in another
  /// process, while the front end does the same in this one.
  FirstStage(const Compilation& compilation, const RunOptions& options, Parse* done = nullptr);
  ~FirstStage();

  /// Throws InputError, at the user's line, if the first stage does not compile, link or finish.
  Trace run(const TwoStageProgram& program, Diagnostics& diagnostics);
  /// Names of files lose the prefix `checkout`.
  CompiledStage compile(const TwoStageProgram& program, const std::string& checkout);

 private:
  struct Tools;
  const Compilation& compilation_;
  const RunOptions& options_;
  std::unique_ptr<Tools> tools_;
};

Trace run_compiled(const CompiledStage& stage, const RunOptions& options, Diagnostics& diagnostics);

}  // namespace stagecraft
