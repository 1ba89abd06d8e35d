#include "base/isa.h"
#include "flow/kernels/kernels.h"

/* There is no set for AVX-512: the solver's time goes to branches and to memory. */
const ts_kernels *ts_choose_kernels(void) {
    switch (ts_choose_isa()) {
#if defined(TS_HAS_AVX2)
    case TS_AVX512:
    case TS_AVX2:
        return &ts_avx2_kernels;
#elif defined(TS_HAS_NEON)
    case TS_NEON:
        return &ts_neon_kernels;
#endif
    default:
        return &ts_portable_kernels;
    }
}
