// The two matrices of the benchmark, the same for every contestant.
#pragma once

/// About `percent` in a hundred entries are not zero, at places that follow no pattern.
inline double matrix_entry(int row, int column, int percent) {
  unsigned hash = static_cast<unsigned>(row) * 1'000'003U + static_cast<unsigned>(column);
  for (int round = 0; round < 3; ++round) hash = (hash ^ (hash >> 15)) * 0x2C1B3C6DU;
  hash ^= hash >> 16;
  return static_cast<int>(hash % 100) < percent ? 0.001 * (1 + hash / 100 % 997) : 0;
}

constexpr int small_size = 40;
constexpr int small_percent = 50;
constexpr int large_size = 1'000;
constexpr int large_percent = 1;

void multiply_small(const double* vector, double* product);
void multiply_large(const double* vector, double* product);

// With the small matrix, and a dense one of its size.
void dense_times_known(const double* dense, double* product);
void known_times_dense(const double* dense, double* product);
