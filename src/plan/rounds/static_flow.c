#include "plan/rounds/static_flow.h"

/* A cell has two nodes, numbered 2 * cell + side. Moves lead from its leaving node to the entering
 * nodes of its neighbours, and have no capacity. Its passage leads from its entering node to its
 * leaving one. A ? cell also has an arc from its leaving node to the ground, for a toy that stays.
 * The ground is the last node. It may give or take any amount, and its potential is 0. */
enum { PASSAGE = TS_DIRECTIONS, TO_GROUND, ARCS };

enum { UNSEEN = INT32_MAX / 2, NOT_OFFERED = INT32_MAX, DETOUR_LABELS = 20 };

typedef struct {
    int32_t excess, potential;
    int32_t label; /* or UNSEEN plus the least distance that it has been offered */
    uint8_t arcs;  /* a bit for each that it has */
    bool is_queued;
} node;

typedef struct {
    int32_t flow[ARCS]; /* on the moves that leave it, and on its other arcs */
    int32_t capacity;   /* of its passage */
} place;

typedef struct {
    const ts_network *network;
    ts_best *best;
    ts_queue *offers; /* of nodes, by their distance */
    int32_t rounds;
    int32_t move_cost; /* 1, or 0 if any flow will do */
    node *nodes;
    place *places;
    int32_t ground;

    int32_t sign;   /* of the active excesses: a wave pushes toys on, or pulls them back if -1 */
    int32_t unseen; /* the active excess that the search has not reached */
    int32_t *order; /* the nodes as the search saw them, and later the queue of the pushes */
    int32_t count;
    int32_t distance, offer_count;
} graph;

/* ---- The graph ---- */

/* The times after 0 at which a toy could enter a cell. */
typedef struct {
    int32_t first, count;
} window;

static window window_of(const ts_network *network, const ts_best *best, int32_t cell,
                        int32_t rounds) {
    const ts_network_cell *site = &network->sites[cell];
    const int32_t last = ts_max(rounds - site->distance[TS_LEAVING], 0);
    int32_t first = ts_max(ts_first_time(site), 1);
    if (!best->no_following)
        return (window){first, ts_max(last - first + 1, 0)};
    const toyshift_cell at = ts_cell_at(network->board, cell);
    first += (at.row + at.col + first + 1) % 2;
    return (window){first, ts_max((last - first + 2) / 2, 0)};
}

static int32_t solver_flow(const ts_network *network, int32_t cell, int direction) {
    const int32_t *flow = network->traffic->solution->flow[ts_axis_of(direction)];
    return ts_max(direction % 2 ? -flow[cell + network->step[direction]] : flow[cell], 0);
}

static int32_t solver_inflow(const ts_network *network, int32_t cell) {
    int32_t inflow = 0;
    for (int direction = 0; direction < TS_DIRECTIONS; direction++)
        if (ts_uphill(network->traffic, cell, direction))
            inflow += solver_flow(network, cell + network->step[direction], direction ^ 1);
    return inflow;
}

int32_t ts_count_overload(const ts_network *network, const ts_best *best, int32_t rounds) {
    int32_t most = 0;
    for (int32_t cell = 0; cell < network->board->size; cell++) {
        const int32_t inflow = solver_inflow(network, cell);
        if (inflow > most)
            most = ts_max(most, inflow - window_of(network, best, cell, rounds).count);
    }
    return most;
}

static void load_cell(const graph *g, int32_t cell) {
    const ts_network *network = g->network;
    const ts_network_cell *site = &network->sites[cell];
    const bool is_either = site->ending == TS_ENDS_EITHER_WAY;
    const int32_t inflow = solver_inflow(network, cell);
    const int32_t height = g->move_cost * network->traffic->solution->height[cell];
    place *p = &g->places[cell];
    *p = (place){.flow[PASSAGE] = inflow};
    int32_t staying = inflow + (network->board->cells[cell] & TOYSHIFT_START);
    for (int direction = 0; direction < TS_DIRECTIONS; direction++)
        if (ts_downhill(network->traffic, cell, direction))
            staying -= p->flow[direction] = solver_flow(network, cell, direction);
    p->flow[TO_GROUND] = is_either ? staying : 0;
    const int ways_out = site->ways & 15, ways_in = site->ways >> TS_DIRECTIONS;
    g->nodes[2 * cell + TS_LEAVING] = (node){
        .potential = height, .arcs = (uint8_t)(ways_out | 1 << PASSAGE | is_either << TO_GROUND)};
    g->nodes[2 * cell + TS_ENTERING] =
        (node){.potential = height, .arcs = (uint8_t)(ways_in | 1 << PASSAGE)};
}

static int32_t toll_of(const graph *g, int32_t cell) {
    return g->nodes[2 * cell + TS_ENTERING].potential - g->nodes[2 * cell + TS_LEAVING].potential;
}

/* No passage may hold more than its capacity, and one with a toll must be full. */
static void set_rounds(graph *g, int32_t rounds) {
    g->rounds = rounds;
    for (int32_t cell = 0; cell < g->network->board->size; cell++) {
        place *p = &g->places[cell];
        p->capacity = window_of(g->network, g->best, cell, rounds).count;
        const int32_t room = p->capacity - p->flow[PASSAGE];
        const int32_t change = room < 0 || toll_of(g, cell) > 0 ? room : 0;
        p->flow[PASSAGE] += change;
        g->nodes[2 * cell + TS_ENTERING].excess -= change;
        g->nodes[2 * cell + TS_LEAVING].excess += change;
    }
}

static void take_arrays(graph *g, ts_arena *arena) {
    g->nodes = TS_TAKE(arena, g->ground + 1, node);
    g->order = TS_TAKE(arena, g->ground + 1, int32_t);
    g->places = TS_TAKE(arena, g->network->board->size, place);
}

static toyshift_status load_graph(graph *g, ts_buffer *memory, int32_t rounds) {
    ts_meter *meter = g->network->meter;
    g->ground = 2 * g->network->board->size;
    ts_arena arena = {0};
    take_arrays(g, &arena);
    TS_TRY(ts_arena_open(meter->env, memory, &arena));
    take_arrays(g, &arena);
    for (int32_t cell = 0; cell < g->network->board->size; cell++)
        load_cell(g, cell);
    g->nodes[g->ground] = (node){.is_queued = true};
    set_rounds(g, rounds);
    return ts_spend(meter, g->ground);
}

/* An arc, as one of its nodes sees it. */
typedef struct {
    int32_t other;
    int32_t *flow;
    int32_t capacity;
    int32_t sense;        /* 1 if it leads away from this node, and else -1 */
    int32_t reduced_cost; /* not negative if it has room, and not positive if it has flow */
} arc;

static TS_INLINE arc arc_of(const graph *g, int32_t from, ts_side side, int kind) {
    const int32_t cell = from / 2, beside = cell + g->network->step[kind % TS_DIRECTIONS];
    place *p = &g->places[cell];
    arc a = {g->ground, &p->flow[TO_GROUND], 1, 1};
    if (kind == PASSAGE)
        a = (arc){from ^ 1, &p->flow[PASSAGE], p->capacity, side == TS_LEAVING ? -1 : 1};
    else if (kind < PASSAGE && side == TS_LEAVING)
        a = (arc){2 * beside + TS_ENTERING, &p->flow[kind], INT32_MAX, 1};
    else if (kind < PASSAGE)
        a = (arc){2 * beside + TS_LEAVING, &g->places[beside].flow[kind ^ 1], INT32_MAX, -1};
    a.reduced_cost = (kind < PASSAGE ? g->move_cost : 0) +
                     a.sense * (g->nodes[a.other].potential - g->nodes[from].potential);
    return a;
}

/* By how much an arc's flow can rise, if `change` is 1, or else fall. */
static TS_INLINE int32_t room_of(arc a, int32_t change) {
    return change > 0 ? a.capacity - *a.flow : *a.flow;
}

/* ---- Relabelling: Dijkstra's search back from the sinks ---- */

/* Its potential moves at once, so an arc into it then costs the distance by way of that arc. */
static TS_INLINE void see(graph *g, int32_t index, int32_t label) {
    node *n = &g->nodes[index];
    n->label = label;
    n->potential += g->sign * g->distance;
    n->is_queued = true;
    g->unseen -= ts_max(g->sign * n->excess, 0);
    g->order[g->count++] = index;
}

static toyshift_status postpone(graph *g, int32_t index, int32_t distance) {
    ts_env *env = g->network->meter->env;
    TS_TRY(ts_queue_reserve(env, g->offers, ++g->offer_count));
    if (distance >= g->offers->keys)
        TS_TRY(ts_queue_add_keys(env, g->offers, distance + 1));
    int32_t *offered = g->offers->items.data;
    offered[g->offer_count] = index;
    ts_queue_push(g->offers, g->offer_count, distance);
    g->nodes[index].label = UNSEEN + distance;
    return TOYSHIFT_OK;
}

/* Reaches a node by an arc whose flow would `change` if that node sent its excess along it. */
static TS_INLINE toyshift_status reach(graph *g, int32_t index, arc a, int32_t change,
                                       int32_t label) {
    const int32_t distance = change * a.reduced_cost;
    if (g->nodes[index].label - UNSEEN < distance || room_of(a, change) == 0)
        return TOYSHIFT_OK;
    if (distance == g->distance)
        see(g, index, label);
    else if (g->nodes[index].label - UNSEEN > distance)
        return postpone(g, index, distance);
    return TOYSHIFT_OK;
}

static TS_INLINE toyshift_status scan(graph *g, int32_t index, ts_side side) {
    const node n = g->nodes[index];
    TS_UNROLL
    for (int kind = 0; kind <= PASSAGE; kind++)
        if (n.arcs >> kind & 1) {
            const arc a = arc_of(g, index, side, kind);
            if (g->nodes[a.other].label >= UNSEEN)
                TS_TRY(reach(g, a.other, a, -a.sense * g->sign, n.label + 1));
        }
    return TOYSHIFT_OK;
}

/* Sets the sign, and sees the sinks. Afterwards nothing is `unseen` only if the flow is whole. */
static toyshift_status begin_search(graph *g) {
    int32_t excess = 0, deficit = 0;
    for (node *n = g->nodes; n < g->nodes + g->ground; n++) {
        excess += ts_max(n->excess, 0);
        deficit += ts_max(-n->excess, 0);
        n->label = NOT_OFFERED;
        n->is_queued = false;
    }
    g->sign = excess > 0 ? 1 : -1;
    g->unseen = g->sign > 0 ? excess : deficit;
    g->count = g->distance = g->offer_count = 0;
    ts_queue_begin(g->offers, sizeof(int32_t));
    for (int32_t index = 0; index < g->ground; index++)
        if (g->sign * g->nodes[index].excess < 0)
            see(g, index, 0);
    return ts_spend_on_pass(g->network->meter, g->ground);
}

/* Where the search has stalled, sees the nodes with the nearest offers, if there are any. */
static void take_offers(graph *g, int32_t label) {
    const int32_t *offered = g->offers->items.data, count = g->count;
    for (int32_t offer; (offer = ts_queue_pop(g->offers));) {
        g->distance = g->offers->low;
        if (g->nodes[offered[offer]].label >= UNSEEN)
            see(g, offered[offer], label);
        if (g->count > count && !g->offers->buckets[g->distance].first)
            break;
    }
}

static toyshift_status relabel(graph *g) {
    for (int32_t index = TS_LEAVING; index < g->ground; index += 2)
        if (g->nodes[index].arcs >> TO_GROUND & 1 && g->nodes[index].label >= UNSEEN)
            TS_TRY(reach(g, index, arc_of(g, index, TS_LEAVING, TO_GROUND), g->sign, 1));
    for (int32_t next = 0, deepest = 0;;) {
        if (next == g->count && g->unseen > 0)
            take_offers(g, ++deepest);
        if (next == g->count)
            break;
        const int32_t index = g->order[next++];
        if (g->unseen > 0)
            deepest = ts_max(deepest, g->nodes[index].label);
        else if (g->nodes[index].label > deepest + DETOUR_LABELS)
            break;
        TS_TRY(index % 2 ? scan(g, index, TS_ENTERING) : scan(g, index, TS_LEAVING));
        TS_TRY(ts_spend(g->network->meter, 1));
    }
    for (node *n = g->nodes; g->distance > 0 && n < g->nodes + g->ground; n++)
        n->potential += n->label >= UNSEEN ? g->sign * g->distance : 0;
    return TOYSHIFT_OK;
}

/* ---- Pushing ---- */

static TS_INLINE void enqueue(graph *g, int32_t *end, int32_t index) {
    if (g->nodes[index].is_queued)
        return;
    g->nodes[index].is_queued = true;
    g->order[*end] = index;
    *end = (*end ? *end : g->count + 1) - 1;
}

/* Sends a node's excess to lower labels. If some is left, the node rises and waits its turn. */
static TS_INLINE void discharge(graph *g, int32_t *end, int32_t index, ts_side side) {
    node *n = &g->nodes[index];
    int32_t lowest = UNSEEN;
    TS_UNROLL
    for (int kind = ARCS - 1; kind >= 0; kind--) {
        if (!(n->arcs >> kind & 1))
            continue;
        const arc a = arc_of(g, index, side, kind);
        node *to = &g->nodes[a.other];
        const int32_t amount = ts_min(g->sign * n->excess, room_of(a, a.sense * g->sign));
        if (amount == 0 || a.reduced_cost != 0)
            continue;
        if (to->label >= n->label) {
            lowest = ts_min(lowest, to->label);
            continue;
        }
        *a.flow += a.sense * g->sign * amount;
        n->excess -= g->sign * amount;
        to->excess += g->sign * amount;
        enqueue(g, end, a.other);
    }
    if (n->excess == 0)
        return;
    n->label = lowest + 1;
    if (lowest < UNSEEN)
        enqueue(g, end, index);
}

/* The queue is a ring, which runs backwards through the search's order. So the farthest nodes go
 * first, and at least one toy reaches a sink. Each node has two turns, on average. */
static toyshift_status push(graph *g) {
    int32_t next = g->count - 1, end = g->count;
    for (int64_t turns = 2 * (int64_t)g->count; turns > 0 && next != end; turns--) {
        const int32_t index = g->order[next];
        next = (next ? next : g->count + 1) - 1;
        g->nodes[index].is_queued = false;
        if (g->sign * g->nodes[index].excess <= 0)
            continue;
        if (index % 2)
            discharge(g, &end, index, TS_ENTERING);
        else
            discharge(g, &end, index, TS_LEAVING);
        TS_TRY(ts_spend(g->network->meter, 1));
    }
    return TOYSHIFT_OK;
}

/* ---- Cuts ---- */

/* Whether a node is on the starts' side of the cut at which the search has ended. */
static bool is_before_cut(const graph *g, int32_t cell, ts_side side) {
    return (g->nodes[2 * cell + (int32_t)side].label >= UNSEEN) == (g->sign > 0);
}

static bool is_cut(const graph *g, int32_t cell) {
    return is_before_cut(g, cell, TS_ENTERING) && !is_before_cut(g, cell, TS_LEAVING);
}

/* A route starts beyond the cut, or ends before it, or takes a slot of a passage that is cut. If
 * the wave pulls, only routes to cells that must end full are barred. */
static toyshift_status prove_cut(const graph *g, ts_prover *prover, int32_t rounds) {
    const ts_board *board = g->network->board;
    const uint8_t ends = g->sign > 0 ? TOYSHIFT_TARGET | TOYSHIFT_EITHER : TOYSHIFT_TARGET;
    const bool no_following = g->best->no_following;
    TS_TRY(ts_begin_gates(g->network->meter->env, prover, board, no_following ? 0 : TS_ANY_PARITY));
    for (int32_t cell = 0; cell < board->size; cell++) {
        const bool is_before = is_before_cut(g, cell, TS_LEAVING);
        if (board->cells[cell] & (is_before ? ends : TOYSHIFT_START))
            ts_add_gate(prover, board, is_before ? rounds : 0, cell);
        const window w = window_of(g->network, g->best, cell, rounds);
        for (int32_t i = 0; i < w.count && is_cut(g, cell); i++)
            ts_add_gate(prover, board, w.first + i * (1 + no_following), cell);
    }
    return TOYSHIFT_OK;
}

/* Finds the most rounds in which the cut still holds back a toy, and goes on with one more. */
static toyshift_status widen_cut(graph *g, ts_static_flow *flow) {
    ts_best *best = g->best;
    int32_t *cells = g->order, count = 0;
    for (int32_t cell = 0; cell < g->network->board->size; cell++)
        if (is_cut(g, cell))
            cells[count++] = cell;
    int32_t too_few = g->rounds, enough = ts_most_rounds(best) + best->no_following + 1;
    while (enough - too_few > 1) {
        const int32_t rounds = too_few + (enough - too_few) / 2;
        int64_t gained = 0;
        for (int32_t i = 0; i < count; i++)
            gained +=
                window_of(g->network, best, cells[i], rounds).count - g->places[cells[i]].capacity;
        *(gained < g->unseen ? &too_few : &enough) = rounds;
    }
    if (too_few - best->no_following > best->too_few) {
        if (ts_prover_of(best))
            TS_TRY(prove_cut(g, best->prover, too_few));
        ts_rule_out(best, too_few - best->no_following);
        flow->cut_cells = count;
    }
    set_rounds(g, too_few + 1);
    return ts_spend_on_pass(g->network->meter, g->ground);
}

/* ---- Waves ---- */

/* Ends when the flow is whole or the goal is met, or after so many waves. */
static toyshift_status run_waves(graph *g, ts_static_flow *flow, int64_t most_waves) {
    for (int64_t waves = 0; waves < most_waves && !ts_goal_is_met(g->best); waves++) {
        TS_TRY(begin_search(g));
        if (g->unseen == 0)
            break;
        g->network->meter->env->count[TS_STATIC_WAVES]++;
        TS_TRY(relabel(g));
        TS_TRY(g->unseen > 0 ? widen_cut(g, flow) : push(g));
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_bound_by_static_flow(ts_static_flow *flow, const ts_network *network,
                                        ts_best *best) {
    ts_env *env = network->meter->env;
    graph g = {network, best, &flow->queue};
    TS_TRY(load_graph(&g, &flow->memory, best->too_few + 1));
    TS_TRY(run_waves(&g, flow, env->limit[TS_CUT_WAVES]));
    ts_release(env, &flow->memory);
    return TOYSHIFT_OK;
}

static toyshift_status read_results(const graph *g, ts_static_flow *flow) {
    const ts_network *network = g->network;
    const ptrdiff_t size = network->board->size;
    TS_TRY(ts_reserve(network->meter->env, &flow->result_memory, TS_BYTES(5 * size, int32_t)));
    int32_t *height = flow->result_memory.data, *net[] = {height + size, height + 2 * size};
    flow->prices = height + 3 * size;
    flow->tolls = height + 4 * size;
    flow->solution = (ts_solution){0,
                                   g->move_cost ? height : network->traffic->solution->height,
                                   {net[TS_ACROSS], net[TS_DOWN]}};
    for (int32_t cell = 0; cell < size; cell++) {
        const place *p = &g->places[cell];
        const bool is_either = network->sites[cell].ending == TS_ENDS_EITHER_WAY;
        height[cell] = g->nodes[2 * cell + TS_LEAVING].potential;
        flow->tolls[cell] = p->capacity > 0 ? ts_max(toll_of(g, cell), 0) : 0;
        flow->prices[cell] =
            (is_either ? ts_max(height[cell], 0) : height[cell]) + flow->tolls[cell];
        for (int direction = 0; direction < TS_DIRECTIONS; direction += 2) {
            const bool has_back = network->sites[cell].ways >> (TS_DIRECTIONS + direction) & 1;
            const int32_t back = has_back ? p[network->step[direction]].flow[direction ^ 1] : 0;
            net[ts_axis_of(direction)][cell] = p->flow[direction] - back;
            flow->solution.moves += p->flow[direction] + back;
        }
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_find_static_flow(ts_static_flow *flow, const ts_network *network, ts_best *best,
                                    int32_t rounds) {
    graph g = {network, best, &flow->queue, .move_cost = !ts_keeps_downhill(best)};
    TS_TRY(load_graph(&g, &flow->memory, rounds));
    TS_TRY(run_waves(&g, flow, INT64_MAX));
    if (!ts_goal_is_met(best))
        TS_TRY(read_results(&g, flow));
    ts_release(network->meter->env, &flow->memory);
    return TOYSHIFT_OK;
}

void ts_static_flow_free(ts_env *env, ts_static_flow *flow) {
    ts_queue_free(env, &flow->queue);
    ts_release(env, &flow->memory);
    ts_release(env, &flow->result_memory);
}
