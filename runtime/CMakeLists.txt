# The build tree is laid out as an installed prefix is, so the tool finds its parts in one way.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
