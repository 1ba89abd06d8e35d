/* The inner loop of an assignment. Each target is one lane of a vector. */
#ifndef TS_KERNELS_RELAX_H
#define TS_KERNELS_RELAX_H

#include "flow/kernels/kernels.h"
#include "flow/kernels/loops.h"

#include <stdlib.h>

/* A final distance of -1 is too small to shorten, and as an unsigned number too large to choose. */
static int32_t relax(const ts_targets *shared, int32_t toy, toyshift_cell place, int32_t distance) {
    const ts_targets t = *shared;
    uint32_t least = UINT32_MAX;
    TS_INDEPENDENT
    for (int32_t i = 0; i < (t.count & -TS_TARGET_GROUP); i++) {
        const int32_t way =
            distance + abs(t.row[i] - place.row) + abs(t.col[i] - place.col) + t.potential[i];
        const int32_t shorter = -(way < t.distance[i]), shortest = ts_min(way, t.distance[i]);
        t.toy[i] = (toy & shorter) | (t.toy[i] & ~shorter);
        t.distance[i] = shortest;
        least = (uint32_t)shortest < least ? (uint32_t)shortest : least;
    }
    return (int32_t)least;
}

#endif
