# plumb_embed(TARGET SYMBOL file...)
# Builds text files into TARGET as `const plumb_embedded_file SYMBOL[]`; see plumbline/embedded.h.
function(plumb_embed target symbol)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DOUTPUT=${source} "-DFILES=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  add_library(${symbol} OBJECT ${source})
  target_include_directories(${symbol} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/include)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${symbol}>)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND entries "    {\"${name}\", (const char[]){${bytes}0}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"plumbline/embedded.h\"\n\n"
                       "const plumb_embedded_file ${SYMBOL}[] = {\n${entries}    {0}\n};\n")
endif()
