// A large volatile array is written element by element, and no pointer is made to a misaligned member.
// expect last_sample: calls=0
// expect bump:
#include <stagecraft/stage.h>

#include <cstdio>

struct [[gnu::packed]] Packet {
  char kind;
  int length;
  long samples[3];
};

STAGED int last_sample(int index) {
  volatile int samples[100] = {};
  samples[index] = 7;
  return samples[99];
}

struct Queue {
  struct Level {
    Packet packets[2];
  } levels[2];
};

STAGED long scale_deep(Queue* queue, int i) {
  queue[0].levels[i].packets[i].samples[i] *= 3;
  queue[0].levels[i].packets[i].length += 5;
  return queue[0].levels[i].packets[i].samples[i]++;
}

STAGED long bump(Packet* packets, int i, int k) {
  packets[i].length += 2;
  packets[i].samples[k] *= packets[i].length;
  for (int j = 0; j < 3; ++j) packets[i].samples[j]++;
  return packets[i].samples[k];
}

int main() {
  Packet packets[2] = {{1, 2, {3, 4, 5}}, {6, 7, {8, 9, 10}}};
  std::printf("%d %d %ld\n", last_sample(99), last_sample(0), bump(packets, 1, 2));
  Queue queue = {{{}, {{packets[0], packets[1]}}}};
  std::printf("%ld\n", scale_deep(&queue, 1));
}
