/* The program runs in a job object, which holds its descendants too. Windows kills them all when
 * the job's handle closes, however the judge ends. */
#include "process.h"

#ifdef _WIN32

#include "../platform.h"
#include "../report.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <psapi.h> /* needs windows.h first */

int open_scratch_file(void) {
    char folder[MAX_PATH + 1], path[MAX_PATH];
    if (GetTempPathA(sizeof folder, folder) && GetTempFileNameA(folder, "toy", 0, path))
        return _open(path, _O_RDWR | _O_BINARY | _O_TEMPORARY | _O_SHORT_LIVED);
    errno = EACCES;
    return -1;
}

/* Ctrl-C only stops the program, so that the judge can still remove the scratch folder. */
static volatile LONG interrupted;

static BOOL WINAPI note_interruption(DWORD event) {
    interrupted = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    return interrupted;
}

bool open_scratch_folder(file_path *folder) {
    char temporary[MAX_PATH + 1] = "", name[48];
    GetTempPathA(sizeof temporary, temporary);
    SetConsoleCtrlHandler(note_interruption, TRUE);
    for (int attempt = 0; attempt == 0 || errno == EEXIST; attempt++) {
        snprintf(name, sizeof name, "toyshift-%lu-%d", GetCurrentProcessId(), attempt);
        *folder = path_in(temporary, name);
        if (make_folder(folder->text))
            return true;
    }
    *folder->text = 0;
    return false;
}

void close_scratch_folder(const file_path *folder) {
    remove_tree(folder->text);
    SetConsoleCtrlHandler(note_interruption, FALSE);
}

/* Joins the arguments so that the C runtime parts them again: inside quotes, the backslashes
 * before a quote are doubled. From malloc. */
static char *command_line(char *const *arguments) {
    size_t size = 1;
    for (char *const *argument = arguments; *argument; argument++)
        size += 2 * strlen(*argument) + 3;
    char *line = malloc(size), *end = line;
    if (!line)
        return NULL;
    for (char *const *argument = arguments; *argument; argument++) {
        const bool quoted = !**argument || strpbrk(*argument, " \t\"");
        end += sprintf(end, "%s%s", end > line ? " " : "", quoted ? "\"" : "");
        for (const char *c = *argument; *c; c++) {
            const char after_backslashes = c[strspn(c, "\\")];
            if (quoted && (after_backslashes == '"' || !after_backslashes))
                *end++ = '\\';
            *end++ = *c;
        }
        end += sprintf(end, "%s", quoted ? "\"" : "");
    }
    return line;
}

/* Returns an errno, or 0. The program starts suspended, so that it joins the job before it can
 * start another. */
static int start_program(const process *p, PROCESS_INFORMATION *program) {
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = (HANDLE)_get_osfhandle(p->streams[0]),
                            .hStdOutput = (HANDLE)_get_osfhandle(p->streams[1]),
                            .hStdError = (HANDLE)_get_osfhandle(p->streams[2])};
    char *line = command_line(p->arguments);
    if (!line)
        return ENOMEM;
    /* The program inherits this, so a crash opens no dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    const bool started =
        CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP,
                       NULL, p->folder, &startup, program);
    const DWORD error = GetLastError();
    free(line);
    if (started)
        return 0;
    if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND)
        return ENOENT;
    return error == ERROR_ACCESS_DENIED ? EACCES : ENOEXEC;
}

static double seconds_of(FILETIME time) {
    return 1e-7 * (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

static void add_usage(HANDLE member, usage *sum) {
    FILETIME created, ended, kernel, user;
    PROCESS_MEMORY_COUNTERS memory;
    if (GetProcessTimes(member, &created, &ended, &kernel, &user))
        sum->cpu_seconds += seconds_of(kernel) + seconds_of(user);
    if (GetProcessMemoryInfo(member, &memory, sizeof memory))
        sum->memory_bytes += (int64_t)memory.PeakWorkingSetSize;
}

static bool is_wine(void) {
    return GetProcAddress(GetModuleHandleA("ntdll.dll"), "wine_get_version") != NULL;
}

/* The job lists only the living, so the program itself is measured by its handle. */
static usage usage_now(HANDLE job, const PROCESS_INFORMATION *program) {
    usage sum = {0};
    add_usage(program->hProcess, &sum);
    union {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        char room[4096];
    } members = {0};
    QueryInformationJobObject(job, JobObjectBasicProcessIdList, &members, sizeof members, NULL);
    const ULONG_PTR *ids = members.list.ProcessIdList;
    for (DWORD i = 0; i < members.list.NumberOfProcessIdsInList; i++) {
        HANDLE member = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)ids[i]);
        if (member && ids[i] != program->dwProcessId)
            add_usage(member, &sum);
        if (member)
            CloseHandle(member);
    }
    /* Wine gives the caller's own times for any process. Those of a thread are right. */
    FILETIME created, ended, kernel, user;
    if (is_wine() && GetThreadTimes(program->hThread, &created, &ended, &kernel, &user))
        sum.cpu_seconds = seconds_of(kernel) + seconds_of(user);
    return sum;
}

static void watch(const process *p, HANDLE job, const PROCESS_INFORMATION *program,
                  outcome *result) {
    const double start = seconds_now();
    ResumeThread(program->hThread);
    for (bool running = true; running && !result->stopped && !interrupted;) {
        show_progress(NULL, p->phase, 0);
        running = WaitForSingleObject(program->hProcess, SAMPLE_MILLISECONDS) == WAIT_TIMEOUT;
        raise_usage(&result->used, usage_now(job, program), p, start);
        result->stopped = running && exceeds(result->used, p->limit);
    }
    DWORD code = 0;
    GetExitCodeProcess(program->hProcess, &code);
    const bool exception = code >> 28 == 0xC; /* an NTSTATUS with the severity of an error */
    if (exception)
        snprintf(result->crash, sizeof result->crash, "%sexception 0x%lX",
                 code == EXCEPTION_ACCESS_VIOLATION ? "access violation, "
                 : code == EXCEPTION_STACK_OVERFLOW ? "stack overflow, "
                                                    : "",
                 code);
    else
        result->exit_code = (int)code;
}

bool run_process(const process *p, outcome *result) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    HANDLE job = CreateJobObjectA(NULL, NULL);
    bool working = job && SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits,
                                                  sizeof limits);
    PROCESS_INFORMATION program = {0};
    *result = (outcome){.start_error = working ? start_program(p, &program) : 0};
    if (working && !result->start_error) {
        working = AssignProcessToJobObject(job, program.hProcess);
        if (working)
            watch(p, job, &program, result);
        TerminateJobObject(job, 1);
        TerminateProcess(program.hProcess, 1);
        WaitForSingleObject(program.hProcess, INFINITE);
        CloseHandle(program.hThread);
        CloseHandle(program.hProcess);
    }
    if (job)
        CloseHandle(job);
    errno = interrupted ? EINTR : EACCES;
    return working && !interrupted;
}

#endif
