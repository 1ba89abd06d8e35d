/* The cases that a program is judged on: fixed ones that catch the usual mistakes, simplest first
 * after the sample, and then seeded random ones. */
#ifndef CLI_JUDGE_CASES_H
#define CLI_JUDGE_CASES_H

#include "../recipe.h"

typedef struct {
    int32_t rows, cols;
    uint8_t *cells; /* from malloc */
    line_ends ends;
    const char *name; /* what kind of case it is */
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

/* Reports a bad option. */
bool plan_suite(const options *o, suite *s);

/* A case of the suite's size. Its cells are NULL if memory runs out. */
test_case new_case(const suite *s);

/* Returns false if memory runs out. */
bool fill_case(const suite *s, uint64_t index, test_case *c);

toyshift_puzzle puzzle_of(const test_case *c);
size_t cell_count(const test_case *c);
int64_t toy_count(const test_case *c);

#endif
