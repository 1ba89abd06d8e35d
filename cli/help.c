/* -h for the contest user, --help for everything, and the help of each command. */
#include "commands.h"

#include <math.h>
#include <stdio.h>

static const char short_help[] =
    "toyshift finds the fewest moves that rearrange identical toys on a grid.\n"
    "\n"
    "A puzzle is a start board, a blank line and a target board, in which 1 is a toy\n"
    "and 0 is empty. A move takes one toy up, down, left or right into an empty cell.\n"
    "\n"
    "  toyshift                        type a puzzle, and get the fewest moves\n"
    "  toyshift FILE                   the same for a puzzle in a file\n"
    "  toyshift --show FILE            draw the moves\n"
    "  toyshift --show --certificate FILE\n"
    "                                  and draw the proof that no fewer will do\n"
    "  toyshift --plan moves FILE      list the moves\n"
    "  toyshift FILE -o plan.html      replay them in a browser\n"
    "  toyshift judge solution.cpp     test your own program; show a case it fails\n"
    "  toyshift generate               write a random puzzle\n"
    "  toyshift verify FILE PLAN       check a list of moves\n"
    "\n"
    "Try:  toyshift generate | toyshift --show\n"
    "\n"
    "toyshift --help has every option, with those for walls, robots and atoms.\n"
    "toyshift help COMMAND describes one command.\n";

/* In the order of `commands`. */
static const struct {
    const char *about, *examples;
} texts[COMMAND_COUNT] = {
    {"Finds the fewest moves that rearrange identical toys on a grid, or -1 if it\n"
     "cannot be done. A puzzle is a start board, a blank line and a target board:\n"
     "1 is a toy, 0 or . is empty, # or @ is a wall, and in the target ? may end\n"
     "either way. With no FILE, or with -, it is read from standard input.\n",
     "  printf '1100\\n\\n0101\\n' | toyshift\n"
     "  toyshift --show puzzle.txt\n"
     "  toyshift --plan paths --certificate puzzle.txt -o plan.txt\n"
     "  toyshift --plan tweezers puzzle.txt -o plan.html\n"
     "  toyshift --minimize time --certificate puzzle.txt -o plan.json\n"},
    {"Replays a plan, and prints a verdict: optimal or legal; or else malformed,\n"
     "wrong-aim, illegal, incomplete, wrong-count, longer, slower or bad-certificate.\n"
     "A plan is what toyshift writes, or a number and then a line for each move.\n"
     "Give verify the aim that you gave solve; the default is the fewest moves.\n",
     "  toyshift verify puzzle.txt plan.txt\n"
     "  toyshift verify --minimize time puzzle.txt plan.json\n"
     "  ./a.out < puzzle.txt | toyshift verify --answer-only puzzle.txt -\n"},
    {"Writes puzzles, each from the next seed. A seed gives the same puzzle on every\n"
     "machine and in every release.\n",
     "  toyshift generate --family pack --size 8 -o puzzle.txt\n"
     "  toyshift generate --count 1000 | toyshift --batch\n"
     "  toyshift generate --suite cases\n"},
    {"Builds SOURCE (.c, .cpp, .cc, .pas, .py or .java), or takes PROGRAM as it is,\n"
     "and runs it once for each case. It must read the puzzle and print the fewest\n"
     "moves. The verdict is accepted; or else compile-error, wrong-answer, time-limit,\n"
     "memory-limit or runtime-error, with a small case and any known cause.\n"
     "This is no sandbox: judge only programs that you would run yourself.\n",
     "  toyshift judge solution.cpp\n"
     "  toyshift judge --files move --cases data move.pas\n"
     "  toyshift judge --count 20 -o case.txt -- node solution.js\n"},
};

static void print_flag(const flag_row *row, output *out) {
    enum { HELP_COLUMN = 22 };
    char head[128];
    const int used = snprintf(head, sizeof head, "  %s%s%s", spell_flag(row).text,
                              row->value ? " " : "", row->value ? row->value : "");
    if (used >= HELP_COLUMN)
        print_output(out, "%s\n", head);
    print_output(out, "%-*s%s", HELP_COLUMN, used < HELP_COLUMN ? head : "", row->help);
    const toyshift_option_info *real = real_option(row->id);
    if (real && real->first < INFINITY)
        print_output(out, " (default: %g)", real->first);
    print_output(out, "\n");
}

static void print_groups(unsigned chosen, output *out) {
    static const char *const titles[GROUP_COUNT] = {
        [FOR_ANSWERS] = "Answers and plans",
        [FOR_JUDGING] = "Judging a program",
        [FOR_GENERATING] = "Seeded puzzles",
        [FOR_VERIFYING] = "Verifying a plan",
        [FOR_READING] = "Input",
        [FOR_WRITING] = "Output",
        [FOR_ROBOTS] = "Robots, which move in rounds",
        [FOR_ATOMS] = "Atoms, which tweezers move",
        [FOR_HELP] = "The program",
    };
    for (flag_group group = 0; group < GROUP_COUNT; group++) {
        flag_row row;
        for (size_t i = 0, printed = 0; flag_at(i, &row); i++) {
            if (row.group != group || !(row.commands & chosen))
                continue;
            if (printed++ == 0)
                print_output(out, "\n%s:\n", titles[group]);
            print_flag(&row, out);
        }
    }
}

static void print_long_help(unsigned chosen, output *out) {
    int first = -1;
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (!(chosen >> i & 1))
            continue;
        print_output(out, "%6s toyshift %s [OPTION...]%s%s\n", first < 0 ? "Usage:" : "",
                     i == 0 ? "[solve]" : commands[i].name, *commands[i].operands ? " " : "",
                     commands[i].operands);
        first = first < 0 ? i : first;
    }
    print_output(out, "\n%s", texts[first < 0 ? 0 : first].about);
    if (chosen == EVERY_COMMAND) {
        print_output(out, "\nCommands, of which toyshift help COMMAND says more:\n");
        for (int i = 0; i < COMMAND_COUNT; i++)
            print_output(out, "  %-10s%s\n", commands[i].name, commands[i].summary);
    }
    print_groups(chosen, out);
    print_output(out, "\nExamples:\n");
    for (int i = 0; i < COMMAND_COUNT; i++)
        print_output(out, "%s", chosen >> i & 1 ? texts[i].examples : "");
    print_output(out, "\nExit status:\n"
                      "  0  answered; or the verdict is optimal, legal or accepted\n"
                      "  1  verify rejects the plan, or judge the program\n"
                      "  2  bad usage, a bad puzzle, or input past a limit\n"
                      "  3  out of memory, or a failed read or write\n");
}

void print_help(const options *o, output *out) {
    if (o->command_is_named)
        print_long_help(o->command, out);
    else if (o->wants_short_help)
        print_output(out, "%s", short_help);
    else
        print_long_help(EVERY_COMMAND, out);
}
