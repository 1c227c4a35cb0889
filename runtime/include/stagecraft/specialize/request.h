// How a running program asks the tool for a second stage: `stagecraft OPTION DIRECTORY ENTRY PARAMETER...`.
#pragma once

namespace stage::specializing::request {

inline constexpr const char* option = "--serve-specialize";

// The program writes these in the directory.
inline constexpr const char* recipe = "recipe";
inline constexpr unsigned digest_size = 64;                  ///< So many bytes at its start stand for all of it.
inline constexpr const char* values = "values";              ///< A list, with a value for each parameter.
inline constexpr const char* has_pointers = "has-pointers";  ///< Exists if a pointer or a view is among them.

// The tool writes these.
inline constexpr const char* sources = "sources";
inline constexpr const char* library = "entry.so";
inline constexpr const char* read_files =
    "read-files";                                ///< Exists if the result depends on files, and may not be kept.
inline constexpr const char* inputs = "inputs";  ///< The other files that it depends on, each name ending in a zero.
/// Exists if there is no library, though the values are not at fault.
inline constexpr const char* keeps_general_body = "keeps-general-body";

/// The function that the library exports.
inline constexpr const char* symbol = "stagecraft_entry";

}  // namespace stage::specializing::request
