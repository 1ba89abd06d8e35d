cmake_minimum_required(VERSION 3.21)

# The header holds the one version number; the Python build reads it from there too.
file(STRINGS include/toyshift.h version_line REGEX "^#define TOYSHIFT_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(toyshift VERSION ${version} LANGUAGES C
        DESCRIPTION "The fewest moves that rearrange identical toys on a grid")

option(TOYSHIFT_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(TOYSHIFT_TESTS "Build the tests (needs cmocka)" OFF)
option(TOYSHIFT_PEERS "Build the programs that use LEMON" OFF)
option(TOYSHIFT_FUZZ "Build the fuzzers (needs Clang)" OFF)
option(TOYSHIFT_WERROR "Treat warnings as errors" "$ENV{TOYSHIFT_WERROR}")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wstrict-prototypes>"
    -Wno-missing-field-initializers "$<$<BOOL:${TOYSHIFT_WERROR}>:-Werror>")
  # Fused multiply-adds and the x87's long registers round differently, which would let a lab's
  # figures choose different plans on different machines.
  add_compile_options(-ffp-contract=off)
  include(CheckSymbolExists)
  check_symbol_exists(__i386__ stddef.h TOYSHIFT_I386)
  if(TOYSHIFT_I386)
    add_compile_options(-msse2 -mfpmath=sse)
  endif()
endif()
include(GNUInstallDirs)

# ---- The library ----

file(GLOB page_files CONFIGURE_DEPENDS src/draw/page/*.html src/draw/page/*.css src/draw/page/*.js
     cmake/*_page.cmake)
add_custom_command(
  OUTPUT generated/page_files.h
  COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/src/draw/page
          -DOUTPUT=generated/page_files.h -P ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  DEPENDS ${page_files}
  VERBATIM)
add_custom_target(toyshift_page DEPENDS generated/page_files.h)

# Each folder lists its own sources. The tests link these objects, so that they can lower limits.
add_library(toyshift_objects OBJECT)
add_dependencies(toyshift_objects toyshift_page)
target_include_directories(toyshift_objects PUBLIC include src PRIVATE ${PROJECT_BINARY_DIR}/generated)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(toyshift_objects PRIVATE -fno-lto -ffunction-sections -fdata-sections)
endif()
foreach(folder base board text input search flow plan verify formats draw api)
  add_subdirectory(src/${folder})
endforeach()

function(toyshift_library name type)
  add_library(${name} ${type} $<TARGET_OBJECTS:toyshift_objects>)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME toyshift)
endfunction()

toyshift_library(toyshift_static STATIC)
# An archive ignores visibility. Joining its objects lets it, too, export only the public names.
# The compiler does the joining, because only its flags say which machine the objects are for.
# --unique keeps apart the sections of static functions that share a name.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND flags ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET})
  endif()
  add_custom_command(TARGET toyshift_static POST_BUILD
    COMMAND ${CMAKE_C_COMPILER} ${flags} -fno-sanitize=all -nostdlib -r -o toyshift.o
            -Wl,--unique -Wl,--whole-archive $<TARGET_FILE:toyshift_static> -Wl,--no-whole-archive
    COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=ts_* toyshift.o
    COMMAND ${CMAKE_COMMAND} -E rm $<TARGET_FILE:toyshift_static>
    COMMAND ${CMAKE_AR} rcs $<TARGET_FILE:toyshift_static> toyshift.o
    VERBATIM)
  # Each function has a section of its own, so a program keeps only those that it reaches.
  target_link_options(toyshift_static INTERFACE LINKER:--gc-sections)
endif()
add_library(toyshift::static ALIAS toyshift_static)
if(TOYSHIFT_INSTALL OR BUILD_SHARED_LIBS)
  toyshift_library(toyshift_shared SHARED)
  set_target_properties(toyshift_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(WIN32)
    # The objects serve the static library too, so a list marks the exports, not the source.
    file(READ include/toyshift.h header)
    string(REGEX MATCHALL "\nTOYSHIFT_API[^(]*" declarations "${header}")
    list(TRANSFORM declarations REPLACE "^.*[ *\n](toyshift_[a-z_]+)$" "\\1\n")
    string(CONCAT exports "EXPORTS\n" ${declarations})
    file(CONFIGURE OUTPUT toyshift.def CONTENT "${exports}")
    target_sources(toyshift_shared PRIVATE ${PROJECT_BINARY_DIR}/toyshift.def)
  endif()
  add_library(toyshift::toyshift ALIAS toyshift_shared)
else()
  add_library(toyshift::toyshift ALIAS toyshift_static)
endif()

# ---- The command ----

find_package(Threads REQUIRED)
add_executable(toyshift_command)
add_subdirectory(cli)
set_target_properties(toyshift_command PROPERTIES OUTPUT_NAME toyshift)
target_compile_definitions(toyshift_command PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(toyshift_command PRIVATE toyshift_static Threads::Threads)
if(MINGW)
  target_link_options(toyshift_command PRIVATE -static)
  enable_language(RC)
  target_sources(toyshift_command PRIVATE cli/windows.rc)
  set_source_files_properties(cli/windows.rc PROPERTIES
                              OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/cli/windows.manifest)
endif()
if(CMAKE_CROSSCOMPILING_EMULATOR AND PROJECT_IS_TOP_LEVEL)
  # A script that stands for the command on the machine that built it.
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT launch
       CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:toyshift_command>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

if(SKBUILD)
  add_subdirectory(python)
elseif(TOYSHIFT_INSTALL)
  include(cmake/install.cmake)
endif()
if(TOYSHIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TOYSHIFT_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(TOYSHIFT_PEERS)
  add_subdirectory(bench)
endif()
