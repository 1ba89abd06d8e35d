/* The values of a solver's options. The table in options.c says what each may be. */
#ifndef TS_OPTIONS_H
#define TS_OPTIONS_H

#include "base/env.h"

enum { TS_OPTION_COUNT = TOYSHIFT_SITE_LOSS + 1 };

/* An option's type says which of the two holds its value. */
typedef union {
    int64_t whole;
    double real;
} ts_option;

void ts_options_reset(ts_option options[TS_OPTION_COUNT]);
toyshift_status ts_set_whole(ts_env *env, ts_option *options, toyshift_option option,
                             int64_t value);
toyshift_status ts_set_real(ts_env *env, ts_option *options, toyshift_option option, double value);

/* The words of a choice, by value; `length` is 0 past the last. */
typedef struct {
    const char *text;
    int length;
} ts_option_word;

ts_option_word ts_word_of(toyshift_option option, int64_t value);

#endif
