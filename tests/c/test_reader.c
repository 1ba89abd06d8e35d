/* The reader's calls for symbols, traps and warnings. The grammar is tested through the command. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

static toyshift_reader *reader_of(const char *name, text *file, const char *string,
                                  const toyshift_allocator *allocator) {
    set_text(file, string);
    return toyshift_reader_new(name, read_text, file, allocator);
}

static text files[2];

static void a_mask_has_a_flag_where_there_is_no_trap(void **state) {
    (void)state;
    toyshift_reader *reader = reader_of("mask", files, "2 3\n101\n.10\n", NULL);
    toyshift_puzzle mask;
    assert_ok(toyshift_read_traps(reader, &mask));
    enum { NONE = TOYSHIFT_NO_TRAP };
    assert_true(mask.rows == 2 && mask.cols == 3 && !mask.toys);
    assert_memory_equal(mask.cells, ((uint8_t[]){0, NONE, 0, NONE, 0, NONE}), 6);
    toyshift_reader_free(reader);
}

static void memory_is_read_up_to_its_size(void **state) {
    (void)state;
    enum { WIDTH = 50000 }; /* more than one read's worth */
    static char bytes[2 * WIDTH + 3];
    memset(bytes, '0', sizeof bytes);
    bytes[0] = bytes[2 * WIDTH + 1] = '1';
    bytes[WIDTH] = bytes[WIDTH + 1] = '\n';
    toyshift_reader *reader = toyshift_reader_from_memory("bytes", bytes, sizeof bytes - 1, NULL);
    toyshift_puzzle puzzle;
    assert_ok(toyshift_read_puzzle(reader, NULL, &puzzle));
    assert_true(puzzle.rows == 1 && puzzle.cols == WIDTH);
    assert_true(puzzle.cells[0] == TOYSHIFT_START && puzzle.cells[WIDTH - 1] == TOYSHIFT_TARGET);
    toyshift_reader_free(reader);

    reader = toyshift_reader_from_memory("nothing", NULL, 0, NULL);
    assert_int_equal(toyshift_read_next(reader, NULL, &puzzle), TOYSHIFT_END);
    toyshift_reader_free(reader);
}

static void lines_come_as_plain_text(void **state) {
    (void)state;
    toyshift_reader *reader = reader_of("text", files, "\xef\xbb\xbf 1\xc2\xa0#\r\n\r\nend", NULL);
    const char *const lines[] = {" 1 #", "", "end"}, *line = NULL;
    size_t size = 0;
    for (size_t i = 0; i < COUNT(lines); i++) {
        assert_ok(toyshift_read_line(reader, &line, &size));
        assert_int_equal(size, strlen(lines[i]));
        assert_memory_equal(line, lines[i], size);
    }
    assert_int_equal(toyshift_read_line(reader, &line, &size), TOYSHIFT_END);
    toyshift_reader_free(reader);
}

static void symbols_come_before_the_first_read(void **state) {
    (void)state;
    toyshift_reader *reader = reader_of("text", files, "10\n\n01\n\nX0\n\n0X\n", NULL);
    toyshift_puzzle puzzle;
    assert_ok(toyshift_read_next(reader, NULL, &puzzle));
    assert_int_equal(toyshift_reader_set_symbols(reader, "toy=X"), TOYSHIFT_INVALID);
    assert_non_null(strstr(toyshift_reader_error(reader)->message, "before the first read"));
    toyshift_reader_free(reader);
}

static void named_tokens_are_listed_with_their_flags(void **state) {
    (void)state;
    toyshift_reader *reader = toyshift_reader_from_memory("text", NULL, 0, NULL);
    assert_ok(toyshift_reader_set_symbols(reader, "toy=255, empty = no,target=255"));
    uint8_t flags = 0;
    assert_string_equal(toyshift_reader_symbol(reader, 0, &flags), "255");
    assert_int_equal(flags, TOYSHIFT_START | TOYSHIFT_TARGET);
    assert_string_equal(toyshift_reader_symbol(reader, 1, &flags), "no");
    assert_int_equal(flags, 0);
    assert_null(toyshift_reader_symbol(reader, 2, &flags));
    assert_null(toyshift_reader_symbol(reader, -1, &flags));
    toyshift_reader_free(reader);
}

static void nothing_is_read_in_symbols_that_were_refused(void **state) {
    (void)state;
    const char *const symbols[] = {"empty=1,toy", "", NULL};
    for (size_t i = 0; i < COUNT(symbols); i++) {
        toyshift_reader *reader = reader_of("text", files, "10\n\n01\n", NULL);
        toyshift_puzzle puzzle;
        assert_int_equal(toyshift_reader_set_symbols(reader, symbols[i]), TOYSHIFT_INVALID);
        assert_int_equal(toyshift_read_puzzle(reader, NULL, &puzzle), TOYSHIFT_INVALID);
        assert_non_null(strstr(toyshift_reader_error(reader)->message, "symbols"));
        toyshift_reader_free(reader);
    }
}

static void options_are_named_only_in_hints(void **state) {
    (void)state;
    const char *const cases[][2] = {{"1\n\n1\n\n1\n\n1\n", "batch"}, {"1x\n\nx1\n", "symbols"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        toyshift_reader *reader = reader_of("text", files, cases[i][0], NULL);
        toyshift_puzzle puzzle;
        assert_int_equal(toyshift_read_puzzle(reader, NULL, &puzzle), TOYSHIFT_INVALID);
        assert_null(strstr(toyshift_reader_error(reader)->message, "--"));
        assert_string_equal(toyshift_reader_error(reader)->hint.option, cases[i][1]);
        toyshift_reader_free(reader);
    }
}

static void a_warning_is_about_the_last_read(void **state) {
    (void)state;
    const char *const names[] = {"shed.map", "maps/h\xc3\xb6he.map", NULL};
    for (size_t i = 0; i < COUNT(names); i++) {
        toyshift_reader *map = reader_of(names[i], &files[0], "height 1\nwidth 2\nmap\n..\n", NULL);
        toyshift_reader *scenario =
            reader_of("agents", &files[1], "version 1\n0 h\xc3\xb6he.map 2 1 0 0 1 0 1\n", NULL);
        toyshift_puzzle puzzle;
        assert_ok(toyshift_read_scenario(map, scenario, -1, &puzzle));
        toyshift_reader_free(scenario);
        const toyshift_error *warning = toyshift_reader_warning(map);
        assert_int_equal(warning != NULL, i == 0);
        assert_true(!warning || (warning->line == 2 && strcmp(warning->file, "agents") == 0));
        assert_int_equal(toyshift_read_next(map, NULL, &puzzle), TOYSHIFT_END);
        assert_null(toyshift_reader_warning(map));
        toyshift_reader_free(map);
    }
}

static void *resize_until(void *context, void *block, size_t size) {
    int *allowed = context;
    if (size > 0)
        return (*allowed)-- > 0 ? realloc(block, size) : NULL;
    free(block);
    return NULL;
}

static void every_allocation_of_a_layout_can_fail(void **state) {
    (void)state;
    const char *const layouts[] = {
        "2\n7 10\n"
        "X000000000\n0000000000\n0000000000\n0000000000\n0000000000\n0000000000\n0000000000\n"
        "0000000000\n0000000000\n0000000000\n0000000000\n0000000000\n0000000000\n0X00000000\n"
        "1 2\nX0 0X\nOutput\n1\n",
        "101\n"};
    for (size_t i = 0; i < COUNT(layouts); i++) {
        toyshift_status status = TOYSHIFT_NO_MEMORY;
        for (int most = 1; status == TOYSHIFT_NO_MEMORY; most++) {
            int allowed = most;
            toyshift_reader *reader =
                reader_of("text", files, layouts[i], &(toyshift_allocator){resize_until, &allowed});
            assert_ok(toyshift_reader_set_symbols(reader, "toy=X"));
            toyshift_puzzle puzzle;
            do
                status = i ? toyshift_read_traps(reader, &puzzle)
                           : toyshift_read_next(reader, NULL, &puzzle);
            while (status == TOYSHIFT_OK && i == 0);
            assert_int_equal(status, allowed < 0 ? TOYSHIFT_NO_MEMORY
                                     : i         ? TOYSHIFT_OK
                                                 : TOYSHIFT_END);
            toyshift_reader_free(reader);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_has_a_flag_where_there_is_no_trap),
        cmocka_unit_test(memory_is_read_up_to_its_size),
        cmocka_unit_test(lines_come_as_plain_text),
        cmocka_unit_test(symbols_come_before_the_first_read),
        cmocka_unit_test(named_tokens_are_listed_with_their_flags),
        cmocka_unit_test(nothing_is_read_in_symbols_that_were_refused),
        cmocka_unit_test(options_are_named_only_in_hints),
        cmocka_unit_test(a_warning_is_about_the_last_read),
        cmocka_unit_test(every_allocation_of_a_layout_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
