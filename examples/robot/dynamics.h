// Kinematics and dynamics of a tree of bodies on a fixed base.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "spatial.h"

namespace robot {

constexpr double gravity = 9.81;

struct Angle {
  Scalar sine;
  Scalar cosine;
};

/// The Taylor series of the cosine (`first` is 0), or that of the sine over x (1), given the square of x.
inline Scalar taylor(Scalar square, stage::static_<int> first) {
  Scalar sum = 0;
  for (stage::static_<int> term = 10 - first; term >= 0; --term)
    sum = sum * square + (term % 2 == 0 ? 1 : -1) / std::tgamma(2 * term + first + 1);
  return sum;
}

/// Has no branch and no call, so it vectorizes. The error is below 1e-14 for up to a million radians.
inline Angle angle_of(Scalar radians) {
  constexpr double half_turn_high = 3.14159265346825122833, half_turn_low = 1.21542010130123844986e-10;
  const Scalar turns = std::rint(radians * (std::numbers::inv_pi / 2));
  const Scalar half = radians * 0.5 - turns * half_turn_high - turns * half_turn_low;
  const Scalar sine = half * taylor(half * half, 1), cosine = taylor(half * half, 0);
  return {(sine + sine) * cosine, 1 - (sine + sine) * sine};
}

/// A body in one configuration. The two steps are kept apart, since each alone is sparse.
struct Joint {
  Transform mount;
  Transform motion;
  Spatial axis;
};

inline Joint joint_at(const Body& body, Scalar position, const Angle& angle) {
  Joint joint;
  joint.mount = {body.joint.rotation, body.joint.origin};
  if (body.slides) {
    joint.motion.origin.z() = position;
    joint.axis.linear.z() = 1;
  } else {
    joint.motion.rotation << angle.cosine, -angle.sine, 0, angle.sine, angle.cosine, 0, 0, 0, 1;
    joint.axis.angular.z() = 1;
  }
  return joint;
}

inline Spatial motion_in_child(const Joint& joint, const Spatial& motion) {
  return motion_in_child(joint.motion, motion_in_child(joint.mount, motion));
}
inline Spatial force_in_parent(const Joint& joint, const Spatial& force) {
  return force_in_parent(joint.mount, force_in_parent(joint.motion, force));
}

inline int size_of(const Model& model) { return static_cast<int>(model.bodies.size()); }

/// Of each body, in the base's frame.
inline std::vector<Transform> poses_of(const Model& model, const std::vector<Joint>& joints) {
  std::vector<Transform> poses(joints.size());
  for (int i = 0; i < size_of(model); ++i) {
    const int parent = model.bodies[i].parent;
    poses[i] = (parent < 0 ? joints[i].mount : poses[parent] * joints[i].mount) * joints[i].motion;
  }
  return poses;
}

/// The recursive Newton-Euler algorithm. The values of successive joints are `stride` apart.
inline void newton_euler(const Model& model, const std::vector<Joint>& joints, const double* velocity,
                         const double* acceleration, double* torque, long stride) {
  Spatial rest, lift;
  lift.linear.z() = gravity;
  std::vector<Spatial> v(joints.size()), a(joints.size()), force(joints.size());
  for (int i = 0; i < size_of(model); ++i) {
    const int parent = model.bodies[i].parent;
    const Joint& joint = joints[i];
    const Inertia inertia = inertia_of(model.bodies[i].inertia);
    const Spatial own = joint.axis * velocity[i * stride];
    const Spatial carried = motion_in_child(joint, parent < 0 ? rest : v[parent]);
    v[i] = carried + own;
    a[i] = motion_in_child(joint, parent < 0 ? lift : a[parent]) + joint.axis * acceleration[i * stride] +
           cross_motion(carried, own);
    force[i] = inertia * a[i] + cross_force(v[i], inertia * v[i]);
  }
  for (int i = size_of(model) - 1; i >= 0; --i) {
    const int parent = model.bodies[i].parent;
    torque[i * stride] = dot(joints[i].axis, force[i]);
    if (parent >= 0) force[parent] = force[parent] + force_in_parent(joints[i], force[i]);
  }
}

/// The composite rigid body algorithm. Fills the whole of the symmetric matrix.
inline void composite_rigid_bodies(const Model& model, const std::vector<Joint>& joints, double* matrix) {
  const int n = size_of(model);
  std::vector<Inertia> composite;
  for (const Body& body : model.bodies) composite.push_back(inertia_of(body.inertia));
  std::vector<Scalar> entries(joints.size() * joints.size());
  for (int i = n - 1; i >= 0; --i) {
    Spatial force = composite[i] * joints[i].axis;
    for (int j = i; j >= 0; j = model.bodies[j].parent) {
      entries[i * n + j] = entries[j * n + i] = dot(joints[j].axis, force);
      force = force_in_parent(joints[j], force);
    }
    if (const int parent = model.bodies[i].parent; parent >= 0)
      composite[parent] =
          composite[parent] + inertia_in_parent(joints[i].mount, inertia_in_parent(joints[i].motion, composite[i]));
  }
  for (int i = 0; i < n * n; ++i) matrix[i] = entries[i];
}

}  // namespace robot
