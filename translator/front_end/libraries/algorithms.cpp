// Iterators, and the functions of <algorithm>, <numeric>, <utility> and <ranges>.
#include "translator/front_end/libraries/standard.h"

namespace stagecraft::front {
namespace {

class AlgorithmAdapter : public Adapter {
  Traits traits_of(const Type& type) const override { return Traits{Trait::View}.only_if(is_iterator(&type)); }

  /// Other libraries give these names the same meanings. A wrong guess about a write costs only a run.
  void describe(Function& function, Program& /*program*/) const override {
    const std::string& name = function.name;
    function.only_looks |= is_among(
        name,
        "begin end rbegin rend data size get get_if tie ref visit apply invoke next prev distance find find_if "
        "find_if_not count count_if all_of any_of none_of equal accumulate reduce inner_product min_element "
        "max_element minmax_element lower_bound upper_bound binary_search is_sorted search mismatch make_pair "
        "make_tuple forward_as_tuple make_unique make_shared make_optional back_inserter operator== operator< "
        "operator- operator<=>");
    function.writes_deduced |= !function.is_member && is_among(name, "swap exchange advance");
    function.suits_scalars |= is_among(name, "swap min max clamp exchange");
    function.takes_ranges |= is_among(
        name, "copy copy_n reverse_copy transform inner_product equal partial_sum assign insert vector deque list");
    function.is_choice |= is_among(function.qualified_name, "std::min std::max std::clamp") &&
                          function.parameters.size() == (name == "clamp" ? 3U : 2U);
  }

  std::optional<std::string> familiar_name(const Type& type, SpellType spell) const override {
    // The iterators of views are private.
    if (type.element == nullptr || !is_among(type.name, "_Iterator _Sentinel")) return {};
    const bool is_const = !type.arguments.empty() && type.arguments[0]->name == "true";
    return std::string(type.name == "_Iterator" ? "std::ranges::iterator_t<" : "std::ranges::sentinel_t<") +
           (is_const ? "const " : "") + spell(type.element) + ">";
  }
};

const Registered<AlgorithmAdapter> algorithm_adapter("algorithms");

}  // namespace
}  // namespace stagecraft::front
