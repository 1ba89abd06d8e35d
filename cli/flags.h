/* The table of flags: the command's own, and then the library's options. The parser, the help and
 * the shells' completions all follow from it. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include <toyshift.h>

#include <stdbool.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A bit each, in the order of `commands`. */
typedef enum { SOLVE = 1, VERIFY = 2, GENERATE = 4, JUDGE = 8 } command;

typedef struct {
    const char *name, *operands, *summary;
} command_row;

enum { COMMAND_COUNT = 4, EVERY_COMMAND = (1 << COMMAND_COUNT) - 1 };
extern const command_row commands[COMMAND_COUNT];

const command_row *describe_command(command c);

/* 0 if there is none of that name. */
command command_named(const char *name);

enum { MOST_LIBRARY_OPTIONS = 32 };

/* The command's own options. The library's follow them, by their toyshift_option. */
typedef enum {
    OPT_START,
    OPT_TARGET,
    OPT_TRAPS,
    OPT_MAP,
    OPT_SCEN,
    OPT_AGENTS,
    OPT_SYMBOLS,
    OPT_COUNTS,
    OPT_BATCH,
    OPT_JOBS,
    OPT_PLAN,
    OPT_SHOW,
    OPT_FORMAT,
    OPT_OUTPUT,
    OPT_STATS,
    OPT_FAMILY,
    OPT_SIZE,
    OPT_RUBBLE,
    OPT_SEED,
    OPT_COUNT,
    OPT_SUITE,
    OPT_FILES,
    OPT_CASES,
    OPT_CPU_LIMIT,
    OPT_MEMORY_LIMIT,
    OPT_HELP,
    OPT_VERSION,
    OPT_COMPLETIONS,
    OWN_OPTION_COUNT,
    OPTION_COUNT = OWN_OPTION_COUNT + (int)MOST_LIBRARY_OPTIONS
} option_id;

/* A plain number, so that a toyshift_option may be added to it. */
#define OPT_LIBRARY ((int)OWN_OPTION_COUNT)

/* The groups of the help, in its order. */
typedef enum {
    FOR_ANSWERS,
    FOR_JUDGING,
    FOR_GENERATING,
    FOR_VERIFYING,
    FOR_READING,
    FOR_WRITING,
    FOR_ROBOTS,
    FOR_ATOMS,
    FOR_HELP,
    GROUP_COUNT
} flag_group;

/* A flag has a row for each of its meanings, and no command has two of them. */
typedef struct {
    option_id id;
    const char *name;
    const char *value; /* NULL for a switch. In lower case, it lists the choices, as "a|b" */
    unsigned commands; /* none for an option that is set for the user, such as the width */
    flag_group group;
    const char *help;
    uint64_t least, most; /* `most` is 0 but for a whole number; the first choice is `least` */
} flag_row;

/* Returns false past the last row. */
bool flag_at(size_t index, flag_row *row);

bool has_choices(const flag_row *row);
bool takes_path(const flag_row *row);

/* NULL unless it is one of the library's options that take fractions. */
const toyshift_option_info *real_option(option_id id);

/* With its dashes. */
typedef struct {
    char text[24];
} flag;

flag spell_flag(const flag_row *row);
flag option_name(option_id id);

#endif
