// Eigen's operations in the two-stage program. stages/eigen.cpp has decided where each runs.
#pragma once

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {

/// An operand with Crossing::Cells: a copy, unless a reference is wanted.
Text print_cells(Body& body, const Expr& operand);

/// An assignment between cells and a second-stage matrix that takes its size from them. Nothing for any other call.
std::optional<Text> print_sized_assignment(Body& body, const Expr& call);

/// A type that is written in a callee's name. An operation on cells gives it cells too.
const Type* shape_in_callee(Body& body, const Expr& call, const Type* written);

/// A local or parameter that holds an expression on cells, whose exact type only the compiler knows.
std::optional<std::string> deduced_declaration(const Binding& binding, const std::string& name);

}  // namespace stagecraft::front
