// Each row of the table of calls that concerns recursion.
// expect unfolded: calls=0 loops=0
// expect over_tree: calls=0 loops=0
// expect stays: calls.gcd=1
// expect once_each: loops=0 calls<=3
#include <stagecraft/stage.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

using stage::dyn;
using stage::static_;

struct Node {
  int key;
  std::unique_ptr<Node> left, right;
};
std::unique_ptr<Node> build(int low, int high) {
  if (low >= high) return nullptr;
  const int middle = (low + high) / 2;
  return std::unique_ptr<Node>(new Node{middle * 3, build(low, middle), build(middle + 1, high)});
}
int depth_of(const Node* node, int key) {
  if (node == nullptr) return -10;
  if (key == node->key) return 0;
  return 1 + (key < node->key ? depth_of(node->left.get(), key) : depth_of(node->right.get(), key));
}

long horner(long x, int degree) { return degree == 0 ? 1 : horner(x, degree - 1) * x + degree; }
int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

bool is_odd(int n, static_<int> step);
bool is_even(int n, static_<int> step) { return n <= 0 ? true : is_odd(n - step, step); }
bool is_odd(int n, static_<int> step) { return n <= 0 ? false : is_even(n - step, step); }

[[gnu::noinline]] void scale(double* v, int n, static_<double> by) {
  for (int i = 0; i < n; ++i) v[i] *= by;
}
[[gnu::noinline]] std::string repeat(const std::string& text, static_<int> times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}
[[gnu::noinline]] int lookup(int i, const static_<std::vector<int>>& table) { return table[i]; }

void hanoi(int disks, static_<char> from, static_<char> to, static_<char> via, int& moves) {
  if (disks == 0) return;
  hanoi(disks - 1, from, via, to, moves);
  std::printf("%c%c ", from, to);
  ++moves;
  hanoi(disks - 1, via, to, from, moves);
}

bool matches(static_<const char*> pattern, const char* text) {
  if (*pattern == '\0') return *text == '\0';
  if (pattern[1] == '*') return matches(pattern + 2, text) || (*text == *pattern && matches(pattern, text + 1));
  return *text == *pattern && matches(pattern + 1, text + 1);
}

struct List {
  int value;
  const List* next;
  int total(static_<int> weight) const { return value * weight + (next != nullptr ? next->total(weight) : 0); }
};

STAGED long unfolded(long x) { return horner(x, 5) + gcd(84, 36); }
STAGED int over_tree(int key) { return depth_of(build(0, 7).get(), key); }
STAGED int stays(int a) { return gcd(a, 36); }
STAGED bool mutual(int n) { return is_even(n, 2); }
STAGED void once_each(double* v, int n) {
  scale(v, n, 2);
  scale(v + 1, n - 1, 2);
  scale(v, 1, 0.5);
}
STAGED std::string objects(const std::string& text, int i) { return repeat(text, 2) + repeat("-", 3) + char('0' + lookup(i, {4, 5, 6})); }
STAGED int towers(int disks) {
  int moves = 0;
  hanoi(disks, 'a', 'b', 'c', moves);
  return moves;
}
STAGED bool regex(const char* text) { return matches("ab*c", text); }
STAGED bool built_regex(const char* text) {
  const std::string pattern = std::string("ab*") + "c";
  return matches(pattern.c_str(), text);
}
STAGED int weighted(const List& list) { return list.total(3); }
STAGED int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

int main() {
  double v[] = {1, 2, 3};
  once_each(v, 3);
  const List tail{2, nullptr}, head{5, &tail};
  std::printf("%ld %d %g %g %d %d\n", unfolded(3), stays(27), v[0], v[2], weighted(head), factorial(5));
  for (int i = 0; i < 20; i += 3) std::printf("%d %d ", over_tree(i + i % 2), mutual(i));
  std::printf("%d %s\n", towers(3), objects("ab", 1).c_str());
  for (const char* text : {"ac", "abbc", "abb", ""}) std::printf("%d%d", regex(text), built_regex(text));
}
