#include "recipe.h"

#include "report.h"

static bool parse_size(const char *text, recipe *r) {
    const char *rest = text;
    uint64_t rows = 0;
    bool valid = parse_number(&rest, INT32_MAX, &rows);
    uint64_t cols = rows;
    if (valid && *rest == 'x') {
        rest++;
        valid = parse_number(&rest, INT32_MAX, &cols);
    }
    if (!valid || *rest || rows * cols == 0 || rows * cols > TOYSHIFT_MAX_CELLS)
        return complain(
            "--size takes N or RxC, where N means NxN, with 1 to %d cells in all, not '%s'",
            TOYSHIFT_MAX_CELLS, text);
    r->rows = (int32_t)rows;
    r->cols = (int32_t)cols;
    return true;
}

bool read_recipe(const options *o, recipe *r) {
    *r = (recipe){.family = o->text[OPT_FAMILY] ? o->text[OPT_FAMILY] : "contest",
                  .rubble = (int32_t)o->number[OPT_RUBBLE],
                  .seed = o->text[OPT_SEED] ? o->number[OPT_SEED] : 1};
    return parse_size(o->text[OPT_SIZE] ? o->text[OPT_SIZE] : "4", r);
}

bool follow_recipe(const recipe *r, uint64_t index, uint8_t *cells) {
    toyshift_generate(r->family, r->rows, r->cols, r->seed + index, cells);
    return !r->rubble ||
           toyshift_add_rubble(r->rubble, r->rows, r->cols, r->seed + index, cells) == TOYSHIFT_OK;
}

typedef struct {
    toyshift_write_fn *write;
    void *context;
    line_ends ends;
    size_t used;
    char bytes[1 << 14];
} text_buffer;

static void put(text_buffer *text, int c) {
    if (text->used == sizeof text->bytes) {
        text->write(text->context, text->bytes, text->used);
        text->used = 0;
    }
    text->bytes[text->used++] = (char)c;
}

static void end_line(text_buffer *text) {
    if (text->ends & CRLF)
        put(text, '\r');
    put(text, '\n');
}

/* All but the last line end. */
static void put_board(text_buffer *text, const toyshift_puzzle *puzzle, int toy, int either) {
    const uint8_t *cell = puzzle->cells;
    for (int32_t row = 0; row < puzzle->rows; row++) {
        if (row > 0)
            end_line(text);
        for (int32_t col = 0; col < puzzle->cols; col++, cell++)
            put(text, *cell & TOYSHIFT_WALL ? '#' : *cell & either ? '?' : *cell & toy ? '1' : '0');
    }
}

void write_puzzle(const toyshift_puzzle *puzzle, line_ends ends, toyshift_write_fn *write,
                  void *context) {
    text_buffer text; /* clearing its bytes would take longer than writing a small puzzle */
    text.write = write;
    text.context = context;
    text.ends = ends;
    text.used = 0;
    put_board(&text, puzzle, TOYSHIFT_START, 0);
    end_line(&text);
    end_line(&text);
    put_board(&text, puzzle, TOYSHIFT_TARGET, TOYSHIFT_EITHER);
    if (!(ends & NO_FINAL_NEWLINE))
        end_line(&text);
    write(context, text.bytes, text.used);
}
