/* toyshift._core: the library's calls, with bytes for arrays. Its signatures are in _core.pyi. */
#ifndef PYTHON_CORE_H
#define PYTHON_CORE_H

#include <Python.h>

#include <toyshift.h>

#include <stdbool.h>

/* One wheel serves Python 3.11, whichever later Python built it. Later headers break that in two
 * ways: Py_RETURN_NONE and its like take no reference, and the formats with "#" call functions that
 * 3.11 rejects. The helpers below stand in for both. Without PY_SSIZE_T_CLEAN, a "#" fails on 3.11
 * however it was built, so that the tests see it. */
#undef Py_RETURN_NONE
#undef Py_RETURN_TRUE
#undef Py_RETURN_FALSE
#undef Py_RETURN_NOTIMPLEMENTED

static inline PyObject *new_none(void) {
    return Py_NewRef(Py_None);
}

/* A copy as `bytes`, or None for NULL. Py_BuildValue takes it as "N". */
PyObject *new_bytes_or_none(const void *bytes, int64_t size);

/* The inside of a `bytes` object, which lasts as long as the object. */
typedef struct {
    const char *bytes;
    Py_ssize_t size;
} byte_span;

/* "O&" converters to a byte_span. The second gives {NULL, 0} for None. */
int to_bytes(PyObject *object, void *span);
int to_bytes_or_none(PyObject *object, void *span);

/* Bytes that grow at their end. Appending needs no GIL, and returns false if memory runs out. */
typedef struct {
    char *bytes; /* from malloc */
    size_t size, room;
} byte_list;

bool append_bytes(byte_list *list, const void *bytes, size_t size);

/* A call into the library without the GIL. */
typedef struct {
    PyThreadState *thread;
    PyObject *progress; /* the caller's callback, borrowed for this call; or NULL */
    double last_visit;  /* when Python last had its turn, in seconds; 0 before the first poll */
} call;

/* An "O&" converter to a callable or None, as a borrowed PyObject *. */
int to_progress(PyObject *object, void *progress);

void leave_python(call *c);
void enter_python(call *c);

/* A toyshift_progress_fn on a call. Now and then it takes the GIL, to run the signal handlers and
 * the caller's callback. It cancels the work if one of them raises, as Ctrl-C does. */
int visit_python(void *context, const char *phase, double fraction);

/* A hint as it follows a message, from its semicolon on; and an error with its place and hint. */
PyObject *new_hint(toyshift_hint hint);
PyObject *new_message(const toyshift_error *error);

/* Raises the exception for a failure, unless a callback has raised one already. Returns NULL. */
PyObject *raise_failure(toyshift_status status, const toyshift_error *error);

/* Bytes in memory, as the source of a reader. */
typedef struct {
    const char *name;
    byte_span text;  /* what is left */
    Py_ssize_t done; /* bytes that have been read */
    call *call;
} text_source;

toyshift_reader *open_text(text_source *source);

/* An "O&" converter for the tuple (rows, cols, cells, toys). */
int to_puzzle(PyObject *tuple, void *result);

PyObject *core_pack(PyObject *module, PyObject *args);
PyObject *core_read(PyObject *module, PyObject *args);
PyObject *core_symbols(PyObject *module, PyObject *args);
PyObject *core_generate(PyObject *module, PyObject *args);
extern PyType_Spec engine_spec;

#endif
