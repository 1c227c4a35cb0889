// Arrays of structs inside a struct, with and without a name; a struct that a function hides; memory from a built-in.
#include <stagecraft/stage.h>
#include <sys/stat.h>

#include <cstdio>

struct Dimension {
  int stride, bound;
};
struct Descriptor {
  int* data;
  Dimension dimensions[3];
};
struct Grid {
  struct {
    int x, y;
  } points[2];
};

[[gnu::noinline]] int weigh(const Descriptor* descriptor) {
  return *descriptor->data + descriptor->dimensions[0].bound + descriptor->dimensions[2].stride;
}

STAGED int describe(int x) {
  const Descriptor descriptor = {&x, {{1, 7}}};
  return weigh(&descriptor);
}

STAGED void place(Grid* grid, int x) {
  for (int i = 0; i < 2; ++i) grid->points[i].x = grid->points[i].y = x + i;
}

STAGED bool is_folder(const char* path) {
  struct stat status = {};
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

STAGED int* allocate() { return static_cast<int*>(__builtin_malloc(sizeof(int))); }

int main() {
  Grid grid;
  place(&grid, 4);
  int* number = allocate();
  *number = describe(2);
  std::printf("%d %d %d\n", *number, grid.points[1].y, is_folder("/"));
  __builtin_free(number);
}
