/* Verifying a plan, given as the arrays of plans.c or as text. */
#include "engine.h"

#include <string.h>

typedef struct {
    byte_span pairs, ends;
    int64_t taken; /* pairs */
    bool tweezers;
} step_arrays;

static bool take_pairs(step_arrays *arrays, const void **pairs, size_t *count) {
    int64_t end = 0;
    if (arrays->ends.size < (Py_ssize_t)sizeof end)
        return false;
    memcpy(&end, arrays->ends.bytes, sizeof end);
    if (end < arrays->taken || end > arrays->pairs.size / (Py_ssize_t)sizeof(toyshift_cell))
        return false;
    *pairs = arrays->pairs.bytes + (size_t)arrays->taken * sizeof(toyshift_cell);
    *count = (size_t)(end - arrays->taken);
    arrays->taken = end;
    arrays->ends.bytes += sizeof end;
    arrays->ends.size -= (Py_ssize_t)sizeof end;
    return true;
}

static toyshift_status next_array_step(void *context, toyshift_step *step) {
    step_arrays *arrays = context;
    const void *first = NULL, *second = NULL;
    size_t count = 0, second_count = 0;
    if (arrays->ends.size == 0)
        return TOYSHIFT_END;
    if (!take_pairs(arrays, &first, &count) ||
        (arrays->tweezers && !take_pairs(arrays, &second, &second_count)))
        return TOYSHIFT_INVALID;
    *step = arrays->tweezers ? (toyshift_step){NULL, 0, first, second, count, second_count}
                             : (toyshift_step){.cells = first, .cell_count = count};
    return TOYSHIFT_OK;
}

static PyObject *report_tuple(const toyshift_report *report) {
    return Py_BuildValue("ssNLN", report->word, report->message, new_hint(report->hint),
                         (long long)report->step,
                         report->summary ? new_counts(report->summary) : PyDict_New());
}

PyObject *engine_verify(engine *self, PyObject *args) {
    toyshift_puzzle puzzle;
    step_arrays arrays = {0};
    long long moves = 0;
    int kind = 0;
    byte_span heights;
    if (!PyArg_ParseTuple(args, "O&LiO&O&O&", to_puzzle, &puzzle, &moves, &kind, to_bytes,
                          &arrays.pairs, to_bytes, &arrays.ends, to_bytes_or_none, &heights))
        return NULL;
    if (heights.bytes && heights.size != (Py_ssize_t)sizeof(int32_t) * puzzle.rows * puzzle.cols)
        return PyErr_Format(PyExc_ValueError, "the certificate needs one height for each cell");
    arrays.tweezers = kind == TOYSHIFT_TWEEZERS;
    const toyshift_claim claim = {moves, (toyshift_kind)kind, next_array_step, &arrays,
                                  (const void *)heights.bytes};
    const toyshift_report *report = NULL;
    return end_call(self, toyshift_verify(begin_call(self, NULL), &puzzle, &claim, &report))
               ? report_tuple(report)
               : NULL;
}

PyObject *engine_verify_text(engine *self, PyObject *args) {
    toyshift_puzzle puzzle;
    text_source source = {.name = "plan", .call = &self->call};
    if (!PyArg_ParseTuple(args, "O&O&", to_puzzle, &puzzle, to_bytes, &source.text))
        return NULL;
    toyshift_reader *reader = open_text(&source);
    if (!reader)
        return PyErr_NoMemory();
    const toyshift_report *report = NULL;
    const toyshift_status status =
        toyshift_verify_text(begin_call(self, NULL), &puzzle, reader, 1, &report);
    toyshift_reader_free(reader);
    return end_call(self, status) ? report_tuple(report) : NULL;
}
