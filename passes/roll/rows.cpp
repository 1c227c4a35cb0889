#include "passes/roll/rows.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>

namespace stagecraft::roll {
using namespace ir;
namespace {

/// The longest run in the rows, and the rows that have none.
struct RowSurvey {
  RowSurvey(const LineIndex& index, llvm::ArrayRef<Stretch> rows, llvm::ArrayRef<Run> runs) {
    std::vector<bool> has_run(rows.size());
    for (const Run& run : runs) {
      const auto* row = std::ranges::upper_bound(rows, run.start, {}, &Stretch::end);
      if (row == rows.end() || row->start > run.start) continue;
      has_run[row - rows.begin()] = true;
      if (run.count <= model.count) continue;
      model = run;
      model_row = *row;
    }
    const auto is_far = [](const Source& source) { return source.distance > 1; };
    if (model.count == 0 || llvm::any_of(model.sources, is_far) || index.has_turn(model.start, model.end())) return;
    for (const auto [number, row] : llvm::enumerate(rows))
      if (!has_run[number]) bare_rows.push_back(row);
  }

  Run model;
  Stretch model_row;
  std::vector<Stretch> bare_rows;
};

/// Copies one of the model's trips for a row without terms.
class TermCopier {
 public:
  TermCopier(const LineIndex& index, const RowSurvey& survey, Stretch row)
      : index_(index),
        model_(survey.model),
        model_row_(survey.model_row),
        row_(row),
        gap_(row.start + model_.start - model_row_.start) {}

  Position gap() const { return gap_; }

  /// Nothing if the row does not fit. Otherwise the rest of the row uses the copy's results.
  std::vector<Step> copy(Function& function) {
    if (!is_like_model_row() || !find_results()) return {};
    std::vector<ValueId> operands;
    const auto first_copy = static_cast<ValueId>(function.values.size());
    for (const auto [use, source] : llvm::enumerate(model_.sources)) {
      const auto result = initial_.find(source.definition);
      if (source.definition == none)
        operands.push_back(counterpart_of(use_in(index_, model_, 0, static_cast<std::uint32_t>(use))));
      else
        operands.push_back(source.distance == 0       ? first_copy + source.definition
                           : result == initial_.end() ? none
                                                      : result->second);
    }
    if (llvm::is_contained(operands, none)) return {};
    std::vector<Step> steps;
    auto next_operand = operands.begin();
    for (Position at = model_.start; at < model_.start + model_.period; ++at) {
      Value operation = *index_.operation_at(at);
      for (ValueId& operand : operation.operands) operand = *next_operand++;
      steps.push_back({static_cast<ValueId>(function.values.size())});
      function.values.push_back(std::move(operation));
    }
    for (const ResultUse& use : result_uses_)
      function.values[use.user].operands[use.operand] = first_copy + use.definition;
    return steps;
  }

 private:
  struct ResultUse {
    ValueId user;
    std::size_t operand;
    std::uint32_t definition;
  };

  bool is_like_model_row() const {
    const std::uint32_t before = model_.start - model_row_.start;
    const std::uint32_t after = model_row_.end - model_.end();
    return row_.end - row_.start == before + after && !index_.has_turn(row_.start, row_.end) &&
           first_difference(index_, model_row_.start, row_.start, before) == before &&
           first_difference(index_, model_.end(), gap_, after) == after;
  }

  /// Where the model's row uses a variable of its loop, this row uses what the variable starts as.
  bool find_results() {
    const std::uint32_t last_trip = index_.first_definition[model_.end() - model_.period];
    for (Position at = gap_; at < row_.end; ++at) {
      const auto& own = index_.operation_at(at)->operands;
      for (const auto [operand, theirs] : llvm::enumerate(index_.operation_at(model_.end() + at - gap_)->operands)) {
        const std::uint32_t definition = index_.definition_number[theirs] - last_trip;
        if (index_.definition_number[theirs] == none || definition >= model_.period) continue;
        const std::uint32_t own_number = index_.definition_number[own[operand]];
        if (!llvm::is_contained(model_.sources, Source{definition, 1}) ||
            (own_number != none && own_number >= index_.first_definition[gap_]) ||
            index_.function.values[theirs].type != index_.function.values[own[operand]].type ||
            initial_.try_emplace(definition, own[operand]).first->second != own[operand])
          return false;
        result_uses_.push_back({index_.line.steps[at].id, operand, definition});
      }
    }
    return true;
  }

  /// What stands in this row for a value from before the model's run, or `none`.
  ValueId counterpart_of(ValueId id) const {
    const std::uint32_t number = index_.definition_number[id];
    if (number == none) return id;
    const std::uint32_t first = index_.first_definition[model_row_.start];
    if (number >= first) return index_.definitions[index_.first_definition[row_.start] + number - first];
    // Without a branch on the way, what comes before both rows is there for both.
    const Position earlier = std::min(row_.start, model_row_.start);
    const Position later = std::max(row_.start, model_row_.start);
    return number < index_.first_definition[earlier] && !index_.has_turn(earlier, later) ? id : none;
  }

  const LineIndex& index_;
  const Run& model_;
  Stretch model_row_, row_;
  Position gap_;
  std::map<std::uint32_t, ValueId> initial_;  ///< By definition.
  std::vector<ResultUse> result_uses_;
};

}  // namespace

void add_lone_trips(const LineIndex& index, llvm::ArrayRef<Stretch> rows, std::vector<Run>& runs) {
  const RowSurvey survey(index, rows, runs);
  const Run& model = survey.model;
  for (const Stretch& row : survey.bare_rows) {
    for (Position at = row.start; at + model.period <= row.end; ++at) {
      if (index.shape_hash(at, model.period) != index.shape_hash(model.start, model.period) ||
          first_difference(index, model.start, at, model.period) != model.period)
        continue;
      Run lone = longest_run(index, {at, model.period, 1, model.sources}, Budget::Tables);
      if (lone.count == 0) continue;
      runs.push_back(std::move(lone));
      break;
    }
  }
  std::ranges::sort(runs, {}, &Run::start);
}

void add_skipped_trips(Function& function, Line& line, const LineIndex& index, llvm::ArrayRef<Stretch> rows,
                       std::vector<Run>& runs) {
  const RowSurvey survey(index, rows, runs);
  std::vector<Step> steps;
  std::vector<Run> all_runs;
  Position copied = 0;
  auto next_run = runs.begin();
  const auto copy_up_to = [&](Position end) {
    for (; next_run != runs.end() && next_run->start < end; ++next_run)
      all_runs.emplace_back(std::move(*next_run)).start += static_cast<Position>(steps.size()) - copied;
    llvm::append_range(steps, llvm::ArrayRef(line.steps).slice(copied, end - copied));
    copied = end;
  };
  for (const Stretch& row : survey.bare_rows) {
    TermCopier copier(index, survey, row);
    const std::vector<Step> term = copier.copy(function);
    if (term.empty()) continue;
    copy_up_to(copier.gap());
    all_runs.push_back({.start = static_cast<Position>(steps.size()),
                        .period = survey.model.period,
                        .count = 1,
                        .sources = survey.model.sources,
                        .extents = {1},
                        .is_skipped = true});
    llvm::append_range(steps, term);
  }
  copy_up_to(static_cast<Position>(line.steps.size()));
  line.steps = std::move(steps);
  runs = std::move(all_runs);
}

}  // namespace stagecraft::roll
