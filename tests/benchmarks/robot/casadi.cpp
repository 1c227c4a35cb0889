// Writes a C file for each of Pinocchio's algorithms, traced by CasADi for one URDF, and prints its name and its number
// of operations. The sines and cosines are inputs. A second argument makes the base float.
// clang-format off
#include <pinocchio/autodiff/casadi.hpp>
// clang-format on
#include <iostream>
#include <pinocchio/algorithm/aba-derivatives.hpp>
#include <pinocchio/algorithm/aba.hpp>
#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/kinematics.hpp>
#include <pinocchio/algorithm/rnea-derivatives.hpp>
#include <pinocchio/algorithm/rnea.hpp>

#include "peer_model.h"

using casadi::SX;
using Vector = Eigen::Matrix<SX, Eigen::Dynamic, 1>;

namespace {

template <class Matrix>
SX symbols_of(const Matrix& matrix, bool is_upper_half = false) {
  SX result(matrix.rows(), matrix.cols());
  for (int j = 0; j < matrix.cols(); ++j)
    for (int i = 0; i < matrix.rows(); ++i) result(i, j) = is_upper_half && i > j ? matrix(j, i) : matrix(i, j);
  return casadi::SX::sparsify(result);
}

Vector vector_of(const SX& symbols) {
  Vector values(symbols.size1());
  for (int i = 0; i < values.size(); ++i) values(i) = symbols(i);
  return values;
}

/// How (position, sines, cosines) move for a unit of each velocity.
SX tangents(const SX& position, const SX& sines, const SX& cosines, bool floats) {
  const int count = position.size1(), joints = sines.size1(), base = floats ? 6 : 0;
  SX moves(count + 2 * joints, base + joints);
  for (int i = 0; i < joints; ++i) {
    moves(count - joints + i, base + i) = 1;
    moves(count + i, base + i) = cosines(i);
    moves(count + joints + i, base + i) = -sines(i);
  }
  const Vector at = vector_of(position);
  for (int axis = 0; floats && axis < 3; ++axis) {
    // Nothing depends on where the base is, so only its turns count.
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    moves(3 + axis, 3 + axis) = at(6) / 2;
    moves(3 + next, 3 + axis) = at(3 + last) / 2;
    moves(3 + last, 3 + axis) = -at(3 + next) / 2;
    moves(6, 3 + axis) = -at(3 + axis) / 2;
  }
  return moves;
}

}  // namespace

int main(int count, char** arguments) {
  const bool floats = count > 2;
  pinocchio::Model numeric = model_with_continuous_joints(arguments[1], floats);
  // The example rounds a quarter turn that is spelled with a few digits, so that its zeros and ones fold.
  for (pinocchio::SE3& placement : numeric.jointPlacements)
    for (double& entry : placement.rotation().reshaped())
      if (std::abs(entry - std::round(entry)) <= 1e-11) entry = std::round(entry);
  const pinocchio::ModelTpl<SX> model = numeric.cast<SX>();
  const int n = model.nv, joints = floats ? n - 6 : n;
  const SX position = SX::sym("q", floats ? n + 1 : n), sines = SX::sym("s", joints), cosines = SX::sym("c", joints);
  const SX velocity = SX::sym("v", n), third = SX::sym("a", n);
  const Vector v = vector_of(velocity), a = vector_of(third);
  Vector q(model.nq);
  spread_position(numeric, vector_of(position).data(), vector_of(sines).data(), vector_of(cosines).data(), q.data());

  // Of several ways to the same results, the shortest is written.
  const auto write = [&](const std::string& name, const std::vector<std::vector<SX>>& ways) {
    casadi::Function best;
    for (std::vector<SX> results : ways) {
      for (SX& result : results) result = SX::vec(SX::densify(result));
      const casadi::Function function("traced_" + name, {position, sines, cosines, velocity, third},
                                      {SX::vertcat(results)}, {{"cse", true}});
      if (best.is_null() || function.n_instructions() < best.n_instructions()) best = function;
    }
    best.generate(name + ".c");
    int operations = 0;
    for (casadi_int i = 0; i < best.n_instructions(); ++i) {
      const casadi_int code = best.instruction_id(i);
      operations +=
          code != casadi::OP_INPUT && code != casadi::OP_OUTPUT && code != casadi::OP_CONST && code != casadi::OP_NEG;
    }
    std::cout << name << ' ' << operations << std::endl;
  };
  const auto by_state = [&](const SX& result) {
    const SX all = SX::vertcat({position, sines, cosines});
    return std::pair(SX::jtimes(result, all, tangents(position, sines, cosines, floats)),
                     SX::jacobian(result, velocity));
  };
  using pinocchio::Convention;
  pinocchio::DataTpl<SX> data(model);

  std::vector<SX> poses;
  pinocchio::forwardKinematics(model, data, q);
  for (int joint = 1; joint < model.njoints; ++joint)
    poses.insert(poses.end(), {symbols_of(data.oMi[joint].rotation()), symbols_of(data.oMi[joint].translation())});
  write("forward_kinematics", {poses});

  const SX torque = symbols_of(pinocchio::rnea(model, data, q, v, a));
  write("inverse_dynamics", {{torque}});
  const SX mass = symbols_of(pinocchio::crba(model, data, q, Convention::LOCAL), true);
  write("mass_matrix", {{mass}, {symbols_of(pinocchio::crba(model, data, q, Convention::WORLD), true)}});
  const SX acceleration = symbols_of(pinocchio::aba(model, data, q, v, a, Convention::LOCAL));
  write("forward_dynamics", {{acceleration}, {symbols_of(pinocchio::aba(model, data, q, v, a, Convention::WORLD))}});

  // Pinocchio's analytical derivatives, traced, and CasADi's own.
  data = pinocchio::DataTpl<SX>(model);
  pinocchio::computeRNEADerivatives(model, data, q, v, a);
  const auto [torque_by_position, torque_by_velocity] = by_state(torque);
  write("inverse_dynamics_derivatives",
        {{symbols_of(data.tau), symbols_of(data.dtau_dq), symbols_of(data.dtau_dv), symbols_of(data.M, true)},
         {torque, torque_by_position, torque_by_velocity, mass}});
  data = pinocchio::DataTpl<SX>(model);
  pinocchio::computeABADerivatives(model, data, q, v, a);
  const auto [by_position, by_velocity] = by_state(acceleration);
  write("forward_dynamics_derivatives",
        {{symbols_of(data.ddq), symbols_of(data.ddq_dq), symbols_of(data.ddq_dv), symbols_of(data.Minv, true)},
         {acceleration, by_position, by_velocity, SX::triu2symm(SX::triu(SX::jacobian(acceleration, third)))}});
}
