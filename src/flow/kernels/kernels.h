/* The solver's inner loops, compiled once for each instruction set.
 *
 * All sets share one source, in the headers that all.h lists. A set's own file says only how wide a
 * vector is; the compiler does the rest. It is all integer arithmetic in a fixed order, so every
 * set gives the same bytes. */
#ifndef TS_KERNELS_H
#define TS_KERNELS_H

#include "flow/forest.h"

/* The targets of an assignment, with every length in the units of assignment.c. */
typedef struct {
    int32_t count; /* a multiple of TS_TARGET_GROUP */
    int32_t *row, *col;
    int32_t *potential; /* the dual value, added to every way into the target */
    int32_t *distance;  /* of the shortest way so far; -1 once it is final */
    int32_t *toy;       /* the last toy on that way */
} ts_targets;

enum { TS_TARGET_GROUP = 16 };

typedef struct {
    const char *name;

    /* Grows the forest along admissible arcs, until it stalls or no more tiles are waiting. */
    void (*spread)(ts_forest *forest);
    /* Moves each excess in the forest toward its sink, as far as the arcs allow. */
    void (*push)(ts_forest *forest);

    /* Adds `amount` to the heights of some cells of a tile. The arcs are the caller's business. */
    void (*lift)(const ts_grid *grid, const ts_tile *tile, uint64_t cells, int32_t amount);
    /* Of some cells of a tile, the least depth that is `from` or more; or -1. A cell's depth is its
     * height times -`sign`. */
    int32_t (*least_depth)(const ts_grid *grid, const ts_tile *tile, uint64_t cells, int32_t sign,
                           int32_t from);
    /* The cells of a tile that have this height. Bits past the rim are meaningless. */
    uint64_t (*cells_at)(const ts_grid *grid, const ts_tile *tile, int32_t height);
    /* Marks the grid's admissible arcs and fills `marks`, as ts_tiles_build needs them. */
    void (*mark_cells)(ts_grid *grid, uint8_t *marks);

    /* The two halves of a warm start. The second returns how many toys are out of balance. */
    void (*refine_heights)(ts_grid *grid, const ts_grid *coarse);
    ts_total (*refine_flow)(ts_grid *grid, const ts_grid *coarse);

    /* Relaxes the arcs from one toy to all targets; returns the least distance that is not final.
     */
    int32_t (*relax)(const ts_targets *targets, int32_t toy, toyshift_cell place, int32_t distance);
} ts_kernels;

extern const ts_kernels ts_portable_kernels, ts_avx2_kernels, ts_neon_kernels;

/* The set that TOYSHIFT_KERNELS names, if the machine has it, and otherwise the best that it has.
 */
const ts_kernels *ts_choose_kernels(void);

#endif
