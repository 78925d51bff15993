/* On the stable ABI, Cython imports `inspect` only to read these flags, and that costs the pet a
   megabyte. They are the same in every Python 3, so they are given here and `sys` stands in. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <string.h>

#define CO_OPTIMIZED 0x1
#define CO_NEWLOCALS 0x2
#define CO_VARARGS 0x4
#define CO_VARKEYWORDS 0x8
#define CO_GENERATOR 0x20
#define CO_COROUTINE 0x80
#define CO_ASYNC_GENERATOR 0x200

#define PyImport_ImportModule(name) PyImport_ImportModule(strcmp(name, "inspect") ? name : "sys")
