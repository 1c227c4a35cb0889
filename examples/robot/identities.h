// Checks the generated functions against physics, for any robot. The energies come straight from the URDF's links and
// the forward kinematics, so they share nothing with the dynamics. Derivatives are checked by differences.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

#include "dynamics.h"
#include "robot.h"
#include "urdf.h"

using Numbers = std::vector<double>;

inline Numbers sample(int seed, int count = robot_velocity_count()) {
  Numbers values(count);
  for (int i = 0; i < count; ++i) values[i] = 2 * std::sin(1.7 * seed + 2.3 * i * i + i);
  return values;
}

inline Numbers moved(Numbers position, const Numbers& direction, double distance) {
  for (std::size_t i = 0; i < position.size(); ++i) position[i] += distance * direction[i];
  return position;
}

inline bool floats() { return robot_position_count() != robot_velocity_count(); }

/// The position after some time at a velocity. For a floating base it is good for central differences.
inline Numbers advanced(Numbers q, const Numbers& v, double time) {
  const std::size_t base = floats() ? 6 : 0;
  for (std::size_t i = base; i < v.size(); ++i) q[i + base / 6] += time * v[i];
  if (base == 0) return q;
  const Eigen::Quaterniond before(q[6], q[3], q[4], q[5]);
  const Eigen::Quaterniond after =
      (before * Eigen::Quaterniond(1, v[3] * time / 2, v[4] * time / 2, v[5] * time / 2)).normalized();
  const Eigen::Vector3d step = before.toRotationMatrix() * Eigen::Vector3d(v[0], v[1], v[2]);
  for (int i = 0; i < 3; ++i) q[i] += time * step(i);
  std::copy_n(after.coeffs().data(), 4, &q[3]);
  return q;
}

inline Numbers sample_position(int seed) {
  return advanced(sample(seed, robot_position_count()), Numbers(robot_velocity_count()), 0);
}

inline Numbers unit(int joint) {
  Numbers direction(robot_velocity_count());
  direction[joint] = 1;
  return direction;
}

using Algorithm = void(const double*, const double*, const double*, double*);
using Batch = void(int, const double*, const double*, const double*, double*);

inline Numbers result_of(Algorithm* algorithm, const Numbers& q, const Numbers& v, const Numbers& third,
                         std::size_t size = robot_velocity_count()) {
  Numbers result(size);
  algorithm(q.data(), v.data(), third.data(), result.data());
  return result;
}

inline Numbers product_of(const double* matrix, const Numbers& v) {
  Numbers product(v.size());
  for (std::size_t i = 0; i < v.size() * v.size(); ++i) product[i % v.size()] += matrix[i] * v[i / v.size()];
  return product;
}

inline Numbers momentum_of(const Numbers& q, const Numbers& v) {
  Numbers matrix(v.size() * v.size());
  robot_mass_matrix(q.data(), matrix.data());
  return product_of(matrix.data(), v);
}

/// Of a function of time, by central differences.
template <class Function>
Numbers rate_of(const Function& function) {
  constexpr double step = 1e-5;
  const Numbers difference = moved(function(step), function(-step), -1);
  return moved(Numbers(difference.size()), difference, 1 / (2 * step));
}

template <class Function>
Numbers slope(const Function& function, const Numbers& q, const Numbers& direction) {
  return rate_of([&](double time) { return function(advanced(q, direction, time)); });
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

inline robot::Placement take_pose(const double*& poses) {
  robot::Placement pose;
  std::copy_n(poses, 9, pose.rotation.data());
  std::copy_n(poses + 9, 3, pose.origin.data());
  poses += 12;
  return pose;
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
    if (link.child_joints[i]->type != urdf::Joint::FIXED) child = take_pose(poses);
    collect(*link.child_links[i], child, poses, masses);
  }
}

inline std::vector<Mass> masses_at(const Numbers& q) {
  static const urdf::ModelInterfaceSharedPtr description = urdf::parseURDFFile(ROBOT_URDF);
  Numbers poses(12 * robot_joint_count());
  robot_forward_kinematics(q.data(), poses.data());
  std::vector<Mass> masses;
  const double* next = poses.data();
  collect(*description->getRoot(), ROBOT_FLOATING != 0 ? take_pose(next) : robot::Placement(), next, masses);
  return masses;
}

inline Numbers potential_energy(const Numbers& q) {
  double energy = 0;
  for (const Mass& part : masses_at(q)) energy += part.mass * robot::gravity * part.pose.origin.z();
  return {energy};
}

inline double kinetic_energy_of_links(const Numbers& q, const Numbers& v) {
  constexpr double step = 1e-5;
  const std::vector<Mass> before = masses_at(advanced(q, v, -step / 2)), after = masses_at(advanced(q, v, step / 2));
  double energy = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Eigen::Matrix3d turn = before[i].pose.rotation.transpose() * after[i].pose.rotation;
    const Eigen::Vector3d spin(turn(2, 1) - turn(1, 2), turn(0, 2) - turn(2, 0), turn(1, 0) - turn(0, 1));
    energy += before[i].mass * (after[i].pose.origin - before[i].pose.origin).squaredNorm() +
              spin.dot(before[i].inertia * spin) / 4;
  }
  return energy / (2 * step * step);
}

inline bool check_energies(const Numbers& q, const Numbers& v, const Numbers& a) {
  const auto momentum = [&](const Numbers& at) { return momentum_of(at, v); };
  const auto kinetic_energy = [&](const Numbers& at) {
    return Numbers{std::inner_product(v.begin(), v.end(), momentum(at).begin(), 0.0) / 2};
  };
  Numbers lagrange = moved(momentum_of(q, a), slope(momentum, q, v), 1);
  for (int i = 0; i < robot_velocity_count(); ++i)
    lagrange[i] += slope(potential_energy, q, unit(i))[0] - slope(kinetic_energy, q, unit(i))[0];
  // The axes of a floating base move with it.
  const Numbers p = momentum(q);
  for (int i = 0; floats() && i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    lagrange[i] += v[3 + j] * p[k] - v[3 + k] * p[j];
    lagrange[3 + i] += v[3 + j] * p[3 + k] - v[3 + k] * p[3 + j] + v[j] * p[k] - v[k] * p[j];
  }
  return agree("1/2 v'Mv = the links' kinetic energy", kinetic_energy(q), {kinetic_energy_of_links(q, v)}) &&
         agree("torque = Lagrange's equation", result_of(robot_inverse_dynamics, q, v, a), lagrange);
}

inline bool check_jacobian(const Numbers& q, const Numbers& v) {
  Numbers jacobian(6 * v.size()), tip_velocity(3);
  const auto tip = [&](const Numbers& at) {
    Numbers point(3);
    robot_jacobian(at.data(), point.data(), jacobian.data());
    return point;
  };
  const Numbers tip_slope = slope(tip, q, v);
  tip(q);
  for (std::size_t i = 0; i < 3 * v.size(); ++i) tip_velocity[i % 3] += jacobian[i / 3 * 6 + i % 3] * v[i / 3];
  return agree("Jv = the tip's velocity", tip_velocity, tip_slope);
}

inline int size_of_derivatives() { return robot_velocity_count() * (1 + 3 * robot_velocity_count()); }

inline bool check_derivatives(Algorithm* algorithm, Algorithm* derivatives) {
  const int n = robot_velocity_count(), size = size_of_derivatives();
  const Numbers q = sample_position(1), v = sample(2), third = sample(3);
  const Numbers dq = sample(7), dv = sample(8), dthird = sample(9), all = result_of(derivatives, q, v, third, size);
  const Numbers predicted = moved(moved(product_of(&all[n], dq), product_of(&all[n + n * n], dv), 1),
                                  product_of(&all[n + 2 * n * n], dthird), 1);
  const Numbers found = rate_of([&](double time) {
    return result_of(algorithm, advanced(q, dq, time), moved(v, dv, time), moved(third, dthird, time));
  });
  return agree("value = the algorithm's", result_of(algorithm, q, v, third), all) &&
         agree("derivatives = differences", predicted, found);
}

/// Of a batch that has each state's numbers together.
inline bool check_second_state(Algorithm* algorithm, Batch* batch, int size) {
  const Numbers q = sample_position(1), v = sample(2), third = sample(3), all = result_of(algorithm, q, v, third, size);
  const auto second = [](Numbers values) {
    values.insert(values.begin(), values.size(), 0.5);
    return values;
  };
  Numbers both(2 * size);
  batch(2, second(q).data(), second(v).data(), second(third).data(), both.data());
  return std::equal(all.begin(), all.end(), &both[size]);
}

inline bool check_batch(Algorithm* algorithm, Batch* batch, int size = robot_velocity_count()) {
  constexpr int count = 5;
  const int n = robot_velocity_count(), positions = robot_position_count();
  Numbers qs(positions * count), results(size * count);
  for (int i = 0; i < positions * count; ++i) qs[i] = sample_position(i % count)[i / count];
  const Numbers vs = sample(5, n * count), thirds = sample(6, n * count);
  batch(count, qs.data(), vs.data(), thirds.data(), results.data());
  bool holds = true;
  for (int state = 0; state < count; ++state) {
    const auto of_state = [&](const Numbers& all) {
      Numbers values;
      for (std::size_t i = state; i < all.size(); i += count) values.push_back(all[i]);
      return values;
    };
    holds &= agree("batch = one state", of_state(results),
                   result_of(algorithm, of_state(qs), of_state(vs), of_state(thirds), size));
  }
  return holds;
}

inline bool check_identities() {
  const Numbers q = sample_position(1), v = sample(2), a = sample(3);
  return check_energies(q, v, a) && check_jacobian(q, v) &&
         agree("forward dynamics undoes inverse", a,
               result_of(robot_forward_dynamics, q, v, result_of(robot_inverse_dynamics, q, v, a))) &&
         check_batch(robot_inverse_dynamics, robot_inverse_dynamics_batch) &&
         check_batch(robot_forward_dynamics, robot_forward_dynamics_batch) &&
         check_derivatives(robot_inverse_dynamics, robot_inverse_dynamics_derivatives) &&
         check_derivatives(robot_forward_dynamics, robot_forward_dynamics_derivatives) &&
         check_batch(robot_inverse_dynamics_derivatives, robot_inverse_dynamics_derivatives_batch,
                     size_of_derivatives()) &&
         check_second_state(robot_forward_dynamics_derivatives, robot_forward_dynamics_derivatives_batch,
                            size_of_derivatives());
}
