# The program `stagecraft` is only a front, so that a command with nothing to stage never waits for LLVM to load.
add_library(stagecraft_launcher STATIC launcher/compiler_command.cpp launcher/quick_scan.cpp)
target_include_directories(stagecraft_launcher PUBLIC "${PROJECT_SOURCE_DIR}")
add_executable(stagecraft launcher/main.cpp)
add_executable(Stagecraft::stagecraft ALIAS stagecraft)
target_link_libraries(stagecraft PRIVATE stagecraft_launcher)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/translator/(main|launcher/[a-z_]+)\\.cpp$")
# Nothing names an adapter, so a linker would leave it out of a static library.
add_library(stagecraft_translator OBJECT ${sources})
compile_by_folder(stagecraft_translator)
target_include_directories(stagecraft_translator PUBLIC "${PROJECT_SOURCE_DIR}/runtime/include")
target_link_libraries(stagecraft_translator PUBLIC stagecraft_launcher stagecraft_passes clang-cpp)

# These say what a precompiled first stage holds, and how it talks to the tool.
set(format "")
foreach(header IN ITEMS driver/precompiled.h front_end/two_stage_program.h run/first_stage.h run/packing.h
                        run/source_map.h ../passes/ir/ir.h ../passes/ir/types.h ../runtime/engine/protocol.h
                        ../runtime/include/stagecraft/first_stage/encoding.h)
  file(SHA1 "${CMAKE_CURRENT_SOURCE_DIR}/${header}" digest)
  string(SHA1 format "${format}${digest}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
endforeach()
string(SUBSTRING "${format}" 0 8 format)
set_property(SOURCE driver/installation.cpp PROPERTY COMPILE_DEFINITIONS STAGECRAFT_VERSION="${PROJECT_VERSION}"
                                                                         STAGECRAFT_FORMAT="${format}")

add_executable(stagecraft-translator main.cpp)
target_link_libraries(stagecraft-translator PRIVATE stagecraft_translator)
set_target_properties(stagecraft-translator PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_dependencies(stagecraft stagecraft-translator stagecraft_engine)

# The Clang that goes with our libraries links the first stage, and second stages that are loaded at run time.
set(STAGECRAFT_CLANG "${LLVM_TOOLS_BINARY_DIR}/clang++" CACHE STRING "Absolute, or relative to the installed lib/")
set_property(SOURCE driver/installation.cpp run/generate_ir.cpp run/link.cpp run/reading.cpp
             APPEND PROPERTY COMPILE_DEFINITIONS STAGECRAFT_CLANG="${STAGECRAFT_CLANG}")
