#include "program.h"

#include "../platform.h"
#include "java.h"
#include "process.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* On Windows a program's stack is fixed when it is linked, and python3 may be a mere
 * advertisement for the Store. */
#ifdef _WIN32
#define EXECUTABLE "program.exe"
#define LINKING " -Wl,--stack,268435456"
#define PYTHONS "python py"
#else
#define EXECUTABLE "program"
#define LINKING " -lm"
#define PYTHONS "python3 python"
#endif

/* In a command, TOOL is the first of `tools` that is on the path, COPY is the source, CLASS is
 * Java's main class, and a word that begins with @ is a file of the scratch folder. */
typedef struct {
    const char *extension, *name, *tools, *build, *run;
} language;

/* Warnings are off so that the errors come first. Java's collector is told to keep the heap small,
 * since garbage would count against the memory limit. */
#define LIKE_GCC "TOOL -O2 -w -DONLINE_JUDGE COPY -o " EXECUTABLE LINKING, "@" EXECUTABLE
static const language languages[] = {
    {".c", "C compiler", "cc gcc clang", LIKE_GCC},
    {".cpp", "C++ compiler", "c++ g++ clang++", LIKE_GCC},
    {".cc", "C++ compiler", "c++ g++ clang++", LIKE_GCC},
    {".cxx", "C++ compiler", "c++ g++ clang++", LIKE_GCC},
    {".pas", "Pascal compiler", "fpc", "TOOL -O2 -l- -v0e -dONLINE_JUDGE -o" EXECUTABLE " COPY",
     "@" EXECUTABLE},
    {".py", "Python", PYTHONS, "TOOL -I -m py_compile COPY", "TOOL @COPY"},
    {".java", "Java compiler", "javac", "TOOL -nowarn -encoding UTF-8 -d . COPY",
     "java -XX:+UseSerialGC -Xms32m -Xmn16m -Xss64m -DONLINE_JUDGE=true -cp @. CLASS"},
};

static const language *language_of(const char *name) {
    for (size_t i = 0; i < COUNT(languages); i++)
        if (ends_in(name, languages[i].extension))
            return &languages[i];
    return NULL;
}

/* ---- A source file ---- */

typedef struct {
    const language *language;
    const char *tool;
    java_names java;
    bool online; /* the contests that use files do not define ONLINE_JUDGE */
} toolchain;

/* Splits the text at its spaces, and fills in the words that stand for others. */
static void spell_out(const char *text, const toolchain *t, const program *p, words *list) {
    free_words(list);
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        const bool in_scratch = *text == '@';
        const int length = (int)strcspn(text, " ");
        char written[64];
        snprintf(written, sizeof written, "%.*s", length - in_scratch, text + in_scratch);
        text += length;
        const char *word = strcmp(written, "TOOL") == 0    ? t->tool
                           : strcmp(written, "COPY") == 0  ? p->copy
                           : strcmp(written, "CLASS") == 0 ? t->java.main_class
                                                           : written;
        if (in_scratch)
            add_word(list, path_in(p->scratch.text, word).text);
        else if (t->online || !strstr(written, "ONLINE_JUDGE"))
            add_word(list, word);
    }
}

/* The copy keeps its name, for the compiler's messages, unless a compiler would not take that. */
static exit_code copy_source(program *p, toolchain *t) {
    const char *name = file_name(p->given[0]), *extension = t->language->extension;
    contents source;
    exit_code code = ANSWERED;
    if (read_file(p->given[0], &source)) {
        t->java = find_java_names(source.bytes);
        const bool is_java = strcmp(extension, ".java") == 0;
        const char *stem = is_java ? t->java.file : strchr("-@.", *name) ? "solution" : name;
        const size_t length = strlen(stem) - (stem == name ? strlen(extension) : 0);
        snprintf(p->copy, sizeof p->copy, "%.*s%s", (int)length, stem, extension);
        if (!write_new_file(path_in(p->scratch.text, p->copy).text, &source)) {
            complain("cannot copy %s to %s: %s", name, p->scratch.text, strerror(errno));
            code = MACHINE_FAILED;
        }
    } else {
        complain("%s: %s", p->given[0], strerror(errno));
        code = BAD_INPUT;
    }
    free(source.bytes);
    return code;
}

static bool run_compiler(program *p, outcome *ran) {
    const usage limit = {120, 240, (int64_t)4 << 30, (int64_t)1 << 30};
    const int nothing = open_scratch_file(), messages = open_scratch_file();
    const process compiler = {
        p->build.items, p->scratch.text, {nothing, messages, messages}, limit, "building"};
    contents said = {0};
    const bool finished = nothing >= 0 && messages >= 0 && !p->build.incomplete &&
                          run_process(&compiler, ran) && read_open_file(messages, &said);
    if (!finished)
        complain("cannot run the compiler: %s", strerror(errno));
    p->build_was_stopped = finished && ran->stopped;
    take_excerpt(&said, false, &p->compiler_words);
    free(said.bytes);
    if (nothing >= 0)
        close(nothing);
    if (messages >= 0)
        close(messages);
    return finished;
}

static exit_code build_source(program *p, toolchain *t) {
    const exit_code copied = copy_source(p, t);
    if (copied != ANSWERED)
        return copied;
    words tools = {0};
    spell_out(t->language->tools, t, p, &tools);
    outcome ran = {.start_error = ENOENT};
    bool working = true;
    for (size_t i = 0; working && i < tools.count && ran.start_error == ENOENT; i++) {
        t->tool = tools.items[i];
        spell_out(t->language->build, t, p, &p->build);
        spell_out(t->language->run, t, p, &p->run);
        working = run_compiler(p, &ran);
    }
    if (working && ran.start_error == ENOENT)
        complain("cannot build %s: there is no %s on the path; the judge looks for: %s",
                 p->given[0], t->language->name, t->language->tools);
    else if (working && ran.start_error)
        complain("cannot run %s: %s", t->tool, strerror(ran.start_error));
    free_words(&tools);
    if (!working || ran.start_error)
        return working ? BAD_INPUT : MACHINE_FAILED;
    if (ran.stopped || ran.exit_code || *ran.crash)
        return REJECTED;
    if (strstr(t->language->run, "COPY")) /* then building it was only a check */
        free_words(&p->build);
    return ANSWERED;
}

/* ---- A command ---- */

/* An argument that names one of the user's files must name it from the scratch folder too. A
 * program without a folder is found on the path. */
static void anchor_command(program *p) {
    for (char *const *word = p->given; *word; word++) {
        const bool is_path =
            word == p->given ? file_name(*word) != *word : access(*word, F_OK) == 0;
        if (is_path)
            add_word(&p->run, absolute_path(*word).text);
        else
            add_word(&p->run, *word);
    }
}

void refuse_program(const program *p, int error) {
    const char *name = p->is_source ? p->run.items[0] : p->given[0], *dot = strrchr(name, '.');
    const bool exists = !p->is_source && access(name, F_OK) == 0 && !is_special_file(name);
    uint64_t index = 0;
    char advice[LONGEST_MESSAGE / 2] = "";
    if (exists && language_of(name))
        snprintf(advice, sizeof advice, "; a source takes no --, as in: toyshift judge %s", name);
    else if (exists && dot && parse_choice(".cs|.go|.kt|.rs", dot, &index))
        snprintf(advice, sizeof advice, "; compile it, and judge the program that comes out");
    else if (exists && dot && parse_choice(".js|.sh", dot, &index))
        snprintf(advice, sizeof advice, "; name what runs it, as in: toyshift judge -- %s %s",
                 (const char *[]){"node", "sh"}[index], name);
    else if (exists && error == ENOENT && file_name(name) == name)
        snprintf(advice, sizeof advice, "; for the one in this folder, write ./%s", name);
    else if (!exists && !p->is_source && strchr(name, ' '))
        snprintf(advice, sizeof advice, "; give the program and its arguments without quotes");
    /* A name with no folder is looked for on the path, so a file that is here may not be found. */
    complain("cannot run %s: %s%s", name,
             exists && error == ENOENT && file_name(name) == name ? "it is no program on the path"
                                                                  : strerror(error),
             advice);
}

exit_code open_program(program *p, const options *o) {
    toolchain t = {language_of(o->files[0]), .online = !o->text[OPT_FILES]};
    const bool is_source = t.language && !o->files_follow_dashes;
    *p = (program){o->files, .is_source = is_source};
    if (is_source && o->file_count > 1) {
        complain("judge takes one source file, and '%s' is one too many", o->files[1]);
        return BAD_INPUT;
    }
    if (!open_scratch_folder(&p->scratch)) {
        complain("cannot make a temporary folder: %s", strerror(errno));
        return MACHINE_FAILED;
    }
    exit_code code = ANSWERED;
    if (is_source)
        code = build_source(p, &t);
    else
        anchor_command(p);
    return code == ANSWERED && (p->run.incomplete || !p->run.count) ? report_no_memory() : code;
}

void close_program(program *p) {
    if (*p->scratch.text)
        close_scratch_folder(&p->scratch);
    free_words(&p->run);
    free_words(&p->build);
}
