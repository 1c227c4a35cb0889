// std::unique_ptr and std::shared_ptr, and what other libraries name like them.
#include "translator/front_end/libraries/standard.h"

namespace stagecraft::front {
namespace {

class SmartPointerAdapter : public Adapter {
  Traits traits_of(const Type& type) const override {
    return Traits{Trait::Owner}.only_if(type.name.ends_with("_ptr"));
  }

  void describe(Function& function, Program& /*program*/) const override {
    function.allocates |= is_among(function.name, "make_unique make_shared");
    function.only_reads |=
        is_standard_member(function, "unique_ptr") && is_among(function.name, "operator* operator-> operator[] get");
    // Any copy of the pointer changes that count, which the analysis of writes does not follow.
    function.needs_run_time |= function.owner != nullptr && function.owner->has(Trait::Owner) &&
                               is_among(function.name, "use_count unique expired lock");
  }
};

const Registered<SmartPointerAdapter> smart_pointer_adapter("smart pointers");

}  // namespace
}  // namespace stagecraft::front
