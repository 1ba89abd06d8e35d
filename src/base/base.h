/* Small things that every part of the library uses. */
#ifndef TS_BASE_H
#define TS_BASE_H

#include "toyshift.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

/* Debug and sanitizer builds assert the invariants, also where that takes a pass over the board. */
#ifdef NDEBUG
enum { TS_CHECKING = 0 };
#else
enum { TS_CHECKING = 1 };
#endif

#if defined(__MINGW32__)
#define TS_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define TS_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define TS_PRINTF(text, first)
#endif

/* For the solver's inner loops, where a constant argument must fold away. */
#ifdef __GNUC__
#define TS_INLINE inline __attribute__((always_inline))
#define TS_UNROLL _Pragma("GCC unroll 8")
#define TS_PREFETCH(address) __builtin_prefetch(address)
#else
#define TS_INLINE inline
#define TS_UNROLL
#define TS_PREFETCH(address) (void)(address)
#endif

/* Returns from the calling function unless the call gives TOYSHIFT_OK. */
#define TS_TRY(call)                                                                               \
    do {                                                                                           \
        toyshift_status ts_outcome = (call);                                                       \
        if (ts_outcome != TOYSHIFT_OK)                                                             \
            return ts_outcome;                                                                     \
    } while (0)

#define TS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline int32_t ts_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int64_t ts_max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t ts_min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int32_t ts_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t ts_clamp(int32_t value, int32_t low, int32_t high) {
    return ts_max(low, ts_min(value, high));
}

static inline int32_t ts_sign(int32_t a) {
    return (a > 0) - (a < 0);
}

static inline const char *ts_plural(int64_t count) {
    return count == 1 ? "" : "s";
}

/* The index of the lowest set bit; there must be one. */
static inline int ts_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int index = 0;
    for (; !(bits & 1); bits >>= 1)
        index++;
    return index;
#endif
}

#endif
