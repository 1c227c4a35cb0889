// How the OpenMP directives of the source stand in the IR.
#pragma once

#include <string_view>

namespace stagecraft::ir {

/// Starts the text of a form that is an OpenMP directive of the source. It belongs before the next loop whose Pragma is
/// `openmp_loop`. The loops that it collapses with that one have `openmp_inner_loop`.
inline constexpr std::string_view openmp_start = "#omp ";
inline constexpr std::string_view openmp_loop = "omp";
inline constexpr std::string_view openmp_inner_loop = "omp collapsed";
/// Follows the clauses in that text, with the variables that the threads write without a clause. It is not written.
inline constexpr std::string_view openmp_shares = " // Shares";

/// The Pragma of a loop that stands for the block under a directive such as `critical`. It counts to two, so that no
/// pass takes the block to run just once, on this thread. The emitter writes only its body.
inline constexpr std::string_view openmp_block = "omp block";

/// Starts the text of a form that names a variable where the source declares it without a value. It is not written, but
/// keeps the declaration from moving under a directive, where each thread would get its own.
inline constexpr std::string_view openmp_declaration = "#omp // Declares ";

}  // namespace stagecraft::ir
