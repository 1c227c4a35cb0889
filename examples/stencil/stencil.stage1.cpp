// The first stage. Running it generates the second.
#include "stencil.cpp"

#include <stagecraft/first_stage.h>
#include <stagecraft/first_stage/containers.h>

namespace staged {

struct Diffusion;

stage::code<double> feed_all(std::vector<Diffusion>& pipeline, stage::code<double> value);
stage::code<double> Diffusion_feed(Diffusion& self, stage::code<double> right);

struct Diffusion {
  stage::code<double> left = stage::code<double>(0.0);
  stage::code<double> middle = stage::code<double>(0.0);
};

void diffuse(stage::code<const double*> before, stage::code<double*> after, stage::code<int> size) {
  std::vector<Diffusion> pipeline = std::vector<Diffusion>(static_cast<unsigned long>(::steps));
  for (int i = 0; i < ::steps; ++i) {
    staged::feed_all(pipeline, stage::at(before, i));
  }
  for (stage::code<int> i = stage::named("i", 0); stage::branch(i < size); ++i) {
    stage::at(after, i) = staged::feed_all(pipeline, stage::at(before, i + ::steps));
  }
}

stage::code<double> feed_all(std::vector<Diffusion>& pipeline, stage::code<double> value) {
  stage::name(value, "value");
  {
    std::vector<Diffusion>& range = pipeline;
    unsigned long count = range.size();
    unsigned long i = 0uL;
    for (; i < count; ++i) {
      Diffusion& step = range[i];
      value = staged::Diffusion_feed(step, value);
    }
  }
  return value;
}

stage::code<double> Diffusion_feed(Diffusion& self, stage::code<double> right) {
  stage::name(right, "right");
  stage::code<double> result = stage::named("result", self.middle + 0.25 * (self.left - 2.0 * self.middle + right));
  self.left = self.middle;
  self.middle = right;
  return result;
}

}  // namespace staged

void stage::engine::request_entries() {
  stage::entry<&staged::diffuse>();
}
