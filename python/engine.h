/* The type Engine: one toyshift_solver. The Python side lends each to one thread at a time. */
#ifndef PYTHON_ENGINE_H
#define PYTHON_ENGINE_H

#include "core.h"

typedef struct {
    PyObject_HEAD
    toyshift_solver *solver;
    call call;
    toyshift_kind kind; /* of the plan that was last started */
} engine;

/* Leaves the GIL, and gives the solver. `progress` is the caller's callback, None or NULL. */
toyshift_solver *begin_call(engine *self, PyObject *progress);

/* Returns whether the call succeeded; if not, an exception is raised. */
bool end_call(engine *self, toyshift_status status);

/* The counts of a plan, by name. */
PyObject *new_counts(const toyshift_summary *summary);

/* A plan that Python holds, as the library takes it. `claim` points into the struct itself, and
 * the rest into the Python objects that it came from. */
typedef struct {
    toyshift_claim claim;
    toyshift_outline outline;
    byte_span pairs, ends; /* as plans.c gives them; `ends` holds what is left to take */
    int64_t taken;         /* pairs */
    Py_ssize_t height_count;
} held_plan;

/* An "O&" converter from a Claim of _names.py. */
int to_held_plan(PyObject *tuple, void *result);

PyObject *engine_plan(engine *self, PyObject *args);
PyObject *engine_steps(engine *self, PyObject *args);
PyObject *engine_summary(engine *self, PyObject *unused);
PyObject *engine_write(engine *self, PyObject *args);
PyObject *engine_draw(engine *self, PyObject *args);
PyObject *engine_transport(engine *self, PyObject *args);
PyObject *engine_flow(engine *self, PyObject *unused);
PyObject *engine_verify(engine *self, PyObject *args);
PyObject *engine_verify_text(engine *self, PyObject *args);

#endif
