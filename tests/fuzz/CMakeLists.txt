# Configure with -fsanitize=fuzzer-no-link in CMAKE_C_FLAGS, so that the library gives coverage.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} harness.c)
  target_link_libraries(${name} PRIVATE toyshift_static)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
