// The derivatives of inverse and forward dynamics, in closed form. Each body works in its own frame, where its axis and
// its inertia are sparse.
#pragma once

#include "forward_dynamics.h"

namespace robot {

/// A result, and its derivatives by each of three arguments.
struct Derivatives {
  Scalars value;
  Scalars by_position;
  Scalars by_velocity;
  Scalars by_third;
};

/// Of a body, or of all that a joint carries.
struct Load {
  Inertia inertia;
  Matrix3 second_moment_rate = Matrix3::Zero();
  Spatial momentum;
  Spatial force;
};

inline Load operator+(const Load& a, const Load& b) {
  return {a.inertia + b.inertia, a.second_moment_rate + b.second_moment_rate, a.momentum + b.momentum,
          a.force + b.force};
}

inline Load load_of(const Inertia& inertia, const Spatial& v, const Spatial& a) {
  const Spatial momentum = inertia * v;
  const Matrix3 turning = skew(v.angular) * inertia.second_moment, mirrored = turning.transpose();
  return {inertia, symmetric(turning + mirrored + shift_of(v.linear, inertia.first_moment)), momentum,
          plus_product(cross_force(v, momentum), inertia, a)};
}

/// What the force gains if all velocities in the load gain this spin, at the same accelerations.
inline Spatial coriolis(const Load& load, const Vector3& spin) {
  const Vector3 twice = spin + spin;
  return {load.second_moment_rate * spin + spin.cross(load.momentum.angular), twice.cross(load.momentum.linear)};
}

/// The same map, transposed.
inline Vector3 coriolis_seen_by(const Load& load, const Spatial& motion) {
  const Vector3 twice = motion.linear + motion.linear;
  return load.second_moment_rate * motion.angular + load.momentum.angular.cross(motion.angular) +
         load.momentum.linear.cross(twice);
}

/// An axis, and what its position and velocity do to the motion of all that it carries, as seen from there.
struct Sway {
  Spatial axis;
  Spatial velocity_by_position;
  Spatial acceleration_by_position;
  Spatial acceleration_by_velocity;
};

/// The body moves at `velocity`. Without its own joint, it would move at `carried` and accelerate by `pushed`.
inline Sway sway_of(const Spatial& axis, const Spatial& carried, const Spatial& pushed, const Spatial& velocity) {
  const Spatial drift = cross_motion(carried, axis);
  return {axis, drift, plus_cross_motion(cross_motion(pushed, axis), carried, drift),
          drift + cross_motion(velocity, axis)};
}

/// What an axis makes of its load.
struct Reaction {
  Spatial momentum;  ///< For a unit of its velocity.
  Vector3 coriolis = Vector3::Zero();
  Spatial force_by_position;
  Spatial force_by_velocity;
};

inline Reaction reaction_of(const Load& load, const Sway& sway) {
  return {load.inertia * sway.axis, coriolis_seen_by(load, sway.axis),
          load.inertia * sway.acceleration_by_position + coriolis(load, sway.velocity_by_position.angular) +
              cross_force(sway.axis, load.force),
          load.inertia * sway.acceleration_by_velocity + coriolis(load, sway.axis.angular)};
}

inline Reaction reaction_in_parent(const Joint& joint, const Reaction& reaction) {
  const Vector3 mounted = joint.motion.rotation * reaction.coriolis;
  return {force_in_parent(joint, reaction.momentum), joint.mount.rotation * mounted,
          force_in_parent(joint, reaction.force_by_position), force_in_parent(joint, reaction.force_by_velocity)};
}

inline Load load_in_parent(const Joint& joint, const Load& load) {
  // The rate of an inertia moves as an inertia does.
  const Inertia rate = {0, load.momentum.linear, load.second_moment_rate};
  return {inertia_in_parent(joint, load.inertia), inertia_in_parent(joint, rate).second_moment,
          force_in_parent(joint, load.momentum), force_in_parent(joint, load.force)};
}

/// Turns what each joint adds to the velocity and acceleration into those of its body, and gives the sways.
inline std::vector<Sway> set_in_motion(const Model& model, const Joints& joints, std::vector<Spatial>& v,
                                       std::vector<Spatial>& a) {
  std::vector<Sway> sways(model.axes.size());
  Spatial rest, lift;
  lift.linear.z() = gravity;
  in_turn(model.alike, [&](int i) {
    const Body& body = model.bodies[i];
    const Spatial carried = motion_in_child(joints[i], body.parent < 0 ? rest : v[body.parent]);
    const Spatial pushed = motion_in_child(joints[i], body.parent < 0 ? lift : a[body.parent]);
    a[i] = a[i] + pushed + cross_motion(carried, v[i]);
    v[i] = v[i] + carried;
    for (const int k : body.axes) sways[k] = sway_of(unit_motion(model.axes[k].component), carried, pushed, v[i]);
  });
  return sways;
}

inline Derivatives inverse_dynamics_derivatives(const Model& model, const Joints& joints, const Scalars& velocity,
                                                const Scalars& acceleration) {
  const int n = axis_count(model);
  std::vector<Spatial> v = spread(model, velocity), a = spread(model, acceleration);
  const std::vector<Sway> sways = set_in_motion(model, joints, v, a);
  std::vector<Load> loads(joints.size());
  Scalars torques(n), by_position(n * n), by_velocity(n * n), mass(n * n);
  from_the_leaves(model, [&](int body) {
    loads[body] = load_of(inertia_of(model.bodies[body].inertia), v[body], a[body]);
    for (const int child : model.bodies[body].children) loads[body] = loads[body] + loads[child];
    for (const int i : model.bodies[body].axes) {
      torques[i] = dot(sways[i].axis, loads[body].force);
      Reaction own = reaction_of(loads[body], sways[i]);
      for (int carrier = body; carrier >= 0; carrier = model.bodies[carrier].parent) {
        for (const int j : model.bodies[carrier].axes) {
          const Sway& other = sways[j];
          by_position[j * n + i] =
              dot(other.acceleration_by_position, own.momentum) + other.velocity_by_position.angular.dot(own.coriolis);
          by_velocity[j * n + i] =
              dot(other.acceleration_by_velocity, own.momentum) + other.axis.angular.dot(own.coriolis);
          mass[j * n + i] = dot(other.axis, own.momentum);
          if (carrier == body) continue;
          by_position[i * n + j] = dot(other.axis, own.force_by_position);
          by_velocity[i * n + j] = dot(other.axis, own.force_by_velocity);
          mass[i * n + j] = mass[j * n + i];
        }
        own = reaction_in_parent(joints[carrier], own);
      }
    }
    loads[body] = load_in_parent(joints[body], loads[body]);
  });
  Scalars torque(model.velocities);
  for (int i = 0; i < n; ++i) torque[model.axes[i].coordinate] += torques[i] * factor_of(model, model.axes[i]);
  return {torque, by_coordinates(model, by_position), by_coordinates(model, by_velocity), by_coordinates(model, mass)};
}

inline void write(const Derivatives& all, Real* result, int stride = 1) {
  Scalars numbers = all.value;
  for (const Scalars* matrix : {&all.by_position, &all.by_velocity, &all.by_third})
    numbers.insert(numbers.end(), matrix->begin(), matrix->end());
  write(numbers, result, stride);
}

/// The rows in which each column of two matrices of derivatives may be nonzero.
struct Nonzeros {
  std::vector<int> starts;
  std::vector<short> rows;
};

inline Nonzeros nonzeros_of(const std::vector<Group>& couplings) {
  const int n = static_cast<int>(couplings.size());
  Nonzeros found = {{0}, {}};
  for (int column = 0; column < 2 * n; ++column) {
    for (int row = 0; row < n; ++row) {
      const auto [earlier, later] = std::minmax({row, column % n});
      if (earlier == later || std::ranges::count(couplings[later], earlier) != 0)
        found.rows.push_back(static_cast<short>(row));
    }
    found.starts.push_back(static_cast<int>(found.rows.size()));
  }
  return found;
}

/// Multiplies the first two of three matrices by minus the third. Unrolled, this would not fit the processor's caches.
inline void multiply_in_place(const Model& model, Real* matrices) {
  const int n = model.velocities;
  const Nonzeros nonzeros = nonzeros_of(couplings_of(model));
  for (stage::dyn<int> column = 0; column < 2 * n; ++column) {
    Scalars sums(n);
    for (stage::dyn<int> at = nonzeros.starts[column]; at < nonzeros.starts[column + 1]; ++at) {
      const Real factor = matrices[column * n + nonzeros.rows[at]];
      const Real* yield = matrices + (2 * n + nonzeros.rows[at]) * n;
      for (int i = 0; i < n; ++i) sums[i] -= yield[i] * factor;
    }
    write(sums, matrices + column * n);
  }
}

/// They are those of inverse dynamics, times minus the inverse of the mass matrix.
inline void write_forward_dynamics_derivatives(const Model& model, const Joints& joints, const Scalars& velocity,
                                               const Scalars& torque, Real* result) {
  const int n = model.velocities;
  const std::vector<Group> couplings = couplings_of(model);
  const Scalars factors = factors_of(couplings, composite_rigid_bodies(model, joints));
  const Scalars acceleration = solve(couplings, factors, excess_of(model, joints, velocity, torque));
  Scalars inverse(n * n);
  in_turn(groups_of(model, 0, n), [&](int row) {
    Scalars unit(n);
    unit[row] = 1;
    const Scalars yield = solve(couplings, factors, unit);
    for (int i = 0; i < n; ++i) inverse[i * n + row] = yield[i];
  });
  write(inverse, result + (n + 2 * n * n));
  const Derivatives of_torque = inverse_dynamics_derivatives(model, joints, velocity, acceleration);
  write(Derivatives{acceleration, of_torque.by_position, of_torque.by_velocity, {}}, result);
  multiply_in_place(model, result + n);
}

}  // namespace robot
