/* The known mistakes. A wrong diagnosis is worse than none, so a mistake is named only if it
 * predicts what the program did on the failing case and what it does on every probe. The probes
 * are the suite's fixed cases and a few random ones, of the failing case's size. Each runs at most
 * once, and only when a mistake that has held so far asks for it. */
#include "failure.h"

#include "../platform.h"
#include "pairing.h"

#include <stdio.h>
#include <stdlib.h>

static const double budget_seconds = 60;

enum {
    RANDOM_PROBES = 12,
    OPENING_PROBES = 4, /* the sample, and the equal, empty and full boards */
    USUAL_STRIDE = 3,   /* after those, most mistakes make do with every third probe */
    MOST_TRAP_TOYS = 3  /* the traps for greedy matching have no more */
};

typedef struct {
    judge *judge;
    failure *failure;
    double deadline;
    suite probes;
    test_case probe;
    trial *runs; /* for each probe */
    bool has_run[MOST_FIXED_CASES + RANDOM_PROBES];
    char advice[1536];
} inquiry;

/* Whether a program with the mistake might have run so. */
typedef bool model(const test_case *c, const trial *t, int variant);

struct cause {
    const char *word;
    int32_t least_side; /* a smaller board cannot tell it from other mistakes */
    bool (*explains)(inquiry *, const cause *);
    model *model; /* or NULL */
    int variant;
    const char *advice; /* NULL if `explains` writes it */
};

/* ---- Models of wrong programs ---- */

static bool hides_the_answer(const test_case *c, const trial *t, int place) {
    (void)c;
    return t->verdict == ACCEPTED || (t->verdict == WRONG_ANSWER && t->numbers[place] == t->answer);
}

static bool prints_the_answer(const test_case *c, const trial *t, int variant) {
    (void)c, (void)variant;
    return t->output_is_right;
}

/* On empty and full boards no toy can move, and such a program may be right by chance. */
static bool misses_the_start(const test_case *c, const trial *t, int variant) {
    (void)variant;
    const bool can_move = toy_count(c) > 0 && (size_t)toy_count(c) < cell_count(c);
    return t->answer == 0 ? t->verdict != ACCEPTED || !can_move : t->verdict == ACCEPTED;
}

/* Many programs treat equal boards apart, and are right there. */
static bool is_off_by(const test_case *c, const trial *t, int error) {
    (void)c;
    return number_given(t) == t->answer + error || (t->answer == 0 && t->verdict == ACCEPTED);
}

/* A misplaced toy counts once, or twice if the target that it leaves empty counts too. */
static bool counts_cells(const test_case *c, const trial *t, int times) {
    const int64_t misplaced = toy_count(c) - cells_with(c, TOYSHIFT_START | TOYSHIFT_TARGET);
    return number_given(t) == times * misplaced;
}

static bool takes_steps(const test_case *c, const trial *t, int extra_steps) {
    if (t->answer == 0)
        return t->verdict == ACCEPTED;
    const pairing_costs costs = find_pairing_costs(c, extra_steps);
    return costs.above && number_given(t) == costs.least;
}

static bool pairs_somehow(const test_case *c, const trial *t, int variant) {
    (void)variant;
    const int64_t given = number_given(t);
    return given == t->answer || has_cost(find_pairing_costs(c, 0), given);
}

/* ---- Probing ---- */

static bool try_in_time(inquiry *q, const test_case *c, trial *t) {
    q->failure->diagnosis_timed_out = seconds_now() > q->deadline;
    return !q->failure->diagnosis_timed_out && try_case(q->judge, c, t);
}

static uint64_t next_probe(uint64_t index, uint64_t stride) {
    return index + (index < OPENING_PROBES ? 1 : stride);
}

static bool fill_probe(inquiry *q, uint64_t index, line_ends ends) {
    if (!fill_case(&q->probes, index, &q->probe))
        q->judge->trouble = report_no_memory();
    q->probe.ends = ends;
    return !q->judge->trouble;
}

/* Leaves the probe in the inquiry, and returns the run on it; or NULL if there can be none. The
 * fixed cases before the failing one are known to pass. */
static const trial *run_probe(inquiry *q, uint64_t index) {
    const failure *f = q->failure;
    trial *t = &q->runs[index];
    if (!fill_probe(q, index, f->failing.ends))
        return NULL;
    if (index < f->index && index < q->probes.fixed_count &&
        q->probes.fixed[index].ends == f->failing.ends)
        *t = (trial){ACCEPTED, .answer = solve_case(q->judge, &q->probe), .output_is_right = true};
    else if (!q->has_run[index] && !try_in_time(q, &q->probe, t))
        return NULL;
    q->has_run[index] = true;
    return t;
}

/* The failing case is written anew, since a user's file may have a layout of its own. */
static verdict verdict_with(inquiry *q, line_ends ends, verdict if_unknown) {
    test_case c = q->failure->failing;
    c.text = (contents){0};
    c.ends = ends;
    trial t;
    return try_in_time(q, &c, &t) ? t.verdict : if_unknown;
}

/* A program that fails only now and then has none of these mistakes. */
static bool fails_again(inquiry *q) {
    return verdict_with(q, q->failure->failing.ends, ACCEPTED) == q->failure->trial.verdict;
}

static bool agrees_on_probes(inquiry *q, const cause *row, uint64_t stride) {
    if (!row->model(&q->failure->failing, &q->failure->trial, row->variant))
        return false;
    for (uint64_t i = 0; i < q->probes.count; i = next_probe(i, stride)) {
        const trial *t = run_probe(q, i);
        if (!t || !row->model(&q->probe, t, row->variant))
            return false;
    }
    return fails_again(q);
}

/* ---- Ways to find a mistake ---- */

static bool by_model(inquiry *q, const cause *row) {
    return agrees_on_probes(q, row, USUAL_STRIDE);
}

/* Moves after the number are not extra text where they are wanted. */
static bool by_lone_number(inquiry *q, const cause *row) {
    return !q->judge->wants_moves && by_model(q, row);
}

/* With many toys, nearly any number is the cost of some pairing. So every probe is asked, and the
 * program must fall into a trap with few toys. */
static bool by_traps(inquiry *q, const cause *row) {
    if (!agrees_on_probes(q, row, 1))
        return false;
    for (uint64_t i = 0; i < q->probes.count; i++) {
        const trial *t = run_probe(q, i);
        if (t && t->verdict != ACCEPTED && toy_count(&q->probe) <= MOST_TRAP_TOYS)
            return true;
    }
    return false;
}

static bool by_channels(inquiry *q, const cause *row) {
    (void)row;
    return uses_other_channels(q->judge, &q->failure->failing, q->advice, sizeof q->advice);
}

static bool passes_with(inquiry *q, line_ends ends) {
    if (verdict_with(q, ends, WRONG_ANSWER) != ACCEPTED)
        return false;
    trial t;
    for (uint64_t i = 0; i < q->probes.count; i = next_probe(i, USUAL_STRIDE))
        if (!fill_probe(q, i, ends) || !try_in_time(q, &q->probe, &t) || t.verdict != ACCEPTED)
            return false;
    return true;
}

/* The variant is the flag of the line ends that the program cannot do with. */
static bool by_line_ends(inquiry *q, const cause *row) {
    const line_ends failing = q->failure->failing.ends, blamed = (line_ends)row->variant;
    return failing & blamed && passes_with(q, failing & CRLF & ~blamed) && fails_again(q);
}

static bool by_lack_of_crlf(inquiry *q, const cause *row) {
    (void)row;
    return !(q->failure->failing.ends & CRLF) && passes_with(q, CRLF) && fails_again(q);
}

/* ---- The table ---- */

static const char extra_text[] =
    "the right number is there, among other text.\n"
    "  Print nothing but the number. Debugging output can go to standard error.";
static const char wrapping[] =
    "it lets a toy step between the end of a row and the start of the next.\n"
    "  Check the column before a step left or right: cells k and k + 1 may be in different rows.";
static const char diagonals[] = "it lets a toy move diagonally.\n"
                                "  A move goes only up, down, left or right.";

/* A mistake has a row for each variant. The first row that explains the failure is named. */
/* clang-format off */
static const cause causes[] = {
    {"files", 2, by_channels},
    {"extra-text", 2, by_lone_number, hides_the_answer, LAST_NUMBER, extra_text},
    {"extra-text", 2, by_lone_number, hides_the_answer, FIRST_NUMBER, extra_text},
    {"extra-text", 2, by_lone_number, hides_the_answer, SECOND_NUMBER, extra_text},
    {"exit-code", 2, by_model, prints_the_answer, 0,
        "its output is right, but a judge takes any exit code but 0 for a crash.\n"
        "  In C and C++, end main with: return 0;"},
    {"equal-boards", 3, by_model, misses_the_start, 0,
        "it fails only where the start is already the target.\n"
        "  Compare the two before the first move, and print 0."},
    {"off-by-one", 3, by_model, is_off_by, 1,
        "its answers are one too high.\n"
        "  The start is 0 moves away. Count the moves, not the positions on the way."},
    {"off-by-one", 3, by_model, is_off_by, -1,
        "its answers are one too low.\n"
        "  Count the last move too, the one that reaches the target."},
    {"counts-cells", 3, by_model, counts_cells, 1,
        "it counts the toys that are out of place, not their moves.\n"
        "  A move takes a toy just one cell, so one toy may need several."},
    {"counts-cells", 3, by_model, counts_cells, 2,
        "it counts the cells where the two boards differ, not the moves.\n"
        "  A move takes a toy just one cell, so the distances matter."},
    {"wrapping", 3, by_model, takes_steps, WRAP_FORWARD | WRAP_BACK, wrapping},
    {"wrapping", 3, by_model, takes_steps, WRAP_FORWARD, wrapping},
    {"wrapping", 3, by_model, takes_steps, WRAP_BACK, wrapping},
    {"diagonals", 3, by_model, takes_steps, FALLING_DIAGONAL | RISING_DIAGONAL, diagonals},
    {"diagonals", 3, by_model, takes_steps, FALLING_DIAGONAL, diagonals},
    {"diagonals", 3, by_model, takes_steps, RISING_DIAGONAL, diagonals},
    {"greedy", 3, by_traps, pairs_somehow, 0,
        "it pairs the toys with the targets, but not in the cheapest way.\n"
        "  The nearest target may be one that another toy needs. Search over whole positions,\n"
        "  or weigh every pairing."},
    {"line-ends", 2, by_line_ends, NULL, NO_FINAL_NEWLINE,
        "it fails only when the last line has no newline, as in some of the contest's files.\n"
        "  Read each digit with scanf(\" %c\"), or each row as a word."},
    {"line-ends", 2, by_line_ends, NULL, CRLF,
        "it fails only when lines end in \\r\\n, as they do in the contest's files.\n"
        "  Skip all white space: read each digit with scanf(\" %c\"), or each row as a word."},
    {"line-ends", 2, by_lack_of_crlf, NULL, 0,
        "it is right only when lines end in \\r\\n, and other judges end them in \\n.\n"
        "  Skip all white space: read each digit with scanf(\" %c\"), or each row as a word."},
};
/* clang-format on */

bool shows_cause(const cause *found, const test_case *c, const trial *t) {
    return found->model && found->model(c, t, found->variant);
}

static void find_cause(inquiry *q) {
    failure *f = q->failure;
    for (const cause *row = causes; row < causes + COUNT(causes); row++) {
        if (f->diagnosis_timed_out || q->judge->trouble)
            return;
        if (f->failing.rows >= row->least_side && f->failing.cols >= row->least_side &&
            row->explains(q, row)) {
            f->cause = row;
            snprintf(f->diagnosis, sizeof f->diagnosis, "%s - %s", row->word,
                     row->advice ? row->advice : q->advice);
            return;
        }
    }
}

void diagnose(judge *j, failure *f) {
    snprintf(j->phase, sizeof j->phase, "%s; looking for the cause",
             verdict_word(f->trial.verdict));
    inquiry q = {j, f, seconds_now() + budget_seconds + j->cpu_seconds};
    /* A random case of a larger board has more toys than the models can pair. */
    const recipe alike = {"contest", f->failing.rows, f->failing.cols, .seed = 1};
    plan_cases(&q.probes, &alike, cell_count(&f->failing) <= 16 ? RANDOM_PROBES : 0);
    q.probe = new_case(alike.rows, alike.cols);
    q.runs = calloc((size_t)q.probes.count, sizeof *q.runs);
    if (q.probe.cells && q.runs)
        find_cause(&q);
    else
        j->trouble = report_no_memory();
    free_case(&q.probe);
    free(q.runs);
}
