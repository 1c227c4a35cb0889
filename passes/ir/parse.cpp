#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Error.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/text.h"
#include "passes/ir/uses.h"

namespace stagecraft::ir {
namespace {

/// Tokens are words (names, labels and numbers), quoted texts, line ends, `->` and single signs.
class TextTokens {
 public:
  explicit TextTokens(llvm::StringRef text) : rest_(text) { advance(); }

  llvm::StringRef peek() const { return token_; }
  bool at_end() const { return token_.empty(); }
  bool at_line_end() const { return token_.empty() || token_ == "\n"; }
  bool at_quote() const { return token_.starts_with("\""); }

  llvm::StringRef take() {
    if (at_end()) fail("the text ends too early");
    const llvm::StringRef taken = token_;
    advance();
    return taken;
  }
  bool accept(llvm::StringRef wanted) {
    if (token_ != wanted) return false;
    advance();
    return true;
  }
  void expect(llvm::StringRef wanted) {
    if (!accept(wanted)) fail("expected '" + wanted.str() + "'");
  }
  void skip_blank_lines() {
    while (token_ == "\n") advance();
  }
  std::uint64_t count() {
    std::uint64_t number = 0;
    if (take().getAsInteger(10, number)) fail("expected a number");
    return number;
  }
  /// A word, or what a quoted text says.
  std::string text() {
    if (!at_quote()) return take().str();
    std::string result;
    for (llvm::StringRef inside = take().drop_front().drop_back(); !inside.empty();) {
      if (inside.consume_front("\\") && !inside.starts_with("\\")) {
        result += llvm::fromHex(inside.take_front(2));
        inside = inside.substr(2);
      } else {
        result += inside.front();
        inside = inside.drop_front();
      }
    }
    return result;
  }
  /// Reads items, with commas between them, up to and including `closer`.
  template <class Read>
  void list(llvm::StringRef closer, const Read& read) {
    while (!accept(closer)) {
      read();
      if (token_ != closer) expect(",");
    }
  }

  [[noreturn]] void fail(const std::string& message) const {
    throw std::invalid_argument("line " + std::to_string(line_) + ": " + message + ", before '" + token_.str() + "'");
  }

 private:
  void advance() {
    if (token_ == "\n") ++line_;
    rest_ = rest_.ltrim(" \t");
    if (rest_.starts_with("//")) rest_ = rest_.substr(rest_.find('\n'));
    std::size_t length = rest_.find_first_of(" \t\n\"(){}[],:=*@#");
    if (rest_.starts_with("\"")) {
      length = rest_.find('"', 1);
      if (length++ == llvm::StringRef::npos) fail("a quotation does not end");
    }
    token_ = rest_.take_front(std::max<std::size_t>(length, 1));
    rest_ = rest_.substr(token_.size());
  }

  llvm::StringRef rest_, token_;
  unsigned line_ = 1;
};

class ModuleTextReader {
 public:
  explicit ModuleTextReader(std::string_view text) : in_(text) {
    // Enums and opaque types may be mentioned before they are declared; any other unknown name is a record.
    for (TextTokens ahead(text); !ahead.at_end();) {
      if (ahead.accept("enum")) types_.named(TypeKind::Enum, ahead.text());
      if (ahead.accept("opaque")) types_.named(TypeKind::Opaque, ahead.text());
      while (!ahead.at_line_end()) ahead.take();
      ahead.skip_blank_lines();
    }
  }

  Module read() {
    for (in_.skip_blank_lines(); !in_.at_end(); in_.skip_blank_lines()) {
      const llvm::StringRef keyword = in_.take();
      if (keyword == "entry" || keyword == "function")
        read_function(keyword == "entry");
      else if (keyword == "global" || keyword == "table")
        read_global(keyword == "table");
      else if (keyword == "struct" || keyword == "union" || keyword == "class")
        read_record(keyword);
      else if (keyword == "enum")
        read_enum();
      else if (keyword == "opaque")
        in_.text();
      else
        in_.fail("expected a declaration");
    }
    return std::move(module_);
  }

 private:
  TypeId with_qualifiers(TypeId type) {
    const bool is_const = in_.accept("const");
    return types_.qualified(type, is_const, in_.accept("volatile"));
  }

  TypeId read_type() {
    const bool is_const = in_.accept("const");
    const bool is_volatile = in_.accept("volatile");
    std::string name = in_.text();
    while (in_.peek() == "char" || in_.peek() == "short" || in_.peek() == "long" || in_.peek() == "double")
      name += " " + in_.text();
    TypeId type = types_.qualified(types_.named(TypeKind::Record, name), is_const, is_volatile);
    while (true) {
      if (in_.accept("*"))
        type = with_qualifiers(types_.pointer_to(type));
      else if (in_.peek() == "[")
        type = read_bounds(type);
      else if (in_.accept("("))
        type = read_function_type(type);
      else
        return type;
    }
  }

  TypeId read_bounds(TypeId element) {
    if (!in_.accept("[")) return element;
    const std::uint64_t count = in_.count();
    in_.expect("]");
    return types_.array_of(read_bounds(element), count);
  }

  TypeId read_function_type(TypeId result) {
    std::vector<TypeId> parameters;
    bool is_variadic = false;
    in_.list(")", [&] {
      if (in_.peek() != "...") parameters.push_back(read_type());
      is_variadic = in_.accept("...");
    });
    return types_.function(result, std::move(parameters), is_variadic);
  }

  TypeId read_annotation() {
    in_.expect(":");
    return read_type();
  }

  void read_enum() {
    Type& type = types_.definition(types_.named(TypeKind::Enum, in_.text()));
    type.element = read_annotation();
    type.bits = types_[type.element].bits;
    type.is_signed = types_[type.element].is_signed;
  }

  void read_record(llvm::StringRef keyword) {
    Type& type = types_.definition(types_.named(TypeKind::Record, in_.text()));
    type.is_union = keyword == "union";
    type.is_trivial = type.is_c_compatible = keyword != "class";
    type.is_complete = in_.accept("size");
    if (!type.is_complete) return;
    type.size = in_.count();
    in_.expect("align");
    type.alignment = in_.count();
    in_.expect("{");
    in_.list("}", [&] {
      Field field = {.name = in_.text(), .type = read_annotation()};
      in_.expect("at");
      field.bit_offset = in_.count();
      if (in_.accept("width")) field.bit_width = static_cast<unsigned>(in_.count());
      type.fields.push_back(field);
    });
    type.members = type.fields;
  }

  Data read_constant() {
    TypeId type = none;
    if (in_.accept("(")) {
      type = read_type();
      in_.expect(")");
    }
    llvm::StringRef word = in_.take();
    if (word == "true" || word == "false") return {.type = builtin::Bool, .bits = llvm::APInt(1, word == "true")};
    if (type == none) type = word.find_first_of(".en") == llvm::StringRef::npos ? builtin::Int : builtin::Double;
    const std::optional<llvm::APInt> bits = parse_number(types_, type, word);
    if (!bits) in_.fail(is_floating(types_, type) ? "expected a floating number" : "expected a value");
    return {.type = type, .bits = *bits};
  }

  Data read_data(TypeId type) {
    if (in_.at_quote())
      return {.type = type, .kind = Data::Kind::Text, .text = in_.text(), .offset = in_.accept("at") ? in_.count() : 0};
    if (!in_.accept("{")) return read_constant();
    Data list = {.type = type, .kind = Data::Kind::List};
    const Type& body = types_.body(type);
    in_.list("}", [&] {
      const std::size_t at = list.elements.size();
      list.elements.push_back(read_data(at < body.fields.size() ? body.fields[at].type : body.element));
    });
    return list;
  }

  void read_global(bool is_table) {
    in_.expect("@");
    if (in_.count() != module_.globals.size()) in_.fail("globals are numbered in order");
    Global global = {.name = in_.text(), .type = read_annotation(), .is_table = is_table};
    if (in_.accept("=")) global.contents = read_data(global.type);
    module_.globals.push_back(std::move(global));
  }

  static std::string name_in(llvm::StringRef label) {
    const llvm::StringRef name = label.drop_front().split('.').first;
    return name.empty() || llvm::isDigit(name[0]) ? "" : name.str();
  }

  void read_passing(Parameter& parameter) {
    if (in_.accept("reference")) parameter.passing = Passing::Reference;
    if (in_.accept("object")) parameter.passing = Passing::Object;
    parameter.is_restrict = in_.accept("restrict");
  }

  void read_function(bool is_entry) {
    Function& function = module_.functions.emplace_back();
    Builder builder(module_, function);
    builder_ = &builder;
    values_.clear();
    blocks_.clear();
    function.is_entry = is_entry;
    function.name = in_.text();
    in_.expect("(");
    in_.list(")", [&] {
      const llvm::StringRef label = in_.take();
      read_passing(function.parameters.emplace_back(Parameter{.name = name_in(label), .type = read_annotation()}));
      values_[label] = builder.parameter(static_cast<std::uint32_t>(function.parameters.size() - 1));
    });
    in_.expect("->");
    function.result.type = read_type();
    read_passing(function.result);
    in_.expect("{");
    for (in_.skip_blank_lines(); in_.accept("slot"); in_.skip_blank_lines()) {
      const llvm::StringRef label = in_.take();
      values_[label] = builder.add_slot(read_annotation(), intern_text(module_, name_in(label)));
      if (in_.accept("align")) function.slots.back().alignment = static_cast<std::uint32_t>(in_.count());
    }
    number_blocks();
    for (; !in_.accept("}"); in_.skip_blank_lines()) read_block(function);
    for (const auto& [label, id] : values_)
      if (function.values[id].type == builtin::Void) in_.fail(label.str() + " is never defined");
    for (const auto& [id, name] : std::exchange(field_names_, {})) resolve_field(function, function.values[id], name);
    builder_ = nullptr;
  }

  /// A block's heading is a line that ends in a colon.
  void number_blocks() {
    for (TextTokens ahead = in_; ahead.peek() != "}"; ahead.skip_blank_lines()) {
      const llvm::StringRef first = ahead.take();
      llvm::StringRef last = first;
      while (!ahead.at_line_end()) last = ahead.take();
      if (last == ":") blocks_[first] = builder_->add_block();
    }
  }

  void resolve_field(const Function& function, Value& address, const std::string& name) {
    const auto& fields = types_.body(pointee_of(module_, function, address.operands[0])).fields;
    address.index = static_cast<std::uint32_t>(std::ranges::find(fields, name, &Field::name) - fields.begin());
    if (address.index == fields.size()) in_.fail("there is no field " + name);
  }

  BlockId read_block_label() {
    const auto found = blocks_.find(in_.take());
    if (found == blocks_.end()) in_.fail("expected a block");
    return found->second;
  }

  /// A value may be mentioned before it is defined, and has no type until then.
  ValueId value_labelled(llvm::StringRef label) {
    const auto [found, is_new] = values_.try_emplace(label, none);
    if (is_new) found->second = builder_->create({.opcode = Opcode::BlockArgument});
    return found->second;
  }

  ValueId read_declaration() {
    const llvm::StringRef label = in_.take();
    const ValueId id = value_labelled(label);
    Value& value = builder_->function().values[id];
    if (value.type != builtin::Void) in_.fail(label.str() + " is defined twice");
    value.type = read_annotation();
    value.name = intern_text(module_, name_in(label));
    return id;
  }

  ValueId read_operand() {
    if (in_.peek().starts_with("%") || in_.peek().starts_with("$")) return value_labelled(in_.take());
    if (in_.at_quote()) return builder_->string(intern_text(module_, in_.text()));
    if (in_.accept("@")) {
      const std::uint64_t index = in_.count();
      if (index >= module_.globals.size()) in_.fail("there is no such global");
      return builder_->global_address(static_cast<std::uint32_t>(index));
    }
    const Data constant = read_constant();
    return builder_->constant(constant.type, constant.bits);
  }

  void read_block(Function& function) {
    Block& block = function.blocks[read_block_label()];
    if (in_.accept("(")) in_.list(")", [&] { block.arguments.push_back(read_declaration()); });
    in_.expect(":");
    for (in_.skip_blank_lines(); !read_terminator(block.terminator); in_.skip_blank_lines())
      block.operations.push_back(read_operation(function));
  }

  Opcode read_opcode() {
    for (auto number = static_cast<int>(Opcode::Add); number <= static_cast<int>(Opcode::RollEnd); ++number)
      if (in_.accept(name_of(static_cast<Opcode>(number)))) return static_cast<Opcode>(number);
    in_.fail("expected an operation or a terminator");
  }

  std::uint32_t read_attribute(Opcode opcode, ValueId id) {
    if (opcode == Opcode::Math || opcode == Opcode::Pragma) return intern_text(module_, in_.text());
    if (opcode == Opcode::FieldAddress) field_names_.emplace_back(id, in_.text());
    if (opcode == Opcode::CallFunction) {
      in_.expect("#");
      return static_cast<std::uint32_t>(in_.count());
    }
    if (opcode != Opcode::Call && opcode != Opcode::Construct) return 0;
    Form form;
    if (in_.accept("pure")) form.effects = Effects::None;
    if (in_.accept("reads")) form.effects = Effects::ReadsMemory;
    form.is_lvalue = in_.accept("lvalue");
    form.text = in_.text();
    return intern_form(module_, form);
  }

  ValueId read_operation(Function& function) {
    const bool has_result = in_.peek().starts_with("%");
    const ValueId id = has_result ? read_declaration() : builder_->create({.opcode = Opcode::BlockArgument});
    if (has_result) in_.expect("=");
    Value value = function.values[id];
    value.opcode = read_opcode();
    value.index = read_attribute(value.opcode, id);
    in_.list("\n", [&] { value.operands.push_back(read_operand()); });
    function.values[id] = std::move(value);
    return id;
  }

  bool read_terminator(Terminator& exit) {
    static constexpr const char* keywords[] = {"jump", "branch", "switch", "return", "unreachable", "trap"};
    const auto* keyword = std::ranges::find_if(keywords, [&](const char* word) { return in_.accept(word); });
    if (keyword == std::end(keywords)) return false;
    exit.kind = static_cast<Exit>(keyword - std::begin(keywords));
    in_.list("\n", [&] {
      if (exit.kind != Exit::Jump && exit.value == none) {
        exit.value = read_operand();
        return;
      }
      if (!blocks_.contains(in_.peek())) {
        exit.cases.push_back(read_operand());
        in_.expect(":");
      }
      Edge edge = {.target = read_block_label()};
      if (in_.accept("(")) in_.list(")", [&] { edge.arguments.push_back(read_operand()); });
      exit.edges.push_back(std::move(edge));
    });
    return true;
  }

  TextTokens in_;
  Module module_;
  TypeTable& types_ = module_.types;
  // Of the function that is being read.
  Builder* builder_ = nullptr;
  std::map<llvm::StringRef, ValueId> values_;
  llvm::StringMap<BlockId> blocks_;
  std::vector<std::pair<ValueId, std::string>> field_names_;
};

}  // namespace

std::optional<llvm::APInt> parse_number(const TypeTable& types, TypeId type, llvm::StringRef word) {
  const unsigned width = std::max(types[type].bits, 1U);
  if (types[type].kind == TypeKind::Bool && (word == "true" || word == "false"))
    return llvm::APInt(1, word == "true" ? 1 : 0);
  const bool is_nan = word.consume_front("nan_");
  if (is_floating(types, type) && !is_nan) {
    llvm::APFloat number(semantics_of(types[type].unqualified));
    if (llvm::errorToBool(number.convertFromString(word, llvm::APFloat::rmNearestTiesToEven).takeError()))
      return std::nullopt;
    return number.bitcastToAPInt().zext(width);
  }
  const bool is_negative = word.consume_front("-");
  llvm::APInt bits;
  if (word.getAsInteger(is_nan ? 16 : 10, bits)) return std::nullopt;
  bits = bits.zextOrTrunc(width);
  return is_negative ? -bits : bits;
}

Module parse_module(std::string_view text) { return ModuleTextReader(text).read(); }

}  // namespace stagecraft::ir
