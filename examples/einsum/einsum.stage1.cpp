// The first stage. Running it generates the second.
#include "einsum.cpp"

#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/containers.h>

namespace staged {

void einsum(const char* text, const std::vector<stage::code<const double*>>& inputs, stage::code<int> size,
            stage::code<double*> output);
void fill_output(const ::Formula& formula, const std::vector<stage::code<const double*>>& inputs,
                 std::vector<stage::code<int>>& counters, stage::code<int> size, stage::code<double*> output);
void add_terms(const ::Formula& formula, const std::vector<stage::code<const double*>>& inputs,
               std::vector<stage::code<int>>& counters, stage::code<int> size, stage::ref<double> sum);
stage::code<int> offset(const ::Formula& formula, const std::string& subscripts,
                        const std::vector<stage::code<int>>& counters, stage::code<int> size);

void matrix_product(stage::code<const double*> a, stage::code<const double*> b, stage::code<int> n,
                    stage::code<double*> product) {
  staged::einsum("ij,jk->ik",
                 std::vector<stage::code<const double*>>(std::initializer_list<stage::code<const double*>>{a, b}), n,
                 product);
}

void bilinear_form(stage::code<const double*> x, stage::code<const double*> a, stage::code<const double*> y,
                   stage::code<int> n, stage::code<double*> result) {
  staged::einsum("i,ij,j->",
                 std::vector<stage::code<const double*>>(std::initializer_list<stage::code<const double*>>{x, a, y}), n,
                 result);
}

void einsum(const char* text, const std::vector<stage::code<const double*>>& inputs, stage::code<int> size,
            stage::code<double*> output) {
  stage::name(size, "size");
  stage::name(output, "output");
  const ::Formula formula = ::parse(std::string(text));
  std::vector<stage::code<int>> counters;
  counters.reserve(formula.indices.size());
  staged::fill_output(formula, inputs, counters, size, output);
}

void fill_output(const ::Formula& formula, const std::vector<stage::code<const double*>>& inputs,
                 std::vector<stage::code<int>>& counters, stage::code<int> size, stage::code<double*> output) {
  stage::name(size, "size");
  stage::name(output, "output");
  if (counters.size() == formula.output.size()) {
    stage::code<double> sum = stage::named("sum", 0.0);
    staged::add_terms(formula, inputs, counters, size, sum);
    stage::at(stage::load(output), staged::offset(formula, formula.output, counters, size)) = stage::load(sum);
    return;
  }
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < size); ++i) {
    counters.push_back(i);
    staged::fill_output(formula, inputs, counters, size, output);
    counters.pop_back();
  }
}

void add_terms(const ::Formula& formula, const std::vector<stage::code<const double*>>& inputs,
               std::vector<stage::code<int>>& counters, stage::code<int> size, stage::ref<double> sum) {
  stage::name(size, "size");
  if (counters.size() == formula.indices.size()) {
    stage::code<double> term = stage::named<double>(
        "term", stage::at(stage::load(inputs[0uL]), staged::offset(formula, formula.inputs[0uL], counters, size)));
    for (unsigned long input = 1uL; input < inputs.size(); ++input) {
      term *= stage::at(stage::load(inputs[input]), staged::offset(formula, formula.inputs[input], counters, size));
    }
    sum += term;
    return;
  }
  for (stage::code<int> k = stage::named("k", 0); stage::branch(k < size); ++k) {
    counters.push_back(k);
    staged::add_terms(formula, inputs, counters, size, sum);
    counters.pop_back();
  }
}

stage::code<int> offset(const ::Formula& formula, const std::string& subscripts,
                        const std::vector<stage::code<int>>& counters, stage::code<int> size) {
  stage::name(size, "size");
  stage::code<int> at = stage::named("at", 0);
  {
    const std::string& range = subscripts;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      const char letter = range[i];
      at = at * size + counters[formula.indices.find(letter)];
    }
  }
  return at;
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::matrix_product>();
  stage::entry<&staged::bilinear_form>();
}
