// A batch that keeps number k of trip i at `k * count + i` may have thousands of such accesses: too many to compare in
// pairs.
#pragma once

#include "passes/dependence/accesses.h"

namespace stagecraft::dependence {

/// Where one pointer has many accesses that differ only by whole rows, and no access leaves its row, one of them stands
/// for all: two trips can meet only if they do so in it. Returns the accesses that are left to compare, and adds to
/// `needs` what that rests on.
std::vector<Access> one_of_like_rows(Nest& nest, const std::vector<Access>& accesses, Conditions& needs);

}  // namespace stagecraft::dependence
