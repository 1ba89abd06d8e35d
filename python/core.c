#include "core.h"

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {
        {"pack", core_pack, METH_VARARGS, NULL},
        {"read", core_read, METH_VARARGS, NULL},
        {"generate", core_generate, METH_VARARGS, NULL},
        {NULL, NULL, 0, NULL},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "toyshift._core", NULL, 0, functions};
    PyObject *module = PyModule_Create(&definition);
    PyObject *engine = module ? PyType_FromSpec(&engine_spec) : NULL;
    if (!engine || PyModule_AddObjectRef(module, "Engine", engine) < 0 ||
        PyModule_AddStringConstant(module, "version", toyshift_version()) < 0)
        Py_CLEAR(module);
    Py_XDECREF(engine);
    return module;
}
