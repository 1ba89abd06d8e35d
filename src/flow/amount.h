/* An amount is a number of toys: a supply, a flow, an excess or some room.
 *
 * The solver's sources are compiled twice. Boards of 0 and 1 take amounts of 32 bits, which need
 * less time and memory. Boards of counts take 64 bits, and for those the build defines TS_WIDE.
 * Heights and cells' numbers have 32 bits at both widths. */
#ifndef TS_AMOUNT_H
#define TS_AMOUNT_H

#include "base/base.h"

#ifdef TS_WIDE
typedef int64_t ts_amount;
typedef uint64_t ts_unsigned_amount;
typedef double ts_total; /* of an amount for each cell, which can pass 64 bits; it may be rounded */

/* Both widths are linked into one library, so each external name has a wide twin. */
#define ts_avx2_kernels ts_wide_avx2_kernels
#define ts_balance ts_wide_balance
#define ts_choose_kernels ts_wide_choose_kernels
#define ts_clamp_heights ts_wide_clamp_heights
#define ts_clear_flow ts_wide_clear_flow
#define ts_forest_take ts_wide_forest_take
#define ts_grid_coarsen ts_wide_grid_coarsen
#define ts_grid_from_problem ts_wide_grid_from_problem
#define ts_grid_take ts_wide_grid_take
#define ts_is_balanced ts_wide_is_balanced
#define ts_keeps_invariants ts_wide_keeps_invariants
#define ts_line_take ts_wide_line_take
#define ts_multigrid_memory ts_wide_multigrid_memory
#define ts_neon_kernels ts_wide_neon_kernels
#define ts_portable_kernels ts_wide_portable_kernels
#define ts_relabel ts_wide_relabel
#define ts_round_to_parity ts_wide_round_to_parity
#define ts_scaling_memory ts_wide_scaling_memory
#define ts_solve_by_scaling ts_wide_solve_by_scaling
#define ts_solve_line ts_wide_solve_line
#define ts_solve_multigrid ts_wide_solve_multigrid
#define ts_split ts_wide_split
#define ts_start_cold ts_wide_start_cold
#define ts_tiles_build ts_wide_tiles_build
#define ts_tiles_take ts_wide_tiles_take
#else
typedef int32_t ts_amount;
typedef uint32_t ts_unsigned_amount;
typedef int64_t ts_total;
#endif

static inline ts_amount ts_amount_min(ts_amount a, ts_amount b) {
    return a < b ? a : b;
}

static inline ts_amount ts_amount_max(ts_amount a, ts_amount b) {
    return a > b ? a : b;
}

static inline ts_amount ts_amount_clamp(ts_amount amount, ts_amount low, ts_amount high) {
    return ts_amount_max(low, ts_amount_min(amount, high));
}

static inline ts_amount ts_amount_abs(ts_amount amount) {
    return amount < 0 ? -amount : amount;
}

static inline int32_t ts_amount_sign(ts_amount amount) {
    return (amount > 0) - (amount < 0);
}

#endif
