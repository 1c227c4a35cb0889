"""Lvalues, xvalues and prvalues on their way through helpers, lambdas, conditionals, members and containers.

The output depends only on what C++ fixes. No function returns a local by name, a call has one argument with effects at
most, and the end of a by-value parameter is counted but not printed.
"""

import random
import re
from dataclasses import dataclass

PRELUDE = """\
#include <algorithm>
#include <cstdio>
#include <stagecraft/stage.h>
#include <string>
#include <utility>
#include <vector>
int alive = 0;
struct Log {
  int id;
  const Log* self = this;
  bool is_quiet = false;
  explicit Log(int n) : id(n) { ++alive, std::printf("+%d ", id); }
  Log(const Log& o) : id(o.id + 100) { ++alive, std::printf("copy%d ", o.id); }
  Log(Log&& o) noexcept : id(o.id + 1) { ++alive, std::printf("move%d ", o.id), o.id = -1; }
  Log& operator=(const Log& o) { std::printf("set%d,%d,%d ", id, o.id, this == &o), id = o.id + 200; return *this; }
  Log& operator=(Log&& o) noexcept { std::printf("take%d,%d ", id, o.id), id = std::exchange(o.id, -2); return *this; }
  ~Log() { --alive; if (!is_quiet) std::printf("-%d%s ", id, self == this ? "" : " relocated"); }
};
// Keeps its history in its value and has no effect, so it can live in the first stage.
struct Tally {
  unsigned id;
  explicit Tally(int n) : id(n) {}
  Tally(const Tally& o) : id(o.id * 5 + 1) {}
  Tally(Tally&& o) noexcept : id(o.id * 5 + 2) { o.id = 0; }
  Tally& operator=(const Tally& o) { id = o.id * 5 + 3; return *this; }
  Tally& operator=(Tally&& o) noexcept { id = std::exchange(o.id, 0) * 5 + 4; return *this; }
};
using Numbers = std::vector<int>;
using Text = std::string;
inline int digest(const Log& v) { return v.id; }
inline int digest(const Tally& v) { return v.id % 100003; }
inline int digest(const Numbers& v) { return v.empty() ? -1 : int(v.size()) * 100 + v[0]; }
inline int digest(const Text& v) { return v.empty() ? -1 : int(v.size()) * 1000 + v[0]; }
inline int digest(int v) { return v; }
inline void change(Log& v) { v.id += 10; }
inline void change(Tally& v) { v.id += 10; }
inline void change(Numbers& v) { v.push_back(1); }
inline void change(Text& v) { v += 'z'; }
inline void change(int& v) { v += 10; }
inline void hush(Log& v) { v.is_quiet = true; }
template <class T> void hush(T&) {}
template <class T> struct Holder {
  T held;
  T& get() & { return held; }
  const T& get() const& { return held; }
  T&& get() && { return std::move(held); }
};
template <class T> T&& pass(T&& v) { return std::forward<T>(v); }
template <class T> [[gnu::noinline]] T&& pass_far(T&& v) { return std::forward<T>(v); }
template <class T> const T& view(const T& v) { return v; }
template <class T> T copy_of(const T& v) { return v; }
template <class T> auto decayed(T&& v) { return std::forward<T>(v); }
template <class T> T by_value(T v) { hush(v); return v; }
template <class T> [[gnu::noinline]] T by_value_far(T v) { hush(v); return v; }
template <class T> T changed_copy(T& v, int times) { for (int i = 0; i < times; ++i) change(v); return v; }
template <class T> T changed_move(T& v, int times) { for (int i = 0; i < times; ++i) change(v); return std::move(v); }
template <class T> T changed_value(T v, int times) { hush(v); for (int i = 0; i < times; ++i) change(v); return v; }
template <class T> T& element(T* all, int index) { return all[index]; }
template <class T> [[gnu::noinline]] void same(const T& a, const T& b) { std::printf("same%d ", &a == &b); }
template <class T> [[gnu::noinline]] void clobber(T& a, const T& b) { change(a), std::printf("now%d ", digest(b)); }
""" + "".join(f'[[gnu::noinline]] void sink({form.format(name)} v) {{ std::printf("{tag}%d ", digest(v)); }}\n'
              for name in ["Log", "Tally", "Numbers", "Text", "int"]
              for form, tag in [("{}&", "lvalue"), ("const {}&", "const"), ("{}&&", "rvalue")]) + """\
template <class T> void relay(T&& v, int times) { for (int i = 0; i < times; ++i) sink(std::forward<T>(v)); }
"""
MAKERS = {"Log": "Log({})", "Tally": "Tally({})", "Numbers": "Numbers(2, {})", "Text": "Text({} + 12, 'a')",
          "int": "({} + 0)"}
LVALUE, CONST, XVALUE, PRVALUE = "lvalue", "const lvalue", "xvalue", "prvalue"


@dataclass(frozen=True)
class Object:
    text: str
    category: str
    may_be_temporary: bool = False  # Then a reference to it may end with the full expression.


class Writer:
    def __init__(self, draws: random.Random, kind: str, names: list[Object], helpers: list[str]) -> None:
        self.draws = draws
        self.kind = kind
        self.names = names
        self.helpers = helpers  # Each takes a `T&` and two ints, and returns a `T`.
        self.count = 0

    def number(self) -> str:
        return self.draws.choice(["x", str(self.draws.randint(1, 9))])

    def condition(self) -> str:
        return self.draws.choice(["x & 1", "x & 2", "x > 0", "k > 1", "k == 1"])

    def made(self) -> str:
        return MAKERS[self.kind].format(self.number())

    def writable(self) -> str:
        return self.draws.choice([name for name in self.names if name.category == LVALUE]).text

    def object(self, depth: int) -> Object:
        if depth == 0:
            return self.draws.choice(self.names) if self.draws.random() < 0.8 else Object(self.made(), PRVALUE, True)
        inner = self.object(depth - 1)
        if self.draws.random() < 0.22:
            return self.conditional(inner, self.object(self.draws.randint(0, depth - 1)))
        referred = XVALUE if inner.category == PRVALUE else inner.category
        other = self.draws.choice(self.names).text
        references = [("pass(@)", referred), ("pass_far(@)", referred), ("view(@)", CONST),
                      ("(void(x), @)", inner.category), ("static_cast<const T&>(@)", CONST),
                      ("[](const T& v) -> const T& { return v; }(@)", CONST)]
        values = ["T(@)", "static_cast<T>(@)", "copy_of(@)", "decayed(@)", "by_value(@)", "by_value_far(@)",
                  "changed_value(@, k)", "[](auto&& v) { return std::forward<decltype(v)>(v); }(@)"]
        if inner.category != CONST:
            references += [("std::move(@)", XVALUE)] * 3 + [("static_cast<T&&>(@)", XVALUE)]
        if inner.category == LVALUE:
            references += [("std::as_const(@)", CONST), ("element(&@, 0)", LVALUE), ("std::forward<T>(@)", XVALUE),
                           (f"(@ = {other})", LVALUE)]
            values += ["changed_copy(@, k)", "changed_move(@, 1)", *(f"{name}(@, x, 2)" for name in self.helpers * 4)]
        if self.kind == "int":
            values += ["(@ * 1)", "(@ + 0)", "(+@)", "(@ * k)", "int{@}", "(@ | 0)"]
            references += [(f"std::max<int>(@, {other})", CONST)] * (inner in self.names)
        if self.draws.random() < 0.08:
            return Object(f"Holder<T>{{{inner.text}}}.{self.draws.choice(['held', 'get()'])}", XVALUE, True)
        if self.draws.random() < 0.5:
            return Object(self.draws.choice(values).replace("@", inner.text), PRVALUE, True)
        form, category = self.draws.choice(references)
        return Object(form.replace("@", inner.text), category, inner.may_be_temporary)

    def conditional(self, a: Object, b: Object) -> Object:
        if {a.category, b.category} in ({CONST, XVALUE}, {CONST, PRVALUE}):  # The result would be a const prvalue.
            a, b = (Object(f"view({arm.text})", CONST, arm.may_be_temporary) for arm in (a, b))
        category = a.category if a.category == b.category else CONST if CONST in (a.category, b.category) else PRVALUE
        is_temporary = category == PRVALUE or a.may_be_temporary or b.may_be_temporary
        return Object(f"({self.condition()} ? {a.text} : {b.text})", category, is_temporary)

    def declaration(self) -> str:
        self.count += 1
        name, value = f"v{self.count}", self.object(self.draws.randint(0, 2))
        forms = [("T # = @;", "#", LVALUE), ("auto # = @;", "#", LVALUE), ("const T #(@);", "#", CONST),
                 ("Holder<T> #{@};", "#.get()", LVALUE), ("T #[] = {@, $};", "#[x & 1]", LVALUE),
                 ("T #[] = {$, @};", "#[1]", LVALUE), ("std::pair<T, int> #(@, k);", "#.first", LVALUE),
                 ("std::vector<T> #; #.push_back(@);", "#[0]", LVALUE),
                 ("const auto # = [held = @]() -> const T& { return held; };", "#()", CONST)]
        if value.category == PRVALUE or not value.may_be_temporary:
            deduced = CONST if value.category == CONST else LVALUE
            forms += [("const T& # = @;", "#", CONST), ("auto&& # = @;", "#", deduced)] * 2
        form, access, category = self.draws.choice(forms)
        self.names.append(Object(access.replace("#", name), category))
        return form.replace("#", name).replace("$", self.made()).replace("@", value.text)

    def statement(self) -> str:
        """A name that is passed beside an expression is only bound, which has no effect."""
        form = self.draws.choice(["sink(@);", "sink(@);", "relay(@, 2);", "same($, @);", "clobber($, @);", "$ = @;",
                                  "$ = @;", "(void)@;", "[&] { sink(@); }();", "{ T other = @; std::swap(other, $); }"])
        place = self.draws.choice([*["@"] * 4, "for (int i = 0; i < 2; ++i) @", f"if ({self.condition()}) @",
                                   "for (int i = 0; i < x; ++i) @"])
        form = form.replace("$", self.writable()).replace("@", self.object(self.draws.randint(1, 3)).text)
        return place.replace("@", form)

    def result(self) -> str:
        value = self.object(self.draws.randint(0, 2))
        # Returning a local by name leaves it to the compiler whether there is a move.
        return f"return pass({value.text});" if re.fullmatch(r"own|v\d+", value.text) else f"return {value.text};"


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    draws = random.Random(seed)
    kind = draws.choice(["Log", "Log", "Log", "Tally", "Tally", "Numbers", "Text", "int", "int"])
    helper = Writer(draws, kind, [Object("a", LVALUE)], [])
    steps = [helper.statement()] if draws.random() < 0.4 else []
    entry = Writer(draws, kind, [Object("a", LVALUE), Object("b", LVALUE), Object("c", CONST)], ["helper"])
    body = [f"T own = {entry.made()};"]
    entry.names.append(Object("pass(own)" if draws.random() < 0.2 else "own", LVALUE))
    body += [entry.declaration() if draws.random() < 0.3 else entry.statement() for _ in range(3)]
    body += [f"sink({name.text});" for name in entry.names[3:]]
    result = entry.result()
    made = [MAKERS[kind].format(number) for number in (20, 30, 40)]
    return "\n".join([
        f"using T = {kind};",
        f"{draws.choice(['', '', 'static ', '[[gnu::noinline]] '])}T helper(T& a, int x, int k) {{",
        *(f"  {step}" for step in [*steps, helper.result()]), "}", "STAGED T entry(T& a, T& b, const T& c, int x) {",
        f"  int k = {draws.randint(1, 2)};", *(f"  {line}" for line in [*body, result]), "}", "void run() {",
        "  for (int x = 0; x < 4; ++x) {", f"    T a = {made[0]}, b = {made[1]}, c = {made[2]};",
        "    const T result = entry(a, b, x == 2 ? a : c, x);",
        '    std::printf("= %d %d %d %d %d\\n", digest(result), digest(a), digest(b), digest(c), alive);',
        "  }", "}", ""])
