/* Input files, and the puzzles that the options draw from them. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "foreign.h"
#include "options.h"
#include "report.h"
#include "typing.h"

typedef struct {
    const char *name;
    int descriptor;
    int error; /* the errno of a failure to open or read */
    toyshift_reader *reader;
    file_head head; /* to say what the file is, if it cannot be read */
    typing typed;

    /* If set, this is called before a read that may wait. False gives the read up. */
    bool (*before_waiting)(void *context);
    void *context;
} input;

/* Failures are left for report_input. `expected` is what to ask for at a terminal. */
toyshift_status open_input(input *in, const char *path, const char *expected);
void close_input(input *in);

/* Reports the failure to open or read, if there was one, and else returns ANSWERED. */
exit_code report_input(const input *in);

typedef struct {
    const options *options;
    input first, second; /* the second is the file of targets, or the scenario */
    int opened;          /* how many of the puzzle files */
    int64_t given;       /* how many puzzles */

    input traps;
    toyshift_puzzle mask;
    uint8_t *masked; /* the last puzzle's cells with the mask added; NULL until the mask is read */

    const toyshift_error *error; /* the last failure, if a file could be read */
    toyshift_error misfit;       /* of a puzzle and the mask */
    char message[LONGEST_MESSAGE];
} feed;

/* Gives TOYSHIFT_END after the last puzzle. Failures are left for report_feed. */
toyshift_status next_puzzle(feed *puzzles, toyshift_puzzle *puzzle);
exit_code report_feed(const feed *puzzles, toyshift_status status);
void close_feed(feed *puzzles);

#endif
