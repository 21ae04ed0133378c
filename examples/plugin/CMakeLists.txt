cmake_minimum_required(VERSION 3.22)
project(stripes LANGUAGES C)

if(NOT TARGET Plumbline::plumb)
  find_package(Plumbline 0.1 REQUIRED)
endif()

plumb_add_plugin(stripes stripes.c stripes.lanes.c)

# The port must draw the goldens, and so must its original.
enable_testing()
add_test(NAME stripes COMMAND Plumbline::plumbline test ${CMAKE_CURRENT_SOURCE_DIR}/shots
  --plugin $<TARGET_FILE:stripes> --originals --report ${CMAKE_CURRENT_BINARY_DIR}/report)
