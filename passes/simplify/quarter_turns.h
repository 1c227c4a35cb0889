// The angles whose sines and cosines --fp=algebraic takes as exact, in either stage.
#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace stagecraft::simplify {

/// Further out, 4 ulp of a float are no longer a small angle.
inline constexpr double most_quarter_turns = 1024;

/// If an angle is within 4 ulp of k·π/2, then k.
std::optional<int> quarter_turns_in(const llvm::APFloat& angle);

double sine_of_quarter_turns(int turns);

/// 0 for the symbol or LLVM intrinsic of a sine, and 1 for that of a cosine.
std::optional<int> phase_of_sine(llvm::StringRef function);

}  // namespace stagecraft::simplify
