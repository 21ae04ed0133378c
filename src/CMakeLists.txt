add_library(plumb_internal INTERFACE)
target_include_directories(plumb_internal INTERFACE . include)
target_link_libraries(plumb_internal INTERFACE PNG::PNG PkgConfig::JANSSON)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.c)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(REMOVE_ITEM library_sources ${cli_sources})
plumb_add_sources(plumb core SOURCES ${library_sources} USES plumb_internal)

if(cli_sources)
  add_executable(plumbline ${cli_sources})
  target_link_libraries(plumbline PRIVATE plumb PkgConfig::JANSSON)
  target_compile_definitions(plumbline PRIVATE PLUMB_VERSION="${PROJECT_VERSION}")
  set_target_properties(plumbline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

file(GLOB godot_scripts CONFIGURE_DEPENDS ../tools/godot/*.gd ../tools/godot/project.godot)
plumb_embed(plumb plumb_godot_scripts ${godot_scripts})
