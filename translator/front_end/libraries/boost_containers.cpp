// Boost.Container's vector, flat_set and flat_map. A constant one becomes a constant of the second stage.
#include "translator/front_end/tree/adapter.h"
#include "translator/front_end/tree/type.h"

namespace stagecraft::front {
namespace {

class BoostContainerAdapter : public Adapter {
  Traits traits_of(const Type& type) const override {
    using enum Trait;
    llvm::StringRef name = type.name;
    if (!name.consume_front("boost::container::") || !is_among(name, "vector flat_set flat_map")) return {};
    return Traits{Container, Closed, DeepConst, Liftable, Capacity} | Traits{Keyed}.only_if(name == "flat_map") |
           Traits{Row, Contiguous}.only_if(name == "vector");
  }
};

const Registered<BoostContainerAdapter> boost_container_adapter("Boost.Container");

}  // namespace
}  // namespace stagecraft::front
