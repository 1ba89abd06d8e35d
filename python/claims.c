/* A plan that Python holds, given back to the library as a claim: to verify, or to write. */
#include "engine.h"

#include <string.h>

static bool take_pairs(held_plan *plan, const void **pairs, size_t *count) {
    int64_t end = 0;
    if (plan->ends.size < (Py_ssize_t)sizeof end)
        return false;
    memcpy(&end, plan->ends.bytes, sizeof end);
    if (end < plan->taken || end > plan->pairs.size / (Py_ssize_t)sizeof(toyshift_cell))
        return false;
    *pairs = plan->pairs.bytes + (size_t)plan->taken * sizeof(toyshift_cell);
    *count = (size_t)(end - plan->taken);
    plan->taken = end;
    plan->ends.bytes += sizeof end;
    plan->ends.size -= (Py_ssize_t)sizeof end;
    return true;
}

static toyshift_status next_held_step(void *context, toyshift_step *step) {
    held_plan *plan = context;
    const bool tweezers = plan->claim.kind == TOYSHIFT_TWEEZERS;
    const void *first = NULL, *second = NULL;
    size_t count = 0, second_count = 0;
    if (plan->ends.size == 0)
        return TOYSHIFT_END;
    if (!take_pairs(plan, &first, &count) ||
        (tweezers && !take_pairs(plan, &second, &second_count)))
        return TOYSHIFT_INVALID;
    *step = tweezers ? (toyshift_step){NULL, 0, first, second, count, second_count}
                     : (toyshift_step){.cells = first, .cell_count = count};
    return TOYSHIFT_OK;
}

int to_held_plan(PyObject *tuple, void *result) {
    held_plan *plan = result;
    *plan = (held_plan){0};
    long long moves = 0, rounds_at_least = 0;
    int kind = 0, parity = 0;
    byte_span heights, gates, tolls, prices;
    if (!PyArg_ParseTuple(tuple, "LiO&O&O&sL(O&O&O&)i", &moves, &kind, to_bytes, &plan->pairs,
                          to_bytes, &plan->ends, to_bytes_or_none, &heights, &plan->outline.status,
                          &rounds_at_least, to_bytes_or_none, &gates, to_bytes_or_none, &tolls,
                          to_bytes_or_none, &prices, &parity))
        return 0;
    plan->claim = (toyshift_claim){moves, (toyshift_kind)kind, next_held_step, plan,
                                   (const void *)heights.bytes};
    plan->height_count = heights.size / (Py_ssize_t)sizeof(int32_t);
    plan->outline.moves = moves;
    plan->outline.rounds_at_least = rounds_at_least;
    plan->outline.proof = (toyshift_proof){
        .gates = (const void *)gates.bytes,
        .tolls = (const void *)tolls.bytes,
        .prices = (const void *)prices.bytes,
        .gate_count = (size_t)gates.size / sizeof(toyshift_gate),
        .toll_count = (size_t)tolls.size / sizeof(toyshift_toll),
        .price_count = (size_t)prices.size / sizeof(toyshift_price),
        .has_parity = parity >= 0,
        .parity = parity >= 0 ? parity : 0,
    };
    return 1;
}
