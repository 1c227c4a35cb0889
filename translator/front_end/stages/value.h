// What the analysis knows of an expression, and the pointer analysis that goes with it.
#pragma once

#include "translator/front_end/stages/staging.h"

namespace stagecraft::front {

struct Value {
  const Type* shape = nullptr;
  Reason why = {};                 ///< If it is of the second stage.
  Bindings places = Bindings();    ///< The first-stage storage that a glvalue may designate.
  Bindings pointees = Bindings();  ///< What its pointers may point into.
  Bindings sources = Bindings();   ///< What its first-stage value is computed from.
  Bindings wholes = Bindings();    ///< Of a cell, or a `dyn` member: the mixed objects that it may lie in.
  bool is_cell = false;            ///< An element of a mixed array or container.
  bool is_table = false;           ///< Of the second stage, but in a constant copy of `places`.

  bool is_second() const { return front::is_second(shape); }
};

/// The reason of the first second-stage value among these.
const Reason* second_among(const std::vector<Value>& values);

/// The storage behind references.
Bindings storage_of(const Bindings& places);
Bindings pointees_of(const Bindings& places);
Bindings closure_of_sources(const Bindings& sources);
/// Whether there are some, and no mark or caller keeps one of them out of the second stage.
bool can_all_move(const Bindings& objects);

}  // namespace stagecraft::front
