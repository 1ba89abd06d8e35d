#include "verify/proof.h"

#include "verify/bills.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ANY_END = TOYSHIFT_TARGET | TOYSHIFT_EITHER };

typedef struct {
    ts_bills bills;
    ts_charge *charges;
    size_t count;
} ledger;

static ledger take_ledger(ts_arena *arena, const ts_board *board, size_t count) {
    const ts_bills bills = ts_bills_take(arena, board);
    return (ledger){bills, TS_TAKE(arena, count, ts_charge), count};
}

static toyshift_status open_ledger(const ts_proof_check *check, size_t count, ledger *book) {
    ts_arena arena = {0};
    take_ledger(&arena, check->board, count);
    TS_TRY(ts_arena_open(check->env, check->memory, &arena));
    *book = take_ledger(&arena, check->board, count);
    assert(book->charges);
    return TOYSHIFT_OK;
}

static toyshift_status reject(const ts_proof_check *check, const char *thing, int32_t row,
                              int32_t col, const char *problem) {
    ts_find(check->finding, TOYSHIFT_BAD_CERTIFICATE, "the %s at (%d, %d) %s", thing, row, col,
            problem);
    return TOYSHIFT_OK;
}

/* The cell, if it is on the board and open; else -1. */
static int32_t open_cell(const ts_board *board, int32_t row, int32_t col) {
    const toyshift_cell cell = {row, col};
    return ts_on_board(board, cell) && board->cells[ts_index_of(board, cell)] != TOYSHIFT_WALL
               ? ts_index_of(board, cell)
               : -1;
}

static int compare_charges(const void *first, const void *second) {
    const ts_charge *a = first, *b = second;
    return a->time != b->time ? (a->time < b->time ? 1 : -1) : ts_sign(a->cell - b->cell);
}

static bool sort_charges(const ts_proof_check *check, ledger *book, const char *thing) {
    qsort(book->charges, book->count, sizeof *book->charges, compare_charges);
    for (size_t i = 1; i < book->count; i++)
        if (compare_charges(&book->charges[i - 1], &book->charges[i]) == 0) {
            const toyshift_cell cell = ts_cell_at(check->board, book->charges[i].cell);
            reject(check, thing, cell.row, cell.col, "is listed twice for one time");
            return false;
        }
    return true;
}

static void allow_ends(ledger *book, const ts_board *board, uint8_t ends) {
    for (int32_t cell = 0; cell < board->size; cell++)
        book->bills.bill[cell] = board->cells[cell] & ends ? 0 : TS_NO_ROUTE;
}

toyshift_status ts_check_gates(const ts_proof_check *check, const toyshift_proof *proof,
                               int64_t rounds) {
    const ts_board *board = check->board;
    if (proof->gate_count >= (size_t)ts_max(board->toys, board->needs)) {
        ts_find(check->finding, TOYSHIFT_BAD_CERTIFICATE, "%zu gates let all %d toys through",
                proof->gate_count, board->toys);
        return TOYSHIFT_OK;
    }
    ledger book;
    TS_TRY(open_ledger(check, proof->gate_count, &book));
    for (size_t i = 0; i < book.count; i++) {
        const toyshift_gate gate = proof->gates[i];
        book.charges[i] = (ts_charge){gate.time, open_cell(board, gate.row, gate.col), TS_NO_ROUTE};
        if (book.charges[i].cell < 0 || gate.time < 0 || gate.time > rounds)
            return reject(check, "gate", gate.row, gate.col, "is not on an open cell in time");
    }
    if (!sort_charges(check, &book, "gate"))
        return TOYSHIFT_OK;
    book.bills.has_parity = proof->has_parity;
    book.bills.parity = proof->parity & 1;
    /* Barring the targets alone is the easier claim, where the gates are few enough for it. */
    allow_ends(&book, board, book.count < (size_t)board->needs ? TOYSHIFT_TARGET : ANY_END);
    TS_TRY(ts_find_bills(check->env, &book.bills, rounds, book.charges, book.count));
    for (int32_t index = 0; index < board->size; index++)
        if (board->cells[index] & TOYSHIFT_START && book.bills.bill[index] != TS_NO_ROUTE) {
            const toyshift_cell cell = ts_cell_at(board, index);
            return reject(check, "toy", cell.row, cell.col, "has a route that passes no gate");
        }
    return TOYSHIFT_OK;
}

/* Enters the prices as the last bills, and takes them off the bound. */
static bool enter_prices(const ts_proof_check *check, const toyshift_proof *proof, ledger *book,
                         int64_t *bound) {
    const ts_board *board = check->board;
    uint8_t *priced = memset(book->bills.is_stale, 0, (size_t)board->size);
    allow_ends(book, board, ANY_END);
    for (size_t i = 0; i < proof->price_count; i++) {
        const toyshift_price price = proof->prices[i];
        const int32_t cell = open_cell(board, price.row, price.col);
        if (cell < 0 || !(board->cells[cell] & ANY_END) || priced[cell]++) {
            reject(check, "price", price.row, price.col, "is repeated, or where no toy may end");
            return false;
        }
        book->bills.bill[cell] = price.amount;
        *bound -= board->cells[cell] & TOYSHIFT_TARGET || price.amount > 0 ? price.amount : 0;
    }
    return true;
}

toyshift_status ts_check_prices(const ts_proof_check *check, const toyshift_proof *proof,
                                int64_t rounds, int64_t moves) {
    const ts_board *board = check->board;
    ledger book;
    int64_t bound = 0;
    TS_TRY(open_ledger(check, proof->toll_count, &book));
    for (size_t i = 0; i < book.count; i++) {
        const toyshift_toll toll = proof->tolls[i];
        book.charges[i] = (ts_charge){toll.time, open_cell(board, toll.row, toll.col), toll.amount};
        if (book.charges[i].cell < 0 || toll.time <= 0 || toll.time >= rounds || toll.amount <= 0)
            return reject(check, "toll", toll.row, toll.col,
                          "is not a positive charge on an open cell between the start and the end");
        bound -= toll.amount;
    }
    if (!sort_charges(check, &book, "toll") || !enter_prices(check, proof, &book, &bound) ||
        moves < 0)
        return TOYSHIFT_OK;
    TS_TRY(ts_find_bills(check->env, &book.bills, rounds, book.charges, book.count));
    /* A true proof sums to `moves`, so one that has gone this far past it may stop. */
    for (int32_t cell = 0; cell < board->size && bound < TS_NO_ROUTE / 2; cell++)
        bound += board->cells[cell] & TOYSHIFT_START ? book.bills.bill[cell] : 0;
    if (bound != moves)
        ts_find(check->finding, TOYSHIFT_BAD_CERTIFICATE,
                "the tolls and prices prove that %" PRId64 " moves are needed, not %" PRId64, bound,
                moves);
    return TOYSHIFT_OK;
}
