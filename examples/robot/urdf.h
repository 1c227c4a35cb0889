// Reads a URDF. All of this runs in the first stage, as ordinary C++.
#pragma once

#include <console_bridge/console.h>
#include <urdf_parser/urdf_parser.h>

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "model.h"

namespace robot {

struct Options {
  std::string tip;             ///< A link. If it is empty, the last one that has a joint of its own.
  double snap = 0;             ///< An entry of a rotation that is within this of zero is taken as zero.
  bool floats = false;         ///< The root link is free.
  bool follows_mimic = false;  ///< Otherwise a mimic joint has a coordinate of its own.
  int most_lanes = 1;
};

class UrdfReader : console_bridge::OutputHandler {
 public:
  UrdfReader(std::string path, Options options) : path_(std::move(path)), options_(std::move(options)) {}

  Model read() {
    std::ifstream file(path_);
    if (!file) fail("cannot open the file");
    std::ostringstream text;
    text << file.rdbuf();
    console_bridge::useOutputHandler(this);
    const urdf::ModelInterfaceSharedPtr description = urdf::parseURDF(text.str());
    console_bridge::restorePreviousOutputHandler();
    if (!description || !complaint_.empty()) fail("malformed URDF: " + complaint_);
    require_tree(*description);
    const std::string& tip = options_.tip;
    if (!tip.empty() && !description->getLink(tip)) fail("there is no link '" + tip + "'");

    if (options_.floats) add_body({-1, Kind::Free, {}, Eigen::Matrix3d::Identity()}, nullptr);
    add_link(*description, *description->getRoot(), size_of(model_) - 1, {});
    if (model_.bodies.empty()) fail("no joint moves");
    if (tip.empty()) model_.tip_body = size_of(model_) - 1;
    number_coordinates();
    regroup(model_.bodies);
    model_.most_lanes = options_.most_lanes;
    group_like_limbs(model_);
    return model_;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw std::runtime_error(path_ + ": " + cause); }

  void log(const std::string& text, console_bridge::LogLevel level, const char* /*file*/, int /*line*/) override {
    if (level == console_bridge::CONSOLE_BRIDGE_LOG_ERROR && complaint_.empty()) complaint_ = text;
  }

  /// urdfdom asks only that exactly one link has no parent.
  void require_tree(const urdf::ModelInterface& description) const {
    std::map<std::string, const urdf::Joint*> carriers;  // By the name of the child link.
    for (const auto& [name, joint] : description.joints_) {
      const auto [known, is_new] = carriers.emplace(joint->child_link_name, joint.get());
      if (!is_new)
        fail("link '" + known->first + "' is the child of both joint '" + known->second->name + "' and joint '" + name +
             "'; the links must form a tree");
    }
    for (const auto& carried : carriers) {
      std::string link = carried.first;
      for (std::size_t steps = 0; carriers.count(link) != 0; ++steps) {
        if (steps == carriers.size()) fail("link '" + link + "' is its own ancestor; the links must form a tree");
        link = carriers.at(link)->parent_link_name;
      }
    }
  }

  /// Files spell a quarter turn with a few digits, and only an exact 0 or 1 folds away.
  Eigen::Matrix3d snapped(Eigen::Matrix3d rotation) const {
    for (int i = 0; i < 9; ++i)
      if (std::abs(rotation(i)) <= options_.snap) rotation(i) = 0;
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

  void add_body(const Body& body, const urdf::Joint* joint) {
    const bool is_beside_free_base = size_of(model_) > 0 && body.parent < 0 && first_joint(model_) == 1;
    if (is_beside_free_base || (body.kind == Kind::Free && size_of(model_) > 0))
      fail("joint '" + joint->name + "' cannot be used: a floating joint must carry all others that move");
    if (body.parent >= 0) model_.bodies[body.parent].children.push_back(size_of(model_));
    model_.bodies.push_back(body);
    joints_.push_back(joint);
  }

  bool is_mimic(int body) const {
    return options_.follows_mimic && model_.bodies[body].kind != Kind::Free && joints_[body]->mimic != nullptr;
  }

  /// Goes from mimic joint to mimic joint, up to one that has a coordinate.
  void follow(int follower) {
    Body& body = model_.bodies[follower];
    int leader = follower;
    for (int steps = 0; is_mimic(leader); ++steps) {
      const urdf::Joint& joint = *joints_[leader];
      if (steps == size_of(model_)) fail("joint '" + joint.name + "' mimics itself");
      body.offset += body.factor * joint.mimic->offset;
      body.factor *= joint.mimic->multiplier;
      for (leader = size_of(model_) - 1; leader >= first_joint(model_); --leader)
        if (joints_[leader]->name == joint.mimic->joint_name) break;
      if (leader < first_joint(model_))
        fail("joint '" + joint.name + "' mimics '" + joint.mimic->joint_name + "', which is no hinge or slide");
    }
    body.coordinate = model_.bodies[leader].coordinate;
  }

  void number_coordinates() {
    for (int i = 0; i < size_of(model_); ++i) {
      if (is_mimic(i)) continue;
      model_.bodies[i].coordinate = model_.positions;
      model_.positions += model_.bodies[i].kind == Kind::Free ? 7 : 1;
    }
    model_.velocities = model_.positions - first_joint(model_);
    for (int i = 0; i < size_of(model_); ++i) {
      follow(i);
      Body& body = model_.bodies[i];
      for (int component = 0; component < 6; ++component) {
        if (body.kind != Kind::Free && component != (body.kind == Kind::Slide ? 2 : 5)) continue;
        body.axes.push_back(axis_count(model_));
        model_.axes.push_back(
            {i, component, body.kind == Kind::Free ? component : body.coordinate - first_joint(model_)});
      }
    }
  }

  /// The link stands at `where` in the frame of `body`.
  void add_link(const urdf::ModelInterface& description, const urdf::Link& link, int body, const Placement& where) {
    if (link.name == options_.tip) {
      model_.tip_body = body;
      model_.tip = where.origin;
    }
    if (link.inertial && body >= 0) {
      const urdf::Inertial& given = *link.inertial;
      if (given.mass < 0) fail("the mass of link '" + link.name + "' is negative");
      // Published files have zeros that were rounded to just below, and products of inertia that no body could have.
      if (std::min({given.ixx, given.iyy, given.izz}) < -1e-12)
        fail("a moment of inertia of link '" + link.name + "' is negative");
      MassProperties part{given.mass};
      part.second_moment << given.ixx, given.ixy, given.ixz, given.ixy, given.iyy, given.iyz, given.ixz, given.iyz,
          given.izz;
      attach(model_.bodies[body].inertia, part, compose(where, placement_of(given.origin)));
    }
    for (const urdf::JointSharedPtr& joint : link.child_joints) {
      const urdf::Link& child = *description.getLink(joint->child_link_name);
      const Placement mount = compose(where, placement_of(joint->parent_to_joint_origin_transform));
      if (joint->type == urdf::Joint::FIXED) {
        add_link(description, child, body, mount);
        continue;
      }
      if (joint->type == urdf::Joint::PLANAR)
        fail("joint '" + joint->name + "' is planar; write it as two prismatic joints and a continuous one");
      const Kind kind = joint->type == urdf::Joint::FLOATING    ? Kind::Free
                        : joint->type == urdf::Joint::PRISMATIC ? Kind::Slide
                                                                : Kind::Hinge;
      const Eigen::Matrix3d frame = kind == Kind::Free ? Placement().rotation : frame_along(*joint);
      add_body({body, kind, {snapped(mount.rotation * frame), mount.origin}, frame.transpose()}, joint.get());
      add_link(description, child, size_of(model_) - 1, {frame.transpose()});
    }
  }

  std::string path_;
  Options options_;
  std::vector<const urdf::Joint*> joints_;  ///< By body.
  std::string complaint_;
  Model model_;
};

inline Model load_model(const char* path, const Options& options) { return UrdfReader(path, options).read(); }

}  // namespace robot
