# The playground: one HTML file with the library inside it.
#
#   cmake -S playground -B build/wasm --toolchain wasm.cmake && cmake --build build/wasm

cmake_minimum_required(VERSION 3.21)
project(toyshift_playground LANGUAGES C)

set(PLAYGROUND_FILE ${PROJECT_BINARY_DIR}/../playground.html CACHE FILEPATH "Where the page goes")
set(CMAKE_C_STANDARD 11)
# The page is to load at once, so the code is compiled for size. Its inner loops are inlined anyway.
add_compile_options(-Oz -DNDEBUG -mbulk-memory)

# Only the command needs threads, and it is not built.
set(CMAKE_HAVE_LIBC_PTHREAD TRUE)
set(CMAKE_HAVE_PTHREAD_H TRUE)
add_subdirectory(.. library EXCLUDE_FROM_ALL)

add_executable(bridge bridge.c grades.c pairing.c $<TARGET_OBJECTS:toyshift_objects>)
add_dependencies(bridge toyshift_objects)
set_target_properties(bridge PROPERTIES SUFFIX .wasm)
target_include_directories(bridge PRIVATE ../include)
target_compile_options(bridge PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                       -Wno-missing-field-initializers $<$<BOOL:${TOYSHIFT_WERROR}>:-Werror>)
set(exports malloc free bridge_read bridge_deal bridge_pair bridge_begin bridge_set bridge_solve
            bridge_write)
list(TRANSFORM exports PREPEND LINKER:--export=)
# Below 2 GiB, no address looks negative to JavaScript. A stack that comes first cannot overflow
# into the data.
target_link_options(bridge PRIVATE -mexec-model=reactor ${exports}
  LINKER:--import-undefined,--strip-all,--max-memory=2147483648,--stack-first,-z,stack-size=1048576)

file(GLOB sources CONFIGURE_DEPENDS *.html *.css *.js ../src/draw/page/*)
add_custom_command(
  OUTPUT ${PLAYGROUND_FILE}
  COMMAND ${CMAKE_COMMAND} -DWASM=$<TARGET_FILE:bridge> -DOUTPUT=${PLAYGROUND_FILE}
          -P ${PROJECT_SOURCE_DIR}/join.cmake
  DEPENDS bridge ${sources} join.cmake ../cmake/join_page.cmake
  VERBATIM)
add_custom_target(playground ALL DEPENDS ${PLAYGROUND_FILE})
