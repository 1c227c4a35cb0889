// A handler sees the count of owners as the body left it.
#include <stagecraft/stage.h>

#include <cstdio>
#include <memory>

[[gnu::noinline]] void require_positive(int x) {
  if (x <= 0) throw x;
}

STAGED long owners(int x) {
  const auto first = std::make_shared<int>(3);
  std::shared_ptr<int> second;
  try {
    second = first;
    require_positive(x);
  } catch (int) {
    return first.use_count();
  }
  return 0;
}

int main() { std::printf("%ld %ld\n", owners(1), owners(-1)); }
