// Takes a function down each of its paths, by answering its comparisons of numbers that are not known.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace stage::diff {

/// An operand of a comparison: a constant, or an unknown number, which has the same name wherever it is computed.
struct Term {
  bool is_constant;
  double value;
  std::uint64_t name;
};

/// What the answers of one run have said of the order of its terms. Terms are given by their index.
class Order {
 public:
  using Index = std::size_t;

  Index index_of(const Term& term) {
    for (Index i = 0; i < terms_.size(); ++i)
      if (terms_[i].is_constant == term.is_constant &&
          (term.is_constant ? terms_[i].value == term.value : terms_[i].name == term.name))
        return i;
    terms_.push_back(term);
    return terms_.size() - 1;
  }
  /// A loop may compare with ever new constants, and learn nothing.
  void drop_unused_terms() { terms_.resize(used_); }

  void set_at_most(Index a, Index b) { add(at_most_, a, b); }
  void set_different(Index a, Index b) { add(different_, a, b); }

  bool is_at_most(Index a, Index b) const { return reached(a, a, true)[b] != 0; }

  /// All that lies between the two would be equal too.
  bool can_be_equal(Index a, Index b) const {
    const std::vector<char> above = reached(a, b, true), below = reached(a, b, false);
    const auto is_between = [&](Index i) { return above[i] != 0 && below[i] != 0; };
    int constants = 0;
    for (Index i = 0; i < terms_.size(); ++i) constants += terms_[i].is_constant && is_between(i) ? 1 : 0;
    return constants < 2 && std::none_of(
                                different_.begin(), different_.end(),
                                [&](const Pair& pair) { return is_between(pair.first) && is_between(pair.second); });
  }

 private:
  struct Pair {
    Index first, second;
  };

  void add(std::vector<Pair>& pairs, Index a, Index b) {
    pairs.push_back({a, b});
    used_ = terms_.size();
  }

  /// Marks the terms that are known to be at least `a` or `b`, or else at most.
  std::vector<char> reached(Index a, Index b, bool is_upward) const {
    std::vector<char> marks(terms_.size());
    const double sign = is_upward ? 1 : -1;
    double bound = std::numeric_limits<double>::infinity();
    bool has_bound = false, has_grown = false;
    const auto mark = [&](Index i) {
      if (marks[i] != 0) return;
      marks[i] = 1;
      has_grown = true;
      if (!terms_[i].is_constant) return;
      has_bound = true;
      bound = std::min(bound, sign * terms_[i].value);
    };
    mark(a);
    mark(b);
    while (has_grown) {
      has_grown = false;
      for (const Pair& pair : at_most_)
        if (marks[is_upward ? pair.first : pair.second] != 0) mark(is_upward ? pair.second : pair.first);
      for (Index i = 0; has_bound && i < terms_.size(); ++i)
        if (terms_[i].is_constant && sign * terms_[i].value >= bound) mark(i);
    }
    return marks;
  }

  std::vector<Term> terms_;
  std::vector<Pair> at_most_, different_;
  Index used_ = 0;
};

/// Answers the comparisons of one run after another, until the function has taken every path. The answers of a run
/// are those of some order, as std::sort and its like need to stay within bounds.
class Paths {
 public:
  bool is_less(const Term& left, const Term& right) {
    begin_comparison();
    const Order::Index a = order_.index_of(left), b = order_.index_of(right);
    if (order_.is_at_most(b, a)) return false;
    if (order_.is_at_most(a, b) && !order_.can_be_equal(a, b)) return true;
    if (!decide()) {
      order_.set_at_most(b, a);
      return false;
    }
    order_.set_at_most(a, b);
    order_.set_different(a, b);
    return true;
  }

  bool is_equal(const Term& left, const Term& right) {
    begin_comparison();
    const Order::Index a = order_.index_of(left), b = order_.index_of(right);
    if (order_.is_at_most(a, b) && order_.is_at_most(b, a)) return true;
    if (!order_.can_be_equal(a, b)) return false;
    if (!decide()) {
      order_.set_different(a, b);
      return false;
    }
    order_.set_at_most(a, b);
    order_.set_at_most(b, a);
    return true;
  }

  /// Turns the last "no" of the run into a "yes". False if there is none.
  bool advance() {
    order_ = {};
    comparisons_ = 0;
    has_given_up_ |= ++runs_ == most_runs;
    while (!has_given_up_ && depth_-- > 0) {
      answers_ ^= std::uint64_t{1} << depth_;
      if ((answers_ >> depth_ & 1) == 0) continue;
      depth_ = 0;
      return true;
    }
    return false;
  }

  bool has_given_up() const { return has_given_up_; }

 private:
  void begin_comparison() {
    order_.drop_unused_terms();
    if (++comparisons_ % most_comparisons != 0) return;
    // Earlier answers can keep a loop going, such as one that counts up to a number which was said to be huge.
    has_given_up_ = true;
    order_ = {};
  }

  bool decide() {
    const int depth = depth_++;
    if (depth < most_decisions && !has_given_up_) return (answers_ >> depth & 1) != 0;
    // Only chance is left to end a loop whose condition is not known.
    has_given_up_ = true;
    noise_ = noise_ * 6364136223846793005U + 1442695040888963407U;
    return noise_ >> 63 != 0;
  }

  static constexpr int most_decisions = 64, most_runs = 4096, most_comparisons = 1 << 17;
  Order order_;
  std::uint64_t answers_ = 0, noise_ = 0, comparisons_ = 0;
  int depth_ = 0, runs_ = 0;
  bool has_given_up_ = false;
};

}  // namespace stage::diff
