#include "translator/front_end/stages/lattice.h"

namespace stagecraft::front {

void Lattice::raise(Escape& escape, Escape to) {
  has_moved_ |= escape < to;
  escape = std::max(escape, to);
}

Instance& Lattice::add(std::deque<Instance>& instances, const Signature& signature) {
  has_moved_ = true;
  return instances.emplace_back(signature, types_);
}

void Lattice::promote(Binding& binding, const Reason& why) {
  if (is_second(binding.shape)) return;
  binding.shape = types_.second(binding.shape);
  binding.reason = why;
  has_moved_ = true;
}

bool Lattice::reshape(Binding& binding, const Type* shape) {
  if (shape == binding.shape) return true;
  if (is_second(binding.shape) || llvm::is_contained(binding.earlier_shapes, shape)) return false;
  binding.earlier_shapes.push_back(std::exchange(binding.shape, shape));
  return has_moved_ = true;
}

void Lattice::declare_mixed(Binding& binding, const Type* shape) {
  if (binding.declared != binding.declared->plain || shape == shape->plain) return;
  binding.declared = binding.shape = shape;
  has_moved_ = true;
}

}  // namespace stagecraft::front
