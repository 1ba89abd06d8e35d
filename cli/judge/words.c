#include "words.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(words *list) {
    const size_t room = 2 * list->room + 16;
    char **items = realloc(list->items, room * sizeof *items);
    if (!items)
        return false;
    list->items = items;
    list->room = room;
    return true;
}

void add_word(words *list, const char *word) {
    char *copy = list->count + 1 < list->room || make_room(list) ? strdup(word) : NULL;
    if (!copy) {
        list->incomplete = true;
        return;
    }
    list->items[list->count++] = copy;
    list->items[list->count] = NULL;
}

void free_words(words *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (words){0};
}
