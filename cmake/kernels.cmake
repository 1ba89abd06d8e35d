# Kernels are inner loops that are compiled once for each instruction set. Only a set's own files may
# use its instructions, and src/base/isa.c asks the processor before any of them runs.
include_guard(GLOBAL)

# toyshift_add_kernels(SET CHOOSER SOURCE...) adds the sources, compiled for the set, if this build
# has it. TS_HAS_<SET> is then defined in the chooser, which is the source that refers to them.
function(toyshift_add_kernels set chooser)
  if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR MSVC OR CMAKE_OSX_ARCHITECTURES)
    return()
  endif()
  if(set MATCHES "^avx" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
    set(options -mavx2 -mbmi -mbmi2)
    if(set STREQUAL "avx512")
      list(APPEND options -mavx512f -mavx512dq)
    endif()
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # GCC does not align the stack for wide vectors on Windows.
      list(APPEND options -Wa,-muse-unaligned-vector-move)
    endif()
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY toyshift_objects APPEND
                 PROPERTY COMPILE_OPTIONS ${options})
  elseif(NOT (set STREQUAL "neon" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$"))
    return()
  endif()
  string(TOUPPER ${set} upper)
  target_sources(toyshift_objects PRIVATE ${ARGN})
  set_property(SOURCE ${chooser} ${PROJECT_SOURCE_DIR}/src/base/isa.c
               TARGET_DIRECTORY toyshift_objects APPEND PROPERTY COMPILE_DEFINITIONS TS_HAS_${upper})
endfunction()

target_sources(toyshift_objects PRIVATE ${PROJECT_SOURCE_DIR}/src/base/isa.c)
