/* The generated functions, for C and C++. The robot has n joints, depth first, and by name among those of one link.
   Matrices are stored by columns. Gravity is 9.81 m/s^2 along -z. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int robot_joint_count(void);

/* For each joint, the 3 x 4 pose of its child link in the base's frame. */
void robot_forward_kinematics(const double* position, double* poses);

/* The tip's position, and its 6 x n Jacobian in the base's axes: linear velocity above angular. */
void robot_jacobian(const double* position, double* tip, double* jacobian);

void robot_inverse_dynamics(const double* position, const double* velocity, const double* acceleration, double* torque);

/* Each array holds the `count` values of the first joint, then those of the second, and so on. None may overlap. */
void robot_inverse_dynamics_batch(long count, const double* position, const double* velocity,
                                  const double* acceleration, double* torque);

/* n x n */
void robot_mass_matrix(const double* position, double* matrix);

#ifdef __cplusplus
}
#endif
