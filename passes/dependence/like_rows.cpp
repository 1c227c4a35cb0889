#include "passes/dependence/like_rows.h"

#include <numeric>

namespace stagecraft::dependence {
namespace {

/// Fewer are compared in pairs, which may need less at run time.
constexpr std::size_t least_like_rows = 32;

/// The greatest length of which each access lies a multiple from the first.
std::optional<Polynomial> common_row_length(Nest& nest, llvm::ArrayRef<const Access*> accesses) {
  const Access& first = *accesses.front();
  Polynomial unit;
  std::int64_t units = 0;
  for (const Access* access : accesses) {
    if (access->block != first.block || access->size != first.size) return std::nullopt;
    const Polynomial distance = access->offset.value - first.offset.value;
    if (distance == 0) continue;
    if (units == 0) unit = distance.primitive();
    if (distance.primitive() != unit) return std::nullopt;
    units = std::gcd(units, distance.content());
  }
  return units != 0 && nest.is_invariant(unit) ? std::optional(unit * units) : std::nullopt;
}

bool lie_in_like_rows(Nest& nest, llvm::ArrayRef<const Access*> accesses, Conditions& needs) {
  const std::optional<Polynomial> length = common_row_length(nest, accesses);
  if (!length) return false;
  const Access& first = *accesses.front();
  Conditions own_needs;
  const auto start = nest.least(first.offset.value, first.block, own_needs);
  const auto end = nest.greatest(first.offset.value + first.size, first.block, own_needs);
  // A constant length would limit the trips, where pairs may prove any number of them apart.
  if (!start || !end || (length->constant() && !(*end - *start).constant()) ||
      !nest.require(*length - (*end - *start), own_needs))
    return false;
  needs.merge(own_needs);
  for (const Access* access : accesses) needs.insert(access->offset.needs.begin(), access->offset.needs.end());
  return true;
}

}  // namespace

std::vector<Access> one_of_like_rows(Nest& nest, const std::vector<Access>& accesses, Conditions& needs) {
  std::map<ir::ValueId, std::vector<const Access*>> by_root;
  for (const Access& access : accesses) by_root[access.root].push_back(&access);
  std::map<ir::ValueId, const Access*> chosen;
  for (const auto& [root, own] : by_root) {
    // A write must stand for the others, since reads are not compared with each other.
    const auto write = llvm::find_if(own, [](const Access* access) { return access->is_write; });
    if (root != ir::none && own.size() >= least_like_rows && write != own.end() && lie_in_like_rows(nest, own, needs))
      chosen[root] = *write;
  }
  std::vector<Access> left;
  for (const Access& access : accesses)
    if (const auto one = chosen.find(access.root); one == chosen.end() || one->second == &access)
      left.push_back(access);
  return left;
}

}  // namespace stagecraft::dependence
