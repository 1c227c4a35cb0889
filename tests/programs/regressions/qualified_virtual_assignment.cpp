// A qualified call of operator= passes over the overrider.
#include <stagecraft/stage.h>

#include <cstdio>

struct B {
  virtual B& operator=(const B&) {
    puts("B");
    return *this;
  }
};

struct D : B {
  D& operator=(const B&) override {
    puts("D");
    return *this;
  }
};

STAGED void f(B& b, const B& o) { b.B::operator=(o); }  // qualified: no virtual dispatch

int main() {
  D d, e;
  f(d, e);
}
