pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

add_library(plumb_test_settings INTERFACE)
target_include_directories(plumb_test_settings INTERFACE . ../ref)
target_link_libraries(plumb_test_settings INTERFACE plumb_internal PkgConfig::CRITERION)
target_compile_definitions(plumb_test_settings INTERFACE
  PLUMB_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PLUMB_PROGRAM="${PROJECT_BINARY_DIR}/plumbline")
# Tests compare floats with double-precision answers all the time.
target_compile_options(plumb_test_settings INTERFACE -Wno-double-promotion)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(plumb_test_support STATIC ${support_sources})
target_link_libraries(plumb_test_support PUBLIC plumb plumb_test_settings)

# Each folder with *_test.c files becomes one program, test_FOLDER.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  file(GLOB sources CONFIGURE_DEPENDS ${area}/*.c)
  add_executable(test_${area})
  plumb_add_sources(test_${area} tests_${area} SOURCES ${sources} USES plumb_test_settings)
  target_link_libraries(test_${area} PRIVATE plumb_test_support m)
  add_test(NAME ${area} COMMAND test_${area})
endforeach()

add_subdirectory(../examples/plugin examples/plugin)
add_subdirectory(../examples/library examples/library)
plumb_add_plugin(greeter extend/plugins/greeter.c)
add_dependencies(test_extend stripes greeter)
target_compile_definitions(tests_extend PRIVATE STRIPES="$<TARGET_FILE:stripes>" GREETER="$<TARGET_FILE:greeter>")

add_dependencies(plumb_test_support plumbline)
set(golden_suite test ${PROJECT_SOURCE_DIR}/golden --report ${PROJECT_BINARY_DIR}/failures)
add_test(NAME golden COMMAND plumbline ${golden_suite}/golden)
add_test(NAME originals COMMAND plumbline ${golden_suite}/originals --originals)
if(PLUMB_GL)
  # The driver compiles on one thread, so two halves end sooner than the whole.
  foreach(half 1 2)
    add_test(NAME golden_gl_${half} COMMAND plumbline gpu ${PROJECT_SOURCE_DIR}/golden --shard ${half}/2)
  endforeach()
  add_test(NAME truth_gl COMMAND plumbline gpu ${PROJECT_SOURCE_DIR}/tests/godot/truth)
endif()
add_test(NAME gltf_validator COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/export/validate
         $<TARGET_FILE:plumbline> ${PROJECT_BINARY_DIR}/gltf-validator)
add_test(NAME pages COMMAND ${PROJECT_SOURCE_DIR}/tools/dev/pages $<TARGET_FILE:plumbline> check)
add_test(NAME golden_lint COMMAND plumbline lint ${PROJECT_SOURCE_DIR}/golden)
add_test(NAME golden_coverage COMMAND plumbline coverage ${PROJECT_SOURCE_DIR}/golden --engine)

# These run the real Godot, which the first one fetches. They share its compiled shaders.
add_test(NAME godot_fetch COMMAND ${PROJECT_SOURCE_DIR}/tools/godot/run --headless --version)
set_tests_properties(godot_fetch PROPERTIES FIXTURES_SETUP godot LABELS audit COST 300)
foreach(part walk_through gallery add_on gpu)
  add_test(NAME import_${part}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/import/with_godot $<TARGET_FILE:plumbline> ${part})
  set_tests_properties(import_${part} PROPERTIES FIXTURES_REQUIRED godot LABELS audit
                                                 RESOURCE_LOCK godot TIMEOUT 300 COST 150)
endforeach()

# The audit takes minutes. The longest start first, so that no core idles at the end.
set_tests_properties(gpu PROPERTIES COST 100)
set_tests_properties(golden_lint golden_coverage gltf_validator PROPERTIES LABELS audit COST 100)
if(PLUMB_GL)
  set_tests_properties(golden_gl_1 golden_gl_2 PROPERTIES LABELS audit COST 200)
endif()

add_executable(plumbline_contexts races/contexts.c)
target_link_libraries(plumbline_contexts PRIVATE plumb plumb_test_settings)
add_dependencies(plumbline_contexts plumbline)
add_test(NAME contexts COMMAND plumbline_contexts ${CMAKE_CURRENT_SOURCE_DIR}/races/lit.scene.json)

if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_executable(plumbline_fuzz EXCLUDE_FROM_ALL fuzz/fuzz.c fuzz/json_mutator.c)
  target_link_libraries(plumbline_fuzz PRIVATE plumb plumb_test_settings -fsanitize=fuzzer)
endif()

# The manual's commands, scenes and links. Other tests take the same paths under the sanitizers.
set(manual python3 -B -m manual ${PROJECT_BINARY_DIR})
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  add_test(NAME manual COMMAND ${manual} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endif()
if(PLUMB_GL)
  add_test(NAME manual_slow COMMAND ${manual} --slow WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(manual_slow PROPERTIES LABELS audit)
endif()

# The benchmark's worker, and its shapes as a plug-in for the program.
if(PLUMB_GL)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
  add_executable(plumbline_bench ${bench_sources})
  target_link_libraries(plumbline_bench PRIVATE plumb plumb_test_settings)
  plumb_add_plugin(bench_shapes bench/shapes.c)
  add_dependencies(plumbline_bench plumbline bench_shapes)
endif()

# That the benchmark's driver runs, on a row with no peer. No time is judged. It looks in build/.
if(PLUMB_GL AND PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build")
  add_test(NAME bench COMMAND python3 -B -m driver --cpu --quick --only probe
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(bench PROPERTIES LABELS audit ENVIRONMENT
    "PYTHONPATH=tests/bench;BENCH_CACHE=${CMAKE_CURRENT_BINARY_DIR}/bench_cache")
endif()
