// A robot as the first stage knows it. All of this is ordinary C++.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <vector>

namespace robot {

/// Where a frame stands in another.
struct Placement {
  Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();
  Eigen::Vector3d origin = Eigen::Vector3d::Zero();
};

/// About the origin of a frame.
struct MassProperties {
  double mass = 0;
  Eigen::Vector3d first_moment = Eigen::Vector3d::Zero();
  Eigen::Matrix3d second_moment = Eigen::Matrix3d::Zero();
};

enum class Kind : char { Hinge, Slide, Free };

/// What one joint moves. Its frame is turned so that the joint's axis is z.
struct Body {
  int parent = -1;  ///< An earlier body, or -1 for the world.
  Kind kind = Kind::Hinge;
  Placement joint;       ///< In the parent's frame.
  Eigen::Matrix3d link;  ///< Turns the body's frame into that of the URDF's link.
  MassProperties inertia = {};
  /// The joint is at `factor * position[coordinate] + offset`. Only a mimic joint shares its coordinate.
  int coordinate = 0;
  double factor = 1;
  double offset = 0;
  std::vector<int> children = {};
  std::vector<int> axes = {};
};

/// One way in which a joint moves: along x, y or z (0 to 2), or about one of them (3 to 5).
struct Axis {
  int body;
  int component;
  int coordinate;  ///< Among the velocities.
};

using Group = std::vector<int>;

struct Model {
  std::vector<Body> bodies;  ///< Depth first, and by name among the joints of one link.
  std::vector<Axis> axes;
  int positions = 0;
  int velocities = 0;
  int tip_body = -1;
  Eigen::Vector3d tip = Eigen::Vector3d::Zero();  ///< In that body's frame.
  int most_lanes = 1;                             ///< How many like computations may run side by side.
  std::vector<Group> alike;                       ///< The bodies at one place in like limbs. Parents come first.
};

inline int size_of(const Model& model) { return static_cast<int>(model.bodies.size()); }
inline int axis_count(const Model& model) { return static_cast<int>(model.axes.size()); }
inline int first_joint(const Model& model) { return model.bodies[0].kind == Kind::Free ? 1 : 0; }

/// Whether the first body is the second, or one of those between it and the world.
inline bool carries(const Model& model, int carrier, int body) {
  while (body > carrier) body = model.bodies[body].parent;
  return body == carrier;
}

/// The numbers from `first` up to `end`, in groups that may run side by side.
inline std::vector<Group> groups_of(const Model& model, int first, int end) {
  std::vector<Group> groups;
  for (int i = first; i < end; ++i) {
    if ((i - first) % model.most_lanes == 0) groups.emplace_back();
    groups.back().push_back(i);
  }
  return groups;
}

inline Placement compose(const Placement& outer, const Placement& inner) {
  return {outer.rotation * inner.rotation, outer.origin + outer.rotation * inner.origin};
}

/// Adds a part, whose own frame stands at `where`.
inline void attach(MassProperties& whole, const MassProperties& part, const Placement& where) {
  const Eigen::Vector3d& p = where.origin;
  const Eigen::Vector3d moment = where.rotation * part.first_moment;
  const Eigen::Matrix3d shift = p * (moment + part.mass / 2 * p).transpose();
  whole.mass += part.mass;
  whole.first_moment += moment + part.mass * p;
  whole.second_moment += where.rotation * part.second_moment * where.rotation.transpose() +
                         2 * shift.trace() * Eigen::Matrix3d::Identity() - shift - shift.transpose();
}

/// The part of a body that is symmetric about its hinge moves as if it belonged to the parent. Handing it over changes
/// no torque, and leaves three more zeros in the body's inertia (Gautier and Khalil's base parameters).
inline void regroup(std::vector<Body>& bodies) {
  for (auto body = bodies.rbegin(); body != bodies.rend(); ++body) {
    if (body->kind != Kind::Hinge) continue;
    MassProperties& own = body->inertia;
    MassProperties symmetric{own.mass, {0, 0, own.first_moment.z()}};
    symmetric.second_moment.diagonal() << own.second_moment(1, 1), own.second_moment(1, 1), 0;
    own = {0, own.first_moment - symmetric.first_moment, own.second_moment - symmetric.second_moment};
    if (body->parent >= 0) attach(bodies[body->parent].inertia, symmetric, body->joint);
  }
}

/// Whether the limbs that start at two bodies take the same steps, and have their zeros in the same places.
inline bool are_alike(const Model& model, const Body& a, const Body& b) {
  bool is_alike = a.kind == b.kind && a.children.size() == b.children.size();
  for (int i = 0; i < 9; ++i) is_alike &= (a.joint.rotation(i) == 0) == (b.joint.rotation(i) == 0);
  for (std::size_t i = 0; is_alike && i < a.children.size(); ++i)
    is_alike = are_alike(model, model.bodies[a.children[i]], model.bodies[b.children[i]]);
  return is_alike;
}

inline void group_like_limbs(Model& model) {
  std::vector<int> group_of;
  for (int i = 0; i < size_of(model); ++i) {
    const Body& body = model.bodies[i];
    const auto takes_it = [&](const Group& group) {
      const Body& other = model.bodies[group[0]];
      // A limb of one body is too short to pay for its way into lanes and out of them.
      const bool is_beside = body.parent == other.parent ? !body.children.empty()
                                                         : body.parent >= 0 && other.parent >= 0 &&
                                                               group_of[body.parent] == group_of[other.parent];
      return is_beside && std::ssize(group) < model.most_lanes && are_alike(model, body, other);
    };
    group_of.push_back(static_cast<int>(std::ranges::find_if(model.alike, takes_it) - model.alike.begin()));
    if (group_of.back() == std::ssize(model.alike)) model.alike.emplace_back();
    model.alike[group_of.back()].push_back(i);
  }
}

}  // namespace robot
