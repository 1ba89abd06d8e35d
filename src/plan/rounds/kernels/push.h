/* Pushes, a batch of active nodes at a time. All nodes of a batch choose at once, so that the
 * compiler can make vectors of the arithmetic, and the processor can fetch their words together. */
#ifndef TS_BRICK_PUSH_H
#define TS_BRICK_PUSH_H

#include "plan/rounds/kernels/words.h"

/* Fewer nodes than SMALLEST_BATCH go one by one. Both sizes decide who wins a contested neighbour,
 * so they are the same for every instruction set. */
enum { BATCH = 16, SMALLEST_BATCH = 4 };

enum { ONE_LABEL = 1 << TS_LABEL_BIT, MATE_FIELD = (1 << TS_MATE_BITS) - 1 };
enum { ARC_FIELD = ONE_LABEL - 1 - MATE_FIELD };

/* For each node of a batch, the neighbour that it wants. */
typedef struct {
    ts_node node[BATCH];
    uint32_t word[BATCH];  /* as it is, or too high if there is no such neighbour */
    uint32_t taken[BATCH]; /* the word as it would become */
} choices;

/* The label of the node that is taken becomes one more than the second lowest. */
static INLINE void choose(const ts_brick *bricks, const uint32_t *words, ts_side active,
                          const ts_node *nodes, int size, uint32_t too_high, choices *c) {
    ts_node across[TS_ARCS][BATCH];
    uint32_t offered[TS_ARCS][BATCH];
    int32_t beside[TS_ARCS][BATCH];
    for (int i = 0; i < size; i++)
        EACH_ARC beside[arc][i] = ts_beside(&bricks[ts_brick_of(nodes[i])], active, arc);
    TS_ONE_VECTOR
    for (int i = 0; i < size; i++)
        EACH_ARC across[arc][i] = ts_step(active, nodes[i], arc, beside[arc][i]);
    for (int i = 0; i < size; i++)
        EACH_ARC offered[arc][i] = words[across[arc][i]];
    TS_ONE_VECTOR
    for (int i = 0; i < size; i++) {
        uint32_t best = too_high, second = too_high, word = too_high, mate = 0;
        ts_node node = 0;
        /* Of equal labels the last wins. That is a vacancy or a wait, which saves moves. */
        EACH_ARC {
            const uint32_t barred = (offered[arc][i] >> (TS_ARC_BIT + ts_reverse(arc)) & 1) - 1;
            const uint32_t label = (offered[arc][i] | barred) & -(uint32_t)ONE_LABEL;
            const uint32_t wins = -(uint32_t)(label <= best), higher = label > best ? label : best;
            second = higher < second ? higher : second;
            best = label < best ? label : best;
            node ^= (node ^ across[arc][i]) & wins;
            word ^= (word ^ offered[arc][i]) & wins;
            mate ^= (mate ^ (uint32_t)(ts_reverse(arc) + 1)) & wins;
        }
        c->node[i] = node;
        c->word[i] = word;
        c->taken[i] = (second + ONE_LABEL) | (word & ARC_FIELD) | mate;
    }
}

typedef struct {
    ts_node *next; /* in the list for the next pass */
    int32_t matched;
} outcome;

/* Pushes `count` nodes as a batch of `size`. A node whose choice another has just taken keeps its
 * turn for the next pass. */
static INLINE void push_batch(const ts_network *network, ts_waves *waves, ts_side active,
                              const ts_node *list, int count, int size, uint32_t too_high,
                              outcome *out) {
    const ts_brick *bricks = network->bricks;
    uint32_t *words = (uint32_t *)waves->slates;
    ts_node nodes[BATCH];
    for (int i = 0; i < size; i++) {
        nodes[i] = list[i < count ? i : 0];
        if (!waves->notes[ts_brick_of(nodes[i])].surrounded)
            surround(network, waves, ts_brick_of(nodes[i]));
    }
    choices c;
    choose(bricks, words, active, nodes, size, too_high, &c);
    for (int i = 0; i < count; i++) {
        const int mate = (int)(c.word[i] & MATE_FIELD);
        if (c.word[i] >= too_high)
            continue;
        if (words[c.node[i]] != c.word[i]) {
            *out->next++ = nodes[i];
            continue;
        }
        words[c.node[i]] = c.taken[i];
        if (mate == TS_UNMATCHED)
            out->matched++;
        else
            *out->next++ = ts_across(bricks, ts_other_side(active), c.node[i], mate - 1);
    }
}

static INLINE int32_t push_side(const ts_network *network, ts_waves *waves, ts_side active,
                                uint32_t too_high) {
    ts_node *nodes = waves->needy[active].memory.data;
    const int32_t count = waves->needy[active].count;
    outcome out = {nodes, 0};
    int32_t i = 0;
    for (; count - i >= SMALLEST_BATCH; i += BATCH)
        push_batch(network, waves, active, nodes + i, ts_min(count - i, BATCH), BATCH, too_high,
                   &out);
    for (; i < count; i++)
        push_batch(network, waves, active, nodes + i, 1, 1, too_high, &out);
    waves->needy[active].count = (int32_t)(out.next - nodes);
    return out.matched;
}

static int32_t push(const ts_network *network, ts_waves *waves, uint32_t too_high) {
    return waves->active == TS_LEAVING ? push_side(network, waves, TS_LEAVING, too_high)
                                       : push_side(network, waves, TS_ENTERING, too_high);
}

#endif
