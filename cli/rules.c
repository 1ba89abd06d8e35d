/* Which options go together, and what they imply. None is ever ignored. */
#include "options.h"
#include "report.h"

#include <ctype.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static bool check_pairs(const options *o) {
    static const option_id needs[][2] = {
        {OPT_START, OPT_TARGET}, {OPT_TARGET, OPT_START}, {OPT_MAP, OPT_SCEN},
        {OPT_SCEN, OPT_MAP},     {OPT_AGENTS, OPT_SCEN},  {OPT_JOBS, OPT_BATCH},
    };
    static const option_id excludes[][2] = {
        {OPT_START, OPT_MAP},
        {OPT_BATCH, OPT_MAP},
        {OPT_SHOW, OPT_FORMAT},
        {OPT_SHOW, OPT_CERTIFICATE},
        {OPT_MAX_TONES, OPT_ANSWER_ONLY},
    };
    for (size_t i = 0; i < COUNT(needs); i++)
        if (o->text[needs[i][0]] && !o->text[needs[i][1]])
            return complain("%s needs %s", option_name(needs[i][0]), option_name(needs[i][1]));
    for (size_t i = 0; i < COUNT(excludes); i++)
        if (o->text[excludes[i][0]] && o->text[excludes[i][1]])
            return complain("%s does not go with %s", option_name(excludes[i][0]),
                            option_name(excludes[i][1]));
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
    if (o->command == VERIFY) {
        if (o->file_count == 0 || o->file_count > 2)
            return complain("verify takes a puzzle and a plan: toyshift verify [PUZZLE] PLAN");
        o->plan_file = o->files[--o->file_count];
    }
    const bool by_option = o->text[OPT_START] || o->text[OPT_MAP];
    if (by_option && o->file_count > 0)
        return complain("the puzzle is given by %s, and '%s' is one file too many",
                        option_name(o->text[OPT_MAP] ? OPT_MAP : OPT_START), o->files[0]);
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

static toyshift_format format_of_path(const char *path) {
    static const struct {
        const char *extension;
        toyshift_format format;
    } known[] = {{".json", TOYSHIFT_JSON}, {".jsonl", TOYSHIFT_JSON}, {".mapf", TOYSHIFT_MAPF},
                 {".svg", TOYSHIFT_SVG},   {".html", TOYSHIFT_HTML},  {".htm", TOYSHIFT_HTML}};
    const char *dot = path ? strrchr(path, '.') : NULL;
    char extension[8] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof extension; i++)
        extension[i] = (char)tolower((unsigned char)dot[i]);
    for (size_t i = 0; i < COUNT(known); i++)
        if (strcmp(extension, known[i].extension) == 0)
            return known[i].format;
    return TOYSHIFT_TEXT;
}

static bool settle_format(options *o) {
    o->format = o->text[OPT_FORMAT] ? (toyshift_format)o->number[OPT_FORMAT]
                                    : format_of_path(o->text[OPT_OUTPUT]);
    const bool holds_one = o->format != TOYSHIFT_TEXT && o->format != TOYSHIFT_JSON;
    if (o->text[OPT_SHOW] && o->format != TOYSHIFT_TEXT)
        return complain("--show does not go with the format that '%s' implies",
                        o->text[OPT_OUTPUT]);
    if (holds_one && (o->text[OPT_BATCH] || o->file_count > 1))
        return complain("mapf, svg and html hold one puzzle, so they take one file and no --batch");
    if (holds_one && o->format != TOYSHIFT_HTML && o->text[OPT_CERTIFICATE])
        return complain("mapf and svg cannot hold --certificate");
    if (o->text[OPT_SHOW])
        o->format = TOYSHIFT_TERMINAL;
    return true;
}

static bool settle_plan(options *o) {
    if (o->text[OPT_PLAN])
        o->kind = (toyshift_kind)(TOYSHIFT_MOVES + o->number[OPT_PLAN]);
    else if (o->format != TOYSHIFT_TEXT && o->format != TOYSHIFT_JSON)
        o->kind = o->format == TOYSHIFT_MAPF ? TOYSHIFT_ROUNDS : TOYSHIFT_PATHS;
    if (o->format == TOYSHIFT_MAPF && o->kind != TOYSHIFT_ROUNDS)
        return complain("the mapf format holds rounds, not --plan %s", o->text[OPT_PLAN]);
    if (o->text[OPT_FEWEST_ROUNDS] && o->kind != TOYSHIFT_ROUNDS)
        return complain("--fewest-rounds needs --plan rounds");
    if (o->text[OPT_MAX_TONES] && o->kind != TOYSHIFT_TWEEZERS)
        return complain("--max-tones needs --plan tweezers");
    if (o->number[OPT_METHOD] == TOYSHIFT_BFS &&
        (o->kind > TOYSHIFT_MOVES || o->text[OPT_CERTIFICATE]))
        return complain("--method bfs gives only the number or --plan moves");
    return true;
}

bool settle_options(options *parsed) {
    return check_pairs(parsed) && settle_inputs(parsed) &&
           (parsed->command != SOLVE || (settle_format(parsed) && settle_plan(parsed)));
}
