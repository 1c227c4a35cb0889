// Pinocchio behind the example's own interface. It takes long to compile, so it is compiled once for all robots.
#pragma once

namespace peer {

void load(const char* urdf);
void forward_kinematics(const double* position);
void inverse_dynamics(const double* position, const double* velocity, const double* acceleration);
void mass_matrix(const double* position);
void jacobian_of_last_joint(const double* position, double* jacobian);

// These copy out the last results, so that the copying is not timed.
void get_poses(double* poses);
void get_torque(double* torque);
void get_mass_matrix(double* matrix);

}  // namespace peer
