// Spatial algebra, as in Featherstone's Rigid Body Dynamics Algorithms. Every product is written in full: the zeros
// and ones of a particular robot fold away when it is staged.
#pragma once

#include <stagecraft/stage.h>

#include <Eigen/Core>
#include <Eigen/Geometry>

#include "model.h"

namespace robot {

using Scalar = stage::dyn<double>;
using Vector3 = Eigen::Matrix<Scalar, 3, 1>;
using Matrix3 = Eigen::Matrix<Scalar, 3, 3>;

/// A velocity or an acceleration; or a momentum or a force, whose moment is then the angular part.
struct Spatial {
  Vector3 angular = Vector3::Zero();
  Vector3 linear = Vector3::Zero();
};

inline Spatial operator+(const Spatial& a, const Spatial& b) { return {a.angular + b.angular, a.linear + b.linear}; }
inline Spatial operator*(const Spatial& a, Scalar factor) { return {a.angular * factor, a.linear * factor}; }
inline Scalar dot(const Spatial& motion, const Spatial& force) {
  return motion.angular.dot(force.angular) + motion.linear.dot(force.linear);
}

inline Spatial cross_motion(const Spatial& v, const Spatial& motion) {
  return {v.angular.cross(motion.angular), v.angular.cross(motion.linear) + v.linear.cross(motion.angular)};
}
inline Spatial cross_force(const Spatial& v, const Spatial& force) {
  return {v.angular.cross(force.angular) + v.linear.cross(force.linear), v.angular.cross(force.linear)};
}

struct Inertia {
  Scalar mass = 0;
  Vector3 first_moment;
  Matrix3 second_moment;
};

inline Inertia inertia_of(const MassProperties& body) { return {body.mass, body.first_moment, body.second_moment}; }

inline Inertia operator+(const Inertia& a, const Inertia& b) {
  return {a.mass + b.mass, a.first_moment + b.first_moment, a.second_moment + b.second_moment};
}
inline Spatial operator*(const Inertia& inertia, const Spatial& motion) {
  return {inertia.second_moment * motion.angular + inertia.first_moment.cross(motion.linear),
          motion.linear * inertia.mass - inertia.first_moment.cross(motion.angular)};
}

/// Where a child frame stands in its parent.
struct Transform {
  Matrix3 rotation = Matrix3::Identity();
  Vector3 origin = Vector3::Zero();
};

inline Transform operator*(const Transform& outer, const Transform& inner) {
  return {outer.rotation * inner.rotation, outer.origin + outer.rotation * inner.origin};
}

inline Spatial motion_in_child(const Transform& x, const Spatial& motion) {
  const Vector3 at_origin = motion.linear - x.origin.cross(motion.angular);
  return {x.rotation.transpose() * motion.angular, x.rotation.transpose() * at_origin};
}

inline Spatial force_in_parent(const Transform& x, const Spatial& force) {
  const Vector3 linear = x.rotation * force.linear;
  return {x.rotation * force.angular + x.origin.cross(linear), linear};
}

inline Inertia inertia_in_parent(const Transform& x, const Inertia& inertia) {
  const Vector3 moment = x.rotation * inertia.first_moment;
  const Matrix3 shift = x.origin * (moment + x.origin * (inertia.mass / 2)).transpose();
  const Matrix3 half_turned = x.rotation * inertia.second_moment;
  Matrix3 second = half_turned * x.rotation.transpose() - shift - shift.transpose();
  for (int i = 0; i < 3; ++i) {
    second(i, i) += 2 * shift.trace();
    // Nothing reads the upper half then, so it is never computed.
    for (int j = 0; j < i; ++j) second(j, i) = second(i, j);
  }
  return {inertia.mass, moment + x.origin * inertia.mass, second};
}

}  // namespace robot
