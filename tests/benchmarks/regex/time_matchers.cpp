// The staged matchers beside RE2, PCRE2's JIT and Hyperscan, on 16 MB of lines of which about half match.
// cxxflags: -I/usr/include/hs -DPCRE2_CODE_UNIT_WIDTH=8
#include <benchmark/benchmark.h>
#include <hs.h>
#include <pcre2.h>
#include <re2/re2.h>

#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "cases.h"

namespace {

constexpr std::size_t total_bytes = 16'000'000;
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view digits = "0123456789";

std::mt19937 engine(1);

std::size_t below(std::size_t limit) { return engine() % limit; }

std::string random_text(std::string_view characters, std::size_t size) {
  std::string text(size, ' ');
  for (char& character : text) character = characters[below(characters.size())];
  return text;
}

std::string spoiled_half_the_time(std::string text) {
  if (below(2) == 0) text[below(text.size())] = '#';
  return text;
}

std::string abb_line() { return random_text("ab", 10'000) + (below(2) == 0 ? "abb" : "aba"); }

std::string address_line() {
  std::string text = random_text(letters, 5 + below(7)) + '@';
  text += random_text(letters, 4 + below(5)) + '.';
  return spoiled_half_the_time(text + random_text(letters, 3));
}

std::string date_line() {
  std::string text = random_text(digits, 10);
  text[4] = text[7] = '-';
  return spoiled_half_the_time(text);
}

std::string line_with_date() {
  const std::string text = random_text(letters, 22 + below(9));
  const std::size_t at = below(text.size());
  return text.substr(0, at) + date_line() + text.substr(at);
}

struct Case {
  std::string name;
  std::string pattern;
  bool is_whole;
  std::string text;
  std::vector<std::string_view> lines;
  std::vector<bool> verdicts;  ///< Those of the first contestant.
};

template <class Match>
void add_contestant(const std::shared_ptr<Case>& work, const std::string& name, Match match) {
  std::vector<bool> verdicts;
  for (const std::string_view line : work->lines) verdicts.push_back(match(line));
  if (work->verdicts.empty()) work->verdicts = verdicts;
  if (verdicts != work->verdicts) throw std::runtime_error(name + " matches other lines in " + work->name);
  benchmark::RegisterBenchmark((work->name + "/" + name).c_str(), [=](benchmark::State& state) {
    while (state.KeepRunning()) {
      long matched = 0;
      for (const std::string_view line : work->lines) matched += match(line);
      benchmark::DoNotOptimize(matched);
    }
  });
}

void add_re2(const std::shared_ptr<Case>& work) {
  const auto compiled = std::make_shared<RE2>(work->pattern, RE2::Latin1);
  add_contestant(work, "RE2", [compiled, is_whole = work->is_whole](std::string_view line) {
    return compiled->Match({line.data(), line.size()}, 0, line.size(), is_whole ? RE2::ANCHOR_BOTH : RE2::UNANCHORED,
                           nullptr, 0);
  });
}

std::string anchored_pattern(const Case& work) { return work.is_whole ? "^(?:" + work.pattern + ")\\z" : work.pattern; }

void add_pcre2(const std::shared_ptr<Case>& work) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* compiled = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(anchored_pattern(*work).c_str()),
                                       PCRE2_ZERO_TERMINATED, PCRE2_NO_AUTO_CAPTURE, &error, &offset, nullptr);
  if (pcre2_jit_compile(compiled, PCRE2_JIT_COMPLETE) != 0) throw std::runtime_error("PCRE2 has no JIT");
  pcre2_match_data* data = pcre2_match_data_create(1, nullptr);
  pcre2_match_context* context = pcre2_match_context_create(nullptr);
  pcre2_jit_stack_assign(context, nullptr, pcre2_jit_stack_create(1 << 20, 1 << 26, nullptr));
  add_contestant(work, "PCRE2-JIT", [=](std::string_view line) {
    return pcre2_jit_match(compiled, reinterpret_cast<PCRE2_SPTR>(line.data()), line.size(), 0, 0, data, context) >= 0;
  });
}

void add_hyperscan(const std::shared_ptr<Case>& work) {
  hs_database_t* compiled = nullptr;
  hs_compile_error_t* error = nullptr;
  if (hs_compile(anchored_pattern(*work).c_str(), HS_FLAG_SINGLEMATCH, HS_MODE_BLOCK, nullptr, &compiled, &error) != 0)
    throw std::runtime_error(error->message);
  hs_scratch_t* scratch = nullptr;
  hs_alloc_scratch(compiled, &scratch);
  add_contestant(work, "Hyperscan", [=](std::string_view line) {
    const auto stop = [](unsigned, unsigned long long, unsigned long long, unsigned, void*) { return 1; };
    return hs_scan(compiled, line.data(), static_cast<unsigned>(line.size()), 0, scratch, stop, nullptr) ==
           HS_SCAN_TERMINATED;
  });
}

void add_case(const char* name, const char* pattern, bool is_whole, std::string (*next_line)(), Matcher* staged) {
  const auto work = std::make_shared<Case>(Case{name, pattern, is_whole, {}, {}, {}});
  while (work->text.size() < total_bytes) work->text += next_line() + '\n';
  for (std::string_view rest = work->text; !rest.empty(); rest.remove_prefix(work->lines.back().size() + 1))
    work->lines.push_back(rest.substr(0, rest.find('\n')));
  add_re2(work);
  add_pcre2(work);
  add_hyperscan(work);
  add_contestant(work, "staged", [staged](std::string_view line) {
    return staged(reinterpret_cast<const unsigned char*>(line.data()), line.size());
  });
}

}  // namespace

int main(int count, char** arguments) {
  add_case("(a|b)*abb", ends_in_abb, true, abb_line, is_abb);
  add_case("e-mail", address, true, address_line, is_address);
  add_case("date", date, true, date_line, is_date);
  add_case("date search", date, false, line_with_date, has_date);
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
