#include "translator/driver/bindings.h"

#include <llvm/Support/JSON.h>
#include <stagecraft/specialize/values.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "passes/support/diagnostic.h"
#include "translator/driver/files.h"
#include "translator/driver/source_text.h"

namespace stagecraft {
namespace {

using stage::values::Kind;

constexpr int deepest_json = 200;

/// The parser recurses on the nesting.
bool nests_too_deeply(std::string_view json) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < json.size() && depth <= deepest_json; ++at) {
    if (json[at] == '\\')
      ++at;
    else if (json[at] == '"')
      in_string = !in_string;
    else if (!in_string)
      depth += (json[at] == '[' || json[at] == '{') - (json[at] == ']' || json[at] == '}');
  }
  return depth > deepest_json;
}

llvm::json::Value parse_binding(const std::string& name, std::string_view json, const std::string& file) {
  if (json.starts_with(byte_order_mark)) json.remove_prefix(byte_order_mark.size());
  if (nests_too_deeply(json))
    throw InputError({file}, "--bind " + name + ": the JSON nests deeper than " + std::to_string(deepest_json));
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(json);
  if (value) return std::move(*value);
  throw InputError({file}, "--bind " + name + ": not JSON, at " + llvm::toString(value.takeError()));
}

void encode_json(const llvm::json::Value& value, stage::values::Writer<std::string>& out) {
  if (const auto truth = value.getAsBoolean()) return out.scalar(Kind::boolean, *truth);
  if (const auto text = value.getAsString()) return out.text(text->data(), text->size());
  if (const auto number = value.getAsNumber()) {
    if (const auto whole = value.getAsUINT64()) return out.scalar(Kind::number, static_cast<long double>(*whole));
    const auto whole = value.getAsInteger();
    return out.scalar(Kind::number, whole && *whole != 0 ? static_cast<long double>(*whole) : *number);
  }
  if (const auto* items = value.getAsArray()) {
    out.begin(Kind::list, items->size());
    for (const llvm::json::Value& item : *items) encode_json(item, out);
  } else if (const auto* members = value.getAsObject()) {
    out.begin(Kind::object, members->size());
    for (const auto* member : llvm::json::sortedElements(*members)) {
      const llvm::StringRef name = member->first;
      out.text(name.data(), name.size());
      encode_json(member->second, out);
    }
  } else {
    out.begin(Kind::null, 0);
  }
}

}  // namespace

std::vector<std::string> offer_bindings(const std::map<std::string, std::string>& bindings) {
  if (bindings.empty()) return {};
  std::vector<std::string> names;
  std::vector<std::string> files;
  stage::values::Writer<std::string> out;
  out.begin(Kind::list, bindings.size());
  for (const auto& [name, argument] : bindings) {
    const std::string file = argument.starts_with('@') ? argument.substr(1) : "";
    if (!file.empty()) files.push_back(std::filesystem::absolute(file));
    names.push_back(name);
    encode_json(parse_binding(name, file.empty() ? argument : read_file(file), file), out);
  }
  offer_values(names, out.bytes);
  return files;
}

void offer_values(const std::vector<std::string>& names, const std::string& values) {
  stage::values::Writer<std::string> out;
  out.begin(Kind::list, names.size());
  for (const std::string& name : names) out.text(name.data(), name.size());
  const auto path = std::filesystem::temp_directory_path() / ("values-" + std::to_string(getpid()));
  write_files({{path, out.bytes + values}});
  setenv(stage::values::file_variable, path.c_str(), /*replace=*/1);
}

}  // namespace stagecraft
