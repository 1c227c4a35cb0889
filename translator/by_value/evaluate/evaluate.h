// Runs an entry on what is known, and writes down what is not.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "passes/ir/ir.h"
#include "translator/by_value/obstacle.h"
#include "translator/by_value/program/plain_program.h"

namespace stagecraft::by_value {

/// What was done at build time. A *decision* is a branch, the choice of a callee, or a read of a known number.
struct Tally {
  std::size_t decisions = 0;
  std::size_t new_decisions = 0;  ///< Those within calls that the source-level result makes at run time.
  std::size_t lookups = 0;        ///< Those that read known data.
  std::size_t unfolded_calls = 0;
  std::size_t marks = 0;         ///< Uses of what the command line marks.
  std::size_t linked_calls = 0;  ///< Those of functions in the files of --link.
  /// Calls and reads that are left to run time, where the source-level result does not seem to have them.
  std::size_t setbacks = 0;
  std::size_t branches = 0;  ///< Those that are left to run time.
  /// Floating operations at run time, before any folding, within calls that the source-level result makes.
  std::size_t hidden_arithmetic = 0;
  bool has_split_vectors = false;  ///< Some were lanes of vector instructions.
};

struct StayedCall {
  Place place;
  std::string callee;
  Obstacle obstacle;
};

/// Why a path goes on in the entry as it is written.
struct FallBack {
  Obstacle why;
  bool is_rare = true;  ///< There is a sign of that.
};

struct Evaluation {
  std::optional<Obstacle> obstacle;  ///< If there is one, the function has no use.
  ir::Function function;             ///< Not optimized.
  std::set<std::string> headers;
  Tally tally;
  std::vector<StayedCall> stayed_calls;  ///< Those that get known data.
  std::size_t cursors = 0;
  bool has_met_mark = false;  ///< One from the command line, if only in a call that has stayed in the end.
  std::vector<Place> merges;  ///< Where paths were made to meet, since keeping them apart would pass a limit.
  std::map<Place, FallBack> fall_backs;
  bool could_fall_back = false;  ///< Some path would have, if the request had allowed that.
};

struct EvaluationRequest {
  llvm::Function& entry;
  llvm::Function& start;  ///< The entry, or for an open one a function that calls it with the bound values.
  const ir::Function& signature;
  /// The names of the functions that the source-level result calls. Null if the entry is left as it is written.
  const std::set<std::string>* staying_names;
  bool is_algebraic = false;
  bool may_fall_back = false;

  bool stays(const std::string& name) const { return staying_names == nullptr || staying_names->contains(name); }
};

/// Adds types, forms and tables to the module, even if it gives up. Always ends, after a number of steps that does not
/// depend on the machine.
Evaluation evaluate(PlainProgram& program, const EvaluationRequest& request, ir::Module& module);

}  // namespace stagecraft::by_value
