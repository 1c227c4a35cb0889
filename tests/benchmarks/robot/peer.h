// Pinocchio behind the example's own interface. It takes long to compile, so it is compiled once for all robots.
#pragma once

namespace peer {

enum class Frames : char { Local, World };

/// Each hinge becomes one whose position is a cosine and a sine, so that Pinocchio calls no sine routine of its own.
void load(const char* urdf, bool floats);
void set_position(const double* position, const double* sines, const double* cosines);

void forward_kinematics();
void inverse_dynamics(const double* velocity, const double* acceleration);
void mass_matrix(Frames frames);
void forward_dynamics(const double* velocity, const double* torque, Frames frames);
void inverse_dynamics_derivatives(const double* velocity, const double* acceleration);
void forward_dynamics_derivatives(const double* velocity, const double* torque);
void jacobian_of_last_joint(double* jacobian);

// These copy out the last results, so that the copying is not timed.
void get_poses(double* poses);
void get_torque(double* torque);
void get_mass_matrix(double* matrix);
void get_acceleration(double* acceleration);
/// The result, and then its derivatives by the position, the velocity and the third argument.
void get_inverse_dynamics_derivatives(double* all);
void get_forward_dynamics_derivatives(double* all);

}  // namespace peer
