#include "plan/paths/lanes.h"

#include <string.h>

static int32_t blocks_of_level(const ts_lanes *lanes, int level) {
    return lanes->count * (lanes->length >> level * TS_BLOCK_BITS);
}

void ts_lanes_take(ts_lanes *lanes, ts_arena *arena, const ts_board *board, int axis) {
    *lanes = axis == TS_ACROSS ? (ts_lanes){NULL, board->rows, board->cols, 1, board->cols}
                               : (ts_lanes){NULL, board->cols, board->rows, board->cols, 1};
    lanes->value = TS_TAKE(arena, board->size, int32_t);
    for (int level = 1; level <= TS_BLOCK_LEVELS; level++) {
        lanes->blocks[level] = TS_TAKE(arena, blocks_of_level(lanes, level), ts_lane_summary);
        lanes->fresh[level] = TS_TAKE(arena, blocks_of_level(lanes, level), uint8_t);
    }
}

void ts_lanes_begin(ts_lanes *lanes, ts_env *env) {
    lanes->env = env;
    lanes->summarised = false;
    for (int level = 1; level <= TS_BLOCK_LEVELS; level++)
        memset(lanes->fresh[level], 0, (size_t)blocks_of_level(lanes, level));
}

static inline int32_t block_index(const ts_lanes *lanes, ts_spot at, int level) {
    const int bits = level * TS_BLOCK_BITS;
    return at.line * (lanes->length >> bits) + (at.place >> bits);
}

static inline bool in_whole_block(const ts_lanes *lanes, ts_spot at, int level) {
    return at.place >> level * TS_BLOCK_BITS < lanes->length >> level * TS_BLOCK_BITS;
}

void ts_drop_summaries(ts_lanes *lanes, ts_spot at) {
    for (int level = 1; level <= TS_BLOCK_LEVELS && in_whole_block(lanes, at, level); level++) {
        uint8_t *fresh = &lanes->fresh[level][block_index(lanes, at, level)];
        if (!*fresh)
            return;
        *fresh = 0;
    }
}

static inline ts_lane_summary joined(ts_lane_summary a, ts_lane_summary b) {
    return (ts_lane_summary){
        a.sum + b.sum,
        {ts_min64(a.least[0], a.sum + b.least[0]), ts_min64(b.least[1], b.sum + a.least[1])}};
}

/* The summary of the block of a level that holds a cell. */
static const ts_lane_summary *block_at(ts_lanes *lanes, ts_spot at, int level) {
    enum { PARTS = 1 << TS_BLOCK_BITS };
    const int32_t index = block_index(lanes, at, level);
    ts_lane_summary *block = &lanes->blocks[level][index];
    if (lanes->fresh[level][index])
        return block;
    const int32_t part = 1 << (level - 1) * TS_BLOCK_BITS;
    ts_lane_summary whole = {0};
    at.place &= -PARTS * part;
    for (int i = 0; i < PARTS; i++, at.place += part) {
        const int32_t value = *ts_lane_value(lanes, at);
        whole = joined(whole, level == 1 ? (ts_lane_summary){value, {value, value}}
                                         : *block_at(lanes, at, level - 1));
    }
    lanes->env->count[TS_LANE_LOOKS] += PARTS;
    lanes->summarised = true;
    lanes->fresh[level][index] = 1;
    *block = whole;
    return block;
}

/* Passes the largest block that begins just after `from`, is at most `most` long and leaves the sum
 * above 0 throughout. Returns its length, or 0 if there is none. */
static int32_t leap(ts_lanes *lanes, ts_spot from, int sign, int64_t *sum, int32_t most) {
    const int32_t border = from.place + (sign > 0);
    int32_t length = 0;
    int64_t gain = 0;
    from.place += sign;
    for (int level = 1, size = 1 << TS_BLOCK_BITS; size <= most && (border & (size - 1)) == 0;
         level++, size <<= TS_BLOCK_BITS) {
        const ts_lane_summary *block = block_at(lanes, from, level);
        if (*sum + block->least[sign < 0] <= 0)
            break;
        length = size;
        gain = block->sum;
    }
    *sum += gain;
    return length;
}

int32_t ts_leap_along_lane(ts_lanes *lanes, ts_spot from, int sign, int64_t sum, int32_t most) {
    const int32_t room = ts_min(most, sign > 0 ? lanes->length - 1 - from.place : from.place);
    for (int32_t passed = 0, length = 0; passed < room;
         passed += length, from.place += sign * length) {
        lanes->env->count[TS_LANE_LOOKS]++;
        length = leap(lanes, from, sign, &sum, room - passed);
        if (length > 0)
            continue;
        length = 1;
        if ((sum += *ts_lane_value(lanes, (ts_spot){from.line, from.place + sign})) <= 0)
            return passed + 1;
    }
    assert(room == most);
    return most + 1;
}
