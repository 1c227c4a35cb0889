// The staged products beside Eigen's dense and sparse ones, each in both storage orders.
// cxxflags: -isystem /usr/include/eigen3
#include <benchmark/benchmark.h>

#include <Eigen/Dense>
#include <Eigen/Sparse>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "matrices.h"

namespace {

template <class Multiply>
void add_contestant(const std::string& name, const Eigen::MatrixXd& matrix, Multiply multiply) {
  const Eigen::VectorXd vector = Eigen::VectorXd::LinSpaced(matrix.cols(), -1, 2);
  Eigen::VectorXd product(matrix.rows());
  multiply(vector, product);
  if (!product.isApprox(matrix * vector, 1e-12)) {
    std::fprintf(stderr, "%s gives another product\n", name.c_str());
    std::exit(1);
  }
  benchmark::RegisterBenchmark((std::to_string(matrix.rows()) + "/" + name).c_str(), [=](benchmark::State& state) {
    Eigen::VectorXd result = product;
    while (state.KeepRunning()) {
      multiply(vector, result);
      benchmark::ClobberMemory();
    }
  });
}

template <class Matrix>
void add_peer(const std::string& name, const Eigen::MatrixXd& matrix, const Matrix& stored) {
  add_contestant(name, matrix, [stored](const Eigen::VectorXd& vector, Eigen::VectorXd& product) {
    product.noalias() = stored * vector;
  });
}

Eigen::MatrixXd add_contestants(int size, int percent, void (*staged)(const double*, double*)) {
  Eigen::MatrixXd matrix(size, size);
  for (int row = 0; row < size; ++row)
    for (int column = 0; column < size; ++column) matrix(row, column) = matrix_entry(row, column, percent);
  add_contestant("staged", matrix, [staged](const Eigen::VectorXd& vector, Eigen::VectorXd& product) {
    staged(vector.data(), product.data());
  });
  add_peer<Eigen::MatrixXd>("dense by columns", matrix, matrix);
  add_peer<Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>("dense by rows", matrix, matrix);
  add_peer<Eigen::SparseMatrix<double>>("sparse by columns", matrix, matrix.sparseView());
  add_peer<Eigen::SparseMatrix<double, Eigen::RowMajor>>("sparse by rows", matrix, matrix.sparseView());
  return matrix;
}

using Square = Eigen::Matrix<double, small_size, small_size>;

template <class Matrix, class Multiply>
void add_matrix_product(const std::string& name, const Matrix& dense, const Square& wanted, Multiply multiply) {
  Matrix product = dense;
  multiply(dense, product);
  if (!product.isApprox(wanted, 1e-12)) {
    std::fprintf(stderr, "%s gives another product\n", name.c_str());
    std::exit(1);
  }
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) mutable {
    while (state.KeepRunning()) {
      multiply(dense, product);
      benchmark::ClobberMemory();
    }
  });
}

void add_matrix_products(const Square& known) {
  const Square dense = Square::Random();
  const Eigen::SparseMatrix<double> sparse = known.sparseView();
  const Square right = dense * known, left = known * dense;
  add_matrix_product("right/staged", dense, right,
                     [](const Square& a, Square& b) { dense_times_known(a.data(), b.data()); });
  add_matrix_product("right/dense", dense, right, [known](const Square& a, Square& b) { b.noalias() = a * known; });
  add_matrix_product("right/sparse", dense, right, [sparse](const Square& a, Square& b) { b.noalias() = a * sparse; });
  add_matrix_product("left/staged", dense, left,
                     [](const Square& a, Square& b) { known_times_dense(a.data(), b.data()); });
  add_matrix_product("left/dense", dense, left, [known](const Square& a, Square& b) { b.noalias() = known * a; });
  add_matrix_product("left/sparse", dense, left, [sparse](const Square& a, Square& b) { b.noalias() = sparse * a; });
}

}  // namespace

int main(int count, char** arguments) {
  const Eigen::MatrixXd small = add_contestants(small_size, small_percent, multiply_small);
  add_peer<Square>("dense of fixed size", small, small);
  add_matrix_products(small);
  add_contestants(large_size, large_percent, multiply_large);
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
