#include <cmath>
// Kinematics, dynamics and their derivatives for one robot, generated from its URDF. The generated code uses neither
// Eigen nor the heap.
// flags: --fp=algebraic --link -lurdfdom_model --link -lconsole_bridge
// cxxflags: -isystem /usr/include/eigen3 -lurdfdom_model -lconsole_bridge
// tolerance: 1e-9
// standalone: yes
// output robot.staged.c: --emit=c
// expect robot_inverse_dynamics: loops=1 branches=0 calls=1 fmul<=330
#include "robot.h"

#include "packed_forward_derivatives.h"
#include "urdf.h"

#ifndef ROBOT_URDF
#define ROBOT_URDF "arm.urdf"
#define ROBOT_TIP "tool"
#endif
#ifndef ROBOT_TIP
#define ROBOT_TIP ""
#endif
#ifndef ROBOT_SNAP
#define ROBOT_SNAP 1e-11
#endif
#ifndef ROBOT_FLOATING
#define ROBOT_FLOATING 0
#endif
#ifndef ROBOT_MIMIC
#define ROBOT_MIMIC 0
#endif
#ifndef ROBOT_VECTORS
#define ROBOT_VECTORS 1
#endif

namespace robot {

/// In a batch, the lanes are taken by the states.
inline Model load(bool uses_lanes = ROBOT_VECTORS) {
  return load_model(ROBOT_URDF, {ROBOT_TIP, ROBOT_SNAP, ROBOT_FLOATING != 0, ROBOT_MIMIC != 0, uses_lanes ? 1024 : 1});
}

/// The arguments of an algorithm. The numbers of each array are `stride` apart.
struct State {
  Joints joints;
  Scalars velocity;
  Scalars third;
};

inline State read_state(const Model& model, const Real* position, const Real* velocity, const Real* third,
                        int stride = 1) {
  return {joints_at(model, read(position, model.positions, stride)), read(velocity, model.velocities, stride),
          read(third, model.velocities, stride)};
}

}  // namespace robot

using namespace robot;

extern "C" STAGED int robot_joint_count() {
  return 5;
}

extern "C" STAGED int robot_position_count() {
  return 5;
}

extern "C" STAGED int robot_velocity_count() {
  return 5;
}

extern "C" STAGED void robot_forward_kinematics(const Real* position, Real* poses) {
  static const double by_lane[4] = {1.0, 0.0, 0.0, 0.0};
  static const double by_lane_2[4] = {0.0, 1.0, 0.0, 0.0};
  static const double by_lane_3[4] = {0.0, 0.0, -1.0, -1.0};
  static const double by_lane_4[4] = {0.0, 0.0, 0.1, 0.1};
  static const double by_lane_5[4] = {0.0, 0.0, 0.2, 0.2};
  static const double by_lane_6[4] = {0.0, 0.0, -0.0, -0.0};
  static const double by_lane_7[4] = {0.0, 0.0, 1.0, 1.0};
  static const double by_lane_8[4] = {0.0, 0.0, 0.35, 0.35};
  double inputs[8];
  inputs[0] = position[0];
  inputs[1] = position[1];
  const double position_2 = position[2];
  inputs[2] = position_2;
  inputs[3] = position[3];
  const double position_4 = position[4];
  inputs[4] = position_4;
  inputs[5] = position_4;
  inputs[6] = position_4;
  inputs[7] = position_4;
  double results[8];
  double results_2[8];
#pragma omp simd
  for (int lane = 0; lane < 8; ++lane) {
    const double inputs_lane = inputs[lane];
    const double turns = std::rint(inputs_lane * 0.15915494309189535);
    const double x = inputs_lane * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    results[lane] = sine_plus_sine * cosine;
    results_2[lane] = 1.0 - sine_plus_sine * sine;
  }
  const double results_0 = results[0];
  const double results_1 = results[1];
  const double results_3 = results[3];
  const double results_4 = results[4];
  const double results_0_2 = results_2[0];
  const double results_1_2 = results_2[1];
  const double results_3_2 = results_2[3];
  const double results_4_2 = results_2[4];
  double results_5[4];
  double results_6[4];
  double results_7[4];
  double results_8[4];
  double results_9[4];
  double start[4];
  double results_10[4];
  double sum[4];
  double results_11[4];
  double results_12[4];
  double results_13[4];
  double results_14[4];
  double sum_2[4];
#pragma omp simd
  for (int lane = 0; lane < 4; ++lane) {
    const double by_lane_lane = by_lane[lane];
    const double by_lane_lane_2 = by_lane_2[lane];
    const double results_at_lane = results_0_2 * by_lane_lane + results_0 * by_lane_lane_2;
    results_5[lane] = results_at_lane;
    const double results_at_lane_2 = results_0_2 * by_lane_lane_2 - results_0 * by_lane_lane;
    results_6[lane] = results_at_lane_2;
    const double by_lane_lane_3 = by_lane_3[lane];
    const double results_at_lane_3 = results_1_2 * by_lane_lane_3 + results_1 * results_at_lane;
    results_7[lane] = results_at_lane_3;
    const double results_at_lane_4 = results_1_2 * results_at_lane - results_1 * by_lane_lane_3;
    results_8[lane] = results_at_lane_4;
    const double by_lane_lane_4 = by_lane_4[lane];
    results_9[lane] = by_lane_lane_4 + results_at_lane_2 * 0.05 + by_lane_5[lane] + by_lane_6[lane];
    const double start_2 = results_9[lane] + results_at_lane_4 * 0.4 + results_at_lane_4 * position_2;
    start[lane] = start_2;
    const double difference = 0.8 * results_at_lane_3 - 0.6 * results_at_lane_4;
    const double sum_3 = 0.6 * results_at_lane_3 + 0.8 * results_at_lane_4;
    const double sum_4 = results_3_2 * difference + results_3 * results_at_lane_2;
    results_10[lane] = results_3_2 * results_at_lane_2 - results_3 * difference;
    sum[lane] = start_2 + results_at_lane_4 * 0.05;
    results_11[lane] = 0.8 * sum_4 + 0.6 * sum_3;
    results_12[lane] = 0.8 * sum_3 - 0.6 * sum_4;
    const double by_lane_lane_5 = by_lane_7[lane];
    results_13[lane] = results_4_2 * results_at_lane_2 + results_4 * by_lane_lane_5;
    results_14[lane] = results_4_2 * by_lane_lane_5 - results_4 * results_at_lane_2;
    sum_2[lane] = by_lane_lane_4 - results_at_lane * 0.1 + by_lane_8[lane];
  }
  const double results_0_3 = results_5[0];
  poses[0] = results_0_3;
  const double results_1_3 = results_5[1];
  poses[1] = results_1_3;
  const double results_2_2 = results_5[2];
  poses[2] = results_2_2;
  const double results_0_4 = results_6[0];
  poses[3] = results_0_4;
  const double results_1_4 = results_6[1];
  poses[4] = results_1_4;
  const double results_2_3 = results_6[2];
  poses[5] = results_2_3;
  poses[6] = 0.0;
  poses[7] = 0.0;
  poses[8] = 1.0;
  poses[9] = 0.0;
  poses[10] = 0.0;
  poses[11] = 0.1;
  const double results_0_5 = results_7[0];
  poses[12] = results_0_5;
  const double results_1_5 = results_7[1];
  poses[13] = results_1_5;
  const double results_2_4 = results_7[2];
  poses[14] = results_2_4;
  poses[15] = results_0_4;
  poses[16] = results_1_4;
  poses[17] = results_2_3;
  const double results_0_6 = results_8[0];
  poses[18] = results_0_6;
  const double results_1_6 = results_8[1];
  poses[19] = results_1_6;
  const double results_2_5 = results_8[2];
  poses[20] = results_2_5;
  poses[21] = results_9[0];
  poses[22] = results_9[1];
  poses[23] = results_9[2];
  poses[24] = results_0_5;
  poses[25] = results_1_5;
  poses[26] = results_2_4;
  poses[27] = results_0_4;
  poses[28] = results_1_4;
  poses[29] = results_2_3;
  poses[30] = results_0_6;
  poses[31] = results_1_6;
  poses[32] = results_2_5;
  poses[33] = start[0];
  poses[34] = start[1];
  poses[35] = start[2];
  poses[36] = results_11[0];
  poses[37] = results_11[1];
  poses[38] = results_11[2];
  poses[39] = results_10[0];
  poses[40] = results_10[1];
  poses[41] = results_10[2];
  poses[42] = results_12[0];
  poses[43] = results_12[1];
  poses[44] = results_12[2];
  poses[45] = sum[0];
  poses[46] = sum[1];
  poses[47] = sum[2];
  poses[48] = results_0_3;
  poses[49] = results_1_3;
  poses[50] = results_2_2;
  poses[51] = results_13[0];
  poses[52] = results_13[1];
  poses[53] = results_13[2];
  poses[54] = results_14[0];
  poses[55] = results_14[1];
  poses[56] = results_14[2];
  poses[57] = sum_2[0];
  poses[58] = sum_2[1];
  poses[59] = sum_2[2];
}

extern "C" STAGED void robot_jacobian(const Real* position, Real* tip, Real* jacobian) {
  double inputs[8];
  inputs[0] = position[0];
  inputs[1] = position[1];
  const double position_2 = position[2];
  inputs[2] = position_2;
  inputs[3] = position[3];
  const double position_4 = position[4];
  inputs[4] = position_4;
  inputs[5] = position_4;
  inputs[6] = position_4;
  inputs[7] = position_4;
  double results[8];
  double results_2[8];
#pragma omp simd
  for (int lane = 0; lane < 8; ++lane) {
    const double inputs_lane = inputs[lane];
    const double turns = std::rint(inputs_lane * 0.15915494309189535);
    const double x = inputs_lane * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    results[lane] = sine_plus_sine * cosine;
    results_2[lane] = 1.0 - sine_plus_sine * sine;
  }
  const double results_0 = results[0];
  const double results_1 = results[1];
  const double results_3 = results[3];
  const double results_0_2 = results_2[0];
  const double scaled_results_0 = results_0 * 0.05;
  const double scaled_results_0_2 = results_0_2 * 0.05;
  const double results_1_2 = results_2[1];
  const double results_0_results_1 = results_0_2 * results_1;
  const double results_0_results_1_2 = results_0 * results_1;
  const double results_0_results_1_3 = results_0_2 * results_1_2;
  const double results_0_results_1_4 = results_0 * results_1_2;
  const double difference = results_0_results_1 * 0.8 - results_0_results_1_3 * 0.6;
  const double difference_2 = results_0_results_1_2 * 0.8 - results_0_results_1_4 * 0.6;
  const double sum = results_1_2 * 0.8 + results_1 * 0.6;
  const double jacobian_at_21 = results_0_results_1 * 0.6 + results_0_results_1_3 * 0.8;
  const double jacobian_at_22 = results_0_results_1_2 * 0.6 + results_0_results_1_4 * 0.8;
  const double jacobian_at_23 = results_1 * 0.8 - results_1_2 * 0.6;
  const double sum_2 = results_0_results_1_3 * 0.4 - scaled_results_0 + results_0_results_1_3 * position_2 +
                       results_0_results_1_3 * 0.05;
  const double sum_3 = scaled_results_0_2 + results_0_results_1_4 * 0.4 + results_0_results_1_4 * position_2 +
                       results_0_results_1_4 * 0.05;
  const double sum_4 = 0.30000000000000004 + results_1 * 0.4 + results_1 * position_2 + results_1 * 0.05;
  const double results_3_2 = results_2[3];
  const double tip_at_0 =
      sum_2 + (jacobian_at_21 * 0.08000000000000002 - ((difference * results_3_2 - results_0 * results_3) * 0.06 +
                                                       (difference * results_3 + results_0 * results_3_2) * 0.02));
  const double tip_at_1 =
      sum_3 + ((results_0_2 * results_3_2 - difference_2 * results_3) * 0.02 -
               (difference_2 * results_3_2 + results_0_2 * results_3) * 0.06 + jacobian_at_22 * 0.08000000000000002);
  const double tip_at_2 =
      sum_4 + (sum * results_3_2 * 0.06 + sum * results_3 * 0.02 + jacobian_at_23 * 0.08000000000000002);
  const double difference_3 = tip_at_2 - 0.30000000000000004;
  const double difference_4 = tip_at_0 - sum_2;
  const double difference_5 = tip_at_1 - sum_3;
  const double difference_6 = tip_at_2 - sum_4;
  tip[0] = tip_at_0;
  tip[1] = tip_at_1;
  tip[2] = tip_at_2;
  jacobian[0] = -tip_at_1;
  jacobian[1] = tip_at_0;
  jacobian[2] = 0.0;
  jacobian[3] = 0.0;
  jacobian[4] = 0.0;
  jacobian[5] = 1.0;
  jacobian[6] = -(results_0_2 * difference_3);
  jacobian[7] = -(results_0 * difference_3);
  jacobian[8] = results_0 * (tip_at_1 - scaled_results_0_2) + results_0_2 * (tip_at_0 + scaled_results_0);
  jacobian[9] = results_0;
  jacobian[10] = -results_0_2;
  jacobian[11] = 0.0;
  jacobian[12] = results_0_results_1_3;
  jacobian[13] = results_0_results_1_4;
  jacobian[14] = results_1;
  jacobian[15] = 0.0;
  jacobian[16] = 0.0;
  jacobian[17] = 0.0;
  jacobian[18] = jacobian_at_22 * difference_6 - jacobian_at_23 * difference_5;
  jacobian[19] = jacobian_at_23 * difference_4 - jacobian_at_21 * difference_6;
  jacobian[20] = jacobian_at_21 * difference_5 - jacobian_at_22 * difference_4;
  jacobian[21] = jacobian_at_21;
  jacobian[22] = jacobian_at_22;
  jacobian[23] = jacobian_at_23;
  jacobian[24] = 0.0;
  jacobian[25] = 0.0;
  jacobian[26] = 0.0;
  jacobian[27] = 0.0;
  jacobian[28] = 0.0;
  jacobian[29] = 0.0;
}

extern "C" STAGED void robot_mass_matrix(const Real* position, Real* matrix) {
  double inputs[8];
  inputs[0] = position[0];
  inputs[1] = position[1];
  const double position_2 = position[2];
  inputs[2] = position_2;
  inputs[3] = position[3];
  const double position_4 = position[4];
  inputs[4] = position_4;
  inputs[5] = position_4;
  inputs[6] = position_4;
  inputs[7] = position_4;
  double s[8];
  double c[8];
#pragma omp simd
  for (int lane = 0; lane < 8; ++lane) {
    const double inputs_lane = inputs[lane];
    const double turns = std::rint(inputs_lane * 0.15915494309189535);
    const double x = inputs_lane * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    const double s_2 = sine_plus_sine * cosine;
    s[lane] = s_2;
    const double c_2 = 1.0 - sine_plus_sine * sine;
    c[lane] = c_2;
  }
  const double s_1 = s[1];
  const double s_3 = s[3];
  const double s_4 = s[4];
  const double matrix_at_4 = 0.1 * (s_4 * 0.009);
  const double c_3 = c[3];
  const double scaled_c_3 = c_3 * 0.005;
  const double scaled_s_3 = s_3 * 0.019;
  const double difference = scaled_s_3 - scaled_c_3;
  const double sum = s_3 * 0.005 + c_3 * 0.019;
  const double sum_2 = c_3 * 0.0014514241642734967 + s_3 * 0.00033224290319259586;
  const double difference_2 = s_3 * 0.0014514241642734967 - c_3 * 0.00033224290319259586;
  const double product = 0.8 * difference;
  const double product_2 = 0.6 * difference;
  const double matrix_at_13 = -product_2;
  const double product_3 = 0.8 * sum_2;
  const double sum_3 = product_3 + 0.0009388606685812024;
  const double product_4 = 0.6 * sum_2;
  const double difference_3 = 0.0012518142247749367 - product_4;
  const double matrix_at_8 = -(difference_2 + 0.05 * product + position_2 * product + 0.4 * product);
  const double c_1 = c[1];
  const double matrix_at_3 = -(c_1 * (sum_3 + 0.05 * sum + position_2 * sum + 0.4 * sum) - s_1 * difference_3 +
                               0.05 * (s_1 * product - c_1 * product_2));
  const double difference_4 = scaled_c_3 - scaled_s_3;
  const double s_3_squared = s_3 * s_3;
  const double s_3_c_3 = s_3 * c_3;
  const double difference_5 = s_3_c_3 * 0.0004983643547888935 - s_3_squared * 0.0010123684654415738;
  const double difference_6 = -0.0010123684654415738 - difference_5;
  const double difference_7 =
      0.00024918217739444676 - (s_3_c_3 * 0.0010123684654415738 + s_3_squared * 0.0004983643547888935);
  const double product_5 = 0.8 * sum;
  const double product_6 = 0.6 * sum;
  const double difference_8 = product_3 - 0.6 * difference_6;
  const double product_7 = 0.1 * product_6;
  const double matrix_at_7 = 0.0192 - product_5;
  const double sum_4 = -0.021900000000000017 + product_6;
  const double matrix_at_2 = -(c_1 * difference_4 + 0.05 * (c_1 * 1.4500000000000002));
  const double sum_5 = sum_4 + position_2 * 1.4500000000000002;
  const double product_8 = (position_2 + position_2) * (sum_4 + position_2 * 0.7250000000000001);
  const double product_9 = 0.8 * (sum_5 + 0.29000000000000004);
  const double sum_6 =
      0.10600000000000001 + (0.020536232219031333 + ((0.8 * difference_6 + product_4) * 0.8 + sum_3 * 0.6 + product_7) +
                             product_8 + product_9);
  const double sum_7 = 0.001 + (-0.002723424164273497 + (difference_8 * 0.8 + difference_3 * 0.6 + 0.05 * product_5) -
                                position_2 * matrix_at_7 - 0.4 * matrix_at_7);
  const double matrix_at_1 = c_1 * (0.8 * difference_7 + 0.6 * difference_2) +
                             s_1 * (0.4 * difference_4 - (0.8 * difference_2 - 0.6 * difference_7 -
                                                          0.05 * difference_4 - position_2 * difference_4)) -
                             0.05 * (c_1 * matrix_at_7 - s_1 * (0.4 + (sum_5 + 0.5800000000000001)));
  const double stretch = sum_6 - (0.0017225681232051222 + (difference_3 * 0.8 - difference_8 * 0.6));
  const double shear = sum_7 + sum_7;
  const double along = s_1 * s_1 * stretch + s_1 * c_1 * shear;
  matrix[0] =
      0.022870000000000015 + (sum_6 - along + 0.1 * (difference_4 + 0.036250000000000004)) - s_4 * s_4 * 0.00037;
  matrix[1] = matrix_at_1;
  matrix[2] = matrix_at_2;
  matrix[3] = matrix_at_3;
  matrix[4] = matrix_at_4;
  matrix[5] = matrix_at_1;
  matrix[6] = 0.11000000000000001 + (0.021858800342236456 + (difference_5 + product_7) + product_8 + product_9);
  matrix[7] = matrix_at_7;
  matrix[8] = matrix_at_8;
  matrix[9] = 0.0;
  matrix[10] = matrix_at_2;
  matrix[11] = matrix_at_7;
  matrix[12] = 1.4500000000000002;
  matrix[13] = matrix_at_13;
  matrix[14] = 0.0;
  matrix[15] = matrix_at_3;
  matrix[16] = matrix_at_8;
  matrix[17] = matrix_at_13;
  matrix[18] = 0.0015647677809686707;
  matrix[19] = 0.0;
  matrix[20] = matrix_at_4;
  matrix[21] = 0.0;
  matrix[22] = 0.0;
  matrix[23] = 0.0;
  matrix[24] = 0.00057;
}

extern "C" STAGED void robot_inverse_dynamics(const Real* position, const Real* velocity, const Real* acceleration,
                                              Real* torque) {
  double inputs[8];
  inputs[0] = position[0];
  inputs[1] = position[1];
  const double position_2 = position[2];
  inputs[2] = position_2;
  inputs[3] = position[3];
  const double position_4 = position[4];
  inputs[4] = position_4;
  inputs[5] = position_4;
  inputs[6] = position_4;
  inputs[7] = position_4;
  double results[8];
  double results_2[8];
#pragma omp simd
  for (int lane = 0; lane < 8; ++lane) {
    const double inputs_lane = inputs[lane];
    const double turns = std::rint(inputs_lane * 0.15915494309189535);
    const double x = inputs_lane * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    results[lane] = sine_plus_sine * cosine;
    results_2[lane] = 1.0 - sine_plus_sine * sine;
  }
  const double results_1 = results[1];
  const double results_3 = results[3];
  const double results_4 = results[4];
  const double velocity_0 = velocity[0];
  const double velocity_1 = velocity[1];
  const double velocity_2 = velocity[2];
  const double velocity_3 = velocity[3];
  const double velocity_4 = velocity[4];
  const double acceleration_0 = acceleration[0];
  const double acceleration_1 = acceleration[1];
  const double acceleration_4 = acceleration[4];
  const double velocity_0_squared = velocity_0 * velocity_0;
  const double results_1_2 = results_2[1];
  const double results_1_velocity_0 = results_1_2 * velocity_0;
  const double results_1_velocity_0_2 = results_1 * velocity_0;
  const double product = results_1_velocity_0_2 * velocity_1;
  const double product_2 = results_1_velocity_0 * velocity_1;
  const double difference = product - results_1_2 * acceleration_0;
  const double sum = results_1 * acceleration_0 + product_2;
  const double scaled_acceleration_0 = acceleration_0 * 0.05;
  const double product_3 = velocity_0_squared * 0.05;
  const double sum_2 = results_1_2 * 9.81 + results_1 * scaled_acceleration_0;
  const double velocity_1_squared = velocity_1 * velocity_1;
  const double product_4 = results_1_velocity_0_2 * results_1_velocity_0_2;
  const double product_5 = results_1_velocity_0 * results_1_velocity_0_2;
  const double sum_3 = sum + product_2;
  const double sum_4 = acceleration_1 + product_5;
  const double product_6 = results_1_velocity_0 * results_1_velocity_0;
  const double sum_5 = velocity_1_squared + product_6;
  const double sum_6 = difference + product;
  const double sum_7 = 0.4 + position_2;
  const double sum_8 = sum_2 + sum_4 * sum_7 + (velocity_1 + velocity_1) * velocity_2;
  const double difference_2 = (results_1_velocity_0 + results_1_velocity_0) * velocity_2 - (product_3 + sum_6 * sum_7);
  const double sum_9 = acceleration[2] + (results_1 * 9.81 - results_1_2 * scaled_acceleration_0 - sum_5 * sum_7);
  const double sum_10 = 0.8 * results_1_velocity_0 + 0.6 * results_1_velocity_0_2;
  const double results_3_2 = results_2[3];
  const double sum_11 = results_3_2 * sum_10 + results_3 * velocity_1;
  const double difference_3 = results_3 * sum_10 - results_3_2 * velocity_1;
  const double sum_12 = 0.8 * results_1_velocity_0_2 - 0.6 * results_1_velocity_0 + velocity_3;
  const double difference_4 = 0.8 * difference - 0.6 * sum;
  const double sum_13 = results_3_2 * difference_4 - results_3 * acceleration_1 + difference_3 * velocity_3;
  const double difference_5 = sum_11 * velocity_3 - (results_3 * difference_4 + results_3_2 * acceleration_1);
  const double sum_14 = acceleration[3] + (0.6 * difference + 0.8 * sum);
  const double sum_15 = sum_8 + sum_4 * 0.05;
  const double difference_6 = difference_2 - sum_6 * 0.05;
  const double difference_7 = sum_9 - sum_5 * 0.05;
  const double sum_16 = 0.8 * sum_15 + 0.6 * difference_7;
  const double difference_8 = 0.8 * difference_7 - 0.6 * sum_15;
  const double product_7 = sum_12 * sum_12;
  const double product_8 = difference_3 * difference_3;
  const double product_9 = sum_11 * difference_3;
  const double difference_9 = sum_14 - product_9;
  const double product_10 = sum_11 * sum_12;
  const double sum_17 = difference_5 + product_10;
  const double sum_18 = sum_14 + product_9;
  const double product_11 = sum_11 * sum_11;
  const double product_12 = difference_3 * sum_12;
  const double sum_19 = sum_13 + product_12;
  const double sum_20 = 0.005 * difference_8 - 0.0010123684654415738 * sum_13 + 0.0015647677809686707 * product_12 -
                        0.00033224290319259586 * (product_8 - product_7) + 0.00024918217739444676 * sum_17 +
                        0.0014514241642734967 * difference_9;
  const double sum_21 = 0.019 * difference_8 + 0.0025771362464102445 * product_10 +
                        0.0014514241642734967 * (product_7 - product_11) - 0.00033224290319259586 * sum_18 +
                        0.00024918217739444676 * sum_19;
  const double torque_at_3 = 0.0015647677809686707 * sum_14 -
                             (0.019 * (results_3 * sum_16 + results_3_2 * difference_6) +
                              0.005 * (results_3 * difference_6 - results_3_2 * sum_16)) -
                             0.0010123684654415738 * product_9 + 0.00024918217739444676 * (product_11 - product_8) -
                             0.0014514241642734967 * (product_12 - sum_13) -
                             0.00033224290319259586 * (difference_5 - product_10);
  const double difference_10 = (product_7 + product_8) * 0.019 - sum_18 * 0.005;
  const double sum_22 = difference_9 * 0.019 + (product_7 + product_11) * 0.005;
  const double sum_23 = sum_17 * 0.019 + sum_19 * 0.005;
  const double results_4_2 = results_2[4];
  const double results_4_velocity_0 = results_4 * velocity_0;
  const double results_4_velocity_0_2 = results_4_2 * velocity_0;
  const double product_13 = results_4_velocity_0_2 * velocity_4;
  const double product_14 = results_4_velocity_0 * results_4_velocity_0_2;
  const double sum_24 = results_3_2 * difference_10 + results_3 * sum_22;
  const double difference_11 = results_3 * difference_10 - results_3_2 * sum_22;
  const double difference_12 = results_3_2 * sum_20 - results_3 * sum_21;
  const double sum_25 = 0.8 * sum_24 + 0.6 * sum_23;
  const double sum_26 =
      sum_4 * 0.021900000000000017 - (velocity_1_squared + product_4) * 0.0192 - sum_8 * 1.4500000000000002 + sum_25;
  const double sum_27 =
      difference_2 * 1.4500000000000002 + (sum_3 * 0.0192 + sum_6 * 0.021900000000000017) + difference_11;
  const double torque_at_2 = sum_9 * 1.4500000000000002 +
                             ((acceleration_1 - product_5) * 0.0192 + sum_5 * 0.021900000000000017) +
                             (0.8 * sum_23 - 0.6 * sum_24);
  const double sum_28 =
      0.4 * product_3 + 0.10600000000000001 * difference + 0.11000000000000001 * product + 0.001 * sum_3 +
      (0.021900000000000017 * difference_2 + 0.020536232219031333 * difference + 0.02013623221903133 * product -
       0.002723424164273497 * sum_3 + (0.8 * difference_12 + 0.6 * torque_at_3 - 0.05 * difference_11) -
       position_2 * sum_27 - 0.4 * sum_27);
  const double torque_at_1 =
      0.4 * sum_2 + 0.11000000000000001 * acceleration_1 + 0.10600000000000001 * product_5 +
      0.001 * (product_6 - product_4) -
      (0.021900000000000017 * sum_8 - 0.0192 * sum_9 - 0.021858800342236456 * acceleration_1 -
       0.01881366409582621 * product_5 - 0.002723424164273497 * (product_4 - product_6) +
       (results_3 * sum_20 + results_3_2 * sum_21 + 0.05 * sum_25) + position_2 * sum_26 + 0.4 * sum_26);
  const double sum_29 =
      results_1_2 * sum_28 -
      results_1 * (0.0040000000000000036 * product_2 + 0.001 * sum_6 +
                   (0.0192 * difference_2 + 0.0017225681232051222 * sum + 0.0013225681232051228 * product_2 -
                    0.002723424164273497 * sum_6 + (0.8 * torque_at_3 - 0.6 * difference_12))) +
      0.05 * (results_1 * (sum_26 - sum_4 * 0.4) + results_1_2 * (torque_at_2 - sum_5 * 0.4));
  const double torque_at_0 =
      0.022870000000000015 * acceleration_0 - sum_29 +
      (results_4 * (0.00057 * product_13 - 0.00037 * (results_4 * acceleration_0 + product_13)) -
       results_4_2 * (0.009 * (velocity_0_squared * 0.1) + 0.00094 * (results_4_velocity_0 * velocity_4)) +
       0.1 * (results_4_2 * ((velocity_4 * velocity_4 + results_4_velocity_0_2 * results_4_velocity_0_2) * 0.009) +
              results_4 * ((acceleration_4 + product_14) * 0.009)));
  torque[0] = torque_at_0;
  torque[1] = torque_at_1;
  torque[2] = torque_at_2;
  torque[3] = torque_at_3;
  torque[4] = 0.009 * (results_4 * (acceleration_0 * 0.1) + results_4_2 * 9.81) + 0.00057 * acceleration_4 +
              0.00037 * product_14;
}

extern "C" STAGED void robot_forward_dynamics(const Real* position, const Real* velocity, const Real* torque,
                                              Real* acceleration) {
  double inputs[8];
  inputs[0] = position[0];
  inputs[1] = position[1];
  const double position_2 = position[2];
  inputs[2] = position_2;
  inputs[3] = position[3];
  const double position_4 = position[4];
  inputs[4] = position_4;
  inputs[5] = position_4;
  inputs[6] = position_4;
  inputs[7] = position_4;
  double s[8];
  double c[8];
#pragma omp simd
  for (int lane = 0; lane < 8; ++lane) {
    const double inputs_lane = inputs[lane];
    const double turns = std::rint(inputs_lane * 0.15915494309189535);
    const double x = inputs_lane * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    const double s_2 = sine_plus_sine * cosine;
    s[lane] = s_2;
    const double c_2 = 1.0 - sine_plus_sine * sine;
    c[lane] = c_2;
  }
  const double s_1 = s[1];
  const double s_3 = s[3];
  const double s_4 = s[4];
  const double velocity_0 = velocity[0];
  const double velocity_1 = velocity[1];
  const double velocity_2 = velocity[2];
  const double velocity_3 = velocity[3];
  const double velocity_4 = velocity[4];
  const double torque_2 = torque[0];
  const double torque_3 = torque[2];
  const double torque_4 = torque[3];
  const double velocity_0_squared = velocity_0 * velocity_0;
  const double c_1 = c[1];
  const double c_1_velocity_0 = c_1 * velocity_0;
  const double s_1_velocity_0 = s_1 * velocity_0;
  const double product = s_1_velocity_0 * velocity_1;
  const double product_2 = c_1_velocity_0 * velocity_1;
  const double product_3 = velocity_0_squared * 0.05;
  const double scaled_c_1 = c_1 * 9.81;
  const double velocity_1_squared = velocity_1 * velocity_1;
  const double product_4 = s_1_velocity_0 * s_1_velocity_0;
  const double product_5 = c_1_velocity_0 * s_1_velocity_0;
  const double sum = product_2 + product_2;
  const double product_6 = c_1_velocity_0 * c_1_velocity_0;
  const double sum_2 = velocity_1_squared + product_6;
  const double sum_3 = product + product;
  const double sum_4 = 0.4 + position_2;
  const double difference = s_1 * 9.81 - sum_2 * sum_4;
  const double sum_5 = scaled_c_1 + product_5 * sum_4 + (velocity_1 + velocity_1) * velocity_2;
  const double difference_2 = (c_1_velocity_0 + c_1_velocity_0) * velocity_2 - (product_3 + sum_3 * sum_4);
  const double sum_6 = 0.8 * c_1_velocity_0 + 0.6 * s_1_velocity_0;
  const double c_3 = c[3];
  const double sum_7 = c_3 * sum_6 + s_3 * velocity_1;
  const double difference_3 = s_3 * sum_6 - c_3 * velocity_1;
  const double sum_8 = 0.8 * s_1_velocity_0 - 0.6 * c_1_velocity_0 + velocity_3;
  const double difference_4 = 0.8 * product - 0.6 * product_2;
  const double sum_9 = 0.6 * product + 0.8 * product_2;
  const double sum_10 = c_3 * difference_4 + difference_3 * velocity_3;
  const double difference_5 = sum_7 * velocity_3 - s_3 * difference_4;
  const double sum_11 = sum_5 + product_5 * 0.05;
  const double difference_6 = difference_2 - sum_3 * 0.05;
  const double difference_7 = difference - sum_2 * 0.05;
  const double sum_12 = 0.8 * sum_11 + 0.6 * difference_7;
  const double difference_8 = 0.8 * difference_7 - 0.6 * sum_11;
  const double product_7 = sum_8 * sum_8;
  const double product_8 = difference_3 * difference_3;
  const double product_9 = sum_7 * difference_3;
  const double difference_9 = sum_9 - product_9;
  const double product_10 = sum_7 * sum_8;
  const double sum_13 = difference_5 + product_10;
  const double sum_14 = sum_9 + product_9;
  const double product_11 = sum_7 * sum_7;
  const double product_12 = difference_3 * sum_8;
  const double sum_15 = sum_10 + product_12;
  const double sum_16 = sum_13 * 0.019 + sum_15 * 0.005;
  const double c_4 = c[4];
  const double s_4_velocity_0 = s_4 * velocity_0;
  const double c_4_velocity_0 = c_4 * velocity_0;
  const double product_13 = c_4_velocity_0 * velocity_4;
  const double product_14 = s_4_velocity_0 * c_4_velocity_0;
  const double excess = torque[4] - (0.009 * (c_4 * 9.81) + 0.00037 * product_14);
  const double s_4_squared = s_4 * s_4;
  const double excess_2 =
      torque_4 - (0.0015647677809686707 * sum_9 -
                  (0.019 * (s_3 * sum_12 + c_3 * difference_6) + 0.005 * (s_3 * difference_6 - c_3 * sum_12)) -
                  0.0010123684654415738 * product_9 + 0.00024918217739444676 * (product_11 - product_8) -
                  0.0014514241642734967 * (product_12 - sum_10) - 0.00033224290319259586 * (difference_5 - product_10));
  const double sum_17 = 0.005 * difference_8 - 0.0010123684654415738 * sum_10 + 0.0015647677809686707 * product_12 -
                        0.00033224290319259586 * (product_8 - product_7) + 0.00024918217739444676 * sum_13 +
                        0.0014514241642734967 * difference_9 + 0.9275652156992851 * excess_2;
  const double difference_10 = (product_7 + product_8) * 0.019 - sum_14 * 0.005 - 3.195362315617686 * excess_2;
  const double difference_11 = 0.019 * difference_8 + 0.0025771362464102445 * product_10 +
                               0.0014514241642734967 * (product_7 - product_11) - 0.00033224290319259586 * sum_14 +
                               0.00024918217739444676 * sum_15 - 0.21232729049860716 * excess_2;
  const double sum_18 = difference_9 * 0.019 + (product_7 + product_11) * 0.005 + 12.142376799347206 * excess_2;
  const double s_3_squared = s_3 * s_3;
  const double s_3_c_3 = s_3 * c_3;
  const double difference_12 = s_3_c_3 * 0.001114718275117687 - s_3_squared * 0.002288114798024799;
  const double difference_13 = -0.002358659033447074 - difference_12;
  const double difference_14 =
      0.0005573591375588435 - (s_3_c_3 * 0.002288114798024799 + s_3_squared * 0.001114718275117687);
  const double along = s_3_squared * 0.008672044597969962 + s_3_c_3 * 0.01656210264579338;
  const double across = s_3_c_3 * 0.008672044597969962 - s_3_squared * 0.01656210264579338;
  const double difference_15 = 0.004637826078496426 - along;
  const double sum_19 = 0.017623739098286417 + across;
  const double sum_20 = -0.0010616364524930358 + across;
  const double difference_16 = c_3 * 0.005 - s_3 * 0.019;
  const double sum_21 = s_3 * 0.005 + c_3 * 0.019;
  const double difference_17 = s_3_squared * 0.21472834760950849 - s_3_c_3 * 0.12142376799347206;
  const double difference_18 = -0.015976811578088432 - difference_17;
  const double sum_22 = -0.2307051591875969 + difference_17;
  const double sum_23 = -0.06071188399673603 + (s_3_c_3 * 0.21472834760950849 + s_3_squared * 0.12142376799347206);
  const double product_15 = 0.6 * difference_13;
  const double product_16 = 0.8 * difference_15;
  const double product_17 = 0.6 * difference_15;
  const double product_18 = 0.8 * sum_19;
  const double product_19 = 0.6 * sum_19;
  const double product_20 = 0.8 * difference_16;
  const double product_21 = 0.6 * difference_16;
  const double sum_24 = product_16 * 0.8 + product_20 * 0.6;
  const double sum_25 = sum_20 * 0.8 + sum_21 * 0.6;
  const double sum_26 = product_17 * 0.8 + product_21 * 0.6;
  const double difference_19 = product_17 * 0.6 - product_21 * 0.8;
  const double product_22 = 0.8 * difference_18;
  const double product_23 = 0.6 * difference_18;
  const double product_24 = 0.8 * sum_23;
  const double product_25 = 0.6 * sum_23;
  const double product_26 = product_22 * 0.8;
  const double product_27 = product_23 * 0.8;
  const double product_28 = 0.05 * product_24;
  const double sum_27 = sum_25 + 0.05 * product_26;
  const double difference_20 = product_18 - 0.05 * sum_22;
  const double sum_28 = -0.004034218519473536 + along + product_28;
  const double sum_29 = product_20 * 0.8 - product_16 * 0.6 + 0.05 * product_25;
  const double sum_30 = c_3 * difference_10 + s_3 * sum_18;
  const double difference_21 = s_3 * difference_10 - c_3 * sum_18;
  const double difference_22 = c_3 * sum_17 - s_3 * difference_11;
  const double sum_31 = 0.8 * sum_30 + 0.6 * sum_16;
  const double sum_32 = -0.0192 + (sum_21 * 0.8 - sum_20 * 0.6 - 0.05 * (product_22 * 0.6));
  const double inverse = 1.0 / (1.4500000000000002 + product_23 * 0.6);
  const double excess_3 =
      torque_3 - (difference * 1.4500000000000002 + (sum_2 * 0.021900000000000017 - product_5 * 0.0192) +
                  (0.8 * sum_16 - 0.6 * sum_30));
  const double product_29 = sum_29 * inverse;
  const double product_30 = sum_32 * inverse;
  const double product_31 = difference_19 * inverse;
  const double product_32 = product_27 * inverse;
  const double product_33 = product_25 * inverse;
  const double sum_33 = sum_24 - product_28 + product_29 * product_27;
  const double difference_23 = 1.4500000000000002 + product_26 - product_32 * product_27;
  const double sum_34 = 0.021900000000000017 + difference_20 + product_29 * product_25;
  const double difference_24 = product_5 * 0.021900000000000017 - (velocity_1_squared + product_4) * 0.0192 -
                               sum_5 * 1.4500000000000002 + sum_31 - product_32 * excess_3;
  const double sum_35 = -0.021900000000000017 + sum_27 + product_30 * product_27;
  const double difference_25 = product_24 - product_33 * product_27;
  const double difference_26 = 1.4500000000000002 + sum_22 - product_33 * product_25;
  const double difference_27 = difference_2 * 1.4500000000000002 + (sum * 0.0192 + sum_3 * 0.021900000000000017) +
                               difference_21 - product_33 * excess_3;
  const double difference_28 = product_31 * product_27 - sum_26;
  const double sum_36 = 0.0192 - product_19 + product_31 * product_25;
  const double product_34 = position_2 * difference_25;
  const double difference_29 = sum_33 - product_34;
  const double sum_37 = sum_35 + position_2 * difference_23;
  const double difference_30 = sum_34 - position_2 * difference_26;
  const double sum_38 = sum_28 + product_30 * product_25 + product_34;
  const double product_35 = 0.4 * difference_25;
  const double sum_39 = sum_37 + 0.4 * difference_23;
  const double difference_31 =
      (sum_38 + product_35) * 0.4 - (0.8 * difference_14 + 0.05 * sum_24 - sum_28 * 0.05 - product_30 * sum_29 +
                                     position_2 * sum_33 - sum_38 * position_2 + 0.4 * difference_29);
  const double sum_40 =
      position_2 * difference_28 - (0.6 * difference_14 + 0.05 * sum_26 + product_31 * sum_32) + 0.4 * difference_28;
  const double difference_32 = -0.4 - sum_39;
  const double sum_41 =
      0.4 * product_3 + 0.10600000000000001 * product + 0.11000000000000001 * product + 0.001 * sum +
      (0.021900000000000017 * difference_2 + 0.020536232219031333 * product + 0.02013623221903133 * product -
       0.002723424164273497 * sum + (0.8 * difference_22 + 0.6 * torque_4 - 0.05 * difference_21) +
       product_29 * excess_3 - position_2 * difference_27 - 0.4 * difference_27);
  const double difference_33 =
      0.4 * scaled_c_1 + 0.10600000000000001 * product_5 + 0.001 * (product_6 - product_4) -
      (0.021900000000000017 * sum_5 - 0.0192 * difference - 0.01881366409582621 * product_5 -
       0.002723424164273497 * (product_4 - product_6) + (s_3 * sum_17 + c_3 * difference_11 + 0.05 * sum_31) +
       product_30 * excess_3 + position_2 * difference_24 + 0.4 * difference_24);
  const double inverse_2 =
      1.0 / (0.11000000000000001 +
             (0.021858800342236456 + (-7.054423542227492e-05 + difference_12 + 0.05 * sum_25 + sum_27 * 0.05) -
              product_30 * sum_32 + position_2 * sum_35 + sum_37 * position_2 + 0.4 * sum_37 + sum_39 * 0.4));
  const double excess_4 = torque[1] - difference_33;
  const double product_36 = difference_31 * inverse_2;
  const double product_37 = sum_40 * inverse_2;
  const double product_38 = difference_32 * inverse_2;
  const double difference_34 =
      0.10600000000000001 +
      (0.020536232219031333 + (0.8 * difference_13 * 0.8 - 0.05 * product_18 - difference_20 * 0.05) -
       product_29 * sum_29 - position_2 * sum_34 - difference_30 * position_2 - 0.4 * difference_30 +
       (0.4 * difference_26 - difference_30) * 0.4) -
      product_36 * difference_31;
  const double sum_42 = 0.001 +
                        (-0.002723424164273497 + (0.05 * product_19 - product_15 * 0.8) - product_31 * sum_29 -
                         position_2 * sum_36 - 0.4 * sum_36) +
                        product_37 * difference_31;
  const double stretch =
      difference_34 - (0.0017225681232051222 + product_15 * 0.6 - product_31 * difference_19 - product_37 * sum_40);
  const double shear = sum_42 + sum_42;
  const double s_1_squared = s_1 * s_1;
  const double s_1_c_1 = s_1 * c_1;
  const double along_2 = s_1_squared * stretch + s_1_c_1 * shear;
  const double across_2 = s_1_c_1 * (difference_29 - product_35 - product_36 * difference_32) -
                          s_1_squared * (difference_28 + product_37 * difference_32);
  const double sum_43 =
      c_1 * (sum_41 + product_36 * excess_4) -
      s_1 * (0.0040000000000000036 * product_2 + 0.001 * sum_3 +
             (0.0192 * difference_2 + 0.0017225681232051222 * product_2 + 0.0013225681232051228 * product_2 -
              0.002723424164273497 * sum_3 + (0.8 * torque_4 - 0.6 * difference_22) + product_31 * excess_3) -
             product_37 * excess_4) +
      0.05 * (s_1 * (difference_24 - product_5 * 0.4 + product_38 * excess_4) + c_1 * (torque_3 - sum_2 * 0.4));
  const double inverse_3 =
      1.0 / (0.022870000000000015 +
             (difference_34 - along_2 + 0.05 * across_2 +
              (across_2 + 0.05 * (s_1_squared * (difference_23 - product_38 * difference_32))) * 0.05) -
             (s_4_squared * 0.00037 + 0.1 * (s_4_squared * 0.1421052631578947) * 0.1));
  const double excess_5 =
      torque_2 - (s_4 * (0.00057 * product_13 - 0.00037 * product_13) -
                  c_4 * (0.009 * (velocity_0_squared * 0.1) + 0.00094 * (s_4_velocity_0 * velocity_4)) +
                  0.1 * (c_4 * ((velocity_4 * velocity_4 + c_4_velocity_0 * c_4_velocity_0) * 0.009) +
                         s_4 * (product_14 * 0.009 + 15.789473684210526 * excess)) -
                  sum_43);
  const double excess_inverse = excess_5 * inverse_3;
  acceleration[0] = excess_inverse;
  const double product_39 = excess_inverse * 0.05;
  const double product_40 = c_1 * excess_inverse;
  const double product_41 = s_1 * excess_inverse;
  const double product_42 = s_1 * product_39;
  const double product_43 = c_1 * product_39;
  const double acceleration_at_1 =
      excess_4 * inverse_2 + (product_40 * product_36 + product_41 * product_37 + product_42 * product_38);
  acceleration[1] = acceleration_at_1;
  const double sum_44 = product_42 + acceleration_at_1 * 0.4 + acceleration_at_1 * position_2;
  const double sum_45 = product_40 * 0.4 + product_40 * position_2;
  const double term =
      excess_3 * inverse - (product_41 * product_31 - (product_40 * product_29 + acceleration_at_1 * product_30) +
                            sum_44 * product_32 - sum_45 * product_33 - product_43);
  acceleration[2] = term;
  const double sum_46 = sum_45 + product_40 * 0.05;
  const double sum_47 = 0.8 * product_40 + 0.6 * product_41;
  const double sum_48 = 0.8 * (sum_44 + acceleration_at_1 * 0.05) + 0.6 * (term - product_43);
  const double term_2 =
      excess_2 * 639.0724631235372 -
      (0.8 * product_41 - 0.6 * product_40 -
       ((c_3 * sum_47 + s_3 * acceleration_at_1) * 0.9275652156992851 +
        (s_3 * sum_47 - c_3 * acceleration_at_1) * 0.21232729049860716) -
       (s_3 * sum_46 - c_3 * sum_48) * 3.195362315617686 - (s_3 * sum_48 + c_3 * sum_46) * 12.142376799347206);
  acceleration[3] = term_2;
  acceleration[4] = excess * 1754.3859649122808 - s_4 * (excess_inverse * 0.1) * 15.789473684210526;
}

extern "C" STAGED void robot_inverse_dynamics_derivatives(const Real* position, const Real* velocity,
                                                          const Real* acceleration, Real* result) {
  double inputs[8];
  inputs[0] = position[0];
  inputs[1] = position[1];
  const double position_2 = position[2];
  inputs[2] = position_2;
  inputs[3] = position[3];
  const double position_4 = position[4];
  inputs[4] = position_4;
  inputs[5] = position_4;
  inputs[6] = position_4;
  inputs[7] = position_4;
  double s[8];
  double c[8];
#pragma omp simd
  for (int lane = 0; lane < 8; ++lane) {
    const double inputs_lane = inputs[lane];
    const double turns = std::rint(inputs_lane * 0.15915494309189535);
    const double x = inputs_lane * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    const double s_2 = sine_plus_sine * cosine;
    s[lane] = s_2;
    const double c_2 = 1.0 - sine_plus_sine * sine;
    c[lane] = c_2;
  }
  const double s_1 = s[1];
  const double s_3 = s[3];
  const double s_4 = s[4];
  const double velocity_0 = velocity[0];
  const double velocity_1 = velocity[1];
  const double velocity_2 = velocity[2];
  const double velocity_3 = velocity[3];
  const double velocity_4 = velocity[4];
  const double acceleration_0 = acceleration[0];
  const double acceleration_1 = acceleration[1];
  const double acceleration_4 = acceleration[4];
  const double scaled_velocity_0 = velocity_0 * 0.05;
  const double c_1 = c[1];
  const double c_1_velocity_0 = c_1 * velocity_0;
  const double s_1_velocity_0 = s_1 * velocity_0;
  const double product = s_1 * scaled_velocity_0;
  const double product_2 = c_1 * scaled_velocity_0;
  const double scaled_acceleration_0 = acceleration_0 * 0.05;
  const double c_1_acceleration_0 = c_1 * acceleration_0;
  const double s_1_acceleration_0 = s_1 * acceleration_0;
  const double sum = c_1 * 9.81 + s_1 * scaled_acceleration_0;
  const double difference = s_1 * 9.81 - c_1 * scaled_acceleration_0;
  const double product_3 = s_1_velocity_0 * velocity_1;
  const double difference_2 = product_3 - c_1_acceleration_0;
  const double sum_2 = s_1_acceleration_0 + c_1_velocity_0 * velocity_1;
  const double sum_3 = sum + product_2 * velocity_1;
  const double product_4 = c_1_velocity_0 * c_1_velocity_0;
  const double sum_4 = product_4 + s_1_velocity_0 * s_1_velocity_0;
  const double product_5 = c_1_velocity_0 * product;
  const double product_6 = s_1_velocity_0 * product_2;
  const double sum_5 = product_6 - product_5 - product_5 + product_6;
  const double sum_6 = s_1_velocity_0 + s_1_velocity_0;
  const double sum_7 = c_1_velocity_0 + c_1_velocity_0;
  const double sum_8 = product_2 + product_2;
  const double sum_9 = product + product;
  const double scaled_velocity_1 = velocity_1 * 0.4;
  const double product_7 = c_1_velocity_0 * 0.4;
  const double sum_10 = product + scaled_velocity_1 + velocity_1 * position_2;
  const double sum_11 = product_7 + c_1_velocity_0 * position_2;
  const double scaled_acceleration_1 = acceleration_1 * 0.4;
  const double sum_12 = acceleration[2] + (difference + product * velocity_1);
  const double sum_13 = sum_3 + scaled_acceleration_1 + acceleration_1 * position_2 + velocity_1 * velocity_2;
  const double difference_3 = c_1_velocity_0 * velocity_2 - (difference_2 * 0.4 + difference_2 * position_2);
  const double difference_4 = velocity_2 - product_2;
  const double sum_14 = acceleration_1 + s_1_velocity_0 * c_1_velocity_0;
  const double sum_15 = difference_2 + product_3;
  const double sum_16 = product_4 + velocity_1 * velocity_1;
  const double velocity_1_plus_velocity_1 = velocity_1 + velocity_1;
  const double sum_17 = sum_10 + velocity_1 * 0.05;
  const double sum_18 = sum_11 + c_1_velocity_0 * 0.05;
  const double sum_19 = 0.8 * c_1_velocity_0 + 0.6 * s_1_velocity_0;
  const double difference_5 = 0.8 * s_1_velocity_0 - 0.6 * c_1_velocity_0;
  const double sum_20 = 0.8 * sum_17 + 0.6 * difference_4;
  const double difference_6 = 0.8 * difference_4 - 0.6 * sum_17;
  const double c_3 = c[3];
  const double sum_21 = c_3 * sum_19 + s_3 * velocity_1;
  const double difference_7 = s_3 * sum_19 - c_3 * velocity_1;
  const double difference_8 = s_3 * sum_18 - c_3 * sum_20;
  const double sum_22 = s_3 * sum_20 + c_3 * sum_18;
  const double sum_23 = sum_13 + acceleration_1 * 0.05;
  const double difference_9 = difference_3 - difference_2 * 0.05;
  const double difference_10 = 0.8 * difference_2 - 0.6 * sum_2;
  const double sum_24 = 0.8 * sum_23 + 0.6 * sum_12;
  const double difference_11 = 0.8 * sum_12 - 0.6 * sum_23;
  const double difference_12 = c_3 * difference_10 - s_3 * acceleration_1;
  const double sum_25 = s_3 * difference_10 + c_3 * acceleration_1;
  const double difference_13 = s_3 * difference_9 - c_3 * sum_24;
  const double sum_26 = s_3 * sum_24 + c_3 * difference_9;
  const double sum_27 = acceleration[3] + (0.6 * difference_2 + 0.8 * sum_2);
  const double sum_28 = difference_12 + difference_7 * velocity_3;
  const double difference_14 = sum_21 * velocity_3 - sum_25;
  const double sum_29 = velocity_3 + difference_5;
  const double sum_30 = sum_25 + difference_5 * sum_21;
  const double difference_15 = difference_5 * difference_7 - difference_12;
  const double sum_31 = sum_21 * sum_21 + difference_7 * difference_7;
  const double product_8 = sum_21 * difference_8;
  const double product_9 = difference_7 * sum_22;
  const double difference_16 = product_8 - product_9 + product_8 - product_9;
  const double sum_32 = difference_7 + difference_7;
  const double sum_33 = sum_21 + sum_21;
  const double scaled_velocity_0_2 = velocity_0 * 0.1;
  const double c_4 = c[4];
  const double s_4_velocity_0 = s_4 * velocity_0;
  const double c_4_velocity_0 = c_4 * velocity_0;
  const double product_10 = c_4 * scaled_velocity_0_2;
  const double product_11 = s_4 * scaled_velocity_0_2;
  const double scaled_acceleration_0_2 = acceleration_0 * 0.1;
  const double sum_34 = s_4_velocity_0 * s_4_velocity_0 + c_4_velocity_0 * c_4_velocity_0;
  const double product_12 = s_4_velocity_0 * product_10;
  const double product_13 = c_4_velocity_0 * product_11;
  const double sum_35 = c_4_velocity_0 + c_4_velocity_0;
  const double product_14 = 0.00037 * s_4_velocity_0;
  const double product_15 = 0.009 * product_11;
  const double sum_36 = 0.00057 * velocity_4 + product_15;
  const double scaled_velocity_4 = velocity_4 * 0.009;
  const double product_16 = c_4_velocity_0 * 0.009;
  const double product_17 = s_4_velocity_0 * 0.00057;
  const double product_18 = (product_10 + product_10) * 0.009;
  const double sum_37 = velocity_4 * 0.00037 + product_15;
  const double sum_38 = c_4_velocity_0 * 0.00037 + c_4_velocity_0 * 0.00057;
  const double product_19 = c_4_velocity_0 * sum_36;
  const double product_20 = s_4_velocity_0 * sum_36;
  const double sum_39 = velocity_4 * product_14 + product_20 + product_10 * product_16;
  const double sum_40 = c_4_velocity_0 * product_16 + velocity_4 * scaled_velocity_4;
  const double difference_17 =
      product_19 - product_11 * product_16 - 0.00037 * (s_4 * acceleration_0 + c_4_velocity_0 * velocity_4);
  result[4] = c_4_velocity_0 * product_14 - product_10 * scaled_velocity_4 + 0.00057 * acceleration_4 +
              0.009 * (s_4 * scaled_acceleration_0_2 + c_4 * 9.81 + product_10 * velocity_4);
  const double sum_41 = s_4_velocity_0 * product_16 + acceleration_4 * 0.009;
  const double difference_18 = product_14 - product_17;
  result[29] = sum_38 * c_4_velocity_0 - s_4_velocity_0 * difference_18 -
               (0.00057 * sum_34 + 0.009 * (s_4 * 9.81 - c_4 * scaled_acceleration_0_2));
  result[34] = s_4 * sum_38 + c_4 * difference_18;
  result[59] = 0.1 * (s_4 * 0.009);
  result[75] = result[59];
  const double result_at_25 = s_4 * (sum_37 * s_4_velocity_0 - product_20 - 0.00037 * (c_4 * acceleration_0) + sum_39) +
                              c_4 * (product_18 * s_4_velocity_0 - sum_37 * c_4_velocity_0 - product_19 -
                                     0.009 * (product_12 - product_13 + product_12 - product_13) + difference_17) -
                              0.1 * (c_4 * ((s_4_velocity_0 + s_4_velocity_0) * product_16 - sum_41) -
                                     s_4 * (sum_35 * product_16 - sum_34 * 0.009 - sum_40));
  result[25] = result_at_25;
  result[50] =
      s_4 * (sum_38 - 0.00037 * sum_35) - c_4 * (product_17 + product_14) + 0.1 * (c_4 * (2.0 * scaled_velocity_4));
  const double s_4_squared = s_4 * s_4;
  const double product_21 = 0.00024918217739444676 * difference_7;
  const double product_22 = 0.0014514241642734967 * sum_29;
  const double product_23 = 0.00024918217739444676 * sum_21;
  const double product_24 = 0.00033224290319259586 * sum_29;
  const double product_25 = 0.0014514241642734967 * sum_21;
  const double product_26 = 0.00033224290319259586 * difference_7;
  const double product_27 = 0.005 * difference_6;
  const double sum_42 = 0.0010123684654415738 * sum_21 + product_21 + product_22 + product_27;
  const double product_28 = 0.019 * difference_6;
  const double difference_19 = product_28 - (product_23 + product_24);
  const double product_29 = 0.019 * sum_22;
  const double product_30 = 0.005 * difference_8;
  const double difference_20 = 0.0015647677809686707 * sum_29 - (product_25 + product_26) - product_29 - product_30;
  const double product_31 = sum_29 * 0.005;
  const double product_32 = sum_29 * 0.019;
  const double difference_21 = difference_7 * 0.019 - sum_21 * 0.005;
  const double product_33 = sum_29 * 0.00024918217739444676;
  const double product_34 = difference_7 * 0.0014514241642734967;
  const double difference_22 = product_34 - product_33;
  const double product_35 = sum_21 * 0.00033224290319259586;
  const double difference_23 = product_33 - product_35;
  const double difference_24 = product_35 - product_34;
  const double product_36 = (sum_22 + sum_22) * 0.005;
  const double product_37 = (difference_8 + difference_8) * 0.019;
  const double sum_43 = difference_22 + difference_22 + product_36;
  const double difference_25 = product_25 - sum_29 * 0.0010123684654415738 - product_26 - (product_30 - product_29);
  const double sum_44 = difference_7 * 0.0010123684654415738 - product_23 +
                        (product_24 + difference_7 * 0.0015647677809686707) + product_28;
  const double difference_26 = difference_23 + difference_23 - product_37;
  const double difference_27 = product_22 + sum_21 * 0.0015647677809686707 - product_21 - product_27;
  const double sum_45 = difference_24 + difference_24 + (product_36 - product_37);
  const double product_38 = difference_7 * difference_20;
  const double product_39 = sum_21 * difference_20;
  const double sum_46 = product_38 - sum_29 * difference_19 + sum_22 * difference_21 + difference_6 * product_32 -
                        0.0010123684654415738 * sum_28 + 0.00024918217739444676 * difference_14 +
                        0.0014514241642734967 * sum_27 + 0.005 * difference_11;
  const double sum_47 = sum_29 * sum_42 + product_39 - difference_6 * product_31 - difference_8 * difference_21 +
                        0.00024918217739444676 * sum_28 - 0.00033224290319259586 * sum_27 + 0.019 * difference_11;
  const double result_at_3 =
      sum_22 * product_31 - (sum_21 * difference_19 + difference_7 * sum_42 + difference_8 * product_32) +
      0.0014514241642734967 * sum_28 - 0.00033224290319259586 * difference_14 + 0.0015647677809686707 * sum_27 -
      0.019 * (sum_26 - difference_8 * velocity_3) - 0.005 * (difference_13 + sum_22 * velocity_3);
  result[3] = result_at_3;
  const double difference_28 = difference_7 * difference_21 + sum_29 * product_32 - sum_27 * 0.005;
  const double difference_29 = sum_21 * difference_21 - sum_29 * product_31 - sum_27 * 0.019;
  const double sum_48 = sum_21 * product_32 + difference_7 * product_31 + sum_28 * 0.005 + difference_14 * 0.019;
  const double sum_49 = sum_44 + difference_19;
  const double difference_30 = difference_27 - sum_42;
  const double sum_50 =
      0.0014514241642734967 * sum_30 + 0.00033224290319259586 * difference_15 + 0.0015647677809686707 * sum_31;
  const double product_40 = 0.019 * (difference_5 * sum_22 - difference_13 + difference_6 * difference_7);
  const double product_41 = 0.005 * (sum_26 + difference_5 * difference_8 - difference_6 * sum_21);
  const double difference_31 = sum_44 * difference_7 + difference_27 * sum_21 +
                               (difference_7 * difference_19 - sum_21 * sum_42) - (sum_50 + product_40 + product_41);
  const double sum_51 = difference_15 * 0.019 - sum_30 * 0.005 + (sum_33 * product_31 - sum_32 * product_32);
  const double difference_32 = 0.0010123684654415738 * sum_30 + 0.00024918217739444676 * difference_15 -
                               0.0014514241642734967 * sum_31 + 0.005 * difference_16 +
                               (sum_43 * difference_7 + difference_25 * sum_21 + product_39) - sum_47;
  const double sum_52 = 0.00033224290319259586 * sum_31 - 0.00024918217739444676 * sum_30 + 0.019 * difference_16 +
                        (difference_25 * difference_7 + difference_26 * sum_21 - product_38) + sum_46;
  const double difference_33 = sum_31 * 0.005 + sum_33 * difference_21 - difference_29;
  const double sum_53 = sum_31 * 0.019 - sum_32 * difference_21 + difference_28;
  const double difference_34 = 0.0014514241642734967 * sum_32 - 0.00033224290319259586 * sum_33;
  const double sum_54 = sum_32 * 0.005 + sum_33 * 0.019;
  const double product_42 = 2.0 * product_32;
  const double product_43 = 2.0 * product_31;
  const double sum_55 = 0.00024918217739444676 * sum_33 - 0.0010123684654415738 * sum_32 + (sum_44 - difference_19);
  const double sum_56 = 0.00024918217739444676 * sum_32 + (difference_27 + sum_42);
  const double sum_57 = difference_34 + product_37 - product_36 + sum_45;
  result[23] = difference_7 * sum_49 + sum_21 * difference_30 - (sum_50 + product_41 + product_40);
  result[48] = difference_34 - product_36 + product_37 + sum_45;
  const double difference_35 = c_3 * sum_49 - s_3 * difference_30;
  const double scaled_c_3 = c_3 * 0.005;
  const double scaled_s_3 = s_3 * 0.019;
  const double difference_36 = scaled_s_3 - scaled_c_3;
  const double sum_58 = s_3 * 0.005 + c_3 * 0.019;
  const double sum_59 = c_3 * 0.0014514241642734967 + s_3 * 0.00033224290319259586;
  const double difference_37 = s_3 * 0.0014514241642734967 - c_3 * 0.00033224290319259586;
  const double product_44 = 0.8 * difference_36;
  const double product_45 = 0.6 * difference_36;
  result[68] = -product_45;
  result[72] = result[68];
  const double product_46 = 0.8 * sum_59;
  const double sum_60 = product_46 + 0.0009388606685812024;
  const double product_47 = 0.6 * sum_59;
  const double difference_38 = 0.0012518142247749367 - product_47;
  const double product_48 = 0.6 * sum_45;
  const double sum_61 = 0.8 * difference_35 + product_48;
  const double product_49 = 0.8 * sum_45;
  const double difference_39 = product_49 - 0.6 * difference_35;
  const double difference_40 = c_3 * difference_33 - s_3 * sum_53;
  const double sum_62 = s_3 * difference_33 + c_3 * sum_53;
  const double difference_41 = c_3 * difference_32 - s_3 * sum_52;
  const double sum_63 = 0.8 * difference_40 + 0.6 * sum_51;
  const double result_at_22 = 0.8 * sum_51 - 0.6 * difference_40;
  result[22] = result_at_22;
  const double sum_64 = c_3 * product_42 + s_3 * product_43;
  const double difference_42 = s_3 * product_42 - c_3 * product_43;
  const double difference_43 = c_3 * sum_55 - s_3 * sum_56;
  const double sum_65 = 0.8 * sum_64 + 0.6 * sum_54;
  const double result_at_47 = 0.8 * sum_54 - 0.6 * sum_64;
  result[47] = result_at_47;
  result[18] = sum_15 * sum_58 - sum_14 * product_44 + sum_16 * product_45;
  result[43] = -(velocity_1_plus_velocity_1 * product_44 + sum_7 * sum_58);
  const double sum_66 = sum_60 + 0.05 * sum_58 + position_2 * sum_58 + 0.4 * sum_58;
  const double sum_67 = difference_37 + 0.05 * product_44 + position_2 * product_44 + 0.4 * product_44;
  result[63] = -sum_67;
  result[71] = result[63];
  result[21] = -(s_3 * difference_32 + c_3 * sum_52 + 0.05 * sum_63 + position_2 * sum_63 + 0.4 * sum_63);
  result[46] = -(s_3 * sum_55 + c_3 * sum_56 + 0.05 * sum_65 + position_2 * sum_65 + 0.4 * sum_65);
  const double sum_68 = s_1_acceleration_0 * sum_66 + c_1_acceleration_0 * difference_38 + sum_4 * sum_67;
  result[13] = sum_68 + difference * product_44 - sum * product_45 + sum_5 * sum_58 +
               (s_1_velocity_0 * sum_61 + c_1_velocity_0 * difference_39);
  result[38] = sum_6 * sum_66 + sum_7 * difference_38 - sum_8 * product_44 - sum_9 * product_45 -
               (s_3 * sum_49 + c_3 * difference_30);
  result[58] = -(c_1 * sum_66 - s_1 * difference_38 + 0.05 * (s_1 * product_44 - c_1 * product_45));
  result[70] = result[58];
  result[33] = -(c_1 * sum_61 - s_1 * difference_39);
  result[20] =
      -(c_1 * (0.8 * difference_41 + 0.6 * difference_31 - 0.05 * sum_62 - position_2 * sum_62 - 0.4 * sum_62) -
        s_1 * (0.8 * difference_31 - 0.6 * difference_41) + 0.05 * (s_1 * sum_63 + c_1 * result_at_22));
  result[45] = -(c_1 * (0.8 * difference_43 + 0.6 * sum_57 - 0.05 * difference_42 - position_2 * difference_42 -
                        0.4 * difference_42) -
                 s_1 * (0.8 * sum_57 - 0.6 * difference_43) + 0.05 * (s_1 * sum_65 + c_1 * result_at_47));
  const double difference_44 = scaled_c_3 - scaled_s_3;
  const double s_3_squared = s_3 * s_3;
  const double s_3_c_3 = s_3 * c_3;
  const double difference_45 = s_3_c_3 * 0.0004983643547888935 - s_3_squared * 0.0010123684654415738;
  const double difference_46 = -0.0010123684654415738 - difference_45;
  const double difference_47 =
      0.00024918217739444676 - (s_3_c_3 * 0.0010123684654415738 + s_3_squared * 0.0004983643547888935);
  const double product_50 = 0.8 * sum_58;
  const double product_51 = 0.6 * sum_58;
  const double difference_48 = product_46 - 0.6 * difference_46;
  const double sum_69 = 0.8 * difference_47 + 0.6 * difference_37;
  const double product_52 = 0.1 * product_51;
  const double difference_49 = s_3 * product_32 - c_3 * product_31;
  const double sum_70 = s_3 * product_31 + c_3 * product_32;
  const double stretch = sum_43 - difference_26;
  const double shear = difference_25 + difference_25;
  const double along = s_3_squared * stretch + s_3_c_3 * shear;
  const double across = s_3_c_3 * stretch - s_3_squared * shear;
  const double difference_50 = sum_43 - along;
  const double sum_71 = difference_25 + across;
  const double difference_51 = c_3 * sum_44 - s_3 * difference_27;
  const double sum_72 = s_3 * sum_44 + c_3 * difference_27;
  const double sum_73 = 0.8 * difference_49 + 0.6 * difference_21;
  const double difference_52 = 0.8 * difference_21 - 0.6 * difference_49;
  const double product_53 = 0.6 * difference_51;
  const double product_54 = 0.8 * difference_51;
  const double difference_53 = product_54 - 0.6 * difference_50;
  const double difference_54 = product_49 - product_53;
  const double product_55 = 0.1 * difference_52;
  const double product_56 = 0.05 * sum_70;
  const double product_57 = 0.05 * sum_73;
  const double difference_55 = c_3 * sum_42 - s_3 * difference_19;
  const double difference_56 = c_3 * difference_28 - s_3 * difference_29;
  const double sum_74 = s_3 * difference_28 + c_3 * difference_29;
  const double difference_57 = c_3 * sum_46 - s_3 * sum_47;
  const double sum_75 = 0.8 * difference_56 + 0.6 * sum_48;
  const double product_58 = 0.002723424164273497 * s_1_velocity_0;
  const double product_59 = 0.002723424164273497 * c_1_velocity_0;
  const double product_60 = 0.021900000000000017 * sum_11;
  const double difference_58 = product_60 - (0.020536232219031333 * c_1_velocity_0 + product_58);
  const double product_61 = 0.021900000000000017 * sum_10;
  const double product_62 = 0.0192 * difference_4;
  const double difference_59 = product_61 - 0.021858800342236456 * velocity_1 - product_62;
  const double product_63 = 0.0192 * sum_11;
  const double sum_76 = product_59 + 0.0017225681232051222 * s_1_velocity_0 + product_63;
  const double difference_60 = velocity_1 * 0.021900000000000017 - sum_10 * 1.4500000000000002;
  const double difference_61 =
      sum_11 * 1.4500000000000002 + s_1_velocity_0 * 0.0192 - c_1_velocity_0 * 0.021900000000000017;
  const double sum_77 = difference_4 * 1.4500000000000002 + velocity_1 * 0.0192;
  const double scaled_velocity_1_2 = velocity_1 * 0.002723424164273497;
  const double product_64 = (difference_4 + difference_4) * 0.021900000000000017;
  const double product_65 = (sum_10 + sum_10) * 0.0192;
  const double sum_78 = scaled_velocity_1_2 + scaled_velocity_1_2;
  const double result_at_62 = 0.0192 - product_50;
  result[62] = result_at_62;
  result[66] = result_at_62;
  const double sum_79 = -0.021900000000000017 + product_51;
  const double sum_80 = 0.0017225681232051222 + (difference_38 * 0.8 - difference_48 * 0.6);
  const double sum_81 = difference_60 + sum_73;
  const double difference_62 = difference_61 - sum_70;
  const double sum_82 = sum_77 + difference_52;
  const double sum_83 = acceleration_1 * 0.021900000000000017 -
                        (velocity_1 * sum_77 + s_1_velocity_0 * difference_61 + sum_13 * 1.4500000000000002) + sum_75;
  const double sum_84 = s_1_velocity_0 * difference_60 + c_1_velocity_0 * sum_77 + difference_3 * 1.4500000000000002 +
                        sum_2 * 0.0192 + difference_2 * 0.021900000000000017 + sum_74;
  const double result_at_2 = velocity_1 * difference_60 - c_1_velocity_0 * difference_61 + sum_12 * 1.4500000000000002 +
                             acceleration_1 * 0.0192 + (0.8 * sum_48 - 0.6 * difference_56);
  result[2] = result_at_2;
  const double product_66 = difference_62 * 2.0;
  const double product_67 = sum_14 * 1.4500000000000002;
  const double product_68 = sum_15 * 1.4500000000000002;
  const double product_69 = sum_16 * 1.4500000000000002;
  result[17] = -product_69;
  const double product_70 = velocity_1_plus_velocity_1 * 1.4500000000000002;
  const double product_71 = sum_7 * 1.4500000000000002;
  result[16] = 0.4 * product_67 - (result_at_62 * sum_16 - sum_79 * sum_14 + sum_83 - position_2 * product_67);
  result[41] = sum_79 * velocity_1_plus_velocity_1 + position_2 * product_70 + 0.4 * product_70;
  const double product_72 = s_1_acceleration_0 * difference_44;
  const double product_73 = sum_4 * result_at_62;
  const double product_74 = sum * 1.4500000000000002;
  result[12] = product_72 - product_73 + product_74 + s_1_velocity_0 * product_66;
  const double sum_85 = sum_6 * difference_44 + sum_9 * 1.4500000000000002;
  result[37] = sum_85 + sum_81 * 2.0;
  result[57] = -(c_1 * difference_44 + 0.05 * (c_1 * 1.4500000000000002));
  result[65] = result[57];
  result[32] = -(c_1 * product_66);
  result[15] = 0.05 * (s_1 * product_67 + c_1 * product_69) -
               (c_1 * (sum_79 * sum_15 - difference_44 * sum_16 - sum_84 + position_2 * product_68 + 0.4 * product_68) -
                s_1 * (difference_44 * sum_14 - result_at_62 * sum_15));
  result[40] = c_1 * (sum_79 * sum_7 + position_2 * product_71 + 0.4 * product_71) +
               s_1 * (result_at_62 * sum_7 + difference_44 * velocity_1_plus_velocity_1) + 0.05 * (s_1 * product_70);
  const double sum_86 = sum_79 + position_2 * 1.4500000000000002;
  const double position_2_plus_position_2 = position_2 + position_2;
  const double product_75 = position_2_plus_position_2 * (sum_79 + position_2 * 0.7250000000000001);
  const double product_76 = 0.8 * (sum_86 + 0.29000000000000004);
  const double difference_63 = 0.4 * difference_44 - (0.8 * difference_37 - 0.6 * difference_47 - 0.05 * difference_44 -
                                                      position_2 * difference_44);
  const double product_77 = position_2_plus_position_2 * sum_82;
  const double product_78 = position_2 * difference_62;
  const double product_79 = position_2 * sum_81;
  const double product_80 = 0.8 * sum_82;
  const double product_81 = 0.4 * difference_62;
  const double product_82 = 0.4 * sum_81;
  const double product_83 = 0.001 * s_1_velocity_0;
  const double difference_64 = product_83 - 0.10600000000000001 * c_1_velocity_0;
  const double product_84 = 0.001 * c_1_velocity_0;
  const double product_85 = 0.4 * product;
  const double sum_87 = 0.11000000000000001 * velocity_1 + product_85;
  const double scaled_velocity_1_3 = velocity_1 * 0.001;
  const double product_86 = sum_8 * 0.4;
  const double sum_88 = scaled_velocity_1_3 + scaled_velocity_1_3;
  const double sum_89 = 0.4 + (sum_86 + 0.5800000000000001);
  const double sum_90 = 0.10600000000000001 +
                        (0.020536232219031333 + ((0.8 * difference_46 + product_47) * 0.8 + sum_60 * 0.6 + product_52) +
                         product_75 + product_76);
  const double sum_91 =
      0.001 + (-0.002723424164273497 + (difference_48 * 0.8 + difference_38 * 0.6 + 0.05 * product_50) -
               position_2 * result_at_62 - 0.4 * result_at_62);
  const double result_at_61 =
      0.11000000000000001 + (0.021858800342236456 + (difference_45 + product_52) + product_75 + product_76);
  result[61] = result_at_61;
  const double difference_65 =
      sum_78 - product_64 + ((0.8 * difference_50 + product_53) * 0.8 + (product_54 + product_48) * 0.6 + product_55) +
      product_77 + product_80 - (sum_88 + product_86);
  const double sum_92 =
      velocity_1 * 0.10600000000000001 + product_85 +
      (velocity_1 * 0.020536232219031333 - velocity_1 * 0.0017225681232051222 - (product_62 + product_61) +
       (difference_53 * 0.8 + difference_54 * 0.6 - product_57) - product_79 - product_82);
  const double difference_66 = s_1_velocity_0 * 0.11000000000000001 -
                               (s_1_velocity_0 * 0.10600000000000001 + product_84) -
                               (s_1_velocity_0 * 0.020536232219031333 - product_59 -
                                s_1_velocity_0 * 0.021858800342236456 - product_63 + (0.8 * sum_71 + 0.6 * sum_72));
  const double sum_93 = sum_88 + (difference_54 * 0.8 - difference_53 * 0.6 - (sum_78 + product_65));
  const double sum_94 =
      c_1_velocity_0 * 0.11000000000000001 - product_83 +
      (product_81 - (c_1_velocity_0 * 0.0017225681232051222 - product_58 - c_1_velocity_0 * 0.021858800342236456 +
                     product_60 + (0.8 * sum_72 - 0.6 * sum_71 + product_56) - product_78));
  const double sum_95 = difference_64 + (difference_58 + (0.8 * difference_55 + 0.6 * difference_20 + product_56) -
                                         product_78 - product_81);
  const double difference_67 = sum_76 + (0.8 * difference_20 - 0.6 * difference_55) - product_84;
  const double difference_68 =
      sum_87 - (difference_59 + (s_3 * sum_42 + c_3 * difference_19 + product_57) + product_79 + product_82);
  const double sum_96 = product_7 + difference_62;
  const double sum_97 =
      s_1_velocity_0 * sum_87 + velocity_1 * product_84 + product_2 * product_7 + 0.10600000000000001 * difference_2 +
      0.001 * sum_2 +
      (sum_11 * sum_77 - (velocity_1 * sum_76 + s_1_velocity_0 * difference_59) - difference_4 * difference_61 +
       0.020536232219031333 * difference_2 - 0.002723424164273497 * sum_2 + 0.021900000000000017 * difference_3 +
       (0.8 * difference_57 + 0.6 * result_at_3 - 0.05 * sum_74) - position_2 * sum_84 - 0.4 * sum_84);
  const double sum_98 = velocity_1 * difference_64 + c_1_velocity_0 * sum_87 - product * product_7 +
                        0.001 * difference_2 +
                        (velocity_1 * difference_58 - c_1_velocity_0 * difference_59 - sum_10 * difference_61 -
                         sum_11 * difference_60 - 0.002723424164273497 * difference_2 + 0.0017225681232051222 * sum_2 +
                         0.0192 * difference_3 + (0.8 * result_at_3 - 0.6 * difference_57));
  const double result_at_1 =
      c_1_velocity_0 * product_84 - s_1_velocity_0 * difference_64 - product_2 * scaled_velocity_1 +
      0.11000000000000001 * acceleration_1 + 0.4 * sum_3 -
      (s_1_velocity_0 * difference_58 + c_1_velocity_0 * sum_76 + difference_4 * difference_60 + sum_10 * sum_77 -
       0.021858800342236456 * acceleration_1 + 0.021900000000000017 * sum_13 - 0.0192 * sum_12 +
       (s_3 * sum_46 + c_3 * sum_47 + 0.05 * sum_75) + position_2 * sum_83 + 0.4 * sum_83);
  result[1] = result_at_1;
  const double difference_69 = sum_83 - (s_1_velocity_0 * product_7 + scaled_acceleration_1);
  const double difference_70 = result_at_2 - (velocity_1 * scaled_velocity_1 + c_1_velocity_0 * product_7);
  const double sum_99 = difference_66 + difference_67;
  const double difference_71 = sum_94 - sum_95;
  result[11] = difference_63 * c_1_acceleration_0 - sum_69 * s_1_acceleration_0 - result_at_61 * sum_4 -
               sum_89 * difference + result_at_62 * sum + (s_1_velocity_0 * sum_99 + c_1_velocity_0 * difference_71);
  result[36] = difference_63 * sum_7 - sum_69 * sum_6 + sum_89 * sum_8 + result_at_62 * sum_9 +
               (difference_26 + along + product_55 - (product_64 + product_65) + product_77 + product_80 - product_86);
  result[56] = c_1 * sum_69 + s_1 * difference_63 - 0.05 * (c_1 * result_at_62 - s_1 * sum_89);
  result[60] = result[56];
  result[31] = -(c_1 * sum_99 - s_1 * difference_71);
  const double difference_72 =
      c_1 * (sum_90 * s_1_acceleration_0 + sum_91 * c_1_acceleration_0 + sum_69 * sum_4 + sum_89 * sum_5 +
             difference_44 * sum +
             (difference_65 * s_1_velocity_0 + sum_92 * c_1_velocity_0 + c_1_velocity_0 * difference_68) - sum_98) -
      s_1 * (sum_91 * s_1_acceleration_0 + sum_80 * c_1_acceleration_0 - difference_63 * sum_4 -
             difference_44 * difference - result_at_62 * sum_5 +
             (sum_92 * s_1_velocity_0 + sum_93 * c_1_velocity_0 - s_1_velocity_0 * difference_68) + sum_97);
  result[10] =
      -(difference_72 + 0.05 * (s_1 * (difference * 1.4500000000000002 - c_1_acceleration_0 * difference_44 +
                                       sum_4 * sum_89 - sum_7 * sum_96 - difference_70) +
                                c_1 * (product_74 - product_73 + product_72 + sum_6 * sum_96 + difference_69)));
  const double sum_100 =
      c_1 * (sum_90 * sum_6 + sum_91 * sum_7 + difference_44 * sum_9 + (difference_66 - difference_67)) -
      s_1 * (sum_91 * sum_6 + sum_80 * sum_7 + difference_44 * sum_8 + (sum_94 + sum_95)) +
      0.05 * (c_1 * (sum_85 + 2.0 * (sum_81 - scaled_velocity_1)) -
              s_1 * (sum_8 * 1.4500000000000002 + sum_7 * difference_44 + 2.0 * sum_82));
  result[35] = -sum_100;
  const double s_1_squared = s_1 * s_1;
  const double s_1_c_1 = s_1 * c_1;
  const double along_2 = s_1_squared * (sum_90 - sum_80) + s_1_c_1 * (sum_91 + sum_91);
  const double along_3 = s_1_squared * (difference_65 - sum_93) + s_1_c_1 * (sum_92 + sum_92);
  result[55] =
      0.022870000000000015 + (sum_90 - along_2 + 0.1 * (difference_44 + 0.036250000000000004)) - s_4_squared * 0.00037;
  result[30] = difference_65 - along_3 + 0.1 * sum_96 +
               (s_4_squared * product_18 - s_4 * c_4 * (sum_37 + sum_37) - product_18 + 0.2 * product_16);
  result[0] = 0.022870000000000015 * acceleration_0 -
              (c_1 * sum_97 - s_1 * sum_98 + 0.05 * (s_1 * difference_69 + c_1 * difference_70)) +
              (s_4 * difference_17 - c_4 * sum_39 + 0.1 * (c_4 * sum_40 + s_4 * sum_41));
  result[5] = 0.0;
  result[6] = 0.0;
  result[7] = 0.0;
  result[8] = 0.0;
  result[9] = 0.0;
  result[14] = 0.0;
  result[19] = 0.0;
  result[24] = 0.0;
  result[26] = 0.0;
  result[27] = 0.0;
  result[28] = 0.0;
  result[39] = 0.0;
  result[42] = 0.0;
  result[44] = 0.0;
  result[49] = 0.0;
  result[51] = 0.0;
  result[52] = 0.0;
  result[53] = 0.0;
  result[54] = 0.0;
  result[64] = 0.0;
  result[67] = 1.4500000000000002;
  result[69] = 0.0;
  result[73] = 0.0015647677809686707;
  result[74] = 0.0;
  result[76] = 0.0;
  result[77] = 0.0;
  result[78] = 0.0;
  result[79] = 0.00057;
}

extern "C" STAGED void robot_forward_dynamics_derivatives(const Real* position, const Real* velocity,
                                                          const Real* torque, Real* result) {
  static const double by_lane[8] = {0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0};
  static const double by_lane_2[8] = {0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0};
  static const double by_lane_3[8] = {0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0};
  static const double by_lane_4[8] = {1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0};
  static const double by_lane_5[8] = {0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0};
  static const double by_lane_6[8] = {0.0, 0.0, 0.0, 639.0724631235372, 0.0, 0.0, 0.0, 0.0};
  static const double by_lane_7[8] = {
      0.0, 0.0, 0.0, 0.0, 1754.3859649122808, 1754.3859649122808, 1754.3859649122808, 1754.3859649122808};
  static const int starts[11] = {0, 5, 9, 13, 17, 19, 24, 28, 32, 36, 38};
  static const short rows[38] = {
      0, 1, 2, 3, 4, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1,
      2, 3, 0, 4,
  };
  double inputs[8];
  inputs[0] = position[0];
  inputs[1] = position[1];
  const double position_2 = position[2];
  inputs[2] = position_2;
  inputs[3] = position[3];
  const double position_4 = position[4];
  inputs[4] = position_4;
  inputs[5] = position_4;
  inputs[6] = position_4;
  inputs[7] = position_4;
  double s[8];
  double c[8];
#pragma omp simd
  for (int lane = 0; lane < 8; ++lane) {
    const double inputs_lane = inputs[lane];
    const double turns = std::rint(inputs_lane * 0.15915494309189535);
    const double x = inputs_lane * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    const double s_2 = sine_plus_sine * cosine;
    s[lane] = s_2;
    const double c_2 = 1.0 - sine_plus_sine * sine;
    c[lane] = c_2;
  }
  const double s_1 = s[1];
  const double s_3 = s[3];
  const double s_4 = s[4];
  const double velocity_0 = velocity[0];
  const double velocity_1 = velocity[1];
  const double velocity_2 = velocity[2];
  const double velocity_3 = velocity[3];
  const double velocity_4 = velocity[4];
  const double c_4 = c[4];
  const double product = 0.1 * (s_4 * 0.009);
  const double s_4_squared = s_4 * s_4;
  const double s_4_c_4 = s_4 * c_4;
  const double c_3 = c[3];
  const double scaled_c_3 = c_3 * 0.005;
  const double scaled_s_3 = s_3 * 0.019;
  const double difference = scaled_s_3 - scaled_c_3;
  const double sum = s_3 * 0.005 + c_3 * 0.019;
  const double sum_2 = c_3 * 0.0014514241642734967 + s_3 * 0.00033224290319259586;
  const double difference_2 = s_3 * 0.0014514241642734967 - c_3 * 0.00033224290319259586;
  const double product_2 = 0.8 * difference;
  const double product_3 = 0.6 * difference;
  const double product_4 = 0.8 * sum_2;
  const double sum_3 = product_4 + 0.0009388606685812024;
  const double product_5 = 0.6 * sum_2;
  const double difference_3 = 0.0012518142247749367 - product_5;
  const double sum_4 = sum_3 + 0.05 * sum + position_2 * sum + 0.4 * sum;
  const double sum_5 = difference_2 + 0.05 * product_2 + position_2 * product_2 + 0.4 * product_2;
  const double c_1 = c[1];
  const double sum_6 = c_1 * sum_4 - s_1 * difference_3 + 0.05 * (s_1 * product_2 - c_1 * product_3);
  const double difference_4 = scaled_c_3 - scaled_s_3;
  const double s_3_squared = s_3 * s_3;
  const double s_3_c_3 = s_3 * c_3;
  const double difference_5 = s_3_c_3 * 0.0004983643547888935 - s_3_squared * 0.0010123684654415738;
  const double difference_6 = -0.0010123684654415738 - difference_5;
  const double difference_7 =
      0.00024918217739444676 - (s_3_c_3 * 0.0010123684654415738 + s_3_squared * 0.0004983643547888935);
  const double product_6 = 0.8 * sum;
  const double product_7 = 0.6 * sum;
  const double difference_8 = product_4 - 0.6 * difference_6;
  const double sum_7 = 0.8 * difference_7 + 0.6 * difference_2;
  const double product_8 = 0.1 * product_7;
  const double difference_9 = 0.0192 - product_6;
  const double sum_8 = -0.021900000000000017 + product_7;
  const double sum_9 = 0.0017225681232051222 + (difference_3 * 0.8 - difference_8 * 0.6);
  const double sum_10 = sum_8 + position_2 * 1.4500000000000002;
  const double position_2_plus_position_2 = position_2 + position_2;
  const double product_9 = position_2_plus_position_2 * (sum_8 + position_2 * 0.7250000000000001);
  const double product_10 = 0.8 * (sum_10 + 0.29000000000000004);
  const double difference_10 =
      0.4 * difference_4 - (0.8 * difference_2 - 0.6 * difference_7 - 0.05 * difference_4 - position_2 * difference_4);
  const double sum_11 = 0.4 + (sum_10 + 0.5800000000000001);
  const double sum_12 =
      0.10600000000000001 + (0.020536232219031333 + ((0.8 * difference_6 + product_5) * 0.8 + sum_3 * 0.6 + product_8) +
                             product_9 + product_10);
  const double sum_13 = 0.001 + (-0.002723424164273497 + (difference_8 * 0.8 + difference_3 * 0.6 + 0.05 * product_6) -
                                 position_2 * difference_9 - 0.4 * difference_9);
  const double sum_14 =
      0.11000000000000001 + (0.021858800342236456 + (difference_5 + product_8) + product_9 + product_10);
  const double stretch = sum_12 - sum_9;
  const double shear = sum_13 + sum_13;
  const double s_1_squared = s_1 * s_1;
  const double s_1_c_1 = s_1 * c_1;
  const double along = s_1_squared * stretch + s_1_c_1 * shear;
  const double share = product * 1754.3859649122808;
  const double product_11 = product_3 * 639.0724631235372;
  const double difference_11 = difference_9 - product_11 * sum_5;
  const double sum_15 = c_1 * difference_4 + 0.05 * (c_1 * 1.4500000000000002) + product_11 * sum_6;
  const double product_12 = sum_5 * 639.0724631235372;
  const double product_13 = sum_6 * 639.0724631235372;
  const double quotient = 1.0 / (1.4500000000000002 - product_11 * product_3);
  const double share_2 = difference_11 * quotient;
  const double sum_16 = c_1 * sum_7 + s_1 * difference_10 - 0.05 * (c_1 * difference_9 - s_1 * sum_11) -
                        product_12 * sum_6 + share_2 * sum_15;
  const double product_14 = sum_15 * quotient;
  const double quotient_2 = 1.0 / (sum_14 - product_12 * sum_5 - share_2 * difference_11);
  const double share_3 = sum_16 * quotient_2;
  const double quotient_3 =
      1.0 / (0.022870000000000015 + (sum_12 - along + 0.1 * (difference_4 + 0.036250000000000004)) -
             s_4_squared * 0.00037 - share * product - product_13 * sum_6 - product_14 * sum_15 - share_3 * sum_16);
  const double velocity_0_squared = velocity_0 * velocity_0;
  const double c_1_velocity_0 = c_1 * velocity_0;
  const double s_1_velocity_0 = s_1 * velocity_0;
  const double sum_17 = c_1_velocity_0 + c_1_velocity_0;
  const double sum_18 = s_1_velocity_0 + s_1_velocity_0;
  const double product_15 = s_1_velocity_0 * velocity_1;
  const double product_16 = c_1_velocity_0 * velocity_1;
  const double product_17 = velocity_0_squared * 0.05;
  const double scaled_c_1 = c_1 * 9.81;
  const double scaled_s_1 = s_1 * 9.81;
  const double velocity_1_squared = velocity_1 * velocity_1;
  const double product_18 = s_1_velocity_0 * s_1_velocity_0;
  const double product_19 = c_1_velocity_0 * s_1_velocity_0;
  const double sum_19 = product_16 + product_16;
  const double product_20 = c_1_velocity_0 * c_1_velocity_0;
  const double sum_20 = velocity_1_squared + product_20;
  const double sum_21 = product_15 + product_15;
  const double sum_22 = product_18 + product_20;
  const double sum_23 = 0.4 + position_2;
  const double velocity_1_plus_velocity_1 = velocity_1 + velocity_1;
  const double difference_12 = scaled_s_1 - sum_20 * sum_23;
  const double sum_24 = scaled_c_1 + product_19 * sum_23 + velocity_1_plus_velocity_1 * velocity_2;
  const double difference_13 = sum_17 * velocity_2 - (product_17 + sum_21 * sum_23);
  const double sum_25 = 0.8 * c_1_velocity_0 + 0.6 * s_1_velocity_0;
  const double difference_14 = 0.8 * s_1_velocity_0 - 0.6 * c_1_velocity_0;
  const double sum_26 = c_3 * sum_25 + s_3 * velocity_1;
  const double difference_15 = s_3 * sum_25 - c_3 * velocity_1;
  const double sum_27 = difference_14 + velocity_3;
  const double sum_28 = sum_26 + sum_26;
  const double sum_29 = difference_15 + difference_15;
  const double difference_16 = 0.8 * product_15 - 0.6 * product_16;
  const double sum_30 = 0.6 * product_15 + 0.8 * product_16;
  const double product_21 = difference_15 * velocity_3;
  const double product_22 = sum_26 * velocity_3;
  const double sum_31 = c_3 * difference_16 + product_21;
  const double difference_17 = product_22 - s_3 * difference_16;
  const double sum_32 = sum_24 + product_19 * 0.05;
  const double difference_18 = difference_13 - sum_21 * 0.05;
  const double difference_19 = difference_12 - sum_20 * 0.05;
  const double sum_33 = 0.8 * sum_32 + 0.6 * difference_19;
  const double difference_20 = 0.8 * difference_19 - 0.6 * sum_32;
  const double product_23 = sum_27 * sum_27;
  const double product_24 = difference_15 * difference_15;
  const double product_25 = sum_26 * difference_15;
  const double difference_21 = sum_30 - product_25;
  const double product_26 = sum_26 * sum_27;
  const double sum_34 = difference_17 + product_26;
  const double sum_35 = sum_30 + product_25;
  const double product_27 = sum_26 * sum_26;
  const double product_28 = difference_15 * sum_27;
  const double sum_36 = sum_31 + product_28;
  const double sum_37 = product_24 + product_27;
  const double sum_38 = 0.005 * difference_20 - 0.0010123684654415738 * sum_31 + 0.0015647677809686707 * product_28 -
                        0.00033224290319259586 * (product_24 - product_23) + 0.00024918217739444676 * sum_34 +
                        0.0014514241642734967 * difference_21;
  const double sum_39 = 0.019 * difference_20 + 0.0025771362464102445 * product_26 +
                        0.0014514241642734967 * (product_23 - product_27) - 0.00033224290319259586 * sum_35 +
                        0.00024918217739444676 * sum_36;
  const double difference_22 =
      0.0015647677809686707 * sum_30 -
      (0.019 * (s_3 * sum_33 + c_3 * difference_18) + 0.005 * (s_3 * difference_18 - c_3 * sum_33)) -
      0.0010123684654415738 * product_25 + 0.00024918217739444676 * (product_27 - product_24) -
      0.0014514241642734967 * (product_28 - sum_31) - 0.00033224290319259586 * (difference_17 - product_26);
  const double difference_23 = (product_23 + product_24) * 0.019 - sum_35 * 0.005;
  const double sum_40 = difference_21 * 0.019 + (product_23 + product_27) * 0.005;
  const double sum_41 = sum_34 * 0.019 + sum_36 * 0.005;
  const double s_4_velocity_0 = s_4 * velocity_0;
  const double c_4_velocity_0 = c_4 * velocity_0;
  const double sum_42 = s_4_velocity_0 + s_4_velocity_0;
  const double sum_43 = c_4_velocity_0 + c_4_velocity_0;
  const double product_29 = c_4_velocity_0 * velocity_4;
  const double scaled_s_4 = s_4 * 9.81;
  const double product_30 = c_4_velocity_0 * c_4_velocity_0;
  const double product_31 = s_4_velocity_0 * c_4_velocity_0;
  const double sum_44 = product_30 + s_4_velocity_0 * s_4_velocity_0;
  const double sum_45 = c_3 * difference_23 + s_3 * sum_40;
  const double difference_24 = s_3 * difference_23 - c_3 * sum_40;
  const double difference_25 = c_3 * sum_38 - s_3 * sum_39;
  const double sum_46 = 0.8 * sum_45 + 0.6 * sum_41;
  const double sum_47 = product_19 * 0.021900000000000017 - (velocity_1_squared + product_18) * 0.0192 -
                        sum_24 * 1.4500000000000002 + sum_46;
  const double sum_48 =
      difference_13 * 1.4500000000000002 + (sum_19 * 0.0192 + sum_21 * 0.021900000000000017) + difference_24;
  const double sum_49 = difference_12 * 1.4500000000000002 + (sum_20 * 0.021900000000000017 - product_19 * 0.0192) +
                        (0.8 * sum_41 - 0.6 * sum_45);
  const double sum_50 =
      0.4 * product_17 + 0.10600000000000001 * product_15 + 0.11000000000000001 * product_15 + 0.001 * sum_19 +
      (0.021900000000000017 * difference_13 + 0.020536232219031333 * product_15 + 0.02013623221903133 * product_15 -
       0.002723424164273497 * sum_19 + (0.8 * difference_25 + 0.6 * difference_22 - 0.05 * difference_24) -
       position_2 * sum_48 - 0.4 * sum_48);
  const double difference_26 = 0.4 * scaled_c_1 + 0.10600000000000001 * product_19 + 0.001 * (product_20 - product_18) -
                               (0.021900000000000017 * sum_24 - 0.0192 * difference_12 -
                                0.01881366409582621 * product_19 - 0.002723424164273497 * (product_18 - product_20) +
                                (s_3 * sum_38 + c_3 * sum_39 + 0.05 * sum_46) + position_2 * sum_47 + 0.4 * sum_47);
  const double sum_51 =
      c_1 * sum_50 -
      s_1 * (0.0040000000000000036 * product_16 + 0.001 * sum_21 +
             (0.0192 * difference_13 + 0.0017225681232051222 * product_16 + 0.0013225681232051228 * product_16 -
              0.002723424164273497 * sum_21 + (0.8 * difference_22 - 0.6 * difference_25))) +
      0.05 * (s_1 * (sum_47 - product_19 * 0.4) + c_1 * (sum_49 - sum_20 * 0.4));
  const double difference_27 = torque[3] - difference_22;
  const double difference_28 = torque[4] - (0.009 * (c_4 * 9.81) + 0.00037 * product_31);
  const double difference_29 =
      torque[0] -
      (s_4 * (0.00057 * product_29 - 0.00037 * product_29) -
       c_4 * (0.009 * (velocity_0_squared * 0.1) + 0.00094 * (s_4_velocity_0 * velocity_4)) +
       0.1 * (c_4 * ((velocity_4 * velocity_4 + product_30) * 0.009) + s_4 * (product_31 * 0.009)) - sum_51) -
      share * difference_28;
  const double sum_52 = torque[2] - sum_49 + product_11 * difference_27;
  const double difference_30 = torque[1] - difference_26 + product_12 * difference_27 - share_2 * sum_52;
  const double result_at_0 =
      (difference_29 + product_13 * difference_27 + product_14 * sum_52 - share_3 * difference_30) * quotient_3;
  const double result_at_1 = difference_30 * quotient_2 - share_3 * result_at_0;
  const double result_at_2 = sum_52 * quotient + product_14 * result_at_0 - share_2 * result_at_1;
  const double result_at_3 = difference_27 * 639.0724631235372 + product_13 * result_at_0 + product_12 * result_at_1 +
                             product_11 * result_at_2;
  const double result_at_4 = difference_28 * 1754.3859649122808 - share * result_at_0;
  double* values = result + 55;
  double results[8];
  double results_2[8];
  double results_3[8];
  double results_4[8];
  double results_5[8];
#pragma omp simd
  for (int lane = 0; lane < 8; ++lane) {
    const double by_lane_lane = by_lane[lane];
    const double sum_53 = by_lane_2[lane] + product_11 * by_lane_lane;
    const double difference_31 = by_lane_3[lane] + product_12 * by_lane_lane - share_2 * sum_53;
    const double results_at_lane = (by_lane_4[lane] - share * by_lane_5[lane] + product_13 * by_lane_lane +
                                    product_14 * sum_53 - share_3 * difference_31) *
                                   quotient_3;
    results[lane] = results_at_lane;
    const double results_at_lane_2 = difference_31 * quotient_2 - share_3 * results_at_lane;
    results_2[lane] = results_at_lane_2;
    results_3[lane] = sum_53 * quotient + product_14 * results_at_lane - share_2 * results_at_lane_2;
    results_4[lane] =
        by_lane_6[lane] + product_13 * results_at_lane + product_12 * results_at_lane_2 + product_11 * results_3[lane];
    results_5[lane] = by_lane_7[lane] - share * results_at_lane;
  }
  result[55] = results[0];
  values[1] = results[1];
  values[2] = results[2];
  values[3] = results[3];
  values[4] = results[4];
  values[5] = results_2[0];
  values[6] = results_2[1];
  values[7] = results_2[2];
  values[8] = results_2[3];
  values[9] = results_2[4];
  values[10] = results_3[0];
  values[11] = results_3[1];
  values[12] = results_3[2];
  values[13] = results_3[3];
  values[14] = results_3[4];
  values[15] = results_4[0];
  values[16] = results_4[1];
  values[17] = results_4[2];
  values[18] = results_4[3];
  values[19] = results_4[4];
  values[20] = results_5[0];
  values[21] = results_5[1];
  values[22] = results_5[2];
  values[23] = results_5[3];
  values[24] = results_5[4];
  const double scaled_velocity_0 = velocity_0 * 0.05;
  const double product_32 = s_1 * scaled_velocity_0;
  const double product_33 = c_1 * scaled_velocity_0;
  const double product_34 = result_at_0 * 0.05;
  const double product_35 = c_1 * result_at_0;
  const double product_36 = s_1 * result_at_0;
  const double sum_53 = scaled_c_1 + s_1 * product_34;
  const double difference_31 = scaled_s_1 - c_1 * product_34;
  const double difference_32 = product_15 - product_35;
  const double sum_54 = product_36 + product_16;
  const double product_37 = c_1_velocity_0 * product_32;
  const double product_38 = s_1_velocity_0 * product_33;
  const double sum_55 = product_38 - product_37 - product_37 + product_38;
  const double sum_56 = product_33 + product_33;
  const double sum_57 = product_32 + product_32;
  const double scaled_velocity_1 = velocity_1 * 0.4;
  const double product_39 = c_1_velocity_0 * 0.4;
  const double sum_58 = product_32 + scaled_velocity_1 + velocity_1 * position_2;
  const double sum_59 = product_39 + c_1_velocity_0 * position_2;
  const double product_40 = result_at_1 * 0.4;
  const double sum_60 = result_at_2 + (difference_31 + product_32 * velocity_1);
  const double sum_61 =
      sum_53 + product_33 * velocity_1 + product_40 + result_at_1 * position_2 + velocity_1 * velocity_2;
  const double difference_33 = c_1_velocity_0 * velocity_2 - (difference_32 * 0.4 + difference_32 * position_2);
  const double difference_34 = velocity_2 - product_33;
  const double sum_62 = result_at_1 + product_19;
  const double sum_63 = difference_32 + product_15;
  const double sum_64 = sum_58 + velocity_1 * 0.05;
  const double sum_65 = sum_59 + c_1_velocity_0 * 0.05;
  const double sum_66 = 0.8 * sum_64 + 0.6 * difference_34;
  const double difference_35 = 0.8 * difference_34 - 0.6 * sum_64;
  const double difference_36 = s_3 * sum_65 - c_3 * sum_66;
  const double sum_67 = s_3 * sum_66 + c_3 * sum_65;
  const double sum_68 = sum_61 + result_at_1 * 0.05;
  const double difference_37 = difference_33 - difference_32 * 0.05;
  const double difference_38 = 0.8 * difference_32 - 0.6 * sum_54;
  const double sum_69 = 0.8 * sum_68 + 0.6 * sum_60;
  const double difference_39 = 0.8 * sum_60 - 0.6 * sum_68;
  const double difference_40 = c_3 * difference_38 - s_3 * result_at_1;
  const double sum_70 = s_3 * difference_38 + c_3 * result_at_1;
  const double difference_41 = s_3 * difference_37 - c_3 * sum_69;
  const double sum_71 = s_3 * sum_69 + c_3 * difference_37;
  const double sum_72 = result_at_3 + (0.6 * difference_32 + 0.8 * sum_54);
  const double sum_73 = difference_40 + product_21;
  const double difference_42 = product_22 - sum_70;
  const double sum_74 = sum_70 + difference_14 * sum_26;
  const double difference_43 = difference_14 * difference_15 - difference_40;
  const double product_41 = sum_26 * difference_36;
  const double product_42 = difference_15 * sum_67;
  const double difference_44 = product_41 - product_42 + product_41 - product_42;
  const double scaled_velocity_0_2 = velocity_0 * 0.1;
  const double product_43 = c_4 * scaled_velocity_0_2;
  const double product_44 = s_4 * scaled_velocity_0_2;
  const double product_45 = s_4_velocity_0 * product_43;
  const double product_46 = c_4_velocity_0 * product_44;
  const double product_47 = 0.00037 * s_4_velocity_0;
  const double product_48 = 0.009 * product_44;
  const double sum_75 = 0.00057 * velocity_4 + product_48;
  const double scaled_velocity_4 = velocity_4 * 0.009;
  const double product_49 = c_4_velocity_0 * 0.009;
  const double product_50 = s_4_velocity_0 * 0.00057;
  const double product_51 = (product_43 + product_43) * 0.009;
  const double sum_76 = velocity_4 * 0.00037 + product_48;
  const double sum_77 = c_4_velocity_0 * 0.00037 + c_4_velocity_0 * 0.00057;
  const double product_52 = c_4_velocity_0 * sum_75;
  const double product_53 = s_4_velocity_0 * sum_75;
  const double difference_45 = product_47 - product_50;
  result[29] = sum_77 * c_4_velocity_0 - s_4_velocity_0 * difference_45 -
               (0.00057 * sum_44 + 0.009 * (scaled_s_4 - c_4 * (result_at_0 * 0.1)));
  result[34] = s_4 * sum_77 + c_4 * difference_45;
  const double sum_78 = s_4 * (sum_76 * s_4_velocity_0 - product_53 - 0.00037 * (c_4 * result_at_0) +
                               (velocity_4 * product_47 + product_53 + product_43 * product_49)) +
                        c_4 * (product_51 * s_4_velocity_0 - sum_76 * c_4_velocity_0 - product_52 -
                               0.009 * (product_45 - product_46 + product_45 - product_46) +
                               (product_52 - product_44 * product_49 - 0.00037 * (s_4 * result_at_0 + product_29)));
  result[25] = sum_78 - 0.1 * (c_4 * (sum_42 * product_49 - (s_4_velocity_0 * product_49 + result_at_4 * 0.009)) -
                               s_4 * (sum_43 * product_49 - sum_44 * 0.009 -
                                      (c_4_velocity_0 * product_49 + velocity_4 * scaled_velocity_4)));
  result[50] =
      s_4 * (sum_77 - 0.00037 * sum_43) - c_4 * (product_50 + product_47) + 0.1 * (c_4 * (2.0 * scaled_velocity_4));
  const double product_54 = 0.00024918217739444676 * difference_15;
  const double product_55 = 0.0014514241642734967 * sum_27;
  const double product_56 = 0.00024918217739444676 * sum_26;
  const double product_57 = 0.00033224290319259586 * sum_27;
  const double product_58 = 0.0014514241642734967 * sum_26;
  const double product_59 = 0.00033224290319259586 * difference_15;
  const double product_60 = 0.005 * difference_35;
  const double sum_79 = 0.0010123684654415738 * sum_26 + product_54 + product_55 + product_60;
  const double product_61 = 0.019 * difference_35;
  const double difference_46 = product_61 - (product_56 + product_57);
  const double product_62 = 0.019 * sum_67;
  const double product_63 = 0.005 * difference_36;
  const double difference_47 = 0.0015647677809686707 * sum_27 - (product_58 + product_59) - product_62 - product_63;
  const double product_64 = sum_27 * 0.005;
  const double product_65 = sum_27 * 0.019;
  const double difference_48 = difference_15 * 0.019 - sum_26 * 0.005;
  const double product_66 = sum_27 * 0.00024918217739444676;
  const double product_67 = difference_15 * 0.0014514241642734967;
  const double difference_49 = product_67 - product_66;
  const double product_68 = sum_26 * 0.00033224290319259586;
  const double difference_50 = product_66 - product_68;
  const double difference_51 = product_68 - product_67;
  const double product_69 = (sum_67 + sum_67) * 0.005;
  const double product_70 = (difference_36 + difference_36) * 0.019;
  const double sum_80 = difference_49 + difference_49 + product_69;
  const double difference_52 = product_58 - sum_27 * 0.0010123684654415738 - product_59 - (product_63 - product_62);
  const double sum_81 = difference_15 * 0.0010123684654415738 - product_56 +
                        (product_57 + difference_15 * 0.0015647677809686707) + product_61;
  const double difference_53 = difference_50 + difference_50 - product_70;
  const double difference_54 = product_55 + sum_26 * 0.0015647677809686707 - product_54 - product_60;
  const double sum_82 = difference_51 + difference_51 + (product_69 - product_70);
  const double product_71 = difference_15 * difference_47;
  const double product_72 = sum_26 * difference_47;
  const double sum_83 = product_71 - sum_27 * difference_46 + sum_67 * difference_48 + difference_35 * product_65 -
                        0.0010123684654415738 * sum_73 + 0.00024918217739444676 * difference_42 +
                        0.0014514241642734967 * sum_72 + 0.005 * difference_39;
  const double sum_84 = sum_27 * sum_79 + product_72 - difference_35 * product_64 - difference_36 * difference_48 +
                        0.00024918217739444676 * sum_73 - 0.00033224290319259586 * sum_72 + 0.019 * difference_39;
  const double difference_55 =
      sum_67 * product_64 - (sum_26 * difference_46 + difference_15 * sum_79 + difference_36 * product_65) +
      0.0014514241642734967 * sum_73 - 0.00033224290319259586 * difference_42 + 0.0015647677809686707 * sum_72 -
      0.019 * (sum_71 - difference_36 * velocity_3) - 0.005 * (difference_41 + sum_67 * velocity_3);
  const double difference_56 = difference_15 * difference_48 + sum_27 * product_65 - sum_72 * 0.005;
  const double difference_57 = sum_26 * difference_48 - sum_27 * product_64 - sum_72 * 0.019;
  const double sum_85 = sum_26 * product_65 + difference_15 * product_64 + sum_73 * 0.005 + difference_42 * 0.019;
  const double sum_86 = sum_81 + difference_46;
  const double difference_58 = difference_54 - sum_79;
  const double sum_87 =
      0.0014514241642734967 * sum_74 + 0.00033224290319259586 * difference_43 + 0.0015647677809686707 * sum_37;
  const double product_73 = 0.019 * (difference_14 * sum_67 - difference_41 + difference_35 * difference_15);
  const double product_74 = 0.005 * (sum_71 + difference_14 * difference_36 - difference_35 * sum_26);
  const double difference_59 = sum_81 * difference_15 + difference_54 * sum_26 +
                               (difference_15 * difference_46 - sum_26 * sum_79) - (sum_87 + product_73 + product_74);
  const double sum_88 = difference_43 * 0.019 - sum_74 * 0.005 + (sum_28 * product_64 - sum_29 * product_65);
  const double difference_60 = 0.0010123684654415738 * sum_74 + 0.00024918217739444676 * difference_43 -
                               0.0014514241642734967 * sum_37 + 0.005 * difference_44 +
                               (sum_80 * difference_15 + difference_52 * sum_26 + product_72) - sum_84;
  const double sum_89 = 0.00033224290319259586 * sum_37 - 0.00024918217739444676 * sum_74 + 0.019 * difference_44 +
                        (difference_52 * difference_15 + difference_53 * sum_26 - product_71) + sum_83;
  const double difference_61 = sum_37 * 0.005 + sum_28 * difference_48 - difference_57;
  const double sum_90 = sum_37 * 0.019 - sum_29 * difference_48 + difference_56;
  const double difference_62 = 0.0014514241642734967 * sum_29 - 0.00033224290319259586 * sum_28;
  const double sum_91 = sum_29 * 0.005 + sum_28 * 0.019;
  const double product_75 = 2.0 * product_65;
  const double product_76 = 2.0 * product_64;
  const double sum_92 = 0.00024918217739444676 * sum_28 - 0.0010123684654415738 * sum_29 + (sum_81 - difference_46);
  const double sum_93 = 0.00024918217739444676 * sum_29 + (difference_54 + sum_79);
  const double sum_94 = difference_62 + product_70 - product_69 + sum_82;
  result[23] = difference_15 * sum_86 + sum_26 * difference_58 - (sum_87 + product_74 + product_73);
  result[48] = difference_62 - product_69 + product_70 + sum_82;
  const double difference_63 = c_3 * sum_86 - s_3 * difference_58;
  const double product_77 = 0.6 * sum_82;
  const double sum_95 = 0.8 * difference_63 + product_77;
  const double product_78 = 0.8 * sum_82;
  const double difference_64 = product_78 - 0.6 * difference_63;
  const double difference_65 = c_3 * difference_61 - s_3 * sum_90;
  const double sum_96 = s_3 * difference_61 + c_3 * sum_90;
  const double difference_66 = c_3 * difference_60 - s_3 * sum_89;
  const double sum_97 = 0.8 * difference_65 + 0.6 * sum_88;
  const double result_at_22 = 0.8 * sum_88 - 0.6 * difference_65;
  result[22] = result_at_22;
  const double sum_98 = c_3 * product_75 + s_3 * product_76;
  const double difference_67 = s_3 * product_75 - c_3 * product_76;
  const double difference_68 = c_3 * sum_92 - s_3 * sum_93;
  const double sum_99 = 0.8 * sum_98 + 0.6 * sum_91;
  const double result_at_47 = 0.8 * sum_91 - 0.6 * sum_98;
  result[47] = result_at_47;
  result[18] = sum_63 * sum - sum_62 * product_2 + sum_20 * product_3;
  result[43] = -(velocity_1_plus_velocity_1 * product_2 + sum_17 * sum);
  result[21] = -(s_3 * difference_60 + c_3 * sum_89 + 0.05 * sum_97 + position_2 * sum_97 + 0.4 * sum_97);
  result[46] = -(s_3 * sum_92 + c_3 * sum_93 + 0.05 * sum_99 + position_2 * sum_99 + 0.4 * sum_99);
  const double sum_100 = product_36 * sum_4 + product_35 * difference_3 + sum_22 * sum_5;
  result[13] = sum_100 + difference_31 * product_2 - sum_53 * product_3 + sum_55 * sum +
               (s_1_velocity_0 * sum_95 + c_1_velocity_0 * difference_64);
  result[38] = sum_18 * sum_4 + sum_17 * difference_3 - sum_56 * product_2 - sum_57 * product_3 -
               (s_3 * sum_86 + c_3 * difference_58);
  result[33] = -(c_1 * sum_95 - s_1 * difference_64);
  result[20] =
      -(c_1 * (0.8 * difference_66 + 0.6 * difference_59 - 0.05 * sum_96 - position_2 * sum_96 - 0.4 * sum_96) -
        s_1 * (0.8 * difference_59 - 0.6 * difference_66) + 0.05 * (s_1 * sum_97 + c_1 * result_at_22));
  result[45] = -(c_1 * (0.8 * difference_68 + 0.6 * sum_94 - 0.05 * difference_67 - position_2 * difference_67 -
                        0.4 * difference_67) -
                 s_1 * (0.8 * sum_94 - 0.6 * difference_68) + 0.05 * (s_1 * sum_99 + c_1 * result_at_47));
  const double difference_69 = s_3 * product_65 - c_3 * product_64;
  const double sum_101 = s_3 * product_64 + c_3 * product_65;
  const double stretch_2 = sum_80 - difference_53;
  const double shear_2 = difference_52 + difference_52;
  const double along_2 = s_3_squared * stretch_2 + s_3_c_3 * shear_2;
  const double across = s_3_c_3 * stretch_2 - s_3_squared * shear_2;
  const double difference_70 = sum_80 - along_2;
  const double sum_102 = difference_52 + across;
  const double difference_71 = c_3 * sum_81 - s_3 * difference_54;
  const double sum_103 = s_3 * sum_81 + c_3 * difference_54;
  const double sum_104 = 0.8 * difference_69 + 0.6 * difference_48;
  const double difference_72 = 0.8 * difference_48 - 0.6 * difference_69;
  const double product_79 = 0.6 * difference_71;
  const double product_80 = 0.8 * difference_71;
  const double difference_73 = product_80 - 0.6 * difference_70;
  const double difference_74 = product_78 - product_79;
  const double product_81 = 0.1 * difference_72;
  const double product_82 = 0.05 * sum_101;
  const double product_83 = 0.05 * sum_104;
  const double difference_75 = c_3 * sum_79 - s_3 * difference_46;
  const double difference_76 = c_3 * difference_56 - s_3 * difference_57;
  const double sum_105 = s_3 * difference_56 + c_3 * difference_57;
  const double difference_77 = c_3 * sum_83 - s_3 * sum_84;
  const double product_84 = 0.002723424164273497 * s_1_velocity_0;
  const double product_85 = 0.002723424164273497 * c_1_velocity_0;
  const double product_86 = 0.021900000000000017 * sum_59;
  const double difference_78 = product_86 - (0.020536232219031333 * c_1_velocity_0 + product_84);
  const double product_87 = 0.021900000000000017 * sum_58;
  const double product_88 = 0.0192 * difference_34;
  const double difference_79 = product_87 - 0.021858800342236456 * velocity_1 - product_88;
  const double product_89 = 0.0192 * sum_59;
  const double sum_106 = product_85 + 0.0017225681232051222 * s_1_velocity_0 + product_89;
  const double difference_80 = velocity_1 * 0.021900000000000017 - sum_58 * 1.4500000000000002;
  const double difference_81 =
      sum_59 * 1.4500000000000002 + s_1_velocity_0 * 0.0192 - c_1_velocity_0 * 0.021900000000000017;
  const double sum_107 = difference_34 * 1.4500000000000002 + velocity_1 * 0.0192;
  const double scaled_velocity_1_2 = velocity_1 * 0.002723424164273497;
  const double product_90 = (difference_34 + difference_34) * 0.021900000000000017;
  const double product_91 = (sum_58 + sum_58) * 0.0192;
  const double sum_108 = scaled_velocity_1_2 + scaled_velocity_1_2;
  const double sum_109 = difference_80 + sum_104;
  const double difference_82 = difference_81 - sum_101;
  const double sum_110 = sum_107 + difference_72;
  const double sum_111 = result_at_1 * 0.021900000000000017 -
                         (velocity_1 * sum_107 + s_1_velocity_0 * difference_81 + sum_61 * 1.4500000000000002) +
                         (0.8 * difference_76 + 0.6 * sum_85);
  const double sum_112 = s_1_velocity_0 * difference_80 + c_1_velocity_0 * sum_107 +
                         difference_33 * 1.4500000000000002 + sum_54 * 0.0192 + difference_32 * 0.021900000000000017 +
                         sum_105;
  const double product_92 = difference_82 * 2.0;
  const double product_93 = sum_62 * 1.4500000000000002;
  const double product_94 = sum_63 * 1.4500000000000002;
  const double product_95 = sum_20 * 1.4500000000000002;
  result[17] = -product_95;
  const double product_96 = velocity_1_plus_velocity_1 * 1.4500000000000002;
  const double product_97 = sum_17 * 1.4500000000000002;
  result[16] = 0.4 * product_93 - (difference_9 * sum_20 - sum_8 * sum_62 + sum_111 - position_2 * product_93);
  result[41] = sum_8 * velocity_1_plus_velocity_1 + position_2 * product_96 + 0.4 * product_96;
  const double product_98 = product_36 * difference_4;
  const double product_99 = sum_22 * difference_9;
  const double product_100 = sum_53 * 1.4500000000000002;
  result[12] = product_98 - product_99 + product_100 + s_1_velocity_0 * product_92;
  const double sum_113 = sum_18 * difference_4 + sum_57 * 1.4500000000000002;
  result[37] = sum_113 + sum_109 * 2.0;
  result[32] = -(c_1 * product_92);
  result[15] = 0.05 * (s_1 * product_93 + c_1 * product_95) -
               (c_1 * (sum_8 * sum_63 - difference_4 * sum_20 - sum_112 + position_2 * product_94 + 0.4 * product_94) -
                s_1 * (difference_4 * sum_62 - difference_9 * sum_63));
  result[40] = c_1 * (sum_8 * sum_17 + position_2 * product_97 + 0.4 * product_97) +
               s_1 * (difference_9 * sum_17 + difference_4 * velocity_1_plus_velocity_1) + 0.05 * (s_1 * product_96);
  const double product_101 = position_2_plus_position_2 * sum_110;
  const double product_102 = position_2 * difference_82;
  const double product_103 = position_2 * sum_109;
  const double product_104 = 0.8 * sum_110;
  const double product_105 = 0.4 * difference_82;
  const double product_106 = 0.4 * sum_109;
  const double product_107 = 0.001 * s_1_velocity_0;
  const double difference_83 = product_107 - 0.10600000000000001 * c_1_velocity_0;
  const double product_108 = 0.001 * c_1_velocity_0;
  const double product_109 = 0.4 * product_32;
  const double sum_114 = 0.11000000000000001 * velocity_1 + product_109;
  const double scaled_velocity_1_3 = velocity_1 * 0.001;
  const double product_110 = sum_56 * 0.4;
  const double sum_115 = scaled_velocity_1_3 + scaled_velocity_1_3;
  const double difference_84 =
      sum_108 - product_90 + ((0.8 * difference_70 + product_79) * 0.8 + (product_80 + product_77) * 0.6 + product_81) +
      product_101 + product_104 - (sum_115 + product_110);
  const double sum_116 =
      velocity_1 * 0.10600000000000001 + product_109 +
      (velocity_1 * 0.020536232219031333 - velocity_1 * 0.0017225681232051222 - (product_88 + product_87) +
       (difference_73 * 0.8 + difference_74 * 0.6 - product_83) - product_103 - product_106);
  const double difference_85 = s_1_velocity_0 * 0.11000000000000001 -
                               (s_1_velocity_0 * 0.10600000000000001 + product_108) -
                               (s_1_velocity_0 * 0.020536232219031333 - product_85 -
                                s_1_velocity_0 * 0.021858800342236456 - product_89 + (0.8 * sum_102 + 0.6 * sum_103));
  const double sum_117 = sum_115 + (difference_74 * 0.8 - difference_73 * 0.6 - (sum_108 + product_91));
  const double sum_118 =
      c_1_velocity_0 * 0.11000000000000001 - product_107 +
      (product_105 - (c_1_velocity_0 * 0.0017225681232051222 - product_84 - c_1_velocity_0 * 0.021858800342236456 +
                      product_86 + (0.8 * sum_103 - 0.6 * sum_102 + product_82) - product_102));
  const double sum_119 = difference_83 + (difference_78 + (0.8 * difference_75 + 0.6 * difference_47 + product_82) -
                                          product_102 - product_105);
  const double difference_86 = sum_106 + (0.8 * difference_47 - 0.6 * difference_75) - product_108;
  const double difference_87 =
      sum_114 - (difference_79 + (s_3 * sum_79 + c_3 * difference_46 + product_83) + product_103 + product_106);
  const double sum_120 = product_39 + difference_82;
  const double sum_121 =
      s_1_velocity_0 * sum_114 + velocity_1 * product_108 + product_33 * product_39 +
      0.10600000000000001 * difference_32 + 0.001 * sum_54 +
      (sum_59 * sum_107 - (velocity_1 * sum_106 + s_1_velocity_0 * difference_79) - difference_34 * difference_81 +
       0.020536232219031333 * difference_32 - 0.002723424164273497 * sum_54 + 0.021900000000000017 * difference_33 +
       (0.8 * difference_77 + 0.6 * difference_55 - 0.05 * sum_105) - position_2 * sum_112 - 0.4 * sum_112);
  const double sum_122 =
      velocity_1 * difference_83 + c_1_velocity_0 * sum_114 - product_32 * product_39 + 0.001 * difference_32 +
      (velocity_1 * difference_78 - c_1_velocity_0 * difference_79 - sum_58 * difference_81 - sum_59 * difference_80 -
       0.002723424164273497 * difference_32 + 0.0017225681232051222 * sum_54 + 0.0192 * difference_33 +
       (0.8 * difference_55 - 0.6 * difference_77));
  const double sum_123 = difference_85 + difference_86;
  const double difference_88 = sum_118 - sum_119;
  result[11] = difference_10 * product_35 - sum_7 * product_36 - sum_14 * sum_22 - sum_11 * difference_31 +
               difference_9 * sum_53 + (s_1_velocity_0 * sum_123 + c_1_velocity_0 * difference_88);
  result[36] =
      difference_10 * sum_17 - sum_7 * sum_18 + sum_11 * sum_56 + difference_9 * sum_57 +
      (difference_53 + along_2 + product_81 - (product_90 + product_91) + product_101 + product_104 - product_110);
  result[31] = -(c_1 * sum_123 - s_1 * difference_88);
  const double sum_124 =
      s_1 * (difference_31 * 1.4500000000000002 - product_35 * difference_4 + sum_22 * sum_11 - sum_17 * sum_120 -
             (velocity_1 * difference_80 - c_1_velocity_0 * difference_81 + sum_60 * 1.4500000000000002 +
              result_at_1 * 0.0192 + (0.8 * sum_85 - 0.6 * difference_76) -
              (velocity_1 * scaled_velocity_1 + c_1_velocity_0 * product_39))) +
      c_1 * (product_100 - product_99 + product_98 + sum_18 * sum_120 +
             (sum_111 - (s_1_velocity_0 * product_39 + product_40)));
  const double difference_89 =
      c_1 * (sum_12 * product_36 + sum_13 * product_35 + sum_7 * sum_22 + sum_11 * sum_55 + difference_4 * sum_53 +
             (difference_84 * s_1_velocity_0 + sum_116 * c_1_velocity_0 + c_1_velocity_0 * difference_87) - sum_122) -
      s_1 * (sum_13 * product_36 + sum_9 * product_35 - difference_10 * sum_22 - difference_4 * difference_31 -
             difference_9 * sum_55 +
             (sum_116 * s_1_velocity_0 + sum_117 * c_1_velocity_0 - s_1_velocity_0 * difference_87) + sum_121);
  result[10] = -(difference_89 + 0.05 * sum_124);
  const double sum_125 =
      c_1 * (sum_12 * sum_18 + sum_13 * sum_17 + difference_4 * sum_57 + (difference_85 - difference_86)) -
      s_1 * (sum_13 * sum_18 + sum_9 * sum_17 + difference_4 * sum_56 + (sum_118 + sum_119)) +
      0.05 * (c_1 * (sum_113 + 2.0 * (sum_109 - scaled_velocity_1)) -
              s_1 * (sum_56 * 1.4500000000000002 + sum_17 * difference_4 + 2.0 * sum_110));
  result[35] = -sum_125;
  const double along_3 = s_1_squared * (difference_84 - sum_117) + s_1_c_1 * (sum_116 + sum_116);
  result[30] = difference_84 - along_3 + 0.1 * sum_120 +
               (s_4_squared * product_51 - s_4_c_4 * (sum_76 + sum_76) - product_51 + 0.2 * product_49);
  result[0] = result_at_0;
  result[1] = result_at_1;
  result[2] = result_at_2;
  result[3] = result_at_3;
  result[4] = result_at_4;
  result[5] = 0.0;
  result[6] = 0.0;
  result[7] = 0.0;
  result[8] = 0.0;
  result[9] = 0.0;
  result[14] = 0.0;
  result[19] = 0.0;
  result[24] = 0.0;
  result[26] = 0.0;
  result[27] = 0.0;
  result[28] = 0.0;
  result[39] = 0.0;
  result[42] = 0.0;
  result[44] = 0.0;
  result[49] = 0.0;
  result[51] = 0.0;
  result[52] = 0.0;
  result[53] = 0.0;
  result[54] = 0.0;
  double* matrices = result + 5;
  for (int column = 0; column < 10; ++column) {
    double values_at_0 = 0.0;
    double values_at_1 = 0.0;
    double values_at_2 = 0.0;
    double values_at_3 = 0.0;
    double values_at_4 = 0.0;
    for (int at = starts[column]; at < starts[column + 1]; ++at) {
      const short rows_at = rows[at];
      const double factor = matrices[column * 5 + rows_at];
      double* position_3 = matrices + (10 + rows_at) * 5;
      values_at_0 -= position_3[0] * factor;
      values_at_1 -= position_3[1] * factor;
      values_at_2 -= position_3[2] * factor;
      values_at_3 -= position_3[3] * factor;
      values_at_4 -= position_3[4] * factor;
    }
    double* values_2 = matrices + column * 5;
    values_2[0] = values_at_0;
    values_2[1] = values_at_1;
    values_2[2] = values_at_2;
    values_2[3] = values_at_3;
    values_2[4] = values_at_4;
  }
}

extern "C" STAGED void robot_inverse_dynamics_batch(int count, const Real* position, const Real* velocity,
                                                    const Real* acceleration, Real* torque) {
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const double* position_2 = position + i;
    const double* velocity_2 = velocity + i;
    const double* third = acceleration + i;
    const double position_count = position_2[count];
    const double position_item = position_2[2 * count];
    const double position_item_2 = position_2[3 * count];
    const double position_item_3 = position_2[4 * count];
    const double turns = std::rint(position_count * 0.15915494309189535);
    const double x = position_count * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    const double product = sine_plus_sine * cosine;
    const double difference = 1.0 - sine_plus_sine * sine;
    const double turns_2 = std::rint(position_item_2 * 0.15915494309189535);
    const double x_2 = position_item_2 * 0.5 - turns_2 * 3.1415926534682512 - turns_2 * 1.2154201013012384e-10;
    const double square_2 = x_2 * x_2;
    const double fourth_2 = square_2 * square_2;
    const double sine_2 =
        x_2 *
        (1.0 +
         fourth_2 * (0.008333333333333333 +
                     fourth_2 * (2.7557319223985893e-06 +
                                 fourth_2 * (1.6059043836821616e-10 + fourth_2 * 2.811457254345521e-15))) +
         square_2 * (-0.16666666666666666 +
                     fourth_2 * (-0.0001984126984126984 +
                                 fourth_2 * (-2.505210838544172e-08 +
                                             fourth_2 * (-7.647163731819817e-13 - fourth_2 * 8.220635246624331e-18)))));
    const double cosine_2 =
        1.0 +
        fourth_2 * (0.041666666666666664 +
                    fourth_2 * (2.48015873015873e-05 +
                                fourth_2 * (2.08767569878681e-09 +
                                            fourth_2 * (4.779477332387386e-14 + fourth_2 * 4.1103176233121653e-19)))) +
        square_2 *
            (-0.5 + fourth_2 * (-0.001388888888888889 +
                                fourth_2 * (-2.7557319223985894e-07 +
                                            fourth_2 * (-1.1470745597729726e-11 - fourth_2 * 1.5619206968586228e-16))));
    const double sine_plus_sine_2 = sine_2 + sine_2;
    const double product_2 = sine_plus_sine_2 * cosine_2;
    const double difference_2 = 1.0 - sine_plus_sine_2 * sine_2;
    const double turns_3 = std::rint(position_item_3 * 0.15915494309189535);
    const double x_3 = position_item_3 * 0.5 - turns_3 * 3.1415926534682512 - turns_3 * 1.2154201013012384e-10;
    const double square_3 = x_3 * x_3;
    const double fourth_3 = square_3 * square_3;
    const double sine_3 =
        x_3 *
        (1.0 +
         fourth_3 * (0.008333333333333333 +
                     fourth_3 * (2.7557319223985893e-06 +
                                 fourth_3 * (1.6059043836821616e-10 + fourth_3 * 2.811457254345521e-15))) +
         square_3 * (-0.16666666666666666 +
                     fourth_3 * (-0.0001984126984126984 +
                                 fourth_3 * (-2.505210838544172e-08 +
                                             fourth_3 * (-7.647163731819817e-13 - fourth_3 * 8.220635246624331e-18)))));
    const double cosine_3 =
        1.0 +
        fourth_3 * (0.041666666666666664 +
                    fourth_3 * (2.48015873015873e-05 +
                                fourth_3 * (2.08767569878681e-09 +
                                            fourth_3 * (4.779477332387386e-14 + fourth_3 * 4.1103176233121653e-19)))) +
        square_3 *
            (-0.5 + fourth_3 * (-0.001388888888888889 +
                                fourth_3 * (-2.7557319223985894e-07 +
                                            fourth_3 * (-1.1470745597729726e-11 - fourth_3 * 1.5619206968586228e-16))));
    const double sine_plus_sine_3 = sine_3 + sine_3;
    const double product_3 = sine_plus_sine_3 * cosine_3;
    const double difference_3 = 1.0 - sine_plus_sine_3 * sine_3;
    const double velocity_0 = velocity_2[0];
    const double velocity_count = velocity_2[count];
    const double velocity_item = velocity_2[2 * count];
    const double velocity_item_2 = velocity_2[3 * count];
    const double velocity_item_3 = velocity_2[4 * count];
    const double third_0 = third[0];
    const double third_count = third[count];
    const double third_item = third[4 * count];
    const double velocity_0_squared = velocity_0 * velocity_0;
    const double product_4 = difference * velocity_0;
    const double product_5 = product * velocity_0;
    const double product_6 = product_5 * velocity_count;
    const double product_7 = product_4 * velocity_count;
    const double difference_4 = product_6 - difference * third_0;
    const double sum = product * third_0 + product_7;
    const double scaled_third_0 = third_0 * 0.05;
    const double product_8 = velocity_0_squared * 0.05;
    const double sum_2 = difference * 9.81 + product * scaled_third_0;
    const double product_9 = velocity_count * velocity_count;
    const double product_10 = product_5 * product_5;
    const double product_11 = product_4 * product_5;
    const double sum_3 = sum + product_7;
    const double sum_4 = third_count + product_11;
    const double product_12 = product_4 * product_4;
    const double sum_5 = product_9 + product_12;
    const double sum_6 = difference_4 + product_6;
    const double sum_7 = 0.4 + position_item;
    const double sum_8 = sum_2 + sum_4 * sum_7 + (velocity_count + velocity_count) * velocity_item;
    const double difference_5 = (product_4 + product_4) * velocity_item - (product_8 + sum_6 * sum_7);
    const double sum_9 = third[2 * count] + (product * 9.81 - difference * scaled_third_0 - sum_5 * sum_7);
    const double sum_10 = 0.8 * product_4 + 0.6 * product_5;
    const double sum_11 = difference_2 * sum_10 + product_2 * velocity_count;
    const double difference_6 = product_2 * sum_10 - difference_2 * velocity_count;
    const double sum_12 = 0.8 * product_5 - 0.6 * product_4 + velocity_item_2;
    const double difference_7 = 0.8 * difference_4 - 0.6 * sum;
    const double sum_13 = difference_2 * difference_7 - product_2 * third_count + difference_6 * velocity_item_2;
    const double difference_8 = sum_11 * velocity_item_2 - (product_2 * difference_7 + difference_2 * third_count);
    const double sum_14 = third[3 * count] + (0.6 * difference_4 + 0.8 * sum);
    const double sum_15 = sum_8 + sum_4 * 0.05;
    const double difference_9 = difference_5 - sum_6 * 0.05;
    const double difference_10 = sum_9 - sum_5 * 0.05;
    const double sum_16 = 0.8 * sum_15 + 0.6 * difference_10;
    const double difference_11 = 0.8 * difference_10 - 0.6 * sum_15;
    const double product_13 = sum_12 * sum_12;
    const double product_14 = difference_6 * difference_6;
    const double product_15 = sum_11 * difference_6;
    const double difference_12 = sum_14 - product_15;
    const double product_16 = sum_11 * sum_12;
    const double sum_17 = difference_8 + product_16;
    const double sum_18 = sum_14 + product_15;
    const double product_17 = sum_11 * sum_11;
    const double product_18 = difference_6 * sum_12;
    const double sum_19 = sum_13 + product_18;
    const double sum_20 = 0.005 * difference_11 - 0.0010123684654415738 * sum_13 + 0.0015647677809686707 * product_18 -
                          0.00033224290319259586 * (product_14 - product_13) + 0.00024918217739444676 * sum_17 +
                          0.0014514241642734967 * difference_12;
    const double sum_21 = 0.019 * difference_11 + 0.0025771362464102445 * product_16 +
                          0.0014514241642734967 * (product_13 - product_17) - 0.00033224290319259586 * sum_18 +
                          0.00024918217739444676 * sum_19;
    const double values_item = 0.0015647677809686707 * sum_14 -
                               (0.019 * (product_2 * sum_16 + difference_2 * difference_9) +
                                0.005 * (product_2 * difference_9 - difference_2 * sum_16)) -
                               0.0010123684654415738 * product_15 + 0.00024918217739444676 * (product_17 - product_14) -
                               0.0014514241642734967 * (product_18 - sum_13) -
                               0.00033224290319259586 * (difference_8 - product_16);
    const double difference_13 = (product_13 + product_14) * 0.019 - sum_18 * 0.005;
    const double sum_22 = difference_12 * 0.019 + (product_13 + product_17) * 0.005;
    const double sum_23 = sum_17 * 0.019 + sum_19 * 0.005;
    const double product_19 = product_3 * velocity_0;
    const double product_20 = difference_3 * velocity_0;
    const double product_21 = product_20 * velocity_item_3;
    const double product_22 = product_19 * product_20;
    const double sum_24 = difference_2 * difference_13 + product_2 * sum_22;
    const double difference_14 = product_2 * difference_13 - difference_2 * sum_22;
    const double difference_15 = difference_2 * sum_20 - product_2 * sum_21;
    const double sum_25 = 0.8 * sum_24 + 0.6 * sum_23;
    const double sum_26 =
        sum_4 * 0.021900000000000017 - (product_9 + product_10) * 0.0192 - sum_8 * 1.4500000000000002 + sum_25;
    const double sum_27 =
        difference_5 * 1.4500000000000002 + (sum_3 * 0.0192 + sum_6 * 0.021900000000000017) + difference_14;
    const double values_item_2 = sum_9 * 1.4500000000000002 +
                                 ((third_count - product_11) * 0.0192 + sum_5 * 0.021900000000000017) +
                                 (0.8 * sum_23 - 0.6 * sum_24);
    const double sum_28 =
        0.4 * product_8 + 0.10600000000000001 * difference_4 + 0.11000000000000001 * product_6 + 0.001 * sum_3 +
        (0.021900000000000017 * difference_5 + 0.020536232219031333 * difference_4 + 0.02013623221903133 * product_6 -
         0.002723424164273497 * sum_3 + (0.8 * difference_15 + 0.6 * values_item - 0.05 * difference_14) -
         position_item * sum_27 - 0.4 * sum_27);
    const double values_at_count =
        0.4 * sum_2 + 0.11000000000000001 * third_count + 0.10600000000000001 * product_11 +
        0.001 * (product_12 - product_10) -
        (0.021900000000000017 * sum_8 - 0.0192 * sum_9 - 0.021858800342236456 * third_count -
         0.01881366409582621 * product_11 - 0.002723424164273497 * (product_10 - product_12) +
         (product_2 * sum_20 + difference_2 * sum_21 + 0.05 * sum_25) + position_item * sum_26 + 0.4 * sum_26);
    const double sum_29 =
        difference * sum_28 -
        product * (0.0040000000000000036 * product_7 + 0.001 * sum_6 +
                   (0.0192 * difference_5 + 0.0017225681232051222 * sum + 0.0013225681232051228 * product_7 -
                    0.002723424164273497 * sum_6 + (0.8 * values_item - 0.6 * difference_15))) +
        0.05 * (product * (sum_26 - sum_4 * 0.4) + difference * (values_item_2 - sum_5 * 0.4));
    const double values_at_0 =
        0.022870000000000015 * third_0 - sum_29 +
        (product_3 * (0.00057 * product_21 - 0.00037 * (product_3 * third_0 + product_21)) -
         difference_3 * (0.009 * (velocity_0_squared * 0.1) + 0.00094 * (product_19 * velocity_item_3)) +
         0.1 * (difference_3 * ((velocity_item_3 * velocity_item_3 + product_20 * product_20) * 0.009) +
                product_3 * ((third_item + product_22) * 0.009)));
    double* values = torque + i;
    values[0] = values_at_0;
    values[count] = values_at_count;
    values[2 * count] = values_item_2;
    values[3 * count] = values_item;
    values[4 * count] =
        0.009 * (product_3 * (third_0 * 0.1) + difference_3 * 9.81) + 0.00057 * third_item + 0.00037 * product_22;
  }
}

extern "C" STAGED void robot_forward_dynamics_batch(int count, const Real* position, const Real* velocity,
                                                    const Real* torque, Real* acceleration) {
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const double* position_2 = position + i;
    const double* velocity_2 = velocity + i;
    const double* third = torque + i;
    const double position_count = position_2[count];
    const double position_item = position_2[2 * count];
    const double position_item_2 = position_2[3 * count];
    const double position_item_3 = position_2[4 * count];
    const double turns = std::rint(position_count * 0.15915494309189535);
    const double x = position_count * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    const double s = sine_plus_sine * cosine;
    const double c = 1.0 - sine_plus_sine * sine;
    const double turns_2 = std::rint(position_item_2 * 0.15915494309189535);
    const double x_2 = position_item_2 * 0.5 - turns_2 * 3.1415926534682512 - turns_2 * 1.2154201013012384e-10;
    const double square_2 = x_2 * x_2;
    const double fourth_2 = square_2 * square_2;
    const double sine_2 =
        x_2 *
        (1.0 +
         fourth_2 * (0.008333333333333333 +
                     fourth_2 * (2.7557319223985893e-06 +
                                 fourth_2 * (1.6059043836821616e-10 + fourth_2 * 2.811457254345521e-15))) +
         square_2 * (-0.16666666666666666 +
                     fourth_2 * (-0.0001984126984126984 +
                                 fourth_2 * (-2.505210838544172e-08 +
                                             fourth_2 * (-7.647163731819817e-13 - fourth_2 * 8.220635246624331e-18)))));
    const double cosine_2 =
        1.0 +
        fourth_2 * (0.041666666666666664 +
                    fourth_2 * (2.48015873015873e-05 +
                                fourth_2 * (2.08767569878681e-09 +
                                            fourth_2 * (4.779477332387386e-14 + fourth_2 * 4.1103176233121653e-19)))) +
        square_2 *
            (-0.5 + fourth_2 * (-0.001388888888888889 +
                                fourth_2 * (-2.7557319223985894e-07 +
                                            fourth_2 * (-1.1470745597729726e-11 - fourth_2 * 1.5619206968586228e-16))));
    const double sine_plus_sine_2 = sine_2 + sine_2;
    const double s_2 = sine_plus_sine_2 * cosine_2;
    const double c_2 = 1.0 - sine_plus_sine_2 * sine_2;
    const double turns_3 = std::rint(position_item_3 * 0.15915494309189535);
    const double x_3 = position_item_3 * 0.5 - turns_3 * 3.1415926534682512 - turns_3 * 1.2154201013012384e-10;
    const double square_3 = x_3 * x_3;
    const double fourth_3 = square_3 * square_3;
    const double sine_3 =
        x_3 *
        (1.0 +
         fourth_3 * (0.008333333333333333 +
                     fourth_3 * (2.7557319223985893e-06 +
                                 fourth_3 * (1.6059043836821616e-10 + fourth_3 * 2.811457254345521e-15))) +
         square_3 * (-0.16666666666666666 +
                     fourth_3 * (-0.0001984126984126984 +
                                 fourth_3 * (-2.505210838544172e-08 +
                                             fourth_3 * (-7.647163731819817e-13 - fourth_3 * 8.220635246624331e-18)))));
    const double cosine_3 =
        1.0 +
        fourth_3 * (0.041666666666666664 +
                    fourth_3 * (2.48015873015873e-05 +
                                fourth_3 * (2.08767569878681e-09 +
                                            fourth_3 * (4.779477332387386e-14 + fourth_3 * 4.1103176233121653e-19)))) +
        square_3 *
            (-0.5 + fourth_3 * (-0.001388888888888889 +
                                fourth_3 * (-2.7557319223985894e-07 +
                                            fourth_3 * (-1.1470745597729726e-11 - fourth_3 * 1.5619206968586228e-16))));
    const double sine_plus_sine_3 = sine_3 + sine_3;
    const double s_3 = sine_plus_sine_3 * cosine_3;
    const double c_3 = 1.0 - sine_plus_sine_3 * sine_3;
    const double velocity_0 = velocity_2[0];
    const double velocity_count = velocity_2[count];
    const double velocity_item = velocity_2[2 * count];
    const double velocity_item_2 = velocity_2[3 * count];
    const double velocity_item_3 = velocity_2[4 * count];
    const double torque_2 = third[0];
    const double torque_3 = third[2 * count];
    const double torque_4 = third[3 * count];
    const double velocity_0_squared = velocity_0 * velocity_0;
    const double c_velocity_0 = c * velocity_0;
    const double s_velocity_0 = s * velocity_0;
    const double product = s_velocity_0 * velocity_count;
    const double product_2 = c_velocity_0 * velocity_count;
    const double product_3 = velocity_0_squared * 0.05;
    const double scaled_c = c * 9.81;
    const double product_4 = velocity_count * velocity_count;
    const double product_5 = s_velocity_0 * s_velocity_0;
    const double product_6 = c_velocity_0 * s_velocity_0;
    const double sum = product_2 + product_2;
    const double product_7 = c_velocity_0 * c_velocity_0;
    const double sum_2 = product_4 + product_7;
    const double sum_3 = product + product;
    const double sum_4 = 0.4 + position_item;
    const double difference = s * 9.81 - sum_2 * sum_4;
    const double sum_5 = scaled_c + product_6 * sum_4 + (velocity_count + velocity_count) * velocity_item;
    const double difference_2 = (c_velocity_0 + c_velocity_0) * velocity_item - (product_3 + sum_3 * sum_4);
    const double sum_6 = 0.8 * c_velocity_0 + 0.6 * s_velocity_0;
    const double sum_7 = c_2 * sum_6 + s_2 * velocity_count;
    const double difference_3 = s_2 * sum_6 - c_2 * velocity_count;
    const double sum_8 = 0.8 * s_velocity_0 - 0.6 * c_velocity_0 + velocity_item_2;
    const double difference_4 = 0.8 * product - 0.6 * product_2;
    const double sum_9 = 0.6 * product + 0.8 * product_2;
    const double sum_10 = c_2 * difference_4 + difference_3 * velocity_item_2;
    const double difference_5 = sum_7 * velocity_item_2 - s_2 * difference_4;
    const double sum_11 = sum_5 + product_6 * 0.05;
    const double difference_6 = difference_2 - sum_3 * 0.05;
    const double difference_7 = difference - sum_2 * 0.05;
    const double sum_12 = 0.8 * sum_11 + 0.6 * difference_7;
    const double difference_8 = 0.8 * difference_7 - 0.6 * sum_11;
    const double product_8 = sum_8 * sum_8;
    const double product_9 = difference_3 * difference_3;
    const double product_10 = sum_7 * difference_3;
    const double difference_9 = sum_9 - product_10;
    const double product_11 = sum_7 * sum_8;
    const double sum_13 = difference_5 + product_11;
    const double sum_14 = sum_9 + product_10;
    const double product_12 = sum_7 * sum_7;
    const double product_13 = difference_3 * sum_8;
    const double sum_15 = sum_10 + product_13;
    const double sum_16 = sum_13 * 0.019 + sum_15 * 0.005;
    const double s_velocity_0_2 = s_3 * velocity_0;
    const double c_velocity_0_2 = c_3 * velocity_0;
    const double product_14 = c_velocity_0_2 * velocity_item_3;
    const double product_15 = s_velocity_0_2 * c_velocity_0_2;
    const double excess = third[4 * count] - (0.009 * (c_3 * 9.81) + 0.00037 * product_15);
    const double s_squared = s_3 * s_3;
    const double excess_2 =
        torque_4 -
        (0.0015647677809686707 * sum_9 -
         (0.019 * (s_2 * sum_12 + c_2 * difference_6) + 0.005 * (s_2 * difference_6 - c_2 * sum_12)) -
         0.0010123684654415738 * product_10 + 0.00024918217739444676 * (product_12 - product_9) -
         0.0014514241642734967 * (product_13 - sum_10) - 0.00033224290319259586 * (difference_5 - product_11));
    const double sum_17 = 0.005 * difference_8 - 0.0010123684654415738 * sum_10 + 0.0015647677809686707 * product_13 -
                          0.00033224290319259586 * (product_9 - product_8) + 0.00024918217739444676 * sum_13 +
                          0.0014514241642734967 * difference_9 + 0.9275652156992851 * excess_2;
    const double difference_10 = (product_8 + product_9) * 0.019 - sum_14 * 0.005 - 3.195362315617686 * excess_2;
    const double difference_11 = 0.019 * difference_8 + 0.0025771362464102445 * product_11 +
                                 0.0014514241642734967 * (product_8 - product_12) - 0.00033224290319259586 * sum_14 +
                                 0.00024918217739444676 * sum_15 - 0.21232729049860716 * excess_2;
    const double sum_18 = difference_9 * 0.019 + (product_8 + product_12) * 0.005 + 12.142376799347206 * excess_2;
    const double s_squared_2 = s_2 * s_2;
    const double s_c = s_2 * c_2;
    const double difference_12 = s_c * 0.001114718275117687 - s_squared_2 * 0.002288114798024799;
    const double difference_13 = -0.002358659033447074 - difference_12;
    const double difference_14 =
        0.0005573591375588435 - (s_c * 0.002288114798024799 + s_squared_2 * 0.001114718275117687);
    const double along = s_squared_2 * 0.008672044597969962 + s_c * 0.01656210264579338;
    const double across = s_c * 0.008672044597969962 - s_squared_2 * 0.01656210264579338;
    const double difference_15 = 0.004637826078496426 - along;
    const double sum_19 = 0.017623739098286417 + across;
    const double sum_20 = -0.0010616364524930358 + across;
    const double difference_16 = c_2 * 0.005 - s_2 * 0.019;
    const double sum_21 = s_2 * 0.005 + c_2 * 0.019;
    const double difference_17 = s_squared_2 * 0.21472834760950849 - s_c * 0.12142376799347206;
    const double difference_18 = -0.015976811578088432 - difference_17;
    const double sum_22 = -0.2307051591875969 + difference_17;
    const double sum_23 = -0.06071188399673603 + (s_c * 0.21472834760950849 + s_squared_2 * 0.12142376799347206);
    const double product_16 = 0.6 * difference_13;
    const double product_17 = 0.8 * difference_15;
    const double product_18 = 0.6 * difference_15;
    const double product_19 = 0.8 * sum_19;
    const double product_20 = 0.6 * sum_19;
    const double product_21 = 0.8 * difference_16;
    const double product_22 = 0.6 * difference_16;
    const double sum_24 = product_17 * 0.8 + product_21 * 0.6;
    const double sum_25 = sum_20 * 0.8 + sum_21 * 0.6;
    const double sum_26 = product_18 * 0.8 + product_22 * 0.6;
    const double difference_19 = product_18 * 0.6 - product_22 * 0.8;
    const double product_23 = 0.8 * difference_18;
    const double product_24 = 0.6 * difference_18;
    const double product_25 = 0.8 * sum_23;
    const double product_26 = 0.6 * sum_23;
    const double product_27 = product_23 * 0.8;
    const double product_28 = product_24 * 0.8;
    const double product_29 = 0.05 * product_25;
    const double sum_27 = sum_25 + 0.05 * product_27;
    const double difference_20 = product_19 - 0.05 * sum_22;
    const double sum_28 = -0.004034218519473536 + along + product_29;
    const double sum_29 = product_21 * 0.8 - product_17 * 0.6 + 0.05 * product_26;
    const double sum_30 = c_2 * difference_10 + s_2 * sum_18;
    const double difference_21 = s_2 * difference_10 - c_2 * sum_18;
    const double difference_22 = c_2 * sum_17 - s_2 * difference_11;
    const double sum_31 = 0.8 * sum_30 + 0.6 * sum_16;
    const double sum_32 = -0.0192 + (sum_21 * 0.8 - sum_20 * 0.6 - 0.05 * (product_23 * 0.6));
    const double inverse = 1.0 / (1.4500000000000002 + product_24 * 0.6);
    const double excess_3 =
        torque_3 - (difference * 1.4500000000000002 + (sum_2 * 0.021900000000000017 - product_6 * 0.0192) +
                    (0.8 * sum_16 - 0.6 * sum_30));
    const double product_30 = sum_29 * inverse;
    const double product_31 = sum_32 * inverse;
    const double product_32 = difference_19 * inverse;
    const double product_33 = product_28 * inverse;
    const double product_34 = product_26 * inverse;
    const double sum_33 = sum_24 - product_29 + product_30 * product_28;
    const double difference_23 = 1.4500000000000002 + product_27 - product_33 * product_28;
    const double sum_34 = 0.021900000000000017 + difference_20 + product_30 * product_26;
    const double difference_24 = product_6 * 0.021900000000000017 - (product_4 + product_5) * 0.0192 -
                                 sum_5 * 1.4500000000000002 + sum_31 - product_33 * excess_3;
    const double sum_35 = -0.021900000000000017 + sum_27 + product_31 * product_28;
    const double difference_25 = product_25 - product_34 * product_28;
    const double difference_26 = 1.4500000000000002 + sum_22 - product_34 * product_26;
    const double difference_27 = difference_2 * 1.4500000000000002 + (sum * 0.0192 + sum_3 * 0.021900000000000017) +
                                 difference_21 - product_34 * excess_3;
    const double difference_28 = product_32 * product_28 - sum_26;
    const double sum_36 = 0.0192 - product_20 + product_32 * product_26;
    const double product_35 = position_item * difference_25;
    const double difference_29 = sum_33 - product_35;
    const double sum_37 = sum_35 + position_item * difference_23;
    const double difference_30 = sum_34 - position_item * difference_26;
    const double sum_38 = sum_28 + product_31 * product_26 + product_35;
    const double product_36 = 0.4 * difference_25;
    const double sum_39 = sum_37 + 0.4 * difference_23;
    const double difference_31 =
        (sum_38 + product_36) * 0.4 - (0.8 * difference_14 + 0.05 * sum_24 - sum_28 * 0.05 - product_31 * sum_29 +
                                       position_item * sum_33 - sum_38 * position_item + 0.4 * difference_29);
    const double sum_40 = position_item * difference_28 - (0.6 * difference_14 + 0.05 * sum_26 + product_32 * sum_32) +
                          0.4 * difference_28;
    const double difference_32 = -0.4 - sum_39;
    const double sum_41 =
        0.4 * product_3 + 0.10600000000000001 * product + 0.11000000000000001 * product + 0.001 * sum +
        (0.021900000000000017 * difference_2 + 0.020536232219031333 * product + 0.02013623221903133 * product -
         0.002723424164273497 * sum + (0.8 * difference_22 + 0.6 * torque_4 - 0.05 * difference_21) +
         product_30 * excess_3 - position_item * difference_27 - 0.4 * difference_27);
    const double difference_33 =
        0.4 * scaled_c + 0.10600000000000001 * product_6 + 0.001 * (product_7 - product_5) -
        (0.021900000000000017 * sum_5 - 0.0192 * difference - 0.01881366409582621 * product_6 -
         0.002723424164273497 * (product_5 - product_7) + (s_2 * sum_17 + c_2 * difference_11 + 0.05 * sum_31) +
         product_31 * excess_3 + position_item * difference_24 + 0.4 * difference_24);
    const double inverse_2 =
        1.0 / (0.11000000000000001 +
               (0.021858800342236456 + (-7.054423542227492e-05 + difference_12 + 0.05 * sum_25 + sum_27 * 0.05) -
                product_31 * sum_32 + position_item * sum_35 + sum_37 * position_item + 0.4 * sum_37 + sum_39 * 0.4));
    const double excess_4 = third[count] - difference_33;
    const double product_37 = difference_31 * inverse_2;
    const double product_38 = sum_40 * inverse_2;
    const double product_39 = difference_32 * inverse_2;
    const double difference_34 =
        0.10600000000000001 +
        (0.020536232219031333 + (0.8 * difference_13 * 0.8 - 0.05 * product_19 - difference_20 * 0.05) -
         product_30 * sum_29 - position_item * sum_34 - difference_30 * position_item - 0.4 * difference_30 +
         (0.4 * difference_26 - difference_30) * 0.4) -
        product_37 * difference_31;
    const double sum_42 = 0.001 +
                          (-0.002723424164273497 + (0.05 * product_20 - product_16 * 0.8) - product_32 * sum_29 -
                           position_item * sum_36 - 0.4 * sum_36) +
                          product_38 * difference_31;
    const double stretch =
        difference_34 - (0.0017225681232051222 + product_16 * 0.6 - product_32 * difference_19 - product_38 * sum_40);
    const double shear = sum_42 + sum_42;
    const double s_squared_3 = s * s;
    const double s_c_2 = s * c;
    const double along_2 = s_squared_3 * stretch + s_c_2 * shear;
    const double across_2 = s_c_2 * (difference_29 - product_36 - product_37 * difference_32) -
                            s_squared_3 * (difference_28 + product_38 * difference_32);
    const double sum_43 =
        c * (sum_41 + product_37 * excess_4) -
        s * (0.0040000000000000036 * product_2 + 0.001 * sum_3 +
             (0.0192 * difference_2 + 0.0017225681232051222 * product_2 + 0.0013225681232051228 * product_2 -
              0.002723424164273497 * sum_3 + (0.8 * torque_4 - 0.6 * difference_22) + product_32 * excess_3) -
             product_38 * excess_4) +
        0.05 * (s * (difference_24 - product_6 * 0.4 + product_39 * excess_4) + c * (torque_3 - sum_2 * 0.4));
    const double inverse_3 =
        1.0 / (0.022870000000000015 +
               (difference_34 - along_2 + 0.05 * across_2 +
                (across_2 + 0.05 * (s_squared_3 * (difference_23 - product_39 * difference_32))) * 0.05) -
               (s_squared * 0.00037 + 0.1 * (s_squared * 0.1421052631578947) * 0.1));
    const double excess_5 =
        torque_2 - (s_3 * (0.00057 * product_14 - 0.00037 * product_14) -
                    c_3 * (0.009 * (velocity_0_squared * 0.1) + 0.00094 * (s_velocity_0_2 * velocity_item_3)) +
                    0.1 * (c_3 * ((velocity_item_3 * velocity_item_3 + c_velocity_0_2 * c_velocity_0_2) * 0.009) +
                           s_3 * (product_15 * 0.009 + 15.789473684210526 * excess)) -
                    sum_43);
    const double excess_inverse = excess_5 * inverse_3;
    const double product_40 = excess_inverse * 0.05;
    const double product_41 = c * excess_inverse;
    const double product_42 = s * excess_inverse;
    const double product_43 = s * product_40;
    const double product_44 = c * product_40;
    const double values_at_count =
        excess_4 * inverse_2 + (product_41 * product_37 + product_42 * product_38 + product_43 * product_39);
    const double sum_44 = product_43 + values_at_count * 0.4 + values_at_count * position_item;
    const double sum_45 = product_41 * 0.4 + product_41 * position_item;
    const double term =
        excess_3 * inverse - (product_42 * product_32 - (product_41 * product_30 + values_at_count * product_31) +
                              sum_44 * product_33 - sum_45 * product_34 - product_44);
    const double sum_46 = sum_45 + product_41 * 0.05;
    const double sum_47 = 0.8 * product_41 + 0.6 * product_42;
    const double sum_48 = 0.8 * (sum_44 + values_at_count * 0.05) + 0.6 * (term - product_44);
    const double term_2 =
        excess_2 * 639.0724631235372 -
        (0.8 * product_42 - 0.6 * product_41 -
         ((c_2 * sum_47 + s_2 * values_at_count) * 0.9275652156992851 +
          (s_2 * sum_47 - c_2 * values_at_count) * 0.21232729049860716) -
         (s_2 * sum_46 - c_2 * sum_48) * 3.195362315617686 - (s_2 * sum_48 + c_2 * sum_46) * 12.142376799347206);
    double* values = acceleration + i;
    values[0] = excess_inverse;
    values[count] = values_at_count;
    values[2 * count] = term;
    values[3 * count] = term_2;
    values[4 * count] = excess * 1754.3859649122808 - s_3 * (excess_inverse * 0.1) * 15.789473684210526;
  }
}

/// Takes each state out of a batch. The results of a few go back together, since they share lines of the cache.
inline void one_by_one(const Model& model, int count, const Real* position, const Real* velocity,
                       const Real* acceleration, Real* result) {
  const int n = model.velocities, size = n + 3 * n * n;
  with_room(2 * n + model.positions + block_size * size, [&](Real* own) {
    Real* found = own + (2 * n + model.positions);
    for (int first = 0; first < count; first += block_size) {
      const int states = std::min(block_size, count - first);
      for (int i = 0; i < states; ++i) {
        write(read(velocity + first + i, n, count), own);
        write(read(acceleration + first + i, n, count), own + n);
        write(read(position + first + i, model.positions, count), own + 2 * n);
        robot_inverse_dynamics_derivatives(own + 2 * n, own, own + n, found + i * size);
      }
      for (stage::dyn<int> k = 0; k < size; ++k)
        for (int i = 0; i < states; ++i) result[k * count + first + i] = found[i * size + k];
    }
  });
}

extern "C" STAGED void robot_inverse_dynamics_derivatives_batch(int count, const Real* position, const Real* velocity,
                                                                const Real* acceleration, Real* result) {
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const double* position_2 = position + i;
    const double* velocity_2 = velocity + i;
    const double* third = acceleration + i;
    const double position_count = position_2[count];
    const double position_item = position_2[2 * count];
    const double position_item_2 = position_2[3 * count];
    const double position_item_3 = position_2[4 * count];
    const double turns = std::rint(position_count * 0.15915494309189535);
    const double x = position_count * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = x * x;
    const double fourth = square * square;
    const double sine =
        x * (1.0 +
             fourth * (0.008333333333333333 +
                       fourth * (2.7557319223985893e-06 +
                                 fourth * (1.6059043836821616e-10 + fourth * 2.811457254345521e-15))) +
             square * (-0.16666666666666666 +
                       fourth * (-0.0001984126984126984 +
                                 fourth * (-2.505210838544172e-08 +
                                           fourth * (-7.647163731819817e-13 - fourth * 8.220635246624331e-18)))));
    const double cosine =
        1.0 +
        fourth * (0.041666666666666664 +
                  fourth * (2.48015873015873e-05 +
                            fourth * (2.08767569878681e-09 +
                                      fourth * (4.779477332387386e-14 + fourth * 4.1103176233121653e-19)))) +
        square * (-0.5 + fourth * (-0.001388888888888889 +
                                   fourth * (-2.7557319223985894e-07 +
                                             fourth * (-1.1470745597729726e-11 - fourth * 1.5619206968586228e-16))));
    const double sine_plus_sine = sine + sine;
    const double s = sine_plus_sine * cosine;
    const double c = 1.0 - sine_plus_sine * sine;
    const double turns_2 = std::rint(position_item_2 * 0.15915494309189535);
    const double x_2 = position_item_2 * 0.5 - turns_2 * 3.1415926534682512 - turns_2 * 1.2154201013012384e-10;
    const double square_2 = x_2 * x_2;
    const double fourth_2 = square_2 * square_2;
    const double sine_2 =
        x_2 *
        (1.0 +
         fourth_2 * (0.008333333333333333 +
                     fourth_2 * (2.7557319223985893e-06 +
                                 fourth_2 * (1.6059043836821616e-10 + fourth_2 * 2.811457254345521e-15))) +
         square_2 * (-0.16666666666666666 +
                     fourth_2 * (-0.0001984126984126984 +
                                 fourth_2 * (-2.505210838544172e-08 +
                                             fourth_2 * (-7.647163731819817e-13 - fourth_2 * 8.220635246624331e-18)))));
    const double cosine_2 =
        1.0 +
        fourth_2 * (0.041666666666666664 +
                    fourth_2 * (2.48015873015873e-05 +
                                fourth_2 * (2.08767569878681e-09 +
                                            fourth_2 * (4.779477332387386e-14 + fourth_2 * 4.1103176233121653e-19)))) +
        square_2 *
            (-0.5 + fourth_2 * (-0.001388888888888889 +
                                fourth_2 * (-2.7557319223985894e-07 +
                                            fourth_2 * (-1.1470745597729726e-11 - fourth_2 * 1.5619206968586228e-16))));
    const double sine_plus_sine_2 = sine_2 + sine_2;
    const double s_2 = sine_plus_sine_2 * cosine_2;
    const double c_2 = 1.0 - sine_plus_sine_2 * sine_2;
    const double turns_3 = std::rint(position_item_3 * 0.15915494309189535);
    const double x_3 = position_item_3 * 0.5 - turns_3 * 3.1415926534682512 - turns_3 * 1.2154201013012384e-10;
    const double square_3 = x_3 * x_3;
    const double fourth_3 = square_3 * square_3;
    const double sine_3 =
        x_3 *
        (1.0 +
         fourth_3 * (0.008333333333333333 +
                     fourth_3 * (2.7557319223985893e-06 +
                                 fourth_3 * (1.6059043836821616e-10 + fourth_3 * 2.811457254345521e-15))) +
         square_3 * (-0.16666666666666666 +
                     fourth_3 * (-0.0001984126984126984 +
                                 fourth_3 * (-2.505210838544172e-08 +
                                             fourth_3 * (-7.647163731819817e-13 - fourth_3 * 8.220635246624331e-18)))));
    const double cosine_3 =
        1.0 +
        fourth_3 * (0.041666666666666664 +
                    fourth_3 * (2.48015873015873e-05 +
                                fourth_3 * (2.08767569878681e-09 +
                                            fourth_3 * (4.779477332387386e-14 + fourth_3 * 4.1103176233121653e-19)))) +
        square_3 *
            (-0.5 + fourth_3 * (-0.001388888888888889 +
                                fourth_3 * (-2.7557319223985894e-07 +
                                            fourth_3 * (-1.1470745597729726e-11 - fourth_3 * 1.5619206968586228e-16))));
    const double sine_plus_sine_3 = sine_3 + sine_3;
    const double s_3 = sine_plus_sine_3 * cosine_3;
    const double c_3 = 1.0 - sine_plus_sine_3 * sine_3;
    const double velocity_0 = velocity_2[0];
    const double velocity_count = velocity_2[count];
    const double velocity_item = velocity_2[2 * count];
    const double velocity_item_2 = velocity_2[3 * count];
    const double velocity_item_3 = velocity_2[4 * count];
    const double third_0 = third[0];
    const double third_count = third[count];
    const double third_item = third[4 * count];
    const double scaled_velocity_0 = velocity_0 * 0.05;
    const double c_velocity_0 = c * velocity_0;
    const double s_velocity_0 = s * velocity_0;
    const double product = s * scaled_velocity_0;
    const double product_2 = c * scaled_velocity_0;
    const double scaled_third_0 = third_0 * 0.05;
    const double c_third_0 = c * third_0;
    const double s_third_0 = s * third_0;
    const double sum = c * 9.81 + s * scaled_third_0;
    const double difference = s * 9.81 - c * scaled_third_0;
    const double product_3 = s_velocity_0 * velocity_count;
    const double difference_2 = product_3 - c_third_0;
    const double sum_2 = s_third_0 + c_velocity_0 * velocity_count;
    const double sum_3 = sum + product_2 * velocity_count;
    const double product_4 = c_velocity_0 * c_velocity_0;
    const double sum_4 = product_4 + s_velocity_0 * s_velocity_0;
    const double product_5 = c_velocity_0 * product;
    const double product_6 = s_velocity_0 * product_2;
    const double sum_5 = product_6 - product_5 - product_5 + product_6;
    const double sum_6 = s_velocity_0 + s_velocity_0;
    const double sum_7 = c_velocity_0 + c_velocity_0;
    const double sum_8 = product_2 + product_2;
    const double sum_9 = product + product;
    const double scaled_velocity_count = velocity_count * 0.4;
    const double product_7 = c_velocity_0 * 0.4;
    const double sum_10 = product + scaled_velocity_count + velocity_count * position_item;
    const double sum_11 = product_7 + c_velocity_0 * position_item;
    const double scaled_third_count = third_count * 0.4;
    const double sum_12 = third[2 * count] + (difference + product * velocity_count);
    const double sum_13 = sum_3 + scaled_third_count + third_count * position_item + velocity_count * velocity_item;
    const double difference_3 = c_velocity_0 * velocity_item - (difference_2 * 0.4 + difference_2 * position_item);
    const double difference_4 = velocity_item - product_2;
    const double sum_14 = third_count + s_velocity_0 * c_velocity_0;
    const double sum_15 = difference_2 + product_3;
    const double sum_16 = product_4 + velocity_count * velocity_count;
    const double sum_17 = velocity_count + velocity_count;
    const double sum_18 = sum_10 + velocity_count * 0.05;
    const double sum_19 = sum_11 + c_velocity_0 * 0.05;
    const double sum_20 = 0.8 * c_velocity_0 + 0.6 * s_velocity_0;
    const double difference_5 = 0.8 * s_velocity_0 - 0.6 * c_velocity_0;
    const double sum_21 = 0.8 * sum_18 + 0.6 * difference_4;
    const double difference_6 = 0.8 * difference_4 - 0.6 * sum_18;
    const double sum_22 = c_2 * sum_20 + s_2 * velocity_count;
    const double difference_7 = s_2 * sum_20 - c_2 * velocity_count;
    const double difference_8 = s_2 * sum_19 - c_2 * sum_21;
    const double sum_23 = s_2 * sum_21 + c_2 * sum_19;
    const double sum_24 = sum_13 + third_count * 0.05;
    const double difference_9 = difference_3 - difference_2 * 0.05;
    const double difference_10 = 0.8 * difference_2 - 0.6 * sum_2;
    const double sum_25 = 0.8 * sum_24 + 0.6 * sum_12;
    const double difference_11 = 0.8 * sum_12 - 0.6 * sum_24;
    const double difference_12 = c_2 * difference_10 - s_2 * third_count;
    const double sum_26 = s_2 * difference_10 + c_2 * third_count;
    const double difference_13 = s_2 * difference_9 - c_2 * sum_25;
    const double sum_27 = s_2 * sum_25 + c_2 * difference_9;
    const double sum_28 = third[3 * count] + (0.6 * difference_2 + 0.8 * sum_2);
    const double sum_29 = difference_12 + difference_7 * velocity_item_2;
    const double difference_14 = sum_22 * velocity_item_2 - sum_26;
    const double sum_30 = velocity_item_2 + difference_5;
    const double sum_31 = sum_26 + difference_5 * sum_22;
    const double difference_15 = difference_5 * difference_7 - difference_12;
    const double sum_32 = sum_22 * sum_22 + difference_7 * difference_7;
    const double product_8 = sum_22 * difference_8;
    const double product_9 = difference_7 * sum_23;
    const double difference_16 = product_8 - product_9 + product_8 - product_9;
    const double sum_33 = difference_7 + difference_7;
    const double sum_34 = sum_22 + sum_22;
    const double scaled_velocity_0_2 = velocity_0 * 0.1;
    const double s_velocity_0_2 = s_3 * velocity_0;
    const double c_velocity_0_2 = c_3 * velocity_0;
    const double product_10 = c_3 * scaled_velocity_0_2;
    const double product_11 = s_3 * scaled_velocity_0_2;
    const double scaled_third_0_2 = third_0 * 0.1;
    const double sum_35 = s_velocity_0_2 * s_velocity_0_2 + c_velocity_0_2 * c_velocity_0_2;
    const double product_12 = s_velocity_0_2 * product_10;
    const double product_13 = c_velocity_0_2 * product_11;
    const double sum_36 = c_velocity_0_2 + c_velocity_0_2;
    const double product_14 = 0.00037 * s_velocity_0_2;
    const double product_15 = 0.009 * product_11;
    const double sum_37 = 0.00057 * velocity_item_3 + product_15;
    const double scaled_velocity_item = velocity_item_3 * 0.009;
    const double product_16 = c_velocity_0_2 * 0.009;
    const double product_17 = s_velocity_0_2 * 0.00057;
    const double product_18 = (product_10 + product_10) * 0.009;
    const double sum_38 = velocity_item_3 * 0.00037 + product_15;
    const double sum_39 = c_velocity_0_2 * 0.00037 + c_velocity_0_2 * 0.00057;
    const double product_19 = c_velocity_0_2 * sum_37;
    const double product_20 = s_velocity_0_2 * sum_37;
    const double sum_40 = velocity_item_3 * product_14 + product_20 + product_10 * product_16;
    const double sum_41 = c_velocity_0_2 * product_16 + velocity_item_3 * scaled_velocity_item;
    const double difference_17 =
        product_19 - product_11 * product_16 - 0.00037 * (s_3 * third_0 + c_velocity_0_2 * velocity_item_3);
    const double sum_42 = s_velocity_0_2 * product_16 + third_item * 0.009;
    const double difference_18 = product_14 - product_17;
    const double result_item = 0.1 * (s_3 * 0.009);
    const double result_item_2 = s_3 * (sum_38 * s_velocity_0_2 - product_20 - 0.00037 * (c_3 * third_0) + sum_40) +
                                 c_3 * (product_18 * s_velocity_0_2 - sum_38 * c_velocity_0_2 - product_19 -
                                        0.009 * (product_12 - product_13 + product_12 - product_13) + difference_17) -
                                 0.1 * (c_3 * ((s_velocity_0_2 + s_velocity_0_2) * product_16 - sum_42) -
                                        s_3 * (sum_36 * product_16 - sum_35 * 0.009 - sum_41));
    const double s_squared = s_3 * s_3;
    const double product_21 = 0.00024918217739444676 * difference_7;
    const double product_22 = 0.0014514241642734967 * sum_30;
    const double product_23 = 0.00024918217739444676 * sum_22;
    const double product_24 = 0.00033224290319259586 * sum_30;
    const double product_25 = 0.0014514241642734967 * sum_22;
    const double product_26 = 0.00033224290319259586 * difference_7;
    const double product_27 = 0.005 * difference_6;
    const double sum_43 = 0.0010123684654415738 * sum_22 + product_21 + product_22 + product_27;
    const double product_28 = 0.019 * difference_6;
    const double difference_19 = product_28 - (product_23 + product_24);
    const double product_29 = 0.019 * sum_23;
    const double product_30 = 0.005 * difference_8;
    const double difference_20 = 0.0015647677809686707 * sum_30 - (product_25 + product_26) - product_29 - product_30;
    const double product_31 = sum_30 * 0.005;
    const double product_32 = sum_30 * 0.019;
    const double difference_21 = difference_7 * 0.019 - sum_22 * 0.005;
    const double product_33 = sum_30 * 0.00024918217739444676;
    const double product_34 = difference_7 * 0.0014514241642734967;
    const double difference_22 = product_34 - product_33;
    const double product_35 = sum_22 * 0.00033224290319259586;
    const double difference_23 = product_33 - product_35;
    const double difference_24 = product_35 - product_34;
    const double product_36 = (sum_23 + sum_23) * 0.005;
    const double product_37 = (difference_8 + difference_8) * 0.019;
    const double sum_44 = difference_22 + difference_22 + product_36;
    const double difference_25 = product_25 - sum_30 * 0.0010123684654415738 - product_26 - (product_30 - product_29);
    const double sum_45 = difference_7 * 0.0010123684654415738 - product_23 +
                          (product_24 + difference_7 * 0.0015647677809686707) + product_28;
    const double difference_26 = difference_23 + difference_23 - product_37;
    const double difference_27 = product_22 + sum_22 * 0.0015647677809686707 - product_21 - product_27;
    const double sum_46 = difference_24 + difference_24 + (product_36 - product_37);
    const double product_38 = difference_7 * difference_20;
    const double product_39 = sum_22 * difference_20;
    const double sum_47 = product_38 - sum_30 * difference_19 + sum_23 * difference_21 + difference_6 * product_32 -
                          0.0010123684654415738 * sum_29 + 0.00024918217739444676 * difference_14 +
                          0.0014514241642734967 * sum_28 + 0.005 * difference_11;
    const double sum_48 = sum_30 * sum_43 + product_39 - difference_6 * product_31 - difference_8 * difference_21 +
                          0.00024918217739444676 * sum_29 - 0.00033224290319259586 * sum_28 + 0.019 * difference_11;
    const double result_item_3 =
        sum_23 * product_31 - (sum_22 * difference_19 + difference_7 * sum_43 + difference_8 * product_32) +
        0.0014514241642734967 * sum_29 - 0.00033224290319259586 * difference_14 + 0.0015647677809686707 * sum_28 -
        0.019 * (sum_27 - difference_8 * velocity_item_2) - 0.005 * (difference_13 + sum_23 * velocity_item_2);
    const double difference_28 = difference_7 * difference_21 + sum_30 * product_32 - sum_28 * 0.005;
    const double difference_29 = sum_22 * difference_21 - sum_30 * product_31 - sum_28 * 0.019;
    const double sum_49 = sum_22 * product_32 + difference_7 * product_31 + sum_29 * 0.005 + difference_14 * 0.019;
    const double sum_50 = sum_45 + difference_19;
    const double difference_30 = difference_27 - sum_43;
    const double sum_51 =
        0.0014514241642734967 * sum_31 + 0.00033224290319259586 * difference_15 + 0.0015647677809686707 * sum_32;
    const double product_40 = 0.019 * (difference_5 * sum_23 - difference_13 + difference_6 * difference_7);
    const double product_41 = 0.005 * (sum_27 + difference_5 * difference_8 - difference_6 * sum_22);
    const double difference_31 = sum_45 * difference_7 + difference_27 * sum_22 +
                                 (difference_7 * difference_19 - sum_22 * sum_43) - (sum_51 + product_40 + product_41);
    const double sum_52 = difference_15 * 0.019 - sum_31 * 0.005 + (sum_34 * product_31 - sum_33 * product_32);
    const double difference_32 = 0.0010123684654415738 * sum_31 + 0.00024918217739444676 * difference_15 -
                                 0.0014514241642734967 * sum_32 + 0.005 * difference_16 +
                                 (sum_44 * difference_7 + difference_25 * sum_22 + product_39) - sum_48;
    const double sum_53 = 0.00033224290319259586 * sum_32 - 0.00024918217739444676 * sum_31 + 0.019 * difference_16 +
                          (difference_25 * difference_7 + difference_26 * sum_22 - product_38) + sum_47;
    const double difference_33 = sum_32 * 0.005 + sum_34 * difference_21 - difference_29;
    const double sum_54 = sum_32 * 0.019 - sum_33 * difference_21 + difference_28;
    const double difference_34 = 0.0014514241642734967 * sum_33 - 0.00033224290319259586 * sum_34;
    const double sum_55 = sum_33 * 0.005 + sum_34 * 0.019;
    const double product_42 = 2.0 * product_32;
    const double product_43 = 2.0 * product_31;
    const double sum_56 = 0.00024918217739444676 * sum_34 - 0.0010123684654415738 * sum_33 + (sum_45 - difference_19);
    const double sum_57 = 0.00024918217739444676 * sum_33 + (difference_27 + sum_43);
    const double sum_58 = difference_34 + product_37 - product_36 + sum_46;
    const double difference_35 = c_2 * sum_50 - s_2 * difference_30;
    const double scaled_c = c_2 * 0.005;
    const double scaled_s = s_2 * 0.019;
    const double difference_36 = scaled_s - scaled_c;
    const double sum_59 = s_2 * 0.005 + c_2 * 0.019;
    const double sum_60 = c_2 * 0.0014514241642734967 + s_2 * 0.00033224290319259586;
    const double difference_37 = s_2 * 0.0014514241642734967 - c_2 * 0.00033224290319259586;
    const double product_44 = 0.8 * difference_36;
    const double product_45 = 0.6 * difference_36;
    const double result_item_4 = -product_45;
    const double product_46 = 0.8 * sum_60;
    const double sum_61 = product_46 + 0.0009388606685812024;
    const double product_47 = 0.6 * sum_60;
    const double difference_38 = 0.0012518142247749367 - product_47;
    const double product_48 = 0.6 * sum_46;
    const double sum_62 = 0.8 * difference_35 + product_48;
    const double product_49 = 0.8 * sum_46;
    const double difference_39 = product_49 - 0.6 * difference_35;
    const double difference_40 = c_2 * difference_33 - s_2 * sum_54;
    const double sum_63 = s_2 * difference_33 + c_2 * sum_54;
    const double difference_41 = c_2 * difference_32 - s_2 * sum_53;
    const double sum_64 = 0.8 * difference_40 + 0.6 * sum_52;
    const double result_item_5 = 0.8 * sum_52 - 0.6 * difference_40;
    const double sum_65 = c_2 * product_42 + s_2 * product_43;
    const double difference_42 = s_2 * product_42 - c_2 * product_43;
    const double difference_43 = c_2 * sum_56 - s_2 * sum_57;
    const double sum_66 = 0.8 * sum_65 + 0.6 * sum_55;
    const double result_item_6 = 0.8 * sum_55 - 0.6 * sum_65;
    const double sum_67 = sum_61 + 0.05 * sum_59 + position_item * sum_59 + 0.4 * sum_59;
    const double sum_68 = difference_37 + 0.05 * product_44 + position_item * product_44 + 0.4 * product_44;
    const double result_item_7 = -sum_68;
    const double sum_69 = s_third_0 * sum_67 + c_third_0 * difference_38 + sum_4 * sum_68;
    const double result_item_8 = -(c * sum_67 - s * difference_38 + 0.05 * (s * product_44 - c * product_45));
    const double difference_44 = scaled_c - scaled_s;
    const double s_squared_2 = s_2 * s_2;
    const double s_c = s_2 * c_2;
    const double difference_45 = s_c * 0.0004983643547888935 - s_squared_2 * 0.0010123684654415738;
    const double difference_46 = -0.0010123684654415738 - difference_45;
    const double difference_47 =
        0.00024918217739444676 - (s_c * 0.0010123684654415738 + s_squared_2 * 0.0004983643547888935);
    const double product_50 = 0.8 * sum_59;
    const double product_51 = 0.6 * sum_59;
    const double difference_48 = product_46 - 0.6 * difference_46;
    const double sum_70 = 0.8 * difference_47 + 0.6 * difference_37;
    const double product_52 = 0.1 * product_51;
    const double difference_49 = s_2 * product_32 - c_2 * product_31;
    const double sum_71 = s_2 * product_31 + c_2 * product_32;
    const double stretch = sum_44 - difference_26;
    const double shear = difference_25 + difference_25;
    const double along = s_squared_2 * stretch + s_c * shear;
    const double across = s_c * stretch - s_squared_2 * shear;
    const double difference_50 = sum_44 - along;
    const double sum_72 = difference_25 + across;
    const double difference_51 = c_2 * sum_45 - s_2 * difference_27;
    const double sum_73 = s_2 * sum_45 + c_2 * difference_27;
    const double sum_74 = 0.8 * difference_49 + 0.6 * difference_21;
    const double difference_52 = 0.8 * difference_21 - 0.6 * difference_49;
    const double product_53 = 0.6 * difference_51;
    const double product_54 = 0.8 * difference_51;
    const double difference_53 = product_54 - 0.6 * difference_50;
    const double difference_54 = product_49 - product_53;
    const double product_55 = 0.1 * difference_52;
    const double product_56 = 0.05 * sum_71;
    const double product_57 = 0.05 * sum_74;
    const double difference_55 = c_2 * sum_43 - s_2 * difference_19;
    const double difference_56 = c_2 * difference_28 - s_2 * difference_29;
    const double sum_75 = s_2 * difference_28 + c_2 * difference_29;
    const double difference_57 = c_2 * sum_47 - s_2 * sum_48;
    const double sum_76 = 0.8 * difference_56 + 0.6 * sum_49;
    const double product_58 = 0.002723424164273497 * s_velocity_0;
    const double product_59 = 0.002723424164273497 * c_velocity_0;
    const double product_60 = 0.021900000000000017 * sum_11;
    const double difference_58 = product_60 - (0.020536232219031333 * c_velocity_0 + product_58);
    const double product_61 = 0.021900000000000017 * sum_10;
    const double product_62 = 0.0192 * difference_4;
    const double difference_59 = product_61 - 0.021858800342236456 * velocity_count - product_62;
    const double product_63 = 0.0192 * sum_11;
    const double sum_77 = product_59 + 0.0017225681232051222 * s_velocity_0 + product_63;
    const double difference_60 = velocity_count * 0.021900000000000017 - sum_10 * 1.4500000000000002;
    const double difference_61 =
        sum_11 * 1.4500000000000002 + s_velocity_0 * 0.0192 - c_velocity_0 * 0.021900000000000017;
    const double sum_78 = difference_4 * 1.4500000000000002 + velocity_count * 0.0192;
    const double scaled_velocity_count_2 = velocity_count * 0.002723424164273497;
    const double product_64 = (difference_4 + difference_4) * 0.021900000000000017;
    const double product_65 = (sum_10 + sum_10) * 0.0192;
    const double sum_79 = scaled_velocity_count_2 + scaled_velocity_count_2;
    const double result_item_9 = 0.0192 - product_50;
    const double sum_80 = -0.021900000000000017 + product_51;
    const double sum_81 = 0.0017225681232051222 + (difference_38 * 0.8 - difference_48 * 0.6);
    const double sum_82 = difference_60 + sum_74;
    const double difference_62 = difference_61 - sum_71;
    const double sum_83 = sum_78 + difference_52;
    const double sum_84 = third_count * 0.021900000000000017 -
                          (velocity_count * sum_78 + s_velocity_0 * difference_61 + sum_13 * 1.4500000000000002) +
                          sum_76;
    const double sum_85 = s_velocity_0 * difference_60 + c_velocity_0 * sum_78 + difference_3 * 1.4500000000000002 +
                          sum_2 * 0.0192 + difference_2 * 0.021900000000000017 + sum_75;
    const double result_item_10 = velocity_count * difference_60 - c_velocity_0 * difference_61 +
                                  sum_12 * 1.4500000000000002 + third_count * 0.0192 +
                                  (0.8 * sum_49 - 0.6 * difference_56);
    const double product_66 = difference_62 * 2.0;
    const double product_67 = sum_14 * 1.4500000000000002;
    const double product_68 = sum_15 * 1.4500000000000002;
    const double product_69 = sum_16 * 1.4500000000000002;
    const double product_70 = sum_17 * 1.4500000000000002;
    const double product_71 = sum_7 * 1.4500000000000002;
    const double product_72 = s_third_0 * difference_44;
    const double product_73 = sum_4 * result_item_9;
    const double product_74 = sum * 1.4500000000000002;
    const double sum_86 = sum_6 * difference_44 + sum_9 * 1.4500000000000002;
    const double result_item_11 = -(c * difference_44 + 0.05 * (c * 1.4500000000000002));
    const double sum_87 = sum_80 + position_item * 1.4500000000000002;
    const double sum_88 = position_item + position_item;
    const double product_75 = sum_88 * (sum_80 + position_item * 0.7250000000000001);
    const double product_76 = 0.8 * (sum_87 + 0.29000000000000004);
    const double difference_63 = 0.4 * difference_44 - (0.8 * difference_37 - 0.6 * difference_47 -
                                                        0.05 * difference_44 - position_item * difference_44);
    const double product_77 = sum_88 * sum_83;
    const double product_78 = position_item * difference_62;
    const double product_79 = position_item * sum_82;
    const double product_80 = 0.8 * sum_83;
    const double product_81 = 0.4 * difference_62;
    const double product_82 = 0.4 * sum_82;
    const double product_83 = 0.001 * s_velocity_0;
    const double difference_64 = product_83 - 0.10600000000000001 * c_velocity_0;
    const double product_84 = 0.001 * c_velocity_0;
    const double product_85 = 0.4 * product;
    const double sum_89 = 0.11000000000000001 * velocity_count + product_85;
    const double scaled_velocity_count_3 = velocity_count * 0.001;
    const double product_86 = sum_8 * 0.4;
    const double sum_90 = scaled_velocity_count_3 + scaled_velocity_count_3;
    const double sum_91 = 0.4 + (sum_87 + 0.5800000000000001);
    const double sum_92 =
        0.10600000000000001 +
        (0.020536232219031333 + ((0.8 * difference_46 + product_47) * 0.8 + sum_61 * 0.6 + product_52) + product_75 +
         product_76);
    const double sum_93 =
        0.001 + (-0.002723424164273497 + (difference_48 * 0.8 + difference_38 * 0.6 + 0.05 * product_50) -
                 position_item * result_item_9 - 0.4 * result_item_9);
    const double result_item_12 =
        0.11000000000000001 + (0.021858800342236456 + (difference_45 + product_52) + product_75 + product_76);
    const double difference_65 =
        sum_79 - product_64 +
        ((0.8 * difference_50 + product_53) * 0.8 + (product_54 + product_48) * 0.6 + product_55) + product_77 +
        product_80 - (sum_90 + product_86);
    const double sum_94 =
        velocity_count * 0.10600000000000001 + product_85 +
        (velocity_count * 0.020536232219031333 - velocity_count * 0.0017225681232051222 - (product_62 + product_61) +
         (difference_53 * 0.8 + difference_54 * 0.6 - product_57) - product_79 - product_82);
    const double difference_66 = s_velocity_0 * 0.11000000000000001 -
                                 (s_velocity_0 * 0.10600000000000001 + product_84) -
                                 (s_velocity_0 * 0.020536232219031333 - product_59 -
                                  s_velocity_0 * 0.021858800342236456 - product_63 + (0.8 * sum_72 + 0.6 * sum_73));
    const double sum_95 = sum_90 + (difference_54 * 0.8 - difference_53 * 0.6 - (sum_79 + product_65));
    const double sum_96 =
        c_velocity_0 * 0.11000000000000001 - product_83 +
        (product_81 - (c_velocity_0 * 0.0017225681232051222 - product_58 - c_velocity_0 * 0.021858800342236456 +
                       product_60 + (0.8 * sum_73 - 0.6 * sum_72 + product_56) - product_78));
    const double sum_97 = difference_64 + (difference_58 + (0.8 * difference_55 + 0.6 * difference_20 + product_56) -
                                           product_78 - product_81);
    const double difference_67 = sum_77 + (0.8 * difference_20 - 0.6 * difference_55) - product_84;
    const double difference_68 =
        sum_89 - (difference_59 + (s_2 * sum_43 + c_2 * difference_19 + product_57) + product_79 + product_82);
    const double sum_98 = product_7 + difference_62;
    const double sum_99 =
        s_velocity_0 * sum_89 + velocity_count * product_84 + product_2 * product_7 +
        0.10600000000000001 * difference_2 + 0.001 * sum_2 +
        (sum_11 * sum_78 - (velocity_count * sum_77 + s_velocity_0 * difference_59) - difference_4 * difference_61 +
         0.020536232219031333 * difference_2 - 0.002723424164273497 * sum_2 + 0.021900000000000017 * difference_3 +
         (0.8 * difference_57 + 0.6 * result_item_3 - 0.05 * sum_75) - position_item * sum_85 - 0.4 * sum_85);
    const double sum_100 =
        velocity_count * difference_64 + c_velocity_0 * sum_89 - product * product_7 + 0.001 * difference_2 +
        (velocity_count * difference_58 - c_velocity_0 * difference_59 - sum_10 * difference_61 -
         sum_11 * difference_60 - 0.002723424164273497 * difference_2 + 0.0017225681232051222 * sum_2 +
         0.0192 * difference_3 + (0.8 * result_item_3 - 0.6 * difference_57));
    const double result_at_count =
        c_velocity_0 * product_84 - s_velocity_0 * difference_64 - product_2 * scaled_velocity_count +
        0.11000000000000001 * third_count + 0.4 * sum_3 -
        (s_velocity_0 * difference_58 + c_velocity_0 * sum_77 + difference_4 * difference_60 + sum_10 * sum_78 -
         0.021858800342236456 * third_count + 0.021900000000000017 * sum_13 - 0.0192 * sum_12 +
         (s_2 * sum_47 + c_2 * sum_48 + 0.05 * sum_76) + position_item * sum_84 + 0.4 * sum_84);
    const double difference_69 = sum_84 - (s_velocity_0 * product_7 + scaled_third_count);
    const double difference_70 = result_item_10 - (velocity_count * scaled_velocity_count + c_velocity_0 * product_7);
    const double sum_101 = difference_66 + difference_67;
    const double difference_71 = sum_96 - sum_97;
    const double result_item_13 = c * sum_70 + s * difference_63 - 0.05 * (c * result_item_9 - s * sum_91);
    const double difference_72 =
        c * (sum_92 * s_third_0 + sum_93 * c_third_0 + sum_70 * sum_4 + sum_91 * sum_5 + difference_44 * sum +
             (difference_65 * s_velocity_0 + sum_94 * c_velocity_0 + c_velocity_0 * difference_68) - sum_100) -
        s * (sum_93 * s_third_0 + sum_81 * c_third_0 - difference_63 * sum_4 - difference_44 * difference -
             result_item_9 * sum_5 + (sum_94 * s_velocity_0 + sum_95 * c_velocity_0 - s_velocity_0 * difference_68) +
             sum_99);
    const double sum_102 =
        c * (sum_92 * sum_6 + sum_93 * sum_7 + difference_44 * sum_9 + (difference_66 - difference_67)) -
        s * (sum_93 * sum_6 + sum_81 * sum_7 + difference_44 * sum_8 + (sum_96 + sum_97)) +
        0.05 * (c * (sum_86 + 2.0 * (sum_82 - scaled_velocity_count)) -
                s * (sum_8 * 1.4500000000000002 + sum_7 * difference_44 + 2.0 * sum_83));
    const double s_squared_3 = s * s;
    const double s_c_2 = s * c;
    const double along_2 = s_squared_3 * (sum_92 - sum_81) + s_c_2 * (sum_93 + sum_93);
    const double along_3 = s_squared_3 * (difference_65 - sum_95) + s_c_2 * (sum_94 + sum_94);
    double* result_2 = result + i;
    result_2[0] = 0.022870000000000015 * third_0 -
                  (c * sum_99 - s * sum_100 + 0.05 * (s * difference_69 + c * difference_70)) +
                  (s_3 * difference_17 - c_3 * sum_40 + 0.1 * (c_3 * sum_41 + s_3 * sum_42));
    result_2[count] = result_at_count;
    result_2[2 * count] = result_item_10;
    result_2[3 * count] = result_item_3;
    result_2[4 * count] = c_velocity_0_2 * product_14 - product_10 * scaled_velocity_item + 0.00057 * third_item +
                          0.009 * (s_3 * scaled_third_0_2 + c_3 * 9.81 + product_10 * velocity_item_3);
    result_2[5 * count] = 0.0;
    result_2[6 * count] = 0.0;
    result_2[7 * count] = 0.0;
    result_2[8 * count] = 0.0;
    result_2[9 * count] = 0.0;
    result_2[10 * count] =
        -(difference_72 + 0.05 * (s * (difference * 1.4500000000000002 - c_third_0 * difference_44 + sum_4 * sum_91 -
                                       sum_7 * sum_98 - difference_70) +
                                  c * (product_74 - product_73 + product_72 + sum_6 * sum_98 + difference_69)));
    result_2[11 * count] = difference_63 * c_third_0 - sum_70 * s_third_0 - result_item_12 * sum_4 -
                           sum_91 * difference + result_item_9 * sum +
                           (s_velocity_0 * sum_101 + c_velocity_0 * difference_71);
    result_2[12 * count] = product_72 - product_73 + product_74 + s_velocity_0 * product_66;
    result_2[13 * count] = sum_69 + difference * product_44 - sum * product_45 + sum_5 * sum_59 +
                           (s_velocity_0 * sum_62 + c_velocity_0 * difference_39);
    result_2[14 * count] = 0.0;
    result_2[15 * count] =
        0.05 * (s * product_67 + c * product_69) -
        (c * (sum_80 * sum_15 - difference_44 * sum_16 - sum_85 + position_item * product_68 + 0.4 * product_68) -
         s * (difference_44 * sum_14 - result_item_9 * sum_15));
    result_2[16 * count] =
        0.4 * product_67 - (result_item_9 * sum_16 - sum_80 * sum_14 + sum_84 - position_item * product_67);
    result_2[17 * count] = -product_69;
    result_2[18 * count] = sum_15 * sum_59 - sum_14 * product_44 + sum_16 * product_45;
    result_2[19 * count] = 0.0;
    result_2[20 * count] =
        -(c * (0.8 * difference_41 + 0.6 * difference_31 - 0.05 * sum_63 - position_item * sum_63 - 0.4 * sum_63) -
          s * (0.8 * difference_31 - 0.6 * difference_41) + 0.05 * (s * sum_64 + c * result_item_5));
    result_2[21 * count] =
        -(s_2 * difference_32 + c_2 * sum_53 + 0.05 * sum_64 + position_item * sum_64 + 0.4 * sum_64);
    result_2[22 * count] = result_item_5;
    result_2[23 * count] = difference_7 * sum_50 + sum_22 * difference_30 - (sum_51 + product_41 + product_40);
    result_2[24 * count] = 0.0;
    result_2[25 * count] = result_item_2;
    result_2[26 * count] = 0.0;
    result_2[27 * count] = 0.0;
    result_2[28 * count] = 0.0;
    result_2[29 * count] = sum_39 * c_velocity_0_2 - s_velocity_0_2 * difference_18 -
                           (0.00057 * sum_35 + 0.009 * (s_3 * 9.81 - c_3 * scaled_third_0_2));
    result_2[30 * count] = difference_65 - along_3 + 0.1 * sum_98 +
                           (s_squared * product_18 - s_3 * c_3 * (sum_38 + sum_38) - product_18 + 0.2 * product_16);
    result_2[31 * count] = -(c * sum_101 - s * difference_71);
    result_2[32 * count] = -(c * product_66);
    result_2[33 * count] = -(c * sum_62 - s * difference_39);
    result_2[34 * count] = s_3 * sum_39 + c_3 * difference_18;
    result_2[35 * count] = -sum_102;
    result_2[36 * count] =
        difference_63 * sum_7 - sum_70 * sum_6 + sum_91 * sum_8 + result_item_9 * sum_9 +
        (difference_26 + along + product_55 - (product_64 + product_65) + product_77 + product_80 - product_86);
    result_2[37 * count] = sum_86 + sum_82 * 2.0;
    result_2[38 * count] = sum_6 * sum_67 + sum_7 * difference_38 - sum_8 * product_44 - sum_9 * product_45 -
                           (s_2 * sum_50 + c_2 * difference_30);
    result_2[39 * count] = 0.0;
    result_2[40 * count] = c * (sum_80 * sum_7 + position_item * product_71 + 0.4 * product_71) +
                           s * (result_item_9 * sum_7 + difference_44 * sum_17) + 0.05 * (s * product_70);
    result_2[41 * count] = sum_80 * sum_17 + position_item * product_70 + 0.4 * product_70;
    result_2[42 * count] = 0.0;
    result_2[43 * count] = -(sum_17 * product_44 + sum_7 * sum_59);
    result_2[44 * count] = 0.0;
    result_2[45 * count] = -(c * (0.8 * difference_43 + 0.6 * sum_58 - 0.05 * difference_42 -
                                  position_item * difference_42 - 0.4 * difference_42) -
                             s * (0.8 * sum_58 - 0.6 * difference_43) + 0.05 * (s * sum_66 + c * result_item_6));
    result_2[46 * count] = -(s_2 * sum_56 + c_2 * sum_57 + 0.05 * sum_66 + position_item * sum_66 + 0.4 * sum_66);
    result_2[47 * count] = result_item_6;
    result_2[48 * count] = difference_34 - product_36 + product_37 + sum_46;
    result_2[49 * count] = 0.0;
    result_2[50 * count] = s_3 * (sum_39 - 0.00037 * sum_36) - c_3 * (product_17 + product_14) +
                           0.1 * (c_3 * (2.0 * scaled_velocity_item));
    result_2[51 * count] = 0.0;
    result_2[52 * count] = 0.0;
    result_2[53 * count] = 0.0;
    result_2[54 * count] = 0.0;
    result_2[55 * count] =
        0.022870000000000015 + (sum_92 - along_2 + 0.1 * (difference_44 + 0.036250000000000004)) - s_squared * 0.00037;
    result_2[56 * count] = result_item_13;
    result_2[57 * count] = result_item_11;
    result_2[58 * count] = result_item_8;
    result_2[59 * count] = result_item;
    result_2[60 * count] = result_item_13;
    result_2[61 * count] = result_item_12;
    result_2[62 * count] = result_item_9;
    result_2[63 * count] = result_item_7;
    result_2[64 * count] = 0.0;
    result_2[65 * count] = result_item_11;
    result_2[66 * count] = result_item_9;
    result_2[67 * count] = 1.4500000000000002;
    result_2[68 * count] = result_item_4;
    result_2[69 * count] = 0.0;
    result_2[70 * count] = result_item_8;
    result_2[71 * count] = result_item_7;
    result_2[72 * count] = result_item_4;
    result_2[73 * count] = 0.0015647677809686707;
    result_2[74 * count] = 0.0;
    result_2[75 * count] = result_item;
    result_2[76 * count] = 0.0;
    result_2[77 * count] = 0.0;
    result_2[78 * count] = 0.0;
    result_2[79 * count] = 0.00057;
  }
}

// One state fills the lanes of this already.
extern "C" STAGED void robot_forward_dynamics_derivatives_batch(int count, const Real* position, const Real* velocity,
                                                                const Real* torque, Real* result) {
  for (int i = 0; i < count; ++i) {
    robot_forward_dynamics_derivatives(position, velocity, torque, result);
    position += 5;
    velocity += 5;
    torque += 5;
    result += 80;
  }
}

#ifndef ROBOT_LIBRARY
#include "identities.h"

int main() { return check_identities() ? 0 : 1; }
#endif
