/* Two lanes to a vector. */
#include "plan/rounds/kernels/kernels.h"

#ifdef __ARM_NEON
#include <arm_neon.h>

typedef uint64_t lanes __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));

static TS_INLINE bool any(lanes v) {
    return vmaxvq_u32((uint32x4_t)v) != 0;
}

static TS_INLINE ints least_if(ints test, ints a, ints b) {
    return a ^ ((a ^ (ints)vminq_s32((int32x4_t)a, (int32x4_t)b)) & test >> 31);
}

static TS_INLINE lanes from_second(lanes a, lanes b) {
    return (lanes)vextq_u64((uint64x2_t)a, (uint64x2_t)b, 1);
}

static TS_INLINE lanes from_last(lanes a, lanes b) {
    return from_second(a, b);
}

#include "plan/rounds/kernels/all.h"

const ts_brick_kernels ts_neon_bricks = TS_BRICK_KERNELS;
#endif
