#include "commands.h"
#include "platform.h"

static exit_code run_command(const options *o, output *out) {
    if (o->text[OPT_COMPLETIONS]) {
        print_completions(o, out);
        return ANSWERED;
    }
    switch (o->command) {
    case VERIFY:
        return run_verify(o, out);
    case GENERATE:
        return o->text[OPT_SUITE] ? run_suite(o) : run_generate(o, out);
    case JUDGE:
        return run_judge(o, out);
    default:
        if (o->text[OPT_COUNTS])
            return run_counts(o, out);
        return o->text[OPT_BATCH] ? run_batch(o, out) : run_solve(o, out);
    }
}

static exit_code describe_program(const options *o) {
    output out = standard_output();
    if (o->text[OPT_HELP])
        print_help(o, &out);
    else
        print_output(&out, "toyshift %s\n", toyshift_version());
    return close_output(&out, ANSWERED);
}

int main(int argc, char **argv) {
    if (!start_platform()) {
        complain("an argument has a character that this system's code page lacks");
        return BAD_INPUT;
    }
    options o;
    if (!parse_options(argc, argv, &o))
        return BAD_INPUT;
    if (o.text[OPT_HELP] || o.text[OPT_VERSION])
        return (int)describe_program(&o);
    if (!settle_options(&o))
        return BAD_INPUT;
    start_progress(o.command == JUDGE ? 0.2 : 1);
    output out;
    const exit_code code = open_output(&out, &o);
    return (int)(code == ANSWERED ? close_output(&out, run_command(&o, &out)) : code);
}
