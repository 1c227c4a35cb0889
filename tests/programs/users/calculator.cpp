// A formula is parsed by recursive descent at build time, and evaluated while it is parsed.
// expect payment: loops=0
#include <stagecraft/stage.h>

#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>

using stage::dyn;

#define EXPECT(c) \
  if (!accept(c)) throw std::runtime_error(std::string("expected ") + (c))

class Calculator {
 public:
  Calculator(const char* text, std::map<std::string, dyn<double>> names) : at_(text), names_(std::move(names)) {}

  double comparison() {
    const double left = sum();
    if (!accept('?')) return left;
    const double positive = sum();
    EXPECT(':');
    const double otherwise = sum();
    return left > 0 ? positive : otherwise;
  }

 private:
  bool accept(char c) {
    while (*at_ == ' ') ++at_;
    if (*at_ != c) return false;
    ++at_;
    return true;
  }

  double sum() {
    double value = product();
    while (true) {
      if (accept('+'))
        value += product();
      else if (accept('-'))
        value -= product();
      else
        return value;
    }
  }

  double product() {
    double value = factor();
    for (bool times; (times = accept('*')) || accept('/');) value = times ? value * factor() : value / factor();
    return value;
  }

  double factor() {
    const double base = atom();
    return accept('^') ? std::pow(base, factor()) : base;
  }

  double atom() {
    if (accept('-')) return -atom();
    if (accept('(')) {
      const double inner = comparison();
      EXPECT(')');
      return inner;
    }
    if (std::isdigit(*at_)) {
      char* end = nullptr;
      const double number = std::strtod(at_, &end);
      at_ = end;
      return number;
    }
    std::string name;
    while (std::isalpha(*at_)) name += *at_++;
    const auto found = names_.find(name);
    if (found == names_.end()) throw std::runtime_error("unknown name " + name);
    return found->second;
  }

  const char* at_;
  std::map<std::string, dyn<double>> names_;
};

STAGED double payment(double loan, double rate, int months) {
  static int calls = 0;
  Calculator calculator("rate ? loan * rate / 12 / (1 - (1 + rate / 12) ^ -n) : loan / n", {{"loan", loan}, {"rate", rate}, {"n", months}});
  return calculator.comparison() + ++calls;
}

int main() {
  for (double rate : {0.0, 0.035, 0.2}) std::printf("%a\n", payment(250000, rate, 360));
}
