#include "translator/run/known_runs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/TargetParser/Host.h>
#include <stagecraft/specialize/cache.h>

#include "translator/run/packing.h"

namespace stagecraft::run {
namespace {

constexpr const char* cache_of_runs = "runs";

/// Of all that the linker puts into memory.
std::string digest_of_code(const std::string& object) {
  const auto file = llvm::cantFail(llvm::object::ObjectFile::createObjectFile({object, ""}));
  const auto is_debug = [](const llvm::object::SectionRef& section) {
    return llvm::cantFail(section.getName()).contains(".debug_");
  };
  llvm::BLAKE3 hash;
  for (const llvm::object::SectionRef& section : file->sections()) {
    if (is_debug(section) || llvm::cantFail(section.getName()) == ".strtab") continue;
    hash.update(pack(llvm::cantFail(section.getName()), section.getSize(), section.getAlignment().value()));
    if (llvm::cantFail(section.getName()) != ".symtab") hash.update(llvm::cantFail(section.getContents()));
  }
  for (const llvm::object::SymbolRef& symbol : file->symbols()) {
    const llvm::object::section_iterator section = llvm::cantFail(symbol.getSection());
    hash.update(pack(llvm::cantFail(symbol.getName()), llvm::cantFail(symbol.getValue()),
                     llvm::cantFail(symbol.getFlags()), section != file->section_end() ? section->getIndex() : 0));
  }
  return llvm::toHex(hash.final());
}

}  // namespace

KnownRun::KnownRun(const std::string& object, const Compilation& compilation, const RunOptions& options)
    : library_directory_(options.library_directory) {
  if (!options.link.empty()) return;
  const auto variable = [](const char* name) { return llvm::StringRef(std::getenv(name)); };
  // The processor decides which routines of the C library run.
  key_ = pack(digest_of_code(object), compilation.flags, library_directory_, options.max_operations,
              options.max_variants, llvm::sys::getHostCPUName(), variable("LD_LIBRARY_PATH"), variable("LD_PRELOAD"));
}

std::string KnownRun::recall() const {
  try {
    return key_.empty() ? "" : stage::specializing::Cache(cache_of_runs).find(key_);
  } catch (const std::runtime_error&) {
    return "";
  }
}

void KnownRun::remember(std::string_view trace, double seconds) const {
  constexpr double least_seconds = 0.1;
  constexpr double bytes_read_in_a_second = 1e8;
  if (key_.empty() || seconds < least_seconds + static_cast<double>(trace.size()) / bytes_read_in_a_second) return;
  std::string inputs;
  for (const char* part : {"/libstagecraft_engine.a", "/libstagecraft_engine_32.a", "/stagecraft-translator"})
    inputs.append(library_directory_).append(part).push_back('\0');
  inputs.append("/etc/ld.so.cache").push_back('\0');  // It changes with the system's libraries.
  try {
    stage::specializing::Cache(cache_of_runs).store(key_, inputs, std::string(trace));
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace stagecraft::run
