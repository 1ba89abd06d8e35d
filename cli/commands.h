/* The commands, a file each. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "output.h"

exit_code run_solve(const options *o, output *out);
exit_code run_batch(const options *o, output *out);
exit_code run_counts(const options *o, output *out);
exit_code run_verify(const options *o, output *out);
exit_code run_generate(const options *o, output *out);
exit_code run_suite(const options *o);
exit_code run_judge(const options *o, output *out);

void print_help(const options *o, output *out);
void print_completions(const options *o, output *out);

#endif
