/* Answers one puzzle as the options ask. */
#ifndef CLI_ANSWER_H
#define CLI_ANSWER_H

#include "input.h"

/* Makes the solver draw in the width and the colours of standard output. */
void fit_to_terminal(toyshift_solver *solver);

/* NULL if memory runs out. */
toyshift_solver *new_solver(const options *o);

typedef struct {
    toyshift_puzzle puzzle;
    const char *file;
    int64_t number;      /* in a batch; else 0 */
    double read_seconds; /* only measured for --stats */
} question;

toyshift_status next_question(feed *puzzles, question *q);

/* A picture is headed by its file's name, without the folders. */
const char *title_of(const char *file);

/* Where an answer goes, and where the notes on it for standard error go. */
typedef struct {
    toyshift_write_fn *write;
    void (*note)(void *context, const char *text, size_t size);
    void *context;
} destination;

toyshift_status answer(toyshift_solver *solver, const options *o, const question *q,
                       destination to);

/* A failed write is left for close_output to report. */
exit_code report_answer(const toyshift_solver *solver, const question *q, toyshift_status status);

#endif
