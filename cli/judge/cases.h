/* The cases that a program is judged on: fixed ones that catch the usual mistakes, simplest first
 * after the sample, and then seeded random ones. */
#ifndef CLI_JUDGE_CASES_H
#define CLI_JUDGE_CASES_H

#include "../recipe.h"
#include "disk.h"

typedef struct {
    int32_t rows, cols;
    uint8_t *cells; /* from malloc */
    line_ends ends;
    const char *name; /* what kind of case it is */
    contents text;    /* of the user's file that it comes from, if there is one */
} test_case;

/* A 4x4 puzzle. Bit 4 * row + col is a toy. */
typedef struct {
    uint16_t start, target;
    line_ends ends;
    const char *name;
} fixed_case;

enum { MOST_FIXED_CASES = 256 };

typedef struct {
    recipe recipe; /* of the random cases; its size holds for all */
    uint64_t count, fixed_count;
    fixed_case fixed[MOST_FIXED_CASES];
} suite;

void plan_cases(suite *s, const recipe *r, uint64_t random_cases);

/* The same, as the options ask. Reports a bad one. */
bool plan_suite(const options *o, suite *s);

/* Its cells are NULL if memory runs out. */
test_case new_case(int32_t rows, int32_t cols);
void free_case(test_case *c);

/* Returns false if memory runs out. */
bool fill_case(const suite *s, uint64_t index, test_case *c);

toyshift_puzzle puzzle_of(const test_case *c);
size_t cell_count(const test_case *c);
int64_t toy_count(const test_case *c);

/* How many cells have all of these flags. */
int64_t cells_with(const test_case *c, uint8_t flags);

/* Whether the case is the first of the suite, at the contest's size. */
bool is_the_sample(const suite *s, uint64_t index);

/* Writes the bytes that the program gets. Failures are for `write` to remember. */
void write_case(const test_case *c, toyshift_write_fn *write, void *context);

int count_bits(unsigned bits);

#endif
