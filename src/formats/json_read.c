/* Reads the JSON format. Fields may come in any order, and mean the same in every version. One that
 * is null counts as absent, and one that is not ours is passed over. */
#include "formats/json_lists.h"
#include "text/json.h"

#include <inttypes.h>
#include <string.h>

/* clang-format off */
enum { VERSION, STATUS, MOVES, ROWS, COLS, KIND, PLAN, TOYS, CERTIFICATE,
       MINIMIZE, DEADLINE, FEWEST_MOVES, PROOF, FOLLOWING, ROUNDS_AT_LEAST, REGION,
       GATES, TOLLS, PRICES, PARITY,   /* of the proof */
       CELL, REGION_TOYS, NEEDS, ROOM, /* of the region */
       OTHER };
static const char *const names[OTHER] = {
    "version", "status", "moves", "rows", "cols", "kind", "plan", "toys", "certificate",
    "minimize", "deadline", "fewest_moves", "proof", "following", "rounds_at_least", "region",
    "gates", "tolls", "prices", "parity",
    "cell", "toys", "needs", "room"};
/* clang-format on */

static bool has_field(const ts_draft *draft, int field) {
    return draft->fields >> field & 1;
}

static toyshift_status require_field(ts_draft *draft, int field) {
    return has_field(draft, field)
               ? TOYSHIFT_OK
               : TS_FAIL_LINE(&draft->scanner, "\"%s\" is missing", names[field]);
}

/* Moves to the value of the next field from `first` up to `end` that is not null. It gives OTHER
 * once the object is closed. */
static toyshift_status find_field(ts_draft *draft, int first, int end, bool opening, int *field) {
    ts_scanner *scanner = &draft->scanner;
    for (bool more = false, null = true; null; opening = false) {
        ts_word key;
        *field = OTHER;
        TS_TRY(ts_json_more(scanner, '}', opening, &more));
        if (!more)
            return TOYSHIFT_OK;
        TS_TRY(ts_json_key(scanner, &key));
        for (*field = first; *field < end && strcmp(key.text, names[*field]) != 0;)
            ++*field;
        const bool ours = *field < end;
        if (ours && has_field(draft, *field))
            return TS_FAIL_LINE(scanner, "\"%s\" is given twice", key.text);
        TS_TRY(ours ? ts_json_null(scanner, &null) : ts_json_skip(scanner, &draft->brackets));
    }
    draft->fields |= 1U << *field;
    return TOYSHIFT_OK;
}

static toyshift_status read_word(ts_draft *draft, int field) {
    ts_word word;
    TS_TRY(ts_json_string(&draft->scanner, &word));
    return field == KIND ? ts_enter_kind(draft, word) : ts_enter_minimize(draft, word);
}

/* Other programs may have a status of their own, of any type. */
static toyshift_status read_status(ts_draft *draft) {
    return ts_json_peek(&draft->scanner) == '"' ? ts_json_string(&draft->scanner, &draft->status)
                                                : ts_json_skip(&draft->scanner, &draft->brackets);
}

static toyshift_status read_number(ts_draft *draft, int field) {
    ts_plan *plan = &draft->plan;
    int64_t number = 0;
    TS_TRY(ts_json_whole(&draft->scanner, &number));
    if (field == VERSION)
        return ts_enter_version(draft, number);
    if (field == DEADLINE)
        return ts_enter_deadline(draft, number);
    if (field == ROUNDS_AT_LEAST)
        return ts_enter_bound(draft, number);
    if (field == PARITY)
        return ts_enter_parity(draft, number);
    const int32_t side = field == ROWS ? plan->board->rows : plan->board->cols;
    if (field == MOVES || field == FEWEST_MOVES)
        *(field == MOVES ? &plan->moves : &plan->fewest_moves) = number;
    else if (number != side)
        return TS_FAIL_LINE(&draft->scanner,
                            "the plan is for a board with %" PRId64 " %s, and the puzzle has %d",
                            number, field == ROWS ? "rows" : "columns", side);
    return TOYSHIFT_OK;
}

static toyshift_status read_proof(ts_draft *draft) {
    TS_TRY(ts_json_expect(&draft->scanner, '{'));
    int field = 0;
    for (bool opening = true; field != OTHER; opening = false) {
        TS_TRY(find_field(draft, GATES, CELL, opening, &field));
        if (field == PARITY)
            TS_TRY(read_number(draft, field));
        else if (field != OTHER)
            TS_TRY(ts_read_json_table(draft, TS_GATE_LIST + field - GATES, field == TOLLS ? 4 : 3));
    }
    return TOYSHIFT_OK;
}

static toyshift_status read_cell(ts_scanner *scanner, toyshift_cell *cell) {
    for (int i = 0; i < 2; i++) {
        int64_t number = 0;
        TS_TRY(ts_json_expect(scanner, i ? ',' : '['));
        TS_TRY(ts_json_whole(scanner, &number));
        TS_TRY(ts_narrow(scanner, number, i ? &cell->col : &cell->row));
    }
    return ts_json_expect(scanner, ']');
}

static toyshift_status read_region(ts_draft *draft) {
    toyshift_region *region = &draft->region;
    int64_t *const counts[] = {&region->toys, &region->needs, &region->room};
    TS_TRY(ts_json_expect(&draft->scanner, '{'));
    int field = 0;
    for (bool opening = true; field != OTHER; opening = false) {
        TS_TRY(find_field(draft, CELL, OTHER, opening, &field));
        if (field == CELL)
            TS_TRY(read_cell(&draft->scanner, &region->cell));
        else if (field != OTHER)
            TS_TRY(ts_json_whole(&draft->scanner, counts[field - REGION_TOYS]));
    }
    for (field = CELL; field <= ROOM; field++)
        TS_TRY(require_field(draft, field));
    draft->plan.region = region;
    return TOYSHIFT_OK;
}

static toyshift_status read_following(ts_draft *draft) {
    bool following = false;
    TS_TRY(ts_json_boolean(&draft->scanner, &following));
    draft->plan.aim.no_following = !following;
    draft->plan.states_rule = true;
    return TOYSHIFT_OK;
}

static toyshift_status read_value(ts_draft *draft, int field) {
    switch (field) {
    case STATUS:
        return read_status(draft);
    case KIND:
    case MINIMIZE:
        return read_word(draft, field);
    case TOYS:
        return ts_read_json_table(draft, TS_TOY_LIST, 4);
    case CERTIFICATE:
        return ts_read_json_table(draft, TS_HEIGHT_LIST, (size_t)draft->plan.board->cols);
    case PROOF:
        return read_proof(draft);
    case REGION:
        return read_region(draft);
    case FOLLOWING:
        return read_following(draft);
    default:
        return read_number(draft, field);
    }
}

static toyshift_status close_object(ts_draft *draft) {
    TS_TRY(require_field(draft, MOVES));
    if (has_field(draft, PLAN))
        TS_TRY(require_field(draft, KIND));
    draft->plan.omits_steps = !has_field(draft, KIND);
    TS_TRY(ts_enter_status(draft));
    return TOYSHIFT_END;
}

/* Reads up to the bracket that opens the steps, or else gives TOYSHIFT_END at the object's end. */
static toyshift_status read_fields(ts_draft *draft, bool opening) {
    for (int field = 0;; opening = false) {
        TS_TRY(find_field(draft, VERSION, GATES, opening, &field));
        if (field == PLAN || field == OTHER)
            return field == PLAN ? ts_json_expect(&draft->scanner, '[') : close_object(draft);
        TS_TRY(read_value(draft, field));
    }
}

static toyshift_status next_json_step(void *context, toyshift_step *step) {
    ts_draft *draft = context;
    bool more = false;
    TS_TRY(ts_json_more(&draft->scanner, ']', draft->steps == 0, &more));
    if (!more)
        return read_fields(draft, false);
    TS_TRY(ts_read_json_step(draft));
    return ts_give_step(draft, step);
}

toyshift_status ts_open_json(ts_draft *draft) {
    TS_TRY(ts_json_expect(&draft->scanner, '{'));
    const toyshift_status status = read_fields(draft, true);
    draft->plan.next = status == TOYSHIFT_OK ? next_json_step : NULL;
    return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
}
