// A static_ container that grows in a second-stage loop is named.
// flags: --max-variants 2000
#include <stagecraft/stage.h>
#include <vector>
using stage::static_;

STAGED int deepest(const char* text) {
  static_<std::vector<char>> open;  // error: open dyn --max-variants
  for (; *text != '\0'; ++text) {
    if (*text == '(') open.push_back(')');
    else if (!open.empty()) open.pop_back();
  }
  return static_cast<int>(open.size());
}
