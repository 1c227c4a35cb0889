// The first stage. Running it generates the second.
#include "query.cpp"

#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/containers.h>
#include <utility>

namespace staged {

struct lambda_at_81;
struct Join;
struct Operator;
struct Filter;
struct Scan;
struct lambda_at_84;
struct lambda_at_62;
struct lambda_at_62_2;
struct lambda_at_49;
struct lambda_at_63;
struct lambda_at_63_2;

void Join_produce(const Join& self, const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume);
stage::code<bool> lambda_at_81_call(const lambda_at_81& self, const std::map<std::string, stage::code<int>>& order);
void Join_produce_2(const Join& self,
                    const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume);
void Filter_produce(const Filter& self,
                    const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume);
void Scan_produce(const Scan& self, const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume);
void lambda_at_84_call(const lambda_at_84& self, const std::map<std::string, stage::code<int>>& record);
void lambda_at_62_call(const lambda_at_62& self, const std::map<std::string, stage::code<int>>& outer);
void lambda_at_62_2_call(const lambda_at_62_2& self, const std::map<std::string, stage::code<int>>& outer);
void lambda_at_49_call(const lambda_at_49& self, const std::map<std::string, stage::code<int>>& record);
void lambda_at_63_call(const lambda_at_63& self, const std::map<std::string, stage::code<int>>& inner);
void lambda_at_63_2_call(const lambda_at_63_2& self, const std::map<std::string, stage::code<int>>& inner);

struct lambda_at_81 {
  mutable stage::ref<int> least;
  stage::code<bool> operator()(const std::map<std::string, stage::code<int>>& order) const;
};

struct Operator {
  virtual ~Operator() = default;
  virtual void produce(const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) const = 0;
};

struct Join : Operator {
  using Operator::Operator;
  std::unique_ptr<Operator> left;
  std::unique_ptr<Operator> right;
  std::string key;
  virtual void produce(const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) const;
  Join(std::unique_ptr<Operator> left, std::unique_ptr<Operator> right, std::string key);
};

struct Filter : Operator {
  using Operator::Operator;
  std::unique_ptr<Operator> input;
  std::function<stage::code<bool>(const std::map<std::string, stage::code<int>>&)> keep;
  virtual void produce(const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) const;
  Filter(std::unique_ptr<Operator> input,
         std::function<stage::code<bool>(const std::map<std::string, stage::code<int>>&)> keep);
};

struct Scan : Operator {
  using Operator::Operator;
  std::vector<std::string> columns;
  stage::code<const int*> cells;
  stage::code<int> rows;
  virtual void produce(const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) const;
  Scan(std::vector<std::string> columns, stage::code<const int*> cells, stage::code<int> rows);
};

struct lambda_at_84 {
  void operator()(const std::map<std::string, stage::code<int>>& record) const;
};

struct lambda_at_62 {
  const Join& this_;
  const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume;
  void operator()(const std::map<std::string, stage::code<int>>& outer) const;
};

struct lambda_at_62_2 {
  const Join& this_;
  const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume;
  void operator()(const std::map<std::string, stage::code<int>>& outer) const;
};

struct lambda_at_49 {
  const Filter& this_;
  const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume;
  void operator()(const std::map<std::string, stage::code<int>>& record) const;
};

struct lambda_at_63 {
  const std::map<std::string, stage::code<int>>& outer;
  const Join& this_;
  const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume;
  void operator()(const std::map<std::string, stage::code<int>>& inner) const;
};

struct lambda_at_63_2 {
  const std::map<std::string, stage::code<int>>& outer;
  const Join& this_;
  const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume;
  void operator()(const std::map<std::string, stage::code<int>>& inner) const;
};

void report_large_orders(stage::code<const int*> orders, stage::code<int> order_count, stage::code<const int*> products,
                         stage::code<int> product_count, stage::code<int> least) {
  const std::vector<std::string> order_columns = std::vector<std::string>(
      std::initializer_list<std::string>{std::string("id"), std::string("product"), std::string("quantity")});
  const std::vector<std::string> product_columns =
      std::vector<std::string>(std::initializer_list<std::string>{std::string("product"), std::string("price")});
  const std::function<stage::code<bool>(const std::map<std::string, stage::code<int>>&)> is_large =
      std::function<stage::code<bool>(const std::map<std::string, stage::code<int>>&)>(lambda_at_81{least});
  const Join plan = Join(std::unique_ptr<Operator>(std::make_unique<Filter>(
                             std::make_unique<Scan>(order_columns, orders, order_count), is_large)),
                         std::unique_ptr<Operator>(std::make_unique<Scan>(product_columns, products, product_count)),
                         std::string("product"));
  staged::Join_produce(plan, std::function<void(const std::map<std::string, stage::code<int>>&)>(lambda_at_84{}));
}

void Join_produce(const Join& self,
                  const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) {
  self.left->produce(std::function<void(const std::map<std::string, stage::code<int>>&)>(lambda_at_62{self, consume}));
}

stage::code<bool> lambda_at_81::operator()(const std::map<std::string, stage::code<int>>& order) const {
  return staged::lambda_at_81_call(*this, order);
}

stage::code<bool> lambda_at_81_call(const lambda_at_81& self, const std::map<std::string, stage::code<int>>& order) {
  return order.at(std::string("quantity")) >= stage::load(self.least);
}

void Join::produce(const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) const {
  return staged::Join_produce_2(*this, consume);
}

Join::Join(std::unique_ptr<Operator> left, std::unique_ptr<Operator> right, std::string key)
    : left(std::move(left)), right(std::move(right)), key(std::move(key)) {}

void Join_produce_2(const Join& self,
                    const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) {
  self.left->produce(
      std::function<void(const std::map<std::string, stage::code<int>>&)>(lambda_at_62_2{self, consume}));
}

void Filter::produce(const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) const {
  return staged::Filter_produce(*this, consume);
}

Filter::Filter(std::unique_ptr<Operator> input,
               std::function<stage::code<bool>(const std::map<std::string, stage::code<int>>&)> keep)
    : input(std::move(input)), keep(std::move(keep)) {}

void Filter_produce(const Filter& self,
                    const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) {
  self.input->produce(std::function<void(const std::map<std::string, stage::code<int>>&)>(lambda_at_49{self, consume}));
}

void Scan::produce(const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) const {
  return staged::Scan_produce(*this, consume);
}

Scan::Scan(std::vector<std::string> columns, stage::code<const int*> cells, stage::code<int> rows)
    : columns(std::move(columns)), cells(cells), rows(rows) {}

void Scan_produce(const Scan& self,
                  const std::function<void(const std::map<std::string, stage::code<int>>&)>& consume) {
  const int width = static_cast<int>(self.columns.size());
  for (stage::code<int> row = stage::named("row", 0); stage::branch(row < self.rows); ++row) {
    std::map<std::string, stage::code<int>> record;
    for (int column = 0; column < width; ++column) {
      record[self.columns[static_cast<unsigned long>(column)]] =
          stage::load(stage::at(self.cells, row * width + column));
    }
    consume(record);
  }
}

void lambda_at_84::operator()(const std::map<std::string, stage::code<int>>& record) const {
  return staged::lambda_at_84_call(*this, record);
}

void lambda_at_84_call(const lambda_at_84& self, const std::map<std::string, stage::code<int>>& record) {
  stage::call<int>("printf(\"order %d: %d\\n\", $0, $1)", stage::load(record.at(std::string("id"))),
                   stage::load(record.at(std::string("price"))) * stage::load(record.at(std::string("quantity"))));
}

void lambda_at_62::operator()(const std::map<std::string, stage::code<int>>& outer) const {
  return staged::lambda_at_62_call(*this, outer);
}

void lambda_at_62_call(const lambda_at_62& self, const std::map<std::string, stage::code<int>>& outer) {
  self.this_.right->produce(std::function<void(const std::map<std::string, stage::code<int>>&)>(
      lambda_at_63{outer, self.this_, self.consume}));
}

void lambda_at_62_2::operator()(const std::map<std::string, stage::code<int>>& outer) const {
  return staged::lambda_at_62_2_call(*this, outer);
}

void lambda_at_62_2_call(const lambda_at_62_2& self, const std::map<std::string, stage::code<int>>& outer) {
  self.this_.right->produce(std::function<void(const std::map<std::string, stage::code<int>>&)>(
      lambda_at_63_2{outer, self.this_, self.consume}));
}

void lambda_at_49::operator()(const std::map<std::string, stage::code<int>>& record) const {
  return staged::lambda_at_49_call(*this, record);
}

void lambda_at_49_call(const lambda_at_49& self, const std::map<std::string, stage::code<int>>& record) {
  if (stage::branch(stage::second<bool>(self.this_.keep(record)))) {
    self.consume(record);
  }
}

void lambda_at_63::operator()(const std::map<std::string, stage::code<int>>& inner) const {
  return staged::lambda_at_63_call(*this, inner);
}

void lambda_at_63_call(const lambda_at_63& self, const std::map<std::string, stage::code<int>>& inner) {
  if (stage::branch(stage::load(self.outer.at(self.this_.key)) != stage::load(inner.at(self.this_.key)))) {
    return;
  }
  std::map<std::string, stage::code<int>> joined = self.outer;
  joined.insert(inner.begin(), inner.end());
  self.consume(joined);
}

void lambda_at_63_2::operator()(const std::map<std::string, stage::code<int>>& inner) const {
  return staged::lambda_at_63_2_call(*this, inner);
}

void lambda_at_63_2_call(const lambda_at_63_2& self, const std::map<std::string, stage::code<int>>& inner) {
  if (stage::branch(stage::load(self.outer.at(self.this_.key)) != stage::load(inner.at(self.this_.key)))) {
    return;
  }
  std::map<std::string, stage::code<int>> joined = self.outer;
  joined.insert(inner.begin(), inner.end());
  self.consume(joined);
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::report_large_orders>();
}
