/* One run of the program on one case, and the verdict on it. */
#ifndef CLI_JUDGE_TRIAL_H
#define CLI_JUDGE_TRIAL_H

#include "cases.h"
#include "process.h"
#include "program.h"

enum { MEGABYTE = 1 << 20 };

/* Where a program reads the case and writes its answer. */
typedef struct {
    char input[LONGEST_NAME + 1],
        output[LONGEST_NAME + 1]; /* a file; empty for a standard stream */
    bool apart; /* it runs in a new folder, as it must with files, and not in the user's */
} channels;

typedef struct {
    program program;
    channels channels;
    double cpu_seconds;
    int64_t memory_bytes;
    bool wants_moves;
    toyshift_solver *solver;
    uint64_t runs;
    char phase[80];    /* for the progress line */
    exit_code trouble; /* why judging cannot go on, once that has been reported; else ANSWERED */
} judge;

typedef enum { ACCEPTED, WRONG_ANSWER, TIME_LIMIT, MEMORY_LIMIT, RUNTIME_ERROR } verdict;

#define NO_NUMBER INT64_MIN

/* Places among the whole numbers that stand anywhere in an output. */
enum { FIRST_NUMBER, SECOND_NUMBER, LAST_NUMBER, NUMBER_PLACES };

typedef struct {
    verdict verdict;
    char reason[640];
    int64_t answer;
    usage used;
    int exit_code;
    bool ended; /* by itself, within the limits and with no crash */

    /* If it ended, with whatever exit code, its output has been judged. Each number may be
     * NO_NUMBER. */
    bool output_is_right;
    int64_t wrong_number; /* printed in place of the answer, with no other text */
    int64_t numbers[NUMBER_PLACES];

    excerpt output, errors;            /* the head of the first, and the tail of the second */
    bool read_nothing;                 /* of a case on standard input */
    bool wrote_no_file;                /* though the output was to be one */
    char stray_file[LONGEST_NAME + 1]; /* one that it made in a folder of its own, unasked */
} trial;

const char *verdict_word(verdict v);

/* The number that it gave as its answer, right or wrong, in a run with no other fault; or
 * NO_NUMBER. */
int64_t number_given(const trial *t);

/* Notes and reports a failure of the library. Returns whether there was none. */
bool check_status(judge *j, toyshift_status status);

/* Returns the fewest moves, or -1 if the case is impossible or there is trouble. */
int64_t solve_case(judge *j, const test_case *c);

/* Returns false if there is trouble. */
bool try_case(judge *j, const test_case *c, trial *t);

#endif
