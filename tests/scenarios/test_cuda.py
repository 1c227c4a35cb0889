"""--emit=cuda. The kernels' logic is checked on the host. nvcc compiles them if it is there, and a GPU runs them."""

import re
import shutil
import unittest

from support.commands import attempt
from support.host_cuda import on_host
from support.scenario import Scenario

ENTRIES = """\
#include <stagecraft/stage.h>
#include <cmath>
struct Pair { int low, high; };
int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

STAGED void shift(int n, const int* in, int* out) {
  int squares[8];
  for (int k = 0; k < 8; ++k) squares[k] = k * k;
  for (int i = 0; i < n; ++i) out[i] = in[i] + squares[in[i] & 7];
}
STAGED void downward(int n, const int* __restrict in, int* __restrict out) {
  if (n > 90) {
    out[0] += 1;
    return;
  }
  for (long i = n - 1; i >= 0; i -= 3) out[i] += static_cast<int>(std::sqrt(in[i] + 1.0));
}
STAGED void rows(int n, const int* in, int* out) {
  stage::pragma("omp simd");
  for (int i = 0; i < n / 10; ++i)
    for (int j = 0; j < n / 10; ++j) out[i * (n / 10) + j] += in[j] * stage::split(in[i] & 1, 0, 2);
}
STAGED void grid(int n, const int* in, int* out) {
  const int side = n / 10;
  stage::pragma("omp simd");
  for (int i = 0; i < side; ++i)
    for (int j = 0; j < side; ++j) out[i * side + j] += in[j] * in[i];
}
STAGED void batch(int n, const int* in, int* out) {
  const int count = n / 45;
  for (int i = 0; i < count; ++i)
    for (stage::static_<int> k = 0; k < 100; ++k) out[k * count + i] += in[i] * k;
}
STAGED void crowded(int n, const int* in, int* out) {
  const int count = n / 45;
  for (int i = 0; i < n / 10; ++i)
    for (stage::static_<int> k = 0; k < 40; ++k) out[k * count + i] = out[k * count + i] * 3 % 11 + in[i] * k;
}
STAGED void running(int n, const int* in, int* out) {
  for (int i = 1; i < n; ++i) out[i] = out[i - 1] + gcd(in[i], 12);
}
STAGED void pivot(int n, const int*, int* out) {
  const int first = out[1];
  for (int i = 0; i < n; ++i) out[i] -= first;
}
STAGED Pair bounds(Pair p, int x) { return {x < p.low ? x : p.low, x > p.high ? x : p.high}; }
"""
KERNELS = ["shift", "downward", "grid", "batch", "crowded"]

# RUN(entry, n, in, out) and SHARED(bytes) say where the work is done.
MAIN = """
#include <stdio.h>
#include <stdlib.h>
#define TRY(entry, n, to)                                        \\
  for (int i = 0; i < 300; ++i) data[i] = i * 7 % 31;            \\
  RUN(entry, n, data, data + to);                                \\
  for (int i = 0; i < 300; ++i) printf("%d ", data[i]);
int main() {
  int* data = (int*)SHARED(300 * sizeof(int));
  const int sizes[] = {0, 1, 2, 47, 95};
  for (int n : sizes) {
    TRY(shift, n, 100) TRY(shift, n, 1) TRY(downward, n, 100) TRY(grid, n, 100) TRY(grid, n, 3)
    TRY(batch, n, 100) TRY(batch, n, 1) TRY(crowded, n, 100)
  }
  printf("%d", bounds({1, 5}, 9).high);
}
"""
DIRECTLY = "#define RUN(entry, ...) entry(__VA_ARGS__)\n#define SHARED malloc\n"
LAUNCHED = "#define RUN(entry, ...) if (entry##_launch(__VA_ARGS__, 0) || cudaDeviceSynchronize()) abort()\n"
MANAGED = "void* SHARED(size_t size) { void* p = 0; cudaMallocManaged(&p, size); return p; }\n"


class Cuda(Scenario):
    def staged(self):
        self.write("a.cpp", ENTRIES)
        self.stagecraft("a.cpp", "--emit=cuda", "--verify", "-o", "a.cu")
        self.expected = self.printed_by(self.write("plain.cpp", ENTRIES + DIRECTLY + MAIN))
        return self.read("a.cu")

    def test_the_threads_together_do_what_the_entry_does(self):
        text = self.staged()
        self.assertLessEqual(set(KERNELS), set(re.findall(r"void (\w+)_kernel", text)))
        self.assertNotRegex(text, "(running|pivot|bounds)_kernel")
        self.assertEqual(self.printed_by(self.write("host.cpp", on_host(text) + LAUNCHED + MAIN)), self.expected)

    @unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
    def test_nvcc_compiles_it(self):
        text = self.staged()
        self.command("nvcc", self.write("direct.cu", text + DIRECTLY + MAIN), "-o", "direct")
        self.assertEqual(self.command("./direct"), self.expected)
        if shutil.which("nvidia-smi") and attempt(["nvidia-smi", "-L"]).returncode == 0:
            self.command("nvcc", self.write("device.cu", text + LAUNCHED + MANAGED + MAIN), "-o", "device")
            self.assertEqual(self.command("./device"), self.expected)

    def test_what_needs_the_host_is_refused_at_its_line(self):
        for statement, words in [("return x + level;", "'level', which is in the host's memory"),
                                 ("return x + rand();", "a call of 'rand'"),
                                 ("return f(x);", "a call through a pointer"),
                                 ("return x * 0.1L > x;", "a long double")]:
            with self.subTest(statement):
                self.write("a.cpp", "#include <stagecraft/stage.h>\nint level;\n"
                                    f"STAGED int entry(int x, int (*f)(int)) {{\n  {statement}\n}}\n")
                self.assertRegex(self.refusal(1, "a.cpp", "--emit=cuda"), f"^a.cpp:4:.*a GPU cannot use {words}")


if __name__ == "__main__":
    unittest.main()
