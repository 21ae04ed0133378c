# A user's project that gets Plumbline from the Git URL in SOURCE, and builds the examples on it.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(plumbline GIT_REPOSITORY ${SOURCE} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(plumbline)

enable_testing()
add_subdirectory(${plumbline_SOURCE_DIR}/examples/plugin plugin)
add_subdirectory(${plumbline_SOURCE_DIR}/examples/library library)
