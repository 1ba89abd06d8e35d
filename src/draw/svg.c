/* One figure of the puzzle and its plan. Each thing has a shape of its own as well as a colour
 * (from Okabe and Ito's palette), so the figure reads in greyscale too.
 *
 * A large puzzle is drawn in square blocks of cells, whose marks are sized by their share. A board
 * of counts is drawn three times: its start, its target, and the flow between them. */
#include "draw/draw.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNIT = 100, /* a cell or block, in the board's own coordinates */
    MARGIN = 16,
    LINE = 22,
    LEAST_WIDTH = 440
};

/* How each thing is painted, on the board and in the legend. */
#define WALL_PAINT "fill=\"#3a3f47\""
#define TARGET_PAINT "fill=\"#bfe0f5\" stroke=\"#0072b2\" stroke-width=\"5\""
#define EITHER_PAINT                                                                               \
    "fill=\"none\" stroke=\"#7a828e\" stroke-width=\"6\" stroke-dasharray=\"13 13\""
#define START_PAINT "fill=\"#e69f00\" stroke=\"#6b4a00\" stroke-width=\"4\""
#define FAULT_PAINT "fill=\"none\" stroke=\"#d55e00\" stroke-width=\"9\""
#define NO_TRAP_PAINT "fill=\"#d5d9df\""
#define HEAD_PAINT "fill=\"#111\""
#define TRIP_PAINT "fill=\"none\" stroke=\"#111\" stroke-linecap=\"round\""

typedef enum {
    NO_TRAP_MARK,
    WALL_MARK,
    EITHER_MARK,
    TARGET_MARK,
    START_MARK,
    FAULT_MARK,
    HELD_MARK,
    MARKS
} marking;

static const struct {
    const char *name, *paint;
    int size; /* across a full mark */
} marks[MARKS] = {
    {"no trap", NO_TRAP_PAINT, UNIT},
    {"wall", WALL_PAINT, UNIT},
    {"either way", EITHER_PAINT, 78},
    {"target", TARGET_PAINT, 82},
    {"start", START_PAINT, 52},
    {"region at fault", FAULT_PAINT, UNIT},
    {"held", TRIP_PAINT " stroke-width=\"8\"", 32},
};

typedef struct {
    ts_writer *writer;
    ts_out *out;
    const ts_plan *plan;
    const ts_board *board;
    int32_t block;                 /* cells along the side of a block */
    int32_t rows, cols;            /* in blocks */
    int32_t pixels;                /* along the side of a block */
    const toyshift_result *counts; /* the answer, on a board of counts; else NULL */
} figure;

static bool has_mark(const figure *f, marking m, int32_t cell) {
    static const uint8_t flags[] = {TOYSHIFT_NO_TRAP, TOYSHIFT_WALL, TOYSHIFT_EITHER,
                                    TOYSHIFT_TARGET, TOYSHIFT_START};
    return m == FAULT_MARK ? f->plan->fault && f->plan->fault->inside[cell]
                           : f->board->cells[cell] & flags[m];
}

static int32_t square_root(int64_t value) {
    int32_t root = 0;
    while ((int64_t)(root + 1) * (root + 1) <= value)
        root++;
    return root;
}

/* What a block holds. */
typedef struct {
    int32_t cells, marked;
} block_sums;

static block_sums sum_block(const figure *f, int32_t block, marking m) {
    const ts_board *board = f->board;
    const int32_t top = block / f->cols * f->block, left = block % f->cols * f->block;
    block_sums sums = {0};
    for (int32_t row = top; row < ts_min(top + f->block, board->rows); row++)
        for (int32_t col = left; col < ts_min(left + f->block, board->cols); col++) {
            const int32_t cell = row * board->cols + col;
            sums.cells++;
            sums.marked += has_mark(f, m, cell);
        }
    return sums;
}

static void put_shape(ts_out *out, marking m, int x, int y, int size) {
    const int half = size / 2;
    if (m == START_MARK)
        ts_print(out, "M%d %da%d %d 0 1 0 0-1z", x - half, y, half, half);
    else if (m == HELD_MARK)
        ts_print(out, "M%d %dl%d-%dl%d %dl-%d %dz", x - half, y, half, half, half, half, half,
                 half);
    else if (m == FAULT_MARK)
        ts_print(out, "M%d %dl%d-%d", x - half, y + half, size, size);
    else
        ts_print(out, "M%d %dh%dv%dh-%dz", x - half, y - half, size, size, size);
}

/* Returns whether there were any. */
static bool put_marks(const figure *f, marking m) {
    bool any = false;
    for (int32_t block = 0; block < f->rows * f->cols; block++) {
        const block_sums sums = sum_block(f, block, m);
        if (sums.marked == 0)
            continue;
        if (!any)
            ts_print(f->out, "<path %s d=\"", marks[m].paint);
        any = true;
        int size = m == START_MARK && f->pixels < 8 ? UNIT : marks[m].size;
        if (sums.marked < sums.cells && m != FAULT_MARK)
            size = ts_max(12, square_root((int64_t)size * size * sums.marked / sums.cells));
        const int x = block % f->cols * UNIT + UNIT / 2, y = block / f->cols * UNIT + UNIT / 2;
        int32_t run = 0; /* whole walls in a row make one bar */
        while (m == WALL_MARK && f->block == 1 && (block + 1) % f->cols &&
               has_mark(f, m, block + 1))
            run++, block++;
        if (run)
            ts_print(f->out, "M%d %dh%dv%dh-%dz", x - UNIT / 2, y - UNIT / 2, (run + 1) * UNIT,
                     UNIT, (run + 1) * UNIT);
        else
            put_shape(f->out, m, x, y, size);
    }
    ts_put(f->out, any ? "\"/>\n" : "");
    return any;
}

/* An arrowhead whose tip is at x, y and whose base is `back` behind it. */
static void put_head(ts_out *out, int x, int y, int back_x, int back_y) {
    const int wing_x = -back_y * 3 / 8, wing_y = back_x * 3 / 8;
    ts_print(out, "M%d %dl%d %dl%d %dz", x, y, back_x + wing_x, back_y + wing_y, -2 * wing_x,
             -2 * wing_y);
}

static int centre_of(int32_t place) {
    return place * UNIT + UNIT / 2;
}

/* Returns whether a toy was held between two steps, which is marked where there are traps. */
static bool put_trips(const figure *f) {
    bool held = false;
    const ts_position *position = &f->writer->replay->position;
    const int stroke = ts_max(6, UNIT * 2 / 3 / f->pixels), head = ts_max(32, 5 * stroke);
    ts_print(f->out, "<path " TRIP_PAINT " stroke-width=\"%d\" d=\"", stroke);
    for (toyshift_step step; ts_writer_step(f->writer, &step);)
        for (size_t i = 0; i < position->leg_count; i++) {
            const toyshift_cell from = position->legs[i].from, to = position->legs[i].to;
            if (position->joins && f->plan->masked) {
                put_shape(f->out, HELD_MARK, centre_of(from.col), centre_of(from.row),
                          marks[HELD_MARK].size);
                held = true;
            }
            if (!ts_same_cell(from, to))
                ts_print(f->out, "M%d %d%c%d", centre_of(from.col), centre_of(from.row),
                         from.row == to.row ? 'h' : 'v',
                         (to.row - from.row + to.col - from.col) * UNIT);
        }
    ts_put(f->out, "\"/>\n<path " HEAD_PAINT " d=\"");
    for (ptrdiff_t toy = 0; toy < f->board->toys; toy++) {
        const toyshift_cell end = position->toys[2 * toy + 1];
        const int down = position->heading[toy] / 2, across = position->heading[toy] % 2;
        if (position->heading[toy])
            put_head(f->out, centre_of(end.col) + across * head / 3,
                     centre_of(end.row) + down * head / 3, -across * head, -down * head);
    }
    ts_put(f->out, "\"/>\n");
    return held;
}

/* Each block has two sums: of its flow along each axis, or of its start and its target. */
static int64_t *sums_of_block(const figure *f, int64_t *sums, toyshift_cell cell) {
    return &sums[2 * (cell.row / f->block * f->cols + cell.col / f->block)];
}

/* Sums the net flow of each block along each axis, from the plan's flow or else from its steps. */
static void sum_flows(const figure *f, int64_t *flows) {
    memset(flows, 0, (size_t)(f->rows * f->cols) * TS_AXES * sizeof *flows);
    for (int32_t cell = 0; f->plan->flow && cell < f->board->size; cell++)
        for (int axis = 0; axis < TS_AXES; axis++)
            sums_of_block(f, flows, ts_cell_at(f->board, cell))[axis] += f->plan->flow[axis][cell];
    for (int32_t cell = 0; f->counts && cell < f->board->size; cell++) {
        /* Each flow counts in the cell that it leaves. */
        const int64_t right = f->counts->right[cell], down = f->counts->down[cell];
        const toyshift_cell at = ts_cell_at(f->board, cell);
        sums_of_block(f, flows, (toyshift_cell){at.row, at.col + (right < 0)})[TS_ACROSS] += right;
        sums_of_block(f, flows, (toyshift_cell){at.row + (down < 0), at.col})[TS_DOWN] += down;
    }
    for (toyshift_step step; !f->plan->flow && ts_writer_step(f->writer, &step);) {
        const ts_position *position = &f->writer->replay->position;
        for (size_t i = 0; i < position->leg_count; i++) {
            const toyshift_cell from = position->legs[i].from, to = position->legs[i].to;
            const int down = ts_sign(to.row - from.row), across = ts_sign(to.col - from.col);
            for (toyshift_cell at = from; !ts_same_cell(at, to); at.row += down, at.col += across)
                sums_of_block(f, flows, at)[down ? TS_DOWN : TS_ACROSS] += down + across;
        }
    }
}

/* An arrowhead for each block, along its net flow. */
static void put_drift(const figure *f) {
    int64_t *flows = f->writer->scratch->data;
    sum_flows(f, flows);
    int64_t most = 1;
    for (int pass = 0; pass < 2; pass++) {
        ts_put(f->out, pass ? "<path " HEAD_PAINT " d=\"" : "");
        for (int32_t block = 0; block < f->rows * f->cols; block++) {
            const int64_t *flow = &flows[TS_AXES * block];
            const int64_t length = llabs(flow[TS_ACROSS]) + llabs(flow[TS_DOWN]);
            most = length > most ? length : most;
            if (pass == 0 || length == 0)
                continue;
            const double size = square_root((int64_t)(70 * 70 * (double)length / (double)most));
            const int x = (int)(size * (double)flow[TS_ACROSS] / (double)length);
            const int y = (int)(size * (double)flow[TS_DOWN] / (double)length);
            put_head(f->out, centre_of(block % f->cols) + x * 2 / 3,
                     centre_of(block / f->cols) + y * 2 / 3, -x, -y);
        }
    }
    ts_put(f->out, "\"/>\n");
}

/* Begins a picture of the board, in the board's own coordinates. */
static void open_board(const figure *f, int x, int y) {
    const int width = f->cols * UNIT, height = f->rows * UNIT;
    ts_print(f->out, "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
             x, y, f->cols * f->pixels, f->rows * f->pixels, width, height);
    ts_print(f->out, "<path fill=\"#f6f7f9\" d=\"M0 0H%dV%dH0z\"/>\n", width, height);
}

/* Returns a bit for each kind of mark that was drawn. */
static unsigned put_board(const figure *f, int x, int y) {
    const int width = f->cols * UNIT, height = f->rows * UNIT;
    open_board(f, x, y);
    if (f->pixels >= 8) {
        ts_put(f->out, "<path stroke=\"#d5d9df\" stroke-width=\"2\" d=\"");
        for (int32_t row = 0; row <= f->rows; row++)
            ts_print(f->out, "M0 %dH%d", row * UNIT, width);
        for (int32_t col = 0; col <= f->cols; col++)
            ts_print(f->out, "M%d 0V%d", col * UNIT, height);
        ts_put(f->out, "\"/>\n");
    }
    unsigned drawn = 0;
    for (marking m = 0; m < HELD_MARK; m++)
        drawn |= (unsigned)put_marks(f, m) << m;
    const bool has_moves = f->plan->moves >= 0;
    if (has_moves && f->block == 1)
        drawn |= (unsigned)put_trips(f) << HELD_MARK;
    else if (has_moves)
        put_drift(f);
    ts_put(f->out, "</svg>\n");
    return drawn;
}

static void put_legend(const figure *f, unsigned drawn, int y) {
    static const marking order[] = {START_MARK,   TARGET_MARK, EITHER_MARK, WALL_MARK,
                                    NO_TRAP_MARK, HELD_MARK,   FAULT_MARK,  MARKS};
    drawn |= (unsigned)(f->plan->moves > 0) << MARKS;
    int x = MARGIN;
    for (size_t i = 0; i < TS_COUNT(order); i++) {
        const marking m = order[i];
        if (!(drawn >> m & 1))
            continue;
        const char *name = m < MARKS                     ? marks[m].name
                           : f->block == 1 && !f->counts ? "path"
                                                         : "flow";
        ts_print(f->out,
                 "<svg x=\"%d\" y=\"%d\" width=\"18\" height=\"18\" viewBox=\"0 0 100 100\">"
                 "<path %s d=\"",
                 x, y - 14, m < MARKS ? marks[m].paint : HEAD_PAINT);
        if (m < MARKS)
            put_shape(f->out, m, UNIT / 2, UNIT / 2, ts_max(70, marks[m].size));
        else
            ts_put(f->out, "M0 44H55V25L100 50L55 75V56H0z");
        ts_print(f->out, "\"/></svg><text x=\"%d\" y=\"%d\">%s</text>\n", x + 22, y, name);
        x += 34 + 6 * (int)strlen(name);
    }
}

static void put_caption(const figure *f) {
    ts_put_claim(f->out, f->plan);
    if (f->block > 1)
        ts_print(f->out, " (in blocks of %d x %d cells)", ts_min(f->block, f->board->rows),
                 ts_min(f->block, f->board->cols));
}

/* The cells along the side of a block. */
static int32_t block_for(const ts_env *env, const ts_plan *plan) {
    const ts_board *board = plan->board;
    const int64_t side = ts_max(board->rows, board->cols), *limit = env->limit;
    if (side <= limit[TS_FIGURE_SIDE] && board->toys <= limit[TS_FIGURE_TOYS] &&
        board->needs + board->eithers <= limit[TS_FIGURE_ENDS] &&
        plan->moves <= limit[TS_FIGURE_MOVES])
        return 1;
    return (int32_t)((side + limit[TS_FIGURE_BLOCKS] - 1) / limit[TS_FIGURE_BLOCKS]);
}

bool ts_figure_needs_steps(const ts_env *env, const ts_plan *plan) {
    return block_for(env, plan) == 1 || !plan->flow;
}

static figure in_blocks(ts_writer *writer, int32_t block, int32_t longest_pixels) {
    const ts_board *board = writer->plan->board;
    figure f = {writer, &writer->out, writer->plan, board, block};
    f.rows = (board->rows + block - 1) / block;
    f.cols = (board->cols + block - 1) / block;
    f.pixels = ts_clamp(longest_pixels / ts_max(f.rows, f.cols), 3, 64);
    return f;
}

static int heading_height(const figure *f) {
    return MARGIN + LINE * (*f->writer->title ? 2 : 1);
}

/* Begins the figure, with its title and caption, and leaves room for a legend under `bottom`. */
static void open_figure(const figure *f, int right, int bottom) {
    ts_out *out = f->out;
    const bool wordy = f->plan->reason || ts_has_aim(f->plan->aim) || f->plan->masked || f->counts;
    const int width = ts_max(wordy ? 3 * LEAST_WIDTH / 2 : LEAST_WIDTH, right + MARGIN);
    const int top = heading_height(f), height = bottom + LINE + MARGIN;
    ts_print(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"13\">\n<title>",
        width, height, width, height);
    put_caption(f);
    ts_print(out, "</title>\n<path fill=\"#fff\" d=\"M0 0H%dV%dH0z\"/>\n", width, height);
    if (*f->writer->title) {
        ts_print(out, "<text x=\"%d\" y=\"%d\" font-weight=\"bold\">", MARGIN, top - LINE - 10);
        ts_put_escaped(out, f->writer->title, TS_FOR_XML);
        ts_put(out, "</text>\n");
    }
    ts_print(out, "<text x=\"%d\" y=\"%d\">", MARGIN, top - 10);
    put_caption(f);
    ts_put(out, "</text>\n");
}

/* Ends the figure, with a legend for the kinds of mark that were drawn. */
static toyshift_status close_figure(const figure *f, unsigned drawn, int bottom) {
    put_legend(f, drawn, bottom + LINE + 2);
    ts_put(f->out, "</svg>\n");
    return ts_flush(f->out);
}

/* Makes room for two numbers a block. */
static toyshift_status reserve_sums(const figure *f) {
    return ts_reserve(f->out->env, f->writer->scratch, TS_BYTES(2 * f->rows * f->cols, int64_t));
}

toyshift_status ts_write_svg(ts_writer *writer) {
    const figure f = in_blocks(writer, block_for(writer->out.env, writer->plan), 800);
    if (f.block > 1)
        TS_TRY(reserve_sums(&f));
    const int top = heading_height(&f), bottom = top + f.rows * f.pixels;
    open_figure(&f, MARGIN + f.cols * f.pixels, bottom);
    return close_figure(&f, put_board(&f, MARGIN, top), bottom);
}

/* ---- Counts ---- */

/* Finds each block's mean start and mean target, in 256ths of a toy, and returns the largest. */
static int64_t average_counts(const figure *f, int64_t *sums) {
    const ts_board *board = f->board;
    memset(sums, 0, (size_t)(2 * f->rows * f->cols) * sizeof *sums);
    for (int32_t cell = 0; cell < board->size; cell++) {
        int64_t *pair = sums_of_block(f, sums, ts_cell_at(board, cell));
        pair[0] += board->start[cell];
        pair[1] += board->target[cell];
    }
    int64_t most = 1;
    for (int32_t i = 0; i < 2 * f->rows * f->cols; i++) {
        const int32_t cells = ts_max(1, sum_block(f, i / 2, WALL_MARK).cells);
        sums[i] = (sums[i] << 8) / cells + (sums[i] > 0);
        most = sums[i] > most ? sums[i] : most;
    }
    return most;
}

/* Shades each block by its share of `most`. Only a block with no toy at all is left blank. */
static void put_image(const figure *f, const int64_t *means, int64_t most, const char *colour) {
    enum { SHADES = 25 };
    for (int shade = 1; shade <= SHADES; shade++) {
        ts_print(f->out,
                 "<path fill=\"%s\" opacity=\"%d.%02d\" shape-rendering=\"crispEdges\" d=\"",
                 colour, shade / SHADES, 100 * shade / SHADES % 100);
        for (int32_t block = 0; block < f->rows * f->cols; block++)
            if ((SHADES * means[2 * (ptrdiff_t)block] + most - 1) / most == shade)
                put_shape(f->out, WALL_MARK, centre_of(block % f->cols), centre_of(block / f->cols),
                          UNIT);
        ts_put(f->out, "\"/>\n");
    }
    put_marks(f, WALL_MARK);
    ts_put(f->out, "</svg>\n");
}

/* Arrows, over the walls and any region at fault as `image` has them, but paler. Returns a bit for
 * each kind of mark that was drawn. */
static unsigned put_flow(const figure *f, const figure *image) {
    const int per_arrow = f->block / image->block;
    ts_print(f->out, "<svg opacity=\"0.4\" viewBox=\"0 0 %d %d\">\n", f->cols * per_arrow * UNIT,
             f->rows * per_arrow * UNIT);
    unsigned drawn = (unsigned)put_marks(image, WALL_MARK) << WALL_MARK;
    drawn |= (unsigned)put_marks(image, FAULT_MARK) << FAULT_MARK;
    ts_put(f->out, "</svg>\n");
    if (!f->plan->reason)
        put_drift(f);
    ts_put(f->out, "</svg>\n");
    return drawn;
}

toyshift_status ts_write_counts_svg(ts_writer *writer, const toyshift_result *result) {
    enum { ARROWS = 24, BLOCKS = 96 }; /* the most along the longer side */
    static const char *const names[] = {"start", "target", "flow"};
    static const char *const colours[] = {"#8a4b00", "#004f7c"};
    const int32_t side = ts_max(result->rows, result->cols);
    const bool stacked = result->cols > 2 * result->rows;
    const figure image = in_blocks(writer, (side - 1) / BLOCKS + 1, stacked ? 864 : 288);
    /* An arrow's block is a whole number of the images' blocks, so that the three line up. */
    const int32_t per_arrow = (ts_max(image.rows, image.cols) - 1) / ARROWS + 1;
    figure f = in_blocks(writer, per_arrow * image.block, 0);
    f.pixels = per_arrow * image.pixels;
    f.counts = result;
    TS_TRY(reserve_sums(&image));
    int64_t *means = writer->scratch->data;
    const int64_t most = average_counts(&image, means);

    const int width = f.cols * f.pixels, height = f.rows * f.pixels;
    const int across = stacked ? 0 : ts_max(width, 3 * MARGIN) + MARGIN;
    const int down = stacked ? height + LINE : 0, top = heading_height(&f) + LINE / 2;
    const int bottom = top + 2 * down + height;
    open_figure(&f, MARGIN + 2 * across + width, bottom);
    unsigned drawn = 0;
    for (int i = 0; i < 3; i++) {
        const int x = MARGIN + i * across, y = top + i * down;
        ts_print(f.out, "<text x=\"%d\" y=\"%d\">%s</text>\n", x, y - 4, names[i]);
        open_board(i < 2 ? &image : &f, x, y);
        if (i < 2)
            put_image(&image, means + i, most, colours[i]);
        else
            drawn = put_flow(&f, &image);
    }
    ts_print(f.out, "<text x=\"240\" y=\"%d\">darker cells hold more toys</text>\n",
             bottom + LINE + 2);
    return close_figure(&f, drawn, bottom);
}
