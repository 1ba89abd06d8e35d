#include "base/isa.h"
#include "plan/rounds/kernels/kernels.h"

const ts_brick_kernels *ts_choose_brick_kernels(void) {
    static const ts_brick_kernels *const sets[TS_AVX512 + 1] = {
        [TS_PORTABLE] = &ts_portable_bricks,
#ifdef TS_HAS_NEON
        [TS_NEON] = &ts_neon_bricks,
#endif
#ifdef TS_HAS_AVX2
        [TS_AVX2] = &ts_avx2_bricks,
#endif
#ifdef TS_HAS_AVX512
        [TS_AVX512] = &ts_avx512_bricks,
#endif
    };
    return sets[ts_choose_isa()];
}
