/* A case that the program fails: making it small, and telling the user of it. */
#ifndef CLI_JUDGE_FAILURE_H
#define CLI_JUDGE_FAILURE_H

#include "../output.h"
#include "trial.h"

typedef struct {
    test_case failing; /* has other than plain line ends only if it passes with those */
    trial trial;

    /* The case of the suite that failed first. */
    uint64_t index;
    const char *name;
    int64_t toys;

    bool shrunk, out_of_budget;
} failure;

/* Replaces the case by smaller ones that get the same verdict, while the budget lasts. */
void shrink(judge *j, const suite *s, failure *f);

/* `saved_as` names a file that holds the case, or is NULL. */
void explain(judge *j, const suite *s, const failure *f, const char *saved_as, output *out);

#endif
