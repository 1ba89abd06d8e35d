#include "plan/paths/sums.h"

#include <string.h>

static int32_t blocks_of_level(const ts_sums *sums, int level) {
    return sums->count * (sums->length >> level * TS_BLOCK_BITS);
}

void ts_sums_take(ts_sums *sums, ts_arena *arena, const ts_board *board, int axis) {
    *sums = axis == TS_ACROSS ? (ts_sums){NULL, board->rows, board->cols, 1, board->cols}
                              : (ts_sums){NULL, board->cols, board->rows, board->cols, 1};
    sums->value = TS_TAKE(arena, board->size, int32_t);
    for (int level = 1; level <= TS_BLOCK_LEVELS; level++) {
        sums->blocks[level] = TS_TAKE(arena, blocks_of_level(sums, level), ts_block_summary);
        sums->fresh[level] = TS_TAKE(arena, blocks_of_level(sums, level), uint8_t);
    }
}

void ts_sums_begin(ts_sums *sums, ts_env *env) {
    sums->env = env;
    sums->summarised = false;
    for (int level = 1; level <= TS_BLOCK_LEVELS; level++)
        memset(sums->fresh[level], 0, (size_t)blocks_of_level(sums, level));
}

static inline int32_t block_index(const ts_sums *sums, ts_spot at, int level) {
    const int bits = level * TS_BLOCK_BITS;
    return at.line * (sums->length >> bits) + (at.place >> bits);
}

static inline bool in_whole_block(const ts_sums *sums, ts_spot at, int level) {
    return at.place >> level * TS_BLOCK_BITS < sums->length >> level * TS_BLOCK_BITS;
}

void ts_drop_summaries(ts_sums *sums, ts_spot at) {
    for (int level = 1; level <= TS_BLOCK_LEVELS && in_whole_block(sums, at, level); level++) {
        uint8_t *fresh = &sums->fresh[level][block_index(sums, at, level)];
        if (!*fresh)
            return;
        *fresh = 0;
    }
}

static inline ts_block_summary joined(ts_block_summary a, ts_block_summary b) {
    return (ts_block_summary){
        a.sum + b.sum,
        {ts_min64(a.least[0], a.sum + b.least[0]), ts_min64(b.least[1], b.sum + a.least[1])}};
}

/* The summary of the block of a level that holds a cell. */
static const ts_block_summary *block_at(ts_sums *sums, ts_spot at, int level) {
    enum { PARTS = 1 << TS_BLOCK_BITS };
    const int32_t index = block_index(sums, at, level);
    ts_block_summary *block = &sums->blocks[level][index];
    if (sums->fresh[level][index])
        return block;
    const int32_t part = 1 << (level - 1) * TS_BLOCK_BITS;
    ts_block_summary whole = {0};
    at.place &= -PARTS * part;
    for (int i = 0; i < PARTS; i++, at.place += part) {
        const int32_t value = *ts_value_at(sums, at);
        whole = joined(whole, level == 1 ? (ts_block_summary){value, {value, value}}
                                         : *block_at(sums, at, level - 1));
    }
    sums->env->count[TS_SUM_LOOKS] += PARTS;
    sums->summarised = true;
    sums->fresh[level][index] = 1;
    *block = whole;
    return block;
}

/* Passes the largest block that begins just after `from`, is at most `most` long and leaves the sum
 * above 0 throughout. Returns its length, or 0 if there is none. */
static int32_t leap(ts_sums *sums, ts_spot from, int sign, int64_t *sum, int32_t most) {
    const int32_t border = from.place + (sign > 0);
    int32_t length = 0;
    int64_t gain = 0;
    from.place += sign;
    for (int level = 1, size = 1 << TS_BLOCK_BITS; size <= most && (border & (size - 1)) == 0;
         level++, size <<= TS_BLOCK_BITS) {
        const ts_block_summary *block = block_at(sums, from, level);
        if (*sum + block->least[sign < 0] <= 0)
            break;
        length = size;
        gain = block->sum;
    }
    *sum += gain;
    return length;
}

int32_t ts_leap_along_line(ts_sums *sums, ts_spot from, int sign, int64_t sum, int32_t most) {
    const int32_t room = ts_min(most, sign > 0 ? sums->length - 1 - from.place : from.place);
    for (int32_t passed = 0, length = 0; passed < room;
         passed += length, from.place += sign * length) {
        sums->env->count[TS_SUM_LOOKS]++;
        length = leap(sums, from, sign, &sum, room - passed);
        if (length > 0)
            continue;
        length = 1;
        if ((sum += *ts_value_at(sums, (ts_spot){from.line, from.place + sign})) <= 0)
            return passed + 1;
    }
    assert(room == most);
    return most + 1;
}
