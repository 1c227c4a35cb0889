// A C library that does what such libraries do: it parses numbers, sorts and searches, sets errno and complains.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// The text is a row of steps such as "add 1.5 mul 2 root". A root of a negative number sets errno to EDOM.
double calc_run(const char* text, double x);
/// Counts the letters of a word, and copies its first four bytes to `head`.
int calc_letters(const char* word, unsigned* head);
/// The slot of a name that is not known until run time, or -1 after a complaint on stdout.
int calc_slot(const char* name);
long calc_scale(const char* digits, long x);

#ifdef __cplusplus
}
#endif
