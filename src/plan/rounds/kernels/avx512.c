/* A whole plane to a vector. */
#include "plan/rounds/kernels/kernels.h"

#ifdef __AVX512F__
#include <immintrin.h>

typedef uint64_t lanes __attribute__((vector_size(64)));
typedef int32_t ints __attribute__((vector_size(64)));

static TS_INLINE bool any(lanes v) {
    return _mm512_test_epi64_mask((__m512i)v, (__m512i)v) != 0;
}

static TS_INLINE ints least_if(ints test, ints a, ints b) {
    return (ints)_mm512_mask_min_epi32((__m512i)a, _mm512_movepi32_mask((__m512i)test), (__m512i)a,
                                       (__m512i)b);
}

static TS_INLINE lanes from_second(lanes a, lanes b) {
    return (lanes)_mm512_alignr_epi64((__m512i)b, (__m512i)a, 1);
}

static TS_INLINE lanes from_last(lanes a, lanes b) {
    return (lanes)_mm512_alignr_epi64((__m512i)b, (__m512i)a, 7);
}

#include "plan/rounds/kernels/all.h"

const ts_brick_kernels ts_avx512_bricks = TS_BRICK_KERNELS;
#endif
