// Where the tool's other parts are. All is found at run time, so an installed prefix can be moved.
#pragma once

#include <filesystem>
#include <string>

namespace stagecraft {

std::string version_text();
/// Also differs between builds that would misread the first stages which the other has precompiled.
std::string build_identity();

/// That of the translator, which takes every command line that its front `stagecraft` takes.
std::filesystem::path tool_path();

/// Holds stagecraft/stage.h.
std::filesystem::path include_directory();

/// Holds the engine.
std::filesystem::path library_directory();

/// The Clang that goes with our libraries.
std::string clang_path();

/// Holds Clang's own headers. Throws InputError if they are not installed.
std::filesystem::path clang_resource_directory();

/// Whether a header or directory is the system's or ours, and so not the user's own.
bool is_system_path(const std::filesystem::path& path);

/// The same, but a library with an adapter counts too, wherever it is.
bool is_library_path(const std::string& path);

}  // namespace stagecraft
