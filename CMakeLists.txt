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
option(TOYSHIFT_WERROR "Treat warnings as errors" OFF)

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
endif()
include(GNUInstallDirs)

# ---- The library ----

file(GLOB page_files CONFIGURE_DEPENDS src/write/page/*.html src/write/page/*.css src/write/page/*.js)
add_custom_command(
  OUTPUT generated/page_files.h
  COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/src/write/page
          -DOUTPUT=generated/page_files.h -P ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  DEPENDS ${page_files} cmake/embed_page.cmake
  VERBATIM)
add_custom_target(toyshift_page DEPENDS generated/page_files.h)

# One translation unit: see TS_PRIVATE in src/base/base.h.
file(GLOB library_sources CONFIGURE_DEPENDS src/*/*.c)
function(toyshift_library name type)
  add_library(${name} ${type} ${library_sources})
  add_dependencies(${name} toyshift_page)
  target_compile_definitions(${name} PRIVATE TS_PRIVATE=static)
  target_include_directories(${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src ${PROJECT_BINARY_DIR}/generated)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME toyshift UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

toyshift_library(toyshift_static STATIC)
add_library(toyshift::static ALIAS toyshift_static)
if(TOYSHIFT_INSTALL OR BUILD_SHARED_LIBS)
  toyshift_library(toyshift_shared SHARED)
  set_target_properties(toyshift_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION 0 DEFINE_SYMBOL TOYSHIFT_BUILDING_DLL)
  add_library(toyshift::toyshift ALIAS toyshift_shared)
else()
  add_library(toyshift::toyshift ALIAS toyshift_static)
endif()

# ---- The command ----

find_package(Threads REQUIRED)
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(toyshift_command ${command_sources})
set_target_properties(toyshift_command PROPERTIES OUTPUT_NAME toyshift)
target_compile_definitions(toyshift_command PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(toyshift_command PRIVATE toyshift_static Threads::Threads)
if(MINGW)
  target_link_options(toyshift_command PRIVATE -static)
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
