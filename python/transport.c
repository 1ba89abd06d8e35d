/* An engine's calls for several toys in a cell. */
#include "engine.h"

/* Whether the buffer is an aligned array of just so many items. */
static bool holds(const Py_buffer *buffer, int64_t count, size_t item) {
    return buffer->len == count * (int64_t)item && (uintptr_t)buffer->buf % item == 0;
}

PyObject *engine_transport(engine *self, PyObject *args) {
    int rows = 0, cols = 0, spare = 0;
    Py_buffer start, target, walls;
    PyObject *progress = NULL;
    if (!PyArg_ParseTuple(args, "iiy*y*z*p|O&", &rows, &cols, &start, &target, &walls, &spare,
                          to_progress, &progress))
        return NULL;
    const int64_t size = (int64_t)rows * cols;
    const toyshift_counts counts = {rows, cols, start.buf, target.buf, walls.buf};
    bool solved = false;
    toyshift_set_option(self->solver, TOYSHIFT_SPARE, spare);
    if (size >= 0 && size <= TOYSHIFT_MAX_CELLS && holds(&start, size, sizeof(int64_t)) &&
        holds(&target, size, sizeof(int64_t)) && (!walls.buf || holds(&walls, size, 1)))
        solved = end_call(self, toyshift_transport(begin_call(self, progress), &counts));
    else
        PyErr_SetString(PyExc_ValueError, "the arrays do not fit the shape");
    PyBuffer_Release(&start);
    PyBuffer_Release(&target);
    PyBuffer_Release(&walls);
    return solved ? PyLong_FromLongLong(toyshift_solver_result(self->solver)->moves) : NULL;
}

PyObject *engine_flow(engine *self, PyObject *unused) {
    (void)unused;
    const toyshift_result *result = toyshift_solver_result(self->solver);
    if (!result || !result->down)
        return PyErr_Format(PyExc_RuntimeError, "no counts have been solved");
    const int64_t size = (int64_t)sizeof(int64_t) * result->rows * result->cols;
    return Py_BuildValue("NN", new_bytes_or_none(result->down, size),
                         new_bytes_or_none(result->right, size));
}
