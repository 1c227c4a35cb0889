/* The generated functions, for C and C++. Joints are in depth-first order, and by name among those of one link.
   Matrices are stored by columns. Gravity is 9.81 m/s^2 along -z. No result may overlap another array.

   A floating base is the first joint. Its position is x, y, z and a unit quaternion x, y, z, w. Its velocity is linear
   and then angular, in its own axes, and so are its acceleration and its force. */
#pragma once

#ifndef ROBOT_REAL
#define ROBOT_REAL double
#endif
typedef ROBOT_REAL robot_real;

#ifdef __cplusplus
extern "C" {
#endif

int robot_joint_count(void);
int robot_position_count(void);
/* This is n: the number of velocities, of accelerations and of torques. */
int robot_velocity_count(void);

/* For each joint, the 3 x 4 pose of its child link in the world. */
void robot_forward_kinematics(const robot_real* position, robot_real* poses);

/* The tip's position, and its 6 x n Jacobian in the world's axes: linear velocity above angular. */
void robot_jacobian(const robot_real* position, robot_real* tip, robot_real* jacobian);

/* n x n */
void robot_mass_matrix(const robot_real* position, robot_real* matrix);

void robot_inverse_dynamics(const robot_real* position, const robot_real* velocity, const robot_real* acceleration,
                            robot_real* torque);
void robot_forward_dynamics(const robot_real* position, const robot_real* velocity, const robot_real* torque,
                            robot_real* acceleration);

/* `result` gets n + 3 n^2 numbers: what the function above gives, and then its n x n derivatives by each of the three
   arguments. For a floating base, a change of position is one along its velocity. */
void robot_inverse_dynamics_derivatives(const robot_real* position, const robot_real* velocity,
                                        const robot_real* acceleration, robot_real* result);
void robot_forward_dynamics_derivatives(const robot_real* position, const robot_real* velocity,
                                        const robot_real* torque, robot_real* result);

/* Each array holds the `count` values of its first number, then those of the second, and so on. Its length must
   fit an int. */
void robot_inverse_dynamics_batch(int count, const robot_real* position, const robot_real* velocity,
                                  const robot_real* acceleration, robot_real* torque);
void robot_forward_dynamics_batch(int count, const robot_real* position, const robot_real* velocity,
                                  const robot_real* torque, robot_real* acceleration);
void robot_inverse_dynamics_derivatives_batch(int count, const robot_real* position, const robot_real* velocity,
                                              const robot_real* acceleration, robot_real* result);

/* Unlike those above: each array holds all numbers of the first state, then those of the second, and so on. */
void robot_forward_dynamics_derivatives_batch(int count, const robot_real* position, const robot_real* velocity,
                                              const robot_real* torque, robot_real* result);

#ifdef __cplusplus
}
#endif
