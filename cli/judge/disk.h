/* Whole files and folders. A function that returns false has set errno. */
#ifndef CLI_JUDGE_DISK_H
#define CLI_JUDGE_DISK_H

#include "words.h"

#include <stdint.h>

enum { LONGEST_NAME = 255, EXCERPT_BYTES = 4096 };

/* A path that does not fit is empty, so that it names no other file. */
typedef struct {
    char text[4096];
} file_path;

file_path path_in(const char *folder, const char *name);

/* Links stay as they are, since a program may look at the name that it was called by. */
file_path absolute_path(const char *path);

/* Whether the name ends in the suffix, which is in lower case, in any letter case. */
bool ends_in(const char *name, const char *suffix);

/* All zero is an empty file. */
typedef struct {
    char *bytes; /* from malloc, with a 0 after them and perhaps among them */
    size_t size;
    bool incomplete; /* memory ran out in append_bytes */
} contents;

/* A toyshift_write_fn, whose context is a `contents`. */
int append_bytes(void *context, const char *bytes, size_t size);

bool read_open_file(int file, contents *all);

/* Refuses all but a regular file, since a pipe or a device might never end. */
bool read_file(const char *path, contents *all);

/* Writes the bytes, and goes back to the start of the file. */
bool fill_open_file(int file, const contents *all);
bool write_new_file(const char *path, const contents *all);

typedef struct {
    char bytes[EXCERPT_BYTES];
    size_t size;
    bool cut; /* there was more */
} excerpt;

/* The head of the contents, or their tail. */
void take_excerpt(const contents *all, bool tail, excerpt *part);

/* The names come in no order, and without . and .. */
bool list_folder(const char *folder, words *names);

int64_t largest_file_in(const char *folder);

/* Removes what it can of a folder and all that is in it. It follows no link. */
void remove_tree(const char *path);

#endif
