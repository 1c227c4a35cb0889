// Writes peer_generated.c: Pinocchio's algorithms for one URDF, traced by CasADi. Prints RNEA's multiplications.
// clang-format off
#include <pinocchio/autodiff/casadi.hpp>
// clang-format on
#include <iostream>
#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/kinematics.hpp>
#include <pinocchio/algorithm/rnea.hpp>
#include <pinocchio/parsers/urdf.hpp>

using casadi::SX;

int main(int /*count*/, char** arguments) {
  pinocchio::Model numeric;
  pinocchio::urdf::buildModel(arguments[1], numeric);
  const pinocchio::ModelTpl<SX> model = numeric.cast<SX>();
  pinocchio::DataTpl<SX> data(model);
  const int n = model.nv;
  const SX q = SX::sym("q", n), v = SX::sym("v", n), a = SX::sym("a", n);
  const auto vector = [n](const SX& symbols) {
    Eigen::Matrix<SX, Eigen::Dynamic, 1> values(n);
    for (int i = 0; i < n; ++i) values(i) = symbols(i);
    return values;
  };

  std::vector<SX> poses, torque, matrix;
  pinocchio::forwardKinematics(model, data, vector(q));
  for (int joint = 1; joint <= n; ++joint) {
    for (int i = 0; i < 9; ++i) poses.push_back(data.oMi[joint].rotation()(i));
    for (int i = 0; i < 3; ++i) poses.push_back(data.oMi[joint].translation()(i));
  }
  pinocchio::rnea(model, data, vector(q), vector(v), vector(a));
  for (int i = 0; i < n; ++i) torque.push_back(data.tau(i));
  pinocchio::crba(model, data, vector(q));
  for (int i = 0; i < n * n; ++i) matrix.push_back(data.M(std::min(i / n, i % n), std::max(i / n, i % n)));

  const auto function = [](const char* name, const std::vector<SX>& inputs, const std::vector<SX>& outputs) {
    return casadi::Function(name, inputs, {SX::densify(SX::vertcat(outputs))}, {{"cse", true}});
  };
  const casadi::Function rnea = function("casadi_inverse_dynamics", {q, v, a}, torque);
  casadi::CodeGenerator generator("peer_generated.c");
  generator.add(function("casadi_forward_kinematics", {q}, poses));
  generator.add(rnea);
  generator.add(function("casadi_mass_matrix", {q}, matrix));
  generator.generate();

  int multiplications = 0;
  for (casadi_int i = 0; i < rnea.n_instructions(); ++i)
    multiplications += rnea.instruction_id(i) == casadi::OP_MUL || rnea.instruction_id(i) == casadi::OP_SQ;
  std::cout << multiplications << '\n';
}
