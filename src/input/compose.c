#include "input/compose.h"

#include <string.h>

enum { TOY = TOYSHIFT_START, WALL = TOYSHIFT_WALL, EITHER = TOYSHIFT_EITHER };

static ts_row top_of(const ts_drawing *board) {
    return board->sheet->rows[board->top];
}

static const ts_symbol *cells_of(const ts_drawing *board) {
    return board->sheet->symbols + board->offset;
}

static size_t size_of(const ts_drawing *board) {
    return (size_t)board->height * (size_t)board->width;
}

static toyshift_status refuse_cell(const ts_drawing *board, size_t cell, const char *problem) {
    const int32_t row = (int32_t)cell / board->width, col = (int32_t)cell % board->width;
    const ts_row place = board->sheet->rows[board->top + (size_t)row];
    return ts_fail_at(board->sheet->source, place.line, ts_column_in(place, col),
                      "%s (row %d, column %d, counting from 0)", problem, row, col);
}

/* ---- Two boards that disagree ---- */

static toyshift_status check_agreement(const ts_drawing *start, const ts_drawing *target) {
    const ts_row first = top_of(start), second = top_of(target);
    const ts_drawing *shorter = target->height < start->height ? target : start;
    const ts_row top = top_of(shorter);
    if (top.marks & TS_GLUED && (start->height != target->height || second.marks & TS_GLUED))
        return TS_REFUSE(shorter->sheet, top.line - 1,
                         "this title ends in %d cell%s: it runs into the first row of its board, "
                         "which needs a line of its own",
                         top.width, ts_plural(top.width));
    if (start->beside ? first.marks & TS_TARGET_LABEL
                      : (first.marks & TS_LABEL) == TS_TARGET_LABEL ||
                            (second.marks & TS_LABEL) == TS_START_LABEL)
        return TS_REFUSE(start->sheet, first.line,
                         "the titles put the target first, but the start must come first");
    if (start->height != target->height || start->width != target->width)
        return TS_REFUSE(target->sheet, second.line, "the start is %dx%d but the target is %dx%d",
                         start->height, start->width, target->height, target->width);
    if (ts_margin_of(first) != ts_margin_of(second))
        return ts_fail_at(target->sheet->source, second.line, 1, TS_UNEVEN_MARGIN);
    return TOYSHIFT_OK;
}

/* Not 0 if the start has a ?, or if one board has a toy where the other has a wall. */
static inline ts_symbol clash(ts_symbol start, ts_symbol target) {
    const ts_symbol both = start | target;
    return (start & EITHER) | (both & (ts_symbol)(both / WALL) & TOY);
}

static toyshift_status refuse_clash(const ts_drawing *start, const ts_drawing *target) {
    const ts_symbol *from = cells_of(start), *to = cells_of(target);
    size_t i = 0;
    while (!clash(from[i], to[i]))
        i++;
    if (from[i] & WALL)
        return refuse_cell(target, i, "the target wants a toy where the start has a wall");
    return refuse_cell(start, i,
                       from[i] & EITHER ? "? belongs in the target only"
                                        : "a toy stands where the target has a wall");
}

/* ---- Boards that agree only because both were misread alike ---- */

/* Where no empty cell is drawn, blanks may have been meant for them. */
static toyshift_status check_empty_cells(const ts_drawing *start, const ts_drawing *target) {
    const ts_drawing *boards[] = {start, target};
    for (int i = 0; i < 2; i++) {
        const ts_sheet *sheet = boards[i]->sheet;
        const int64_t line = top_of(boards[i]).line;
        const bool uneven = sheet->uneven_line >= line && !start->beside;
        if ((sheet->saw_blank_row || uneven) &&
            !memchr(cells_of(start), TS_A_CELL, size_of(start)) &&
            !memchr(cells_of(target), TS_A_CELL, size_of(target)))
            return TS_REFUSE(sheet, uneven ? sheet->uneven_line : line,
                             "no cell is empty, but %s could stand for some; write 0 for an "
                             "empty cell",
                             uneven ? "spaces" : "blank or dashed rows");
    }
    return TOYSHIFT_OK;
}

/* Where no toy is drawn, the toys may be in a symbol that was read as a wall, or skipped. */
static toyshift_status check_toyless(const ts_drawing *start, const ts_drawing *target) {
    TS_TRY(ts_check_lookalike(start->sheet));
    TS_TRY(ts_check_lookalike(target->sheet));
    const ts_symbol *from = cells_of(start), *to = cells_of(target);
    size_t i = 0;
    while (i < size_of(start) && from[i] == to[i])
        i++;
    if (i == size_of(start) || start->sheet->legend.named_flags & WALL)
        return TOYSHIFT_OK;
    const ts_drawing *board = from[i] & WALL ? start : target;
    const toyshift_status status =
        refuse_cell(board, i, "there is no toy, but this wall, # or @, is on one board only");
    return ts_with_hint(board->sheet->source, status, "symbols", "can make it a toy, as in toy=#");
}

/* ---- Cells ---- */

/* Returns the flags of all the cells together, with TS_A_CELL if any two clash. */
static uint8_t merge(const ts_symbol *restrict from, const ts_symbol *restrict to, size_t count,
                     uint8_t *restrict cells) {
    uint8_t seen = 0, clashes = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t open =
            (uint8_t)((from[i] & TOY) | (to[i] & TOY) * TOYSHIFT_TARGET | (to[i] & EITHER));
        cells[i] = (from[i] | to[i]) & WALL ? WALL : open;
        seen |= cells[i];
        clashes |= clash(from[i], to[i]);
    }
    return clashes ? TS_A_CELL : seen;
}

static toyshift_status make_room(ts_composer *composer, const ts_drawing *board,
                                 toyshift_puzzle *puzzle) {
    if (size_of(board) > composer->cells.size)
        TS_TRY(ts_reserve(board->sheet->source->env, &composer->cells, size_of(board)));
    *puzzle = (toyshift_puzzle){board->height, board->width, composer->cells.data, NULL};
    return TOYSHIFT_OK;
}

toyshift_status ts_compose_puzzle(ts_composer *composer, const ts_drawing *start,
                                  const ts_drawing *target, toyshift_puzzle *puzzle) {
    TS_TRY(make_room(composer, start, puzzle));
    uint8_t *cells = composer->cells.data;
    const ts_symbol *symbols = cells_of(start);
    const size_t size = size_of(start);
    if (!target->sheet) {
        for (size_t i = 0; i < size; i++)
            cells[i] = symbols[i] ^ TS_A_CELL;
        TS_TRY(ts_check_lookalike(start->sheet));
        return check_empty_cells(start, start);
    }
    TS_TRY(check_agreement(start, target));
    TS_TRY(check_empty_cells(start, target));
    const uint8_t seen = merge(symbols, cells_of(target), size, cells);
    if (seen & TS_A_CELL)
        return refuse_clash(start, target);
    composer->saw_toy |= (seen & ~WALL) != 0;
    return composer->saw_toy ? TOYSHIFT_OK : check_toyless(start, target);
}

toyshift_status ts_compose_traps(ts_composer *composer, const ts_drawing *board,
                                 toyshift_puzzle *mask) {
    TS_TRY(make_room(composer, board, mask));
    uint8_t *cells = composer->cells.data;
    const ts_symbol *symbols = cells_of(board);
    for (size_t i = 0; i < size_of(board); i++) {
        if (symbols[i] & ~(TS_A_CELL | TOY))
            return refuse_cell(board, i, "a mask has only 1 for a trap and 0 for none");
        cells[i] = symbols[i] & TOY ? 0 : TOYSHIFT_NO_TRAP;
    }
    return TOYSHIFT_OK;
}
