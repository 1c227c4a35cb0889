// What the engine and the translator agree on: the tables that the join pass makes, and the engine's two outputs.
#pragma once

#include <cstddef>
#include <cstdint>

namespace stage::engine::protocol {

/// The command line of a first stage.
enum Argument : std::uint8_t { TraceFile = 1, ReportFile, MaxOperations, MaxVariants, TimeoutMilliseconds, Arguments };

/// The trace is a stream of words. An operation is its count of words, its site, and the words. Any other record is
/// one of these tags and one argument. A position counts words from the start of the stream.
enum class Tag : std::uint32_t {  // NOLINT(performance-enum-size): it is a word of the stream.
  Function = 0xffffff00,          ///< The next function begins.
  Branch,                         ///< The path for true follows.
  Resume,                         ///< The path for false follows, of the latest branch that lacks one.
  Jump,                           ///< To this position.
  End,
  Trap,
  Interned,  ///< This many bytes follow, padded to whole words.
  LongLoop,  ///< This loop is too long to unroll.
  Discard,   ///< The function so far is void, and follows again.
};

/// Is added to the argument of a LongLoop for a loop or call that gains nothing, and has passed its budget.
inline constexpr std::uint32_t over_budget = 1U << 30;
/// That budget, in traced operations. Each access, copy and name counts, so it comes to a few hundred operators.
inline constexpr std::uint32_t operation_budget = 1200;

/// The report is a stream of records: an Item, a count of bytes, and the bytes. Those from Site on describe the next
/// Trap, Failure or Effect.
enum class Item : std::uint8_t {
  Finished,
  MetWorld,  ///< A licence has been used, or output written, so another run might not do the same.
  FileRead,  ///< Its path. It may be a directory that was listed, or a file that was missing.
  Trap,      ///< A Cause.
  Failure,   ///< A Cause.
  Effect,    ///< An Effect.
  Site,      ///< Of the latest traced call.
  Text,
  TypeName,       ///< Mangled.
  Number,         ///< 64 bits.
  Stack,          ///< Addresses of instructions, innermost first. A timeout gives several samples.
  Condition,      ///< A Count: a site, and which way the path went there. The latest comes first.
  VariableCount,  ///< A Count: a variable, and how many values it was seen to take.
  BranchCount,    ///< A Count: a site, and how many branches it made.
};

/// A Stack is cut off after so many frames.
inline constexpr std::uint32_t deepest_stack = 256;

struct Count {
  std::uint32_t subject;
  std::uint32_t count;
};

enum class Cause : std::uint8_t {
  Message,        ///< Text says it all.
  Crash,          ///< Text says how.
  Exception,      ///< TypeName, and Text if it has a what().
  MissingSymbol,  ///< Number says which.
  StackOverflow,
  Timeout,
  Operations,
  Variants,
  LibraryPaths,  ///< One call of a library made far more branches than any one path takes.
  Functions,
  Snapshots,  ///< The engine's own memory.
};

/// What running code may do beyond its own stack and heap. Each includes those before it.
enum class Licence : std::uint32_t {  // NOLINT(performance-enum-size): the guard's code stores it as a word.
  None,
  Locale,   ///< Read the locale, for a value that a `static_` needs.
  Object,   ///< Use a library's state and read files, for a `static_` object that is used or destroyed.
  Promise,  ///< Anything, for the initializer of a `static_`.
};

/// For which values of one argument a function gives the same in every locale.
enum class LocaleTest : std::uint32_t {  // NOLINT(performance-enum-size): likewise.
  Never,
  Character,
  Case,
  Integer,
  Decimal,
  Format,
};

/// The guard has ended a path.
struct Effect {
  Licence needed;
  std::uint32_t initializing;  ///< The number, from 1, of the global whose initializer was running, or 0.
};

/// The linker puts each symbol that is defined nowhere at an unmapped address of its own.
inline constexpr std::uintptr_t missing_symbols = 0x70000000;
inline constexpr std::uintptr_t missing_symbol_size = 0x10000;
inline constexpr std::uintptr_t max_missing_symbols = 0xf00;

/// Is added to the number in `stage_site` for a call of a library.
inline constexpr std::uint32_t library_site = 1U << 31;

inline constexpr std::uint32_t no_variable = ~0U;

/// A local object of a function that keeps them on the data stack.
struct FrameObject {
  std::uint32_t variable;
  std::uint32_t offset;
  std::uint32_t size;
};

/// Its FrameObjects follow it.
struct FrameLayout {
  std::uint32_t size;
  std::uint32_t alignment;
  std::uint32_t objects;
};

/// A local that only a pointer could still read, or, if it is a keyed container, its destructor.
struct UnreadObject {
  std::uint32_t offset;
  std::uint32_t size;
  std::uint32_t is_container;
};

/// The variable of each word follows it, and then its UnreadObjects.
struct JoinSite {
  std::uint32_t number;
  std::uint32_t is_in_cycle;
  std::uint32_t words;  ///< Of the live values, each as wide as a pointer.
  std::uint32_t unread_objects;
};

/// An entry of `stage_globals`, which ends with a null one.
struct Global {
  const char* begin;
  std::size_t size;
};

}  // namespace stage::engine::protocol
