// Signed distance fields as a tree of virtual nodes, marched by a run-time loop.
#include <stagecraft/stage.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <utility>
#include <vector>

using stage::dyn;

struct Vec3 {
  float x, y, z;
};
Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
float length(const Vec3& v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }

class Shape {
 public:
  virtual ~Shape() = default;
  virtual dyn<float> distance(dyn<Vec3> p) const = 0;
  virtual int size() const { return 1; }
};
using ShapePtr = std::shared_ptr<const Shape>;

class Sphere final : public Shape {
 public:
  explicit Sphere(float radius) : radius_(radius) {}
  dyn<float> distance(dyn<Vec3> p) const override { return length(p) - radius_; }

 private:
  float radius_;
};

struct Moved : Shape {
  Moved(ShapePtr inner, Vec3 by) : inner(std::move(inner)), by(by) {}
  dyn<float> distance(dyn<Vec3> p) const override { return inner->distance(p - by); }
  int size() const override { return Shape::size() + inner->size(); }
  ShapePtr inner;
  Vec3 by;
};

struct Union : Shape {
  dyn<float> distance(dyn<Vec3> p) const override {
    float best = INFINITY;
    for (const auto& part : parts) best = std::min(best, part->distance(p));
    return best;
  }
  int size() const override {
    int total = 1;
    for (const auto& part : parts) total += part->size();
    return total;
  }
  std::vector<ShapePtr> parts;
};

ShapePtr scene() {
  auto all = std::make_shared<Union>();
  for (int i = -1; i <= 1; ++i)
    all->parts.push_back(std::make_shared<Moved>(std::make_shared<Sphere>(0.6f + 0.2f * i), Vec3{1.5f * i, 0, 4}));
  return all;
}

struct Hit {
  bool found;
  int steps;
  float depth;
};

STAGED Hit march(Vec3 origin, const Vec3& direction) {
  const ShapePtr world = scene();
  Hit hit{.found = false, .steps = 0, .depth = 0};
  do {
    const float d = world->distance(origin + direction * hit.depth);
    if (d < 1e-3f) {
      hit.found = true;
      break;
    }
    hit.depth += d;
  } while (++hit.steps < 8 * world->size() && hit.depth < 20);
  return hit;
}

int main() {
  for (int i = -6; i <= 6; ++i) {
    Vec3 direction{i * 0.1f, 0.02f, 1};
    const Hit hit = march({0, 0, 0}, direction * (1 / length(direction)));
    std::printf("%d %d %a\n", hit.found, hit.steps, hit.depth);
  }
}
