# The time-expanded network and its waves.
target_sources(toyshift_objects PRIVATE
  check.c
  expand.c
  matching.c
  network.c
  proof.c
  push.c
  queue.c
  relabel.c
  waves.c
)

include(${PROJECT_SOURCE_DIR}/cmake/kernels.cmake)
set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/base/isa.c TARGET_DIRECTORY toyshift_objects APPEND
             PROPERTY COMPILE_DEFINITIONS
             $<IF:$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>,TS_HAS_AVX2,>)
