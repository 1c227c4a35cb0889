// <cmath> and <complex>. Known arguments go to this machine's library, unless the call would set `errno`.
#include <dlfcn.h>

#include <cerrno>
#include <complex>
#include <cstring>

#include "translator/by_value/evaluate/numerics.h"
#include "translator/front_end/tree/adapter.h"

namespace stagecraft::by_value {
namespace {

/// Those that take and give one floating type, and that the passes know.
constexpr llvm::StringRef uniform_functions =
    "fabs floor ceil trunc round rint nearbyint copysign fmin fmax fdim fmod remainder fma sqrt cbrt hypot pow exp "
    "exp2 expm1 "
    "log log2 log10 log1p logb sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma "
    "nextafter";
constexpr llvm::StringRef complex_functions = "cexp clog csqrt csin ccos ctan csinh ccosh ctanh";

using front::is_among;

template <class T>
Value value_from(T number) {
  std::uint64_t words[2] = {};
  std::memcpy(words, &number, sizeof number);
  return Value::number(llvm::APInt(std::is_same_v<T, long double> ? 80 : 8 * sizeof number, words));
}

template <class T>
T number_from(const Value& value) {
  T number{};
  std::memcpy(&number, value.bits_at(128).getRawData(), sizeof number);
  return number;
}

/// Empty if the function is not of a kind that is known here.
template <class T>
std::vector<Value> call_on_this_machine(llvm::StringRef symbol, llvm::StringRef name, llvm::ArrayRef<Value> arguments) {
  using Complex = std::complex<T>;
  const auto x = [&](std::size_t index) { return number_from<T>(arguments[index]); };
  const auto parts = [](Complex z) { return std::vector{value_from(z.real()), value_from(z.imag())}; };
  if (symbol.starts_with("__") && arguments.size() == 4) {
    const Complex a(x(0), x(1));
    const Complex b(x(2), x(3));
    return parts(symbol.starts_with("__mul") ? a * b : a / b);
  }
  void* const address = dlsym(RTLD_DEFAULT, symbol.str().c_str());
  const auto call = [&]<class Result, class... Arguments>(Result, Arguments... values) {
    return reinterpret_cast<Result (*)(Arguments...)>(address)(values...);
  };
  if (address == nullptr) return {};
  // A complex `long double` travels in memory.
  if constexpr (!std::is_same_v<T, long double>) {
    if (is_among(name, complex_functions) && arguments.size() == 2) return parts(call(Complex(), Complex(x(0), x(1))));
    if ((name == "cabs" || name == "carg") && arguments.size() == 2)
      return {value_from(call(T(), Complex(x(0), x(1))))};
  }
  if (is_among(name, "lround llround lrint llrint")) return {value_from(call(0L, x(0)))};
  if (is_among(name, "ldexp scalbn")) return {value_from(call(T(), x(0), number_from<int>(arguments[1])))};
  if (!is_among(name, uniform_functions)) return {};
  return {value_from(arguments.size() == 1   ? call(T(), x(0))
                     : arguments.size() == 2 ? call(T(), x(0), x(1))
                                             : call(T(), x(0), x(1), x(2)))};
}

/// The slow path of a complex product or quotient, which the library's operator takes too.
void runtime_complex_operation(Machine& machine, const llvm::CallBase& call, llvm::ArrayRef<Value> arguments,
                               const char* symbol) {
  Writer& writer = machine.writer;
  const TypeId type = writer.type_for(call.getArgOperand(0)->getType());
  std::vector<ValueId> operands;
  for (const Value& argument : arguments) operands.push_back(runtime_as(machine, argument, type));
  const std::string complex = "std::complex<" + writer.types[type].name + ">";
  const std::string whole = "(" + complex + "($0, $1) " + symbol + " " + complex + "($2, $3))";
  writer.headers.insert("complex");
  set_result(machine, call,
             {Value::runtime(writer.call({whole + ".real()", ir::Effects::None}, type, operands)),
              Value::runtime(writer.call({whole + ".imag()", ir::Effects::None}, type, operands))});
}

/// `frexp` and `modf` of a known `double`, which store a second result.
bool split_number(Machine& machine, const llvm::CallBase& call, llvm::StringRef symbol) {
  if (symbol != "frexp" && symbol != "modf") return false;
  const Value number = value_of(machine, call.getArgOperand(0));
  if (!number.is_number()) return false;
  int exponent = 0;
  double whole = 0;
  const auto given = number_from<double>(number);
  const double rest = symbol == "frexp" ? std::frexp(given, &exponent) : std::modf(given, &whole);
  llvm::Type* stored = symbol == "frexp" ? llvm::Type::getInt32Ty(call.getContext()) : call.getType();
  store(machine, value_of(machine, call.getArgOperand(1)), stored,
        symbol == "frexp" ? value_from(exponent) : value_from(whole), {});
  set_result(machine, call, value_from(rest));
  return true;
}

}  // namespace

std::optional<Value> runtime_mathematics(Machine& machine, const llvm::CallBase& call, llvm::StringRef name) {
  const bool is_rounding = is_among(name, "lround llround lrint llrint");
  if ((!is_among(name, uniform_functions) && !is_rounding && !is_among(name, "ldexp scalbn")) ||
      !call.getArgOperand(0)->getType()->isFloatingPointTy())
    return std::nullopt;
  machine.state->known_errno = {};
  Writer& writer = machine.writer;
  std::vector<ValueId> operands;
  for (const llvm::Value* argument : call.args())
    operands.push_back(runtime_as(machine, value_of(machine, argument), writer.type_for(argument->getType())));
  const TypeId type = is_rounding && name.starts_with("ll") ? ir::builtin::LongLong : writer.type_for(call.getType());
  return Value::runtime(writer.emit(Opcode::Math, type, operands, writer.text(name)));
}

bool perform_mathematics(Machine& machine, const llvm::CallBase& call, llvm::StringRef symbol) {
  const llvm::Type* type = call.getArgOperand(0)->getType()->getScalarType();
  if (!type->isFloatTy() && !type->isDoubleTy() && !type->isX86_FP80Ty()) return false;
  if (fold_quarter_turn(machine, call)) return true;
  if (split_number(machine, call, symbol)) return true;
  const llvm::StringRef name = type->isDoubleTy() ? symbol : symbol.drop_back();
  llvm::SmallVector<Value, 4> arguments;
  for (const llvm::Value* argument : call.args()) append_leaves(machine, argument, arguments);
  if (llvm::all_of(arguments, [](const Value& each) { return each.is_number(); })) {
    errno = 0;
    const std::vector<Value> result = type->isFloatTy()    ? call_on_this_machine<float>(symbol, name, arguments)
                                      : type->isDoubleTy() ? call_on_this_machine<double>(symbol, name, arguments)
                                                           : call_on_this_machine<long double>(symbol, name, arguments);
    if (errno == 0 && result.size() == leaves_of(call.getType(), machine.layout).size()) {
      set_result(machine, call, result);
      return true;
    }
  }
  if (symbol.starts_with("__") && arguments.size() == 4) {
    runtime_complex_operation(machine, call, arguments, symbol.starts_with("__mul") ? "*" : "/");
    return true;
  }
  const std::optional<Value> result = runtime_mathematics(machine, call, name);
  if (result) set_result(machine, call, *result);
  return result.has_value();
}

}  // namespace stagecraft::by_value
