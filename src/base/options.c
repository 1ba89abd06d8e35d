/* The table of options. The checks here, the command's flags and help, Python's keywords and
 * docs/options.md all follow from it. */
#include "base/options.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SOLVE = TOYSHIFT_SOLVING,
    PLAN = TOYSHIFT_PLANNING,
    VERIFY = TOYSHIFT_VERIFYING,
    DRAW = TOYSHIFT_DRAWING,
    PATHS = 1 << TOYSHIFT_PATHS,
    ROUNDS = 1 << TOYSHIFT_ROUNDS,
    TWEEZERS = 1 << TOYSHIFT_TWEEZERS,
    BILLION = 1000000000
};

/* clang-format off */
static const toyshift_option_info table[TS_OPTION_COUNT] = {
    [TOYSHIFT_METHOD] = {"method", TOYSHIFT_CHOICE, "flow|bfs", 0, 1, 0, SOLVE, 0,
        "flow takes any size, and bfs up to 25 open cells"},
    [TOYSHIFT_SPARE] = {"spare", TOYSHIFT_SWITCH, NULL, 0, 1, 0, SOLVE | VERIFY, 0,
        "extra toys may end anywhere"},
    [TOYSHIFT_TRAPS] = {"traps", TOYSHIFT_SWITCH, NULL, 0, 1, 0, SOLVE | VERIFY, PATHS | TWEEZERS,
        "a board of 1 where there is a trap, else 0"},
    [TOYSHIFT_LANES] = {"lanes", TOYSHIFT_SWITCH, NULL, 0, 1, 0, SOLVE | VERIFY, PATHS | TWEEZERS,
        "atoms may also travel between the rows and columns"},
    [TOYSHIFT_MINIMIZE] = {"minimize", TOYSHIFT_CHOICE, "moves|time|loss", 1, 3, 0, PLAN | VERIFY, 0,
        "what to make least; the moves by default"},
    [TOYSHIFT_DEADLINE] = {"deadline", TOYSHIFT_WHOLE, "N", 0, INT64_MAX, -1, PLAN | VERIFY, ROUNDS,
        "the fewest moves within N rounds"},
    [TOYSHIFT_FEWEST_ROUNDS] = {"fewest-rounds", TOYSHIFT_SWITCH, NULL, 0, 1, 0, PLAN, ROUNDS,
        "the fewest rounds that the fewest moves allow"},
    [TOYSHIFT_NO_FOLLOWING] = {"no-following", TOYSHIFT_SWITCH, NULL, 0, 1, 0, PLAN | VERIFY, ROUNDS,
        "enter only cells that are empty when the round begins"},
    [TOYSHIFT_TIME_LIMIT] = {"time-limit", TOYSHIFT_POSITIVE, "S", 0, BILLION, INFINITY, PLAN, ROUNDS,
        "after S seconds, give the best rounds so far"},
    [TOYSHIFT_MAX_TONES] = {"max-tones", TOYSHIFT_WHOLE, "N", 1, INT32_MAX, 0, PLAN | VERIFY, TWEEZERS,
        "at most N rows and N columns in a tweezer step"},
    [TOYSHIFT_MAX_ROW_TONES] = {"max-row-tones", TOYSHIFT_WHOLE, "N", 1, INT32_MAX, 0, PLAN | VERIFY, TWEEZERS,
        "at most N rows in a step"},
    [TOYSHIFT_MAX_COL_TONES] = {"max-col-tones", TOYSHIFT_WHOLE, "N", 1, INT32_MAX, 0, PLAN | VERIFY, TWEEZERS,
        "at most N columns in a step"},
    [TOYSHIFT_MIN_SPACING] = {"min-spacing", TOYSHIFT_WHOLE, "N", 1, TOYSHIFT_MAX_CELLS, 1, PLAN | VERIFY, TWEEZERS,
        "lines that are on together are at least N cells apart"},
    [TOYSHIFT_MAX_TRAPS] = {"max-traps", TOYSHIFT_WHOLE, "N", 1, INT32_MAX, 0, PLAN | VERIFY, TWEEZERS,
        "at most N crossings (rows times columns) in a step"},
    [TOYSHIFT_TRANSFER_TIME] = {"transfer-time", TOYSHIFT_REAL, "US", 0, BILLION, 60, PLAN | VERIFY, TWEEZERS,
        "microseconds for one pick-up or release"},
    [TOYSHIFT_SITE_TIME] = {"site-time", TOYSHIFT_REAL, "US", 0, BILLION, 50, PLAN | VERIFY, TWEEZERS,
        "microseconds for one cell at top speed"},
    [TOYSHIFT_HOP_TIME] = {"hop-time", TOYSHIFT_REAL, "US", 0, BILLION, 0, PLAN | VERIFY, TWEEZERS,
        "microseconds for one cell, rest to rest"},
    [TOYSHIFT_TRANSFER_LOSS] = {"transfer-loss", TOYSHIFT_REAL, "P", 0, 1, 0.001, PLAN | VERIFY, TWEEZERS,
        "chance of losing an atom in a transfer"},
    [TOYSHIFT_SITE_LOSS] = {"site-loss", TOYSHIFT_REAL, "P", 0, 1, 0, PLAN | VERIFY, TWEEZERS,
        "chance of losing an atom in each cell carried"},
    [TOYSHIFT_LIFETIME] = {"lifetime", TOYSHIFT_POSITIVE, "S", 0, INT64_C(1000000000) * BILLION, 20, PLAN | VERIFY, TWEEZERS,
        "an atom's mean life in a trap, in seconds"},
    [TOYSHIFT_CERTIFICATE] = {"certificate", TOYSHIFT_SWITCH, NULL, 0, 1, 0, PLAN, 0,
        "give the proof of the answer"},
    [TOYSHIFT_PLAN_KIND] = {"plan", TOYSHIFT_CHOICE, "moves|paths|rounds|tweezers", 1, 4, 0, VERIFY, 0,
        "accept only a plan of this kind"},
    [TOYSHIFT_ANSWER_ONLY] = {"answer-only", TOYSHIFT_SWITCH, NULL, 0, 1, 0, VERIFY, 0,
        "the plan is just its number"},
    [TOYSHIFT_LEGAL_ONLY] = {"legal-only", TOYSHIFT_SWITCH, NULL, 0, 1, 0, VERIFY, 0,
        "accept any legal plan that reaches the target"},
    [TOYSHIFT_COLOR] = {"color", TOYSHIFT_SWITCH, NULL, 0, 1, 0, DRAW, 0,
        "draw for a terminal in ANSI colours"},
    [TOYSHIFT_WIDTH] = {"width", TOYSHIFT_WHOLE, "N", 1, INT32_MAX, 0, DRAW, 0,
        "the characters in a line of the terminal, if not 80"},
};
/* clang-format on */

const toyshift_option_info *toyshift_describe_option(toyshift_option option) {
    return (size_t)option < TS_OPTION_COUNT ? &table[option] : NULL;
}

static bool takes_fractions(const toyshift_option_info *info) {
    return info->type == TOYSHIFT_REAL || info->type == TOYSHIFT_POSITIVE;
}

void ts_options_reset(ts_option options[TS_OPTION_COUNT]) {
    for (size_t i = 0; i < TS_OPTION_COUNT; i++)
        options[i] = takes_fractions(&table[i]) ? (ts_option){.real = table[i].first}
                                                : (ts_option){.whole = (int64_t)table[i].first};
}

static toyshift_status refuse_value(ts_env *env, toyshift_option option) {
    const toyshift_option_info *info = toyshift_describe_option(option);
    if (!info)
        return TS_FAIL(env, TOYSHIFT_INVALID, "option %d is not known", (int)option);
    const bool above = info->type == TOYSHIFT_POSITIVE;
    return TS_FAIL(env, TOYSHIFT_INVALID, "%s must be a %snumber %s %" PRId64 " %s %" PRId64,
                   info->name, takes_fractions(info) ? "" : "whole ", above ? "above" : "from",
                   info->least, above ? "and at most" : "to", info->most);
}

toyshift_status ts_set_whole(ts_env *env, ts_option *options, toyshift_option option,
                             int64_t value) {
    const toyshift_option_info *info = toyshift_describe_option(option);
    if (info && takes_fractions(info))
        return ts_set_real(env, options, option, (double)value);
    if (!info || ((value < info->least || value > info->most) && value != (int64_t)info->first))
        return refuse_value(env, option);
    options[option].whole = value;
    options[option].given = info->type == TOYSHIFT_SWITCH ? value != 0 : value >= info->least;
    return TOYSHIFT_OK;
}

toyshift_status ts_set_real(ts_env *env, ts_option *options, toyshift_option option, double value) {
    const toyshift_option_info *info = toyshift_describe_option(option);
    if (!info || !takes_fractions(info))
        return refuse_value(env, option);
    /* Written so that a NaN fails. */
    const bool in_range = value <= (double)info->most &&
                          (info->type == TOYSHIFT_POSITIVE ? value > (double)info->least
                                                           : value >= (double)info->least);
    if (!in_range && value != info->first)
        return refuse_value(env, option);
    options[option].real = value + 0.0; /* no negative zero */
    options[option].given = in_range;
    return TOYSHIFT_OK;
}

toyshift_kind ts_kind_implied(const ts_option *options) {
    if (options[TOYSHIFT_PLAN_KIND].given)
        return (toyshift_kind)options[TOYSHIFT_PLAN_KIND].whole;
    if (options[TOYSHIFT_MINIMIZE].whole == TOYSHIFT_AIM_LOSS)
        return TOYSHIFT_TWEEZERS;
    for (size_t i = 0; i < TS_OPTION_COUNT; i++)
        if (options[i].given && (table[i].kinds == ROUNDS || table[i].kinds == TWEEZERS))
            return table[i].kinds == ROUNDS ? TOYSHIFT_ROUNDS : TOYSHIFT_TWEEZERS;
    if (options[TOYSHIFT_MINIMIZE].whole != TOYSHIFT_AIM_TIME)
        return TOYSHIFT_NO_PLAN;
    return options[TOYSHIFT_LANES].given ? TOYSHIFT_TWEEZERS : TOYSHIFT_ROUNDS;
}

ts_option_word ts_word_of(toyshift_option option, int64_t value) {
    const char *text = table[option].value;
    for (int64_t i = table[option].least; i < value && *text; i++) {
        text += strcspn(text, "|");
        text += *text == '|';
    }
    return (ts_option_word){text, (int)strcspn(text, "|")};
}
