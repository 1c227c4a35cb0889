#include "translator/by_value/program/library_models.h"

namespace stagecraft::by_value {

const char* const library_models = R"c(
#define MODEL(name) stagecraft_model_##name
typedef __SIZE_TYPE__ size_t;
typedef unsigned char byte;
void *malloc(size_t);

size_t MODEL(strnlen)(const char *text, size_t most) {
  size_t length = 0;
  while (length < most && text[length]) ++length;
  return length;
}
size_t MODEL(strlen)(const char *text) {
  size_t length = 0;
  while (text[length]) ++length;
  return length;
}
int MODEL(memcmp)(const byte *a, const byte *b, size_t size) {
  for (size_t i = 0; i < size; ++i)
    if (a[i] != b[i]) return a[i] - b[i];
  return 0;
}
int MODEL(bcmp)(const byte *a, const byte *b, size_t size) { return MODEL(memcmp)(a, b, size); }
int MODEL(strncmp)(const byte *a, const byte *b, size_t most) {
  for (size_t i = 0; i < most; ++i) {
    if (a[i] != b[i]) return a[i] - b[i];
    if (!a[i]) break;
  }
  return 0;
}
int MODEL(strcmp)(const byte *a, const byte *b) { return MODEL(strncmp)(a, b, (size_t)-1); }
const byte *MODEL(memchr)(const byte *bytes, int wanted, size_t size) {
  for (size_t i = 0; i < size; ++i)
    if (bytes[i] == (byte)wanted) return bytes + i;
  return 0;
}
const char *MODEL(strchr)(const char *text, int wanted) {
  for (; *text != (char)wanted; ++text)
    if (!*text) return 0;
  return text;
}
const char *MODEL(strrchr)(const char *text, int wanted) {
  const char *last = 0;
  do {
    if (*text == (char)wanted) last = text;
  } while (*text++);
  return last;
}
const char *MODEL(strstr)(const char *text, const char *part) {
  const size_t length = MODEL(strlen)(part);
  for (; MODEL(strncmp)((const byte *)text, (const byte *)part, length); ++text)
    if (!*text) return 0;
  return text;
}
size_t MODEL(strspn)(const char *text, const char *set) {
  size_t length = 0;
  while (text[length] && MODEL(strchr)(set, text[length])) ++length;
  return length;
}
size_t MODEL(strcspn)(const char *text, const char *set) {
  size_t length = 0;
  while (!MODEL(strchr)(set, text[length])) ++length;
  return length;
}
const char *MODEL(strpbrk)(const char *text, const char *set) {
  text += MODEL(strcspn)(text, set);
  return *text ? text : 0;
}
char *MODEL(strcpy)(char *to, const char *text) { return __builtin_memcpy(to, text, MODEL(strlen)(text) + 1); }
char *MODEL(strcat)(char *to, const char *text) {
  MODEL(strcpy)(to + MODEL(strlen)(to), text);
  return to;
}
char *MODEL(strncpy)(char *to, const char *text, size_t size) {
  const size_t length = MODEL(strnlen)(text, size);
  __builtin_memcpy(to, text, length);
  __builtin_memset(to + length, 0, size - length);
  return to;
}
char *MODEL(strdup)(const char *text) {
  char *copy = malloc(MODEL(strlen)(text) + 1);
  return copy ? MODEL(strcpy)(copy, text) : 0;
}
)c";

}  // namespace stagecraft::by_value
