"""--bind: values of static_ parameters as JSON."""

import unittest

from support.commands import TOOL
from support.scenario import Scenario

SOURCE = """\
#include <stagecraft/stage.h>
#include <string>
#include <vector>
using stage::static_;
enum class Sign { plus, minus };
struct Term { Sign sign; unsigned char power; double scale; };

STAGED double evaluate(double x, const static_<std::vector<Term>>& terms, static_<std::string> label) {
  double sum = label.size();
  for (const Term& term : terms) {
    double value = term.scale;
    for (int i = 0; i < term.power; ++i) value *= x;
    sum += term.sign == Sign::plus ? value : -value;
  }
  return sum;
}
int main() { __builtin_printf("%g %g", CALL, evaluate(1, {}, "general")); }
"""
TERMS = '[{"sign": "plus", "power": 2, "scale": 1.5}, {"scale": 4, "sign": "minus", "power": 0}]'


class Bind(Scenario):
    def setUp(self):
        super().setUp()
        self.write("a.cpp", SOURCE)

    def arguments(self, terms):
        return ["a.cpp", "--bind", f"terms={terms}", '--bind=label="\\"); é"', "-o", "out.cpp", "--", "-DCALL=0.0"]

    def test_an_overload_is_added_and_the_general_body_stays(self):
        self.write("terms.json", b"\xef\xbb\xbf" + TERMS.encode() + b"\r\n")
        self.stagecraft("--depfile", "out.d", *self.arguments("@terms.json"))
        self.assertEqual(self.printed_by("out.cpp", "-DCALL=evaluate(2)"), "8 7")
        self.assertIn("terms.json", self.read("out.d"))

    def test_a_wrong_value_names_its_place(self):
        self.assertRegex(self.refusal(1, *self.arguments(TERMS.replace(": 0", ": 256"))),
                         r"a.cpp:\d+:\d+: error: .*terms\[1\]\.power.* 0 to 255, found 256")
        self.assertRegex(self.refusal(1, *self.arguments(TERMS.replace("plus", "times"))), r"terms\[0\]\.sign.*'times'")

    def test_what_is_not_json_is_refused(self):
        self.assertRegex(self.refusal(1, *self.arguments("[1,\n2,,]")), r"--bind terms: not JSON, at \[2:")
        self.assertIn("nests deeper", self.refusal(1, *self.arguments("[" * 100_000)))

    def test_a_number_means_what_its_literal_means(self):
        # The last two lie just past the middle between two values, and on it once they are rounded to long double.
        for kind, number, suffix in (("long double", "0.1", "L"), ("double", "9007199254740993.00000001", ""),
                                     ("float", "16777217.000000000000001", "f")):
            self.write("a.cpp", f"#include <stagecraft/stage.h>\nusing T = {kind};\n"
                                "STAGED T value(stage::static_<T> k) { return k; }\n")
            staged = self.command("sh", "-c", f"echo {number} | {TOOL} a.cpp --bind k=@/dev/stdin")
            self.printed_by(self.write("out.cpp", staged + f"int main() {{ return value() != {number}{suffix}; }}"))

    def test_a_missing_parameter_is_named(self):
        self.assertIn("needs --bind terms", self.refusal(1, "a.cpp", '--bind=label=""', "--", "-DCALL=0.0"))

    def test_a_deferred_parameter_makes_a_third_stage(self):
        source = """#include <stagecraft/stage.h>
#include <vector>
STAGED int iterate(const stage::static_<std::vector<int>>& terms, stage::static_<int> times, int x) {
  for (int round = 0; round < times; ++round) {
    int sum = 0;
    for (int term : terms) sum = sum * x + term;
    x = sum % 1000;
  }
  return x;
}
"""
        self.write("a.cpp", source)
        self.stagecraft("a.cpp", "--bind", "terms=[3, 5, 7]", "--defer", "times", "-o", "b.cpp")
        self.assertIn("STAGED int iterate(stage::static_<int> times, int x)", self.read("b.cpp"))
        self.stagecraft("b.cpp", "--bind", "times=2", "-o", "c.cpp")
        self.assertNotRegex(self.read("c.cpp").split("int iterate(int x)")[1], "for|while|terms")
        calls = "iterate({3, 5, 7}, 2, 4), iterate(2, 4), iterate(4)"
        main = self.write("main.cpp", f'#include "c.cpp"\nint main() {{ __builtin_printf("%d %d %d", {calls}); }}')
        self.assertEqual(self.printed_by(main), "257 257 257")


if __name__ == "__main__":
    unittest.main()
