"""The robot example refuses a URDF that it cannot use, with the file and the cause."""

import unittest

from support.commands import ROOT
from support.scenario import Scenario

EXAMPLE = ROOT / "examples/robot"
FLAGS = ["-isystem", "/usr/include/eigen3", f"-I{EXAMPLE}"]
LIBRARIES = ["-lurdfdom_model", "-lconsole_bridge"]

READER = """\
#include <cstdio>
#include <stagecraft/stage.h>
#include "model.h"
STAGED int joints() {
  const stage::static_<robot::Model> model = robot::load_model("planar.urdf", "", 0);
  return model.bodies.size();
}
int main(int, char** arguments) try {
  robot::load_model(arguments[1], "tool", 0);
} catch (const std::exception& error) {
  std::puts(error.what());
}
"""


class BadUrdf(Scenario):
    def test_each_fault_is_named_and_stops_the_build(self):
        arm = (EXAMPLE / "arm.urdf").read_text()
        faults = {
            "cut.urdf": (arm[:900], "malformed"),
            "orphan.urdf": (arm.replace('<child link="rod"/>', '<child link="pole"/>'), "pole"),
            "mass.urdf": (arm.replace('value="0.8"', 'value="heavy"'), "heavy"),
            "axis.urdf": (arm.replace("0.6 0 0.8", "0 0 0"), "'wrist' is zero"),
            "tip.urdf": (arm.replace('"tool"', '"gripper"'), "no link 'tool'"),
            "planar.urdf": (arm.replace("prismatic", "planar"), "'slide' is planar"),
        }
        reader = self.build(self.write("reader.cpp", READER), *FLAGS, *LIBRARIES)
        self.assertEqual(self.command(reader, EXAMPLE / "arm.urdf"), "")
        self.assertIn("missing.urdf: cannot open", self.command(reader, "missing.urdf"))
        for name, (text, cause) in faults.items():
            self.write(name, text)
            self.assertRegex(self.command(reader, name), f"^{name}: .*{cause}")

        links = [word for library in LIBRARIES for word in ("--link", library)]
        said = self.refusal(1, "reader.cpp", *links, "-o", "staged.cpp", "--", *FLAGS)
        self.assertRegex(said, r"error: .*planar\.urdf: joint 'slide' is planar")
        self.assertFalse((self.home / "staged.cpp").exists())


if __name__ == "__main__":
    unittest.main()
