target_sources(toyshift_objects PRIVATE assignment.c)

# Adds a source at both widths of amount.h, and sets `twins` to the two files.
function(toyshift_both_widths source)
  set(wide ${CMAKE_CURRENT_BINARY_DIR}/wide/${source})
  file(CONFIGURE OUTPUT ${wide} CONTENT "#define TS_WIDE\n#include \"flow/${source}\"\n")
  target_sources(toyshift_objects PRIVATE ${source} ${wide})
  set(twins ${source} ${wide} PARENT_SCOPE)
endfunction()

foreach(name check flow grid heights kernels/portable line multigrid relabel scaling split tiles wave)
  toyshift_both_widths(${name}.c)
endforeach()
toyshift_both_widths(kernels/choose.c)
set(choosers ${twins})

# Only a kernel's own file may use its instructions; kernels/choose.c asks the processor first.
function(toyshift_kernels name)
  string(TOUPPER ${name} upper)
  toyshift_both_widths(kernels/${name}.c)
  set_property(SOURCE ${twins} TARGET_DIRECTORY toyshift_objects PROPERTY COMPILE_OPTIONS ${ARGN})
  set_property(SOURCE ${choosers} TARGET_DIRECTORY toyshift_objects APPEND
               PROPERTY COMPILE_DEFINITIONS TS_HAS_${upper})
endfunction()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC AND NOT CMAKE_OSX_ARCHITECTURES)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
    set(x86 -mavx2 -mbmi -mbmi2)
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # GCC does not align the stack for wide vectors on Windows.
      list(APPEND x86 -Wa,-muse-unaligned-vector-move)
    endif()
    toyshift_kernels(avx2 ${x86})
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    toyshift_kernels(neon)
  endif()
endif()
