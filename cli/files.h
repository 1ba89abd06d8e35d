/* What POSIX and Windows do differently with files and their names. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

/* The flags of open() for a file whose bytes are written as they are, by this process alone. */
#ifdef _WIN32
#define FOR_SAVING (O_WRONLY | O_BINARY | O_NOINHERIT)
#else
#define FOR_SAVING (O_WRONLY | O_CLOEXEC)
#endif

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

/* Closes the open file `from`, and renames it to `to`, in one step if that exists. Before it takes
 * an old file's place, it is flushed to the disk, so that a power cut cannot lose both. */
bool commit_file(int descriptor, const char *from, const char *to);

#endif
