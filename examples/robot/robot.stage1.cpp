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
struct lambda_at_130;
struct lambda_at_68;
struct Angle;
struct Inertia;
struct lambda_at_91;
struct lambda_at_64;
struct lambda_at_69;
struct Derivatives;
struct Sway;
struct Load;
struct lambda_at_117;
struct lambda_at_216;
struct lambda_at_196;
struct lambda_at_161;
struct Swing;
struct lambda_at_52;
struct Articulation;
struct Articulated;
struct Response;
struct lambda_at_94;
struct lambda_at_108;
struct lambda_at_99;
struct Lane;
struct lambda_at_228;
struct lambda_at_73;
struct lambda_at_116;
struct lambda_at_118;
struct lambda_at_121;
struct lambda_at_129;
struct lambda_at_164;
struct lambda_at_173;
struct lambda_at_28;
struct lambda_at_36;
struct lambda_at_40;
struct Reaction;
struct Entries;
struct lambda_at_41;
struct lambda_at_48;
struct lambda_at_87;

}  // namespace staged

template <> inline constexpr unsigned stage::type_number<Eigen::Matrix<double, 3, 1, 0>> = 26;
template <> inline constexpr unsigned stage::type_number<Eigen::Matrix<double, 3, 3, 0>> = 27;
template <> inline constexpr unsigned stage::type_number<std::vector<int>> = 28;
template <> inline constexpr unsigned stage::type_number<std::vector<short>> = 29;
template <> inline constexpr unsigned stage::type_number<std::vector<double>> = 30;

namespace staged {

void write(const std::vector<stage::code<double>>& cells, stage::code<double*> values, int stride);
std::vector<stage::code<double>> poses_of_links(const ::robot::Model& model, const std::vector<Joint>& joints);
std::vector<Joint> joints_at(const ::robot::Model& model, const std::vector<stage::code<double>>& position);
std::vector<stage::code<double>> read(stage::code<const double*> values, int count, int stride);
std::vector<Transform> poses_of(const ::robot::Model& model, const std::vector<Joint>& joints);
Spatial times(const Spatial& a, stage::code<double> factor);
Spatial unit_motion(int component);
stage::code<double> component_of(const Spatial& a, int i);
std::vector<stage::code<double>> composite_rigid_bodies(const ::robot::Model& model, const std::vector<Joint>& joints);
State read_state(const ::robot::Model& model, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> third, int stride);
std::vector<stage::code<double>> newton_euler(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration);
std::vector<stage::code<double>> forward_dynamics(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque);
void write_packed_inverse_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration, stage::code<double*> result);
void write_2(const Derivatives& all, stage::code<double*> result, int stride);
Derivatives inverse_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration);
void write_packed_forward_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque, stage::code<double*> result);
void write_forward_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque, stage::code<double*> result);
State read_state_2(const ::robot::Model& model, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> third, stage::code<int> stride);
void write_3(const std::vector<stage::code<double>>& cells, stage::code<double*> values, stage::code<int> stride);
void one_by_one(const ::robot::Model& model, stage::code<int> count, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> acceleration, stage::code<double*> result);
void write_4(const Derivatives& all, stage::code<double*> result, stage::code<int> stride);
void in_turn(const std::vector<std::vector<int>>& groups, const lambda_at_130& step);
void in_turn_2(const std::vector<std::vector<int>>& groups, const lambda_at_68& step);
Eigen::Matrix<stage::code<double>, 3, 3, 0> rotation_of(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& vector, stage::code<double> w);
Transform times_2(const Transform& outer, const Transform& inner);
void add_to_component(Spatial& a, int i, stage::code<double> term);
void from_the_leaves(const ::robot::Model& model, const lambda_at_91& step);
std::vector<stage::code<double>> by_coordinates(const ::robot::Model& model, const std::vector<stage::code<double>>& by_axes);
std::vector<Spatial> forces_on_bodies(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration);
void from_the_leaves_2(const ::robot::Model& model, const lambda_at_64& step);
Articulation articulated_bodies(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque);
std::vector<stage::code<double>> solve(const std::vector<std::vector<int>>& couplings, const std::vector<stage::code<double>>& factors, std::vector<stage::code<double>> x);
std::vector<stage::code<double>> factors_of(const std::vector<std::vector<int>>& couplings, std::vector<stage::code<double>> matrix);
std::vector<stage::code<double>> excess_of(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, std::vector<stage::code<double>> torque);
void with_room(int size, const lambda_at_69& use);
std::vector<Spatial> spread(const ::robot::Model& model, const std::vector<stage::code<double>>& rates);
std::vector<Sway> set_in_motion(const ::robot::Model& model, const std::vector<Joint>& joints, std::vector<Spatial>& v, std::vector<Spatial>& a);
void from_the_leaves_3(const ::robot::Model& model, const lambda_at_117& step);
void with_room_2(int size, const lambda_at_216& use);
void in_turn_3(const std::vector<std::vector<int>>& groups, const lambda_at_196& step);
void multiply_in_place(const ::robot::Model& model, stage::code<double*> matrices);
std::vector<stage::code<double>> read_2(stage::code<const double*> values, int count, stage::code<int> stride);
void with_room_3(int size, const lambda_at_161& use);
void side_by_side(const std::vector<int>& group, const lambda_at_130& step);
void side_by_side_2(const std::vector<int>& group, const lambda_at_68& step);
void side_by_side_3(const std::vector<int>& group, const lambda_at_91& step);
void in_turn_4(const std::vector<std::vector<int>>& groups, const lambda_at_52& step);
void side_by_side_4(const std::vector<int>& group, const lambda_at_64& step);
void from_the_leaves_4(const ::robot::Model& model, const lambda_at_94& step);
void in_turn_5(const std::vector<std::vector<int>>& groups, const lambda_at_108& step);
void with_room_4(int size, const lambda_at_69& use);
void lambda_at_69_call(const lambda_at_69& self, stage::code<double*> packed);
void in_turn_6(const std::vector<std::vector<int>>& groups, const lambda_at_99& step);
void side_by_side_5(const std::vector<int>& group, const lambda_at_117& step);
void with_room_5(int size, const lambda_at_216& use);
void lambda_at_216_call(const lambda_at_216& self, stage::code<double*> packed);
void side_by_side_6(const std::vector<int>& group, const lambda_at_196& step);
void with_room_6(int size, const lambda_at_161& use);
void lambda_at_161_call(const lambda_at_161& self, stage::code<double*> own);
void lambda_at_130_call(const lambda_at_130& self, int row);
void lambda_at_68_call(const lambda_at_68& self, int i);
void lambda_at_91_call(const lambda_at_91& self, int i);
void side_by_side_7(const std::vector<int>& group, const lambda_at_52& step);
void lambda_at_64_call(const lambda_at_64& self, int i);
void side_by_side_8(const std::vector<int>& group, const lambda_at_94& step);
void side_by_side_9(const std::vector<int>& group, const lambda_at_108& step);
void with_room_7(int size, const lambda_at_69& use);
void pack_motions(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration, stage::code<double*> packed);
void pack_loads(const ::robot::Model& model, stage::code<double*> packed);
void pack_reactions(const ::robot::Model& model, stage::code<double*> packed);
void unpack_derivatives(const ::robot::Model& model, const std::vector<Sway>& sways, stage::code<double*> packed, stage::code<double*> result);
std::vector<Sway> sways_of_base(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity);
void side_by_side_10(const std::vector<int>& group, const lambda_at_99& step);
void lambda_at_117_call(const lambda_at_117& self, int body);
void with_room_8(int size, const lambda_at_216& use);
void pack_yields(const ::robot::Model& model, const Articulation& found, stage::code<double*> packed);
void Lane_put_spatial(const Lane& self, int row, const Spatial& both);
Spatial force_in_parent(const Transform& x, const Spatial& force);
Transform pose_in(const Lane& lane);
Spatial Lane_spatial(const Lane& self, int row);
void with_room_9(int size, const lambda_at_228& use);
void lambda_at_196_call(const lambda_at_196& self, int row);
void with_room_10(int size, const lambda_at_161& use);
stage::code<double> plus_dot(stage::code<double> sum, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& a, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& b);
Angle angle_of(stage::code<double> radians);
Inertia inertia_of(const ::robot::MassProperties& body);
Inertia plus(const Inertia& a, const Inertia& b);
Spatial times_3(const Inertia& inertia, const Spatial& motion);
Spatial force_in_parent_2(const Joint& joint, const Spatial& force);
Inertia inertia_in_parent(const Joint& joint, const Inertia& inertia);
void lambda_at_52_call(const lambda_at_52& self, int i);
Spatial plus_2(const Spatial& a, const Spatial& b);
void lambda_at_94_call(const lambda_at_94& self, int i);
void lambda_at_108_call(const lambda_at_108& self, int i);
void with_room_11(int size, const lambda_at_69& use);
Spatial lift_of(const ::robot::Model& model, const std::vector<Joint>& joints);
Eigen::Matrix<stage::code<double>, 3, 1, 0> in_child(const Joint& joint, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& vector);
stage::code<double> by_lane(const ::robot::Model& model, stage::code<int> lane, const lambda_at_73& property);
Eigen::Matrix<stage::code<double>, 3, 1, 0> Lane_vector(const Lane& self, int row);
Eigen::Matrix<stage::code<double>, 3, 1, 0> plus_cross(Eigen::Matrix<stage::code<double>, 3, 1, 0> sum, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& a, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& b);
stage::code<double> Lane_number(const Lane& self, int row);
void add_parents(const ::robot::Model& model, stage::code<double*> packed, int first_row, int rows);
Spatial cross_motion(const Spatial& v, const Spatial& motion);
stage::code<double> by_lane_2(const ::robot::Model& model, stage::code<int> lane, const lambda_at_116& property);
stage::code<double> by_lane_3(const ::robot::Model& model, stage::code<int> lane, const lambda_at_118& property);
stage::code<double> by_lane_4(const ::robot::Model& model, stage::code<int> lane, const lambda_at_121& property);
Eigen::Matrix<stage::code<double>, 3, 3, 0> symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0> lower);
void put_inertia(const Lane& lane, const Inertia& inertia);
Inertia inertia_in_parent_2(const Transform& x, const Inertia& inertia);
void pack_load(const Lane& lane, const Inertia& inertia);
Inertia inertia_in(const Lane& lane, stage::code<double> mass);
stage::code<double> by_lane_5(const ::robot::Model& model, stage::code<int> lane, const lambda_at_129& property);
void add_children(const ::robot::Model& model, stage::code<double*> packed, int first_row, int rows);
stage::code<double> by_lane_6(const ::robot::Model& model, stage::code<int> lane, const lambda_at_164& property);
void Lane_put_vector(const Lane& self, int row, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& v);
Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis_seen_in(const Lane& lane, const Spatial& motion);
Spatial plus_gain(const Spatial& force, const Lane& lane, stage::code<double> mass, const Spatial& acceleration, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& spin);
stage::code<double> by_lane_7(const ::robot::Model& model, stage::code<int> lane, const lambda_at_173& property);
Spatial plus_cross_motion(const Spatial& sum, const Spatial& v, const Spatial& motion);
void Lane_put(const Lane& self, int row, stage::code<double> value);
stage::code<double> dot(const Spatial& motion, const Spatial& force);
Spatial cross_force(const Spatial& v, const Spatial& force);
void for_each_carried(const ::robot::Model& model, const ::robot::Blocks& blocks, stage::code<double*> packed, const lambda_at_36& step);
void for_each_carrying(const ::robot::Model& model, const ::robot::Blocks& blocks, int third_row, stage::code<double*> packed, const lambda_at_40& step);
void lambda_at_28_call(const lambda_at_28& self, const Entries& entries, stage::code<double*> place);
Entries carried_entries(const Sway& sway, const Spatial& momentum, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& coriolis);
Entries base_entries(const ::robot::Model& model, const Sway& sway, int row, stage::code<double*> packed);
Sway sway_of(const Spatial& axis, const Spatial& carried, const Spatial& pushed, const Spatial& velocity);
void lambda_at_99_call(const lambda_at_99& self, int i);
Load load_of(const Inertia& inertia, const Spatial& v, const Spatial& a);
Load plus_3(const Load& a, const Load& b);
Reaction reaction_of(const Load& load, const Sway& sway);
Reaction reaction_in_parent(const Joint& joint, const Reaction& reaction);
Load load_in_parent(const Joint& joint, const Load& load);
void with_room_12(int size, const lambda_at_216& use);
Eigen::Matrix<stage::code<double>, 3, 3, 0> Lane_matrix(const Lane& self, int row);
void with_room_13(int size, const lambda_at_228& use);
void lambda_at_228_call(const lambda_at_228& self, stage::code<double*> entries);
void with_room_14(int size, const lambda_at_161& use);
stage::code<double> taylor(stage::code<double> fourth_power);
stage::code<double> taylor_2(stage::code<double> fourth_power);
stage::code<double> taylor_3(stage::code<double> fourth_power);
stage::code<double> taylor_4(stage::code<double> fourth_power);
Spatial plus_product(const Spatial& sum, const Inertia& inertia, const Spatial& motion);
Eigen::Matrix<stage::code<double>, 3, 3, 0> turned(const Angle& angle, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m);
Inertia shifted(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& origin, const Inertia& inertia);
Swing swing_of_child(const Swing& parent, const Joint& joint, const Spatial& velocity, const Spatial& acceleration);
Spatial force_for(const Inertia& inertia, const Swing& swing);
Articulated articulated(const Inertia& inertia);
Articulated plus_4(const Articulated& a, const Articulated& b);
Response release(Articulated& inertia, Spatial& force, int component, stage::code<double> torque);
Articulated articulated_in_parent(const Joint& joint, const Articulated& inertia);
Spatial motion_in_child(const Joint& joint, const Spatial& motion);
void with_room_15(int size, const lambda_at_69& use);
bool lambda_at_73_call(const lambda_at_73& self, int body);
double lambda_at_116_call(const lambda_at_116& self, int body);
double lambda_at_118_call(const lambda_at_118& self, int body);
double lambda_at_121_call(const lambda_at_121& self, int body);
void Lane_put_symmetric_matrix(const Lane& self, int row, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m);
Eigen::Matrix<stage::code<double>, 3, 3, 0> turned_2(const Eigen::Matrix<stage::code<double>, 3, 3, 0>& rotation, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m);
void Lane_put_matrix(const Lane& self, int row, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m);
Eigen::Matrix<stage::code<double>, 3, 3, 0> skew(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& v);
Eigen::Matrix<stage::code<double>, 3, 3, 0> Lane_symmetric_matrix(const Lane& self, int row);
double lambda_at_129_call(const lambda_at_129& self, int body);
double lambda_at_164_call(const lambda_at_164& self, int body);
Eigen::Matrix<stage::code<double>, 3, 1, 0> plus_product_2(Eigen::Matrix<stage::code<double>, 3, 1, 0> sum, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& v);
double lambda_at_173_call(const lambda_at_173& self, int body);
void lambda_at_36_call(const lambda_at_36& self, const Entries& own, stage::code<int> at, stage::code<int> i);
void lambda_at_40_call(const lambda_at_40& self, const Entries& own, stage::code<int> at, stage::code<int> i);
Eigen::Matrix<stage::code<double>, 3, 3, 0> shift_of(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& step, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& moment);
Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis_seen_by(const Load& load, const Spatial& motion);
Spatial coriolis_2(const Load& load, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& spin);
void with_room_16(int size, const lambda_at_216& use);
void with_room_17(int size, const lambda_at_228& use);
void unpack_forward_derivatives(const ::robot::Model& model, const std::vector<Sway>& sways, const std::vector<Response>& responses, stage::code<double*> packed, stage::code<double*> entries, stage::code<double*> matrices);
void with_room_18(int size, const lambda_at_161& use);
stage::code<double> taylor_5(stage::code<double> fourth_power);
stage::code<double> taylor_6(stage::code<double> fourth_power);
stage::code<double> taylor_7(stage::code<double> fourth_power);
stage::code<double> taylor_8(stage::code<double> fourth_power);
Spatial column_of(const Articulated& inertia, int component);
Articulated shifted_2(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& origin, const Articulated& inertia);
Spatial motion_in_child_2(const Transform& x, const Spatial& motion);
void with_room_19(int size, const lambda_at_69& use);
void with_room_20(int size, const lambda_at_216& use);
void with_room_21(int size, const lambda_at_228& use);
void find_entries_of_joints(const ::robot::Model& model, stage::code<double*> packed, ::robot::Places& places, stage::code<double*> entries);
void find_entries_of_base(const ::robot::Model& model, const std::vector<Sway>& sways, const std::vector<Response>& responses, stage::code<double*> packed, ::robot::Places& places, stage::code<double*> entries);
void invert(::robot::Places& places, const std::vector<Response>& responses, stage::code<const double*> entries, stage::code<double*> inverse, stage::code<double*> result);
void multiply_by_inverse(const ::robot::Model& model, ::robot::Places& places, stage::code<const double*> entries, stage::code<const double*> inverse, stage::code<double*> matrices);
void write_columns_of_free_base(const std::vector<Sway>& sways, int n, stage::code<double*> matrices);
void with_room_22(int size, const lambda_at_161& use);
stage::code<double> taylor_9(stage::code<double> fourth_power);
stage::code<double> taylor_10(stage::code<double> fourth_power);
stage::code<double> taylor_11(stage::code<double> fourth_power);
stage::code<double> taylor_12(stage::code<double> fourth_power);
void with_room_23(int size, const lambda_at_69& use);
void with_room_24(int size, const lambda_at_216& use);
void with_room_25(int size, const lambda_at_228& use);
void for_each_carried_2(const ::robot::Model& model, const ::robot::Blocks& blocks, stage::code<double*> packed, const lambda_at_41& step);
void for_each_carrying_2(const ::robot::Model& model, const ::robot::Blocks& blocks, int third_row, stage::code<double*> packed, const lambda_at_48& step);
void lambda_at_87_call(const lambda_at_87& self, int row, int column, stage::code<double> entry);
void with_room_26(int size, const lambda_at_161& use);
stage::code<double> taylor_13(stage::code<double> fourth_power);
stage::code<double> taylor_14(stage::code<double> fourth_power);
stage::code<double> taylor_15(stage::code<double> fourth_power);
stage::code<double> taylor_16(stage::code<double> fourth_power);
void with_room_27(int size, const lambda_at_69& use);
void with_room_28(int size, const lambda_at_216& use);
void with_room_29(int size, const lambda_at_228& use);
void lambda_at_41_call(const lambda_at_41& self, const Entries& own, stage::code<int> at, stage::code<int> i);
void lambda_at_48_call(const lambda_at_48& self, const Entries& own, stage::code<int> at, stage::code<int> i);
void with_room_30(int size, const lambda_at_161& use);
stage::code<double> taylor_17(stage::code<double> fourth_power);
stage::code<double> taylor_18(stage::code<double> fourth_power);
stage::code<double> taylor_19(stage::code<double> fourth_power);
stage::code<double> taylor_20(stage::code<double> fourth_power);
void with_room_31(int size, const lambda_at_69& use);
void with_room_32(int size, const lambda_at_216& use);
void with_room_33(int size, const lambda_at_228& use);
void with_room_34(int size, const lambda_at_161& use);
stage::code<double> taylor_21(stage::code<double> fourth_power);
void with_room_35(int size, const lambda_at_69& use);
void with_room_36(int size, const lambda_at_216& use);
void with_room_37(int size, const lambda_at_228& use);
void with_room_38(int size, const lambda_at_161& use);
void with_room_39(int size, const lambda_at_69& use);
void with_room_40(int size, const lambda_at_216& use);
void with_room_41(int size, const lambda_at_228& use);
void with_room_42(int size, const lambda_at_161& use);
void with_room_43(int size, const lambda_at_228& use);
void with_room_44(int size, const lambda_at_228& use);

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

struct lambda_at_130 {
  const std::vector<Joint>& joints;
  const ::robot::Model& model;
  std::vector<stage::code<double>>& numbers;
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

struct lambda_at_69 {
  const ::robot::Model& model;
  const std::vector<Joint>& joints;
  const std::vector<stage::code<double>>& velocity;
  const std::vector<stage::code<double>>& acceleration;
  mutable stage::ref<double*> result;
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

struct lambda_at_117 {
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

struct lambda_at_216 {
  const ::robot::Model& model;
  const std::vector<Joint>& joints;
  const std::vector<stage::code<double>>& velocity;
  const std::vector<stage::code<double>>& torque;
  mutable stage::ref<double*> result;
  const int& of_joints;
  const int& of_base;
};

struct lambda_at_196 {
  const int& n;
  const std::vector<std::vector<int>>& couplings;
  const std::vector<stage::code<double>>& factors;
  std::vector<stage::code<double>>& inverse;
};

struct lambda_at_161 {
  const int& n;
  const ::robot::Model& model;
  mutable stage::ref<int> count;
  mutable stage::ref<const double*> velocity;
  mutable stage::ref<const double*> acceleration;
  mutable stage::ref<const double*> position;
  const int& size;
  mutable stage::ref<double*> result;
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

struct Response {
  stage::code<double> alone;
  Spatial yield;
  stage::code<double> by_torque;
};

struct Articulation {
  std::vector<stage::code<double>> acceleration;
  std::vector<Response> responses;
};

struct Articulated {
  Eigen::Matrix<stage::code<double>, 3, 3, 0> angular = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 3, 0> mixed = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
  Eigen::Matrix<stage::code<double>, 3, 3, 0> linear = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
};

struct lambda_at_94 {
  const ::robot::Model& model;
  std::vector<Articulated>& passed;
  std::vector<Spatial>& forces;
  std::vector<Response>& responses;
  const std::vector<stage::code<double>>& torque;
  const std::vector<Joint>& joints;
};

struct lambda_at_108 {
  const ::robot::Model& model;
  std::vector<Spatial>& motions;
  const std::vector<Joint>& joints;
  std::vector<stage::code<double>>& acceleration;
  std::vector<Response>& responses;
};

struct lambda_at_99 {
  const ::robot::Model& model;
  const std::vector<Joint>& joints;
  Spatial& rest;
  std::vector<Spatial>& v;
  Spatial& lift;
  std::vector<Spatial>& a;
  std::vector<Sway>& sways;
};

struct Lane {
  stage::code<double*> start;
  int width;
};

struct lambda_at_228 {
  const ::robot::Model& model;
  const std::vector<Joint>& joints;
  const std::vector<stage::code<double>>& velocity;
  const Articulation& found;
  mutable stage::ref<double*> packed;
  mutable stage::ref<double*> result;
};

struct lambda_at_73 {
  const ::robot::Model& model;
};

struct lambda_at_116 {
  const ::robot::Model& model;
};

struct lambda_at_118 {
  const ::robot::Model& model;
  int& k;
};

struct lambda_at_121 {
  const ::robot::Model& model;
  int& k;
  int& j;
};

struct lambda_at_129 {
  const ::robot::Model& model;
};

struct lambda_at_164 {
  const ::robot::Model& model;
};

struct lambda_at_173 {
  const ::robot::Model& model;
};

struct lambda_at_28 {
  const int& n;
};

struct lambda_at_36 {
  const ::robot::Blocks& carried;
  const lambda_at_28& put;
  mutable stage::ref<double*> corner;
  const std::vector<int>& carried_places;
};

struct lambda_at_40 {
  const ::robot::Blocks& carrying;
  mutable stage::ref<double*> corner;
  const std::vector<int>& carrying_places;
  const int& n;
};

struct Reaction {
  Spatial momentum;
  Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  Spatial force_by_position;
  Spatial force_by_velocity;
};

struct Entries {
  stage::code<double> by_position;
  stage::code<double> by_velocity;
  stage::code<double> mass;
};

struct lambda_at_41 {
  mutable stage::ref<double*> entries;
  std::vector<short>& starts;
  int& by_position;
  int& by_velocity;
};

struct lambda_at_48 {
  mutable stage::ref<double*> entries;
  std::vector<short>& starts;
  int& by_position;
  int& by_velocity;
  const int& lower;
};

struct lambda_at_87 {
  mutable stage::ref<double*> entries;
  ::robot::Places& places;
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
  staged::write(staged::poses_of_links(model, staged::joints_at(model, staged::read(position, model.positions, 1))), poses, 1);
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
  if (::robot::can_pack(model) && ::robot::is_long(model)) {
    staged::write_packed_inverse_dynamics_derivatives(model, state.joints, state.velocity, state.third, result);
  } else {
    staged::write_2(staged::inverse_dynamics_derivatives(model, state.joints, state.velocity, state.third), result, 1);
  }
}

void robot_forward_dynamics_derivatives(stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> torque, stage::code<double*> result) {
  const ::robot::Model model = ::robot::load(true);
  const State state = staged::read_state(model, position, velocity, torque, 1);
  if (::robot::can_pack(model) && (::robot::is_long(model) || model.velocities > 12)) {
    staged::write_packed_forward_dynamics_derivatives(model, state.joints, state.velocity, state.third, result);
  } else {
    staged::write_forward_dynamics_derivatives(model, state.joints, state.velocity, state.third, result);
  }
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
  {
    const ::robot::Model whole = ::robot::load(true);
    if (::robot::can_pack(whole) && whole.velocities > 20) {
      return staged::one_by_one(whole, count, position, velocity, acceleration, result);
    }
  }
  const ::robot::Model model = ::robot::load(false);
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < count); ++i) {
    const State state = staged::read_state_2(model, position + i, velocity + i, acceleration + i, count);
    staged::write_4(staged::inverse_dynamics_derivatives(model, state.joints, state.velocity, state.third), result + i, count);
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

void write(const std::vector<stage::code<double>>& cells, stage::code<double*> values, int stride) {
  stage::name(values, "values");
  for (int i = 0; i < static_cast<int>(cells.size()); ++i) {
    stage::at(values, i * stride) = cells[static_cast<unsigned long>(i)];
  }
}

std::vector<stage::code<double>> poses_of_links(const ::robot::Model& model, const std::vector<Joint>& joints) {
  std::vector<stage::code<double>> numbers = std::vector<stage::code<double>>(12uL * joints.size());
  staged::in_turn(::robot::groups_of(model, 0, 3), lambda_at_130{joints, model, numbers});
  return numbers;
}

std::vector<Joint> joints_at(const ::robot::Model& model, const std::vector<stage::code<double>>& position) {
  std::vector<Joint> joints = std::vector<Joint>(model.bodies.size());
  std::vector<stage::code<double>> moved = std::vector<stage::code<double>>(model.bodies.size());
  for (int i = ::robot::first_joint(model); i < ::robot::size_of(model); ++i) {
    const ::robot::Body& body = model.bodies[static_cast<unsigned long>(i)];
    moved[static_cast<unsigned long>(i)] = position[static_cast<unsigned long>(body.coordinate)] * body.factor + body.offset;
  }
  staged::in_turn_2(::robot::groups_of(model, ::robot::first_joint(model), ::robot::size_of(model)), lambda_at_68{joints, moved});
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

std::vector<Transform> poses_of(const ::robot::Model& model, const std::vector<Joint>& joints) {
  std::vector<Transform> poses = std::vector<Transform>(joints.size());
  for (int i = 0; i < ::robot::size_of(model); ++i) {
    const int parent = model.bodies[static_cast<unsigned long>(i)].parent;
    poses[static_cast<unsigned long>(i)] = staged::times_2(parent < 0 ? static_cast<Transform>(joints[static_cast<unsigned long>(i)].mount) : staged::times_2(poses[static_cast<unsigned long>(parent)], joints[static_cast<unsigned long>(i)].mount), joints[static_cast<unsigned long>(i)].motion);
  }
  return poses;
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
    return staged::articulated_bodies(model, joints, velocity, torque).acceleration;
  }
  const std::vector<std::vector<int>> couplings = ::robot::couplings_of(model);
  return staged::solve(couplings, staged::factors_of(couplings, staged::composite_rigid_bodies(model, joints)), staged::excess_of(model, joints, velocity, torque));
}

void write_packed_inverse_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration, stage::code<double*> result) {
  stage::name(result, "result");
  staged::with_room(93 * ::robot::width_of(model), lambda_at_69{model, joints, velocity, acceleration, result});
}

void write_2(const Derivatives& all, stage::code<double*> result, int stride) {
  stage::name(result, "result");
  std::vector<stage::code<double>> numbers = all.value;
  {
    std::initializer_list<const std::vector<stage::code<double>>*> range = std::initializer_list<const std::vector<stage::code<double>>*>{&all.by_position, &all.by_velocity, &all.by_third};
    const std::vector<stage::code<double>>* const * it = range.begin();
    const std::vector<stage::code<double>>* const * end = range.end();
    for (; it != end; ++it) {
      const std::vector<stage::code<double>>* matrix = *it;
      numbers.insert(std::vector<stage::code<double>>::const_iterator(numbers.end()), matrix->begin(), matrix->end());
    }
  }
  staged::write(numbers, result, stride);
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
  staged::from_the_leaves_3(model, lambda_at_117{loads, model, v, a, torques, sways, by_position, n, by_velocity, mass, joints});
  std::vector<stage::code<double>> torque = std::vector<stage::code<double>>(static_cast<unsigned long>(model.velocities));
  for (int i = 0; i < n; ++i) {
    torque[static_cast<unsigned long>(model.axes[static_cast<unsigned long>(i)].coordinate)] += stage::load(torques[static_cast<unsigned long>(i)]) * ::robot::factor_of(model, model.axes[static_cast<unsigned long>(i)]);
  }
  return Derivatives{static_cast<std::vector<stage::code<double>>>(torque), staged::by_coordinates(model, by_position), staged::by_coordinates(model, by_velocity), staged::by_coordinates(model, mass)};
}

void write_packed_forward_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque, stage::code<double*> result) {
  stage::name(result, "result");
  const int of_joints = static_cast<int>(2uL * ::robot::blocks_of(model, true).masks.size() + 3uL * ::robot::blocks_of(model, false).masks.size());
  const int of_base = 4 * ::robot::base_axes(model) * (::robot::lane_count(model) + 6) + ::robot::lane_count(model);
  staged::with_room_2((::robot::yield_row + 6) * ::robot::width_of(model), lambda_at_216{model, joints, velocity, torque, result, of_joints, of_base});
}

void write_forward_dynamics_derivatives(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque, stage::code<double*> result) {
  stage::name(result, "result");
  const int n = model.velocities;
  const std::vector<std::vector<int>> couplings = ::robot::couplings_of(model);
  const std::vector<stage::code<double>> factors = staged::factors_of(couplings, staged::composite_rigid_bodies(model, joints));
  const std::vector<stage::code<double>> acceleration = staged::solve(couplings, factors, staged::excess_of(model, joints, velocity, torque));
  std::vector<stage::code<double>> inverse = std::vector<stage::code<double>>(static_cast<unsigned long>(n * n));
  staged::in_turn_3(::robot::groups_of(model, 0, n), lambda_at_196{n, couplings, factors, inverse});
  staged::write(inverse, result + (n + 2 * n * n), 1);
  const Derivatives of_torque = staged::inverse_dynamics_derivatives(model, joints, velocity, acceleration);
  staged::write_2(Derivatives{static_cast<std::vector<stage::code<double>>>(acceleration), static_cast<std::vector<stage::code<double>>>(of_torque.by_position), static_cast<std::vector<stage::code<double>>>(of_torque.by_velocity), std::vector<stage::code<double>>()}, result, 1);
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

void one_by_one(const ::robot::Model& model, stage::code<int> count, stage::code<const double*> position, stage::code<const double*> velocity, stage::code<const double*> acceleration, stage::code<double*> result) {
  stage::name(count, "count");
  stage::name(position, "position");
  stage::name(velocity, "velocity");
  stage::name(acceleration, "acceleration");
  stage::name(result, "result");
  const int n = model.velocities;
  const int size = n + 3 * n * n;
  staged::with_room_3(2 * n + model.positions + ::robot::block_size * size, lambda_at_161{n, model, count, velocity, acceleration, position, size, result});
}

void write_4(const Derivatives& all, stage::code<double*> result, stage::code<int> stride) {
  stage::name(result, "result");
  stage::name(stride, "stride");
  std::vector<stage::code<double>> numbers = all.value;
  {
    std::initializer_list<const std::vector<stage::code<double>>*> range = std::initializer_list<const std::vector<stage::code<double>>*>{&all.by_position, &all.by_velocity, &all.by_third};
    const std::vector<stage::code<double>>* const * it = range.begin();
    const std::vector<stage::code<double>>* const * end = range.end();
    for (; it != end; ++it) {
      const std::vector<stage::code<double>>* matrix = *it;
      numbers.insert(std::vector<stage::code<double>>::const_iterator(numbers.end()), matrix->begin(), matrix->end());
    }
  }
  staged::write_3(numbers, result, stride);
}

void in_turn(const std::vector<std::vector<int>>& groups, const lambda_at_130& step) {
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

void in_turn_2(const std::vector<std::vector<int>>& groups, const lambda_at_68& step) {
  {
    const std::vector<std::vector<int>>& range = groups;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const std::vector<int>& group = range[i];
      staged::side_by_side_2(group, step);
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

Transform times_2(const Transform& outer, const Transform& inner) {
  return Transform{Eigen::Matrix<stage::code<double>, 3, 3, 0>(outer.rotation * inner.rotation), Eigen::Matrix<stage::code<double>, 3, 1, 0>(outer.origin + outer.rotation * inner.origin)};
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
    staged::side_by_side_3(model.alike[i], step);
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
  staged::in_turn_4(model.alike, lambda_at_52{model, swings, world, joints, v, a, forces});
  return forces;
}

void from_the_leaves_2(const ::robot::Model& model, const lambda_at_64& step) {
  for (unsigned long i = model.alike.size(); i-- > 0uL; ) {
    staged::side_by_side_4(model.alike[i], step);
  }
}

Articulation articulated_bodies(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& torque) {
  std::vector<stage::code<double>> acceleration = std::vector<stage::code<double>>(static_cast<unsigned long>(model.velocities));
  std::vector<Spatial> forces = staged::forces_on_bodies(model, joints, velocity, acceleration);
  std::vector<Spatial> motions = std::vector<Spatial>(joints.size());
  std::vector<Articulated> passed = std::vector<Articulated>(joints.size());
  std::vector<Response> responses = std::vector<Response>(model.axes.size());
  staged::from_the_leaves_4(model, lambda_at_94{model, passed, forces, responses, torque, joints});
  staged::in_turn_5(model.alike, lambda_at_108{model, motions, joints, acceleration, responses});
  return Articulation{static_cast<std::vector<stage::code<double>>>(acceleration), static_cast<std::vector<Response>>(responses)};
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

void with_room(int size, const lambda_at_69& use) {
  {
    if (size > 64) {
      return staged::with_room_4(size, use);
    }
  }
  stage::code<double[64]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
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
  staged::in_turn_6(model.alike, lambda_at_99{model, joints, rest, v, lift, a, sways});
  return sways;
}

void from_the_leaves_3(const ::robot::Model& model, const lambda_at_117& step) {
  for (unsigned long i = model.alike.size(); i-- > 0uL; ) {
    staged::side_by_side_5(model.alike[i], step);
  }
}

void with_room_2(int size, const lambda_at_216& use) {
  {
    if (size > 64) {
      return staged::with_room_5(size, use);
    }
  }
  stage::code<double[64]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void in_turn_3(const std::vector<std::vector<int>>& groups, const lambda_at_196& step) {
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

void with_room_3(int size, const lambda_at_161& use) {
  {
    if (size > 64) {
      return staged::with_room_6(size, use);
    }
  }
  stage::code<double[64]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
}

void side_by_side(const std::vector<int>& group, const lambda_at_130& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_130_call(step, member);
    }
  }
}

void side_by_side_2(const std::vector<int>& group, const lambda_at_68& step) {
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

void side_by_side_3(const std::vector<int>& group, const lambda_at_91& step) {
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

void in_turn_4(const std::vector<std::vector<int>>& groups, const lambda_at_52& step) {
  {
    const std::vector<std::vector<int>>& range = groups;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const std::vector<int>& group = range[i];
      staged::side_by_side_7(group, step);
    }
  }
}

void side_by_side_4(const std::vector<int>& group, const lambda_at_64& step) {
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

void from_the_leaves_4(const ::robot::Model& model, const lambda_at_94& step) {
  for (unsigned long i = model.alike.size(); i-- > 0uL; ) {
    staged::side_by_side_8(model.alike[i], step);
  }
}

void in_turn_5(const std::vector<std::vector<int>>& groups, const lambda_at_108& step) {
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

void with_room_4(int size, const lambda_at_69& use) {
  {
    if (size > 128) {
      return staged::with_room_7(size, use);
    }
  }
  stage::code<double[128]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

void lambda_at_69_call(const lambda_at_69& self, stage::code<double*> packed) {
  stage::name(packed, "packed");
  staged::pack_motions(self.model, self.joints, self.velocity, self.acceleration, packed);
  staged::pack_loads(self.model, packed);
  staged::pack_reactions(self.model, packed);
  staged::unpack_derivatives(self.model, staged::sways_of_base(self.model, self.joints, self.velocity), packed, self.result);
}

void in_turn_6(const std::vector<std::vector<int>>& groups, const lambda_at_99& step) {
  {
    const std::vector<std::vector<int>>& range = groups;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const std::vector<int>& group = range[i];
      staged::side_by_side_10(group, step);
    }
  }
}

void side_by_side_5(const std::vector<int>& group, const lambda_at_117& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_117_call(step, member);
    }
  }
}

void with_room_5(int size, const lambda_at_216& use) {
  {
    if (size > 128) {
      return staged::with_room_8(size, use);
    }
  }
  stage::code<double[128]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void lambda_at_216_call(const lambda_at_216& self, stage::code<double*> packed) {
  stage::name(packed, "packed");
  const Articulation found = staged::articulated_bodies(self.model, self.joints, self.velocity, self.torque);
  staged::pack_yields(self.model, found, packed);
  staged::write(found.acceleration, self.result, 1);
  staged::pack_motions(self.model, self.joints, self.velocity, found.acceleration, packed);
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::lane_count(self.model)); ++i) {
    const Lane own{packed + i, ::robot::width_of(self.model)};
    staged::Lane_put_spatial(own, ::robot::yield_row, staged::force_in_parent(staged::pose_in(own), staged::Lane_spatial(own, ::robot::yield_row)));
  }
  staged::pack_loads(self.model, packed);
  staged::pack_reactions(self.model, packed);
  staged::with_room_9(self.of_joints + self.of_base, lambda_at_228{self.model, self.joints, self.velocity, found, packed, self.result});
}

void side_by_side_6(const std::vector<int>& group, const lambda_at_196& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_196_call(step, member);
    }
  }
}

void with_room_6(int size, const lambda_at_161& use) {
  {
    if (size > 128) {
      return staged::with_room_10(size, use);
    }
  }
  stage::code<double[128]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
}

void lambda_at_161_call(const lambda_at_161& self, stage::code<double*> own) {
  stage::name(own, "own");
  stage::code<double*> found = stage::named<double*>("found", own + (2 * self.n + self.model.positions));
  for (stage::code<int> first = stage::named("first", 0); stage::branch(first < self.count); first += ::robot::block_size) {
    stage::code<int> states = stage::named("states", stage::min(::robot::block_size, self.count - first));
    for (stage::code<int> i = stage::named("i", 0); stage::branch(i < states); ++i) {
      staged::write(staged::read_2(self.velocity + first + i, self.n, self.count), own, 1);
      staged::write(staged::read_2(self.acceleration + first + i, self.n, self.count), own + self.n, 1);
      staged::write(staged::read_2(self.position + first + i, self.model.positions, self.count), own + 2 * self.n, 1);
      stage::call<void>("robot_inverse_dynamics_derivatives($0, $1, $2, $3)", stage::cast<const double*>(own + 2 * self.n), stage::cast<const double*>(own), stage::cast<const double*>(own + self.n), found + i * self.size);
    }
    for (stage::code<int> k = stage::named("k", 0); stage::branch(k < self.size); ++k) {
      for (stage::code<int> i = stage::named("i", 0); stage::branch(i < states); ++i) {
        stage::at(self.result, k * self.count + first + i) = stage::at(found, i * self.size + k);
      }
    }
  }
}

void lambda_at_130_call(const lambda_at_130& self, int row) {
  std::vector<Eigen::Matrix<stage::code<double>, 3, 1, 0>> directions = std::vector<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(self.joints.size());
  Eigen::Matrix<stage::code<double>, 3, 1, 0> of_world = Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero());
  of_world(static_cast<long>(row)) = 1.0;
  for (int i = 0; i < ::robot::size_of(self.model); ++i) {
    const int parent = self.model.bodies[static_cast<unsigned long>(i)].parent;
    const Eigen::Matrix<stage::code<double>, 3, 1, 0> direction = parent < 0 ? of_world : directions[static_cast<unsigned long>(parent)];
    const Eigen::Matrix<stage::code<double>, 3, 1, 0> mounted = Eigen::Matrix<stage::code<double>, 3, 1, 0>(self.joints[static_cast<unsigned long>(i)].mount.rotation.transpose() * direction);
    directions[static_cast<unsigned long>(i)] = self.joints[static_cast<unsigned long>(i)].motion.rotation.transpose() * mounted;
    stage::code<double> start = stage::named("start", parent < 0 ? stage::cast<double>(0.0) : stage::load(self.numbers[static_cast<unsigned long>(12 * parent + 9 + row)]));
    self.numbers[static_cast<unsigned long>(12 * i + 9 + row)] = staged::plus_dot(staged::plus_dot(start, direction, self.joints[static_cast<unsigned long>(i)].mount.origin), mounted, self.joints[static_cast<unsigned long>(i)].motion.origin);
    const Eigen::Matrix<stage::code<double>, 3, 3, 0> link = stage::convert<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(self.model.bodies[static_cast<unsigned long>(i)].link.cast<double>());
    const Eigen::Matrix<stage::code<double>, 3, 1, 0> own = Eigen::Matrix<stage::code<double>, 3, 1, 0>(link.transpose() * directions[static_cast<unsigned long>(i)]);
    for (int k = 0; k < 3; ++k) {
      self.numbers[static_cast<unsigned long>(12 * i + 3 * k + row)] = own(static_cast<long>(k));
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
        force = staged::force_in_parent_2(self.joints[static_cast<unsigned long>(j)], force);
      }
    }
  }
  self.passed[static_cast<unsigned long>(i)] = staged::inertia_in_parent(self.joints[static_cast<unsigned long>(i)], composite);
}

void side_by_side_7(const std::vector<int>& group, const lambda_at_52& step) {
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
  self.passed[static_cast<unsigned long>(i)] = staged::force_in_parent_2(self.joints[static_cast<unsigned long>(i)], self.forces[static_cast<unsigned long>(i)]);
}

void side_by_side_8(const std::vector<int>& group, const lambda_at_94& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_94_call(step, member);
    }
  }
}

void side_by_side_9(const std::vector<int>& group, const lambda_at_108& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_108_call(step, member);
    }
  }
}

void with_room_7(int size, const lambda_at_69& use) {
  {
    if (size > 256) {
      return staged::with_room_11(size, use);
    }
  }
  stage::code<double[256]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

void pack_motions(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity, const std::vector<stage::code<double>>& acceleration, stage::code<double*> packed) {
  stage::name(packed, "packed");
  const int first = ::robot::first_in_lanes(model);
  const int width = ::robot::width_of(model);
  const Spatial lift = staged::lift_of(model, joints);
  const Lane base{stage::load(packed) + ::robot::lane_count(model), width};
  staged::Lane_put_spatial(base, 20, first == 1 ? static_cast<Spatial>(staged::spread(model, velocity)[0uL]) : Spatial());
  staged::Lane_put_spatial(base, 26, first == 1 ? staged::plus_2(staged::spread(model, acceleration)[0uL], lift) : static_cast<Spatial>(lift));
  for (int lane = 0; lane < ::robot::lane_count(model); ++lane) {
    const int k = model.velocities - ::robot::joint_count(model) + lane;
    stage::at(packed, 18 * width + lane) = k < model.velocities ? stage::load(velocity[static_cast<unsigned long>(k)]) : stage::cast<double>(0.0);
    stage::at(packed, (18 + 1) * width + lane) = k < model.velocities ? stage::load(acceleration[static_cast<unsigned long>(k)]) : stage::cast<double>(0.0);
  }
  for (int row = 0; row < 3; ++row) {
    std::vector<Eigen::Matrix<stage::code<double>, 3, 1, 0>> directions = std::vector<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(static_cast<unsigned long>(width), Eigen::Matrix<stage::code<double>, 3, 1, 0>(Eigen::Matrix<stage::code<double>, 3, 1, 0>::Zero()));
    std::vector<stage::code<double>> origins = std::vector<stage::code<double>>(static_cast<unsigned long>(width));
    directions[static_cast<unsigned long>(::robot::lane_count(model))](static_cast<long>(row)) = 1.0;
    for (int lane = 0; lane < ::robot::lane_count(model); ++lane) {
      if (lane < ::robot::joint_count(model)) {
        const Joint& joint = joints[static_cast<unsigned long>(first + lane)];
        const int parent = ::robot::lane_of(model, model.bodies[static_cast<unsigned long>(first + lane)].parent);
        directions[static_cast<unsigned long>(lane)] = staged::in_child(joint, directions[static_cast<unsigned long>(parent)]);
        origins[static_cast<unsigned long>(lane)] = staged::plus_dot(origins[static_cast<unsigned long>(parent)], directions[static_cast<unsigned long>(parent)], joint.mount.origin) + directions[static_cast<unsigned long>(lane)].z() * joint.motion.origin.z();
      }
      for (int k = 0; k < 3; ++k) {
        stage::at(packed, (0 + 3 * k + row) * width + lane) = directions[static_cast<unsigned long>(lane)](static_cast<long>(k));
      }
      stage::at(packed, (0 + 9 + row) * width + lane) = origins[static_cast<unsigned long>(lane)];
    }
  }
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::lane_count(model)); ++i) {
    const Lane own{packed + i, width};
    stage::code<double> turns = stage::named("turns", staged::by_lane(model, i, lambda_at_73{model}));
    const Eigen::Matrix<stage::code<double>, 3, 1, 0> along = staged::Lane_vector(own, 0 + 6);
    const Eigen::Matrix<stage::code<double>, 3, 1, 0> about = Eigen::Matrix<stage::code<double>, 3, 1, 0>(along * turns);
    const Spatial axis{static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(about), staged::plus_cross(Eigen::Matrix<stage::code<double>, 3, 1, 0>(along - about), staged::Lane_vector(own, 0 + 9), about)};
    staged::Lane_put_spatial(own, 12, axis);
    staged::Lane_put_spatial(own, 20, staged::times(axis, staged::Lane_number(own, 18)));
  }
  staged::add_parents(model, packed, 20, 6);
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::lane_count(model)); ++i) {
    const Lane own{packed + i, width};
    const Spatial axis = staged::Lane_spatial(own, 12);
    const Spatial drift = staged::cross_motion(staged::Lane_spatial(own, 20), axis);
    staged::Lane_put_spatial(own, 32, drift);
    staged::Lane_put_spatial(own, 26, staged::plus_2(staged::times(drift, staged::Lane_number(own, 18)), staged::times(axis, staged::Lane_number(own, 18 + 1))));
  }
  staged::add_parents(model, packed, 26, 6);
}

void pack_loads(const ::robot::Model& model, stage::code<double*> packed) {
  stage::name(packed, "packed");
  const int width = ::robot::width_of(model);
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::lane_count(model)); ++i) {
    const Lane own{packed + i, width};
    Inertia inertia;
    inertia.mass = staged::by_lane_2(model, i, lambda_at_116{model});
    for (int k = 0; k < 3; ++k) {
      inertia.first_moment(static_cast<long>(k)) = staged::by_lane_3(model, i, lambda_at_118{model, k});
      for (int j = 0; j <= k; ++j) {
        inertia.second_moment(static_cast<long>(k), static_cast<long>(j)) = staged::by_lane_4(model, i, lambda_at_121{model, k, j});
      }
    }
    inertia.second_moment = staged::symmetric_2(inertia.second_moment);
    staged::put_inertia(own, staged::inertia_in_parent_2(staged::pose_in(own), inertia));
  }
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::lane_count(model)); ++i) {
    const Lane own{packed + i, width};
    staged::pack_load(own, staged::inertia_in(own, staged::by_lane_5(model, i, lambda_at_129{model})));
  }
  if (::robot::first_in_lanes(model) == 1) {
    const Lane base{stage::load(packed) + ::robot::lane_count(model), width};
    staged::put_inertia(base, staged::inertia_of(model.bodies[0uL].inertia));
    staged::pack_load(base, staged::inertia_of(model.bodies[0uL].inertia));
  }
  staged::add_children(model, packed, 38, 65 - 38);
}

void pack_reactions(const ::robot::Model& model, stage::code<double*> packed) {
  stage::name(packed, "packed");
  const int width = ::robot::width_of(model);
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::lane_count(model)); ++i) {
    const Lane own{packed + i, width};
    stage::code<double> mass = stage::named("mass", staged::by_lane_6(model, i, lambda_at_164{model}));
    const Spatial axis = staged::Lane_spatial(own, 12);
    const Spatial drift = staged::Lane_spatial(own, 32);
    staged::Lane_put_spatial(own, 71, staged::times_3(staged::inertia_in(own, mass), axis));
    staged::Lane_put_vector(own, 77, staged::coriolis_seen_in(own, axis));
    staged::Lane_put_spatial(own, 86, staged::plus_gain(Spatial(), own, mass, staged::plus_2(drift, drift), axis.angular));
  }
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::lane_count(model)); ++i) {
    const Lane own{packed + i, width};
    stage::code<double> mass = stage::named("mass", staged::by_lane_7(model, i, lambda_at_173{model}));
    const Spatial axis = staged::Lane_spatial(own, 12);
    const Spatial drift = staged::Lane_spatial(own, 32);
    const Spatial force = staged::Lane_spatial(own, 59);
    const Spatial by_position = staged::plus_cross_motion(staged::cross_motion(staged::Lane_spatial(own, 26), axis), staged::Lane_spatial(own, 20), drift);
    staged::Lane_put_spatial(own, 65, by_position);
    staged::Lane_put(own, 92, staged::dot(axis, force));
    staged::Lane_put_spatial(own, 80, staged::plus_gain(staged::cross_force(axis, force), own, mass, by_position, drift.angular));
  }
}

void unpack_derivatives(const ::robot::Model& model, const std::vector<Sway>& sways, stage::code<double*> packed, stage::code<double*> result) {
  stage::name(packed, "packed");
  stage::name(result, "result");
  const int n = model.velocities;
  const int base = ::robot::base_axes(model);
  const int width = ::robot::width_of(model);
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::joint_count(model)); ++i) {
    stage::at(result, base + i) = stage::at(packed, 92 * width + i);
  }
  const lambda_at_28 put = lambda_at_28{n};
  {
    const stage::budget budget(466);
    for (int matrix = 0; matrix < 3; ++matrix) {
      for (stage::code<int> i = stage::named("i", base * n); stage::branch(i < n * n); ++i) {
        stage::at(result, n + matrix * n * n + i) = 0.0;
      }
    }
  }
  stage::code<double*> corner = stage::named<double*>("corner", result + (n + base * n + base));
  const ::robot::Blocks carried = ::robot::blocks_of(model, true);
  const ::robot::Blocks carrying = ::robot::blocks_of(model, false);
  const std::vector<int> carried_places = ::robot::places_in_matrix(carried, n);
  const std::vector<int> carrying_places = ::robot::places_in_matrix(carrying, n);
  staged::for_each_carried(model, carried, packed, lambda_at_36{carried, put, corner, carried_places});
  staged::for_each_carrying(model, carrying, 71, packed, lambda_at_40{carrying, corner, carrying_places, n});
  if (base == 0) {
    return;
  }
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::joint_count(model)); ++i) {
    const Lane own{packed + i, width};
    const Spatial momentum = staged::Lane_spatial(own, 71);
    const Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis = staged::Lane_vector(own, 77);
    for (int k = 0; k < base; ++k) {
      staged::lambda_at_28_call(put, staged::carried_entries(sways[static_cast<unsigned long>(k)], momentum, coriolis), result + (n + k * n + base) + i);
    }
  }
  for (stage::code<int> i = stage::named("i", 0); stage::branch(stage::load(i) < ::robot::joint_count(model)); ++i) {
    const Lane own{packed + i, width};
    stage::code<double*> column = stage::named<double*>("column", result + (n + (base + i) * n));
    {
      stage::unrolled loop_2(483);
      for (int k = 0; k < base; ++k) {
        loop_2.trip();
        stage::at(column, k) = staged::Lane_number(own, 80 + model.axes[static_cast<unsigned long>(k)].component);
      }
    }
    {
      stage::unrolled loop_2(485);
      for (int k = 0; k < base; ++k) {
        loop_2.trip();
        stage::at(column, n * n + k) = staged::Lane_number(own, 86 + model.axes[static_cast<unsigned long>(k)].component);
      }
    }
    {
      stage::unrolled loop_2(487);
      for (int k = 0; k < base; ++k) {
        loop_2.trip();
        stage::at(column, 2 * n * n + k) = staged::Lane_number(own, 71 + model.axes[static_cast<unsigned long>(k)].component);
      }
    }
  }
  for (int row = 0; row < base; ++row) {
    stage::at(result, row) = stage::at(stage::load(packed), (59 + model.axes[static_cast<unsigned long>(row)].component) * width + ::robot::lane_count(model));
    for (int k = 0; k < base; ++k) {
      staged::lambda_at_28_call(put, staged::base_entries(model, sways[static_cast<unsigned long>(k)], row, packed), result + (n + k * n + row));
    }
  }
}

std::vector<Sway> sways_of_base(const ::robot::Model& model, const std::vector<Joint>& joints, const std::vector<stage::code<double>>& velocity) {
  std::vector<Sway> sways;
  for (int k = 0; k < ::robot::base_axes(model); ++k) {
    sways.push_back(staged::sway_of(staged::unit_motion(model.axes[static_cast<unsigned long>(k)].component), Spatial(), staged::lift_of(model, joints), staged::spread(model, velocity)[0uL]));
  }
  return sways;
}

void side_by_side_10(const std::vector<int>& group, const lambda_at_99& step) {
  {
    const std::vector<int>& range = group;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    stage::in_lanes loop;
    for (; i < count; ++i) {
      loop.trip();
      const int member = range[i];
      staged::lambda_at_99_call(step, member);
    }
  }
}

void lambda_at_117_call(const lambda_at_117& self, int body) {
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

void with_room_8(int size, const lambda_at_216& use) {
  {
    if (size > 256) {
      return staged::with_room_12(size, use);
    }
  }
  stage::code<double[256]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void pack_yields(const ::robot::Model& model, const Articulation& found, stage::code<double*> packed) {
  stage::name(packed, "packed");
  const int n = model.velocities;
  const int base = ::robot::base_axes(model);
  const int width = ::robot::width_of(model);
  for (int lane = 0; lane < ::robot::lane_count(model); ++lane) {
    staged::Lane_put_spatial(Lane{packed + lane, width}, ::robot::yield_row, base + lane < n ? static_cast<Spatial>(found.responses[static_cast<unsigned long>(base + lane)].yield) : Spatial());
  }
}

void Lane_put_spatial(const Lane& self, int row, const Spatial& both) {
  for (int i = 0; i < 6; ++i) {
    staged::Lane_put(self, row + i, staged::component_of(both, i));
  }
}

Spatial force_in_parent(const Transform& x, const Spatial& force) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> linear = Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * force.linear);
  return Spatial{staged::plus_cross(Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * force.angular), x.origin, linear), static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(linear)};
}

Transform pose_in(const Lane& lane) {
  return Transform{staged::Lane_matrix(lane, 0), staged::Lane_vector(lane, 0 + 9)};
}

Spatial Lane_spatial(const Lane& self, int row) {
  return Spatial{staged::Lane_vector(self, row + 3), staged::Lane_vector(self, row)};
}

void with_room_9(int size, const lambda_at_228& use) {
  {
    if (size > 64) {
      return staged::with_room_13(size, use);
    }
  }
  stage::code<double[64]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void lambda_at_196_call(const lambda_at_196& self, int row) {
  std::vector<stage::code<double>> unit = std::vector<stage::code<double>>(static_cast<unsigned long>(self.n));
  unit[static_cast<unsigned long>(row)] = 1.0;
  const std::vector<stage::code<double>> yield = staged::solve(self.couplings, self.factors, unit);
  for (int i = 0; i < self.n; ++i) {
    self.inverse[static_cast<unsigned long>(i * self.n + row)] = yield[static_cast<unsigned long>(i)];
  }
}

void with_room_10(int size, const lambda_at_161& use) {
  {
    if (size > 256) {
      return staged::with_room_14(size, use);
    }
  }
  stage::code<double[256]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
}

stage::code<double> plus_dot(stage::code<double> sum, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& a, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& b) {
  stage::name(sum, "sum");
  return sum + a(0L) * b(0L) + a(1L) * b(1L) + a(2L) * b(2L);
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
  return staged::plus_product(Spatial{}, inertia, motion);
}

Spatial force_in_parent_2(const Joint& joint, const Spatial& force) {
  return staged::force_in_parent(joint.mount, staged::force_in_parent(joint.motion, force));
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

void lambda_at_94_call(const lambda_at_94& self, int i) {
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
  self.forces[static_cast<unsigned long>(i)] = staged::force_in_parent_2(self.joints[static_cast<unsigned long>(i)], self.forces[static_cast<unsigned long>(i)]);
}

void lambda_at_108_call(const lambda_at_108& self, int i) {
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

void with_room_11(int size, const lambda_at_69& use) {
  {
    if (size > 512) {
      return staged::with_room_15(size, use);
    }
  }
  stage::code<double[512]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

Spatial lift_of(const ::robot::Model& model, const std::vector<Joint>& joints) {
  Spatial lift;
  lift.linear.z() = ::robot::gravity;
  return ::robot::first_in_lanes(model) == 1 ? staged::motion_in_child(joints[0uL], lift) : static_cast<Spatial>(lift);
}

Eigen::Matrix<stage::code<double>, 3, 1, 0> in_child(const Joint& joint, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& vector) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> mounted = Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.mount.rotation.transpose() * vector);
  return Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.motion.rotation.transpose() * mounted);
}

stage::code<double> by_lane(const ::robot::Model& model, stage::code<int> lane, const lambda_at_73& property) {
  stage::name(lane, "lane");
  std::vector<double> table;
  for (int i = ::robot::first_in_lanes(model); i < ::robot::size_of(model); ++i) {
    table.push_back(static_cast<double>(staged::lambda_at_73_call(property, i)));
  }
  table.resize(static_cast<unsigned long>(::robot::lane_count(model)), table.back());
  if (::std::ranges::count(table, table[0uL]) == std::ssize(table)) {
    return table[0uL];
  }
  return stage::at(stage::table(table, "table"), lane);
}

Eigen::Matrix<stage::code<double>, 3, 1, 0> Lane_vector(const Lane& self, int row) {
  return Eigen::Matrix<stage::code<double>, 3, 1, 0>(staged::Lane_number(self, row), staged::Lane_number(self, row + 1), staged::Lane_number(self, row + 2));
}

Eigen::Matrix<stage::code<double>, 3, 1, 0> plus_cross(Eigen::Matrix<stage::code<double>, 3, 1, 0> sum, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& a, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& b) {
  for (int i = 0; i < 3; ++i) {
    sum(static_cast<long>(i)) = sum(static_cast<long>(i)) + a(static_cast<long>((i + 1) % 3)) * b(static_cast<long>((i + 2) % 3)) - a(static_cast<long>((i + 2) % 3)) * b(static_cast<long>((i + 1) % 3));
  }
  return std::move(sum);
}

stage::code<double> Lane_number(const Lane& self, int row) {
  return stage::at(self.start, row * self.width);
}

void add_parents(const ::robot::Model& model, stage::code<double*> packed, int first_row, int rows) {
  stage::name(packed, "packed");
  for (stage::code<int> row = stage::named<int>("row", first_row); stage::branch(row < first_row + rows); ++row) {
    stage::code<double*> numbers = stage::named<double*>("numbers", stage::load(packed) + stage::load(row) * ::robot::width_of(model));
    std::vector<stage::code<double>> sums = std::vector<stage::code<double>>(static_cast<unsigned long>(::robot::width_of(model)));
    sums[static_cast<unsigned long>(::robot::lane_count(model))] = stage::load(stage::at(stage::load(numbers), ::robot::lane_count(model)));
    for (int lane = 0; lane < ::robot::joint_count(model); ++lane) {
      sums[static_cast<unsigned long>(lane)] = stage::load(stage::at(numbers, lane)) + sums[static_cast<unsigned long>(::robot::lane_of(model, model.bodies[static_cast<unsigned long>(::robot::first_in_lanes(model) + lane)].parent))];
      stage::at(numbers, lane) = sums[static_cast<unsigned long>(lane)];
    }
  }
}

Spatial cross_motion(const Spatial& v, const Spatial& motion) {
  return staged::plus_cross_motion(Spatial{}, v, motion);
}

stage::code<double> by_lane_2(const ::robot::Model& model, stage::code<int> lane, const lambda_at_116& property) {
  stage::name(lane, "lane");
  std::vector<double> table;
  for (int i = ::robot::first_in_lanes(model); i < ::robot::size_of(model); ++i) {
    table.push_back(staged::lambda_at_116_call(property, i));
  }
  table.resize(static_cast<unsigned long>(::robot::lane_count(model)), table.back());
  if (::std::ranges::count(table, table[0uL]) == std::ssize(table)) {
    return table[0uL];
  }
  return stage::at(stage::table(table, "table"), lane);
}

stage::code<double> by_lane_3(const ::robot::Model& model, stage::code<int> lane, const lambda_at_118& property) {
  stage::name(lane, "lane");
  std::vector<double> table;
  for (int i = ::robot::first_in_lanes(model); i < ::robot::size_of(model); ++i) {
    table.push_back(staged::lambda_at_118_call(property, i));
  }
  table.resize(static_cast<unsigned long>(::robot::lane_count(model)), table.back());
  if (::std::ranges::count(table, table[0uL]) == std::ssize(table)) {
    return table[0uL];
  }
  return stage::at(stage::table(table, "table"), lane);
}

stage::code<double> by_lane_4(const ::robot::Model& model, stage::code<int> lane, const lambda_at_121& property) {
  stage::name(lane, "lane");
  std::vector<double> table;
  for (int i = ::robot::first_in_lanes(model); i < ::robot::size_of(model); ++i) {
    table.push_back(staged::lambda_at_121_call(property, i));
  }
  table.resize(static_cast<unsigned long>(::robot::lane_count(model)), table.back());
  if (::std::ranges::count(table, table[0uL]) == std::ssize(table)) {
    return table[0uL];
  }
  return stage::at(stage::table(table, "table"), lane);
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0> lower) {
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < i; ++j) {
      lower(static_cast<long>(j), static_cast<long>(i)) = lower(static_cast<long>(i), static_cast<long>(j));
    }
  }
  return std::move(lower);
}

void put_inertia(const Lane& lane, const Inertia& inertia) {
  staged::Lane_put_vector(lane, 38, inertia.first_moment);
  staged::Lane_put_symmetric_matrix(lane, 41, inertia.second_moment);
}

Inertia inertia_in_parent_2(const Transform& x, const Inertia& inertia) {
  return staged::shifted(x.origin, Inertia{inertia.mass, Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation * inertia.first_moment), staged::turned_2(x.rotation, inertia.second_moment)});
}

void pack_load(const Lane& lane, const Inertia& inertia) {
  const Load load = staged::load_of(inertia, staged::Lane_spatial(lane, 20), staged::Lane_spatial(lane, 26));
  staged::Lane_put_matrix(lane, 47, Eigen::Matrix<stage::code<double>, 3, 3, 0>(load.second_moment_rate - staged::skew(load.momentum.angular)));
  staged::Lane_put_vector(lane, 56, Eigen::Matrix<stage::code<double>, 3, 1, 0>(load.momentum.linear + load.momentum.linear));
  staged::Lane_put_spatial(lane, 59, load.force);
}

Inertia inertia_in(const Lane& lane, stage::code<double> mass) {
  stage::name(mass, "mass");
  return Inertia{mass, staged::Lane_vector(lane, 38), staged::Lane_symmetric_matrix(lane, 41)};
}

stage::code<double> by_lane_5(const ::robot::Model& model, stage::code<int> lane, const lambda_at_129& property) {
  stage::name(lane, "lane");
  std::vector<double> table;
  for (int i = ::robot::first_in_lanes(model); i < ::robot::size_of(model); ++i) {
    table.push_back(staged::lambda_at_129_call(property, i));
  }
  table.resize(static_cast<unsigned long>(::robot::lane_count(model)), table.back());
  if (::std::ranges::count(table, table[0uL]) == std::ssize(table)) {
    return table[0uL];
  }
  return stage::at(stage::table(table, "table"), lane);
}

void add_children(const ::robot::Model& model, stage::code<double*> packed, int first_row, int rows) {
  stage::name(packed, "packed");
  for (stage::code<int> row = stage::named<int>("row", first_row); stage::branch(row < first_row + rows); ++row) {
    stage::code<double*> numbers = stage::named<double*>("numbers", stage::load(packed) + stage::load(row) * ::robot::width_of(model));
    std::vector<stage::code<double>> sums = std::vector<stage::code<double>>(model.bodies.size());
    for (int i = ::robot::size_of(model) - 1; i >= 0; --i) {
      sums[static_cast<unsigned long>(i)] = stage::at(stage::load(numbers), ::robot::lane_of(model, i));
      {
        const std::vector<int>& range = model.bodies[static_cast<unsigned long>(i)].children;
        unsigned long count = range.size();
        unsigned long i_2 = 0uL;
        for (; i_2 < count; ++i_2) {
          const int child = range[i_2];
          sums[static_cast<unsigned long>(i)] += sums[static_cast<unsigned long>(child)];
        }
      }
      if (!model.bodies[static_cast<unsigned long>(i)].children.empty()) {
        stage::at(stage::load(numbers), ::robot::lane_of(model, i)) = stage::load(sums[static_cast<unsigned long>(i)]);
      }
    }
  }
}

stage::code<double> by_lane_6(const ::robot::Model& model, stage::code<int> lane, const lambda_at_164& property) {
  stage::name(lane, "lane");
  std::vector<double> table;
  for (int i = ::robot::first_in_lanes(model); i < ::robot::size_of(model); ++i) {
    table.push_back(staged::lambda_at_164_call(property, i));
  }
  table.resize(static_cast<unsigned long>(::robot::lane_count(model)), table.back());
  if (::std::ranges::count(table, table[0uL]) == std::ssize(table)) {
    return table[0uL];
  }
  return stage::at(stage::table(table, "table"), lane);
}

void Lane_put_vector(const Lane& self, int row, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& v) {
  for (int i = 0; i < 3; ++i) {
    staged::Lane_put(self, row + i, v(static_cast<long>(i)));
  }
}

Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis_seen_in(const Lane& lane, const Spatial& motion) {
  return staged::plus_cross(Eigen::Matrix<stage::code<double>, 3, 1, 0>(staged::Lane_matrix(lane, 47).transpose() * motion.angular), staged::Lane_vector(lane, 56), motion.linear);
}

Spatial plus_gain(const Spatial& force, const Lane& lane, stage::code<double> mass, const Spatial& acceleration, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& spin) {
  stage::name(mass, "mass");
  const Spatial turning{staged::plus_product_2(force.angular, staged::Lane_matrix(lane, 47), spin), staged::plus_cross(force.linear, spin, staged::Lane_vector(lane, 56))};
  return staged::plus_product(turning, staged::inertia_in(lane, mass), acceleration);
}

stage::code<double> by_lane_7(const ::robot::Model& model, stage::code<int> lane, const lambda_at_173& property) {
  stage::name(lane, "lane");
  std::vector<double> table;
  for (int i = ::robot::first_in_lanes(model); i < ::robot::size_of(model); ++i) {
    table.push_back(staged::lambda_at_173_call(property, i));
  }
  table.resize(static_cast<unsigned long>(::robot::lane_count(model)), table.back());
  if (::std::ranges::count(table, table[0uL]) == std::ssize(table)) {
    return table[0uL];
  }
  return stage::at(stage::table(table, "table"), lane);
}

Spatial plus_cross_motion(const Spatial& sum, const Spatial& v, const Spatial& motion) {
  return Spatial{staged::plus_cross(sum.angular, v.angular, motion.angular), staged::plus_cross(staged::plus_cross(sum.linear, v.angular, motion.linear), v.linear, motion.angular)};
}

void Lane_put(const Lane& self, int row, stage::code<double> value) {
  stage::name(value, "value");
  stage::at(self.start, row * self.width) = value;
}

stage::code<double> dot(const Spatial& motion, const Spatial& force) {
  return staged::plus_dot(stage::second<double>(motion.angular.dot(force.angular)), motion.linear, force.linear);
}

Spatial cross_force(const Spatial& v, const Spatial& force) {
  return Spatial{staged::plus_cross(v.angular.cross(force.angular), v.linear, force.linear), v.angular.cross(force.linear)};
}

void for_each_carried(const ::robot::Model& model, const ::robot::Blocks& blocks, stage::code<double*> packed, const lambda_at_36& step) {
  stage::name(packed, "packed");
  for (stage::code<int> at = stage::named("at", 0); stage::branch(stage::load(at) < std::ssize(blocks.rows)); ++at) {
    stage::code<int> column = stage::named("column", stage::cast<int>(stage::at(stage::table(blocks.columns, "columns"), at)));
    stage::code<int> first_row = stage::named("first_row", stage::cast<int>(stage::at(stage::table(blocks.rows, "rows"), at)));
    const Lane own{packed + column, ::robot::width_of(model)};
    const Spatial axis = staged::Lane_spatial(own, 12);
    const Spatial drift = staged::Lane_spatial(own, 32);
    const Spatial by_position = staged::Lane_spatial(own, 65);
    stage::keep_loop("omp simd");
    for (stage::code<int> i = stage::named("i", 0); stage::branch(i < ::robot::block_size); ++i) {
      const Lane row{packed + first_row + i, ::robot::width_of(model)};
      const Spatial momentum = staged::Lane_spatial(row, 71);
      const Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis = staged::Lane_vector(row, 77);
      staged::lambda_at_36_call(step, Entries{staged::plus_dot(staged::dot(by_position, momentum), drift.angular, coriolis), staged::plus_dot(2.0 * staged::dot(drift, momentum), axis.angular, coriolis), staged::dot(axis, momentum)}, at, i);
    }
  }
}

void for_each_carrying(const ::robot::Model& model, const ::robot::Blocks& blocks, int third_row, stage::code<double*> packed, const lambda_at_40& step) {
  stage::name(packed, "packed");
  for (stage::code<int> at = stage::named("at", 0); stage::branch(stage::load(at) < std::ssize(blocks.rows)); ++at) {
    stage::code<int> column = stage::named("column", stage::cast<int>(stage::at(stage::table(blocks.columns, "columns"), at)));
    stage::code<int> first_row = stage::named("first_row", stage::cast<int>(stage::at(stage::table(blocks.rows, "rows"), at)));
    const Lane own{packed + column, ::robot::width_of(model)};
    const Spatial by_position = staged::Lane_spatial(own, 80);
    const Spatial by_velocity = staged::Lane_spatial(own, 86);
    const Spatial third = staged::Lane_spatial(own, third_row);
    stage::keep_loop("omp simd");
    for (stage::code<int> i = stage::named("i", 0); stage::branch(i < ::robot::block_size); ++i) {
      const Spatial axis = staged::Lane_spatial(Lane{packed + first_row + i, ::robot::width_of(model)}, 12);
      staged::lambda_at_40_call(step, Entries{staged::dot(axis, by_position), staged::dot(axis, by_velocity), staged::dot(axis, third)}, at, i);
    }
  }
}

void lambda_at_28_call(const lambda_at_28& self, const Entries& entries, stage::code<double*> place) {
  stage::name(place, "place");
  stage::at(place, 0) = entries.by_position, stage::at(place, self.n * self.n) = entries.by_velocity, stage::at(place, 2 * self.n * self.n) = entries.mass;
}

Entries carried_entries(const Sway& sway, const Spatial& momentum, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& coriolis) {
  return Entries{staged::plus_dot(staged::dot(sway.acceleration_by_position, momentum), sway.velocity_by_position.angular, coriolis), staged::plus_dot(staged::dot(sway.acceleration_by_velocity, momentum), sway.axis.angular, coriolis), staged::dot(sway.axis, momentum)};
}

Entries base_entries(const ::robot::Model& model, const Sway& sway, int row, stage::code<double*> packed) {
  stage::name(packed, "packed");
  const Lane base{stage::load(packed) + ::robot::lane_count(model), ::robot::width_of(model)};
  const Inertia inertia = staged::inertia_in(base, ::robot::mass_carried_by(model, 0));
  const Spatial axis = staged::unit_motion(model.axes[static_cast<unsigned long>(row)].component);
  return staged::carried_entries(sway, staged::times_3(inertia, axis), staged::coriolis_seen_in(base, axis));
}

Sway sway_of(const Spatial& axis, const Spatial& carried, const Spatial& pushed, const Spatial& velocity) {
  const Spatial drift = staged::cross_motion(carried, axis);
  return Sway{static_cast<Spatial>(axis), static_cast<Spatial>(drift), staged::plus_cross_motion(staged::cross_motion(pushed, axis), carried, drift), staged::plus_2(drift, staged::cross_motion(velocity, axis))};
}

void lambda_at_99_call(const lambda_at_99& self, int i) {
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
      self.sways[static_cast<unsigned long>(k)] = staged::sway_of(staged::unit_motion(self.model.axes[static_cast<unsigned long>(k)].component), carried, pushed, self.v[static_cast<unsigned long>(i)]);
    }
  }
}

Load load_of(const Inertia& inertia, const Spatial& v, const Spatial& a) {
  const Spatial momentum = staged::times_3(inertia, v);
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> turning = Eigen::Matrix<stage::code<double>, 3, 3, 0>(staged::skew(v.angular) * inertia.second_moment);
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> mirrored = Eigen::Matrix<stage::code<double>, 3, 3, 0>(turning.transpose());
  return Load{static_cast<Inertia>(inertia), staged::symmetric_2(Eigen::Matrix<stage::code<double>, 3, 3, 0>(turning + mirrored + staged::shift_of(v.linear, inertia.first_moment))), static_cast<Spatial>(momentum), staged::plus_product(staged::cross_force(v, momentum), inertia, a)};
}

Load plus_3(const Load& a, const Load& b) {
  return Load{staged::plus(a.inertia, b.inertia), Eigen::Matrix<stage::code<double>, 3, 3, 0>(a.second_moment_rate + b.second_moment_rate), staged::plus_2(a.momentum, b.momentum), staged::plus_2(a.force, b.force)};
}

Reaction reaction_of(const Load& load, const Sway& sway) {
  return Reaction{staged::times_3(load.inertia, sway.axis), staged::coriolis_seen_by(load, sway.axis), staged::plus_2(staged::plus_2(staged::times_3(load.inertia, sway.acceleration_by_position), staged::coriolis_2(load, sway.velocity_by_position.angular)), staged::cross_force(sway.axis, load.force)), staged::plus_2(staged::times_3(load.inertia, sway.acceleration_by_velocity), staged::coriolis_2(load, sway.axis.angular))};
}

Reaction reaction_in_parent(const Joint& joint, const Reaction& reaction) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> mounted = Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.motion.rotation * reaction.coriolis);
  return Reaction{staged::force_in_parent_2(joint, reaction.momentum), Eigen::Matrix<stage::code<double>, 3, 1, 0>(joint.mount.rotation * mounted), staged::force_in_parent_2(joint, reaction.force_by_position), staged::force_in_parent_2(joint, reaction.force_by_velocity)};
}

Load load_in_parent(const Joint& joint, const Load& load) {
  const Inertia rate{stage::code<double>(0.0), static_cast<Eigen::Matrix<stage::code<double>, 3, 1, 0>>(load.momentum.linear), static_cast<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(load.second_moment_rate)};
  return Load{staged::inertia_in_parent(joint, load.inertia), static_cast<Eigen::Matrix<stage::code<double>, 3, 3, 0>>(staged::inertia_in_parent(joint, rate).second_moment), staged::force_in_parent_2(joint, load.momentum), staged::force_in_parent_2(joint, load.force)};
}

void with_room_12(int size, const lambda_at_216& use) {
  {
    if (size > 512) {
      return staged::with_room_16(size, use);
    }
  }
  stage::code<double[512]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> Lane_matrix(const Lane& self, int row) {
  Eigen::Matrix<stage::code<double>, 3, 3, 0> m;
  for (int i = 0; i < 9; ++i) {
    m(static_cast<long>(i)) = staged::Lane_number(self, row + i);
  }
  return m;
}

void with_room_13(int size, const lambda_at_228& use) {
  {
    if (size > 128) {
      return staged::with_room_17(size, use);
    }
  }
  stage::code<double[128]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void lambda_at_228_call(const lambda_at_228& self, stage::code<double*> entries) {
  stage::name(entries, "entries");
  staged::unpack_forward_derivatives(self.model, staged::sways_of_base(self.model, self.joints, self.velocity), self.found.responses, self.packed, entries, self.result + self.model.velocities);
}

void with_room_14(int size, const lambda_at_161& use) {
  {
    if (size > 512) {
      return staged::with_room_18(size, use);
    }
  }
  stage::code<double[512]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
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

Spatial plus_product(const Spatial& sum, const Inertia& inertia, const Spatial& motion) {
  return Spatial{staged::plus_cross(staged::plus_product_2(sum.angular, inertia.second_moment, motion.angular), inertia.first_moment, motion.linear), staged::plus_cross(Eigen::Matrix<stage::code<double>, 3, 1, 0>(sum.linear + motion.linear * inertia.mass), motion.angular, inertia.first_moment)};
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
  return Response{excess * inverse, static_cast<Spatial>(yield), inverse};
}

Articulated articulated_in_parent(const Joint& joint, const Articulated& inertia) {
  const Articulated moved = staged::shifted_2(joint.motion.origin, Articulated{staged::turned(joint.angle, inertia.angular), staged::turned(joint.angle, inertia.mixed), staged::turned(joint.angle, inertia.linear)});
  const Eigen::Matrix<stage::code<double>, 3, 3, 0>& mount = joint.mount.rotation;
  return staged::shifted_2(joint.mount.origin, Articulated{staged::turned_2(mount, moved.angular), staged::turned_2(mount, moved.mixed), staged::turned_2(mount, moved.linear)});
}

Spatial motion_in_child(const Joint& joint, const Spatial& motion) {
  return staged::motion_in_child_2(joint.motion, staged::motion_in_child_2(joint.mount, motion));
}

void with_room_15(int size, const lambda_at_69& use) {
  {
    if (size > 1024) {
      return staged::with_room_19(size, use);
    }
  }
  stage::code<double[1024]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

bool lambda_at_73_call(const lambda_at_73& self, int body) {
  return self.model.bodies[static_cast<unsigned long>(body)].kind == ::robot::Kind::Hinge;
}

double lambda_at_116_call(const lambda_at_116& self, int body) {
  return self.model.bodies[static_cast<unsigned long>(body)].inertia.mass;
}

double lambda_at_118_call(const lambda_at_118& self, int body) {
  return self.model.bodies[static_cast<unsigned long>(body)].inertia.first_moment(static_cast<long>(self.k));
}

double lambda_at_121_call(const lambda_at_121& self, int body) {
  return self.model.bodies[static_cast<unsigned long>(body)].inertia.second_moment(static_cast<long>(self.k), static_cast<long>(self.j));
}

void Lane_put_symmetric_matrix(const Lane& self, int row, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m) {
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j) {
      staged::Lane_put(self, row++, m(static_cast<long>(i), static_cast<long>(j)));
    }
  }
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> turned_2(const Eigen::Matrix<stage::code<double>, 3, 3, 0>& rotation, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m) {
  const Eigen::Matrix<stage::code<double>, 3, 3, 0> half_turned = Eigen::Matrix<stage::code<double>, 3, 3, 0>(rotation * m);
  return Eigen::Matrix<stage::code<double>, 3, 3, 0>(half_turned * rotation.transpose());
}

void Lane_put_matrix(const Lane& self, int row, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m) {
  for (int i = 0; i < 9; ++i) {
    staged::Lane_put(self, row + i, m(static_cast<long>(i)));
  }
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> skew(const Eigen::Matrix<stage::code<double>, 3, 1, 0>& v) {
  Eigen::Matrix<stage::code<double>, 3, 3, 0> m = Eigen::Matrix<stage::code<double>, 3, 3, 0>(Eigen::Matrix<stage::code<double>, 3, 3, 0>::Zero());
  for (int i = 0; i < 3; ++i) {
    m(static_cast<long>((i + 2) % 3), static_cast<long>((i + 1) % 3)) = v(static_cast<long>(i));
    m(static_cast<long>((i + 1) % 3), static_cast<long>((i + 2) % 3)) = -v(static_cast<long>(i));
  }
  return m;
}

Eigen::Matrix<stage::code<double>, 3, 3, 0> Lane_symmetric_matrix(const Lane& self, int row) {
  Eigen::Matrix<stage::code<double>, 3, 3, 0> m;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j) {
      m(static_cast<long>(i), static_cast<long>(j)) = staged::Lane_number(self, row++);
    }
  }
  return staged::symmetric_2(m);
}

double lambda_at_129_call(const lambda_at_129& self, int body) {
  return self.model.bodies[static_cast<unsigned long>(body)].inertia.mass;
}

double lambda_at_164_call(const lambda_at_164& self, int body) {
  return ::robot::mass_carried_by(self.model, body);
}

Eigen::Matrix<stage::code<double>, 3, 1, 0> plus_product_2(Eigen::Matrix<stage::code<double>, 3, 1, 0> sum, const Eigen::Matrix<stage::code<double>, 3, 3, 0>& m, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& v) {
  for (int i = 0; i < 3; ++i) {
    sum(static_cast<long>(i)) = sum(static_cast<long>(i)) + m(static_cast<long>(i), 0L) * v(0L) + m(static_cast<long>(i), 1L) * v(1L) + m(static_cast<long>(i), 2L) * v(2L);
  }
  return std::move(sum);
}

double lambda_at_173_call(const lambda_at_173& self, int body) {
  return ::robot::mass_carried_by(self.model, body);
}

void lambda_at_36_call(const lambda_at_36& self, const Entries& own, stage::code<int> at, stage::code<int> i) {
  stage::name(at, "at");
  stage::name(i, "i");
  stage::code<double> mask = stage::named<double>("mask", stage::at(stage::table(self.carried.masks, "masks"), at * ::robot::block_size + i));
  staged::lambda_at_28_call(self.put, Entries{mask * own.by_position, mask * own.by_velocity, mask * own.mass}, self.corner + stage::at(stage::table(self.carried_places, "carried_places"), at) + i);
}

void lambda_at_40_call(const lambda_at_40& self, const Entries& own, stage::code<int> at, stage::code<int> i) {
  stage::name(at, "at");
  stage::name(i, "i");
  stage::code<double> mask = stage::named<double>("mask", stage::at(stage::table(self.carrying.masks, "masks"), at * ::robot::block_size + i));
  stage::code<double*> sums = stage::named<double*>("sums", self.corner + stage::at(stage::table(self.carrying_places, "carrying_places"), at) + i);
  stage::at(sums, 0) += mask * own.by_position, stage::at(sums, self.n * self.n) += mask * own.by_velocity, stage::at(sums, 2 * self.n * self.n) += mask * own.mass;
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

Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis_seen_by(const Load& load, const Spatial& motion) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> twice = Eigen::Matrix<stage::code<double>, 3, 1, 0>(motion.linear + motion.linear);
  return Eigen::Matrix<stage::code<double>, 3, 1, 0>(load.second_moment_rate * motion.angular + load.momentum.angular.cross(motion.angular) + load.momentum.linear.cross(twice));
}

Spatial coriolis_2(const Load& load, const Eigen::Matrix<stage::code<double>, 3, 1, 0>& spin) {
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> twice = Eigen::Matrix<stage::code<double>, 3, 1, 0>(spin + spin);
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(load.second_moment_rate * spin + spin.cross(load.momentum.angular)), twice.cross(load.momentum.linear)};
}

void with_room_16(int size, const lambda_at_216& use) {
  {
    if (size > 1024) {
      return staged::with_room_20(size, use);
    }
  }
  stage::code<double[1024]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void with_room_17(int size, const lambda_at_228& use) {
  {
    if (size > 256) {
      return staged::with_room_21(size, use);
    }
  }
  stage::code<double[256]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void unpack_forward_derivatives(const ::robot::Model& model, const std::vector<Sway>& sways, const std::vector<Response>& responses, stage::code<double*> packed, stage::code<double*> entries, stage::code<double*> matrices) {
  stage::name(packed, "packed");
  stage::name(entries, "entries");
  stage::name(matrices, "matrices");
  const int n = model.velocities;
  ::robot::Places places{std::vector<int>(static_cast<unsigned long>(3 * n * n), -1), n};
  staged::find_entries_of_joints(model, packed, places, entries);
  if (::robot::has_base(model)) {
    staged::find_entries_of_base(model, sways, responses, packed, places, entries);
  }
  stage::code<double*> inverse = stage::named<double*>("inverse", packed);
  staged::invert(places, responses, stage::cast<const double*>(entries), inverse, matrices + 2 * n * n);
  staged::multiply_by_inverse(model, places, stage::cast<const double*>(entries), stage::cast<const double*>(inverse), matrices);
  if (model.bodies[0uL].kind == ::robot::Kind::Free) {
    staged::write_columns_of_free_base(sways, n, matrices);
  }
}

void with_room_18(int size, const lambda_at_161& use) {
  {
    if (size > 1024) {
      return staged::with_room_22(size, use);
    }
  }
  stage::code<double[1024]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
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
  const Eigen::Matrix<stage::code<double>, 3, 1, 0> at_origin = staged::plus_cross(motion.linear, motion.angular, x.origin);
  return Spatial{Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation.transpose() * motion.angular), Eigen::Matrix<stage::code<double>, 3, 1, 0>(x.rotation.transpose() * at_origin)};
}

void with_room_19(int size, const lambda_at_69& use) {
  {
    if (size > 2048) {
      return staged::with_room_23(size, use);
    }
  }
  stage::code<double[2048]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

void with_room_20(int size, const lambda_at_216& use) {
  {
    if (size > 2048) {
      return staged::with_room_24(size, use);
    }
  }
  stage::code<double[2048]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void with_room_21(int size, const lambda_at_228& use) {
  {
    if (size > 512) {
      return staged::with_room_25(size, use);
    }
  }
  stage::code<double[512]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void find_entries_of_joints(const ::robot::Model& model, stage::code<double*> packed, ::robot::Places& places, stage::code<double*> entries) {
  stage::name(packed, "packed");
  stage::name(entries, "entries");
  const ::robot::Blocks carried = ::robot::blocks_of(model, true);
  const ::robot::Blocks carrying = ::robot::blocks_of(model, false);
  std::vector<short> starts = std::vector<short>(std::max<unsigned long>(carried.rows.size(), carrying.rows.size()));
  for (unsigned long at = 0uL; at < starts.size(); ++at) {
    starts[at] = static_cast<short>(at * ::robot::block_size);
  }
  int by_position = ::robot::reserve(model, carried, 0, places);
  int by_velocity = ::robot::reserve(model, carried, 1, places);
  staged::for_each_carried_2(model, carried, packed, lambda_at_41{entries, starts, by_position, by_velocity});
  by_position = ::robot::reserve(model, carrying, 0, places);
  by_velocity = ::robot::reserve(model, carrying, 1, places);
  const int lower = ::robot::reserve(model, carrying, 2, places);
  staged::for_each_carrying_2(model, carrying, ::robot::yield_row, packed, lambda_at_48{entries, starts, by_position, by_velocity, lower});
}

void find_entries_of_base(const ::robot::Model& model, const std::vector<Sway>& sways, const std::vector<Response>& responses, stage::code<double*> packed, ::robot::Places& places, stage::code<double*> entries) {
  stage::name(packed, "packed");
  stage::name(entries, "entries");
  const int n = model.velocities;
  const int base = ::robot::base_axes(model);
  const int lanes = ::robot::lane_count(model);
  const int start = places.end;
  const std::vector<int> columns = ::robot::columns_of_base(model);
  const int count = static_cast<int>(columns.size());
  stage::keep_loop("omp simd");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < lanes); ++i) {
    const Lane own{packed + i, ::robot::width_of(model)};
    const Lane found{entries + start + i, lanes};
    const Spatial momentum = staged::Lane_spatial(own, 71);
    const Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis = staged::Lane_vector(own, 77);
    {
      stage::unrolled loop_2(874);
      for (int k = 0; k < base; ++k) {
        loop_2.trip();
        staged::Lane_put(found, 3 * k, staged::Lane_number(own, 80 + model.axes[static_cast<unsigned long>(k)].component));
        staged::Lane_put(found, 3 * k + 1, staged::Lane_number(own, 86 + model.axes[static_cast<unsigned long>(k)].component));
        staged::Lane_put(found, 3 * k + 2, staged::Lane_number(own, ::robot::yield_row + model.axes[static_cast<unsigned long>(k)].component));
      }
    }
    for (int k = 0; k < count; ++k) {
      const Entries both = staged::carried_entries(sways[static_cast<unsigned long>(columns[static_cast<unsigned long>(k)] % n)], momentum, coriolis);
      staged::Lane_put(found, 3 * base + k, columns[static_cast<unsigned long>(k)] < n ? stage::load(both.by_position) : stage::load(both.by_velocity));
    }
  }
  for (int lane = 0; lane < ::robot::joint_count(model); ++lane) {
    for (int k = 0; k < 3 * base; ++k) {
      ::robot::place_of(places, k / 3, k % 3 * n + base + lane) = start + k * lanes + lane;
    }
    for (int k = 0; k < count; ++k) {
      ::robot::place_of(places, base + lane, columns[static_cast<unsigned long>(k)]) = start + (3 * base + k) * lanes + lane;
    }
  }
  places.end += (3 * base + count) * lanes;
  const lambda_at_87 keep = lambda_at_87{entries, places};
  for (int row = 0; row < base; ++row) {
    {
      const std::vector<int>& range = columns;
      unsigned long count_2 = range.size();
      unsigned long i = 0uL;
      for (; i < count_2; ++i) {
        const int column = range[i];
        const Entries both = staged::base_entries(model, sways[static_cast<unsigned long>(column % n)], row, packed);
        staged::lambda_at_87_call(keep, row, column, column < n ? stage::load(both.by_position) : stage::load(both.by_velocity));
      }
    }
    for (int k = row + 1; k < base; ++k) {
      staged::lambda_at_87_call(keep, row, 2 * n + k, staged::component_of(responses[static_cast<unsigned long>(k)].yield, row));
    }
  }
}

void invert(::robot::Places& places, const std::vector<Response>& responses, stage::code<const double*> entries, stage::code<double*> inverse, stage::code<double*> result) {
  stage::name(entries, "entries");
  stage::name(inverse, "inverse");
  stage::name(result, "result");
  const int n = places.size;
  const int height = ::robot::whole_blocks(n);
  const double unit[7]{0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0};
  for (int first = 0; first < n; first += ::robot::block_size) {
    const int end = std::min<int>(first + ::robot::block_size, n);
    stage::keep_loop("omp simd");
    for (stage::code<int> i = stage::named("i", 0); stage::branch(i < ::robot::block_size); ++i) {
      std::vector<stage::code<double>> x = std::vector<stage::code<double>>(static_cast<unsigned long>(n));
      for (int k = first; k < end; ++k) {
        x[static_cast<unsigned long>(k)] = stage::at(stage::table(unit, "unit"), first + ::robot::block_size - 1 - k + i);
      }
      for (int k = n - 1; k >= 0; --k) {
        for (int row = 0; k < end && row < k; ++row) {
          if (::robot::place_of(places, row, 2 * n + k) >= 0) {
            x[static_cast<unsigned long>(row)] -= stage::at(stage::load(entries), ::robot::place_of(places, row, 2 * n + k)) * stage::load(x[static_cast<unsigned long>(k)]);
          }
        }
        stage::at(inverse, k * height + first + i) = x[static_cast<unsigned long>(k)] * responses[static_cast<unsigned long>(k)].by_torque;
      }
    }
  }
  std::vector<int> columns = std::vector<int>(static_cast<unsigned long>(n));
  std::iota(columns.begin(), columns.end(), 2 * n);
  const ::robot::Terms terms = ::robot::terms_of(places, columns);
  for (stage::code<int> k = stage::named("k", 0); stage::branch(k < n); ++k) {
    std::vector<stage::code<double>> sums = staged::read(stage::cast<const double*>(inverse + k * height), n, 1);
    for (stage::code<int> at = stage::named("at", stage::cast<int>(stage::at(stage::table(terms.starts, "starts"), k))); stage::branch(at < stage::at(stage::table(terms.starts, "starts"), k + 1)); ++at) {
      stage::code<double> factor = stage::named<double>("factor", stage::at(entries, stage::at(stage::table(terms.factors, "factors"), at)));
      stage::code<const double*> column = stage::named<const double*>("column", stage::cast<const double*>(inverse + stage::at(stage::table(terms.columns, "columns"), at)));
      for (int i = 0; i < n; ++i) {
        sums[static_cast<unsigned long>(i)] -= stage::at(column, i) * factor;
      }
    }
    staged::write(sums, inverse + k * height, 1);
    staged::write(sums, result + k * n, 1);
  }
}

void multiply_by_inverse(const ::robot::Model& model, ::robot::Places& places, stage::code<const double*> entries, stage::code<const double*> inverse, stage::code<double*> matrices) {
  stage::name(entries, "entries");
  stage::name(inverse, "inverse");
  stage::name(matrices, "matrices");
  const int n = model.velocities;
  const std::vector<int> of_base = ::robot::columns_of_base(model);
  std::vector<int> lefts;
  std::vector<int> rights;
  for (unsigned long i = 0uL; i < of_base.size(); i += 2uL) {
    lefts.push_back(of_base[i]), rights.push_back(of_base[std::min<unsigned long>(i + 1uL, of_base.size() - 1uL)]);
  }
  for (int k = ::robot::base_axes(model); k < n; ++k) {
    lefts.push_back(k), rights.push_back(n + k);
  }
  const ::robot::Terms left = ::robot::terms_of(places, lefts);
  const ::robot::Terms right = ::robot::terms_of(places, rights);
  const int most_sums = 20;
  for (int first = 0; first < n; first += most_sums) {
    const int count = std::min<int>(most_sums, n - first);
    for (stage::code<int> pair = stage::named("pair", 0); stage::branch(stage::load(pair) < std::ssize(lefts)); ++pair) {
      std::vector<stage::code<double>> a = std::vector<stage::code<double>>(static_cast<unsigned long>(count));
      std::vector<stage::code<double>> b = std::vector<stage::code<double>>(static_cast<unsigned long>(count));
      for (stage::code<int> at = stage::named("at", stage::cast<int>(stage::at(stage::table(left.starts, "starts"), pair))); stage::branch(at < stage::at(stage::table(left.starts, "starts"), pair + 1)); ++at) {
        stage::code<double> for_a = stage::named<double>("for_a", stage::at(entries, stage::at(stage::table(left.factors, "factors"), at)));
        stage::code<double> for_b = stage::named<double>("for_b", stage::at(entries, stage::at(stage::table(right.factors, "factors"), at)));
        stage::code<const double*> column = stage::named<const double*>("column", inverse + stage::at(stage::table(left.columns, "columns"), at));
        for (int i = 0; i < count; ++i) {
          a[static_cast<unsigned long>(i)] -= stage::at(column, first + i) * for_a, b[static_cast<unsigned long>(i)] -= stage::at(column, first + i) * for_b;
        }
      }
      staged::write(a, matrices + stage::at(stage::table(lefts, "lefts"), pair) * n + first, 1);
      staged::write(b, matrices + stage::at(stage::table(rights, "rights"), pair) * n + first, 1);
    }
  }
}

void write_columns_of_free_base(const std::vector<Sway>& sways, int n, stage::code<double*> matrices) {
  stage::name(matrices, "matrices");
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < 6 * n); ++i) {
    stage::at(matrices, i) = 0.0;
  }
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < 3 * n); ++i) {
    stage::at(matrices, n * n + i) = 0.0;
  }
  for (int i = 0; i < 3; ++i) {
    for (int k = 3; k < 6; ++k) {
      stage::at(matrices, k * n + i) = -sways[static_cast<unsigned long>(k)].acceleration_by_position.linear(static_cast<long>(i));
    }
    for (int k = 0; k < 3; ++k) {
      stage::at(matrices, (n + k) * n + i) = -sways[static_cast<unsigned long>(k)].acceleration_by_velocity.linear(static_cast<long>(i));
    }
  }
}

void with_room_22(int size, const lambda_at_161& use) {
  {
    if (size > 2048) {
      return staged::with_room_26(size, use);
    }
  }
  stage::code<double[2048]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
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

void with_room_23(int size, const lambda_at_69& use) {
  {
    if (size > 4096) {
      return staged::with_room_27(size, use);
    }
  }
  stage::code<double[4096]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

void with_room_24(int size, const lambda_at_216& use) {
  {
    if (size > 4096) {
      return staged::with_room_28(size, use);
    }
  }
  stage::code<double[4096]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void with_room_25(int size, const lambda_at_228& use) {
  {
    if (size > 1024) {
      return staged::with_room_29(size, use);
    }
  }
  stage::code<double[1024]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void for_each_carried_2(const ::robot::Model& model, const ::robot::Blocks& blocks, stage::code<double*> packed, const lambda_at_41& step) {
  stage::name(packed, "packed");
  for (stage::code<int> at = stage::named("at", 0); stage::branch(stage::load(at) < std::ssize(blocks.rows)); ++at) {
    stage::code<int> column = stage::named("column", stage::cast<int>(stage::at(stage::table(blocks.columns, "columns"), at)));
    stage::code<int> first_row = stage::named("first_row", stage::cast<int>(stage::at(stage::table(blocks.rows, "rows"), at)));
    const Lane own{packed + column, ::robot::width_of(model)};
    const Spatial axis = staged::Lane_spatial(own, 12);
    const Spatial drift = staged::Lane_spatial(own, 32);
    const Spatial by_position = staged::Lane_spatial(own, 65);
    stage::keep_loop("omp simd");
    for (stage::code<int> i = stage::named("i", 0); stage::branch(i < ::robot::block_size); ++i) {
      const Lane row{packed + first_row + i, ::robot::width_of(model)};
      const Spatial momentum = staged::Lane_spatial(row, 71);
      const Eigen::Matrix<stage::code<double>, 3, 1, 0> coriolis = staged::Lane_vector(row, 77);
      staged::lambda_at_41_call(step, Entries{staged::plus_dot(staged::dot(by_position, momentum), drift.angular, coriolis), staged::plus_dot(2.0 * staged::dot(drift, momentum), axis.angular, coriolis), staged::dot(axis, momentum)}, at, i);
    }
  }
}

void for_each_carrying_2(const ::robot::Model& model, const ::robot::Blocks& blocks, int third_row, stage::code<double*> packed, const lambda_at_48& step) {
  stage::name(packed, "packed");
  for (stage::code<int> at = stage::named("at", 0); stage::branch(stage::load(at) < std::ssize(blocks.rows)); ++at) {
    stage::code<int> column = stage::named("column", stage::cast<int>(stage::at(stage::table(blocks.columns, "columns"), at)));
    stage::code<int> first_row = stage::named("first_row", stage::cast<int>(stage::at(stage::table(blocks.rows, "rows"), at)));
    const Lane own{packed + column, ::robot::width_of(model)};
    const Spatial by_position = staged::Lane_spatial(own, 80);
    const Spatial by_velocity = staged::Lane_spatial(own, 86);
    const Spatial third = staged::Lane_spatial(own, third_row);
    stage::keep_loop("omp simd");
    for (stage::code<int> i = stage::named("i", 0); stage::branch(i < ::robot::block_size); ++i) {
      const Spatial axis = staged::Lane_spatial(Lane{packed + first_row + i, ::robot::width_of(model)}, 12);
      staged::lambda_at_48_call(step, Entries{staged::dot(axis, by_position), staged::dot(axis, by_velocity), staged::dot(axis, third)}, at, i);
    }
  }
}

void lambda_at_87_call(const lambda_at_87& self, int row, int column, stage::code<double> entry) {
  stage::name(entry, "entry");
  stage::at(self.entries, self.places.end) = entry;
  ::robot::place_of(self.places, row, column) = self.places.end++;
}

void with_room_26(int size, const lambda_at_161& use) {
  {
    if (size > 4096) {
      return staged::with_room_30(size, use);
    }
  }
  stage::code<double[4096]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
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

void with_room_27(int size, const lambda_at_69& use) {
  {
    if (size > 8192) {
      return staged::with_room_31(size, use);
    }
  }
  stage::code<double[8192]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

void with_room_28(int size, const lambda_at_216& use) {
  {
    if (size > 8192) {
      return staged::with_room_32(size, use);
    }
  }
  stage::code<double[8192]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void with_room_29(int size, const lambda_at_228& use) {
  {
    if (size > 2048) {
      return staged::with_room_33(size, use);
    }
  }
  stage::code<double[2048]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void lambda_at_41_call(const lambda_at_41& self, const Entries& own, stage::code<int> at, stage::code<int> i) {
  stage::name(at, "at");
  stage::name(i, "i");
  stage::code<double*> entry = stage::named<double*>("entry", self.entries + stage::at(stage::table(self.starts, "starts"), at) + i);
  stage::at(entry, self.by_position) = own.by_position, stage::at(entry, self.by_velocity) = own.by_velocity;
}

void lambda_at_48_call(const lambda_at_48& self, const Entries& own, stage::code<int> at, stage::code<int> i) {
  stage::name(at, "at");
  stage::name(i, "i");
  stage::code<double*> entry = stage::named<double*>("entry", self.entries + stage::at(stage::table(self.starts, "starts"), at) + i);
  stage::at(entry, self.by_position) = own.by_position, stage::at(entry, self.by_velocity) = own.by_velocity, stage::at(entry, self.lower) = own.mass;
}

void with_room_30(int size, const lambda_at_161& use) {
  {
    if (size > 8192) {
      return staged::with_room_34(size, use);
    }
  }
  stage::code<double[8192]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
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

void with_room_31(int size, const lambda_at_69& use) {
  {
    if (size > 16384) {
      return staged::with_room_35(size, use);
    }
  }
  stage::code<double[16384]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

void with_room_32(int size, const lambda_at_216& use) {
  {
    if (size > 16384) {
      return staged::with_room_36(size, use);
    }
  }
  stage::code<double[16384]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void with_room_33(int size, const lambda_at_228& use) {
  {
    if (size > 4096) {
      return staged::with_room_37(size, use);
    }
  }
  stage::code<double[4096]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void with_room_34(int size, const lambda_at_161& use) {
  {
    if (size > 16384) {
      return staged::with_room_38(size, use);
    }
  }
  stage::code<double[16384]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
}

stage::code<double> taylor_21(stage::code<double> fourth_power) {
  stage::name(fourth_power, "fourth_power");
  const double own = 4.1103176233121653e-19;
  {
    return own;
  }
  stage::unreachable();
}

void with_room_35(int size, const lambda_at_69& use) {
  {
    if (size > 32768) {
      return staged::with_room_39(size, use);
    }
  }
  stage::code<double[32768]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

void with_room_36(int size, const lambda_at_216& use) {
  {
    if (size > 32768) {
      return staged::with_room_40(size, use);
    }
  }
  stage::code<double[32768]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void with_room_37(int size, const lambda_at_228& use) {
  {
    if (size > 8192) {
      return staged::with_room_41(size, use);
    }
  }
  stage::code<double[8192]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void with_room_38(int size, const lambda_at_161& use) {
  {
    if (size > 32768) {
      return staged::with_room_42(size, use);
    }
  }
  stage::code<double[32768]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
}

void with_room_39(int size, const lambda_at_69& use) {
  {
  }
  stage::code<double[65536]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_69_call(use, stage::decay<double>(numbers));
}

void with_room_40(int size, const lambda_at_216& use) {
  {
  }
  stage::code<double[65536]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_216_call(use, stage::decay<double>(numbers));
}

void with_room_41(int size, const lambda_at_228& use) {
  {
    if (size > 16384) {
      return staged::with_room_43(size, use);
    }
  }
  stage::code<double[16384]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void with_room_42(int size, const lambda_at_161& use) {
  {
  }
  stage::code<double[65536]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_161_call(use, stage::decay<double>(numbers));
}

void with_room_43(int size, const lambda_at_228& use) {
  {
    if (size > 32768) {
      return staged::with_room_44(size, use);
    }
  }
  stage::code<double[32768]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
}

void with_room_44(int size, const lambda_at_228& use) {
  {
  }
  stage::code<double[65536]> numbers = stage::uninitialized;
  stage::name(numbers, "numbers");
  stage::align(numbers, 32);
  staged::lambda_at_228_call(use, stage::decay<double>(numbers));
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
