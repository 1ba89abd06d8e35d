/* The values of a solver's options. The table in options.c says what each may be. */
#ifndef TS_OPTIONS_H
#define TS_OPTIONS_H

#include "base/env.h"

enum { TS_OPTION_COUNT = TOYSHIFT_LANES + 1 };

typedef struct {
    union { /* the option's type says which */
        int64_t whole;
        double real;
    };
    bool given; /* it has been set, and not to a value that means "off" or "none" */
} ts_option;

void ts_options_reset(ts_option options[TS_OPTION_COUNT]);
toyshift_status ts_set_whole(ts_env *env, ts_option *options, toyshift_option option,
                             int64_t value);
toyshift_status ts_set_real(ts_env *env, ts_option *options, toyshift_option option, double value);

/* The kind of plan that the options name or imply, or TOYSHIFT_NO_PLAN. */
toyshift_kind ts_kind_implied(const ts_option *options);

/* The words of a choice, by value; `length` is 0 past the last. */
typedef struct {
    const char *text;
    int length;
} ts_option_word;

ts_option_word ts_word_of(toyshift_option option, int64_t value);

#endif
