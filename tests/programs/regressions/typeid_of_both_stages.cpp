// The type of a run-time object is compared with one that is written out.
#include <stagecraft/stage.h>

#include <cstdio>
#define P(e) printf("%s = %lld\n", #e, (long long)(e))
#include <typeinfo>

struct B {
  virtual ~B() {}
};

struct D : B {};

STAGED bool f(B& b) { return typeid(b) == typeid(D); }

int main() {
  D d;
  P(f(d));
}
