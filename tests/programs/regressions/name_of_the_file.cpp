// Code outside the entries still knows the name of its file.
#include <stagecraft/stage.h>

#include <cstdio>

STAGED int f(int x) { return x + 1; }

int main() { printf("%d %s\n", f(1), __FILE__); }
