// A cast to a const lvalue undoes a move, a const rvalue chooses its own overload, and a reference to a
// temporary is no constant expression.
#include <stagecraft/stage.h>

#include <cstdio>
#include <string>
#include <type_traits>
#include <utility>

[[gnu::noinline]] int kind(const int& /*lvalue*/) { return 1; }
[[gnu::noinline]] int kind(const int&& /*rvalue*/) { return 2; }
[[gnu::noinline]] std::string&& take(std::string& text) { return std::move(text); }

STAGED int const_rvalues(int x) {
  const int copy = x;
  return 10 * kind(std::move(copy)) + kind(static_cast<const int&&>(x));
}

STAGED std::size_t copies(std::string& text) {
  std::string known(30, 'k');
  const std::string first = static_cast<const std::string&>(std::move(text));
  const std::string second = static_cast<const std::string&>(take(text));
  const std::string third = static_cast<const std::string&>(std::move(known));
  return first.size() + second.size() + third.size() + known.size();
}

constexpr int evaluation() { return std::is_constant_evaluated() ? 1 : 2; }

STAGED int bound_temporary() {
  const int& result = evaluation();
  return result;
}

int main() {
  std::string text(40, 't');
  const std::size_t total = copies(text);
  std::printf("%d %d %zu %zu\n", bound_temporary(), const_rvalues(1), total, text.size());
}
