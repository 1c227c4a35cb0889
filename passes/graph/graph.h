// A directed graph and the walks over it. Boost.Graph stays out of this header.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "passes/ir/ir.h"

namespace stagecraft::graph {

using Node = std::uint32_t;
using Arc = std::pair<Node, Node>;
using ir::none;

/// A list of nodes for each node, in one allocation.
class Adjacency {
 public:
  Adjacency() = default;
  /// Lists the second node of each arc under its first, in the order given.
  Adjacency(std::size_t size, llvm::ArrayRef<Arc> arcs);

  llvm::ArrayRef<Node> operator[](Node node) const {
    return llvm::ArrayRef(nodes_).slice(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Node> nodes_;
};

/// A snapshot: it does not follow later changes of the function. Node 0 is the start. Parallel arcs are kept.
class Graph {
 public:
  Graph(std::size_t size, std::vector<Arc> arcs);
  /// A node for each block. Unreachable blocks count as predecessors too.
  explicit Graph(const ir::Function& function);

  std::size_t size() const { return size_; }
  const std::vector<Arc>& arcs() const { return arcs_; }
  llvm::ArrayRef<Node> successors(Node node) const { return successors_[node]; }
  llvm::ArrayRef<Node> predecessors(Node node) const { return predecessors_[node]; }

 private:
  std::size_t size_;
  std::vector<Arc> arcs_;
  Adjacency successors_;
  Adjacency predecessors_;
};

/// A depth-first search from node 0, which takes each node's last successor first.
struct DepthFirstTree {
  std::vector<Node> preorder;
  std::vector<Node> postorder;
  std::vector<Node> parent;          ///< `none` for the start and for what is unreachable.
  std::vector<std::uint32_t> first;  ///< Each node's position in `preorder`, or `none`.
  std::vector<std::uint32_t> last;   ///< The position of its last descendant.

  bool is_reachable(Node node) const { return first[node] != none; }
  /// A node is its own ancestor.
  bool is_ancestor(Node above, Node below) const {
    return is_reachable(below) && first[above] <= first[below] && first[below] <= last[above];
  }
};

DepthFirstTree depth_first_tree(const Graph& graph);

/// The reachable nodes, each before its successors but for back edges, and a true side before its false side.
std::vector<Node> reverse_post_order(const Graph& graph);

/// For each of `size` nodes, whether it is a seed or some path of arcs leads there from one.
std::vector<bool> reached_from(std::vector<Node> seeds, std::size_t size, llvm::ArrayRef<Arc> arcs);

struct StrongComponents {
  std::vector<std::uint32_t> component;  ///< Of each node. No arc leads to a component with a higher number.
  std::uint32_t count = 0;
};

StrongComponents strong_components(const Graph& graph);

}  // namespace stagecraft::graph
