// An overload in an unnamed namespace, a friend's private member, and a definition that adds const to its parameters.
#include <stagecraft/stage.h>

#include <cstdio>
#include <locale>
#include <sstream>

namespace text {
int show(int n) { return n; }
namespace {
int show(double number, bool is_on) { return std::printf("%g %d\n", number, is_on); }
}  // namespace
STAGED int shown(double number) { return show(number, true); }
}  // namespace text

class Account {
  friend struct Bank;
  int balance_ = 0;
  void add(int amount, stage::static_<int> fee) { balance_ += amount - fee; }
};

struct Bank {
  int pay(Account& account, int amount);
  int twice(int amount);
};
STAGED int Bank::pay(Account& account, int amount) {
  account.add(twice(amount), 1);
  return account.balance_;
}
STAGED int Bank::twice(const int amount) { return 2 * amount; }

STAGED int parsed(std::istream& in) {
  in.imbue(std::locale::classic());
  int n = 0;
  in >> n;
  return n;
}

int main() {
  Account account;
  std::istringstream in("42");
  text::shown(1.5);
  std::printf("%d %d\n", Bank().pay(account, 10), parsed(in));
}
