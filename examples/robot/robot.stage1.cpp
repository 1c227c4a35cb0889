// The first stage. Running it generates the second.
#include "robot.cpp"
#undef ROBOT_SNAP
#undef ROBOT_TIP
#undef ROBOT_URDF
#undef Unusable

#define STAGECRAFT_FP_ALGEBRAIC
#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/containers.h>
#include <stagecraft/first_stage/eigen.h>

namespace staged {

struct Transform;
struct Joint;
struct Angle;
struct Spatial;
struct Inertia;

}  // namespace staged

template <>
inline constexpr unsigned stage::type_number<Eigen::Matrix<double, 3, 1, 0>> = 26;
template <>
inline constexpr unsigned stage::type_number<Eigen::Matrix<double, 3, 3, 0>> = 27;

namespace staged {

std::vector<Transform> poses_of(const ::robot::Model& model, const std::vector<Joint>& joints);
std::vector<Joint> joints_at(const ::robot::Model& model, stage::code<const double*> position);
void newton_euler(const ::robot::Model& model, const std::vector<Joint>& joints, stage::code<const double*> velocity,
                  stage::code<const double*> acceleration, stage::code<double*> torque, long stride);
Joint joint_at(const ::robot::Body& body, stage::code<double> position, const Angle& angle);
Angle angle_of(stage::code<double> radians);
void newton_euler_2(const ::robot::Model& model, const std::vector<Joint>& joints, stage::code<const double*> velocity,
                    stage::code<const double*> acceleration, stage::code<double*> torque, stage::code<long> stride);
void composite_rigid_bodies(const ::robot::Model& model, const std::vector<Joint>& joints, stage::code<double*> matrix);
Transform times(const Transform& outer, const Transform& inner);
Inertia inertia_of(const ::robot::MassProperties& body);
Spatial times_2(const Spatial& a, stage::code<double> factor);
Spatial motion_in_child(const Joint& joint, const Spatial& motion);
Spatial plus(const Spatial& a, const Spatial& b);
Spatial cross_motion(const Spatial& v, const Spatial& motion);
Spatial times_3(const Inertia& inertia, const Spatial& motion);
Spatial cross_force(const Spatial& v, const Spatial& force);
stage::code<double> dot(const Spatial& motion, const Spatial& force);
Spatial force_in_parent(const Joint& joint, const Spatial& force);
stage::code<double> taylor(stage::code<double> square, int first);
Inertia plus_2(const Inertia& a, const Inertia& b);
Inertia inertia_in_parent(const Transform& x, const Inertia& inertia);
Spatial motion_in_child_2(const Transform& x, const Spatial& motion);
Spatial force_in_parent_2(const Transform& x, const Spatial& force);

struct Transform {
  Eigen::Matrix<stage::code<double>, 3, 3, 0> rotation =
      Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Identity());
  Eigen::Matrix<stage::code<double>, 3, 1, 0> origin =
      Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
};

struct Spatial {
  Eigen::Matrix<stage::code<double>, 3, 1, 0> angular =
      Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 1, 0> linear =
      Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
};

struct Joint {
  Transform mount;
  Transform motion;
  Spatial axis;
};

struct Angle {
  stage::code<double> sine;
  stage::code<double> cosine;
};

struct Inertia {
  stage::code<double> mass = stage::code<double>(0.0);
  Eigen::Matrix<stage::code<double>, 3, 1, 0> first_moment;
  Eigen::Matrix<stage::code<double>, 3, 3, 0> second_moment;
};

stage::code<int> robot_joint_count() {
  const ::robot::Model model = ::robot::load();
  return ::robot::size_of(model);
}

void robot_forward_kinematics(stage::code<const double*> position, stage::code<double*> poses) {
  const ::robot::Model model = ::robot::load();
  const std::vector<Transform> bodies = staged::poses_of(model, staged::joints_at(model, position));
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    Eigen::Matrix<stage::code<double>, 3, 4, 0> pose;
    pose << bodies[static_cast<unsigned long>(i)].rotation *
                stage::cells(model.bodies[static_cast<unsigned long>(i)].link),
        bodies[static_cast<unsigned long>(i)].origin;
    for (int entry = 0; entry < 12; ++entry) {
      stage::at(poses, 12 * i + entry) = pose(static_cast<long>(entry));
    }
  }
}

void robot_jacobian(stage::code<const double*> position, stage::code<double*> tip, stage::code<double*> jacobian) {
  const ::robot::Model model = ::robot::load();
  const std::vector<Joint> joints = staged::joints_at(model, position);
  const std::vector<Transform> bodies = staged::poses_of(model, joints);
  Eigen::Matrix<stage::code<double>, 3, 1, 0> point =
      stage::convert<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(model.tip);
  if (model.tip_body >= 0) {
    point = bodies[static_cast<unsigned long>(model.tip_body)].origin +
            bodies[static_cast<unsigned long>(model.tip_body)].rotation * point;
  }
  Eigen::Matrix<stage::code<double>, 6, -1, 0> columns = Eigen::Matrix<stage::code<double>, 6, -1, 0>(
      Eigen::Matrix<stage::code<double>, 6, -1, 0>::Zero(6L, static_cast<long>(::robot::size_of(model))));
  for (int i = model.tip_body; i >= 0; i = model.bodies[static_cast<unsigned long>(i)].parent) {
    const Eigen::Matrix<stage::code<double>, 3, 1, 0> angular = Eigen::Matrix<stage::code<double>, 3, 1, 0>(
        bodies[static_cast<unsigned long>(i)].rotation * joints[static_cast<unsigned long>(i)].axis.angular);
    columns.col(static_cast<long>(i)) << bodies[static_cast<unsigned long>(i)].rotation *
                                                 joints[static_cast<unsigned long>(i)].axis.linear +
                                             angular.cross(point - bodies[static_cast<unsigned long>(i)].origin),
        angular;
  }
  for (int i = 0; i < 3; ++i) {
    stage::at(tip, i) = point(static_cast<long>(i));
  }
  for (int i = 0; i < 6 * ::robot::size_of(model); ++i) {
    stage::at(jacobian, i) = columns(static_cast<long>(i));
  }
}

void robot_inverse_dynamics(stage::code<const double*> position, stage::code<const double*> velocity,
                            stage::code<const double*> acceleration, stage::code<double*> torque) {
  const ::robot::Model model = ::robot::load();
  staged::newton_euler(model, staged::joints_at(model, position), velocity, acceleration, torque, 1L);
}

void robot_inverse_dynamics_batch(stage::code<long> count, stage::code<const double*> position,
                                  stage::code<const double*> velocity, stage::code<const double*> acceleration,
                                  stage::code<double*> torque) {
  const ::robot::Model model = ::robot::load();
  stage::keep_loop("omp simd");
  for (stage::code<long> state = stage::named("state", 0L); stage::branch(state < count); ++state) {
    std::vector<Joint> joints;
    for (int i = 0; i < ::robot::size_of(model); ++i) {
      stage::code<double> q = stage::named<double>("q", stage::at(position, i * count + state));
      joints.push_back(staged::joint_at(model.bodies[static_cast<unsigned long>(i)], q, staged::angle_of(q)));
    }
    staged::newton_euler_2(model, joints, velocity + state, acceleration + state, torque + state, count);
  }
}

void robot_mass_matrix(stage::code<const double*> position, stage::code<double*> matrix) {
  const ::robot::Model model = ::robot::load();
  staged::composite_rigid_bodies(model, staged::joints_at(model, position), matrix);
}

std::vector<Transform> poses_of(const ::robot::Model& model, const std::vector<Joint>& joints) {
  std::vector<Transform> poses = std::vector<Transform>(joints.size());
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    const int parent = model.bodies[static_cast<unsigned long>(i)].parent;
    poses[static_cast<unsigned long>(i)] = staged::times(
        parent < 0
            ? static_cast<Transform>(joints[static_cast<unsigned long>(i)].mount)
            : staged::times(poses[static_cast<unsigned long>(parent)], joints[static_cast<unsigned long>(i)].mount),
        joints[static_cast<unsigned long>(i)].motion);
  }
  return poses;
}

std::vector<Joint> joints_at(const ::robot::Model& model, stage::code<const double*> position) {
  stage::name(position, "position");
  stage::code<double[128]> sines = stage::uninitialized;
  stage::name(sines, "sines");
  stage::code<double[128]> cosines = stage::uninitialized;
  stage::name(cosines, "cosines");
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::size_of(model)); ++i) {
    const Angle angle = staged::angle_of(stage::at(position, i));
    stage::at(sines, i) = angle.sine;
    stage::at(cosines, i) = angle.cosine;
  }
  std::vector<Joint> joints;
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    joints.push_back(staged::joint_at(model.bodies[static_cast<unsigned long>(i)], stage::at(position, i),
                                      Angle{stage::at(sines, i), stage::at(cosines, i)}));
  }
  return joints;
}

void newton_euler(const ::robot::Model& model, const std::vector<Joint>& joints, stage::code<const double*> velocity,
                  stage::code<const double*> acceleration, stage::code<double*> torque, long stride) {
  stage::name(velocity, "velocity");
  stage::name(acceleration, "acceleration");
  stage::name(torque, "torque");
  Spatial rest;
  Spatial lift;
  lift.linear.z() = ::robot::gravity;
  std::vector<Spatial> v = std::vector<Spatial>(joints.size());
  std::vector<Spatial> a = std::vector<Spatial>(joints.size());
  std::vector<Spatial> force = std::vector<Spatial>(joints.size());
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    const int parent = model.bodies[static_cast<unsigned long>(i)].parent;
    const Joint& joint = joints[static_cast<unsigned long>(i)];
    const Inertia inertia = staged::inertia_of(model.bodies[static_cast<unsigned long>(i)].inertia);
    const Spatial own = staged::times_2(joint.axis, stage::at(velocity, i * stride));
    const Spatial carried = staged::motion_in_child(joint, parent < 0 ? rest : v[static_cast<unsigned long>(parent)]);
    v[static_cast<unsigned long>(i)] = staged::plus(carried, own);
    a[static_cast<unsigned long>(i)] = staged::plus(
        staged::plus(staged::motion_in_child(joint, parent < 0 ? lift : a[static_cast<unsigned long>(parent)]),
                     staged::times_2(joint.axis, stage::at(acceleration, i * stride))),
        staged::cross_motion(carried, own));
    force[static_cast<unsigned long>(i)] =
        staged::plus(staged::times_3(inertia, a[static_cast<unsigned long>(i)]),
                     staged::cross_force(v[static_cast<unsigned long>(i)],
                                         staged::times_3(inertia, v[static_cast<unsigned long>(i)])));
  }
  for (int i = ::robot::size_of(model) - 1; i >= 0; --i) {
    const int parent = model.bodies[static_cast<unsigned long>(i)].parent;
    stage::at(torque, i * stride) =
        staged::dot(joints[static_cast<unsigned long>(i)].axis, force[static_cast<unsigned long>(i)]);
    if (parent >= 0) {
      force[static_cast<unsigned long>(parent)] = staged::plus(
          force[static_cast<unsigned long>(parent)],
          staged::force_in_parent(joints[static_cast<unsigned long>(i)], force[static_cast<unsigned long>(i)]));
    }
  }
}

Joint joint_at(const ::robot::Body& body, stage::code<double> position, const Angle& angle) {
  stage::name(position, "position");
  Joint joint;
  joint.mount = Transform{stage::convert<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(body.joint.rotation),
                          stage::convert<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(body.joint.origin)};
  if (body.slides) {
    joint.motion.origin.z() = position;
    joint.axis.linear.z() = 1.0;
  } else {
    joint.motion.rotation << angle.cosine, -angle.sine, 0.0, angle.sine, angle.cosine, 0.0, 0.0, 0.0, 1.0;
    joint.axis.angular.z() = 1.0;
  }
  return joint;
}

Angle angle_of(stage::code<double> radians) {
  stage::name(radians, "radians");
  const double half_turn_high = 3.1415926534682512;
  const double half_turn_low = 1.2154201013012384e-10;
  stage::code<double> turns = stage::named("turns", stage::rint(radians * (::std::numbers::inv_pi / 2.0)));
  stage::code<double> half = stage::named("half", radians * 0.5 - turns * half_turn_high - turns * half_turn_low);
  stage::code<double> sine = stage::named("sine", stage::load(half) * staged::taylor(half * half, 1));
  stage::code<double> cosine = stage::named("cosine", staged::taylor(half * half, 0));
  return Angle{(sine + sine) * cosine, 1.0 - (sine + sine) * sine};
}

void newton_euler_2(const ::robot::Model& model, const std::vector<Joint>& joints, stage::code<const double*> velocity,
                    stage::code<const double*> acceleration, stage::code<double*> torque, stage::code<long> stride) {
  stage::name(velocity, "velocity");
  stage::name(acceleration, "acceleration");
  stage::name(torque, "torque");
  stage::name(stride, "stride");
  Spatial rest;
  Spatial lift;
  lift.linear.z() = ::robot::gravity;
  std::vector<Spatial> v = std::vector<Spatial>(joints.size());
  std::vector<Spatial> a = std::vector<Spatial>(joints.size());
  std::vector<Spatial> force = std::vector<Spatial>(joints.size());
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    const int parent = model.bodies[static_cast<unsigned long>(i)].parent;
    const Joint& joint = joints[static_cast<unsigned long>(i)];
    const Inertia inertia = staged::inertia_of(model.bodies[static_cast<unsigned long>(i)].inertia);
    const Spatial own = staged::times_2(joint.axis, stage::at(velocity, i * stride));
    const Spatial carried = staged::motion_in_child(joint, parent < 0 ? rest : v[static_cast<unsigned long>(parent)]);
    v[static_cast<unsigned long>(i)] = staged::plus(carried, own);
    a[static_cast<unsigned long>(i)] = staged::plus(
        staged::plus(staged::motion_in_child(joint, parent < 0 ? lift : a[static_cast<unsigned long>(parent)]),
                     staged::times_2(joint.axis, stage::at(acceleration, i * stride))),
        staged::cross_motion(carried, own));
    force[static_cast<unsigned long>(i)] =
        staged::plus(staged::times_3(inertia, a[static_cast<unsigned long>(i)]),
                     staged::cross_force(v[static_cast<unsigned long>(i)],
                                         staged::times_3(inertia, v[static_cast<unsigned long>(i)])));
  }
  for (int i = ::robot::size_of(model) - 1; i >= 0; --i) {
    const int parent = model.bodies[static_cast<unsigned long>(i)].parent;
    stage::at(torque, i * stride) =
        staged::dot(joints[static_cast<unsigned long>(i)].axis, force[static_cast<unsigned long>(i)]);
    if (parent >= 0) {
      force[static_cast<unsigned long>(parent)] = staged::plus(
          force[static_cast<unsigned long>(parent)],
          staged::force_in_parent(joints[static_cast<unsigned long>(i)], force[static_cast<unsigned long>(i)]));
    }
  }
}

void composite_rigid_bodies(const ::robot::Model& model, const std::vector<Joint>& joints,
                            stage::code<double*> matrix) {
  stage::name(matrix, "matrix");
  const int n = ::robot::size_of(model);
  std::vector<Inertia> composite;
  {
    const std::vector<::robot::Body>& range = model.bodies;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const ::robot::Body& body = range[i];
      composite.push_back(staged::inertia_of(body.inertia));
    }
  }
  std::vector<stage::code<double>> entries = std::vector<stage::code<double>>(joints.size() * joints.size());
  for (int i = n - 1; i >= 0; --i) {
    Spatial force =
        staged::times_3(composite[static_cast<unsigned long>(i)], joints[static_cast<unsigned long>(i)].axis);
    for (int j = i; j >= 0; j = model.bodies[static_cast<unsigned long>(j)].parent) {
      entries[static_cast<unsigned long>(i * n + j)] = entries[static_cast<unsigned long>(j * n + i)] =
          staged::dot(joints[static_cast<unsigned long>(j)].axis, force);
      force = staged::force_in_parent(joints[static_cast<unsigned long>(j)], force);
    }
    {
      const int parent = model.bodies[static_cast<unsigned long>(i)].parent;
      if (parent >= 0) {
        composite[static_cast<unsigned long>(parent)] = staged::plus_2(
            composite[static_cast<unsigned long>(parent)],
            staged::inertia_in_parent(joints[static_cast<unsigned long>(i)].mount,
                                      staged::inertia_in_parent(joints[static_cast<unsigned long>(i)].motion,
                                                                composite[static_cast<unsigned long>(i)])));
      }
    }
  }
  for (int i = 0; i < n * n; ++i) {
    stage::at(matrix, i) = entries[static_cast<unsigned long>(i)];
  }
}

Transform times(const Transform& outer, const Transform& inner) {
  return Transform{Eigen::Matrix<stage::code<double>, 3, 3, 0>(outer.rotation * inner.rotation),
                   Eigen::Matrix<stage::code<double>, 3, 1, 0>(outer.origin + outer.rotation * inner.origin)};
}

Inertia inertia_of(const ::robot::MassProperties& body) {
  return Inertia{stage::code<double>(body.mass),
                 stage::convert<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(body.first_moment),
                 stage::convert<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(body.second_moment)};
}

Spatial times_2(const Spatial& a, stage::code<double> factor) {
  stage::name(factor, "factor");
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.angular * factor),
                 Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.linear * factor)};
}

Spatial motion_in_child(const Joint& joint, const Spatial& motion) {
  return staged::motion_in_child_2(joint.motion, staged::motion_in_child_2(joint.mount, motion));
}

Spatial plus(const Spatial& a, const Spatial& b) {
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.angular + b.angular),
                 Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.linear + b.linear)};
}

Spatial cross_motion(const Spatial& v, const Spatial& motion) {
  return Spatial{v.angular.cross(motion.angular), Eigen::Matrix<stage::code<double>, 3, 1, 0>(
                                                      v.angular.cross(motion.linear) + v.linear.cross(motion.angular))};
}

Spatial times_3(const Inertia& inertia, const Spatial& motion) {
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(inertia.second_moment * motion.angular +
                                                             inertia.first_moment.cross(motion.linear)),
                 Eigen::Matrix<stage::code<double>, 3, 1, 0>(motion.linear * inertia.mass -
                                                             inertia.first_moment.cross(motion.angular))};
}

Spatial cross_force(const Spatial& v, const Spatial& force) {
  return Spatial{
      Eigen::Matrix<stage::code<double>, 3, 1, 0>(v.angular.cross(force.angular) + v.linear.cross(force.linear)),
      v.angular.cross(force.linear)};
}

stage::code<double> dot(const Spatial& motion, const Spatial& force) {
  return stage::load(stage::second<double>(motion.angular.dot(force.angular))) +
         stage::load(stage::second<double>(motion.linear.dot(force.linear)));
}

Spatial force_in_parent(const Joint& joint, const Spatial& force) {
  return staged::force_in_parent_2(joint.mount, staged::force_in_parent_2(joint.motion, force));
}

stage::code<double> taylor(stage::code<double> square, int first) {
  stage::name(square, "square");
  stage::code<double> sum = stage::named("sum", 0.0);
  for (int term = 10 - first; term >= 0; --term) {
    sum = sum * square + (term % 2 == 0 ? 1 : -1) / std::tgamma(2 * term + first + 1);
  }
  return sum;
}

Inertia plus_2(const Inertia& a, const Inertia& b) {
  return Inertia{a.mass + b.mass, Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.first_moment + b.first_moment),
                 Eigen::Matrix<stage::code<double>, 3, 3, 0>(a.second_moment + b.second_moment)};
}

Inertia inertia_in_parent(const Transform& x, const Inertia& inertia) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> moment =
      Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * inertia.first_moment);
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> shift =
      Eigen::Matrix<stage::code<double>, 3, 3, 0>(x.origin * (moment + x.origin * (inertia.mass / 2.0)).transpose());
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> half_turned =
      Eigen::Matrix<stage::code<double>, 3, 3, 0>(x.rotation * inertia.second_moment);
  Eigen::Matrix<stage::code<double>, 3, 3, 0> second =
      Eigen::Matrix<stage::code<double>, 3, 3, 0>(half_turned * x.rotation.transpose() - shift - shift.transpose());
  for (int i = 0; i < 3; ++i) {
    second(static_cast<long>(i), static_cast<long>(i)) += 2.0 * stage::second<double>(shift.trace());
    for (int j = 0; j < i; ++j) {
      second(static_cast<long>(j), static_cast<long>(i)) = second(static_cast<long>(i), static_cast<long>(j));
    }
  }
  return Inertia{inertia.mass, Eigen::Matrix<stage::code<double>, 3, 1, 0>(moment + x.origin * inertia.mass),
                 static_cast<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(second)};
}

Spatial motion_in_child_2(const Transform& x, const Spatial& motion) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> at_origin =
      Eigen::Matrix<stage::code<double>, 3, 1, 0>(motion.linear - x.origin.cross(motion.angular));
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation.transpose() * motion.angular),
                 Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation.transpose() * at_origin)};
}

Spatial force_in_parent_2(const Transform& x, const Spatial& force) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> linear =
      Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * force.linear);
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * force.angular + x.origin.cross(linear)),
                 static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(linear)};
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::robot_joint_count>();
  stage::entry<&staged::robot_forward_kinematics>();
  stage::entry<&staged::robot_jacobian>();
  stage::entry<&staged::robot_inverse_dynamics>();
  stage::entry<&staged::robot_inverse_dynamics_batch>();
  stage::entry<&staged::robot_mass_matrix>();
}
