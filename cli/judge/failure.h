/* A case that the program fails: finding the cause, making the case small, and telling the user. */
#ifndef CLI_JUDGE_FAILURE_H
#define CLI_JUDGE_FAILURE_H

#include "../output.h"
#include "trial.h"

/* A row of the table of known mistakes. */
typedef struct cause cause;

typedef struct {
    test_case failing;
    trial trial;

    /* The case that failed first: one of the suite, or else the user's file. */
    uint64_t index; /* in the suite, so this many have passed; 0 for a file */
    const char *name;
    int64_t toys;
    file_path file;

    const cause *cause;   /* or NULL */
    char diagnosis[2048]; /* the cause's word and what to fix */
    bool diagnosis_timed_out, shrunk, shrinking_timed_out;
} failure;

/* Runs every X.in of a folder, prints the score and a line for each, and leaves the first case
 * that fails in `f`. */
void score_folder(judge *j, const char *folder, failure *f, output *out);

/* Looks for a known mistake that the program agrees with on every probe. */
void diagnose(judge *j, failure *f);

/* Whether the program uses other files or streams than the judge does. If so, says which. */
bool uses_other_channels(judge *j, const test_case *like, char *advice, size_t size);

/* Whether a failed run shows the cause that was found. */
bool shows_cause(const cause *found, const test_case *c, const trial *t);

/* Replaces the case by smaller ones that fail in the same way, while the budget lasts. */
void shrink(judge *j, const suite *s, failure *f);

/* All that follows the verdict. `saved_as` names a file that holds the case, or is NULL. */
void explain(judge *j, const suite *s, const failure *f, const char *saved_as, output *out);
void explain_build(const program *p, output *out);

/* A line for the user's shell that runs the program on the case again. */
void print_rerun(const judge *j, const test_case *c, const char *saved_as, output *out);

#endif
