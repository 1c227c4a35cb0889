cmake_minimum_required(VERSION 3.25)
project(Smooth LANGUAGES CXX)

add_executable(smooth main.cpp filter.cpp filter.h)
target_compile_features(smooth PRIVATE cxx_std_20)
target_compile_definitions(smooth PRIVATE TAPS_FILE="${CMAKE_CURRENT_SOURCE_DIR}/taps.txt")

find_package(Stagecraft REQUIRED)
stagecraft_stage(smooth)
