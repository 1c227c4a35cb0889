// What derivatives.h finds for each joint, but with all bodies in one frame: that of the base, or else the
// world's. That takes more operations. But they are the same for each joint, so they make short vector loops.
#pragma once

#include "derivatives.h"
#include "packed.h"

namespace robot {

enum Row {
  pose_row = 0,  ///< The rotation by columns, and the origin.
  axis_row = pose_row + 12,
  rate_row = axis_row + 6,  ///< The joint's velocity and acceleration.
  velocity_row = rate_row + 2,
  acceleration_row = velocity_row + 6,
  drift_row = acceleration_row + 6,  ///< A sway's velocity by position, and half its acceleration by velocity.
  // A load:
  first_moment_row = drift_row + 6,
  second_moment_row = first_moment_row + 3,
  moment_by_spin_row = second_moment_row + 6,
  twice_momentum_row = moment_by_spin_row + 9,
  force_row = twice_momentum_row + 3,
  // The rest of a sway, and a reaction:
  by_position_row = force_row + 6,
  momentum_row = by_position_row + 6,
  coriolis_row = momentum_row + 6,
  force_by_position_row = coriolis_row + 3,
  force_by_velocity_row = force_by_position_row + 6,
  torque_row = force_by_velocity_row + 6,
  packed_rows
};

/// The acceleration that stands for gravity.
inline Spatial lift_of(const Model& model, const Joints& joints) {
  Spatial lift;
  lift.linear.z() = gravity;
  return first_in_lanes(model) == 1 ? motion_in_child(joints[0], lift) : lift;
}

/// Leaves the motion of each body.
inline void pack_motions(const Model& model, const Joints& joints, const Scalars& velocity, const Scalars& acceleration,
                         Real* packed) {
  const int first = first_in_lanes(model), width = width_of(model);
  const Spatial lift = lift_of(model, joints);
  const Lane base = {packed + lane_count(model), width};
  base.put_spatial(velocity_row, first == 1 ? spread(model, velocity)[0] : Spatial());
  base.put_spatial(acceleration_row, first == 1 ? spread(model, acceleration)[0] + lift : lift);
  for (int lane = 0; lane < lane_count(model); ++lane) {
    const int k = model.velocities - joint_count(model) + lane;
    packed[rate_row * width + lane] = k < model.velocities ? velocity[k] : Scalar(0);
    packed[(rate_row + 1) * width + lane] = k < model.velocities ? acceleration[k] : Scalar(0);
  }
  // One row of all poses at a time, since that stays in registers.
  for (int row = 0; row < 3; ++row) {
    std::vector<Vector3> directions(width, Vector3::Zero());
    Scalars origins(width);
    directions[lane_count(model)](row) = 1;
    for (int lane = 0; lane < lane_count(model); ++lane) {
      if (lane < joint_count(model)) {
        const Joint& joint = joints[first + lane];
        const int parent = lane_of(model, model.bodies[first + lane].parent);
        directions[lane] = in_child(joint, directions[parent]);
        origins[lane] = plus_dot(origins[parent], directions[parent], joint.mount.origin) +
                        directions[lane].z() * joint.motion.origin.z();
      }
      for (int k = 0; k < 3; ++k) packed[(pose_row + 3 * k + row) * width + lane] = directions[lane](k);
      packed[(pose_row + 9 + row) * width + lane] = origins[lane];
    }
  }
  stage::pragma("omp simd");
  for (stage::dyn<int> i = 0; i < lane_count(model); ++i) {
    const Lane own = {packed + i, width};
    const Scalar turns = by_lane(model, i, [&](int body) { return model.bodies[body].kind == Kind::Hinge; });
    const Vector3 along = own.vector(pose_row + 6), about = along * turns;
    const Spatial axis = {about, plus_cross(along - about, own.vector(pose_row + 9), about)};
    own.put_spatial(axis_row, axis);
    own.put_spatial(velocity_row, axis * own.number(rate_row));
  }
  add_parents(model, packed, velocity_row, 6);
  stage::pragma("omp simd");
  for (stage::dyn<int> i = 0; i < lane_count(model); ++i) {
    const Lane own = {packed + i, width};
    const Spatial axis = own.spatial(axis_row), drift = cross_motion(own.spatial(velocity_row), axis);
    own.put_spatial(drift_row, drift);
    own.put_spatial(acceleration_row, drift * own.number(rate_row) + axis * own.number(rate_row + 1));
  }
  add_parents(model, packed, acceleration_row, 6);
}

inline Inertia inertia_in(const Lane& lane, Scalar mass) {
  return {mass, lane.vector(first_moment_row), lane.symmetric_matrix(second_moment_row)};
}

inline Transform pose_in(const Lane& lane) { return {lane.matrix(pose_row), lane.vector(pose_row + 9)}; }

inline void put_inertia(const Lane& lane, const Inertia& inertia) {
  lane.put_vector(first_moment_row, inertia.first_moment);
  lane.put_symmetric_matrix(second_moment_row, inertia.second_moment);
}

/// Of the body alone.
inline void pack_load(const Lane& lane, const Inertia& inertia) {
  const Load load = load_of(inertia, lane.spatial(velocity_row), lane.spatial(acceleration_row));
  lane.put_matrix(moment_by_spin_row, load.second_moment_rate - skew(load.momentum.angular));
  lane.put_vector(twice_momentum_row, load.momentum.linear + load.momentum.linear);
  lane.put_spatial(force_row, load.force);
}

/// Leaves the load that each joint carries.
inline void pack_loads(const Model& model, Real* packed) {
  const int width = width_of(model);
  stage::pragma("omp simd");
  for (stage::dyn<int> i = 0; i < lane_count(model); ++i) {
    const Lane own = {packed + i, width};
    Inertia inertia;
    inertia.mass = by_lane(model, i, [&](int body) { return model.bodies[body].inertia.mass; });
    for (int k = 0; k < 3; ++k) {
      inertia.first_moment(k) = by_lane(model, i, [&](int body) { return model.bodies[body].inertia.first_moment(k); });
      for (int j = 0; j <= k; ++j)
        inertia.second_moment(k, j) =
            by_lane(model, i, [&](int body) { return model.bodies[body].inertia.second_moment(k, j); });
    }
    inertia.second_moment = symmetric(inertia.second_moment);
    put_inertia(own, inertia_in_parent(pose_in(own), inertia));
  }
  stage::pragma("omp simd");
  for (stage::dyn<int> i = 0; i < lane_count(model); ++i) {
    const Lane own = {packed + i, width};
    pack_load(own, inertia_in(own, by_lane(model, i, [&](int body) { return model.bodies[body].inertia.mass; })));
  }
  if (first_in_lanes(model) == 1) {
    const Lane base = {packed + lane_count(model), width};
    put_inertia(base, inertia_of(model.bodies[0].inertia));
    pack_load(base, inertia_of(model.bodies[0].inertia));
  }
  add_children(model, packed, first_moment_row, by_position_row - first_moment_row);
}

inline double mass_carried_by(const Model& model, int carrier) {
  double mass = 0;
  for (int i = 0; i < size_of(model); ++i) mass += carries(model, carrier, i) ? model.bodies[i].inertia.mass : 0;
  return mass;
}

/// As `coriolis_seen_by`, of a packed load.
inline Vector3 coriolis_seen_in(const Lane& lane, const Spatial& motion) {
  return plus_cross(lane.matrix(moment_by_spin_row).transpose() * motion.angular, lane.vector(twice_momentum_row),
                    motion.linear);
}

/// Adds what the force of a packed load gains by more acceleration, and more spin.
inline Spatial plus_gain(const Spatial& force, const Lane& lane, Scalar mass, const Spatial& acceleration,
                         const Vector3& spin) {
  const Spatial turning = {plus_product(force.angular, lane.matrix(moment_by_spin_row), spin),
                           plus_cross(force.linear, spin, lane.vector(twice_momentum_row))};
  return plus_product(turning, inertia_in(lane, mass), acceleration);
}

inline void pack_reactions(const Model& model, Real* packed) {
  const int width = width_of(model);
  stage::pragma("omp simd");
  for (stage::dyn<int> i = 0; i < lane_count(model); ++i) {
    const Lane own = {packed + i, width};
    const Scalar mass = by_lane(model, i, [&](int body) { return mass_carried_by(model, body); });
    const Spatial axis = own.spatial(axis_row), drift = own.spatial(drift_row);
    own.put_spatial(momentum_row, inertia_in(own, mass) * axis);
    own.put_vector(coriolis_row, coriolis_seen_in(own, axis));
    own.put_spatial(force_by_velocity_row, plus_gain(Spatial(), own, mass, drift + drift, axis.angular));
  }
  stage::pragma("omp simd");
  for (stage::dyn<int> i = 0; i < lane_count(model); ++i) {
    const Lane own = {packed + i, width};
    const Scalar mass = by_lane(model, i, [&](int body) { return mass_carried_by(model, body); });
    const Spatial axis = own.spatial(axis_row), drift = own.spatial(drift_row), force = own.spatial(force_row);
    // What the joint's own motion adds to the two terms cancels.
    const Spatial by_position =
        plus_cross_motion(cross_motion(own.spatial(acceleration_row), axis), own.spatial(velocity_row), drift);
    own.put_spatial(by_position_row, by_position);
    own.put(torque_row, dot(axis, force));
    own.put_spatial(force_by_position_row, plus_gain(cross_force(axis, force), own, mass, by_position, drift.angular));
  }
}

/// The derivatives of one torque by one axis's position, velocity and acceleration.
struct Entries {
  Scalar by_position;
  Scalar by_velocity;
  Scalar mass;
};

/// For a torque that moves with the swaying axis.
inline Entries carried_entries(const Sway& sway, const Spatial& momentum, const Vector3& coriolis) {
  return {plus_dot(dot(sway.acceleration_by_position, momentum), sway.velocity_by_position.angular, coriolis),
          plus_dot(dot(sway.acceleration_by_velocity, momentum), sway.axis.angular, coriolis),
          dot(sway.axis, momentum)};
}

/// The axes of the base are those of the frame, so most of their products fold.
inline std::vector<Sway> sways_of_base(const Model& model, const Joints& joints, const Scalars& velocity) {
  std::vector<Sway> sways;
  for (int k = 0; k < base_axes(model); ++k)
    sways.push_back(
        sway_of(unit_motion(model.axes[k].component), Spatial(), lift_of(model, joints), spread(model, velocity)[0]));
  return sways;
}

/// For one of the base's own torques.
inline Entries base_entries(const Model& model, const Sway& sway, int row, Real* packed) {
  const Lane base = {packed + lane_count(model), width_of(model)};
  const Inertia inertia = inertia_in(base, static_cast<Real>(mass_carried_by(model, 0)));
  const Spatial axis = unit_motion(model.axes[row].component);
  return carried_entries(sway, inertia * axis, coriolis_seen_in(base, axis));
}

/// Pieces of the columns of a matrix over the joints, each a vector long. The mask is 1 for an entry that is meant.
struct Blocks {
  std::vector<short> columns;
  std::vector<short> rows;
  std::vector<Real> masks;
};

/// Covers the pairs of joints whose row moves with their column, or else those whose row carries their column.
inline Blocks blocks_of(const Model& model, bool is_carried) {
  const int count = joint_count(model), first = first_in_lanes(model);
  Blocks blocks;
  for (int column = 0; column < count; ++column) {
    const auto is_meant = [&](int row) {
      return is_carried ? carries(model, first + column, first + row)
                        : row != column && carries(model, first + row, first + column);
    };
    for (int row = 0; row < count; ++row) {
      if (!is_meant(row)) continue;
      const int start = std::min(row, count - block_size);
      blocks.columns.push_back(static_cast<short>(column));
      blocks.rows.push_back(static_cast<short>(start));
      // Where blocks overlap, the first kind is stored again, and the second must not be added again.
      for (int i = start; i < start + block_size; ++i)
        blocks.masks.push_back((is_carried || i >= row) && is_meant(i) ? 1 : 0);
      row = start + block_size - 1;
    }
  }
  return blocks;
}

// These two give a step the entries of one pair, the number of their block, and their place in it. What belongs to the
// column is read before the vector loop.

template <class Step>
void for_each_carried(const Model& model, const Blocks& blocks, Real* packed, const Step& step) {
  for (stage::dyn<int> at = 0; at < std::ssize(blocks.rows); ++at) {
    const int column = blocks.columns[at], first_row = blocks.rows[at];
    const Lane own = {packed + column, width_of(model)};
    const Spatial axis = own.spatial(axis_row), drift = own.spatial(drift_row),
                  by_position = own.spatial(by_position_row);
    stage::pragma("omp simd");
    for (stage::dyn<int> i = 0; i < block_size; ++i) {
      const Lane row = {packed + first_row + i, width_of(model)};
      const Spatial momentum = row.spatial(momentum_row);
      const Vector3 coriolis = row.vector(coriolis_row);
      step(Entries{plus_dot(dot(by_position, momentum), drift.angular, coriolis),
                   plus_dot(2 * dot(drift, momentum), axis.angular, coriolis), dot(axis, momentum)},
           at, i);
    }
  }
}

/// With `momentum_row` for `third_row`, the third entry is that of the mass matrix.
template <class Step>
void for_each_carrying(const Model& model, const Blocks& blocks, int third_row, Real* packed, const Step& step) {
  for (stage::dyn<int> at = 0; at < std::ssize(blocks.rows); ++at) {
    const int column = blocks.columns[at], first_row = blocks.rows[at];
    const Lane own = {packed + column, width_of(model)};
    const Spatial by_position = own.spatial(force_by_position_row), by_velocity = own.spatial(force_by_velocity_row),
                  third = own.spatial(third_row);
    stage::pragma("omp simd");
    for (stage::dyn<int> i = 0; i < block_size; ++i) {
      const Spatial axis = Lane{packed + first_row + i, width_of(model)}.spatial(axis_row);
      step(Entries{dot(axis, by_position), dot(axis, by_velocity), dot(axis, third)}, at, i);
    }
  }
}

}  // namespace robot
