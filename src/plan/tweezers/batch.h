/* Plays the compactions of many lines in few steps.
 *
 * A *compaction* moves some toys of one line, in order, over cells that are otherwise empty and
 * onto traps. Lines can share a step if their tones agree, and the tones of each meet nothing in
 * the others. Sharing is greedy, and linear in the cells swept for a fixed SHARE_TRIES. */
#ifndef TS_BATCH_H
#define TS_BATCH_H

#include "plan/tweezers/simulation.h"

typedef struct {
    int32_t line;
    int32_t first, count; /* of its tones */
    bool played;
} ts_compaction;

typedef struct {
    ts_simulation *sim;
    int axis;
    ts_compaction *compactions;
    toyshift_tone *tones;
    int32_t count, tone_count;
    uint8_t *moving; /* for each cell, whether its toy is in one of the compactions */
    toyshift_tone *lines, *places, *merged; /* of the step that is being put together */
} ts_batch;

void ts_batch_take(ts_batch *batch, ts_arena *arena, ts_simulation *sim);

/* Adds the tones that take the k-th of `from` to the k-th of `to`, for those that differ. Lines
 * must come in rising order, and so must the places of a line. */
void ts_add_compaction(ts_batch *batch, int32_t line, const int32_t *from, const int32_t *to,
                       int32_t count);

static inline void ts_add_tone(ts_batch *batch, int32_t line, int32_t from, int32_t to) {
    ts_add_compaction(batch, line, &from, &to, 1);
}

/* Plays the tones that have been added, and forgets them. */
void ts_play_batch(ts_batch *batch, int axis);

#endif
