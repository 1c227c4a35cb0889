// Hand-written first stages that call the engine directly. Each compiles, so one test case holds many functions.
#include "translator/run/first_stage.h"

#include <doctest/doctest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>
#include <fstream>

namespace stagecraft {
namespace {

constexpr std::string_view engine_prelude = R"(#include "user.cpp"
#include <stagecraft/first_stage/engine.h>
#define ENTRY(f) stage::engine::request_function([](const void*) { f(); }, "", 0)
static void say(unsigned word) { stage::engine::emit(&word, 1); }
static bool ask() { say('?'); return stage::engine::branch(); }
)";

/// Line i of `text` stands for line i of user.cpp.
class HandWrittenStage {
 public:
  HandWrittenStage() {
    llvm::SmallString<64> path;
    REQUIRE(!llvm::sys::fs::createUniqueDirectory("stagecraft-test", path));
    directory_ = path.str().str();
    options.library_directory = BUILD_PREFIX "/lib";
  }
  HandWrittenStage(const HandWrittenStage&) = delete;
  HandWrittenStage& operator=(const HandWrittenStage&) = delete;
  ~HandWrittenStage() { llvm::sys::fs::remove_directories(directory_.string()); }

  std::string write(const std::string& name, const std::string& text) const {
    std::ofstream(directory_ / name) << text;
    return directory_ / name;
  }

  Trace run(const std::string& text, const std::string& source = "") {
    const std::string file = write("user.cpp", source);
    program.text = std::string(engine_prelude) + text;
    program.lines.assign(prelude_lines, {});
    for (unsigned line = 1; line <= std::ranges::count(text, '\n') + 1; ++line)
      program.lines.push_back({file, line, 1});
    // These test the engine, so they may do whatever the initializer of a static_ may.
    program.licences.clear();
    for (unsigned line = 1; line <= program.lines.size(); ++line)
      program.licences.push_back({line, 0, variable_column + 1, Licence::Promise});
    const Compilation compilation = {
        file, {"-std=c++20", "-I" BUILD_PREFIX "/include", "-DHERE=\"" + directory_.string() + '"'}};
    return FirstStage(compilation, options).run(program, warnings);
  }

  Diagnostic refusal(const std::string& text, const std::string& source = "") {
    try {
      run(text, source);
    } catch (const InputError& error) {
      return error.errors().front();
    }
    return {Severity::Remark, {}, "it was not refused"};
  }

  static constexpr unsigned prelude_lines = std::ranges::count(engine_prelude, '\n');
  RunOptions options;
  TwoStageProgram program;
  Diagnostics warnings;

 private:
  std::filesystem::path directory_;
};

/// What a function says on the path that these answers choose, without its questions.
std::string follow_answers(const TracedFunction& function, std::string_view answers) {
  std::string said;
  for (const TracedBlock* block = function.blocks.data();;) {
    for (std::size_t at = 2; at < block->words.size(); at += 3)
      if (block->words[at] != '?') said += static_cast<char>(block->words[at]);
    if (block->successors.empty()) return said + (block->traps ? "!" : "");
    std::size_t side = 0;
    if (block->successors.size() == 2) {
      if (answers.empty()) return said + "?";
      side = answers.front() == 'y' ? 0 : 1;
      answers.remove_prefix(1);
    }
    block = &function.blocks[block->successors[side]];
  }
}

int times_said(const TracedFunction& function, char word) {
  int count = 0;
  for (const TracedBlock& block : function.blocks)
    for (std::size_t at = 2; at < block.words.size(); at += 3) count += block.words[at] == static_cast<unsigned>(word);
  return count;
}

TEST_CASE("paths merge where their first-stage states are equal, and only there") {
  HandWrittenStage stage;
  const Trace trace = stage.run(R"(#include <cstdlib>
    #include <functional>
    #include <vector>
    void loop() { say('a'); while (ask()) say('b'); say('c'); }
    void many() { for (int i = 0; i < 5000; ++i) say(ask() ? 't' : 'f'); say('z'); }
    void reset() { int mode = 0; if (ask()) mode = 1; say('0' + mode); mode = 0; say('z'); say('0' + mode); }
    void dead_array() { int a[4] = {}; a[ask()] = 1; say('0' + a[0]); say('z'); }
    void set(int& x) { if (ask()) x = 1; say('s'); }
    void through_reference() { int x = 0; set(x); say('0' + x); say('z'); }
    void library_state() { if (ask()) rand(); say('a' + rand() % 26); }
    void heap() { std::vector<int> v(1 << 20); v.reserve(v.size() + 1);
                  if (ask()) v[99999] = 1; else { v.push_back(7); v.pop_back(); }
                  say('0' + v[99999]); v[99999] = 0; say('z'); }
    void exceptions() { try { if (ask()) throw 1; say('n'); } catch (int) { say('c'); } say('z'); }
    void descend(int depth) { if (depth != 0 && ask()) descend(depth - 1); say('u'); }
    void recursion() { descend(300); }
    void indirect() { int n = 0; std::function<void()> f = [&] { if (ask()) ++n; }; f(); f(); f(); say('0' + n); }
    void foreign() { int a[] = {'a', 'b'};
                     qsort(a, 2, sizeof *a, [](const void*, const void*) { return ask() ? -1 : 1; }); say(a[0]); }
    int& keep(int& x) { static int* volatile escaped; escaped = &x; escaped = nullptr; say('.'); return x; }
    void returned_reference() { int x = ask(); int& same = keep(x); say('.'); if (ask()) say('.'); say('0' + same); }
    void endless() { for (;;) say('e'); }
    void on_the_stack() { char* p = static_cast<char*>(alloca(rand() % 9 + 1)); *p = ask() ? 'y' : 'n'; say('.'); say(*p); }
    void stage::engine::request_entries() {
      ENTRY(loop); ENTRY(many); ENTRY(reset); ENTRY(dead_array); ENTRY(through_reference); ENTRY(library_state);
      ENTRY(heap); ENTRY(exceptions); ENTRY(recursion); ENTRY(indirect); ENTRY(foreign); ENTRY(endless); ENTRY(on_the_stack);
      ENTRY(returned_reference);
    })");
  const std::vector<TracedFunction>& f = trace.functions;
  REQUIRE(f.size() == 14);
  CHECK(follow_answers(f[0], "yyn") == "abbc");
  CHECK(times_said(f[0], '?') == 1);
  CHECK(trace.places.at(f[0].blocks[0].words[1]).line == 4);
  CHECK(times_said(f[1], '?') == 5000);
  CHECK(follow_answers(f[2], "y") == "1z0");
  CHECK(follow_answers(f[2], "n") == "0z0");
  CHECK(follow_answers(f[3], "y") == "0z");
  CHECK(follow_answers(f[4], "y") == "s1z");
  CHECK(follow_answers(f[4], "n") == "s0z");
  CHECK(follow_answers(f[5], "y") != follow_answers(f[5], "n"));
  CHECK(follow_answers(f[6], "y") == "1z");
  CHECK(follow_answers(f[6], "n") == "0z");
  CHECK(follow_answers(f[7], "y") == "cz");
  for (const int index : {1, 2, 3, 4, 6, 7}) {
    CAPTURE(index);
    CHECK(times_said(f[index], 'z') == 1);
  }
  CHECK(follow_answers(f[8], "yyn") == "uuu");
  CHECK(times_said(f[8], 'u') == 301);
  CHECK(follow_answers(f[9], "yny") == "2");
  CHECK(times_said(f[9], '?') == 6);
  CHECK(follow_answers(f[10], "y") == "a");
  CHECK(follow_answers(f[10], "n") == "b");
  CHECK(times_said(f[11], 'e') == 1);
  CHECK(follow_answers(f[12], "n") == ".n");
  CHECK(follow_answers(f[13], "yn") == "..1");
}

TEST_CASE("keyed containers count by value") {
  HandWrittenStage stage;
  const Trace trace = stage.run(R"(#include <list>
    #include <map>
    #include <set>
    #include <stagecraft/first_stage/keyed.h>
    #include <string>
    #include <unordered_set>
    #include <vector>
    void automaton() {
      std::set<int> states{0};
      const stage::keyed key(states);
      for (say('s'); ask(); say('s')) {
        std::set<int> next{0};
        const stage::keyed next_key(next);
        if (ask()) next.insert(1);
        for (int state : states) if (state != 0 && state != 7) next.insert(state + 1);
        states = std::move(next);
      }
      say(states.count(7) ? 'Y' : 'N');
    }
    void nested() {
      std::map<std::string, std::vector<int>> m;
      const stage::keyed key(m);
      if (ask()) { m["a long name that is on the heap"] = {1}; m["b"].reserve(90); }
      else { m["b"]; m["a long name that is on the heap"].push_back(1); }
      say('z'); say('0' + m["b"].size());
    }
    void pointer_inside() {
      std::list<int> l;
      const stage::keyed key(l);
      int* p = nullptr;
      if (ask()) { p = &l.emplace_back('a'); l.push_back('b'); } else { p = &l.emplace_back('b'); l.push_front('a'); }
      say('.'); say(*p);
    }
    void order() {
      std::unordered_set<int> s;
      const stage::keyed key(s);
      if (ask()) s = {'a', 'b'}; else s = {'b', 'a'};
      say('.'); say(*s.begin());
    }
    void dead() {
      std::set<int> s;
      const stage::keyed key(s);
      int n = 0;
      const auto add = [&] { if (ask()) s.insert(++n); };
      add(); add();
      say('0' + s.size() + n); say('z');
    }
    void alive_through_closure() {
      std::set<int> s;
      const stage::keyed key(s);
      int n = 0;
      const auto add = [&] { if (ask()) s.insert(++n); say('0' + s.size() + n); };
      add(); say('.'); add();
    }
    void stage::engine::request_entries() {
      ENTRY(automaton); ENTRY(nested); ENTRY(pointer_inside); ENTRY(order); ENTRY(dead); ENTRY(alive_through_closure);
    })");
  const std::vector<TracedFunction>& f = trace.functions;
  CHECK(times_said(f[0], 's') == 1 + 128);
  CHECK(follow_answers(f[0], "yyynynynynynynn").back() == 'Y');
  CHECK(follow_answers(f[0], "yyynynynynynn").back() == 'N');
  CHECK(times_said(f[1], 'z') == 1);
  CHECK(follow_answers(f[2], "y") == ".a");
  CHECK(follow_answers(f[2], "n") == ".b");
  CHECK(follow_answers(f[3], "y") != follow_answers(f[3], "n"));
  CHECK(follow_answers(f[4], "yy") == "4z");
  CHECK(times_said(f[4], 'z') == 1);
  CHECK(follow_answers(f[5], "yy") == "2.4");
  CHECK(follow_answers(f[5], "ny") == "0.2");
}

TEST_CASE("a first stage reads globals and files, links, traps and gives up on long loops") {
  HandWrittenStage stage;
  const std::string data = stage.write("data", "pq");
  stage.options.link = {stage.write("linked.cpp", "int back(); int linked() { return back() + 1; }")};
  stage.options.linked_sources = {{stage.options.link[0], {"-xc++"}}};
  const Trace trace = stage.run(R"(
    void globals() { say(needed); say(linked()); if (needed == 0) undefined(); }
    void files() { FILE* file = fopen(HERE "/data", "r"); setbuf(file, nullptr);
                   if (ask()) fgetc(file); say('.'); say(fgetc(file)); fclose(file); }
    void crash() { int divisor = 0;
                   if (ask()) say(1 / divisor);
                   else if (ask()) abort(); say('z'); }
    void stage::engine::request_entries() { ENTRY(globals); ENTRY(files); ENTRY(crash); })",
                                R"(#include <cstdio>
    #include <cstdlib>
    const int base = atoi("64");
    const int unread = (abort(), base);
    const int needed = base + 1;
    int back() { return needed; }
    int linked();
    void undefined();
    int main() { undefined(); })");
  CHECK(follow_answers(trace.functions[0], "") == "AB");
  CHECK(follow_answers(trace.functions[1], "y") == ".q");
  CHECK(follow_answers(trace.functions[1], "n") == ".p");
  CHECK(trace.files_read == std::vector<std::string>{std::filesystem::canonical(data)});
  CHECK(follow_answers(trace.functions[2], "y") == "!");
  CHECK(follow_answers(trace.functions[2], "ny") == "!");
  CHECK(follow_answers(trace.functions[2], "nn") == "z");
  REQUIRE(stage.warnings.size() == 2);
  CHECK(stage.warnings[0].place.line == 6);
  CHECK(stage.warnings[0].message.find("division by zero") != std::string::npos);

  stage.options.link = {};
  CHECK(stage
            .run(R"(using namespace stage::engine;
    void nest(unsigned loop, int n) {
      enter_loop(loop);
      for (int i = 0; i < 64; ++i) { begin_trip(); enter_loop(loop + 1); for (int j = 0; j < n; ++j) { begin_trip(); say(j); } leave_loop(); }
      leave_loop();
    }
    void both() { nest(0, 64); nest(2, 65); }
    void stage::engine::request_entries() { ENTRY(both); })")
            .long_loops == std::set<unsigned>{2, 3});
}

TEST_CASE("each fault of a first stage is an error at the user's line") {
  struct Case {
    std::string body;  ///< Starts at line 2.
    unsigned line;
    std::string words;
  };
  const Case cases[] = {
      {"say(1);\n[](auto x) { static_assert(sizeof x == 0, \"stagecraft: no way\"); }(1);", 3, "no way"},
      {"int absent(int);\nsay(absent(1));", 3, "'absent(int)'"},
      {"struct Odd {};\nif (ask()) throw Odd();", 3, "Odd"},
      {"if (ask()) say(1);\n*(volatile int*)nullptr = 1;", 3, "null pointer"},
      {"\nassert(getpid() == 0);", 3, "'getpid() == 0' failed"},
      {"if (ask())\n_exit(0);", 3, "exit"},
      {"struct R {\nstatic int f(int n) { return f(n + 1) ^ f(n); } };\nsay(R::f(0));", 3, "stack"},
      {"unsigned n = 1;\nwhile (n != 0) n += 2 * (getpid() % 2 + 1);\nsay(n);", 3, "--timeout"},
      {"if (ask())\nunlink(HERE \"/absent\");", 3, "system call"},
      {"\nint seen = 0;\nwhile (ask()) if (ask()) ++seen;\nsay(seen);", 3, "'seen'"},
      {"\nfor (int i = 0; i < 200000; ++i) say(1);", 3, "--max-ops"},
  };
  for (const Case& test : cases) {
    HandWrittenStage stage;
    stage.options.timeout_seconds = test.words == "--timeout" ? 0.2 : 60;
    stage.options.max_variants = 100;
    stage.options.max_operations = 100'000;
    stage.program.variables = {{"seen", "seen", HandWrittenStage::prelude_lines + 3, {"user.cpp", 3, 1}, {}}};
    const Diagnostic error =
        stage.refusal("void f() {\n" + test.body + "\n}\nvoid stage::engine::request_entries() { ENTRY(f); }",
                      "#include <assert.h>\n#include <unistd.h>\n");
    CAPTURE(test.body);
    CAPTURE(error.message);
    CHECK(error.place.line == test.line);
    CHECK(error.message.find(test.words) != std::string::npos);
  }
}

}  // namespace
}  // namespace stagecraft
