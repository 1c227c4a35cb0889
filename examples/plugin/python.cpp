// A back end: `--emit=python` writes entries on doubles, with their branches and loops, as Python functions.
#include <stagecraft/plugin.h>

#include <map>
#include <string>

using namespace stage::plugin;

namespace {

std::string name_of(const Function& function, Value value) {
  const std::string type = function.type(value);
  if (type != "double" && type != "bool") function.refuse(value, "the Python back end takes only double and bool");
  if (function.opcode(value) != std::string("constant")) return "v" + std::to_string(static_cast<unsigned>(value));
  const std::string number = function.text(value);
  if (type == "bool") return number == "true" ? "True" : "False";
  return "float('" + number.substr(0, number.find('_')) + "')";
}

std::string names_of(const Function& function, List<Value> values) {
  std::string names;
  for (const Value value : values) names += name_of(function, value) + ", ";
  return "(" + names + ")";
}

/// Python raises an exception where C++ divides by zero, so there is no division.
std::string expression_for(const Function& function, Value value) {
  static const std::map<std::string, std::string> symbols = {
      {"add", "+"},     {"subtract", "-"},       {"multiply", "*"}, {"less", "<"},       {"less_equal", "<="},
      {"greater", ">"}, {"greater_equal", ">="}, {"equal", "=="},   {"not_equal", "!="}, {"and", "and"},
      {"or", "or"}};
  const std::string opcode = function.opcode(value);
  const auto operand = [&](unsigned index) { return name_of(function, function.operands(value)[index]); };
  if (symbols.count(opcode) != 0) return operand(0) + " " + symbols.at(opcode) + " " + operand(1);
  if (opcode == "negate") return "-" + operand(0);
  if (opcode == "not") return "not " + operand(0);
  if (opcode != "select") function.refuse(value, ("the Python back end has no '" + opcode + "'").c_str());
  return operand(1) + " if " + operand(0) + " else " + operand(2);
}

std::string jump_along(const Function& function, const Edge& edge) {
  return "block, " + names_of(function, function.arguments(edge.target)) + " = " + std::to_string(edge.target) + ", " +
         names_of(function, edge.arguments);
}

std::string exit_of(const Function& function, Block block) {
  const Exit exit = function.exit(block);
  const std::string kind = exit.kind;
  if (kind == "return") return "return " + (exit.operands.size == 0 ? "" : name_of(function, exit.operands[0]));
  if (kind == "jump") return jump_along(function, exit.edges[0]);
  if (exit.edges.size == 0) return "raise SystemExit('trap')";
  // A switch is on an integer, which this refuses.
  return "if " + name_of(function, exit.operands[0]) + ": " + jump_along(function, exit.edges[0]) +
         "\n            else: " + jump_along(function, exit.edges[1]);
}

void write_python(List<const Function*> functions, Output& out) {
  for (const Function* each : functions) {
    const Function& function = *each;
    std::string name = function.name();
    for (char& letter : name) letter = letter == ':' ? '_' : letter;
    std::string text =
        "def " + name + names_of(function, function.parameters()) + ":\n    block = 0\n    while True:\n";
    for (Block block = 0; block < function.block_count(); ++block) {
      text += "        if block == " + std::to_string(block) + ":\n";
      for (const Value value : function.operations(block))
        text += "            " + name_of(function, value) + " = " + expression_for(function, value) + "\n";
      text += "            " + exit_of(function, block) + "\n";
    }
    out.write((text + "\n").c_str());
  }
}

}  // namespace

void stagecraft_plugin_1(Registry& registry) { registry.add_back_end("python", write_python); }
