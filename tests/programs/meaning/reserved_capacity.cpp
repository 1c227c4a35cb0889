// A container that the first stage has filled keeps the room that it reserved.
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>
#include <vector>

struct Log {
  std::vector<int> entries;
};

STAGED std::vector<int> numbers() {
  std::vector<int> all;
  all.reserve(100);
  all.push_back(1);
  return all;
}

STAGED std::string text() {
  std::string all;
  all.reserve(100);
  all += "one";
  return all;
}

STAGED Log log_with_room() {
  Log log;
  log.entries.reserve(100);
  return log;
}

[[gnu::noinline]] bool has_room(const std::vector<int>& all, unsigned count) { return all.capacity() >= count; }

STAGED bool lends_room(unsigned count) {
  std::vector<int> all;
  all.reserve(50);
  return has_room(all, count);
}

STAGED bool reserves_on_one_path(bool does) {
  stage::static_<std::vector<int>> all = {1};
  if (does) all.reserve(20);
  std::printf("joined\n");
  return all.capacity() >= 20;
}

int main() {
  for (const bool does : {false, true}) std::printf("%d %d\n", reserves_on_one_path(does), lends_room(50));
  std::printf("%d %d %d\n", numbers().capacity() >= 100, text().capacity() >= 100,
              log_with_room().entries.capacity() >= 100);
}
