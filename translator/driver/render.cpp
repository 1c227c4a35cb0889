#include "translator/driver/render.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "translator/driver/source_text.h"

namespace stagecraft {
namespace {

using Colors = llvm::raw_ostream::Colors;

/// Source text as a terminal can show it: tabs as spaces, and bytes that are no printable UTF-8 as <XX>.
std::string printable(llvm::StringRef text) {
  std::string shown;
  if (text.starts_with(byte_order_mark)) text = text.drop_front(byte_order_mark.size());
  while (!text.empty()) {
    llvm::StringRef character = text.take_front(llvm::getNumBytesForUTF8(text.bytes_begin()[0]));
    if (character == "\t") {
      shown += "    ";
    } else if (llvm::isLegalUTF8Sequence(character.bytes_begin(), character.bytes_end()) &&
               llvm::sys::unicode::columnWidthUTF8(character) >= 0) {
      shown += character;
    } else {
      character = character.take_front();
      shown += "<" + llvm::toHex(character) + ">";
    }
    text = text.drop_front(character.size());
  }
  return shown;
}

class DiagnosticPrinter {
 public:
  explicit DiagnosticPrinter(llvm::raw_ostream& out) : out_(out) {}

  void print(const Diagnostic& diagnostic) {
    const std::string name = diagnostic.name.empty() ? "" : " [-W" + std::string(diagnostic.name) + "]";
    switch (diagnostic.severity) {
      case Severity::Error:
        print_message(diagnostic.place, "error", Colors::RED, diagnostic.message + name);
        break;
      case Severity::Warning:
        print_message(diagnostic.place, "warning", Colors::MAGENTA, diagnostic.message + name);
        break;
      case Severity::Remark:
        print_message(diagnostic.place, "remark", Colors::BLUE, diagnostic.message);
        break;
    }
    for (const FixIt& fix : diagnostic.fixes) {
      if (fix.place.file == diagnostic.place.file && fix.place.line == diagnostic.place.line)
        print_under(fix.place, fix.text);
      else
        print_note({fix.place, "write '" + fix.text + "' here"});
    }
    for (const Note& note : diagnostic.notes) print_note(note);
  }

 private:
  static constexpr std::size_t longest_quoted_line = 1000;

  struct QuotedFile {
    std::unique_ptr<llvm::MemoryBuffer> buffer;
    std::vector<std::string_view> lines;
  };

  void print_note(const Note& note) { print_message(note.place, "note", Colors::CYAN, note.message); }

  void print_message(const Place& place, const char* label, Colors color, const std::string& message) {
    out_.changeColor(Colors::SAVEDCOLOR, /*Bold=*/true) << (place.file.empty() ? "stagecraft" : place.file);
    if (place.line != 0) out_ << ':' << place.line << ':' << std::max(place.column, 1U);
    out_ << ": ";
    out_.changeColor(color, /*Bold=*/true) << label << ": ";
    out_.resetColor() << message << '\n';
    if (const auto line = source_line(place)) {
      out_ << llvm::format_decimal(place.line, 5) << " | " << printable(*line) << '\n';
      print_under(place, "^");
    }
  }

  void print_under(const Place& place, const std::string& text) {
    const auto line = source_line(place);
    if (!line) return;
    const std::string before = printable(line->substr(0, std::max(place.column, 1U) - 1));
    out_.indent(std::max<std::size_t>(5, std::to_string(place.line).size())) << " | ";
    out_.indent(llvm::sys::unicode::columnWidthUTF8(before)).changeColor(Colors::GREEN) << text;
    out_.resetColor() << '\n';
  }

  std::optional<std::string_view> source_line(const Place& place) {
    if (place.line == 0) return std::nullopt;
    const auto [at, is_new] = files_.try_emplace(place.file);
    QuotedFile& file = at->second;
    if (is_new) {
      if (auto buffer = llvm::MemoryBuffer::getFile(place.file)) {
        file.buffer = std::move(*buffer);
        file.lines = split_lines(file.buffer->getBuffer());
      }
    }
    if (place.line > file.lines.size() || file.lines[place.line - 1].size() > longest_quoted_line) return std::nullopt;
    return file.lines[place.line - 1];
  }

  llvm::raw_ostream& out_;
  std::map<std::string, QuotedFile> files_;
};

}  // namespace

void render(const Diagnostics& diagnostics, llvm::raw_ostream& out) {
  DiagnosticPrinter printer(out);
  std::set<std::pair<Place, std::string>> printed;
  for (const Diagnostic& diagnostic : diagnostics)
    if (printed.emplace(diagnostic.place, diagnostic.message).second) printer.print(diagnostic);
}

void print_diagnostics(const Diagnostics& diagnostics) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out.enable_colors(llvm::errs().has_colors());
  render(diagnostics, out);
  llvm::errs() << text;
}

}  // namespace stagecraft
