/* A C library whose every function tempts a specializer into a wrong answer. */
#ifndef HAZARDS_H
#define HAZARDS_H
#ifdef __cplusplus
extern "C" {
#endif

int hz_remember(const char *digits, int x);
int hz_recall(void);
int hz_nested(const char *digits, int (*visit)(int), int x);
int hz_order(const char *steps, int x);
int hz_errno(const char *number, double x);
int hz_same_table(const char *choice, const int *other);
const int *hz_table(void);
int hz_replaceable(const char *digits);
int hz_ticks(const char *steps, volatile int *port);
const char *hz_name(const char *digits, int x);

#ifdef __cplusplus
}
#endif
#endif
