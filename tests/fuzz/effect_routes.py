"""The effects of the `effects` fuzzer and the routes that hide them, as text with holes.

Statements read the int `n` and add to the int `r`. $f is a function from int to int that leads to the effect, and @ is
a fresh name. A hook that returns nothing hands its result back through a pointer, so that a read shows too.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Piece:
    statements: str
    declarations: str = ""
    between_calls: str = ""  # What `run` does before each call of the entry. It may read `trial`.


PRINT = Piece('std::printf("p%d ", n); r += n;')
WRITE = Piece("written = written % 9973 * 3 + n; r += n;")
READ = Piece("r += n + setting;")
EFFECTS = [
    *[PRINT, WRITE, READ] * 5,
    Piece("r += n * 2;"),
    Piece("std::putchar('a' + (n & 7)); ++r;"),
    Piece("r += @() + n;", "int @() { static int calls = 0; return ++calls & 255; }"),
    Piece("r += @(n);", "int @(int n) { static const int first = n + setting; return first; }"),
    Piece("r += @(n);", 'int @(int n) { static const int once = std::printf("once "); return once + n; }'),
    Piece("r += n + (++@ & 63);", "thread_local int @ = 0;"),
    Piece("r += n + @;", "thread_local int @ = 0;", "@ = trial * 5;"),
    Piece("r += n + (@<int>::count++ & 63);", "template <class T> struct @ { static inline T count = 0; };"),
    Piece("r += n + *@;", "const int* const @ = &setting;"),
    Piece("r += n + @.value;", "const struct @View { const int& value; } @{setting};"),
    Piece("r += n + (++@.hits & 63);", "const struct @Cache { mutable int hits; } @{0};"),
    Piece("r += n + *@;", "const std::unique_ptr<int> @(new int(1));", "*@ += 2;"),
    Piece("r += n + static_cast<int>(@.use_count());",
          "const std::shared_ptr<int> @ = std::make_shared<int>(1); std::shared_ptr<int> @owners[3];",
          "@owners[trial] = @;"),
    Piece("std::memcpy(&written, &n, sizeof n); ++r;"),
    Piece("r += std::exchange(written, n) & 63;"),
    Piece("r += static_cast<int>(std::strlen(@));", 'char @[8] = "a";', "@[trial + 1] = 'b';"),
    Piece('r += std::strtol("99999999999999999999", nullptr, 10) > n;'),
    Piece('r += std::strtod("1e999", nullptr) > n;'),
    Piece("r += n + errno;", "", "errno = trial;"),
    Piece("errno = n & 15; ++r;"),
    Piece("r += std::rand() & 15;"),
    Piece("r += std::strtok(nullptr, \",\") != nullptr;", "char @[8];",
          'std::strtok(std::strcpy(@, trial == 1 ? "a" : "a,b"), ",");'),
    Piece('r += std::getenv("FUZZ_SETTING") != nullptr;', "", 'if (trial == 1) setenv("FUZZ_SETTING", "1", 1);'),
    Piece('r += std::mblen("\\xc3\\xa9", 2) + n;', "", 'std::setlocale(LC_ALL, trial == 1 ? "C.UTF-8" : "C");'),
    Piece("std::ostringstream out; out << 2.5; r += out.str()[1];", "", "use_comma(trial == 1);"),
    Piece("r += std::use_facet<std::numpunct<char>>(std::locale()).decimal_point();", "", "use_comma(trial == 1);"),
    Piece("r += std::get_new_handler() != nullptr;", "", "std::set_new_handler(trial == 1 ? std::abort : nullptr);"),
]

DROPPED = "struct @ { int n; int* out; ~@() { *out += $f(n) & 63; } };"
QUIETLY_DROPPED = "struct @ { int n = 1; ~@() { $f(n); } };"
COPIED = "struct @ { int v; @(int n) : v(n) {} @(const @& other) : v($f(other.v) & 63) {} };"
ASSIGNED = "struct @ { int v; @& operator=(const @& other) { v = $f(other.v) & 63; return *this; } };"
ORDERED = "struct @ { int v; bool operator<(const @& other) const { return ($f(v) & 3) + v * 4 < other.v * 4 + 2; } };"
LESS = "struct @ { int* out; bool operator()(int a, int b) const { *out += $f(a) & 7; return a < b; } };"
DELETER = "struct @ { int* out; void operator()(int* p) const { *out += $f(*p); delete p; } };"
QUIET_DELETER = "struct @ { void operator()(int* p) const { $f(*p); delete p; } };"
MEMBER = "struct @ { int v; int get() const { return $f(v); } };"
FUNCTOR = "struct @ { int operator()(int n) const { return $f(n); } };"
VIRTUAL = ("struct @Base { virtual int get(int n) const { return n; } virtual ~@Base() = default; };\n"
           "struct @ : @Base { int get(int n) const override { return $f(n); } };")
ALLOCATED = ("struct @ { int v = 2; static void* operator new(std::size_t size) { $f(1); return ::operator new(size); }"
             "\n  static void operator delete(void* p) { $f(2); ::operator delete(p); } };")
ALLOCATOR = """template <class T> struct @ { using value_type = T; @() = default; template <class U> @(const @<U>&) {}
  T* allocate(std::size_t n) { $f(1); return std::allocator<T>().allocate(n); }
  void deallocate(T* p, std::size_t n) { $f(2); std::allocator<T>().deallocate(p, n); }
  bool operator==(const @&) const { return true; } };"""
TRAITS = """struct @ : std::char_traits<char> {
  static int compare(const char* a, const char* b, std::size_t) { return ($f(*a & 7) & 1) + *a - *b; } };"""
ITERATOR = """struct @ { using iterator_category = std::input_iterator_tag; using value_type = int;
  using difference_type = long; using pointer = const int*; using reference = int; int at;
  int operator*() const { return $f(at) & 63; } @& operator++() { ++at; return *this; }
  bool operator==(const @&) const = default; @ begin() const { return *this; } @ end() const { return {at + 2}; } };"""
RESOURCE = """struct @ : std::pmr::memory_resource { int seen = 0;
  void* do_allocate(std::size_t size, std::size_t) override { seen += $f(1) & 63; return ::operator new(size); }
  void do_deallocate(void* p, std::size_t, std::size_t) override { ::operator delete(p); }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; } };"""
COMPARE = """int @(const void* a, const void* b) {
  const int left = *static_cast<const int*>(a); return ($f(left) & 1) + 2 * (left - *static_cast<const int*>(b)); }"""

# These cost the compilers little.
LIGHT_ROUTES = [
    Piece("r += $f(n);"),
    Piece("r += [&] { return $f(n); }();"),
    Piece("int (*const call)(int) = $f; r += call(n);"),
    Piece("r += @[n & 1](n);", "constexpr int (*@[])(int) = {$f, [](int n) { return $f(n + 1); }};"),
    Piece("r += @<$f>(n);", "template <auto f> int @(int n) { return f(n); }"),
    Piece("r += @(n);", "int @(int n, int extra = $f(2)) { return n + extra; }"),
    Piece("const @ made{n}; r += made.b;", "struct @ { int a; int b = $f(3); };"),
    Piece("@ made[2]; r += made[1].a;", "struct @ { int a = $f(1); };"),
    Piece("r += @(n).v;",
          "struct @Base { int v; @Base(int n) : v($f(n)) {} };\nstruct @ : @Base { using @Base::@Base; };"),
    Piece("r += @{n};", "struct @ { int v; operator int() const { return $f(v); } };"),
    Piece("r += std::max<int>(@{n}, 1);", "struct @ { int v; operator int() const { return $f(v); } };"),
    Piece("if (@{n}) ++r;", "struct @ { int v; explicit operator bool() const { return $f(v) & 1; } };"),
    Piece("r += @take(n);", "struct @ { int v; @(int n) : v($f(n)) {} };\nint @take(const @& a) { return a.v; }"),
    Piece("r += 3_@;", 'int operator""_@(unsigned long long n) { return $f(static_cast<int>(n)); }'),
    Piece("{ const @ guard{n, &r}; }", DROPPED),
    Piece("delete new @{n, &r};", DROPPED),
    Piece("{ struct Outer { @ parts[2]; } outer; r += outer.parts[1].n; }", QUIETLY_DROPPED),
    Piece("{ std::array<@, 2> all; r += all[0].n; }", QUIETLY_DROPPED),
    Piece("const @ a(n); r += [a] { return a.v; }();", COPIED),
    Piece("const @ a(n); const std::pair<@, int> both(a, 1); r += both.first.v;", COPIED),
    Piece("@ a{n}, b{1}; std::swap(a, b); r += a.v + b.v;", ASSIGNED),
    Piece("@ all[2] = {}; std::fill(all, all + 2, @{n}); r += all[1].v;", ASSIGNED),
    Piece("const @ a{n}, b{n}; r += &std::min(a, b) == &a;", ORDERED),
    Piece("const @ all[] = {{n}, {n}}; r += std::max_element(all, all + 2) == all;", ORDERED),
    Piece("const int all[] = {1, 4, 6}; const bool found = std::binary_search(all, all + 3, n, @{&r}); r += found;",
          LESS),
    Piece("const int all[] = {n, 2}; r += std::count_if(all, all + 2, [](int a) { return $f(a) & 1; });"),
    Piece("int all[] = {n, 2}; std::transform(all, all + 2, all, @()); r += all[1];", FUNCTOR),
    Piece("r += std::invoke(&@::get, @{n});", MEMBER),
    Piece("const @ a{n}; r += std::mem_fn(&@::get)(&a);", MEMBER),
    Piece("const @ a{n}; const auto member = &@::get; r += (a.*member)();", MEMBER),
    Piece("const @ call; r += std::cref(call)(n);", FUNCTOR),
    Piece("const @ a; const @Base& base = a; r += base.get(n);", VIRTUAL),
    Piece("const @ a; r += std::invoke(&@Base::get, a, n);", VIRTUAL),
    Piece("@Base* base = new @; delete base;",
          "struct @Base { virtual ~@Base() = default; };\nstruct @ : @Base { ~@() override { $f(1); } };"),
    Piece("@* node = new @; r += node->v; delete node;", ALLOCATED),
    Piece("for (int item : @{n}) r += item;", ITERATOR),
    Piece("r += std::accumulate(@{n}, @{n + 2}, 0);", ITERATOR),
    Piece("int all[2]; std::copy(@{n}, @{n + 2}, all); r += all[1];", ITERATOR),
    Piece("int all[] = {n, n + 1}; std::qsort(all, 2, sizeof(int), @); r += all[0];", COMPARE),
    Piece("const int all[] = {n}; r += std::bsearch(&n, all, 1, sizeof(int), @) != nullptr;", COMPARE),
    Piece('r += std::basic_string_view<char, @>("ab", 2).compare({"ac", 2});', TRAITS),
    Piece("@ buffer; r += buffer.sputc('a');",
          "struct @ : std::streambuf { int overflow(int c) override { return $f(c & 7) & 63; } };"),
    Piece("@ buffer; std::ostream out(&buffer); out << 7; r += buffer.seen;",
          "struct @ : std::streambuf { int seen = 0; int overflow(int c) override { seen += $f(1); return c; } };"),
    Piece("@ pool; { const std::pmr::vector<int> all(2, n, &pool); r += all[1]; } r += pool.seen;", RESOURCE),
    Piece("const std::pmr::vector<int> all(2, n); r += all[1];", RESOURCE + "\n@ @pool;",
          "std::pmr::set_default_resource(&@pool);"),
    Piece("const std::function<int(int)> call = $f; r += call(n);"),
    Piece("const @ error; const std::exception& base = error; r += *base.what();",
          'struct @ : std::exception { const char* what() const noexcept override { return &"ab"[$f(1) & 1]; } };'),
]
# Each of these instantiates a large template for the program's own type, so a program has one at most.
HEAVY_ROUTES = [
    Piece("{ const std::unique_ptr<int, @> p(new int(n), @{&r}); }", DELETER),
    Piece("std::unique_ptr<int, @> p(new int(n)); r += *p; p.reset();", QUIET_DELETER),
    Piece("{ const std::shared_ptr<int> p(new int(n), @{&r}); }", DELETER),
    Piece("const std::shared_ptr<int> p(new int(n), [](int* q) { $f(*q); delete q; }); r += *p;"),
    Piece("const std::shared_ptr<void> p = std::make_shared<@>(); r += p != nullptr;", QUIETLY_DROPPED),
    Piece("r += std::make_unique<@>()->v;", ALLOCATED),
    Piece("const std::unique_ptr<@Base> p(new @); r += p->get(n);", VIRTUAL),
    Piece("const std::vector<int, @<int>> all(2, n); r += all[1];", ALLOCATOR),
    Piece("r += *std::allocate_shared<int>(@<int>(), n);", ALLOCATOR),
    Piece("const std::vector<@> all(2); r += all[1].n;", QUIETLY_DROPPED),
    Piece("const std::vector<@> all(2, @(n)); r += all[1].v;", COPIED),
    Piece("const std::vector<int> all(@{n}, @{n + 2}); r += all[1];", ITERATOR),
    Piece("std::set<int, @> all(@{&r}); all.insert(n); all.insert(2);", LESS),
    Piece("int all[] = {n, 2, 1}; std::sort(all, all + 3, @{&r}); r += all[0];", LESS),
    Piece("std::unordered_set<int, @> all; all.insert(n); r += static_cast<int>(all.count(n));",
          "struct @ { std::size_t operator()(int n) const { $f(n); return n; } };"),
    Piece('const std::basic_string<char, @> a = "ab"; r += a.compare("ac");', TRAITS),
    Piece("std::any held = std::make_any<@>(); r += held.has_value(); held.reset();", QUIETLY_DROPPED),
    Piece("std::vector<std::any> all; all.push_back(std::make_any<@>()); all.clear();", QUIETLY_DROPPED),
    Piece("const std::any a = std::make_any<@>(n), b = a; r += std::any_cast<const @&>(b).v;", COPIED),
    Piece("std::optional<@> held(std::in_place); r += held->n; held.reset();", QUIETLY_DROPPED),
    Piece("const std::optional<@> a(std::in_place, n), b = a; r += b->v;", COPIED),
    Piece("std::variant<int, @> held(std::in_place_index<1>); r += static_cast<int>(held.index());", QUIETLY_DROPPED),
    Piece("r += std::visit(@(), std::variant<int, char>(n));", FUNCTOR),
    Piece("const std::function<int(int)> call = @(); r += call(n);", FUNCTOR),
    Piece("const @ a(n); const std::function<int()> call = [a] { return a.v; }; r += call();", COPIED),
    Piece("r += std::bind(&@::get, @{n})();", MEMBER),
    Piece("r += std::bind_front($f, n)();"),
    Piece("r += std::apply(@(), std::tuple<int>(n));", FUNCTOR),
    Piece("r += std::tuple<@>(@{n}) < std::tuple<@>(@{n});", ORDERED),
]

# Callees that are given a `const int&` and keep its address in `kept`.
KEEPERS = ["kept = &a;", "(void)std::exchange(kept, &a);", "const int* p = &a; std::swap(p, kept);",
           "const int* p = &a; std::memcpy(&kept, &p, sizeof p);", "std::fill_n(&kept, 1, &a);",
           "const int* p = &a; std::copy(&p, &p + 1, &kept);", "kept = std::addressof(a);",
           "kept = &std::cref(a).get();", "kept = &std::max(a, a);", "std::tie(kept) = std::make_tuple(&a);",
           "[&] { kept = &a; }();", "kept = reinterpret_cast<const int*>(reinterpret_cast<std::uintptr_t>(&a));",
           "struct Slot { const int*& at; void operator<<(const int& b) { at = &b; } }; Slot{kept} << a;"]
# Callees that are given two, and tell whether they are one object.
COMPARERS = ["&a == &b", "std::equal_to<>()(&a, &b)", "std::addressof(a) != std::addressof(b)",
             "reinterpret_cast<std::uintptr_t>(&a) == reinterpret_cast<std::uintptr_t>(&b)"]
# Two objects, as declarations in the entry and two names, and whether the first can be written.
OBJECTS = [("int @ = 4, @b = 4;", "@", "@b", True), ("const int @ = 1007, @b = 1007;", "@", "@b", False),
           ("int @[2] = {5, 6};", "@[1]", "@[0]", True), ("const int @[2] = {5, 5};", "@[0]", "@[1]", False),
           ("struct { int a, b; } @{1, 2};", "@.b", "@.a", True), ("int @ = x, @b = x;", "@", "@b", True),
           ("std::array<int, 2> @{7, 8};", "@[0]", "@.back()", True), ("", "limits[1]", "limits[0]", False),
           ("std::vector<int> @(2, 3);", "@[1]", "@.front()", True), ("", "unit()", "limits[0]", False)]
