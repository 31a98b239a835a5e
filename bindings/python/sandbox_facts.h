#ifndef SANDBOX_FACTS_H
#define SANDBOX_FACTS_H

#include "binding.h"

/* Adds the functions that describe the sandbox. Returns -1, with an exception set, if it cannot. */
int add_sandbox_facts(PyObject *module);

#endif
