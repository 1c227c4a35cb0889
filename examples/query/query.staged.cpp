// A query compiler. The plan is a tree of virtual operators that push records to each other through callbacks, with
// columns found by name. All of that runs at build time, and two nested loops are left.
// expect report_large_orders: loops=2 calls=1 calls.printf=1
#include <stagecraft/stage.h>

#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

using stage::dyn;

using Record = std::map<std::string, dyn<int>>;
using Consumer = std::function<void(const Record&)>;
using Predicate = std::function<dyn<bool>(const Record&)>;

struct Operator {
  virtual ~Operator() = default;
  virtual void produce(const Consumer& consume) const = 0;
};
using Plan = std::unique_ptr<Operator>;

/// Reads a table that is stored row by row.
struct Scan : Operator {
  Scan(std::vector<std::string> columns, dyn<const int*> cells, dyn<int> rows)
      : columns(std::move(columns)), cells(cells), rows(rows) {}

  void produce(const Consumer& consume) const override {
    const int width = static_cast<int>(columns.size());
    for (int row = 0; row < rows; ++row) {
      Record record;
      for (int column = 0; column < width; ++column) record[columns[column]] = cells[row * width + column];
      consume(record);
    }
  }

  std::vector<std::string> columns;
  dyn<const int*> cells;
  dyn<int> rows;
};

struct Filter : Operator {
  Filter(Plan input, Predicate keep) : input(std::move(input)), keep(std::move(keep)) {}

  void produce(const Consumer& consume) const override {
    input->produce([&](const Record& record) {
      if (keep(record)) consume(record);
    });
  }

  Plan input;
  Predicate keep;
};

struct Join : Operator {
  Join(Plan left, Plan right, std::string key) : left(std::move(left)), right(std::move(right)), key(std::move(key)) {}

  void produce(const Consumer& consume) const override {
    left->produce([&](const Record& outer) {
      right->produce([&](const Record& inner) {
        if (outer.at(key) != inner.at(key)) return;
        Record joined = outer;
        joined.insert(inner.begin(), inner.end());
        consume(joined);
      });
    });
  }

  Plan left;
  Plan right;
  std::string key;
};

// SELECT id, price * quantity FROM orders JOIN products USING (product) WHERE quantity >= least
STAGED void report_large_orders(const int* orders, int order_count, const int* products, int product_count, int least) {
  for (int row = 0; row < order_count; ++row) {
    const int orders_item = orders[row * 3];
    const int orders_item_2 = orders[row * 3 + 1];
    const int orders_item_3 = orders[row * 3 + 2];
    if (orders_item_3 >= least) {
      for (int row_2 = 0; row_2 < product_count; ++row_2) {
        const int products_item = products[row_2 * 2 + 1];
        if (orders_item_2 == products[row_2 * 2]) printf("order %d: %d\n", orders_item, products_item * orders_item_3);
      }
    }
  }
}

int main() {
  const int orders[] = {1, 10, 5, 2, 20, 1, 3, 20, 7, 4, 30, 9};
  const int products[] = {10, 250, 20, 40};
  report_large_orders(orders, 4, products, 2, 5);
}
