// All that differs between the versions of Clang and LLVM that Stagecraft builds with, which are 19 and 22.
#pragma once

#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>

#if CLANG_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#endif

#include <memory>

namespace stagecraft {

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
