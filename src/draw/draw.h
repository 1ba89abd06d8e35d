/* Pictures of a plan, a file each. */
#ifndef TS_DRAW_H
#define TS_DRAW_H

#include "formats/writer.h"

toyshift_status ts_write_terminal(ts_writer *writer);
toyshift_status ts_write_svg(ts_writer *writer);

/* For a board of counts, whose flow is in `result`. */
toyshift_status ts_write_counts_svg(ts_writer *writer, const toyshift_result *result);

/* A large figure draws the plan's flow instead of its steps, if it has one. */
bool ts_figure_needs_steps(const ts_env *env, const ts_plan *plan);

/* Whether a page can hold so many moves on the board; the second fails if not. */
bool ts_fits_page(const ts_env *env, const ts_board *board, int64_t moves);
toyshift_status ts_check_page_size(ts_env *env, const ts_board *board, int64_t moves);
toyshift_status ts_write_html(ts_writer *writer);

/* The same page in two halves, for a plan whose verdict is given in between. */
toyshift_status ts_begin_page(ts_writer *writer);
toyshift_status ts_end_page(ts_writer *writer, const toyshift_report *report);

/* What the plan claims of its moves, as in "4 moves, the fewest possible". */
void ts_put_claim(ts_out *out, const ts_plan *plan);

#endif
