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

int main() {
  std::printf("%d %d %d\n", numbers().capacity() >= 100, text().capacity() >= 100,
              log_with_room().entries.capacity() >= 100);
}
