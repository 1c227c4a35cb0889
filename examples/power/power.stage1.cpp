// The first stage. Running it generates the second.
#include "power.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

stage::code<double> power(stage::code<double> x, unsigned n);

stage::code<double> power15(stage::code<double> x) {
  return staged::power(x, 15u);
}

stage::code<double> power(stage::code<double> x, unsigned n) {
  stage::name(x, "x");
  stage::code<double> r = stage::named("r", 1.0);
  for (; n != 0u; n /= 2u, x *= x) {
    if (n & 1u) {
      r *= x;
    }
  }
  return r;
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::power15>();
}
