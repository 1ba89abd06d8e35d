#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#ifdef _WIN32

#include <io.h>
#include <windows.h>

int core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

int terminal_width(void) {
    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    CONSOLE_SCREEN_BUFFER_INFO screen;
    DWORD mode = 0;
    if (!GetConsoleScreenBufferInfo(console, &screen) || !GetConsoleMode(console, &mode) ||
        !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void use_binary(int descriptor) {
    _setmode(descriptor, _O_BINARY);
}

bool input_is_ready(int descriptor) {
    return GetFileType((HANDLE)_get_osfhandle(descriptor)) == FILE_TYPE_DISK;
}

bool is_same_file(int descriptor, const char *path) {
    BY_HANDLE_FILE_INFORMATION a, b;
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

bool commit_file(int descriptor, const char *from, const char *to) {
    bool flushed = _commit(descriptor) == 0;
    if (close(descriptor) != 0 || !flushed)
        return false;
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

#else

#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>

int core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (int)cores : 1;
}

int terminal_width(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : 80;
}

void use_binary(int descriptor) {
    (void)descriptor;
}

bool input_is_ready(int descriptor) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) > 0;
}

bool is_same_file(int descriptor, const char *path) {
    struct stat a, b;
    return fstat(descriptor, &a) == 0 && stat(path, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

char *resolved_path(const char *path) {
    enum { MOST_LINKS = 40 };
    char *current = strdup(path), link[4096];
    for (int hops = 0; current && hops < MOST_LINKS; hops++) {
        const ssize_t length = readlink(current, link, sizeof link - 1);
        if (length < 0)
            return current;
        link[length] = 0;
        const char *slash = link[0] == '/' ? NULL : strrchr(current, '/');
        const int folder = slash ? (int)(slash + 1 - current) : 0;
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
    bool flushed = fsync(descriptor) == 0 || errno == EINVAL;
    return close(descriptor) == 0 && flushed && rename(from, to) == 0;
}

#endif
