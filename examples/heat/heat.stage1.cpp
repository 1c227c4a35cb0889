// The first stage. Running it generates the second.
#include "heat.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

stage::code<double> mean_around(stage::code<const double*> grid, stage::code<int> n, stage::code<int> i,
                                stage::code<int> j);

void jacobi(stage::code<const double*> grid, stage::code<double*> next, stage::code<int> n) {
  for (stage::code<int> i = stage::named("i", 1); stage::branch(i < n - 1); ++i) {
    for (stage::code<int> j = stage::named("j", 1); stage::branch(j < n - 1); ++j) {
      stage::at(next, i * n + j) = staged::mean_around(grid, n, i, j);
    }
  }
}

void gauss_seidel(stage::code<double*> grid, stage::code<int> n) {
  for (stage::code<int> i = stage::named("i", 1); stage::branch(i < n - 1); ++i) {
    for (stage::code<int> j = stage::named("j", 1); stage::branch(j < n - 1); ++j) {
      stage::at(grid, i * n + j) = staged::mean_around(stage::cast<const double*>(grid), n, i, j);
    }
  }
}

stage::code<double> mean_around(stage::code<const double*> grid, stage::code<int> n, stage::code<int> i,
                                stage::code<int> j) {
  stage::name(grid, "grid");
  stage::name(n, "n");
  stage::name(i, "i");
  stage::name(j, "j");
  stage::code<double> sum = stage::named("sum", 0.0);
  {
    const ::Tap(&range)[4] = ::taps;
    unsigned long i_2 = 0uL;
    for (; i_2 < 4uL; ++i_2) {
      const ::Tap tap = range[i_2];
      sum += stage::at(grid, (i + tap.down) * n + j + tap.right);
    }
  }
  return sum / 4.0;
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::jacobi>();
  stage::entry<&staged::gauss_seidel>();
}
