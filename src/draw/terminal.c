/* In characters: the start beside the target, the heights that prove the answer, and then the
 * board after each step, as many side by side as fit. */
#include "draw/draw.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 4, LABEL = 5 /* "start" */, MOST_PANELS = 16, CAPTION = 80 };

typedef struct {
    ts_writer *writer;
    const ts_board *board;
    bool spaced;    /* a space after each cell makes the board look square */
    int32_t width;  /* of a board */
    int32_t ground; /* the lowest height of an open cell, which is drawn as 0 */

    /* The steps that wait to be drawn side by side. */
    int32_t panels, most_panels, panel_width;
    char captions[MOST_PANELS][CAPTION];
    char *frames; /* a character for each cell of each */
} screen;

static const char *color_of(char mark) {
    switch (mark) {
    case 'o':
        return "\033[1;36m";
    case '*':
        return "\033[1;33m";
    case '.':
    case '?':
    case '_':
        return "\033[2m";
    case '#':
        return NULL;
    default:
        return "\033[33m";
    }
}

static void put_mark(const screen *s, char mark, int32_t col) {
    ts_out *out = &s->writer->out;
    const char *color = s->writer->color ? color_of(mark) : NULL;
    ts_put(out, col > 0 && s->spaced ? " " : "");
    ts_put(out, color ? color : "");
    ts_put_char(out, mark);
    ts_put(out, color ? "\033[0m" : "");
}

static void put_spaces(ts_out *out, int32_t count) {
    while (count-- > 0)
        ts_put_char(out, ' ');
}

static char mark_of(uint8_t flags, bool toy) {
    return (char)(flags == TOYSHIFT_WALL ? '#' : toy ? 'o' : flags == TOYSHIFT_NO_TRAP ? '_' : '.');
}

/* ---- The puzzle and its heights ---- */

static int32_t drawn_height(const screen *s, int32_t cell) {
    return s->writer->plan->heights[cell] - s->ground;
}

/* Finds the ground, and returns the digits of the greatest height above it. */
static int survey_heights(screen *s) {
    const int32_t *heights = s->writer->plan->heights;
    int32_t highest = INT32_MIN;
    s->ground = INT32_MAX;
    for (int32_t cell = 0; cell < s->board->size; cell++)
        if (s->board->cells[cell] != TOYSHIFT_WALL) {
            s->ground = ts_min(s->ground, heights[cell]);
            highest = ts_max(highest, heights[cell]);
        }
    return highest < s->ground ? 1 : snprintf(NULL, 0, "%d", highest - s->ground);
}

static void put_heights(const screen *s, int32_t row, int digits) {
    for (int32_t col = 0, cell = row * s->board->cols; col < s->board->cols; col++, cell++)
        if (s->board->cells[cell] == TOYSHIFT_WALL)
            ts_print(&s->writer->out, "%*c", digits + (col > 0), '#');
        else
            ts_print(&s->writer->out, "%*d", digits + (col > 0), drawn_height(s, cell));
}

/* The heights lie beside the boards, unless `digits` is 0. */
static void draw_puzzle(const screen *s, int digits) {
    const ts_board *board = s->board;
    ts_out *out = &s->writer->out;
    const int32_t column = ts_max(s->width, LABEL) + GAP;
    ts_put(out, "\nstart");
    put_spaces(out, column - LABEL);
    ts_put(out, "target");
    put_spaces(out, digits ? column - (int32_t)strlen("target") : 0);
    ts_put(out, digits ? "heights\n" : "\n");
    for (int32_t row = 0; row < board->rows; row++) {
        const uint8_t *cells = &board->cells[(ptrdiff_t)row * board->cols];
        for (int32_t col = 0; col < board->cols; col++)
            put_mark(s, mark_of(cells[col], cells[col] & TOYSHIFT_START), col);
        put_spaces(out, column - s->width);
        for (int32_t col = 0; col < board->cols; col++) {
            char mark = mark_of(cells[col], cells[col] & TOYSHIFT_TARGET);
            put_mark(s, (char)(cells[col] & TOYSHIFT_EITHER ? '?' : mark), col);
        }
        if (digits) {
            put_spaces(out, column - s->width);
            put_heights(s, row, digits);
        }
        ts_put_char(out, '\n');
    }
}

/* The toys end highest if they fill the targets, and the `?` cells whose height in the certificate
 * is above 0. Any toys left over go to `?` cells where it is 0. */
static bool has_toy(const screen *s, int32_t cell, bool at_start) {
    const int filled = TOYSHIFT_TARGET | (s->writer->plan->heights[cell] > 0 ? TOYSHIFT_EITHER : 0);
    return s->board->cells[cell] & (at_start ? TOYSHIFT_START : filled);
}

/* The toys' total height at the start, or the most that it can be at the end. */
static int64_t put_total(const screen *s, bool at_start, int digits) {
    ts_out *out = &s->writer->out;
    const bool term_by_term = (int64_t)s->board->toys * (digits + 3) < s->writer->width / 2;
    int64_t total = 0, terms = 0;
    for (int32_t toy = 0, cell = 0; toy < s->board->toys; toy++, cell++) {
        while (cell < s->board->size && !has_toy(s, cell, at_start))
            cell++;
        const int32_t height = cell < s->board->size ? drawn_height(s, cell) : -s->ground;
        total += height;
        if (term_by_term)
            ts_print(out, "%s%d", terms++ ? " + " : "", height);
    }
    if (terms != 1)
        ts_print(out, "%s%" PRId64, terms ? " = " : "", total);
    return total;
}

static void draw_proof(screen *s) {
    ts_out *out = &s->writer->out;
    const int digits = survey_heights(s);
    const int64_t width = (int64_t)(digits + 1) * s->board->cols - 1;
    const bool beside = 2 * ((int64_t)ts_max(s->width, LABEL) + GAP) + width <= s->writer->width;
    draw_puzzle(s, beside ? digits : 0);
    if (!beside)
        ts_put(out, width <= s->writer->width ? "\nheights\n" : "\nThe heights are too wide.\n");
    for (int32_t row = 0; !beside && width <= s->writer->width && row < s->board->rows; row++) {
        put_heights(s, row, digits);
        ts_put_char(out, '\n');
    }
    ts_put(out, "\nThe toys' heights start at ");
    const int64_t first = put_total(s, true, digits);
    ts_put(out, ",\nand can end at no more than ");
    const int64_t last = put_total(s, false, digits);
    ts_print(out, ".\nA move loses at most 1, so it takes at least %" PRId64 " - %" PRId64, first,
             last);
    ts_print(out, " = %" PRId64 " move%s.\n", first - last, ts_plural(first - last));
}

/* ---- The steps ---- */

static void trace_leg(const screen *s, char *frame, const ts_leg *leg) {
    const ts_position *position = &s->writer->replay->position;
    const int32_t down = ts_sign(leg->to.row - leg->from.row);
    const int32_t across = ts_sign(leg->to.col - leg->from.col);
    const int32_t end = ts_index_of(s->board, leg->to), step = down * s->board->cols + across;
    for (int32_t cell = ts_index_of(s->board, leg->from); cell != end; cell += step)
        if (position->toy_on[cell] < 0)
            frame[cell] = (char)(down < 0 ? '^' : down > 0 ? 'v' : across < 0 ? '<' : '>');
    if (position->toy_on[end] == leg->toy && step != 0)
        frame[end] = '*';
}

/* Returns its length. */
static int32_t write_caption(char *text, const ts_plan *plan, int64_t step, int64_t moves,
                             bool holding) {
    if (plan->kind == TOYSHIFT_MOVES)
        return snprintf(text, CAPTION, "move %" PRId64, step);
    return snprintf(text, CAPTION, "step %" PRId64 ": %" PRId64 " move%s%s", step, moves,
                    ts_plural(moves), holding && plan->masked ? ", still holding" : "");
}

static void add_panel(screen *s, int64_t moves) {
    const ts_position *position = &s->writer->replay->position;
    char *frame = &s->frames[(ptrdiff_t)s->panels * s->board->size];
    for (int32_t cell = 0; cell < s->board->size; cell++)
        frame[cell] = mark_of(s->board->cells[cell], position->toy_on[cell] >= 0);
    for (size_t i = 0; i < position->leg_count; i++)
        trace_leg(s, frame, &position->legs[i]);
    write_caption(s->captions[s->panels++], s->writer->plan, position->summary.steps, moves,
                  position->joins);
}

static void draw_panels(screen *s) {
    ts_out *out = &s->writer->out;
    const ts_board *board = s->board;
    for (int32_t i = 0; i < s->panels; i++) {
        const bool last = i + 1 == s->panels;
        ts_print(out, "%s%s", i ? "" : "\n", s->captions[i]);
        put_spaces(out, last ? 0 : s->panel_width + GAP - (int32_t)strlen(s->captions[i]));
        ts_put(out, last ? "\n" : "");
    }
    for (int32_t row = 0; row < board->rows; row++)
        for (int32_t i = 0; i < s->panels; i++) {
            const char *marks = &s->frames[(ptrdiff_t)i * board->size + row * board->cols];
            put_spaces(out, i ? s->panel_width + GAP - s->width : 0);
            for (int32_t col = 0; col < board->cols; col++)
                put_mark(s, marks[col], col);
            ts_put(out, i + 1 == s->panels ? "\n" : "");
        }
    s->panels = 0;
}

static toyshift_status draw_steps(screen *s) {
    ts_writer *writer = s->writer;
    const ts_plan *plan = writer->plan;
    /* No step has more moves than the plan, and no plan more steps than moves. */
    s->panel_width =
        ts_max(s->width, write_caption(s->captions[0], plan, plan->moves, plan->moves, true));
    s->most_panels =
        ts_min((writer->width - s->panel_width) / (s->panel_width + GAP) + 1, MOST_PANELS);
    s->most_panels = ts_max(s->most_panels, 1);
    TS_TRY(ts_reserve(writer->out.env, writer->scratch,
                      (size_t)s->most_panels * (size_t)s->board->size));
    s->frames = writer->scratch->data;
    int64_t done = 0;
    for (toyshift_step step; ts_writer_step(writer, &step);) {
        add_panel(s, writer->replay->position.summary.moves - done);
        done = writer->replay->position.summary.moves;
        if (s->panels == s->most_panels)
            draw_panels(s);
        TS_TRY(ts_work(writer->out.env, s->board->size, "drawing", done, plan->moves));
    }
    draw_panels(s);
    return ts_flush(&writer->out);
}

toyshift_status ts_write_terminal(ts_writer *writer) {
    const ts_board *board = writer->plan->board;
    ts_out *out = &writer->out;
    ts_print(out, "%" PRId64 "\n", writer->plan->moves);
    if (ts_has_aim(writer->plan->aim)) {
        ts_put_claim(out, writer->plan);
        ts_put_char(out, '\n');
    }
    if (2 * board->cols + GAP > writer->width) {
        const bool fits = ts_fits_page(out->env, board, writer->plan->moves);
        ts_print(out, "A board of %d columns is too wide to draw here. To see it, write %s\n",
                 board->cols,
                 fits ? "a page instead, such as plan.html" : "a figure instead, such as plan.svg");
        return ts_flush(out);
    }
    const bool spaced = 4 * board->cols + GAP <= writer->width;
    screen s = {writer, board, spaced, spaced ? 2 * board->cols - 1 : board->cols};
    if (writer->certificate && writer->plan->heights)
        draw_proof(&s);
    else
        draw_puzzle(&s, 0);
    if (ts_writes_proof(writer))
        ts_put(out, "The proof about rounds is not drawn. A plan as text or JSON holds it.\n");
    if (writer->plan->moves > 0)
        ts_put(out, "\no toy, * toy that has just moved, ^v<> its way there\n");
    if (board->trapless)
        ts_put(out, "_ no trap\n");
    return draw_steps(&s);
}
