// A constant container of Boost's is built at build time, and the second stage gets it as a constant.
// lacks square: "push_back"
// lacks price: "emplace"
#include <stagecraft/stage.h>

#include <boost/container/flat_map.hpp>
#include <boost/container/vector.hpp>
#include <cstdio>

boost::container::vector<int> squares(int count) {
  boost::container::vector<int> all;
  for (int i = 0; i < count; ++i) all.push_back(i * i);
  return all;
}

boost::container::flat_map<int, int> prices() {
  boost::container::flat_map<int, int> all;
  for (int item = 1; item < 4; ++item) all.emplace(item, 10 * item);
  return all;
}

STAGED int square(int n) {
  const stage::static_<boost::container::vector<int>> table = squares(8);
  return table[n];
}

STAGED int price(int item) {
  const stage::static_<boost::container::flat_map<int, int>> table = prices();
  return table.at(item);
}

int main() { std::printf("%d %d\n", square(5), price(2)); }
