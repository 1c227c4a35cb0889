# The build tree is laid out as an installed prefix is, so the tool finds its parts in one way.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)

# Every first stage links the engine, so its flags do not follow the build type: it is always optimized, and nothing
# may check or instrument the jumps that it makes between stacks.
file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp)
add_library(stagecraft_engine STATIC ${sources})
target_include_directories(stagecraft_engine PRIVATE "${PROJECT_SOURCE_DIR}" include)
target_compile_options(stagecraft_engine PRIVATE -O2 -g0 -fno-lto -fno-sanitize=all -fno-stack-protector
                                                 -fcf-protection=none -U_FORTIFY_SOURCE)
