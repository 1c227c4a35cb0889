// Random functions with objects are compiled and run beside twins that only report each birth and death.
#include <doctest/doctest.h>

#include <random>

#include "passes/ir/builder.h"
#include "passes/ir/text.h"
#include "passes/ir/uses.h"
#include "passes/ir/verify.h"
#include "passes/pipeline.h"
#include "tests/unit/passes/check_program.h"
#include "tests/unit/passes/random_function.h"

namespace stagecraft::ir {
namespace {

constexpr const char* objects_prelude = R"(
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <utility>
unsigned history;
int failures;
int note(int event) { return static_cast<int>((history = (history + event) * 2654435761U + 1) >> 20); }
struct Noisy {
  int id;
  explicit Noisy(int number) : id(number) { note(id); }
  Noisy(const Noisy&) = delete;
  ~Noisy() { note(-id); }
};
void take(Noisy&& object) { note(object.id); }
void take(std::string&& text) { note(text[0]); }
void check(const char* name, int (*twin)(), int (*function)()) {
  for (unsigned start = 0; start < 24; ++start) {
    history = start;
    const int result = twin();
    const unsigned expected = std::exchange(history, start);
    if (function() != result || history != expected) failures += std::printf("%s differs\n", name);
  }
}
)";

class ObjectProgram {
 public:
  ObjectProgram(std::uint64_t seed, bool is_twin) : random_(seed), is_twin_(is_twin) {}

  Module generate() {
    sequence(3);
    leave_function();
    remove_unreachable_blocks(function_);
    verify(module_);
    return std::move(module_);
  }

 private:
  struct Object {
    ValueId id = none, address = none;
    ValueId characters = none;  ///< Of a string.
    bool is_noisy = false;
  };

  struct Loop {
    BlockId header = none, after = none;
    std::size_t objects = 0;
  };

  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }

  ValueId form(Opcode opcode, TypeId type, const char* text, llvm::ArrayRef<ValueId> operands) {
    return builder_.append(block_, opcode, type, operands, intern_form(module_, {.text = text}));
  }
  ValueId note(ValueId event) { return form(Opcode::Call, builtin::Int, "note($0)", {event}); }
  ValueId coin() { return form(Opcode::Call, builtin::Bool, "note(0) % 3 != 0", {}); }

  Object construct(const char* name) {
    Object object{.id = builder_.integer(builtin::Int, 1 + below(100)), .is_noisy = below(2) == 0};
    if (is_twin_) {
      if (object.is_noisy) note(object.id);
      return object;
    }
    const TypeId type = module_.types.named(TypeKind::Record, object.is_noisy ? "Noisy" : "std::string");
    module_.types.definition(type).is_trivial = false;
    object.address = builder_.add_slot(type, intern_text(module_, name));
    form(Opcode::Construct, builtin::Void, object.is_noisy ? "Noisy($0)" : "std::string(40, $0)",
         {object.address, object.id});
    return object;
  }

  void declare() {
    Object object = construct("object");
    const TypeId text = module_.types.pointer_to(builtin::Char);
    if (!is_twin_ && !object.is_noisy) object.characters = form(Opcode::Call, text, "$&0.data()", {object.address});
    alive_.push_back(object);
  }

  void use(const Object& object) {
    if (is_twin_)
      note(object.id);
    else if (object.is_noisy)
      form(Opcode::Call, builtin::Int, "note($&0.id)", {object.address});
    else
      form(Opcode::Call, builtin::Int, "note(*$0)", {object.characters});
  }

  void destroy(const Object& object) {
    if (!is_twin_) builder_.append(block_, Opcode::Destroy, builtin::Void, {object.address});
    if (is_twin_ && object.is_noisy) form(Opcode::Call, builtin::Int, "note(-$0)", {object.id});
  }

  void destroy_down_to(std::size_t count) {
    const bool is_backward = below(12) != 0;
    for (std::size_t i = count; i < alive_.size(); ++i)
      destroy(alive_[is_backward ? alive_.size() - 1 - (i - count) : i]);
  }

  void leave_function() {
    const ValueId result = note(builder_.integer(builtin::Int, 0));
    destroy_down_to(0);
    builder_.return_from(block_, result);
  }

  void temporary() {
    const Object object = construct("");
    if (is_twin_)
      note(object.id);
    else
      form(Opcode::Call, builtin::Void, "take(std::move($&0))", {object.address});
    if (below(4) == 0) declare();
    destroy(object);
  }

  void branch(unsigned depth) {
    const BlockId side = builder_.add_block();
    const BlockId after = builder_.add_block();
    builder_.branch(block_, coin(), {after}, {side});
    block_ = side;
    sequence(depth);
    if (const unsigned choice = below(6); choice == 0) {
      leave_function();
    } else if (choice <= 2 && loop_.header != none) {
      destroy_down_to(loop_.objects);
      builder_.jump(block_, {choice == 1 ? loop_.header : loop_.after});
    } else {
      builder_.jump(block_, {after});
    }
    block_ = after;
  }

  void loop(unsigned depth) {
    const Loop outer = std::exchange(loop_, {builder_.add_block(), builder_.add_block(), alive_.size()});
    builder_.jump(block_, {loop_.header});
    block_ = loop_.header;
    const BlockId body = builder_.add_block();
    builder_.branch(block_, coin(), {body}, {loop_.after});
    block_ = body;
    sequence(depth);
    builder_.jump(block_, {loop_.header});
    block_ = std::exchange(loop_, outer).after;
  }

  void sequence(unsigned depth) {
    const std::size_t outer = alive_.size();
    for (unsigned left = depth + below(3); left > 0; --left) {
      const unsigned choice = below(depth == 0 ? 4 : 9);
      if (choice < 2) declare();
      if (choice == 2) temporary();
      if (choice == 3 && !alive_.empty()) use(alive_[below(alive_.size())]);
      if (choice == 4) sequence(depth - 1);
      if (choice == 5) loop(depth - 1);
      if (choice > 5) branch(depth - 1);
    }
    destroy_down_to(outer);
    alive_.resize(outer);
  }

  std::mt19937_64 random_;
  bool is_twin_;
  Module module_ = parse_module("entry \"f\"() -> int {\nstart:\n  unreachable\n}");
  Function& function_ = module_.functions[0];
  Builder builder_{module_, function_};
  BlockId block_ = 0;
  Loop loop_;
  std::vector<Object> alive_;
};

}  // namespace

TEST_CASE("the text of random functions keeps the lives of their objects") {
  std::string source = objects_prelude;
  std::string checks;
  for (std::uint64_t seed = 0; seed < case_count(45); ++seed) {
    const std::string number = std::to_string(seed);
    const PassOptions options = {.control = static_cast<Control>(seed % 3)};
    source += "int twin" + number + "() " + emit_cpp(ObjectProgram(seed, true).generate(), 0, {}, {}).body + "\n";
    source += "int f" + number + "() " + emit_cpp(ObjectProgram(seed, false).generate(), 0, options, {}).body + "\n";
    checks.append("check(\"f" + number).append("\", twin" + number).append(", f" + number + ");\n");
  }
  check_program(source + "int main() {\n" + checks + "return failures != 0;\n}\n", {"-fsanitize=address"});
}

}  // namespace stagecraft::ir
