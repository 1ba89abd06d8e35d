/* Which options go together, and what they imply. None is ever ignored. */
#include "options.h"
#include "report.h"
#include "save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool check_pairs(const options *o) {
    static const option_id needs[][2] = {
        {OPT_START, OPT_TARGET}, {OPT_TARGET, OPT_START}, {OPT_MAP, OPT_SCEN},
        {OPT_SCEN, OPT_MAP},     {OPT_AGENTS, OPT_SCEN},  {OPT_JOBS, OPT_BATCH},
    };
    static const option_id excludes[][2] = {
        {OPT_START, OPT_MAP},
        {OPT_BATCH, OPT_MAP},
        {OPT_SHOW, OPT_FORMAT},
        {OPT_SYMBOLS, OPT_MAP},
        {OPT_SUITE, OPT_OUTPUT},
        {OPT_CASES, OPT_COUNT},
        {OPT_CASES, OPT_FAMILY},
        {OPT_CASES, OPT_SIZE},
        {OPT_CASES, OPT_RUBBLE},
        {OPT_CASES, OPT_SEED},
        {OPT_LIBRARY + TOYSHIFT_MAX_TONES, OPT_LIBRARY + TOYSHIFT_ANSWER_ONLY},
        {OPT_LIBRARY + TOYSHIFT_MAX_ROW_TONES, OPT_LIBRARY + TOYSHIFT_ANSWER_ONLY},
        {OPT_LIBRARY + TOYSHIFT_MAX_COL_TONES, OPT_LIBRARY + TOYSHIFT_ANSWER_ONLY},
        {OPT_LIBRARY + TOYSHIFT_MAX_TRAPS, OPT_LIBRARY + TOYSHIFT_ANSWER_ONLY},
        {OPT_LIBRARY + TOYSHIFT_MIN_SPACING, OPT_LIBRARY + TOYSHIFT_ANSWER_ONLY},
        {OPT_LIBRARY + TOYSHIFT_LEGAL_ONLY, OPT_LIBRARY + TOYSHIFT_ANSWER_ONLY},
    };
    for (size_t i = 0; i < COUNT(needs); i++)
        if (o->text[needs[i][0]] && !o->text[needs[i][1]])
            return complain("%s needs %s", option_name(needs[i][0]).text,
                            option_name(needs[i][1]).text);
    for (size_t i = 0; i < COUNT(excludes); i++)
        if (o->text[excludes[i][0]] && o->text[excludes[i][1]])
            return complain("%s does not go with %s", option_name(excludes[i][0]).text,
                            option_name(excludes[i][1]).text);
    return true;
}

static int is_standard_input(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static bool settle_inputs(options *o) {
    static char dash[] = "-";
    static char *standard_input[] = {dash};
    if (o->command == GENERATE)
        return o->file_count == 0 || complain("generate takes no file; -o names its output");
    if (o->command == JUDGE)
        return o->file_count > 0 ||
               complain("judge needs a program, as in: toyshift judge solution.cpp");
    if (o->text[OPT_COMPLETIONS])
        return o->file_count == 0 || complain("--completions takes no file");
    if (o->command == VERIFY) {
        if (o->file_count == 0 || o->file_count > 2)
            return complain("verify takes a puzzle and a plan: toyshift verify [PUZZLE] PLAN");
        o->plan_file = o->files[--o->file_count];
    }
    const bool by_option = o->text[OPT_START] || o->text[OPT_MAP];
    if (by_option && o->file_count > 0)
        return complain("the puzzle is given by %s, and '%s' is one file too many",
                        option_name(o->text[OPT_MAP] ? OPT_MAP : OPT_START).text, o->files[0]);
    if (!by_option && o->file_count == 0) {
        o->files = standard_input;
        o->file_count = 1;
    }
    int readers = is_standard_input(o->plan_file);
    for (option_id id = OPT_START; id <= OPT_SCEN; id++)
        readers += is_standard_input(o->text[id]);
    for (int i = 0; i < o->file_count; i++)
        readers += is_standard_input(o->files[i]);
    return readers <= 1 || complain("only one input can come from standard input");
}

/* The parser has checked that there is one. */
static toyshift_format format_named(const char *name) {
    toyshift_format format = 0;
    while (strcmp(toyshift_describe_format(format)->name, name) != 0)
        format++;
    return format;
}

static bool settle_format(options *o) {
    const char *path = o->text[OPT_OUTPUT];
    if (o->text[OPT_FORMAT])
        o->format = format_named(o->text[OPT_FORMAT]);
    else if (path && !format_of_name(path, &o->format))
        return complain("%s: there is no %s format; name the file for text, json, mapf, svg, html "
                        "or segments (.csv), or choose one with --format",
                        path, strrchr(path, '.') + 1);
    const toyshift_format_info *format = toyshift_describe_format(o->format);
    if (o->text[OPT_SHOW] && o->format != TOYSHIFT_TEXT)
        return complain("--show does not go with the format that '%s' implies", path);
    if (!format->many && (o->text[OPT_BATCH] || o->file_count > 1))
        return complain("%s can only hold one puzzle, so it takes one file and no --batch",
                        format->name);
    if (!format->certificate && o->text[OPT_LIBRARY + TOYSHIFT_CERTIFICATE])
        return complain("%s cannot hold --certificate", format->name);
    if (o->text[OPT_SHOW])
        o->format = TOYSHIFT_TERMINAL;
    return true;
}

/* Advises only the kinds that the other options allow. */
static bool check_kind(const options *o, toyshift_solver *solver, toyshift_option option) {
    const unsigned kinds = toyshift_describe_option(option)->kinds;
    if (!o->text[OPT_LIBRARY + option] || !kinds || kinds >> o->kind & 1 ||
        (option == TOYSHIFT_TRAPS && o->kind == TOYSHIFT_NO_PLAN))
        return true;
    char names[64] = "";
    for (toyshift_kind kind = TOYSHIFT_MOVES; toyshift_kind_name(kind); kind++)
        if (kinds >> kind & 1 && toyshift_check_options(solver, o->format, kind) == TOYSHIFT_OK)
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s",
                     *names ? " or " : "", toyshift_kind_name(kind));
    const flag name = option_name(OPT_LIBRARY + option);
    return *names ? complain("%s needs --plan %s", name.text, names)
                  : complain("%s needs a kind of plan that the other options rule out: %s",
                             name.text, toyshift_solver_error(solver)->message);
}

static bool settle_plan(options *o, toyshift_solver *solver) {
    o->kind = o->text[OPT_PLAN] ? (toyshift_kind)o->number[OPT_PLAN]
                                : toyshift_implied_kind(solver, o->format);
    for (toyshift_option option = 0; toyshift_describe_option(option); option++)
        if (!check_kind(o, solver, option))
            return false;
    const toyshift_error *error = toyshift_solver_error(solver);
    return toyshift_check_options(solver, o->format, o->kind) == TOYSHIFT_OK ||
           complain("%s%s", error->message, spell_hint(error->hint).text);
}

/* With several toys in a cell there are no plans of steps, so most options have no meaning. */
static bool settle_counts(options *o) {
    static const bool allowed[OPTION_COUNT] = {[OPT_COUNTS] = true,
                                               [OPT_START] = true,
                                               [OPT_TARGET] = true,
                                               [OPT_BATCH] = true,
                                               [OPT_FORMAT] = true,
                                               [OPT_OUTPUT] = true,
                                               [OPT_STATS] = true,
                                               [OPT_LIBRARY + TOYSHIFT_SPARE] = true,
                                               [OPT_LIBRARY + TOYSHIFT_CERTIFICATE] = true};
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (o->text[id] && !allowed[id])
            return complain("--counts does not go with %s", option_name(id).text);
    if (!settle_format(o))
        return false;
    return o->format == TOYSHIFT_TEXT || o->format == TOYSHIFT_JSON || o->format == TOYSHIFT_SVG ||
           complain("--counts writes text, json or svg, not %s",
                    toyshift_describe_format(o->format)->name);
}

/* For the commands that have no --format: whether -o, if it is given, names one of the formats,
 * which have a bit each. */
static bool names_format(options *o, unsigned formats) {
    const char *path = o->text[OPT_OUTPUT];
    return !path || (format_of_name(path, &o->format) && formats >> o->format & 1);
}

static bool settle_page(options *o) {
    if (o->text[OPT_OUTPUT] && o->text[OPT_BATCH])
        return complain("a page replays one plan, so -o does not go with verify --batch");
    return names_format(o, 1 << TOYSHIFT_HTML) ||
           complain("verify -o writes a page, so its name must end in .html");
}

bool settle_options(options *parsed) {
    if (!check_pairs(parsed) || !settle_inputs(parsed))
        return false;
    if (parsed->command == GENERATE)
        return names_format(parsed, 1 << TOYSHIFT_TEXT) ||
               complain("generate writes plain text, and the name '%s' means another format",
                        parsed->text[OPT_OUTPUT]);
    if (parsed->command == JUDGE)
        return names_format(parsed, 1 << TOYSHIFT_TEXT | 1 << TOYSHIFT_HTML | 1 << TOYSHIFT_SVG) ||
               complain("judge -o saves the case as text, or its right plan as .html or .svg");
    if (parsed->text[OPT_COUNTS])
        return settle_counts(parsed);
    toyshift_solver *solver = toyshift_solver_new(NULL);
    if (!solver)
        exit((int)report_no_memory());
    const bool settled =
        apply_options(parsed, solver) &&
        (parsed->command == VERIFY ? settle_page(parsed)
                                   : settle_format(parsed) && settle_plan(parsed, solver));
    toyshift_solver_free(solver);
    return settled;
}
