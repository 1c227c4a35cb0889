// The first stage. Running it generates the second.
#include "rolled_kernel.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

void walk(stage::code<const double*> now, stage::code<double*> next) {
  {
    stage::rolled loop;
    for (int to = 0; to < ::nodes; ++to) {
      loop.trip();
      stage::code<double> sum = stage::named("sum", 0.0);
      for (int from = 0; from < ::nodes; ++from) {
        if (::chance(from, to) != 0.0) {
          sum += ::chance(from, to) * stage::load(stage::at(now, from));
        }
      }
      stage::at(next, to) = sum;
    }
  }
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::walk>();
}
