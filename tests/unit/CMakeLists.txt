find_package(doctest REQUIRED)
# Optimizing the tests themselves would cost more time than it saves.
add_compile_options($<$<CONFIG:Release>:-O0>)
add_library(unit_main OBJECT main.cpp)

# Each folder is one test program.
function(add_unit_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  compile_by_folder(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE unit_main doctest::doctest ${library})
  add_test(NAME unit.${folder} COMMAND ${folder}_tests)
endfunction()

add_unit_tests(passes stagecraft_passes)
add_unit_tests(translator stagecraft_translator)
set_property(SOURCE translator/first_stage_test.cpp PROPERTY COMPILE_DEFINITIONS BUILD_PREFIX="${PROJECT_BINARY_DIR}")
