// One loop and those inside it, with their bounds and integers as polynomials.
//
// An atom is invariant (the same on all trips), the counter of a loop of the nest, or unknown. No term has two atoms
// that vary, so each polynomial is linear in those.
#pragma once

#include <cstdlib>
#include <map>
#include <optional>
#include <set>

#include "passes/dependence/polynomial.h"
#include "passes/dependence/survey.h"

namespace stagecraft::dependence {

/// Polynomials in invariant atoms, each of which must be at least zero. What is not proven is tested before the loop.
using Conditions = std::set<Polynomial>;

struct Symbolic {
  Polynomial value;
  Conditions needs = {};  ///< For unsigned arithmetic not to wrap around.
};

struct Counter {
  graph::LoopId loop = ir::none;
  ir::ValueId value = ir::none;  ///< An argument of the header.
  ir::BlockId body = ir::none;   ///< Where the header's test leads if it holds.
  std::int64_t step = 0;
  Polynomial first;
  Polynomial last;                            ///< No trip goes beyond it,
  std::optional<Polynomial> other_last = {};  ///< nor beyond this, if the bound is the nearer of two.

  const Polynomial& low() const { return step > 0 ? first : last; }
  const Polynomial& high() const { return step > 0 ? last : first; }
  /// At least zero if the loop makes two trips.
  Polynomial spare_trips() const { return high() - low() - std::abs(step); }
};

struct Bounds {
  std::optional<std::int64_t> low;
  std::optional<std::int64_t> high;
};

class Nest {
 public:
  /// Throws Obstacle unless the loop counts from one invariant value to another, and has no other exit.
  Nest(const Survey& survey, graph::LoopId loop);

  const Survey& survey() const { return survey_; }
  graph::LoopId loop() const { return loop_; }
  const Counter& counter() const { return counters_.at(loop_); }
  const Counter* counter_of(graph::LoopId loop) const;
  /// Those of the loops whose bodies hold a block, the innermost first.
  llvm::SmallVector<const Counter*, 4> counters_around(ir::BlockId block) const;
  /// What the counters' bounds depend on.
  const Conditions& needs() const { return needs_; }

  /// Computed before the loop, or safe to compute there once it is known to make a trip. For a load, this presumes
  /// that no trip writes what another reads, which the caller must go on to prove.
  bool is_invariant(ir::ValueId id, unsigned depth = 0);
  bool is_invariant(const Polynomial& polynomial);
  /// One value for all invariant ones that are computed alike, such as two loads of a member.
  ir::ValueId representative(ir::ValueId id);
  Bounds bounds_of(ir::ValueId atom);
  Symbolic symbolic(ir::ValueId id, unsigned depth = 0);
  /// Polynomials that are at least zero in a block, by the counters' bounds and the tests that lead to it.
  std::vector<Polynomial> domain(ir::BlockId block);

  /// An invariant polynomial that is no greater than `polynomial` is in `block`, given what this adds to `needs`.
  std::optional<Polynomial> least(Polynomial polynomial, ir::BlockId block, Conditions& needs);
  std::optional<Polynomial> greatest(const Polynomial& polynomial, ir::BlockId block, Conditions& needs);
  /// Adds `condition >= 0`, unless it is sure to hold. Returns false, instead, if it is unlikely ever to hold.
  bool require(const Polynomial& condition, Conditions& needs);

 private:
  void find_counter(graph::LoopId loop);
  bool match_counter(graph::LoopId loop, std::size_t position, Conditions& needs);
  void split_bound(Counter& counter, Conditions& needs);
  std::optional<Symbolic> expand(ir::ValueId id, unsigned depth);
  bool require_in_type(ir::ValueId id, Symbolic& symbolic);
  bool is_safe_to_load(const ir::Value& load, ir::BlockId block) const;

  const Survey& survey_;
  graph::LoopId loop_;
  std::map<graph::LoopId, Counter> counters_;
  Conditions needs_;
  std::map<ir::ValueId, Symbolic> symbolics_;
  llvm::DenseMap<ir::ValueId, bool> is_invariant_;
  llvm::DenseMap<ir::ValueId, ir::ValueId> representatives_;
  std::map<std::vector<std::uint32_t>, ir::ValueId> by_computation_;
};

}  // namespace stagecraft::dependence
