// The first stage. Running it generates the second.
#include "sparse_matrix.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

void multiply(const double (&matrix)[5][5], stage::code<const double*> vector, stage::code<double*> product);

void step(stage::code<const double*> now, stage::code<double*> next) {
  staged::multiply(::transitions, now, next);
}

void multiply(const double (&matrix)[5][5], stage::code<const double*> vector, stage::code<double*> product) {
  stage::name(vector, "vector");
  stage::name(product, "product");
  for (int row = 0; row < ::states; ++row) {
    stage::code<double> sum = stage::named("sum", 0.0);
    if (::count_nonzero(matrix, row) <= ::most_unrolled_terms) {
      for (int column = 0; column < ::states; ++column) {
        if (matrix[row][column] != 0.0) {
          sum += matrix[row][column] * stage::at(vector, column);
        }
      }
    } else {
      for (stage::code<int> column = stage::named("column", 0); stage::branch(column < ::states); ++column) {
        sum += stage::at(stage::table(matrix[row], "matrix"), column) * stage::at(vector, column);
      }
    }
    stage::at(product, row) = sum;
  }
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::step>();
}
