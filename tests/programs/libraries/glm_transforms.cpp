// A chain of known GLM transforms is multiplied out at build time, and one product with the run-time point is left.
// expect project: loops=0 calls=0 branches=0 fmul<=16 fdiv<=2
#include <cstdio>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <stagecraft/stage.h>

STAGED void project(const double* point, double* screen) {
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
  for (int corner = 0; corner < 8; ++corner) {
    const double point[] = {corner % 2 - 0.5, corner / 2 % 2 - 0.5, corner / 4 - 0.5};
    double screen[2];
    project(point, screen);
    std::printf("%.12f %.12f\n", screen[0], screen[1]);
  }
}
