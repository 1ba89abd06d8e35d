/* A line for the user's shell that shows a failure again. Whatever it builds or writes goes to a
 * temporary folder, so that it replaces none of the user's files. */
#include "failure.h"

#include <string.h>

enum { MOST_TYPED_CELLS = 256 };

static const struct {
    bool posix;
    const char *enter, *leave; /* a temporary folder */
    const char *copy, *quietly, *then_show, *no_input;
} shell =
#ifdef _WIN32
    {false, " pushd \"%TEMP%\" &&", " & popd", " copy /y", " >NUL", " & type", " <NUL"};
#else
    {true, " (cd \"$(mktemp -d)\" &&", ")", " cp --", "", "; cat --", " </dev/null"};
#endif

static void print_argument(output *out, const char *argument) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+,-./:=@_\\";
    const bool quoted =
        !*argument || argument[strspn(argument, plain)] || (shell.posix && strchr(argument, '\\'));
    const char *quote = !quoted ? "" : shell.posix ? "'" : "\"";
    print_output(out, " %s", quote);
    for (const char *c = argument; *c; c++) {
        char shown[] = {*c, 0};
        defuse(shown);
        print_output(out, "%s", *c != *quote ? shown : shell.posix ? "'\\''" : "\\\"");
    }
    print_output(out, "%s", quote);
}

/* The files of the judge's scratch folder are in the line's own folder instead. */
static void print_command(const program *p, char *const *arguments, output *out) {
    const size_t length = strlen(p->scratch.text);
    for (; *arguments; arguments++)
        if (strncmp(*arguments, p->scratch.text, length) == 0)
            print_argument(out, path_in(".", *arguments + length + 1).text);
        else
            print_argument(out, *arguments);
}

static void print_copying(const char *from, const char *to, output *out) {
    print_output(out, "%s", shell.copy);
    print_argument(out, absolute_path(from).text);
    print_argument(out, to);
    print_output(out, "%s &&", shell.quietly);
}

/* A toyshift_write_fn, which spells line ends as printf reads them. */
static int write_escaped(void *out, const char *bytes, size_t size) {
    for (const char *c = bytes; c < bytes + size; c++)
        print_output(out, "%s", *c == '\n' ? "\\n" : *c == '\r' ? "\\r" : (char[]){*c, 0});
    return 0;
}

static void print_typing(const test_case *c, const char *into, output *out) {
    print_output(out, " printf '");
    write_case(c, write_escaped, out);
    print_output(out, *into ? "' >" : "' |");
    if (*into) {
        print_argument(out, into);
        print_output(out, " &&");
    }
}

void print_rerun(const judge *j, const test_case *c, const char *saved_as, output *out) {
    if (!saved_as && !(shell.posix && cell_count(c) <= MOST_TYPED_CELLS)) {
        print_output(out, "\nTo save the case, judge again with -o case.txt\n");
        return;
    }
    const program *p = &j->program;
    const channels *used = &j->channels;
    print_output(out, "\nTo run it again:\n   %s", used->apart ? shell.enter : "");
    if (p->is_source)
        print_copying(p->given[0], p->copy, out);
    if (p->build.count > 0) {
        print_command(p, p->build.items, out);
        print_output(out, " &&");
    }
    if (!saved_as)
        print_typing(c, used->input, out);
    else if (*used->input)
        print_copying(saved_as, used->input, out);
    print_command(p, used->apart ? p->run.items : p->given, out);
    if (*used->input) {
        print_output(out, "%s%s", shell.no_input, shell.then_show);
        print_argument(out, used->output);
    } else if (saved_as) {
        const file_path from_anywhere = absolute_path(saved_as);
        print_output(out, " <");
        print_argument(out, used->apart ? from_anywhere.text : saved_as);
    }
    print_output(out, "%s\n", used->apart ? shell.leave : "");
}
