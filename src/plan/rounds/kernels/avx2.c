/* Four lanes to a vector. */
#include "plan/rounds/kernels/kernels.h"

#ifdef __AVX2__
#include <immintrin.h>

typedef uint64_t lanes __attribute__((vector_size(32)));
typedef int32_t ints __attribute__((vector_size(32)));

static TS_INLINE bool any(lanes v) {
    return !_mm256_testz_si256((__m256i)v, (__m256i)v);
}

static TS_INLINE ints least_if(ints test, ints a, ints b) {
    const __m256i least = _mm256_min_epi32((__m256i)a, (__m256i)b);
    return (ints)_mm256_blendv_ps((__m256)a, (__m256)least, (__m256)test);
}

static TS_INLINE lanes from_second(lanes a, lanes b) {
    return (lanes)_mm256_permute4x64_epi64(_mm256_blend_epi32((__m256i)a, (__m256i)b, 0x03), 0x39);
}

static TS_INLINE lanes from_last(lanes a, lanes b) {
    return (lanes)_mm256_permute4x64_epi64(_mm256_blend_epi32((__m256i)a, (__m256i)b, 0x3F), 0x93);
}

#include "plan/rounds/kernels/all.h"

const ts_brick_kernels ts_avx2_bricks = TS_BRICK_KERNELS;
#endif
