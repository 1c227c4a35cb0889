// Signs, in the second stage that source-level staging has made, that known data has gone unused.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::by_value {

struct Evidence {
  struct Call {
    Place place;
    std::string callee;
  };

  std::vector<Call> calls;              ///< Those that get known data, but for the standard library's.
  bool has_moved_object = false;        ///< A struct with known parts is in the second stage as a whole.
  bool has_table_dispatch = false;      ///< A loop branches on what it reads from a constant table.
  bool has_matrices = false;            ///< Eigen does some of its work at run time,
  bool has_known_matrices = false;      ///< and gets known data for that.
  bool has_pragma = false;              ///< Staging by value would lose it.
  std::set<std::string> staying_names;  ///< Of all functions and classes that it calls or constructs.

  bool suggests_gain() const { return !calls.empty() || has_moved_object || has_table_dispatch; }
};

/// Of an optimized entry, with the second-stage functions that it reaches.
Evidence find_evidence(const ir::Module& module, const ir::Function& entry);

/// The size of an entry in the same sense, and how much of that only serves to keep or look up its own data.
struct Weight {
  std::size_t operations = 0;
  std::size_t arithmetic = 0;  ///< Floating sums, products and quotients.
  std::size_t branches = 0;
  std::size_t overhead = 0;  ///< Loops, switches, calls, and accesses to slots and tables.
};

Weight weigh(const ir::Module& module, const ir::Function& entry);

}  // namespace stagecraft::by_value
