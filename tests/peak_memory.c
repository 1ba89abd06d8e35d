/* Runs a command, and prints its peak memory in bytes on standard error. A child inherits its
 * parent's peak, so the tests cannot ask for it themselves: this small program comes between. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
enum { UNIT = 1 };
#else
enum { UNIT = 1024 };
#endif

int main(int argc, char **argv) {
    const pid_t child = argc > 1 ? fork() : -1;
    if (child == 0) {
        execv(argv[1], argv + 1);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child)
        return 1;
    fprintf(stderr, "%lld\n", (long long)usage.ru_maxrss * UNIT);
    return !WIFEXITED(status) || WEXITSTATUS(status) != 0;
}
