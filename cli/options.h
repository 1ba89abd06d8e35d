/* The command line, parsed and checked. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "flags.h"

typedef struct {
    command command;
    bool command_is_named, wants_short_help;
    const char *text[OPTION_COUNT]; /* as given, "" for a switch; NULL if absent */
    uint64_t number[OPTION_COUNT];  /* a whole number, the value of a choice, or 1 for a switch */
    char **files; /* of puzzles; for judge, a source or a program and its arguments, and NULL */
    int file_count;
    bool files_follow_dashes; /* they all come after --, so judge runs them as they are */
    const char *plan_file;    /* for verify */

    /* What the options come to, with all that they imply. */
    toyshift_kind kind;
    toyshift_format format;
} options;

/* Reports what is wrong, if anything is. It reorders `argv`. */
bool parse_options(int argc, char **argv, options *parsed);

/* Checks that the options go together, and works out what they imply. */
bool settle_options(options *parsed);

/* Gives a solver the library's options. Reports a value that it refuses. */
bool apply_options(const options *parsed, toyshift_solver *solver);

/* Finds a word among others, as in "a|b". */
bool parse_choice(const char *choices, const char *text, uint64_t *index);

/* Reads digits, up to `most`, and moves past them. */
bool parse_number(const char **text, uint64_t most, uint64_t *value);

#endif
