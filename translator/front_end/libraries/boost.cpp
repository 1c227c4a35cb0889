// Boost is a library even where a plain -I finds it.
#include "translator/front_end/tree/adapter.h"

namespace stagecraft::front {
namespace {

class BoostAdapter : public Adapter {
  std::vector<Home> homes() const override { return {{.space = "boost", .macro_prefix = "BOOST_"}}; }
};

const Registered<BoostAdapter> boost_adapter("boost");

}  // namespace
}  // namespace stagecraft::front
