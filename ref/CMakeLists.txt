# The reference world sees the public headers only, as a user's own ports do.
add_library(plumb_ref_headers INTERFACE)
target_include_directories(plumb_ref_headers INTERFACE . ../src/include)
target_compile_definitions(plumb_ref_headers INTERFACE PLUMB_REF_DIR="${PLUMB_REF_DIR}")
target_link_libraries(plumb_ref_headers INTERFACE PkgConfig::JANSSON)

file(GLOB ref_sources CONFIGURE_DEPENDS *.c */*.c)
plumb_add_sources(plumb plumb_ref SOURCES ${ref_sources} USES plumb_ref_headers)

file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS *.gdshader *.gdshaderinc)
plumb_embed(plumb plumb_built_in_files BASE ${CMAKE_CURRENT_SOURCE_DIR} ${shader_files})
set(PLUMB_SHADER_FILES ${shader_files} PARENT_SCOPE)

file(GLOB model_glsl CONFIGURE_DEPENDS godot/glsl/*.glsl)
plumb_embed(plumb plumb_godot_glsl_files ${model_glsl})
