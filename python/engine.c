/* An engine's life, its options, and solving. */
#include "engine.h"

static PyObject *engine_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    engine *self = (engine *)PyType_GenericNew(type, args, keywords);
    if (!self)
        return NULL;
    self->solver = toyshift_solver_new(NULL);
    if (!self->solver) {
        Py_DECREF(self);
        return PyErr_NoMemory();
    }
    toyshift_set_progress(self->solver, visit_python, &self->call);
    return (PyObject *)self;
}

static void engine_dealloc(engine *self) {
    PyTypeObject *type = Py_TYPE((PyObject *)self);
    toyshift_solver_free(self->solver);
    PyObject_Free(self);
    Py_DECREF(type);
}

toyshift_solver *begin_call(engine *self, PyObject *progress) {
    self->call = (call){.progress = progress == Py_None ? NULL : progress};
    leave_python(&self->call);
    return self->solver;
}

bool end_call(engine *self, toyshift_status status) {
    enter_python(&self->call);
    if (status != TOYSHIFT_OK)
        raise_failure(status, toyshift_solver_error(self->solver));
    return status == TOYSHIFT_OK;
}

static toyshift_status set_option(engine *self, toyshift_option option, PyObject *value) {
    return PyFloat_Check(value)
               ? toyshift_set_real_option(self->solver, option, PyFloat_AsDouble(value))
               : toyshift_set_option(self->solver, option, PyLong_AsLongLong(value));
}

/* Sets the options that a dict has by number, and resets all others. */
static PyObject *engine_configure(engine *self, PyObject *args) {
    PyObject *values = NULL, *number = NULL, *value = NULL;
    if (!PyArg_ParseTuple(args, "O!", &PyDict_Type, &values))
        return NULL;
    toyshift_reset_options(self->solver);
    for (Py_ssize_t at = 0; PyDict_Next(values, &at, &number, &value);) {
        const toyshift_status status =
            set_option(self, (toyshift_option)PyLong_AsLong(number), value);
        if (status != TOYSHIFT_OK || PyErr_Occurred())
            return raise_failure(status, toyshift_solver_error(self->solver));
    }
    return new_none();
}

static PyObject *engine_implied_kind(engine *self, PyObject *args) {
    int format = 0;
    if (!PyArg_ParseTuple(args, "i", &format))
        return NULL;
    return Py_BuildValue(
        "z", toyshift_kind_name(toyshift_implied_kind(self->solver, (toyshift_format)format)));
}

/* ---- Solving ---- */

/* Takes a Task of _task.py, and the progress. Parsing a format string would add a tenth to the
 * time of a 4x4 puzzle, so the arguments are unpacked by hand. */
static PyObject *engine_solve(engine *self, PyObject *args) {
    static const toyshift_option switches[] = {TOYSHIFT_SPARE, TOYSHIFT_METHOD, TOYSHIFT_TRAPS,
                                               TOYSHIFT_LANES};
    PyObject *task = NULL, *progress = NULL;
    if (!PyArg_UnpackTuple(args, "solve", 2, 2, &task, &progress) ||
        !to_progress(progress, &progress))
        return NULL;
    for (int i = 0; i < 4; i++) {
        PyObject *value = PyTuple_GetItem(task, 1 + i);
        const int on = value ? PyObject_IsTrue(value) : -1;
        if (on < 0)
            return NULL;
        toyshift_set_option(self->solver, switches[i], on); /* the method 1 is TOYSHIFT_BFS */
    }
    toyshift_puzzle puzzle;
    if (!to_puzzle(PyTuple_GetItem(task, 0), &puzzle))
        return NULL;
    if (!end_call(self, toyshift_solve(begin_call(self, progress), &puzzle)))
        return NULL;
    return PyLong_FromLongLong(toyshift_solver_result(self->solver)->moves);
}

static PyObject *engine_fault(engine *self, PyObject *unused) {
    (void)unused;
    const toyshift_result *result = toyshift_solver_result(self->solver);
    if (!result || !result->region)
        return PyErr_Format(PyExc_RuntimeError, "no puzzle was found impossible");
    const toyshift_region *region = result->region;
    return Py_BuildValue("s((ii)LLL)N", result->reason, region->cell.row, region->cell.col,
                         (long long)region->toys, (long long)region->needs, (long long)region->room,
                         new_hint(result->hint));
}

static PyObject *engine_heights(engine *self, PyObject *unused) {
    (void)unused;
    const toyshift_result *result = toyshift_solver_result(self->solver);
    if (!result || !result->heights)
        return new_none();
    return PyBytes_FromStringAndSize((const char *)result->heights,
                                     (Py_ssize_t)sizeof(int32_t) * result->rows * result->cols);
}

#define METHOD(name, flags)                                                                        \
    { #name, (PyCFunction)(void (*)(void))engine_##name, flags, NULL }

static PyMethodDef methods[] = {
    METHOD(configure, METH_VARARGS),
    METHOD(implied_kind, METH_VARARGS),
    METHOD(solve, METH_VARARGS),
    METHOD(fault, METH_NOARGS),
    METHOD(heights, METH_NOARGS),
    METHOD(plan, METH_VARARGS),
    METHOD(steps, METH_VARARGS),
    METHOD(summary, METH_NOARGS),
    METHOD(write, METH_VARARGS),
    METHOD(verify, METH_VARARGS),
    METHOD(verify_text, METH_VARARGS),
    METHOD(transport, METH_VARARGS),
    METHOD(flow, METH_NOARGS),
    METHOD(draw, METH_VARARGS),
    {NULL, NULL, 0, NULL},
};

/* Python's slots hold functions as void pointers, which ISO C does not allow. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wpedantic"
#endif
static PyType_Slot slots[] = {
    {Py_tp_new, engine_new}, {Py_tp_dealloc, engine_dealloc}, {Py_tp_methods, methods}, {0, NULL}};

PyType_Spec engine_spec = {"toyshift._core.Engine", sizeof(engine), 0, Py_TPFLAGS_DEFAULT, slots};
