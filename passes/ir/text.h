// The text form of the IR, for --emit=ir and for tests.
//
//   struct Range size 8 align 4 { low: int at 0, high: int at 32 }
//   global @0 "::level": int
//   table @1 "odd": const int[3] = {1, 3, 5}
//
//   entry "sum"(%a: const int* restrict, %n: int) -> long {
//     slot $range: Range                      // `align 64` may follow.
//   start:
//     %low: int* = field "low" $range
//     store %low, 0
//     jump loop(0, (long)0)
//   loop(%i: int, %total: long):
//     %1: bool = less %i, %n
//     branch %1, body, done
//   body:
//     %2: double = math "sqrt" 2.0
//     %3: int = call pure "f($0)" %2        // Or `reads`, or neither. `lvalue` may follow.
//     switch %3, 1: done, 2: done, loop(%3, %total)
//   done:
//     return %total
//   }
//
// `%i` and `%i.2` are both named "i"; `%1` has no name. `1` is an int, `2.0` a double, and other constants have a cast.
#pragma once

#include <string>
#include <string_view>

#include <optional>
#include "passes/ir/ir.h"

namespace stagecraft::ir {

std::string to_text(const Module& module);
std::string to_text(const Module& module, const Function& function);
std::string type_to_text(const TypeTable& types, TypeId type);
/// A constant without its cast, and back.
std::string number_to_text(const TypeTable& types, TypeId type, const llvm::APInt& bits);
std::optional<llvm::APInt> parse_number(const TypeTable& types, TypeId type, llvm::StringRef word);

/// Reads what `to_text` writes, which leaves out places, enumerators and what only C output needs. Does not verify.
/// Throws std::invalid_argument, with the line, where the text is malformed.
Module parse_module(std::string_view text);

}  // namespace stagecraft::ir
