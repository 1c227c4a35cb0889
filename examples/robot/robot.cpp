// Kinematics, dynamics and their derivatives for one robot, generated from its URDF. The generated code uses neither
// Eigen nor the heap.
// flags: --fp=algebraic --link -lurdfdom_model --link -lconsole_bridge
// cxxflags: -isystem /usr/include/eigen3 -lurdfdom_model -lconsole_bridge
// tolerance: 1e-9
// standalone: yes
// output robot.staged.c: --emit=c
// expect robot_inverse_dynamics: loops=1 branches=0 calls=1 fmul<=330
#include "robot.h"

#include "packed_forward_derivatives.h"
#include "urdf.h"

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
#ifndef ROBOT_FLOATING
#define ROBOT_FLOATING 0
#endif
#ifndef ROBOT_MIMIC
#define ROBOT_MIMIC 0
#endif
#ifndef ROBOT_VECTORS
#define ROBOT_VECTORS 1
#endif

namespace robot {

/// In a batch, the lanes are taken by the states.
inline Model load(bool uses_lanes = ROBOT_VECTORS) {
  return load_model(ROBOT_URDF, {ROBOT_TIP, ROBOT_SNAP, ROBOT_FLOATING != 0, ROBOT_MIMIC != 0, uses_lanes ? 1024 : 1});
}

/// The arguments of an algorithm. The numbers of each array are `stride` apart.
struct State {
  Joints joints;
  Scalars velocity;
  Scalars third;
};

inline State read_state(const Model& model, const Real* position, const Real* velocity, const Real* third,
                        int stride = 1) {
  return {joints_at(model, read(position, model.positions, stride)), read(velocity, model.velocities, stride),
          read(third, model.velocities, stride)};
}

}  // namespace robot

using namespace robot;

extern "C" STAGED int robot_joint_count() {
  const stage::static_<Model> model = load();
  return size_of(model);
}

extern "C" STAGED int robot_position_count() {
  const stage::static_<Model> model = load();
  return model.positions;
}

extern "C" STAGED int robot_velocity_count() {
  const stage::static_<Model> model = load();
  return model.velocities;
}

extern "C" STAGED void robot_forward_kinematics(const Real* position, Real* poses) {
  const stage::static_<Model> model = load();
  write(poses_of_links(model, joints_at(model, read(position, model.positions))), poses);
}

extern "C" STAGED void robot_jacobian(const Real* position, Real* tip, Real* jacobian) {
  const stage::static_<Model> model = load();
  const std::vector<Transform> bodies = poses_of(model, joints_at(model, read(position, model.positions)));
  Vector3 point = model.tip.cast<Real>();
  if (model.tip_body >= 0) point = bodies[model.tip_body].origin + bodies[model.tip_body].rotation * point;

  Scalars columns(6 * model.velocities);
  for (const Axis& axis : model.axes) {
    if (!carries(model, axis.body, model.tip_body)) continue;
    const Transform& pose = bodies[axis.body];
    const Spatial own = unit_motion(axis.component) * factor_of(model, axis);
    const Vector3 angular = pose.rotation * own.angular, arm = point - pose.origin;
    const Spatial column = {angular, pose.rotation * own.linear + angular.cross(arm)};
    for (int i = 0; i < 6; ++i) columns[6 * axis.coordinate + i] += component_of(column, i);
  }
  for (int i = 0; i < 3; ++i) tip[i] = point(i);
  write(columns, jacobian);
}

extern "C" STAGED void robot_mass_matrix(const Real* position, Real* matrix) {
  const stage::static_<Model> model = load();
  write(composite_rigid_bodies(model, joints_at(model, read(position, model.positions))), matrix);
}

extern "C" STAGED void robot_inverse_dynamics(const Real* position, const Real* velocity, const Real* acceleration,
                                              Real* torque) {
  const stage::static_<Model> model = load();
  const State state = read_state(model, position, velocity, acceleration);
  write(newton_euler(model, state.joints, state.velocity, state.third), torque);
}

extern "C" STAGED void robot_forward_dynamics(const Real* position, const Real* velocity, const Real* torque,
                                              Real* acceleration) {
  const stage::static_<Model> model = load();
  const State state = read_state(model, position, velocity, torque);
  write(forward_dynamics(model, state.joints, state.velocity, state.third), acceleration);
}

extern "C" STAGED void robot_inverse_dynamics_derivatives(const Real* position, const Real* velocity,
                                                          const Real* acceleration, Real* result) {
  const stage::static_<Model> model = load();
  const State state = read_state(model, position, velocity, acceleration);
  if (can_pack(model) && is_long(model))
    write_packed_inverse_dynamics_derivatives(model, state.joints, state.velocity, state.third, result);
  else
    write(inverse_dynamics_derivatives(model, state.joints, state.velocity, state.third), result);
}

extern "C" STAGED void robot_forward_dynamics_derivatives(const Real* position, const Real* velocity,
                                                          const Real* torque, Real* result) {
  const stage::static_<Model> model = load();
  const State state = read_state(model, position, velocity, torque);
  // Like limbs do not shorten the inverse of a large mass matrix.
  if (can_pack(model) && (is_long(model) || model.velocities > 12))
    write_packed_forward_dynamics_derivatives(model, state.joints, state.velocity, state.third, result);
  else
    write_forward_dynamics_derivatives(model, state.joints, state.velocity, state.third, result);
}

extern "C" STAGED void robot_inverse_dynamics_batch(int count, const Real* position, const Real* velocity,
                                                    const Real* acceleration, Real* torque) {
  const stage::static_<Model> model = load(false);
  stage::pragma("omp simd");
  for (int i = 0; i < count; ++i) {
    const State state = read_state(model, position + i, velocity + i, acceleration + i, count);
    write(newton_euler(model, state.joints, state.velocity, state.third), torque + i, count);
  }
}

extern "C" STAGED void robot_forward_dynamics_batch(int count, const Real* position, const Real* velocity,
                                                    const Real* torque, Real* acceleration) {
  const stage::static_<Model> model = load(false);
  stage::pragma("omp simd");
  for (int i = 0; i < count; ++i) {
    const State state = read_state(model, position + i, velocity + i, torque + i, count);
    write(forward_dynamics(model, state.joints, state.velocity, state.third), acceleration + i, count);
  }
}

/// Takes each state out of a batch. The results of a few go back together, since they share lines of the cache.
inline void one_by_one(const Model& model, int count, const Real* position, const Real* velocity,
                       const Real* acceleration, Real* result) {
  const int n = model.velocities, size = n + 3 * n * n;
  with_room(2 * n + model.positions + block_size * size, [&](Real* own) {
    Real* found = own + (2 * n + model.positions);
    for (int first = 0; first < count; first += block_size) {
      const int states = std::min(block_size, count - first);
      for (int i = 0; i < states; ++i) {
        write(read(velocity + first + i, n, count), own);
        write(read(acceleration + first + i, n, count), own + n);
        write(read(position + first + i, model.positions, count), own + 2 * n);
        robot_inverse_dynamics_derivatives(own + 2 * n, own, own + n, found + i * size);
      }
      for (stage::dyn<int> k = 0; k < size; ++k)
        for (int i = 0; i < states; ++i) result[k * count + first + i] = found[i * size + k];
    }
  });
}

extern "C" STAGED void robot_inverse_dynamics_derivatives_batch(int count, const Real* position, const Real* velocity,
                                                                const Real* acceleration, Real* result) {
  // With a state in each lane, a large robot would take a processor's compiler minutes.
  if (const stage::static_<Model> whole = load(); can_pack(whole) && whole.velocities > 20)
    return one_by_one(whole, count, position, velocity, acceleration, result);
  const stage::static_<Model> model = load(false);
  stage::pragma("omp simd");
  for (int i = 0; i < count; ++i) {
    const State state = read_state(model, position + i, velocity + i, acceleration + i, count);
    write(inverse_dynamics_derivatives(model, state.joints, state.velocity, state.third), result + i, count);
  }
}

// One state fills the lanes of this already.
extern "C" STAGED void robot_forward_dynamics_derivatives_batch(int count, const Real* position, const Real* velocity,
                                                                const Real* torque, Real* result) {
  const stage::static_<Model> model = load();
  const int n = model.velocities;
  for (int i = 0; i < count; ++i) {
    robot_forward_dynamics_derivatives(position, velocity, torque, result);
    position += model.positions, velocity += n, torque += n, result += n + 3 * n * n;
  }
}

#ifndef ROBOT_LIBRARY
#include "identities.h"

int main() { return check_identities() ? 0 : 1; }
#endif
