"""Everyday C++ for the mixed fuzzer, as text with holes.

$u is an unsigned expression, $c a condition, $s a first-stage int below 3, $k a small constant and $p a writable
integer; none has an effect. $b is some statements, and $l those of a loop's body. @ is a fresh name, or the object's.
"""

from dataclasses import dataclass, field

HEADERS = ["algorithm", "array", "cmath", "cstdio", "cstring", "functional", "map", "memory", "numeric", "optional",
           "set", "stagecraft/stage.h", "string", "tuple", "utility", "vector"]
DECLARATIONS = """\
using stage::dyn;
using stage::static_;
unsigned total = 0;
unsigned grid[400];
struct Plain { unsigned a; short b; };
struct Mixed {
  static_<int> tag;
  dyn<unsigned> value;
  void step(unsigned by) { value = value * 3u + by + tag; }
};
struct Noisy {
  unsigned id;
  ~Noisy() { std::printf("~%u ", id); }
};
struct Loud {
  explicit Loud(unsigned number) : id(number) { std::printf("+%u ", id); }
  Loud(const Loud& other) : id(other.id + 1) { std::printf("copy%u ", id); }
  Loud& operator=(const Loud& other) { id = other.id * 2; std::printf("set%u ", id); return *this; }
  ~Loud() { std::printf("-%u ", id); }
  unsigned id;
};
Loud make_loud(unsigned id) { return Loud(id ^ 1); }
unsigned take_loud(Loud loud) { return ++loud.id; }
class Counter {
 public:
  explicit Counter(unsigned start) : count_(start) {}
  Counter& add(unsigned by) { count_ += by; ++calls_; return *this; }
  unsigned& count() { return count_; }
  unsigned mean() const { return calls_ == 0 ? 0 : count_ / calls_; }
 private:
  unsigned count_;
  unsigned calls_ = 0;
};
template <class T>
struct Dual {
  T value, slope;
  Dual operator*(const Dual& other) const { return {value * other.value, value * other.slope + slope * other.value}; }
  Dual& operator+=(const Dual& other) { value += other.value; slope += other.slope; return *this; }
};
struct Bits { unsigned low : 3; int middle : 5; bool top : 1; };
struct Nested { Plain inner[2]; unsigned last = 9; };
enum class Colour : unsigned char { Red, Green, Blue };
struct Step {
  virtual ~Step() = default;
  virtual dyn<unsigned> apply(dyn<unsigned> x) const = 0;
};
struct Add : Step {
  explicit Add(dyn<unsigned> amount) : by(amount) {}
  dyn<unsigned> apply(dyn<unsigned> x) const override { return x + by; }
  dyn<unsigned> by;
};
struct Halve : Step {
  dyn<unsigned> apply(dyn<unsigned> x) const override { return x & 1 ? x * 3 + 1 : x / 2; }
};
struct Failure { unsigned code; };
void check(bool holds, unsigned code) { if (!holds) throw Failure{code}; }
unsigned twice(unsigned x) { return x * 2; }
unsigned counted(unsigned x) { return x + total++; }
unsigned ticket() { static unsigned next = 0; return next++; }
unsigned gcd(unsigned a, unsigned b) { return b == 0 ? a : gcd(b, a % b); }
unsigned& larger(unsigned& a, unsigned& b) { return a < b ? b : a; }
unsigned changed_while_read(const unsigned& read, unsigned& changed) { changed += 3; return read; }
std::pair<unsigned, unsigned> halves(unsigned x) { return {x >> 4, x & 15}; }
void grow(std::vector<unsigned>& values, unsigned by) { values.push_back(by + values.front()); }
template <class... Ts>
unsigned fold(Ts... terms) { return ((terms * 3u) ^ ... ^ 1u); }
template <class F>
void repeat(int times, F action) { for (int i = 0; i < times; ++i) action(i); }
"""


@dataclass(frozen=True)
class Kind:
    """Of objects that stay in scope, for later statements and expressions to use."""

    declarations: list[str]
    statements: list[str]
    readings: list[str]
    places: list[str] = field(default_factory=list)  # Unsigned, and at a fixed address.
    has_cells: bool = False


KINDS = [
    Kind(["std::vector<unsigned> @ = {$u, 1u};", "std::vector<unsigned> @(2, $k);",
          "dyn<std::vector<unsigned>> @{$k};"],
         ["@.push_back($u);", "@.push_back($k);", "if (@.size() > 1) @.pop_back();", "@[$u % @.size()] ^= $u;",
          "for (unsigned& each : @) each += $s;", "std::sort(@.begin(), @.end());", "grow(@, $u);", "@.front() = $u;",
          "std::sort(@.begin(), @.end(), [](unsigned a, unsigned b) { return a > b; });",
          "total += std::accumulate(@.begin(), @.end(), $u);", "{ auto copy = @; ++@[0]; total += copy[0]; }",
          "{ auto top = $u; total += std::count_if(@.begin(), @.end(), [&](unsigned a) { return a < top; }); }",
          "for (std::size_t at = 0; at < @.size(); ++at) total = total * 5 + @[at];"],
         ["@.size()", "@.back()", "@[0]"]),
    Kind(['std::string @ = "ab";', "std::string @ = std::to_string($u);"],
         ["@ += static_cast<char>('a' + $u % 26);", '@ += "c";', 'std::printf("%s ", @.c_str());',
          "if (@.size() > 3) @ = @.substr(2);", "for (const char letter : @) total = total * 3 + letter;",
          '@ = $c ? "ab" : @ + "z";', "@[0] = 'q';"],
         ["@.size()", "@[0]", '(@ == "ab")', "@.find('c')"]),
    Kind(["std::optional<unsigned> @;", "std::optional<unsigned> @ = $u;"],
         ["@ = $u;", "@.reset();", "if (@) *@ += $u;", "@.emplace($k);"], ["@.value_or(7)", "@.has_value()"]),
    Kind(["std::pair<unsigned, unsigned> @ = {$u, $k};", "auto @ = halves($u);"],
         ["@ = halves($u);", "std::swap(@.first, @.second);", "{ auto& [a, b] = @; a += b; }",
          "{ auto [a, b] = @; ++@.first; total += a ^ ++b; }", "std::tie(@.second, total) = halves($u);"],
         [], ["@.first", "@.second"]),
    Kind(["Counter @($u);", "Counter @($k);"],
         ["@.add($u);", "@.add($k).add($s);", "@ = Counter($u);",
          "{ Counter copy = @; total += copy.add($u).mean(); }"],
         ["@.mean()"], ["@.count()"]),
    Kind(["Dual<unsigned> @{$u, 1};", "Dual<unsigned> @{$k, $k};"], ["@ = @ * @;", "@ += {$u, $k};", "@ += @;"],
         [], ["@.value", "@.slope"]),
    Kind(["Dual<dyn<unsigned>> @{$u, 1};"], ["@ = @ * @;", "@ += {$u, $k};", "@ = {@.slope, @.value};"],
         [], ["@.value", "@.slope"], has_cells=True),
    Kind(["Bits @{};", "dyn<Bits> @{1, -2, true};"],
         ["@.low = $u;", "@.middle ^= $u;", "total += @.low++;", "@.top = $c;", "total += (@.middle = $u);"],
         ["(@.low - 4)", "(+@.middle)", "(+@.top)"]),
    Kind(["Nested @{};", "Nested @{{{$u, 1}, {$k, 2}}};"],
         ["@.inner[$u & 1].a += $u;", "@.inner[0] = @.inner[1];", "std::swap(@.inner[0], @.inner[$u & 1]);",
          "for (auto& [a, b] : @.inner) a += b;", "@ = {};", "{ const Nested old = @; ++@.last; total += old.last; }"],
         ["@.inner[1].b"], ["@.inner[0].a", "@.inner[1].a", "@.last"]),
    Kind(["Loud @($u);", "Loud @ = make_loud($k);"],
         ["total ^= take_loud(@);", "@ = make_loud($u);", "{ const Loud copy = @; $b }",
          "if ($c && make_loud($u).id > 3) ++@.id;",
          "{ const Loud& held = $c ? Loud(1) : make_loud(2); total += held.id; }"],
         [], ["@.id"]),
    Kind(["auto @ = std::make_unique<unsigned>($u);", "auto @ = std::make_shared<unsigned>($k);"],
         ["*@ += $u;", "@ = std::make_unique<unsigned>($u);", "{ auto moved = std::move(@); @ = std::move(moved); }"],
         ["(*@)"]),
    Kind(["std::array<unsigned, 4> @{$k, $k};", "std::array<unsigned, 4> @{$u, $k, $u};"],
         ["@[$u & 3] += $u;", "@.fill($u);", "total += @[$u & 3];", "std::rotate(@.begin(), @.begin() + 1, @.end());",
          "std::memcpy(@.data(), grid + $k, 8);", "std::iota(@.begin(), @.end(), $u & 255);"], [], ["@[0]", "@[3]"]),
    Kind(["unsigned @[3][4] = {{$k}, {1, $k}};", "unsigned @[3][4] = {{$u}};"],
         ["@[$s][$u & 3] += $u;", "total += @[$u % 3][$s];", "std::memset(@[1], $k, sizeof @[1]);",
          "for (unsigned* at = @[$s], *end = at + ($u & 3); at != end; ++at) *at += $u;",
          "for (auto& row : @) for (unsigned& each : row) each ^= $u;"], [], ["@[0][0]", "@[1][1]"]),
    Kind(['std::string @[2] = {"a", "bc"};'],
         ['@[$u & 1] += "d";', "@[0].swap(@[1]);", "@[$s & 1] = std::to_string($u);"],
         ["@[0].size()", "@[total & 1].back()"]),
    Kind(["auto @ = std::make_tuple($u, $k, 0.5);", "std::tuple<unsigned, unsigned, double> @{$k, $u, $k};"],
         ["@ = {$u, $u, 1.5};", "{ auto [a, b, c] = @; total += a * ++b + (c > 1); }",
          "total += std::apply([](auto a, auto b, auto) { return a - b; }, @);"],
         [], ["std::get<0>(@)", "std::get<1>(@)"], has_cells=True),
    Kind(["Colour @ = Colour::Green;", "auto @ = static_cast<Colour>($u % 3);"],
         ["@ = $c ? Colour::Red : Colour::Blue;", "switch (@) { case Colour::Red: { $b } break; default: ++total; }"],
         ["static_cast<int>(@)", "(@ < Colour::Blue)"]),
    Kind(["unsigned (*@)(unsigned) = twice;", "auto* @ = $c ? twice : counted;"],
         ["@ = counted;", "@ = twice;", "$p ^= @($u);"], ["(@ == twice)"]),
    Kind(["static_<std::set<int>> @;"],
         ["@.insert($s & 1);", "@.erase($s);", "for (const int each : @) total = total * 3 + each;"],
         ["@.size()", "@.count(1)"]),
    Kind(["std::map<int, dyn<unsigned>> @{{0, $u}, {1, $k}, {2, $u}};"],
         ["@[$s] += $u;", "for (const auto& [key, cell] : @) total = total * 3 + cell * key;"],
         ["@.at(1)"], ["@[0]"], has_cells=True),
    Kind(["std::unique_ptr<Step> @ = std::make_unique<Add>($u);",
          "std::unique_ptr<Step> @ = std::make_unique<Halve>();"],
         ["$p ^= @->apply($u);", "@ = std::make_unique<Halve>();"], []),
    Kind(["std::function<dyn<unsigned>(dyn<unsigned>)> @ = [by = $u](dyn<unsigned> a) { return a * by; };"],
         ["$p ^= @($u);", "total += @(@($k));"], []),
    Kind(["auto @ = [count = $u](unsigned by) mutable { return count += by; };",
          "auto @ = [count = $k](auto by) mutable { if (by > 2) ++count; return count; };"],
         ["$p ^= @($u);", "total += @($k);", "{ auto copy = @; total += copy($u); }"], []),
]

STATEMENTS = [
    "check($c || $c, $u);", "if ($c && $c) throw Failure{$u};", "$p ^= ticket();", "$p ^= gcd($u, $u);",
    "$p ^= gcd($k, $u);", "$p ^= fold($u, $k, $u);", "$p = std::clamp($u, $k, 200u);",
    "{ unsigned a@ = $u, b@ = $k; larger(a@, b@) += $u; total += a@ * 3 + b@; }",
    "{ unsigned a@ = $k; total += changed_while_read(a@, $c ? a@ : grid[1]); total += a@; }",
    "{ unsigned a@ = $k, b@ = $k; const unsigned& r@ = std::max(a@, b@); $b a@ += $u; total += r@ + b@; }",
    "{ unsigned a@ = $k; const auto f@ = [=] { return a@ + $u; }; ++a@; $b total += f@() * a@; }",
    "{ unsigned a@ = $k; const unsigned* p@ = &a@; if ($c) p@ = grid; a@ += $k; total += *p@; }",
    "{ unsigned a@; if ($c) { a@ = $k; $b } else a@ = $u; total += a@; }",
    "repeat($s, [&](int i@) { $p ^= i@ + $u; });", "repeat($u & 3, [&](auto i@) { $p ^= i@ + $u; });",
    "for (const unsigned e@ : {$u, $k}) { $p ^= e@; $l }",
    'for (const char* p@ = "ab"; *p@; ++p@) { total += *p@; $l }', '$p ^= "hello"[$u % 6];',
    "{ int n@ = $u & 3; again@: { $b } if (--n@ > 0) goto again@; }",
    "{ int n@ = $u & 3; if ($c) goto inside@; while (n@-- > 0) { { $b } inside@: ++total; } }",
    "{ int n@ = 0; for (;;) { if (++n@ > 2 || $c) break; $l } total += n@; }",
    "{ unsigned* p@ = new unsigned[3]{$k}; p@[$u % 3] += $u; total += p@[$s]; delete[] p@; }",
    'std::printf("%a ", std::sqrt($u + 0.5) + std::floor($u / 3.0f));',
    '{ float f@ = $s; for (dyn<int> i@ = 0; i@ < 5; ++i@) f@ = $c ? -f@ : (i@ - 2) * 2.0f; std::printf("%a ", f@); }',
    "for (dyn<unsigned char> i@ = 250; i@ != 3; ++i@) if (i@ > $k) total += i@ * $u;",
    "{ unsigned a@ = $u; const Plain b@{a@, static_cast<short>(++a@)}; total += b@.a + (a@ << (a@++ & 7)) * b@.b; }",
    "{ unsigned a@ = $u & 7; grid[a@++] = a@; grid[a@] += a@--; (a@ += 2) *= 3; total += a@; }",
    "{ unsigned a@ = $k, b@ = $k; ($c ? a@ : b@) += $u; $b a@ = std::exchange(b@, $u); total += a@ * 3 + b@; }",
    "{ std::vector<Loud> v@; v@.reserve(2); v@.emplace_back($u); if ($c) v@.push_back(v@[0]); $b }",
    "{ std::vector<dyn<unsigned>> v@{$u, $k, $u}; std::sort(v@.begin(), v@.end()); total += v@[$s]; }",
    "total += [&]() -> unsigned { const Loud l@($k); if ($c) return l@.id; ++total; return $u; }();",
    # Nests for the dependence analysis, and runs for the roller.
    "for (int i@ = 0, n@ = $u & 15; i@ < n@; ++i@) grid[i@ * $s + $k] += grid[i@ * $s + $k] ^ i@;",
    ("for (int i@ = 0, n@ = $u & 7; i@ < n@; ++i@) for (int j@ = i@ * $s; j@ < n@ + $s; ++j@)"
     " grid[i@ * n@ + j@ + $k] += grid[j@ * $s + 200] + j@;"),
    "{ int s@ = 0; for (int i@ = $u & 31; i@ >= $s; i@ -= 2) s@ += grid[i@] & 255; $p ^= s@; }",
    "stage::roll(); for (int i@ = 0; i@ < 9; ++i@) grid[i@ * $s + i@ * i@ % 5] += grid[i@ + $k] * (i@ + $k);",
    "stage::roll(); for (int i@ = 0; i@ < 6; ++i@) { if (grid[i@] & 1) $p ^= i@; total = total * 3 + i@; }",
]
