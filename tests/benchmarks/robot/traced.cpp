// CasADi's code for one algorithm, behind the example's interface. It gets the example's sine routine in a vector loop,
// and for a batch the example's loop over states. WORK names the algorithm, and FLOATS and JOINTS describe the robot.
#include "examples/robot/angle.h"

// Only the function that does the work is used, and no second copy is to be compiled.
#define CASADI_SYMBOL_EXPORT static
#define TEXT(name) #name
#define FILE_OF(name) TEXT(name.c)
#define JOIN(a, b, c) a##b##c
#define NAME(prefix, work, suffix) JOIN(prefix, work, suffix)

#include FILE_OF(WORK)

namespace {

constexpr int base = FLOATS ? 7 : 0, positions = base + JOINTS, velocities = FLOATS ? 6 + JOINTS : JOINTS;

[[gnu::always_inline]] inline void call(const double* position, const double* sines, const double* cosines,
                                        const double* velocity, const double* third, double* result) {
  __builtin_assume(position != nullptr && velocity != nullptr && third != nullptr && result != nullptr);
  const double* inputs[] = {position, sines, cosines, velocity, third};
  [[clang::always_inline]] casadi_f0(inputs, &result, nullptr, nullptr, 0);
}

}  // namespace

extern "C" [[gnu::flatten]] void NAME(casadi_, WORK, )(const double* position, const double* velocity,
                                                       const double* third, double* __restrict result) {
  // Spare lanes repeat the last joint, as they do in the staged code.
  constexpr int lanes = (JOINTS + 3) / 4 * 4;
  double angles[lanes], sines[lanes], cosines[lanes];
#pragma unroll
  for (int i = 0; i < lanes; ++i) angles[i] = position[base + (i < JOINTS ? i : JOINTS - 1)];
#pragma omp simd
  for (int i = 0; i < lanes; ++i) {
    const robot::Angle angle = robot::angle_of(angles[i]);
    sines[i] = angle.sine, cosines[i] = angle.cosine;
  }
  call(position, sines, cosines, velocity, third, result);
}

#ifdef BATCH
[[gnu::always_inline]] static inline void one_of_batch(int count, const double* position, const double* velocity,
                                                       const double* third, double* result) {
  double q[positions], sines[JOINTS], cosines[JOINTS], v[velocities], a[velocities], out[velocities];
#pragma unroll
  for (int i = 0; i < positions; ++i) q[i] = position[i * count];
#pragma unroll
  for (int i = 0; i < JOINTS; ++i) {
    const robot::Angle angle = robot::angle_of(q[base + i]);
    sines[i] = angle.sine, cosines[i] = angle.cosine;
  }
#pragma unroll
  for (int i = 0; i < velocities; ++i) v[i] = velocity[i * count], a[i] = third[i * count];
  call(q, sines, cosines, v, a, out);
#pragma unroll
  for (int i = 0; i < velocities; ++i) result[i * count] = out[i];
}

extern "C" [[gnu::flatten]] void NAME(casadi_, WORK, _batch)(int count, const double* position, const double* velocity,
                                                             const double* third, double* result) {
#pragma omp simd
  for (int i = 0; i < count; ++i) one_of_batch(count, position + i, velocity + i, third + i, result + i);
}
#endif
