/* The one place that cuts a motion into steps that the hardware allows.
 *
 * Lines do not meet, so they can be grouped at will. Within a group the foremost places go first,
 * and a place waits for any whose toys it would run into. With a spacing of 2:
 *
 *     a . b c . .      a and c go together, one cell to the right. b is too near to c, and
 *     . a b . c .      goes in a second step. Had a to go two cells, it would wait for b.
 */
#include "plan/tweezers/simulation.h"

#include <stdlib.h>
#include <string.h>

static bool are_apart(const ts_lab *lab, toyshift_tone a, toyshift_tone b) {
    return ts_min(abs(a.from - b.from), abs(a.to - b.to)) >= ts_spacing(lab);
}

static bool are_spaced(const ts_lab *lab, ts_tones tones) {
    for (int32_t i = 1; ts_spacing(lab) > 1 && i < tones.count; i++)
        if (!are_apart(lab, tones.tones[i - 1], tones.tones[i]))
            return false;
    return true;
}

bool ts_fits(const ts_lab *lab, ts_motion motion) {
    return motion.lines.count <= lab->max_tones[motion.axis] &&
           motion.places.count <= ts_most_places(lab, motion.axis, motion.lines.count) &&
           are_spaced(lab, motion.lines) && are_spaced(lab, motion.places);
}

static int32_t divide_up(int32_t a, int32_t b) {
    return (ts_max(a, 1) - 1) / b + 1;
}

/* Under a limit on traps, square pieces carry the most of a thin pattern, and as much of a dense.
 */
static int32_t lines_per_piece(const ts_lab *lab, int axis, int32_t lines, int32_t places) {
    int32_t most = lab->max_traps / ts_clamp(places, 1, lab->max_tones[!axis]);
    while (most < lines && most + 1 <= lab->max_traps / (most + 1))
        most++;
    return ts_clamp(lines, 1, ts_min(most, lab->max_tones[axis]));
}

double ts_count_pieces(const ts_lab *lab, int axis, int32_t lines, int32_t places, int32_t pitch) {
    const int32_t stride = divide_up(ts_spacing(lab), ts_max(pitch, 1));
    const int32_t group = lines_per_piece(lab, axis, divide_up(lines, stride), places);
    return (double)divide_up(lines, group) *
           divide_up(places, ts_min(divide_up(places, stride), ts_most_places(lab, axis, group)));
}

/* Copies the tones of `tones`, which run along `axis`, that cross a toy on one of `others`. */
static ts_tones keep_loaded(const ts_simulation *sim, int axis, ts_tones tones, ts_tones others,
                            toyshift_tone *kept) {
    int32_t count = 0;
    for (int32_t i = 0; i < tones.count; i++) {
        int32_t j = 0;
        while (j < others.count &&
               !sim->toys[ts_cell_on(sim, axis, others.tones[j].from, tones.tones[i].from)])
            j++;
        if (j < others.count)
            kept[count++] = tones.tones[i];
    }
    return (ts_tones){kept, count};
}

/* Tones that are still to be played: those that go forward, the foremost first, and then the others
 * in rising order. */
typedef struct {
    toyshift_tone *first, *end;
} queue;

/* Takes up to `most` tones that can go together, and writes them to `piece` in rising order. Those
 * that go forward are at first kept in `taken`. */
static ts_tones take_piece(const ts_simulation *sim, queue *q, int32_t most, toyshift_tone *piece) {
    toyshift_tone *const taken = sim->loaded, *next = q->first, *waiting = q->first;
    int32_t forward = 0, count = 0;
    /* Giving up after a run of tones that must wait keeps the time linear in a long line. */
    const int64_t most_waits = sim->env->limit[TS_CUT_WAITS];
    for (int64_t waits = 0; next < q->end && forward + count < most && waits <= most_waits;
         next++) {
        const toyshift_tone tone = *next;
        while (tone.to <= tone.from && forward > 0 && taken[forward - 1].from < tone.from)
            piece[count++] = taken[--forward];
        const int32_t nearest = waiting > q->first ? waiting[-1].from : -1;
        const bool must_wait =
            (nearest >= ts_min(tone.from, tone.to) && nearest <= ts_max(tone.from, tone.to)) ||
            (forward > 0 && !are_apart(&sim->lab, taken[forward - 1], tone)) ||
            (count > 0 && !are_apart(&sim->lab, piece[count - 1], tone));
        waits = must_wait ? waits + 1 : 0;
        if (must_wait)
            *waiting++ = tone;
        else if (tone.to > tone.from)
            taken[forward++] = tone;
        else
            piece[count++] = tone;
    }
    while (forward > 0)
        piece[count++] = taken[--forward];
    memmove(q->first + count, q->first, (size_t)(waiting - q->first) * sizeof *next);
    q->first += count;
    return (ts_tones){piece, count};
}

static void play_group(ts_simulation *sim, int axis, ts_tones group, ts_tones all_places) {
    const ts_tones loaded = keep_loaded(sim, axis, all_places, group, sim->loaded);
    queue q = {sim->queue[1], sim->queue[1]};
    for (int32_t i = loaded.count; i-- > 0;)
        if (loaded.tones[i].to > loaded.tones[i].from)
            *q.end++ = loaded.tones[i];
    for (int32_t i = 0; i < loaded.count; i++)
        if (loaded.tones[i].to < loaded.tones[i].from)
            *q.end++ = loaded.tones[i];
    const int32_t most = ts_most_places(&sim->lab, axis, group.count);
    while (q.first < q.end && !sim->dropped) {
        const ts_tones places = take_piece(sim, &q, most, sim->piece[1]);
        ts_play(sim,
                (ts_motion){axis, keep_loaded(sim, !axis, group, places, sim->loaded), places});
    }
}

void ts_play_cut(ts_simulation *sim, ts_motion motion) {
    if (ts_fits(&sim->lab, motion)) {
        ts_play(sim, motion);
        return;
    }
    const int32_t most =
        lines_per_piece(&sim->lab, motion.axis, motion.lines.count, motion.places.count);
    queue q = {sim->queue[0], sim->queue[0] + motion.lines.count};
    memcpy(q.first, motion.lines.tones, (size_t)motion.lines.count * sizeof *q.first);
    while (q.first < q.end && !sim->dropped)
        play_group(sim, motion.axis, take_piece(sim, &q, most, sim->piece[0]), motion.places);
}
