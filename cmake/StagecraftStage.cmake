# stagecraft_stage(target [SOURCES file...] [OPTIONS option...] [LINK item...])
#
# Gives the target <stagecraft/stage.h>, and builds it from the staged form of each source that holds an entry.
# Call it in the target's directory, after its sources are listed. docs/build-integration.md says more.
cmake_policy(VERSION 3.21...3.25)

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
  _stagecraft_check_data_model()

  set(header_pattern "\\.(h|hh|hpp|hxx|inl|ipp)$")
  set(mirror "${CMAKE_CURRENT_BINARY_DIR}/${target}.staged")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    string(APPEND mirror "/$<CONFIG>")
  endif()

  _stagecraft_cpp_files(files)
  _stagecraft_files_with("STAGED" "${files}" staged)
  if(arg_SOURCES)
    _stagecraft_absolute("${arg_SOURCES}" staged)
  else()
    # A file may gain its first entry.
    list(APPEND watched ${files})
    list(REMOVE_ITEM watched ${staged} "")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${watched})
  endif()
  _stagecraft_files_with("specialize *<" "${files}" specializing)
  if(specializing OR "--specializable" IN_LIST arg_OPTIONS)
    list(APPEND arg_OPTIONS --specializable)
    _stagecraft_prepare_specialize()
  endif()
  _stagecraft_link_options(link_options link_dependencies)

  set(staged_headers ${staged})
  list(FILTER staged_headers INCLUDE REGEX "${header_pattern}")
  if(staged_headers)
    list(APPEND arg_OPTIONS --headers-staged)
    _stagecraft_mirror_the_rest()
  endif()
  foreach(source IN LISTS staged)
    _stagecraft_stage_file("${source}")
  endforeach()
endfunction()

# The functions below read the variables of stagecraft_stage.

function(_stagecraft_check_data_model)
  cmake_host_system_information(RESULT host_is_64_bit QUERY IS_64BIT)
  if((host_is_64_bit AND NOT CMAKE_SIZEOF_VOID_P EQUAL 8) OR NOT CMAKE_SYSTEM_NAME STREQUAL CMAKE_HOST_SYSTEM_NAME
     OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR))
    message(FATAL_ERROR "stagecraft_stage: the data model of '${target}' is not that of this machine, where the first "
                        "stage runs. Use -DSTAGECRAFT_ENABLE=OFF for the plain build.")
  endif()
endfunction()

function(_stagecraft_absolute paths result)
  set(absolute "")
  foreach(path IN LISTS paths)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    list(APPEND absolute "${path}")
  endforeach()
  set(${result} "${absolute}" PARENT_SCOPE)
endfunction()

# The target's C++ sources and headers, but for generated ones.
function(_stagecraft_cpp_files result)
  get_property(listed TARGET ${target} PROPERTY SOURCES)
  list(FILTER listed INCLUDE REGEX "\\.(cpp|cc|cxx|C)$|${header_pattern}")
  _stagecraft_absolute("${listed}" listed)
  set(found "")
  foreach(file IN LISTS listed)
    get_source_file_property(generated "${file}" GENERATED)
    if(EXISTS "${file}" AND NOT generated)
      list(APPEND found "${file}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(_stagecraft_files_with pattern files result)
  set(found "")
  foreach(file IN LISTS files)
    file(READ "${file}" text)
    if(text MATCHES "${pattern}")
      list(APPEND found "${file}")
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# A second stage that is loaded at run time finds the program's globals among its exports.
function(_stagecraft_prepare_specialize)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${CMAKE_DL_LIBS})
  target_link_options(${target} PUBLIC -rdynamic)
  target_compile_definitions(${target} PRIVATE "STAGECRAFT_TOOL=\"$<TARGET_FILE:Stagecraft::stagecraft>\"")
endfunction()

function(_stagecraft_link_options options_result dependencies_result)
  set(options "")
  set(dependencies "")
  foreach(item IN LISTS arg_LINK)
    cmake_path(ABSOLUTE_PATH item NORMALIZE OUTPUT_VARIABLE file)
    if(TARGET "${item}")
      list(APPEND options --link "$<TARGET_LINKER_FILE:${item}>")
      list(APPEND dependencies "${item}")
    elseif(item MATCHES "^-")
      list(APPEND options --link "${item}")
    elseif(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
      list(APPEND options --link "${file}")
    else()
      list(APPEND options --link "-l${item}")
    endif()
  endforeach()
  set(${options_result} "${options}" PARENT_SCOPE)
  set(${dependencies_result} "${dependencies}" PARENT_SCOPE)
endfunction()

function(_stagecraft_mirrored path result)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
  string(REPLACE "../" "__/" path "${path}")
  set(${result} "${mirror}/${path}" PARENT_SCOPE)
endfunction()

# Builds `output` where the target built `source`, with the same settings.
function(_stagecraft_replace_source source output)
  get_property(listed TARGET ${target} PROPERTY SOURCES)
  set(kept "")
  foreach(file IN LISTS listed)
    cmake_path(ABSOLUTE_PATH file NORMALIZE OUTPUT_VARIABLE absolute)
    if(NOT absolute STREQUAL source)
      list(APPEND kept "${file}")
    endif()
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES ${kept} "${output}")

  set(configurations "${CMAKE_BUILD_TYPE}" ${CMAKE_CONFIGURATION_TYPES})
  cmake_path(GET source PARENT_PATH beside)
  foreach(configuration IN LISTS configurations ITEMS "")
    string(REPLACE "$<CONFIG>" "${configuration}" file "${output}")
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FLAGS INCLUDE_DIRECTORIES SKIP_PRECOMPILE_HEADERS)
      get_property(value SOURCE "${source}" PROPERTY ${property})
      set_property(SOURCE "${file}" PROPERTY ${property} ${value})
    endforeach()
    set_property(SOURCE "${file}" APPEND PROPERTY COMPILE_OPTIONS "-iquote${beside}")
  endforeach()
endfunction()

# A quoted include looks beside its file first. So to see a staged header, the files around it move to the mirror too.
function(_stagecraft_mirror_the_rest)
  set(rest ${files})
  foreach(file IN LISTS files staged)
    cmake_path(GET file PARENT_PATH directory)
    file(GLOB neighbours "${directory}/*")
    list(FILTER neighbours INCLUDE REGEX "${header_pattern}")
    list(APPEND rest ${neighbours})
  endforeach()
  list(REMOVE_DUPLICATES rest)
  list(REMOVE_ITEM rest ${staged})
  foreach(source IN LISTS rest)
    _stagecraft_mirrored("${source}" output)
    add_custom_command(OUTPUT "${output}" COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${output}"
                       DEPENDS "${source}" VERBATIM)
    _stagecraft_replace_source("${source}" "${output}")
  endforeach()

  get_property(directories TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
  list(TRANSFORM directories REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
  list(FILTER directories EXCLUDE REGEX "\\$<")
  set(mirrored_directories "")
  foreach(directory IN LISTS directories)
    _stagecraft_mirrored("${directory}" mirrored)
    list(APPEND mirrored_directories "${mirrored}")
  endforeach()
  target_include_directories(${target} BEFORE PRIVATE ${mirrored_directories})
endfunction()

# The flags with which the target compiles `source`, as a list with generator expressions.
function(_stagecraft_flags source result)
  set(extensions "$<TARGET_PROPERTY:${target},CXX_EXTENSIONS>")
  set(dialect "$<IF:$<OR:$<STREQUAL:${extensions},>,$<BOOL:${extensions}>>,gnu++,c++>")
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  set(flags "-std=${dialect}17")
  foreach(year 20 23 26)
    set(as_feature "$<IN_LIST:cxx_std_${year},$<TARGET_PROPERTY:${target},COMPILE_FEATURES>>")
    list(APPEND flags "$<$<OR:${as_feature},$<STREQUAL:${standard},${year}>>:-std=${dialect}${year}>")
  endforeach()

  separate_arguments(common UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
  list(APPEND flags ${common})
  foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${configuration}" upper)
    separate_arguments(words UNIX_COMMAND "${CMAKE_CXX_FLAGS_${upper}}")
    list(TRANSFORM words REPLACE "^(.+)$" "$<$<CONFIG:${configuration}>:\\1>")
    list(APPEND flags ${words})
  endforeach()
  if(CMAKE_CXX_COMPILER_TARGET)
    list(APPEND flags "--target=${CMAKE_CXX_COMPILER_TARGET}")
  endif()

  get_property(own_includes SOURCE "${source}" PROPERTY INCLUDE_DIRECTORIES)
  get_property(own_definitions SOURCE "${source}" PROPERTY COMPILE_DEFINITIONS)
  get_property(own_options SOURCE "${source}" PROPERTY COMPILE_OPTIONS)
  get_property(own_text SOURCE "${source}" PROPERTY COMPILE_FLAGS)
  get_property(target_text TARGET ${target} PROPERTY COMPILE_FLAGS)
  separate_arguments(words UNIX_COMMAND "${target_text} ${own_text}")
  list(TRANSFORM own_includes PREPEND -I)
  list(TRANSFORM own_definitions PREPEND -D)
  # The tool reads the original headers, not those in the mirror.
  set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,/${target}\\.staged/>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(forced "$<TARGET_PROPERTY:${target},PRECOMPILE_HEADERS>")
  list(APPEND flags ${own_includes} "$<$<BOOL:${includes}>:-I$<JOIN:${includes},\n-I>>"
       "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},\n-D>>" ${own_definitions}
       "$<$<BOOL:${forced}>:-include\n$<JOIN:${forced},\n-include\n>>"
       "$<JOIN:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,\n>" ${words} ${own_options})
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(_stagecraft_stage_file source)
  _stagecraft_mirrored("${source}" output)
  _stagecraft_flags("${source}" flags)
  list(JOIN flags "\n" lines)
  # CMake leaves this file alone while its text stays the same.
  file(GENERATE OUTPUT "${output}.flags" CONTENT "${lines}\n" CONDITION $<COMPILE_LANGUAGE:CXX> TARGET ${target})

  # With a relative name, `__FILE__` in an entry does not say where the checkout is.
  cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND Stagecraft::stagecraft "${name}" -o "${output}" --depfile "${output}.d" --flags-from "${output}.flags"
            ${arg_OPTIONS} ${link_options}
    DEPENDS "${source}" "${output}.flags" Stagecraft::stagecraft ${link_dependencies}
    DEPFILE "${output}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Staging ${name}"
    VERBATIM)
  _stagecraft_replace_source("${source}" "${output}")
endfunction()
