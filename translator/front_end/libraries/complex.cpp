// std::complex. Its header for the first stage has the arithmetic on cells.
#include "translator/front_end/libraries/standard.h"

namespace stagecraft::front {
namespace {

class ComplexAdapter : public Adapter {
  Traits traits_of(const Type& type) const override {
    using enum Trait;
    return Traits{Number, Closed, Liftable, Convertible}.only_if(is_standard(type, "complex"));
  }

  std::string_view header_for(const Type& type) const override {
    return is_standard(type, "complex") ? "stagecraft/first_stage/complex.h" : "";
  }
};

const Registered<ComplexAdapter> complex_adapter("complex");

}  // namespace
}  // namespace stagecraft::front
