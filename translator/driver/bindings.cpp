#include "translator/driver/bindings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <stagecraft/specialize/values.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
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

/// The parser would round each number to a double. So it gets an index into `numbers` in its place.
std::string with_numbered_numbers(llvm::StringRef json, std::vector<std::string>& numbers) {
  std::string result;
  for (bool in_string = false; !json.empty();) {
    llvm::StringRef piece = json.take_front(json.front() == '\\' ? 2 : 1);
    if (piece == "\"") in_string = !in_string;
    if (!in_string && (piece == "-" || llvm::isDigit(piece.front()))) {
      piece = json.take_front(json.find_first_not_of("+-.0123456789eE"));
      result += std::to_string(numbers.size());
      numbers.push_back(piece.str());
    } else {
      result += piece;
    }
    json = json.drop_front(piece.size());
  }
  return result;
}

llvm::json::Value parse_binding(const std::string& name, const Binding& binding, std::vector<std::string>& numbers) {
  std::string_view json = binding.json;
  const auto error = [&](const std::string& message) {
    return InputError({binding.file}, "--bind " + name + ": " + message);
  };
  if (json.starts_with(byte_order_mark)) json.remove_prefix(byte_order_mark.size());
  if (nests_too_deeply(json)) throw error("the JSON nests deeper than " + std::to_string(deepest_json));
  if (llvm::Error fault = llvm::json::parse(json).takeError())
    throw error("not JSON, at " + llvm::toString(std::move(fault)));
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(with_numbered_numbers(json, numbers));
  if (!value) {
    llvm::consumeError(value.takeError());
    throw error("not JSON: a number is malformed");
  }
  for (const std::string& number : numbers)
    if (std::isinf(std::strtold(number.c_str(), nullptr))) throw error(number + " is out of range");
  return std::move(*value);
}

void encode_json(const llvm::json::Value& value, const std::vector<std::string>& numbers,
                 stage::values::Writer<std::string>& out) {
  if (const auto truth = value.getAsBoolean()) return out.scalar(Kind::boolean, *truth);
  if (const auto text = value.getAsString()) return out.text(text->data(), text->size());
  if (const auto index = value.getAsUINT64()) {
    const char* const digits = numbers.at(*index).c_str();
    return out.decimal(std::strtold(digits, nullptr), std::strtod(digits, nullptr), std::strtof(digits, nullptr));
  }
  if (const auto* items = value.getAsArray()) {
    out.begin(Kind::list, items->size());
    for (const llvm::json::Value& item : *items) encode_json(item, numbers, out);
  } else if (const auto* members = value.getAsObject()) {
    out.begin(Kind::object, members->size());
    for (const auto* member : llvm::json::sortedElements(*members)) {
      const llvm::StringRef name = member->first;
      out.text(name.data(), name.size());
      encode_json(member->second, numbers, out);
    }
  } else {
    out.begin(Kind::null, 0);
  }
}

}  // namespace

StagingOptions offer_bindings(const Options& options) {
  StagingOptions staging;
  if (options.bindings.empty()) return staging;
  std::vector<std::string> names;
  stage::values::Writer<std::string> out;
  out.begin(Kind::list, options.bindings.size());
  for (const auto& [name, binding] : options.bindings) {
    names.push_back(name);
    std::vector<std::string> numbers;
    encode_json(parse_binding(name, binding, numbers), numbers, out);
  }
  offer_values(names, out.bytes);
  staging.bound_names.insert(names.begin(), names.end());
  return staging;
}

void offer_values(const std::vector<std::string>& names, const std::string& values) {
  stage::values::Writer<std::string> out;
  out.begin(Kind::list, names.size());
  for (const std::string& name : names) out.text(name.data(), name.size());
  const auto path = std::filesystem::temp_directory_path() / ("values-" + std::to_string(getpid()));
  write_files({{path, out.bytes + values}});
  setenv(stage::values::file_variable, path.c_str(), /*replace=*/1);
}

std::string offered_values() { return read_file(std::getenv(stage::values::file_variable)); }

}  // namespace stagecraft
