// The derivatives of forward dynamics in short loops. They are those of inverse dynamics, times minus the inverse of
// the mass matrix. That matrix is L' D L. The articulated body algorithm gives D, and an entry of L is the product of
// one axis's yield with an axis that carries it.
#pragma once

#include <numeric>

#include "packed_derivatives.h"

namespace robot {

constexpr int yield_row = packed_rows;

/// Where an array keeps the entries of three matrices side by side: the torques' derivatives by position and by
/// velocity, and L' without its diagonal. A zero has the place -1.
struct Places {
  std::vector<int> by_columns;
  int size = 0;
  int end = 0;
};

inline int& place_of(Places& places, int row, int column) { return places.by_columns[column * places.size + row]; }

/// Takes room for the entries of some blocks in one of the matrices, and gives its start.
inline int reserve(const Model& model, const Blocks& blocks, int matrix, Places& places) {
  const int start = places.end, base = base_axes(model);
  for (int entry = 0; entry < std::ssize(blocks.masks); ++entry, ++places.end) {
    const int at = entry / block_size, row = base + blocks.rows[at] + entry % block_size;
    if (blocks.masks[entry] != 0) place_of(places, row, matrix * places.size + base + blocks.columns[at]) = places.end;
  }
  return start;
}

inline void find_entries_of_joints(const Model& model, Real* packed, Places& places, Real* entries) {
  const Blocks carried = blocks_of(model, true), carrying = blocks_of(model, false);
  // With a product in place of this table, the compiler would put blocks side by side, and gather their numbers.
  std::vector<short> starts(std::max(carried.rows.size(), carrying.rows.size()));
  for (std::size_t at = 0; at < starts.size(); ++at) starts[at] = static_cast<short>(at * block_size);
  int by_position = reserve(model, carried, 0, places);
  int by_velocity = reserve(model, carried, 1, places);
  for_each_carried(model, carried, packed, [&](const Entries& own, int at, int i) {
    Real* entry = entries + starts[at] + i;
    entry[by_position] = own.by_position, entry[by_velocity] = own.by_velocity;
  });
  by_position = reserve(model, carrying, 0, places);
  by_velocity = reserve(model, carrying, 1, places);
  const int lower = reserve(model, carrying, 2, places);
  for_each_carrying(model, carrying, yield_row, packed, [&](const Entries& own, int at, int i) {
    Real* entry = entries + starts[at] + i;
    entry[by_position] = own.by_position, entry[by_velocity] = own.by_velocity, entry[lower] = own.mass;
  });
}

/// The columns of the base that have no closed form.
inline std::vector<int> columns_of_base(const Model& model) {
  const int n = model.velocities;
  if (!has_base(model)) return {};
  if (model.bodies[0].kind == Kind::Free) return {n + 3, n + 4, n + 5};
  return {0, n};
}

inline void find_entries_of_base(const Model& model, const std::vector<Sway>& sways,
                                 const std::vector<Response>& responses, Real* packed, Places& places, Real* entries) {
  const int n = model.velocities, base = base_axes(model), lanes = lane_count(model), start = places.end;
  const std::vector<int> columns = columns_of_base(model);
  const int count = static_cast<int>(columns.size());
  stage::pragma("omp simd");
  for (stage::dyn<int> i = 0; i < lanes; ++i) {
    const Lane own = {packed + i, width_of(model)}, found = {entries + start + i, lanes};
    const Spatial momentum = own.spatial(momentum_row);
    const Vector3 coriolis = own.vector(coriolis_row);
    for (int k = 0; k < base; ++k) {
      found.put(3 * k, own.number(force_by_position_row + model.axes[k].component));
      found.put(3 * k + 1, own.number(force_by_velocity_row + model.axes[k].component));
      found.put(3 * k + 2, own.number(yield_row + model.axes[k].component));
    }
    for (int k = 0; k < count; ++k) {
      const Entries both = carried_entries(sways[columns[k] % n], momentum, coriolis);
      found.put(3 * base + k, columns[k] < n ? both.by_position : both.by_velocity);
    }
  }
  for (int lane = 0; lane < joint_count(model); ++lane) {
    for (int k = 0; k < 3 * base; ++k) place_of(places, k / 3, k % 3 * n + base + lane) = start + k * lanes + lane;
    for (int k = 0; k < count; ++k) place_of(places, base + lane, columns[k]) = start + (3 * base + k) * lanes + lane;
  }
  places.end += (3 * base + count) * lanes;
  const auto keep = [&](int row, int column, Scalar entry) {
    entries[places.end] = entry;
    place_of(places, row, column) = places.end++;
  };
  for (int row = 0; row < base; ++row) {
    for (const int column : columns) {
      const Entries both = base_entries(model, sways[column % n], row, packed);
      keep(row, column, column < n ? both.by_position : both.by_velocity);
    }
    for (int k = row + 1; k < base; ++k) keep(row, 2 * n + k, component_of(responses[k].yield, row));
  }
}

/// For each of some sums, which columns of the inverse it takes, and where their factors are.
struct Terms {
  std::vector<short> starts = {0};
  std::vector<short> columns;
  std::vector<short> factors;
};

inline Terms terms_of(Places& places, const std::vector<int>& columns) {
  Terms terms;
  for (const int column : columns) {
    for (int row = 0; row < places.size; ++row) {
      if (place_of(places, row, column) < 0) continue;
      terms.columns.push_back(static_cast<short>(row * whole_blocks(places.size)));
      terms.factors.push_back(static_cast<short>(place_of(places, row, column)));
    }
    terms.starts.push_back(static_cast<short>(terms.columns.size()));
  }
  return terms;
}

/// Writes the inverse of the mass matrix twice: with its columns in whole blocks, and without a gap.
inline void invert(Places& places, const std::vector<Response>& responses, const Real* entries, Real* inverse,
                   Real* result) {
  const int n = places.size, height = whole_blocks(n);
  const Real unit[2 * block_size - 1] = {0, 0, 0, 1, 0, 0, 0};
  // A unit of torque reaches only the axes that carry it, so most of this folds.
  for (int first = 0; first < n; first += block_size) {
    const int end = std::min(first + block_size, n);
    stage::pragma("omp simd");
    for (stage::dyn<int> i = 0; i < block_size; ++i) {
      Scalars x(n);
      for (int k = first; k < end; ++k) x[k] = unit[first + block_size - 1 - k + i];
      for (int k = n - 1; k >= 0; --k) {
        for (int row = 0; k < end && row < k; ++row)
          if (place_of(places, row, 2 * n + k) >= 0) x[row] -= entries[place_of(places, row, 2 * n + k)] * x[k];
        inverse[k * height + first + i] = x[k] * responses[k].by_torque;
      }
    }
  }
  std::vector<int> columns(n);
  std::iota(columns.begin(), columns.end(), 2 * n);
  const Terms terms = terms_of(places, columns);
  for (stage::dyn<int> k = 0; k < n; ++k) {
    Scalars sums = read(inverse + k * height, n);
    for (stage::dyn<int> at = terms.starts[k]; at < terms.starts[k + 1]; ++at) {
      const Real factor = entries[terms.factors[at]];
      const Real* column = inverse + terms.columns[at];
      for (int i = 0; i < n; ++i) sums[i] -= column[i] * factor;
    }
    write(sums, inverse + k * height);
    write(sums, result + k * n);
  }
}

/// Two columns with their zeros in the same rows share the loads of the inverse.
inline void multiply_by_inverse(const Model& model, Places& places, const Real* entries, const Real* inverse,
                                Real* matrices) {
  const int n = model.velocities;
  const std::vector<int> of_base = columns_of_base(model);
  std::vector<int> lefts, rights;
  for (std::size_t i = 0; i < of_base.size(); i += 2)
    lefts.push_back(of_base[i]), rights.push_back(of_base[std::min(i + 1, of_base.size() - 1)]);
  for (int k = base_axes(model); k < n; ++k) lefts.push_back(k), rights.push_back(n + k);
  const Terms left = terms_of(places, lefts), right = terms_of(places, rights);

  constexpr int most_sums = 5 * block_size;  // Of each column, so that all stay in registers.
  for (int first = 0; first < n; first += most_sums) {
    const int count = std::min(most_sums, n - first);
    for (stage::dyn<int> pair = 0; pair < std::ssize(lefts); ++pair) {
      Scalars a(count), b(count);
      for (stage::dyn<int> at = left.starts[pair]; at < left.starts[pair + 1]; ++at) {
        const Real for_a = entries[left.factors[at]], for_b = entries[right.factors[at]];
        const Real* column = inverse + left.columns[at];
        for (int i = 0; i < count; ++i) a[i] -= column[first + i] * for_a, b[i] -= column[first + i] * for_b;
      }
      write(a, matrices + lefts[pair] * n + first);
      write(b, matrices + rights[pair] * n + first);
    }
  }
}

/// Where a floating base is, and how fast it travels, changes only how it sees its own linear acceleration.
inline void write_columns_of_free_base(const std::vector<Sway>& sways, int n, Real* matrices) {
  for (stage::dyn<int> i = 0; i < 6 * n; ++i) matrices[i] = 0;
  for (stage::dyn<int> i = 0; i < 3 * n; ++i) matrices[n * n + i] = 0;
  for (int i = 0; i < 3; ++i) {
    for (int k = 3; k < 6; ++k) matrices[k * n + i] = -sways[k].acceleration_by_position.linear(i);
    for (int k = 0; k < 3; ++k) matrices[(n + k) * n + i] = -sways[k].acceleration_by_velocity.linear(i);
  }
}

inline void pack_yields(const Model& model, const Articulation& found, Real* packed) {
  const int n = model.velocities, base = base_axes(model), width = width_of(model);
  for (int lane = 0; lane < lane_count(model); ++lane)
    Lane{packed + lane, width}.put_spatial(yield_row, base + lane < n ? found.responses[base + lane].yield : Spatial());
}

inline void unpack_forward_derivatives(const Model& model, const std::vector<Sway>& sways,
                                       const std::vector<Response>& responses, Real* packed, Real* entries,
                                       Real* matrices) {
  const int n = model.velocities;
  Places places = {std::vector<int>(3 * n * n, -1), n};
  find_entries_of_joints(model, packed, places, entries);
  if (has_base(model)) find_entries_of_base(model, sways, responses, packed, places, entries);
  // The packed numbers have served, and their room is in the cache.
  Real* inverse = packed;
  invert(places, responses, entries, inverse, matrices + 2 * n * n);
  multiply_by_inverse(model, places, entries, inverse, matrices);
  if (model.bodies[0].kind == Kind::Free) write_columns_of_free_base(sways, n, matrices);
}

inline void write_packed_forward_dynamics_derivatives(const Model& model, const Joints& joints, const Scalars& velocity,
                                                      const Scalars& torque, Real* result) {
  const int of_joints =
      static_cast<int>(2 * blocks_of(model, true).masks.size() + 3 * blocks_of(model, false).masks.size());
  const int of_base = 4 * base_axes(model) * (lane_count(model) + 6) + lane_count(model);
  with_room((yield_row + 6) * width_of(model), [&](Real* packed) {
    const Articulation found = articulated_bodies(model, joints, velocity, torque);
    pack_yields(model, found, packed);
    write(found.acceleration, result);
    pack_motions(model, joints, velocity, found.acceleration, packed);
    stage::pragma("omp simd");
    for (stage::dyn<int> i = 0; i < lane_count(model); ++i) {
      const Lane own = {packed + i, width_of(model)};
      own.put_spatial(yield_row, force_in_parent(pose_in(own), own.spatial(yield_row)));
    }
    pack_loads(model, packed);
    pack_reactions(model, packed);
    with_room(of_joints + of_base, [&](Real* entries) {
      unpack_forward_derivatives(model, sways_of_base(model, joints, velocity), found.responses, packed, entries,
                                 result + model.velocities);
    });
  });
}

}  // namespace robot
