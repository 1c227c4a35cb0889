#include "passes/simplify/quarter_turns.h"

#include <cmath>
#include <numbers>
#include <string>

namespace stagecraft::simplify {

std::optional<int> quarter_turns_in(const llvm::APFloat& angle) {
  constexpr int max_ulps = 4;
  llvm::APFloat rough = angle;
  bool loses_information = false;
  rough.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &loses_information);
  const double turns = std::round(rough.convertToDouble() / (std::numbers::pi / 2));
  if (std::isnan(turns) || std::abs(turns) > most_quarter_turns) return {};

  const llvm::fltSemantics& wide = llvm::APFloat::IEEEquad();
  llvm::APFloat low =
      llvm::APFloat(wide, "1.57079632679489661923132169163975144") * llvm::APFloat(wide, std::to_string(turns));
  low.convert(angle.getSemantics(), llvm::APFloat::rmNearestTiesToEven, &loses_information);
  llvm::APFloat high = low;
  for (int ulp = 0; ulp < max_ulps; ++ulp) {
    low.next(/*nextDown=*/true);
    high.next(/*nextDown=*/false);
  }
  return low <= angle && angle <= high ? std::optional(static_cast<int>(turns)) : std::nullopt;
}

double sine_of_quarter_turns(int turns) {
  constexpr double exact[] = {0, 1, 0, -1};
  return exact[static_cast<unsigned>(turns) % 4];
}

std::optional<int> phase_of_sine(llvm::StringRef function) {
  if (function.consume_front("llvm."))
    function = function.split('.').first;
  else if (!function.consume_back("f"))
    function.consume_back("l");
  if (function != "sin" && function != "cos") return {};
  return function == "cos" ? 1 : 0;
}

}  // namespace stagecraft::simplify
