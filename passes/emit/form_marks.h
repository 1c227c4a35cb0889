// The comments around the text of a form, by which a parse of the output finds it again.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stagecraft::emit {

/// Appends a note that all of the text is this form. So the text still begins as it does without one.
std::string with_form_note(std::string text, std::uint32_t form);

/// The length that a text has without its notes.
std::size_t size_without_notes(std::string_view text);

/// Turns each note into `/*form 12*/` before its text and `/*end*/` after it.
std::string with_form_marks(std::string_view text);

}  // namespace stagecraft::emit
