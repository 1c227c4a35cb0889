#include <pinocchio/algorithm/aba-derivatives.hpp>
#include <pinocchio/algorithm/aba.hpp>
#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/jacobian.hpp>
#include <pinocchio/algorithm/kinematics.hpp>
#include <pinocchio/algorithm/rnea-derivatives.hpp>
#include <pinocchio/algorithm/rnea.hpp>

#include "peer.h"
#include "peer_model.h"

namespace peer {
namespace {

pinocchio::Model model;
pinocchio::Data data;
Eigen::VectorXd q;

Eigen::Map<const Eigen::VectorXd> vector(const double* values) { return {values, model.nv}; }

pinocchio::Convention convention_of(Frames frames) {
  return frames == Frames::Local ? pinocchio::Convention::LOCAL : pinocchio::Convention::WORLD;
}

double* put(const Eigen::MatrixXd& matrix, double* to) { return std::copy_n(matrix.data(), matrix.size(), to); }

}  // namespace

void load(const char* urdf, bool floats) {
  model = model_with_continuous_joints(urdf, floats);
  data = pinocchio::Data(model);
  q.resize(model.nq);
}

void set_position(const double* position, const double* sines, const double* cosines) {
  spread_position(model, position, sines, cosines, q.data());
}

void forward_kinematics() { pinocchio::forwardKinematics(model, data, q); }

void inverse_dynamics(const double* velocity, const double* acceleration) {
  pinocchio::rnea(model, data, q, vector(velocity), vector(acceleration));
}

void mass_matrix(Frames frames) { pinocchio::crba(model, data, q, convention_of(frames)); }

void forward_dynamics(const double* velocity, const double* torque, Frames frames) {
  pinocchio::aba(model, data, q, vector(velocity), vector(torque), convention_of(frames));
}

void inverse_dynamics_derivatives(const double* velocity, const double* acceleration) {
  pinocchio::computeRNEADerivatives(model, data, q, vector(velocity), vector(acceleration));
}

void forward_dynamics_derivatives(const double* velocity, const double* torque) {
  pinocchio::computeABADerivatives(model, data, q, vector(velocity), vector(torque));
}

void jacobian_of_last_joint(double* jacobian) {
  pinocchio::Data::Matrix6x columns = pinocchio::Data::Matrix6x::Zero(6, model.nv);
  pinocchio::computeJointJacobians(model, data, q);
  pinocchio::getJointJacobian(model, data, model.njoints - 1, pinocchio::LOCAL_WORLD_ALIGNED, columns);
  put(columns, jacobian);
}

void get_poses(double* poses) {
  for (int joint = 1; joint < model.njoints; ++joint)
    poses = put(data.oMi[joint].toHomogeneousMatrix().topRows<3>(), poses);
}

void get_torque(double* torque) { put(data.tau, torque); }
void get_mass_matrix(double* matrix) { put(data.M.selfadjointView<Eigen::Upper>(), matrix); }
void get_acceleration(double* acceleration) { put(data.ddq, acceleration); }

void get_inverse_dynamics_derivatives(double* all) {
  get_mass_matrix(put(data.dtau_dv, put(data.dtau_dq, put(data.tau, all))));
}

void get_forward_dynamics_derivatives(double* all) {
  put(data.Minv.selfadjointView<Eigen::Upper>(), put(data.ddq_dv, put(data.ddq_dq, put(data.ddq, all))));
}

}  // namespace peer
