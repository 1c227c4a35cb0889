// A formatter whose pattern is parsed at build time.
#include <stagecraft/stage.h>

#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

struct Piece {
  enum Kind { Text, Field } kind;
  std::string text;
  int width = 0;
};

std::vector<Piece> parse(std::string_view pattern) {
  std::vector<Piece> pieces;
  while (!pattern.empty()) {
    const auto open = pattern.find('{');
    if (open != 0) pieces.push_back({Piece::Text, std::string(pattern.substr(0, open))});
    if (open == std::string_view::npos) break;
    const auto close = pattern.find('}', open);
    if (close == std::string_view::npos) throw std::invalid_argument("unclosed field");
    std::string field(pattern.substr(open + 1, close - open - 1));
    int width = 0;
    if (auto colon = field.find(':'); colon != std::string::npos) {
      width = std::stoi(field.substr(colon + 1));
      field.resize(colon);
    }
    pieces.push_back({Piece::Field, field, width});
    pattern.remove_prefix(close + 1);
  }
  return pieces;
}

struct Employee {
  std::string name;
  int age;
  double salary;
};

void write(std::ostream& out, const std::vector<Piece>& pieces, const Employee& who) {
  for (const auto& [kind, text, width] : pieces) {
    if (kind == Piece::Text) {
      out << text;
      continue;
    }
    if (width > 0) out << std::setw(width);
    if (text == "name")
      out << who.name;
    else if (text == "age")
      out << who.age;
    else if (text == "salary")
      out << std::fixed << std::setprecision(2) << who.salary;
    else
      throw std::invalid_argument("no field " + text);
  }
}

STAGED std::string describe(const Employee& who) {
  std::ostringstream out;
  write(out, parse("{name:8} is {age} and earns {salary:10}"), who);
  return out.str();
}

STAGED void table(const std::vector<Employee>& staff) {
  const auto row = parse("| {name:6} | {age:3} |");
  int number = 0;
  for (const Employee& who : staff) {
    if (who.age < 0) throw std::domain_error(who.name + " has a negative age");
    std::cout << ++number << ' ';
    write(std::cout, row, who);
    std::cout << std::endl;
  }
}

int main() {
  std::vector<Employee> staff = {{"A", 36, 5100.5}, {"Bb", 41, 77.125}, {"Ccc", -1, 0}};
  for (const auto& who : staff) std::cout << describe(who) << "\n";
  try {
    table(staff);
  } catch (const std::exception& error) {
    std::cout << error.what() << "\n";
  }
}
