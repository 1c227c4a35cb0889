# The build tree is laid out as an installed prefix is, so the tool finds its parts in one way.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)

# Every first stage links the engine, so its flags do not follow the build type: it is always optimized, and nothing
# may check or instrument the jumps that it makes between stacks.
file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp)
function(add_engine name)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}" include)
  target_compile_options(${name} PRIVATE -O2 -g0 -fno-lto -fno-sanitize=all -fno-stack-protector -fcf-protection=none
                                         -U_FORTIFY_SOURCE ${ARGN})
endfunction()
add_engine(stagecraft_engine)

# The first stage of a 32-bit target runs as an i386 program. Debian keeps the kernel's headers for both widths in the
# directory of the wider.
set(flags_32 -m32 -msse2 -mfpmath=sse -D_FILE_OFFSET_BITS=64 -idirafter/usr/include/x86_64-linux-gnu)
if(NOT STAGECRAFT_HAS_32_BIT_LIBRARY)
  unset(STAGECRAFT_HAS_32_BIT_LIBRARY CACHE)  # It may have been installed since.
  include(CheckCXXSourceCompiles)
  list(JOIN flags_32 " " CMAKE_REQUIRED_FLAGS)
  check_cxx_source_compiles("#include <string>\nint main() { return std::stoi(\"0\"); }" STAGECRAFT_HAS_32_BIT_LIBRARY)
endif()
if(STAGECRAFT_HAS_32_BIT_LIBRARY)
  add_engine(stagecraft_engine_32 ${flags_32})
  set_target_properties(stagecraft_engine_32 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(stagecraft_engine stagecraft_engine_32)
endif()
