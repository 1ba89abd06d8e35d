#include "input/movingai.h"

#include "board/board.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static ts_span take_field(ts_span *line) {
    *line = ts_trim(*line);
    ts_span field = {line->at, line->at};
    while (field.end < line->end && !ts_is_space(*field.end))
        field.end++;
    line->at = field.end;
    return field;
}

static ts_span take_last_field(ts_span *line) {
    *line = ts_trim(*line);
    ts_span field = {line->end, line->end};
    while (field.at > line->at && !ts_is_space(field.at[-1]))
        field.at--;
    line->end = field.at;
    return field;
}

static toyshift_status next_filled_line(ts_source *source, ts_span *line) {
    do
        TS_TRY(ts_next_line(source, line));
    while (ts_trim(*line).at == line->end);
    return TOYSHIFT_OK;
}

/* ---- Maps ---- */

static toyshift_status read_map_header(ts_source *map, toyshift_puzzle *puzzle) {
    int64_t height = -1, width = -1;
    for (;;) {
        ts_span line;
        toyshift_status status = next_filled_line(map, &line);
        if (status == TOYSHIFT_END)
            return ts_fail_at(map, 0, 0, "this is not a Moving AI map: it has no line 'map'");
        TS_TRY(status);
        const ts_span key = take_field(&line), value = ts_trim(line);
        if (ts_span_is(key, "map") && value.at == value.end)
            break;
        int64_t *side = ts_span_is(key, "height")  ? &height
                        : ts_span_is(key, "width") ? &width
                                                   : NULL;
        if (!side && !ts_span_is(key, "type"))
            return ts_fail_at(map, map->line, 1, "expected type, height, width or map, not %s",
                              ts_quoted(key).text);
        if (side && (*side >= 0 || !ts_span_number(value, side)))
            return ts_fail_at(map, map->line, 1, "%s must be given once, as a whole number",
                              ts_quoted(key).text);
    }
    if (height < 0 || width < 0)
        return ts_fail_at(map, map->line, 0, "the %s is missing", height < 0 ? "height" : "width");
    toyshift_status status = ts_check_shape(map->env, height, width);
    if (status != TOYSHIFT_OK)
        return ts_locate(map, map->line, 0, status);
    *puzzle = (toyshift_puzzle){.rows = (int32_t)height, .cols = (int32_t)width};
    return TOYSHIFT_OK;
}

static toyshift_status read_map_row(ts_source *map, ts_span line, int32_t cols, uint8_t *cells) {
    const ts_span row = ts_trim(line);
    for (const uint8_t *c = row.at; c < row.end && c - row.at < cols; c++) {
        bool open = *c == '.' || *c == 'G' || *c == 'S' || *c == 'E';
        if (!open && *c != '@' && *c != 'O' && *c != 'T' && *c != 'W')
            return ts_fail_at(map, map->line, c - line.at + 1,
                              "%s is not a map cell: expected one of .GSE@OTW",
                              ts_quoted((ts_span){c, c + 1}).text);
        *cells++ = open ? 0 : TOYSHIFT_WALL;
    }
    if (row.end - row.at != cols)
        return ts_fail_at(map, map->line, 0, "this row has %td cells, but the width is %d",
                          row.end - row.at, cols);
    return TOYSHIFT_OK;
}

/* Memory grows with the rows that are there, whatever the header claims. */
static toyshift_status read_map(ts_buffer *cells, ts_source *map, toyshift_puzzle *puzzle) {
    TS_TRY(read_map_header(map, puzzle));
    const size_t cols = (size_t)puzzle->cols;
    for (int32_t row = 0;; row++) {
        ts_span line;
        toyshift_status status = next_filled_line(map, &line);
        if (status == TOYSHIFT_END)
            return row == puzzle->rows
                       ? TOYSHIFT_OK
                       : ts_fail_at(map, map->line, 0, "the map has %d row%s, but the height is %d",
                                    row, ts_plural(row), puzzle->rows);
        TS_TRY(status);
        if (row == puzzle->rows)
            return ts_fail_at(map, map->line, 0, "the map has more rows than its height of %d",
                              row);
        const size_t length = (size_t)(line.end - line.at), done = (size_t)row * cols;
        TS_TRY(ts_grow(map->env, cells, done + (length < cols ? length : cols)));
        TS_TRY(read_map_row(map, line, puzzle->cols, (uint8_t *)cells->data + done));
    }
}

/* ---- Scenarios ---- */

enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, NUMBER_FIELDS };

/* Whether an agent's line ends in a length, which some solvers' files leave out. */
static bool has_length(ts_span line) {
    take_field(&line);
    take_field(&line);
    for (int i = 0; i < NUMBER_FIELDS; i++)
        take_last_field(&line);
    return ts_span_number(take_last_field(&line), &(int64_t){0});
}

/* Fields are counted from the end, because a map's name may hold spaces. */
static toyshift_status read_agent_fields(ts_source *source, ts_span line, bool with_length,
                                         ts_span *map_name, int64_t numbers[NUMBER_FIELDS]) {
    static const char *const names[] = {"width",   "height", "start x",
                                        "start y", "goal x", "goal y"};
    const uint8_t *first = line.at;
    const bool as_the_first = with_length || !has_length(line);
    ts_span fields[NUMBER_FIELDS];
    take_field(&line);
    if (with_length)
        take_last_field(&line);
    for (int i = NUMBER_FIELDS; i-- > 0;)
        fields[i] = take_last_field(&line);
    *map_name = ts_trim(line);
    if (map_name->at == map_name->end || !as_the_first)
        return ts_fail_at(source, source->line, 0,
                          "expected 9 fields: bucket, map, width, height, start x and y, goal x "
                          "and y, and a length, which only all of the agents may leave out");
    for (int i = 0; i < NUMBER_FIELDS; i++)
        if (!ts_span_number(fields[i], &numbers[i]))
            return ts_fail_at(source, source->line, fields[i].at - first + 1,
                              "the %s must be a whole number from 0, not %s", names[i],
                              ts_quoted(fields[i]).text);
    return TOYSHIFT_OK;
}

static ts_span without_folders(ts_span path) {
    for (const uint8_t *c = path.at; c < path.end; c++)
        if (*c == '/' || *c == '\\')
            path.at = c + 1;
    return path;
}

static ts_span without_extension(ts_span name) {
    const uint8_t *dot = name.end;
    while (dot > name.at && *--dot != '.') {
    }
    return dot > name.at ? (ts_span){name.at, dot} : name;
}

/* One name is plain text and the other UTF-8. Case is ignored, as many file systems do. */
static bool is_same_name(ts_span plain, ts_span name) {
    while (name.at < name.end) {
        const int c = ts_plain_form(ts_take_character(&name.at, name.end));
        if (c != TS_NO_WIDTH && (plain.at == plain.end || (*plain.at++ | 32) != (c | 32)))
            return false;
    }
    return plain.at == plain.end;
}

/* Maps of one size often differ only in their walls, so the wrong one may well be solved. A name
 * with no extension, such as that of a pipe, says nothing. */
static void check_map_name(ts_scenario *memory, ts_source *map, const ts_source *scenario,
                           ts_span named) {
    const uint8_t *path = (const uint8_t *)(map->name ? map->name : "");
    const ts_span file = without_folders((ts_span){path, path + strlen((const char *)path)});
    const ts_span stem = without_extension(file);
    named = without_folders(named);
    if (stem.end == file.end || is_same_name(named, stem) ||
        is_same_name(without_extension(named), stem))
        return;
    snprintf(memory->message, sizeof memory->message, "this agent is for the map %s, not %.200s",
             ts_quoted(named).text, (const char *)file.at);
    map->warning = (toyshift_error){memory->message, scenario->name, scenario->line};
}

static toyshift_status place_flag(ts_source *source, const toyshift_puzzle *puzzle, uint8_t *cells,
                                  int64_t x, int64_t y, uint8_t flag) {
    uint8_t *cell = x < puzzle->cols && y < puzzle->rows ? &cells[y * puzzle->cols + x] : NULL;
    if (cell && !(*cell & (TOYSHIFT_WALL | flag))) {
        *cell |= flag;
        return TOYSHIFT_OK;
    }
    return ts_fail_at(source, source->line, 0, "the %s (x %" PRId64 ", y %" PRId64 ") %s",
                      flag == TOYSHIFT_START ? "start" : "goal", x, y,
                      !cell                   ? "is off the map"
                      : *cell & TOYSHIFT_WALL ? "is on a wall"
                                              : "repeats that of an earlier agent");
}

toyshift_status ts_read_scenario(ts_scenario *memory, ts_source *map, ts_source *scenario,
                                 int64_t agents, toyshift_puzzle *puzzle) {
    TS_TRY(read_map(&memory->cells, map, puzzle));
    uint8_t *cells = memory->cells.data;
    ts_span line;
    toyshift_status status = next_filled_line(scenario, &line);
    if (status == TOYSHIFT_END)
        return ts_fail_at(scenario, 0, 0, "this scenario is empty");
    TS_TRY(status);
    if (ts_span_is(take_field(&(ts_span){line.at, line.end}), "version"))
        status = next_filled_line(scenario, &line);

    const bool with_length = status == TOYSHIFT_OK && has_length(line);
    int64_t count = 0;
    while (count != agents && status == TOYSHIFT_OK) {
        int64_t n[NUMBER_FIELDS] = {0};
        ts_span map_name;
        TS_TRY(read_agent_fields(scenario, line, with_length, &map_name, n));
        if (!map->warning.message)
            check_map_name(memory, map, scenario, map_name);
        if ((n[WIDTH] || n[HEIGHT]) && (n[WIDTH] != puzzle->cols || n[HEIGHT] != puzzle->rows))
            return ts_fail_at(scenario, scenario->line, 0,
                              "this agent is for a map of width %" PRId64 " and height %" PRId64
                              ", but the map has width %d and height %d",
                              n[WIDTH], n[HEIGHT], puzzle->cols, puzzle->rows);
        TS_TRY(place_flag(scenario, puzzle, cells, n[START_X], n[START_Y], TOYSHIFT_START));
        TS_TRY(place_flag(scenario, puzzle, cells, n[GOAL_X], n[GOAL_Y], TOYSHIFT_TARGET));
        TS_TRY(ts_grow(map->env, &memory->toys, (size_t)(count + 1) * sizeof(toyshift_cell)));
        toyshift_cell *toys = memory->toys.data;
        toys[count] = (toyshift_cell){(int32_t)n[START_Y], (int32_t)n[START_X]};
        if (++count != agents)
            status = next_filled_line(scenario, &line);
    }
    if (status != TOYSHIFT_END)
        TS_TRY(status);
    if (count < agents)
        return ts_fail_at(scenario, 0, 0,
                          "%" PRId64 " agents were asked for, but the scenario has %" PRId64,
                          agents, count);
    puzzle->cells = cells;
    puzzle->toys = memory->toys.data;
    return TOYSHIFT_OK;
}
