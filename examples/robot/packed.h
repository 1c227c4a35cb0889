// The numbers of all joints in one array, with a row for each kind of number, so that a vector loop can take the
// joints.
#pragma once

#include "kinematics.h"

namespace robot {

constexpr int block_size = 4;

/// Gives `use` an array on the stack with room for `size` numbers.
template <int capacity = 64, class Use>
void with_room(stage::static_<int> size, const Use& use) {
  if constexpr (capacity < (1 << 16)) {
    if (size > capacity) return with_room<2 * capacity>(size, use);
  }
  alignas(32) stage::dyn<Real[capacity]> numbers;
  use(numbers);
}

inline int whole_blocks(int count) { return (count + block_size - 1) / block_size * block_size; }

/// A body that carries all others is the *base*, and gets no lane.
inline bool has_base(const Model& model) { return std::ranges::count(model.bodies, -1, &Body::parent) == 1; }
inline int first_in_lanes(const Model& model) { return has_base(model) ? 1 : 0; }
inline int base_axes(const Model& model) { return has_base(model) ? static_cast<int>(model.bodies[0].axes.size()) : 0; }
inline int joint_count(const Model& model) { return size_of(model) - first_in_lanes(model); }

/// A row has a lane for each joint, spare lanes up to a whole block, and then a place for the base or the world.
inline int lane_count(const Model& model) { return whole_blocks(joint_count(model)); }
inline int width_of(const Model& model) { return lane_count(model) + block_size; }
inline int lane_of(const Model& model, int body) {
  return body < first_in_lanes(model) ? lane_count(model) : body - first_in_lanes(model);
}

/// One place in all rows. A spatial vector has its components in the order of an Axis.
struct Lane {
  Scalar number(int row) const { return start[row * width]; }
  Vector3 vector(int row) const { return {number(row), number(row + 1), number(row + 2)}; }
  Spatial spatial(int row) const { return {vector(row + 3), vector(row)}; }
  Matrix3 matrix(int row) const {
    Matrix3 m;
    for (int i = 0; i < 9; ++i) m(i) = number(row + i);
    return m;
  }
  Matrix3 symmetric_matrix(int row) const {
    Matrix3 m;
    for (int i = 0; i < 3; ++i)
      for (int j = 0; j <= i; ++j) m(i, j) = number(row++);
    return symmetric(m);
  }

  void put(int row, Scalar value) const { start[row * width] = value; }
  void put_vector(int row, const Vector3& v) const {
    for (int i = 0; i < 3; ++i) put(row + i, v(i));
  }
  void put_spatial(int row, const Spatial& both) const {
    for (int i = 0; i < 6; ++i) put(row + i, component_of(both, i));
  }
  void put_matrix(int row, const Matrix3& m) const {
    for (int i = 0; i < 9; ++i) put(row + i, m(i));
  }
  void put_symmetric_matrix(int row, const Matrix3& m) const {
    for (int i = 0; i < 3; ++i)
      for (int j = 0; j <= i; ++j) put(row++, m(i, j));
  }

  stage::dyn<Real*> start;
  stage::static_<int> width;
};

/// A constant of the body in a lane. If it is the same for all, it folds.
template <class Property>
Scalar by_lane(const Model& model, stage::dyn<int> lane, const Property& property) {
  std::vector<Real> table;
  for (int i = first_in_lanes(model); i < size_of(model); ++i) table.push_back(static_cast<Real>(property(i)));
  table.resize(lane_count(model), table.back());
  if (std::ranges::count(table, table[0]) == std::ssize(table)) return table[0];
  return table[lane];
}

/// In some rows, adds to each joint's number that of its parent, from the base outwards.
inline void add_parents(const Model& model, Real* packed, int first_row, int rows) {
  for (stage::dyn<int> row = first_row; row < first_row + rows; ++row) {
    Real* numbers = packed + row * width_of(model);
    Scalars sums(width_of(model));
    sums[lane_count(model)] = numbers[lane_count(model)];
    for (int lane = 0; lane < joint_count(model); ++lane) {
      sums[lane] = numbers[lane] + sums[lane_of(model, model.bodies[first_in_lanes(model) + lane].parent)];
      numbers[lane] = sums[lane];
    }
  }
}

/// Likewise those of its children, from the leaves inwards.
inline void add_children(const Model& model, Real* packed, int first_row, int rows) {
  for (stage::dyn<int> row = first_row; row < first_row + rows; ++row) {
    Real* numbers = packed + row * width_of(model);
    Scalars sums(model.bodies.size());
    for (int i = size_of(model) - 1; i >= 0; --i) {
      sums[i] = numbers[lane_of(model, i)];
      for (const int child : model.bodies[i].children) sums[i] += sums[child];
      if (!model.bodies[i].children.empty()) numbers[lane_of(model, i)] = sums[i];
    }
  }
}

}  // namespace robot
