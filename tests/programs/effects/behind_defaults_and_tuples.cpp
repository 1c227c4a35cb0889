// An effect in a default member initializer happens at run time, and an address that a tuple hands on stays the object's.
#include <stagecraft/stage.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <tuple>

const int* kept = nullptr;

bool has_handler() { return std::get_new_handler() != nullptr; }

int announce(int number) { return std::printf("made %d\n", number), number; }

struct Announced {
  int first;
  int second = announce(2);
};

struct Setting {
  int number;
  bool is_handled = has_handler();
};

[[gnu::noinline]] int peek() { return *kept; }

STAGED int from_default() {
  const Setting setting{3};
  const Announced announced{1};
  return setting.number + setting.is_handled + announced.second;
}

STAGED int through_tuple() {
  int numbers[2] = {5, 6};
  const int& last = numbers[1];
  std::tie(kept) = std::make_tuple(&last);
  numbers[1] += 10;
  return peek();
}

int main() {
  std::printf("%d %d\n", from_default(), through_tuple());
  std::set_new_handler(std::abort);
  std::printf("%d\n", from_default());
}
