# The targets that other projects use, under the same names from find_package and FetchContent.

# Plumbline::headers: the public headers and the exactness flags, with no code.
add_library(plumb_headers INTERFACE)
target_include_directories(plumb_headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
target_link_libraries(plumb_headers INTERFACE plumb_exact PkgConfig::JANSSON)

# Plumbline::plumb: the library.
add_library(plumb STATIC)
target_link_libraries(plumb PUBLIC plumb_headers PRIVATE PNG::PNG PkgConfig::LIBMD Threads::Threads m
                      ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:${UTF8PROC_ARCHIVE}> $<INSTALL_INTERFACE:utf8proc>
                      $<BUILD_INTERFACE:${LIBDEFLATE_ARCHIVE}> $<INSTALL_INTERFACE:deflate>)

# Plumbline::host: all of the library, in a program that offers it to plug-ins.
add_library(plumb_host INTERFACE)
target_link_libraries(plumb_host INTERFACE -Wl,--whole-archive plumb -Wl,--no-whole-archive)
target_link_options(plumb_host INTERFACE
  "$<BUILD_INTERFACE:LINKER:--dynamic-list=${CMAKE_CURRENT_LIST_DIR}/host.symbols>")

add_library(Plumbline::plumb ALIAS plumb)
foreach(name exact headers host)
  add_library(Plumbline::${name} ALIAS plumb_${name})
  set_target_properties(plumb_${name} PROPERTIES EXPORT_NAME ${name})
endforeach()

# A plug-in shares the layout of every public struct with its host. Those may change between two
# commits that have one version number, so a digest of the headers is part of what must match.
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/include/plumbline/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
set(digest "")
foreach(header IN LISTS public_headers)
  file(READ ${header} text)
  string(SHA256 digest "${digest}${text}")
endforeach()
string(SUBSTRING ${digest} 0 12 digest)
set(PLUMB_INTERFACE_ID ${PROJECT_VERSION}+${digest})
set(PLUMB_STAMP_LABEL "plumbline plug-in for ")
set_target_properties(plumb_headers PROPERTIES
  PLUMB_STAMP "${PLUMB_STAMP_LABEL}${PLUMB_INTERFACE_ID}" EXPORT_PROPERTIES PLUMB_STAMP)

# The folder, on no disk, in which the library finds the shader files that are built into it.
set(PLUMB_REF_DIR /plumbline-built-in)
