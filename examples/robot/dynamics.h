// Inverse dynamics and the mass matrix.
#pragma once

#include "kinematics.h"

namespace robot {

constexpr Real gravity = static_cast<Real>(9.81);

/// How a frame turns and accelerates. Its point p has the acceleration `linear + tensor * p`.
struct Swing {
  Vector3 spin = Vector3::Zero();
  Vector3 angular = Vector3::Zero();
  Vector3 linear = Vector3::Zero();
  Matrix3 tensor = Matrix3::Zero();
};

inline Swing swing_of_child(const Swing& parent, const Joint& joint, const Spatial& velocity,
                            const Spatial& acceleration) {
  const Vector3 origin = joint.mount.origin + joint.mount.rotation * joint.motion.origin;
  const Vector3 carried = in_child(joint, parent.spin), spin = carried + velocity.angular, both = carried + spin;
  const Vector3 angular = acceleration.angular + in_child(joint, parent.angular) + carried.cross(velocity.angular);
  const Vector3 linear =
      acceleration.linear + in_child(joint, parent.linear + parent.tensor * origin) + both.cross(velocity.linear);
  const Matrix3 turning = skew(spin);
  return {spin, angular, linear, skew(angular) + turning * turning};
}

/// Newton's and Euler's equations. The tensor holds most of their products already.
inline Spatial force_for(const Inertia& inertia, const Swing& swing) {
  const Matrix3& second = inertia.second_moment;
  const Matrix3& tensor = swing.tensor;
  Vector3 moment = inertia.first_moment.cross(swing.linear);
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    moment(i) = moment(i) + second(i, i) * swing.angular(i) +
                (second(k, k) - second(j, j)) * (swing.spin(j) * swing.spin(k)) +
                second(j, k) * (swing.spin(j) * swing.spin(j) - swing.spin(k) * swing.spin(k)) -
                second(i, j) * tensor(k, i) + second(i, k) * tensor(j, i);
  }
  return {moment, swing.linear * inertia.mass + tensor * inertia.first_moment};
}

/// What each body alone needs to move so, against gravity.
inline std::vector<Spatial> forces_on_bodies(const Model& model, const Joints& joints, const Scalars& velocity,
                                             const Scalars& acceleration) {
  const std::vector<Spatial> v = spread(model, velocity), a = spread(model, acceleration);
  Swing world;
  world.linear.z() = gravity;
  std::vector<Swing> swings(joints.size());
  std::vector<Spatial> forces(joints.size());
  in_turn(model.alike, [&](int i) {
    const int parent = model.bodies[i].parent;
    swings[i] = swing_of_child(parent < 0 ? world : swings[parent], joints[i], v[i], a[i]);
    forces[i] = force_for(inertia_of(model.bodies[i].inertia), swings[i]);
  });
  return forces;
}

/// The recursive Newton-Euler algorithm (RNEA).
inline Scalars newton_euler(const Model& model, const Joints& joints, const Scalars& velocity,
                            const Scalars& acceleration) {
  std::vector<Spatial> forces = forces_on_bodies(model, joints, velocity, acceleration), passed(joints.size());
  from_the_leaves(model, [&](int i) {
    for (const int child : model.bodies[i].children) forces[i] = forces[i] + passed[child];
    passed[i] = force_in_parent(joints[i], forces[i]);
  });
  Scalars torque(model.velocities);
  for (const Axis& axis : model.axes)
    torque[axis.coordinate] += component_of(forces[axis.body], axis.component) * factor_of(model, axis);
  return torque;
}

/// From a matrix over the axes to one over the velocities, which differ if a joint mimics another.
inline Scalars by_coordinates(const Model& model, const Scalars& by_axes) {
  if (axis_count(model) == model.velocities) return by_axes;
  Scalars matrix(model.velocities * model.velocities);
  int entry = 0;
  for (const Axis& column : model.axes)
    for (const Axis& row : model.axes)
      matrix[column.coordinate * model.velocities + row.coordinate] +=
          by_axes[entry++] * (factor_of(model, row) * factor_of(model, column));
  return matrix;
}

/// The composite rigid body algorithm (CRBA). Fills the whole of the symmetric matrix.
inline Scalars composite_rigid_bodies(const Model& model, const Joints& joints) {
  const int n = axis_count(model);
  std::vector<Inertia> passed(joints.size());
  Scalars matrix(n * n);
  from_the_leaves(model, [&](int i) {
    Inertia composite = inertia_of(model.bodies[i].inertia);
    for (const int child : model.bodies[i].children) composite = composite + passed[child];
    for (const int column : model.bodies[i].axes) {
      Spatial force = composite * unit_motion(model.axes[column].component);
      for (int j = i; j >= 0; j = model.bodies[j].parent) {
        for (const int row : model.bodies[j].axes) {
          matrix[column * n + row] = component_of(force, model.axes[row].component);
          matrix[row * n + column] = matrix[column * n + row];
        }
        force = force_in_parent(joints[j], force);
      }
    }
    passed[i] = inertia_in_parent(joints[i], composite);
  });
  return by_coordinates(model, matrix);
}

}  // namespace robot
