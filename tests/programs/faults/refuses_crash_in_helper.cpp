// A crash on every path is an error at its line, with the first-stage calls that led there.
#include <stagecraft/stage.h>
using stage::static_;

struct Node {
  int weight;
  const Node* next;
};

int second_weight(const Node* list) {
  return list->next->weight;  // error: crashed null pointer
}

int total(const Node* list) {
  return list->weight + second_weight(list);  // error: called from here
}

STAGED int scaled(int x) {
  const static_<Node> only{3, nullptr};
  const static_<int> factor = total(&only);  // error: called from here
  return x * factor;
}
