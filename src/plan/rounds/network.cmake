# The time-expanded network and its waves.
target_sources(toyshift_objects PRIVATE
  check.c
  expand.c
  kernels/choose.c
  kernels/portable.c
  matching.c
  network.c
  proof.c
  push.c
  queue.c
  relabel.c
  waves.c
)

include(${PROJECT_SOURCE_DIR}/cmake/kernels.cmake)
foreach(set avx2 avx512 neon)
  toyshift_add_kernels(${set} kernels/choose.c kernels/${set}.c)
endforeach()
