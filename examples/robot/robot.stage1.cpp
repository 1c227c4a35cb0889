// The first stage. Running it generates the second.
#include "robot.cpp"
#undef ROBOT_FLOATING
#undef ROBOT_MIMIC
#undef ROBOT_REAL
#undef ROBOT_SNAP
#undef ROBOT_TIP
#undef ROBOT_URDF
#undef ROBOT_VECTORS
#undef Unusable

#define STAGECRAFT_FP_ALGEBRAIC
#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/containers.h>
#include <stagecraft/first_stage/eigen.h>
#include <utility>

namespace staged {

struct Transform;
struct Spatial;
struct State;
struct Joint;
struct lambda_at_68;
struct Angle;
struct Inertia;
struct lambda_at_91;
struct lambda_at_64;
struct Derivatives;
struct Sway;
struct Load;
struct lambda_at_114;
struct lambda_at_194;
struct Swing;
struct lambda_at_52;
struct Articulated;
struct Response;
struct lambda_at_88;
struct lambda_at_102;
struct lambda_at_92;
struct Reaction;

}  // namespace staged

template <> inline constexpr unsigned stage::type_number<Eigen::Matrix<double, 3, 3, 0>> = 26;
template <> inline constexpr unsigned stage::type_number<Eigen::Matrix<double, 3, 1, 0>> = 27;
template <> inline constexpr unsigned stage::type_number<std::vector<int>> = 28;
template <> inline constexpr unsigned stage::type_number<std::vector<short>> = 29;

namespace staged {

std::vector<Transform> poses_of(const ::robot::Model& model, const std::vector<Joint>& joints);
std::vector<Joint> joints_at(const ::robot::Model& model, const std::vector<stage::code<double>>& position);
std::vector<stage::code<double>> read(stage::code<const double*> values, int count, int stride);
Spatial times(const Spatial& a, stage::code<double> factor);
Spatial unit_motion(int component);
stage::code<double> component_of(const Spatial& a, int i);
void write(const std::vector<stage::code<double>>& cells, stage::code<double*> values, int stride);
std::vector<stage::code<double>> composite_rigid_bodies(const ::robot::Model& model, const std::vector<Joint>& joints);
State read_state(const ::robot::Model& model, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> third, int stride);
std::vector<stage::code<double>> newton_euler(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration);
std::vector<stage::code<double>> forward_dynamics(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque);
void write_2(const Derivatives& all, stage::code<double*> result);
Derivatives inverse_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration);
void write_forward_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque, stage::code<double*> result);
State read_state_2(const ::robot::Model& model, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> third, stage::code<int> stride);
void write_3(const std::vector<stage::code<double>>& cells, stage::code<double*> values, stage::code<int> stride);
Transform times_2(const Transform& outer, const Transform& inner);
void in_turn(const std::vector<std::vector<int>>& groups, const lambda_at_68& step);
Eigen::Matrix<stage::code<double>, 3, 3, 0> rotation_of(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& vector, stage::code<double> w);
void add_to_component(Spatial& a, int i, stage::code<double> term);
void from_the_leaves(const ::robot::Model& model, const lambda_at_91& step);
std::vector<stage::code<double>> by_coordinates(const ::robot::Model& model, const std::vector<stage::code<double>>& by_axes);
std::vector<Spatial> forces_on_bodies(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration);
void from_the_leaves_2(const ::robot::Model& model, const lambda_at_64& step);
std::vector<stage::code<double>> articulated_bodies(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque);
std::vector<stage::code<double>> solve(const std::vector<std::vector<int>>& couplings, const std::vector<stage::code<double>>& factors, std::vector<stage::code<double>> x);
std::vector<stage::code<double>> factors_of(const std::vector<std::vector<int>>& couplings, std::vector<stage::code<double>> matrix);
std::vector<stage::code<double>> excess_of(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, std::vector<stage::code<double>> torque);
std::vector<Spatial> spread(const ::robot::Model& model, const std::vector<stage::code<double>>& rates);
std::vector<Sway> set_in_motion(const ::robot::Model& model, const std::vector<Joint>& joints, std::vector<Spatial>& v, std::vector<Spatial>& a);
void from_the_leaves_3(const ::robot::Model& model, const lambda_at_114& step);
void in_turn_2(const std::vector<std::vector<int>>& groups, const lambda_at_194& step);
void multiply_in_place(const ::robot::Model& model, stage::code<double*> matrices);
std::vector<stage::code<double>> read_2(stage::code<const double*> values, int count, stage::code<int> stride);
void side_by_side(const std::vector<int>& group, const lambda_at_68& step);
void side_by_side_2(const std::vector<int>& group, const lambda_at_91& step);
void in_turn_3(const std::vector<std::vector<int>>& groups, const lambda_at_52& step);
void side_by_side_3(const std::vector<int>& group, const lambda_at_64& step);
void from_the_leaves_4(const ::robot::Model& model, const lambda_at_88& step);
void in_turn_4(const std::vector<std::vector<int>>& groups, const lambda_at_102& step);
void in_turn_5(const std::vector<std::vector<int>>& groups, const lambda_at_92& step);
void side_by_side_4(const std::vector<int>& group, const lambda_at_114& step);
void side_by_side_5(const std::vector<int>& group, const lambda_at_194& step);
void lambda_at_68_call(const lambda_at_68& self, int i);
void lambda_at_91_call(const lambda_at_91& self, int i);
void side_by_side_6(const std::vector<int>& group, const lambda_at_52& step);
void lambda_at_64_call(const lambda_at_64& self, int i);
void side_by_side_7(const std::vector<int>& group, const lambda_at_88& step);
void side_by_side_8(const std::vector<int>& group, const lambda_at_102& step);
void side_by_side_9(const std::vector<int>& group, const lambda_at_92& step);
void lambda_at_114_call(const lambda_at_114& self, int body);
void lambda_at_194_call(const lambda_at_194& self, int row);
Angle angle_of(stage::code<double> radians);
Inertia inertia_of(const ::robot::MassProperties& body);
Inertia plus(const Inertia& a, const Inertia& b);
Spatial times_3(const Inertia& inertia, const Spatial& motion);
Spatial force_in_parent(const Joint& joint, const Spatial& force);
Inertia inertia_in_parent(const Joint& joint, const Inertia& inertia);
void lambda_at_52_call(const lambda_at_52& self, int i);
Spatial plus_2(const Spatial& a, const Spatial& b);
void lambda_at_88_call(const lambda_at_88& self, int i);
void lambda_at_102_call(const lambda_at_102& self, int i);
void lambda_at_92_call(const lambda_at_92& self, int i);
Load load_of(const Inertia& inertia, const Spatial& v, const Spatial& a);
Load plus_3(const Load& a, const Load& b);
stage::code<double> dot(const Spatial& motion, const Spatial& force);
Reaction reaction_of(const Load& load, const Sway& sway);
Reaction reaction_in_parent(const Joint& joint, const Reaction& reaction);
Load load_in_parent(const Joint& joint, const Load& load);
stage::code<double> taylor(stage::code<double> fourth_power);
stage::code<double> taylor_2(stage::code<double> fourth_power);
stage::code<double> taylor_3(stage::code<double> fourth_power);
stage::code<double> taylor_4(stage::code<double> fourth_power);
Eigen::Matrix<stage::code<double>, 3, 3, 0> symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0> lower);
Spatial force_in_parent_2(const Transform& x, const Spatial& force);
Eigen::Matrix<stage::code<double>, 3, 3, 0> turned(const Angle& angle, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m);
Inertia inertia_in_parent_2(const Transform& x, const Inertia& inertia);
Inertia shifted(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& origin, const Inertia& inertia);
Swing swing_of_child(const Swing& parent, const Joint& joint, const Spatial& velocity, const Spatial& acceleration);
Spatial force_for(const Inertia& inertia, const Swing& swing);
Articulated articulated(const Inertia& inertia);
Articulated plus_4(const Articulated& a, const Articulated& b);
Response release(Articulated& inertia, Spatial& force, int component, stage::code<double> torque);
Articulated articulated_in_parent(const Joint& joint, const Articulated& inertia);
Spatial motion_in_child(const Joint& joint, const Spatial& motion);
Spatial cross_motion(const Spatial& v, const Spatial& motion);
Eigen::Matrix<stage::code<double>, 3, 3, 0> skew(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& v);
Eigen::Matrix<stage::code<double>, 3, 3, 0> shift_of(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& step, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& moment);
Spatial cross_force(const Spatial& v, const Spatial& force);
Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis_seen_by(const Load& load, const Spatial& motion);
Spatial coriolis_2(const Load& load, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& spin);
stage::code<double> taylor_5(stage::code<double> fourth_power);
stage::code<double> taylor_6(stage::code<double> fourth_power);
stage::code<double> taylor_7(stage::code<double> fourth_power);
stage::code<double> taylor_8(stage::code<double> fourth_power);
Eigen::Matrix<stage::code<double>, 3, 3, 0> turned_2(const Eigen::Matrix<stage::code<double>, 3, 3, 0>& rotation, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m);
Eigen::Matrix<stage::code<double>, 3, 1, 0> in_child(const Joint& joint, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& vector);
Spatial column_of(const Articulated& inertia, int component);
Articulated shifted_2(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& origin, const Articulated& inertia);
Spatial motion_in_child_2(const Transform& x, const Spatial& motion);
stage::code<double> taylor_9(stage::code<double> fourth_power);
stage::code<double> taylor_10(stage::code<double> fourth_power);
stage::code<double> taylor_11(stage::code<double> fourth_power);
stage::code<double> taylor_12(stage::code<double> fourth_power);
stage::code<double> taylor_13(stage::code<double> fourth_power);
stage::code<double> taylor_14(stage::code<double> fourth_power);
stage::code<double> taylor_15(stage::code<double> fourth_power);
stage::code<double> taylor_16(stage::code<double> fourth_power);
stage::code<double> taylor_17(stage::code<double> fourth_power);
stage::code<double> taylor_18(stage::code<double> fourth_power);
stage::code<double> taylor_19(stage::code<double> fourth_power);
stage::code<double> taylor_20(stage::code<double> fourth_power);
stage::code<double> taylor_21(stage::code<double> fourth_power);

struct Transform {
  Eigen::Matrix<stage::code<double>, 3, 3, 0> rotation = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Identity());
  Eigen::Matrix<stage::code<double>, 3, 1, 0> origin = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
};

struct Spatial {
  Eigen::Matrix<stage::code<double>, 3, 1, 0> angular = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 1, 0> linear = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
};

struct Angle {
  stage::code<double> sine;
  stage::code<double> cosine;
};

struct Joint {
  Transform mount;
  Transform motion;
  Angle angle = Angle{stage::code<double>(0.0), stage::code<double>(1.0)};
};

struct State {
  std::vector<Joint> joints;
  std::vector<stage::code<double>> velocity;
  std::vector<stage::code<double>> third;
};

struct lambda_at_68 {
  std::vector<Joint>& joints;
  std::vector<stage::code<double>>& moved;
};

struct Inertia {
  stage::code<double> mass = stage::code<double>(0.0);
  Eigen::Matrix<stage::code<double>, 3, 1, 0> first_moment = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 3, 0> second_moment = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
};

struct lambda_at_91 {
  const ::robot::Model& model;
  std::vector<Inertia>& passed;
  std::vector<stage::code<double>>& matrix;
  const int& n;
  const std::vector<Joint>& joints;
};

struct lambda_at_64 {
  const ::robot::Model& model;
  std::vector<Spatial>& forces;
  std::vector<Spatial>& passed;
  const std::vector<Joint>& joints;
};

struct Derivatives {
  std::vector<stage::code<double>> value;
  std::vector<stage::code<double>> by_position;
  std::vector<stage::code<double>> by_velocity;
  std::vector<stage::code<double>> by_third;
};

struct Sway {
  Spatial axis;
  Spatial velocity_by_position;
  Spatial acceleration_by_position;
  Spatial acceleration_by_velocity;
};

struct Load {
  Inertia inertia;
  Eigen::Matrix<stage::code<double>, 3, 3, 0> second_moment_rate = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
  Spatial momentum;
  Spatial force;
};

struct lambda_at_114 {
  std::vector<Load>& loads;
  const ::robot::Model& model;
  std::vector<Spatial>& v;
  std::vector<Spatial>& a;
  std::vector<stage::code<double>>& torques;
  const std::vector<Sway>& sways;
  std::vector<stage::code<double>>& by_position;
  const int& n;
  std::vector<stage::code<double>>& by_velocity;
  std::vector<stage::code<double>>& mass;
  const std::vector<Joint>& joints;
};

struct lambda_at_194 {
  const int& n;
  const std::vector<std::vector<int>>& couplings;
  const std::vector<stage::code<double>>& factors;
  std::vector<stage::code<double>>& inverse;
};

struct Swing {
  Eigen::Matrix<stage::code<double>, 3, 1, 0> spin = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 1, 0> angular = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 1, 0> linear = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 3, 0> tensor = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
};

struct lambda_at_52 {
  const ::robot::Model& model;
  std::vector<Swing>& swings;
  Swing& world;
  const std::vector<Joint>& joints;
  const std::vector<Spatial>& v;
  const std::vector<Spatial>& a;
  std::vector<Spatial>& forces;
};

struct Articulated {
  Eigen::Matrix<stage::code<double>, 3, 3, 0> angular = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 3, 0> mixed = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 3, 0> linear = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
};

struct Response {
  stage::code<double> alone;
  Spatial yield;
};

struct lambda_at_88 {
  const ::robot::Model& model;
  std::vector<Articulated>& passed;
  std::vector<Spatial>& forces;
  std::vector<Response>& responses;
  const std::vector<stage::code<double>>& torque;
  const std::vector<Joint>& joints;
};

struct lambda_at_102 {
  const ::robot::Model& model;
  std::vector<Spatial>& motions;
  const std::vector<Joint>& joints;
  std::vector<stage::code<double>>& acceleration;
  std::vector<Response>& responses;
};

struct lambda_at_92 {
  const ::robot::Model& model;
  const std::vector<Joint>& joints;
  Spatial& rest;
  std::vector<Spatial>& v;
  Spatial& lift;
  std::vector<Spatial>& a;
  std::vector<Sway>& sways;
};

struct Reaction {
  Spatial momentum;
  Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  Spatial force_by_position;
  Spatial force_by_velocity;
};

stage::code<int> robot_joint_count() {
  const ::robot::Model model = ::robot::load(true);
  return ::robot::size_of(model);
}

stage::code<int> robot_position_count() {
  const ::robot::Model model = ::robot::load(true);
  return model.positions;
}

stage::code<int> robot_velocity_count() {
  const ::robot::Model model = ::robot::load(true);
  return model.velocities;
}

void robot_forward_kinematics(stage::code<const double*> position, stage::code<double*> poses) {
  const ::robot::Model model = ::robot::load(true);
  const std::vector<Transform> bodies = staged::poses_of(model, staged::joints_at(model, staged::read(position, model.positions, 1)));
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    const Eigen::Matrix<stage::code<double>, 3, 3, 0> link = stage::convert<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(model.bodies[static_cast<unsigned long>(i)].link.cast<double>());
    const Eigen::Matrix<stage::code<double>, 3, 3, 0> rotation = Eigen::Matrix<stage::code<double>, 3, 3, 0>(bodies[static_cast<unsigned long>(i)].rotation * link);
    for (int entry = 0; entry < 9; ++entry) {
      stage::at(poses, 12 * i + entry) = rotation(static_cast<long>(entry));
    }
    for (int entry = 0; entry < 3; ++entry) {
      stage::at(poses, 12 * i + 9 + entry) = bodies[static_cast<unsigned long>(i)].origin(static_cast<long>(entry));
    }
  }
}

void robot_jacobian(stage::code<const double*> position, stage::code<double*> tip, stage::code<double*> jacobian) {
  const ::robot::Model model = ::robot::load(true);
  const std::vector<Transform> bodies = staged::poses_of(model, staged::joints_at(model, staged::read(position, model.positions, 1)));
  Eigen::Matrix<stage::code<double>, 3, 1, 0> point = stage::convert<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(model.tip.cast<double>());
  if (model.tip_body >= 0) {
    point = bodies[static_cast<unsigned long>(model.tip_body)].origin + bodies[static_cast<unsigned long>(model.tip_body)].rotation * point;
  }
  std::vector<stage::code<double>> columns = std::vector<stage::code<double>>(static_cast<unsigned long>(6 * model.velocities));
  {
    const std::vector<::robot::Axis>& range = model.axes;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const ::robot::Axis& axis = range[i];
      if (!::robot::carries(model, axis.body, model.tip_body)) {
        continue;
      }
      const Transform& pose = bodies[static_cast<unsigned long>(axis.body)];
      const Spatial own = staged::times(staged::unit_motion(axis.component), ::robot::factor_of(model, axis));
      const Eigen::Matrix<stage::code<double>, 3, 1, 0> angular = Eigen::Matrix<stage::code<double>, 3, 1, 0>(pose.rotation * own.angular);
      const Eigen::Matrix<stage::code<double>, 3, 1, 0> arm = Eigen::Matrix<stage::code<double>, 3, 1, 0>(point - pose.origin);
      const Spatial column{static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(angular), Eigen::Matrix<stage::code<double>, 3, 1, 0>(pose.rotation * own.linear + angular.cross(arm))};
      for (int i_2 = 0; i_2 < 6; ++i_2) {
        columns[static_cast<unsigned long>(6 * axis.coordinate + i_2)] += staged::component_of(column, i_2);
      }
    }
  }
  for (int i = 0; i < 3; ++i) {
    stage::at(tip, i) = point(static_cast<long>(i));
  }
  staged::write(columns, jacobian, 1);
}

void robot_mass_matrix(stage::code<const double*> position, stage::code<double*> matrix) {
  const ::robot::Model model = ::robot::load(true);
  staged::write(staged::composite_rigid_bodies(model, staged::joints_at(model, staged::read(position, model.positions, 1))), matrix, 1);
}

void robot_inverse_dynamics(stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> acceleration, stage::code<double*> torque) {
  const ::robot::Model model = ::robot::load(true);
  const State state = staged::read_state(model, position, velocity, acceleration, 1);
  staged::write(staged::newton_euler(model, state.joints, state.velocity, state.third), torque, 1);
}

void robot_forward_dynamics(stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> torque, stage::code<double*> acceleration) {
  const ::robot::Model model = ::robot::load(true);
  const State state = staged::read_state(model, position, velocity, torque, 1);
  staged::write(staged::forward_dynamics(model, state.joints, state.velocity, state.third), acceleration, 1);
}

void robot_inverse_dynamics_derivatives(stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> acceleration, stage::code<double*> result) {
  const ::robot::Model model = ::robot::load(true);
  const State state = staged::read_state(model, position, velocity, acceleration, 1);
  staged::write_2(staged::inverse_dynamics_derivatives(model, state.joints, state.velocity, state.third), result);
}

void robot_forward_dynamics_derivatives(stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> torque, stage::code<double*> result) {
  const ::robot::Model model = ::robot::load(true);
  const State state = staged::read_state(model, position, velocity, torque, 1);
  staged::write_forward_dynamics_derivatives(model, state.joints, state.velocity, state.third, result);
}

void robot_inverse_dynamics_batch(stage::code<int> count, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> acceleration, stage::code<double*> torque) {
  const ::robot::Model model = ::robot::load(false);
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < count); ++i) {
    const State state = staged::read_state_2(model, position + i, velocity + i, acceleration + i, count);
    staged::write_3(staged::newton_euler(model, state.joints, state.velocity, state.third), torque + i, count);
  }
}

void robot_forward_dynamics_batch(stage::code<int> count, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> torque, stage::code<double*> acceleration) {
  const ::robot::Model model = ::robot::load(false);
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < count); ++i) {
    const State state = staged::read_state_2(model, position + i, velocity + i, torque + i, count);
    staged::write_3(staged::forward_dynamics(model, state.joints, state.velocity, state.third), acceleration + i, count);
  }
}

void robot_inverse_dynamics_derivatives_batch(stage::code<int> count, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> acceleration, stage::code<double*> result) {
  stage::name(position, "position");
  stage::name(velocity, "velocity");
  stage::name(acceleration, "acceleration");
  stage::name(result, "result");
  const ::robot::Model model = ::robot::load(true);
  const int n = model.velocities;
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < count); ++i) {
    stage::call<void>("robot_inverse_dynamics_derivatives($0, $1, $2, $3)", position, velocity, acceleration, result);
    position += model.positions, velocity += n, acceleration += n, result += n + 3 * n * n;
  }
}

void robot_forward_dynamics_derivatives_batch(stage::code<int> count, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> torque, stage::code<double*> result) {
  stage::name(position, "position");
  stage::name(velocity, "velocity");
  stage::name(torque, "torque");
  stage::name(result, "result");
  const ::robot::Model model = ::robot::load(true);
  const int n = model.velocities;
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < count); ++i) {
    stage::call<void>("robot_forward_dynamics_derivatives($0, $1, $2, $3)", position, velocity, torque, result);
    position += model.positions, velocity += n, torque += n, result += n + 3 * n * n;
  }
}

std::vector<Transform> poses_of(const ::robot::Model& model, const std::vector<Joint>& joints) {
  std::vector<Transform> poses = std::vector<Transform>(joints.size());
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    const int parent = model.bodies[static_cast<unsigned long>(i)].parent;
    poses[static_cast<unsigned long>(i)] = staged::times_2(parent < 0 ? static_cast<Transform>(joints[static_cast<unsigned long>(i)].mount) : staged::times_2(poses[static_cast<unsigned long>(parent)], joints[static_cast<unsigned long>(i)].mount), joints[static_cast<unsigned long>(i)].motion);
  }
  return poses;
}

std::vector<Joint> joints_at(const ::robot::Model& model, const std::vector<stage::code<double>>& position) {
  std::vector<Joint> joints = std::vector<Joint>(model.bodies.size());
  std::vector<stage::code<double>> moved = std::vector<stage::code<double>>(model.bodies.size());
  for (int i = ::robot::first_joint(model); i < ::robot::size_of(model); ++i) {
    const ::robot::Body& body = model.bodies[static_cast<unsigned long>(i)];
    moved[static_cast<unsigned long>(i)] = position[static_cast<unsigned long>(body.coordinate)] * body.factor + body.offset;
  }
  staged::in_turn(::robot::groups_of(model, ::robot::first_joint(model), ::robot::size_of(model)), lambda_at_68{joints, moved});
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    const ::robot::Body& body = model.bodies[static_cast<unsigned long>(i)];
    Joint& joint = joints[static_cast<unsigned long>(i)];
    joint.mount = Transform{stage::convert<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(body.joint.rotation.cast<double>()), stage::convert<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(body.joint.origin.cast<double>())};
    if (body.kind == ::robot::Kind::Hinge) {
      joint.motion.rotation(0L, 0L) = joint.angle.cosine, joint.motion.rotation(0L, 1L) = -joint.angle.sine;
      joint.motion.rotation(1L, 0L) = joint.angle.sine, joint.motion.rotation(1L, 1L) = joint.angle.cosine;
    } else if (body.kind == ::robot::Kind::Slide) {
      joint.angle = Angle{stage::code<double>(0.0), stage::code<double>(1.0)};
      joint.motion.origin.z() = moved[static_cast<unsigned long>(i)];
    } else {
      joint.motion = Transform{staged::rotation_of(Eigen::Matrix<stage::code<double>, 3, 1, 0>(position[3uL], position[4uL], position[5uL]), position[6uL]), Eigen::Matrix<stage::code<double>, 3, 1, 0>(position[0uL], position[1uL], position[2uL])};
    }
  }
  return joints;
}

std::vector<stage::code<double>> read(stage::code<const double*> values, int count, int stride) {
  stage::name(values, "values");
  std::vector<stage::code<double>> cells = std::vector<stage::code<double>>(static_cast<unsigned long>(count));
  for (int i = 0; i < count; ++i) {
    cells[static_cast<unsigned long>(i)] = stage::at(values, i * stride);
  }
  return cells;
}

Spatial times(const Spatial& a, stage::code<double> factor) {
  stage::name(factor, "factor");
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.angular * factor), Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.linear * factor)};
}

Spatial unit_motion(int component) {
  Spatial motion;
  staged::add_to_component(motion, component, 1.0);
  return motion;
}

stage::code<double> component_of(const Spatial& a, int i) {
  return i < 3 ? stage::load(a.linear(static_cast<long>(i))) : stage::load(a.angular(static_cast<long>(i - 3)));
}

void write(const std::vector<stage::code<double>>& cells, stage::code<double*> values, int stride) {
  stage::name(values, "values");
  for (int i = 0; i < static_cast<int>(cells.size()); ++i) {
    stage::at(values, i * stride) = cells[static_cast<unsigned long>(i)];
  }
}

std::vector<stage::code<double>> composite_rigid_bodies(const ::robot::Model& model, const std::vector<Joint>& joints) {
  const int n = ::robot::axis_count(model);
  std::vector<Inertia> passed = std::vector<Inertia>(joints.size());
  std::vector<stage::code<double>> matrix = std::vector<stage::code<double>>(static_cast<unsigned long>(n * n));
  staged::from_the_leaves(model, lambda_at_91{model, passed, matrix, n, joints});
  return staged::by_coordinates(model, matrix);
}

State read_state(const ::robot::Model& model, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> third, int stride) {
  stage::name(position, "position");
  stage::name(velocity, "velocity");
  stage::name(third, "third");
  return State{staged::joints_at(model, staged::read(position, model.positions, stride)), staged::read(velocity, model.velocities, stride), staged::read(third, model.velocities, stride)};
}

std::vector<stage::code<double>> newton_euler(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration) {
  std::vector<Spatial> forces = staged::forces_on_bodies(model, joints, velocity, acceleration);
  std::vector<Spatial> passed = std::vector<Spatial>(joints.size());
  staged::from_the_leaves_2(model, lambda_at_64{model, forces, passed, joints});
  std::vector<stage::code<double>> torque = std::vector<stage::code<double>>(static_cast<unsigned long>(model.velocities));
  {
    const std::vector<::robot::Axis>& range = model.axes;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const ::robot::Axis& axis = range[i];
      torque[static_cast<unsigned long>(axis.coordinate)] += staged::component_of(forces[static_cast<unsigned long>(axis.body)], axis.component) * ::robot::factor_of(model, axis);
    }
  }
  return torque;
}

std::vector<stage::code<double>> forward_dynamics(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque) {
  if (::robot::axis_count(model) == model.velocities) {
    return staged::articulated_bodies(model, joints, velocity, torque);
  }
  const std::vector<std::vector<int>> couplings = ::robot::couplings_of(model);
  return staged::solve(couplings, staged::factors_of(couplings, staged::composite_rigid_bodies(model, joints)), staged::excess_of(model, joints, velocity, torque));
}

void write_2(const Derivatives& all, stage::code<double*> result) {
  stage::name(result, "result");
  const int n = static_cast<int>(all.value.size());
  staged::write(all.value, result, 1);
  staged::write(all.by_position, result + n, 1);
  staged::write(all.by_velocity, result + (n + n * n), 1);
  staged::write(all.by_third, result + (n + 2 * n * n), 1);
}

Derivatives inverse_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration) {
  const int n = ::robot::axis_count(model);
  std::vector<Spatial> v = staged::spread(model, velocity);
  std::vector<Spatial> a = staged::spread(model, acceleration);
  const std::vector<Sway> sways = staged::set_in_motion(model, joints, v, a);
  std::vector<Load> loads = std::vector<Load>(joints.size());
  std::vector<stage::code<double>> torques = std::vector<stage::code<double>>(static_cast<unsigned long>(n));
  std::vector<stage::code<double>> by_position = std::vector<stage::code<double>>(static_cast<unsigned long>(n * n));
  std::vector<stage::code<double>> by_velocity = std::vector<stage::code<double>>(static_cast<unsigned long>(n * n));
  std::vector<stage::code<double>> mass = std::vector<stage::code<double>>(static_cast<unsigned long>(n * n));
  staged::from_the_leaves_3(model, lambda_at_114{loads, model, v, a, torques, sways, by_position, n, by_velocity, mass, joints});
  std::vector<stage::code<double>> torque = std::vector<stage::code<double>>(static_cast<unsigned long>(model.velocities));
  for (int i = 0; i < n; ++i) {
    torque[static_cast<unsigned long>(model.axes[static_cast<unsigned long>(i)].coordinate)] += stage::load(torques[static_cast<unsigned long>(i)]) * ::robot::factor_of(model, model.axes[static_cast<unsigned long>(i)]);
  }
  return Derivatives{static_cast<std::vector<stage::code<double>>>(torque), staged::by_coordinates(model, by_position), staged::by_coordinates(model, by_velocity), staged::by_coordinates(model, mass)};
}

void write_forward_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque, stage::code<double*> result) {
  stage::name(result, "result");
  const int n = model.velocities;
  const std::vector<std::vector<int>> couplings = ::robot::couplings_of(model);
  const std::vector<stage::code<double>> factors = staged::factors_of(couplings, staged::composite_rigid_bodies(model, joints));
  const std::vector<stage::code<double>> acceleration = staged::solve(couplings, factors, staged::excess_of(model, joints, velocity, torque));
  std::vector<stage::code<double>> inverse = std::vector<stage::code<double>>(static_cast<unsigned long>(n * n));
  staged::in_turn_2(::robot::groups_of(model, 0, n), lambda_at_194{n, couplings, factors, inverse});
  staged::write(inverse, result + (n + 2 * n * n), 1);
  const Derivatives of_torque = staged::inverse_dynamics_derivatives(model, joints, velocity, acceleration);
  staged::write_2(Derivatives{static_cast<std::vector<stage::code<double>>>(acceleration), static_cast<std::vector<stage::code<double>>>(of_torque.by_position), static_cast<std::vector<stage::code<double>>>(of_torque.by_velocity), std::vector<stage::code<double>>()}, result);
  staged::multiply_in_place(model, result + n);
}

State read_state_2(const ::robot::Model& model, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> third, stage::code<int> stride) {
  stage::name(position, "position");
  stage::name(velocity, "velocity");
  stage::name(third, "third");
  stage::name(stride, "stride");
  return State{staged::joints_at(model, staged::read_2(position, model.positions, stride)), staged::read_2(velocity, model.velocities, stride), staged::read_2(third, model.velocities, stride)};
}

void write_3(const std::vector<stage::code<double>>& cells, stage::code<double*> values, stage::code<int> stride) {
  stage::name(values, "values");
  stage::name(stride, "stride");
  for (int i = 0; i < static_cast<int>(cells.size()); ++i) {
    stage::at(values, i * stride) = cells[static_cast<unsigned long>(i)];
  }
}

Transform times_2(const Transform& outer, const Transform& inner) {
  return Transform{Eigen::Matrix<stage::code<double>, 3, 3, 0>(outer.rotation * inner.rotation), Eigen::Matrix<stage::code<double>, 3, 1, 0>(outer.origin + outer.rotation * inner.origin)};
}

void in_turn(const std::vector<std::vector<int>>& groups, const lambda_at_68& step) {
  {
    const std::vector<std::vector<int>>& range = groups;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const std::vector<int>& group = range[i];
      staged::side_by_side(group, step);
    }
  }
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> rotation_of(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& vector, stage::code<double> w) {
  stage::name(w, "w");
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> twice = Eigen::Matrix<stage::code<double>, 3, 1, 0>(vector + vector);
  Eigen::Matrix<stage::code<double>, 3, 3, 0> rotation;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    rotation(static_cast<long>(i), static_cast<long>(i)) = 1.0 - twice(static_cast<long>(j)) * vector(static_cast<long>(j)) - twice(static_cast<long>(k)) * vector(static_cast<long>(k));
    rotation(static_cast<long>(j), static_cast<long>(k)) = twice(static_cast<long>(j)) * vector(static_cast<long>(k)) - twice(static_cast<long>(i)) * w;
    rotation(static_cast<long>(k), static_cast<long>(j)) = twice(static_cast<long>(j)) * vector(static_cast<long>(k)) + twice(static_cast<long>(i)) * w;
  }
  return rotation;
}

void add_to_component(Spatial& a, int i, stage::code<double> term) {
  stage::name(term, "term");
  if (i < 3) {
    a.linear(static_cast<long>(i)) += term;
  }
  if (i >= 3) {
    a.angular(static_cast<long>(i - 3)) += term;
  }
}

void from_the_leaves(const ::robot::Model& model, const lambda_at_91& step) {
  for (unsigned long i = model.alike.size(); i-- > 0uL; ) {
    staged::side_by_side_2(model.alike[i], step);
  }
}

std::vector<stage::code<double>> by_coordinates(const ::robot::Model& model, const std::vector<stage::code<double>>& by_axes) {
  if (::robot::axis_count(model) == model.velocities) {
    return by_axes;
  }
  std::vector<stage::code<double>> matrix = std::vector<stage::code<double>>(static_cast<unsigned long>(model.velocities * model.velocities));
  int entry = 0;
  {
    const std::vector<::robot::Axis>& range = model.axes;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const ::robot::Axis& column = range[i];
      {
        const std::vector<::robot::Axis>& range_2 = model.axes;
        unsigned long count_2 = range_2.size();
        unsigned long i_2 = 0uL;
        for (; i_2 < count_2; ++i_2) {
          const ::robot::Axis& row = range_2[i_2];
          matrix[static_cast<unsigned long>(column.coordinate * model.velocities + row.coordinate)] += stage::load(by_axes[static_cast<unsigned long>(entry++)]) * (::robot::factor_of(model, row) * ::robot::factor_of(model, column));
        }
      }
    }
  }
  return matrix;
}

std::vector<Spatial> forces_on_bodies(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration) {
  const std::vector<Spatial> v = staged::spread(model, velocity);
  const std::vector<Spatial> a = staged::spread(model, acceleration);
  Swing world;
  world.linear.z() = ::robot::gravity;
  std::vector<Swing> swings = std::vector<Swing>(joints.size());
  std::vector<Spatial> forces = std::vector<Spatial>(joints.size());
  staged::in_turn_3(model.alike, lambda_at_52{model, swings, world, joints, v, a, forces});
  return forces;
}

void from_the_leaves_2(const ::robot::Model& model, const lambda_at_64& step) {
  for (unsigned long i = model.alike.size(); i-- > 0uL; ) {
    staged::side_by_side_3(model.alike[i], step);
  }
}

std::vector<stage::code<double>> articulated_bodies(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque) {
  std::vector<stage::code<double>> acceleration = std::vector<stage::code<double>>(static_cast<unsigned long>(model.velocities));
  std::vector<Spatial> forces = staged::forces_on_bodies(model, joints, velocity, acceleration);
  std::vector<Spatial> motions = std::vector<Spatial>(joints.size());
  std::vector<Articulated> passed = std::vector<Articulated>(joints.size());
  std::vector<Response> responses = std::vector<Response>(model.axes.size());
  staged::from_the_leaves_4(model, lambda_at_88{model, passed, forces, responses, torque, joints});
  staged::in_turn_4(model.alike, lambda_at_102{model, motions, joints, acceleration, responses});
  return acceleration;
}

std::vector<stage::code<double>> solve(const std::vector<std::vector<int>>& couplings, const std::vector<stage::code<double>>& factors, std::vector<stage::code<double>> x) {
  const int n = static_cast<int>(couplings.size());
  for (int k = n - 1; k >= 0; --k) {
    {
      const std::vector<int>& range = couplings[static_cast<unsigned long>(k)];
      unsigned long count = range.size();
      unsigned long i = 0uL;
      for (; i < count; ++i) {
        const int i_2 = range[i];
        x[static_cast<unsigned long>(i_2)] -= factors[static_cast<unsigned long>(k * n + i_2)] * x[static_cast<unsigned long>(k)];
      }
    }
  }
  for (int k = 0; k < n; ++k) {
    x[static_cast<unsigned long>(k)] *= factors[static_cast<unsigned long>(k * n + k)];
    for (unsigned long at = couplings[static_cast<unsigned long>(k)].size(); at-- > 0uL; ) {
      x[static_cast<unsigned long>(k)] -= factors[static_cast<unsigned long>(k * n + couplings[static_cast<unsigned long>(k)][at])] * x[static_cast<unsigned long>(couplings[static_cast<unsigned long>(k)][at])];
    }
  }
  return std::move(x);
}

std::vector<stage::code<double>> factors_of(const std::vector<std::vector<int>>& couplings, std::vector<stage::code<double>> matrix) {
  const int n = static_cast<int>(couplings.size());
  for (int k = n - 1; k >= 0; --k) {
    matrix[static_cast<unsigned long>(k * n + k)] = 1.0 / matrix[static_cast<unsigned long>(k * n + k)];
    {
      const std::vector<int>& range = couplings[static_cast<unsigned long>(k)];
      unsigned long count = range.size();
      unsigned long i = 0uL;
      for (; i < count; ++i) {
        const int i_2 = range[i];
        stage::code<double> share = stage::named("share", matrix[static_cast<unsigned long>(k * n + i_2)] * matrix[static_cast<unsigned long>(k * n + k)]);
        {
          const std::vector<int>& range_2 = couplings[static_cast<unsigned long>(k)];
          unsigned long count_2 = range_2.size();
          unsigned long i_3 = 0uL;
          for (; i_3 < count_2; ++i_3) {
            const int j = range_2[i_3];
            if (j <= i_2) {
              matrix[static_cast<unsigned long>(i_2 * n + j)] -= share * matrix[static_cast<unsigned long>(k * n + j)];
            }
          }
        }
        matrix[static_cast<unsigned long>(k * n + i_2)] = share;
      }
    }
  }
  return std::move(matrix);
}

std::vector<stage::code<double>> excess_of(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, std::vector<stage::code<double>> torque) {
  const std::vector<stage::code<double>> bias = staged::newton_euler(model, joints, velocity, std::vector<stage::code<double>>(static_cast<unsigned long>(model.velocities)));
  for (int i = 0; i < model.velocities; ++i) {
    torque[static_cast<unsigned long>(i)] -= bias[static_cast<unsigned long>(i)];
  }
  return std::move(torque);
}

std::vector<Spatial> spread(const ::robot::Model& model, const std::vector<stage::code<double>>& rates) {
  std::vector<Spatial> motions = std::vector<Spatial>(model.bodies.size());
  {
    const std::vector<::robot::Axis>& range = model.axes;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const ::robot::Axis& axis = range[i];
      staged::add_to_component(motions[static_cast<unsigned long>(axis.body)], axis.component, stage::load(rates[static_cast<unsigned long>(axis.coordinate)]) * ::robot::factor_of(model, axis));
    }
  }
  return motions;
}

std::vector<Sway> set_in_motion(const ::robot::Model& model, const std::vector<Joint>& joints, std::vector<Spatial>& v, std::vector<Spatial>& a) {
  std::vector<Sway> sways = std::vector<Sway>(model.axes.size());
  Spatial rest;
  Spatial lift;
  lift.linear.z() = ::robot::gravity;
  staged::in_turn_5(model.alike, lambda_at_92{model, joints, rest, v, lift, a, sways});
  return sways;
}

void from_the_leaves_3(const ::robot::Model& model, const lambda_at_114& step) {
  for (unsigned long i = model.alike.size(); i-- > 0uL; ) {
    staged::side_by_side_4(model.alike[i], step);
  }
}

void in_turn_2(const std::vector<std::vector<int>>& groups, const lambda_at_194& step) {
  {
    const std::vector<std::vector<int>>& range = groups;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const std::vector<int>& group = range[i];
      staged::side_by_side_5(group, step);
    }
  }
}

void multiply_in_place(const ::robot::Model& model, stage::code<double*> matrices) {
  stage::name(matrices, "matrices");
  const int n = model.velocities;
  const ::robot::Nonzeros nonzeros = ::robot::nonzeros_of(::robot::couplings_of(model));
  for (stage::code<int> column = stage::named("column", 0); stage::branch(column < 2 * n); ++column) {
    std::vector<stage::code<double>> sums = std::vector<stage::code<double>>(static_cast<unsigned long>(n));
    for (stage::code<int> at = stage::named<int>("at", stage::at(stage::table(nonzeros.starts, "starts"), column)); stage::branch(at < stage::at(stage::table(nonzeros.starts, "starts"), column + 1)); ++at) {
      stage::code<double> factor = stage::named<double>("factor", stage::at(matrices, column * n + stage::at(stage::table(nonzeros.rows, "rows"), at)));
      stage::code<const double*> yield = stage::named<const double*>("yield", stage::cast<const double*>(matrices + (2 * n + stage::at(stage::table(nonzeros.rows, "rows"), at)) * n));
      for (int i = 0; i < n; ++i) {
        sums[static_cast<unsigned long>(i)] -= stage::at(yield, i) * factor;
      }
    }
    staged::write(sums, matrices + column * n, 1);
  }
}

std::vector<stage::code<double>> read_2(stage::code<const double*> values, int count, stage::code<int> stride) {
  stage::name(values, "values");
  stage::name(stride, "stride");
  std::vector<stage::code<double>> cells = std::vector<stage::code<double>>(static_cast<unsigned long>(count));
  for (int i = 0; i < count; ++i) {
    cells[static_cast<unsigned long>(i)] = stage::at(values, i * stride);
  }
  return cells;
}

void side_by_side(const std::vector<int>& group, const lambda_at_68& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_68_call(step, member);
    }
  }
}

void side_by_side_2(const std::vector<int>& group, const lambda_at_91& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_91_call(step, member);
    }
  }
}

void in_turn_3(const std::vector<std::vector<int>>& groups, const lambda_at_52& step) {
  {
    const std::vector<std::vector<int>>& range = groups;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const std::vector<int>& group = range[i];
      staged::side_by_side_6(group, step);
    }
  }
}

void side_by_side_3(const std::vector<int>& group, const lambda_at_64& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_64_call(step, member);
    }
  }
}

void from_the_leaves_4(const ::robot::Model& model, const lambda_at_88& step) {
  for (unsigned long i = model.alike.size(); i-- > 0uL; ) {
    staged::side_by_side_7(model.alike[i], step);
  }
}

void in_turn_4(const std::vector<std::vector<int>>& groups, const lambda_at_102& step) {
  {
    const std::vector<std::vector<int>>& range = groups;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const std::vector<int>& group = range[i];
      staged::side_by_side_8(group, step);
    }
  }
}

void in_turn_5(const std::vector<std::vector<int>>& groups, const lambda_at_92& step) {
  {
    const std::vector<std::vector<int>>& range = groups;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const std::vector<int>& group = range[i];
      staged::side_by_side_9(group, step);
    }
  }
}

void side_by_side_4(const std::vector<int>& group, const lambda_at_114& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_114_call(step, member);
    }
  }
}

void side_by_side_5(const std::vector<int>& group, const lambda_at_194& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_194_call(step, member);
    }
  }
}

void lambda_at_68_call(const lambda_at_68& self, int i) {
  self.joints[static_cast<unsigned long>(i)].angle = staged::angle_of(self.moved[static_cast<unsigned long>(i)]);
}

void lambda_at_91_call(const lambda_at_91& self, int i) {
  Inertia composite = staged::inertia_of(self.model.bodies[static_cast<unsigned long>(i)].inertia);
  {
    const std::vector<int>& range = self.model.bodies[static_cast<unsigned long>(i)].children;
    unsigned long count = range.size();
    unsigned long i_2 = 0uL;
    for (; i_2 < count; ++i_2) {
      const int child = range[i_2];
      composite = staged::plus(composite, self.passed[static_cast<unsigned long>(child)]);
    }
  }
  {
    const std::vector<int>& range = self.model.bodies[static_cast<unsigned long>(i)].axes;
    unsigned long count = range.size();
    unsigned long i_2 = 0uL;
    for (; i_2 < count; ++i_2) {
      const int column = range[i_2];
      Spatial force = staged::times_3(composite, staged::unit_motion(self.model.axes[static_cast<unsigned long>(column)].component));
      for (int j = i; j >= 0; j = self.model.bodies[static_cast<unsigned long>(j)].parent) {
        {
          const std::vector<int>& range_2 = self.model.bodies[static_cast<unsigned long>(j)].axes;
          unsigned long count_2 = range_2.size();
          unsigned long i_3 = 0uL;
          for (; i_3 < count_2; ++i_3) {
            const int row = range_2[i_3];
            self.matrix[static_cast<unsigned long>(column * self.n + row)] = staged::component_of(force, self.model.axes[static_cast<unsigned long>(row)].component);
            self.matrix[static_cast<unsigned long>(row * self.n + column)] = self.matrix[static_cast<unsigned long>(column * self.n + row)];
          }
        }
        force = staged::force_in_parent(self.joints[static_cast<unsigned long>(j)], force);
      }
    }
  }
  self.passed[static_cast<unsigned long>(i)] = staged::inertia_in_parent(self.joints[static_cast<unsigned long>(i)], composite);
}

void side_by_side_6(const std::vector<int>& group, const lambda_at_52& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_52_call(step, member);
    }
  }
}

void lambda_at_64_call(const lambda_at_64& self, int i) {
  {
    const std::vector<int>& range = self.model.bodies[static_cast<unsigned long>(i)].children;
    unsigned long count = range.size();
    unsigned long i_2 = 0uL;
    for (; i_2 < count; ++i_2) {
      const int child = range[i_2];
      self.forces[static_cast<unsigned long>(i)] = staged::plus_2(self.forces[static_cast<unsigned long>(i)], self.passed[static_cast<unsigned long>(child)]);
    }
  }
  self.passed[static_cast<unsigned long>(i)] = staged::force_in_parent(self.joints[static_cast<unsigned long>(i)], self.forces[static_cast<unsigned long>(i)]);
}

void side_by_side_7(const std::vector<int>& group, const lambda_at_88& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_88_call(step, member);
    }
  }
}

void side_by_side_8(const std::vector<int>& group, const lambda_at_102& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_102_call(step, member);
    }
  }
}

void side_by_side_9(const std::vector<int>& group, const lambda_at_92& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_92_call(step, member);
    }
  }
}

void lambda_at_114_call(const lambda_at_114& self, int body) {
  self.loads[static_cast<unsigned long>(body)] = staged::load_of(staged::inertia_of(self.model.bodies[static_cast<unsigned long>(body)].inertia), self.v[static_cast<unsigned long>(body)], self.a[static_cast<unsigned long>(body)]);
  {
    const std::vector<int>& range = self.model.bodies[static_cast<unsigned long>(body)].children;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const int child = range[i];
      self.loads[static_cast<unsigned long>(body)] = staged::plus_3(self.loads[static_cast<unsigned long>(body)], self.loads[static_cast<unsigned long>(child)]);
    }
  }
  {
    const std::vector<int>& range = self.model.bodies[static_cast<unsigned long>(body)].axes;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const int i_2 = range[i];
      self.torques[static_cast<unsigned long>(i_2)] = staged::dot(self.sways[static_cast<unsigned long>(i_2)].axis, self.loads[static_cast<unsigned long>(body)].force);
      Reaction own = staged::reaction_of(self.loads[static_cast<unsigned long>(body)], self.sways[static_cast<unsigned long>(i_2)]);
      for (int carrier = body; carrier >= 0; carrier = self.model.bodies[static_cast<unsigned long>(carrier)].parent) {
        {
          const std::vector<int>& range_2 = self.model.bodies[static_cast<unsigned long>(carrier)].axes;
          unsigned long count_2 = range_2.size();
          unsigned long i_3 = 0uL;
          for (; i_3 < count_2; ++i_3) {
            const int j = range_2[i_3];
            const Sway& other = self.sways[static_cast<unsigned long>(j)];
            self.by_position[static_cast<unsigned long>(j * self.n + i_2)] = staged::dot(other.acceleration_by_position, own.momentum) + stage::load(stage::second<double>(other.velocity_by_position.angular.dot(own.coriolis)));
            self.by_velocity[static_cast<unsigned long>(j * self.n + i_2)] = staged::dot(other.acceleration_by_velocity, own.momentum) + stage::load(stage::second<double>(other.axis.angular.dot(own.coriolis)));
            self.mass[static_cast<unsigned long>(j * self.n + i_2)] = staged::dot(other.axis, own.momentum);
            if (carrier == body) {
              continue;
            }
            self.by_position[static_cast<unsigned long>(i_2 * self.n + j)] = staged::dot(other.axis, own.force_by_position);
            self.by_velocity[static_cast<unsigned long>(i_2 * self.n + j)] = staged::dot(other.axis, own.force_by_velocity);
            self.mass[static_cast<unsigned long>(i_2 * self.n + j)] = self.mass[static_cast<unsigned long>(j * self.n + i_2)];
          }
        }
        own = staged::reaction_in_parent(self.joints[static_cast<unsigned long>(carrier)], own);
      }
    }
  }
  self.loads[static_cast<unsigned long>(body)] = staged::load_in_parent(self.joints[static_cast<unsigned long>(body)], self.loads[static_cast<unsigned long>(body)]);
}

void lambda_at_194_call(const lambda_at_194& self, int row) {
  std::vector<stage::code<double>> unit = std::vector<stage::code<double>>(static_cast<unsigned long>(self.n));
  unit[static_cast<unsigned long>(row)] = 1.0;
  const std::vector<stage::code<double>> yield = staged::solve(self.couplings, self.factors, unit);
  for (int i = 0; i < self.n; ++i) {
    self.inverse[static_cast<unsigned long>(i * self.n + row)] = yield[static_cast<unsigned long>(i)];
  }
}

Angle angle_of(stage::code<double> radians) {
  stage::name(radians, "radians");
  const double half = 0.5;
  const double pi_high = 3.1415926534682512;
  const double pi_low = 1.2154201013012384e-10;
  stage::code<double> turns = stage::named("turns", radians * (0.3183098861837907 / 2.0));
  {
    turns = stage::rint(turns);
  }
  stage::code<double> x = stage::named("x", radians * half - turns * pi_high - turns * pi_low);
  stage::code<double> square = stage::named("square", x * x);
  stage::code<double> fourth = stage::named("fourth", square * square);
  stage::code<double> sine = stage::named("sine", stage::load(x) * (staged::taylor(fourth) + stage::load(square) * staged::taylor_2(fourth)));
  stage::code<double> cosine = stage::named("cosine", staged::taylor_3(fourth) + stage::load(square) * staged::taylor_4(fourth));
  return Angle{(sine + sine) * cosine, 1.0 - (sine + sine) * sine};
}

Inertia inertia_of(const ::robot::MassProperties& body) {
  return Inertia{stage::code<double>(body.mass), stage::convert<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(body.first_moment.cast<double>()), staged::symmetric_2(stage::convert<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(body.second_moment.cast<double>()))};
}

Inertia plus(const Inertia& a, const Inertia& b) {
  return Inertia{a.mass + b.mass, Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.first_moment + b.first_moment), Eigen::Matrix<stage::code<double>, 3, 3, 0>(a.second_moment + b.second_moment)};
}

Spatial times_3(const Inertia& inertia, const Spatial& motion) {
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(inertia.second_moment * motion.angular + inertia.first_moment.cross(motion.linear)), Eigen::Matrix<stage::code<double>, 3, 1, 0>(motion.linear * inertia.mass - inertia.first_moment.cross(motion.angular))};
}

Spatial force_in_parent(const Joint& joint, const Spatial& force) {
  return staged::force_in_parent_2(joint.mount, staged::force_in_parent_2(joint.motion, force));
}

Inertia inertia_in_parent(const Joint& joint, const Inertia& inertia) {
  const Inertia moved{inertia.mass, Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.motion.rotation * inertia.first_moment), staged::turned(joint.angle, inertia.second_moment)};
  return staged::inertia_in_parent_2(joint.mount, staged::shifted(joint.motion.origin, moved));
}

void lambda_at_52_call(const lambda_at_52& self, int i) {
  const int parent = self.model.bodies[static_cast<unsigned long>(i)].parent;
  self.swings[static_cast<unsigned long>(i)] = staged::swing_of_child(parent < 0 ? self.world : self.swings[static_cast<unsigned long>(parent)], self.joints[static_cast<unsigned long>(i)], self.v[static_cast<unsigned long>(i)], self.a[static_cast<unsigned long>(i)]);
  self.forces[static_cast<unsigned long>(i)] = staged::force_for(staged::inertia_of(self.model.bodies[static_cast<unsigned long>(i)].inertia), self.swings[static_cast<unsigned long>(i)]);
}

Spatial plus_2(const Spatial& a, const Spatial& b) {
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.angular + b.angular), Eigen::Matrix<stage::code<double>, 3, 1, 0>(a.linear + b.linear)};
}

void lambda_at_88_call(const lambda_at_88& self, int i) {
  const ::robot::Body& body = self.model.bodies[static_cast<unsigned long>(i)];
  Articulated inertia = staged::articulated(staged::inertia_of(body.inertia));
  {
    const std::vector<int>& range = body.children;
    unsigned long count = range.size();
    unsigned long i_2 = 0uL;
    for (; i_2 < count; ++i_2) {
      const int child = range[i_2];
      inertia = staged::plus_4(inertia, self.passed[static_cast<unsigned long>(child)]);
      self.forces[static_cast<unsigned long>(i)] = staged::plus_2(self.forces[static_cast<unsigned long>(i)], self.forces[static_cast<unsigned long>(child)]);
    }
  }
  for (unsigned long k = body.axes.size(); k-- > 0uL; ) {
    const int axis = body.axes[k];
    self.responses[static_cast<unsigned long>(axis)] = staged::release(inertia, self.forces[static_cast<unsigned long>(i)], self.model.axes[static_cast<unsigned long>(axis)].component, self.torque[static_cast<unsigned long>(axis)]);
  }
  self.passed[static_cast<unsigned long>(i)] = staged::articulated_in_parent(self.joints[static_cast<unsigned long>(i)], inertia);
  self.forces[static_cast<unsigned long>(i)] = staged::force_in_parent(self.joints[static_cast<unsigned long>(i)], self.forces[static_cast<unsigned long>(i)]);
}

void lambda_at_102_call(const lambda_at_102& self, int i) {
  const ::robot::Body& body = self.model.bodies[static_cast<unsigned long>(i)];
  if (body.parent >= 0) {
    self.motions[static_cast<unsigned long>(i)] = staged::motion_in_child(self.joints[static_cast<unsigned long>(i)], self.motions[static_cast<unsigned long>(body.parent)]);
  }
  {
    const std::vector<int>& range = body.axes;
    unsigned long count = range.size();
    unsigned long i_2 = 0uL;
    for (; i_2 < count; ++i_2) {
      const int axis = range[i_2];
      self.acceleration[static_cast<unsigned long>(axis)] = stage::load(self.responses[static_cast<unsigned long>(axis)].alone) - staged::dot(self.motions[static_cast<unsigned long>(i)], self.responses[static_cast<unsigned long>(axis)].yield);
      staged::add_to_component(self.motions[static_cast<unsigned long>(i)], self.model.axes[static_cast<unsigned long>(axis)].component, self.acceleration[static_cast<unsigned long>(axis)]);
    }
  }
}

void lambda_at_92_call(const lambda_at_92& self, int i) {
  const ::robot::Body& body = self.model.bodies[static_cast<unsigned long>(i)];
  const Spatial carried = staged::motion_in_child(self.joints[static_cast<unsigned long>(i)], body.parent < 0 ? self.rest : self.v[static_cast<unsigned long>(body.parent)]);
  const Spatial pushed = staged::motion_in_child(self.joints[static_cast<unsigned long>(i)], body.parent < 0 ? self.lift : self.a[static_cast<unsigned long>(body.parent)]);
  self.a[static_cast<unsigned long>(i)] = staged::plus_2(staged::plus_2(self.a[static_cast<unsigned long>(i)], pushed), staged::cross_motion(carried, self.v[static_cast<unsigned long>(i)]));
  self.v[static_cast<unsigned long>(i)] = staged::plus_2(self.v[static_cast<unsigned long>(i)], carried);
  {
    const std::vector<int>& range = body.axes;
    unsigned long count = range.size();
    unsigned long i_2 = 0uL;
    for (; i_2 < count; ++i_2) {
      const int k = range[i_2];
      const Spatial axis = staged::unit_motion(self.model.axes[static_cast<unsigned long>(k)].component);
      const Spatial drift = staged::cross_motion(carried, axis);
      self.sways[static_cast<unsigned long>(k)] = Sway{static_cast<Spatial>(axis), static_cast<Spatial>(drift), staged::plus_2(staged::cross_motion(pushed, axis), staged::cross_motion(carried, drift)), staged::plus_2(drift, staged::cross_motion(self.v[static_cast<unsigned long>(i)], axis))};
    }
  }
}

Load load_of(const Inertia& inertia, const Spatial& v, const Spatial& a) {
  const Spatial momentum = staged::times_3(inertia, v);
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> turning = Eigen::Matrix<stage::code<double>, 3, 3, 0>(staged::skew(v.angular) * inertia.second_moment);
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> mirrored = Eigen::Matrix<stage::code<double>, 3, 3, 0>(turning.transpose());
  return Load{static_cast<Inertia>(inertia), staged::symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0>(turning + mirrored + staged::shift_of(v.linear, inertia.first_moment))), static_cast<Spatial>(momentum), staged::plus_2(staged::times_3(inertia, a), staged::cross_force(v, momentum))};
}

Load plus_3(const Load& a, const Load& b) {
  return Load{staged::plus(a.inertia, b.inertia), Eigen::Matrix<stage::code<double>, 3, 3, 0>(a.second_moment_rate + b.second_moment_rate), staged::plus_2(a.momentum, b.momentum), staged::plus_2(a.force, b.force)};
}

stage::code<double> dot(const Spatial& motion, const Spatial& force) {
  return stage::load(stage::second<double>(motion.angular.dot(force.angular))) + stage::load(stage::second<double>(motion.linear.dot(force.linear)));
}

Reaction reaction_of(const Load& load, const Sway& sway) {
  return Reaction{staged::times_3(load.inertia, sway.axis), staged::coriolis_seen_by(load, sway.axis), staged::plus_2(staged::plus_2(staged::times_3(load.inertia, sway.acceleration_by_position), staged::coriolis_2(load, sway.velocity_by_position.angular)), staged::cross_force(sway.axis, load.force)), staged::plus_2(staged::times_3(load.inertia, sway.acceleration_by_velocity), staged::coriolis_2(load, sway.axis.angular))};
}

Reaction reaction_in_parent(const Joint& joint, const Reaction& reaction) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> mounted = Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.motion.rotation * reaction.coriolis);
  return Reaction{staged::force_in_parent(joint, reaction.momentum), Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.mount.rotation * mounted), staged::force_in_parent(joint, reaction.force_by_position), staged::force_in_parent(joint, reaction.force_by_velocity)};
}

Load load_in_parent(const Joint& joint, const Load& load) {
  const Inertia rate{stage::code<double>(0.0), static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(load.momentum.linear), static_cast<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(load.second_moment_rate)};
  return Load{staged::inertia_in_parent(joint, load.inertia), static_cast<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(staged::inertia_in_parent(joint, rate).second_moment), staged::force_in_parent(joint, load.momentum), staged::force_in_parent(joint, load.force)};
}

stage::code<double> taylor(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 1.0;
  {
    return own + stage::load(fourth_power) * staged::taylor_5(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_2(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-0.16666666666666666);
  {
    return own + stage::load(fourth_power) * staged::taylor_6(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_3(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 1.0;
  {
    return own + stage::load(fourth_power) * staged::taylor_7(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_4(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-0.5);
  {
    return own + stage::load(fourth_power) * staged::taylor_8(fourth_power);
  }
  stage::unreachable();
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0> lower) {
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < i; ++j) {
      lower(static_cast<long>(j), static_cast<long>(i)) = lower(static_cast<long>(i), static_cast<long>(j));
    }
  }
  return std::move(lower);
}

Spatial force_in_parent_2(const Transform& x, const Spatial& force) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> linear = Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * force.linear);
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * force.angular + x.origin.cross(linear)), static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(linear)};
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> turned(const Angle& angle, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m) {
  stage::code<double> s = stage::named<double>("s", angle.sine);
  stage::code<double> c = stage::named<double>("c", angle.cosine);
  stage::code<double> stretch = stage::named("stretch", m(0L, 0L) - m(1L, 1L));
  stage::code<double> shear = stage::named("shear", m(0L, 1L) + m(1L, 0L));
  stage::code<double> along = stage::named("along", s * s * stretch + s * c * shear);
  stage::code<double> across = stage::named("across", s * c * stretch - s * s * shear);
  Eigen::Matrix<stage::code<double>, 3, 3, 0> result = m;
  result(0L, 0L) -= along, result(1L, 1L) += along, result(0L, 1L) += across, result(1L, 0L) += across;
  result(0L, 2L) = c * m(0L, 2L) - s * m(1L, 2L), result(1L, 2L) = s * m(0L, 2L) + c * m(1L, 2L);
  result(2L, 0L) = c * m(2L, 0L) - s * m(2L, 1L), result(2L, 1L) = s * m(2L, 0L) + c * m(2L, 1L);
  return result;
}

Inertia inertia_in_parent_2(const Transform& x, const Inertia& inertia) {
  return staged::shifted(x.origin, Inertia{inertia.mass, Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * inertia.first_moment), staged::turned_2(x.rotation, inertia.second_moment)});
}

Inertia shifted(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& origin, const Inertia& inertia) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> halfway = Eigen::Matrix<stage::code<double>, 3, 1, 0>(inertia.first_moment + origin * (inertia.mass / 2.0));
  return Inertia{inertia.mass, Eigen::Matrix<stage::code<double>, 3, 1, 0>(inertia.first_moment + origin * inertia.mass), staged::symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0>(inertia.second_moment + staged::shift_of(origin, halfway)))};
}

Swing swing_of_child(const Swing& parent, const Joint& joint, const Spatial& velocity, const Spatial& acceleration) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> origin = Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.mount.origin + joint.mount.rotation * joint.motion.origin);
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> carried = staged::in_child(joint, parent.spin);
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> spin = Eigen::Matrix<stage::code<double>, 3, 1, 0>(carried + velocity.angular);
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> both = Eigen::Matrix<stage::code<double>, 3, 1, 0>(carried + spin);
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> angular = Eigen::Matrix<stage::code<double>, 3, 1, 0>(acceleration.angular + staged::in_child(joint, parent.angular) + carried.cross(velocity.angular));
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> linear = Eigen::Matrix<stage::code<double>, 3, 1, 0>(acceleration.linear + staged::in_child(joint, Eigen::Matrix<stage::code<double>, 3, 1, 0>(parent.linear + parent.tensor * origin)) + both.cross(velocity.linear));
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> turning = staged::skew(spin);
  return Swing{static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(spin), static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(angular), static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(linear), Eigen::Matrix<stage::code<double>, 3, 3, 0>(staged::skew(angular) + turning * turning)};
}

Spatial force_for(const Inertia& inertia, const Swing& swing) {
  const Eigen::Matrix<stage::code<double>, 3, 3, 0>& second = inertia.second_moment;
  const Eigen::Matrix<stage::code<double>, 3, 3, 0>& tensor = swing.tensor;
  Eigen::Matrix<stage::code<double>, 3, 1, 0> moment = inertia.first_moment.cross(swing.linear);
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    moment(static_cast<long>(i)) = moment(static_cast<long>(i)) + second(static_cast<long>(i), static_cast<long>(i)) * swing.angular(static_cast<long>(i)) + (second(static_cast<long>(k), static_cast<long>(k)) - second(static_cast<long>(j), static_cast<long>(j))) * (swing.spin(static_cast<long>(j)) * swing.spin(static_cast<long>(k))) + second(static_cast<long>(j), static_cast<long>(k)) * (swing.spin(static_cast<long>(j)) * swing.spin(static_cast<long>(j)) - swing.spin(static_cast<long>(k)) * swing.spin(static_cast<long>(k))) - second(static_cast<long>(i), static_cast<long>(j)) * tensor(static_cast<long>(k), static_cast<long>(i)) + second(static_cast<long>(i), static_cast<long>(k)) * tensor(static_cast<long>(j), static_cast<long>(i));
  }
  return Spatial{static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(moment), Eigen::Matrix<stage::code<double>, 3, 1, 0>(swing.linear * inertia.mass + tensor * inertia.first_moment)};
}

Articulated articulated(const Inertia& inertia) {
  Articulated result{static_cast<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(inertia.second_moment), staged::skew(inertia.first_moment)};
  for (int i = 0; i < 3; ++i) {
    result.linear(static_cast<long>(i), static_cast<long>(i)) = inertia.mass;
  }
  return result;
}

Articulated plus_4(const Articulated& a, const Articulated& b) {
  return Articulated{staged::symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0>(a.angular + b.angular)), Eigen::Matrix<stage::code<double>, 3, 3, 0>(a.mixed + b.mixed), staged::symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0>(a.linear + b.linear))};
}

Response release(Articulated& inertia, Spatial& force, int component, stage::code<double> torque) {
  stage::name(torque, "torque");
  const Spatial column = staged::column_of(inertia, component);
  stage::code<double> inverse = stage::named("inverse", 1.0 / staged::component_of(column, component));
  stage::code<double> excess = stage::named("excess", stage::load(torque) - staged::component_of(force, component));
  Spatial yield = staged::times(column, inverse);
  for (int i = 0; i < 3; ++i) {
    if (i == component) {
      yield.linear(static_cast<long>(i)) = 1.0;
    }
    if (i + 3 == component) {
      yield.angular(static_cast<long>(i)) = 1.0;
    }
  }
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      inertia.angular(static_cast<long>(i), static_cast<long>(j)) -= yield.angular(static_cast<long>(i)) * column.angular(static_cast<long>(j));
      inertia.mixed(static_cast<long>(i), static_cast<long>(j)) -= yield.angular(static_cast<long>(i)) * column.linear(static_cast<long>(j));
      inertia.linear(static_cast<long>(i), static_cast<long>(j)) -= yield.linear(static_cast<long>(i)) * column.linear(static_cast<long>(j));
      if (i + 3 == component || j + 3 == component) {
        inertia.angular(static_cast<long>(i), static_cast<long>(j)) = 0.0;
      }
      if (i + 3 == component || j == component) {
        inertia.mixed(static_cast<long>(i), static_cast<long>(j)) = 0.0;
      }
      if (i == component || j == component) {
        inertia.linear(static_cast<long>(i), static_cast<long>(j)) = 0.0;
      }
    }
    force.angular(static_cast<long>(i)) = i + 3 == component ? stage::load(torque) : force.angular(static_cast<long>(i)) + yield.angular(static_cast<long>(i)) * excess;
    force.linear(static_cast<long>(i)) = i == component ? stage::load(torque) : force.linear(static_cast<long>(i)) + yield.linear(static_cast<long>(i)) * excess;
  }
  inertia = Articulated{staged::symmetric_2(inertia.angular), static_cast<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(inertia.mixed), staged::symmetric_2(inertia.linear)};
  return Response{excess * inverse, static_cast<Spatial>(yield)};
}

Articulated articulated_in_parent(const Joint& joint, const Articulated& inertia) {
  const Articulated moved = staged::shifted_2(joint.motion.origin, Articulated{staged::turned(joint.angle, inertia.angular), staged::turned(joint.angle, inertia.mixed), staged::turned(joint.angle, inertia.linear)});
  const Eigen::Matrix<stage::code<double>, 3, 3, 0>& mount = joint.mount.rotation;
  return staged::shifted_2(joint.mount.origin, Articulated{staged::turned_2(mount, moved.angular), staged::turned_2(mount, moved.mixed), staged::turned_2(mount, moved.linear)});
}

Spatial motion_in_child(const Joint& joint, const Spatial& motion) {
  return staged::motion_in_child_2(joint.motion, staged::motion_in_child_2(joint.mount, motion));
}

Spatial cross_motion(const Spatial& v, const Spatial& motion) {
  return Spatial{v.angular.cross(motion.angular), Eigen::Matrix<stage::code<double>, 3, 1, 0>(v.angular.cross(motion.linear) + v.linear.cross(motion.angular))};
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> skew(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& v) {
  Eigen::Matrix<stage::code<double>, 3, 3, 0> m = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
  for (int i = 0; i < 3; ++i) {
    m(static_cast<long>((i + 2) % 3), static_cast<long>((i + 1) % 3)) = v(static_cast<long>(i));
    m(static_cast<long>((i + 1) % 3), static_cast<long>((i + 2) % 3)) = -v(static_cast<long>(i));
  }
  return m;
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> shift_of(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& step, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& moment) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> twice = Eigen::Matrix<stage::code<double>, 3, 1, 0>(step + step);
  Eigen::Matrix<stage::code<double>, 3, 3, 0> shift;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    shift(static_cast<long>(i), static_cast<long>(i)) = twice(static_cast<long>(j)) * moment(static_cast<long>(j)) + twice(static_cast<long>(k)) * moment(static_cast<long>(k));
    shift(static_cast<long>(j), static_cast<long>(k)) = -(step(static_cast<long>(j)) * moment(static_cast<long>(k)) + step(static_cast<long>(k)) * moment(static_cast<long>(j)));
    shift(static_cast<long>(k), static_cast<long>(j)) = shift(static_cast<long>(j), static_cast<long>(k));
  }
  return shift;
}

Spatial cross_force(const Spatial& v, const Spatial& force) {
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(v.angular.cross(force.angular) + v.linear.cross(force.linear)), v.angular.cross(force.linear)};
}

Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis_seen_by(const Load& load, const Spatial& motion) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> twice = Eigen::Matrix<stage::code<double>, 3, 1, 0>(motion.linear + motion.linear);
  return Eigen::Matrix<stage::code<double>, 3, 1, 0>(load.second_moment_rate * motion.angular + load.momentum.angular.cross(motion.angular) + load.momentum.linear.cross(twice));
}

Spatial coriolis_2(const Load& load, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& spin) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> twice = Eigen::Matrix<stage::code<double>, 3, 1, 0>(spin + spin);
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(load.second_moment_rate * spin + spin.cross(load.momentum.angular)), twice.cross(load.momentum.linear)};
}

stage::code<double> taylor_5(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 0.008333333333333333;
  {
    return own + stage::load(fourth_power) * staged::taylor_9(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_6(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-0.0001984126984126984);
  {
    return own + stage::load(fourth_power) * staged::taylor_10(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_7(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 0.041666666666666664;
  {
    return own + stage::load(fourth_power) * staged::taylor_11(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_8(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-0.001388888888888889);
  {
    return own + stage::load(fourth_power) * staged::taylor_12(fourth_power);
  }
  stage::unreachable();
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> turned_2(const Eigen::Matrix<stage::code<double>, 3, 3, 0>& rotation, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m) {
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> half_turned = Eigen::Matrix<stage::code<double>, 3, 3, 0>(rotation * m);
  return Eigen::Matrix<stage::code<double>, 3, 3, 0>(half_turned * rotation.transpose());
}

Eigen::Matrix<stage::code<double>, 3, 1, 0> in_child(const Joint& joint, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& vector) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> mounted = Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.mount.rotation.transpose() * vector);
  return Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.motion.rotation.transpose() * mounted);
}

Spatial column_of(const Articulated& inertia, int component) {
  Spatial force;
  for (int i = 0; i < 3; ++i) {
    force.angular(static_cast<long>(i)) = component < 3 ? stage::load(inertia.mixed(static_cast<long>(i), static_cast<long>(component))) : stage::load(inertia.angular(static_cast<long>(i), static_cast<long>(component - 3)));
    force.linear(static_cast<long>(i)) = component < 3 ? stage::load(inertia.linear(static_cast<long>(i), static_cast<long>(component))) : stage::load(inertia.mixed(static_cast<long>(component - 3), static_cast<long>(i)));
  }
  return force;
}

Articulated shifted_2(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& origin, const Articulated& inertia) {
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> arm = staged::skew(origin);
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> mixed = Eigen::Matrix<stage::code<double>, 3, 3, 0>(inertia.mixed + arm * inertia.linear);
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> gained = Eigen::Matrix<stage::code<double>, 3, 3, 0>(arm * inertia.mixed.transpose());
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> lost = Eigen::Matrix<stage::code<double>, 3, 3, 0>(mixed * arm);
  return Articulated{staged::symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0>(inertia.angular + gained - lost)), static_cast<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(mixed), staged::symmetric_2(inertia.linear)};
}

Spatial motion_in_child_2(const Transform& x, const Spatial& motion) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> at_origin = Eigen::Matrix<stage::code<double>, 3, 1, 0>(motion.linear - x.origin.cross(motion.angular));
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation.transpose() * motion.angular), Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation.transpose() * at_origin)};
}

stage::code<double> taylor_9(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 2.7557319223985893e-06;
  {
    return own + stage::load(fourth_power) * staged::taylor_13(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_10(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-2.505210838544172e-08);
  {
    return own + stage::load(fourth_power) * staged::taylor_14(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_11(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 2.48015873015873e-05;
  {
    return own + stage::load(fourth_power) * staged::taylor_15(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_12(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-2.7557319223985894e-07);
  {
    return own + stage::load(fourth_power) * staged::taylor_16(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_13(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 1.6059043836821616e-10;
  {
    return own + stage::load(fourth_power) * staged::taylor_17(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_14(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-7.647163731819817e-13);
  {
    return own + stage::load(fourth_power) * staged::taylor_18(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_15(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 2.08767569878681e-09;
  {
    return own + stage::load(fourth_power) * staged::taylor_19(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_16(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-1.1470745597729726e-11);
  {
    return own + stage::load(fourth_power) * staged::taylor_20(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_17(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 2.811457254345521e-15;
  {
    return own;
  }
  stage::unreachable();
}

stage::code<double> taylor_18(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-8.220635246624331e-18);
  {
    return own;
  }
  stage::unreachable();
}

stage::code<double> taylor_19(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 4.779477332387386e-14;
  {
    return own + stage::load(fourth_power) * staged::taylor_21(fourth_power);
  }
  stage::unreachable();
}

stage::code<double> taylor_20(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = (-1.5619206968586228e-16);
  {
    return own;
  }
  stage::unreachable();
}

stage::code<double> taylor_21(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 4.1103176233121653e-19;
  {
    return own;
  }
  stage::unreachable();
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::robot_joint_count>();
  stage::entry<&staged::robot_position_count>();
  stage::entry<&staged::robot_velocity_count>();
  stage::entry<&staged::robot_forward_kinematics>();
  stage::entry<&staged::robot_jacobian>();
  stage::entry<&staged::robot_mass_matrix>();
  stage::entry<&staged::robot_inverse_dynamics>();
  stage::entry<&staged::robot_forward_dynamics>();
  stage::entry<&staged::robot_inverse_dynamics_derivatives>();
  stage::entry<&staged::robot_forward_dynamics_derivatives>();
  stage::entry<&staged::robot_inverse_dynamics_batch>();
  stage::entry<&staged::robot_forward_dynamics_batch>();
  stage::entry<&staged::robot_inverse_dynamics_derivatives_batch>();
  stage::entry<&staged::robot_forward_dynamics_derivatives_batch>();
}
