#include "translator/by_value/program/library_models.h"

namespace stagecraft::by_value {
namespace {

constexpr const char* strings_and_arrays = R"c(
#define MODEL(name) stagecraft_model_##name
typedef __SIZE_TYPE__ size_t;
typedef unsigned char byte;
void *malloc(size_t);
void free(void *);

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
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
unsigned short MODEL(htons)(unsigned short word) { return __builtin_bswap16(word); }
unsigned short MODEL(ntohs)(unsigned short word) { return __builtin_bswap16(word); }
unsigned MODEL(htonl)(unsigned word) { return __builtin_bswap32(word); }
unsigned MODEL(ntohl)(unsigned word) { return __builtin_bswap32(word); }
#endif

// These two make the comparisons that glibc's make.
typedef int (*comparison)(const void *, const void *);
const void *MODEL(bsearch)(const void *key, const byte *base, size_t end, size_t size, comparison compare) {
  for (size_t begin = 0; begin < end;) {
    const size_t middle = (begin + end) / 2;
    const int order = compare(key, base + middle * size);
    if (order == 0) return base + middle * size;
    if (order < 0) end = middle; else begin = middle + 1;
  }
  return 0;
}
static void merge_sort(byte *base, size_t count, size_t size, comparison compare, byte *spare) {
  if (count <= 1) return;
  byte *const middle = base + count / 2 * size, *const end = base + count * size;
  merge_sort(base, count / 2, size, compare, spare);
  merge_sort(middle, count - count / 2, size, compare, spare);
  byte *left = base, *right = middle, *to = spare;
  for (; left != middle; to += size) {
    byte **from = right == end || compare(left, right) <= 0 ? &left : &right;
    __builtin_memcpy(to, *from, size);
    *from += size;
  }
  __builtin_memcpy(base, spare, to - spare);
}
void MODEL(qsort)(byte *base, size_t count, size_t size, comparison compare) {
  byte *spare = malloc(count * size + 1);
  merge_sort(base, count, size, compare, spare);
  free(spare);
}
)c";

/// The compiled part of libstdc++'s `std::map` and `std::set`, but for erasing. The header is the parent of the root.
constexpr const char* trees = R"c(
typedef struct node { enum { red, black } color; struct node *parent, *child[2]; } node;

static node *neighbour(node *x, int side) {
  if (!side && x->color == red && x->parent->parent == x) return x->child[1];
  if (x->child[side]) {
    for (x = x->child[side]; x->child[!side];) x = x->child[!side];
    return x;
  }
  node *above = x->parent;
  for (; x == above->child[side]; above = above->parent) x = above;
  return side && x->child[1] == above ? x : above;
}
node *MODEL(_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base)(node *x) { return neighbour(x, 1); }
node *MODEL(_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base)(node *x) { return neighbour(x, 1); }
node *MODEL(_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base)(node *x) { return neighbour(x, 0); }
node *MODEL(_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base)(node *x) { return neighbour(x, 0); }

static void rotate(node *x, int side, node *header) {
  node *const up = x->child[!side];
  if ((x->child[!side] = up->child[side])) up->child[side]->parent = x;
  up->parent = x->parent;
  if (x == header->parent) header->parent = up; else x->parent->child[x == x->parent->child[1]] = up;
  up->child[side] = x;
  x->parent = up;
}
void MODEL(_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_)(_Bool is_left, node *x, node *parent,
                                                                              node *header) {
  x->color = red;
  x->parent = parent;
  x->child[0] = x->child[1] = 0;
  parent->child[!is_left] = x;
  if (parent == header) header->parent = header->child[1] = x;
  else if (parent == header->child[!is_left]) header->child[!is_left] = x;
  while (x != header->parent && x->parent->color == red) {
    node *const top = x->parent->parent;
    const int side = x->parent == top->child[1];
    node *const uncle = top->child[!side];
    top->color = red;
    if (uncle && uncle->color == red) {
      x->parent->color = uncle->color = black;
      x = top;
      continue;
    }
    if (x == x->parent->child[!side]) rotate(x = x->parent, side, header);
    x->parent->color = black;
    rotate(top, !side, header);
  }
  header->parent->color = black;
}
)c";

/// All locales class ASCII as the tool's own does, so a table serves for that.
std::string character_class(const std::string& name, int (*function)(int)) {
  std::string text = "int " + name + "(int);\nint MODEL(" + name + ")(int c) {\n  static const unsigned short " +
                     name.substr(2) + "[] = {";
  for (int character = 0; character < 128; ++character) text += std::to_string(function(character)) + ",";
  return text + "};\n  return (unsigned)c < 128 ? " + name.substr(2) + "[c] : " + name + "(c);\n}\n";
}

}  // namespace

std::string library_models() {
  std::string text = std::string(strings_and_arrays) + trees;
  for (const auto& [name, function] : character_functions)
    if (name.starts_with("is") && name != "isdigit") text += character_class(name.str(), function);
  return text;
}

}  // namespace stagecraft::by_value
