// The first stage reads the taps, so the staged program does not need their file.
// cxxflags: -DTAPS_FILE='"taps.txt"'
#include "filter.h"

#include <stagecraft/stage.h>

#include <fstream>
#include <stdexcept>
#include <vector>

namespace {

std::vector<double> read_taps(const char* path) {
  std::ifstream file(path);
  std::vector<double> taps;
  for (double tap = 0; file >> tap;) taps.push_back(tap);
  if (taps.empty() || !file.eof()) throw std::runtime_error(std::string("cannot read the taps in ") + path);
  return taps;
}

}  // namespace

STAGED int smooth(const double* samples, int count, double* results) {
  const stage::static_<std::vector<double>> taps = read_taps(TAPS_FILE);
  const int width = static_cast<int>(taps.size());
  int at = 0;
  for (; at + width <= count; ++at) {
    double sum = 0;
    for (int tap = 0; tap < width; ++tap)
      if (taps[tap] != 0) sum += taps[tap] * samples[at + tap];
    results[at] = sum;
  }
  return at;
}
