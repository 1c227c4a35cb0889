#include "translator/driver/splice.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <map>

#include "passes/structure/form_text.h"
#include "translator/driver/source_text.h"

namespace stagecraft {
namespace {

/// The offset after the line that includes `header`, or npos.
std::size_t after_include(std::string_view text, const std::string& header) {
  for (const std::string_view whole : split_lines(text)) {
    llvm::StringRef line = llvm::StringRef(whole).ltrim(byte_order_mark).ltrim();
    if (!line.consume_front("#") || !line.ltrim().starts_with("include") || !line.contains("<" + header + ">") ||
        line.contains("/*"))
      continue;
    return next_line(text, whole.data() - text.data());
  }
  return std::string_view::npos;
}

/// Generated code is already expanded. These lines go around it, and keep the entry's macros from applying again.
std::pair<std::string, std::string> shield_from_macros(const std::string& code, const EntrySite& site) {
  std::pair<std::string, std::string> lines;
  if (site.macros.empty()) return lines;
  std::set<std::string> found;
  structure::for_each_token(code, [&](const structure::FormToken& token) {
    if (token.kind == structure::FormToken::Kind::Word && site.macros.contains(std::string(token.text)))
      found.emplace(token.text);
  });
  for (const std::string& name : found) {
    lines.first += "#pragma push_macro(\"" + name + "\")\n#undef " + name + "\n";
    lines.second += "#pragma pop_macro(\"" + name + "\")\n";
  }
  return lines;
}

class Splicer {
 public:
  Splicer(std::string_view source, const Layout* layout, const Renumbering& renumbering)
      : source_(source),
        layout_(layout),
        renumbering_(renumbering),
        uses_crlf_(source.substr(0, next_line(source, 0)).ends_with("\r\n")) {}

  SplicedSource run(const std::vector<StagedEntry>& entries, std::size_t top = 0) {
    copy_until(line_start(source_, 0));
    for (const StagedEntry& entry : entries)
      for (const SpareName& spare : entry.unused) attributes_.emplace(spare.offset, spare.attribute);
    // Under another name, GCC takes the source for a header.
    if (!renumbering_.file.empty() && renumbering_.is_for_gcc)
      write("#ifndef __clang__\n#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"\n#endif\n");
    if (!renumbering_.file.empty()) write(line_mark());
    if (!entries.empty()) add_headers(entries, top);
    for (const auto& [index, entry] : llvm::enumerate(entries)) {
      const bool shares_body =
          index + 1 < entries.size() && entries[index + 1].site.body_begin == entry.site.body_begin;
      const std::string_view indent = indent_at(entry.site.declaration_begin);
      const std::size_t unchanged =
          entry.code.helpers.empty() ? std::max(entry.site.declaration_begin, copied_) - copied_ : 0;
      result_.entry_begins.push_back(result_.text.size() + unchanged);
      if (!entry.code.helpers.empty()) add_helpers(entry, indent);
      if (entry.site.is_bound)
        add_overload(entry, indent);
      else if (!entry.site.condition.empty())
        add_instance(entry, indent, /*is_last=*/!shares_body);
      else if (!entry.before_source.empty())
        add_before_source(entry, indent);
      else
        replace_body(entry, indent);
      result_.entry_ends.push_back(result_.text.size());
    }
    copy_until(source_.size());
    return std::move(result_);
  }

 private:
  /// They follow our own header, so that feature macros at the top of the file still come first.
  void add_headers(const std::vector<StagedEntry>& entries, std::size_t earliest) {
    const std::string_view top = source_.substr(0, entries.front().site.declaration_begin);
    std::set<std::string> headers;
    for (const StagedEntry& entry : entries) headers.insert(entry.code.headers.begin(), entry.code.headers.end());
    std::erase_if(headers, [&](const std::string& name) { return after_include(top, name) != std::string_view::npos; });
    std::set<std::string> declarations;
    for (const StagedEntry& entry : entries)
      if (entry.site.loose)
        declarations.insert(entry.site.loose->declarations.begin(), entry.site.loose->declarations.end());
    if (headers.empty() && declarations.empty()) return;
    if (const std::size_t at = after_include(top, "stagecraft/stage.h"); at != std::string_view::npos) copy_until(at);
    if (earliest > copied_) copy_until(earliest);
    for (const std::string& name : headers) write("#include <" + name + ">\n");
    for (const std::string& declaration : declarations) write(declaration + "\n");
    write(line_mark());
  }

  void add_helpers(const StagedEntry& entry, std::string_view indent) {
    const std::size_t begin = entry.site.declaration_begin;
    const std::size_t line = line_start(source_, begin);
    if (line >= copied_ && line + indent.size() == begin) {
      copy_until(comment_above(line));
    } else {
      copy_until(begin);
      write("\n");
    }
    const std::string& helpers = entry.code.helpers;
    const auto [before, after] = shield_from_macros(helpers, entry.site);
    write(before +
          llvm::StringRef(layout_ != nullptr ? layout_->declarations(helpers, indent) : helpers).rtrim().str() + "\n" +
          after + "\n");
    write(line_mark());
  }

  void replace_body(const StagedEntry& entry, std::string_view indent) {
    copy_until(entry.site.body_begin);
    copied_ = entry.site.body_end;
    write_body(entry, indent);
  }

  /// The template's own body follows the last of its instances, for those that other files make.
  void add_instance(const StagedEntry& entry, std::string_view indent, bool is_last) {
    const std::string inner = std::string(indent) + "  ";
    if (copied_ != entry.site.body_begin) {
      copy_until(entry.site.body_begin);
      write("{\n" + inner);
    }
    write("if constexpr (" + entry.site.condition + ") ");
    write_body(entry, inner);
    write(" else ");
    if (is_last) close_with_source(entry, indent);
  }

  void add_before_source(const StagedEntry& entry, std::string_view indent) {
    const std::string inner = std::string(indent) + "  ";
    copy_until(entry.site.body_begin);
    write("{\n" + inner);
    write_body(entry, inner);
    for (const std::string_view line : split_lines(entry.before_source))
      write("\n" + inner + llvm::StringRef(line).rtrim().str());
    write(" ");
    close_with_source(entry, indent);
  }

  void close_with_source(const StagedEntry& entry, std::string_view indent) {
    if (renumbering_.keep_lines) write("\n" + line_mark() + std::string(indent) + "  ");
    copy_until(entry.site.body_end);
    write("\n" + line_mark() + before_brace(indent) + "}");
  }

  void add_overload(const StagedEntry& entry, std::string_view indent) {
    copy_until(entry.site.body_end);
    write("\n\n" + std::string(indent) + entry.site.declaration + " ");
    write_body(entry, indent);
  }

  /// The closing brace keeps its line's number, and so does all that follows.
  void write_body(const StagedEntry& entry, std::string_view indent) {
    std::string body = layout_ != nullptr ? layout_->body(entry.code.body, indent) : entry.code.body;
    auto [before, after] = shield_from_macros(body, entry.site);
    if (!entry.site.silenced.empty()) {
      before += "#pragma GCC diagnostic push\n";
      for (const std::string& pragma : entry.site.silenced) before += "#pragma " + pragma + "\n";
      after += "#pragma GCC diagnostic pop\n";
      for (const std::string& pragma : entry.site.silenced_afterwards) after += "#pragma " + pragma + "\n";
    }
    // Later code counts on from where the source's body left the counter.
    for (unsigned use = 0; use < entry.site.counter_uses && !entry.site.is_bound; ++use)
      after += "#if __COUNTER__\n#endif\n";
    if (!before.empty()) body = "{\n" + before + llvm::StringRef(body).drop_front().ltrim('\n').str();
    if (!renumbering_.keep_lines && after.empty()) return write(body);
    write(llvm::StringRef(body).drop_back().rtrim());
    write("\n" + after + line_mark() + before_brace(indent) + "}");
  }

  /// Code that follows the closing brace on its line keeps its column too.
  std::string before_brace(std::string_view indent) const {
    const llvm::StringRef rest = llvm::StringRef(source_).slice(copied_, next_line(source_, copied_)).trim();
    if (!renumbering_.keep_lines || rest.empty() || rest.starts_with("//") || source_[copied_ - 1] != '}')
      return std::string(indent);
    return std::string(copied_ - 1 - line_start(source_, copied_), ' ');
  }

  /// Where the `//` lines right above `line` begin. They stay with their declaration.
  std::size_t comment_above(std::size_t line) const {
    while (line > copied_) {
      const std::size_t previous = line_start(source_, line - 1);
      const llvm::StringRef text = llvm::StringRef(source_).slice(previous, line);
      if (previous < copied_ || !text.ltrim().starts_with("//") || text.contains("*/")) break;
      line = previous;
    }
    return line;
  }

  std::string_view indent_at(std::size_t offset) const {
    const std::string_view line = source_.substr(line_start(source_, offset));
    return line.substr(0, line.find_first_not_of(" \t"));
  }

  std::string line_mark() const {
    if (!renumbering_.keep_lines) return "";
    unsigned number = line_number(source_, copied_);
    std::string file = renumbering_.file;
    const auto later = std::ranges::upper_bound(renumbering_.directives, number, {}, &LineDirective::line);
    if (later != renumbering_.directives.begin()) {
      number += later[-1].number - later[-1].line;
      if (!later[-1].file.empty()) file = later[-1].file;
    }
    std::string mark = "#line " + std::to_string(number);
    if (!file.empty()) {
      llvm::raw_string_ostream out(mark);
      (out << " \"").write_escaped(file) << '"';
    }
    return mark + "\n";
  }

  void copy_until(std::size_t offset) {
    for (auto at = attributes_.lower_bound(copied_); at != attributes_.end() && at->first < offset; ++at) {
      result_.text.append(source_.substr(copied_, at->first - copied_)).append(at->second);
      copied_ = at->first;
    }
    result_.text += source_.substr(copied_, offset - copied_);
    copied_ = offset;
  }

  void write(std::string_view generated) {
    for (const char byte : generated) {
      if (byte == '\n' && uses_crlf_) result_.text += '\r';
      result_.text += byte;
    }
  }

  std::string_view source_;
  const Layout* layout_;
  const Renumbering& renumbering_;
  bool uses_crlf_;
  std::map<std::size_t, std::string> attributes_;  ///< To be put in, by offset.
  std::size_t copied_ = 0;
  SplicedSource result_;
};

}  // namespace

SplicedSource splice(std::string_view source, const std::vector<StagedEntry>& entries, const Layout& layout,
                     const Renumbering& renumbering) {
  return Splicer(source, &layout, renumbering).run(entries);
}

SplicedSource splice_without_layout(std::string_view source, const std::vector<StagedEntry>& entries, std::size_t top) {
  return Splicer(source, nullptr, {.keep_lines = true}).run(entries, top);
}

}  // namespace stagecraft
