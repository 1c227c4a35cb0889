// What a first stage asks of the engine. Internal: it changes with the tool.
#pragma once

namespace stage::engine {

using Word = unsigned;
using Size = decltype(sizeof 0);

/// Appends one operation to the current path. The engine does not look into it.
void emit(const Word* words, Size count) noexcept;

/// Returns twice, with true and later with false. The operation emitted last holds the condition.
bool branch() noexcept;

/// Ends the current path. The operation emitted last says how.
[[noreturn]] void end_path() noexcept;

/// Numbers a string of bytes by its contents. The numbers hold on all paths, and the bytes reach the translator.
Word intern(const void* bytes, Size count) noexcept;

/// Traces a function's body. It is given a copy of the bytes that the function was requested with.
using Body = void (*)(const void* statics);

/// The number of the second-stage function that `body` traces for these bytes. A new one is traced later, from the
/// state in which the first stage began. Entries are numbered first, in the order of their requests.
Word request_function(Body body, const void* statics, Size count) noexcept;

/// Defined by the two-stage program: requests each entry.
void request_entries();

/// Stops the first stage with an error at the user's current line.
[[noreturn]] void fail(const char* message) noexcept;

/// As a crash does: ends the path in a trap if a second-stage condition led here, and otherwise fails.
[[noreturn]] void fault(const char* message) noexcept;

/// Finds the heap block or the global that `pointer` points into, or just past. False if there is none.
bool find_object(const void* pointer, const void** begin, Size* size) noexcept;

/// Bracket an unrolled loop that may stay a loop instead. When the trips that emit something pass the budget for one
/// nest, the engine gives up on the function and reports the loops of the nest.
void enter_loop(Word loop) noexcept;
void begin_trip() noexcept;
void leave_loop() noexcept;

/// Bracket a loop or call whose unrolling or unfolding gains nothing. When what it emits passes a small budget, the
/// engine gives up on the function and reports it. False, and not to be left, if it is already inside the same one.
bool enter_budget(Word number) noexcept;
void leave_budget() noexcept;

/// Bracket code that has an alternative. If its paths do not meet again, the engine traces the function anew, and
/// this attempt is then false, and not to be left.
bool enter_attempt(Word number) noexcept;
void leave_attempt() noexcept;

/// Bracket the body of a second-stage `try`. Its first rehearsal gives the state that all the others must have.
void enter_try() noexcept;
void leave_try() noexcept;

/// Inside such a body it returns twice: first true, for a path that is to unwind to the handlers and traces nothing.
bool rehearse() noexcept;

/// Ends such a path, and does nothing on any other.
void reach_handlers() noexcept;

/// What the engine needs to know of a container's type in order to key it by value. See keyed.h.
struct ContainerType {
  Size size;
  bool (*is_small)(const void* object);
  void (*describe)(const void* object);  ///< Calls describe_bytes with all that makes up the value.
  void (*destroy)(void* object);
};

struct Container {
  const ContainerType* type = nullptr;
  void* object = nullptr;
  const Container* outer = nullptr;
  Size depth = 0;
};

/// Containers are removed in the reverse order of their addition.
void add_container(Container& container) noexcept;
void remove_container(const Container& container) noexcept;
void describe_bytes(const void* bytes, Size count) noexcept;

}  // namespace stage::engine
