// Finds the trips of a loop under stage::side_by_side(), and checks that they can run side by side.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>
#include <string>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::roll {

/// Each is a Call with any effects, whose form the first stage writes.
enum class LaneMark : std::uint8_t { None, Begin, Trip, End };

LaneMark lane_mark_of(const ir::Module& module, const ir::Value& operation);

struct LaneTrips {
  /// Like operations, without effects, and none with an operand from another trip.
  std::vector<std::vector<ir::ValueId>> trips;
  std::vector<ir::ValueId> stores;  ///< Of all trips, in order. They may wait until the end.
  std::size_t length = 0;           ///< Up to the end mark, and with it.
  std::string obstacle;             ///< Unless it is empty, the rest has no use.
  ir::PlaceId place = 0;            ///< Of the obstacle.
};

/// `operations` are the rest of a block, from a Begin on. The marks of inner loops are passed over.
LaneTrips find_lane_trips(const ir::Module& module, const ir::Function& function,
                          llvm::ArrayRef<ir::ValueId> operations);

/// Whether the addresses are proven to be those of different elements, and each trip's are one past those of the trip
/// before. They come trip after trip. Stores to them may be done in any order, and a vector at a time.
bool are_neighbours(const ir::Function& function, llvm::ArrayRef<ir::ValueId> addresses, std::size_t trips);

}  // namespace stagecraft::roll
