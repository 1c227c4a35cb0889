// The style sheet and the script of the report.
#pragma once

namespace stagecraft {

inline constexpr const char* report_style = R"css(
body { margin: 0; height: 100vh; display: flex; flex-direction: column; font: 14px system-ui, sans-serif; color: #1f2328 }
header { display: flex; gap: 1em; align-items: baseline; padding: .6em 1em; border-bottom: 1px solid #d0d7de }
h1 { font-size: 16px; margin: 0 auto 0 0 }
header span { padding: 0 .4em }
main { flex: 1; min-height: 0; display: grid; grid-template: 1fr 1fr / 1fr 1fr; gap: 1px; background: #d0d7de }
section { display: flex; flex-direction: column; min-width: 0; min-height: 0; background: white }
h2 { font-size: 13px; margin: 0; padding: .4em 1em; background: #f6f8fa }
.pane { overflow: auto; flex: 1; position: relative; font: 12.5px/1.5 ui-monospace, monospace }
.pane p { margin: .5em 1em; color: #59636e; font-family: system-ui, sans-serif }
.pane img { display: block; margin: .5em auto; max-width: 100% }
.line { white-space: pre; min-width: fit-content; tab-size: 4 }
.line::before { content: attr(data-number); display: inline-block; width: 3em; margin-right: 1em; text-align: right; color: #8c959f }
.line[data-source] { cursor: pointer }
.line[data-source]:hover { background: #f6f8fa }
.line.chosen, .line.chosen:hover { background: #fff3b0 }
.keyword { color: #cf222e }
.literal { color: #0550ae }
.comment { color: #59636e; font-style: italic }
.first, .mixed, .second { border-radius: 3px }
.first { background: #cfe6ff }
.mixed { background: #e9d5ff; text-decoration: underline dotted }
.second { background: #ffd8b5; text-decoration: underline }
)css";

inline constexpr const char* report_script = R"js(
document.addEventListener('click', event => {
  const clicked = event.target.closest('.line[data-source]');
  if (!clicked) return;
  for (const line of document.querySelectorAll('.chosen')) line.classList.remove('chosen');
  for (const pane of document.querySelectorAll('.pane')) {
    const lines = pane.querySelectorAll(`[data-source="${clicked.dataset.source}"]`);
    for (const line of lines) line.classList.add('chosen');
    if (lines.length && !pane.contains(clicked)) pane.scrollTop = lines[0].offsetTop - pane.clientHeight / 3;
  }
});
)js";

}  // namespace stagecraft
