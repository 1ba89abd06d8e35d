/* The command's own options, and the parser and the help that follow from them and the library's.
 */
#include "options.h"

#include "report.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PUZZLE = SOLVE | VERIFY, ANY = SOLVE | VERIFY | GENERATE };

/* A value with a | in it lists the choices, of which the first stands for `least`. */
typedef struct {
    const char *name, *value;
    unsigned commands;
    const char *help;
    uint64_t least, most; /* `most` is 0 unless the value is a whole number */
} option_row;

static const option_row table[OPT_LIBRARY] = {
    [OPT_START] = {"start", "FILE", PUZZLE, "the start board; with --batch, many"},
    [OPT_TARGET] = {"target", "FILE", PUZZLE, "the target board; with --batch, one or one each"},
    [OPT_TRAPS] = {"traps", "FILE", PUZZLE, "a board of 1 where there is a trap, else 0"},
    [OPT_MAP] = {"map", "FILE", PUZZLE, "a Moving AI map"},
    [OPT_SCEN] = {"scen", "FILE", PUZZLE, "a Moving AI scenario; agents are interchangeable"},
    [OPT_AGENTS] = {"agents", "N", PUZZLE, "only the first N agents", 0, INT64_MAX},
    [OPT_SYMBOLS] = {"symbols", "NAME=TOKEN,...", PUZZLE,
                     "NAME is toy, empty, wall, either or target"},
    [OPT_BATCH] = {"batch", NULL, PUZZLE, "many puzzles in the input, one answer each"},
    [OPT_JOBS] = {"jobs", "N", SOLVE, "threads for a batch (default: every core)", 1, 1024},
    [OPT_PLAN] = {"plan", "moves|paths|rounds|tweezers", SOLVE, "give the moves, grouped so", 1},
    [OPT_SHOW] = {"show", NULL, SOLVE, "draw the plan in the terminal"},
    [OPT_FORMAT] = {"format", "text|json|mapf|svg|html|segments", SOLVE,
                    "default: from the extension of -o, else text"},
    [OPT_OUTPUT] = {"o", "FILE", ANY, "write to FILE; for verify, a page that replays PLAN"},
    [OPT_STATS] = {"stats", NULL, PUZZLE, "sizes, counts and times on standard error"},
    [OPT_FAMILY] = {"family", "contest|scatter|pack|fill|haul|rooms|sparse|corridor|snake",
                    GENERATE, "generate: the kind of puzzle (default: contest)"},
    [OPT_SIZE] = {"size", "N or RxC", GENERATE, "generate: the board (default: 4)"},
    [OPT_RUBBLE] = {"rubble", "PERCENT", GENERATE, "generate: the chance of a wall on each cell", 0,
                    100},
    [OPT_SEED] = {"seed", "N", GENERATE, "generate: the first seed (default: 1)", 0, UINT64_MAX},
    [OPT_COUNT] = {"count", "N", GENERATE, "generate: how many (default: 1)", 1, INT64_MAX},
    [OPT_HELP] = {"help", NULL, ANY, "show this text"},
    [OPT_VERSION] = {"version", NULL, ANY, "show the version"},
};

static const toyshift_option_info *library_option(option_id id) {
    return id < OPT_LIBRARY ? NULL : toyshift_describe_option((toyshift_option)(id - OPT_LIBRARY));
}

static bool takes_fractions(const toyshift_option_info *info) {
    return info && (info->type == TOYSHIFT_REAL || info->type == TOYSHIFT_POSITIVE);
}

/* A row with no commands is no flag: the terminal's options, and the traps, are set for the user.
 */
static option_row row_of(option_id id) {
    const toyshift_option_info *info = library_option(id);
    if (!info || id == OPT_LIBRARY + TOYSHIFT_TRAPS)
        return id < OPT_LIBRARY ? table[id] : (option_row){"traps"};
    const unsigned commands = (info->work & (TOYSHIFT_SOLVING | TOYSHIFT_PLANNING) ? SOLVE : 0) |
                              (info->work & TOYSHIFT_VERIFYING ? VERIFY : 0);
    return (option_row){
        info->name, info->value,           commands,
        info->help, (uint64_t)info->least, info->type == TOYSHIFT_WHOLE ? (uint64_t)info->most : 0};
}

flag option_name(option_id id) {
    const char *name = row_of(id).name;
    flag spelled;
    snprintf(spelled.text, sizeof spelled.text, "%s%s", name[1] ? "--" : "-", name);
    return spelled;
}

bool parse_number(const char **text, uint64_t most, uint64_t *value) {
    const char *first = *text;
    for (*value = 0; **text >= '0' && **text <= '9'; ++*text) {
        const uint64_t digit = (uint64_t)(**text - '0');
        if (digit > most || *value > (most - digit) / 10)
            return false;
        *value = *value * 10 + digit;
    }
    return *text != first;
}

bool parse_choice(const char *choices, const char *text, uint64_t *index) {
    for (*index = 0; *choices; ++*index) {
        const size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(choices, text, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

/* --max-tones RxC stands for a limit on each axis. */
static bool take_tones(options *parsed, const char *text) {
    const char *rest = text;
    for (option_id id = OPT_LIBRARY + TOYSHIFT_MAX_ROW_TONES;
         id <= OPT_LIBRARY + TOYSHIFT_MAX_COL_TONES; id++) {
        const bool rows = id == OPT_LIBRARY + TOYSHIFT_MAX_ROW_TONES;
        if (parsed->text[id])
            return complain("--max-tones %s does not go with %s", text, option_name(id).text);
        if (!parse_number(&rest, INT32_MAX, &parsed->number[id]) || parsed->number[id] == 0 ||
            (rows ? tolower((unsigned char)*rest++) != 'x' : *rest != 0))
            return complain("--max-tones takes N or RxC, each from 1 to %d, not '%s'", INT32_MAX,
                            text);
        parsed->text[id] = text;
    }
    parsed->text[OPT_LIBRARY + TOYSHIFT_MAX_TONES] = text;
    return true;
}

static bool take_value(options *parsed, option_id id, const char *text) {
    if (id == OPT_LIBRARY + TOYSHIFT_MAX_TONES && strpbrk(text, "xX"))
        return take_tones(parsed, text);
    const option_row row = row_of(id);
    const flag name = option_name(id);
    const char *rest = text;
    uint64_t *number = &parsed->number[id];
    parsed->text[id] = text;
    if (strchr(row.value, '|') && !parse_choice(row.value, text, number))
        return complain("%s takes %s, not '%s'", name.text, row.value, text);
    *number += row.least;
    if (row.most && (!parse_number(&rest, row.most, number) || *rest || *number < row.least))
        return complain("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        name.text, row.least, row.most, text);
    return *text || complain("%s needs a value", name.text);
}

static bool has_name(option_id id, const char *text, size_t length) {
    return row_of(id).commands && strlen(option_name(id).text) == length &&
           strncmp(option_name(id).text, text, length) == 0;
}

/* Takes the option at `**argument`, and its value if that is the next argument. */
static bool take_option(options *parsed, char ***argument) {
    const char *text = strcmp(**argument, "-h") == 0 ? "--help" : **argument;
    const size_t length = strcspn(text, "=");
    option_id id = 0;
    while (id < OPTION_COUNT && !has_name(id, text, length))
        id++;
    if (id == OPTION_COUNT)
        return complain("there is no option '%s'; --help lists them", text);
    const flag name = option_name(id);
    if (!(row_of(id).commands & parsed->command))
        return complain("%s does not go with %s", name.text,
                        parsed->command == SOLVE    ? "solve"
                        : parsed->command == VERIFY ? "verify"
                                                    : "generate");
    if (parsed->text[id])
        return complain("%s is given twice", name.text);
    if (!row_of(id).value) {
        parsed->text[id] = "";
        parsed->number[id] = 1;
        return !text[length] || complain("%s takes no value", name.text);
    }
    if (text[length])
        return take_value(parsed, id, text + length + 1);
    return take_value(parsed, id, (*argument)[1] ? *++*argument : "");
}

bool parse_options(int argc, char **argv, options *parsed) {
    char **argument = argv + (argc > 0);
    uint64_t index = 0;
    if (*argument && parse_choice("solve|verify|generate", *argument, &index))
        argument++;
    else
        index = 0;
    *parsed = (options){.command = (command)(1 << index), .files = argument};
    for (bool only_files = false; *argument; argument++) {
        if (only_files || (*argument)[0] != '-' || (*argument)[1] == 0)
            parsed->files[parsed->file_count++] = *argument;
        else if (strcmp(*argument, "--") == 0)
            only_files = true;
        else if (!take_option(parsed, &argument))
            return false;
    }
    parsed->text[OPT_LIBRARY + TOYSHIFT_TRAPS] = parsed->text[OPT_TRAPS];
    parsed->number[OPT_LIBRARY + TOYSHIFT_TRAPS] = 1;
    return true;
}

bool apply_options(const options *parsed, toyshift_solver *solver) {
    for (option_id id = OPT_LIBRARY; library_option(id); id++) {
        const toyshift_option option = (toyshift_option)(id - OPT_LIBRARY);
        const char *text = parsed->text[id];
        if (!text)
            continue;
        if (!takes_fractions(library_option(id))) {
            toyshift_set_option(solver, option, (int64_t)parsed->number[id]);
            continue;
        }
        char *rest = NULL;
        const double value = strtod(text, &rest);
        if (toyshift_set_real_option(solver, option, *rest ? NAN : value) != TOYSHIFT_OK)
            return complain("--%s, not '%s'", toyshift_solver_error(solver)->message, text);
    }
    return true;
}

static void print_options(option_id first, option_id end) {
    enum { HELP_COLUMN = 22 };
    for (option_id id = first; id < end; id++) {
        const option_row row = row_of(id);
        if (!row.commands)
            continue;
        int used = printf("  %s %s", option_name(id).text, row.value ? row.value : "");
        if (used >= HELP_COLUMN)
            used = printf("\n") - 1;
        printf("%*s%s", HELP_COLUMN - used, "", row.help);
        if (takes_fractions(library_option(id)) && library_option(id)->first < INFINITY)
            printf(" (default: %g)", library_option(id)->first);
        putchar('\n');
    }
}

void print_help(void) {
    fputs("Usage: toyshift [solve] [OPTION...] [FILE...]\n"
          "       toyshift verify [OPTION...] [PUZZLE] PLAN\n"
          "       toyshift generate [OPTION...]\n"
          "\n"
          "Finds the fewest moves that rearrange identical toys on a grid, or -1 if it\n"
          "cannot be done. A puzzle is a start board, a blank line and a target board:\n"
          "1 is a toy, 0 or . is empty, # or @ is a wall, and in the target ? may end\n"
          "either way. With no FILE, or with -, it is read from standard input.\n"
          "\n"
          "Options:\n",
          stdout);
    print_options(OPT_START, OPT_SHOW);
    print_options(OPT_LIBRARY, OPTION_COUNT);
    print_options(OPT_SHOW, OPT_LIBRARY);
    fputs("\n"
          "Examples:\n"
          "  printf '1100\\n\\n0101\\n' | toyshift\n"
          "  toyshift generate --family pack --size 8 -o puzzle.txt\n"
          "  toyshift --show puzzle.txt\n"
          "  toyshift --plan paths --certificate puzzle.txt -o plan.txt\n"
          "  toyshift verify puzzle.txt plan.txt\n"
          "  toyshift --plan tweezers puzzle.txt -o plan.html\n"
          "  toyshift --minimize time --certificate puzzle.txt -o plan.json\n"
          "  toyshift generate --count 1000 | toyshift --batch\n"
          "\n"
          "Exit status:\n"
          "  0  answered; for verify, the verdict is optimal or legal\n"
          "  1  verify rejects the plan\n"
          "  2  bad usage, a bad puzzle, or input past a limit\n"
          "  3  out of memory, or a failed read or write\n",
          stdout);
}
