/* Seeded puzzles as the options describe them, and a puzzle as text. */
#ifndef CLI_RECIPE_H
#define CLI_RECIPE_H

#include "options.h"

typedef struct {
    const char *family;
    int32_t rows, cols;
    int32_t rubble; /* percent */
    uint64_t seed;
} recipe;

/* Reports a bad size. */
bool read_recipe(const options *o, recipe *r);

/* Makes the puzzle of the seed that is `index` after the first. Returns false if memory runs out.
 */
bool follow_recipe(const recipe *r, uint64_t index, uint8_t *cells);

/* A set of flags. */
typedef unsigned line_ends;
enum { PLAIN_LINES = 0, CRLF = 1, NO_FINAL_NEWLINE = 2 };

/* Writes the start, a blank line and the target. Failures are for `write` to remember. */
void write_puzzle(const toyshift_puzzle *puzzle, line_ends ends, toyshift_write_fn *write,
                  void *context);

#endif
