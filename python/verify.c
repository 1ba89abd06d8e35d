/* Verifying a plan that Python holds, or one in text. */
#include "engine.h"

static PyObject *new_settings(const toyshift_report *report) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < report->setting_count; i++) {
        PyObject *setting =
            Py_BuildValue("ss", report->settings[i].option, report->settings[i].value);
        if (!setting || PyList_Append(list, setting) < 0)
            Py_CLEAR(list);
        Py_XDECREF(setting);
    }
    return list;
}

static PyObject *report_tuple(const toyshift_report *report) {
    return Py_BuildValue("ssNNLzN", report->word, report->message, new_hint(report->hint),
                         new_settings(report), (long long)report->step,
                         toyshift_kind_name(report->kind),
                         report->summary ? new_counts(report->summary) : PyDict_New());
}

PyObject *engine_verify(engine *self, PyObject *args) {
    toyshift_puzzle puzzle;
    held_plan plan;
    int lanes = 0;
    PyObject *progress = NULL;
    if (!PyArg_ParseTuple(args, "O&pO&O&", to_puzzle, &puzzle, &lanes, to_held_plan, &plan,
                          to_progress, &progress))
        return NULL;
    const int64_t rows = puzzle.rows, cols = puzzle.cols;
    if (plan.claim.heights &&
        plan.height_count != (lanes ? (2 * rows - 1) * (2 * cols - 1) : rows * cols))
        return PyErr_Format(PyExc_ValueError, "the certificate needs one height for each cell");
    const toyshift_report *report = NULL;
    const toyshift_status status =
        toyshift_verify_proof(begin_call(self, progress), &puzzle, &plan.claim, &plan.outline.proof,
                              plan.outline.rounds_at_least, &report);
    return end_call(self, status) ? report_tuple(report) : NULL;
}

PyObject *engine_verify_text(engine *self, PyObject *args) {
    toyshift_puzzle puzzle;
    text_source source = {.name = "plan", .call = &self->call};
    PyObject *progress = NULL;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_puzzle, &puzzle, to_bytes, &source.text, to_progress,
                          &progress))
        return NULL;
    toyshift_reader *reader = open_text(&source);
    if (!reader)
        return PyErr_NoMemory();
    const toyshift_report *report = NULL;
    const toyshift_status status =
        toyshift_verify_text(begin_call(self, progress), &puzzle, reader, 1, &report);
    toyshift_reader_free(reader);
    return end_call(self, status) ? report_tuple(report) : NULL;
}
