// Classes with dyn members: inheritance, copies, moves, the heap, and crossings to their ordinary form.
// expect accumulate: calls=0 loops=0
// expect heap_list: calls=0 loops=0
// expect static_polymorphism: calls=0 loops=0
#include <stagecraft/stage.h>

#include <cstdio>
#include <utility>
#include <vector>

using stage::dyn;
using stage::static_;

struct Named {
  const char* name = "none";
  int rank() const { return name[0] - 'a'; }
};

class Sum : public Named {
 public:
  Sum() : Sum(0, 1) {}
  Sum(dyn<int> start, int weight) : total_(start), weight_(weight) {}
  Sum(const Sum& other) : Named(other), total_(other.total_ + 1), weight_(other.weight_) {}
  Sum& operator=(Sum other) {
    std::swap(total_, other.total_);
    weight_ = other.weight_;
    return *this;
  }
  Sum& operator<<(int value) {
    total_ += value * weight_;
    return *this;
  }
  explicit operator bool() const { return total_ > 0; }
  operator dyn<long>() const { return total_; }
  dyn<int>& total() { return total_; }
  static constexpr int scale = 3;

 private:
  dyn<int> total_;
  int weight_;
};

struct Link {
  dyn<int> value;
  Link* next = nullptr;
  ~Link() { delete next; }
};

template <class Self>
struct Stencil {
  int apply(const int* p) const { return static_cast<const Self&>(*this).at(p, 0) + static_cast<const Self*>(this)->at(p, 1); }
};
struct Scaled : Stencil<Scaled> {
  dyn<int> factor;
  int at(const int* p, int i) const { return factor * p[i]; }
};

struct Particle {
  dyn<float> position[2];
  dyn<float> speed;
};
void advance(Particle& p, float dt) {
  for (auto& x : p.position) x += p.speed * dt;
}

template <class T, int n>
struct Stack {
  T items[n];
  int size = 0;
  void push(T x) { items[size++] = x; }
  T pop() { return items[--size]; }
  T* begin() { return items; }
  T* end() { return items + size; }
};

struct Config {
  static_<int> taps;
  static_<bool> negate;
};

STAGED long accumulate(int x) {
  Sum a, b(x, 2);
  a << x << 3;
  b.name = "d";
  Sum c = b;
  if (c) a = c;
  a.total() *= Sum::scale;
  std::vector<Sum> all(2);
  all.push_back(a);
  all.emplace_back(x, 5) << 1;
  long result = c.rank();
  for (const Sum& each : all) result += static_cast<long>(each);
  return result;
}

STAGED int heap_list(const int* in) {
  Link* head = nullptr;
  for (int i = 0; i < 3; ++i) head = new Link{in[i], head};
  int total = 0;
  for (const Link* at = head; at; at = at->next) total = total * 10 + at->value;
  delete head;
  dyn<int>* cells = new dyn<int>[2];
  cells[0] = total;
  cells[1] = cells[0] + 1;
  total = *(cells + 1);
  delete[] cells;
  return total;
}

STAGED int static_polymorphism(const int* p, int k) {
  Scaled scaled{{}, k};
  Stack<dyn<int>, 4> stack;
  stack.push(scaled.apply(p));
  stack.push(7);
  const Config config{2, true};
  for (int i = 0; i < config.taps; ++i) stack.push(config.negate ? -p[i] : p[i]);
  int total = stack.pop();
  for (int x : stack) total += x;
  return total;
}

STAGED Particle crossings(Particle* many, int n, Particle one) {
  for (int i = 0; i < n; ++i) advance(many[i], 0.5f);
  Particle local = one;
  for (int i = 0; i < n; ++i) advance(local, many[i].speed);
  many[0] = local;
  Particle made{{1, 2}, local.speed};
  return n > 1 ? made : local;
}

int main() {
  const int in[] = {4, 5, 6};
  std::printf("%ld %ld %d %d\n", accumulate(5), accumulate(-5), heap_list(in), static_polymorphism(in, 3));
  for (int n = 1; n < 3; ++n) {
    Particle many[] = {{{0, 1}, 2}, {{3, 4}, 5}};
    const Particle p = crossings(many, n, {{7, 8}, 9});
    std::printf("%g %g %g %g\n", p.position[1], p.speed, many[0].position[0], many[1].position[1]);
  }
}
