find_library(ISL_LIBRARY isl REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(stagecraft_passes STATIC ${sources})
compile_by_folder(stagecraft_passes)
target_include_directories(stagecraft_passes PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(stagecraft_passes SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(stagecraft_passes PUBLIC LLVM Boost::headers PRIVATE ${ISL_LIBRARY})
