// The accelerations that torques cause.
#pragma once

#include "dynamics.h"

namespace robot {

/// The inertia of a body with all that hangs on it and gives way: a symmetric 6 x 6 matrix.
struct Articulated {
  Matrix3 angular = Matrix3::Zero();
  Matrix3 mixed = Matrix3::Zero();  ///< The moment for a linear acceleration.
  Matrix3 linear = Matrix3::Zero();
};

inline Articulated articulated(const Inertia& inertia) {
  Articulated result = {inertia.second_moment, skew(inertia.first_moment)};
  for (int i = 0; i < 3; ++i) result.linear(i, i) = inertia.mass;
  return result;
}

inline Articulated operator+(const Articulated& a, const Articulated& b) {
  return {symmetric(a.angular + b.angular), a.mixed + b.mixed, symmetric(a.linear + b.linear)};
}

inline Spatial column_of(const Articulated& inertia, int component) {
  Spatial force;
  for (int i = 0; i < 3; ++i) {
    force.angular(i) = component < 3 ? inertia.mixed(i, component) : inertia.angular(i, component - 3);
    force.linear(i) = component < 3 ? inertia.linear(i, component) : inertia.mixed(component - 3, i);
  }
  return force;
}

/// The blocks are in the parent's axes already.
inline Articulated shifted(const Vector3& origin, const Articulated& inertia) {
  const Matrix3 arm = skew(origin), mixed = inertia.mixed + arm * inertia.linear;
  const Matrix3 gained = arm * inertia.mixed.transpose(), lost = mixed * arm;
  return {symmetric(inertia.angular + gained - lost), mixed, symmetric(inertia.linear)};
}

inline Articulated articulated_in_parent(const Joint& joint, const Articulated& inertia) {
  const Articulated moved =
      shifted(joint.motion.origin, Articulated{turned(joint.angle, inertia.angular), turned(joint.angle, inertia.mixed),
                                               turned(joint.angle, inertia.linear)});
  const Matrix3& mount = joint.mount.rotation;
  return shifted(joint.mount.origin,
                 Articulated{turned(mount, moved.angular), turned(mount, moved.mixed), turned(mount, moved.linear)});
}

/// An axis accelerates by `alone - dot(a, yield)`, if its body would otherwise do so by a.
struct Response {
  Scalar alone;
  Spatial yield;
  Scalar by_torque;  ///< What `alone` gains by a unit of it.
};

struct Articulation {
  Scalars acceleration;
  std::vector<Response> responses;
};

/// Lets the body move freely along one axis. What is zero there is written as zero, so that it folds from here on.
inline Response release(Articulated& inertia, Spatial& force, int component, Scalar torque) {
  const Spatial column = column_of(inertia, component);
  const Scalar inverse = 1 / component_of(column, component), excess = torque - component_of(force, component);
  Spatial yield = column * inverse;
  for (int i = 0; i < 3; ++i) {
    if (i == component) yield.linear(i) = 1;
    if (i + 3 == component) yield.angular(i) = 1;
  }
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      inertia.angular(i, j) -= yield.angular(i) * column.angular(j);
      inertia.mixed(i, j) -= yield.angular(i) * column.linear(j);
      inertia.linear(i, j) -= yield.linear(i) * column.linear(j);
      if (i + 3 == component || j + 3 == component) inertia.angular(i, j) = 0;
      if (i + 3 == component || j == component) inertia.mixed(i, j) = 0;
      if (i == component || j == component) inertia.linear(i, j) = 0;
    }
    force.angular(i) = i + 3 == component ? torque : force.angular(i) + yield.angular(i) * excess;
    force.linear(i) = i == component ? torque : force.linear(i) + yield.linear(i) * excess;
  }
  inertia = {symmetric(inertia.angular), inertia.mixed, symmetric(inertia.linear)};
  return {excess * inverse, yield, inverse};
}

/// The articulated body algorithm (ABA). All that velocities and gravity cause is in the forces that it starts from.
inline Articulation articulated_bodies(const Model& model, const Joints& joints, const Scalars& velocity,
                                       const Scalars& torque) {
  Scalars acceleration(model.velocities);
  std::vector<Spatial> forces = forces_on_bodies(model, joints, velocity, acceleration), motions(joints.size());
  std::vector<Articulated> passed(joints.size());
  std::vector<Response> responses(model.axes.size());
  from_the_leaves(model, [&](int i) {
    const Body& body = model.bodies[i];
    Articulated inertia = articulated(inertia_of(body.inertia));
    for (const int child : body.children) {
      inertia = inertia + passed[child];
      forces[i] = forces[i] + forces[child];
    }
    for (std::size_t k = body.axes.size(); k-- > 0;) {
      const int axis = body.axes[k];
      responses[axis] = release(inertia, forces[i], model.axes[axis].component, torque[axis]);
    }
    passed[i] = articulated_in_parent(joints[i], inertia);
    forces[i] = force_in_parent(joints[i], forces[i]);
  });
  in_turn(model.alike, [&](int i) {
    const Body& body = model.bodies[i];
    if (body.parent >= 0) motions[i] = motion_in_child(joints[i], motions[body.parent]);
    for (const int axis : body.axes) {
      acceleration[axis] = responses[axis].alone - dot(motions[i], responses[axis].yield);
      add_to_component(motions[i], model.axes[axis].component, acceleration[axis]);
    }
  });
  return {acceleration, responses};
}

/// For each velocity, the earlier ones that it is coupled with in the factors of the mass matrix, the latest first.
inline std::vector<Group> couplings_of(const Model& model) {
  std::vector<Group> couplings(model.velocities);
  const auto couple = [&](int a, int b) {
    Group& earlier = couplings[std::max(a, b)];
    const auto place = std::ranges::lower_bound(earlier, std::min(a, b), std::greater());
    if (a != b && (place == earlier.end() || *place != std::min(a, b))) earlier.insert(place, std::min(a, b));
  };
  for (const Axis& a : model.axes)
    for (const Axis& b : model.axes)
      if (carries(model, a.body, b.body)) couple(a.coordinate, b.coordinate);
  for (int k = model.velocities - 1; k >= 0; --k)
    for (const int i : couplings[k]) couple(couplings[k][0], i);
  return couplings;
}

/// The mass matrix as L' D L, which keeps the zeros of a tree. The diagonal holds the inverse of D.
inline Scalars factors_of(const std::vector<Group>& couplings, Scalars matrix) {
  const int n = static_cast<int>(couplings.size());
  for (int k = n - 1; k >= 0; --k) {
    matrix[k * n + k] = 1 / matrix[k * n + k];
    for (const int i : couplings[k]) {
      const Scalar share = matrix[k * n + i] * matrix[k * n + k];
      for (const int j : couplings[k])
        if (j <= i) matrix[i * n + j] -= share * matrix[k * n + j];
      matrix[k * n + i] = share;
    }
  }
  return matrix;
}

inline Scalars solve(const std::vector<Group>& couplings, const Scalars& factors, Scalars x) {
  const int n = static_cast<int>(couplings.size());
  for (int k = n - 1; k >= 0; --k)
    for (const int i : couplings[k]) x[i] -= factors[k * n + i] * x[k];
  for (int k = 0; k < n; ++k) {
    x[k] *= factors[k * n + k];
    // The latest comes last, since it is the one to wait for.
    for (std::size_t at = couplings[k].size(); at-- > 0;)
      x[k] -= factors[k * n + couplings[k][at]] * x[couplings[k][at]];
  }
  return x;
}

/// What is left of the torque for accelerating.
inline Scalars excess_of(const Model& model, const Joints& joints, const Scalars& velocity, Scalars torque) {
  const Scalars bias = newton_euler(model, joints, velocity, Scalars(model.velocities));
  for (int i = 0; i < model.velocities; ++i) torque[i] -= bias[i];
  return torque;
}

/// A mimic joint couples two bodies past the tree, so such a robot goes through its mass matrix.
inline Scalars forward_dynamics(const Model& model, const Joints& joints, const Scalars& velocity,
                                const Scalars& torque) {
  if (axis_count(model) == model.velocities) return articulated_bodies(model, joints, velocity, torque).acceleration;
  const std::vector<Group> couplings = couplings_of(model);
  return solve(couplings, factors_of(couplings, composite_rigid_bodies(model, joints)),
               excess_of(model, joints, velocity, torque));
}

}  // namespace robot
