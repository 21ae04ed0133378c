# plumb_add_plugin(NAME file... [USES library...])
# Builds NAME.so, for `plumbline --plugin`; see docs/extending.md. This file is installed.
function(plumb_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" USES)
  get_target_property(stamp Plumbline::headers PLUMB_STAMP)

  # Every file is given the stamp, so that another Plumbline rebuilds them all, whatever the dates
  # of its headers.
  add_library(${name}_settings INTERFACE)
  target_link_libraries(${name}_settings INTERFACE Plumbline::headers ${ARG_USES})
  target_compile_features(${name}_settings INTERFACE c_std_17)
  target_compile_options(${name}_settings INTERFACE -fPIC -fvisibility=hidden $<$<CONFIG:>:-O2>)
  target_compile_definitions(${name}_settings INTERFACE
    PLUMB_STAMP="${stamp}" PLUMB_PLUGIN_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

  set(stamp_source ${CMAKE_CURRENT_BINARY_DIR}/${name}_stamp.c)
  file(CONFIGURE OUTPUT ${stamp_source} CONTENT
    "__attribute__((visibility(\"default\"))) const char plumb_plugin_stamp[] = PLUMB_STAMP;\n")
  add_library(${name} MODULE ${stamp_source})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE ${name}_settings m)
  plumb_add_sources(${name} ${name}_objects SOURCES ${ARG_UNPARSED_ARGUMENTS} USES ${name}_settings)
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DPLUGIN=$<TARGET_FILE:${name}>
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
endfunction()

# After linking: a port that calls libm would pass on its author's machine and fail on the next.
if(CMAKE_SCRIPT_MODE_FILE)
  execute_process(COMMAND ${NM} --undefined-only ${PLUGIN} OUTPUT_VARIABLE imports
                  COMMAND_ERROR_IS_FATAL ANY)
  set(inexact "a?sinh?|a?cosh?|a?tanh?|sincos|atan2|exp|exp2|exp10|expm1|log|log2|log10|log1p")
  string(APPEND inexact "|pow|cbrt|hypot|erfc?|[lt]gamma|rand|random|[dlm]rand48")
  string(REGEX MATCHALL " (${inexact})[fl]?[@\n]" found "${imports}")
  if(found)
    file(REMOVE ${PLUGIN})
    string(REGEX REPLACE "[@\n;]" "" found "${found}")
    message(FATAL_ERROR "${PLUGIN} calls functions whose results differ between machines:${found}. "
                        "Use those of plumbline/maths.h and plumbline/lane_maths.h.")
  endif()
endif()
