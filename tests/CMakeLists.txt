find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

add_library(test_support STATIC c/aims.c c/lab.c c/positions.c c/support.c)
target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC toyshift_objects $<TARGET_OBJECTS:toyshift_objects>
                                          ${CMOCKA_LIBRARY} Threads::Threads m)

file(GLOB test_sources CONFIGURE_DEPENDS c/test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(exhaustive c/exhaustive.c)
target_compile_definitions(exhaustive PRIVATE _GNU_SOURCE)
target_link_libraries(exhaustive PRIVATE toyshift_static Threads::Threads)
add_test(NAME exhaustive_slice COMMAND exhaustive 12)

add_executable(in_memory soak/in_memory.c)
target_link_libraries(in_memory PRIVATE toyshift_static)

add_executable(peak_memory peak_memory.c)
target_compile_definitions(peak_memory PRIVATE _GNU_SOURCE)

add_executable(control_loop ../examples/control_loop.c)
target_link_libraries(control_loop PRIVATE toyshift_static)
add_test(NAME control_loop COMMAND control_loop)

# Plain copies of the fuzz targets, which replay the saved cases without libFuzzer.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE fuzz_ "" target ${name})
  file(GLOB cases CONFIGURE_DEPENDS fuzz/cases/${target}/*)
  add_executable(replay_${target} ${source} fuzz/harness.c fuzz/replay.c)
  target_link_libraries(replay_${target} PRIVATE toyshift_static)
  add_test(NAME replay_${target} COMMAND replay_${target} ${cases})
endforeach()
