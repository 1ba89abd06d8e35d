#include "files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32

#include <io.h>
#include <windows.h>

/* The C runtime's write() calls a closed pipe an invalid argument. */
ptrdiff_t write_some(int descriptor, const char *bytes, size_t size) {
    DWORD written = 0;
    if (WriteFile((HANDLE)_get_osfhandle(descriptor), bytes, (DWORD)size, &written, NULL))
        return written;
    switch (GetLastError()) {
    case ERROR_NO_DATA:
    case ERROR_BROKEN_PIPE:
    case ERROR_PIPE_NOT_CONNECTED:
        errno = EPIPE;
        break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EIO;
    }
    return -1;
}

const char *file_name(const char *path) {
    const char *name = path[0] && path[1] == ':' ? path + 2 : path;
    for (const char *c = name; *c; c++)
        if (*c == '/' || *c == '\\')
            name = c + 1;
    return name;
}

/* NUL, CON and named pipes all come to \\.\NAME. Opening a pipe to ask would use it up. */
bool is_special_file(const char *path) {
    char full[MAX_PATH];
    if (_fullpath(full, path, sizeof full) && strncmp(full, "\\\\.\\", 4) == 0 &&
        !strchr(full, ':'))
        return true;
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

bool is_same_file(int descriptor, const char *path) {
    BY_HANDLE_FILE_INFORMATION a, b;
    if (is_special_file(path))
        return false;
    HANDLE other =
        CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (other == INVALID_HANDLE_VALUE)
        return false;
    bool same = GetFileInformationByHandle((HANDLE)_get_osfhandle(descriptor), &a) &&
                GetFileInformationByHandle(other, &b) &&
                a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
                a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
    CloseHandle(other);
    return same;
}

char *resolved_path(const char *path) {
    return _fullpath(NULL, path, 0);
}

bool open_by_descriptor(const char *path, int *descriptor) {
    (void)path, (void)descriptor;
    return false;
}

/* A new file takes its rights from its folder, and a read-only one is never replaced. */
void copy_ownership(int descriptor, const struct stat *from) {
    (void)descriptor, (void)from;
}

bool make_folder(const char *path) {
    return mkdir(path) == 0;
}

bool commit_file(int descriptor, const char *from, const char *to) {
    bool flushed = access(to, F_OK) != 0 || _commit(descriptor) == 0;
    if (close(descriptor) != 0 || !flushed)
        return false;
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

#else

ptrdiff_t write_some(int descriptor, const char *bytes, size_t size) {
    return write(descriptor, bytes, size);
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool is_special_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool is_same_file(int descriptor, const char *path) {
    struct stat a, b;
    return fstat(descriptor, &a) == 0 && stat(path, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

typedef enum { NO_DESCRIPTOR, OWN_DESCRIPTOR, OTHER_DESCRIPTOR } descriptor_name;

/* The name is a number in /dev/fd, by whatever route; or in a like folder of another process. */
static descriptor_name descriptor_name_of(const char *path) {
    const char *name = file_name(path);
    char folder[4096];
    struct stat own, found;
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    if (!*name || name[strspn(name, "0123456789")] || stat("/dev/fd", &own) != 0 ||
        stat(folder, &found) != 0 || found.st_dev != own.st_dev)
        return NO_DESCRIPTOR;
    return found.st_ino == own.st_ino ? OWN_DESCRIPTOR : OTHER_DESCRIPTOR;
}

bool open_by_descriptor(const char *path, int *descriptor) {
    const descriptor_name kind = descriptor_name_of(path);
    if (kind == NO_DESCRIPTOR)
        return false;
    /* A copy shares the shell's place in the file, which opening it anew would not. */
    if (kind == OWN_DESCRIPTOR && access(path, F_OK) == 0)
        *descriptor = dup((int)strtol(file_name(path), NULL, 10));
    else
        *descriptor = open(path, FOR_SAVING | O_APPEND);
    return true;
}

void copy_ownership(int descriptor, const struct stat *from) {
    const bool same_group = fchown(descriptor, from->st_uid, from->st_gid) == 0 ||
                            fchown(descriptor, (uid_t)-1, from->st_gid) == 0;
    /* The rights of the old group must not pass to another. */
    const int others = (int)from->st_mode & 07;
    const int group = same_group ? (int)from->st_mode & 070 : others << 3;
    fchmod(descriptor, (mode_t)(((int)from->st_mode & 0700) | group | others));
}

bool make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

char *resolved_path(const char *path) {
    enum { MOST_LINKS = 40 };
    char *current = strdup(path), link[4096];
    for (int hops = 0; current && hops < MOST_LINKS; hops++) {
        const ssize_t length = readlink(current, link, sizeof link - 1);
        if (length < 0 || descriptor_name_of(current) != NO_DESCRIPTOR)
            return current;
        link[length] = 0;
        const int folder = link[0] == '/' ? 0 : (int)(file_name(current) - current);
        const size_t size = (size_t)folder + (size_t)length + 1;
        char *next = malloc(size);
        if (next)
            snprintf(next, size, "%.*s%s", folder, current, link);
        free(current);
        current = next;
    }
    errno = current ? ELOOP : ENOMEM;
    free(current);
    return NULL;
}

bool commit_file(int descriptor, const char *from, const char *to) {
    bool flushed = access(to, F_OK) != 0 || fsync(descriptor) == 0 || errno == EINVAL;
    return close(descriptor) == 0 && flushed && rename(from, to) == 0;
}

#endif
