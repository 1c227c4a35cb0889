// A generated struct is another type than the class that it stands for, so no specialization for that would fit it.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include "translator/front_end/print/printer.h"

namespace stagecraft::front {
namespace {

/// The arguments of a trait as the first stage may have them.
struct StagedArguments {
  std::vector<std::string> texts = {};
  std::string aliases = {};
  bool has_generated = false;
};

std::vector<StagedArguments> with_one_more(const Printer& printer, const std::vector<StagedArguments>& known,
                                           const TraitOfClass::Argument& argument, const std::string& written) {
  std::vector<StagedArguments> longer;
  for (const StagedArguments& before : known) {
    longer.emplace_back(before).texts.push_back(written);
    if (argument.is_number) longer.emplace_back(before).texts.push_back("stage::code<" + written + ">");
    for (const auto& [shape, printed] : printer.classes) {
      if (shape->plain != argument.plain) continue;
      StagedArguments& each = longer.emplace_back(before);
      const std::string& name = each.texts.emplace_back(printer.program.generated_namespace + "::" + printed.name);
      each.has_generated = true;
      for (const std::string& alias : argument.aliases)
        each.aliases += llvm::formatv(" using {0} = ::{1};", alias, name);
    }
  }
  return longer;
}

}  // namespace

Lines inherited_traits(Printer& printer) {
  std::vector<const Type*> classes;
  classes.reserve(printer.classes.size());
  for (const auto& [shape, printed] : printer.classes) classes.push_back(shape->plain);
  Lines lines;
  for (const TraitOfClass& trait : printer.source.traits_of(classes)) {
    std::vector<std::string> plain;
    std::vector<StagedArguments> choices = {{}};
    for (const TraitOfClass::Argument& argument : trait.arguments) {
      plain.push_back(argument.plain != nullptr ? plain_text(printer, argument.plain) : argument.text);
      choices = with_one_more(printer, choices, argument, plain.back());
    }
    for (const StagedArguments& choice : choices) {
      if (!choice.has_generated) continue;
      const char* const pattern = trait.is_variable ? "template <> inline constexpr auto {0}<{1}> = {0}<{2}>;{3}"
                                                    : "template <> struct {0}<{1}> : {0}<{2}> {{{3} };";
      lines.push_back({llvm::formatv(pattern, trait.name, llvm::join(choice.texts, ", "), llvm::join(plain, ", "),
                                     choice.aliases)});
    }
  }
  return lines;
}

}  // namespace stagecraft::front
