#include "translator/by_value/evidence.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

#include "passes/graph/dominators.h"
#include "passes/ir/queries.h"
#include "passes/structure/form_text.h"
#include "translator/front_end/outside_functions.h"

namespace stagecraft::by_value {
namespace {

std::vector<const ir::Function*> with_helpers(const ir::Module& module, const ir::Function& entry) {
  llvm::SetVector<const ir::Function*, std::vector<const ir::Function*>> found;
  found.insert(&entry);
  for (std::size_t next = 0; next < found.size(); ++next)
    for (const ir::Value& value : found[next]->values)
      if (value.opcode == ir::Opcode::CallFunction && !module.functions[value.index].is_entry)
        found.insert(&module.functions[value.index]);
  return found.takeVector();
}

std::size_t count_loops(const ir::Function& function) {
  const graph::Graph graph(function);
  const graph::DominatorTree dominators(graph);
  return llvm::count_if(dominators.reverse_post_order(), [&](ir::BlockId block) {
    return llvm::any_of(graph.predecessors(block),
                        [&](ir::BlockId source) { return dominators.dominates(block, source); });
  });
}

ir::ValueId root_of(const ir::Function& function, ir::ValueId pointer) {
  while (ir::is_address_arithmetic(function.values[pointer].opcode) ||
         function.values[pointer].opcode == ir::Opcode::Convert)
    pointer = function.values[pointer].operands[0];
  return pointer;
}

/// Source-level staging knows these libraries, and has done with them what can be done.
bool is_of_known_library(llvm::StringRef name) {
  name = name.ltrim(":(");
  // No adapter looks into a pattern.
  if (name.starts_with("std::regex") || name.starts_with("std::basic_regex")) return false;
  return name.starts_with("std::") || name.starts_with("Eigen::") || name.starts_with("__") ||
         name.starts_with("stage::");
}

bool names_constant_matrix(const ir::Form& form) {
  const llvm::StringRef text = form.text;
  return text.contains("::Unit") || text.contains("::Identity(") || text.contains("::Zero(");
}

class EvidenceFinder {
 public:
  EvidenceFinder(const ir::Module& module, const ir::Function& function, Evidence& evidence)
      : module_(module), types_(module.types), function_(function), evidence_(evidence) {}

  void run() {
    for (const auto [id, value] : llvm::enumerate(function_.values)) holds_known_[id] = is_known_leaf(value);
    const std::vector<ir::BlockId> order = graph::reverse_post_order(graph::Graph(function_));
    for (const ir::BlockId block : order)
      for (const ir::ValueId id : function_.blocks[block].operations) visit(id);
    const bool has_loop = count_loops(function_) != 0;
    for (const ir::Block& block : function_.blocks) {
      if (block.terminator.edges.size() < 2) continue;
      evidence_.has_moved_object |= has_known_struct_;
      evidence_.has_table_dispatch |= has_loop && is_from_table_[block.terminator.value];
    }
  }

 private:
  bool is_known_leaf(const ir::Value& value) const {
    if (value.opcode != ir::Opcode::GlobalAddress)
      return value.opcode == ir::Opcode::Constant || value.opcode == ir::Opcode::String;
    const ir::Type& type = types_[ir::innermost_element(types_, module_.globals[value.index].type)];
    return type.is_const || type.kind == ir::TypeKind::Function;
  }

  bool is_known(ir::ValueId id) const { return holds_known_[root_of(function_, id)]; }

  void note_known_part(ir::ValueId pointer) {
    const ir::ValueId root = root_of(function_, pointer);
    if (function_.values[root].opcode != ir::Opcode::SlotAddress) return;
    holds_known_[root] = true;
    const ir::Type& type = types_.body(ir::innermost_element(types_, ir::pointee_of(module_, function_, root)));
    has_known_struct_ |= type.kind == ir::TypeKind::Record && !is_of_known_library(type.name);
  }

  void visit(ir::ValueId id) {
    const ir::Value& value = function_.values[id];
    const auto is_from_table = [&](ir::ValueId operand) { return is_from_table_[operand]; };
    const auto is_settled = [&](ir::ValueId operand) {
      return is_from_table(operand) || ir::constant_of(function_, operand);
    };
    evidence_.has_pragma |= value.opcode == ir::Opcode::Pragma;
    if (value.opcode == ir::Opcode::Store) {
      if (is_known(value.operands[1])) note_known_part(value.operands[0]);
    } else if (value.opcode == ir::Opcode::Load) {
      holds_known_[id] = is_known(value.operands[0]) && types_[value.type].kind > ir::TypeKind::Enum;
      is_from_table_[id] = is_known(value.operands[0]);
    } else if (value.opcode == ir::Opcode::Call || value.opcode == ir::Opcode::Construct) {
      visit_form(id, module_.forms[value.index]);
    } else if (value.opcode == ir::Opcode::CallFunction) {
      const std::string& name = module_.functions[value.index].name;
      evidence_.staying_names.insert(name.substr(name.rfind(':') + 1));
    } else {
      is_from_table_[id] = llvm::any_of(value.operands, is_from_table) && llvm::all_of(value.operands, is_settled);
    }
  }

  void visit_form(ir::ValueId id, const ir::Form& form) {
    const ir::Value& value = function_.values[id];
    const bool constructs = value.opcode == ir::Opcode::Construct;
    const llvm::ArrayRef<ir::ValueId> holes = llvm::ArrayRef(value.operands).drop_front(constructs ? 1 : 0);
    evidence_.has_pragma |= form.text.starts_with(ir::pragma_start);
    bool gets_known = llvm::any_of(holes, [&](ir::ValueId hole) { return is_known(hole); });
    for (const structure::FormToken& token : structure::tokenize_form(form.text)) {
      if (token.kind == structure::FormToken::Kind::Word) evidence_.staying_names.emplace(token.text);
      gets_known |= token.kind == structure::FormToken::Kind::Literal;
    }
    std::string callee;
    if (form.text.starts_with("$0(") && function_.values[holes[0]].opcode == ir::Opcode::GlobalAddress) {
      callee = module_.globals[function_.values[holes[0]].index].name;
      evidence_.staying_names.insert(callee.substr(callee.rfind(':') + 1));
    }
    for (const llvm::StringRef identity : form.callees) {
      const std::string name = identity.split('\t').first.str();
      evidence_.staying_names.insert(name);
      if (callee.empty() && find_outside_function(name) == nullptr) callee = name;
    }
    if (constructs) {
      const ir::Type& made = types_.body(ir::pointee_of(module_, function_, value.operands[0]));
      if (gets_known || holes.empty()) note_known_part(value.operands[0]);
      if (callee.empty() && !made.is_trivial && llvm::StringRef(form.text).starts_with(made.name)) callee = made.name;
    }
    holds_known_[id] =
        holes.empty() ? form.effects == ir::Effects::None : gets_known && ir::is_pointer(types_, value.type);
    const bool is_on_matrices =
        is_matrix(id) || llvm::any_of(value.operands, [&](ir::ValueId operand) { return is_matrix(operand); });
    evidence_.has_matrices |= is_on_matrices;
    evidence_.has_known_matrices |= is_on_matrices && (gets_known || holes.empty() || names_constant_matrix(form));
    if (gets_known && !callee.empty() && !calls_known_library(form, holes))
      evidence_.calls.push_back({module_.places[value.place], callee});
  }

  bool is_matrix(ir::ValueId id) const {
    const ir::TypeId type = function_.values[id].type;
    const llvm::StringRef name = types_.body(ir::is_pointer(types_, type) ? types_[type].element : type).name;
    return name.ltrim(':').starts_with("Eigen::");
  }

  bool calls_known_library(const ir::Form& form, llvm::ArrayRef<ir::ValueId> holes) const {
    if (!form.c_header.empty() || is_of_known_library(form.text)) return true;
    if (!llvm::StringRef(form.text).ltrim("(*+-!").starts_with("$")) return false;
    // A member or an operator.
    return llvm::any_of(form.text.find(' ') < form.text.find('(') ? holes : holes.take_front(), [&](ir::ValueId hole) {
      const ir::TypeId type = function_.values[hole].type;
      const llvm::StringRef name = types_.body(ir::is_pointer(types_, type) ? types_[type].element : type).name;
      return is_of_known_library(name) && !(name.contains("_ptr<") && llvm::StringRef(form.text).contains("->"));
    });
  }

  const ir::Module& module_;
  const ir::TypeTable& types_;
  const ir::Function& function_;
  Evidence& evidence_;
  std::vector<bool> holds_known_ = std::vector<bool>(function_.values.size());
  std::vector<bool> is_from_table_ = std::vector<bool>(function_.values.size());
  bool has_known_struct_ = false;
};

}  // namespace

Evidence find_evidence(const ir::Module& module, const ir::Function& entry) {
  Evidence evidence;
  for (const ir::Function* function : with_helpers(module, entry)) EvidenceFinder(module, *function, evidence).run();
  return evidence;
}

Weight weigh(const ir::Module& module, const ir::Function& entry) {
  using ir::Opcode;
  Weight weight;
  for (const ir::Function* function : with_helpers(module, entry)) {
    weight.overhead += count_loops(*function);
    for (const ir::Block& block : function->blocks) {
      weight.operations += block.operations.size();
      weight.branches += block.terminator.edges.size() > 1 ? 1 : 0;
      // What is done before a `throw` or the like takes no time that counts.
      if (block.terminator.kind == ir::Exit::Unreachable) continue;
      weight.overhead += block.terminator.kind == ir::Exit::Switch ? 1 : 0;
      for (const ir::ValueId id : block.operations) {
        const ir::Value& value = function->values[id];
        if (value.opcode <= Opcode::Divide && ir::is_floating(module.types, value.type)) ++weight.arithmetic;
        const bool is_access = value.opcode == Opcode::Load || value.opcode == Opcode::Store;
        const ir::Value& origin = is_access ? function->values[root_of(*function, value.operands[0])] : value;
        const Opcode root = origin.opcode;
        // That is only how the coefficients of a matrix are named.
        if (root == Opcode::Call && module.forms[origin.index].text.ends_with("0.data()")) continue;
        const bool is_own = root == Opcode::SlotAddress || root == Opcode::GlobalAddress || root == Opcode::String;
        weight.overhead += is_own || (root >= Opcode::Call && root <= Opcode::Destroy) ? 1 : 0;
      }
    }
  }
  return weight;
}

}  // namespace stagecraft::by_value
