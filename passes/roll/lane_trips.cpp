#include "passes/roll/lane_trips.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <set>

#include "passes/ir/queries.h"

namespace stagecraft::roll {
using namespace ir;
namespace {

LaneTrips lane_obstacle(const Value& operation, std::string what) {
  LaneTrips result;
  result.obstacle = std::move(what);
  result.place = operation.place;
  return result;
}

LaneTrips if_alike(const Function& function, LaneTrips found) {
  std::erase_if(found.trips, [](const std::vector<ValueId>& trip) { return trip.empty(); });
  const auto has_same_type = [&](ValueId a, ValueId b) { return function.values[a].type == function.values[b].type; };
  const auto is_alike = [&](ValueId a, ValueId b) {
    const Value& x = function.values[a];
    const Value& y = function.values[b];
    return x.opcode == y.opcode && x.index == y.index && x.type == y.type &&
           std::ranges::equal(x.operands, y.operands, has_same_type);
  };
  for (const std::vector<ValueId>& trip : found.trips) {
    const std::vector<ValueId>& model = found.trips[0];
    const auto [own, other] = std::ranges::mismatch(trip, model, is_alike);
    if (own != trip.end() || other != model.end())
      return lane_obstacle(function.values[own != trip.end() ? *own : *other], "they do not all take the same steps");
  }
  return found;
}

/// The steps that are constants are taken off an address, and summed.
std::pair<ValueId, std::int64_t> start_and_distance(const Function& function, ValueId address) {
  std::int64_t distance = 0;
  for (bool is_in_row = true; is_in_row;) {
    const Value& step = function.values[address];
    if (step.opcode != Opcode::Offset && step.opcode != Opcode::ElementAddress) break;
    const llvm::APInt* index = constant_of(function, step.operands[1]);
    if (index == nullptr || index->isNegative() || !index->isIntN(31)) break;
    distance += index->getSExtValue();
    address = step.operands[0];
    is_in_row = step.opcode == Opcode::Offset;  // Further steps would count whole arrays.
  }
  return {address, distance};
}

}  // namespace

LaneMark lane_mark_of(const Module& module, const Value& operation) {
  if (operation.opcode != Opcode::Call) return LaneMark::None;
  return llvm::StringSwitch<LaneMark>(module.forms[operation.index].text)
      .Case("lanes begin", LaneMark::Begin)
      .Case("lanes trip", LaneMark::Trip)
      .Case("lanes end", LaneMark::End)
      .Default(LaneMark::None);
}

LaneTrips find_lane_trips(const Module& module, const Function& function, llvm::ArrayRef<ValueId> operations) {
  LaneTrips found;
  llvm::DenseMap<ValueId, std::size_t> trip_of;
  unsigned depth = 0;
  for (const ValueId id : operations) {
    ++found.length;
    const Value& operation = function.values[id];
    if (const LaneMark mark = lane_mark_of(module, operation); mark != LaneMark::None) {
      if (mark == LaneMark::Begin) ++depth;
      if (mark == LaneMark::Trip && depth == 1) found.trips.emplace_back();
      if (mark == LaneMark::End && --depth == 0) return if_alike(function, std::move(found));
      continue;
    }
    if (found.trips.empty()) return lane_obstacle(operation, "its start needs run-time work");
    if (operation.opcode == Opcode::Store && !is_volatile_access(module, function, operation)) {
      found.stores.push_back(id);
      continue;
    }
    if (has_effect(module, function, operation)) {
      return lane_obstacle(operation, operation.opcode == Opcode::Math
                                          ? "one may set errno; compile with -fno-math-errno"
                                          : "one has an effect");
    }
    if (!found.stores.empty() && reads_memory(module, operation))
      return lane_obstacle(operation, "one reads memory after another has written; read the inputs before the loop");
    for (const ValueId operand : operation.operands)
      if (const auto other = trip_of.find(operand); other != trip_of.end() && other->second != found.trips.size())
        return lane_obstacle(operation, "one needs a result of another; combine the results after the loop");
    trip_of[id] = found.trips.size();
    found.trips.back().push_back(id);
  }
  return lane_obstacle(function.values[operations.back()], "one branches at run time");
}

bool are_neighbours(const Function& function, llvm::ArrayRef<ValueId> addresses, std::size_t trips) {
  const std::size_t each = addresses.size() / trips;
  if (each == 0 || addresses.size() != each * trips) return false;
  llvm::DenseSet<std::pair<ValueId, std::int64_t>> taken;
  std::set<ValueId> starts;
  for (const auto [i, address] : llvm::enumerate(addresses)) {
    const auto [start, distance] = start_and_distance(function, address);
    if (!taken.insert({start, distance}).second ||
        (i >= each && start_and_distance(function, addresses[i - each]) != std::pair(start, distance - 1)))
      return false;
    starts.insert(start);
  }
  const auto count = [&](Opcode opcode) {
    return llvm::count_if(starts, [&](ValueId start) { return function.values[start].opcode == opcode; });
  };
  // No parameter points to a local.
  return starts.size() == 1 ||
         (count(Opcode::Parameter) <= 1 && count(Opcode::Parameter) + count(Opcode::SlotAddress) == std::ssize(starts));
}

}  // namespace stagecraft::roll
