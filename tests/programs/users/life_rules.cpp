// A cellular automaton whose rule is given as text, on a grid class that lives at run time.
#include <stagecraft/stage.h>

#include <bitset>
#include <cassert>
#include <cstdio>
#include <deque>
#include <set>
#include <string>
#include <utility>
#include <vector>

template <class T>
class Grid {
 public:
  Grid(int width, int height) : width_(width), height_(height), cells_(width * height) {}
  T& operator()(int x, int y) { return cells_[index(x, y)]; }
  const T& operator()(int x, int y) const { return cells_[index(x, y)]; }
  int width() const { return width_; }
  int height() const { return height_; }

 private:
  int index(int x, int y) const { return (y + height_) % height_ * width_ + (x + width_) % width_; }
  int width_, height_;
  std::vector<T> cells_;
};

struct Rule {
  std::bitset<9> born, survives;
  explicit Rule(const std::string& text) {
    auto* part = &born;
    for (char c : text) {
      if (c == 'S') part = &survives;
      if (c >= '0' && c <= '8') part->set(c - '0');
    }
  }
};

bool is_among(int count, const std::bitset<9>& set) {
  for (int i = 0; i < 9; ++i)
    if (set[i] && count == i) return true;
  return false;
}

STAGED Grid<char> step(const Grid<char>& old) {
  assert(old.width() > 2 && "too narrow");
  const Rule rule("B36/S23");
  Grid<char> next(old.width(), old.height());
  for (int y = 0; y < old.height(); ++y)
    for (int x = 0; x < old.width(); ++x) {
      int neighbours = 0;
      for (int dy : {-1, 0, 1})
        for (int dx : {-1, 0, 1})
          if (dx || dy) neighbours += old(x + dx, y + dy);
      next(x, y) = is_among(neighbours, old(x, y) ? rule.survives : rule.born);
    }
  return next;
}

STAGED int island_size(const Grid<char>& grid, int x, int y) {
  struct Cell {
    int x, y;
  };
  static constexpr Cell moves[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  std::set<std::pair<int, int>> seen;
  std::deque<Cell> open{{x, y}};
  while (!open.empty()) {
    const Cell cell = open.front();
    open.pop_front();
    if (cell.x < 0 || cell.y < 0 || cell.x >= grid.width() || cell.y >= grid.height() || !grid(cell.x, cell.y)) continue;
    if (!seen.insert({cell.x, cell.y}).second) continue;
    for (const Cell& move : moves) open.push_back({cell.x + move.x, cell.y + move.y});
  }
  return static_cast<int>(seen.size());
}

int main() {
  Grid<char> grid(8, 6);
  for (int i = 0; i < 48; ++i) grid(i % 8, i / 8) = (i * i + i / 3) % 3 == 0;
  for (int generation = 0; generation < 4; ++generation) {
    grid = step(grid);
    for (int y = 0; y < 6; ++y, std::puts(""))
      for (int x = 0; x < 8; ++x) std::printf("%2d", island_size(grid, x, y));
  }
}
