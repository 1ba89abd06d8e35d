/* The one place that chooses an instruction set for the kernels, which are the inner loops that
 * cmake/kernels.cmake compiles once for each set. All sets give the same bytes. */
#ifndef TS_ISA_H
#define TS_ISA_H

/* A processor that has AVX-512 has AVX2 too, so a folder with no kernels for the one uses those for
 * the other. */
typedef enum { TS_PORTABLE, TS_NEON, TS_AVX2, TS_AVX512 } ts_isa;

/* The set that the environment variable TOYSHIFT_KERNELS names, if this build and this processor
 * have it, and otherwise the widest that they have. */
ts_isa ts_choose_isa(void);

#endif
