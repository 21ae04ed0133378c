add_library(plumb_internal INTERFACE)
target_include_directories(plumb_internal INTERFACE . include)
target_link_libraries(plumb_internal INTERFACE PNG::PNG PkgConfig::JANSSON)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.c)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(REMOVE_ITEM library_sources ${cli_sources})

# The OpenGL back end needs Khronos's headers to build. It loads EGL only when it is used.
find_path(EGL_HEADERS EGL/eglext.h)
find_path(OPENGL_HEADERS GL/glcorearb.h)
include(CMakeDependentOption)
cmake_dependent_option(PLUMB_GL "Build the OpenGL back end" ON "EGL_HEADERS;OPENGL_HEADERS" OFF)
if(PLUMB_GL)
  list(FILTER library_sources EXCLUDE REGEX "/gpu/gl/absent\\.c$")
  file(GLOB pipeline_glsl CONFIGURE_DEPENDS gpu/gl/glsl/*.glsl)
  plumb_embed(plumb plumb_gl_glsl_files ${pipeline_glsl})
else()
  list(FILTER library_sources EXCLUDE REGEX "/gpu/gl/[^/]*$")
  list(APPEND library_sources gpu/gl/absent.c)
endif()
plumb_add_sources(plumb plumb_core SOURCES ${library_sources} USES plumb_internal)

file(REAL_PATH ${PROJECT_BINARY_DIR} build_folder)
set_property(SOURCE base/built_in.c PROPERTY COMPILE_DEFINITIONS PLUMB_REF_DIR="${PLUMB_REF_DIR}"
             PLUMB_CHECKOUT_DIR="${PROJECT_SOURCE_DIR}/ref" PLUMB_BUILD_DIR="${build_folder}")
set_property(SOURCE image/png.c PROPERTY INCLUDE_DIRECTORIES ${LIBDEFLATE_INCLUDE_DIRS})
set_property(SOURCE suite/discover.c PROPERTY INCLUDE_DIRECTORIES ${UTF8PROC_INCLUDE_DIRS})
set_property(SOURCE scene/plugin.c PROPERTY COMPILE_DEFINITIONS
             PLUMB_INTERFACE_ID="${PLUMB_INTERFACE_ID}" PLUMB_STAMP_LABEL="${PLUMB_STAMP_LABEL}")

add_executable(plumbline ${cli_sources})
add_executable(Plumbline::plumbline ALIAS plumbline)
target_link_libraries(plumbline PRIVATE plumb_host)
set_target_properties(plumbline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(GLOB godot_scripts CONFIGURE_DEPENDS gpu/godot/project/*)
plumb_embed(plumb plumb_godot_scripts ${godot_scripts})

file(GLOB add_on CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/addons/plumbline/*.gd)
plumb_embed(plumb plumb_add_on_scripts ${add_on})

file(GLOB report_page CONFIGURE_DEPENDS report/page/*)
plumb_embed(plumb plumb_report_page ${report_page})

file(GLOB starter CONFIGURE_DEPENDS suite/starter/*)
plumb_embed(plumb plumb_starter_files ${starter} ${PROJECT_SOURCE_DIR}/schema/scene.schema.json)
