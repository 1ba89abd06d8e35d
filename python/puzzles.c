/* Puzzles as the tuple (rows, cols, cells, toys): from arrays, from text and from seeds. */
#include "core.h"

#include <string.h>

static Py_ssize_t count_toys(const toyshift_puzzle *puzzle) {
    Py_ssize_t count = 0;
    for (int32_t i = 0; i < puzzle->rows * puzzle->cols; i++)
        count += puzzle->cells[i] & TOYSHIFT_START;
    return count;
}

int to_puzzle(PyObject *tuple, void *result) {
    toyshift_puzzle *puzzle = result;
    byte_span cells, toys;
    if (!PyArg_ParseTuple(tuple, "iiO&O&", &puzzle->rows, &puzzle->cols, to_bytes, &cells,
                          to_bytes_or_none, &toys))
        return 0;
    puzzle->cells = (const uint8_t *)cells.bytes;
    puzzle->toys = (const void *)toys.bytes;
    if (cells.size == (int64_t)puzzle->rows * puzzle->cols &&
        (!toys.bytes || toys.size == count_toys(puzzle) * (Py_ssize_t)sizeof(toyshift_cell)))
        return 1;
    PyErr_SetString(PyExc_ValueError, "the order must list each toy of the start once");
    return 0;
}

/* ---- From arrays ---- */

/* The bits of the number 1 in an array of this format, or 0 if it is not a plain native one. */
static uint64_t bits_of_one(const Py_buffer *view) {
    if (view->ndim != 2 || !view->format[0] || view->format[1])
        return 0;
    return strchr("?bBhHiIlLqQ", view->format[0]) ? 1
           : view->format[0] == 'f'               ? UINT64_C(0x3f800000)
           : view->format[0] == 'd'               ? UINT64_C(0x3ff0000000000000)
                                                  : 0;
}

static uint64_t bits_at(const char *item, Py_ssize_t size) {
    uint16_t half = 0;
    uint32_t word = 0;
    uint64_t wide = 0;
    if (size == 1)
        return (uint8_t)*item;
    if (size == 2)
        memcpy(&half, item, sizeof half);
    else if (size == 4)
        memcpy(&word, item, sizeof word);
    else
        memcpy(&wide, item, sizeof wide);
    return half | word | wide;
}

/* The usual row, of adjacent booleans, in a loop that the compiler can vectorise. */
static bool add_bytes(const uint8_t *restrict items, Py_ssize_t count, uint8_t flag,
                      uint8_t *restrict cells) {
    uint8_t seen = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        seen |= items[i];
        cells[i] |= items[i] ? flag : 0;
    }
    return seen <= 1;
}

/* Returns false if the array holds anything but 0 and 1. */
static bool add_flag(const Py_buffer *view, uint8_t flag, uint8_t *cells) {
    const uint64_t one = bits_of_one(view);
    const Py_ssize_t cols = view->shape[1], stride = view->strides[1], size = view->itemsize;
    bool plain = one != 0;
    for (Py_ssize_t row = 0; plain && row < view->shape[0]; row++) {
        const char *item = (const char *)view->buf + row * view->strides[0];
        if (size == 1 && stride == 1) {
            plain = add_bytes((const uint8_t *)item, cols, flag, cells);
            cells += cols;
            continue;
        }
        for (Py_ssize_t col = 0; col < cols; col++, item += stride) {
            const uint64_t bits = bits_at(item, size);
            plain &= (bits == 0) | (bits == one);
            *cells++ |= (uint8_t)(flag * (bits != 0));
        }
    }
    return plain;
}

/* A subclass written in Python, such as a masked array, may not mean what its buffer says. */
static bool is_bare_array(PyObject *array) {
    return PyType_GetSlot(Py_TYPE(array), Py_tp_base) == &PyBaseObject_Type;
}

/* The flags of a puzzle as its boards are added. The first board gives the shape. */
typedef struct {
    Py_ssize_t rows, cols;
    PyObject *cells; /* bytes */
} packing;

/* Where a board of this shape adds its flags; NULL if the shape is bad, or not the first's. */
static uint8_t *cells_for(packing *p, Py_ssize_t rows, Py_ssize_t cols) {
    if (!p->cells && rows > 0 && cols > 0 && rows <= TOYSHIFT_MAX_CELLS / cols) {
        *p = (packing){rows, cols, PyBytes_FromStringAndSize(NULL, rows * cols)};
        if (p->cells)
            memset(PyBytes_AsString(p->cells), 0, (size_t)(rows * cols));
    }
    const bool fits = p->cells && rows == p->rows && cols == p->cols;
    return fits ? (uint8_t *)PyBytes_AsString(p->cells) : NULL;
}

static bool add_array(packing *p, PyObject *array, uint8_t flag) {
    Py_buffer view;
    if (!is_bare_array(array) || PyObject_GetBuffer(array, &view, PyBUF_RECORDS_RO) < 0)
        return false;
    uint8_t *cells =
        view.ndim == 2 && view.strides ? cells_for(p, view.shape[0], view.shape[1]) : NULL;
    const bool plain = cells && add_flag(&view, flag, cells);
    PyBuffer_Release(&view);
    return plain;
}

/* Returns false unless the row holds only the integers 0 and 1. */
static bool add_row(PyObject *row, Py_ssize_t cols, uint8_t flag, uint8_t *cells) {
    for (Py_ssize_t col = 0; col < cols; col++) {
        PyObject *item = PySequence_GetItem(row, col);
        const long value = item && PyLong_Check(item) ? PyLong_AsLong(item) : -1;
        Py_XDECREF(item);
        if (value != 0 && value != 1)
            return false;
        cells[col] |= (uint8_t)(flag * value);
    }
    return true;
}

static bool add_list_of_lists(packing *p, PyObject *list, uint8_t flag) {
    const Py_ssize_t rows = PyList_Size(list);
    bool plain = rows > 0;
    for (Py_ssize_t i = 0; plain && i < rows; i++) {
        PyObject *row = PySequence_GetItem(list, i);
        uint8_t *cells =
            row && PyList_CheckExact(row) ? cells_for(p, rows, PyList_Size(row)) : NULL;
        plain = cells && add_row(row, p->cols, flag, cells + i * p->cols);
        Py_XDECREF(row);
    }
    return plain;
}

/* This is only the quick way in: for anything unusual it gives None, and _arrays.py either
 * converts the arrays or says what is wrong with them. */
PyObject *core_pack(PyObject *module, PyObject *args) {
    (void)module;
    static const uint8_t flags[] = {TOYSHIFT_START, TOYSHIFT_TARGET, TOYSHIFT_WALL,
                                    TOYSHIFT_EITHER};
    PyObject *boards[4];
    if (!PyArg_UnpackTuple(args, "pack", 4, 4, &boards[0], &boards[1], &boards[2], &boards[3]))
        return NULL;
    packing p = {0};
    bool plain = true;
    for (int i = 0; i < 4 && plain; i++)
        if (PyList_CheckExact(boards[i]))
            plain = add_list_of_lists(&p, boards[i], flags[i]);
        else if (i < 2 || boards[i] != Py_None)
            plain = add_array(&p, boards[i], flags[i]);
    if (plain)
        return Py_BuildValue("nnNO", p.rows, p.cols, p.cells, Py_None);
    Py_XDECREF(p.cells);
    if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_MemoryError))
        return NULL;
    PyErr_Clear();
    return new_none();
}

/* ---- From text and seeds ---- */

static bool append_puzzle(PyObject *list, const toyshift_puzzle *puzzle) {
    const int64_t toys = puzzle->toys ? count_toys(puzzle) : 0;
    PyObject *tuple =
        Py_BuildValue("iiNN", puzzle->rows, puzzle->cols,
                      new_bytes_or_none(puzzle->cells, (int64_t)puzzle->rows * puzzle->cols),
                      new_bytes_or_none(puzzle->toys, toys * (int64_t)sizeof(toyshift_cell)));
    const bool added = tuple && PyList_Append(list, tuple) == 0;
    Py_XDECREF(tuple);
    return added;
}

/* Returns false if the warning was raised as an error. */
static bool pass_on_warning(const toyshift_reader *reader) {
    enum { CALLER = 3 }; /* of the public function, which calls through one helper */
    const toyshift_error *warning = toyshift_reader_warning(reader);
    PyObject *message = warning ? new_message(warning) : NULL;
    const bool passed =
        !warning || (message && PyErr_WarnFormat(PyExc_UserWarning, CALLER, "%U", message) == 0);
    Py_XDECREF(message);
    return passed;
}

static toyshift_status read_one(const char *how, toyshift_reader *const readers[2], int64_t agents,
                                toyshift_puzzle *puzzle) {
    if (strcmp(how, "batch") == 0)
        return toyshift_read_next(readers[0], readers[1], puzzle);
    if (strcmp(how, "traps") == 0)
        return toyshift_read_traps(readers[0], puzzle);
    if (strcmp(how, "scenario") == 0 && readers[1])
        return toyshift_read_scenario(readers[0], readers[1], agents, puzzle);
    return toyshift_read_puzzle(readers[0], readers[1], puzzle);
}

PyObject *core_read(PyObject *module, PyObject *args) {
    (void)module;
    call c = {0};
    text_source sources[2] = {{.call = &c}, {.call = &c}};
    const char *how = NULL, *symbols[2] = {NULL, NULL};
    long long agents = 0;
    if (!PyArg_ParseTuple(args, "s(yO&z)(yO&z)L", &how, &sources[0].name, to_bytes,
                          &sources[0].text, &symbols[0], &sources[1].name, to_bytes_or_none,
                          &sources[1].text, &symbols[1], &agents))
        return NULL;
    PyObject *list = PyList_New(0);
    toyshift_status status = list ? TOYSHIFT_OK : TOYSHIFT_NO_MEMORY;
    toyshift_reader *readers[2] = {NULL, NULL};
    for (int i = 0; i < 2 && sources[i].text.bytes && status == TOYSHIFT_OK; i++) {
        readers[i] = open_text(&sources[i]);
        if (!readers[i])
            status = TOYSHIFT_NO_MEMORY;
        else if (symbols[i]) /* a failure comes back from the first read */
            toyshift_reader_set_symbols(readers[i], symbols[i]);
    }
    while (status == TOYSHIFT_OK) {
        toyshift_puzzle puzzle;
        leave_python(&c);
        status = read_one(how, readers, agents, &puzzle);
        enter_python(&c);
        if (status == TOYSHIFT_OK && !(append_puzzle(list, &puzzle) && pass_on_warning(readers[0])))
            status = TOYSHIFT_CANCELLED; /* by an exception, which is set */
        if (status == TOYSHIFT_OK && strcmp(how, "batch") != 0)
            status = TOYSHIFT_END;
    }
    if (status != TOYSHIFT_END) {
        raise_failure(status, readers[0] ? toyshift_reader_error(readers[0]) : NULL);
        Py_CLEAR(list);
    }
    toyshift_reader_free(readers[0]);
    toyshift_reader_free(readers[1]);
    return list;
}

/* The tokens that the symbols name, each with its flags. Reading an empty batch checks them. */
PyObject *core_symbols(PyObject *module, PyObject *args) {
    (void)module;
    const char *symbols = NULL, *token = NULL;
    int paired = 0;
    if (!PyArg_ParseTuple(args, "sp", &symbols, &paired))
        return NULL;
    toyshift_reader *reader = toyshift_reader_from_memory("", NULL, 0, NULL);
    if (!reader)
        return PyErr_NoMemory();
    toyshift_puzzle none;
    toyshift_reader_set_symbols(reader, symbols);
    const toyshift_status status = toyshift_read_next(reader, paired ? reader : NULL, &none);
    PyObject *list = status == TOYSHIFT_END ? PyList_New(0)
                                            : raise_failure(status, toyshift_reader_error(reader));
    uint8_t flags = 0;
    for (int i = 0; list && (token = toyshift_reader_symbol(reader, i, &flags)); i++) {
        PyObject *text = PyUnicode_DecodeASCII(token, (Py_ssize_t)strlen(token), "replace");
        PyObject *entry = Py_BuildValue("Ni", text, flags);
        if (!entry || PyList_Append(list, entry) < 0)
            Py_CLEAR(list);
        Py_XDECREF(entry);
    }
    toyshift_reader_free(reader);
    return list;
}

PyObject *core_generate(PyObject *module, PyObject *args) {
    (void)module;
    const char *family = NULL;
    int rows = 0, cols = 0, rubble = 0;
    unsigned long long seed = 0;
    if (!PyArg_ParseTuple(args, "siiKi", &family, &rows, &cols, &seed, &rubble))
        return NULL;
    if (rows < 1 || cols < 1 || rows > TOYSHIFT_MAX_CELLS / cols)
        return PyErr_Format(PyExc_ValueError, "a board has 1 to %d cells, not %dx%d",
                            TOYSHIFT_MAX_CELLS, rows, cols);
    PyObject *cells = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)rows * cols);
    if (!cells)
        return NULL;
    uint8_t *flags = (uint8_t *)PyBytes_AsString(cells);
    const bool known = toyshift_generate(family, rows, cols, seed, flags) == TOYSHIFT_OK;
    if (known && (!rubble || toyshift_add_rubble(rubble, rows, cols, seed, flags) == TOYSHIFT_OK))
        return Py_BuildValue("iiNO", rows, cols, cells, Py_None);
    Py_DECREF(cells);
    return known ? PyErr_NoMemory()
                 : PyErr_Format(PyExc_ValueError, "there is no family '%s'", family);
}
