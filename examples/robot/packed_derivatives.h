// The derivatives of dynamics for a robot whose straight-line code would not fit the processor's caches.
#pragma once

#include "common_frame.h"

namespace robot {

/// A mimic joint would have to share a column. With more joints, places would not fit a `short`.
inline bool can_pack(const Model& model) {
  return model.most_lanes > 1 && axis_count(model) == model.velocities && joint_count(model) >= block_size &&
         joint_count(model) <= 64;
}

/// With fewer bodies that differ, the sparse code of derivatives.h is faster.
inline bool is_long(const Model& model) { return model.alike.size() >= 8; }

inline std::vector<int> places_in_matrix(const Blocks& blocks, int height) {
  std::vector<int> places;
  for (std::size_t at = 0; at < blocks.rows.size(); ++at)
    places.push_back(blocks.columns[at] * height + blocks.rows[at]);
  return places;
}

inline void unpack_derivatives(const Model& model, const std::vector<Sway>& sways, Real* packed, Real* result) {
  const int n = model.velocities, base = base_axes(model), width = width_of(model);
  for (stage::dyn<int> i = 0; i < joint_count(model); ++i) result[base + i] = packed[torque_row * width + i];

  const auto put = [&](const Entries& entries, Real* place) {
    place[0] = entries.by_position, place[n * n] = entries.by_velocity, place[2 * n * n] = entries.mass;
  };
  for (int matrix = 0; matrix < 3; ++matrix)
    for (stage::dyn<int> i = base * n; i < n * n; ++i) result[n + matrix * n * n + i] = 0;
  Real* corner = result + (n + base * n + base);
  const Blocks carried = blocks_of(model, true), carrying = blocks_of(model, false);
  const std::vector<int> carried_places = places_in_matrix(carried, n), carrying_places = places_in_matrix(carrying, n);
  for_each_carried(model, carried, packed, [&](const Entries& own, int at, int i) {
    const Scalar mask = carried.masks[at * block_size + i];
    put({mask * own.by_position, mask * own.by_velocity, mask * own.mass}, corner + carried_places[at] + i);
  });
  for_each_carrying(model, carrying, momentum_row, packed, [&](const Entries& own, int at, int i) {
    const Scalar mask = carrying.masks[at * block_size + i];
    Real* sums = corner + carrying_places[at] + i;
    sums[0] += mask * own.by_position, sums[n * n] += mask * own.by_velocity, sums[2 * n * n] += mask * own.mass;
  });
  if (base == 0) return;

  stage::pragma("omp simd");
  for (stage::dyn<int> i = 0; i < joint_count(model); ++i) {
    const Lane own = {packed + i, width};
    const Spatial momentum = own.spatial(momentum_row);
    const Vector3 coriolis = own.vector(coriolis_row);
    for (int k = 0; k < base; ++k) put(carried_entries(sways[k], momentum, coriolis), result + (n + k * n + base) + i);
  }
  for (stage::dyn<int> i = 0; i < joint_count(model); ++i) {
    const Lane own = {packed + i, width};
    Real* column = result + (n + (base + i) * n);
    for (int k = 0; k < base; ++k) column[k] = own.number(force_by_position_row + model.axes[k].component);
    for (int k = 0; k < base; ++k) column[n * n + k] = own.number(force_by_velocity_row + model.axes[k].component);
    for (int k = 0; k < base; ++k) column[2 * n * n + k] = own.number(momentum_row + model.axes[k].component);
  }
  for (int row = 0; row < base; ++row) {
    result[row] = packed[(force_row + model.axes[row].component) * width + lane_count(model)];
    for (int k = 0; k < base; ++k) put(base_entries(model, sways[k], row, packed), result + (n + k * n + row));
  }
}

inline void write_packed_inverse_dynamics_derivatives(const Model& model, const Joints& joints, const Scalars& velocity,
                                                      const Scalars& acceleration, Real* result) {
  with_room(packed_rows * width_of(model), [&](Real* packed) {
    pack_motions(model, joints, velocity, acceleration, packed);
    pack_loads(model, packed);
    pack_reactions(model, packed);
    unpack_derivatives(model, sways_of_base(model, joints, velocity), packed, result);
  });
}

}  // namespace robot
