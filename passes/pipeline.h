// From the graph that the first stage traced to the text of the second stage.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include <functional>
#include "passes/ir/ir.h"
#include "passes/support/diagnostic.h"

namespace stagecraft {

enum class Control : std::uint8_t { Structured, Sese, Goto };

struct PassOptions;

struct NamedPass {
  std::string name;
  std::string summary;
  std::function<void(ir::Module&, const PassOptions&, Diagnostics&)> run;
  bool is_analysis = false;
};

struct PassOptions {
  Control control = Control::Structured;
  bool algebraic = false;  ///< --fp=algebraic
  bool roll = true;        ///< --roll=auto
  bool parallel = false;
  bool explain = false;
  bool narrow_types = false;                 ///< For --emit=c.
  bool verify = false;                       ///< Runs the verifier after each pass.
  std::vector<NamedPass> added_passes = {};  ///< Those of plug-ins.
};

struct PassTimes {
  double analyses = 0;  ///< Seconds in range and dependence analysis, and in simplifying what they changed.
};

/// Runs the passes of registry.h over every function, in their usual order.
PassTimes optimize(ir::Module& module, const PassOptions& options, Diagnostics& diagnostics);

struct EmitOptions {
  std::set<std::string> reserved_names;  ///< Macros, and names that a local must not hide.
  bool helpers_inside = false;           ///< Declares helper functions in the body, where nothing can go before it.
  bool line_marks = false;               ///< Writes `#line` before each statement.
  /// Writes `/*form 12*/` before and `/*end*/` after the text of each form that has callees.
  bool marks_forms = false;
  std::set<std::string> given_types = {};  ///< Local types that the body must not declare.
};

struct EmittedEntry {
  std::string helpers;             ///< Functions to put before the entry's declaration.
  std::string body;                ///< From `{` to `}`, a statement a line, indented by two spaces a level.
  std::vector<ir::PlaceId> lines;  ///< Where each line of the body came from.
  std::set<std::string> headers;   ///< Standard headers that the text needs, such as "cmath".
  std::set<std::string> warnings;  ///< Those that the body's constants would draw, such as "-Wdiv-by-zero".
};

/// The C++ text of an entry of an optimized module.
EmittedEntry emit_cpp(const ir::Module& module, std::size_t entry, const PassOptions& options, const EmitOptions& emit);

/// A whole optimized module as self-contained C11. What C cannot express is an InputError.
std::string emit_c(const ir::Module& module, const PassOptions& options);

/// The same as CUDA, for the host and the device, with a kernel for each entry whose outer loop is proven parallel.
std::string emit_cuda(const ir::Module& module, const PassOptions& options, Diagnostics& diagnostics);

/// The graphs of an optimized module for Graphviz, with their regions as clusters.
std::string emit_cfg(const ir::Module& module, const PassOptions& options);

}  // namespace stagecraft
