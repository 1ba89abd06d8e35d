/* The few things that POSIX and Windows do differently. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

/* Makes the standard streams carry UTF-8 and bare line feeds. Returns false if the system has put
 * other characters in place of some in the arguments, which might then name another file. */
bool start_platform(void);

double seconds_now(void);
int core_count(void);

/* The columns of the terminal on standard output; 0 if there is none. */
int terminal_width(void);

/* Turns off any translation of line ends. */
void use_binary(int descriptor);

/* Whether a read is sure not to wait for another program. */
bool input_is_ready(int descriptor);

/* Whether standard input is a terminal, and whether more is typed at it so soon. */
bool input_is_typed(void);
bool typing_comes_within(int milliseconds);

/* What to press to end typed input. */
extern const char end_of_input_key[];

/* As write(), but a closed pipe is EPIPE everywhere. */
ptrdiff_t write_some(int descriptor, const char *bytes, size_t size);

/* The part of a path after its folders. */
const char *file_name(const char *path);

/* Whether something other than a regular file is there: a device, a pipe or a folder. */
bool is_special_file(const char *path);

bool is_same_file(int descriptor, const char *path);

/* Where a chain of links ends, whether or not a file is there. It also ends at the name of an open
 * descriptor, such as /dev/fd/3. From malloc; NULL on failure. */
char *resolved_path(const char *path);

/* If `path` is such a name, opens it to write on after what is there, and returns true. The
 * descriptor is -1 on failure. */
bool open_by_descriptor(const char *path, int *descriptor);

/* Gives an open file the mode of another, and its owner and group as far as the user may. */
void copy_ownership(int descriptor, const struct stat *from);

bool make_folder(const char *path);

/* Flushes and closes the open file `from`, and renames it to `to`, in one step if that exists. */
bool commit_file(int descriptor, const char *from, const char *to);

#endif
