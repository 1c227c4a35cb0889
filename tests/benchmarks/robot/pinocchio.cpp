#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/jacobian.hpp>
#include <pinocchio/algorithm/kinematics.hpp>
#include <pinocchio/algorithm/rnea.hpp>
#include <pinocchio/parsers/urdf.hpp>

#include "peer.h"

namespace peer {
namespace {

pinocchio::Model model;
pinocchio::Data data;

Eigen::Map<const Eigen::VectorXd> vector(const double* values) { return {values, model.nv}; }

}  // namespace

void load(const char* urdf) {
  pinocchio::urdf::buildModel(urdf, model);
  data = pinocchio::Data(model);
}

void forward_kinematics(const double* position) { pinocchio::forwardKinematics(model, data, vector(position)); }

void inverse_dynamics(const double* position, const double* velocity, const double* acceleration) {
  pinocchio::rnea(model, data, vector(position), vector(velocity), vector(acceleration));
}

void mass_matrix(const double* position) { pinocchio::crba(model, data, vector(position)); }

void jacobian_of_last_joint(const double* position, double* jacobian) {
  pinocchio::Data::Matrix6x columns = pinocchio::Data::Matrix6x::Zero(6, model.nv);
  pinocchio::computeJointJacobians(model, data, vector(position));
  pinocchio::getJointJacobian(model, data, model.njoints - 1, pinocchio::LOCAL_WORLD_ALIGNED, columns);
  std::copy_n(columns.data(), columns.size(), jacobian);
}

void get_poses(double* poses) {
  for (int joint = 1; joint < model.njoints; ++joint, poses += 12)
    Eigen::Map<Eigen::Matrix<double, 3, 4>>{poses} = data.oMi[joint].toHomogeneousMatrix().topRows<3>();
}

void get_torque(double* torque) { std::copy_n(data.tau.data(), model.nv, torque); }

void get_mass_matrix(double* matrix) {
  Eigen::Map<Eigen::MatrixXd>{matrix, model.nv, model.nv} = data.M.selfadjointView<Eigen::Upper>();
}

}  // namespace peer
