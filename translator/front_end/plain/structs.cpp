#include "translator/front_end/plain/structs.h"

#include <llvm/ADT/STLExtras.h>

#include "translator/front_end/plain/functions.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

class StructWriter : public Speller {
 public:
  StructWriter(const Program& program, const Record& record, const StructOptions& options,
               llvm::SetVector<const Record*>& named)
      : Speller(program), record_(record), options_(options), named_(named) {}

  std::string define() {
    std::vector<cpp::Text> bases;
    for (const Type* base : record_.bases)
      bases.push_back({(record_.virtual_bases.contains(base->plain) ? "virtual " : "") + type_name(base)});
    std::string text = head(record_) + record_.struct_name + (bases.empty() ? "" : " : " + cpp::comma_list(bases)) +
                       " {\n" + members(record_) + "};";
    if (record_.packing != 0)
      text = "_Pragma(\"pack(push, " + std::to_string(record_.packing) + ")\") " + text + " _Pragma(\"pack(pop)\")";
    // Constants have taken the place of its sizes.
    if (record_.has_own_layout || !bases.empty())
      text += "\nstatic_assert(sizeof(" + record_.struct_name + ") == " + std::to_string(record_.size) +
              ", \"as in the source\");";
    return forward_declarations() + text;
  }

 private:
  void note_struct(const Record& other) override { named_.insert(&other); }

  static std::string head(const Record& record) { return (record.is_union ? "union " : "struct ") + record.attributes; }

  /// Of those that name this one in turn.
  std::string forward_declarations() const {
    std::string text;
    for (const Record* other : record_.needs.structs)
      if (other != &record_ && !is_defined_inside(*other) && other->needs.structs.contains(&record_))
        text += (other->is_union ? "union " : "struct ") + other->struct_name + ";\n";
    return text;
  }

  /// A lambda in a member function that captures the object needs the class to be complete, and so stays in there.
  bool is_defined_inside(const Record& other) const {
    return other.is_closure && other.home != nullptr && other.home->owner == record_.type &&
           other.needs.structs.contains(&record_);
  }

  std::string members(const Record& record) {
    std::string text;
    for (const WrittenMember& member : record.members) {
      if (member.method != nullptr)
        text += method(member) + "\n";
      else
        text +=
            member.before + (member.field != nullptr ? field(member) : type_name(member.type) + member.after) + ";\n";
    }
    return text;
  }

  std::string field(const WrittenMember& member) {
    const Variable& field = *member.field;
    const Type* type = field.type->plain;
    if (field.name.empty()) return head(*type->record) + "{\n" + members(*type->record) + "}";
    if (options_.held_by_value.contains(&field)) type = type->referred()->unqualified;
    const std::string text = type_name(type, field_name(field)) + member.after;
    if (field.default_value == nullptr) return text;
    FunctionWriter writer(program, *(field.record->defaults));
    const std::string value = writer.write_loosely(*field.default_value).as_argument();
    named_.set_union(writer.structs);
    return text + " = " + value;
  }

  std::string signature(const WrittenMember& member, const std::string& parameters) {
    const Function& function = *member.method;
    const Type* result = function.result->type->plain;
    const std::string rest = parameters + member.after;
    if (function.kind == FunctionKind::Constructor) return record_.struct_name + rest;
    if (function.kind == FunctionKind::Destructor) return "~" + record_.struct_name + rest;
    if (function.kind != FunctionKind::Conversion)
      return type_name(result, (member.is_behind_pointer ? "call" : function.name) + rest);
    const std::string type = type_name(result);
    return "operator " + (type.find_first_of("([") == std::string::npos ? type : "__typeof__(" + type + ")") + rest;
  }

  std::string method(const WrittenMember& member) {
    const Function& function = *member.method;
    FunctionWriter writer(program, function, options_.pretty_names);
    const std::string declared = member.before + signature(member, writer.parameters(member.defaults));
    if (!member.definition.empty() || function.body == nullptr) {
      named_.set_union(writer.structs);
      return declared + member.definition + ";";
    }
    const std::string initializers = writer.initializers();
    std::string body = writer.statements();
    for (const Record* other : llvm::reverse(writer.structs)) {
      if (is_defined_inside(*other))
        body.insert(0, StructWriter(program, *other, options_, named_).define_inside() + "\n");
      else
        named_.insert(other);
    }
    const std::string text = declared + initializers + " {\n" + body + "}";
    if (!member.is_behind_pointer) return text;
    return text + "\noperator __typeof__(" + type_name(member.type) + ")() const noexcept { return call; }";
  }

  std::string define_inside() { return head(record_) + record_.struct_name + " {\n" + members(record_) + "};"; }

  const Record& record_;
  const StructOptions& options_;
  llvm::SetVector<const Record*>& named_;
};

}  // namespace

std::string define_struct(const Program& program, const Record& record, const StructOptions& options,
                          llvm::SetVector<const Record*>& named) {
  if (record.needs.obstacle) return "static_assert(false, " + cpp::quoted(record.needs.obstacle->what) + ");";
  return StructWriter(program, record, options, named).define();
}

}  // namespace stagecraft::front
