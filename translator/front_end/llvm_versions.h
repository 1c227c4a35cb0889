// All that differs between the versions of Clang and LLVM that Stagecraft builds with, which are 19 and 22.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/IR/IRBuilder.h>

#if CLANG_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Options/Options.h>
#else
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <clang/Basic/OpenMPKinds.h>
#include <clang/Driver/Options.h>
#endif

#include <memory>

namespace stagecraft {

#if CLANG_VERSION_MAJOR < 22

namespace flag = clang::driver::options;
inline const llvm::opt::OptTable& table_of_flags() { return clang::driver::getDriverOptTable(); }

inline clang::QualType type_of_tag(const clang::TagDecl& tag) { return tag.getASTContext().getTagDeclType(&tag); }
inline const clang::EnumDecl& definition_of(const clang::EnumType& type) { return *type.getDecl(); }
inline unsigned width_of(const clang::FieldDecl& bits) { return bits.getBitWidthValue(bits.getASTContext()); }
inline void print_canonical_types(clang::PrintingPolicy& policy) { policy.PrintCanonicalTypes = true; }

inline std::string instructions_of(const clang::GCCAsmStmt& stmt) { return stmt.getAsmString()->getString().str(); }

/// The `T` of `T::name`. Null if the name has no qualifier, or a namespace.
inline const clang::Type* type_in(const clang::NestedNameSpecifier* qualifier) {
  return qualifier != nullptr ? qualifier->getAsType() : nullptr;
}

/// The same for the name of a type.
inline const clang::Type* written_scope_of(const clang::Type& type) {
  const auto* named = llvm::dyn_cast<clang::ElaboratedType>(&type);
  return named != nullptr ? type_in(named->getQualifier()) : nullptr;
}

inline clang::TypeLoc without_scope(clang::TypeLoc type) {
  const auto named = type.getAs<clang::ElaboratedTypeLoc>();
  return named ? named.getNamedTypeLoc() : type;
}

inline bool may_be_captured(const llvm::Value& pointer, unsigned most_uses) {
  return llvm::PointerMayBeCaptured(&pointer, true, true, most_uses);
}

inline llvm::CallInst* mark_lifetime(llvm::Intrinsic::ID kind, llvm::AllocaInst& local, llvm::Instruction& before) {
  llvm::IRBuilder<> builder(&before);
  return builder.CreateIntrinsic(kind, {local.getType()}, {builder.getInt64(-1), &local});
}

inline const llvm::Value* object_of_marker(const llvm::Instruction& marker) { return marker.getOperand(1); }

#else

namespace flag = clang::options;
inline const llvm::opt::OptTable& table_of_flags() { return clang::getDriverOptTable(); }

inline clang::QualType type_of_tag(const clang::TagDecl& tag) { return tag.getASTContext().getCanonicalTagType(&tag); }
inline const clang::EnumDecl& definition_of(const clang::EnumType& type) {
  return *type.getDecl()->getDefinitionOrSelf();
}
inline unsigned width_of(const clang::FieldDecl& bits) { return bits.getBitWidthValue(); }
inline void print_canonical_types(clang::PrintingPolicy& policy) { policy.PrintAsCanonical = true; }

inline std::string instructions_of(const clang::GCCAsmStmt& stmt) { return stmt.getAsmString(); }

inline const clang::Type* type_in(clang::NestedNameSpecifier qualifier) {
  return qualifier && qualifier.getKind() == clang::NestedNameSpecifier::Kind::Type ? qualifier.getAsType() : nullptr;
}

inline const clang::Type* written_scope_of(const clang::Type& type) { return type_in(type.getPrefix()); }
inline clang::TypeLoc without_scope(clang::TypeLoc type) { return type; }

inline bool may_be_captured(const llvm::Value& pointer, unsigned most_uses) {
  // LLVM would follow a pointer through a call that only returns it.
  struct Tracker : llvm::CaptureTracker {
    void tooManyUses() override { is_captured = true; }
    Action captured(const llvm::Use* /*use*/, llvm::UseCaptureInfo /*info*/) override {
      is_captured = true;
      return Stop;
    }
    bool shouldExplore(const llvm::Use* use) override {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(use->getUser());
      is_captured |= call != nullptr && call->isDataOperand(use) && !call->doesNotCapture(call->getDataOperandNo(use));
      return true;
    }
    bool is_captured = false;
  } tracker;
  llvm::PointerMayBeCaptured(&pointer, &tracker, most_uses);
  return tracker.is_captured;
}

inline llvm::CallInst* mark_lifetime(llvm::Intrinsic::ID kind, llvm::AllocaInst& local, llvm::Instruction& before) {
  return llvm::IRBuilder<>(&before).CreateIntrinsic(kind, {local.getType()}, {&local});
}

inline const llvm::Value* object_of_marker(const llvm::Instruction& marker) { return marker.getOperand(0); }

#endif

inline std::string directive_name(llvm::omp::Directive kind) {
#if CLANG_VERSION_MAJOR < 22
  return llvm::omp::getOpenMPDirectiveName(kind).str();
#else
  return llvm::omp::getOpenMPDirectiveName(kind, llvm::omp::FallbackVersion).str();
#endif
}

/// Null if Clang's driver refuses the command, which `errors` then learns.
inline std::unique_ptr<clang::CompilerInstance> make_compiler(llvm::ArrayRef<const char*> command,
                                                              clang::DiagnosticConsumer& errors) {
  clang::CreateInvocationOptions driver;
#if CLANG_VERSION_MAJOR < 22
  driver.Diags = clang::CompilerInstance::createDiagnostics(new clang::DiagnosticOptions, &errors, false);
#else
  clang::DiagnosticOptions options;
  driver.Diags = clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), options, &errors, false);
#endif
  driver.Diags->setIgnoreAllWarnings(true);
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(command, driver);
  if (!invocation) return nullptr;
#if CLANG_VERSION_MAJOR < 22
  auto compiler = std::make_unique<clang::CompilerInstance>();
  compiler->setInvocation(std::move(invocation));
#else
  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->createVirtualFileSystem();
#endif
  compiler->createDiagnostics(&errors, false);
  return compiler;
}

}  // namespace stagecraft
