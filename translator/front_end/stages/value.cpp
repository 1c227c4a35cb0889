#include "translator/front_end/stages/value.h"

namespace stagecraft::front {

const Reason* second_among(const std::vector<Value>& values) {
  const auto found = std::ranges::find_if(values, &Value::is_second);
  return found != values.end() ? &found->why : nullptr;
}

Bindings storage_of(const Bindings& places) {
  Bindings all = places;
  Bindings storage;
  for (std::size_t next = 0; next < all.size(); ++next) {
    Binding* binding = all[next];
    if (binding->referents.empty()) storage.insert(binding);
    all.set_union(binding->referents);
  }
  return storage;
}

Bindings pointees_of(const Bindings& places) {
  Bindings pointees;
  for (const Binding* binding : storage_of(places)) pointees.set_union(binding->pointees);
  return pointees;
}

Bindings closure_of_sources(const Bindings& sources) {
  Bindings all = sources;
  for (std::size_t next = 0; next < all.size(); ++next) {
    const Binding* binding = all[next];
    all.set_union(binding->sources);
    all.set_union(binding->referents);
  }
  return all;
}

bool can_all_move(const Bindings& objects) {
  return !objects.empty() && std::ranges::all_of(objects, [](const Binding* binding) {
    return binding->pin == Pin::None && binding->role != Role::Target && !is_mixed(binding->declared);
  });
}

}  // namespace stagecraft::front
