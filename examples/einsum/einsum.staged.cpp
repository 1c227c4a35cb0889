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
  counters.reserve(formula.indices.size());  // Growing would set the first trip of each loop apart from the others.
  fill_output(formula, inputs, counters, size, output);
}

STAGED void matrix_product(const double* a, const double* b, int n, double* product) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      double sum = 0.0;
      for (int k = 0; k < n; ++k) {
        const double term = a[i * n + k] * b[k * n + j];
        sum += term;
      }
      const int at = i * n + j;
      product[at] = sum;
    }
  }
}

STAGED void bilinear_form(const double* x, const double* a, const double* y, int n, double* result) {
  double sum = 0.0;
  for (int k = 0; k < n; ++k) {
    for (int k_2 = 0; k_2 < n; ++k_2) {
      const int at = k * n + k_2;
      double term = x[k] * a[at];
      term *= y[k_2];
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
