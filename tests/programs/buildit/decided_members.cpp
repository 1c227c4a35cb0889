// Records whose members the first stage decides: one in variables, and one in memory.
// expect score: loops=0 calls=0
// lacks total: "find" "map" "weight"
#include <stagecraft/stage.h>

#include <cstdio>
#include <cstring>
#include <map>
#include <string>

STAGED double score(double x, double y) {
  std::map<std::string, stage::dyn<double>> record;
  record["sum"] = x + y;
  for (const char* name : {"low", "high"}) record[name] = record["sum"] * static_cast<double>(std::strlen(name));
  return record["high"] - record["low"];
}

struct Layout {
  std::map<std::string, std::size_t> offsets;
  std::size_t size = 0;

  template <class T>
  void add(const std::string& name) {
    offsets[name] = size;
    size += sizeof(T);
  }
};

Layout layout_of_rows(bool has_weight) {
  Layout layout;
  layout.add<short>("id");
  if (has_weight) layout.add<float>("weight");
  layout.add<int>("amount");
  return layout;
}

template <class T>
T member(const char* row, stage::static_<std::size_t> offset) {
  T value;
  std::memcpy(&value, row + offset, sizeof value);
  return value;
}

STAGED float total(const char* rows, int count) {
  const stage::static_<Layout> layout = layout_of_rows(true);
  float sum = 0;
  for (int i = 0; i < count; ++i) {
    const char* row = rows + i * layout.size;
    sum += member<float>(row, layout.offsets.at("weight")) * static_cast<float>(member<int>(row, layout.offsets.at("amount")));
  }
  return sum;
}

int main() {
  char rows[20] = {};
  for (int i = 0; i < 2; ++i) {
    const float weight = 0.5F + static_cast<float>(i);
    const int amount = 10 + i;
    std::memcpy(rows + 10 * i + 2, &weight, 4);
    std::memcpy(rows + 10 * i + 6, &amount, 4);
  }
  std::printf("%g %g\n", score(1, 2), total(rows, 2));
}
