"""The robot example on other robots and targets than its own, and its refusal of a URDF that it cannot use."""

import unittest

from support.commands import ROOT
from support.host_cuda import on_host
from support.scenario import Scenario

EXAMPLE = ROOT / "examples/robot"
FLAGS = ["-isystem", "/usr/include/eigen3", f"-I{EXAMPLE}"]
LIBRARIES = ["-lurdfdom_model", "-lconsole_bridge"]
LINKS = [word for library in LIBRARIES for word in ("--link", library)]
TILT = '<child link="camera"/>'

READER = """\
#include <cstdio>
#include <stagecraft/stage.h>
#include "urdf.h"
STAGED int joints() {
  const stage::static_<robot::Model> model = robot::load_model("planar.urdf", {});
  return model.bodies.size();
}
int main(int, char** arguments) try {
  robot::load_model(arguments[1], {.tip = "tool", .follows_mimic = true});
} catch (const std::exception& error) {
  std::puts(error.what());
}
"""


def link(name, mass):
    return (f'<link name="{name}"><inertial><origin xyz="0.02 -0.01 0.1"/><mass value="{mass}"/>'
            '<inertia ixx="0.02" iyy="0.03" izz="0.04" ixy="0.001" ixz="0" iyz="0.002"/></inertial></link>')


def joint(parent, child, place, axis, more=""):
    return (f'<joint name="{child}_joint" type="continuous"><parent link="{parent}"/><child link="{child}"/>'
            f'<origin xyz="{place}"/><axis xyz="{axis}"/>{more}</joint>')


# Three like legs, which get lanes, and a tail that mimics a knee.
WALKER = "".join([
    '<robot name="walker">', link("trunk", 5), link("tail", 0.3),
    joint("trunk", "tail", "-0.3 0 0", "0 0 1", '<mimic joint="shin1_joint" multiplier="-0.5" offset="0.2"/>'),
    *(link(f"thigh{i}", 1 + i) + link(f"shin{i}", 0.5) + joint("trunk", f"thigh{i}", f"0.{i} 0.1 0", "1 0 0") +
      joint(f"thigh{i}", f"shin{i}", "0 0 -0.2", "0 1 0") for i in range(3)), "</robot>"])

FIRMWARE_USER = """\
#include <math.h>
#include <stdio.h>
#include "robot.h"
int main(void) {
  const robot_real q[] = {0.3f, -1, 0.1f, 900, -2}, v[] = {1, 2, -1, 0.5f, 3}, a[] = {-2, 1, 4, 0, 1};
  robot_real torque[5], again[5];
  robot_inverse_dynamics(q, v, a, torque);
  robot_forward_dynamics(q, v, torque, again);
  for (int i = 0; i < 5; ++i)
    if (!(fabs(again[i] - a[i]) < 1e-3)) return 1;
  for (int i = 0; i < 5; ++i) printf("%.9g ", torque[i]);
}
"""


# The example's arm is too short to be packed unasked. The walker has spare lanes, and unless it floats, no base.
PACKER = """\
#include "packed_forward_derivatives.h"
#include "urdf.h"
using namespace robot;
void find(const Model& model, const double* x, double* sparse, double* packed) {
  const int n = model.velocities;
  const Joints joints = joints_at(model, read(x, model.positions));
  const Scalars velocity = read(x + 20, n), third = read(x + 40, n);
  write(inverse_dynamics_derivatives(model, joints, velocity, third), sparse);
  write_forward_dynamics_derivatives(model, joints, velocity, third, sparse + 600);
  write_packed_inverse_dynamics_derivatives(model, joints, velocity, third, packed);
  write_packed_forward_dynamics_derivatives(model, joints, velocity, third, packed + 600);
}
"""
PACKER_ENTRY = """\
extern "C" STAGED void {}(const double* x, double* sparse, double* packed) {{
  const stage::static_<Model> model = load_model("{}", {{"", 1e-11, {}, false, 1024}});
  find(model, x, sparse, packed);
}}
"""
PACKER_USER = """\
#include <math.h>
#include "packer.c"
static int differs(void (*find)(const double*, double*, double*)) {
  double x[60], sparse[1200], packed[1200];
  for (int i = 0; i < 60; ++i) x[i] = i >= 3 && i < 7 ? 0.5 : 2 * sin(i * i + 1);
  for (int i = 0; i < 1200; ++i) sparse[i] = packed[i] = 77;
  find(x, sparse, packed);
  for (int i = 0; i < 1200; ++i)
    if (!(fabs(sparse[i] - packed[i]) <= 1e-9 * (1 + fabs(sparse[i])))) return 1;
  return packed[0] == 77 || packed[600] == 77;
}
int main(void) { return differs(arm) + 2 * differs(fixed) + 4 * differs(floating); }
"""

LAUNCHER = """
#include <stdio.h>
int main() {
  constexpr int count = 11, size = 80 * count;
  double inputs[15 * count], direct[size], launched[size];
  for (int i = 0; i < 15 * count; ++i) inputs[i] = sin(i);
  robot_inverse_dynamics_derivatives_batch(count, inputs, inputs + 5 * count, inputs + 10 * count, direct);
  // Thread 4 of 6 takes states 4 and 10.
  blockIdx.x = 1, gridDim.x = 2, threadIdx.x = 1, blockDim.x = 3;
  for (double& each : launched) each = 77;
  robot_inverse_dynamics_derivatives_batch_kernel(count, inputs, inputs + 5 * count, inputs + 10 * count, launched);
  for (int i = 0; i < size; ++i)
    if (launched[i] != (i % count % 6 == 4 ? direct[i] : 77)) return 1;
  robot_inverse_dynamics_derivatives_batch_launch(count, inputs, inputs + 5 * count, inputs + 10 * count, launched, 0);
  for (int i = 0; i < size; ++i)
    if (launched[i] != direct[i]) return 2;
}
"""


class OtherRobots(Scenario):
    def stage(self, *macros):
        self.stagecraft(EXAMPLE / "robot.cpp", "--emit=c", "--fp=algebraic", "-Werror", *LINKS, "-o", "robot.c", "--",
                        *FLAGS, "-DROBOT_LIBRARY", *macros)

    def test_a_floating_base_with_like_limbs_and_a_mimic_joint(self):
        macros = [f'-DROBOT_URDF="{self.write("walker.urdf", WALKER)}"', "-DROBOT_FLOATING=1", "-DROBOT_MIMIC=1"]
        self.stage(*macros)
        self.command("gcc", "-std=c11", "-c", "robot.c")
        checker = self.write("check.cpp", '#include "identities.h"\nint main() { return !check_identities(); }\n')
        said = self.command(self.build(checker, *FLAGS, *macros, "robot.o", *LIBRARIES))
        self.assertEqual(said.count("derivatives = differences holds"), 2)

    def test_packed_derivatives_are_the_sparse_ones(self):
        self.write("walker.urdf", WALKER)
        entries = [("arm", EXAMPLE / "arm.urdf", "false"), ("fixed", "walker.urdf", "false"),
                   ("floating", "walker.urdf", "true")]
        self.write("packer.cpp", PACKER + "".join(PACKER_ENTRY.format(*entry) for entry in entries))
        self.stagecraft("packer.cpp", "--emit=c", "--fp=algebraic", "-Werror", *LINKS, "-o", "packer.c", "--", *FLAGS)
        self.command("gcc", "-fsanitize=address", self.write("user.c", PACKER_USER), "-lm", "-o", "user")
        self.command(self.home / "user")

    def test_the_batch_of_derivatives_is_a_kernel_with_a_state_for_each_thread(self):
        self.stagecraft(EXAMPLE / "robot.cpp", "--emit=cuda", "--fp=algebraic", *LINKS, "-o", "robot.cu", "--", *FLAGS,
                        "-DROBOT_LIBRARY", "-DROBOT_VECTORS=0", f'-DROBOT_URDF="{EXAMPLE}/arm.urdf"')
        self.command(self.build(self.write("host.cpp", on_host(self.read("robot.cu")) + LAUNCHER)))

    def test_floats_for_a_cortex_m4_need_no_library(self):
        self.stage(f'-DROBOT_URDF="{EXAMPLE}/arm.urdf"', "-DROBOT_REAL=float", "-DROBOT_VECTORS=0")
        self.write("user.c", FIRMWARE_USER)
        torques = []
        for inputs in (["-DROBOT_REAL=float", "robot.c"], [EXAMPLE / "robot.staged.c", "-lm"]):
            self.command("gcc", f"-I{EXAMPLE}", "user.c", *inputs, "-o", "user")
            torques.append(map(float, self.command(self.home / "user").split()))
        for single, double in zip(*torques, strict=True):
            self.assertAlmostEqual(single, double, delta=1e-4)
        self.command("arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16", "-O1",
                     "-ffunction-sections", "-nostdlib", "-Wl,--gc-sections,-e,robot_inverse_dynamics", "robot.c",
                     "-o", "firmware")
        self.assertEqual(self.command("arm-none-eabi-nm", "--undefined-only", "firmware"), "")


class BadUrdf(Scenario):
    def test_each_fault_is_named_and_stops_the_build(self):
        arm = (EXAMPLE / "arm.urdf").read_text()

        def extended(*parts):
            return arm.replace("</robot>", "".join(parts) + "</robot>")

        def hinge(parent, child):
            return joint(parent, child, "0 0 0", "0 0 1")

        faults = {
            "parents.urdf": (extended(hinge("base", "hand")), "'hand' is the child of both.*'hand_joint'.*'wrist'"),
            "cycle.urdf": (extended(hinge("hand", "boom")), "'boom' is the child of both"),
            "self.urdf": (extended(hinge("rod", "rod")), "'rod' is the child of both"),
            "island.urdf": (extended(link("a", 1), link("b", 1), hinge("a", "b"), hinge("b", "a")), "own ancestor"),
            "moment.urdf": (arm.replace('izz="0.004"', 'izz="-0.004"'), "inertia of link 'boom' is negative"),
            "cut.urdf": (arm[:900], "malformed"),
            "orphan.urdf": (arm.replace('<child link="rod"/>', '<child link="pole"/>'), "pole"),
            "mass.urdf": (arm.replace('value="0.8"', 'value="heavy"'), "heavy"),
            "axis.urdf": (arm.replace("0.6 0 0.8", "0 0 0"), "'wrist' is zero"),
            "tip.urdf": (arm.replace('"tool"', '"gripper"'), "no link 'tool'"),
            "light.urdf": (arm.replace('value="0.8"', 'value="-1"'), "'rod' is negative"),
            "free.urdf": (arm.replace("prismatic", "floating"), "'slide'.*must carry all"),
            "leader.urdf": (arm.replace(TILT, f'{TILT}<mimic joint="flange"/>'), "'tilt' mimics 'flange'"),
            "circle.urdf": (arm.replace(TILT, f'{TILT}<mimic joint="tilt"/>'), "'tilt' mimics itself"),
            "planar.urdf": (arm.replace("prismatic", "planar"), "'slide' is planar"),
        }
        reader = self.build(self.write("reader.cpp", READER), *FLAGS, *LIBRARIES)
        self.assertEqual(self.command(reader, EXAMPLE / "arm.urdf"), "")
        rounded = arm.replace('izz="0.004"', 'izz="-5e-20"').replace('value="0.8"', 'value="0"')
        self.assertEqual(self.command(reader, self.write("rounded.urdf", rounded)), "")
        self.assertIn("missing.urdf: cannot open", self.command(reader, "missing.urdf"))
        for name, (text, cause) in faults.items():
            self.write(name, text)
            self.assertRegex(self.command(reader, name), f"^{name}: .*{cause}")

        said = self.refusal(1, "reader.cpp", *LINKS, "-o", "staged.cpp", "--", *FLAGS)
        self.assertRegex(said, r"error: .*planar\.urdf: joint 'slide' is planar")
        self.assertFalse((self.home / "staged.cpp").exists())


if __name__ == "__main__":
    unittest.main()
