// Long straight-line code stores its results early, but not past an access that may be to the same place.
// flags: --roll=never
// standalone: yes
// expect scatter: loops=0
#include <stagecraft/stage.h>

#include <cstdio>
constexpr int size = 100;

extern "C" STAGED void scatter(double seed, double* first, double* second, const double* probe) {
  stage::dyn<double> powers[size];
  powers[0] = seed;
  for (int i = 1; i < size; ++i) powers[i] = powers[i - 1] * seed + i;
  for (int i = size - 1; i >= 0; --i) first[i] = powers[i];
  const double seen = probe[3];
  for (int i = 0; i < size; ++i) first[i / 2] = powers[size - 1 - i] + seen;
  for (int i = 0; i < size / 4; ++i) second[i] = powers[i];
  first[5] = powers[1];
}

int main() {
  for (int shift = 0; shift < 3; ++shift) {
    double memory[3 * size] = {};
    scatter(0.5, memory, memory + shift * shift * 30, memory + shift * 60);
    for (const double value : memory) std::printf("%a ", value);
  }
}
