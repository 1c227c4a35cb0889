#include <llvm/ADT/STLExtras.h>

#include "passes/emit/function_printer.h"

namespace stagecraft {
namespace {

using namespace emit;
using structure::Kind;
using structure::Statement;
using structure::Statements;

/// For the inside of a Graphviz string.
std::string graphviz_text(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c == '&' ? "&amp;" : std::string(1, c);
  }
  return result;
}

/// Draws one function. Each loop, and each branch that has statements on a side, is a cluster.
class GraphWriter {
 public:
  GraphWriter(std::string prefix, FunctionPrinter::Captions captions)
      : prefix_(std::move(prefix)), captions_(std::move(captions)) {}

  Lines write(const std::string& name, const Statements& statements) {
    open_cluster(name, "white");
    add_node("start", "shape=oval");
    draw(statements);
    if (!loose_ends_.empty()) add_exit("return");
    llvm::append_range(nodes_, exits_);
    close_cluster();
    for (const auto& [label, ends] : gotos_) connect(ends, labels_[label], "");
    llvm::append_range(nodes_, edges_);
    return std::move(nodes_);
  }

 private:
  /// An edge whose target is not drawn yet.
  struct End {
    std::string node, label;
  };
  using Ends = std::vector<End>;

  struct Jumps {
    Ends breaks, continues;
  };

  void open_cluster(const std::string& label, const std::string& color) {
    nodes_.push_back({depth_++, "subgraph cluster_" + prefix_ + std::to_string(count_++) + " {"});
    nodes_.push_back({depth_, "label=\"" + graphviz_text(label) + "\"; fillcolor=\"" + color + "\";"});
  }

  void close_cluster() { nodes_.push_back({--depth_, "}"}); }

  void connect(const Ends& ends, const std::string& target, const char* style) {
    for (const End& end : ends)
      edges_.push_back({1, end.node + " -> " + target + " [label=\"" + graphviz_text(end.label) + "\"" + style + "];"});
  }

  std::string next_node() const { return prefix_ + std::to_string(count_); }

  std::string add_node(const std::string& label, const std::string& style) {
    std::string node = prefix_ + std::to_string(count_++);
    nodes_.push_back({depth_, node + " [label=\"" + label + "\", " + style + "];"});
    connect(std::exchange(loose_ends_, {{node, ""}}), node, "");
    for (const std::uint32_t waiting : std::exchange(waiting_labels_, {})) labels_[waiting] = node;
    return node;
  }

  std::string caption(const Statement& statement) const { return graphviz_text(captions_.lookup(&statement)); }
  std::string add_test(const Statement& statement) {
    std::string label = caption(statement);
    for (const std::string_view joint : {" &amp;&amp; ", " || "})
      for (std::size_t at = label.find(joint); at != std::string::npos; at = label.find(joint, at))
        label.replace(at + joint.size() - 1, 1, "\\n");
    return add_node(label, R"(shape=box, style="filled,diagonals")");
  }

  /// Outside all regions, since it leaves them.
  void add_exit(const std::string& label) {
    add_node(label, "shape=oval");
    exits_.push_back({2, std::move(nodes_.back().text)});
    nodes_.pop_back();
    loose_ends_.clear();
  }

  void jump_to(Ends& target) { llvm::append_range(target, std::exchange(loose_ends_, {})); }

  void draw_branch(const Statement& branch) {
    bool has_inside = false;
    for (const Statements* side : {&branch.body, &branch.otherwise})
      structure::for_each_statement(
          *side, [&](const Statement& each) { has_inside = has_inside || each.kind == Kind::Assign; });
    const bool is_region = has_inside && !has_labels_;
    const bool is_try = captions_.lookup(&branch) == "try";
    if (is_region) open_cluster(branch.kind == Kind::If ? "if" : is_try ? "try" : "switch", "#fdf3dc");
    const std::string test = add_test(branch);
    Ends after;
    const auto draw_side = [&](const std::string& label, const Statements& side) {
      loose_ends_ = {{test, label}};
      draw(side);
      jump_to(after);
    };
    if (branch.kind == Kind::If) {
      draw_side("yes", branch.body);
      draw_side("no", branch.otherwise);
    } else {
      Ends* const outer = std::exchange(after_switch_, &after);
      for (const Statement& each : branch.body)
        draw_side(each.labels.empty() && !is_try ? "default" : captions_.lookup(&each), each.body);
      if (!branch.body.back().labels.empty()) draw_side("default", {});
      after_switch_ = outer;
    }
    loose_ends_ = std::move(after);
    if (is_region) close_cluster();
  }

  void draw_loop(const Statement& loop) {
    draw(loop.start);
    open_cluster("loop", "#e3eefa");
    Jumps jumps;
    const auto draw_test = [&] {
      const std::string test = add_test(loop);
      jumps.breaks.push_back({test, "no"});
      loose_ends_ = {{test, "yes"}};
    };
    const bool is_tested_first = loop.kind == Kind::While && loop.value != ir::none;
    const std::string header = next_node();
    if (is_tested_first)
      draw_test();
    else
      add_node("", "shape=point");
    Jumps* const outer = std::exchange(jumps_, &jumps);
    draw(loop.body);
    jumps_ = outer;
    llvm::append_range(loose_ends_, jumps.continues);
    draw(loop.step);
    if (loop.kind == Kind::DoWhile) draw_test();
    connect(std::exchange(loose_ends_, jumps.breaks), header, ", style=dashed, constraint=false");
    close_cluster();
  }

  void draw_control(const Statement& statement) {
    switch (statement.kind) {
      case Kind::If:
      case Kind::Switch:
        return draw_branch(statement);
      case Kind::While:
      case Kind::DoWhile:
        return draw_loop(statement);
      case Kind::Scope:
        return draw(statement.body);
      case Kind::Break:
        return jump_to(jumps_->breaks);
      case Kind::Continue:
        return jump_to(jumps_->continues);
      case Kind::Leave:
        return jump_to(*after_switch_);
      case Kind::Goto:
        if (!waiting_labels_.empty()) add_node("", "shape=point");
        return jump_to(gotos_[statement.index]);
      case Kind::Label:
        return waiting_labels_.push_back(statement.index);
      default:
        return add_exit(statement.kind == Kind::Return ? caption(statement) : "stop");
    }
  }

  void draw(const Statements& statements) {
    constexpr std::size_t most_lines = 24;
    has_labels_ =
        has_labels_ || llvm::any_of(statements, [](const Statement& each) { return each.kind == Kind::Label; });
    for (llvm::ArrayRef<Statement> rest = statements; !rest.empty();) {
      const auto run = rest.take_while([](const Statement& each) { return each.kind == Kind::Assign; });
      std::string label;
      for (const Statement& each : run.take_front(most_lines))
        if (captions_.contains(&each)) label += caption(each) + "\\l";
      if (run.size() > most_lines) label += "(" + std::to_string(run.size() - most_lines) + " more)\\l";
      if (run.empty())
        draw_control(rest.front());
      else
        add_node(label, "shape=box");
      rest = rest.drop_front(std::max<std::size_t>(run.size(), 1));
    }
    if (!waiting_labels_.empty()) add_node("", "shape=point");
  }

  std::string prefix_;
  FunctionPrinter::Captions captions_;
  Lines nodes_, exits_, edges_;
  unsigned depth_ = 1;
  std::size_t count_ = 0;
  bool has_labels_ = false;
  Ends loose_ends_;
  Jumps* jumps_ = nullptr;
  Ends* after_switch_ = nullptr;
  std::map<std::uint32_t, Ends> gotos_;
  std::map<std::uint32_t, std::string> labels_;
  std::vector<std::uint32_t> waiting_labels_;
};

}  // namespace

std::string emit_cfg(const ir::Module& module, const PassOptions& options) {
  Bindings outside;
  for (const auto [index, function] : llvm::enumerate(module.functions)) outside.functions[index] = function.name;
  for (const auto [index, global] : llvm::enumerate(module.globals))
    if (!global.is_table) outside.globals[index] = global.name;

  Lines lines = {
      {0, "digraph stagecraft {"},
      {1,
       R"(graph [fontname="Helvetica", fontsize=11, labeljust=l, style="filled,rounded", color=gray60, ranksep=0.25];)"},
      {1, R"(node [fontname="Courier", fontsize=11, style=filled, fillcolor=white, height=0.3];)"},
      {1, R"(edge [fontname="Helvetica", fontsize=9, arrowsize=0.7];)"}};
  const std::set<std::string> no_names;
  Spelling spelling(module, Language::Cpp);
  for (const auto [index, function] : llvm::enumerate(module.functions)) {
    FunctionPrinter printer(function, options.control, spelling);
    printer.bind(outside, Names(no_names), function.is_entry);
    GraphWriter writer("f" + std::to_string(index) + "_", printer.print_captions());
    llvm::append_range(lines, writer.write(function.name, printer.statements()));
  }
  lines.push_back({0, "}"});
  return render(lines, module);
}

}  // namespace stagecraft
