"""The installed prefix, the Debian package and the CMake function, all from outside the checkout."""

import os
import shutil
import unittest

from support.commands import ROOT, TOOL, output_of
from support.scenario import POWER, Scenario

BUILD = TOOL.parent.parent
SMOOTHED = "4\n9\n4\n"
HEADER_PROJECT = """\
cmake_minimum_required(VERSION 3.25)
project(Headers LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
find_package(Stagecraft REQUIRED)
add_library(seed STATIC seed.cpp)
add_executable(program src/main.cpp src/other.cpp)
target_include_directories(program PRIVATE include)
target_compile_definitions(program PRIVATE "WORD=\\"it's a b\\"")
target_compile_options(program PRIVATE "SHELL:-D STEPS=3" $<$<COMPILE_LANGUAGE:CXX>:-DEXTRA=1>)
target_precompile_headers(program PRIVATE <cstdio>)
stagecraft_stage(program OPTIONS --control=sese LINK seed)
string(APPEND CMAKE_CXX_FLAGS " -DLATE=1000")
"""
KERNEL = """\
#pragma once
#include <stagecraft/stage.h>
int seed();
inline int digit() { return std::fgetc(std::fopen("digit", "r")) - '0'; }
STAGED inline int kernel(int x) {
  stage::static_<int> k = seed() + sizeof WORD + STEPS + EXTRA + LATE + digit();
  return k * x;
}
"""


class Package(Scenario):
    def install(self):
        self.command("cmake", "--install", BUILD, "--prefix", self.home / "first")
        return (self.home / "first").rename(self.home / "moved prefix")

    def copy_example(self):
        return shutil.copytree(ROOT / "examples/cmake-project", self.home / "my project")

    def configure(self, project, *options):
        self.command("cmake", "-S", project, "-B", "build", *options)

    def make(self):
        return self.command("cmake", "--build", "build")

    def check_example(self, generator, compiler):
        project = self.copy_example()
        self.configure(project, "-G", generator, f"-DCMAKE_CXX_COMPILER={compiler}",
                       f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.make()
        self.assertEqual(self.command("build/smooth"), SMOOTHED)
        self.assertNotRegex(self.make(), "Building|Linking")
        (project / "main.cpp").touch()
        self.assertNotIn("filter.cpp", self.make())
        (project / "taps.txt").write_text("1 0 0 0 2")
        self.assertNotIn("main.cpp", self.make())
        (project / "taps.txt").unlink()
        self.assertEqual(self.command("build/smooth"), "12\n24\n")

    def test_ninja_and_clang(self):
        self.check_example("Ninja", "clang++-19")

    def test_make_and_gcc(self):
        self.check_example("Unix Makefiles", "g++")

    def test_the_makefile_rule(self):
        project = self.copy_example()
        self.command("env", f"PATH={TOOL.parent}:{os.environ['PATH']}", "make", "-C", project)
        self.assertEqual(self.command(project / "smooth"), SMOOTHED)

    def test_an_entry_in_a_header_with_the_targets_flags_and_a_library(self):
        self.write("p/CMakeLists.txt", HEADER_PROJECT)
        self.write("p/seed.cpp", "int seed() { return 100; }\n")
        self.write("p/include/kernel.h", KERNEL)
        self.write("p/digit", "1")
        self.write("p/src/other.cpp", '#include "../include/kernel.h"\nint other() { return kernel(2); }\n')
        self.write("p/src/main.cpp",
                   '#include <kernel.h>\nint other();\nint main() { std::printf("%d", kernel(1) + other()); }\n')
        self.configure("p", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.make()  # This links only if no call of seed() is left.
        self.assertEqual(self.command("build/program"), "3342")

    def test_specialize_needs_no_more_than_the_two_lines(self):
        self.write("p/CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(P CXX)\n"
                   "set(CMAKE_CXX_STANDARD 20)\nadd_executable(p specialize.cpp)\n"
                   "find_package(Stagecraft REQUIRED)\nstagecraft_stage(p)\n")
        shutil.copy(ROOT / "examples/specialize/specialize.cpp", self.home / "p")
        self.configure("p", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.make()
        self.assertEqual(self.command("env", "-u", "STAGECRAFT", "build/p", "m*.?"), "main.c\n")
        self.assertEqual(len(list((self.cache / "stagecraft/specialized").iterdir())), 1)

    def test_the_debian_package(self):
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.home)
        [package] = self.home.glob("stagecraft_*.deb")
        self.assertRegex(self.command("dpkg-deb", "--field", package, "Depends"), "clang-19.*libclang-cpp19")
        self.command("dpkg-deb", "--extract", package, "root")
        self.assertEqual(self.command("root/usr/bin/stagecraft", "run", self.write("a.cpp", POWER)), "64\n")

    def test_fetch_content(self):
        for part in ("cmake", "passes", "runtime", "translator"):
            shutil.copytree(ROOT / part, self.home / "origin" / part)
        shutil.copy(ROOT / "CMakeLists.txt", self.home / "origin")
        git = ["git", "-C", "origin", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Import"]):
            self.command(*git, *words)
        lists = self.copy_example() / "CMakeLists.txt"
        lists.write_text(lists.read_text().replace("find_package(Stagecraft REQUIRED)", (
            f'include(FetchContent)\nFetchContent_Declare(Stagecraft GIT_REPOSITORY "file://{self.home}/origin" '
            "GIT_TAG main)\nFetchContent_MakeAvailable(Stagecraft)")))

        self.configure(lists.parent, "-GNinja", "-DSTAGECRAFT_ENABLE=OFF")
        self.make()
        self.assertEqual(self.command("build/smooth"), SMOOTHED)

        self.configure(lists.parent, "-DSTAGECRAFT_ENABLE=ON", "-DCMAKE_BUILD_TYPE=None")
        self.assertRegex(self.command("ninja", "-C", "build", "-t", "commands", "smooth"),
                         r"(?s)libstagecraft_engine\.a.*bin/stagecraft compile .*filter\.cpp")
        # Building the whole tool a second time takes minutes.
        if os.environ.get("STAGECRAFT_LONG_TESTS"):
            output_of(["cmake", "--build", "build"], self.home, 3600)
            (lists.parent / "taps.txt").unlink()
            self.assertEqual(self.command("build/smooth"), SMOOTHED)


if __name__ == "__main__":
    unittest.main()
