// A known matrix times a vector. The first stage picks the form by the matrix's density.
#include <stagecraft/stage.h>

#include <vector>

#include "matrices.h"

using stage::dyn;
using stage::static_;

/// Each non-zero entry is one multiplication in the code, and no index is loaded.
void multiply_by_terms(static_<int> size, static_<int> percent, const double* vector, double* product) {
  for (static_<int> row = 0; row < size; ++row) {
    dyn<double> sum = -0.0;  // Adding to -0.0 changes nothing, so it folds away.
    for (static_<int> column = 0; column < size; ++column) {
      const double entry = matrix_entry(row, column, percent);
      if (entry != 0) sum += entry * vector[column];
    }
    product[row] = sum;
  }
}

/// Zeros are multiplied too, but a whole column at a time, and all sums stay in vector registers.
template <int size>
void multiply_by_columns(static_<int> percent, const double* vector, double* product) {
  // One loop for each vector: in a longer one, the compiler interleaves vectors and leaves the last rows scalar.
  constexpr int lanes = 8;
  static_assert(size % lanes == 0);
  std::vector<double> entries;
  for (static_<int> column = 0; column < size; ++column)
    for (static_<int> row = 0; row < size; ++row) entries.push_back(matrix_entry(row, column, percent));
  dyn<double[size]> sums;
  for (dyn<int> row = 0; row < size; ++row) sums[row] = 0;
  for (dyn<int> column = 0; column < size; ++column) {
    for (static_<int> block = 0; block < size; block += lanes) {
      stage::pragma("omp simd");
      for (int row = block; row < block + lanes; ++row) sums[row] += entries[column * size + row] * vector[column];
    }
  }
  for (dyn<int> row = 0; row < size; ++row) product[row] = sums[row];
}

template <int size>
void multiply(static_<int> percent, const double* vector, double* product) {
  constexpr int dense_from_percent = 20;
  if (percent >= dense_from_percent)
    multiply_by_columns<size>(percent, vector, product);
  else
    multiply_by_terms(size, percent, vector, product);
}

STAGED void multiply_small(const double* vector, double* product) {
  multiply<small_size>(small_percent, vector, product);
}
STAGED void multiply_large(const double* vector, double* product) {
  multiply<large_size>(large_percent, vector, product);
}
