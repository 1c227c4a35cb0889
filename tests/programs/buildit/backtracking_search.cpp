// A search that backtracks in the first stage finds the shortest chain of products for a power.
// expect power15: loops=0 fmul=5
#include <stagecraft/stage.h>

#include <cstdio>
#include <vector>

/// Each step multiplies the latest power by an earlier one, whose position it holds.
bool extend(std::vector<int>& powers, std::vector<int>& steps, int goal, int left) {
  if (powers.back() == goal) return true;
  for (int other = static_cast<int>(powers.size()); left > 0 && other-- > 0;) {
    powers.push_back(powers.back() + powers[other]);
    steps.push_back(other);
    if (powers.back() <= goal && extend(powers, steps, goal, left - 1)) return true;
    powers.pop_back();
    steps.pop_back();
  }
  return false;
}

std::vector<int> shortest_chain(int goal) {
  std::vector<int> powers = {1}, steps;
  for (int length = 0; !extend(powers, steps, goal, length);) ++length;
  return steps;
}

STAGED double power15(double x) {
  const stage::static_<std::vector<int>> steps = shortest_chain(15);
  std::vector<stage::dyn<double>> powers = {x};
  for (const int other : steps) powers.push_back(powers.back() * powers[other]);
  return powers.back();
}

int main() { std::printf("%.17g %.17g\n", power15(2), power15(-1.1)); }
