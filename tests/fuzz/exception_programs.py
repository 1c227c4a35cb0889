"""Nests of handlers, in entries and helpers, around throws that either stage decides; rethrows, guards and noexcept."""

import random
from dataclasses import dataclass, replace

PRELUDE = """\
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stagecraft/stage.h>
#include <typeinfo>
struct Error { int code; };
struct Worse : Error {};
struct Other { int code; };
[[gnu::noinline]] void note(int tag, int value) noexcept { std::printf("%d:%d ", tag, value); }
[[gnu::noinline]] int risky(int n) {
  if (n % 7 == 1) throw Error{n};
  if (n % 7 == 3) throw Worse{{n}};
  if (n % 11 == 2) throw n;
  return n & 7;
}
inline int checked(int n, int limit) {
  if (n > limit) throw Error{n};
  return n + 1;
}
[[gnu::noinline]] int describe(std::exception_ptr error) noexcept {
  if (!error) return -1;
  try { std::rethrow_exception(error); }
  catch (const Worse& e) { return 1000 + e.code; } catch (const Error& e) { return 2000 + e.code; }
  catch (const Other& e) { return 3000 + e.code; } catch (int n) { return 4000 + n; } catch (...) { return 5000; }
}
struct Watch {
  int tag;
  ~Watch() { note(tag, std::uncaught_exceptions()); }
};
template <class F> struct Guard {
  F action;
  ~Guard() { action(); }
};
template <class F> Guard(F) -> Guard<F>;
struct Fragile {
  int id;
  explicit Fragile(int n) : id(n) { if (n == 5) throw Other{n}; }
  Fragile(const Fragile& other) : id(other.id + 1) { if (id == 3) throw Error{id}; }
  ~Fragile() { note(0, id); }
};
struct Shape { virtual ~Shape() = default; };
struct Circle : Shape { int radius = 3; };
template <class Entry> void try_all(Entry entry) {
  std::set_terminate([] { std::puts("terminated"), std::fflush(stdout), std::_Exit(0); });
  const Shape shape;
  const Circle circle;
  for (int x = 0; x < 16; ++x) {
    try {
      std::printf("= %d\\n", entry(x, x % 3 == 2 ? shape : static_cast<const Shape&>(circle)));
    } catch (...) {
      std::printf("! %d\\n", describe(std::current_exception()));
    }
  }
}
"""
# What is caught, and a number from it. A `try` takes one from some of the groups.
HANDLERS = [[("const Worse& e", "e.code"), ("const Other& e", "e.code"), ("int e", "e"), ("const std::bad_cast&", "1")],
            [("const Error& e", "e.code"), ("Error& e", "e.code++"), ("Error e", "e.code")], [("...", "2")]]
MAX_DEPTH = 3


@dataclass(frozen=True)
class Scope:
    depth: int = 0
    in_loop: bool = False
    in_handler: bool = False
    catches_errors: bool = False  # Elsewhere a call with first-stage inputs must not throw: that is refused.
    counters: tuple[str, ...] = ()
    # C++ leaves open whether destructors run on the way to std::terminate, so a noexcept function has none.
    is_noexcept: bool = False


class Writer:
    """A function has a run-time `x`, a `k` that starts in the first stage, and a `total` that handlers read."""

    def __init__(self, seed: int) -> None:
        self.draws = random.Random(seed)
        self.count = 0
        self.budget = 0
        self.helpers: list[str] = []
        self.calls_throw = self.draws.random() < 0.55  # Or else all that is thrown is known in the first stage.

    def number(self) -> int:
        self.count += 1
        return self.count

    def known(self, scope: Scope) -> str:
        return self.draws.choice(["k", str(self.draws.randint(0, 5)), *scope.counters])

    def value(self, scope: Scope) -> str:
        return self.draws.choice(["x", "(total & 15)", f"(x + {self.known(scope)})", self.known(scope)])

    def condition(self, scope: Scope) -> str:
        return self.draws.choice([f"x & {1 << self.draws.randint(0, 3)}", f"x % 3 == {self.known(scope)}", "total & 1",
                                  f"{self.known(scope)} > 1"])

    def throwing(self, scope: Scope) -> str:
        value = self.value(scope) if self.calls_throw else self.known(scope)
        argument = value if scope.catches_errors else f"x + {value}"
        thrown = self.draws.choice(["Error{@}", "Error{@}", "Worse{{@}}", "Other{@}", "int{@}"]).replace("@", value)
        forms = [f"if ({self.condition(scope)}) throw {thrown};",
                 f"total += {self.condition(scope)} ? throw {thrown} : 2;"]
        if scope.catches_errors:
            forms += [f"total += checked({self.known(scope)}, 1);"] * 3
        if self.calls_throw:
            forms += [f"total += risky({argument});", f"risky({argument});", f"total += checked({argument}, 3);",
                      "total += dynamic_cast<const Circle&>(shape).radius;"]
        if not scope.is_noexcept:
            forms += [f"total += {name}({self.value(scope)}, {self.known(scope)}, shape);" for name in self.helpers * 3]
            if self.calls_throw:
                n = self.number()
                forms.append(f"const Fragile a{n}({value}), b{n} = a{n}; total += b{n}.id;")
        return self.draws.choice(forms)

    def simple(self, scope: Scope) -> str:
        n = self.number()
        forms = [f"total += {n};", "++k;", f"k = {n % 4};", f"note({n}, total + k);"]
        if not scope.is_noexcept:
            action = self.draws.choice([f"note({n}, total + k);", f"total += {n};", "++k;",
                                        f"total += std::uncaught_exceptions() * {n};"])
            forms += [f"const Watch w{n}{{{n}}};", f"const Guard g{n}{{[&] {{ {action} }}}};"]
        if scope.in_handler:
            forms += [f"if ({self.condition(scope)}) throw;"] * 3 + [f"note({n}, describe(std::current_exception()));",
                      "try { throw; } catch (const Error& again) { total += again.code; } catch (...) { ++k; }",
                      "total += std::current_exception() != nullptr;"]
        if scope.depth > 0:
            leave = self.draws.choice(["return total + k;", *["break;", "continue;"] * 2 * scope.in_loop])
            forms += [f"if ({self.condition(scope)}) {leave}"] * (1 + scope.in_loop)
        return self.draws.choice(forms)

    def block(self, scope: Scope, *middle: str) -> str:
        inner = replace(scope, depth=scope.depth + 1)
        parts = [self.statement(inner) for _ in range(self.draws.randint(1, 2))]
        parts[1:1] = middle
        return "{\n" + "\n".join(parts) + "\n}"

    def attempt(self, scope: Scope) -> str:
        handlers = [self.draws.choice(group) for group in HANDLERS if self.draws.random() < 0.45] or HANDLERS[1][:1]
        if not self.calls_throw and scope.depth == 0 and handlers[-1] != HANDLERS[2][0]:
            handlers += HANDLERS[2]
        is_complete = any("Error" in caught or caught == "..." for caught, _ in handlers)
        inner = replace(scope, catches_errors=scope.catches_errors or is_complete)
        text = f"try {self.block(inner, self.throwing(inner))}"
        for caught, code in handlers:
            body = self.block(replace(scope, in_handler=True), f"total += {code} + k;")
            text += f" catch ({caught}) {body}"
        return text

    def loop(self, scope: Scope) -> str:
        name = f"i{self.number()}"
        inner = replace(scope, in_loop=True, counters=(*scope.counters, name))
        body = self.block(inner, self.attempt(replace(inner, depth=scope.depth + 1)))
        return f"for (int {name} = 0; {name} < {self.draws.choice(['2', '3', '(x & 3)'])}; ++{name}) {body}"

    def statement(self, scope: Scope) -> str:
        if self.budget > 0 and scope.depth < MAX_DEPTH and self.draws.random() < 0.35:
            self.budget -= 1
            return self.draws.choice([self.attempt, self.attempt, self.loop])(scope)
        return self.throwing(scope) if self.draws.random() < 0.2 else self.simple(scope)

    def helper(self) -> str:
        scope = Scope(is_noexcept=self.draws.random() < 0.25)
        self.budget = 0
        body = self.attempt(scope) if self.draws.random() < 0.5 else f"{self.simple(scope)}\n{self.throwing(scope)}"
        name = f"helper{self.number()}"
        self.helpers.append(name)
        head = self.draws.choice(["", "", "", "[[gnu::noinline]] "] if self.calls_throw else [""])
        return (f"{head}int {name}(int x, int k, const Shape& shape){' noexcept' * scope.is_noexcept} {{\n"
                f"int total = 0;\n{body}\nreturn (total + k) & 255;\n}}\n")


def generate(seed: int) -> str:
    """Declarations, among them a function `run` that prints."""
    writer = Writer(seed)
    helper = writer.helper() if writer.draws.random() < 0.7 else ""
    writer.budget = 1
    scope = Scope()
    body = [writer.simple(scope), writer.draws.choice([writer.attempt, writer.attempt, writer.loop])(scope)]
    body += [f"total += {name}(x, 2, shape);" for name in writer.helpers if name not in body[1]]
    return "\n".join([f"{helper}STAGED int entry(int x, const Shape& shape) {{", "int total = 0, k = 1;", *body,
                      "return total * 8 + k;", "}", "void run() { try_all(entry); }", ""])
