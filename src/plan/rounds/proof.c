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
 * cut within a slot, whose active side's node was seen and whose other was not. The first is also
 * true of a node that does not exist. The unseen active nodes are the toys that find no gate. */
toyshift_status ts_gates_from_cut(ts_prover *prover, const ts_network *network, ts_side active) {
    TS_TRY(ts_begin_gates(network->meter->env, prover, network->board, network->parity));
    for (const ts_block *block = network->blocks + 1; block < network->blocks + network->block_end;
         block++) {
        const ts_patch *patch = ts_patch_of(network, block);
        const int32_t time = ts_time_of(network, block);
        ts_cells gates = block->seen[active];
        if (time == (active == TS_LEAVING ? network->rounds : 0))
            gates = active == TS_LEAVING ? patch->ends : patch->starts;
        for (gates &= ~block->seen[ts_other_side(active)]; gates; gates &= gates - 1)
            ts_add_gate(prover, network->board, time,
                        ts_cell_in(network, patch, ts_lowest_bit(gates)));
        TS_TRY(ts_planning(network->traffic, 1));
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

/* A toll is the reduced cost of a slot's vacancy. */
static toyshift_status add_toll(ts_prover *prover, const ts_network *network, ts_node node) {
    const int32_t amount = ts_reduced_cost(network, node, TS_VACANCY);
    const size_t count = prover->proof.toll_count++;
    TS_TRY(ts_grow(network->meter->env, &prover->tolls, TS_BYTES(count + 1, toyshift_toll)));
    toyshift_toll *tolls = prover->tolls.data;
    const toyshift_cell at = ts_cell_at(network->board, node.cell);
    tolls[count] = (toyshift_toll){node.time, at.row, at.col, amount};
    prover->proof.tolls = tolls;
    return TOYSHIFT_OK;
}

toyshift_status ts_prices_from_potentials(ts_prover *prover, const ts_network *network) {
    ts_env *env = network->meter->env;
    TS_TRY(begin_prices(env, prover, network->board));
    for (int32_t i = 1; i < network->block_end; i++) {
        const ts_block *block = &network->blocks[i];
        const ts_patch *patch = ts_patch_of(network, block);
        const int32_t time = ts_time_of(network, block);
        const bool is_end = time == network->rounds;
        ts_cells cells =
            is_end ? patch->ends
                   : network->all_arcs[i][TS_VACANCY] & ~block->arcs[TS_ADMISSIBLE][TS_VACANCY];
        for (; cells; cells &= cells - 1) {
            const ts_node node = {ts_cell_in(network, patch, ts_lowest_bit(cells)), time};
            if (is_end)
                add_price(prover, network->board, node.cell,
                          network->potentials[ts_slot_of(network, node)][TS_ENTERING] -
                              network->ground);
            else
                TS_TRY(add_toll(prover, network, node));
        }
        TS_TRY(ts_work(env, 1, "proving", 0, 0));
    }
    return TOYSHIFT_OK;
}

void ts_prover_free(ts_env *env, ts_prover *prover) {
    ts_release(env, &prover->gates);
    ts_release(env, &prover->tolls);
    ts_release(env, &prover->prices);
}
