/* A list of strings that grows: a command's arguments, or the names in a folder. */
#ifndef CLI_JUDGE_WORDS_H
#define CLI_JUDGE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* All zero is an empty list. */
typedef struct {
    char **items; /* NULL follows the last */
    size_t count, room;
    bool incomplete; /* memory ran out */
} words;

/* Copies the word. */
void add_word(words *list, const char *word);
void free_words(words *list);

#endif
