// Kinematics and dynamics for one robot, generated from its URDF. The generated code uses neither Eigen nor the heap.
// flags: --fp=algebraic --link -lurdfdom_model --link -lconsole_bridge
// cxxflags: -isystem /usr/include/eigen3 -lurdfdom_model -lconsole_bridge
// tolerance: 1e-9
// standalone: yes
// output robot.staged.c: --emit=c
// expect robot_inverse_dynamics: loops=1 branches=0 calls=1 fmul<=330
#include "robot.h"

#include "dynamics.h"

#ifndef ROBOT_URDF
#define ROBOT_URDF "arm.urdf"
#define ROBOT_TIP "tool"
#endif
#ifndef ROBOT_TIP
#define ROBOT_TIP ""
#endif
#ifndef ROBOT_SNAP
#define ROBOT_SNAP 1e-11
#endif

namespace robot {

constexpr int most_joints = 128;

inline Model load() {
  const Model model = load_model(ROBOT_URDF, ROBOT_TIP, ROBOT_SNAP);
  if (size_of(model) > most_joints) throw std::runtime_error(ROBOT_URDF ": there are more than 128 joints");
  return model;
}

/// For one state, the sines and cosines are what vectorizes, so they stay in a loop.
inline std::vector<Joint> joints_at(const Model& model, const double* position) {
  stage::dyn<double[most_joints]> sines, cosines;
  stage::pragma("omp simd");
  for (int i = 0; i < size_of(model); ++i) {
    const Angle angle = angle_of(position[i]);
    sines[i] = angle.sine;
    cosines[i] = angle.cosine;
  }
  std::vector<Joint> joints;
  for (int i = 0; i < size_of(model); ++i)
    joints.push_back(joint_at(model.bodies[i], position[i], {sines[i], cosines[i]}));
  return joints;
}

}  // namespace robot

using namespace robot;

extern "C" STAGED int robot_joint_count() {
  const stage::static_<Model> model = load();
  return size_of(model);
}

extern "C" STAGED void robot_forward_kinematics(const double* position, double* poses) {
  const stage::static_<Model> model = load();
  const std::vector<Transform> bodies = poses_of(model, joints_at(model, position));
  for (int i = 0; i < size_of(model); ++i) {
    Eigen::Matrix<Scalar, 3, 4> pose;
    pose << bodies[i].rotation * model.bodies[i].link, bodies[i].origin;
    for (int entry = 0; entry < 12; ++entry) poses[12 * i + entry] = pose(entry);
  }
}

extern "C" STAGED void robot_jacobian(const double* position, double* tip, double* jacobian) {
  const stage::static_<Model> model = load();
  const std::vector<Joint> joints = joints_at(model, position);
  const std::vector<Transform> bodies = poses_of(model, joints);
  Vector3 point = model.tip;
  if (model.tip_body >= 0) point = bodies[model.tip_body].origin + bodies[model.tip_body].rotation * point;

  using Jacobian = Eigen::Matrix<Scalar, 6, Eigen::Dynamic>;
  Jacobian columns = Jacobian::Zero(6, size_of(model));
  for (int i = model.tip_body; i >= 0; i = model.bodies[i].parent) {
    const Vector3 angular = bodies[i].rotation * joints[i].axis.angular;
    columns.col(i) << bodies[i].rotation * joints[i].axis.linear + angular.cross(point - bodies[i].origin), angular;
  }
  for (int i = 0; i < 3; ++i) tip[i] = point(i);
  for (int i = 0; i < 6 * size_of(model); ++i) jacobian[i] = columns(i);
}

extern "C" STAGED void robot_inverse_dynamics(const double* position, const double* velocity,
                                              const double* acceleration, double* torque) {
  const stage::static_<Model> model = load();
  newton_euler(model, joints_at(model, position), velocity, acceleration, torque, 1);
}

extern "C" STAGED void robot_inverse_dynamics_batch(long count, const double* position, const double* velocity,
                                                    const double* acceleration, double* torque) {
  const stage::static_<Model> model = load();
  stage::pragma("omp simd");
  for (long state = 0; state < count; ++state) {
    std::vector<Joint> joints;
    for (int i = 0; i < size_of(model); ++i) {
      const Scalar q = position[i * count + state];
      joints.push_back(joint_at(model.bodies[i], q, angle_of(q)));
    }
    newton_euler(model, joints, velocity + state, acceleration + state, torque + state, count);
  }
}

extern "C" STAGED void robot_mass_matrix(const double* position, double* matrix) {
  const stage::static_<Model> model = load();
  composite_rigid_bodies(model, joints_at(model, position), matrix);
}

#ifndef ROBOT_LIBRARY
#include "identities.h"

int main() { return check_identities() ? 0 : 1; }
#endif
