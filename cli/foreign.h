/* Files that are not boards as text, known by what they hold. Nothing here decodes them. The Python
 * module is built with this file too, so that both tell the same kinds apart. */
#ifndef CLI_FOREIGN_H
#define CLI_FOREIGN_H

#include <stddef.h>

typedef enum {
    NOT_FOREIGN,
    MOVING_AI,       /* the command reads it, given the right options */
    BOARD_IN_PYTHON, /* toyshift.read takes it, as a start, a target, or both */
    SAVE_AS_TEXT
} way_in;

typedef struct {
    const char *name; /* by which the Python package picks its reader */
    const char *what; /* as in "this is ..." */
    way_in way;
} foreign_kind;

/* The bytes may be all of the file, or its beginning. */
foreign_kind foreign_kind_in(const char *bytes, size_t size);

/* As much of a file as the command keeps. */
typedef struct {
    size_t size;
    char bytes[1024];
} file_head;

static inline foreign_kind foreign_kind_of(const file_head *head) {
    return foreign_kind_in(head->bytes, head->size);
}

#endif
