#include "translator/driver/standard_guard.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

#include "translator/driver/files.h"
#include "translator/driver/installation.h"

namespace stagecraft {
namespace {

bool depends_on_standard(const std::string& file) {
  static const llvm::Regex test("__cplusplus[ )]*[-+*/<>=!;,]|[<>=,][ (]*__cplusplus|return[ (]*__cplusplus");
  if (is_library_path(file)) return false;
  const std::string text = read_file(file);
  const llvm::StringRef view = text;
  return view.contains("u8\"") || view.contains("u8'") || view.contains("u8R\"") || view.contains("__cpp_") ||
         (view.contains("__cplusplus") && test.match(text));
}

}  // namespace

std::string standard_guard(const Translation& translation) {
  if (translation.program().entries.empty() || llvm::none_of(translation.sources(), depends_on_standard)) return "";
  llvm::StringRef flag;
  for (const llvm::StringRef word : translation.compilation().flags)
    if (word.starts_with("-std=")) flag = word;
  // Before a standard is published, compilers give it a date of their own.
  long previous = 0;
  for (const auto& [name, date] : {std::pair{"98", 199711L},
                                   {"11", 201103L},
                                   {"14", 201402L},
                                   {"17", 201703L},
                                   {"20", 202002L},
                                   {"23", 202302L},
                                   {"26", 202699L}}) {
    if (flag.ends_with(name))
      return llvm::formatv(
          "\n#if __cplusplus <= {0}L || __cplusplus > {1}L\n#error \"This file was staged for {2}. "
          "Compile it with that flag, or stage it with the build's.\"\n#endif\n",
          previous, date, flag);
    previous = date;
  }
  throw std::logic_error("the compilation has no standard");
}

}  // namespace stagecraft
