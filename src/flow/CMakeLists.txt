target_sources(toyshift_objects PRIVATE assignment.c)

# The other sources are compiled at both widths of amount.h: as they are, and through a file in the
# build's folder that defines TS_WIDE.
set(sources check.c flow.c grid.c heights.c kernels/choose.c kernels/portable.c line.c multigrid.c
            relabel.c scaling.c split.c tiles.c wave.c)
set(wide ${CMAKE_CURRENT_BINARY_DIR}/wide)
foreach(source IN LISTS sources ITEMS kernels/avx2.c kernels/neon.c)
  file(CONFIGURE OUTPUT ${wide}/${source} CONTENT "#define TS_WIDE\n#include \"flow/${source}\"\n")
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/kernels.cmake)
foreach(folder ${CMAKE_CURRENT_SOURCE_DIR} ${wide})
  list(TRANSFORM sources PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  target_sources(toyshift_objects PRIVATE ${paths})
  toyshift_add_kernels(avx2 ${folder}/kernels/choose.c ${folder}/kernels/avx2.c)
  toyshift_add_kernels(neon ${folder}/kernels/choose.c ${folder}/kernels/neon.c)
endforeach()
