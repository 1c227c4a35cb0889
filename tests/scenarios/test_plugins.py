"""`stagecraft opt`, and the passes and back ends of --load."""

import unittest

from support.commands import INCLUDE, ROOT
from support.scenario import Scenario

EXAMPLES = ROOT / "examples/plugin"
TEXT_IR = """\
entry "f"(%x: int) -> int {
b0:
  %unused: int = multiply %x, %x
  %two: int = add 1, 1
  %y: int = multiply %x, %two
  return %y
}
"""
FAULTY = """\
#include <stagecraft/plugin.h>
using namespace stage::plugin;
Value first(Function& f) { return f.operations(0)[0]; }
void too_late(Function& f) {
  const Value operands[] = {f.operations(0)[2]};
  f.insert(first(f), "negate", "int", {operands, 1}, "");
}
void stagecraft_plugin_1(Registry& registry) {
  registry.add_pass("too_late", "", too_late);
  registry.add_pass("no_operands", "", [](Function& f) { f.insert(first(f), "add", "int", {}, ""); });
  registry.add_pass("no_value", "", [](Function& f) { f.type(Value{9999}); });
  registry.add_pass("other_type", "", [](Function& f) { f.replace(first(f), f.constant("double", "1.5")); });
  registry.add_pass("crashes", "", [](Function&) { __builtin_trap(); });
  registry.add_pass("throws", "", [](Function&) { throw 1; });
}
"""


class Plugins(Scenario):
    def plugin(self, source):
        self.command("g++", "-shared", "-fPIC", INCLUDE, source, "-o", f"my {source.stem}.so")
        return f"--load=my {source.stem}.so"

    def test_opt_runs_just_the_named_passes(self):
        self.write("a.ir", b"\xef\xbb\xbf" + TEXT_IR.replace("\n", "\r\n").encode())
        self.assertEqual(self.stagecraft("opt", "a.ir", "--passes=none"), TEXT_IR)
        self.assertEqual(self.stagecraft("opt", "a.ir", "--passes=remove_dead_code"),
                         TEXT_IR.replace("  %unused: int = multiply %x, %x\n", ""))
        for name in [line.split()[0] for line in self.stagecraft("opt", "--list-passes").splitlines()]:
            self.assertIn("return", self.stagecraft("opt", "a.ir", "--verify", f"--passes={name}"))
        text = self.stagecraft("opt", "a.ir", "--emit=c") + 'int main() { __builtin_printf("%d", f(21)); }'
        self.assertEqual(self.printed_by(self.write("a.cpp", text)), "42")

    def test_opt_refuses_bad_input(self):
        self.write("a.ir", TEXT_IR.replace("add 1, 1", "frobnicate 1"))
        self.assertRegex(self.refusal(1, "opt", "a.ir"), "^a.ir:4:")
        self.write("a.ir", TEXT_IR.replace("add 1, 1", "add 1, 1.0"))
        self.assertRegex(self.refusal(1, "opt", "a.ir"), "^a.ir: error")
        self.assertIn("there is no pass 'magic'", self.refusal(2, "opt", "a.ir", "--passes=fold,magic"))

    def test_a_pass_changes_the_second_stage(self):
        source = EXAMPLES / "settle.cpp"
        self.stagecraft(source, self.plugin(EXAMPLES / "reciprocals.cpp"), "-o", "out.cpp", "--depfile", "out.d")
        self.assertIn("x * 0.0625", self.read("out.cpp"))
        self.assertIn("reciprocals.so", self.read("out.d"))
        self.assertEqual(self.printed_by("out.cpp"), self.printed_by(source))

    def test_a_back_end_writes_another_language(self):
        source = EXAMPLES / "settle.cpp"
        load = self.plugin(EXAMPLES / "python.cpp")
        self.write("out.py", self.stagecraft(source, "--emit=python", load, self.plugin(EXAMPLES / "reciprocals.cpp")))
        self.assertEqual(float(self.command("python3", "-c", self.read("out.py") + "print(settle(1000.0, 1.0))")),
                         float(self.printed_by(source)))
        self.write("a.cpp", "#include <stagecraft/stage.h>\nSTAGED double f(double x) {\n  return 1 / x;\n}")
        self.assertRegex(self.refusal(1, "a.cpp", "--emit=python", load), "^a.cpp:3:.*has no 'divide'")

    def test_a_faulty_plugin_is_named(self):
        self.write("a.ir", TEXT_IR)
        load = self.plugin(self.write("faulty.cpp", FAULTY))
        for name in ["too_late", "no_operands", "no_value", "other_type", "crashes", "throws"]:
            with self.subTest(name):
                self.assertRegex(self.refusal(1, "opt", "a.ir", load, f"--passes={name}"),
                                 f"^my faulty.so: error: the pass '{name}' ")
        self.assertIn("cannot be loaded", self.refusal(1, "opt", "a.ir", "--load=a.ir"))
        self.assertIn("defines no", self.refusal(1, "opt", "a.ir", self.plugin(self.write("empty.cpp", ""))))


if __name__ == "__main__":
    unittest.main()
