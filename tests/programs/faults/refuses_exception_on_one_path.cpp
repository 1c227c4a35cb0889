// An exception out of a library is an error, with the second-stage conditions that led there.
#include <map>
#include <stagecraft/stage.h>
using stage::static_;

STAGED int price(int amount) {
  const static_<std::map<int, int>> rates = {{0, 5}, {1, 4}};
  static_<int> tier = 0;
  if (amount > 10) ++tier;         // error: second-stage condition holds
  if (amount % 2 == 0) ++tier;     // error: second-stage condition holds
  return amount * rates.at(tier);  // error: std::out_of_range
}
