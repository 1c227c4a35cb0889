// Whether a lambda leaves alone what it has captured by reference, so that a constant would serve it as well.
#pragma once

#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// A proof: true only if each use of the capture, and of the references and iterators made from it, ends in a read.
bool is_only_read_by_lambda(const Variable& capture);

/// Whether a local is only ever read or assigned by its name, so that no call can change it.
bool is_never_lent(const Function& function, const Variable& local);

enum class Access : std::uint8_t { Read, Write };
enum class Loan : std::uint8_t { None, ToLambda, Any };

/// Who gets an address by which to make that access to a local, or to a part of it.
Loan loan_of(const Function& function, const Variable& local, Access access);

}  // namespace stagecraft::front
