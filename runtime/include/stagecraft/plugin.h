// What a plug-in sees of the tool. A plug-in is a shared library that adds passes or back ends; see docs/plugins.md.
// Only plain data and virtual functions cross, so any compiler for this machine can build one, with no other header.
#pragma once

namespace stage::plugin {

/// A parameter, a constant, an argument of a block, or an operation. It means something only in its function.
enum class Value : unsigned {};
/// Block 0 is the start of its function.
using Block = unsigned;

/// A copy, which later changes of the function do not affect. Like all texts, it lasts until the plug-in returns.
template <class T>
struct List {
  const T* items = nullptr;
  unsigned size = 0;

  const T* begin() const { return items; }
  const T* end() const { return items + size; }
  const T& operator[](unsigned index) const { return items[index]; }
};

/// Control goes to `target`, whose arguments get these values.
struct Edge {
  Block target = 0;
  List<Value> arguments;
};

/// How a block ends.
struct Exit {
  const char* kind = "";  ///< "jump", "branch", "switch", "return", "unreachable" or "trap".
  List<Value> operands;   ///< What is tested or returned, if anything, and then a switch's cases.
  List<Edge> edges;       ///< Of a branch: true, false. Of a switch: one for each case, and then the default.
};

/// One function of the second stage, in SSA form. Opcodes and types are spelled as `--emit=ir` prints them. A wrong
/// argument throws through the plug-in, and ends in an error that names it.
class Function {
 public:
  virtual const char* name() const = 0;
  virtual bool is_entry() const = 0;
  virtual const char* result_type() const = 0;
  virtual List<Value> parameters() const = 0;

  virtual unsigned block_count() const = 0;
  virtual List<Value> arguments(Block block) const = 0;
  virtual List<Value> operations(Block block) const = 0;
  virtual Exit exit(Block block) const = 0;

  /// Such as "add" or "load". Values in no block are "constant", "string", "parameter", "slot" and "global".
  virtual const char* opcode(Value value) const = 0;
  virtual const char* type(Value value) const = 0;
  virtual List<Value> operands(Value value) const = 0;
  /// The source's name for it, which may be empty, and need not be unique.
  virtual const char* name(Value value) const = 0;
  /// A constant's number; a string; the name of a field, a global, or the function that "math" or "call_function"
  /// calls; the C++ of a "call", with $0 and $1 for its operands. Otherwise empty.
  virtual const char* text(Value value) const = 0;

  /// `number` is written as `text` gives it.
  virtual Value constant(const char* type, const char* number) = 0;
  /// A new operation, just before `next`. It may be arithmetic, a comparison, "convert", "select", "offset", "load" or
  /// "store", or "math" with the function's name in `text`. Its type is a builtin one, or that of some value.
  virtual Value insert(Value next, const char* opcode, const char* type, List<Value> operands, const char* text) = 0;
  /// Once the pass has returned, `old_value` is gone, and `new_value` stands in all its uses.
  virtual void replace(Value old_value, Value new_value) = 0;

  /// Stops the tool with an error at the line that the value comes from.
  [[noreturn]] virtual void refuse(Value value, const char* message) const = 0;

 protected:
  ~Function() = default;
};

class Output {
 public:
  virtual void write(const char* text) = 0;

 protected:
  ~Output() = default;
};

class Registry {
 public:
  /// `run` gets each function after the first clean-up. It must keep what the function does.
  virtual void add_pass(const char* name, const char* summary, void (*run)(Function& function)) = 0;
  /// For `--emit=NAME`. `emit` gets the entries, and then the functions that they call.
  virtual void add_back_end(const char* name, void (*emit)(List<const Function*> functions, Output& out)) = 0;

 protected:
  ~Registry() = default;
};

}  // namespace stage::plugin

/// A plug-in defines this. The number changes whenever this header does, so that an older plug-in is refused.
extern "C" [[gnu::visibility("default")]] void stagecraft_plugin_1(stage::plugin::Registry& registry);
