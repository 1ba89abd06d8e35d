/* Not every Linux has /proc/PID/task/TID/children, so descendants are found by their parents. */
#include "descendants.h"

#ifdef __linux__

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    pid_t id, parent; /* the parent is 0 if the process has gone */
    int64_t born;     /* in ticks since the machine started */
    usage used;
} process_status;

/* The fields are those of proc_pid_stat(5). */
static process_status status_of(pid_t id) {
    enum { AFTER_NAME = 3, PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, BORN = 22, PAGES = 24 };
    process_status status = {id};
    char text[1024];
    snprintf(text, sizeof text, "/proc/%d/stat", (int)id);
    const int file = open(text, O_RDONLY);
    if (file < 0)
        return status;
    const ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    text[size > 0 ? size : 0] = 0;
    const char *at = strrchr(text, ')');
    for (int field = AFTER_NAME; field <= PAGES && at && (at = strchr(at, ' ')) != NULL; field++) {
        const int64_t value = strtoll(++at, NULL, 10);
        if (field == PARENT)
            status.parent = (pid_t)value;
        else if (field >= FIRST_TIME && field <= LAST_TIME)
            status.used.cpu_seconds += (double)value / (double)sysconf(_SC_CLK_TCK);
        else if (field == BORN)
            status.born = value;
        else if (field == PAGES)
            status.used.memory_bytes = value * sysconf(_SC_PAGESIZE);
    }
    return status;
}

/* Nothing older than a process descends from it, which ends most walks at once. */
static bool descends(process_status member, const process_status *ancestor) {
    while (member.parent > 0 && member.parent != ancestor->id && member.born >= ancestor->born)
        member = status_of(member.parent);
    return member.parent == ancestor->id;
}

static void visit_descendants(void (*visit)(const process_status *, void *), void *context) {
    const process_status self = status_of(getpid());
    DIR *all = opendir("/proc");
    if (!all)
        return;
    for (const struct dirent *entry; (entry = readdir(all)) != NULL;) {
        const pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        const process_status member = id > 0 ? status_of(id) : (process_status){0};
        if (descends(member, &self))
            visit(&member, context);
    }
    closedir(all);
}

usage usage_of(pid_t id) {
    return status_of(id).used;
}

static void add_usage(const process_status *member, void *context) {
    usage *sum = context;
    sum->cpu_seconds += member->used.cpu_seconds;
    sum->memory_bytes += member->used.memory_bytes;
}

usage usage_of_descendants(void) {
    usage sum = {0};
    visit_descendants(add_usage, &sum);
    return sum;
}

static void kill_member(const process_status *member, void *any_killed) {
    *(bool *)any_killed |= kill(member->id, SIGKILL) == 0;
}

bool kill_descendants(void) {
    bool any_killed = false;
    visit_descendants(kill_member, &any_killed);
    return any_killed;
}

#else

#ifdef __APPLE__
#include <libproc.h>
#include <sys/resource.h>
#endif

usage usage_of(pid_t id) {
#ifdef __APPLE__
    struct rusage_info_v0 info;
    if (proc_pid_rusage(id, RUSAGE_INFO_V0, (rusage_info_t *)&info) == 0)
        return (usage){.memory_bytes = (int64_t)info.ri_resident_size};
#endif
    (void)id;
    return (usage){0};
}

usage usage_of_descendants(void) {
    return (usage){0};
}

bool kill_descendants(void) {
    return false;
}

#endif
