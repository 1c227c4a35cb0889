#include "translator/front_end/front_end.h"

#include "translator/front_end/lower/lower.h"
#include "translator/front_end/print/print.h"
#include "translator/front_end/stages/solver.h"
#include "translator/front_end/tree/summary.h"

namespace stagecraft {

struct FrontEnd::Parsed : front::Source {
  using Source::Source;
};

FrontEnd::FrontEnd(const Compilation& compilation) : parsed_(std::make_unique<Parsed>(compilation)) {
  front::summarize(parsed_->program());
}

FrontEnd::~FrontEnd() = default;

std::vector<std::string> FrontEnd::dependencies() const { return parsed_->dependencies(); }

TwoStageProgram FrontEnd::stage(const StagingOptions& options) {
  front::Staging staging;
  front::Solver(parsed_->program(), options, staging).solve();
  return front::print_program(*parsed_, staging, options);
}

}  // namespace stagecraft
