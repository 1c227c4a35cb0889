cmake_minimum_required(VERSION 3.25)
project(Stagecraft VERSION 0.1.0 DESCRIPTION "A staging translator for C++" LANGUAGES C CXX)

add_library(stagecraft_headers INTERFACE)
add_library(Stagecraft::headers ALIAS stagecraft_headers)
target_include_directories(stagecraft_headers INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>")

include(cmake/StagecraftStage.cmake)
if(NOT STAGECRAFT_ENABLE)
  return()  # A plain build needs the header alone.
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT CMAKE_BUILD_TYPE)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  else()
    add_compile_options(-O2)
  endif()
endif()

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
# Beside an older LLVM, CMake would pick that one's Clang.
set(Clang_DIR "${LLVM_DIR}/../clang")
find_package(Clang REQUIRED CONFIG)
find_package(Boost 1.74 REQUIRED)

set(is_our_compiler OFF)
if(PROJECT_IS_TOP_LEVEL AND "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^Clang 19\\.")
  set(is_our_compiler ON)
endif()
option(STAGECRAFT_WERROR "Treat warnings as errors" ${is_our_compiler})
option(STAGECRAFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
add_compile_options(-Wall -Wextra $<$<BOOL:${STAGECRAFT_WERROR}>:-Werror>)

add_subdirectory(runtime)
add_subdirectory(passes)
add_subdirectory(translator)

if(STAGECRAFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
