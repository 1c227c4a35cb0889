// What generated code can name of the C and C++ libraries, whatever its own file declares.
#include <llvm/ADT/StringExtras.h>

#include "translator/by_value/evaluate/machine.h"
#include "translator/front_end/outside_functions.h"

namespace stagecraft::by_value {
namespace {

struct StandardFunctions {
  const char* header;
  /// The result and the parameters. `viuz` are void, int, unsigned and size_t. `psf` point to void, char and FILE, and
  /// capitals to const.
  llvm::StringRef signature;
  llvm::StringRef names;
};

constexpr StandardFunctions standard_functions[] = {
    {"stdlib", "pz", "malloc"},
    {"stdlib", "pzz", "calloc"},
    {"stdlib", "ppz", "realloc"},
    {"stdlib", "vp", "free"},
    {"stdlib", "v", "abort"},
    {"stdlib", "i", "rand"},
    {"stdlib", "iS", "atoi"},
    {"stdlib", "vi", "exit"},
    {"string", "zS", "strlen"},
    {"string", "iSS", "strcmp"},
    {"string", "iSSz", "strncmp"},
    {"string", "iPPz", "memcmp"},
    {"string", "PPiz", "memchr"},
    {"string", "SSi", "strchr strrchr"},
    {"string", "SSS", "strstr strpbrk"},
    {"string", "zSS", "strspn strcspn"},
    {"string", "ssS", "strcpy strcat"},
    {"string", "ssSz", "strncpy"},
    {"ctype", "ii",
     "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit tolower "
     "toupper"},
    {"stdio", "ii", "putchar"},
    {"stdio", "iS", "puts printf"},
    {"stdio", "isS", "sprintf"},
    {"stdio", "iszS", "snprintf"},
    {"stdio", "ifS", "fprintf"},
    {"stdio", "iSf", "fputs"},
    {"stdio", "iif", "fputc putc"},
    {"stdio", "if", "fflush"},
    {"stdio", "zPzzf", "fwrite"},
    {"stdio", "vS", "perror"},
    {"assert", "vSSuS", "__assert_fail"},
};

/// What `errno` expands to, before the `*`.
constexpr const char* errno_address = "__errno_location()";

TypeId stream_type(ir::TypeTable& types) { return types.pointer_to(types.named(ir::TypeKind::Record, "FILE")); }

NamedFunction with_signature(ir::TypeTable& types, std::string name, llvm::StringRef signature) {
  using namespace ir::builtin;
  NamedFunction named{std::move(name), ""};
  for (const char code : signature) {
    const TypeId pointee = types.qualified(llvm::toLower(code) == 'p' ? Void : Char, llvm::isUpper(code));
    const TypeId type = code == 'v'   ? Void
                        : code == 'i' ? Int
                        : code == 'u' ? Unsigned
                        : code == 'z' ? UnsignedLong
                        : code == 'f' ? stream_type(types)
                                      : types.pointer_to(pointee);
    named.parameters.push_back({"", type});
  }
  named.result = named.parameters.front();
  named.parameters.erase(named.parameters.begin());
  return named;
}

}  // namespace

std::optional<NamedFunction> named_function(Machine& machine, const llvm::Function& callee) {
  const llvm::StringRef symbol = callee.getName();
  ir::TypeTable& types = machine.writer.types;
  if (symbol == "_Znwm" || symbol == "_Znam")
    return with_signature(types, symbol == "_Znwm" ? "::operator new" : "::operator new[]", "pz");
  if (llvm::is_contained({"_ZdlPv", "_ZdlPvm", "_ZdaPv", "_ZdaPvm"}, symbol)) {
    NamedFunction named =
        with_signature(types, symbol.starts_with("_Zdl") ? "::operator delete" : "::operator delete[]", "vp");
    named.is_noexcept = true;
    return named;
  }
  for (const StandardFunctions& row : standard_functions) {
    if (!callee.isDeclaration() || !llvm::is_contained(llvm::split(row.names, ' '), symbol) ||
        callee.arg_size() + 1 != row.signature.size())
      continue;
    NamedFunction named = with_signature(types, symbol.str(), row.signature);
    named.c_header = row.header;
    named.is_variadic = callee.isVarArg();
    named.is_noexcept = true;
    if (find_outside_function(symbol) != nullptr && find_outside_function(symbol)->only_reads)
      named.effects = ir::Effects::ReadsMemory;
    return named;
  }
  return machine.scope.function(callee);
}

std::optional<Value> standard_stream(Machine& machine, const llvm::LoadInst& load) {
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(load.getPointerOperand());
  if (variable == nullptr || !variable->isDeclaration() || !load.getType()->isPointerTy() ||
      !llvm::is_contained({"stdin", "stdout", "stderr"}, variable->getName()))
    return std::nullopt;
  machine.writer.headers.insert("cstdio");
  const std::string name = variable->getName().str();
  const ir::Form form{.text = name, .effects = ir::Effects::ReadsMemory, .c_text = name, .c_header = "stdio.h"};
  note_runtime_load(machine);
  return Value::runtime(machine.writer.call(form, stream_type(machine.writer.types), {}));
}

bool perform_errno_location(Machine& machine, const llvm::CallBase& call) {
  if (machine.activation->is_static) return false;
  Writer& writer = machine.writer;
  writer.headers.insert("cerrno");
  writer.builder.module().thread_bound.insert(errno_address);
  const ir::Form form{
      .text = errno_address, .effects = ir::Effects::None, .c_text = errno_address, .c_header = "errno.h"};
  set_result(machine, call, Value::runtime(writer.call(form, writer.types.pointer_to(ir::builtin::Int), {})));
  return true;
}

bool is_errno(const Machine& machine, const Value& pointer) {
  return pointer.is(Value::Kind::Runtime) && pointer.offset == 0 &&
         machine.writer.is_call_of(pointer.id, errno_address);
}

}  // namespace stagecraft::by_value
