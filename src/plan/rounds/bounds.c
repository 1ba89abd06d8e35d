#include "plan/rounds/bounds.h"

#include <string.h>

/* Starts for the leaving side, and else the cells that must end full. */
static bool is_needy(const ts_network *network, ts_side side, int32_t cell) {
    return side == TS_LEAVING ? network->board->cells[cell] & TOYSHIFT_START
                              : network->sites[cell].ending == TS_ENDS_FULL;
}

/* The cells that could serve them. */
static bool is_partner(const ts_network *network, ts_side side, int32_t cell) {
    return side == TS_LEAVING ? network->sites[cell].ending != TS_ENDS_EMPTY
                              : network->board->cells[cell] & TOYSHIFT_START;
}

/* The gates are all needy cells but the farthest, which has no route. */
static toyshift_status prove_distance(const ts_network *network, ts_prover *prover,
                                      int32_t rounds) {
    const ts_board *board = network->board;
    const ts_side side = network->farthest_side;
    TS_TRY(ts_begin_gates(network->meter->env, prover, board, TS_ANY_PARITY));
    for (int32_t cell = 0; cell < board->size; cell++)
        if (is_needy(network, side, cell) && cell != network->farthest)
            ts_add_gate(prover, board, side == TS_LEAVING ? 0 : rounds, cell);
    return ts_planning(network->traffic, board->size);
}

toyshift_status ts_bound_by_distance(const ts_network *network, ts_best *best) {
    const int32_t rounds = ts_min(network->least_rounds - 1, ts_most_rounds(best));
    if (rounds <= best->too_few)
        return TOYSHIFT_OK;
    if (ts_prover_of(best))
        TS_TRY(prove_distance(network, best->prover, rounds));
    ts_rule_out(best, rounds);
    return TOYSHIFT_OK;
}

/* Each needy cell has a rank, by its height. It is 16 bits, so that a vector holds many. */
typedef int16_t rank;

enum { NO_RANK = INT16_MAX };

/* Its grids have a border of walls: a row above and below, and one column between rows. */
typedef struct {
    const ts_network *network;
    ts_side side;
    int32_t stride, size;
    rank *own;     /* of a needy cell */
    rank *floor;   /* NO_RANK on a wall, and else 0 */
    rank *nearby;  /* the least within `radius` moves */
    rank *scratch; /* for the next radius */
    int32_t radius;
    int32_t *partners; /* their places in the grids */
    int32_t partner_count;
    int32_t *needy, *served; /* how many cells, for each rank */
    int32_t ranks;
} ranking;

static void take_arrays(ranking *r, ts_arena *arena) {
    const ts_board *board = r->network->board;
    r->own = TS_TAKE(arena, r->size, rank);
    r->floor = TS_TAKE(arena, r->size, rank);
    r->nearby = TS_TAKE(arena, r->size, rank);
    r->scratch = TS_TAKE(arena, r->size, rank);
    r->partners = TS_TAKE(arena, ts_max(board->toys, board->needs + board->eithers), int32_t);
    r->needy = TS_TAKE(arena, ts_min(r->size, NO_RANK), int32_t);
    r->served = TS_TAKE(arena, ts_min(r->size, NO_RANK), int32_t);
}

static int32_t place_of(const ranking *r, int32_t cell) {
    return r->stride + cell + cell / (r->stride - 1);
}

/* The highest starts and the lowest targets have the least ranks. */
static void rank_cells(ranking *r) {
    const ts_network *network = r->network;
    const int32_t *height = network->traffic->solution->height;
    const int32_t sign = r->side == TS_LEAVING ? -1 : 1;
    int32_t low = INT32_MAX, high = INT32_MIN, shift = 0;
    for (int32_t cell = 0; cell < network->board->size; cell++)
        if (is_needy(network, r->side, cell)) {
            low = ts_min(low, sign * height[cell]);
            high = ts_max(high, sign * height[cell]);
        }
    const int32_t range = high < low ? 0 : high - low;
    while (range >> shift >= ts_min(r->size, NO_RANK))
        shift++;
    r->ranks = (range >> shift) + 1;
    r->radius = r->partner_count = 0;
    memset(r->needy, 0, (size_t)r->ranks * sizeof *r->needy);
    for (int32_t place = 0; place < r->size; place++)
        r->own[place] = r->floor[place] = r->scratch[place] = NO_RANK;
    for (int32_t cell = 0; cell < network->board->size; cell++) {
        const int32_t place = place_of(r, cell);
        if (!(network->board->cells[cell] & TOYSHIFT_WALL))
            r->floor[place] = 0;
        if (is_needy(network, r->side, cell))
            r->needy[r->own[place] = (rank)((sign * height[cell] - low) >> shift)]++;
        if (is_partner(network, r->side, cell))
            r->partners[r->partner_count++] = place;
    }
    memcpy(r->nearby, r->own, (size_t)r->size * sizeof(rank));
}

static rank lesser(rank a, rank b) {
    return (rank)(a < b ? a : b);
}

static void widen(ranking *r) {
    const rank *restrict from = r->nearby, *restrict floor = r->floor;
    rank *restrict to = r->scratch;
    const int32_t stride = r->stride, end = r->size - stride;
    for (int32_t i = stride; i < end; i++) {
        const rank across = lesser(from[i - 1], from[i + 1]);
        const rank along = lesser(from[i - stride], from[i + stride]);
        const rank least = lesser(from[i], lesser(across, along));
        to[i] = (rank)(least > floor[i] ? least : floor[i]);
    }
    r->scratch = r->nearby;
    r->nearby = to;
    r->radius++;
}

/* A rank up to which the needy cells outnumber the partners near them, or NO_RANK. */
static int32_t find_shortage(const ranking *r) {
    memset(r->served, 0, (size_t)r->ranks * sizeof *r->served);
    for (int32_t i = 0; i < r->partner_count; i++)
        if (r->nearby[r->partners[i]] != NO_RANK)
            r->served[r->nearby[r->partners[i]]]++;
    for (int32_t k = 0, spare = 0; k < r->ranks; k++)
        if ((spare += r->served[k] - r->needy[k]) < 0)
            return k;
    return NO_RANK;
}

/* The gates are the partners near the cells that are short of them, and all other needy cells. */
static toyshift_status prove_shortage(const ranking *r, ts_prover *prover, int32_t last_rank) {
    const ts_network *network = r->network;
    const ts_board *board = network->board;
    const int32_t needy_time = r->side == TS_LEAVING ? 0 : r->radius;
    TS_TRY(ts_begin_gates(network->meter->env, prover, board, TS_ANY_PARITY));
    for (int32_t cell = 0; cell < board->size; cell++) {
        const int32_t place = place_of(r, cell);
        if (r->own[place] > last_rank && r->own[place] != NO_RANK)
            ts_add_gate(prover, board, needy_time, cell);
        if (r->nearby[place] <= last_rank && is_partner(network, r->side, cell))
            ts_add_gate(prover, board, r->radius - needy_time, cell);
    }
    return ts_planning(network->traffic, board->size);
}

toyshift_status ts_bound_by_heights(const ts_network *network, ts_best *best) {
    enum { PLACES_PER_ITEM = 4 };
    ts_meter *meter = network->meter;
    const ts_board *board = network->board;
    ranking r = {network, .stride = board->cols + 1, .size = (board->rows + 2) * (board->cols + 1)};
    const int32_t most =
        (int32_t)ts_min64(ts_most_rounds(best), meter->env->limit[TS_MOST_BOUND_WORK] / r.size);
    if (most <= best->too_few)
        return TOYSHIFT_OK;
    ts_arena arena = {0};
    take_arrays(&r, &arena);
    TS_TRY(ts_arena_open(meter->env, &best->scratch, &arena));
    take_arrays(&r, &arena);
    for (r.side = TS_LEAVING; r.side <= TS_ENTERING && best->too_few < most; r.side++) {
        rank_cells(&r);
        while (best->too_few < most) {
            while (r.radius <= best->too_few) {
                widen(&r);
                TS_TRY(ts_spend_on_pass(meter, r.size / PLACES_PER_ITEM));
            }
            const int32_t last_rank = find_shortage(&r);
            if (last_rank == NO_RANK)
                break;
            if (ts_prover_of(best))
                TS_TRY(prove_shortage(&r, best->prover, last_rank));
            ts_rule_out(best, r.radius);
            TS_TRY(ts_spend_on_pass(meter, r.partner_count));
        }
    }
    return TOYSHIFT_OK;
}
