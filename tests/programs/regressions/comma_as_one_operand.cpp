// A comma expression stays one operand, wherever it stands.
#include <cstdio>
#include <stagecraft/stage.h>

struct Tally {
  int count;
  Tally& operator=(const Tally& other) {
    count += other.count;
    return *this;
  }
};
Tally tally{3};
int calls = 0;
int count_of(Tally copy) { return copy.count; }

STAGED int in_condition(int x) {
  if ((calls += count_of(tally), x)) return 1;
  return 2;
}
STAGED int* in_new(int x) { return new int((++calls, x)); }
STAGED void in_throw(int x) { throw(++calls, x); }

int main() {
  std::printf("%d\n", in_condition(0));
  std::printf("%d\n", in_condition(5));
  const int* made = in_new(7);
  std::printf("%d\n", *made);
  delete made;
  try {
    in_throw(9);
  } catch (const int thrown) {
    std::printf("%d\n", thrown);
  }
  std::printf("%d\n", calls);
}
