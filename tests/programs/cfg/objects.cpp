// Second-stage objects keep their lives through every way out, and temporaries go back into their expressions.
// expect label: vars=0
// expect joined: loops=1
// expect sign_name:
// expect guarded_rows: loops=2
// expect longest_word: loops=1
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>
#include <vector>

struct Guard {
  explicit Guard(int number) : id(number) { std::printf("<%d", id); }
  Guard(const Guard&) = delete;
  ~Guard() { std::printf(" %d>", id); }
  int id;
};

STAGED void label(int row, const std::string& name) { std::puts((std::to_string(row) + ": " + name).c_str()); }

STAGED std::string joined(const std::vector<int>& numbers) {
  std::string text;
  for (const int number : numbers) {
    if (number < 0) return "negative after " + text;
    const std::string item = std::to_string(number) + "/" + std::to_string(number * 2);
    if (item.size() > 5) break;
    text += item;
  }
  return text;
}

STAGED std::string sign_name(int x) {
  if (x < 0) return "a number below zero";
  if (x == 0) return "zero";
  return "plus " + std::to_string(x);
}

STAGED int guarded_rows(const int* a, int n) {
  for (int row = 0; row < n; ++row) {
    const Guard outer(row);
    if (a[row] == 1) continue;
    for (int column = 0; column < row; ++column) {
      const Guard inner(10 + column);
      if (a[column] == a[row]) return outer.id + inner.id;
      if (a[column] > a[row]) break;
    }
    std::printf(" end");
  }
  return -1;
}

STAGED std::size_t longest_word(const char* const* words, int n) {
  std::size_t longest = 0;
  for (int i = 0; i < n; ++i) {
    const std::string word = i % 2 == 0 ? std::string(words[i]) : std::string(words[i]) + words[0];
    if (word.empty()) continue;
    if (word.size() > longest) longest = word.size();
  }
  return longest;
}

int main() {
  label(3, "a name too long for a small string");
  std::puts(joined({1, 22, 333}).c_str());
  std::puts(joined({4, -1}).c_str());
  for (int x = -1; x < 2; ++x) std::puts(sign_name(x).c_str());
  const int a[] = {2, 1, 5, 3, 2};
  for (int n = 0; n <= 5; ++n) std::printf(" = %d\n", guarded_rows(a, n));
  const char* const words[] = {"one", "three", "", "a"};
  std::printf("%zu\n", longest_word(words, 4));
}
