#include <math.h>

_Static_assert(
    sizeof(long) == 8 && sizeof(void*) == 8,
    "staged for a long and pointers of 64 bits; stage it again with --compiler and this target's C++ compiler");

int robot_joint_count(void);
void robot_forward_kinematics(const double* position, double* poses);
void robot_jacobian(const double* position, double* tip, double* jacobian);
void robot_inverse_dynamics(const double* position, const double* velocity, const double* acceleration, double* torque);
void robot_inverse_dynamics_batch(long count, const double* position, const double* velocity,
                                  const double* acceleration, double* torque);
void robot_mass_matrix(const double* position, double* matrix);

int robot_joint_count(void) {
  return 5;
}

void robot_forward_kinematics(const double* position, double* poses) {
  double sines[128];
  double cosines[128];
#pragma omp simd
  for (int i = 0; i < 5; ++i) {
    const double radians = position[i];
    const double turns = rint(radians * 0.15915494309189535);
    const double half = radians * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = half * half;
    double sum = 2.81145725434552e-15 - 8.220635246624328e-18 * square;
    sum = sum * square - 7.647163731819816e-13;
    sum = sum * square + 1.6059043836821613e-10;
    sum = sum * square - 2.505210838544172e-08;
    sum = sum * square + 2.7557319223985893e-06;
    sum = sum * square - 0.0001984126984126984;
    sum = sum * square + 0.008333333333333333;
    sum = sum * square - 0.16666666666666666;
    sum = sum * square + 1.0;
    const double sine = half * sum;
    double sum_2 = 4.110317623312165e-19 * square - 1.5619206968586223e-16;
    sum_2 = sum_2 * square + 4.7794773323873846e-14;
    sum_2 = sum_2 * square - 1.1470745597729726e-11;
    sum_2 = sum_2 * square + 2.08767569878681e-09;
    sum_2 = sum_2 * square - 2.755731922398589e-07;
    sum_2 = sum_2 * square + 2.48015873015873e-05;
    sum_2 = sum_2 * square - 0.001388888888888889;
    sum_2 = sum_2 * square + 0.041666666666666664;
    sum_2 = sum_2 * square - 0.5;
    sum_2 = sum_2 * square + 1.0;
    const double t = sine + sine;
    sines[i] = t * sum_2;
    cosines[i] = 1.0 - t * sine;
  }
  const double sines_0 = sines[0];
  const double cosines_0 = cosines[0];
  const double poses_27 = -sines_0;
  const double sines_1 = sines[1];
  const double cosines_1 = cosines[1];
  const double position_2 = position[2];
  const double sines_3 = sines[3];
  const double cosines_3 = cosines[3];
  const double sines_4 = sines[4];
  const double cosines_4 = cosines[4];
  const double t = sines_0 * 0.05;
  const double poses_22 = cosines_0 * 0.05;
  const double poses_24 = cosines_0 * sines_1;
  const double poses_25 = sines_0 * sines_1;
  const double poses_26 = -cosines_1;
  const double poses_30 = cosines_0 * cosines_1;
  const double poses_31 = sines_0 * cosines_1;
  const double poses_33 = poses_30 * 0.4 - t + poses_30 * position_2;
  const double poses_34 = poses_22 + poses_31 * 0.4 + poses_31 * position_2;
  const double poses_35 = 0.30000000000000004 + sines_1 * 0.4 + sines_1 * position_2;
  const double t2 = poses_24 * 0.8 - poses_30 * 0.6;
  const double t3 = poses_25 * 0.8 - poses_31 * 0.6;
  const double t4 = cosines_1 * 0.8 + sines_1 * 0.6;
  const double t5 = poses_24 * 0.6 + poses_30 * 0.8;
  const double t6 = poses_25 * 0.6 + poses_31 * 0.8;
  const double t7 = sines_1 * 0.8 - cosines_1 * 0.6;
  const double t8 = t2 * cosines_3 - sines_0 * sines_3;
  const double t9 = t3 * cosines_3 + cosines_0 * sines_3;
  const double t10 = t4 * cosines_3;
  poses[0] = cosines_0;
  poses[1] = sines_0;
  poses[2] = 0.0;
  poses[3] = poses_27;
  poses[4] = cosines_0;
  poses[5] = 0.0;
  poses[6] = 0.0;
  poses[7] = 0.0;
  poses[8] = 1.0;
  poses[9] = 0.0;
  poses[10] = 0.0;
  poses[11] = 0.1;
  poses[12] = poses_24;
  poses[13] = poses_25;
  poses[14] = poses_26;
  poses[15] = poses_27;
  poses[16] = cosines_0;
  poses[17] = 0.0;
  poses[18] = poses_30;
  poses[19] = poses_31;
  poses[20] = sines_1;
  poses[21] = -t;
  poses[22] = poses_22;
  poses[23] = 0.30000000000000004;
  poses[24] = poses_24;
  poses[25] = poses_25;
  poses[26] = poses_26;
  poses[27] = poses_27;
  poses[28] = cosines_0;
  poses[29] = 0.0;
  poses[30] = poses_30;
  poses[31] = poses_31;
  poses[32] = sines_1;
  poses[33] = poses_33;
  poses[34] = poses_34;
  poses[35] = poses_35;
  poses[36] = t8 * 0.8 + t5 * 0.6;
  poses[37] = t9 * 0.8 + t6 * 0.6;
  poses[38] = t7 * 0.6 - t10 * 0.8;
  poses[39] = -(t2 * sines_3 + sines_0 * cosines_3);
  poses[40] = cosines_0 * cosines_3 - t3 * sines_3;
  poses[41] = t4 * sines_3;
  poses[42] = t5 * 0.8 - t8 * 0.6;
  poses[43] = t6 * 0.8 - t9 * 0.6;
  poses[44] = t10 * 0.6 + t7 * 0.8;
  poses[45] = poses_33 + poses_30 * 0.05;
  poses[46] = poses_34 + poses_31 * 0.05;
  poses[47] = poses_35 + sines_1 * 0.05;
  poses[48] = cosines_0;
  poses[49] = sines_0;
  poses[50] = 0.0;
  poses[51] = -(sines_0 * cosines_4);
  poses[52] = cosines_0 * cosines_4;
  poses[53] = sines_4;
  poses[54] = sines_0 * sines_4;
  poses[55] = -(cosines_0 * sines_4);
  poses[56] = cosines_4;
  poses[57] = cosines_0 * -0.1;
  poses[58] = sines_0 * -0.1;
  poses[59] = 0.44999999999999996;
}

void robot_jacobian(const double* position, double* tip, double* jacobian) {
  double sines[128];
  double cosines[128];
#pragma omp simd
  for (int i = 0; i < 5; ++i) {
    const double radians = position[i];
    const double turns = rint(radians * 0.15915494309189535);
    const double half = radians * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = half * half;
    double sum = 2.81145725434552e-15 - 8.220635246624328e-18 * square;
    sum = sum * square - 7.647163731819816e-13;
    sum = sum * square + 1.6059043836821613e-10;
    sum = sum * square - 2.505210838544172e-08;
    sum = sum * square + 2.7557319223985893e-06;
    sum = sum * square - 0.0001984126984126984;
    sum = sum * square + 0.008333333333333333;
    sum = sum * square - 0.16666666666666666;
    sum = sum * square + 1.0;
    const double sine = half * sum;
    double sum_2 = 4.110317623312165e-19 * square - 1.5619206968586223e-16;
    sum_2 = sum_2 * square + 4.7794773323873846e-14;
    sum_2 = sum_2 * square - 1.1470745597729726e-11;
    sum_2 = sum_2 * square + 2.08767569878681e-09;
    sum_2 = sum_2 * square - 2.755731922398589e-07;
    sum_2 = sum_2 * square + 2.48015873015873e-05;
    sum_2 = sum_2 * square - 0.001388888888888889;
    sum_2 = sum_2 * square + 0.041666666666666664;
    sum_2 = sum_2 * square - 0.5;
    sum_2 = sum_2 * square + 1.0;
    const double t = sine + sine;
    sines[i] = t * sum_2;
    cosines[i] = 1.0 - t * sine;
  }
  const double sines_0 = sines[0];
  const double cosines_0 = cosines[0];
  const double sines_1 = sines[1];
  const double cosines_1 = cosines[1];
  const double position_2 = position[2];
  const double sines_3 = sines[3];
  const double cosines_3 = cosines[3];
  const double t = sines_0 * 0.05;
  const double t2 = cosines_0 * 0.05;
  const double t3 = cosines_0 * sines_1;
  const double t4 = sines_0 * sines_1;
  const double jacobian_12 = cosines_0 * cosines_1;
  const double jacobian_13 = sines_0 * cosines_1;
  const double t5 = t3 * 0.8 - jacobian_12 * 0.6;
  const double t6 = t4 * 0.8 - jacobian_13 * 0.6;
  const double t7 = cosines_1 * 0.8 + sines_1 * 0.6;
  const double jacobian_21 = t3 * 0.6 + jacobian_12 * 0.8;
  const double jacobian_22 = t4 * 0.6 + jacobian_13 * 0.8;
  const double jacobian_23 = sines_1 * 0.8 - cosines_1 * 0.6;
  const double t8 = jacobian_12 * 0.4 - t + jacobian_12 * position_2 + jacobian_12 * 0.05;
  const double t9 = t2 + jacobian_13 * 0.4 + jacobian_13 * position_2 + jacobian_13 * 0.05;
  const double t10 = 0.30000000000000004 + sines_1 * 0.4 + sines_1 * position_2 + sines_1 * 0.05;
  const double jacobian_1 = t8 + (jacobian_21 * 0.08000000000000002 - ((t5 * cosines_3 - sines_0 * sines_3) * 0.06 +
                                                                       (t5 * sines_3 + sines_0 * cosines_3) * 0.02));
  const double tip_1 = t9 + ((cosines_0 * cosines_3 - t6 * sines_3) * 0.02 -
                             (t6 * cosines_3 + cosines_0 * sines_3) * 0.06 + jacobian_22 * 0.08000000000000002);
  const double tip_2 = t10 + (t7 * cosines_3 * 0.06 + t7 * sines_3 * 0.02 + jacobian_23 * 0.08000000000000002);
  const double t11 = tip_2 - t10;
  const double t12 = tip_1 - t9;
  const double t13 = jacobian_1 - t8;
  const double t14 = tip_2 - 0.30000000000000004;
  tip[0] = jacobian_1;
  tip[1] = tip_1;
  tip[2] = tip_2;
  jacobian[0] = -tip_1;
  jacobian[1] = jacobian_1;
  jacobian[2] = 0.0;
  jacobian[3] = 0.0;
  jacobian[4] = 0.0;
  jacobian[5] = 1.0;
  jacobian[6] = -(cosines_0 * t14);
  jacobian[7] = -(sines_0 * t14);
  jacobian[8] = sines_0 * (tip_1 - t2) + cosines_0 * (jacobian_1 + t);
  jacobian[9] = sines_0;
  jacobian[10] = -cosines_0;
  jacobian[11] = 0.0;
  jacobian[12] = jacobian_12;
  jacobian[13] = jacobian_13;
  jacobian[14] = sines_1;
  jacobian[15] = 0.0;
  jacobian[16] = 0.0;
  jacobian[17] = 0.0;
  jacobian[18] = jacobian_22 * t11 - jacobian_23 * t12;
  jacobian[19] = jacobian_23 * t13 - jacobian_21 * t11;
  jacobian[20] = jacobian_21 * t12 - jacobian_22 * t13;
  jacobian[21] = jacobian_21;
  jacobian[22] = jacobian_22;
  jacobian[23] = jacobian_23;
  jacobian[24] = 0.0;
  jacobian[25] = 0.0;
  jacobian[26] = 0.0;
  jacobian[27] = 0.0;
  jacobian[28] = 0.0;
  jacobian[29] = 0.0;
}

void robot_inverse_dynamics(const double* position, const double* velocity, const double* acceleration,
                            double* torque) {
  double sines[128];
  double cosines[128];
#pragma omp simd
  for (int i = 0; i < 5; ++i) {
    const double radians = position[i];
    const double turns = rint(radians * 0.15915494309189535);
    const double half = radians * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = half * half;
    double sum = 2.81145725434552e-15 - 8.220635246624328e-18 * square;
    sum = sum * square - 7.647163731819816e-13;
    sum = sum * square + 1.6059043836821613e-10;
    sum = sum * square - 2.505210838544172e-08;
    sum = sum * square + 2.7557319223985893e-06;
    sum = sum * square - 0.0001984126984126984;
    sum = sum * square + 0.008333333333333333;
    sum = sum * square - 0.16666666666666666;
    sum = sum * square + 1.0;
    const double sine = half * sum;
    double sum_2 = 4.110317623312165e-19 * square - 1.5619206968586223e-16;
    sum_2 = sum_2 * square + 4.7794773323873846e-14;
    sum_2 = sum_2 * square - 1.1470745597729726e-11;
    sum_2 = sum_2 * square + 2.08767569878681e-09;
    sum_2 = sum_2 * square - 2.755731922398589e-07;
    sum_2 = sum_2 * square + 2.48015873015873e-05;
    sum_2 = sum_2 * square - 0.001388888888888889;
    sum_2 = sum_2 * square + 0.041666666666666664;
    sum_2 = sum_2 * square - 0.5;
    sum_2 = sum_2 * square + 1.0;
    const double t = sine + sine;
    sines[i] = t * sum_2;
    cosines[i] = 1.0 - t * sine;
  }
  const double sines_1 = sines[1];
  const double cosines_1 = cosines[1];
  const double position_2 = position[2];
  const double sines_3 = sines[3];
  const double cosines_3 = cosines[3];
  const double sines_4 = sines[4];
  const double cosines_4 = cosines[4];
  const double factor = velocity[0];
  const double factor_2 = acceleration[0];
  const double factor_3 = velocity[1];
  const double t = 0.05 * factor;
  const double t2 = cosines_1 * factor;
  const double t3 = sines_1 * factor;
  const double t4 = sines_1 * t;
  const double t5 = cosines_1 * t;
  const double t6 = 0.05 * factor_2;
  const double factor_4 = acceleration[1];
  const double t7 = t3 * factor_3 - cosines_1 * factor_2;
  const double t8 = sines_1 * factor_2 + t2 * factor_3;
  const double t9 = cosines_1 * 9.81 + sines_1 * t6 + t5 * factor_3;
  const double t10 = 0.4 * factor_4;
  const double t11 = 0.001 * t3 - 0.10600000000000001 * t2;
  const double t12 = 0.001 * t2;
  const double t13 = 0.11000000000000001 * factor_3 + 0.4 * t4;
  const double t14 = 0.4 * factor_3;
  const double t15 = 0.4 * t2;
  const double factor_5 = velocity[2];
  const double t16 = t4 + t14 + position_2 * factor_3;
  const double t17 = t15 + position_2 * t2;
  const double t18 = factor_5 - t5;
  const double t19 = sines_1 * 9.81 - cosines_1 * t6 + t4 * factor_3 + acceleration[2];
  const double t20 = t9 + t10 + position_2 * factor_4 + factor_3 * factor_5;
  const double t21 = t2 * factor_5 - (0.4 * t7 + position_2 * t7);
  const double t22 = 0.021900000000000017 * t17 - (0.020536232219031333 * t2 + 0.002723424164273497 * t3);
  const double t23 = 0.021900000000000017 * t16 - 0.0192 * t18 - 0.021858800342236456 * factor_3;
  const double t24 = 0.002723424164273497 * t2 + 0.0017225681232051222 * t3 + 0.0192 * t17;
  const double t25 = 0.021900000000000017 * factor_3 - t16 * 1.4500000000000002;
  const double t26 = t17 * 1.4500000000000002 - (0.021900000000000017 * t2 - 0.0192 * t3);
  const double t27 = t18 * 1.4500000000000002 + 0.0192 * factor_3;
  const double factor_6 = velocity[3];
  const double t28 = t16 + 0.05 * factor_3;
  const double t29 = t17 + 0.05 * t2;
  const double t30 = 0.8 * t2 + 0.6 * t3;
  const double t31 = 0.8 * t28 + 0.6 * t18;
  const double t32 = 0.8 * t18 - 0.6 * t28;
  const double t33 = cosines_3 * t30 + sines_3 * factor_3;
  const double t34 = sines_3 * t30 - cosines_3 * factor_3;
  const double t35 = sines_3 * t29 - cosines_3 * t31;
  const double t36 = sines_3 * t31 + cosines_3 * t29;
  const double t37 = 0.8 * t3 - 0.6 * t2 + factor_6;
  const double t38 = t20 + 0.05 * factor_4;
  const double t39 = t21 - 0.05 * t7;
  const double t40 = 0.8 * t7 - 0.6 * t8;
  const double t41 = 0.8 * t38 + 0.6 * t19;
  const double t42 = 0.8 * t19 - 0.6 * t38;
  const double t43 = 0.6 * t7 + 0.8 * t8 + acceleration[3];
  const double t44 = cosines_3 * t40 - sines_3 * factor_4 + t34 * factor_6;
  const double t45 = t33 * factor_6 - (sines_3 * t40 + cosines_3 * factor_4);
  const double t46 =
      0.0010123684654415738 * t33 + 0.00024918217739444676 * t34 + 0.001451424164273497 * t37 + 0.005 * t32;
  const double t47 = 0.019 * t32 - (0.00024918217739444676 * t33 + 0.00033224290319259586 * t37);
  const double t48 = 0.0015647677809686707 * t37 - (0.0014514241642734967 * t33 + 0.00033224290319259586 * t34) -
                     (0.019 * t36 + 0.005 * t35);
  const double t49 = 0.005 * t37;
  const double t50 = 0.019 * t37;
  const double t51 = 0.005 * t33 - 0.019 * t34;
  const double t52 = 0.00024918217739444676 * t45 - 0.0010123684654415738 * t44 + 0.001451424164273497 * t43 +
                     0.005 * t42 + (t34 * t48 - t37 * t47 + (t32 * t50 - t36 * t51));
  const double t53 = 0.00024918217739444676 * t44 - 0.00033224290319259586 * t43 + 0.019 * t42 +
                     (t37 * t46 + t33 * t48 + (t35 * t51 - t32 * t49));
  const double torque_3 = 0.0014514241642734967 * t44 - 0.00033224290319259586 * t45 + 0.0015647677809686707 * t43 -
                          (0.019 * (sines_3 * t41 + cosines_3 * t39 - t35 * factor_6) +
                           0.005 * (sines_3 * t39 - cosines_3 * t41 + t36 * factor_6)) +
                          (t36 * t49 - t35 * t50 - (t33 * t47 + t34 * t46));
  const double t54 = t37 * t50 - t34 * t51 - 0.005 * t43;
  const double t55 = 0.019 * t43 + (t37 * t49 + t33 * t51);
  const double t56 = 0.019 * t45 + 0.005 * t44 + (t33 * t50 + t34 * t49);
  const double factor_7 = velocity[4];
  const double t57 = 0.1 * factor;
  const double t58 = sines_4 * factor;
  const double t59 = cosines_4 * factor;
  const double t60 = cosines_4 * t57;
  const double t61 = sines_4 * t57;
  const double factor_8 = acceleration[4];
  const double t62 = 0.00037 * t58;
  const double t63 = 0.00057 * factor_7 + 0.009 * t61;
  const double t64 = 0.009 * factor_7;
  const double t65 = 0.009 * t59;
  torque[4] = 0.00057 * factor_8 + 0.009 * (sines_4 * (0.1 * factor_2) + cosines_4 * 9.81 + t60 * factor_7) +
              (t59 * t62 - t60 * t64);
  const double t66 = sines_4 * (t59 * t63 - t61 * t65 - 0.00037 * (sines_4 * factor_2 + t59 * factor_7)) -
                     cosines_4 * (factor_7 * t62 + t58 * t63 + t60 * t65) +
                     0.1 * (cosines_4 * (t59 * t65 + factor_7 * t64) + sines_4 * (0.009 * factor_8 + t58 * t65));
  torque[3] = torque_3;
  const double t67 = cosines_3 * t54 + sines_3 * t55;
  const double t68 = sines_3 * t54 - cosines_3 * t55;
  const double t69 = cosines_3 * t52 - sines_3 * t53;
  const double t70 = 0.8 * t67 + 0.6 * t56;
  const double t71 = 0.021900000000000017 * factor_4 - t20 * 1.4500000000000002 - (factor_3 * t27 + t3 * t26) + t70;
  const double t72 = t21 * 1.4500000000000002 + (0.021900000000000017 * t7 + 0.0192 * t8) + (t3 * t25 + t2 * t27) + t68;
  torque[2] = t19 * 1.4500000000000002 + 0.0192 * factor_4 + (factor_3 * t25 - t2 * t26) + (0.8 * t56 - 0.6 * t67);
  const double t73 = 0.10600000000000001 * t7 + 0.001 * t8 + (t3 * t13 + factor_3 * t12 + t5 * t15) +
                     (0.020536232219031333 * t7 - 0.002723424164273497 * t8 + 0.021900000000000017 * t21 +
                      (t17 * t27 - t18 * t26 - (factor_3 * t24 + t3 * t23)) +
                      (0.8 * t69 + 0.6 * torque_3 - 0.05 * t68) - position_2 * t72 - 0.4 * t72);
  const double t74 = 0.001 * t7 + (factor_3 * t11 + t2 * t13 - t4 * t15) +
                     (0.0017225681232051222 * t8 - 0.002723424164273497 * t7 + 0.0192 * t21 +
                      (factor_3 * t22 - t2 * t23 - (t16 * t26 + t17 * t25)) + (0.8 * torque_3 - 0.6 * t69));
  const double torque_1 = 0.11000000000000001 * factor_4 + 0.4 * t9 + (t2 * t12 - t3 * t11 - t5 * t14) -
                          (0.021900000000000017 * t20 - 0.0192 * t19 - 0.021858800342236456 * factor_4 +
                           (t3 * t22 + t2 * t24 + (t18 * t25 + t16 * t27)) +
                           (sines_3 * t52 + cosines_3 * t53 + 0.05 * t70) + position_2 * t71 + 0.4 * t71);
  const double t75 = torque[2] - (factor_3 * t14 + t2 * t15);
  torque[1] = torque_1;
  torque[0] = 0.022870000000000015 * factor_2 + t66 -
              (cosines_1 * t73 - sines_1 * t74 + 0.05 * (sines_1 * (t71 - (t10 + t3 * t15)) + cosines_1 * t75));
}

void robot_inverse_dynamics_batch(long count, const double* position, const double* velocity,
                                  const double* acceleration, double* torque) {
#pragma omp simd
  for (long state = 0; state < count; ++state) {
    const double q = position[count + state];
    const double turns = rint(q * 0.15915494309189535);
    const double half = q * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = half * half;
    double sum = 2.81145725434552e-15 - 8.220635246624328e-18 * square;
    sum = sum * square - 7.647163731819816e-13;
    sum = sum * square + 1.6059043836821613e-10;
    sum = sum * square - 2.505210838544172e-08;
    sum = sum * square + 2.7557319223985893e-06;
    sum = sum * square - 0.0001984126984126984;
    sum = sum * square + 0.008333333333333333;
    sum = sum * square - 0.16666666666666666;
    sum = sum * square + 1.0;
    const double sine = half * sum;
    double sum_2 = 4.110317623312165e-19 * square - 1.5619206968586223e-16;
    sum_2 = sum_2 * square + 4.7794773323873846e-14;
    sum_2 = sum_2 * square - 1.1470745597729726e-11;
    sum_2 = sum_2 * square + 2.08767569878681e-09;
    sum_2 = sum_2 * square - 2.755731922398589e-07;
    sum_2 = sum_2 * square + 2.48015873015873e-05;
    sum_2 = sum_2 * square - 0.001388888888888889;
    sum_2 = sum_2 * square + 0.041666666666666664;
    sum_2 = sum_2 * square - 0.5;
    sum_2 = sum_2 * square + 1.0;
    const double t = sine + sine;
    const double t2 = t * sum_2;
    const double t3 = 1.0 - t * sine;
    const double q2 = position[2 * count + state];
    const double q3 = position[3 * count + state];
    const double turns_2 = rint(q3 * 0.15915494309189535);
    const double half_2 = q3 * 0.5 - turns_2 * 3.1415926534682512 - turns_2 * 1.2154201013012384e-10;
    const double square_2 = half_2 * half_2;
    double sum_3 = 2.81145725434552e-15 - 8.220635246624328e-18 * square_2;
    sum_3 = sum_3 * square_2 - 7.647163731819816e-13;
    sum_3 = sum_3 * square_2 + 1.6059043836821613e-10;
    sum_3 = sum_3 * square_2 - 2.505210838544172e-08;
    sum_3 = sum_3 * square_2 + 2.7557319223985893e-06;
    sum_3 = sum_3 * square_2 - 0.0001984126984126984;
    sum_3 = sum_3 * square_2 + 0.008333333333333333;
    sum_3 = sum_3 * square_2 - 0.16666666666666666;
    sum_3 = sum_3 * square_2 + 1.0;
    const double sine_2 = half_2 * sum_3;
    double sum_4 = 4.110317623312165e-19 * square_2 - 1.5619206968586223e-16;
    sum_4 = sum_4 * square_2 + 4.7794773323873846e-14;
    sum_4 = sum_4 * square_2 - 1.1470745597729726e-11;
    sum_4 = sum_4 * square_2 + 2.08767569878681e-09;
    sum_4 = sum_4 * square_2 - 2.755731922398589e-07;
    sum_4 = sum_4 * square_2 + 2.48015873015873e-05;
    sum_4 = sum_4 * square_2 - 0.001388888888888889;
    sum_4 = sum_4 * square_2 + 0.041666666666666664;
    sum_4 = sum_4 * square_2 - 0.5;
    sum_4 = sum_4 * square_2 + 1.0;
    const double t4 = sine_2 + sine_2;
    const double t5 = t4 * sum_4;
    const double t6 = 1.0 - t4 * sine_2;
    const double q4 = position[4 * count + state];
    const double turns_3 = rint(q4 * 0.15915494309189535);
    const double half_3 = q4 * 0.5 - turns_3 * 3.1415926534682512 - turns_3 * 1.2154201013012384e-10;
    const double square_3 = half_3 * half_3;
    double sum_5 = 2.81145725434552e-15 - 8.220635246624328e-18 * square_3;
    sum_5 = sum_5 * square_3 - 7.647163731819816e-13;
    sum_5 = sum_5 * square_3 + 1.6059043836821613e-10;
    sum_5 = sum_5 * square_3 - 2.505210838544172e-08;
    sum_5 = sum_5 * square_3 + 2.7557319223985893e-06;
    sum_5 = sum_5 * square_3 - 0.0001984126984126984;
    sum_5 = sum_5 * square_3 + 0.008333333333333333;
    sum_5 = sum_5 * square_3 - 0.16666666666666666;
    sum_5 = sum_5 * square_3 + 1.0;
    const double sine_3 = half_3 * sum_5;
    double sum_6 = 4.110317623312165e-19 * square_3 - 1.5619206968586223e-16;
    sum_6 = sum_6 * square_3 + 4.7794773323873846e-14;
    sum_6 = sum_6 * square_3 - 1.1470745597729726e-11;
    sum_6 = sum_6 * square_3 + 2.08767569878681e-09;
    sum_6 = sum_6 * square_3 - 2.755731922398589e-07;
    sum_6 = sum_6 * square_3 + 2.48015873015873e-05;
    sum_6 = sum_6 * square_3 - 0.001388888888888889;
    sum_6 = sum_6 * square_3 + 0.041666666666666664;
    sum_6 = sum_6 * square_3 - 0.5;
    sum_6 = sum_6 * square_3 + 1.0;
    const double t7 = sine_3 + sine_3;
    const double t8 = t7 * sum_6;
    const double t9 = 1.0 - t7 * sine_3;
    const double* velocity_2 = velocity + state;
    const double* acceleration_2 = acceleration + state;
    double* torque_2 = torque + state;
    const double factor = velocity_2[0];
    const double factor_2 = acceleration_2[0];
    const double factor_3 = velocity_2[count];
    const double t10 = 0.05 * factor;
    const double t11 = t3 * factor;
    const double t12 = t2 * factor;
    const double t13 = t2 * t10;
    const double t14 = t3 * t10;
    const double t15 = 0.05 * factor_2;
    const double factor_4 = acceleration_2[count];
    const double t16 = t12 * factor_3 - t3 * factor_2;
    const double t17 = t2 * factor_2 + t11 * factor_3;
    const double t18 = t3 * 9.81 + t2 * t15 + t14 * factor_3;
    const double t19 = 0.4 * factor_4;
    const double t20 = 0.001 * t12 - 0.10600000000000001 * t11;
    const double t21 = 0.001 * t11;
    const double t22 = 0.11000000000000001 * factor_3 + 0.4 * t13;
    const double t23 = 0.4 * factor_3;
    const double t24 = 0.4 * t11;
    const double factor_5 = velocity_2[2 * count];
    const double t25 = t13 + t23 + q2 * factor_3;
    const double t26 = t24 + q2 * t11;
    const double t27 = factor_5 - t14;
    const double t28 = t2 * 9.81 - t3 * t15 + t13 * factor_3 + acceleration_2[2 * count];
    const double t29 = t18 + t19 + q2 * factor_4 + factor_3 * factor_5;
    const double t30 = t11 * factor_5 - (0.4 * t16 + q2 * t16);
    const double t31 = 0.021900000000000017 * t26 - (0.020536232219031333 * t11 + 0.002723424164273497 * t12);
    const double t32 = 0.021900000000000017 * t25 - 0.0192 * t27 - 0.021858800342236456 * factor_3;
    const double t33 = 0.002723424164273497 * t11 + 0.0017225681232051222 * t12 + 0.0192 * t26;
    const double t34 = 0.021900000000000017 * factor_3 - t25 * 1.4500000000000002;
    const double t35 = t26 * 1.4500000000000002 - (0.021900000000000017 * t11 - 0.0192 * t12);
    const double t36 = t27 * 1.4500000000000002 + 0.0192 * factor_3;
    const double factor_6 = velocity_2[3 * count];
    const double t37 = t25 + 0.05 * factor_3;
    const double t38 = t26 + 0.05 * t11;
    const double t39 = 0.8 * t11 + 0.6 * t12;
    const double t40 = 0.8 * t37 + 0.6 * t27;
    const double t41 = 0.8 * t27 - 0.6 * t37;
    const double t42 = t6 * t39 + t5 * factor_3;
    const double t43 = t5 * t39 - t6 * factor_3;
    const double t44 = t5 * t38 - t6 * t40;
    const double t45 = t5 * t40 + t6 * t38;
    const double t46 = 0.8 * t12 - 0.6 * t11 + factor_6;
    const double t47 = t29 + 0.05 * factor_4;
    const double t48 = t30 - 0.05 * t16;
    const double t49 = 0.8 * t16 - 0.6 * t17;
    const double t50 = 0.8 * t47 + 0.6 * t28;
    const double t51 = 0.8 * t28 - 0.6 * t47;
    const double t52 = 0.6 * t16 + 0.8 * t17 + acceleration_2[3 * count];
    const double t53 = t6 * t49 - t5 * factor_4 + t43 * factor_6;
    const double t54 = t42 * factor_6 - (t5 * t49 + t6 * factor_4);
    const double t55 =
        0.0010123684654415738 * t42 + 0.00024918217739444676 * t43 + 0.001451424164273497 * t46 + 0.005 * t41;
    const double t56 = 0.019 * t41 - (0.00024918217739444676 * t42 + 0.00033224290319259586 * t46);
    const double t57 = 0.0015647677809686707 * t46 - (0.0014514241642734967 * t42 + 0.00033224290319259586 * t43) -
                       (0.019 * t45 + 0.005 * t44);
    const double t58 = 0.005 * t46;
    const double t59 = 0.019 * t46;
    const double t60 = 0.005 * t42 - 0.019 * t43;
    const double t61 = 0.00024918217739444676 * t54 - 0.0010123684654415738 * t53 + 0.001451424164273497 * t52 +
                       0.005 * t51 + (t43 * t57 - t46 * t56 + (t41 * t59 - t45 * t60));
    const double t62 = 0.00024918217739444676 * t53 - 0.00033224290319259586 * t52 + 0.019 * t51 +
                       (t46 * t55 + t42 * t57 + (t44 * t60 - t41 * t58));
    const double t63 =
        0.0014514241642734967 * t53 - 0.00033224290319259586 * t54 + 0.0015647677809686707 * t52 -
        (0.019 * (t5 * t50 + t6 * t48 - t44 * factor_6) + 0.005 * (t5 * t48 - t6 * t50 + t45 * factor_6)) +
        (t45 * t58 - t44 * t59 - (t42 * t56 + t43 * t55));
    const double t64 = t46 * t59 - t43 * t60 - 0.005 * t52;
    const double t65 = 0.019 * t52 + (t46 * t58 + t42 * t60);
    const double t66 = 0.019 * t54 + 0.005 * t53 + (t42 * t59 + t43 * t58);
    const double factor_7 = velocity_2[4 * count];
    const double t67 = 0.1 * factor;
    const double t68 = t8 * factor;
    const double t69 = t9 * factor;
    const double t70 = t9 * t67;
    const double t71 = t8 * t67;
    const double factor_8 = acceleration_2[4 * count];
    const double t72 = 0.00037 * t68;
    const double t73 = 0.00057 * factor_7 + 0.009 * t71;
    const double t74 = 0.009 * factor_7;
    const double t75 = 0.009 * t69;
    torque_2[4 * count] =
        0.00057 * factor_8 + 0.009 * (t8 * (0.1 * factor_2) + t9 * 9.81 + t70 * factor_7) + (t69 * t72 - t70 * t74);
    const double t76 = t8 * (t69 * t73 - t71 * t75 - 0.00037 * (t8 * factor_2 + t69 * factor_7)) -
                       t9 * (factor_7 * t72 + t68 * t73 + t70 * t75) +
                       0.1 * (t9 * (t69 * t75 + factor_7 * t74) + t8 * (0.009 * factor_8 + t68 * t75));
    torque_2[3 * count] = t63;
    const double t77 = t6 * t64 + t5 * t65;
    const double t78 = t5 * t64 - t6 * t65;
    const double t79 = t6 * t61 - t5 * t62;
    const double t80 = 0.8 * t77 + 0.6 * t66;
    const double t81 = 0.021900000000000017 * factor_4 - t29 * 1.4500000000000002 - (factor_3 * t36 + t12 * t35) + t80;
    const double t82 =
        t30 * 1.4500000000000002 + (0.021900000000000017 * t16 + 0.0192 * t17) + (t12 * t34 + t11 * t36) + t78;
    const double t83 =
        t28 * 1.4500000000000002 + 0.0192 * factor_4 + (factor_3 * t34 - t11 * t35) + (0.8 * t66 - 0.6 * t77);
    torque_2[2 * count] = t83;
    const double t84 = 0.10600000000000001 * t16 + 0.001 * t17 + (t12 * t22 + factor_3 * t21 + t14 * t24) +
                       (0.020536232219031333 * t16 - 0.002723424164273497 * t17 + 0.021900000000000017 * t30 +
                        (t26 * t36 - t27 * t35 - (factor_3 * t33 + t12 * t32)) + (0.8 * t79 + 0.6 * t63 - 0.05 * t78) -
                        q2 * t82 - 0.4 * t82);
    const double t85 = 0.001 * t16 + (factor_3 * t20 + t11 * t22 - t13 * t24) +
                       (0.0017225681232051222 * t17 - 0.002723424164273497 * t16 + 0.0192 * t30 +
                        (factor_3 * t31 - t11 * t32 - (t25 * t35 + t26 * t34)) + (0.8 * t63 - 0.6 * t79));
    const double torque_count =
        0.11000000000000001 * factor_4 + 0.4 * t18 + (t11 * t21 - t12 * t20 - t14 * t23) -
        (0.021900000000000017 * t29 - 0.0192 * t28 - 0.021858800342236456 * factor_4 +
         (t12 * t31 + t11 * t33 + (t27 * t34 + t25 * t36)) + (t5 * t61 + t6 * t62 + 0.05 * t80) + q2 * t81 + 0.4 * t81);
    torque_2[count] = torque_count;
    torque_2[0] =
        0.022870000000000015 * factor_2 + t76 -
        (t3 * t84 - t2 * t85 + 0.05 * (t2 * (t81 - (t19 + t12 * t24)) + t3 * (t83 - (factor_3 * t23 + t11 * t24))));
  }
}

void robot_mass_matrix(const double* position, double* matrix) {
  double sines[128];
  double cosines[128];
#pragma omp simd
  for (int i = 0; i < 5; ++i) {
    const double radians = position[i];
    const double turns = rint(radians * 0.15915494309189535);
    const double half = radians * 0.5 - turns * 3.1415926534682512 - turns * 1.2154201013012384e-10;
    const double square = half * half;
    double sum = 2.81145725434552e-15 - 8.220635246624328e-18 * square;
    sum = sum * square - 7.647163731819816e-13;
    sum = sum * square + 1.6059043836821613e-10;
    sum = sum * square - 2.505210838544172e-08;
    sum = sum * square + 2.7557319223985893e-06;
    sum = sum * square - 0.0001984126984126984;
    sum = sum * square + 0.008333333333333333;
    sum = sum * square - 0.16666666666666666;
    sum = sum * square + 1.0;
    const double sine = half * sum;
    double sum_2 = 4.110317623312165e-19 * square - 1.5619206968586223e-16;
    sum_2 = sum_2 * square + 4.7794773323873846e-14;
    sum_2 = sum_2 * square - 1.1470745597729726e-11;
    sum_2 = sum_2 * square + 2.08767569878681e-09;
    sum_2 = sum_2 * square - 2.755731922398589e-07;
    sum_2 = sum_2 * square + 2.48015873015873e-05;
    sum_2 = sum_2 * square - 0.001388888888888889;
    sum_2 = sum_2 * square + 0.041666666666666664;
    sum_2 = sum_2 * square - 0.5;
    sum_2 = sum_2 * square + 1.0;
    const double t = sine + sine;
    sines[i] = t * sum_2;
    cosines[i] = 1.0 - t * sine;
  }
  const double sines_1 = sines[1];
  const double cosines_1 = cosines[1];
  const double position_2 = position[2];
  const double sines_3 = sines[3];
  const double cosines_3 = cosines[3];
  const double sines_4 = sines[4];
  const double t = sines_4 * 0.009;
  const double t2 = 0.35 * t;
  const double matrix_20 = 0.1 * t;
  const double t3 = cosines_3 * 0.005;
  const double t4 = sines_3 * 0.019;
  const double t5 = t4 - t3;
  const double t6 = sines_3 * 0.005 + cosines_3 * 0.019;
  const double t7 = sines_3 * 0.00033224290319259586;
  const double t8 = cosines_3 * 0.001451424164273497 + t7;
  const double t9 = cosines_3 * 0.00033224290319259586;
  const double t10 = 0.8 * t5;
  const double t11 = 0.6 * t5;
  const double matrix_17 = -t11;
  const double matrix_16 = -(sines_3 * 0.001451424164273497 - t9 + 0.05 * t10 + position_2 * t10 + 0.4 * t10);
  const double matrix_15 = -(cosines_1 * (0.8 * t8 + 0.0009388606685812024 + 0.05 * t6 + position_2 * t6 + 0.4 * t6) -
                             sines_1 * (0.0012518142247749367 - 0.6 * t8) + 0.05 * (sines_1 * t10 - cosines_1 * t11));
  const double t12 = t3 - t4;
  const double t13 = sines_3 * 0.00024918217739444676;
  const double t14 = cosines_3 * 0.00024918217739444676;
  const double t15 = t14 - sines_3 * 0.0010123684654415738;
  const double t16 = (cosines_3 * 0.0010123684654415738 + t13) * cosines_3 + t14 * sines_3;
  const double t17 = t15 * cosines_3 - t13 * sines_3;
  const double t18 = 0.0014514241642734967 * cosines_3 + t7;
  const double t19 = 0.0014514241642734967 * sines_3 - t9;
  const double t20 = 0.8 * t6;
  const double t21 = 0.6 * t6;
  const double t22 = 0.05 * t21;
  const double t23 = 0.6 * t18;
  const double t24 = 0.8 * t18;
  const double t25 = 0.6 * t16 + t24;
  const double t26 = 0.0012518142247749367 - t23;
  const double t27 = 2.0 * t22;
  const double matrix_11 = 0.0192 - t20;
  const double t28 = -0.021900000000000017 + t21;
  const double matrix_10 = -(cosines_1 * t12 + 0.05 * (cosines_1 * 1.4500000000000002));
  const double t29 = position_2 * (t28 + position_2 * 0.7250000000000001);
  const double t30 = 2.0 * t29;
  const double t31 = t28 + position_2 * 1.4500000000000002;
  const double t32 = 0.4 * (t31 + 0.29000000000000004);
  const double t33 = 2.0 * t32;
  const double t34 =
      0.001 + (-0.002723424164273497 + (t25 * 0.8 + t26 * 0.6 + 0.05 * t20) - position_2 * matrix_11 - 0.4 * matrix_11);
  const double t35 = cosines_1 * matrix_11 - sines_1 * (0.4 + (t31 + 0.5800000000000001));
  const double matrix_5 = cosines_1 * (0.8 * t17 + 0.6 * t19) +
                          sines_1 * (0.4 * t12 - (0.8 * t19 - 0.6 * t17 - 0.05 * t12 - position_2 * t12)) - 0.05 * t35;
  const double t36 =
      (cosines_1 *
           (0.10600000000000001 + (0.020536232219031333 +
                                   ((t23 - 0.8 * t16) * 0.8 + (t24 + 0.0009388606685812024) * 0.6 + t27) + t30 + t33)) -
       sines_1 * t34) *
          cosines_1 -
      (cosines_1 * t34 - sines_1 * (0.0017225681232051222 + (t26 * 0.8 - t25 * 0.6 - t22 - t22 + t27) - t29 - t29 +
                                    t30 - t32 - t32 + t33)) *
          sines_1;
  const double t37 = 0.2 * (0.14500000000000002 - t35);
  matrix[0] = 0.022870000000000015 + (2.0 * t2 - (sines_4 * 0.00037 * sines_4 + t2 + t2)) +
              (t36 - t37 - t37 + 2.0 * (0.05 * (t12 + 0.036250000000000004) + t37));
  matrix[1] = matrix_5;
  matrix[2] = matrix_10;
  matrix[3] = matrix_15;
  matrix[4] = matrix_20;
  matrix[5] = matrix_5;
  matrix[6] = 0.11000000000000001 + (0.021858800342236456 + (t15 * sines_3 + t13 * cosines_3 + t27) + t30 + t33);
  matrix[7] = matrix_11;
  matrix[8] = matrix_16;
  matrix[9] = 0.0;
  matrix[10] = matrix_10;
  matrix[11] = matrix_11;
  matrix[12] = 1.4500000000000002;
  matrix[13] = matrix_17;
  matrix[14] = 0.0;
  matrix[15] = matrix_15;
  matrix[16] = matrix_16;
  matrix[17] = matrix_17;
  matrix[18] = 0.0015647677809686707;
  matrix[19] = 0.0;
  matrix[20] = matrix_20;
  matrix[21] = 0.0;
  matrix[22] = 0.0;
  matrix[23] = 0.0;
  matrix[24] = 0.00057;
}
