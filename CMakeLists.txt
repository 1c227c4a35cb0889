cmake_minimum_required(VERSION 3.25)
project(Stagecraft VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
# Beside an older LLVM, CMake would pick that one's Clang.
set(Clang_DIR "${LLVM_DIR}/../clang")
find_package(Clang REQUIRED CONFIG)
find_package(Boost 1.74 REQUIRED)

add_compile_options(-Wall -Wextra -Werror)

add_subdirectory(runtime)
add_subdirectory(passes)
add_subdirectory(translator)

enable_testing()
add_subdirectory(tests)
