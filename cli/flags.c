#include "flags.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

const command_row commands[COMMAND_COUNT] = {
    {"solve", "[FILE...]", "give the fewest moves for each puzzle"},
    {"verify", "[PUZZLE] PLAN", "replay a plan, and say whether it is the best"},
    {"generate", "", "write seeded puzzles"},
    {"judge", "SOURCE | -- PROGRAM [ARG...]",
     "test your own program, and show a case that it fails"},
};

enum { PUZZLE = SOLVE | VERIFY, SEEDED = GENERATE | JUDGE };

/* clang-format off */
static const flag_row table[] = {
    {OPT_SHOW, "show", NULL, SOLVE, FOR_ANSWERS,
        "draw the plan in the terminal"},
    {OPT_PLAN, "plan", "moves|paths|rounds|tweezers", SOLVE, FOR_ANSWERS,
        "give the moves, grouped so", 1},

    {OPT_FILES, "files", "NAME", JUDGE, FOR_JUDGING,
        "the program reads NAME.in and writes NAME.out"},
    {OPT_CASES, "cases", "FOLDER", JUDGE, FOR_JUDGING,
        "run every X.in there instead, and give the score"},
    {OPT_COUNT, "count", "N", JUDGE, FOR_JUDGING,
        "random cases after the fixed ones (default: 200)", 0, INT64_MAX},
    {OPT_CPU_LIMIT, "time-limit", "S", JUDGE, FOR_JUDGING,
        "CPU seconds for one case (default: 10)"},
    {OPT_MEMORY_LIMIT, "memory-limit", "MB", JUDGE, FOR_JUDGING,
        "resident memory for one case (default: 162)", 1, 1 << 24},
    {OPT_PLAN, "plan", "moves", JUDGE, FOR_JUDGING,
        "the number must be followed by the moves", 1},
    {OPT_OUTPUT, "o", "FILE", JUDGE, FOR_JUDGING,
        "save the failing case; FILE.html replays its plan"},

    {OPT_FAMILY, "family", "contest|scatter|pack|fill|haul|rooms|sparse|corridor|snake", SEEDED, FOR_GENERATING,
        "the kind of puzzle (default: contest)"},
    {OPT_SIZE, "size", "N|RxC", SEEDED, FOR_GENERATING,
        "the board (default: 4)"},
    {OPT_RUBBLE, "rubble", "PERCENT", SEEDED, FOR_GENERATING,
        "the chance of a wall on each cell", 0, 100},
    {OPT_SEED, "seed", "N", SEEDED, FOR_GENERATING,
        "the first seed (default: 1)", 0, UINT64_MAX},
    {OPT_COUNT, "count", "N", GENERATE, FOR_GENERATING,
        "how many (default: 1, or 200 in a suite)", 0, INT64_MAX},
    {OPT_SUITE, "suite", "FOLDER", GENERATE, FOR_GENERATING,
        "write the judge's cases, as 1.in, 1.out, 2.in..."},

    {OPT_OUTPUT, "o", "FILE", VERIFY, FOR_VERIFYING,
        "write a page that replays PLAN"},

    {OPT_START, "start", "FILE", PUZZLE, FOR_READING,
        "the start board; with --batch, many"},
    {OPT_TARGET, "target", "FILE", PUZZLE, FOR_READING,
        "the target board; with --batch, one or one each"},
    {OPT_SYMBOLS, "symbols", "NAME=TOKEN,...", PUZZLE, FOR_READING,
        "NAME is toy, empty, wall, either or target"},
    {OPT_COUNTS, "counts", NULL, SOLVE, FOR_READING,
        "tables of whole numbers: several toys in a cell"},
    {OPT_BATCH, "batch", NULL, PUZZLE, FOR_READING,
        "many puzzles in the input, one answer each"},
    {OPT_JOBS, "jobs", "N", SOLVE, FOR_READING,
        "threads for a batch (default: every core)", 1, 1024},

    {OPT_OUTPUT, "o", "FILE", SOLVE | GENERATE, FOR_WRITING,
        "write to FILE"},
    {OPT_FORMAT, "format", "text|json|mapf|svg|html|segments", SOLVE, FOR_WRITING,
        "default: from the extension of -o, else text"},
    {OPT_STATS, "stats", NULL, PUZZLE, FOR_WRITING,
        "sizes, counts and times on standard error"},

    {OPT_MAP, "map", "FILE", PUZZLE, FOR_ROBOTS,
        "a Moving AI map"},
    {OPT_SCEN, "scen", "FILE", PUZZLE, FOR_ROBOTS,
        "a Moving AI scenario; agents are interchangeable"},
    {OPT_AGENTS, "agents", "N", PUZZLE, FOR_ROBOTS,
        "only the first N agents", 0, INT64_MAX},

    {OPT_TRAPS, "traps", "FILE", PUZZLE, FOR_ATOMS,
        "a board of 1 where there is a trap, else 0"},

    {OPT_HELP, "help", NULL, EVERY_COMMAND, FOR_HELP,
        "show this text"},
    {OPT_VERSION, "version", NULL, EVERY_COMMAND, FOR_HELP,
        "show the version"},
    {OPT_COMPLETIONS, "completions", "bash|zsh|fish", SOLVE, FOR_HELP,
        "print completions for that shell"},
};
/* clang-format on */

const command_row *describe_command(command c) {
    const command_row *row = commands;
    for (unsigned bit = 1; bit < c; bit *= 2)
        row++;
    return row;
}

command command_named(const char *name) {
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(commands[i].name, name) == 0)
            return (command)(1 << i);
    return 0;
}

static flag_group group_of(const toyshift_option_info *info) {
    if (info->kinds == 1 << TOYSHIFT_ROUNDS)
        return FOR_ROBOTS;
    if (info->kinds == 1 << TOYSHIFT_TWEEZERS)
        return FOR_ATOMS;
    return info->work == TOYSHIFT_VERIFYING ? FOR_VERIFYING : FOR_ANSWERS;
}

bool flag_at(size_t index, flag_row *row) {
    if (index < COUNT(table)) {
        *row = table[index];
        return true;
    }
    const toyshift_option option = (toyshift_option)(index - COUNT(table));
    const toyshift_option_info *info = toyshift_describe_option(option);
    if (!info)
        return false;
    const unsigned takers = (info->work & (TOYSHIFT_SOLVING | TOYSHIFT_PLANNING) ? SOLVE : 0) |
                            (info->work & TOYSHIFT_VERIFYING ? VERIFY : 0);
    /* The traps have a flag that takes a file. With lanes, every number would be in half sites. */
    const bool has_flag = option != TOYSHIFT_TRAPS && option != TOYSHIFT_LANES;
    *row = (flag_row){.id = OPT_LIBRARY + option,
                      .name = info->name,
                      .value = option == TOYSHIFT_MAX_TONES ? "N|RxC" : info->value,
                      .commands = has_flag ? takers : 0,
                      .group = group_of(info),
                      .help = info->help,
                      .least = (uint64_t)info->least,
                      .most = info->type == TOYSHIFT_WHOLE ? (uint64_t)info->most : 0};
    return true;
}

bool has_choices(const flag_row *row) {
    return row->value && islower((unsigned char)row->value[0]);
}

bool takes_path(const flag_row *row) {
    return row->value && (strcmp(row->value, "FILE") == 0 || strcmp(row->value, "FOLDER") == 0);
}

const toyshift_option_info *real_option(option_id id) {
    const toyshift_option_info *info =
        id < OPT_LIBRARY ? NULL : toyshift_describe_option((toyshift_option)(id - OPT_LIBRARY));
    return info && (info->type == TOYSHIFT_REAL || info->type == TOYSHIFT_POSITIVE) ? info : NULL;
}

flag spell_flag(const flag_row *row) {
    flag spelled;
    snprintf(spelled.text, sizeof spelled.text, "%s%s", row->name[1] ? "--" : "-", row->name);
    return spelled;
}

flag option_name(option_id id) {
    flag_row row;
    for (size_t i = 0; flag_at(i, &row); i++)
        if (row.id == id)
            return spell_flag(&row);
    return (flag){""};
}
