// The first stage. Running it generates the second.
#include "specialize.cpp"

#include <stagecraft/first_stage.h>

void stage::engine::request_entries() {}
