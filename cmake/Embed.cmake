# plumb_embed(TARGET SYMBOL [BASE folder] file...)
# Builds text files into TARGET as `const plumb_embedded_file SYMBOL[]`; see plumbline/embedded.h.
# With BASE, each is named by its path from that folder.
function(plumb_embed target symbol)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" BASE "")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DOUTPUT=${source} -DBASE=${ARG_BASE}
            "-DFILES=${ARG_UNPARSED_ARGUMENTS}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARG_UNPARSED_ARGUMENTS} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  add_library(${symbol} OBJECT ${source})
  target_include_directories(${symbol} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/include)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${symbol}>)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME)
    if(BASE)
      file(RELATIVE_PATH name ${BASE} ${path})
    endif()
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND entries "    {\"${name}\", (const char[]){${bytes}0}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"plumbline/embedded.h\"\n\n"
                       "const plumb_embedded_file ${SYMBOL}[] = {\n${entries}    {0}\n};\n")
endif()
