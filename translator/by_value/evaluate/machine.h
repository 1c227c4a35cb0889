// The evaluator's own state, and its parts. docs/by-value.md explains how they work together.
//
// A function that reads or changes a State works on `*machine.state`, and writes to that state's block. Any of them
// may throw an Obstacle or a Retry.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <deque>

#include "translator/by_value/evaluate/decisions.h"
#include "translator/by_value/evaluate/evaluate.h"
#include "translator/by_value/write/addresses.h"

namespace stagecraft::by_value {

namespace limits {
inline constexpr std::uint64_t steps = 60'000'000;   ///< Instructions, over all tries.
inline constexpr std::size_t operations = 200'000;   ///< Of the second stage.
inline constexpr std::size_t idle_loop = 600;        ///< Operations of an unrolled loop that gains nothing.
inline constexpr std::size_t gaining_loop = 60'000;  ///< Those of one that does.
inline constexpr std::size_t unshared_loop = 2'000;  ///< Those of one whose variants repeat each other's code.
inline constexpr std::size_t idle_call = 300;        ///< Those of an unfolded call that gains nothing.
inline constexpr std::size_t loop_variants = 8192;   ///< States at one loop's header.
inline constexpr std::size_t paths_apart = 32;       ///< States at any other point.
inline constexpr std::size_t variables_of_object = 256;
inline constexpr std::size_t call_depth = 400;
inline constexpr std::uint64_t object_bytes = 1 << 24;
inline constexpr std::uint64_t slot_bytes = 1 << 14;  ///< Of what the plain build does not have on its stack.
inline constexpr std::uint64_t table_elements = 1 << 16;
}  // namespace limits

/// A path that has called `longjmp`.
struct LongJump {
  State state;
  std::int64_t landing;
  Value result;
};

/// A call of `setjmp`.
struct Landing {
  std::int64_t number;
  const llvm::CallBase* call;
  std::vector<Value> registers;
};

/// A call that is being unfolded.
struct Activation {
  const Routine& routine;
  Activation* caller;
  std::size_t depth;
  Key path;  ///< Of the chain of calls.
  Time start;
  Written written_before;
  std::size_t branches_before;
  std::vector<Value> arguments;
  std::size_t stack_size = 0;  ///< With its own objects.
  bool is_result_tested = false;
  bool stays_at_source_level = false;
  bool is_static = false;     ///< It is part of the initializer of a `static_`.
  Past past = Past::Nothing;  ///< At its start.
  std::optional<ObjectId> variadic_arguments = {};

  const llvm::CallBase* call = nullptr;  ///< The one that it is making.
  std::vector<Value> registers = {};     ///< While that is being unfolded.
  std::vector<State> returned = {};      ///< Their registers hold the result.
  std::vector<LongJump> long_jumps = {};
  std::vector<Landing> landings = {};
};

struct ActiveLoop {
  Key instance;
  Key site;
  Time start;
  bool is_unrolling;  ///< It is run trip after trip, which is for loops without run-time branches.
  std::size_t trips = 0;
  std::size_t fresh_reads = 0;  ///< Of known places that it had not read before.
  std::map<std::pair<const RoutineBlock*, Key>, unsigned> meetings = {};  ///< In its body, by their distinction.
  std::size_t operations_before = 0;
};

enum class GlobalKind : std::uint8_t {
  Unclassified,
  Code,      ///< A function or a label.
  Constant,  ///< Its contents are known.
  Named,     ///< A run-time variable that the entry can name.
  Scratch,   ///< Private, and proven to carry nothing from one use to the next.
  Promised,  ///< Private, and named by --scratch.
  Private,   ///< Only the initializer of a `static_` may use it.
};

struct Global {
  llvm::Constant* symbol;
  GlobalKind kind = GlobalKind::Unclassified;
  SharedObject initial = {};
  bool is_marked = false;    ///< On the command line.
  bool is_written = false;   ///< At build time, on some path.
  bool is_computed = false;  ///< `initial` is what the initializer of a lazy constant has made, or a block of that.
  bool is_given_up = false;  ///< That initializer cannot run at build time.
};

/// A `static const` local whose initializer is being followed.
struct LazyConstant {
  ObjectId variable;
  Time start;
  std::size_t operations_before;
  std::size_t depth;  ///< Of its function's activation.
};

/// What going back undoes, beside the states.
struct Progress {
  Tally tally;
  std::size_t stayed_calls = 0;
};

struct Machine {
  Machine(PlainProgram& program, const EvaluationRequest& request, ir::Module& module, ir::Function& function);

  PlainProgram& program;
  const EvaluationRequest& request;
  const llvm::DataLayout& layout;
  EntryScope scope;
  Writer writer;
  Addresses addresses;

  Decisions decisions;
  std::vector<Loss> losses = {{}};
  llvm::DenseMap<ValueId, Facts> facts;
  std::uint64_t steps = 0;
  Time clock = 0;
  Progress progress;
  std::vector<StayedCall> stayed_calls;  ///< Only the first `progress.stayed_calls` count.
  std::vector<Place> merges;
  std::map<std::uint32_t, unsigned> null_tests;  ///< How often each parameter has been tested.
  bool has_met_mark = false;
  std::map<Place, FallBack> fall_backs;
  bool could_fall_back = false;
  bool relies_on_point = false;  ///< A number has been read as in a locale whose decimal point is `.`.

  State* state = nullptr;
  Activation* activation = nullptr;
  Key context = 0;  ///< Of the chain of calls, and of the trip in each loop around them.
  std::vector<ActiveLoop> loops;
  std::optional<State>* unwound = nullptr;  ///< While cleanups are tried out: where the path goes that has run them.

  std::deque<Global> globals;
  std::optional<LazyConstant> lazy;
  llvm::DenseMap<const llvm::Constant*, std::uint32_t> global_numbers;
  llvm::DenseMap<const llvm::Constant*, Value> constants;
  llvm::DenseMap<const llvm::AllocaInst*, SharedObject> blank_locals;
  std::map<std::tuple<Key, ObjectId, std::uint64_t, std::uint64_t, TypeId>, ValueId> slots;
  llvm::DenseMap<std::pair<std::uint64_t, std::int64_t>, Time> last_reads;
  std::map<Location, llvm::StringRef> field_names;  ///< For the variables that parts of objects become.
  llvm::DenseSet<ValueId> guessed_variables;        ///< Those whose type no run-time value has decided.
  /// What decides whether the private globals that were taken for locals really are.
  llvm::SetVector<const llvm::Function*> called_functions;
  std::optional<Place> unseen_call;

  void focus(State& path) {
    state = &path;
    writer.block = path.block;
  }
  Time tick() { return ++clock; }
  /// Counts work that is worth this many instructions.
  void spend(std::uint64_t amount);
};

/// A path at the start of a block of the current routine.
struct Transfer {
  unsigned block;
  State state;
};

// constants.cpp
Value value_of(Machine& machine, const llvm::Value* scalar);
void append_leaves(Machine& machine, const llvm::Value* value, llvm::SmallVectorImpl<Value>& leaves);
void write_constant(Machine& machine, Contents& contents, std::uint64_t offset, const llvm::Constant& constant);
WrittenAs written_as(const llvm::Type* type);
unsigned width_of(const llvm::Type* scalar);
void set_result(Machine& machine, const llvm::Instruction& instruction, llvm::ArrayRef<Value> leaves);

// globals.cpp
ObjectId global_object(Machine& machine, const llvm::Constant& symbol);
GlobalKind kind_of_global(Machine& machine, ObjectId id);
/// Null unless the value is the address of a function.
llvm::Function* function_at(Machine& machine, const Value& pointer);
const SharedObject& initial_object(Machine& machine, ObjectId id);
void require_global_access(Machine& machine, ObjectId id, bool is_write);
/// Of a function, a constant, or a variable that has a name. A constant may be copied unless its identity is needed.
ValueId address_of_global(Machine& machine, ObjectId id, bool needs_identity);
/// Throws if a call that stays might use a private global that has become a local.
void check_private_globals(Machine& machine);

// lazy_constants.cpp
/// What a load gives if it asks whether such a constant has been set.
std::optional<Value> read_guard(Machine& machine, const llvm::LoadInst& load);
/// False unless it is one of the calls around the initializer of one.
bool perform_guarding(Machine& machine, const llvm::CallBase& call, llvm::StringRef symbol);
[[noreturn]] void give_up_lazy_constant(Machine& machine);

// objects.cpp
const Object& object_in(Machine& machine, const State& state, ObjectId id);
Object& object_to_write(Machine& machine, ObjectId id);
SharedObject make_object(Machine& machine, std::uint64_t size, Key site, std::uint64_t alignment);
const SharedObject& blank_local(Machine& machine, const llvm::AllocaInst& local);
/// After a call that may do anything.
void note_effect(Machine& machine);
/// These are for accesses through run-time pointers.
void note_runtime_load(Machine& machine);
void note_runtime_store(Machine& machine);

// slots.cpp
struct ByteRange {
  std::uint64_t begin;
  std::uint64_t end;
};
/// Before the address of an object becomes a run-time value. Goes back if a made-up one has been used.
void require_real_address(Machine& machine, const Object& object);
/// Gives the second stage a copy of the object, if need be.
void raise_presence(Machine& machine, ObjectId id, Presence presence);
/// Does that, and gives where the object begins as seen from the slot that holds the range, or else all of it.
Address slot_holding(Machine& machine, ObjectId id, Presence presence, std::optional<ByteRange> range);
void write_to_slots(Machine& machine, ObjectId id, std::uint64_t offset, const Contents& contents);
/// An object without a type is about to be indexed as an array of this one.
void suggest_element(Machine& machine, ObjectId id, llvm::Type* type);

// runtime_values.cpp
/// The same bits as a value of the second stage. A pointer's object gets exposed.
ValueId runtime_as(Machine& machine, const Value& value, TypeId type);
/// In the type that it has, if that is of the same kind as `like`, and otherwise in that.
ValueId runtime_like(Machine& machine, const Value& value, TypeId like);
/// A known pointer's object gets at least this presence. With a range, the address serves only to access that.
Address address_of(Machine& machine, const Value& pointer, Presence presence, std::optional<ByteRange> range = {});
/// For a read that does not depend on which copy of a constant it gets.
Address address_to_read(Machine& machine, const Value& pointer, std::optional<ByteRange> range = {});
/// The number of `unit`s that a pointer's offset and index come to, less `origin` bytes.
ValueId index_of(Machine& machine, const Value& pointer, std::int64_t origin, std::uint32_t unit);

// losses.cpp
LossId add_loss(Machine& machine, Loss loss);
/// For what is computed from these values.
LossId combined_loss(Machine& machine, llvm::ArrayRef<Value> operands);
/// A comparison counts as lost too if its other side is the base of a lost pointer, or has a few small values.
LossId loss_of_comparison(Machine& machine, const Value& left, const Value& right, unsigned width);
LossId loss_after_selecting(Machine& machine, LossId index);
/// Makes cursors of the places where the value was lost, and goes back. Returns if none may be one.
void regret(Machine& machine, LossId loss);
/// Likewise for the places within the innermost loop alone.
void regret_within_loop(Machine& machine, LossId loss);
/// Likewise where addresses in known data have met outside any loop's header, as the ways out of an interpreter do.
void regret_joined_address(Machine& machine, LossId loss);
/// Likewise for the index of a pointer whose object would have to be stored, unless that is a mere buffer.
void regret_index(Machine& machine, const Value& pointer);
/// Before a branch on a run-time value.
void note_runtime_branch(Machine& machine, const Value& condition);
void note_decision(Machine& machine);
void note_known_read(Machine& machine, const Value& pointer);

// facts.cpp
Facts facts_of(const Machine& machine, const State& state, const Value& value, unsigned width);
Facts facts_of(const Machine& machine, const Value& value, unsigned width);
/// Gives a number where the facts leave only one. They are kept for a value that is numbered `first_new` or later.
Value with_facts(Machine& machine, Value value, Facts facts, ValueId first_new);
/// The same with the facts that follow from an instruction's operands.
Value with_facts(Machine& machine, const llvm::Instruction& instruction, llvm::ArrayRef<Value> operands, Value result,
                 ValueId first_new);
/// Adds to one of the paths from a run-time branch what its condition has shown.
void note_outcome(Machine& machine, const llvm::BranchInst& branch, bool is_taken, State& path);
/// What branches have shown on all of these paths.
TestedRanges common_ranges(llvm::ArrayRef<State> paths);
bool has_shown(const State& path, const TestedRanges& ranges);

// integers.cpp, floats.cpp
Value integer_operation(Machine& machine, const llvm::BinaryOperator& operation, const Value& left, const Value& right);
Value compare_integers(Machine& machine, llvm::CmpInst::Predicate predicate, unsigned width, const Value& left,
                       const Value& right);
Value resize_integer(Machine& machine, const Value& value, unsigned from, unsigned to, bool is_signed);
/// As a C++ value of the type, which is at least as wide.
ValueId extended_integer(Machine& machine, const Value& value, unsigned width, bool is_signed, TypeId type);
Value floating_operation(Machine& machine, const llvm::Instruction& operation, llvm::ArrayRef<Value> operands);

// pointers.cpp
Value element_address(Machine& machine, const llvm::GEPOperator& address);
/// Integer arithmetic on addresses, where it needs no real address.
std::optional<Value> address_operation(Machine& machine, const llvm::BinaryOperator& operation, const Value& left,
                                       const Value& right);
/// A number to stand for a known pointer where most of its bits are dropped, as in a hash. Otherwise the value itself.
Value hashed_address(Machine& machine, const Value& value);
Value compare_pointers(Machine& machine, llvm::CmpInst::Predicate predicate, const Value& left, const Value& right);

// accesses.cpp
/// `address` is the operand that the pointer came from, if there is one. It may show which array is accessed.
Value load(Machine& machine, const Value& pointer, llvm::Type* type, const Access& access,
           const llvm::Value* address = nullptr);
void store(Machine& machine, const Value& pointer, llvm::Type* type, const Value& value, const Access& access,
           const llvm::Value* address = nullptr);
/// Throws if the pointer is a number.
void require_real_pointer(const Value& pointer);
/// Checks an access through a pointer without an index.
const Object& accessed_object(Machine& machine, const Value& pointer, std::uint64_t size, bool is_write);
/// Whether the pointer leads to an object that the evaluator keeps.
bool is_tracked(Machine& machine, const Value& pointer);
Value moved(Value pointer, std::int64_t bytes);

// copies.cpp
/// With `is_whole_object`, the source copies an object of the type that a run-time pointer has.
void copy_memory(Machine& machine, const Value& to, const Value& from, const Value& size, bool is_whole_object);
void set_memory(Machine& machine, const Value& to, const Value& byte, const Value& size);
Contents read_memory(Machine& machine, const Value& from, std::uint64_t size, bool is_whole_object, llvm::Type* like);
void write_memory(Machine& machine, const Value& to, const Contents& contents, bool is_whole_object);
/// Emits the stores. Undefined bytes are left as they are.
void write_out(Machine& machine, Address to, const Contents& contents, bool trusts_pointer);

// instructions.cpp
/// Any but a phi, a call or a terminator.
void execute(Machine& machine, const llvm::Instruction& instruction);

// blocks.cpp
/// Appends the paths that go on within the routine.
void run_block(Machine& machine, unsigned block, State state, std::vector<Transfer>& next);
/// Sets the phis of `to`.
Transfer take_edge(Machine& machine, State state, const llvm::BasicBlock* from, const llvm::BasicBlock* to);
void end_path(Machine& machine, ir::Exit exit);

// regions.cpp
struct RegionEnd {
  std::vector<Transfer> repeating;  ///< At the header, or at a shared block.
  std::vector<Transfer> leaving;
};
/// One trip of a loop, from its header or a shared block; or without a loop, the rest of the routine.
RegionEnd run_region(Machine& machine, const llvm::Loop* loop, unsigned start, std::vector<State> states);

// loops.cpp
void run_loop(Machine& machine, const llvm::Loop& loop, std::vector<State> states, std::vector<Transfer>& next);
/// Paths with this distinction meet at a block. Goes back to share the block if many trips of its loop have done that.
void note_meeting(Machine& machine, const RoutineBlock& block, Key distinction);

// distinctions.cpp
/// Equal for the states that may meet at the start of a block.
Key distinction_of(Machine& machine, const State& state, unsigned block);
/// Orders the variants of a loop, so that a cursor's earlier places come first.
std::int64_t rank_of(Machine& machine, const State& state, unsigned block);
/// Decides that what makes the most of these states differ no longer counts. Gives the time to go back to, if it can.
std::optional<Time> merge_most_varied(Machine& machine, llvm::ArrayRef<const State*> states, unsigned block,
                                      Time start);
/// Likewise for the counters in which the states differ, if they differ in nothing else.
std::optional<Time> merge_counters(Machine& machine, llvm::ArrayRef<const State*> states, unsigned block, Time start);

// covers.cpp
/// Extends a generalization of `base` to `other`. Returns whether that has changed it.
bool widen(Machine& machine, Generalization& general, unsigned block, const State& base, const State& other);
bool absorb(Machine& machine, Cover& cover, const Value& value);
/// Weakens the facts of a variable until they hold of this value too. Returns whether they did not.
bool absorb_facts(Machine& machine, Cover& cover, const State& state, const Value& value, bool is_late);
/// Undefined for a pointer to what is gone.
Value unless_dangling(const State& state, Value value);

// joins.cpp
/// Makes one state of those that may meet.
std::vector<State> meet(Machine& machine, unsigned block, std::vector<State> states);
/// Widens until it covers all the states, and gives their objects the presence that it asks for. The first is the base.
void settle(Machine& machine, Generalization& general, unsigned block, llvm::MutableArrayRef<State> states);
/// The same for a state that comes late. Returns whether the generalization covered it already.
bool settle_late(Machine& machine, Generalization& general, unsigned block, const State& base, State& state);
/// The general state, in a new block that has an argument for each variable. `loop` is 0 unless it is at a header.
State general_state(Machine& machine, const Generalization& general, const State& base, Key loop);
void jump_to(Machine& machine, const Generalization& general, State& from, ir::BlockId target);

// calls.cpp
/// Gives the paths that come back, with the result set.
std::vector<State> perform_call(Machine& machine, const llvm::CallBase& call, State state);

// activations.cpp
/// Runs the routine of an activation on its arguments, and leaves there the paths that return or jump out of it.
void run_activation(Machine& machine, Activation& activation, State state);
void perform_setjmp(Machine& machine, const llvm::CallBase& call);
void perform_longjmp(Machine& machine, const llvm::CallBase& call);
void start_variadic_list(Machine& machine, const Value& list);

// staying_calls.cpp
bool can_stay(Machine& machine, const llvm::Function& callee);
/// Emits the call. The callee is null if it is a run-time value. False if it does not return.
bool keep_call(Machine& machine, const llvm::CallBase& call, const llvm::Function* callee, const Obstacle* why);

/// The form of a call, with its operands. The first `skipped` arguments are not passed.
ir::Form write_call(Machine& machine, const llvm::CallBase& call, const NamedFunction& named,
                    std::vector<ValueId>& operands, unsigned skipped);

// throwing.cpp
/// Whether a call is part of a `throw` that `perform_throwing` can write.
bool is_throwing(Machine& machine, const llvm::CallBase& call);
/// False if the path ends.
bool perform_throwing(Machine& machine, const llvm::CallBase& call);

// standard_names.cpp
/// A standard function, or else one that the entry's file declares.
std::optional<NamedFunction> named_function(Machine& machine, const llvm::Function& callee);
bool perform_errno_location(Machine& machine, const llvm::CallBase& call);
/// What a load gives if it reads `stdout` or the like, which no other file need declare.
std::optional<Value> standard_stream(Machine& machine, const llvm::LoadInst& load);
bool is_errno(const Machine& machine, const Value& pointer);

// fall_backs.cpp
/// Whether the path may go on in the entry as it is written. Ask only where that would help.
bool can_fall_back(Machine& machine, Past past);
/// Ends a path in that way, after the first `length` operations of its block.
void fall_back(Machine& machine, ir::BlockId block, std::size_t length, FallBack reason);
/// Lets each path fall back as soon as it is sure to. Throws if all do.
void finish_fall_backs(Machine& machine);

// unwinding.cpp
/// Throws unless an exception from the current call would leave the entry with nothing done on the way.
void require_idle_unwinding(Machine& machine);

// intrinsics.cpp
/// False if the path ends.
bool perform_intrinsic(Machine& machine, const llvm::IntrinsicInst& call);

// library.cpp, mathematics.cpp
/// The model of a library function, if it has one and all that the call gives it to read is known. Otherwise null.
llvm::Function* model_for(Machine& machine, const llvm::CallBase& call, const llvm::Function& callee);
/// For a function without a body. False if it has to be called at run time.
bool perform_library_call(Machine& machine, const llvm::CallBase& call, const llvm::Function& callee);
bool perform_mathematics(Machine& machine, const llvm::CallBase& call, llvm::StringRef name);
/// Emits the <cmath> function with this name for `double`, if the passes know it.
std::optional<Value> runtime_mathematics(Machine& machine, const llvm::CallBase& call, llvm::StringRef name);

}  // namespace stagecraft::by_value
