/* A puzzle that somebody types at a terminal. It ends when its target is complete, with no need
 * for Ctrl-D. */
#ifndef CLI_TYPING_H
#define CLI_TYPING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool watched;        /* else the input runs to its end, like any file */
    const char *symbols; /* of --symbols, or NULL */
    char *text;          /* all that has been typed; from malloc */
    size_t size;
} typing;

/* If memory runs out, the text is no longer watched. */
void note_typed(typing *t, const char *bytes, size_t size);

bool is_finished(typing *t);

#endif
