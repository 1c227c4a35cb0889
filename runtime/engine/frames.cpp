#include "runtime/engine/frames.h"

#include "runtime/engine/heap.h"
#include "runtime/engine/memory.h"
#include "runtime/engine/report.h"

// The join pass puts each function that uses the data stack in this section.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char __start_stage_framed[], __stop_stage_framed[];
extern "C" const stage::engine::protocol::Global stage_globals[];

namespace stage::engine::frames {
namespace {

constexpr Size max_depth = layout::machine_stack_size / 16;

struct DataStack {
  char* top;
  Size depth;
  Activation activations[max_depth];
};

struct Frames {
  DataStack* stack = nullptr;
  std::uint64_t serial = 0;
};
STAGE_UNTRACKED Untracked<Frames> frames;

char* push_bytes(Size size, Size alignment) {
  const std::uintptr_t begin = round_up(address_of(frames.stack->top), alignment);
  if (size > layout::data_stack + layout::data_stack_size - begin) report::fail(protocol::Cause::StackOverflow);
  frames.stack->top = pointer_to(begin + size);
  return pointer_to(begin);
}

void pop_bytes(char* top) {
  std::memset(top, 0, frames.stack->top - top);
  frames.stack->top = top;
}

void pop_activation() { pop_bytes(frames.stack->activations[--frames.stack->depth].previous_top); }

}  // namespace

void create() {
  memory.state.track(reserve(layout::data_stack_size, layout::data_stack), layout::data_stack_size);
  frames.stack = reinterpret_cast<DataStack*>(reserve_books(sizeof(DataStack)));
  // Code that runs off the front of the first object finds zeros.
  frames.stack->top = pointer_to(layout::data_stack + Tracker::line_size);
}

std::uint64_t latest_serial() { return frames.serial; }

Activation& resume(const char* base) {
  while (active().back().base != base) pop_activation();
  return active().back();
}

std::span<Activation> active() { return {frames.stack->activations, frames.stack->depth}; }

// The join pass calls these.
extern "C" {

char* stage_enter_frame(const protocol::FrameLayout* layout, const char* return_address, const char* machine_frame) {
  const char* foreign_stack = active().empty() ? nullptr : active().back().foreign_stack;
  if (return_address < __start_stage_framed || return_address > __stop_stage_framed) foreign_stack = machine_frame;
  char* const previous_top = frames.stack->top;
  char* const base = push_bytes(layout->size, layout->alignment);
  frames.stack->activations[frames.stack->depth++] = {++frames.serial, base, previous_top, layout, foreign_stack};
  return base;
}

void stage_resume_frame(const char* base) { resume(base); }

void stage_hold_values(const char* base, const MachineWord* values, Size count) { resume(base).held = {values, count}; }

void stage_leave_frame(const char* base) {
  resume(base);
  pop_activation();
}

char* stage_push_bytes(Size size, Size alignment) { return push_bytes(size, alignment); }
void stage_pop_bytes(char* top) { pop_bytes(top); }

}  // extern "C"

}  // namespace stage::engine::frames

namespace stage::engine {

bool find_object(const void* pointer, const void** begin, Size* size) noexcept {
  const auto found_in = [&](const char* object, Size object_size) {
    if (address_of(pointer) - address_of(object) > object_size) return false;
    *begin = object;
    *size = object_size;
    return true;
  };
  if (heap::contains(address_of(pointer))) {
    const heap::Slot slot = heap::slot_of(address_of(pointer));
    return slot.is_used() && found_in(slot.begin, slot.size());
  }
  for (const frames::Activation& activation : frames::active())
    for (const protocol::FrameObject& object : activation.objects())
      if (found_in(activation.base + object.offset, object.size)) return true;
  for (const protocol::Global* global = stage_globals; global->begin != nullptr; ++global)
    if (found_in(global->begin, global->size)) return true;
  return false;
}

}  // namespace stage::engine
