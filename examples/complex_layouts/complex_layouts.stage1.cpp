// The first stage. Running it generates the second.
#include "complex_layouts.cpp"

#include <stagecraft/first_stage.h>

namespace staged {

struct ComplexArray;
struct Complex;

void multiply_in_place(const ComplexArray& target, const ComplexArray& factor);
Complex times(const Complex& a, const Complex& b);
Complex ComplexArray_at(const ComplexArray& self, stage::code<int> i);
stage::ref<double> ComplexArray_real(const ComplexArray& self, stage::code<int> i);
stage::ref<double> ComplexArray_imaginary(const ComplexArray& self, stage::code<int> i);

struct ComplexArray {
  ::Layout layout;
  stage::code<double*> numbers;
  stage::code<int> size;
};

struct Complex {
  stage::code<double> real;
  stage::code<double> imaginary;
};

void multiply_interleaved(stage::code<double*> target, stage::code<double*> factor, stage::code<int> size) {
  staged::multiply_in_place(ComplexArray{::Layout::Interleaved, target, size},
                            ComplexArray{::Layout::Interleaved, factor, size});
}

void multiply_planar_by_interleaved(stage::code<double*> target, stage::code<double*> factor, stage::code<int> size) {
  staged::multiply_in_place(ComplexArray{::Layout::Planar, target, size},
                            ComplexArray{::Layout::Interleaved, factor, size});
}

void multiply_in_place(const ComplexArray& target, const ComplexArray& factor) {
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < target.size); ++i) {
    const Complex product = staged::times(staged::ComplexArray_at(target, i), staged::ComplexArray_at(factor, i));
    staged::ComplexArray_real(target, i) = stage::load(product.real);
    staged::ComplexArray_imaginary(target, i) = stage::load(product.imaginary);
  }
}

Complex times(const Complex& a, const Complex& b) {
  return Complex{a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
}

Complex ComplexArray_at(const ComplexArray& self, stage::code<int> i) {
  stage::name(i, "i");
  return Complex{staged::ComplexArray_real(self, i), staged::ComplexArray_imaginary(self, i)};
}

stage::ref<double> ComplexArray_real(const ComplexArray& self, stage::code<int> i) {
  stage::name(i, "i");
  return self.layout == ::Layout::Planar ? stage::ref<double>(stage::at(self.numbers, i))
                                         : stage::ref<double>(stage::at(self.numbers, 2 * i));
}

stage::ref<double> ComplexArray_imaginary(const ComplexArray& self, stage::code<int> i) {
  stage::name(i, "i");
  return self.layout == ::Layout::Planar ? stage::ref<double>(stage::at(self.numbers, self.size + i))
                                         : stage::ref<double>(stage::at(self.numbers, 2 * i + 1));
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::multiply_interleaved>();
  stage::entry<&staged::multiply_planar_by_interleaved>();
}
