/* toyshift --batch, on any number of threads.
 *
 * Workers take turns to read a share of the puzzles, and get a ticket with it. They answer at the
 * same time, and write in ticket order. A worker whose answers outgrow its buffer waits for its
 * turn and then writes as it goes, so memory is bounded. Before a read that would wait, the reading
 * worker answers what it holds, so that another program can drive the batch over a pipe. */
#include "answer.h"
#include "commands.h"
#include "platform.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SHARE_PUZZLES = 2048, SHARE_CELLS = 1 << 17, HELD_BYTES = 1 << 22 };

typedef struct {
    const options *options;
    output *out;

    pthread_mutex_t reading; /* guards the next three */
    feed puzzles;
    bool read_all;
    int64_t tickets;

    pthread_mutex_t writing; /* guards `turn`; whoever has the turn owns `code` and `out` */
    pthread_cond_t turn_passed;
    int64_t turn;
    exit_code code;
} batch;

typedef struct {
    size_t size;
    char bytes[HELD_BYTES];
} held_text;

typedef struct {
    batch *batch;
    pthread_t thread;
    toyshift_solver *solver;
    int64_t ticket;
    bool stopped; /* the batch has failed */

    question share[SHARE_PUZZLES]; /* their cells lie one after another in `cells` */
    int count;
    uint8_t *cells;
    size_t cell_count, cell_room;
    held_text answers, notes;
} worker;

/* Waits for the worker's turn, and writes what it holds. */
static void write_held(worker *w) {
    batch *b = w->batch;
    pthread_mutex_lock(&b->writing);
    while (b->turn != w->ticket)
        pthread_cond_wait(&b->turn_passed, &b->writing);
    pthread_mutex_unlock(&b->writing);
    if (b->code == ANSWERED && write_output(b->out, w->answers.bytes, w->answers.size) != 0)
        b->code = MACHINE_FAILED;
    if (b->code == ANSWERED && w->notes.size > 0)
        print_notes(w->notes.bytes, w->notes.size);
    w->answers.size = w->notes.size = 0;
    w->stopped = b->code != ANSWERED;
}

static void hold(worker *w, held_text *held, const char *bytes, size_t size) {
    while (size > 0) {
        if (held->size == HELD_BYTES)
            write_held(w);
        const size_t part = size < HELD_BYTES - held->size ? size : HELD_BYTES - held->size;
        memcpy(held->bytes + held->size, bytes, part);
        held->size += part;
        bytes += part;
        size -= part;
    }
}

static int hold_answer(void *context, const char *bytes, size_t size) {
    worker *w = context;
    hold(w, &w->answers, bytes, size);
    return w->stopped;
}

static void hold_note(void *context, const char *text, size_t size) {
    worker *w = context;
    hold(w, &w->notes, text, size);
}

static int show_batch_progress(void *context, const char *phase, double fraction) {
    (void)context, (void)phase, (void)fraction;
    return show_progress(NULL, "answering the batch", 0);
}

/* Answers the share, reports how its reading ended, and passes the turn on. */
static void finish_share(worker *w, toyshift_status read_status) {
    batch *b = w->batch;
    toyshift_status status = TOYSHIFT_OK;
    question *q = w->share;
    for (const uint8_t *cells = w->cells; q < w->share + w->count; q++) {
        q->puzzle.cells = cells;
        cells += (ptrdiff_t)q->puzzle.rows * q->puzzle.cols;
        /* Tiny puzzles would spend a tenth of their time on looking at the clock. */
        toyshift_set_progress(w->solver, q == w->share ? show_batch_progress : NULL, NULL);
        status = answer(w->solver, b->options, q, (destination){hold_answer, hold_note, w});
        if (status != TOYSHIFT_OK)
            break;
    }
    write_held(w);
    if (b->code == ANSWERED)
        b->code = report_answer(w->solver, q, status);
    if (b->code == ANSWERED)
        b->code = read_status == TOYSHIFT_NO_MEMORY ? report_no_memory()
                                                    : report_feed(&b->puzzles, read_status);
    w->stopped = b->code != ANSWERED;
    w->count = 0;
    w->cell_count = 0;
    pthread_mutex_lock(&b->writing);
    b->turn++;
    pthread_cond_broadcast(&b->turn_passed);
    pthread_mutex_unlock(&b->writing);
}

static bool answer_before_waiting(void *context) {
    worker *w = context;
    finish_share(w, TOYSHIFT_OK);
    w->ticket = w->batch->tickets++;
    return !w->stopped;
}

static toyshift_status add_to_share(worker *w, const question *q) {
    const size_t size = (size_t)q->puzzle.rows * (size_t)q->puzzle.cols;
    if (w->cell_count + size > w->cell_room) {
        uint8_t *cells = realloc(w->cells, SHARE_CELLS + size);
        if (!cells)
            return TOYSHIFT_NO_MEMORY;
        w->cells = cells;
        w->cell_room = SHARE_CELLS + size;
    }
    memcpy(w->cells + w->cell_count, q->puzzle.cells, size);
    w->cell_count += size;
    w->share[w->count++] = *q;
    return TOYSHIFT_OK;
}

static toyshift_status read_share(worker *w) {
    batch *b = w->batch;
    pthread_mutex_lock(&b->reading);
    w->ticket = b->tickets++;
    b->puzzles.first.context = b->puzzles.second.context = w;
    toyshift_status status = b->read_all ? TOYSHIFT_END : TOYSHIFT_OK;
    while (status == TOYSHIFT_OK && w->count < SHARE_PUZZLES && w->cell_count < SHARE_CELLS) {
        question q;
        status = next_question(&b->puzzles, &q);
        if (status == TOYSHIFT_OK)
            status = add_to_share(w, &q);
    }
    b->read_all = status != TOYSHIFT_OK;
    pthread_mutex_unlock(&b->reading);
    return status;
}

static void *work(void *context) {
    worker *w = context;
    for (toyshift_status status = TOYSHIFT_OK; status == TOYSHIFT_OK && !w->stopped;) {
        status = read_share(w);
        finish_share(w, status);
    }
    return NULL;
}

exit_code run_batch(const options *o, output *out) {
    const int jobs = o->text[OPT_JOBS] ? (int)o->number[OPT_JOBS] : core_count();
    batch b = {.options = o,
               .out = out,
               .reading = PTHREAD_MUTEX_INITIALIZER,
               .puzzles = {.options = o},
               .writing = PTHREAD_MUTEX_INITIALIZER,
               .turn_passed = PTHREAD_COND_INITIALIZER};
    b.puzzles.first.before_waiting = b.puzzles.second.before_waiting = answer_before_waiting;
    worker *workers = calloc((size_t)jobs, sizeof *workers);
    if (!workers)
        return report_no_memory();

    /* Fewer workers than were asked for give the same output, so one is enough to go on. */
    int count = 0;
    for (worker *w = workers; count < jobs; w++, count++) {
        w->batch = &b;
        w->solver = new_solver(o);
        if (!w->solver || (count > 0 && pthread_create(&w->thread, NULL, work, w) != 0)) {
            toyshift_solver_free(w->solver);
            break;
        }
    }
    if (count > 0)
        work(workers);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            pthread_join(workers[i].thread, NULL);
        toyshift_solver_free(workers[i].solver);
        free(workers[i].cells);
    }
    free(workers);
    close_feed(&b.puzzles);
    return count > 0 ? b.code : report_no_memory();
}
