/* Parses the command line by the table of flags. */
#include "options.h"

#include "report.h"
#include "spelling.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

static bool take_value(options *parsed, const flag_row *row, const char *text) {
    if (row->id == OPT_LIBRARY + TOYSHIFT_MAX_TONES && strpbrk(text, "xX"))
        return take_tones(parsed, text);
    const flag name = spell_flag(row);
    const char *rest = text;
    uint64_t *number = &parsed->number[row->id];
    parsed->text[row->id] = text;
    if (has_choices(row) && !parse_choice(row->value, text, number)) {
        guess g = begin_guess(text, strlen(text));
        consider_words(&g, row->value);
        return complain("%s takes %s, not '%s'%s%s%s", name.text, row->value, text,
                        *g.best ? "; did you mean " : "", g.best, *g.best ? "?" : "");
    }
    *number += row->least;
    if (row->most && (!parse_number(&rest, row->most, number) || *rest || *number < row->least))
        return complain("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        name.text, row->least, row->most, text);
    return *text || complain("%s needs a value", name.text);
}

/* Finds the flag that `text` names in its first `length` bytes, among those of some commands. */
static bool find_flag(const char *text, size_t length, unsigned among, flag_row *row) {
    for (size_t i = 0; flag_at(i, row); i++)
        if (row->commands & among && strlen(spell_flag(row).text) == length &&
            strncmp(spell_flag(row).text, text, length) == 0)
            return true;
    return false;
}

static bool refuse_flag(const options *parsed, const char *text, size_t length) {
    flag_row row;
    const size_t dashes = strspn(text, "-");
    guess g = begin_guess(text + dashes, length - dashes);
    for (size_t i = 0; flag_at(i, &row); i++)
        if (row.commands & parsed->command)
            consider_words(&g, row.name);
    if (parsed->command == JUDGE && parsed->file_count > 0 && (dashes < 2 || !*g.best))
        return complain("judge has no option '%s'; if it is for %s, put -- before the program",
                        text, parsed->files[0]);
    if (find_flag(text, length, EVERY_COMMAND, &row))
        return complain("%s does not go with %s%s", spell_flag(&row).text,
                        describe_command(parsed->command)->name,
                        parsed->command == VERIFY && row.id >= OPT_LIBRARY
                            ? "; leave it out, since it only says how to make a plan"
                            : "");
    if (!*g.best)
        return complain("there is no option '%s'; --help lists them", text);
    return complain("there is no option '%s'; did you mean %s?", text,
                    spell_flag(&(flag_row){.name = g.best}).text);
}

/* Takes the option at `**argument`, and its value if that is the next argument. */
static bool take_option(options *parsed, char ***argument) {
    const bool short_help = strcmp(**argument, "-h") == 0;
    const char *text = short_help ? "--help" : **argument;
    const size_t length = strcspn(text, "=");
    parsed->wants_short_help |= short_help;
    flag_row row;
    if (!find_flag(text, length, parsed->command, &row))
        return refuse_flag(parsed, text, length);
    if (parsed->text[row.id])
        return complain("%s is given twice", spell_flag(&row).text);
    if (!row.value) {
        parsed->text[row.id] = "";
        parsed->number[row.id] = 1;
        return !text[length] || complain("%s takes no value", spell_flag(&row).text);
    }
    if (text[length])
        return take_value(parsed, &row, text + length + 1);
    return take_value(parsed, &row, (*argument)[1] ? *++*argument : "");
}

/* ---- The command's word ---- */

static guess guess_command(const char *word) {
    guess g = begin_guess(word, strlen(word));
    for (int i = 0; i < COMMAND_COUNT; i++)
        consider_words(&g, commands[i].name);
    consider_words(&g, "help");
    return g;
}

/* toyshift help [COMMAND] */
static bool take_topic(options *parsed, char **argument) {
    parsed->text[OPT_HELP] = "";
    parsed->wants_short_help = true;
    if (!*argument || strcmp(*argument, "help") == 0)
        return true;
    parsed->command = command_named(*argument);
    parsed->command_is_named = true;
    if (parsed->command)
        return !argument[1] || complain("help takes one command");
    const guess g = guess_command(*argument);
    return *g.best ? complain("there is no command '%s'; did you mean %s?", *argument, g.best)
                   : complain("there is no command '%s'; --help lists them", *argument);
}

static bool take_command(options *parsed, char ***argument) {
    const char *word = **argument;
    if (!word || *word == '-')
        return true;
    const command named = command_named(word);
    if (named) {
        parsed->command = named;
        parsed->command_is_named = true;
        ++*argument;
        return true;
    }
    if (strcmp(word, "help") == 0)
        return take_topic(parsed, ++*argument);
    const guess g = guess_command(word);
    return !*g.best || access(word, F_OK) == 0 ||
           complain("there is no file or command '%s'; did you mean %s?", word, g.best);
}

bool parse_options(int argc, char **argv, options *parsed) {
    char **argument = argv + (argc > 0);
    *parsed = (options){.command = SOLVE};
    if (!take_command(parsed, &argument))
        return false;
    if (parsed->text[OPT_HELP])
        return true;
    parsed->files = argument;
    for (bool only_files = false; *argument; argument++) {
        if (only_files || (*argument)[0] != '-' || (*argument)[1] == 0) {
            parsed->files[parsed->file_count++] = *argument;
        } else if (strcmp(*argument, "--") == 0) {
            only_files = true;
            parsed->files_follow_dashes = parsed->file_count == 0;
        } else if (!take_option(parsed, &argument)) {
            return false;
        }
    }
    parsed->files[parsed->file_count] = NULL;
    parsed->text[OPT_LIBRARY + TOYSHIFT_TRAPS] = parsed->text[OPT_TRAPS];
    parsed->number[OPT_LIBRARY + TOYSHIFT_TRAPS] = 1;
    return true;
}

bool apply_options(const options *parsed, toyshift_solver *solver) {
    for (toyshift_option option = 0; toyshift_describe_option(option); option++) {
        const char *text = parsed->text[OPT_LIBRARY + option];
        if (!text)
            continue;
        if (!real_option(OPT_LIBRARY + option)) {
            toyshift_set_option(solver, option, (int64_t)parsed->number[OPT_LIBRARY + option]);
            continue;
        }
        char *rest = NULL;
        const double value = strtod(text, &rest);
        if (toyshift_set_real_option(solver, option, *rest ? NAN : value) != TOYSHIFT_OK)
            return complain("--%s, not '%s'", toyshift_solver_error(solver)->message, text);
    }
    return true;
}
