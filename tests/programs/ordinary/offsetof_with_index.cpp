// An offsetof whose indices are no constant expressions, known at build time or only at run time.
// GCC 12 takes such an index only in parentheses, outside a template, and without `++` or a call of ours.
// cxxflags: -Wno-invalid-offsetof
// expect early: loops=0 ops=0
// expect nested_early: loops=0 ops=0
// expect half_early: loops=0
#include <stagecraft/stage.h>

#include <cstddef>
#include <cstdio>

struct Cell {
  char tag;
  double x;
};
struct Row {
  short id;
  Cell cells[3];
};
struct Table {
  char name[5];
  int a[8];
  Row rows[4];
  short grid[3][5];
  union {
    char bytes[8];
    float halves[2];
  };
};
struct [[gnu::packed]] Packed {
  char tag;
  int words[4];
};
struct Header {
  double stamp;
};
struct Derived : Header, Row {};
enum Slot { first, second };

class Secret {
 public:
  static std::size_t where(int i) { return offsetof(Secret, values[(i)]); }

 private:
  char tag;
  long values[4];
};

STAGED std::size_t early() {
  std::size_t sum = 0;
  for (int i = 0; i < 8; ++i) sum = sum * 3 + offsetof(Table, a[(i)]);
  return sum;
}

STAGED std::size_t nested_early() {
  std::size_t sum = 0;
  for (int i = 0; i < 2; ++i)
    for (int j = 0; j < 3; ++j) sum = sum * 3 + offsetof(Table, rows[(i)].cells[(j)].x);
  return sum;
}

STAGED std::size_t late(int i) { return offsetof(Table, a[(i)]); }

STAGED std::size_t nested_late(int i, std::size_t j) { return offsetof(Table, rows[(i)].cells[(j)].x); }

STAGED std::size_t half_early(int i) {
  std::size_t sum = 0;
  for (int j = 0; j < 3; ++j) sum = sum * 3 + offsetof(Table, rows[(i)].cells[(j)].x);
  return sum;
}

STAGED void layouts(int i) {
  struct Local {
    char tag;
    int values[4];
  };
  std::printf("%zu %zu %zu\n", offsetof(Table, grid[(i)][2]), offsetof(Table, halves[(i)]), offsetof(Packed, words[(i)]));
  std::printf("%zu %zu %zu\n", offsetof(Local, values[(i)]), Secret::where(i), offsetof(Derived, cells[(i)].x));
}

STAGED void index_types(unsigned char small, bool flag, Slot slot, long long wide) {
  std::printf("%zu %zu %zu %zu\n", offsetof(Table, a[(small)]), offsetof(Table, a[(flag)]), offsetof(Table, a[(slot)]),
              offsetof(Table, a[(wide)]));
}

STAGED void evaluated_once(int i) {
  std::printf("%zu\n", offsetof(Table, rows[(std::printf("hi\n"))].cells[(i)].x));
}

int main() {
  std::printf("%zu %zu\n", early(), nested_early());
  for (int i = 0; i < 2; ++i) {
    std::printf("%zu %zu %zu\n", late(i), nested_late(i + 2, i + 1), half_early(i));
    layouts(i);
    index_types(7, i != 0, second, -i);
    evaluated_once(i);
  }
}
