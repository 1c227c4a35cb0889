file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
add_library(stagecraft_translator STATIC ${sources})
compile_by_folder(stagecraft_translator)
target_include_directories(stagecraft_translator PUBLIC "${PROJECT_SOURCE_DIR}/runtime/include")
target_link_libraries(stagecraft_translator PUBLIC stagecraft_passes clang-cpp)
add_dependencies(stagecraft_translator stagecraft_engine)
set_property(SOURCE driver/installation.cpp PROPERTY COMPILE_DEFINITIONS STAGECRAFT_VERSION="${PROJECT_VERSION}")

add_executable(stagecraft main.cpp)
add_executable(Stagecraft::stagecraft ALIAS stagecraft)
target_link_libraries(stagecraft PRIVATE stagecraft_translator)

# The Clang that goes with our libraries links the first stage, and second stages that are loaded at run time.
set_property(SOURCE driver/loadable.cpp run/generate_ir.cpp run/link.cpp
             PROPERTY COMPILE_DEFINITIONS STAGECRAFT_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang++")
