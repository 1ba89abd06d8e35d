/* One run of the program on one case, and the verdict on it. */
#ifndef CLI_JUDGE_TRIAL_H
#define CLI_JUDGE_TRIAL_H

#include "../report.h"
#include "cases.h"
#include "process.h"

enum { MEGABYTE = 1 << 20, EXCERPT_BYTES = 1024 };

typedef struct {
    char *const *program; /* and its arguments */
    double cpu_seconds;
    int64_t memory_bytes;
    bool wants_moves;
    toyshift_solver *solver;
    char phase[80];    /* for the progress line */
    exit_code trouble; /* why judging cannot go on, once that has been reported; else ANSWERED */
} judge;

typedef enum { ACCEPTED, WRONG_ANSWER, TIME_LIMIT, MEMORY_LIMIT, RUNTIME_ERROR } verdict;

typedef struct {
    char bytes[EXCERPT_BYTES];
    size_t size;
    bool cut; /* there was more */
} excerpt;

typedef struct {
    verdict verdict;
    char reason[640];
    excerpt output, errors; /* the head of the first, and the tail of the second */
    usage used;
} trial;

const char *verdict_word(verdict v);

/* Returns the fewest moves, or -1 if the case is impossible or there is trouble. */
int64_t solve_case(judge *j, const test_case *c);

/* Returns false if there is trouble. */
bool try_case(judge *j, const test_case *c, trial *t);

#endif
