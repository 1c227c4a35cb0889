// A static local that is a constant of the first stage, and that the second stage has to declare too.
#include <stagecraft/stage.h>

#include <cstdio>
#include <unordered_map>

STAGED char complement(char base) {
  static const std::unordered_map<char, char> pairs{{'A', 'T'}, {'C', 'G'}};
  return pairs.at(base);
}

int main() { std::printf("%c%c\n", complement('A'), complement('C')); }
