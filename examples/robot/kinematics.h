// A tree of bodies in one configuration.
#pragma once

#include <vector>

#include "spatial.h"

namespace robot {

using Scalars = std::vector<Scalar>;

inline Scalars read(const Real* values, int count, int stride = 1) {
  Scalars cells(count);
  for (int i = 0; i < count; ++i) cells[i] = values[i * stride];
  return cells;
}

inline void write(const Scalars& cells, Real* values, int stride = 1) {
  for (int i = 0; i < static_cast<int>(cells.size()); ++i) values[i * stride] = cells[i];
}

/// The members of a group take the same steps, each on its own data, so they share vector instructions.
template <class Step>
void side_by_side(const Group& group, const Step& step) {
  stage::side_by_side();
  for (const int member : group) step(member);
}

template <class Step>
void in_turn(const std::vector<Group>& groups, const Step& step) {
  for (const Group& group : groups) side_by_side(group, step);
}

/// Takes each body after its children.
template <class Step>
void from_the_leaves(const Model& model, const Step& step) {
  for (std::size_t i = model.alike.size(); i-- > 0;) side_by_side(model.alike[i], step);
}

/// Where a body stands in its parent. The two steps are kept apart, since each alone is sparse.
struct Joint {
  Transform mount;
  Transform motion;
  Angle angle = {0, 1};
};
using Joints = std::vector<Joint>;

/// Of a unit quaternion.
inline Matrix3 rotation_of(const Vector3& vector, Scalar w) {
  const Vector3 twice = vector + vector;
  Matrix3 rotation;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    rotation(i, i) = 1 - twice(j) * vector(j) - twice(k) * vector(k);
    rotation(j, k) = twice(j) * vector(k) - twice(i) * w;
    rotation(k, j) = twice(j) * vector(k) + twice(i) * w;
  }
  return rotation;
}

inline Joints joints_at(const Model& model, const Scalars& position) {
  Joints joints(model.bodies.size());
  Scalars moved(model.bodies.size());
  for (int i = first_joint(model); i < size_of(model); ++i) {
    const Body& body = model.bodies[i];
    moved[i] = position[body.coordinate] * static_cast<Real>(body.factor) + static_cast<Real>(body.offset);
  }
  in_turn(groups_of(model, first_joint(model), size_of(model)), [&](int i) { joints[i].angle = angle_of(moved[i]); });
  for (int i = 0; i < size_of(model); ++i) {
    const Body& body = model.bodies[i];
    Joint& joint = joints[i];
    joint.mount = {body.joint.rotation.cast<Real>(), body.joint.origin.cast<Real>()};
    if (body.kind == Kind::Hinge) {
      joint.motion.rotation(0, 0) = joint.angle.cosine, joint.motion.rotation(0, 1) = -joint.angle.sine;
      joint.motion.rotation(1, 0) = joint.angle.sine, joint.motion.rotation(1, 1) = joint.angle.cosine;
    } else if (body.kind == Kind::Slide) {
      joint.angle = {0, 1};
      joint.motion.origin.z() = moved[i];
    } else {
      joint.motion = {rotation_of(Vector3(position[3], position[4], position[5]), position[6]),
                      Vector3(position[0], position[1], position[2])};
    }
  }
  return joints;
}

inline Vector3 in_child(const Joint& joint, const Vector3& vector) {
  const Vector3 mounted = joint.mount.rotation.transpose() * vector;
  return joint.motion.rotation.transpose() * mounted;
}
inline Spatial motion_in_child(const Joint& joint, const Spatial& motion) {
  return motion_in_child(joint.motion, motion_in_child(joint.mount, motion));
}
inline Spatial force_in_parent(const Joint& joint, const Spatial& force) {
  return force_in_parent(joint.mount, force_in_parent(joint.motion, force));
}

inline Inertia inertia_in_parent(const Joint& joint, const Inertia& inertia) {
  const Inertia moved = {inertia.mass, joint.motion.rotation * inertia.first_moment,
                         turned(joint.angle, inertia.second_moment)};
  return inertia_in_parent(joint.mount, shifted(joint.motion.origin, moved));
}

inline Real factor_of(const Model& model, const Axis& axis) {
  return static_cast<Real>(model.bodies[axis.body].factor);
}

/// For each body, what its own joint adds to its velocity or acceleration.
inline std::vector<Spatial> spread(const Model& model, const Scalars& rates) {
  std::vector<Spatial> motions(model.bodies.size());
  for (const Axis& axis : model.axes)
    add_to_component(motions[axis.body], axis.component, rates[axis.coordinate] * factor_of(model, axis));
  return motions;
}

/// Of each body, in the world. Taking these out of lanes would cost more than lanes save.
inline std::vector<Transform> poses_of(const Model& model, const Joints& joints) {
  std::vector<Transform> poses(joints.size());
  for (int i = 0; i < size_of(model); ++i) {
    const int parent = model.bodies[i].parent;
    poses[i] = (parent < 0 ? joints[i].mount : poses[parent] * joints[i].mount) * joints[i].motion;
  }
  return poses;
}

/// The 3 x 4 pose of each link, by columns. A row of a pose depends only on that of its parent, so rows run side by
/// side.
inline Scalars poses_of_links(const Model& model, const Joints& joints) {
  Scalars numbers(12 * joints.size());
  in_turn(groups_of(model, 0, 3), [&](int row) {
    std::vector<Vector3> directions(joints.size());
    Vector3 of_world = Vector3::Zero();
    of_world(row) = 1;
    for (int i = 0; i < size_of(model); ++i) {
      const int parent = model.bodies[i].parent;
      const Vector3 direction = parent < 0 ? of_world : directions[parent];
      const Vector3 mounted = joints[i].mount.rotation.transpose() * direction;
      directions[i] = joints[i].motion.rotation.transpose() * mounted;
      const Scalar start = parent < 0 ? Scalar(0) : numbers[12 * parent + 9 + row];
      numbers[12 * i + 9 + row] =
          plus_dot(plus_dot(start, direction, joints[i].mount.origin), mounted, joints[i].motion.origin);
      const Matrix3 link = model.bodies[i].link.cast<Real>();
      const Vector3 own = link.transpose() * directions[i];
      for (int k = 0; k < 3; ++k) numbers[12 * i + 3 * k + row] = own(k);
    }
  });
  return numbers;
}

}  // namespace robot
