// C does not know where a base class lies, so it cannot convert a pointer to one.
// flags: --emit=c
#include <stagecraft/stage.h>

struct Header {
  long kind;
};
struct Body {
  int size;
};
struct Message : Header, Body {};

STAGED int size_of(Message* message) {
  Body* body = message;  // error: C cannot express the class 'Message'
  return body->size;
}
