/* Rounds in the format that Kei18/mapf-visualizer reads: `T:(x,y),(x,y),` for each time T. */
#include "formats/draft.h"
#include "formats/writer.h"

#include <string.h>

/* ---- Writing ---- */

static void put_positions(ts_writer *writer) {
    const ts_position *position = &writer->replay->position;
    ts_out *out = &writer->out;
    ts_put_int(out, position->summary.steps);
    ts_put_char(out, ':');
    for (ptrdiff_t toy = 0; toy < position->board->toys; toy++) {
        ts_put_char(out, '(');
        ts_put_int(out, position->toys[2 * toy + 1].col);
        ts_put_char(out, ',');
        ts_put_int(out, position->toys[2 * toy + 1].row);
        ts_put(out, "),");
    }
    ts_put_char(out, '\n');
}

toyshift_status ts_write_mapf(ts_writer *writer) {
    toyshift_step step;
    if (writer->replay)
        do
            put_positions(writer);
        while (ts_writer_step(writer, &step));
    else
        ts_put(&writer->out, "-1\n");
    return ts_flush(&writer->out);
}

/* ---- Reading ---- */

/* A heading may follow the place, as in (0,0,Y_MINUS). Turning on the spot is then a wait. */
static toyshift_status scan_place(ts_scanner *scanner, toyshift_cell *cell) {
    TS_TRY(ts_scan_int32(scanner, &cell->col));
    TS_TRY(ts_expect(scanner, ","));
    TS_TRY(ts_scan_int32(scanner, &cell->row));
    if (ts_accept(scanner, ',') && !ts_scan_word(scanner).text[0])
        return ts_unexpected(scanner, "a heading, such as X_PLUS");
    TS_TRY(ts_expect(scanner, ")"));
    ts_accept(scanner, ',');
    return TOYSHIFT_OK;
}

/* Other solvers are usually run on only the first agents of a scenario. */
static bool lists_first_agents(const ts_draft *draft, size_t count) {
    const ts_board *board = draft->plan.board;
    const toyshift_cell *toys = draft->list[TS_TOY_LIST].memory.data;
    bool same = board->order && count < (size_t)board->toys;
    for (size_t i = 0; same && i < count; i++)
        same = ts_same_cell(toys[2 * i], ts_cell_at(board, board->order[i]));
    return same;
}

/* The list of toys keeps each one's start and latest place; what changes makes the round. */
static toyshift_status scan_positions(ts_draft *draft, bool first) {
    const ts_numbers *toys = &draft->list[TS_TOY_LIST];
    size_t count = 0;
    for (; ts_accept(&draft->scanner, '('); count++) {
        toyshift_cell cell = {0};
        TS_TRY(scan_place(&draft->scanner, &cell));
        if (first)
            TS_TRY(ts_append_move(draft, TS_TOY_LIST, cell, cell));
        if (count >= toys->count / 4)
            continue;
        toyshift_cell *latest = (toyshift_cell *)toys->memory.data + 2 * count + 1;
        if (!ts_same_cell(*latest, cell))
            TS_TRY(ts_append_move(draft, TS_CELL_LIST, *latest, cell));
        *latest = cell;
    }
    if (first && lists_first_agents(draft, count))
        draft->first_agents = (int64_t)count;
    TS_TRY(ts_expect_count(draft, count, (size_t)draft->plan.board->toys, "toys on this line"));
    return ts_expect_line_end(&draft->scanner);
}

/* Takes the colon after a time, and says whether places follow it. */
static bool begins_places(ts_draft *draft) {
    ts_scanner *scanner = &draft->scanner;
    return ts_accept(scanner, ':') && (ts_at_line_end(scanner) || ts_peek_mark(scanner) == '(');
}

/* The visualizer takes any line with ":(" in it for places, so such a line is never passed over. */
static toyshift_status skip_line(ts_draft *draft) {
    ts_scanner *scanner = &draft->scanner;
    if (strcmp(ts_scan_word(scanner).text, "solved") == 0 && ts_accept(scanner, '='))
        draft->unsolved = ts_peek_mark(scanner) == '0';
    for (int before = 0, c = 0; c = ts_peek_plain(scanner), c != '\n' && c != TS_EOF; before = c) {
        if (before == ':' && c == '(')
            return TS_FAIL_LINE(scanner, "a line of places must begin with its time and a colon");
        ts_take(scanner);
    }
    return TOYSHIFT_OK;
}

/* Moves on to the places of the next line that has any, or gives TOYSHIFT_END. */
static toyshift_status find_places(ts_draft *draft, int64_t *time) {
    ts_scanner *scanner = &draft->scanner;
    for (int c = 0; (c = ts_peek_past_lines(scanner)) != TS_EOF;) {
        const bool timed = ts_is_digit(c);
        for (*time = 0; ts_is_digit(c = ts_peek_plain(scanner)); ts_take(scanner))
            *time = ts_min64(10 * *time + (c - '0'), INT64_MAX / 16);
        if (timed && begins_places(draft))
            return TOYSHIFT_OK;
        TS_TRY(skip_line(draft));
    }
    TS_TRY(scanner->source->status);
    return TOYSHIFT_END;
}

static toyshift_status read_time(ts_draft *draft, int64_t time, int64_t expected) {
    if (time != expected)
        return TS_FAIL_LINE(&draft->scanner, "the times must count up from 0");
    return scan_positions(draft, time == 0);
}

static toyshift_status next_mapf_step(void *context, toyshift_step *step) {
    ts_draft *draft = context;
    int64_t time = 0;
    TS_TRY(find_places(draft, &time));
    TS_TRY(read_time(draft, time, draft->steps + 1));
    return ts_give_step(draft, step);
}

toyshift_status ts_open_mapf(ts_draft *draft, int64_t first) {
    ts_scanner *scanner = &draft->scanner;
    /* If it proves to be no log, the fault is here, where a number alone should have stood. */
    const toyshift_status no_log =
        ts_unexpected(scanner, first == TS_UNSTATED ? "a number" : "the end of the line");
    toyshift_status status = TOYSHIFT_OK;
    if (first == TS_UNSTATED || !begins_places(draft)) {
        TS_TRY(skip_line(draft));
        status = find_places(draft, &first);
    }
    if (status == TOYSHIFT_END && !draft->unsolved)
        return no_log;
    draft->plan.moves = TS_UNSTATED;
    draft->plan.kind = ts_kind_shaped(TS_MOVE_LIST);
    draft->plan.notation = TS_X_Y;
    if (status != TOYSHIFT_OK)
        return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
    draft->plan.next = next_mapf_step;
    TS_TRY(read_time(draft, first, 0));
    return ts_enter_list(draft, TS_TOY_LIST);
}
