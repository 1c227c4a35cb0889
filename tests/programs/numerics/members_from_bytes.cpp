// An object that is made from bytes has run no constructor, so its const members are known only where none can be.
// beside: members_from_bytes.cc
// lacks confined: "k"
// lacks uncopyable: "k"
#include <stagecraft/stage.h>

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

struct Confined {
  Confined() : k(3) {}
  STAGED int confined(int x) const { return x * k; }
  const int k;
};

struct Uncopyable {
  Uncopyable() : k(3) {}
  Uncopyable(const Uncopyable&) = delete;
  int uncopyable(int x) const;
  const int k;
};
STAGED int Uncopyable::uncopyable(int x) const { return x * k; }

struct ByTemplate {
  ByTemplate() : k(3) {}
  STAGED int scale(int x) const { return x * k; }
  const int k;
};

template <class T>
T read_from(int number) {
  T object;
  std::memcpy(static_cast<void*>(&object), &number, sizeof object);
  return *std::launder(&object);
}

struct ByLambda {
  ByLambda() : k(3) {}
  STAGED int scale(int x) const { return x * k; }
  const int k;
};

struct Held {
  Held() : k(3) {}
  STAGED int scale(int x) const { return x * k; }
  const int k;
};
struct Holder {
  Held held[1];
};

struct Punned {
  Punned() : k(3) {}
  STAGED int scale(int x) const { return x * k; }
  const int k;
};
union Pun {
  int number;
  Punned object;
};

struct Loaded {
  Loaded() : k(3) {}
  STAGED int scale(int x) const { return x * k; }
  const int k;
};
const Loaded* load(int number);

struct Called {
  Called() : k(3) {}
  int scale(int x) const;
  const int k;
};
STAGED int Called::scale(int x) const { return x * k; }
int call_from_outside(int number);

int main() {
  const std::vector<Confined> many(2);
  std::printf("%d %d\n", many[1].confined(2), std::make_shared<Uncopyable>()->uncopyable(2));
  const auto cast = [](const auto& like) { return std::bit_cast<std::decay_t<decltype(like)>>(5); };
  const Pun pun = {7};
  std::printf("%d %d %d %d %d %d\n", read_from<ByTemplate>(4).scale(1), cast(ByLambda()).scale(1),
              read_from<Holder>(6).held[0].scale(1), pun.object.scale(1), load(8)->scale(1), call_from_outside(9));
}
