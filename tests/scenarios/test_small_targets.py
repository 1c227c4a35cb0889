"""The C output as firmware and synthesis tools take it: arrays with bounds, no Eigen, and pragmas in their places."""

import unittest

from support.scenario import Scenario

FILTER = """\
#include <cstdint>
#include <stagecraft/stage.h>
static std::int32_t half_band(const std::int32_t* x) {
  const std::int32_t weight[8] = {-1, 0, 9, 16, 9, 0, -1, 0};
  std::int32_t sum = 0;
  for (int i = 0; i < 8; ++i) sum += weight[i] * x[i];
  return sum / 32;
}
STAGED std::int32_t smooth(const std::int32_t x[8]) { return half_band(x); }
STAGED void smooth_all(const std::int32_t window[2][8], std::int32_t y[2]) {
#pragma HLS array_partition variable=window complete dim=2
  for (stage::dyn<int> c = 0; c < 2; ++c) {
#pragma HLS pipeline II=1
    y[c] = half_band(window[c]);
  }
}
"""
FILTER_USER = """\
#include "filter.c"
#include <stdint.h>
#include <stdio.h>
int main(void) {
  const int32_t window[2][8] = {{64, 64, 64, 64, 64, 64, 64, 64}, {32, 7, 0, 100, 0, 7, 64, 7}};
  int32_t y[2];
  smooth_all(window, y);
  printf("%d %d %d", (int)smooth(window[1]), (int)y[0], (int)y[1]);
}
"""
FEEDBACK = """\
#include <Eigen/Core>
#include <stagecraft/stage.h>
STAGED void marked(const Eigen::Matrix<double, 2, 3>& gain, Eigen::Vector3d state, Eigen::Vector2d& command) {
  const Eigen::Matrix<stage::dyn<double>, 3, 1> target(1.0, 0.0, 0.0);
  command = gain * (target - state);
}
STAGED void plain(const Eigen::Matrix<float, 2, 2, Eigen::RowMajor>& gain, Eigen::Vector2f& state) {
  state = gain * state;
  state.y() += 1;
}
STAGED void doubled(const Eigen::Matrix3d& given, Eigen::Matrix3d& result) {
  Eigen::Matrix3d copy = given;  // Is read with memcpy, which needs its header.
  result = 2 * copy;
}
"""
FEEDBACK_USER = """\
#include "feedback.c"
#include <stdio.h>
int main(void) {
  const double gain[6] = {1, 2, 3, 4, 5, 6}, state[3] = {0.5, 0.25, -2};
  double command[2];
  float by_rows[4] = {1, 2, 3, 4}, pair[2] = {1, 10};
  marked(gain, state, command);
  plain(by_rows, pair);
  double square[9] = {[7] = 4}, twice[9];
  doubled(square, twice);
  printf("%g %g %g %g %g", command[0], command[1], pair[0], pair[1], twice[7]);
}
"""


class COutput(Scenario):
    def printed_by(self, user):
        self.command("gcc", "-std=c11", "-pedantic-errors", "-Wall", "-Wno-unknown-pragmas", "-Werror",
                     self.write("user.c", user), "-o", "user")
        return self.command(self.home / "user")

    def test_arrays_keep_their_bounds_and_pragmas_their_places(self):
        self.stagecraft(self.write("filter.cpp", FILTER), "--emit=c", "-o", "filter.c")
        self.assertEqual(self.printed_by(FILTER_USER), "47 64 47")
        self.assertRegex((self.home / "filter.c").read_text(),
                         r"(?s)x\[8\]\) \{.*window\[2\]\[8\], \w+ y\[2\]\) \{\s*#pragma HLS array_partition.*"
                         r"for [^\n]*\{\s*#pragma HLS pipeline")

    def test_eigen_parameters_become_arrays_in_eigens_order(self):
        self.stagecraft(self.write("feedback.cpp", FEEDBACK), "--emit=c", "-o", "feedback.c", "--",
                        "-isystem", "/usr/include/eigen3")
        self.assertEqual(self.printed_by(FEEDBACK_USER), "9.75 12 21 44 8")
        self.assertIn("const double gain[6]", (self.home / "feedback.c").read_text())


if __name__ == "__main__":
    unittest.main()
