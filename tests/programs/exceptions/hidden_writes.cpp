// A handler sees what the body wrote through a mutable member, a cast, a destructor or a copy of a shared pointer.
#include <stagecraft/stage.h>

#include <cstdio>
#include <memory>

struct Counter {
  mutable int calls = 0;
  void note() const { ++calls; }
};
struct Bump {
  int& target;
  ~Bump() { ++target; }
};
void force(const int& n) { ++const_cast<int&>(n); }
void check(int x) {
  if (x > 1) throw x;
}

STAGED int writes(int x) {
  Counter counter;
  int forced = 0;
  int by_temporary = 0;
  int by_delete = 0;
  const auto shared = std::make_shared<int>(1);
  std::shared_ptr<int> copy;
  const Bump* bump = new Bump{by_delete};
  try {
    counter.note();
    force(forced);
    Bump{by_temporary};
    delete bump;
    copy = shared;
    check(x);
  } catch (int) {
    return std::printf("%d %d %d %d %ld\n", counter.calls, forced, by_temporary, by_delete, shared.use_count());
  }
  return 0;
}

STAGED int counted(int trips) {
  Counter counter;
  for (int i = 0; i < trips; ++i) counter.note();
  return counter.calls;
}

int main() {
  writes(1);
  writes(2);
  std::printf("%d\n", counted(3));
}
