// (a|b)*a(a|b){6} has 128 sets of states, and each calls `enter` in one place.
// flags: --control=goto
// expect matches: calls.enter=128
#include <cstdio>
#include <set>
#include <stagecraft/stage.h>
#include <utility>
using stage::static_;

int entered = 0;
[[gnu::noinline]] void enter(int states) { entered = entered * 3 % 1009 + states; }

STAGED bool matches(const char* text) {
  static_<std::set<int>> states{0};
  for (;; ++text) {
    static_<int> bits = 0;
    for (int state : states) bits |= 1 << state;
    enter(bits);
    if (*text == '\0') return states.count(7) != 0;
    static_<std::set<int>> next{0};
    if (*text == 'a') next.insert(1);
    for (int state : states)
      if (state != 0 && state != 7) next.insert(state + 1);
    states = std::move(next);
  }
}

int main() {
  for (const char* text : {"", "abbbbbb", "abbbbb", "babababab", "bbaaaaaaab", "aabbbbbbb"})
    std::printf("%d ", matches(text));
  std::printf("%d\n", entered);
}
