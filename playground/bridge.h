/* The calls between library.js and the WebAssembly module. Only numbers and addresses cross, so
 * JavaScript knows the layout of no struct. What an address points to lasts only for the call. */
#ifndef BRIDGE_H
#define BRIDGE_H

#include "toyshift.h"

#include <stdbool.h>

/* ---- Into the module. A call that returns false has called host_failure. ---- */

/* Reads a puzzle from one text, or from two if `second_name` is not NULL: a start and a target, or
 * with `scenario` a map and its agents. `symbols` may be NULL. Calls host_puzzle. */
bool bridge_read(const char *first_name, const char *first, size_t first_size,
                 const char *second_name, const char *second, size_t second_size, bool scenario,
                 int32_t agents, const char *symbols);

/* Calls host_puzzle with a new puzzle of the grade: 0, 1 or 2. */
bool bridge_deal(int grade, uint32_t seed);

/* Calls host_pair for each toy that is off the targets, if greedy matching misses the fewest moves
 * and the puzzle is within the limits of pairing.h. */
void bridge_pair(int32_t rows, int32_t cols, const uint8_t *cells);

/* Takes a new solver, with every option at its first value, for the three calls that follow. */
bool bridge_begin(void);

/* An option that is a choice takes `word`, and any other `number`. */
bool bridge_set(const char *name, const char *word, double number);

/* Calls host_answer. `toys` is a row and a column for each toy, or NULL. */
bool bridge_solve(int32_t rows, int32_t cols, const uint8_t *cells, const toyshift_cell *toys);

/* Calls host_write. An empty `kind_name` means the one that the format and the options imply. */
bool bridge_write(const char *format_name, const char *kind_name);

/* ---- Out of it. Texts but `message` may be NULL. ---- */

void host_failure(const char *file, double line, double column, const char *message,
                  const char *hint_option, const char *hint_text);
void host_warning(const char *file, double line, const char *message);
void host_puzzle(int32_t rows, int32_t cols, const uint8_t *cells, const toyshift_cell *toys);
/* One toy's route in the greedy pairing and in the best one, as cells counted row by row. */
void host_pair(const int32_t *greedy, int greedy_count, const int32_t *best, int best_count);
void host_answer(double moves, const char *hint_option, const char *hint_text,
                 const int32_t *depths, size_t depth_count);
void host_write(const char *bytes, size_t size);
void host_progress(const char *phase, double fraction);

#endif
