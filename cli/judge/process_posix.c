/* A keeper process stands between the judge and the program:
 *
 *     judge --- socket --- keeper --- program --- its descendants
 *
 * The keeper has a session of its own, so Ctrl-C does not reach it. However the judge ends, the
 * socket closes, and the keeper kills the rest. On Linux the keeper also adopts orphans, so it
 * finds those that have left the program's process group, and it measures them all through /proc.
 * Elsewhere, CPU time and memory are only known once the program has ended. */
#include "process.h"

#include "../platform.h"
#include "../report.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#else
extern char **environ;
#endif

int open_scratch_file(void) {
    FILE *file = tmpfile();
    if (!file)
        return -1;
    const int descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    fclose(file);
    return descriptor;
}

/* ---- Descendants ---- */

/* Calls `visit` with each child of each thread of the process. */
static void visit_children(pid_t parent, void (*visit)(pid_t child, void *context), void *context) {
    char path[320];
    snprintf(path, sizeof path, "/proc/%d/task", (int)parent);
    DIR *threads = opendir(path);
    if (!threads)
        return;
    for (const struct dirent *thread; (thread = readdir(threads)) != NULL;) {
        snprintf(path, sizeof path, "/proc/%d/task/%s/children", (int)parent, thread->d_name);
        FILE *children = fopen(path, "r");
        if (!children)
            continue;
        for (int child = 0; fscanf(children, "%d", &child) == 1;)
            visit(child, context);
        fclose(children);
    }
    closedir(threads);
}

/* Adds a process and its descendants to a usage. The fields are those of proc_pid_stat(5). */
static void add_usage(pid_t id, void *context) {
    enum { AFTER_NAME = 3, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };
    usage *sum = context;
    char text[1024];
    snprintf(text, sizeof text, "/proc/%d/stat", (int)id);
    FILE *file = fopen(text, "r");
    if (!file)
        return;
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    const char *at = strrchr(text, ')');
    for (int field = AFTER_NAME; at && (at = strchr(at, ' ')) != NULL; field++) {
        const int64_t value = strtoll(++at, NULL, 10);
        if (field >= FIRST_TIME && field <= LAST_TIME)
            sum->cpu_seconds += (double)value / (double)sysconf(_SC_CLK_TCK);
        if (field == RESIDENT_PAGES)
            sum->memory_bytes += value * sysconf(_SC_PAGESIZE);
    }
    visit_children(id, add_usage, sum);
}

static void kill_child(pid_t child, void *any_killed) {
    *(bool *)any_killed |= kill(child, SIGKILL) == 0;
}

/* Returns the program's status. Each death may leave the keeper more orphans to kill. */
static int kill_all(pid_t program) {
    int status = 0;
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, &status, 0);
    for (bool any_killed = true; any_killed && waitpid(-1, NULL, WNOHANG) >= 0;) {
        any_killed = false;
        visit_children(getpid(), kill_child, &any_killed);
        if (any_killed)
            waitpid(-1, NULL, 0);
    }
    return status;
}

/* ---- The keeper ---- */

static rlim_t at_most(double value, rlim_t most) {
    return value < (double)most ? (rlim_t)value : most;
}

/* Deep recursion is to count as memory, whatever stack the user's shell allows. The stack has a
 * cap because each thread reserves as much. CPU time has a limit in case it cannot be sampled. */
static void set_inherited_limits(usage limit) {
    const rlim_t largest_stack = 1 << 30;
    struct rlimit stack = {0}, cpu = {0};
    getrlimit(RLIMIT_STACK, &stack);
    getrlimit(RLIMIT_CPU, &cpu);
    stack.rlim_cur = at_most(2 * (double)limit.memory_bytes,
                             stack.rlim_max < largest_stack ? stack.rlim_max : largest_stack);
    cpu.rlim_cur = at_most(limit.cpu_seconds + 2, cpu.rlim_max);
    setrlimit(RLIMIT_STACK, &stack);
    setrlimit(RLIMIT_CPU, &cpu);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

/* Returns an errno, or 0. Unlike execvp, posix_spawnp does not hand a text file to the shell. */
static int start_program(const process *p, pid_t *program) {
    for (int i = 0; i < 3; i++)
        if (dup2(p->streams[i], i) < 0)
            return errno;
    set_inherited_limits(p->limit);
    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    const int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    return posix_spawnp(program, p->arguments[0], NULL, &attributes, p->arguments, environ);
}

/* It stays a zombie, so that no other process can take the number of its group. */
static bool has_ended(pid_t program) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)program, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static void interrupt_wait(int number) {
    (void)number;
}

/* Waits until the next sample is due, or a child ends. Returns false if the judge has gone. */
static bool wait_a_while(int judge) {
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(judge, &readable);
    sigset_t none;
    sigemptyset(&none);
    const struct timespec pause = {.tv_nsec = SAMPLE_MILLISECONDS * 1000000L};
    return pselect(judge + 1, &readable, NULL, NULL, &pause, &none) <= 0;
}

/* The system's own account of the children that have been waited for. */
static usage final_usage(void) {
#ifdef __APPLE__
    const int64_t unit = 1;
#else
    const int64_t unit = 1024;
#endif
    struct rusage own, children;
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    const struct timeval user = children.ru_utime, kernel = children.ru_stime;
    /* A child's peak starts at its parent's, so only a higher one is the program's doing. */
    return (usage){.cpu_seconds = (double)(user.tv_sec + kernel.tv_sec) +
                                  1e-6 * (double)(user.tv_usec + kernel.tv_usec),
                   .memory_bytes =
                       children.ru_maxrss > own.ru_maxrss ? unit * children.ru_maxrss : 0};
}

static outcome keep(const process *p, int judge) {
    setsid();
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = interrupt_wait}, NULL);

    const double start = seconds_now();
    pid_t program = 0;
    outcome result = {.start_error = start_program(p, &program)};
    if (result.start_error || program <= 0)
        return result;
    while (!result.stopped && wait_a_while(judge) && !has_ended(program)) {
        usage now = {0};
        visit_children(getpid(), add_usage, &now);
        raise_usage(&result.used, now, p, start);
        result.stopped = exceeds(result.used, p->limit);
    }
    const int status = kill_all(program);
    raise_usage(&result.used, final_usage(), p, start);
    if (WIFSIGNALED(status))
        snprintf(result.crash, sizeof result.crash, "%s", strsignal(WTERMSIG(status)));
    else
        result.exit_code = WEXITSTATUS(status);
    return result;
}

/* ---- The judge's side ---- */

bool run_process(const process *p, outcome *result) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    const pid_t keeper = fork();
    if (keeper == 0) {
        close(ends[0]);
        const int judge = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close(ends[1]);
        if (judge < 0 || judge >= FD_SETSIZE)
            _exit(1);
        const outcome found = keep(p, judge);
        _exit(write(judge, &found, sizeof found) < 0);
    }
    const int error = keeper < 0 ? errno : ECHILD;
    close(ends[1]);
    do
        show_progress(NULL, p->phase, 0);
    while (poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, 100) <= 0);
    const bool reported = recv(ends[0], result, sizeof *result, MSG_WAITALL) == sizeof *result;
    close(ends[0]);
    if (keeper > 0)
        waitpid(keeper, NULL, 0);
    errno = error;
    return reported;
}
