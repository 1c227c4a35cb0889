#include <doctest/doctest.h>

#include "translator/driver/compiler_flags.h"
#include "translator/driver/depfile.h"
#include "translator/driver/options.h"
#include "translator/driver/splice.h"

namespace stagecraft {
namespace {

using CommandWords = std::vector<std::string>;

/// Replaces the braces around "old".
std::string with_new_body(const std::string& source, const EmittedEntry& code, const Renumbering& renumbering = {}) {
  EntrySite site;
  site.declaration_begin = source.find("STAGED");
  site.body_begin = source.find("{ old }");
  site.body_end = site.body_begin + std::string("{ old }").size();
  return splice(source, {{0, site, code}}, Layout("/no/style/here.cpp"), renumbering).text;
}

TEST_CASE("options take their values joined or apart") {
  const Options options = parse_command_line(
      CommandWords{"a.cpp", "-oout", "--emit", "c", "--max-ops=7", "--link", "-lm", "-j3", "--", "-DN=1", "--emit=x"});
  CHECK(options.inputs == CommandWords{"a.cpp"});
  CHECK(options.output == "out");
  CHECK(options.emit == Emit::C);
  CHECK(options.jobs == 3);
  CHECK(options.first_stage.max_operations == 7);
  CHECK(options.first_stage.link == CommandWords{"-lm"});
  CHECK(options.compiler_flags == CommandWords{"-DN=1", "--emit=x"});
}

TEST_CASE("a wrong value is a usage error") {
  for (const char* word : {"--max-ops=-1", "--max-ops=1e3", "--timeout=nan", "--timeout=0", "--bind=n", "--fp="})
    CHECK_THROWS_AS(parse_command_line(CommandWords{"a.cpp", word}), UsageError);
}

TEST_CASE("only flags that bear on the meaning are kept") {
  CHECK(meaningful_flags({"-Werror", "-O3", "-g", "-Iinc", "-fipa-pta", "-DA=\"b c\"", "-o", "a.o", "-c", "a.cpp",
                          "-MD", "-MF", "a.d", "-std=gnu++23", "-lm", "-Wl,-z,now", "-fsanitize=address",
                          "-fno-rtti"}) == CommandWords{"-I", "inc", "-D", "A=\"b c\"", "-std=gnu++23", "-fno-rtti"});
}

TEST_CASE("a precompiled header is read as text") {
  const CommandWords forced = {"-Xclang", "-include", "-Xclang", "pch.h"};
  CHECK(meaningful_flags({"-Winvalid-pch", "-include", "pch.h"}) == forced);
  CHECK(meaningful_flags(
            {"-Xclang", "-include-pch", "-Xclang", "pch.h.pch", "-Xclang", "-include", "-Xclang", "pch.h"}) == forced);
}

TEST_CASE("names in a depfile stay names") {
  CHECK(depfile_text({"a b"}, {"x.cpp", "$(y)#:.h"}) == "a\\ b: \\\n  x.cpp \\\n  $$(y)\\#\\:.h\n$$(y)\\#\\:.h:\n");
  CHECK_THROWS_AS(depfile_text({"a"}, {"x\ny"}), InputError);
}

TEST_CASE("a compiler's depfile keeps its form when it is amended") {
  const auto rename = [](const std::string& name) { return name == "copy 1.cpp" ? "/a b.cpp" : name; };
  CHECK(amended_depfile("a.o: copy\\ 1.cpp \\\n /x.h\n/x.h:\n", rename, {"/a b.cpp", "/x.h", "/data"}) ==
        "a.o: /a\\ b.cpp \\\n /x.h \\\n  /data\n/x.h:\n/data:\n");
}

TEST_CASE("a compiler is asked with the flags that may change its macros") {
  CHECK(compiler_settings({"-O2", "-Iinc", "-DA", "-fipa-pta", "-c", "a.cpp", "-o", "-m", "--sysroot", "/r", "-MD",
                           "-ffile-prefix-map=a=b"}) == CommandWords{"-O2", "-fipa-pta", "--sysroot", "/r"});
}

TEST_CASE("helpers go above the entry's comment, and missing headers after ours") {
  EmittedEntry code;
  code.helpers = "static int g() {\n  return 1;\n}\n";
  code.body = "{\nreturn   g();\n}";
  code.headers = {"cmath", "cstdio"};
  CHECK(with_new_body("#include <cstdio>\n#include <stagecraft/stage.h>\n// Why.\nSTAGED int  f() { old } // End",
                      code) ==
        "#include <cstdio>\n#include <stagecraft/stage.h>\n#include <cmath>\nstatic int g() {\n  return 1;\n}\n\n"
        "// Why.\nSTAGED int  f() {\n  return g();\n} // End");
}

TEST_CASE("a body is indented as its declaration is, and keeps the lines after it") {
  EmittedEntry code;
  code.body = "{\n  return 1;\n}";
  CHECK(with_new_body("struct S {\r\n  STAGED int f() { old }\r\n};", code, {.keep_lines = true}) ==
        "struct S {\r\n  STAGED int f() {\r\n    return 1;\r\n#line 2\r\n  }\r\n};");
}

TEST_CASE("a long pragma stays on its line") {
  std::string pragma = "#pragma omp parallel for";
  for (int clause = 0; clause < 20; ++clause) pragma += " if( n>1 )";
  EmittedEntry code;
  code.body = "{\n" + pragma + "\n  for (;;) f();\n}";
  CHECK(with_new_body("STAGED void f() { old }", code) == "STAGED void f() " + code.body);
}

}  // namespace
}  // namespace stagecraft
