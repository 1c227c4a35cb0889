# stagecraft_stage(target [SOURCES file...] [OPTIONS option...] [LINK item...])
#
# Gives the target <stagecraft/stage.h>, and compiles it through the launcher `stagecraft compile`.
# Call it in the target's directory, after its sources are listed. docs/build-integration.md says more.
cmake_policy(VERSION 3.25)

option(STAGECRAFT_ENABLE "Stage entries; OFF gives the plain build" ON)

function(stagecraft_stage target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS;LINK")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "stagecraft_stage: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  # As properties, these suit both signatures of the user's target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES $<BUILD_INTERFACE:Stagecraft::headers>)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<BUILD_INTERFACE:Stagecraft::headers>)
  if(NOT STAGECRAFT_ENABLE)
    return()
  endif()

  set(options ${arg_OPTIONS})
  foreach(file IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND options "--only=${file}")
  endforeach()

  set(needed Stagecraft::stagecraft)
  foreach(item IN LISTS arg_LINK)
    cmake_path(ABSOLUTE_PATH item NORMALIZE OUTPUT_VARIABLE file)
    if(TARGET "${item}")
      list(APPEND options "--link=$<TARGET_LINKER_FILE:${item}>")
      list(APPEND needed "${item}")
    elseif(item MATCHES "^-")
      list(APPEND options "--link=${item}")
    elseif(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
      list(APPEND options "--link=${file}")
    else()
      list(APPEND options "--link=-l${item}")
    endif()
  endforeach()
  # A target's objects do not wait for the libraries and programs that it depends on, but they do for a custom target.
  if(NOT TARGET ${target}_first_stage_inputs)
    add_custom_target(${target}_first_stage_inputs)
  endif()
  add_dependencies(${target}_first_stage_inputs ${needed})
  add_dependencies(${target} ${target}_first_stage_inputs)

  _stagecraft_calls_specialize(${target} calls_specialize)
  if(calls_specialize OR "--specializable" IN_LIST options)
    list(APPEND options --specializable)
    # A second stage that is loaded at run time finds the program's globals among its exports.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${CMAKE_DL_LIBS})
    target_link_options(${target} PUBLIC -rdynamic)
    target_compile_definitions(${target} PRIVATE "STAGECRAFT_TOOL=\"$<TARGET_FILE:Stagecraft::stagecraft>\"")
  endif()

  get_property(launcher TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER $<TARGET_FILE:Stagecraft::stagecraft> compile
               "--directory=${CMAKE_CURRENT_SOURCE_DIR}" ${options} -- ${launcher})
  # Make compiles again when a definition changes, but not when the launcher does.
  string(REPLACE "${CMAKE_SOURCE_DIR}" "" options "${options}")
  string(MD5 fingerprint "${options}")
  target_compile_definitions(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:STAGECRAFT_OPTIONS_${fingerprint}>)
endfunction()

function(_stagecraft_calls_specialize target result)
  set(${result} OFF PARENT_SCOPE)
  get_property(files TARGET ${target} PROPERTY SOURCES)
  list(FILTER files INCLUDE REGEX "\\.(cpp|cc|cxx|C|h|hh|hpp|hxx|inl|ipp)$")
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    if(EXISTS "${file}")
      file(STRINGS "${file}" calls REGEX "specialize(_async)? *<" LIMIT_COUNT 1)
      if(calls)
        set(${result} ON PARENT_SCOPE)
      endif()
    endif()
  endforeach()
endfunction()
