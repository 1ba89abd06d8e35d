/* Gives drawn boards their meaning: a puzzle, or a mask of traps. */
#ifndef TS_COMPOSE_H
#define TS_COMPOSE_H

#include "input/rows.h"

/* A board as it is drawn on a sheet. It stays valid while its rows stay where they are. */
typedef struct {
    const ts_sheet *sheet; /* NULL if there is no such board */
    size_t top, offset;    /* its first row, and the first of its cells, which lie together */
    int32_t height, width;
    bool beside; /* it shares its rows with the other board */
} ts_drawing;

typedef struct {
    ts_buffer cells;
    bool saw_toy; /* in any puzzle so far */
} ts_composer;

#define TS_UNEVEN_MARGIN "the rows differ in their leading blank cells; write 0 for an empty cell"

/* With no target, the start holds the whole puzzle. Memory comes from the start's source. */
toyshift_status ts_compose_puzzle(ts_composer *composer, const ts_drawing *start,
                                  const ts_drawing *target, toyshift_puzzle *puzzle);
toyshift_status ts_compose_traps(ts_composer *composer, const ts_drawing *board,
                                 toyshift_puzzle *mask);

#endif
