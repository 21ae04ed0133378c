# What `cmake --install` and CPack deliver. All of it can be moved to another prefix.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(data_folder ${CMAKE_INSTALL_DATADIR}/plumbline)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Plumbline)
set(made ${PROJECT_BINARY_DIR}/for_install)

target_link_options(plumb_host INTERFACE
  "$<INSTALL_INTERFACE:LINKER:--dynamic-list=$<INSTALL_PREFIX>/${package_folder}/host.symbols>")
install(TARGETS plumbline plumb plumb_exact plumb_headers plumb_host EXPORT Plumbline
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/include/plumbline TYPE INCLUDE)

# The program reads none of these; they are for users to read and copy.
install(FILES schema/scene.schema.json DESTINATION ${data_folder})
foreach(path IN LISTS PLUMB_SHADER_FILES)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/ref OUTPUT_VARIABLE name)
  cmake_path(GET name PARENT_PATH folder)
  install(FILES ${path} DESTINATION ${data_folder}/shaders/${folder})
endforeach()
install(DIRECTORY addons DESTINATION ${data_folder} OPTIONAL)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC REGEX "/(build|\\.godot)$" EXCLUDE)
install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])\nset(doc_folder [[${CMAKE_INSTALL_DOCDIR}]])")
install(SCRIPT cmake/InstallLinked.cmake)

# The CMake package. Before 1.0 a minor version may break callers.
install(EXPORT Plumbline NAMESPACE Plumbline:: FILE PlumblineTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${made}/PlumblineConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/PlumblineConfig.cmake ${made}/PlumblineConfigVersion.cmake cmake/Lanes.cmake
              cmake/Plugin.cmake cmake/host.symbols DESTINATION ${package_folder})

# The pkg-config file.
foreach(folder LIBDIR INCLUDEDIR)
  file(RELATIVE_PATH pc_${folder} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${folder}})
endforeach()
get_target_property(pc_flags plumb_exact INTERFACE_COMPILE_OPTIONS)
list(JOIN pc_flags " " pc_flags)
configure_file(cmake/plumbline.pc.in ${made}/plumbline.pc @ONLY)
install(FILES ${made}/plumbline.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(share ${CMAKE_INSTALL_DATADIR})
install(FILES tools/completion/plumbline.bash DESTINATION ${share}/bash-completion/completions RENAME plumbline)
install(FILES tools/completion/plumbline.fish DESTINATION ${share}/fish/vendor_completions.d)
install(FILES tools/completion/_plumbline DESTINATION ${share}/zsh/site-functions)
# Under /usr, Debian's zsh looks here alone.
install(FILES tools/completion/_plumbline DESTINATION ${share}/zsh/vendor-completions)

# The program writes its own man page, so it must be able to run here.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT ${made}/plumbline.1 COMMAND plumbline manual > ${made}/plumbline.1
                     DEPENDS plumbline VERBATIM)
  add_custom_target(plumb_manual ALL DEPENDS ${made}/plumbline.1)
  install(FILES ${made}/plumbline.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  string(TOLOWER plumbline-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
         CPACK_PACKAGE_FILE_NAME)
  set(CPACK_PACKAGE_CONTACT "The Plumbline project")
  set(CPACK_PACKAGE_DESCRIPTION
      "It runs Godot shaders, or C ports of them, to the same pixels on every machine,
compares them with golden images and with the GPU, and explains what changed.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libegl1, cmake, pkgconf, libpng-dev, libjansson-dev, libmd-dev, libdeflate-dev, libutf8proc-dev")
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  include(CPack)
endif()
