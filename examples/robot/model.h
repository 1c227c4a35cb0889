// Reads a URDF. All of this runs in the first stage, as ordinary C++.
#pragma once

#include <console_bridge/console.h>
#include <urdf_parser/urdf_parser.h>

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <cmath>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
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

/// What one joint moves. Its frame is turned so that the joint's axis is z.
struct Body {
  int parent = -1;  ///< An earlier body, or -1 for the base.
  bool slides = false;
  Placement joint;       ///< In the parent's frame.
  Eigen::Matrix3d link;  ///< Turns the body's frame into that of the URDF's link.
  MassProperties inertia;
};

struct Model {
  std::vector<Body> bodies;  ///< Depth first, and by name among the joints of one link.
  int tip_body = -1;
  Eigen::Vector3d tip = Eigen::Vector3d::Zero();  ///< In that body's frame.
};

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
    if (body->slides) continue;
    MassProperties& own = body->inertia;
    MassProperties symmetric{own.mass, {0, 0, own.first_moment.z()}};
    symmetric.second_moment.diagonal() << own.second_moment(1, 1), own.second_moment(1, 1), 0;
    own = {0, own.first_moment - symmetric.first_moment, own.second_moment - symmetric.second_moment};
    if (body->parent >= 0) attach(bodies[body->parent].inertia, symmetric, body->joint);
  }
}

class UrdfReader : console_bridge::OutputHandler {
 public:
  UrdfReader(std::string path, std::string tip, double tolerance)
      : path_(std::move(path)), tip_(std::move(tip)), tolerance_(tolerance) {}

  Model read() {
    std::ifstream file(path_);
    if (!file) fail("cannot open the file");
    std::ostringstream text;
    text << file.rdbuf();
    console_bridge::useOutputHandler(this);
    const urdf::ModelInterfaceSharedPtr description = urdf::parseURDF(text.str());
    console_bridge::restorePreviousOutputHandler();
    if (!description || !complaint_.empty()) fail("malformed URDF: " + complaint_);
    if (!tip_.empty() && !description->getLink(tip_)) fail("there is no link '" + tip_ + "'");

    add_link(*description, *description->getRoot(), -1, {});
    if (model_.bodies.empty()) fail("no joint moves");
    if (tip_.empty()) model_.tip_body = static_cast<int>(model_.bodies.size()) - 1;
    regroup(model_.bodies);
    return model_;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw std::runtime_error(path_ + ": " + cause); }

  void log(const std::string& text, console_bridge::LogLevel level, const char* /*file*/, int /*line*/) override {
    if (level == console_bridge::CONSOLE_BRIDGE_LOG_ERROR && complaint_.empty()) complaint_ = text;
  }

  /// Files spell a quarter turn with a few digits, and only an exact 0 or 1 folds away.
  Eigen::Matrix3d snapped(Eigen::Matrix3d rotation) const {
    for (int i = 0; i < 9; ++i)
      if (std::abs(rotation(i)) <= tolerance_) rotation(i) = 0;
    for (int column = 0; column < 3; ++column) rotation.col(column) /= rotation.col(column).norm();
    return rotation;
  }

  Placement placement_of(const urdf::Pose& pose) const {
    const urdf::Rotation& r = pose.rotation;
    return {snapped(Eigen::Quaterniond(r.w, r.x, r.y, r.z).toRotationMatrix()),
            {pose.position.x, pose.position.y, pose.position.z}};
  }

  /// A frame whose z is the joint's axis.
  Eigen::Matrix3d frame_along(const urdf::Joint& joint) const {
    const Eigen::Vector3d axis(joint.axis.x, joint.axis.y, joint.axis.z);
    if (axis.norm() == 0) fail("the axis of joint '" + joint.name + "' is zero");
    const Eigen::Vector3d z = axis.normalized();
    const Eigen::Vector3d y = z.cross(Eigen::Vector3d::Unit(std::abs(z.x()) < 0.9 ? 0 : 1)).normalized();
    Eigen::Matrix3d frame;
    frame << y.cross(z), y, z;
    return frame;
  }

  /// The link stands at `where` in the frame of `body`.
  void add_link(const urdf::ModelInterface& description, const urdf::Link& link, int body, const Placement& where) {
    if (link.name == tip_) {
      model_.tip_body = body;
      model_.tip = where.origin;
    }
    if (link.inertial && body >= 0) {
      const urdf::Inertial& given = *link.inertial;
      MassProperties part{given.mass};
      part.second_moment << given.ixx, given.ixy, given.ixz, given.ixy, given.iyy, given.iyz, given.ixz, given.iyz,
          given.izz;
      attach(model_.bodies[body].inertia, part, compose(where, placement_of(given.origin)));
    }
    for (const urdf::JointSharedPtr& joint : link.child_joints) {
      const urdf::Link& child = *description.getLink(joint->child_link_name);
      const Placement mount = compose(where, placement_of(joint->parent_to_joint_origin_transform));
      const bool slides = joint->type == urdf::Joint::PRISMATIC;
      if (joint->type == urdf::Joint::FIXED) {
        add_link(description, child, body, mount);
      } else if (slides || joint->type == urdf::Joint::REVOLUTE || joint->type == urdf::Joint::CONTINUOUS) {
        const Eigen::Matrix3d frame = frame_along(*joint);
        model_.bodies.push_back({body, slides, {snapped(mount.rotation * frame), mount.origin}, frame.transpose(), {}});
        add_link(description, child, static_cast<int>(model_.bodies.size()) - 1, {frame.transpose()});
      } else {
        fail("joint '" + joint->name + "' is " + (joint->type == urdf::Joint::PLANAR ? "planar" : "floating") +
             "; only revolute, continuous, prismatic and fixed joints are supported");
      }
    }
  }

  std::string path_;
  std::string tip_;
  double tolerance_;
  std::string complaint_;
  Model model_;
};

/// The tip is the origin of the link of that name, or of the last one that has a joint of its own. An entry of a
/// rotation that is within `tolerance` of zero is taken as zero.
inline Model load_model(const char* path, const char* tip, double tolerance) {
  return UrdfReader(path, tip, tolerance).read();
}

}  // namespace robot
