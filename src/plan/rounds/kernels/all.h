/* One set of kernels. The including file first defines:
 *
 *     lanes, ints           a vector of some lanes of a plane, and the same as signed words
 *     any(v)                whether a bit is set
 *     least_if(t, a, b)     each word of a, or that of b if it is less and that of t is negative
 *     from_second(a, b)     of the lanes of a and then b, a vector that begins with the second
 *     from_last(a, b)       one that begins with the last lane of a */
#include "plan/rounds/kernels/offers.h"
#include "plan/rounds/kernels/push.h"
#include "plan/rounds/kernels/words.h"

#define TS_BRICK_KERNELS                                                                           \
    {                                                                                              \
        admit, find_sinks, spread, find_offer, take_offer, settle, push, surround, keep_mates,     \
            mirror_mates                                                                           \
    }
