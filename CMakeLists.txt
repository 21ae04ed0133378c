cmake_minimum_required(VERSION 3.22)
file(STRINGS src/include/plumbline/version.h version REGEX "^#define PLUMB_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(plumbline VERSION ${version} LANGUAGES C
        DESCRIPTION "Deterministic CPU reference renderer for game shaders")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  # The build type is the other project's to choose, or to leave out.
  add_compile_options($<$<CONFIG:>:-O2>)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

option(PLUMB_TESTS "Build the tests and benchmarks" OFF)
option(PLUMB_INSTALL "Add the rules that install and package" ${PROJECT_IS_TOP_LEVEL})
option(PLUMB_WERROR "Treat warnings as errors" OFF)
option(PLUMB_EMULATE_AVX512 "Build the 16-lane kernels as portable code, to test them on any CPU" OFF)
set(PLUMB_MORE_AVX512_FLAGS "" CACHE STRING "Further flags for the AVX-512 kernels")
mark_as_advanced(PLUMB_MORE_AVX512_FLAGS)

find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(LIBMD REQUIRED IMPORTED_TARGET libmd)
# It only compares shots' names, so it is linked in where it can be, and costs nothing at start-up.
pkg_check_modules(UTF8PROC REQUIRED libutf8proc)
find_library(UTF8PROC_ARCHIVE NAMES libutf8proc.a utf8proc HINTS ${UTF8PROC_LIBRARY_DIRS} REQUIRED)

include(cmake/Embed.cmake)
include(cmake/Flags.cmake)
include(cmake/Lanes.cmake)
include(cmake/Plugin.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
add_subdirectory(ref)

if(PLUMB_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PLUMB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
