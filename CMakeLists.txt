cmake_minimum_required(VERSION 3.22)
project(plumbline VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(PLUMB_TESTS "Build the tests and benchmarks" OFF)
option(PLUMB_WERROR "Treat warnings as errors" OFF)
option(PLUMB_EMULATE_AVX512 "Build the 16-lane kernels as portable code, to test them on any CPU" OFF)

include(cmake/Embed.cmake)
include(cmake/Flags.cmake)
include(cmake/Lanes.cmake)

find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_library(plumb STATIC)
target_include_directories(plumb PUBLIC src/include)
target_link_libraries(plumb PUBLIC plumb_exact
                      PRIVATE PNG::PNG PkgConfig::JANSSON Threads::Threads m)

add_subdirectory(src)
add_subdirectory(ref)

if(PLUMB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
