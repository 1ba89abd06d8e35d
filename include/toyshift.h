/* toyshift: the fewest moves that rearrange identical toys on a grid.
 *
 * A board is a rectangle of cells, each holding at most one toy. A move takes one toy one cell up,
 * down, left or right into an empty cell. Rows and columns count from 0, from the top left.
 *
 * This program prints "ok: 3 moves", for 1100 to 0101:
 *
 *   #include <stdio.h>
 *   #include <toyshift.h>
 *
 *   int main(void) {
 *       uint8_t cells[] = {TOYSHIFT_START, TOYSHIFT_START | TOYSHIFT_TARGET, 0, TOYSHIFT_TARGET};
 *       toyshift_puzzle puzzle = {.rows = 1, .cols = 4, .cells = cells};
 *       int64_t moves = 0;
 *       toyshift_status status = toyshift_fewest_moves(&puzzle, &moves);
 *       printf("%s: %lld moves\n", toyshift_status_name(status), (long long)moves);
 *   }
 *
 * The library has no global state, never prints and never exits. Separate handles may be used on
 * separate threads; one handle serves one thread at a time. The same input gives the same output
 * on every machine, but which of several equally short plans comes out, and which heights, may
 * change between releases. Only a plan that reaches TOYSHIFT_TIME_LIMIT may differ between runs.
 *
 * Compatibility: structs that you fill in never change. Structs that the library hands out by
 * pointer may gain fields at the end, and enums may gain values.
 */
#ifndef TOYSHIFT_H
#define TOYSHIFT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define TOYSHIFT_API __attribute__((visibility("default")))
#else
#define TOYSHIFT_API
#endif

#define TOYSHIFT_VERSION "0.4.0"
#define TOYSHIFT_MAX_CELLS 16777216
#define TOYSHIFT_MAX_TOYS (INT64_C(1) << 50) /* in all, on one side of toyshift_transport */

/* The version of the library that is linked, which may be newer than this header. */
TOYSHIFT_API const char *toyshift_version(void);

/* The instruction set that the library uses here: "portable", "neon", "avx2" or "avx512". All give
 * the same results. The environment variable TOYSHIFT_KERNELS may name any that the machine has. */
TOYSHIFT_API const char *toyshift_kernels(void);

/* ---- Failures ------------------------------------------------------------------------------- */

/* An impossible puzzle and a rejected plan are answers, and come with TOYSHIFT_OK. */
typedef enum toyshift_status {
    TOYSHIFT_OK = 0,
    TOYSHIFT_END = 1,       /* no more steps or puzzles; not a failure */
    TOYSHIFT_INVALID = 2,   /* a bad puzzle, bad text or a call out of order */
    TOYSHIFT_TOO_LARGE = 3, /* past a documented limit */
    TOYSHIFT_NO_MEMORY = 4,
    TOYSHIFT_CANCELLED = 5, /* by the progress callback */
    TOYSHIFT_IO = 6,        /* a read or write callback failed */
    TOYSHIFT_INTERNAL = 7   /* a self-check failed: please report it */
} toyshift_status;

/* A few words, such as "out of memory". Never NULL. */
TOYSHIFT_API const char *toyshift_status_name(toyshift_status status);

/* A way forward. Each front end spells the option in its own way, and puts `text` after it: "spare"
 * and "would make it possible" read "--spare would make it possible" in the command. */
typedef struct toyshift_hint {
    const char *option; /* or NULL */
    const char *text;   /* NULL if there is no hint */
} toyshift_hint;

typedef struct toyshift_error {
    const char *message;
    const char *file;     /* the name of the reader at fault, or NULL */
    int64_t line, column; /* from 1; 0 where it does not apply */
    toyshift_hint hint;
} toyshift_error;

/* `resize` acts like realloc, and like free when `size` is 0. */
typedef struct toyshift_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} toyshift_allocator;

/* ---- Puzzles -------------------------------------------------------------------------------- */

typedef struct toyshift_cell {
    int32_t row, col;
} toyshift_cell;

/* What a puzzle says of one cell. A cell with no flag starts empty and must end empty. */
enum {
    TOYSHIFT_START = 1,  /* starts with a toy */
    TOYSHIFT_TARGET = 2, /* must end with a toy */
    TOYSHIFT_EITHER = 4, /* may end either way; not with TOYSHIFT_TARGET */
    TOYSHIFT_WALL = 8,   /* with no other flag but the next */
    /* Toys may cross it and be held over it, but are never put down on it. It starts and ends
     * empty, even with TOYSHIFT_EITHER or TOYSHIFT_SPARE. */
    TOYSHIFT_NO_TRAP = 16
};

typedef struct toyshift_puzzle {
    int32_t rows, cols;
    const uint8_t *cells;      /* rows * cols sets of flags, row by row */
    const toyshift_cell *toys; /* each start cell once, in the order that plans should list the
                                  toys; NULL for reading order */
} toyshift_puzzle;

/* Fills `cells` with a seeded puzzle of the named family: "contest", "scatter", "pack", "fill",
 * "haul", "rooms", "sparse", "corridor" or "snake". */
TOYSHIFT_API toyshift_status toyshift_generate(const char *family, int32_t rows, int32_t cols,
                                               uint64_t seed, uint8_t *cells);

/* Turns each cell of a puzzle into a wall with a chance of `percent` in 100, walls up all but the
 * largest region, and takes away toys or targets until the puzzle is possible. */
TOYSHIFT_API toyshift_status toyshift_add_rubble(int32_t percent, int32_t rows, int32_t cols,
                                                 uint64_t seed, uint8_t *cells);

/* ---- Solving -------------------------------------------------------------------------------- */

/* Solves one puzzle with the default options. `*moves` is -1 if it is impossible. */
TOYSHIFT_API toyshift_status toyshift_fewest_moves(const toyshift_puzzle *puzzle, int64_t *moves);

/* A solver keeps its memory between puzzles: after the first solve and plan of a size, the same
 * calls allocate nothing (except to plan rounds, or tweezer steps on more than 4,194,304 cells). It
 * stays usable after any failure. What it hands out is valid until it next solves or verifies. */
typedef struct toyshift_solver toyshift_solver;

/* Returns NULL if memory runs out. A NULL allocator means the C library's. */
TOYSHIFT_API toyshift_solver *toyshift_solver_new(const toyshift_allocator *allocator);
TOYSHIFT_API void toyshift_solver_free(toyshift_solver *solver);

/* Why the last call that failed did so. */
TOYSHIFT_API const toyshift_error *toyshift_solver_error(const toyshift_solver *solver);

/* Each option keeps its value until it is set again. toyshift_describe_option gives its meaning,
 * its range and its first value; docs/options.md has the same as a table. */
typedef enum toyshift_option {
    TOYSHIFT_METHOD = 0, /* a toyshift_method */
    TOYSHIFT_SPARE = 1,
    TOYSHIFT_FEWEST_ROUNDS = 2,
    TOYSHIFT_MAX_TONES = 3,
    TOYSHIFT_CERTIFICATE = 4,
    TOYSHIFT_COLOR = 5,
    TOYSHIFT_WIDTH = 6,
    TOYSHIFT_ANSWER_ONLY = 7,
    TOYSHIFT_MINIMIZE = 8, /* a toyshift_aim */
    TOYSHIFT_DEADLINE = 9,
    TOYSHIFT_MAX_TRAPS = 10,
    TOYSHIFT_TRANSFER_TIME = 11,
    TOYSHIFT_SITE_TIME = 12,
    TOYSHIFT_TRANSFER_LOSS = 13,
    TOYSHIFT_LIFETIME = 14,
    TOYSHIFT_LEGAL_ONLY = 15,
    TOYSHIFT_TRAPS = 16, /* 1: the puzzle has a mask of traps, even if no cell lacks one */
    TOYSHIFT_NO_FOLLOWING = 17,
    TOYSHIFT_TIME_LIMIT = 18, /* for each call that begins a plan; INFINITY for none */
    TOYSHIFT_MAX_ROW_TONES = 19,
    TOYSHIFT_MAX_COL_TONES = 20,
    TOYSHIFT_MIN_SPACING = 21,
    TOYSHIFT_HOP_TIME = 22,
    TOYSHIFT_SITE_LOSS = 23,
    TOYSHIFT_PLAN_KIND = 24, /* a toyshift_kind: the only one that verifying accepts */
    /* 1: solving and verifying put a lane with no traps between any two rows and any two columns,
     * so that the puzzle's site (r, c) is cell (2r, 2c) of a finer board. The lab's figures, the
     * spacing and TOYSHIFT_SEGMENTS stay in sites. Results, steps and claims are about the finer
     * board: halve their places and moves to get sites. */
    TOYSHIFT_LANES = 25
} toyshift_option;

typedef enum toyshift_aim {
    TOYSHIFT_AIM_UNSTATED = 0, /* the same as the next */
    TOYSHIFT_AIM_MOVES = 1,
    TOYSHIFT_AIM_TIME = 2, /* the fewest rounds, exactly; or a short duration of tweezer steps */
    TOYSHIFT_AIM_LOSS = 3  /* few expected defects after tweezer steps */
} toyshift_aim;

typedef enum toyshift_method {
    TOYSHIFT_FLOW = 0, /* any size; every kind of plan, and a certificate */
    TOYSHIFT_BFS = 1   /* search over positions: up to 25 open cells; TOYSHIFT_MOVES only */
} toyshift_method;

TOYSHIFT_API toyshift_status toyshift_set_option(toyshift_solver *solver, toyshift_option option,
                                                 int64_t value);

/* For an option that takes fractions. */
TOYSHIFT_API toyshift_status toyshift_set_real_option(toyshift_solver *solver,
                                                      toyshift_option option, double value);

/* Gives every option its first value, as if none had been set. */
TOYSHIFT_API void toyshift_reset_options(toyshift_solver *solver);

typedef enum toyshift_option_type {
    TOYSHIFT_SWITCH = 0,  /* 0 or 1 */
    TOYSHIFT_CHOICE = 1,  /* `value` lists the words, as "a|b"; the first stands for `least` */
    TOYSHIFT_WHOLE = 2,   /* from `least` to `most` */
    TOYSHIFT_REAL = 3,    /* the same, with fractions */
    TOYSHIFT_POSITIVE = 4 /* the same, but above `least` */
} toyshift_option_type;

/* The work that an option bears on. */
enum {
    TOYSHIFT_SOLVING = 1,
    TOYSHIFT_PLANNING = 2, /* and writing the plan */
    TOYSHIFT_VERIFYING = 4,
    TOYSHIFT_DRAWING = 8 /* TOYSHIFT_TERMINAL */
};

typedef struct toyshift_option_info {
    const char *name; /* with hyphens between its words */
    toyshift_option_type type;
    const char *value; /* what to call it in help; NULL for a switch */
    int64_t least, most;
    double first;   /* may be set again, even where it lies outside the range to mean "none" */
    unsigned work;  /* TOYSHIFT_SOLVING and the rest */
    unsigned kinds; /* bit k for each toyshift_kind k that it needs one of; 0 if it needs none */
    const char *help;
} toyshift_option_info;

/* NULL past the last option. */
TOYSHIFT_API const toyshift_option_info *toyshift_describe_option(toyshift_option option);

/* Called often during long work, so it should be quick. `phase` is a word such as "solving", and
 * `fraction` a rough guess from 0 to 1 at how much of that phase is done. Nonzero cancels. */
typedef int toyshift_progress_fn(void *context, const char *phase, double fraction);
TOYSHIFT_API void toyshift_set_progress(toyshift_solver *solver, toyshift_progress_fn *progress,
                                        void *context);

/* Open cells that are connected to each other and sealed off from the rest. */
typedef struct toyshift_region {
    toyshift_cell cell; /* its first cell in reading order */
    int64_t toys;       /* that it starts with */
    int64_t needs;      /* the fewest toys it can end with */
    int64_t room;       /* the most */
} toyshift_region;

typedef struct toyshift_result {
    int64_t moves; /* the fewest; -1 if the puzzle is impossible */
    int32_t rows, cols;
    int64_t toys;

    /* If the puzzle is impossible: why, in words, and the first region at fault. Else NULL. */
    const char *reason;
    const toyshift_region *region;

    /* The certificate: a height h for each cell, row by row, 0 on walls. NULL for TOYSHIFT_BFS and
     * for an impossible puzzle.
     *
     * The heights of open neighbours differ by at most 1, so a move lowers the toys' total height
     * by at most 1. That total starts as the sum of h over the start cells. It ends as at most the
     * sum of h over the target cells plus the sum of max(h, 0) over the either-way cells. No plan
     * can therefore be shorter than the first sum minus the other two, and for these heights that
     * bound equals `moves`. */
    const int32_t *heights;

    toyshift_hint hint; /* what would make an impossible puzzle possible */

    /* After toyshift_transport, unless it is impossible: the toys that cross from each cell to the
     * one below it and to the one on its right, or the other way if negative. Each has rows * cols
     * entries, row by row. NULL after toyshift_solve. */
    const int64_t *down, *right;
} toyshift_result;

/* The solver copies the puzzle. */
TOYSHIFT_API toyshift_status toyshift_solve(toyshift_solver *solver, const toyshift_puzzle *puzzle);

/* The answer of the last solve; NULL if there was none or it failed. */
TOYSHIFT_API const toyshift_result *toyshift_solver_result(const toyshift_solver *solver);

/* Counts of the work done for the last puzzle, such as "waves". Gives the name and sets `*value`,
 * or gives NULL past the last counter. Those that are 0 are left out, and the names may change
 * between releases. */
TOYSHIFT_API const char *toyshift_counter(const toyshift_solver *solver, size_t index,
                                          int64_t *value);

/* How many positions the last solve met at each depth, from the start at depth 0. There are
 * `*count` depths. NULL, and 0, unless the method was TOYSHIFT_BFS. */
TOYSHIFT_API const int32_t *toyshift_search_depths(const toyshift_solver *solver, size_t *count);

/* ---- Several toys in a cell ----------------------------------------------------------------- */

typedef struct toyshift_counts {
    int32_t rows, cols;
    const int64_t *start, *target; /* rows * cols numbers of toys, row by row; 0 on walls */
    const uint8_t *walls;          /* rows * cols, nonzero on a wall; or NULL */
} toyshift_counts;

/* Finds the fewest moves when a cell can hold any number of toys: the earth mover's distance, with
 * steps up, down, left and right. With TOYSHIFT_SPARE each cell must end with at least its target,
 * and no height is above 0. The solver copies the counts, and checks its answer against the
 * heights.
 *
 * toyshift_solver_result gives the answer, and toyshift_write writes it as TOYSHIFT_TEXT,
 * TOYSHIFT_JSON or TOYSHIFT_SVG, with TOYSHIFT_NO_PLAN. There are no plans of steps. More than
 * TOYSHIFT_MAX_TOYS toys, or more than INT64_MAX moves, give TOYSHIFT_TOO_LARGE. */
TOYSHIFT_API toyshift_status toyshift_transport(toyshift_solver *solver,
                                                const toyshift_counts *counts);

/* ---- Plans ---------------------------------------------------------------------------------- */

/* The kinds differ in what one step holds. */
typedef enum toyshift_kind {
    TOYSHIFT_NO_PLAN = 0,
    TOYSHIFT_MOVES = 1,   /* cells: from, to */
    TOYSHIFT_PATHS = 2,   /* cells: start, corners, end of one toy's only trip, over empty cells */
    TOYSHIFT_ROUNDS = 3,  /* cells: from, to, from, to... all at once, perhaps nose to tail */
    TOYSHIFT_TWEEZERS = 4 /* rows and cols: every toy on a crossing is carried; one axis travels */
} toyshift_kind;

/* "moves", "paths", "rounds" or "tweezers"; NULL for anything else. */
TOYSHIFT_API const char *toyshift_kind_name(toyshift_kind kind);

/* A row or column that is switched on, and where it travels to. */
typedef struct toyshift_tone {
    int32_t from, to;
} toyshift_tone;

typedef struct toyshift_step {
    const toyshift_cell *cells;
    size_t cell_count;
    const toyshift_tone *rows, *cols; /* each strictly increasing in `from` and in `to` */
    size_t row_count, col_count;
} toyshift_step;

/* Starts a plan for the solved puzzle, dropping any earlier one. It has the fewest moves unless
 * TOYSHIFT_MINIMIZE or TOYSHIFT_DEADLINE says otherwise. A deadline that cannot be met is an
 * answer: see toyshift_plan_outline. A plan of rounds takes memory for the cells and times in play.
 */
TOYSHIFT_API toyshift_status toyshift_plan(toyshift_solver *solver, toyshift_kind kind);

/* Gives the next step, whose arrays are valid until the next call, or TOYSHIFT_END. Each step, and
 * the final board, is checked by the verifier's rules first. After a failure, start the plan again.
 */
TOYSHIFT_API toyshift_status toyshift_next_step(toyshift_solver *solver, toyshift_step *step);

/* When the last tweezer step that was given begins, in microseconds: with its pick-up, or with its
 * travel if the lines have stayed on. It lasts until the next begins, or the plan ends. */
TOYSHIFT_API double toyshift_step_start(const toyshift_solver *solver);

/* What the tweezers do for a stretch of time. Lines that stay on between two steps are neither
 * released nor picked up there. */
typedef enum toyshift_action_type {
    TOYSHIFT_PICK_UP = 0, /* the step's lines come on, at `from` */
    TOYSHIFT_MOVE = 1,    /* they travel together */
    TOYSHIFT_RELEASE = 2  /* they go off, at `to` */
} toyshift_action_type;

typedef struct toyshift_action {
    toyshift_action_type type;
    int64_t step;           /* from 1 */
    double start, duration; /* microseconds */
} toyshift_action;

/* The `*count` actions, in order, that the last call of toyshift_next_step added to a tweezer plan.
 * A release is only known once the next step is, so it comes first among that step's actions, or
 * alone with TOYSHIFT_END. */
TOYSHIFT_API const toyshift_action *toyshift_step_actions(const toyshift_solver *solver,
                                                          size_t *count);

/* A proof about plans of T rounds, in which time runs from 0 to T. docs/verifying.md says why it
 * proves what it does. */
typedef struct toyshift_gate {
    int32_t time, row, col;
} toyshift_gate;

typedef struct toyshift_toll {
    int32_t time, row, col, amount;
} toyshift_toll;

typedef struct toyshift_price {
    int32_t row, col, amount;
} toyshift_price;

typedef struct toyshift_proof {
    const toyshift_gate *gates; /* that fewer rounds will not do; NULL if that is not claimed */
    const toyshift_toll *tolls;
    const toyshift_price *prices; /* with the tolls, that fewer moves will not do; or NULL */
    size_t gate_count, toll_count, price_count;
    /* With `has_parity`, the gates need only stop the routes that leave (row, col) in round t,
     * counted from 1, when row + col + t + parity is even. */
    int32_t has_parity, parity;
} toyshift_proof;

/* What is known of a plan before its steps. */
typedef struct toyshift_outline {
    int64_t moves;        /* -1 if the deadline cannot be met; there are then no steps */
    const char *status;   /* "optimal", "legal" for a heuristic plan, or "impossible" */
    const char *reason;   /* why it is impossible, or NULL */
    toyshift_proof proof; /* with TOYSHIFT_CERTIFICATE, for rounds with an aim in time or a bound */
    /* With TOYSHIFT_NO_FOLLOWING or TOYSHIFT_TIME_LIMIT, a proven lower bound on the makespan under
     * the plan's own aim and rule; else -1. */
    int64_t rounds_at_least;
} toyshift_outline;

/* NULL unless a plan has been started. */
TOYSHIFT_API const toyshift_outline *toyshift_plan_outline(const toyshift_solver *solver);

/* For the progress callback, while rounds are planned: the makespan is proven to be at least
 * `*least`, and the best plan so far takes `*most`. Returns 0, and sets neither, until there is
 * such a plan. */
TOYSHIFT_API int toyshift_makespan_bounds(const toyshift_solver *solver, int64_t *least,
                                          int64_t *most);

typedef struct toyshift_summary {
    int64_t steps;
    int64_t moves;
    int64_t picked_up; /* toys that move at all */
    int64_t carried;   /* toys in a step, summed over the steps */
    int64_t corners;   /* times that a toy changes direction */
    int64_t travel;    /* the longest trip of a step, summed over the steps */

    /* A start and an end for each toy, in the puzzle's order. */
    const toyshift_cell *toys;

    /* For rounds, counted from 1; else 0. */
    int64_t makespan;     /* the last round in which any toy moves */
    int64_t sum_of_costs; /* each toy's last moving round, summed */

    /* For tweezers, by the lab's figures; else 0. */
    int64_t transfers; /* pick-ups and releases, summed over the toys */
    double duration;   /* microseconds */
    double expected_defects;
} toyshift_summary;

/* NULL until the plan has ended. */
TOYSHIFT_API const toyshift_summary *toyshift_plan_summary(const toyshift_solver *solver);

/* ---- Writing -------------------------------------------------------------------------------- */

typedef enum toyshift_format {
    TOYSHIFT_TEXT = 0,
    TOYSHIFT_JSON = 1,
    TOYSHIFT_MAPF = 2, /* needs TOYSHIFT_ROUNDS; the formats below need a plan of any kind */
    TOYSHIFT_SVG = 3,
    TOYSHIFT_HTML = 4,
    TOYSHIFT_TERMINAL = 5,
    TOYSHIFT_SEGMENTS = 6 /* timed actions as CSV; needs TOYSHIFT_TWEEZERS */
} toyshift_format;

typedef struct toyshift_format_info {
    const char *name;
    const char *extensions;   /* of its files, as ".a|.b"; may be empty */
    toyshift_kind usual_kind; /* TOYSHIFT_NO_PLAN if it can do without a plan */
    int any_kind;             /* else it holds the usual kind alone */
    int many, certificate;    /* whether a file can hold several puzzles, and a proof */
} toyshift_format_info;

/* NULL past the last format. */
TOYSHIFT_API const toyshift_format_info *toyshift_describe_format(toyshift_format format);

/* The kind of plan that the options and the format imply, or TOYSHIFT_NO_PLAN. Setting an option
 * that needs one kind implies that kind, so any of the lab's implies tweezers. Otherwise minimizing
 * time implies rounds, or with lanes tweezers. */
TOYSHIFT_API toyshift_kind toyshift_implied_kind(const toyshift_solver *solver,
                                                 toyshift_format format);

/* Checks, before any puzzle, that the options allow writing this kind in this format. An option
 * that the kind has no use for is passed over, unless it is an aim or the traps. */
TOYSHIFT_API toyshift_status toyshift_check_options(toyshift_solver *solver, toyshift_format format,
                                                    toyshift_kind kind);

/* Takes all of the bytes and returns 0, or fails with nonzero. */
typedef int toyshift_write_fn(void *context, const char *bytes, size_t size);

/* Writes the result, with a plan of the given kind as it is made. `title` heads the pictures, and
 * may be NULL. */
TOYSHIFT_API toyshift_status toyshift_write(toyshift_solver *solver, toyshift_format format,
                                            toyshift_kind kind, const char *title,
                                            toyshift_write_fn *write, void *context);

/* Writes a puzzle alone as an SVG figure, without solving it. The call drops the solver's result
 * and plan. */
TOYSHIFT_API toyshift_status toyshift_draw_puzzle(toyshift_solver *solver,
                                                  const toyshift_puzzle *puzzle, const char *title,
                                                  toyshift_write_fn *write, void *context);

/* ---- Reading -------------------------------------------------------------------------------- */

/* Stores up to `size` bytes and returns how many: 0 at the end, negative on failure. It is only
 * called when more input is needed, so a short read lets another program drive a batch. */
typedef ptrdiff_t toyshift_read_fn(void *context, char *bytes, size_t size);

/* A stream of text. A puzzle that it hands out is valid until its next read. A failure leaves the
 * text half read, so every later call with the reader gives the same failure. */
typedef struct toyshift_reader toyshift_reader;

/* Returns NULL if memory runs out. `name` is for messages and must outlive the reader. */
TOYSHIFT_API toyshift_reader *toyshift_reader_new(const char *name, toyshift_read_fn *read,
                                                  void *context,
                                                  const toyshift_allocator *allocator);

/* The same over `size` bytes, which must outlive the reader too. */
TOYSHIFT_API toyshift_reader *toyshift_reader_from_memory(const char *name, const char *bytes,
                                                          size_t size,
                                                          const toyshift_allocator *allocator);
TOYSHIFT_API void toyshift_reader_free(toyshift_reader *reader);

/* Where a call takes two readers, the first holds the error and the puzzle. */
TOYSHIFT_API const toyshift_error *toyshift_reader_error(const toyshift_reader *reader);

/* A doubt about the last read, which succeeded all the same; or NULL. */
TOYSHIFT_API const toyshift_error *toyshift_reader_warning(const toyshift_reader *reader);

/* Names the symbols of the boards, before the first read, as in "toy=#,empty=-". */
TOYSHIFT_API toyshift_status toyshift_reader_set_symbols(toyshift_reader *reader,
                                                         const char *symbols);

/* The named tokens in turn, counting from 0, and then NULL: for a caller that reads boards of its
 * own in the same symbols. `flags` is what the token stands for; a toy is TOYSHIFT_START. Each
 * character outside ASCII is one byte from 0x80 up. */
TOYSHIFT_API const char *toyshift_reader_symbol(const toyshift_reader *reader, int index,
                                                uint8_t *flags);

/* Reads one board with 1 where there is a trap. Each cell of `mask` is TOYSHIFT_NO_TRAP or 0. */
TOYSHIFT_API toyshift_status toyshift_read_traps(toyshift_reader *reader, toyshift_puzzle *mask);

/* Reads all of the input as one puzzle. With `targets`, each reader holds one board. */
TOYSHIFT_API toyshift_status toyshift_read_puzzle(toyshift_reader *reader, toyshift_reader *targets,
                                                  toyshift_puzzle *puzzle);

/* Reads the next puzzle of a batch, or gives TOYSHIFT_END. With `targets`, `reader` holds the
 * starts, and `targets` one board for each of them or one for all. */
TOYSHIFT_API toyshift_status toyshift_read_next(toyshift_reader *reader, toyshift_reader *targets,
                                                toyshift_puzzle *puzzle);

/* Reads a Moving AI map and the first `agents` agents of a scenario; all of them if negative. */
TOYSHIFT_API toyshift_status toyshift_read_scenario(toyshift_reader *map, toyshift_reader *scenario,
                                                    int64_t agents, toyshift_puzzle *puzzle);

/* Gives the next line, without its end, or TOYSHIFT_END: for a caller that reads a layout of its
 * own. Each character outside ASCII is one byte from 0x80 up. The line is valid until the next
 * read. */
TOYSHIFT_API toyshift_status toyshift_read_line(toyshift_reader *reader, const char **line,
                                                size_t *size);

/* ---- Verifying ------------------------------------------------------------------------------ */

typedef enum toyshift_verdict {
    TOYSHIFT_OPTIMAL = 0,         /* legal, complete and minimal, or a true -1 */
    TOYSHIFT_MALFORMED = 1,       /* unreadable, cut off, or at odds with itself */
    TOYSHIFT_ILLEGAL = 2,         /* a step breaks the rules */
    TOYSHIFT_INCOMPLETE = 3,      /* the plan does not end on the target */
    TOYSHIFT_WRONG_COUNT = 4,     /* the number is not the plan's, or not the answer */
    TOYSHIFT_LONGER = 5,          /* a shorter plan exists */
    TOYSHIFT_BAD_CERTIFICATE = 6, /* the plan meets its aim, but its proof does not show that */
    TOYSHIFT_LEGAL = 7,           /* legal and complete, where the options ask for no more */
    TOYSHIFT_SLOWER = 8,          /* the deadline is missed, or fewer rounds are possible */
    TOYSHIFT_WRONG_AIM = 9 /* it states another aim than the options do, or is of another kind */
} toyshift_verdict;

/* An option and its value, which is "" for a switch. */
typedef struct toyshift_setting {
    const char *option, *value;
} toyshift_setting;

typedef struct toyshift_report {
    toyshift_verdict verdict;
    const char *word;    /* "optimal", "malformed", "illegal", "incomplete", "wrong-count"... */
    const char *message; /* what was found */
    int64_t step;        /* the illegal step, from 1; else 0 */
    toyshift_hint hint;
    toyshift_kind kind;              /* of the plan */
    const toyshift_summary *summary; /* of a legal, complete plan, with no `toys`; else NULL */

    /* For TOYSHIFT_WRONG_AIM: the options of aim and kind that would judge the plan, in place of
     * those that were set. */
    const toyshift_setting *settings;
    size_t setting_count;
} toyshift_report;

/* What somebody says of a puzzle. */
typedef struct toyshift_claim {
    int64_t moves;      /* or -1 */
    toyshift_kind kind; /* TOYSHIFT_NO_PLAN: judge the number alone */
    toyshift_status (*next_step)(void *context, toyshift_step *step); /* like toyshift_next_step */
    void *context;
    const int32_t *heights; /* rows * cols, or NULL */
} toyshift_claim;

/* Writes a plan that you hold, for the solved puzzle, as toyshift_write would have. The options
 * give its aim, and `outline` is what toyshift_plan_outline said of it. The claim's heights are not
 * used. A step that is illegal or moves no toy, or a wrong count, gives TOYSHIFT_INVALID. The
 * outline's status and proof are written as they are, unchecked. */
TOYSHIFT_API toyshift_status toyshift_write_claim(toyshift_solver *solver, toyshift_format format,
                                                  const toyshift_claim *claim,
                                                  const toyshift_outline *outline,
                                                  const char *title, toyshift_write_fn *write,
                                                  void *context);

/* Judges a claim by the aim in the options. It is replayed, with code that shares no logic with the
 * solver or the planners. Where the claim's own proof does not settle it, the solver is asked for
 * an answer and a proof, and those are checked like anyone's. The options for TOYSHIFT_VERIFYING
 * apply. The call drops the solver's result and plan, so the claim must not point into the same
 * solver. */
TOYSHIFT_API toyshift_status toyshift_verify(toyshift_solver *solver, const toyshift_puzzle *puzzle,
                                             const toyshift_claim *claim,
                                             const toyshift_report **report);

/* The same, with the claim's gates, tolls and prices. The options give its aim and its rule.
 * `rounds_at_least` is the bound that the gates prove, as in toyshift_outline, or -1. */
TOYSHIFT_API toyshift_status toyshift_verify_proof(
    toyshift_solver *solver, const toyshift_puzzle *puzzle, const toyshift_claim *claim,
    const toyshift_proof *proof, int64_t rounds_at_least, const toyshift_report **report);

/* The same for a claim as text, JSON or mapf, which must be of any kind that the options imply.
 * With `last` set, nothing may follow the claim; without, the reader is left at the next one. A
 * missing claim is malformed, and so is every claim after one that could not be read to its end. */
TOYSHIFT_API toyshift_status toyshift_verify_text(toyshift_solver *solver,
                                                  const toyshift_puzzle *puzzle,
                                                  toyshift_reader *claim, int last,
                                                  const toyshift_report **report);

/* The same for the last claim, which is also written as a page that replays it as far as it is
 * legal.
 */
TOYSHIFT_API toyshift_status toyshift_verify_to_page(toyshift_solver *solver,
                                                     const toyshift_puzzle *puzzle,
                                                     toyshift_reader *claim, const char *title,
                                                     toyshift_write_fn *write, void *context,
                                                     const toyshift_report **report);

#ifdef __cplusplus
}
#endif

#endif
