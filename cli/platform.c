#include "platform.h"

#include <fcntl.h>
#include <stdlib.h>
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

static UINT console_code_page;

static void restore_console(void) {
    SetConsoleOutputCP(console_code_page);
}

/* The manifest asks for UTF-8, but a Windows from before 2019 ignores it. */
static bool arguments_are_intact(void) {
    BOOL replaced = FALSE;
    if (GetACP() != CP_UTF8)
        WideCharToMultiByte(CP_ACP, WC_NO_BEST_FIT_CHARS, GetCommandLineW(), -1, NULL, 0, NULL,
                            &replaced);
    return !replaced;
}

bool start_platform(void) {
    use_binary(STDOUT_FILENO);
    use_binary(STDERR_FILENO);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page != 0 && atexit(restore_console) == 0)
        SetConsoleOutputCP(CP_UTF8);
    return arguments_are_intact();
}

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

bool input_is_typed(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

/* A console's queue also holds the release of the last key, and other events. */
bool typing_comes_within(int milliseconds) {
    INPUT_RECORD events[64];
    DWORD count = 0;
    Sleep((DWORD)milliseconds);
    PeekConsoleInputW(GetStdHandle(STD_INPUT_HANDLE), events, ARRAYSIZE(events), &count);
    for (DWORD i = 0; i < count; i++)
        if (events[i].EventType == KEY_EVENT && events[i].Event.KeyEvent.bKeyDown)
            return true;
    return false;
}

const char end_of_input_key[] = "Ctrl-Z";

#else

#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>

bool start_platform(void) {
    return true;
}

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

bool input_is_typed(void) {
    return isatty(STDIN_FILENO);
}

bool typing_comes_within(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

const char end_of_input_key[] = "Ctrl-D";

#endif
