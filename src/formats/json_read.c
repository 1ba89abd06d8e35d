/* Reads the JSON format. Fields may come in any order. One that the file's version lacks is passed
 * over, and one that is null counts as absent. A file that declares no version is of version 1. */
#include "formats/json_lists.h"
#include "text/json.h"

#include <inttypes.h>
#include <string.h>

/* clang-format off */
enum { VERSION, STATUS, MOVES, ROWS, COLS, KIND, PLAN, TOYS, CERTIFICATE,
       MINIMIZE, DEADLINE, FEWEST_MOVES, PROOF, FOLLOWING, ROUNDS_AT_LEAST,
       GATES, TOLLS, PRICES, PARITY, /* of the proof */
       OTHER };
static const struct { const char *name; int since; } fields[OTHER] = {
    {"version", 1}, {"status", 1}, {"moves", 1}, {"rows", 1}, {"cols", 1}, {"kind", 1}, {"plan", 1},
    {"toys", 1}, {"certificate", 1},
    {"minimize", 2}, {"deadline", 2}, {"fewest_moves", 2}, {"proof", 2},
    {"following", 3}, {"rounds_at_least", 3},
    {"gates", 2}, {"tolls", 2}, {"prices", 2}, {"parity", 3}};
/* clang-format on */

static bool has_field(const ts_draft *draft, int field) {
    return draft->fields >> field & 1;
}

/* Until the version is known, there is no telling whether a later version's field is ours. Its text
 * is kept, as a field of an object that has no braces yet. */
static toyshift_status postpone(ts_draft *draft, const char *name) {
    ts_scanner *scanner = &draft->scanner;
    ts_keep(scanner, scanner->kept_size ? ",\"" : " \"", 2);
    ts_keep(scanner, name, strlen(name));
    ts_keep(scanner, "\":", 2);
    scanner->keep_from = scanner->at;
    const toyshift_status status = ts_json_skip(scanner, &draft->brackets);
    ts_keep(scanner, scanner->keep_from, (size_t)(scanner->at - scanner->keep_from));
    scanner->keep_from = NULL;
    return status ? status : scanner->source->status;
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
        for (*field = first; *field < end && strcmp(key.text, fields[*field].name) != 0;)
            ++*field;
        const bool ours = *field < end && fields[*field].since <= ts_max(draft->version, 1);
        if (ours && has_field(draft, *field))
            return TS_FAIL_LINE(scanner, "\"%s\" is given twice", key.text);
        TS_TRY(ours                              ? ts_json_null(scanner, &null)
               : *field < end && !draft->version ? postpone(draft, key.text)
                                                 : ts_json_skip(scanner, &draft->brackets));
    }
    draft->fields |= 1U << *field;
    return TOYSHIFT_OK;
}

static toyshift_status read_word(ts_draft *draft, int field) {
    ts_word word;
    TS_TRY(ts_json_string(&draft->scanner, &word));
    if (field != STATUS)
        return field == KIND ? ts_enter_kind(draft, word) : ts_enter_minimize(draft, word);
    draft->status = *word.text ? word : (ts_word){"?"};
    return TOYSHIFT_OK;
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
        TS_TRY(find_field(draft, GATES, OTHER, opening, &field));
        if (field == PARITY)
            TS_TRY(read_number(draft, field));
        else if (field != OTHER)
            TS_TRY(ts_read_json_table(draft, TS_GATE_LIST + field - GATES, field == TOLLS ? 4 : 3));
    }
    return TOYSHIFT_OK;
}

static toyshift_status read_following(ts_draft *draft) {
    bool following = false;
    TS_TRY(ts_json_boolean(&draft->scanner, &following));
    draft->plan.aim.no_following = !following;
    return TOYSHIFT_OK;
}

static toyshift_status read_value(ts_draft *draft, int field) {
    switch (field) {
    case STATUS:
    case KIND:
    case MINIMIZE:
        return read_word(draft, field);
    case TOYS:
        return ts_read_json_table(draft, TS_TOY_LIST, 4);
    case CERTIFICATE:
        return ts_read_json_table(draft, TS_HEIGHT_LIST, (size_t)draft->plan.board->cols);
    case PROOF:
        return read_proof(draft);
    case FOLLOWING:
        return read_following(draft);
    default:
        return read_number(draft, field);
    }
}

/* Reads fields until the object is closed, or until the steps come, which leaves `*field` at PLAN.
 */
static toyshift_status read_values(ts_draft *draft, bool opening, int *field) {
    for (;; opening = false) {
        TS_TRY(find_field(draft, VERSION, GATES, opening, field));
        if (*field == PLAN || *field == OTHER)
            return TOYSHIFT_OK;
        TS_TRY(read_value(draft, *field));
    }
}

static toyshift_status read_postponed(ts_draft *draft) {
    ts_scanner *scanner = &draft->scanner;
    ts_keep(scanner, "}", 1);
    TS_TRY(scanner->source->status);
    const ts_scanner saved = *scanner;
    int field = 0;
    scanner->at = scanner->kept.data;
    scanner->end = scanner->at + scanner->kept_size;
    const toyshift_status status = read_values(draft, true, &field);
    *scanner = saved;
    /* The kept text has no place of its own, so a fault in it is laid at the object's end. */
    return status == TOYSHIFT_INVALID ? ts_locate(scanner->source, scanner->lines + 1, 0, status)
                                      : status;
}

static toyshift_status close_object(ts_draft *draft) {
    if (draft->version > 1 && draft->scanner.kept_size > 0)
        TS_TRY(read_postponed(draft));
    if (!has_field(draft, MOVES) || (has_field(draft, PLAN) && !has_field(draft, KIND)))
        return TS_FAIL_LINE(&draft->scanner, "\"%s\" is missing",
                            fields[has_field(draft, MOVES) ? KIND : MOVES].name);
    return ts_enter_status(draft);
}

/* Reads up to the bracket that opens the steps, or else gives TOYSHIFT_END at the object's end. */
static toyshift_status read_fields(ts_draft *draft, bool opening) {
    int field = 0;
    TS_TRY(read_values(draft, opening, &field));
    if (field == PLAN)
        return ts_json_expect(&draft->scanner, '[');
    TS_TRY(close_object(draft));
    return TOYSHIFT_END;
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
    draft->scanner.kept_size = 0;
    TS_TRY(ts_json_expect(&draft->scanner, '{'));
    const toyshift_status status = read_fields(draft, true);
    draft->plan.next = status == TOYSHIFT_OK ? next_json_step : NULL;
    return status == TOYSHIFT_END ? TOYSHIFT_OK : status;
}
