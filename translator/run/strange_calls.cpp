#include "translator/run/strange_calls.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/callee_identity.h"

namespace stagecraft::run {
namespace {

/// Copies and moves are left to the front end's proofs, which may add some that the program cannot see.
const clang::FunctionDecl* chosen_by_overloading(const clang::Stmt& node) {
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&node))
    return made->getNumArgs() == 0 || made->getConstructor()->isCopyOrMoveConstructor() ? nullptr
                                                                                        : made->getConstructor();
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  return callee == nullptr || callee->isImplicit() || callee->isDefaulted() ? nullptr : callee;
}

class StrangeCallFinder : public clang::ASTConsumer {
 public:
  StrangeCallFinder(const SourceMap& sources, std::optional<InputError>& found) : sources_(sources), found_(found) {}

  void Initialize(clang::ASTContext& context) override { files_ = &context.getSourceManager(); }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (const clang::Decl* declaration : group)
      if (is_printed(declaration->getLocation()))
        for_each_node(*declaration, [this](const clang::Stmt& node) { check(node); });
    return true;
  }

 private:
  llvm::StringRef file_of(clang::SourceLocation location) const {
    return files_->getFilename(files_->getExpansionLoc(location));
  }

  bool is_printed(clang::SourceLocation location) const { return file_of(location) == sources_.printed_file(); }

  bool is_users(const clang::FunctionDecl& function) const {
    const clang::SourceLocation location = function.getCanonicalDecl()->getLocation();
    return location.isValid() && !is_printed(location) &&
           origin_by_path(file_of(location).str(), files_->isInSystemHeader(location)) == Origin::User;
  }

  void check(const clang::Stmt& node) {
    const clang::FunctionDecl* callee = chosen_by_overloading(node);
    if (found_ || callee == nullptr || !is_users(*callee) || !is_printed(node.getBeginLoc()) ||
        sources_.program().callees.empty() || sources_.program().callees.contains(callee_identity(*callee)))
      return;
    const auto place_of = [&](clang::SourceLocation location) {
      const clang::PresumedLoc where = files_->getPresumedLoc(location);
      return Place{where.getFilename(), where.getLine(), where.getColumn()};
    };
    found_.emplace(sources_.users_place(place_of(node.getBeginLoc())).value_or(Place{sources_.source_file()}),
                   "this cannot be staged, because '" + callee->getNameAsString() +
                       "' would be another function than in the source; declare all its overloads before their first "
                       "use, or give this one a name of its own",
                   std::vector<Note>{{place_of(callee->getLocation()), "this is the other function"}});
  }

  const SourceMap& sources_;
  std::optional<InputError>& found_;
  const clang::SourceManager* files_ = nullptr;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> find_strange_call(const SourceMap& sources, std::optional<InputError>& found) {
  return std::make_unique<StrangeCallFinder>(sources, found);
}

}  // namespace stagecraft::run
