// Checks the generated functions against physics, for any robot. The energies come straight from the URDF's links and
// the forward kinematics, so they share nothing with the dynamics.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

#include "dynamics.h"
#include "robot.h"

using Numbers = std::vector<double>;

inline Numbers sample(int seed, int count = robot_joint_count()) {
  Numbers values(count);
  for (int i = 0; i < count; ++i) values[i] = 2 * std::sin(1.7 * seed + 2.3 * i * i + i);
  return values;
}

inline Numbers moved(Numbers position, const Numbers& direction, double distance) {
  for (std::size_t i = 0; i < position.size(); ++i) position[i] += distance * direction[i];
  return position;
}

inline Numbers unit(int joint) {
  Numbers direction(robot_joint_count());
  direction[joint] = 1;
  return direction;
}

inline Numbers torque_of(const Numbers& q, const Numbers& v, const Numbers& a) {
  Numbers torque(q.size());
  robot_inverse_dynamics(q.data(), v.data(), a.data(), torque.data());
  return torque;
}

inline Numbers momentum_of(const Numbers& q, const Numbers& v) {
  Numbers matrix(q.size() * q.size()), momentum(q.size());
  robot_mass_matrix(q.data(), matrix.data());
  for (std::size_t i = 0; i < matrix.size(); ++i) momentum[i % q.size()] += matrix[i] * v[i / q.size()];
  return momentum;
}

/// By central differences.
template <class Function>
Numbers slope(const Function& function, const Numbers& q, const Numbers& direction) {
  constexpr double step = 1e-5;
  const Numbers difference = moved(function(moved(q, direction, step)), function(moved(q, direction, -step)), -1);
  return moved(Numbers(difference.size()), difference, 1 / (2 * step));
}

inline bool agree(const char* identity, const Numbers& left, const Numbers& right) {
  bool holds = true;
  for (std::size_t i = 0; i < left.size(); ++i) holds &= std::abs(left[i] - right[i]) <= 1e-6 * (1 + std::abs(left[i]));
  std::printf("%s %s:", identity, holds ? "holds" : "FAILS");
  for (const double value : left) std::printf(" %.12g", value);
  std::printf("\n");
  return holds;
}

struct Mass {
  double mass;
  Eigen::Matrix3d inertia;  ///< About the centre.
  robot::Placement pose;    ///< Of the centre.
};

inline robot::Placement placement_of(const urdf::Pose& pose) {
  const urdf::Rotation& r = pose.rotation;
  return {Eigen::Quaterniond(r.w, r.x, r.y, r.z).toRotationMatrix(),
          {pose.position.x, pose.position.y, pose.position.z}};
}

/// Takes the next of `poses` at each joint that moves.
inline void collect(const urdf::Link& link, const robot::Placement& pose, const double*& poses,
                    std::vector<Mass>& masses) {
  if (const urdf::Inertial* part = link.inertial.get()) {
    Eigen::Matrix3d inertia;
    inertia << part->ixx, part->ixy, part->ixz, part->ixy, part->iyy, part->iyz, part->ixz, part->iyz, part->izz;
    masses.push_back({part->mass, inertia, compose(pose, placement_of(part->origin))});
  }
  for (std::size_t i = 0; i < link.child_joints.size(); ++i) {
    robot::Placement child = compose(pose, placement_of(link.child_joints[i]->parent_to_joint_origin_transform));
    if (link.child_joints[i]->type != urdf::Joint::FIXED) {
      std::copy_n(poses, 9, child.rotation.data());
      std::copy_n(poses + 9, 3, child.origin.data());
      poses += 12;
    }
    collect(*link.child_links[i], child, poses, masses);
  }
}

inline std::vector<Mass> masses_at(const Numbers& q) {
  static const urdf::ModelInterfaceSharedPtr description = urdf::parseURDFFile(ROBOT_URDF);
  Numbers poses(12 * q.size());
  robot_forward_kinematics(q.data(), poses.data());
  std::vector<Mass> masses;
  const double* next = poses.data();
  collect(*description->getRoot(), {}, next, masses);
  return masses;
}

inline Numbers potential_energy(const Numbers& q) {
  double energy = 0;
  for (const Mass& part : masses_at(q)) energy += part.mass * robot::gravity * part.pose.origin.z();
  return {energy};
}

inline double kinetic_energy_of_links(const Numbers& q, const Numbers& v) {
  constexpr double step = 1e-5;
  const std::vector<Mass> before = masses_at(moved(q, v, -step / 2)), after = masses_at(moved(q, v, step / 2));
  double energy = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Eigen::Matrix3d turn = before[i].pose.rotation.transpose() * after[i].pose.rotation;
    const Eigen::Vector3d spin(turn(2, 1) - turn(1, 2), turn(0, 2) - turn(2, 0), turn(1, 0) - turn(0, 1));
    energy += before[i].mass * (after[i].pose.origin - before[i].pose.origin).squaredNorm() +
              spin.dot(before[i].inertia * spin) / 4;
  }
  return energy / (2 * step * step);
}

inline bool check_identities() {
  const int n = robot_joint_count();
  const Numbers q = sample(1), v = sample(2), a = sample(3);
  const auto momentum = [&](const Numbers& at) { return momentum_of(at, v); };
  const auto kinetic_energy = [&](const Numbers& at) {
    return Numbers{std::inner_product(v.begin(), v.end(), momentum(at).begin(), 0.0) / 2};
  };
  bool holds = agree("1/2 v'Mv = the links' kinetic energy", kinetic_energy(q), {kinetic_energy_of_links(q, v)});

  Numbers lagrange = moved(momentum_of(q, a), slope(momentum, q, v), 1);
  for (int i = 0; i < n; ++i)
    lagrange[i] += slope(potential_energy, q, unit(i))[0] - slope(kinetic_energy, q, unit(i))[0];
  holds &= agree("torque = Lagrange's equation", torque_of(q, v, a), lagrange);

  Numbers jacobian(6 * q.size()), tip_velocity(3);
  const auto tip = [&](const Numbers& at) {
    Numbers point(3);
    robot_jacobian(at.data(), point.data(), jacobian.data());
    return point;
  };
  const Numbers tip_slope = slope(tip, q, v);
  tip(q);
  for (int i = 0; i < 3 * n; ++i) tip_velocity[i % 3] += jacobian[i / 3 * 6 + i % 3] * v[i / 3];
  holds &= agree("Jv = the tip's velocity", tip_velocity, tip_slope);

  constexpr int count = 5;
  const Numbers qs = sample(4, n * count), vs = sample(5, n * count), as = sample(6, n * count);
  Numbers torques(qs.size());
  robot_inverse_dynamics_batch(count, qs.data(), vs.data(), as.data(), torques.data());
  for (int state = 0; state < count; ++state) {
    const auto of_state = [&](const Numbers& all) {
      Numbers values;
      for (int i = 0; i < n; ++i) values.push_back(all[i * count + state]);
      return values;
    };
    holds &= agree("batch = one state", of_state(torques), torque_of(of_state(qs), of_state(vs), of_state(as)));
  }
  return holds;
}
