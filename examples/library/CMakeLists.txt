cmake_minimum_required(VERSION 3.22)
project(shader_tests LANGUAGES C)

if(NOT TARGET Plumbline::plumb)
  find_package(Plumbline 0.1 REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

add_executable(damage_test damage_test.c)
target_link_libraries(damage_test PRIVATE Plumbline::plumb PkgConfig::CRITERION)

enable_testing()
add_test(NAME damage COMMAND damage_test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
