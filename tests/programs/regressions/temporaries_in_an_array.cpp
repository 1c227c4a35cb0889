// The temporaries in the initializer of an array live to its end, and no longer.
#include <stagecraft/stage.h>

#include <cstdio>

struct Loud {
  int value;
  explicit Loud(int given) : value(given) { std::printf("made %d\n", value); }
  Loud(const Loud& other) : value(other.value + 10) { std::printf("copied %d\n", value); }
  ~Loud() { std::printf("gone %d\n", value); }
};

int value_of(const Loud& loud) { return loud.value; }

STAGED int second_of(int x) {
  const int values[2] = {value_of(Loud(7)), value_of(Loud(x))};
  std::puts("filled");
  return values[1];
}

STAGED int made_in_place(const Loud& other, int x) {
  const Loud objects[] = {Loud(x), other};
  return objects[1].value;
}

int main() {
  std::printf("%d\n", second_of(1));
  std::printf("%d\n", made_in_place(Loud(2), 3));
}
