/* The table of options, and the parser and the help that follow from it. */
#include "options.h"

#include "report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { PUZZLE = SOLVE | VERIFY, ANY = SOLVE | VERIFY | GENERATE };

/* A value with a | in it lists the choices, in the order of the library's enum. */
static const struct {
    const char *name, *value;
    unsigned commands;
    const char *help;
    uint64_t least, most; /* for a number */
} table[OPTION_COUNT] = {
    [OPT_START] = {"--start", "FILE", PUZZLE, "the start board; with --batch, many"},
    [OPT_TARGET] = {"--target", "FILE", PUZZLE, "the target board; with --batch, one or one each"},
    [OPT_MAP] = {"--map", "FILE", PUZZLE, "a Moving AI map"},
    [OPT_SCEN] = {"--scen", "FILE", PUZZLE, "a Moving AI scenario; agents are interchangeable"},
    [OPT_AGENTS] = {"--agents", "N", PUZZLE, "only the first N agents", 0, INT64_MAX},
    [OPT_BATCH] = {"--batch", NULL, PUZZLE, "many puzzles in the input, one answer each"},
    [OPT_JOBS] = {"--jobs", "N", SOLVE, "threads for a batch (default: every core)", 1, 1024},
    [OPT_SPARE] = {"--spare", NULL, PUZZLE, "extra toys may end anywhere"},
    [OPT_METHOD] = {"--method", "flow|bfs", SOLVE, "bfs takes up to 25 open cells (default: flow)"},
    [OPT_PLAN] = {"--plan", "moves|paths|rounds|tweezers", SOLVE, "give the moves, grouped so"},
    [OPT_FEWEST_ROUNDS] = {"--fewest-rounds", NULL, SOLVE,
                           "with --plan rounds: exactly the fewest"},
    [OPT_MAX_TONES] = {"--max-tones", "N", PUZZLE, "at most N rows and N columns in a tweezer step",
                       1, INT32_MAX},
    [OPT_CERTIFICATE] = {"--certificate", NULL, SOLVE, "give heights that prove the answer"},
    [OPT_SHOW] = {"--show", NULL, SOLVE, "draw the plan in the terminal"},
    [OPT_FORMAT] = {"--format", "text|json|mapf|svg|html", SOLVE,
                    "default: from the extension of -o, else text"},
    [OPT_OUTPUT] = {"-o", "FILE", SOLVE | GENERATE, "write to FILE, replacing it only on success"},
    [OPT_STATS] = {"--stats", NULL, SOLVE, "sizes, counts and times on standard error"},
    [OPT_ANSWER_ONLY] = {"--answer-only", NULL, VERIFY, "verify: PLAN holds just the number"},
    [OPT_FAMILY] = {"--family", "contest|scatter|pack|fill|haul|rooms|sparse|corridor|snake",
                    GENERATE, "generate: the kind of puzzle (default: contest)"},
    [OPT_SIZE] = {"--size", "N or RxC", GENERATE, "generate: the board (default: 4)"},
    [OPT_SEED] = {"--seed", "N", GENERATE, "generate: the first seed (default: 1)", 0, UINT64_MAX},
    [OPT_COUNT] = {"--count", "N", GENERATE, "generate: how many (default: 1)", 1, INT64_MAX},
    [OPT_HELP] = {"--help", NULL, ANY, "show this text"},
    [OPT_VERSION] = {"--version", NULL, ANY, "show the version"},
};

const char *option_name(option_id id) {
    return table[id].name;
}

bool parse_number(const char **text, uint64_t most, uint64_t *value) {
    const char *first = *text;
    for (*value = 0; **text >= '0' && **text <= '9'; ++*text) {
        const uint64_t digit = (uint64_t)(**text - '0');
        if (*value > (most - digit) / 10)
            return false;
        *value = *value * 10 + digit;
    }
    return *text != first;
}

static bool parse_choice(const char *choices, const char *text, uint64_t *index) {
    for (*index = 0; *choices; ++*index) {
        const size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(choices, text, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool take_value(options *parsed, option_id id, const char *text) {
    const char *name = table[id].name, *rest = text;
    uint64_t *number = &parsed->number[id];
    parsed->text[id] = text;
    if (strchr(table[id].value, '|') && !parse_choice(table[id].value, text, number))
        return complain("%s takes %s, not '%s'", name, table[id].value, text);
    if (table[id].most &&
        (!parse_number(&rest, table[id].most, number) || *rest || *number < table[id].least))
        return complain("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name,
                        table[id].least, table[id].most, text);
    return *text || complain("%s needs a value", name);
}

/* Takes the option at `**argument`, and its value if that is the next argument. */
static bool take_option(options *parsed, char ***argument) {
    const char *text = strcmp(**argument, "-h") == 0 ? "--help" : **argument;
    const size_t length = strcspn(text, "=");
    option_id id = 0;
    while (id < OPTION_COUNT &&
           (strncmp(table[id].name, text, length) != 0 || table[id].name[length]))
        id++;
    if (id == OPTION_COUNT)
        return complain("there is no option '%s'; --help lists them", text);
    if (!(table[id].commands & parsed->command))
        return complain("%s does not go with %s", table[id].name,
                        parsed->command == SOLVE    ? "solve"
                        : parsed->command == VERIFY ? "verify"
                                                    : "generate");
    if (parsed->text[id])
        return complain("%s is given twice", table[id].name);
    if (!table[id].value) {
        parsed->text[id] = "";
        return !text[length] || complain("%s takes no value", table[id].name);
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
    return true;
}

void print_help(void) {
    enum { HELP_COLUMN = 22 };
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
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        int used = printf("  %s %s", table[id].name, table[id].value ? table[id].value : "");
        if (used >= HELP_COLUMN)
            used = printf("\n") - 1;
        printf("%*s%s\n", HELP_COLUMN - used, "", table[id].help);
    }
    fputs("\n"
          "Examples:\n"
          "  printf '1100\\n\\n0101\\n' | toyshift\n"
          "  toyshift generate --family pack --size 8 -o puzzle.txt\n"
          "  toyshift --show puzzle.txt\n"
          "  toyshift --plan paths --certificate puzzle.txt -o plan.txt\n"
          "  toyshift verify puzzle.txt plan.txt\n"
          "  toyshift --plan tweezers puzzle.txt -o plan.html\n"
          "  toyshift generate --count 1000 | toyshift --batch\n"
          "\n"
          "Exit status:\n"
          "  0  answered; for verify, the plan is legal, complete and minimal\n"
          "  1  verify rejects the plan\n"
          "  2  bad usage, a bad puzzle, or input past a limit\n"
          "  3  out of memory, or a failed read or write\n",
          stdout);
}
