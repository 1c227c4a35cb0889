#include "translator/front_end/bodies.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/ExprCXX.h>

namespace stagecraft {

void for_each_node(const clang::Stmt* root, NodeVisitor visit) {
  if (root == nullptr) return;
  visit(*root);
  if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(root)) for_each_node(argument->getExpr(), visit);
  if (const auto* member = llvm::dyn_cast<clang::CXXDefaultInitExpr>(root)) for_each_node(member->getExpr(), visit);
  if (const auto* locals = llvm::dyn_cast<clang::DeclStmt>(root))
    for (const clang::Decl* local : locals->decls())
      if (llvm::isa<clang::CXXRecordDecl>(local)) for_each_node(*local, visit);
  for (const clang::Stmt* part : root->children()) for_each_node(part, visit);
}

void for_each_node(const clang::Decl& declaration, NodeVisitor visit) {
  if (declaration.isTemplated()) return;
  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&declaration))
    for (const clang::CXXCtorInitializer* member : constructor->inits()) for_each_node(member->getInit(), visit);
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    if (function->doesThisDeclarationHaveABody()) for_each_node(function->getBody(), visit);
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    for_each_node(variable->getInit(), visit);
  } else if (const auto* context = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
    for (const clang::Decl* member : context->decls()) for_each_node(*member, visit);
  } else if (const auto* befriended = llvm::dyn_cast<clang::FriendDecl>(&declaration)) {
    if (const clang::Decl* friend_function = befriended->getFriendDecl()) for_each_node(*friend_function, visit);
  }
}

}  // namespace stagecraft
