/* Completes the matching of a time-expanded network, at the least cost if it has potentials.
 *
 * This is the push-relabel method for bipartite matching, with global relabelling, inside the
 * primal-dual method (Goldberg and Kennedy, "Global price updates help"; Kaya, Langguth, Manne and
 * Ucar, "Push-relabel based algorithms for the maximum transversal problem").
 *
 * In a wave, the unmatched nodes of one side are active, and those of the other are sinks. The
 * sides take turns.
 *
 * Relabel: a search from all sinks, along admissible arcs and matched ones in turn, labels the
 * nodes of their side with its depth. It is breadth-first, but takes several steps at each visit to
 * a brick, so a label may be more than the distance to a sink. A level is one round of visits.
 * Where it stalls before it has seen every active node, it goes on as Dijkstra's search, whose
 * distances change the potentials. If it can go no further, what it has not seen is a set that
 * violates Hall's condition.
 *
 * Push: each active node in turn takes the admissible neighbour with the lowest label, and the mate
 * that it evicts becomes active. So all toys move at once, and find ways round each other.
 *
 * A wave takes time linear in the slots, but for changes of potential, and matches at least one
 * more node. A hard board takes some tens of waves. */
#ifndef TS_WAVES_H
#define TS_WAVES_H

#include "plan/rounds/network.h"

/* What a wave has done to a brick. */
typedef struct {
    int32_t distance; /* of the search, when the brick's potentials were last brought up to date */
    int32_t offer;    /* the least distance at which its arcs lead on, or 0; see relabel.c */
    int32_t level;    /* of the last visit */
    uint8_t level_bits; /* how many planes of the level its slate has */
    bool queued[2];     /* for the search's next even level, and its next odd one */
    bool opened;        /* its slate has been set up */
    bool visited;       /* since the search last stalled */
    bool outdated;      /* a change of potentials may have changed its admissible arcs */
    bool transposed;    /* its slate has a word for each node */
    bool surrounded;    /* so do those of all bricks that its active nodes have arcs to */
} ts_brick_note;

/* A list of bricks, with room for all of them and brick 0. */
typedef struct {
    int32_t *bricks, count;
} ts_brick_list;

typedef struct {
    ts_buffer memory;
    int32_t count;
} ts_node_list;

typedef struct {
    bool complete; /* the matching */
    /* If the matching cannot be completed: a number of active nodes that must stay unmatched. The
     * bricks then show what the last search saw. Otherwise 0. */
    int32_t deficiency;
    int32_t unmatched; /* the last wave's active nodes; the true deficiency is at most that */
    ts_side active;

    ts_node_list needy[2]; /* by side: the unmatched nodes that may not stay so */
    ts_brick_note *notes;
    ts_slate *slates;       /* by brick, for the nodes of the sinks' side */
    int32_t level;          /* that the search will visit next */
    int32_t deepest;        /* the levels that it took to see the active nodes */
    int32_t distance;       /* by which it has changed the potentials of the sinks */
    int64_t visits;         /* that it has made to bricks */
    ts_brick_list queue[2]; /* for even and odd levels */
    ts_brick_list visited;  /* since it last stalled */
    ts_brick_list boundary; /* those that have an offer */
    ts_buffer memory;
} ts_waves;

/* Gives up after so many waves. It may then be called again, to go on. */
toyshift_status ts_complete_matching(ts_network *network, ts_waves *waves, int64_t most_waves);
void ts_waves_free(ts_env *env, ts_waves *waves);

/* ---- The parts of a wave ---- */

/* What a slate holds of a node, from the lowest bit: its mate, which of its arcs are admissible,
 * and its label. That is the search's level, and below it the step of the visit. */
enum {
    TS_ARC_BIT = TS_MATE_BITS,
    TS_LABEL_BIT = TS_ARC_BIT + TS_ARCS,
    TS_STEP_BITS = 2,
    TS_LEVEL_BIT = TS_LABEL_BIT + TS_STEP_BITS
};

/* Sets `deficiency` to the number of active nodes from which no sink can be reached. */
toyshift_status ts_relabel_network(ts_network *network, ts_waves *waves);

toyshift_status ts_push_active_nodes(ts_network *network, ts_waves *waves);

/* Whether the matching and the potentials are as network.h says, for assertions. */
bool ts_matching_is_sound(const ts_network *network);

#endif
