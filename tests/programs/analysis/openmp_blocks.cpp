// A block under an OpenMP directive keeps the directive, runs as often as it did, and is staged.
// cxxflags: -fopenmp
// keeps strongest: "omp critical(best)"
// lacks strongest: "taps" "omp_trip"
// keeps region: "omp parallel" "omp for" "omp single" "omp barrier" "omp master"
// lacks region: "taps"
// keeps parts: "omp section"
#include <stagecraft/stage.h>

#include <cstdio>

extern "C" int omp_get_thread_num();

const int taps[] = {1, -4, 6, -4, 1};

int filtered(const int* in) {
  int sum = 0;
  for (stage::static_<int> k = 0; k < 5; ++k) sum += taps[k] * in[k];
  return sum;
}

STAGED int strongest(const int* in, int n) {
  int best = 0;
  int entered = 0;
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < n; ++i) {
    const int value = filtered(in + i);
#pragma omp critical(best)
    {
      ++entered;
      if (value > best) best = value;
    }
  }
  return best * 1000 + entered;
}

STAGED long region(const int* in, int n, int* seen) {
  long total = 0;
  int i, once = 0;
  int mailbox[3];
  int* const box = mailbox;
#pragma omp parallel num_threads(3) private(i)
  {
    long own = 0;
#pragma omp for nowait
    for (i = 0; i < n; ++i) own += filtered(in + i) * i;
#pragma omp critical
    total += own;
#pragma omp single
    once += 1;
    const int thread = omp_get_thread_num();
    box[thread] = thread + 10;
#pragma omp barrier
    seen[thread] = box[(thread + 1) % 3];
#pragma omp master
    once += 10;
  }
  return total * 100 + once;
}

STAGED int parts(const int* in, int* tickets) {
  int a = 0, b = 0, next = 0, last = 0;
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    a = filtered(in);
#pragma omp section
    b = filtered(in + 1);
  }
#pragma omp parallel num_threads(2)
  {
    int ticket;
#pragma omp atomic capture
    ticket = next++;
#pragma omp atomic write
    tickets[ticket] = ticket + 1;
  }
#pragma omp atomic read
  last = next;
  return a * 10000 + b * 10 + last;
}

int main() {
  int in[68], seen[3], tickets[2];
  for (int i = 0; i < 68; ++i) in[i] = i * i % 17;
  const long total = region(in, 60, seen);
  const int sum = parts(in + 3, tickets);
  std::printf("%d %ld %d %d %d\n", strongest(in, 64), total, seen[0], seen[1], seen[2]);
  std::printf("%d %d %d\n", sum, tickets[0], tickets[1]);
}
