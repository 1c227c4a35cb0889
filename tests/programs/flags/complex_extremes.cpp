// Products, quotients and functions of complex numbers with dyn parts keep infinities and huge parts, also in C.
// standalone: yes
// expect combine: loops=0
// expect combine_floats: loops=0
#include <stagecraft/stage.h>

#include <cmath>
#include <complex>
#include <cstdio>

template <class T>
void combine_in(T a, T b, T c, T d, T* out) {
  using Complex = std::complex<stage::dyn<T>>;
  const Complex x(a, b), y(c, d);
  for (const Complex& z : {x * y, x / y, a / y, std::exp(x), std::sqrt(x) * std::complex<T>(0, 1), std::pow(x, y)}) {
    *out++ = z.real();
    *out++ = z.imag();
  }
}

extern "C" STAGED void combine(double a, double b, double c, double d, double* out) { combine_in(a, b, c, d, out); }
extern "C" STAGED void combine_floats(float a, float b, float c, float d, float* out) { combine_in(a, b, c, d, out); }

void show(double number) { std::printf(" %.6g", std::isnan(number) ? NAN : number); }

int main() {
  const double cases[][4] = {{1, 2, 3, 4}, {INFINITY, INFINITY, 1, 0}, {1e308, 1e307, 1.5e308, 1.5e308},
                             {1, 1, 0, 0}, {710, 0.8, INFINITY, 1}};
  for (const auto& each : cases) {
    double out[12];
    combine(each[0], each[1], each[2], each[3], out);
    for (const double part : out) show(part);
    std::puts("");
  }
  float out[12];
  combine_floats(INFINITY, INFINITY, 1, 0, out);
  for (const float part : out) show(part);
}
