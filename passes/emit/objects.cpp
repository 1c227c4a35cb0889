#include "passes/emit/objects.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace stagecraft::emit {
namespace {

bool is_container(llvm::StringRef name) {
  if (name.consume_front("Eigen::")) return name.starts_with("Matrix") || name.starts_with("Vector") || name == "Array";
  return name.consume_front("std::") &&
         llvm::is_contained({"string", "wstring", "basic_string", "vector", "deque", "list", "set", "multiset", "map",
                             "multimap", "unordered_set", "unordered_map", "stack", "queue", "priority_queue"},
                            name);
}

bool is_quiet_argument(const ir::TypeTable& types, llvm::StringRef name) {
  if (llvm::isDigit(name[0]) || is_container(name) ||
      llvm::is_contained({"const", "signed", "std::pair", "std::tuple", "std::array", "std::complex", "std::allocator",
                          "std::char_traits", "std::less", "std::greater", "std::string_view"},
                         name))
    return true;
  for (ir::TypeId id = 0; id < types.size(); ++id)
    if (llvm::StringRef(types[id].name).ltrim(':') == name)
      return types[id].kind != ir::TypeKind::Record || types.body(id).is_c_compatible ||
             (types.body(id).is_complete && types.body(id).is_trivial);
  return false;
}

}  // namespace

std::uint32_t slot_of(const structure::Expressions& expressions, const structure::Statement& statement,
                      ir::Opcode opcode) {
  if (statement.kind != structure::Kind::Assign || expressions[statement.value].opcode != opcode) return ir::none;
  const ir::Value& address = expressions[expressions[statement.value].operands[0]];
  return address.opcode == ir::Opcode::SlotAddress ? address.index : ir::none;
}

bool is_iterator(const ir::TypeTable& types, ir::TypeId type) {
  const llvm::StringRef name = llvm::StringRef(types.body(type).name).ltrim(':');
  if (name.ends_with("::iterator") || name.ends_with("::const_iterator"))
    return is_container(name.split('<').first) || name.starts_with("std::string::");
  return (name.starts_with("std::_") || name.starts_with("__gnu_cxx::")) && name.split('<').first.ends_with("iterator");
}

bool is_quiet(const ir::TypeTable& types, ir::TypeId type) {
  return types.body(type).is_c_compatible || is_quiet_library_class(types, type);
}

bool is_quiet_library_class(const ir::TypeTable& types, ir::TypeId type) {
  const llvm::StringRef whole = llvm::StringRef(types.body(type).name).ltrim(':');
  if (is_iterator(types, type)) return true;
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(whole, names, " <>,*-");
  return !names.empty() && is_container(names[0]) &&
         llvm::all_of(names, [&](llvm::StringRef name) { return is_quiet_argument(types, name.ltrim(':')); });
}

}  // namespace stagecraft::emit
