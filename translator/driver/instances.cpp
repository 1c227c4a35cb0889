#include "translator/driver/instances.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "passes/structure/form_text.h"

namespace stagecraft {
namespace {

bool take_one_branch(const StagedEntry& a, const StagedEntry& b) {
  return a.site.loose && are_instances_of_one_template(a.site, b.site) && a.site.condition == b.site.condition;
}

}  // namespace

std::string with_given_types(const std::string& body, const LooseInstance& instance, const Place& place) {
  const auto continues_name = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  std::string result;
  std::size_t copied = 0;
  for (const structure::FormToken& token : structure::tokenize_form(body)) {
    const std::size_t at = token.text.data() - body.data();
    if (at < copied) continue;
    llvm::StringRef before = result;
    const bool is_member = before.consume_back("::") && (continues_name(before.back()) || before.back() == '>');
    const auto stands_here = [&](const auto& spelling) {
      return body.compare(at, spelling.first.size(), spelling.first) == 0 &&
             !continues_name(body[at + spelling.first.size()]);
    };
    // Of two spellings that fit, the longer comes later.
    const auto found = std::find_if(instance.spellings.rbegin(), instance.spellings.rend(), stands_here);
    if (token.kind != structure::FormToken::Kind::Word || is_member || found == instance.spellings.rend()) {
      result += token.text;
      continue;
    }
    // It may be declared and incomplete there, and a cast would then compile and mean something else.
    if (found->second.empty())
      throw InputError(place, "the second stage needs '" + found->first + "'; define that before the template");
    result.resize(before.size());
    result += found->second;
    copied = at + found->first.size();
  }
  return result;
}

std::optional<std::pair<EntrySite, InputError>> first_unfit_instance(const std::vector<StagedEntry>& entries,
                                                                     const ir::Module& module) {
  for (const StagedEntry& entry : entries) {
    if (!entry.site.loose || entry.site.loose->open_arguments == 0) continue;
    const auto is_rival = [&](const StagedEntry& other) {
      return are_instances_of_one_template(entry.site, other.site);
    };
    const auto differs = [&](const StagedEntry& other) {
      return take_one_branch(entry, other) && entry.code.body != other.code.body;
    };
    if (llvm::count_if(entries, is_rival) == entry.site.loose->rivals && llvm::none_of(entries, differs)) continue;
    const ir::Function& function = module.functions[entry.function];
    return std::pair(
        entry.site,
        InputError(
            module.places[function.place],
            "the instances of '" + function.name +
                "' need different code, and differ only in lambdas or local classes, which the template cannot name; "
                "pass function objects whose classes are declared outside any function"));
  }
  return std::nullopt;
}

void share_branches(std::vector<StagedEntry>& entries) {
  std::vector<StagedEntry> kept;
  for (StagedEntry& entry : entries)
    if (llvm::none_of(kept, [&](const StagedEntry& other) { return take_one_branch(entry, other); }))
      kept.push_back(std::move(entry));
  // An instance meets another's condition only if that leaves more open than its own.
  std::ranges::sort(kept, {}, [](const StagedEntry& entry) {
    return std::tuple(entry.site.body_begin, entry.site.loose ? entry.site.loose->open_arguments : 0,
                      entry.site.number);
  });
  entries = std::move(kept);
}

}  // namespace stagecraft
