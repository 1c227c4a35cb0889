// How the OpenMP directives of the source stand in the IR.
#pragma once

#include <string_view>

namespace stagecraft::ir {

/// The Pragma of a loop that stands for the block under a directive such as `critical`. It counts to two, so that no
/// pass takes the block to run just once, on this thread. The emitter writes only its body.
inline constexpr std::string_view openmp_block = "omp block";

/// Starts the text of a form that names a variable where the source declares it without a value. It is not written, but
/// keeps the declaration from moving under a directive, where each thread would get its own.
inline constexpr std::string_view openmp_declaration = "#omp // Declares ";

}  // namespace stagecraft::ir
