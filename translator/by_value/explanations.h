// Tells the user what staging by value has done, and what stood in its way.
#pragma once

#include <string>

#include "translator/by_value/evaluate/evaluate.h"
#include "translator/by_value/evidence.h"
#include "translator/front_end/two_stage_program.h"

namespace stagecraft::by_value {

/// "OUTCOME, since CAUSE; REMEDY", at the obstacle's place.
Note note_on(const Obstacle& obstacle, const std::string& outcome);

/// Its remarks go to the program, for the report, and under --explain to the diagnostics too.
class Explainer {
 public:
  Explainer(TwoStageProgram& program, Diagnostics& diagnostics, bool explains)
      : program_(program), diagnostics_(diagnostics), explains_(explains) {}

  /// `from_passes` is what the passes have said of the new function.
  void taken(const EntrySite& site, const std::string& entry, const Place& place, const Evaluation& evaluation,
             const Diagnostics& from_passes);
  /// The source-level result stands. Warns if nothing in it is specialized.
  void declined(std::size_t entry, const Evidence& evidence, const Evaluation& evaluation);

 private:
  void remark(const Note& note, Stage stage);
  bool has_expansion(std::size_t entry) const;

  TwoStageProgram& program_;
  Diagnostics& diagnostics_;
  bool explains_;
};

}  // namespace stagecraft::by_value
