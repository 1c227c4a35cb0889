// Turns the operations that a first stage traced on its variables into SSA.
#pragma once

#include "passes/ir/ir.h"
#include "translator/run/first_stage.h"

namespace stagecraft {

/// Needs the module of the two-stage program that gave the trace. Gives each entry its body, and adds the other
/// functions, the globals and the tables. The result passes the verifier.
void build_ir(Trace trace, ir::Module& module);

}  // namespace stagecraft
