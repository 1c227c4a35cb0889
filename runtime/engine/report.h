// Tells the translator what went wrong and where, in the records that protocol.h describes.
#pragma once

#include <string_view>

#include "runtime/engine/protocol.h"
#include "runtime/engine/support.h"

namespace stage::engine::report {

void open(int file);

void write_text(protocol::Item item, std::string_view bytes);

template <class T>
void write(protocol::Item item, const T& value) {
  write_text(item, {reinterpret_cast<const char*>(&value), sizeof value});
}

struct CallStack {
  std::uint64_t addresses[protocol::deepest_stack] = {};
  Size size = 0;

  void capture();
  void write() const;
};

/// Writes the current site and the second-stage conditions that led here.
void write_path();

/// Ends the process. A failure's details are written first.
[[noreturn]] void finish();
[[noreturn]] void fail(protocol::Cause cause);
[[noreturn]] void fail(protocol::Cause cause, const CallStack& stack);

/// Ends the path, which was about to do `what`.
[[noreturn]] void effect(protocol::Effect effect, std::string_view what);
/// Ends the path in a trap if a second-stage condition led here, and otherwise fails.
[[noreturn]] void trap_or_fail(protocol::Cause cause, std::string_view text);

}  // namespace stage::engine::report
