// All that the solver carries from one round to the next, and the only ways in which it may change.
//
// The state is a point in the product of these orders. Each is finite, and each step below moves one of them up:
//
//   A flag                false < true
//   A set                 by inclusion: what a binding points to, is bound to or comes from; what a callee writes;
//                         what is undecided at the head of a loop; the `try`s of the second stage; the instances
//   An escape             None < Briefly < Privately < Lastingly
//   A binding's shape     as it is declared < mixed < second stage. Mixed shapes are ordered by the set of those
//                         that the binding has held, so it never holds one twice.
//
// There are finitely many bindings and shapes, since there are finitely many instances: a signature only puts stages on
// the types of a function that Clang has instantiated. A round that takes no step is the last, so the solver ends.
#pragma once

#include <utility>

#include "translator/front_end/stages/staging.h"

namespace stagecraft::front {

class Lattice {
 public:
  explicit Lattice(TypeTable& types) : types_(types) {}

  void raise(bool& flag) { has_moved_ |= !std::exchange(flag, true); }
  void raise(Escape& escape, Escape to);
  void grow(Bindings& set, const Bindings& more) { has_moved_ |= &set != &more && set.set_union(more); }
  template <class Set>
  void insert(Set& set, const typename Set::value_type& element) {
    has_moved_ |= set.insert(element).second;
  }
  Instance& add(std::deque<Instance>& instances, const Signature& signature);

  /// Moves it to the second stage, whatever its pin says.
  void promote(Binding& binding, const Reason& why);
  /// Gives it another shape below the second stage. False if it has held that one before: then only promote() is left.
  [[nodiscard]] bool reshape(Binding& binding, const Type* shape);
  /// Puts cells into a declaration without marks, which can happen once. The binding starts anew from there.
  void declare_mixed(Binding& binding, const Type* shape);

  /// Whether a step was taken since the last call.
  bool has_moved() { return std::exchange(has_moved_, false); }

 private:
  TypeTable& types_;
  bool has_moved_ = false;
};

}  // namespace stagecraft::front
