#include "translator/driver/report.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Program.h>

#include <map>

#include "translator/driver/files.h"
#include "translator/driver/highlighting.h"
#include "translator/driver/report_style.h"
#include "translator/driver/source_text.h"

namespace stagecraft {
namespace {

constexpr std::size_t most_shown_lines = 20'000;
constexpr std::size_t largest_drawn_graph = 100'000;  ///< In bytes of Graphviz's input.
constexpr unsigned drawing_seconds = 30;

std::string html_paragraph(llvm::StringRef text) { return "<p>" + html_escaped(text) + "</p>\n"; }

std::string html_section(const char* title, const std::string& contents) {
  return llvm::formatv("<section><h2>{0}</h2><div class=\"pane\">\n{1}</div></section>\n", title, contents);
}

/// `source_line` is 0 for a line that came from no line of the source.
std::string html_line(std::size_t number, unsigned source_line, const std::string& contents) {
  const std::string link = source_line == 0 ? "" : " data-source=\"" + std::to_string(source_line) + "\"";
  return llvm::formatv("<div class=\"line\" data-number=\"{0}\"{1}>{2}</div>\n", number, link, contents);
}

/// A stretch of a source line. A helper that is unfolded twice may give it two stages.
struct ColouredStretch {
  unsigned length = 0;
  Stage stage = Stage::First;
  std::vector<std::string> reasons;
};

std::string coloured_line(const HighlightedText& source, llvm::StringRef line,
                          const std::map<unsigned, ColouredStretch>& stretches) {
  std::string html;
  std::size_t done = 0;
  for (const auto& [column, stretch] : stretches) {
    const std::size_t begin = std::max(column, 1U) - 1;
    if (begin < done || begin >= line.size()) continue;
    const char* const style = stretch.stage == Stage::First   ? "first"
                              : stretch.stage == Stage::Mixed ? "mixed"
                                                              : "second";
    // A remark measures a bare name, which the source may qualify.
    const llvm::StringRef name =
        line.substr(begin).take_while([](char byte) { return llvm::isAlnum(byte) || byte == '_' || byte == ':'; });
    const std::size_t length = name.contains("::") ? name.size() : stretch.length;
    html +=
        llvm::formatv("{0}<span class=\"{1}\" title=\"{2}\">{3}</span>", source.html(line.slice(done, begin)), style,
                      html_escaped(llvm::join(stretch.reasons, "\n")), html_escaped(line.substr(begin, length)));
    done = begin + length;
  }
  return html + source.html(line.substr(done));
}

class ReportWriter {
 public:
  ReportWriter(const Translation& translation, const Options& options)
      : translation_(translation), program_(translation.program()), options_(options) {}

  std::string source_pane() {
    std::map<unsigned, std::map<unsigned, ColouredStretch>> stretches;
    for (const StageRemark& remark : program_.remarks) {
      ColouredStretch& stretch = stretches[source_line(remark.place)][remark.place.column];
      stretch.stage = stretch.reasons.empty() || stretch.stage == remark.stage ? remark.stage : Stage::Mixed;
      stretch.length = std::max({stretch.length, remark.length, 1U});
      if (!llvm::is_contained(stretch.reasons, remark.message)) stretch.reasons.push_back(remark.message);
    }
    std::string html;
    unsigned number = 0;
    const HighlightedText source(translation_.source());
    for (const std::string_view line : split_lines(translation_.source())) {
      ++number;
      html += html_line(number, number, coloured_line(source, line, stretches[number]));
    }
    return html;
  }

  std::string first_stage_pane() {
    return listing(indented_by_braces(program_.text),
                   [&](std::size_t at) { return at < program_.lines.size() ? program_.lines[at] : Place(); });
  }

  std::string second_stage_pane() {
    std::string html;
    for (const StagedEntry& entry : translation_.staged_entries(translation_.compilation().file)) {
      const ir::Module& module = program_.module;
      const std::vector<ir::PlaceId>& origins = entry.code.lines;
      html += html_paragraph(module.functions[entry.function].name);
      html += listing(entry.code.helpers, [](std::size_t) { return Place(); });
      html += listing(entry.code.body,
                      [&](std::size_t at) { return module.places[at < origins.size() ? origins[at] : 0]; });
    }
    return html;
  }

  /// As an image, the drawing can neither run nor fetch anything.
  std::string graph_pane() const {
    const std::string graph = emit_cfg(program_.module, options_.passes);
    if (graph.size() > largest_drawn_graph)
      return html_paragraph("The graph is too large to draw. --emit=cfg writes it.");
    const llvm::ErrorOr<std::string> dot = llvm::sys::findProgramByName("dot");
    if (!dot) return html_paragraph("Install Graphviz to see the graph.");
    const ScratchDirectory scratch;
    const std::string input = scratch.path() / "graph.dot";
    write_files({{input, graph}});
    if (llvm::sys::ExecuteAndWait(*dot, {*dot, "-q", "-Tsvg", "-O", input}, std::nullopt, {}, drawing_seconds) != 0)
      return html_paragraph("Graphviz could not draw the graph. --emit=cfg writes it.");
    return R"(<img alt="The control-flow graph" src="data:image/svg+xml;base64,)" +
           llvm::encodeBase64(read_file(input + ".svg")) + "\">\n";
  }

 private:
  std::string listing(const std::string& text, llvm::function_ref<Place(std::size_t)> origin) {
    const std::vector<std::string_view> lines = split_lines(text);
    const HighlightedText code(text);
    std::string html;
    for (std::size_t at = 0; at < std::min(lines.size(), most_shown_lines); ++at)
      html += html_line(at + 1, source_line(origin(at)), code.html(lines[at]));
    if (lines.size() > most_shown_lines)
      html += html_paragraph(std::to_string(lines.size() - most_shown_lines) + " more lines are not shown.");
    return html;
  }

  unsigned source_line(const Place& place) {
    const auto [known, is_new] = is_source_.try_emplace(place.file);
    if (is_new) known->second = is_same_file(place.file, translation_.compilation().file);
    return known->second ? place.line : 0;
  }

  const Translation& translation_;
  const TwoStageProgram& program_;
  const Options& options_;
  std::map<std::string, bool> is_source_;
};

}  // namespace

std::string report_page(const Translation& translation, const Options& options) {
  ReportWriter writer(translation, options);
  const std::string name = html_escaped(std::filesystem::path(translation.compilation().file).filename().string());
  std::string page = "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>" + name +
                     " - Stagecraft</title>\n<style>" + report_style + "</style>\n<header><h1>" + name + "</h1>" +
                     R"(Hover over a coloured name for the reason; click a line to see what it became.
<span class="first">first stage</span><span class="mixed">mixed</span><span class="second">second stage</span></header>
<main>
)";
  page += html_section("Source", writer.source_pane());
  page += html_section("Second stage", writer.second_stage_pane());
  page += html_section("Two-stage program", writer.first_stage_pane());
  page += html_section("Control-flow graph", writer.graph_pane());
  return page + "</main>\n<script>" + report_script + "</script>\n</html>\n";
}

}  // namespace stagecraft
