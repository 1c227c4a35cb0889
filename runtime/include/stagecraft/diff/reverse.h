// Reverse mode: each operation notes its operands and slopes on a tape, which is then read backwards.
#pragma once

#include <stagecraft/diff/forward.h>

#include <vector>

namespace stage::diff {

/// An operand of -1 is none.
template <class Real>
struct Step {
  static_<int> a;
  dyn<Real> by_a;
  static_<int> b;
  dyn<Real> by_b;
};

/// Where a number stands on its tape. A constant has none.
template <class Real>
struct TapeEntry {
  static constexpr int order = 1;

  static TapeEntry chain(const TapeEntry& a, dyn<Real> by_a) { return chain(a, by_a, TapeEntry(), 0); }
  static TapeEntry chain(const TapeEntry& a, dyn<Real> by_a, const TapeEntry& b, dyn<Real> by_b) {
    TapeEntry result = a.is_constant() ? b : a;
    if (result.is_constant()) return result;
    result.index = static_cast<int>(result.tape->size());
    result.tape->push_back({a.index, by_a, b.index, by_b});
    return result;
  }
  bool is_constant() const { return index < 0; }

  /// The derivatives of this number by the first `inputs` on the tape. A step is taken once all its users have been.
  /// The order on the tape would do too, but it is that in which a compiler evaluates operands, and would round so.
  std::vector<Sum<Real>> sweep(int inputs) const {
    const auto size = static_cast<unsigned>(index < inputs ? inputs : index + 1);
    std::vector<Sum<Real>> by(size);
    if (is_constant()) return by;
    std::vector<int> users(size), ready = {index};
    for (int i = index; i >= inputs; --i) {
      const Step<Real>& step = tape->data()[i];
      if (i != index && users.data()[i] == 0) continue;
      if (step.a >= 0) ++users.data()[step.a];
      if (step.b >= 0) ++users.data()[step.b];
    }
    by.data()[index].add(1);
    while (!ready.empty()) {
      const int i = ready.back();
      ready.pop_back();
      const Step<Real>& step = tape->data()[i];
      if (step.a >= 0) by.data()[step.a].add(by.data()[i], step.by_a);
      if (step.b >= 0) by.data()[step.b].add(by.data()[i], step.by_b);
      if (step.a >= 0 && --users.data()[step.a] == 0) ready.push_back(step.a);
      if (step.b >= 0 && --users.data()[step.b] == 0) ready.push_back(step.b);
    }
    return by;
  }

  static_<std::vector<Step<Real>>*> tape = nullptr;
  static_<int> index = -1;
};

template <class Real>
using Reverse = Number<Real, TapeEntry<Real>>;

}  // namespace stage::diff
