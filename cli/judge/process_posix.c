/* A keeper process stands between the judge and the program:
 *
 *     judge --- socket --- keeper --- program --- its descendants
 *
 * The keeper has a session of its own, so Ctrl-C does not reach it. However the judge ends, the
 * socket closes, and the keeper kills the rest. On Linux the keeper also adopts orphans, so it
 * finds those that have left the program's process group. What the system does not show
 * of a running program is measured once it has ended. */
#include "process.h"

#include "../platform.h"
#include "../report.h"
#include "descendants.h"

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

/* Most samples measure the program alone, since finding its descendants takes far longer. */
enum { SAMPLES_PER_CENSUS = 5 };

int open_scratch_file(void) {
    FILE *file = tmpfile();
    if (!file)
        return -1;
    const int descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    fclose(file);
    return descriptor;
}

/* ---- The scratch folder ---- */

/* A sweeper process removes the folder once a pipe closes. The judge and its keepers hold the pipe
 * open, so that happens however they end, and after the program has. */
static pid_t sweeper;
static int sweeper_pipe;

static void sweep(const char *folder, int pipe_end) {
    setsid();
    for (int i = 0; i < 3; i++)
        if (i != pipe_end)
            close(i);
    char nothing = 0;
    while (read(pipe_end, &nothing, 1) < 0 && errno == EINTR) {
    }
    remove_tree(folder);
    _exit(0);
}

static bool start_sweeper(const char *folder) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    sweeper = fork();
    if (sweeper == 0) {
        close(ends[1]);
        sweep(folder, ends[0]);
    }
    close(ends[0]);
    sweeper_pipe = sweeper > 0 ? fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1) : -1;
    close(ends[1]);
    return sweeper_pipe >= 0;
}

bool open_scratch_folder(file_path *folder) {
    const char *named = getenv("TMPDIR");
    *folder = path_in(absolute_path(named && *named ? named : "/tmp").text, "toyshift-XXXXXX");
    const bool made = mkdtemp(folder->text) != NULL;
    if (made && start_sweeper(folder->text))
        return true;
    if (made)
        rmdir(folder->text);
    *folder->text = 0;
    return false;
}

void close_scratch_folder(const file_path *folder) {
    (void)folder;
    close(sweeper_pipe);
    waitpid(sweeper, NULL, 0);
}

/* ---- The keeper ---- */

/* Returns the program's status. Each death may leave the keeper more orphans to kill. */
static int kill_all(pid_t program) {
    int status = 0;
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, &status, 0);
    while (waitpid(-1, NULL, WNOHANG) >= 0 && kill_descendants())
        waitpid(-1, NULL, 0);
    return status;
}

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
    if (p->folder && chdir(p->folder) != 0)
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
    for (int64_t sample = 1; !result.stopped && wait_a_while(judge) && !has_ended(program);
         sample++) {
        const usage now = sample % SAMPLES_PER_CENSUS ? usage_of(program) : usage_of_descendants();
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
