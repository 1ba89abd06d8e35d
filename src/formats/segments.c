/* Tweezer steps as timed segments in CSV: a row for each line that is on during an action. */
#include "formats/writer.h"

#include <inttypes.h>
#include <stdio.h>

/* To the picosecond. The point is put in by hand, since printf's would follow the locale. */
static void spell_time(char *text, size_t size, double microseconds) {
    enum { PLACES = 6 };
    char digits[40];
    const int whole =
        snprintf(digits, sizeof digits, "%0*.0f", PLACES + 1, 1e6 * microseconds) - PLACES;
    int places = PLACES;
    while (places > 0 && digits[whole + places - 1] == '0')
        places--;
    snprintf(text, size, "%.*s%s%.*s", whole, digits, places ? "." : "", places, digits + whole);
}

/* In sites, so that 3.5 is the lane between 3 and 4. */
static void put_line(ts_out *out, const ts_lab *lab, int32_t line) {
    ts_put_int(out, line / ts_cells_per_site(lab));
    if (line % ts_cells_per_site(lab))
        ts_put(out, ".5");
}

static void put_action(ts_out *out, const ts_lab *lab, toyshift_action action,
                       const toyshift_step *lines) {
    static const char *const names[] = {
        [TOYSHIFT_PICK_UP] = "pick-up", [TOYSHIFT_MOVE] = "move", [TOYSHIFT_RELEASE] = "release"};
    char start[48], duration[48], head[160];
    spell_time(start, sizeof start, action.start);
    spell_time(duration, sizeof duration, action.duration);
    snprintf(head, sizeof head, "%" PRId64 ",%s,%s,%s,", action.step, names[action.type], start,
             duration);
    for (size_t i = 0; i < lines->row_count + lines->col_count; i++) {
        const bool row = i < lines->row_count;
        const toyshift_tone tone = row ? lines->rows[i] : lines->cols[i - lines->row_count];
        ts_put(out, head);
        ts_put(out, row ? "row," : "col,");
        put_line(out, lab, action.type == TOYSHIFT_RELEASE ? tone.to : tone.from);
        ts_put_char(out, ',');
        put_line(out, lab, action.type == TOYSHIFT_PICK_UP ? tone.from : tone.to);
        ts_put_char(out, '\n');
    }
}

/* A step's arrays end with the next call, but its release comes only then. */
static toyshift_step copy_lines(toyshift_tone *room, const toyshift_step *step) {
    memcpy(room, step->rows, step->row_count * sizeof *room);
    memcpy(room + step->row_count, step->cols, step->col_count * sizeof *room);
    return (toyshift_step){NULL, 0, room, room + step->row_count, step->row_count, step->col_count};
}

toyshift_status ts_write_segments(ts_writer *writer) {
    ts_out *out = &writer->out;
    const ts_board *board = writer->plan->board;
    if (!writer->replay) {
        ts_put(out, "-1\n");
        return ts_flush(out);
    }
    TS_TRY(ts_reserve(out->env, writer->scratch,
                      (size_t)(board->rows + board->cols) * sizeof(toyshift_tone)));
    ts_put(out, "step,action,start_us,duration_us,axis,from,to\n");
    const ts_position *position = &writer->replay->position;
    toyshift_step step = {0}, last = {0};
    for (bool more = true; more;) {
        more = ts_writer_step(writer, &step);
        for (size_t i = 0; i < position->action_count && out->status == TOYSHIFT_OK; i++) {
            const toyshift_action action = position->actions[i];
            put_action(out, &position->lab, action,
                       action.type == TOYSHIFT_RELEASE ? &last : &step);
        }
        if (more)
            last = copy_lines(writer->scratch->data, &step);
    }
    return ts_flush(out);
}
