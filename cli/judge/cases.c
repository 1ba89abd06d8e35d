#include "cases.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 4, CELLS = SIDE * SIDE, FULL = 0xFFFF, USUAL_RANDOM_CASES = 200 };

static unsigned bit(int row, int col) {
    return 1U << (SIDE * row + col);
}

int count_bits(unsigned bits) {
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* A smaller board takes the top left of a case, unless that is impossible or a repeat. */
static void add(suite *s, unsigned start, unsigned target, line_ends ends, const char *name) {
    unsigned inside = 0;
    for (int cell = 0; cell < CELLS; cell++)
        inside |= cell / SIDE < s->recipe.rows && cell % SIDE < s->recipe.cols ? 1U << cell : 0;
    const bool as_drawn = s->recipe.rows == SIDE && s->recipe.cols == SIDE;
    const fixed_case added = {(uint16_t)(start & inside), (uint16_t)(target & inside), ends,
                              as_drawn ? name : "a fixed case"};
    if (count_bits(added.start) != count_bits(added.target))
        return;
    for (const fixed_case *old = s->fixed; old < s->fixed + s->fixed_count; old++)
        if (old->start == added.start && old->target == added.target && old->ends == ends)
            return;
    assert(s->fixed_count < MOST_FIXED_CASES);
    s->fixed[s->fixed_count++] = added;
}

/* A picture's rows are parted by spaces. o is a toy, x a target, and * a toy on a target. The bits
 * of `symmetry` mirror the rows, mirror the columns, and swap rows with columns. */
static unsigned cells_marked(const char *picture, const char *marks, int symmetry) {
    unsigned cells = 0;
    for (int i = 0; picture[i]; i++) {
        const int row = symmetry & 1 ? SIDE - 1 - i / (SIDE + 1) : i / (SIDE + 1);
        const int col = symmetry & 2 ? SIDE - 1 - i % (SIDE + 1) : i % (SIDE + 1);
        if (strchr(marks, picture[i]))
            cells |= symmetry & 4 ? bit(col, row) : bit(row, col);
    }
    return cells;
}

static void add_picture(suite *s, const char *picture, line_ends ends, const char *name) {
    add(s, cells_marked(picture, "o*", 0), cells_marked(picture, "x*", 0), ends, name);
}

/* Every way round, and backwards too, so that no order of scanning or breaking ties escapes. */
static void add_symmetries(suite *s, const char *picture, const char *name) {
    for (int symmetry = 0; symmetry < 8; symmetry++) {
        const unsigned start = cells_marked(picture, "o*", symmetry);
        const unsigned target = cells_marked(picture, "x*", symmetry);
        add(s, start, target, PLAIN_LINES, name);
        add(s, target, start, PLAIN_LINES, name);
    }
}

/* Toys in the top left corner go to the bottom right, each filled a diagonal at a time. */
static void add_longest(suite *s) {
    unsigned start = 0, target = 0;
    for (int diagonal = 0; diagonal < 2 * SIDE - 1; diagonal++)
        for (int cell = 0; cell < CELLS; cell++) {
            if (cell / SIDE + cell % SIDE != diagonal)
                continue;
            start |= 1U << cell;
            target |= 1U << (CELLS - 1 - cell);
            add(s, start, target, PLAIN_LINES, "the longest for its number of toys");
        }
}

static void add_fixed_cases(suite *s) {
    static const char sample[] = "*o*o .x.x *o*. .xox";
    static const char *const single_moves[] = {"ox", ".ox", ".... ox", ".... .ox"};
    static const char *const wraps[] = {"...o x", ".... ...o x", "o..x"};
    static const char *const greedy_traps[] = {
        ".oxo x",              /* the nearest target is another toy's */
        "xoxo",                /* two targets are equally near */
        "ox.. xo",             /* rows and columns cannot be matched apart */
        "xo.x o..o .... ...x", /* no exchange between two toys mends the greedy choice */
    };
    add_picture(s, sample, PLAIN_LINES, "the sample");
    add_picture(s, "*..* .**. ..*. .*", PLAIN_LINES, "equal boards");
    add(s, 0, 0, PLAIN_LINES, "empty boards");
    add(s, FULL, FULL, PLAIN_LINES, "full boards");
    for (size_t i = 0; i < COUNT(single_moves); i++)
        add_symmetries(s, single_moves[i], "a single move");
    for (size_t i = 0; i < COUNT(wraps); i++)
        add_symmetries(s, wraps[i], "a trap for wrapping between rows");
    add_symmetries(s, "o*x", "a toy in the way");
    for (size_t i = 0; i < COUNT(greedy_traps); i++)
        add_symmetries(s, greedy_traps[i], "a trap for greedy matching");
    add_longest(s);
    for (line_ends ends = CRLF; ends <= (CRLF | NO_FINAL_NEWLINE); ends++) {
        add_picture(s, sample, ends, "the sample with other line ends");
        add_picture(s, "x... .... .... ...o", ends, "a case with other line ends");
    }
}

void plan_cases(suite *s, const recipe *r, uint64_t random_cases) {
    s->recipe = *r;
    s->fixed_count = 0;
    add_fixed_cases(s);
    s->count = s->fixed_count + random_cases;
}

bool plan_suite(const options *o, suite *s) {
    recipe r;
    if (!read_recipe(o, &r))
        return false;
    plan_cases(s, &r, o->text[OPT_COUNT] ? o->number[OPT_COUNT] : USUAL_RANDOM_CASES);
    return true;
}

bool is_the_sample(const suite *s, uint64_t index) {
    return index == 0 && s->recipe.rows == SIDE && s->recipe.cols == SIDE;
}

/* On a larger board, the halves of a fixed case keep to the board's edges. */
static size_t stretch(int line, int32_t lines) {
    return (size_t)(line < SIDE / 2 || lines < SIDE ? line : lines - SIDE + line);
}

bool fill_case(const suite *s, uint64_t index, test_case *c) {
    if (index >= s->fixed_count) {
        c->ends = PLAIN_LINES;
        c->name = "a random one";
        return follow_recipe(&s->recipe, index - s->fixed_count, c->cells);
    }
    const fixed_case *fixed = &s->fixed[index];
    c->ends = fixed->ends;
    c->name = fixed->name;
    memset(c->cells, fixed->start == FULL ? TOYSHIFT_START | TOYSHIFT_TARGET : 0, cell_count(c));
    for (int cell = 0; cell < CELLS; cell++) {
        const int flags = (fixed->start >> cell & 1 ? TOYSHIFT_START : 0) |
                          (fixed->target >> cell & 1 ? TOYSHIFT_TARGET : 0);
        const size_t row = stretch(cell / SIDE, c->rows), col = stretch(cell % SIDE, c->cols);
        if (flags)
            c->cells[row * (size_t)c->cols + col] = (uint8_t)flags;
    }
    return true;
}

test_case new_case(int32_t rows, int32_t cols) {
    test_case c = {rows, cols};
    c.cells = malloc(cell_count(&c));
    return c;
}

void free_case(test_case *c) {
    free(c->cells);
    free(c->text.bytes);
}

void write_case(const test_case *c, toyshift_write_fn *write, void *context) {
    const toyshift_puzzle puzzle = puzzle_of(c);
    if (c->text.bytes)
        write(context, c->text.bytes, c->text.size);
    else
        write_puzzle(&puzzle, c->ends, write, context);
}

toyshift_puzzle puzzle_of(const test_case *c) {
    return (toyshift_puzzle){c->rows, c->cols, c->cells};
}

size_t cell_count(const test_case *c) {
    return (size_t)c->rows * (size_t)c->cols;
}

int64_t cells_with(const test_case *c, uint8_t flags) {
    int64_t count = 0;
    for (size_t i = 0; i < cell_count(c); i++)
        count += (c->cells[i] & flags) == flags;
    return count;
}

int64_t toy_count(const test_case *c) {
    return cells_with(c, TOYSHIFT_START);
}
