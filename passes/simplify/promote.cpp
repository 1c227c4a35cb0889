// A slot is cut into pieces, one for each scalar that is accessed, and each piece becomes an SSA variable by Cytron's
// algorithm. A copy of a whole struct from one such slot to another is first cut into copies of its scalars.
#include <llvm/ADT/STLExtras.h>

#include <climits>
#include <map>

#include "passes/ir/builder.h"
#include "passes/ir/queries.h"
#include "passes/ir/uses.h"
#include "passes/simplify/alias.h"
#include "passes/simplify/scoped_table.h"
#include "passes/simplify/simplify.h"

namespace stagecraft::simplify {
using namespace ir;
namespace {

/// A larger object reads better as it is.
constexpr std::size_t max_pieces = 64;

struct Piece {
  TypeId type = 0;
  std::string name;
  std::vector<BlockId> stored_in = {};
  bool crosses_blocks = false;  ///< Some block loads it before storing it.
};

/// Lists the scalars of an object by their offsets. Fails if they are too many, overlap, or are not plain.
bool cut_into_pieces(const TypeTable& types, TypeId type, std::int64_t offset, const std::string& name,
                     std::map<std::int64_t, Piece>& pieces) {
  const Type& body = types.body(type);
  const auto part_name = [&](const std::string& part) { return name.empty() ? name : name + "_" + part; };
  if (types[type].is_volatile) return false;
  if (is_scalar(types, type)) {
    const bool is_after_last =
        pieces.empty() ||
        pieces.rbegin()->first + static_cast<std::int64_t>(size_of(types, pieces.rbegin()->second.type)) <= offset;
    pieces[offset] = {.type = body.unqualified, .name = name};
    return is_after_last && pieces.size() <= max_pieces;
  }
  if (body.kind == TypeKind::Array) {
    const auto size = static_cast<std::int64_t>(size_of(types, body.element));
    for (std::int64_t i = 0; std::cmp_less(i, body.count); ++i)
      if (!cut_into_pieces(types, body.element, offset + i * size, part_name(std::to_string(i)), pieces)) return false;
    return true;
  }
  return body.kind == TypeKind::Record && body.is_trivial && !body.fields.empty() &&
         llvm::all_of(body.fields, [&](const Field& field) {
           const auto field_offset = offset + static_cast<std::int64_t>(field.bit_offset / CHAR_BIT);
           return field.bit_width == 0 &&
                  cut_into_pieces(types, field.type, field_offset, part_name(field.name), pieces);
         });
}

class SlotPromoter {
 public:
  SlotPromoter(Module& module, Function& function) : module_(module), function_(function) {}

  bool run() {
    choose_slots();
    number_pieces();
    if (pieces_.empty()) return false;
    Builder builder(module_, function_);
    add_arguments(builder);
    rename(builder);
    return true;
  }

 private:
  /// A load or store of a slot, which covers `count` pieces from `first` on.
  struct SlotAccess {
    ValueId operation;
    BlockId block;
    std::uint32_t slot;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  /// Finds the pieces that an access covers. Fails unless they are just those of the type that it accesses.
  bool locate(SlotAccess& access) const {
    const Value& value = function_.values[access.operation];
    const Address address = aliases_.address_of(value.operands[0]);
    const std::map<std::int64_t, Piece>& layout = layouts_[access.slot];
    std::map<std::int64_t, Piece> accessed;
    if (address.base != address.root || !aliases_.is_private(address.root) ||
        !cut_into_pieces(module_.types, pointee_of(module_, function_, value.operands[0]), address.offset, "",
                         accessed) ||
        accessed.empty())
      return false;
    auto piece = layout.find(accessed.begin()->first);
    access.first = static_cast<std::uint32_t>(std::distance(layout.begin(), piece));
    access.count = static_cast<std::uint32_t>(accessed.size());
    for (const auto& [offset, part] : accessed)
      if (piece == layout.end() || piece->first != offset || (piece++)->second.type != part.type) return false;
    return true;
  }

  void choose_slots() {
    for (const auto [number, slot] : llvm::enumerate(function_.slots))
      is_pinned_[number] = !cut_into_pieces(module_.types, slot.type, 0, module_.texts[slot.name], layouts_[number]);
    std::vector<std::uint32_t> slot_of(function_.values.size(), none);
    for (const BlockId block : dominators_.preorder()) {
      for (const ValueId id : function_.blocks[block].operations) {
        const Value& value = function_.values[id];
        if (value.opcode != Opcode::Load && value.opcode != Opcode::Store) continue;
        const Value& root = function_.values[aliases_.address_of(value.operands[0]).root];
        if (root.opcode != Opcode::SlotAddress || is_pinned_[root.index]) continue;
        slot_of[id] = root.index;
        if (!locate(accesses_.emplace_back(SlotAccess{id, block, root.index}))) is_pinned_[root.index] = true;
      }
    }
    pin_whole_copies(slot_of);
    std::erase_if(accesses_, [&](const SlotAccess& access) { return is_pinned_[access.slot]; });
  }

  /// A struct value can be cut only if it comes from a slot that is, and goes nowhere but to such slots.
  void pin_whole_copies(const std::vector<std::uint32_t>& slot_of) {
    std::vector<std::uint32_t> other_uses = count_uses(function_);
    std::vector<graph::Arc> links;
    const auto is_whole = [&](ValueId id) { return module_.types[function_.values[id].type].kind == TypeKind::Record; };
    for (const SlotAccess& access : accesses_) {
      const Value& store = function_.values[access.operation];
      if (store.opcode != Opcode::Store || !is_whole(store.operands[1])) continue;
      const std::uint32_t source = slot_of[store.operands[1]];
      --other_uses[store.operands[1]];
      if (source == none)
        is_pinned_[access.slot] = true;
      else
        links.insert(links.end(), {{source, access.slot}, {access.slot, source}});
    }
    for (const SlotAccess& access : accesses_)
      if (is_whole(access.operation) && other_uses[access.operation] != 0) is_pinned_[access.slot] = true;
    const graph::Adjacency linked(is_pinned_.size(), links);
    std::vector<std::uint32_t> pending;
    for (std::uint32_t slot = 0; slot < is_pinned_.size(); ++slot)
      if (is_pinned_[slot]) pending.push_back(slot);
    for (std::size_t next = 0; next < pending.size(); ++next) {
      for (const std::uint32_t slot : linked[pending[next]]) {
        if (!is_pinned_[slot]) pending.push_back(slot);
        is_pinned_[slot] = true;
      }
    }
  }

  /// Makes SlotAccess::first index `pieces_`.
  void number_pieces() {
    std::vector<std::uint32_t> starts(layouts_.size(), none);
    for (SlotAccess& access : accesses_) {
      if (starts[access.slot] == none) {
        starts[access.slot] = static_cast<std::uint32_t>(pieces_.size());
        llvm::append_range(pieces_, llvm::make_second_range(layouts_[access.slot]));
      }
      access.first += starts[access.slot];
      for (Piece& piece : llvm::MutableArrayRef(pieces_).slice(access.first, access.count)) {
        if (!piece.stored_in.empty() && piece.stored_in.back() == access.block) continue;
        if (function_.values[access.operation].opcode == Opcode::Store)
          piece.stored_in.push_back(access.block);
        else
          piece.crosses_blocks = true;
      }
    }
    for (const Piece& piece : pieces_) {
      names_.push_back(piece.name.empty() ? 0 : static_cast<TextId>(module_.texts.size()));
      if (!piece.name.empty()) module_.texts.push_back(piece.name);
    }
  }

  void add_arguments(Builder& builder) {
    const graph::Adjacency frontiers = graph::dominance_frontiers(graph_, dominators_);
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
      if (!pieces_[piece].crosses_blocks) continue;
      std::vector<BlockId> pending = pieces_[piece].stored_in;
      for (std::size_t next = 0; next < pending.size(); ++next) {
        for (const BlockId join : frontiers[pending[next]]) {
          if (!arguments_[join].empty() && arguments_[join].back().first == piece) continue;
          arguments_[join].emplace_back(piece, builder.add_argument(join, pieces_[piece].type, names_[piece]));
          pending.push_back(join);
        }
      }
    }
  }

  void rename(Builder& builder) {
    ScopedTable<std::uint32_t, ValueId> current(dominators_);
    const auto value_of = [&](std::uint32_t piece) {
      const std::optional<ValueId> value = current.find(piece);
      return value ? *value : builder.integer(pieces_[piece].type, 0);
    };
    Replacements replacements;
    llvm::DenseMap<ValueId, llvm::SmallVector<ValueId, 1>> loaded;
    auto access = accesses_.begin();
    for (const BlockId number : dominators_.preorder()) {
      current.enter(number);
      for (const auto& [piece, argument] : arguments_[number]) current.set(piece, argument);
      Block& block = function_.blocks[number];
      for (const ValueId id : std::exchange(block.operations, {})) {
        if (access == accesses_.end() || access->operation != id) {
          block.operations.push_back(id);
          continue;
        }
        const Value value = function_.values[id];
        const bool is_load = value.opcode == Opcode::Load;
        const bool is_whole = !is_scalar(module_.types, function_.values[is_load ? id : value.operands[1]].type);
        for (std::uint32_t i = 0, piece = access->first; i < access->count; ++i, ++piece) {
          if (is_load && is_whole)
            loaded[id].push_back(value_of(piece));
          else if (is_load)
            replacements.replace(id, value_of(piece));
          else
            current.set(piece,
                        as_piece(builder, number, is_whole ? loaded[value.operands[1]][i] : value.operands[1], piece));
        }
        ++access;
      }
      for (Edge& edge : block.terminator.edges)
        for (const auto& [piece, argument] : arguments_[edge.target]) edge.arguments.push_back(value_of(piece));
    }
    replacements.apply(function_);
  }

  /// A stored value, with the piece's name and its exact type: a pointer's qualifiers may differ.
  ValueId as_piece(Builder& builder, BlockId block, ValueId id, std::uint32_t piece) {
    if (function_.values[id].type != pieces_[piece].type)
      id = builder.append(block, Opcode::Convert, pieces_[piece].type, {id});
    Value& value = function_.values[id];
    if (value.name == 0 && !is_leaf(value.opcode)) value.name = names_[piece];
    return id;
  }

  Module& module_;
  Function& function_;
  const graph::Graph graph_{function_};
  const graph::DominatorTree dominators_{graph_};
  const AliasModel aliases_{module_, function_, ValueNumbers(module_, function_, dominators_.reverse_post_order()),
                            dominators_.reverse_post_order()};
  std::vector<bool> is_pinned_ = std::vector<bool>(function_.slots.size());
  std::vector<std::map<std::int64_t, Piece>> layouts_{function_.slots.size()};
  std::vector<SlotAccess> accesses_;  ///< In the dominator tree's preorder.
  std::vector<Piece> pieces_;
  std::vector<TextId> names_;
  std::vector<std::vector<std::pair<std::uint32_t, ValueId>>> arguments_{
      function_.blocks.size()};  ///< With their pieces.
};

}  // namespace

bool promote_slots(Module& module, Function& function) {
  return !function.slots.empty() && SlotPromoter(module, function).run();
}

}  // namespace stagecraft::simplify
