#include <array>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "trial.h"

TIMED STAGED void project(const double* point, double* screen) {
  glm::dmat4 m = glm::perspective(glm::radians(60.0), 16.0 / 9.0, 0.1, 100.0);
  m *= glm::lookAt(glm::dvec3(4, 3, 5), glm::dvec3(0, 0, 0), glm::dvec3(0, 1, 0));
  m = glm::translate(m, glm::dvec3(0.5, -1, 0.25));
  m = glm::rotate(m, glm::radians(30.0), glm::dvec3(1, 2, 2));
  m = glm::scale(m, glm::dvec3(2, 2, 0.5));
  const glm::dvec4 clip = m * glm::dvec4(point[0], point[1], point[2], 1);
  screen[0] = clip.x / clip.w;
  screen[1] = clip.y / clip.w;
}

int main() {
  const auto points = trial::inputs([] { return std::array{trial::real(), trial::real(), trial::real()}; });
  trial::measure<std::array<double, 2>>("project", points, [](auto& in, auto& out) { project(in.data(), out.data()); });
}
