// flags: --emit=c
#include <stagecraft/stage.h>

#include <string>

STAGED int length(const std::string& text) {
  return static_cast<int>(text.size());  // error: C cannot express size()
}
