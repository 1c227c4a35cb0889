// Finds where two states differ, and the least that covers both.
#include <climits>
#include <numeric>

#include "passes/ir/queries.h"
#include "translator/by_value/evaluate/machine.h"

namespace stagecraft::by_value {
namespace {

TypeId guessed_type(Machine& machine, const Contents::Extent& extent) {
  if (extent.type == WrittenAs::Pointer && extent.size == 8) return machine.writer.types.pointer_to(ir::builtin::Void);
  if (extent.type == WrittenAs::Floating && extent.size == 4) return ir::builtin::Float;
  if (extent.type == WrittenAs::Floating && extent.size == 8) return ir::builtin::Double;
  if (extent.type == WrittenAs::Floating && extent.size == 10) return ir::builtin::LongDouble;
  return machine.writer.integer_type(extent.size * CHAR_BIT, extent.size == 4 || extent.size == 8);
}

/// The first run-time value decides the type. Pointers of several types meet as pointers to bytes.
void refine_type(Machine& machine, Cover& cover, const Value& value) {
  Writer& writer = machine.writer;
  ir::TypeTable& types = writer.types;
  const bool is_pointer = writer.is(value.id, ir::TypeKind::Pointer);
  const TypeId type = is_pointer ? machine.addresses.type_of({value.id, value.offset}) : writer.type_of(value.id);
  if (cover.has_guessed_type) {
    cover.has_guessed_type = machine.guessed_variables.contains(value.id);
    if (!cover.has_guessed_type) cover.type = type;
  } else if (machine.guessed_variables.contains(value.id)) {
    return;
  } else if (is_pointer && ir::is_pointer(types, cover.type) && type != cover.type) {
    const ir::Type& ours = types[types[cover.type].element];
    const ir::Type& theirs = types[types[type].element];
    const bool is_const = ours.is_const || theirs.is_const;
    cover.type = ours.unqualified == theirs.unqualified && ours.kind != ir::TypeKind::Array
                     ? types.pointer_to(types.qualified(ours.unqualified, is_const))
                     : writer.bytes_pointer(is_const);
  }
}

class ObjectWidener {
 public:
  ObjectWidener(Machine& machine, ObjectCover& cover, const State& base_state, const Object& base,
                const State& other_state, const Object& other)
      : machine_(machine),
        cover_(cover),
        base_state_(base_state),
        base_(base),
        other_state_(other_state),
        other_(other) {}

  bool run() {
    const Presence presence = std::max({cover_.presence, base_.presence, other_.presence});
    bool has_changed = std::exchange(cover_.presence, presence) != presence && base_.presence != presence;
    if (&base_ != &other_) has_changed |= add_parts();
    std::size_t variables = 0;
    for (auto& [offset, part] : cover_.parts) {
      has_changed |= widen_part(offset, part);
      variables += part.kind == Cover::Kind::Variable || part.kind == Cover::Kind::Indexed ? 1 : 0;
    }
    if (variables > limits::variables_of_object) {
      cover_.presence = std::max(cover_.presence, Presence::Stored);
      for (auto& [offset, part] : cover_.parts) part.kind = Cover::Kind::Forgotten;
      return true;
    }
    return has_changed;
  }

 private:
  bool add_parts() {
    const std::size_t known = cover_.parts.size();
    const std::uint64_t size = base_.contents.size();
    machine_.spend(size / 32);
    for (std::uint64_t at = 0; at < size;) {
      const auto next = cover_.parts.upper_bound(at);
      const std::uint64_t low =
          next != cover_.parts.begin() ? std::prev(next)->first + std::prev(next)->second.size : 0;
      const std::uint64_t same = at < low ? low - at : base_.contents.length_covering(other_.contents, at);
      if (same != 0) {
        at += same;
        continue;
      }
      const Contents::Extent extent = difference_at(at, low, next != cover_.parts.end() ? next->first : size);
      const bool is_unknown = other_.contents.kind_at(at) == Contents::Kind::Unknown;
      cover_.parts[extent.offset] = {.kind = is_unknown ? Cover::Kind::Forgotten : Cover::Kind::Nothing,
                                     .size = extent.size,
                                     .type = is_unknown ? 0 : guessed_type(machine_, extent),
                                     .written_as = extent.type};
      at = extent.offset + extent.size;
    }
    return cover_.parts.size() != known;
  }

  /// The scalar around a byte that differs, within the bytes that no part has yet.
  Contents::Extent difference_at(std::uint64_t at, std::uint64_t low, std::uint64_t high) const {
    std::uint64_t end = at;
    while (end < high && other_.contents.kind_at(end) == Contents::Kind::Unknown) ++end;
    if (end != at) return {at, end - at};
    const Contents::Extent ours = base_.contents.scalar_at(at);
    const Contents::Extent theirs = other_.contents.scalar_at(at);
    const bool prefers_ours = ours.size != theirs.size ? ours.size > theirs.size : ours.type >= theirs.type;
    for (const Contents::Extent& extent : {prefers_ours ? ours : theirs, prefers_ours ? theirs : ours})
      if (extent.offset >= low && extent.offset + extent.size <= high) return extent;
    return {at, 1};
  }

  bool widen_part(std::uint64_t offset, Cover& part) const {
    if (part.kind == Cover::Kind::Forgotten) return false;
    if (base_.contents.has(Contents::Kind::Unknown, offset, part.size) ||
        other_.contents.has(Contents::Kind::Unknown, offset, part.size)) {
      part.kind = Cover::Kind::Forgotten;
      return true;
    }
    const bool has_changed =
        absorb(machine_, part, unless_dangling(base_state_, base_.contents.read(offset, part.size)));
    return absorb(machine_, part, unless_dangling(other_state_, other_.contents.read(offset, part.size))) ||
           has_changed;
  }

  Machine& machine_;
  ObjectCover& cover_;
  const State& base_state_;
  const Object& base_;
  const State& other_state_;
  const Object& other_;
};

bool widen_registers(Machine& machine, Generalization& general, unsigned block, const State& base, const State& other) {
  const Routine& routine = machine.activation->routine;
  bool has_changed = false;
  for (const unsigned index : routine.blocks[block].live) {
    auto cover = general.registers.find(index);
    if (cover == general.registers.end()) {
      if (are_same(base.registers[index], other.registers[index])) continue;
      llvm::Type* type = routine.registers[index].type;
      cover = general.registers
                  .emplace(index, Cover{.size = (width_of(type) + 7) / 8, .type = machine.writer.type_for(type)})
                  .first;
      has_changed = true;
    }
    has_changed |= absorb(machine, cover->second, unless_dangling(base, base.registers[index]));
    has_changed |= absorb(machine, cover->second, unless_dangling(other, other.registers[index]));
  }
  return has_changed;
}

}  // namespace

Value unless_dangling(const State& state, Value value) {
  const bool dangles =
      value.is(Value::Kind::Pointer) && value.object.area != Area::Global && state.find(value.object) == nullptr;
  return dangles ? Value() : value;
}

bool absorb(Machine& machine, Cover& cover, const Value& value) {
  using enum Cover::Kind;
  if (value.is(Value::Kind::Undefined)) return false;
  if (value.is(Value::Kind::Landing)) throw Obstacle{"paths meet that have called setjmp differently"};
  const auto before = std::tuple(cover.kind, cover.type, cover.value.scale);
  const bool is_relative =
      value.is(Value::Kind::Runtime) && value.loss == 0 && machine.writer.is(value.id, ir::TypeKind::Pointer);
  if (is_relative && cover.base == ir::none) cover.base = value.id;
  cover.is_lost &= value.is_known() || value.loss != 0 || (is_relative && value.id == cover.base);
  const bool is_same_object =
      value.is(Value::Kind::Pointer) && cover.value.is(Value::Kind::Pointer) && value.object == cover.value.object;
  if (cover.kind == Nothing && (value.is_known() || value.is_indexed())) {
    cover.kind = value.is_known() ? Constant : Indexed;
    cover.value = value;
  } else if (cover.kind != Variable && is_same_object) {
    const std::int64_t scale =
        std::gcd(std::int64_t{std::gcd(cover.value.scale, value.scale)}, value.offset - cover.value.offset);
    if (scale > static_cast<std::int64_t>(limits::object_bytes))
      throw Obstacle{"a pointer moves far outside its object"};
    cover.value.scale = scale;
    cover.kind = scale == 0 ? Constant : Indexed;
  } else if (cover.kind != Constant || !are_same(cover.value, value)) {
    cover.kind = Variable;
    if (value.is(Value::Kind::Runtime)) refine_type(machine, cover, value);
  }
  return before != std::tuple(cover.kind, cover.type, cover.value.scale);
}

bool absorb_facts(Machine& machine, Cover& cover, const State& state, const Value& value, bool is_late) {
  constexpr unsigned most_breaks = 2;
  if (cover.kind != Cover::Kind::Variable) return false;
  const unsigned width = cover.size * CHAR_BIT;
  const Facts facts =
      ir::is_integer(machine.writer.types, cover.type) ? facts_of(machine, state, value, width) : Facts::nothing(width);
  if (cover.facts && cover.facts->covers(facts)) return false;
  cover.facts = cover.facts ? cover.facts->either(facts) : facts;
  // A range would grow with each trip, while flags soon settle.
  if (is_late) cover.facts->range = llvm::ConstantRange::getFull(width);
  if (is_late && ++cover.broken_facts > most_breaks) cover.facts = Facts::nothing(width);
  return true;
}

bool widen(Machine& machine, Generalization& general, unsigned block, const State& base, const State& other) {
  bool has_changed = widen_registers(machine, general, block, base, other);
  if (other.past > std::max(base.past, general.past)) {
    general.past = other.past;
    has_changed = true;
  }
  for (const Area area : {Area::Stack, Area::Heap, Area::Global}) {
    const std::size_t count =
        area == Area::Global ? machine.globals.size() : std::max(base.objects(area).size(), other.objects(area).size());
    machine.spend(count / 4);
    for (ObjectId id{area, 0}; id.index < count; ++id.index) {
      if (base.find(id) == other.find(id) && !general.objects.contains(id)) continue;
      if (area != Area::Global && (base.find(id) == nullptr || other.find(id) == nullptr))
        throw Obstacle{"paths meet that have allocated different blocks"};
      const Object& ours = object_in(machine, base, id);
      const Object& theirs = object_in(machine, other, id);
      if (ours.site != theirs.site || ours.contents.size() != theirs.contents.size() ||
          ours.is_left_by_static != theirs.is_left_by_static)
        throw Obstacle{"paths meet that have allocated different blocks"};
      ObjectCover& cover = general.objects.try_emplace(id, ObjectCover{ours.site, ours.contents.size()}).first->second;
      has_changed |= ObjectWidener(machine, cover, base, ours, other, theirs).run();
    }
  }
  return has_changed;
}

}  // namespace stagecraft::by_value
