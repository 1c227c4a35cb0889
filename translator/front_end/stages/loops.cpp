// Which loops are unrolled, and what the others carry.
#include <algorithm>

#include "translator/front_end/stages/walk.h"

namespace stagecraft::front {
namespace {

constexpr std::uint64_t trip_budget = 4096;

/// The most trips that a nest makes, if constants say. Calls are not looked into.
std::optional<std::uint64_t> nest_trips(const Walk& walk, const Stmt& stmt) {
  std::uint64_t most = 1;
  std::vector<const Stmt*> parts(stmt.children.begin(), stmt.children.end());
  parts.insert(parts.end(), {stmt.body, stmt.otherwise});
  for (const Stmt* part : parts) {
    const std::optional<std::uint64_t> inner = part != nullptr ? nest_trips(walk, *part) : 1;
    if (!inner) return std::nullopt;
    most = std::max(most, *inner);
  }
  if (!stmt.is(StmtKind::While) && !stmt.is(StmtKind::DoWhile)) return most;
  const auto known = walk.instance.loops.find(&stmt);
  if (!stmt.trips)
    return known != walk.instance.loops.end() && known->second.is_second ? std::optional(most) : std::nullopt;
  return std::min(*stmt.trips, trip_budget + 1) * std::min(most, trip_budget + 1);
}

bool contains_any(const Bindings& set, const std::vector<Binding*>& log, std::size_t from) {
  return std::any_of(log.begin() + static_cast<std::ptrdiff_t>(from), log.end(),
                     [&](Binding* binding) { return set.contains(binding); });
}

/// What was true when the loop began.
struct LoopStart {
  std::size_t first_varied = 0;
  Tally tally;
  std::size_t first_copied = 0;
};

/// Whether some exit depends on first-stage values that the loop changes, and that no second-stage condition does.
bool is_bounded(const Walk& walk, const Region& region, const LoopStart& start) {
  const bool branches = walk.tally.branches != start.tally.branches;
  return std::ranges::any_of(region.bounds, [&](const Bindings& sources) {
    const Bindings all = closure_of_sources(sources);
    return !branches ||
           (contains_any(all, walk.writes, region.first_write) && !contains_any(all, walk.varied, start.first_varied));
  });
}

bool has_counter(const Stmt& loop) {
  bool counts = false;
  const auto find_step = [&](const Expr& part) {
    counts |= part.type->is_arithmetic() && (part.is(ExprKind::Increment) || part.text == "+=" || part.text == "-=");
  };
  if (loop.step != nullptr) {
    for_each_expr(*loop.step, find_step);
  } else {
    for_each_stmt(loop, [&](const Stmt& stmt) {
      if (stmt.value != nullptr) for_each_expr(*stmt.value, find_step);
    });
  }
  return counts;
}

/// What the loop changes, but for the locals of its body.
Bindings carried_by(const Walk& walk, const Region& region) {
  Bindings carried(walk.writes.begin() + static_cast<std::ptrdiff_t>(region.first_write), walk.writes.end());
  carried.remove_if([&](const Binding* written) {
    return written->owner == &walk.instance && written->role == Role::Variable && !written->is_reference &&
           !llvm::is_contained(walk.scope, written);
  });
  return carried;
}

/// The first stage could do without its value.
bool is_free(const Binding* binding) {
  return !binding->is_needed && binding->pin == Pin::None && binding->role != Role::Field &&
         !is_generated(binding->shape);
}

/// Whether unrolling removes a lookup in first-stage data, or a mark or a mixed object asks for it.
bool gains(const Walk& walk, const Region& region, const LoopStart& start, const Bindings& carried) {
  const auto is_marked = [](const Bindings& sources) {
    return std::ranges::any_of(closure_of_sources(sources),
                               [](const Binding* source) { return source->pin != Pin::None; });
  };
  return std::ranges::any_of(carried, &Binding::is_selector) || walk.tally.mixed != start.tally.mixed ||
         std::ranges::any_of(region.bounds, is_marked);
}

/// An object that changes from trip to trip would leave a constant copy for each.
void move_changing_tables(Walk& walk, const Stmt& loop, const LoopStart& start, const Bindings& carried) {
  constexpr std::uint64_t few_trips = 8;
  if (loop.trips && *loop.trips <= few_trips) return;
  for (Binding* copied : llvm::drop_begin(walk.copied, start.first_copied))
    if (carried.contains(copied) && is_free(copied) && copied->role == Role::Variable)
      promote(walk, *copied, {loop.place, "this loop changes it, and each trip needs all of it at run time"});
}

void keep_loop(Walk& walk, LoopFact& fact, std::string why) {
  if (!fact.is_second) fact.why = std::move(why);
  walk.raise(fact.is_second);
}

void keep_nest(Walk& walk, const Stmt& loop) {
  for_each_stmt(loop, [&](const Stmt& stmt) {
    const auto found = walk.instance.loops.find(&stmt);
    if (found != walk.instance.loops.end() && found->second.can_stay) {
      keep_loop(walk, found->second, "its nest would generate code for over " + std::to_string(trip_budget) + " trips");
    }
  });
}

/// One that asks for all of the trips, which unrolling carries out.
bool asks_to_unroll(llvm::StringRef pragma) {
  return pragma.ends_with_insensitive(" unroll") || pragma == "unroll" || pragma.ends_with("unroll(full)");
}

void classify(Walk& walk, const Stmt& loop, const Region& region, const LoopStart& start) {
  LoopFact& fact = walk.instance.loops[&loop];
  const bool generates = walk.tally.generated != start.tally.generated;
  const bool is_entered_again = walk.flow.is_reachable;
  if (!loop.pragmas.empty()) keep_loop(walk, fact, "it has a pragma");
  if (generates && is_entered_again && !is_bounded(walk, region, start))
    keep_loop(walk, fact, "first-stage values do not bound its trips");

  const Bindings carried = carried_by(walk, region);
  move_changing_tables(walk, loop, start, carried);
  const bool is_optional = generates && !loop.is_rolled && std::ranges::all_of(carried, is_free);
  fact.can_stay = is_optional && has_counter(loop);
  fact.is_budgeted = is_optional && !gains(walk, region, start, carried);
  if (fact.is_budgeted && !std::ranges::all_of(loop.hints, asks_to_unroll)) keep_loop(walk, fact, "it has a pragma");
  const std::optional<std::uint64_t> trips = nest_trips(walk, loop);
  const bool is_too_long = trips && *trips > trip_budget;
  // A first-stage test in the body may skip most trips, so then the first stage has to count them.
  unsigned loops = 0;
  for_each_stmt(loop, [&](const Stmt& stmt) { loops += stmt.loop_number != 0 ? 1 : 0; });
  const bool all_trips_generate = walk.tally.first_choices - start.tally.first_choices <= loops;
  if (fact.can_stay && is_too_long && all_trips_generate) keep_nest(walk, loop);
  if (fact.can_stay && walk.solver.options.long_loops.contains(loop.loop_number)) keep_nest(walk, loop);
  if (is_optional && walk.solver.options.long_loops.contains(loop.loop_number | over_budget))
    keep_loop(walk, fact, "unrolling it would only copy it");
  fact.is_counted = false;
  if (!fact.can_stay || (trips && !is_too_long)) return;
  for_each_stmt(loop, [&](const Stmt& stmt) {
    const auto inner = walk.instance.loops.find(&stmt);
    if (inner != walk.instance.loops.end())
      inner->second.is_counted = inner->second.can_stay && !inner->second.is_second;
  });
}

}  // namespace

void leave_regions(Walk& walk, std::size_t first) {
  for (std::size_t i = first; i < walk.regions.size(); ++i) {
    Region& region = walk.regions[i];
    if (region.divergent_continue) continue;
    Bindings sources = region.continue_sources;
    bool is_first = true;
    for (std::size_t at = region.first_condition; at < walk.conditions.size(); ++at) {
      const Condition& condition = walk.conditions[at];
      is_first &= !condition.is_second || !condition.sources.empty();
      sources.set_union(condition.sources);
    }
    if (is_first) region.bounds.push_back(sources);
  }
}

void walk_loop(Walk& walk, const Stmt& loop) {
  for (const Stmt* child : loop.children) walk_stmt(walk, *child);
  LoopFact& fact = walk.instance.loops[&loop];
  walk.flow.undecided.insert(fact.at_head.begin(), fact.at_head.end());
  const LoopStart start{walk.varied.size(), walk.tally, walk.copied.size()};
  const std::size_t outer_conditions = walk.conditions.size();
  walk.regions.push_back({.stmt = &loop, .first_condition = outer_conditions, .first_write = walk.writes.size()});

  const auto test = [&] {
    if (loop.value == nullptr) return;
    if (loop.value->constant.value_or(0) != 0) return static_cast<void>(infer(walk, *loop.value));
    enter_condition(walk, *loop.value, "&&");
    Region& region = walk.regions.back();
    const Condition& condition = walk.conditions.back();
    if (!condition.is_second || !condition.sources.empty()) region.bounds.push_back(condition.sources);
    if (condition.is_second && !region.divergent_break) region.divergent_break = condition;
    merge(region.at_break, walk.flow);
    if (loop.value->constant) walk.flow.is_reachable = false;
    region.first_condition = walk.conditions.size();
  };
  if (loop.is(StmtKind::While)) test();
  walk_stmt(walk, *loop.body);
  merge(walk.flow, walk.regions.back().at_continue);
  if (const std::optional<Condition> divergent = walk.regions.back().divergent_continue) rejoin(walk, *divergent);
  if (loop.step != nullptr) infer(walk, *loop.step);
  if (loop.is(StmtKind::DoWhile)) test();
  walk.conditions.resize(outer_conditions);
  const Region region = std::move(walk.regions.back());
  walk.regions.pop_back();

  classify(walk, loop, region, start);
  if (fact.is_second) {
    const Bindings carried(walk.writes.begin() + static_cast<std::ptrdiff_t>(region.first_write), walk.writes.end());
    for (Binding* binding : carried) undecide(walk, *binding, {loop.place, "this second-stage loop carries it"});
  }
  if (walk.flow.is_reachable)
    for (const auto& undecided : walk.flow.undecided) walk.solver.lattice.insert(fact.at_head, undecided);

  walk.flow = region.at_break;
  const std::optional<Condition>& divergent =
      region.divergent_break ? region.divergent_break : region.divergent_continue;
  if (!region.divergent_break && !fact.is_second && (!divergent || !region.has_break)) return;
  // The loop's own variables end here.
  for (const Stmt* child : loop.children) {
    if (child->variable != nullptr) std::erase(walk.scope, &binding_of(walk, *child->variable));
  }
  rejoin(walk, {divergent ? divergent->place : loop.place, true, Bindings(), region.first_write});
}

void walk_switch(Walk& walk, const Stmt& choice) {
  enter_condition(walk, *choice.value, "");
  const Condition condition = walk.conditions.back();
  walk.regions.push_back({.stmt = &choice,
                          .first_condition = walk.conditions.size(),
                          .first_write = walk.writes.size(),
                          .entry = walk.flow});
  walk.flow.is_reachable = false;
  walk_stmt(walk, *choice.body);
  const Region region = std::move(walk.regions.back());
  walk.regions.pop_back();
  walk.conditions.pop_back();
  merge(walk.flow, region.at_break);
  if (!region.has_default) merge(walk.flow, region.entry);
  if (condition.is_second) {
    rejoin(walk, condition);
  } else if (region.divergent_break) {
    rejoin(walk, *region.divergent_break);
  }
}

void walk_case(Walk& walk, const Stmt& label) {
  const auto region = std::find_if(walk.regions.rbegin(), walk.regions.rend(),
                                   [](const Region& r) { return r.stmt->is(StmtKind::Switch); });
  region->has_default |= label.value == nullptr;
  const bool is_fallen_into = walk.flow.is_reachable;
  merge(walk.flow, region->entry);
  const Condition condition = walk.conditions[region->first_condition - 1];
  if (is_fallen_into && condition.is_second) rejoin(walk, condition);
}

}  // namespace stagecraft::front
