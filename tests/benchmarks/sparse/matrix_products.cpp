// A known matrix, half of it zeros, times a dense one. Matrices are stored by columns.
#include <stagecraft/stage.h>

#include <vector>

#include "matrices.h"

using stage::dyn;
using stage::static_;

constexpr int size = small_size;

/// The entries that are not zero, column after column.
struct Terms {
  std::vector<int> starts = {0};
  std::vector<short> places;  ///< Of the dense column that each scales.
  std::vector<double> factors;
};

Terms terms_of(bool is_transposed) {
  Terms terms;
  for (int j = 0; j < size; ++j) {
    for (int k = 0; k < size; ++k) {
      const double entry = is_transposed ? matrix_entry(j, k, small_percent) : matrix_entry(k, j, small_percent);
      if (entry != 0) terms.places.push_back(static_cast<short>(k * size)), terms.factors.push_back(entry);
    }
    terms.starts.push_back(static_cast<int>(terms.places.size()));
  }
  return terms;
}

/// Only a column's length is unrolled, so its sums stay in vector registers, and a zero skips a whole column.
/// The product's columns are `across` apart, and its rows `down`.
void combine_columns(const Terms& terms, const double* dense, double* product, static_<int> across = size,
                     static_<int> down = 1) {
  for (dyn<int> j = 0; j < size; ++j) {
    std::vector<dyn<double>> sums(size);
    for (dyn<int> at = terms.starts[j]; at < terms.starts[j + 1]; ++at) {
      const double* column = dense + terms.places[at];
      const double factor = terms.factors[at];
      for (int i = 0; i < size; ++i) sums[i] += column[i] * factor;
    }
    double* column = product + j * across;
    for (int i = 0; i < size; ++i) column[i * down] = sums[i];
  }
}

void transpose(const double* from, double* to) {
  for (dyn<int> j = 0; j < size; ++j) {
    const double* row = from + j;
    double* column = to + j * size;
    stage::pragma("omp simd");
    for (dyn<int> i = 0; i < size; ++i) column[i] = row[i * size];
  }
}

STAGED void dense_times_known(const double* dense, double* product) {
  const static_<Terms> terms = terms_of(false);
  combine_columns(terms, dense, product);
}

/// Here a zero would skip a row, so the rows are made columns first.
STAGED void known_times_dense(const double* dense, double* product) {
  const static_<Terms> terms = terms_of(true);
  alignas(32) dyn<double[size * size]> rows;
  transpose(dense, rows);
  combine_columns(terms, rows, product, 1, size);
}
