// Spatial algebra, as in Featherstone's Rigid Body Dynamics Algorithms. Every product is written in full: the zeros
// and ones of a particular robot fold away when it is staged.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

#include "angle.h"
#include "model.h"

namespace robot {

using Vector3 = Eigen::Matrix<Scalar, 3, 1>;
using Matrix3 = Eigen::Matrix<Scalar, 3, 3>;

// These add one product at a time, so that each is a fused multiply-add.
inline Scalar plus_dot(Scalar sum, const Vector3& a, const Vector3& b) {
  return sum + a(0) * b(0) + a(1) * b(1) + a(2) * b(2);
}
inline Vector3 plus_cross(Vector3 sum, const Vector3& a, const Vector3& b) {
  for (int i = 0; i < 3; ++i) sum(i) = sum(i) + a((i + 1) % 3) * b((i + 2) % 3) - a((i + 2) % 3) * b((i + 1) % 3);
  return sum;
}
inline Vector3 plus_product(Vector3 sum, const Matrix3& m, const Vector3& v) {
  for (int i = 0; i < 3; ++i) sum(i) = sum(i) + m(i, 0) * v(0) + m(i, 1) * v(1) + m(i, 2) * v(2);
  return sum;
}

/// A velocity or an acceleration; or a momentum or a force, whose moment is then the angular part.
struct Spatial {
  Vector3 angular = Vector3::Zero();
  Vector3 linear = Vector3::Zero();
};

/// The components are numbered as those of an Axis.
inline Scalar component_of(const Spatial& a, int i) { return i < 3 ? a.linear(i) : a.angular(i - 3); }
inline void add_to_component(Spatial& a, int i, Scalar term) {
  if (i < 3) a.linear(i) += term;
  if (i >= 3) a.angular(i - 3) += term;
}
inline Spatial unit_motion(int component) {
  Spatial motion;
  add_to_component(motion, component, 1);
  return motion;
}

inline Spatial operator+(const Spatial& a, const Spatial& b) { return {a.angular + b.angular, a.linear + b.linear}; }
inline Spatial operator*(const Spatial& a, Scalar factor) { return {a.angular * factor, a.linear * factor}; }
inline Scalar dot(const Spatial& motion, const Spatial& force) {
  return plus_dot(motion.angular.dot(force.angular), motion.linear, force.linear);
}

inline Spatial plus_cross_motion(const Spatial& sum, const Spatial& v, const Spatial& motion) {
  return {plus_cross(sum.angular, v.angular, motion.angular),
          plus_cross(plus_cross(sum.linear, v.angular, motion.linear), v.linear, motion.angular)};
}
inline Spatial cross_motion(const Spatial& v, const Spatial& motion) { return plus_cross_motion({}, v, motion); }
inline Spatial cross_force(const Spatial& v, const Spatial& force) {
  return {plus_cross(v.angular.cross(force.angular), v.linear, force.linear), v.angular.cross(force.linear)};
}

struct Inertia {
  Scalar mass = 0;
  Vector3 first_moment = Vector3::Zero();
  Matrix3 second_moment = Matrix3::Zero();
};

/// Nothing reads the upper half then, so it is never computed.
inline Matrix3 symmetric(Matrix3 lower) {
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < i; ++j) lower(j, i) = lower(i, j);
  return lower;
}

/// Multiplies as `v.cross` does.
inline Matrix3 skew(const Vector3& v) {
  Matrix3 m = Matrix3::Zero();
  for (int i = 0; i < 3; ++i) {
    m((i + 2) % 3, (i + 1) % 3) = v(i);
    m((i + 1) % 3, (i + 2) % 3) = -v(i);
  }
  return m;
}

inline Inertia inertia_of(const MassProperties& body) {
  return {static_cast<Real>(body.mass), body.first_moment.cast<Real>(), symmetric(body.second_moment.cast<Real>())};
}

inline Inertia operator+(const Inertia& a, const Inertia& b) {
  return {a.mass + b.mass, a.first_moment + b.first_moment, a.second_moment + b.second_moment};
}
inline Spatial plus_product(const Spatial& sum, const Inertia& inertia, const Spatial& motion) {
  return {
      plus_cross(plus_product(sum.angular, inertia.second_moment, motion.angular), inertia.first_moment, motion.linear),
      plus_cross(sum.linear + motion.linear * inertia.mass, motion.angular, inertia.first_moment)};
}
inline Spatial operator*(const Inertia& inertia, const Spatial& motion) { return plus_product({}, inertia, motion); }

/// Where a child frame stands in its parent.
struct Transform {
  Matrix3 rotation = Matrix3::Identity();
  Vector3 origin = Vector3::Zero();
};

inline Transform operator*(const Transform& outer, const Transform& inner) {
  return {outer.rotation * inner.rotation, outer.origin + outer.rotation * inner.origin};
}

inline Spatial motion_in_child(const Transform& x, const Spatial& motion) {
  const Vector3 at_origin = plus_cross(motion.linear, motion.angular, x.origin);
  return {x.rotation.transpose() * motion.angular, x.rotation.transpose() * at_origin};
}

inline Spatial force_in_parent(const Transform& x, const Spatial& force) {
  const Vector3 linear = x.rotation * force.linear;
  return {plus_cross(x.rotation * force.angular, x.origin, linear), linear};
}

/// R m R'
inline Matrix3 turned(const Matrix3& rotation, const Matrix3& m) {
  const Matrix3 half_turned = rotation * m;
  return half_turned * rotation.transpose();
}

/// The same for a turn about z, in half the products.
inline Matrix3 turned(const Angle& angle, const Matrix3& m) {
  const Scalar s = angle.sine, c = angle.cosine, stretch = m(0, 0) - m(1, 1), shear = m(0, 1) + m(1, 0);
  const Scalar along = s * s * stretch + s * c * shear, across = s * c * stretch - s * s * shear;
  Matrix3 result = m;
  result(0, 0) -= along, result(1, 1) += along, result(0, 1) += across, result(1, 0) += across;
  result(0, 2) = c * m(0, 2) - s * m(1, 2), result(1, 2) = s * m(0, 2) + c * m(1, 2);
  result(2, 0) = c * m(2, 0) - s * m(2, 1), result(2, 1) = s * m(2, 0) + c * m(2, 1);
  return result;
}

/// What the second moment gains if a first moment moves by `step`.
inline Matrix3 shift_of(const Vector3& step, const Vector3& moment) {
  const Vector3 twice = step + step;
  Matrix3 shift;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    shift(i, i) = twice(j) * moment(j) + twice(k) * moment(k);
    shift(j, k) = -(step(j) * moment(k) + step(k) * moment(j));
    shift(k, j) = shift(j, k);
  }
  return shift;
}

/// The moments are in the parent's axes already.
inline Inertia shifted(const Vector3& origin, const Inertia& inertia) {
  const Vector3 halfway = inertia.first_moment + origin * (inertia.mass / 2);
  return {inertia.mass, inertia.first_moment + origin * inertia.mass,
          symmetric(inertia.second_moment + shift_of(origin, halfway))};
}

inline Inertia inertia_in_parent(const Transform& x, const Inertia& inertia) {
  return shifted(x.origin,
                 {inertia.mass, x.rotation * inertia.first_moment, turned(x.rotation, inertia.second_moment)});
}

}  // namespace robot
