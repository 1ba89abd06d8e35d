#include "plan/rounds/proof.h"

toyshift_status ts_begin_gates(ts_env *env, ts_prover *prover, const ts_board *board, int parity) {
    TS_TRY(ts_reserve(env, &prover->gates, TS_BYTES(board->toys, toyshift_gate)));
    prover->proof.gates = prover->gates.data;
    prover->proof.gate_count = 0;
    prover->proof.has_parity = parity != TS_ANY_PARITY;
    prover->proof.parity = parity == 1;
    return TOYSHIFT_OK;
}

void ts_add_gate(ts_prover *prover, const ts_board *board, int32_t time, int32_t cell) {
    assert(prover->proof.gate_count + 1 < (size_t)board->toys);
    const toyshift_cell at = ts_cell_at(board, cell);
    toyshift_gate *gates = prover->gates.data;
    gates[prover->proof.gate_count++] = (toyshift_gate){time, at.row, at.col};
}

/* The search saw every neighbour of a seen node on the sinks' side. So a route can only cross the
 * cut within a slot, whose active side's node was seen and whose other was not. At times 0 and T a
 * slot may lack a node: that counts as seen on the active side, and as unseen on the other. The
 * unseen active nodes are the toys that find no gate. */
toyshift_status ts_gates_from_cut(ts_prover *prover, const ts_network *network, ts_side active) {
    const ts_board *board = network->board;
    TS_TRY(ts_begin_gates(network->meter->env, prover, board, network->parity));
    for (int32_t index = 1; index < network->brick_end; index++) {
        const ts_brick *brick = &network->bricks[index];
        ts_cells entered =
            network->bricks[brick->beside[TS_EARLIER]].seen[TS_ENTERING].lane[TS_BRICK_LANES - 1];
        for (int lane = 0; lane < ts_min(network->rounds - brick->time, TS_BRICK_LANES); lane++) {
            const int32_t time = brick->time + lane;
            const ts_cells left = brick->seen[TS_LEAVING].lane[lane];
            if (time == 0 && active == TS_ENTERING)
                entered = ts_nodes_in(brick, TS_LEAVING, lane);
            for (ts_cells gates = active == TS_LEAVING ? left & ~entered : entered & ~left; gates;
                 gates &= gates - 1)
                ts_add_gate(prover, board, time,
                            ts_cell_in(network, brick->corner, ts_lowest_bit(gates)));
            entered = brick->seen[TS_ENTERING].lane[lane];
        }
        TS_TRY(ts_planning(network->traffic, TS_BRICK_LANES));
    }
    for (int32_t cell = 0; cell < board->size; cell++) {
        if (!ts_has_end(network, cell))
            continue;
        const bool entered = ts_is_seen(network, TS_ENTERING, ts_end_of(network, cell));
        if (active == TS_LEAVING ? !entered
                                 : entered && network->sites[cell].ending == TS_ENDS_FULL)
            ts_add_gate(prover, board, network->rounds, cell);
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_gates_from_assignment(ts_prover *prover, const ts_trip_assignment *assignment,
                                         int32_t rounds) {
    const ts_network *network = assignment->trips.network;
    const ts_board *board = network->board;
    TS_TRY(ts_begin_gates(network->meter->env, prover, board, TS_ANY_PARITY));
    for (int32_t toy = 0; toy < board->toys; toy++) {
        const int32_t end = assignment->trip[toy].end;
        if (end != TS_UNPAIRED && assignment->ends[end].offered == TS_NOT_OFFERED)
            ts_add_gate(prover, board, 0, assignment->trips.start[toy]);
        else if (end != TS_UNPAIRED)
            ts_add_gate(prover, board, rounds, end);
    }
    return ts_planning(network->traffic, board->toys);
}

static toyshift_status begin_prices(ts_env *env, ts_prover *prover, const ts_board *board) {
    TS_TRY(
        ts_reserve(env, &prover->prices, TS_BYTES(board->needs + board->eithers, toyshift_price)));
    prover->proof.prices = prover->prices.data;
    prover->proof.price_count = prover->proof.toll_count = 0;
    return TOYSHIFT_OK;
}

static void add_price(ts_prover *prover, const ts_board *board, int32_t cell, int32_t amount) {
    if (!(board->cells[cell] & (TOYSHIFT_TARGET | TOYSHIFT_EITHER)) || amount == 0)
        return;
    const toyshift_cell at = ts_cell_at(board, cell);
    toyshift_price *prices = prover->prices.data;
    prices[prover->proof.price_count++] = (toyshift_price){at.row, at.col, amount};
}

toyshift_status ts_prices_from_cells(ts_env *env, ts_prover *prover, const ts_board *board,
                                     const int32_t *prices) {
    TS_TRY(begin_prices(env, prover, board));
    for (int32_t cell = 0; cell < board->size; cell++)
        add_price(prover, board, cell, prices[cell]);
    return ts_work(env, board->size, "proving", 0, 0);
}

/* A slot's toll is what its vacancy would cost its leaving node, beyond the bill. A slot whose
 * vacancy is not admissible has a toy, and so a mate by another arc. */
static toyshift_status add_tolls(ts_prover *prover, const ts_network *network, int32_t index,
                                 int lane) {
    const ts_brick *brick = &network->bricks[index];
    for (int arc = 0; arc <= TS_WAIT; arc++) {
        ts_cells cells = ts_with_mate(brick, TS_LEAVING, lane, arc + 1) &
                         ~brick->admissible[TS_VACANCY].lane[lane];
        for (; cells; cells &= cells - 1) {
            const int bit = ts_lowest_bit(cells);
            const ts_node node = ts_node_at(index, lane, bit);
            const int32_t amount =
                ts_price_of(network, node, TS_VACANCY) - ts_price_of(network, node, arc);
            const toyshift_cell at =
                ts_cell_at(network->board, ts_cell_in(network, brick->corner, bit));
            const size_t count = prover->proof.toll_count;
            TS_TRY(
                ts_grow(network->meter->env, &prover->tolls, TS_BYTES(count + 1, toyshift_toll)));
            toyshift_toll *tolls = prover->tolls.data;
            tolls[count] = (toyshift_toll){brick->time + lane, at.row, at.col, amount};
            prover->proof.tolls = tolls;
            prover->proof.toll_count++;
        }
    }
    return TOYSHIFT_OK;
}

toyshift_status ts_prices_from_potentials(ts_prover *prover, const ts_network *network) {
    ts_env *env = network->meter->env;
    TS_TRY(begin_prices(env, prover, network->board));
    for (int32_t cell = 0; cell < network->board->size; cell++)
        if (ts_has_end(network, cell))
            add_price(prover, network->board, cell,
                      network->potentials[ts_end_of(network, cell)] - network->ground);
    for (int32_t index = 1; index < network->brick_end; index++) {
        const int32_t time = network->bricks[index].time;
        for (int lane = time == 0; lane < ts_min(network->rounds - time, TS_BRICK_LANES); lane++)
            TS_TRY(add_tolls(prover, network, index, lane));
        TS_TRY(ts_work(env, TS_BRICK_LANES, "proving", 0, 0));
    }
    return TOYSHIFT_OK;
}

void ts_prover_free(ts_env *env, ts_prover *prover) {
    ts_release(env, &prover->gates);
    ts_release(env, &prover->tolls);
    ts_release(env, &prover->prices);
}
