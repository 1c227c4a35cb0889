// Solves binding times: walks every instance that the entries reach, again and again, until nothing moves.
#pragma once

#include <map>

#include "translator/front_end/front_end.h"
#include "translator/front_end/stages/lattice.h"

namespace stagecraft::front {

class Solver {
 public:
  /// Needs a summarized program. Fills `staging`; errors are left on the instances that have them.
  Solver(Program& program, const StagingOptions& options, Staging& staging);
  void solve();

  /// The instance for a signature, walked in this round unless it is being walked.
  Instance& instance(const Signature& signature, const std::vector<Reason>& arguments = {});
  /// The generated class of a shape, with its destructor and virtual functions walked in this round.
  Twin& twin(const Type* shape, const Viewpoint& viewpoint);
  /// Does the same for each generated class in a shape.
  void use_type(const Type* shape, const Viewpoint& viewpoint);

  Binding& make_binding(Binding binding);
  /// A binding with the stage that the declaration of `variable` asks for.
  Binding& declare(const Variable& variable, const TemplateBindings& bindings, Instance* owner);

  unsigned next_walk() { return ++walks_; }

  Program& program;
  TypeTable& types;
  const StagingOptions& options;
  Staging& staging;
  Lattice lattice{types};
  llvm::MapVector<Binding*, Reason> demands;   ///< Of this round: see demand_memory().
  Bindings deciding;                           ///< The sources of this round's first-stage conditions.
  std::set<const Type*> moved_under_pointers;  ///< Containers that are moved while something points to their elements.

 private:
  void stage_entries();
  void bind_parameters(Instance& instance, const std::vector<Reason>& arguments);
  Instance& member_instance(const Function& member, const Twin& twin, const Viewpoint& viewpoint);

  std::map<Signature, Instance*> instances_;
  unsigned walks_ = 0;
};

bool is_selected(const Entry& entry, const StagingOptions& options);

/// The object of a member function, then its parameters.
std::vector<const Variable*> all_parameters(const Function& function);

/// Whether the members of a class have stages of their own, rather than the stage of the whole.
bool has_staged_fields(const Type* shape);

}  // namespace stagecraft::front
