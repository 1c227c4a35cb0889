#include "translator/driver/depfile.h"

#include <clang/Basic/MakeSupport.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>

#include "passes/support/diagnostic.h"

namespace stagecraft {
namespace {

std::string quoted_for_make(const std::string& path) {
  if (path.find_first_of("\r\n") != std::string::npos)
    throw InputError({path}, "a depfile cannot hold a name with a line break");
  llvm::SmallString<128> quoted;
  clang::quoteMakeTarget(path, quoted);
  std::string result;
  for (const char byte : quoted) result.append(byte == ':' ? "\\" : "").push_back(byte);
  return result;
}

}  // namespace

std::string depfile_text(const std::string& target, const std::vector<std::string>& prerequisites) {
  std::string text = quoted_for_make(target) + ":";
  for (const std::string& path : prerequisites) text += " \\\n  " + quoted_for_make(path);
  text += "\n";
  for (const std::string& path : llvm::drop_begin(prerequisites)) text += quoted_for_make(path) + ":\n";
  return text;
}

}  // namespace stagecraft
