/* The command line, parsed and checked. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <toyshift.h>

#include <stdbool.h>

typedef enum { SOLVE = 1, VERIFY = 2, GENERATE = 4 } command;

typedef enum {
    OPT_START,
    OPT_TARGET,
    OPT_MAP,
    OPT_SCEN,
    OPT_AGENTS,
    OPT_BATCH,
    OPT_JOBS,
    OPT_SPARE,
    OPT_METHOD,
    OPT_PLAN,
    OPT_FEWEST_ROUNDS,
    OPT_MAX_TONES,
    OPT_CERTIFICATE,
    OPT_SHOW,
    OPT_FORMAT,
    OPT_OUTPUT,
    OPT_STATS,
    OPT_ANSWER_ONLY,
    OPT_FAMILY,
    OPT_SIZE,
    OPT_SEED,
    OPT_COUNT,
    OPT_HELP,
    OPT_VERSION,
    OPTION_COUNT
} option_id;

typedef struct {
    command command;
    const char *text[OPTION_COUNT]; /* as given, "" for a switch; NULL if absent */
    uint64_t number[OPTION_COUNT];  /* a number, or the index of a choice */
    char **files;                   /* of puzzles */
    int file_count;
    const char *plan_file; /* for verify */

    /* What the options come to, with all that they imply. */
    toyshift_kind kind;
    toyshift_format format;
} options;

/* Reports what is wrong, if anything is. It reorders `argv`. */
bool parse_options(int argc, char **argv, options *parsed);

/* Checks that the options go together, and works out what they imply. */
bool settle_options(options *parsed);

const char *option_name(option_id id);

/* Reads digits, up to `most`, and moves past them. */
bool parse_number(const char **text, uint64_t most, uint64_t *value);

void print_help(void);

#endif
