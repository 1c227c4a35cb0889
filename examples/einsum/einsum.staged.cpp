// An einsum compiler. The formula is read at build time, and a recursive function builds one loop for each index.
// expect matrix_product: loops=3 calls=0
// expect bilinear_form: loops=2 calls=0
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>
#include <vector>

using stage::dyn;
using stage::static_;

struct Formula {
  std::vector<std::string> inputs;
  std::string output;
  std::string indices;  ///< In the order of the loops: those of the output, and then those that are summed.
};

/// Reads a formula such as "ij,jk->ik".
Formula parse(const std::string& text) {
  const std::size_t arrow = text.find("->");
  Formula formula = {{""}, text.substr(arrow + 2), text.substr(arrow + 2)};
  for (const char letter : text.substr(0, arrow)) {
    if (letter == ',') {
      formula.inputs.emplace_back();
      continue;
    }
    formula.inputs.back() += letter;
    if (formula.indices.find(letter) == std::string::npos) formula.indices += letter;
  }
  return formula;
}

/// The vectors exist only in the first stage. Each of their cells is a variable of the second.
using Counters = std::vector<dyn<int>>;
using Tensors = std::vector<dyn<const double*>>;

int offset(const Formula& formula, const std::string& subscripts, const Counters& counters, int size) {
  int at = 0;
  for (const char letter : subscripts) at = at * size + counters[formula.indices.find(letter)];
  return at;
}

void add_terms(const Formula& formula, const Tensors& inputs, Counters& counters, int size, dyn<double>& sum) {
  if (counters.size() == formula.indices.size()) {
    double term = inputs[0][offset(formula, formula.inputs[0], counters, size)];
    for (std::size_t input = 1; input < inputs.size(); ++input)
      term *= inputs[input][offset(formula, formula.inputs[input], counters, size)];
    sum += term;
    return;
  }
  for (int k = 0; k < size; ++k) {
    counters.push_back(k);
    add_terms(formula, inputs, counters, size, sum);
    counters.pop_back();
  }
}

void fill_output(const Formula& formula, const Tensors& inputs, Counters& counters, int size, double* output) {
  if (counters.size() == formula.output.size()) {
    dyn<double> sum = 0;
    add_terms(formula, inputs, counters, size, sum);
    output[offset(formula, formula.output, counters, size)] = sum;
    return;
  }
  for (int i = 0; i < size; ++i) {
    counters.push_back(i);
    fill_output(formula, inputs, counters, size, output);
    counters.pop_back();
  }
}

/// Every index runs up to `size`.
void einsum(const char* text, const Tensors& inputs, int size, double* output) {
  const static_<Formula> formula = parse(text);
  Counters counters;
  fill_output(formula, inputs, counters, size, output);
}

STAGED void matrix_product(const double* a, const double* b, int n, double* product) {
  if (n <= 0) return;
  double sum = 0.0;
  int k = 0;
  do {
    const int at = k * n;
    const double term = a[k] * b[at];
    sum += term;
    ++k;
  } while (k < n);
  product[0] = sum;
  int i = 0;
  while (true) {
    ++i;
    if (i >= n) break;
    double sum_2 = 0.0;
    for (int k2 = 0; k2 < n; ++k2) {
      const int at = k2 * n + i;
      const double term = a[k2] * b[at];
      sum_2 += term;
    }
    product[i] = sum_2;
  }
  int i2 = 0;
  while (true) {
    ++i2;
    if (i2 >= n) break;
    for (int i3 = 0; i3 < n; ++i3) {
      double sum_2 = 0.0;
      for (int k2 = 0; k2 < n; ++k2) {
        const double term = a[i2 * n + k2] * b[k2 * n + i3];
        sum_2 += term;
      }
      const int at = i2 * n + i3;
      product[at] = sum_2;
    }
  }
}

STAGED void bilinear_form(const double* x, const double* a, const double* y, int n, double* result) {
  if (n <= 0) {
    result[0] = 0.0;
    return;
  }
  double sum = 0.0;
  int k = 0;
  do {
    double term = x[0] * a[k];
    term *= y[k];
    sum += term;
    ++k;
  } while (k < n);
  int k2 = 0;
  while (true) {
    ++k2;
    if (k2 >= n) break;
    for (int k3 = 0; k3 < n; ++k3) {
      const int at = k2 * n + k3;
      double term = x[k2] * a[at];
      term *= y[k3];
      sum += term;
    }
  }
  result[0] = sum;
}

int main() {
  const double a[] = {1, 2, 3, 4};
  const double b[] = {5, 6, 7, 8};
  double result[4] = {};
  matrix_product(a, b, 2, result);
  std::printf("%g %g\n%g %g\n", result[0], result[1], result[2], result[3]);
  bilinear_form(b, a, b + 2, 2, result);
  std::printf("%g\n", result[0]);
}
