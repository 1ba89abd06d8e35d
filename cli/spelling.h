/* The word that a mistyped one was most likely meant to be. */
#ifndef CLI_SPELLING_H
#define CLI_SPELLING_H

#include <stddef.h>

enum { LONGEST_WORD = 31 };

typedef struct {
    const char *typed;
    size_t length;
    size_t slips;                /* between the two */
    char best[LONGEST_WORD + 1]; /* empty while no word is near enough */
} guess;

guess begin_guess(const char *typed, size_t length);

/* Considers each of some words, as in "a|b". */
void consider_words(guess *g, const char *words);

#endif
