// First-stage state that changes under second-stage conditions: in members, in strings, behind pointers.
// expect traffic: loops<=3
#include <stagecraft/stage.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <stack>
#include <string>
#include <vector>

using stage::dyn;
using stage::static_;

enum class Light { Red, Green, Amber };

class Matcher {
 public:
  explicit Matcher(std::string needle) : needle_(std::move(needle)) {}
  void feed(char c) {
    seen_ += '?';
    for (char known : needle_)
      if (c == known) {
        seen_.back() = known;
        break;
      }
    while (!needle_.starts_with(seen_)) seen_.erase(0, 1);
    if (seen_ != needle_) return;
    ++hits_;
    seen_.clear();
  }
  int hits() const { return hits_; }

 private:
  std::string needle_;
  static_<std::string> seen_;
  dyn<int> hits_ = 0;
};

struct State {
  const State* on_zero;
  const State* on_one;
  int output;
};

struct Instruction {
  enum { Push, Add, Call, Return, Skip, Halt } op;
  int argument = 0;
};

STAGED int traffic(const char* events) {
  static_<Light> light = Light::Red;
  int cars = 0;
  for (; *events; ++events) {
    switch (*events) {
      case 't':
        light = light == Light::Red ? Light::Green : light == Light::Green ? Light::Amber : Light::Red;
        break;
      case 'c':
        if (light == Light::Red) continue;
        [[fallthrough]];
      default:
        cars += light == Light::Green ? 2 : 1;
    }
  }
  return cars * 10 + static_cast<int>(light);
}

STAGED int count_hits(const std::string& text) {
  Matcher matcher("aab");
  for (char c : text) matcher.feed(c);
  return matcher.hits();
}

STAGED int remainder_of(unsigned bits) {
  State states[3];
  for (int i = 0; i < 3; ++i) states[i] = {&states[2 * i % 3], &states[(2 * i + 1) % 3], i};
  static_<const State*> at = states;
  for (; bits != 0; bits >>= 1) at = bits & 1 ? at->on_one : at->on_zero;
  return at->output;
}

STAGED int subroutines(int x) {
  using I = Instruction;
  const std::vector<I> program = {{I::Call, 5}, {I::Skip, 20}, {I::Call, 5}, {I::Call, 5}, {I::Halt}, {I::Push, 7}, {I::Add}, {I::Return}};
  std::vector<dyn<int>> values{x};
  static_<std::stack<int>> returns;
  for (static_<int> pc = 0;;) {
    const auto [op, argument] = program[pc++];
    if (op == I::Halt) return values.back();
    if (op == I::Push) values.push_back(argument);
    if (op == I::Skip && values.back() > argument) ++pc;
    if (op == I::Add) {
      values[values.size() - 2] += values.back();
      values.pop_back();
    } else if (op == I::Call) {
      returns.push(pc);
      pc = argument;
    } else if (op == I::Return) {
      pc = returns.top();
      returns.pop();
    }
  }
}

STAGED int by_cases(const int* p, int n, bool negate, Light light) {
  const static_<int> count = stage::split(n, 1, 4);
  const static_<bool> is_negated = negate ? true : false;
  std::vector<dyn<int>> v;
  for (int i = 0; i < count; ++i) v.push_back(p[i]);
  std::sort(v.begin(), v.end());
  const int gain[] = {1, 10, 100};
  return (is_negated ? -v.front() : v.back()) * gain[stage::split(static_cast<int>(light), 0, 3)];
}

int main() {
  const int data[] = {5, 9, 2};
  std::printf("%d %d %d\n", traffic("ctcctcxtc"), count_hits("aaabxaabab"), remainder_of(29));
  std::printf("%d %d\n", subroutines(1), subroutines(30));
  for (int n = 1; n < 4; ++n) std::printf("%d ", by_cases(data, n, n == 3, Light::Green));
}
