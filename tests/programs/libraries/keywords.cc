#include <map>
#include <string>
#include <vector>

static std::vector<int> squares() {
  std::vector<int> all;
  for (int i = 0; i < 16; ++i) all.push_back(i * i);
  return all;
}

int keyword(const char* word, int x) {
  static const std::map<std::string, int> codes = {{"while", 1}, {"if", 2},  {"do", 3}, {"else", 4},
                                                   {"for", 5},   {"try", 6}, {"a keyword that is rather long", 7}};
  static const std::vector<int> table = squares();
  int sum = 0;
  for (auto at = codes.rbegin(); at->first != word; ++at) sum = 3 * sum + at->second;
  return sum + codes.find(word)->second * table[x & 15];
}

int first_given(int given, int x) {
  static const int first = given;
  return first * x;
}

int next_ticket(int step) {
  static int* const counter = new int(5);
  return step != 0 ? *counter += step : *counter;
}
