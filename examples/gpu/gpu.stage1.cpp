// The first stage. Running it generates the second.
#include "gpu.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

void sharpen(stage::code<int> n, stage::code<const float*> in, stage::code<float*> out) {
  const float taps[3]{-0.25f, 1.5f, -0.25f};
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < n - 2); ++i) {
    stage::code<float> sum = stage::named("sum", taps[0] * stage::at(in, i));
    for (int k = 1; k < 3; ++k) {
      sum += taps[k] * stage::at(in, i + k);
    }
    stage::at(out, i) = sum;
  }
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::sharpen>();
}
