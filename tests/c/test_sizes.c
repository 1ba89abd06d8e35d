/* Sizes that pass 32 bits are asked for in full or refused, and never wrap. */
#include "support.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Gives blocks below 1 GB, and notes the largest that it is asked for. */
static void *resize_if_small(void *context, void *block, size_t size) {
    size_t *largest = context;
    *largest = size > *largest ? size : *largest;
    if (size)
        return size < 1 << 30 ? realloc(block, size) : NULL;
    free(block);
    return NULL;
}

typedef toyshift_status request(ts_env *env, ts_buffer *buffer, uint64_t size);

static void assert_refused(request *ask, uint64_t size) {
    size_t largest = 0;
    ts_env *env = ts_handle_new(&(toyshift_allocator){resize_if_small, &largest}, sizeof *env);
    ts_buffer buffer = {0};
    assert_ok(ask(env, &buffer, 4096));
    largest = 0;
    assert_int_equal(ask(env, &buffer, size), TOYSHIFT_NO_MEMORY);
    assert_true(largest == 0 || largest >= size);
    assert_true(largest <= PTRDIFF_MAX);
    assert_true(strtoull(strchr(env->message, '(') + 1, NULL, 10) >= size);
    ts_release(env, &buffer);
    ts_handle_free(env);
}

static toyshift_status open_one_array(ts_env *env, ts_buffer *buffer, uint64_t size) {
    ts_arena arena = {0};
    assert_null(TS_TAKE(&arena, (int32_t)(size / sizeof(int64_t)), int64_t));
    return ts_arena_open(env, buffer, &arena);
}

static toyshift_status open_many_arrays(ts_env *env, ts_buffer *buffer, uint64_t size) {
    ts_arena arena = {0};
    for (int i = 0; i < 8; i++)
        assert_null(TS_TAKE(&arena, (int32_t)(size / 8), char));
    return ts_arena_open(env, buffer, &arena);
}

static void no_request_wraps(void **state) {
    (void)state;
    static request *const requests[] = {ts_reserve, ts_grow, open_one_array, open_many_arrays};
    const uint64_t wrap = UINT64_C(1) << 32;
    /* Half as much again as the second passes 32 bits, and so does the third once it is aligned. */
    const uint64_t sizes[] = {wrap / 2, wrap / 24 * 16 + 16, wrap - 8, wrap, wrap + 1024};
    for (size_t i = 0; i < COUNT(requests); i++)
        for (size_t j = 0; j < COUNT(sizes); j++)
            assert_refused(requests[i], sizes[j]);
}

/* Its arena is past 2^32 bytes, by so little that a wrapped size would be granted. */
static void tweezers_on_a_long_line_run_out_of_memory(void **state) {
    (void)state;
    enum { LENGTH = 14400000 };
    if (sizeof(size_t) > 4)
        skip();
    size_t largest = 0;
    toyshift_solver *solver = toyshift_solver_new(&(toyshift_allocator){resize_if_small, &largest});
    uint8_t *cells = test_calloc(LENGTH, 1);
    cells[0] = TOYSHIFT_START;
    cells[LENGTH - 1] = TOYSHIFT_TARGET;
    assert_int_equal(solved(solver, &(toyshift_puzzle){1, LENGTH, cells})->moves, LENGTH - 1);
    assert_ok(toyshift_set_option(solver, TOYSHIFT_MINIMIZE, TOYSHIFT_AIM_TIME));
    assert_int_equal(toyshift_plan(solver, TOYSHIFT_TWEEZERS), TOYSHIFT_NO_MEMORY);
    test_free(cells);
    toyshift_solver_free(solver);
}

/* The x87 keeps more bits than a double has, which breaks near ties in another way. */
static void doubles_have_no_excess_precision(void **state) {
    (void)state;
    assert_int_equal(FLT_EVAL_METHOD, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_request_wraps),
        cmocka_unit_test(tweezers_on_a_long_line_run_out_of_memory),
        cmocka_unit_test(doubles_have_no_excess_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
