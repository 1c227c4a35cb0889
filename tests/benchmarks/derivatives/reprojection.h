// Where a camera sees a point, less where it was observed: the residual of bundle adjustment. The camera is a rotation
// vector, a translation, a focal length and two coefficients of radial distortion.
#pragma once

#include <ceres/jet.h>
#include <stagecraft/diff.h>

#include <cmath>

#include "examples/robot/angle.h"

// All contestants get the robot's sine routine.
inline void set_sine_and_cosine(double x, double& sine, double& cosine) {
  const robot::Angle angle = robot::angle_of(x);
  sine = angle.sine, cosine = angle.cosine;
}
template <int N>
void set_sine_and_cosine(const ceres::Jet<double, N>& x, ceres::Jet<double, N>& sine, ceres::Jet<double, N>& cosine) {
  const robot::Angle angle = robot::angle_of(x.a);
  sine.a = angle.sine, sine.v = angle.cosine * x.v;
  cosine.a = angle.cosine, cosine.v = -angle.sine * x.v;
}
template <class Number>
void set_sine_and_cosine(const Number& x, Number& sine, Number& cosine) {
  const robot::Angle angle = robot::angle_of(x.value);
  sine = x.through(angle.sine, angle.cosine, -angle.sine);
  cosine = x.through(angle.cosine, -angle.sine, -angle.cosine);
}

constexpr int camera_size = 9, point_size = 3, inputs = camera_size + point_size;

struct Reprojection {
  template <class T>
  bool operator()(const T* camera, const T* point, T* residual) const {
    using std::sqrt;
    const T square = camera[0] * camera[0] + camera[1] * camera[1] + camera[2] * camera[2];
    const T along = camera[0] * point[0] + camera[1] * point[1] + camera[2] * point[2];
    T cosine = T(1), sine = T(1), rest = T(0);
    if (square > 1e-16) {
      const T angle = sqrt(square);
      set_sine_and_cosine(angle, sine, cosine);
      sine = sine / angle, rest = (1.0 - cosine) * along / square;
    }
    T seen[3];
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3, k = (i + 2) % 3;
      seen[i] =
          point[i] * cosine + (camera[j] * point[k] - camera[k] * point[j]) * sine + camera[i] * rest + camera[3 + i];
    }
    const T inverse = -1.0 / seen[2], x = seen[0] * inverse, y = seen[1] * inverse, radius = x * x + y * y;
    const T scale = camera[6] * (1.0 + radius * (camera[7] + camera[8] * radius));
    residual[0] = scale * x - observed[0], residual[1] = scale * y - observed[1];
    return true;
  }

  double observed[2];
};

/// The Jacobian is stored by rows, as Ceres has it: first that by the camera, then that by the point.
constexpr int place_of(int row, int input) {
  return input < camera_size ? row * camera_size + input : 2 * camera_size + row * point_size + input - camera_size;
}

/// What Ceres does inside its cost function. The numbers of each array are `stride` apart.
inline void on_jets(const double* observed, const double* x, double* residual, double* jacobian, int stride) {
  ceres::Jet<double, inputs> jets[inputs], result[2];
  for (int i = 0; i < inputs; ++i) jets[i] = ceres::Jet<double, inputs>(x[i * stride], i);
  Reprojection{{observed[0], observed[stride]}}(jets, jets + camera_size, result);
  for (int row = 0; row < 2; ++row) {
    residual[row * stride] = result[row].a;
    for (int i = 0; i < inputs; ++i) jacobian[place_of(row, i) * stride] = result[row].v[i];
  }
}

using Evaluate = void(const double* observed, const double* x, double* residual, double* jacobian);
Evaluate staged_forward, staged_reverse, staged_jets;

/// Each array of a batch holds all values of its first number, then those of the second, and so on.
constexpr int batch_size = 100;
Evaluate staged_reverse_batch;
