"""Builds for Arm, which run under qemu-user."""

import unittest

from support.commands import INCLUDE, ROOT, attempt
from support.scenario import POWER, Scenario

TARGETS = [("aarch64-linux-gnu-g++", "qemu-aarch64"), ("arm-linux-gnueabihf-g++", "qemu-arm")]
DATA_MODEL = """\
#include <stagecraft/stage.h>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <vector>
#ifdef __ARM_NEON
#include <arm_neon.h>
#endif
struct Packet { char kind; double value; void* next; long count; };
int sum_of_key() {
  std::ifstream file("key", std::ios::binary);
  int sum = 0;
  for (char byte; file.get(byte);) sum += byte;
  return sum;
}
STAGED void describe(int x) {
  const stage::static_<int> key = sum_of_key();
  std::vector<unsigned long> hashes = {1};
  for (int i = 0; i < 20; ++i) hashes.push_back(hashes.back() * 1000003 + sizeof(Packet));
  std::printf("%d %lu %lu %d\\n", key + x, hashes.back(), hashes[x], L'\\0' - 1 < 0);
  std::printf("%d %d %lld\\n", -1L < 1U, static_cast<char>(x + 200), static_cast<long long>(std::int64_t{x} << 40));
}
int main() { describe(3); }
"""
FIRMWARE = """\
#include <stagecraft/stage.h>
#include <array>
#include <cstdint>
enum Mode { off, on };
int width(int) { return 1; }
int width(long) { return 2; }
std::uint32_t table_entry(std::uint32_t byte) {
  for (int bit = 0; bit < 8; ++bit) byte = byte & 1 ? 0xEDB88320 ^ byte >> 1 : byte >> 1;
  return byte;
}
extern "C" STAGED std::uint32_t checksum(const std::uint8_t* data, std::size_t size) {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t i = 0; i < table.size(); ++i) table[i] = table_entry(i);
  std::uint32_t sum = ~0U;
  for (std::size_t i = 0; i < size; ++i) sum = table[(sum ^ data[i]) & 255] ^ sum >> 8;
  return ~sum;
}
extern "C" STAGED int model() { return width(std::int32_t{}) * 100 + sizeof(Mode) * 10 + sizeof(void*); }
"""
CLOCK = """\
#include <stagecraft/stage.h>
#include <cstdint>
STAGED int hours(int ticks) { return static_cast<int>(WIDE{ticks} * 1000000 / 3600000 / 1000000); }
"""


class Cross(Scenario):
    def check_on_both(self, source):
        for compiler, emulator in TARGETS:
            with self.subTest(compiler=compiler, source=source):
                flags = ["-std=c++20", "-static", "-w", "-ffp-contract=off", source]
                self.command(compiler, INCLUDE, *flags, "-o", "plain")
                self.stagecraft("compile", compiler, *flags, "-o", "staged")
                self.assertEqual(self.command(emulator, "staged"), self.command(emulator, "plain"))

    def test_the_first_stage_has_the_targets_data_model(self):
        self.write("key", b"\xc8\x01")
        self.check_on_both(self.write("a.cpp", DATA_MODEL))

    def test_an_interpreter_becomes_a_compiler(self):
        self.check_on_both(ROOT / "examples/stack_vm/stack_vm.cpp")

    def test_an_object_for_a_cortex_m4(self):
        self.write("a.cpp", FIRMWARE)
        self.stagecraft("compile", "--keep-staged", "arm-none-eabi-g++", "-mcpu=cortex-m4", "-mthumb",
                        "-mfloat-abi=hard", "-Os", "-fno-exceptions", "-fno-rtti", "-c", "a.cpp")
        self.assertIn("Tag_CPU_arch: v7E-M", self.command("arm-none-eabi-readelf", "-A", "a.o"))
        [staged] = (self.home / "a.o.stagecraft").rglob("a.cpp")
        # There an int32_t is a long, and an enum is as small as it can be.
        self.assertIn("return 214;", staged.read_text())
        self.assertRegex(staged.read_text(), "(?i)1996959894|0x77073096")

    def test_c_output_keeps_fixed_widths(self):
        self.write("main.c", '#include <stdio.h>\nint hours(int);\nint main(void) { printf("%d", hours(86400000)); }\n')
        build = ["arm-linux-gnueabihf-gcc", "-std=c11", "-static", "a.c", "main.c", "-o", "program"]
        self.stagecraft(self.write("a.cpp", CLOCK), "--emit=c", "-o", "a.c", "--", "-DWIDE=std::int64_t")
        self.command(*build)
        self.assertEqual(self.command("qemu-arm", "program"), "24")
        self.stagecraft("a.cpp", "--emit=c", "-o", "a.c", "--", "-DWIDE=long")
        self.assertRegex(attempt(build, self.home).stderr, "static assertion failed.*long")
        self.write("a.cpp", "#include <stagecraft/stage.h>\nSTAGED int hours(int x) { char c = -56; return x + c; }\n")
        self.stagecraft("a.cpp", "--emit=c", "-o", "a.c")
        self.assertRegex(attempt(build, self.home).stderr, "static assertion failed.*signed char")

    def test_what_the_first_stage_would_get_wrong_is_refused(self):
        self.write("a.cpp", "#include <stagecraft/stage.h>\nSTAGED double f(double x) { return x + 1.0L / 3; }\n")
        self.assertRegex(self.refusal(1, "compile", "aarch64-linux-gnu-g++", "-c", "a.cpp"),
                         r"a.cpp:2:\d+: error: .*long double")
        self.write("a.cpp", "#include <stagecraft/stage.h>\nstruct Padded { char c; int : 4; };\n"
                            "STAGED long f() { Padded p[2]; return (char*)(p + 1) - (char*)p; }\n")
        self.assertRegex(self.refusal(1, "compile", "-Werror", "aarch64-linux-gnu-g++", "-c", "a.cpp"),
                         r"a.cpp:3:\d+: .*4 bytes")
        self.write("a.cpp", POWER)
        for flag in ("-m32", "-fshort-wchar"):
            self.assertIn("data model", self.refusal(1, "a.cpp", "--", flag))


if __name__ == "__main__":
    unittest.main()
