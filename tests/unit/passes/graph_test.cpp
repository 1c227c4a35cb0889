#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "passes/graph/dominators.h"
#include "passes/graph/loops.h"

namespace stagecraft::graph {
namespace {

std::vector<bool> reachable_without(const Graph& graph, Node removed) {
  std::vector<bool> seen(graph.size());
  for (std::vector<Node> pending{0}; !pending.empty();) {
    const Node node = pending.back();
    pending.pop_back();
    if (node == removed || seen[node]) continue;
    seen[node] = true;
    for (const Node next : graph.successors(node)) pending.push_back(next);
  }
  return seen;
}

}  // namespace

TEST_CASE("dominators and reducibility agree with their definitions on random graphs") {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp)
  for (int round = 0; round < 500; ++round) {
    const Node size = 2 + (random() % 10);
    std::vector<Arc> arcs{{0, 1}};
    for (Node i = 0; i < 2 * size; ++i) arcs.emplace_back(random() % size, 1 + (random() % (size - 1)));
    const Graph graph(size, arcs);
    const DominatorTree dominators(graph);
    const std::vector<bool> reachable = reachable_without(graph, none);
    for (Node above = 0; above < size; ++above) {
      const std::vector<bool> left = reachable_without(graph, above);
      for (Node below = 0; below < size; ++below)
        REQUIRE(dominators.dominates(above, below) == (reachable[below] && !left[below]));
    }
    const LoopForest forest(graph);
    for (LoopId loop = 0; loop < forest.loops().size(); ++loop) {
      bool is_dominated = true;
      for (const Node node : forest.nodes(loop)) {
        REQUIRE(forest.contains(loop, node));
        is_dominated = is_dominated && dominators.dominates(forest[loop].header, node);
      }
      REQUIRE(forest.nodes(loop).front() == forest[loop].header);
      REQUIRE(forest[loop].is_reducible == is_dominated);
    }
  }
}

TEST_CASE("a diamond has its true side first and its join in both frontiers") {
  const Graph graph(4, {{0, 2}, {0, 1}, {1, 3}, {2, 3}});
  const DominatorTree dominators(graph);
  CHECK(reverse_post_order(graph) == std::vector<Node>{0, 2, 1, 3});
  CHECK(dominators.common_dominator(1, 2) == 0);
  const Adjacency frontiers = dominance_frontiers(graph, dominators);
  CHECK(frontiers[1].vec() == std::vector<Node>{3});
  CHECK(frontiers[2].vec() == std::vector<Node>{3});
  CHECK(frontiers[0].empty());
}

TEST_CASE("a nest of 150,000 loops needs no deep recursion") {
  constexpr Node size = 300'001;
  std::vector<Arc> arcs;
  for (Node node = 1; node < size; ++node) arcs.emplace_back(node - 1, node);
  for (Node node = 1; node <= size / 2; ++node) arcs.emplace_back(size - node, node);
  const Graph graph(size, arcs);
  CHECK(DominatorTree(graph).depth(size - 1) == size - 1);
  CHECK(LoopForest(graph).depth(size / 2) == size / 2);
  CHECK(strong_components(graph).count == 2);
}

TEST_CASE("100,000 side entries into the middle of a nest make all of its loops irreducible") {
  constexpr Node depth = 100'000;
  constexpr Node middle = 2 * depth;
  std::vector<Arc> arcs;
  for (Node node = 0; node < depth; ++node) arcs.emplace_back(node, middle);
  for (Node node = 0; node < middle; ++node) arcs.emplace_back(node, node + 1);
  for (Node node = depth; node < middle; ++node) arcs.emplace_back(middle, node);
  const LoopForest forest(Graph(middle + 1, arcs));
  CHECK(forest.depth(middle) == depth);
  CHECK(std::ranges::none_of(forest.loops(), &Loop::is_reducible));
}

}  // namespace stagecraft::graph
