// The functions of the C and C++ libraries that can run at build time. The table of outside functions says which may.
#include <llvm/ADT/StringExtras.h>

#include <cerrno>
#include <cstdlib>

#include "translator/by_value/evaluate/machine.h"
#include "translator/by_value/program/library_models.h"
#include "translator/front_end/outside_functions.h"

namespace stagecraft::by_value {
namespace {

using LocaleTest = stage::engine::protocol::LocaleTest;

std::optional<std::uint64_t> known_size(Machine& machine, const llvm::Value* operand) {
  const Value size = value_of(machine, operand);
  return size.is_number() && size.bits_at(64).ule(limits::object_bytes) ? std::optional(size.bits_at(64).getZExtValue())
                                                                        : std::nullopt;
}

std::optional<Value> allocate(Machine& machine, const llvm::CallBase& call, std::optional<std::uint64_t> size,
                              std::uint64_t alignment = 16) {
  const Key site = key_of(machine.activation->path, &call);
  if (!size || *size > limits::object_bytes || machine.decisions.merged.contains({site, existence}))
    return std::nullopt;
  std::vector<SharedObject>& heap = machine.state->objects(Area::Heap);
  const auto index = static_cast<std::uint32_t>(llvm::find(heap, nullptr) - heap.begin());
  machine.spend(index / 64);
  if (index == heap.size()) heap.emplace_back();
  heap[index] = make_object(machine, *size, site, alignment);
  heap[index]->birth = machine.tick();
  return Value::pointer({Area::Heap, index});
}

bool is_known_block(const Value& pointer) {
  return pointer.is_known() && (pointer.is_number() ? pointer.bits_at(64).isZero()
                                                    : pointer.object.area == Area::Heap && pointer.offset == 0);
}

bool release(Machine& machine, const Value& block) {
  if (!is_known_block(block)) return false;
  if (block.is_number()) return true;
  object_in(machine, *machine.state, block.object);
  std::vector<SharedObject>& heap = machine.state->objects(Area::Heap);
  heap[block.object.index] = nullptr;
  while (!heap.empty() && heap.back() == nullptr) heap.pop_back();
  return true;
}

std::optional<Value> reallocate(Machine& machine, const llvm::CallBase& call) {
  const Value old = value_of(machine, call.getArgOperand(0));
  const std::optional<std::uint64_t> size = known_size(machine, call.getArgOperand(1));
  const std::optional<Value> block = is_known_block(old) && size != 0 ? allocate(machine, call, size) : std::nullopt;
  if (!block || old.is_number()) return block;
  const std::uint64_t kept = std::min(*size, object_in(machine, *machine.state, old.object).contents.size());
  copy_memory(machine, *block, old, Value::number(64, kept), false);
  release(machine, old);
  return block;
}

std::optional<Value> perform_allocation(Machine& machine, const llvm::CallBase& call, llvm::StringRef symbol) {
  const auto size = [&](unsigned index) { return known_size(machine, call.getArgOperand(index)); };
  if (llvm::is_contained({"malloc", "_Znwm", "_Znam", "_ZnwmRKSt9nothrow_t", "_ZnamRKSt9nothrow_t"}, symbol))
    return allocate(machine, call, size(0));
  if ((symbol == "_ZnwmSt11align_val_t" || symbol == "_ZnamSt11align_val_t") && size(1))
    return allocate(machine, call, size(0), *size(1));
  if (symbol == "realloc") return reallocate(machine, call);
  if (symbol != "calloc" || !size(0) || !size(1)) return std::nullopt;
  const std::optional<Value> block = allocate(machine, call, *size(0) * *size(1));
  if (block) set_memory(machine, *block, Value::number(8, 0), Value::number(64, *size(0) * *size(1)));
  return block;
}

std::optional<std::string> known_text(Machine& machine, const Value& pointer) {
  if (!is_tracked(machine, pointer) || pointer.is_indexed()) return std::nullopt;
  const Contents& contents = accessed_object(machine, pointer, 1, false).contents;
  std::string text;
  for (std::uint64_t at = pointer.offset; at < contents.size() && contents.kind_at(at) == Contents::Kind::Known; ++at) {
    if (contents.byte_at(at) == 0) return text;
    text += static_cast<char>(contents.byte_at(at));
  }
  return std::nullopt;
}

std::optional<Value> classify_character(Machine& machine, const llvm::CallBase& call, llvm::StringRef symbol) {
  const auto found = character_functions.find(symbol);
  if (found == character_functions.end() || !value_of(machine, call.getArgOperand(0)).is_number()) return std::nullopt;
  const auto function = found->second;
  const auto character = static_cast<int>(value_of(machine, call.getArgOperand(0)).bits_at(32).getSExtValue());
  // Turkish has a dotless i.
  const bool is_dotted = symbol.starts_with("to") && (character == 'i' || character == 'I');
  if (character < -1 || character > 0x7F || (is_dotted && !machine.activation->is_static)) return std::nullopt;
  // GCC has its own `isdigit`, which gives 0 or 1.
  const bool is_truth = symbol == "isdigit" && machine.program.compilation().is_for_gcc;
  return Value::number(32, is_truth ? function(character) != 0 : function(character));
}

/// Whether every locale reads the number at the start of a text alike.
bool reads_alike_everywhere(llvm::StringRef text, LocaleTest test) {
  text = text.ltrim();
  if (test == LocaleTest::Integer) return text.empty() || llvm::isASCII(text.front());
  const llvm::StringRef digits = text.ltrim("+-").take_while(llvm::isAlnum);
  const llvm::StringRef rest = text.ltrim("+-").drop_front(digits.size());
  return rest.empty() || (rest.front() != '.' && rest.front() != ',' && llvm::isASCII(rest.front()));
}

std::optional<Value> parse_number(Machine& machine, const llvm::CallBase& call, llvm::StringRef symbol,
                                  LocaleTest test) {
  // The later standard's functions read `0b1` too.
  const bool is_c23 = symbol.consume_front("__isoc23_");
  if (call.getType()->isX86_FP80Ty()) return std::nullopt;
  const Value start = value_of(machine, call.getArgOperand(0));
  const std::optional<std::string> text = known_text(machine, start);
  const Value base = call.arg_size() == 3 ? value_of(machine, call.getArgOperand(2)) : Value::number(32, 10);
  if (!text || !base.is_number() || (is_c23 && llvm::StringRef(*text).contains_insensitive("0b"))) return std::nullopt;
  if (!machine.activation->is_static && !reads_alike_everywhere(*text, test)) {
    if (test != LocaleTest::Decimal || !llvm::isASCII(*text) || !can_fall_back(machine, machine.state->past))
      return std::nullopt;
    machine.relies_on_point = true;
    const Obstacle why{"the locale's decimal point may not be '.'", "to save that test, make the plan a static_",
                       place_of(call)};
    machine.fall_backs.try_emplace(why.place, FallBack{why});
  }
  const Value end_pointer = call.arg_size() > 1 ? value_of(machine, call.getArgOperand(1)) : Value::number(64, 0);
  if (!end_pointer.is_known()) return std::nullopt;
  const auto radix = static_cast<int>(base.bits_at(32).getSExtValue());
  const unsigned width = width_of(call.getType());
  char* end = nullptr;
  errno = 0;
  const Value result =
      call.getType()->isFloatTy()    ? Value::number(llvm::APFloat(std::strtof(text->c_str(), &end)).bitcastToAPInt())
      : call.getType()->isDoubleTy() ? Value::number(llvm::APFloat(std::strtod(text->c_str(), &end)).bitcastToAPInt())
      : symbol.starts_with("strtou") ? Value::number(width, std::strtoull(text->c_str(), &end, radix))
                                     : Value::number(width, std::strtoll(text->c_str(), &end, radix));
  if (errno != 0) return std::nullopt;
  if (!end_pointer.is_number())
    store(machine, end_pointer, call.getArgOperand(1)->getType(), moved(start, end - text->c_str()), {});
  return result;
}

std::optional<Value> perform_on_memory(Machine& machine, const llvm::CallBase& call, llvm::StringRef symbol) {
  if (symbol != "memcpy" && symbol != "memmove" && symbol != "memset") return std::nullopt;
  const auto argument = [&](unsigned index) { return value_of(machine, call.getArgOperand(index)); };
  if (symbol == "memset")
    set_memory(machine, argument(0), resize_integer(machine, argument(1), 32, 8, false), argument(2));
  else
    copy_memory(machine, argument(0), argument(1), argument(2), false);
  return argument(0);
}

}  // namespace

llvm::Function* model_for(Machine& machine, const llvm::CallBase& call, const llvm::Function& callee) {
  llvm::Function* model = machine.program.module().getFunction((model_prefix + callee.getName()).str());
  // A model leaves to the real function what it cannot do.
  if (model == call.getFunction()) return nullptr;
  const auto is_at_hand = [&](const llvm::Value* argument) {
    const Value value = value_of(machine, argument);
    if (!argument->getType()->isPointerTy() || function_at(machine, value) != nullptr) return true;
    regret_index(machine, value);
    return value.is_number() || (is_tracked(machine, value) && !value.is_indexed() &&
                                 object_in(machine, *machine.state, value.object).presence == Presence::Absent);
  };
  const bool is_general = callee.getName() == "bsearch";
  return model != nullptr && (is_general || llvm::all_of(call.args(), is_at_hand)) ? model : nullptr;
}

bool perform_library_call(Machine& machine, const llvm::CallBase& call, const llvm::Function& callee) {
  const llvm::StringRef symbol = callee.getName();
  if (symbol == "__errno_location") return perform_errno_location(machine, call);
  if (callee.getFunctionType() != call.getFunctionType() || callee.isVarArg() || call.arg_empty()) return false;
  if (llvm::is_contained({"setjmp", "_setjmp", "__sigsetjmp"}, symbol)) {
    perform_setjmp(machine, call);
    return true;
  }
  if (symbol.starts_with("__cxa_")) return perform_guarding(machine, call, symbol);
  if (symbol == "free" || symbol.starts_with("_ZdlPv") || symbol.starts_with("_ZdaPv"))
    return release(machine, value_of(machine, call.getArgOperand(0)));
  std::optional<Value> result = perform_allocation(machine, call, symbol);
  if (const OutsideFunction* outside = find_outside_function(symbol); outside != nullptr && !result) {
    if (outside->reads <= Reads::RoundingMode && perform_mathematics(machine, call, symbol)) return true;
    const bool parses = outside->locale_free == LocaleTest::Integer || outside->locale_free == LocaleTest::Decimal;
    result = outside->reads == Reads::Locale && parses ? parse_number(machine, call, symbol, outside->locale_free)
             : call.arg_size() == 1                    ? classify_character(machine, call, symbol)
                                                       : perform_on_memory(machine, call, symbol);
  }
  if (result) set_result(machine, call, *result);
  return result.has_value();
}

}  // namespace stagecraft::by_value
