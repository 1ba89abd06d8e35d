/* A *ferry* is one hold that takes spare toys of one line to holes of another. It goes straight
 * towards the holes, spreads to their places on some free line, and goes on. Where toys are in the
 * way, it keeps to the lanes beside the holes, and steps in at the end.
 *
 * The lines farthest from the spare toys are filled first, so as not to bar the way. Each takes the
 * ferries that promise the most toys for their cost and have a free route, unless even the first
 * promises no more than fetching the toys one by one. */
#include "plan/tweezers/parts.h"

#include <float.h>
#include <stdlib.h>

typedef struct {
    ts_simulation *sim;
    ts_batch *batch;
    const ts_sites *sites;
    int axis;
    int32_t *spares;       /* for each line, how many */
    int32_t *tried;        /* for each line, the last attempt in which it was the source */
    int32_t *toys, *holes; /* the places of a ferry's toys at its start, and at its end */
    int32_t count, attempt;
} ferry;

/* Where the ferry's tones are: on these places, each moved on by `offset`. */
typedef struct {
    const int32_t *places;
    int32_t offset;
} spread;

/* Lists the spare toys of a line, or its holes, but none within `spacing` of the last. */
static int32_t list_places(const ferry *f, int32_t line, bool holes, int32_t spacing,
                           int32_t *places) {
    const ts_simulation *sim = f->sim;
    int32_t count = 0;
    const int32_t first = ts_cell_on(sim, f->axis, line, 0), stride = sim->stride[f->axis];
    const int32_t *at = f->sites->at[f->axis], *toys = sim->toys + first;
    const uint8_t *cells = sim->board->cells + first;
    for (const int32_t *end = at + f->sites->count[f->axis]; at < end; at++) {
        const int32_t cell = *at * stride;
        places[count] = *at;
        count += (ts_needs_toy(cells[cell]) == holes) & (!toys[cell] == holes) &
                 (count == 0 || *at - places[count - 1] >= spacing);
    }
    ts_search_work(f->sim, sim->length[f->axis]);
    return count;
}

/* Keeps `count` of the `many` places, each near its partner among the `few`. */
static void keep_nearest(int32_t *places, int32_t many, const int32_t *few, int32_t count) {
    for (int32_t i = 0, at = 0; i < count; i++, at++) {
        while (many - at > count - i && abs(places[at + 1] - few[i]) < abs(places[at] - few[i]))
            at++;
        places[i] = places[at];
    }
}

static bool is_free(const ferry *f, int32_t line, spread tones) {
    const ts_simulation *sim = f->sim;
    if (line < 0 || line >= sim->length[!f->axis] || tones.places[0] + tones.offset < 0 ||
        tones.places[f->count - 1] + tones.offset >= sim->length[f->axis])
        return false;
    for (int32_t i = 0; i < f->count; i++) {
        const int32_t cell = ts_cell_on(sim, f->axis, line, tones.places[i] + tones.offset);
        if (sim->toys[cell] || sim->board->cells[cell] & TOYSHIFT_WALL)
            return false;
    }
    return true;
}

/* How far the tones can go from `line` towards `goal`. */
static int32_t farthest(const ferry *f, int32_t line, int32_t goal, spread tones) {
    const int32_t step = ts_sign(goal - line), start = line;
    while (line != goal && is_free(f, line + step, tones))
        line += step;
    ts_search_work(f->sim, (int64_t)abs(line - start) * f->count);
    return line;
}

/* The motion along a line from one spread to another; it has no places if none travels. */
static ts_motion spreading(const ferry *f, int32_t line, spread from, spread to) {
    toyshift_tone *places = f->batch->places;
    bool travels = false;
    for (int32_t i = 0; i < f->count; i++) {
        places[i] = (toyshift_tone){from.places[i] + from.offset, to.places[i] + to.offset};
        travels |= places[i].from != places[i].to;
    }
    f->batch->lines[0] = (toyshift_tone){line, line};
    return (ts_motion){f->axis, {f->batch->lines, 1}, {places, travels ? f->count : 0}};
}

/* Goes from one line to another, and there changes its spread. */
static void play_leg(const ferry *f, toyshift_tone lines, spread from, spread to) {
    spreading(f, lines.from, from, from);
    if (lines.from != lines.to)
        ts_play(f->sim, (ts_motion){!f->axis, {f->batch->places, f->count}, {&lines, 1}});
    const ts_motion motion = spreading(f, lines.to, from, to);
    if (motion.places.count > 0)
        ts_play(f->sim, motion);
}

/* Plays the route, if it is free, that comes to the line `last` with its tones `offset` from the
 * holes. That line is the holes' own or the next. */
static bool try_route(const ferry *f, int32_t source, int32_t target, int32_t last,
                      int32_t offset) {
    const spread start = {f->toys, 0}, midway = {f->holes, offset}, end = {f->holes, 0};
    if (!is_free(f, last, midway) || !is_free(f, last, end))
        return false;
    const int32_t step = last < source ? -1 : 1, out = farthest(f, source, last, start);
    for (int32_t turn = farthest(f, last, source, midway); (out - turn) * step >= 0; turn += step) {
        ts_search_work(f->sim, f->sim->length[f->axis]);
        if (!ts_is_clear(f->sim, spreading(f, turn, start, midway)))
            continue;
        play_leg(f, (toyshift_tone){source, turn}, start, midway);
        play_leg(f, (toyshift_tone){turn, last}, midway, end);
        play_leg(f, (toyshift_tone){last, target}, end, end);
        return true;
    }
    return false;
}

static bool try_ferry(ferry *f, int32_t source, int32_t target) {
    const int32_t spacing = ts_spacing(&f->sim->lab);
    const int32_t toys = list_places(f, source, false, spacing, f->toys);
    const int32_t holes = list_places(f, target, true, spacing, f->holes);
    f->count = ts_min(ts_min(toys, holes), ts_most_places(&f->sim->lab, f->axis, 1));
    if (toys < holes)
        keep_nearest(f->holes, holes, f->toys, f->count);
    else
        keep_nearest(f->toys, toys, f->holes, f->count);
    const int32_t side = source < target ? -1 : 1;
    const int32_t offset = f->toys[f->count / 2] < f->holes[f->count / 2] ? -1 : 1;
    const int32_t routes[][2] = {{0, 0}, {side, 0}, {side, offset}};
    for (size_t i = 0; i < TS_COUNT(routes); i++)
        if (try_route(f, source, target, target + routes[i][0], routes[i][1])) {
            f->spares[source] -= f->count;
            return true;
        }
    return false;
}

/* The line not yet tried that promises the least cost for each toy, if below `least`; or -1. */
static int32_t choose_source(const ferry *f, int32_t target, int32_t holes, double least) {
    const ts_simulation *sim = f->sim;
    int32_t best = -1;
    for (int32_t i = 0; i < f->sites->count[!f->axis]; i++) {
        const int32_t line = f->sites->at[!f->axis][i];
        if (f->spares[line] == 0 || f->tried[line] == f->attempt)
            continue;
        /* Toys that are few, or few to choose from, have far to spread. Ignoring that makes
         * mending lose up to 19% more atoms. */
        const int32_t spreading = sim->length[f->axis] / (2 + f->spares[line]);
        const int32_t toys = ts_min(f->spares[line], holes);
        const double cost = ts_price(sim, 1, abs(line - target) + spreading, toys) / toys;
        if (cost < least) {
            best = line;
            least = cost;
        }
    }
    ts_search_work(f->sim, sim->length[!f->axis]);
    return best;
}

static void fill_line(ferry *f, int32_t target, double fetching) {
    const int32_t lines = f->sim->length[!f->axis];
    int32_t holes = list_places(f, target, true, 1, f->holes);
    int64_t tries = f->sim->env->limit[TS_FERRY_TRIES];
    f->attempt++;
    for (const int32_t at_first = holes; holes > 0 && tries > 0 && !f->sim->dropped;) {
        const int32_t source =
            choose_source(f, target, holes, holes < at_first ? DBL_MAX : fetching);
        if (source < 0)
            return;
        if (try_ferry(f, source, target)) {
            holes -= f->count;
            f->attempt++;
        } else {
            /* Whatever is in the way is likely to bar the lines beyond, too. */
            const int32_t away = ts_sign(source - target);
            f->tried[source] = f->attempt;
            for (int32_t line = source; away && line >= 0 && line < lines; line += away)
                f->tried[line] = f->attempt;
            tries--;
        }
    }
}

void ts_ferry(ts_scratch *scratch, int axis) {
    ts_pool pool = scratch->pool;
    ferry f = {
        .sim = scratch->sim, .batch = scratch->sites.batch, .sites = &scratch->sites, .axis = axis};
    f.spares = ts_borrow(&pool, f.sim->length[!axis]);
    f.tried = ts_borrow(&pool, f.sim->length[!axis]);
    f.toys = ts_borrow(&pool, f.sim->length[axis]);
    f.holes = ts_borrow(&pool, f.sim->length[axis]);
    const int32_t *lines = scratch->sites.at[!axis], count = scratch->sites.count[!axis];
    int64_t spares = 0, moment = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t line = lines[i];
        f.tried[line] = 0;
        f.spares[line] = list_places(&f, line, false, 1, f.toys);
        spares += f.spares[line];
        moment += (int64_t)line * f.spares[line];
    }
    for (int32_t low = 0, high = count - 1; low <= high && !f.sim->dropped;)
        fill_line(&f, lines[2 * moment > spares * (lines[low] + lines[high]) ? low++ : high--],
                  scratch->fetching);
    f.sim->dropped |= f.sim->steps == 0; /* the rest would be mere fetching */
}
