// A library's error paths become a `throw`, or start the entry again as it is written if that would do the same.
// flags: -Wno-unspecialized
// keeps thrown: "throw Fault("
// lacks thrown: "run<" "as_written"
// keeps restarted: "goto as_written"
// keeps overwritten: "goto as_written"
// lacks incremented: "as_written"
#include <cstdio>
#include <initializer_list>
#include <stagecraft/stage.h>
#include <stdexcept>
#include <string>

struct Fault : std::runtime_error {
  Fault(const char* what, int at) : std::runtime_error(what), at(at) {}
  int at;
};

struct Machine {
  const char* code;
  int at;
  long value;
};

template <bool words>
long run(const char* code, long x, long* trace) {
  Machine machine{code, 0, 100};
  for (; machine.code[machine.at] != 0; ++machine.at) {
    switch (machine.code[machine.at]) {
      case '+': machine.value += x; break;
      case '-': --x; break;
      case 's': *trace = machine.value; break;
      case 'i': ++*trace; break;
      case '/':
        if (x == 0 && words) throw std::domain_error("step " + std::to_string(machine.value) + " divides by zero");
        if (x == 0) throw Fault("division by zero", machine.at);
        machine.value /= x;
    }
  }
  return machine.value;
}

STAGED long thrown(long x, long* trace) { return run<false>("+i/-+/", x, trace); }
STAGED long restarted(long x, long* /*trace*/) {
  x += 1;
  return run<true>("+/-+/", x, nullptr);
}
STAGED long overwritten(long x, long* trace) { return run<true>("+s/-+s/", x, trace); }
STAGED long incremented(long x, long* trace) { return run<true>("+i/-+/", x, trace); }

int main() {
  long trace = 0;
  for (const auto entry : {thrown, restarted, overwritten, incremented}) {
    for (long x = -1; x < 4; ++x) {
      try {
        std::printf("%ld", entry(x, &trace));
      } catch (const Fault& fault) {
        std::printf("%s at %d", fault.what(), fault.at);
      } catch (const std::domain_error& error) {
        std::printf("%s", error.what());
      }
      std::printf(", %ld\n", trace);
    }
  }
}
