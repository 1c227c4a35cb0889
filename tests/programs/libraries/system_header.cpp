// A library in a system header is unfolded on its known configuration, just as the user's own code is.
// cxxflags: -isystem system
// expect low_pass: loops=0 calls=0 branches=0 fmul<=15
#include <biquad.h>
#include <cstdio>
#include <stagecraft/stage.h>

STAGED double low_pass(double* state, double x) {
  const dsp::Section sections[] = {{0.021, 0.042, 0.021, -1.10, 0.31}, {0.9, 1.8, 0.9, -1.21, 0.45}, {0.3, 0.6, 0.3, -1.48, 0.77}};
  return dsp::run_cascade(sections, 3, dsp::Form::transposed, state, x);
}

int main() {
  double state[6] = {};
  for (int i = 0; i < 12; ++i) std::printf("%a\n", low_pass(state, i % 5 - 1.5));
}
