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

PyObject *engine_plan(engine *self, PyObject *args);
PyObject *engine_steps(engine *self, PyObject *args);
PyObject *engine_summary(engine *self, PyObject *unused);
PyObject *engine_write(engine *self, PyObject *args);
PyObject *engine_verify(engine *self, PyObject *args);
PyObject *engine_verify_text(engine *self, PyObject *args);

#endif
