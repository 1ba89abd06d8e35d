/* Two lanes to a vector, which the compiler takes apart if the machine has none. */
#include "plan/rounds/kernels/kernels.h"

typedef uint64_t lanes __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));

static TS_INLINE bool any(lanes v) {
    return v[0] | v[1];
}

static TS_INLINE ints least_if(ints test, ints a, ints b) {
    return a ^ ((a ^ b) & (b < a) & test >> 31);
}

static TS_INLINE lanes from_second(lanes a, lanes b) {
    return (lanes){a[1], b[0]};
}

static TS_INLINE lanes from_last(lanes a, lanes b) {
    return from_second(a, b);
}

#include "plan/rounds/kernels/all.h"

const ts_brick_kernels ts_portable_bricks = TS_BRICK_KERNELS;
