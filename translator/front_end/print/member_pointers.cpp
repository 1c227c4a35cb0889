// A first-stage pointer to a member has no value that could be written out. The first stage looks it up among all that
// the program names.
#include "translator/front_end/print/printer.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

/// The arguments of a lookup: the pointer, then each member that it may be, with the form that `form_for` makes of it.
std::vector<Text> known_members(Printer& printer, const Type* type, const Text& pointer,
                                llvm::function_ref<ir::Form(const std::string& address)> form_for) {
  const std::string name = plain_text(printer, type);
  std::set<std::string> known;
  std::vector<Text> arguments{pointer};
  for (const Expr* member : printer.program.member_pointers) {
    if (member->type != type || !known.insert(member->text).second) continue;
    const std::string address = fill_pattern(member->text, {}, spell_in_second_stage(printer.program, type)).text;
    const Text form = string_literal(register_form(printer, form_for(address)));
    arguments.push_back(
        {"stage::known_member<" + name + ">{" + fill_pattern(member->text, {}, name).text + ", " + form.text + "}"});
  }
  return arguments;
}

}  // namespace

Text lift_member_pointer(Printer& printer, const Type* type, const Text& pointer) {
  const auto as_value = [](const std::string& address) {
    return ir::Form{.text = address, .effects = ir::Effects::None};
  };
  return call("stage::member_among<" + plain_text(printer, type) + ">",
              known_members(printer, type, pointer, as_value));
}

Text choose_member_form(Body& body, const Expr& access, const ir::Form& form) {
  const Expr& pointer = access.operand(1);
  // A derived class may hide the member's name.
  const bool has_own_class = !access.operand().is(ExprKind::Cast);
  const auto with_member = [&](const std::string& address) {
    const bool is_named = has_own_class && address.starts_with("(&");
    const std::string name = llvm::StringRef(address).rsplit("::").second.drop_back().str();
    const auto [before, after] = llvm::StringRef(form.text).split(".*" + std::string(member_placeholder));
    ir::Form chosen = form;
    chosen.text = before.str() + (is_named ? "." + name : ".*" + address) + after.str();
    return chosen;
  };
  return call("stage::form_for_member",
              known_members(body.printer, pointer.type->bare(), print_uncrossed(body, pointer), with_member));
}

}  // namespace stagecraft::front
