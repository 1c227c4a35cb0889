// The first stage. Running it generates the second.
#include "sparse_vector.cpp"

#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/containers.h>
#include <utility>

namespace staged {

std::map<int, stage::code<double>> unpack(const std::vector<int>& positions, stage::code<const double*> values);
stage::code<double> dot(const std::map<int, stage::code<double>>& x, const std::map<int, stage::code<double>>& y);
std::map<int, stage::code<double>> scaled_sum(stage::code<double> scale, const std::map<int, stage::code<double>>& x,
                                              std::map<int, stage::code<double>> y);

stage::code<double> energy(stage::code<double> scale, stage::code<const double*> x_values,
                           stage::code<const double*> y_values) {
  const std::map<int, stage::code<double>> x =
      staged::unpack(std::vector<int>(std::initializer_list<int>{3, 70, 9000}), x_values);
  const std::map<int, stage::code<double>> y =
      staged::unpack(std::vector<int>(std::initializer_list<int>{70, 512, 9000, 1000000}), y_values);
  return staged::dot(staged::scaled_sum(scale, x, y), y);
}

std::map<int, stage::code<double>> unpack(const std::vector<int>& positions, stage::code<const double*> values) {
  stage::name(values, "values");
  std::map<int, stage::code<double>> vector;
  for (unsigned i = 0u; i < positions.size(); ++i) {
    vector[positions[static_cast<unsigned long>(i)]] = stage::load(stage::at(values, i));
  }
  return vector;
}

stage::code<double> dot(const std::map<int, stage::code<double>>& x, const std::map<int, stage::code<double>>& y) {
  stage::code<double> sum = stage::named("sum", 0.0);
  {
    const std::map<int, stage::code<double>>& range = x;
    std::_Rb_tree_const_iterator<std::pair<const int, stage::code<double>>> it = range.begin();
    std::_Rb_tree_const_iterator<std::pair<const int, stage::code<double>>> end = range.end();
    for (; stage::first(it != end); ++it) {
      const std::pair<const int, stage::code<double>>& parts = *it;
      const int& position = std::get<0>(parts);
      stage::ref<const double> entry = std::get<1>(parts);
      stage::name(entry, "entry");
      if (y.count(position) != 0uL) {
        sum += stage::load(entry) * y.at(position);
      }
    }
  }
  return sum;
}

std::map<int, stage::code<double>> scaled_sum(stage::code<double> scale, const std::map<int, stage::code<double>>& x,
                                              std::map<int, stage::code<double>> y) {
  stage::name(scale, "scale");
  {
    const std::map<int, stage::code<double>>& range = x;
    std::_Rb_tree_const_iterator<std::pair<const int, stage::code<double>>> it = range.begin();
    std::_Rb_tree_const_iterator<std::pair<const int, stage::code<double>>> end = range.end();
    for (; stage::first(it != end); ++it) {
      const std::pair<const int, stage::code<double>>& parts = *it;
      const int& position = std::get<0>(parts);
      stage::ref<const double> entry = std::get<1>(parts);
      stage::name(entry, "entry");
      if (y.count(position) != 0uL) {
        y[position] += scale * entry;
      } else {
        y[position] = scale * entry;
      }
    }
  }
  return std::move(y);
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::energy>();
}
