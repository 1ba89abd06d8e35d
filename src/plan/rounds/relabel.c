/* The search of a wave. It goes level by level, and kernels/spread.h does the work of each.
 *
 * With potentials it is Dijkstra's search. When it stalls, the potentials of all that it has seen
 * change together, by just enough to make an arc to an unseen node admissible. A brick only learns
 * of that when it is next needed, so a stall takes time for the search's boundary alone. */
#include "plan/rounds/kernels/kernels.h"

#include <string.h>

/* The offer of a brick on the boundary, if more has been seen in it or beside it since. */
enum { STALE = -1 };

/* What the meter is charged for a visit to a brick. */
enum { VISIT_WORK = 10 };

/* A brick's offer is for the arcs of its leaving nodes. */
static void mark_stale(ts_waves *waves, int32_t index) {
    if (index && !waves->notes[index].offer)
        waves->boundary.bricks[waves->boundary.count++] = index;
    waves->notes[index].offer = STALE;
}

static void extend_boundary(const ts_network *network, ts_waves *waves) {
    for (int32_t i = 0; i < waves->visited.count; i++) {
        const int32_t index = waves->visited.bricks[i];
        waves->notes[index].visited = false;
        mark_stale(waves, index);
        for (int arc = 0; arc < TS_ARCS; arc++)
            if (arc != TS_WAIT)
                mark_stale(waves, ts_beside(&network->bricks[index], TS_ENTERING, arc));
    }
    waves->visited.count = 0;
}

/* Takes up the least distance on offer, if there is any. */
static toyshift_status go_further(ts_network *network, ts_waves *waves) {
    extend_boundary(network, waves);
    int32_t *boundary = waves->boundary.bricks, kept = 0, least = INT32_MAX;
    for (int32_t i = 0; i < waves->boundary.count; i++) {
        ts_brick_note *note = &waves->notes[boundary[i]];
        if (note->offer == STALE) {
            note->offer = network->kernels->find_offer(network, waves, boundary[i]);
            TS_TRY(ts_spend(network->meter, TS_BRICK_WORK));
        }
        if (note->offer) {
            boundary[kept++] = boundary[i];
            least = ts_min(least, note->offer);
        }
    }
    waves->boundary.count = kept;
    if (kept == 0)
        return TOYSHIFT_OK;
    waves->distance = least;
    for (int32_t i = 0; i < kept; i++)
        if (waves->notes[boundary[i]].offer == least) {
            network->kernels->take_offer(network, waves, boundary[i]);
            waves->notes[boundary[i]].offer = STALE;
            TS_TRY(ts_spend(network->meter, (int64_t)2 * TS_BRICK_WORK));
        }
    return ts_spend_on_pass(network->meter, kept);
}

static toyshift_status settle_potentials(ts_network *network, ts_waves *waves) {
    for (int32_t index = 1; index < network->brick_end; index++) {
        network->kernels->settle(network, waves, index);
        TS_TRY(ts_spend(network->meter, waves->notes[index].opened * TS_BRICK_WORK));
    }
    network->ground += waves->active == TS_LEAVING ? -waves->distance : waves->distance;
    return TOYSHIFT_OK;
}

static toyshift_status begin_search(ts_network *network, ts_waves *waves) {
    memset(waves->notes, 0, (size_t)network->brick_end * sizeof *waves->notes);
    waves->queue[0].count = waves->queue[1].count = 0;
    waves->visited.count = waves->boundary.count = 0;
    waves->level = waves->deepest = waves->distance = 0;
    waves->visits = 0;
    network->kernels->find_sinks(network, waves);
    return ts_spend(network->meter, (int64_t)2 * network->brick_end);
}

/* Active nodes that get in each other's way need labels beyond their own, to go round by. */
toyshift_status ts_relabel_network(ts_network *network, ts_waves *waves) {
    ts_env *env = network->meter->env;
    const ts_node *nodes = waves->needy[waves->active].memory.data;
    const int32_t count = waves->unmatched;
    TS_TRY(begin_search(network, waves));
    int32_t seen = 0; /* the first so many of those nodes have been */
    while (seen < count || waves->level < waves->deepest + env->limit[TS_DETOUR_LEVELS]) {
        const ts_brick_list *queue = &waves->queue[waves->level % 2];
        if (queue->count == 0 && seen < count && network->potentials)
            TS_TRY(go_further(network, waves));
        if (queue->count == 0)
            break;
        if (waves->level == env->limit[TS_MOST_LEVELS])
            return TS_FAIL(env, TOYSHIFT_TOO_LARGE,
                           "exact rounds are only found while a search for a detour is at most %d "
                           "steps deep, and this one is deeper",
                           waves->level << TS_STEP_BITS);
        waves->visits += queue->count;
        TS_TRY(ts_spend(network->meter, (int64_t)VISIT_WORK * queue->count));
        network->kernels->spread(network, waves);
        if (seen < count)
            waves->deepest = waves->level;
        while (seen < count && ts_is_seen(network, waves->active, nodes[seen]))
            seen++;
    }
    for (; seen < count; seen++)
        waves->deficiency += !ts_is_seen(network, waves->active, nodes[seen]);
    env->count[TS_BRICK_VISITS] += waves->visits;
    return waves->distance > 0 ? settle_potentials(network, waves) : TOYSHIFT_OK;
}
