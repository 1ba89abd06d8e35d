#include "plan/rounds/assignment.h"

/* The last trip of an augmenting path. */
typedef struct {
    ts_trip trip;
    int32_t toy, length;
    int32_t before; /* the offer that took this toy's end, or 0 */
} offer;

typedef struct {
    ts_trip_assignment *assignment;
    ts_queue *queue;
    int32_t rounds;
    int32_t cost;    /* of a move: 1, or 0 if any assignment will do */
    ts_ending least; /* that an end must have */
    offer *offers;   /* from 1 on */
    int32_t count;
    int32_t found; /* the offer for a free end than which no other can be shorter, or 0 */
} matcher;

static void take_arrays(ts_trip_assignment *assignment, ts_arena *arena) {
    assignment->trip = TS_TAKE(arena, assignment->trips.network->board->toys, ts_trip);
    assignment->ends = TS_TAKE(arena, assignment->trips.network->board->size, ts_end);
    assignment->prices = TS_TAKE(arena, assignment->trips.network->board->size, int32_t);
}

/* Parts every pair. A needed end starts at the price of its height, less the bonus. */
static void start_afresh(ts_trip_assignment *assignment, int32_t cost, int32_t bonus) {
    const ts_trips *trips = &assignment->trips;
    for (int32_t toy = 0; toy < trips->network->board->toys; toy++)
        assignment->trip[toy].end = TS_UNPAIRED;
    for (int32_t cell = 0; cell < trips->network->board->size; cell++) {
        const int32_t height = trips->network->traffic->solution->height[cell];
        assignment->prices[cell] =
            trips->ending[cell] == TS_ENDS_FULL ? cost * (height - bonus) : 0;
        assignment->ends[cell] = (ts_end){TS_UNPAIRED, TS_NOT_OFFERED};
    }
}

toyshift_status ts_begin_assignment(ts_trip_assignment *assignment) {
    ts_arena arena = {0};
    take_arrays(assignment, &arena);
    TS_TRY(ts_arena_open(assignment->trips.network->meter->env, &assignment->memory, &arena));
    take_arrays(assignment, &arena);
    start_afresh(assignment, 0, 0);
    return TOYSHIFT_OK;
}

void ts_free_assignment(ts_env *env, ts_trip_assignment *assignment) {
    ts_trips_free(env, &assignment->trips);
    ts_queue_free(env, &assignment->queue);
    ts_release(env, &assignment->memory);
}

static toyshift_status spend(ts_trips *trips, int64_t steps) {
    trips->budget -= steps + 1;
    trips->network->meter->env->count[TS_TRIP_STEPS] += steps;
    return ts_spend_on_trips(trips, steps + 1);
}

static int32_t bill(const matcher *m, ts_trip trip) {
    return m->cost * trip.moves + m->assignment->prices[trip.end];
}

/* Offers the trips of a toy that has been reached by a way of `length`, and pays `paid` now. */
static toyshift_status offer_trips(matcher *m, int32_t toy, int32_t length, int32_t paid,
                                   int32_t before) {
    ts_trips *trips = &m->assignment->trips;
    ts_env *env = trips->network->meter->env;
    const ts_trip *first = trips->list + trips->first[toy], *trip = first;
    const ts_trip *last = trips->list + trips->first[toy + 1];
    TS_TRY(ts_queue_reserve(env, m->queue, m->count + (int32_t)(last - first)));
    m->offers = m->queue->items.data;
    for (; trip < last && trip->moves <= m->rounds && !m->found; trip++) {
        ts_end *end = &m->assignment->ends[trip->end];
        const int32_t way = length + bill(m, *trip) - paid;
        if (way >= end->offered || trips->ending[trip->end] < m->least)
            continue;
        end->offered = way;
        m->offers[++m->count] = (offer){*trip, toy, way, before};
        if (way >= m->queue->keys)
            TS_TRY(ts_queue_add_keys(env, m->queue, way + 1));
        ts_queue_push(m->queue, m->count, way);
        if (way == length && end->toy == TS_UNPAIRED)
            m->found = m->count;
    }
    return spend(trips, trip - first);
}

static int32_t least_bill(const matcher *m, int32_t toy) {
    const ts_trips *trips = &m->assignment->trips;
    int32_t least = INT32_MAX / 2;
    for (int32_t i = trips->first[toy]; i < trips->first[toy + 1]; i++)
        if (trips->list[i].moves <= m->rounds)
            least = ts_min(least, bill(m, trips->list[i]));
    return least;
}

/* Takes back every offer after the first `kept`. Ends that were nearer than `length` get dearer. */
static void withdraw(matcher *m, int32_t kept, int32_t length) {
    for (; m->count > kept; m->count--) {
        const int32_t cell = m->offers[m->count].trip.end;
        ts_end *end = &m->assignment->ends[cell];
        m->assignment->prices[cell] += end->offered < length ? length - end->offered : 0;
        end->offered = TS_NOT_OFFERED;
    }
}

/* Dijkstra's search from a toy to a free end. If it fails, no later one can succeed by the ends
 * that it reached, so their offers stand. */
static toyshift_status pair_toy(matcher *m, int32_t toy) {
    ts_trip_assignment *assignment = m->assignment;
    const int32_t failed = m->count;
    ts_queue_clear(m->queue);
    m->found = 0;
    TS_TRY(offer_trips(m, toy, 0, least_bill(m, toy), 0));
    for (int32_t at; !m->found && (at = ts_queue_pop(m->queue));) {
        const offer o = m->offers[at];
        const ts_end *end = &assignment->ends[o.trip.end];
        if (end->toy == TS_UNPAIRED)
            m->found = at;
        else if (o.length == end->offered)
            TS_TRY(offer_trips(m, end->toy, o.length, bill(m, assignment->trip[end->toy]), at));
    }
    if (!m->found)
        return TOYSHIFT_OK;
    withdraw(m, failed, m->offers[m->found].length);
    for (int32_t at = m->found; at; at = m->offers[at].before) {
        assignment->trip[m->offers[at].toy] = m->offers[at].trip;
        assignment->ends[m->offers[at].trip.end].toy = m->offers[at].toy;
    }
    return TOYSHIFT_OK;
}

/* Pairs a toy by push-relabel: of the ends that cost it the least, it takes the one with the lowest
 * label, and so on for the toy that this evicts. Where trips are many, that is far quicker than a
 * search. It gives up at a low label, and leaves a toy unpaired. */
static toyshift_status push_toy(const matcher *m, int32_t toy, int32_t *labels) {
    ts_trip_assignment *assignment = m->assignment;
    ts_trips *trips = &assignment->trips;
    ts_env *env = trips->network->meter->env;
    while (toy != TS_UNPAIRED && trips->budget >= 0) {
        const ts_trip *first = trips->list + trips->first[toy], *trip = first, *best = NULL;
        const ts_trip *last = trips->list + trips->first[toy + 1];
        const int32_t least = m->cost ? least_bill(m, toy) : 0;
        int32_t lowest = (int32_t)env->limit[TS_TRIP_LABELS], second = lowest;
        for (; trip < last && trip->moves <= m->rounds; trip++) {
            const int32_t label = labels[trip->end];
            if (label >= second || trips->ending[trip->end] < m->least || bill(m, *trip) > least)
                continue;
            second = ts_max(lowest, label);
            best = label < lowest ? trip : best;
            lowest = ts_min(lowest, label);
        }
        TS_TRY(spend(trips, trip - first));
        assignment->trip[toy] = best ? *best : (ts_trip){TS_UNPAIRED};
        if (!best)
            break;
        labels[best->end] = second + 1;
        const int32_t evicted = assignment->ends[best->end].toy;
        assignment->ends[best->end].toy = toy;
        toy = evicted;
    }
    return TOYSHIFT_OK;
}

static toyshift_status push_toys(const matcher *m) {
    const ts_trip_assignment *assignment = m->assignment;
    const ts_board *board = assignment->trips.network->board;
    int32_t *labels = assignment->trips.queue;
    for (int32_t cell = 0; cell < board->size; cell++)
        labels[cell] = assignment->ends[cell].toy != TS_UNPAIRED;
    for (int32_t toy = 0; toy < board->toys; toy++)
        if (assignment->trip[toy].end == TS_UNPAIRED)
            TS_TRY(push_toy(m, toy, labels));
    return TOYSHIFT_OK;
}

/* Counts the pairs whose ends have at least the ending `counted`. */
static toyshift_status pair_toys(matcher *m, ts_ending counted, int32_t *pairs) {
    const ts_trip_assignment *assignment = m->assignment;
    const int32_t toys = assignment->trips.network->board->toys;
    for (int32_t toy = 0; toy < toys && assignment->trips.budget >= 0; toy++)
        if (assignment->trip[toy].end == TS_UNPAIRED)
            TS_TRY(pair_toy(m, toy));
    *pairs = 0;
    for (const ts_trip *trip = assignment->trip; trip < assignment->trip + toys; trip++)
        *pairs += trip->end != TS_UNPAIRED && assignment->trips.ending[trip->end] >= counted;
    return TOYSHIFT_OK;
}

/* The needed ends go first, since an augmenting path never leaves an end free that was taken. */
toyshift_status ts_assign_within(ts_trip_assignment *assignment, int32_t rounds, bool *assigned) {
    const ts_trips *trips = &assignment->trips;
    const int32_t toys = trips->network->board->toys;
    for (ts_trip *trip = assignment->trip; trip < assignment->trip + toys; trip++) {
        if (trip->end == TS_UNPAIRED)
            continue;
        assignment->ends[trip->end].offered = TS_NOT_OFFERED;
        if (trip->moves > rounds || trips->ending[trip->end] != TS_ENDS_FULL) {
            assignment->ends[trip->end].toy = TS_UNPAIRED;
            trip->end = TS_UNPAIRED;
        }
    }
    ts_queue_begin(&assignment->queue, sizeof(offer));
    matcher m = {assignment, &assignment->queue, rounds, .least = TS_ENDS_FULL};
    int32_t pairs = 0;
    TS_TRY(push_toys(&m));
    TS_TRY(pair_toys(&m, m.least, &pairs));
    if (pairs == trips->needs) {
        withdraw(&m, 0, 0);
        m.least = TS_ENDS_EITHER_WAY;
        TS_TRY(pair_toys(&m, m.least, &pairs));
    }
    *assigned = pairs == toys;
    return TOYSHIFT_OK;
}

/* A toy takes any free end, so the needed ones get a bonus, which grows until all are taken. */
toyshift_status ts_assign_cheaply(ts_trip_assignment *assignment, int32_t rounds) {
    ts_queue_begin(&assignment->queue, sizeof(offer));
    matcher m = {assignment, &assignment->queue, rounds, .cost = 1, .least = TS_ENDS_EITHER_WAY};
    for (int32_t bonus = rounds, filled = -1;
         filled < assignment->trips.needs && assignment->trips.budget >= 0; bonus *= 2) {
        start_afresh(assignment, m.cost, bonus);
        TS_TRY(push_toys(&m));
        TS_TRY(pair_toys(&m, TS_ENDS_FULL, &filled));
    }
    return TOYSHIFT_OK;
}
