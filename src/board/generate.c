/* Seeded puzzles. People keep seeds, so what a seed gives must never change. */
#include "board/board.h"

#include <string.h>

typedef struct {
    int32_t rows, cols;
    uint8_t *cells;
    uint64_t state;
} canvas;

/* A number below `limit`, from Steele, Lea and Flood's SplitMix64. */
static int32_t draw_below(canvas *c, int32_t limit) {
    uint64_t bits = c->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int32_t)((bits ^ bits >> 31) % (uint64_t)limit);
}

static uint8_t *canvas_at(const canvas *c, int32_t row, int32_t col) {
    return &c->cells[row * c->cols + col];
}

static int32_t count_open(const canvas *c, int32_t first_col, int32_t end_col) {
    int32_t open = 0;
    for (int32_t row = 0; row < c->rows; row++)
        for (int32_t col = first_col; col < end_col; col++)
            open += *canvas_at(c, row, col) != TOYSHIFT_WALL;
    return open;
}

/* Flags `count` open cells of a band of columns, every choice equally likely. */
static void sprinkle(canvas *c, uint8_t flag, int32_t count, int32_t first_col, int32_t end_col) {
    int32_t open = count_open(c, first_col, end_col);
    for (int32_t row = 0; row < c->rows; row++)
        for (int32_t col = first_col; col < end_col; col++) {
            uint8_t *cell = canvas_at(c, row, col);
            if (*cell != TOYSHIFT_WALL && draw_below(c, open--) < count) {
                *cell |= flag;
                count--;
            }
        }
}

static void sprinkle_both(canvas *c, int32_t count) {
    sprinkle(c, TOYSHIFT_START, count, 0, c->cols);
    sprinkle(c, TOYSHIFT_TARGET, count, 0, c->cols);
}

/* Makes the centre the target, 70% of each side, and returns its size. */
static int32_t target_centre(canvas *c) {
    int32_t height = ts_max(1, c->rows * 7 / 10), width = ts_max(1, c->cols * 7 / 10);
    for (int32_t row = 0; row < height; row++)
        memset(canvas_at(c, (c->rows - height) / 2 + row, (c->cols - width) / 2), TOYSHIFT_TARGET,
               (size_t)width);
    return height * width;
}

static void make_contest(canvas *c) {
    int32_t count = 0;
    for (int32_t i = 0; i < c->rows * c->cols; i++)
        count += draw_below(c, 2);
    sprinkle_both(c, count);
}

static void make_scatter(canvas *c) {
    sprinkle_both(c, c->rows * c->cols / 2);
}

static void make_pack(canvas *c) {
    sprinkle(c, TOYSHIFT_START, target_centre(c), 0, c->cols);
}

static void make_fill(canvas *c) {
    memset(c->cells, TOYSHIFT_EITHER, (size_t)c->rows * (size_t)c->cols);
    int32_t needs = target_centre(c);
    sprinkle(c, TOYSHIFT_START, ts_max(needs, c->rows * c->cols * 6 / 10), 0, c->cols);
}

static void make_haul(canvas *c) {
    int32_t half = c->cols / 2, count = c->rows * half / 2;
    sprinkle(c, TOYSHIFT_START, count, 0, half);
    sprinkle(c, TOYSHIFT_TARGET, count, c->cols - half, c->cols);
}

static void make_rooms(canvas *c) {
    enum { SIDE = 7, PITCH = SIDE + 1 };
    for (int32_t row = 0; row < c->rows; row++)
        for (int32_t col = 0; col < c->cols; col++)
            if (row % PITCH == SIDE || col % PITCH == SIDE)
                *canvas_at(c, row, col) = TOYSHIFT_WALL;
    for (int32_t row = 0; row < c->rows; row += PITCH)
        for (int32_t col = 0; col < c->cols; col += PITCH) {
            if (col + PITCH < c->cols)
                *canvas_at(c, row + draw_below(c, ts_min(SIDE, c->rows - row)), col + SIDE) = 0;
            if (row + PITCH < c->rows)
                *canvas_at(c, row + SIDE, col + draw_below(c, ts_min(SIDE, c->cols - col))) = 0;
        }
    sprinkle_both(c, count_open(c, 0, c->cols) / 4);
}

static void make_sparse(canvas *c) {
    sprinkle_both(c, ts_min(c->rows, c->cols));
}

static void make_corridor(canvas *c) {
    for (int32_t row = 0; row < c->rows; row++)
        for (int32_t col = 0; col < c->cols / 2; col++) {
            *canvas_at(c, row, col) = TOYSHIFT_START;
            *canvas_at(c, row, c->cols - 1 - col) = TOYSHIFT_TARGET;
        }
}

static void make_snake(canvas *c) {
    for (int32_t row = 1; row < c->rows; row += 2) {
        memset(canvas_at(c, row, 0), TOYSHIFT_WALL, (size_t)c->cols);
        *canvas_at(c, row, row % 4 == 1 ? c->cols - 1 : 0) = 0;
    }
    sprinkle_both(c, count_open(c, 0, c->cols) / 2);
}

toyshift_status toyshift_generate(const char *family, int32_t rows, int32_t cols, uint64_t seed,
                                  uint8_t *cells) {
    static const struct {
        const char *name;
        void (*make)(canvas *);
    } families[] = {
        {"contest", make_contest}, {"scatter", make_scatter},   {"pack", make_pack},
        {"fill", make_fill},       {"haul", make_haul},         {"rooms", make_rooms},
        {"sparse", make_sparse},   {"corridor", make_corridor}, {"snake", make_snake},
    };
    if (!family || !cells || rows < 1 || cols < 1)
        return TOYSHIFT_INVALID;
    if (rows > TOYSHIFT_MAX_CELLS / cols)
        return TOYSHIFT_TOO_LARGE;
    for (size_t i = 0; i < TS_COUNT(families); i++)
        if (strcmp(family, families[i].name) == 0) {
            memset(cells, 0, (size_t)rows * (size_t)cols);
            families[i].make(&(canvas){rows, cols, cells, seed});
            return TOYSHIFT_OK;
        }
    return TOYSHIFT_INVALID;
}

/* ---- Rubble ---- */

static void keep_largest_region(canvas *c) {
    const ts_board board = {c->rows, c->cols, c->rows * c->cols, c->cells};
    toyshift_region region;
    int32_t largest = 0, most = 0;
    for (int32_t i = 0; i < board.size; i++) {
        const int32_t count = ts_walk_region(&board, i, &region);
        largest = count > most ? i : largest;
        most = ts_max(most, count);
    }
    for (int32_t i = 0; i < board.size; i++)
        c->cells[i] &= (uint8_t)~TS_TRAIL;
    ts_walk_region(&board, largest, &region);
    for (int32_t i = 0; i < board.size; i++)
        c->cells[i] = c->cells[i] & TS_TRAIL ? c->cells[i] & (uint8_t)~TS_TRAIL : TOYSHIFT_WALL;
}

static int32_t count_flagged(const canvas *c, uint8_t flags) {
    int32_t count = 0;
    for (int32_t i = 0; i < c->rows * c->cols; i++)
        count += (c->cells[i] & flags) != 0;
    return count;
}

/* Leaves a flag on at most `most` cells, every choice equally likely. */
static void thin_out(canvas *c, uint8_t flag, int32_t most) {
    for (int32_t i = 0, left = count_flagged(c, flag); left > most; i++) {
        if (!(c->cells[i] & flag))
            continue;
        if (draw_below(c, left--) < most)
            most--;
        else
            c->cells[i] ^= flag;
    }
}

toyshift_status toyshift_add_rubble(int32_t percent, int32_t rows, int32_t cols, uint64_t seed,
                                    uint8_t *cells) {
    if (!cells || rows < 1 || cols < 1 || percent < 0 || percent > 100)
        return TOYSHIFT_INVALID;
    if (rows > TOYSHIFT_MAX_CELLS / cols)
        return TOYSHIFT_TOO_LARGE;
    /* The complement keeps these draws apart from those that made the puzzle. */
    canvas c = {rows, cols, cells, ~seed};
    if (count_flagged(&c, TS_TRAIL) > 0)
        return TOYSHIFT_INVALID;
    for (int32_t i = 0; i < rows * cols; i++)
        cells[i] = draw_below(&c, 100) < percent ? TOYSHIFT_WALL : cells[i];
    keep_largest_region(&c);
    thin_out(&c, TOYSHIFT_TARGET, count_flagged(&c, TOYSHIFT_START));
    thin_out(&c, TOYSHIFT_START, count_flagged(&c, TOYSHIFT_TARGET | TOYSHIFT_EITHER));
    return TOYSHIFT_OK;
}
