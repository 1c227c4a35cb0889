// Reverse mode: each operation notes its operands and slopes on a tape, which is then read backwards. There are two
// tapes, which give the same bits. The first stage knows the shape of one, and the other is an array at run time.
#pragma once

#include <stagecraft/diff/forward.h>

#include <cstdlib>
#include <vector>

namespace stage::diff {

/// Gives each of the first `inputs` steps its `total`: the derivative of step `last` by it. An index of -1 is none.
/// A step is taken once all its users have been. The order on the tape would do too, but it is that in which a
/// compiler evaluates operands, and would round so.
template <class Step>
void sweep_steps(Step* steps, int inputs, int last) {
  for (int i = 0; i < inputs || i <= last; ++i) steps[i].total = {}, steps[i].users = 0;
  if (last < 0) return;
  for (int i = last; i >= inputs; --i) {
    if (i != last && steps[i].users == 0) continue;
    if (steps[i].a >= 0) ++steps[steps[i].a].users;
    if (steps[i].b >= 0) ++steps[steps[i].b].users;
  }
  steps[last].total.add(1);
  steps[last].next_ready = -1;
  for (int ready = last; ready >= 0;) {
    const Step& step = steps[ready];
    ready = step.next_ready;
    if (step.a >= 0) steps[step.a].total.add(step.total.value * step.by_a);
    if (step.b >= 0) steps[step.b].total.add(step.total.value * step.by_b);
    if (step.a >= 0 && --steps[step.a].users == 0) steps[step.a].next_ready = ready, ready = step.a;
    if (step.b >= 0 && --steps[step.b].users == 0) steps[step.b].next_ready = ready, ready = step.b;
  }
}

template <class Real>
struct Step {
  static_<int> a;
  dyn<Real> by_a;
  static_<int> b;
  dyn<Real> by_b;
  Sum<Real> total = {};
  static_<int> users = 0;
  static_<int> next_ready = -1;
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

  static_<std::vector<Step<Real>>*> tape = nullptr;
  static_<int> index = -1;
};

template <class Real>
using Reverse = Number<Real, TapeEntry<Real>>;

/// Leaves no trace when it is staged. But paths that have written different steps never meet again.
template <class Real>
struct Tape {
  TapeEntry<Real> add_input() {
    steps.push_back({-1, 0, -1, 0});
    return {&steps, static_cast<int>(steps.size()) - 1};
  }
  void end_recording() const { stage::detail::end_few_paths(); }
  void sweep(int inputs, const TapeEntry<Real>& result) { sweep_steps(steps.data(), inputs, result.index); }
  dyn<Real> slope_by(int input) const { return steps.data()[input].total.value; }

  std::vector<Step<Real>> steps;
};

template <class Real>
struct LateSum {
  void add(Real term) {
    value = has_terms ? value + term : term;
    has_terms = true;
  }

  Real value;
  bool has_terms;
};

template <class Real>
struct LateStep {
  Real by_a, by_b;
  LateSum<Real> total;
  int a, b, users, next_ready;
};

/// No std::vector, so that C can express it too.
template <class Real>
struct LateSteps {
  LateStep<Real>* data;
  int size, capacity;
};

template <class Real>
[[gnu::noinline]] int record_step(LateSteps<Real>* steps, int a, Real by_a, int b, Real by_b) {
  if (steps->size == steps->capacity) {
    if (steps->capacity > std::numeric_limits<int>::max() / 4) std::abort();
    steps->capacity = 2 * steps->capacity + 256;
    steps->data = static_cast<LateStep<Real>*>(
        std::realloc(steps->data, static_cast<std::size_t>(steps->capacity) * sizeof(LateStep<Real>)));
    if (steps->data == nullptr) std::abort();
  }
  LateStep<Real>& step = steps->data[steps->size];
  step.a = a, step.by_a = by_a, step.b = b, step.by_b = by_b;
  return steps->size++;
}

template <class Real>
[[gnu::noinline]] void sweep_late_steps(LateSteps<Real>* steps, int inputs, int last) {
  sweep_steps(steps->data, inputs, last);
}

template <class Real>
struct LateEntry {
  static constexpr int order = 1;

  static LateEntry chain(const LateEntry& a, dyn<Real> by_a) { return chain(a, by_a, LateEntry(), 0); }
  static LateEntry chain(const LateEntry& a, dyn<Real> by_a, const LateEntry& b, dyn<Real> by_b) {
    LateEntry result;
    result.tape = a.is_constant() ? b.tape : a.tape;
    if (!result.is_constant()) result.index = record_step<Real>(result.tape, a.index, by_a, b.index, by_b);
    return result;
  }
  bool is_constant() const { return tape == nullptr; }

  dyn<LateSteps<Real>*> tape = nullptr;
  dyn<int> index = -1;
};

template <class Real>
using LateReverse = Number<Real, LateEntry<Real>>;

/// The first stage knows nothing of its steps, so paths meet again, and loops close.
template <class Real>
struct LateTape {
  LateTape() = default;
  LateTape(const LateTape&) = delete;
  LateTape& operator=(const LateTape&) = delete;
  ~LateTape() { std::free(steps.data); }

  LateEntry<Real> add_input() { return {&steps, record_step<Real>(&steps, -1, 0, -1, 0)}; }
  void end_recording() const {}
  void sweep(int inputs, const LateEntry<Real>& result) { sweep_late_steps<Real>(&steps, inputs, result.index); }
  dyn<Real> slope_by(int input) const { return steps.data[input].total.value; }

  dyn<LateSteps<Real>> steps = {};
};

}  // namespace stage::diff
