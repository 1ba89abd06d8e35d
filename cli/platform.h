/* The few things that POSIX and Windows do differently. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include <stdbool.h>

double seconds_now(void);
int core_count(void);

/* The columns of the terminal on standard output; 0 if there is none. */
int terminal_width(void);

/* Turns off any translation of line ends. */
void use_binary(int descriptor);

/* Whether a read is sure not to wait for another program. */
bool input_is_ready(int descriptor);

bool is_same_file(int descriptor, const char *path);

/* Where a chain of links ends, whether or not a file is there. From malloc; NULL on failure. */
char *resolved_path(const char *path);

/* Flushes and closes the open file `from`, and renames it to `to`, in one step if that exists. */
bool commit_file(int descriptor, const char *from, const char *to);

#endif
