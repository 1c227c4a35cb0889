// The Shonan challenge for complex numbers: one algorithm for any layout of its arrays. The layout is chosen in the
// first stage, so that each loop is what one would write for that layout alone.
// expect multiply_interleaved: loops=1 branches=0 calls=0 fmul=4
// expect multiply_planar_by_interleaved: loops=1 branches=0 calls=0 fmul=4
#include <stagecraft/stage.h>

#include <cstdio>

using stage::dyn;

struct Complex {
  dyn<double> real, imaginary;
};

Complex operator*(const Complex& a, const Complex& b) {
  return {a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
}

enum class Layout { Interleaved, Planar };

struct ComplexArray {
  Layout layout;
  dyn<double*> numbers;
  dyn<int> size;

  double& real(int i) const { return layout == Layout::Planar ? numbers[i] : numbers[2 * i]; }
  double& imaginary(int i) const { return layout == Layout::Planar ? numbers[size + i] : numbers[2 * i + 1]; }
  Complex at(int i) const { return {real(i), imaginary(i)}; }
};

void multiply_in_place(const ComplexArray& target, const ComplexArray& factor) {
  for (int i = 0; i < target.size; ++i) {
    const Complex product = target.at(i) * factor.at(i);
    target.real(i) = product.real;
    target.imaginary(i) = product.imaginary;
  }
}

STAGED void multiply_interleaved(double* target, double* factor, int size) {
  for (int i = 0; i < size; ++i) {
    const double target_item = target[2 * i];
    const double target_item_2 = target[2 * i + 1];
    const double factor_item = factor[2 * i];
    const double factor_item_2 = factor[2 * i + 1];
    target[2 * i] = target_item * factor_item - target_item_2 * factor_item_2;
    target[2 * i + 1] = target_item * factor_item_2 + target_item_2 * factor_item;
  }
}

STAGED void multiply_planar_by_interleaved(double* target, double* factor, int size) {
  for (int i = 0; i < size; ++i) {
    const double target_i = target[i];
    const double target_item = target[size + i];
    const double factor_item = factor[2 * i];
    const double factor_item_2 = factor[2 * i + 1];
    target[i] = target_i * factor_item - target_item * factor_item_2;
    target[size + i] = target_i * factor_item_2 + target_item * factor_item;
  }
}

int main() {
  double factor[] = {0, 1, 2, 0};       // i and 2
  double interleaved[] = {1, 2, 3, 4};  // 1 + 2i and 3 + 4i
  double planar[] = {1, 3, 2, 4};       // The same
  multiply_interleaved(interleaved, factor, 2);
  multiply_planar_by_interleaved(planar, factor, 2);
  for (int i = 0; i < 2; ++i)
    std::printf("%g%+gi %g%+gi\n", interleaved[2 * i], interleaved[2 * i + 1], planar[i], planar[2 + i]);
}
