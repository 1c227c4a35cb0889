# The installed prefix and the Debian package. The tool looks for include/ and lib/ beside its bin/, so these names
# are fixed and the prefix can be moved.
include(CMakePackageConfigHelpers)

set_target_properties(stagecraft_headers PROPERTIES EXPORT_NAME headers)
install(TARGETS stagecraft stagecraft_headers EXPORT Stagecraft RUNTIME DESTINATION bin INCLUDES DESTINATION include)
install(TARGETS stagecraft_engine stagecraft-translator DESTINATION lib)
if(TARGET stagecraft_engine_32)
  install(TARGETS stagecraft_engine_32 DESTINATION lib)
endif()
install(DIRECTORY runtime/include/stagecraft DESTINATION include)
install(FILES CHANGELOG.md README.md DESTINATION share/doc/stagecraft)
install(DIRECTORY docs DESTINATION share/doc/stagecraft)

write_basic_package_version_file(StagecraftConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(EXPORT Stagecraft NAMESPACE Stagecraft:: FILE StagecraftTargets.cmake DESTINATION lib/cmake/Stagecraft)
install(FILES cmake/StagecraftConfig.cmake cmake/StagecraftStage.cmake
              "${PROJECT_BINARY_DIR}/StagecraftConfigVersion.cmake"
        DESTINATION lib/cmake/Stagecraft)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME stagecraft)
set(CPACK_PACKAGE_CONTACT "The Stagecraft project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-19, lld-19, g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, lib32stdc++-12-dev, libc6-dev-i386")
include(CPack)
