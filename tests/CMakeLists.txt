add_subdirectory(unit)
add_subdirectory(fuzz)

# Runs a Python script of this folder on the tool that was just built.
function(add_script_test name script)
  add_test(NAME ${name} COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
                       "STAGECRAFT=$<TARGET_FILE:stagecraft>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" programs/*.cpp)
foreach(program IN LISTS programs)
  string(REGEX REPLACE "\\.cpp$" "" name "${program}")
  string(REPLACE "/" "." name "${name}")
  add_script_test(${name} run_programs.py "${CMAKE_CURRENT_SOURCE_DIR}/${program}")
endforeach()

file(GLOB examples CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/examples" "${PROJECT_SOURCE_DIR}/examples/*")
foreach(example IN LISTS examples)
  if(EXISTS "${PROJECT_SOURCE_DIR}/examples/${example}/${example}.cpp")
    add_script_test(examples.${example} check_examples.py ${example})
  endif()
endforeach()

file(GLOB scenarios CONFIGURE_DEPENDS scenarios/test_*.py)
foreach(scenario IN LISTS scenarios)
  cmake_path(GET scenario STEM name)
  string(REGEX REPLACE "^test_" "scenarios." test "${name}")
  add_script_test(${test} scenarios/${name}.py)
endforeach()
