// A return copies where the source copies, and moves where it moves.
#include <stagecraft/stage.h>

#include <cstdio>
#include <utility>

struct Traced {
  int history;
  explicit Traced(int start) : history(start) {}
  Traced(const Traced& other) : history(other.history * 10 + 1) {}
  Traced(Traced&& other) noexcept : history(other.history * 10 + 2) {}
  Traced& operator=(const Traced& other) = default;
};

STAGED Traced copy_of_local(int x) {
  Traced own(x);
  return static_cast<Traced>(own);
}

STAGED Traced moved_assignment(Traced& target, Traced& source) { return std::move(target = source); }

int main() {
  Traced a(3);
  Traced b(4);
  std::printf("%d %d\n", copy_of_local(5).history, moved_assignment(a, b).history);
}
