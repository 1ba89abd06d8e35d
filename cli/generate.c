/* toyshift generate: seeded puzzles as text. The puzzle after seed N is the one for seed N + 1. */
#include "commands.h"
#include "recipe.h"

#include <stdlib.h>
#include <string.h>

/* Gathers small puzzles into large writes. */
typedef struct {
    output *out;
    size_t used;
    char bytes[1 << 16];
} gathered;

static void flush_gathered(gathered *text) {
    write_output(text->out, text->bytes, text->used);
    text->used = 0;
    show_progress(NULL, "generating", 0);
}

static int gather(void *context, const char *bytes, size_t size) {
    gathered *text = context;
    if (size > sizeof text->bytes - text->used)
        flush_gathered(text);
    if (size > sizeof text->bytes)
        return write_output(text->out, bytes, size);
    memcpy(text->bytes + text->used, bytes, size);
    text->used += size;
    return 0;
}

exit_code run_generate(const options *o, output *out) {
    recipe r;
    if (!read_recipe(o, &r))
        return BAD_INPUT;
    const uint64_t count = o->text[OPT_COUNT] ? o->number[OPT_COUNT] : 1;
    uint8_t *cells = malloc((size_t)r.rows * (size_t)r.cols);
    const toyshift_puzzle puzzle = {r.rows, r.cols, cells};
    gathered text = {.out = out};
    for (uint64_t i = 0; i < count && !out->file.error; i++) {
        if (!cells || !follow_recipe(&r, i, cells)) {
            free(cells);
            return report_no_memory();
        }
        if (i > 0)
            gather(&text, "\n", 1);
        write_puzzle(&puzzle, PLAIN_LINES, gather, &text);
    }
    flush_gathered(&text);
    free(cells);
    return ANSWERED;
}
