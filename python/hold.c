/* Gives a call sole use of its modules.
 *
 * The GIL does most of that, provided that no Python code runs during the call, as such code could
 * edit the module or hand the GIL on. Any allocation could run a __del__ by way of the garbage
 * collector, so a hold turns that off.
 *
 * A long call gives up the GIL, and marks its modules busy meanwhile. Others wait for that before
 * they take anything, so no two threads can wait for each other. The GIL guards all the fields;
 * the lock is only something to sleep on.
 */
#include "python/core.h"

static Py_ssize_t count_modules(PyObject *subject)
{
    return PyList_CheckExact(subject) ? PyList_Size(subject) : 1;
}

static struct module_object *module_at(PyObject *subject, Py_ssize_t index)
{
    return py_owner(PyList_CheckExact(subject) ? PyList_GetItem(subject, index) : subject);
}

static void wait_for(struct module_object *module)
{
    module->waiter_count++;
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(module->lock, WAIT_LOCK);
    PyThread_release_lock(module->lock);
    PyEval_RestoreThread(thread);
    module->waiter_count--;
}

struct hold py_hold(PyObject *subject)
{
    /* While it waits for one module, those that it has passed may become busy. */
    for (Py_ssize_t i = 0; i < count_modules(subject);) {
        struct module_object *module = module_at(subject, i++);
        if (module->is_busy) {
            wait_for(module);
            i = 0;
        }
    }
    return (struct hold){subject, PyGC_Disable(), NULL};
}

void py_end_hold(struct hold *hold)
{
    if (hold->collects_garbage)
        PyGC_Enable();
}

/* A module may be in the list twice. */
static void set_busy(PyObject *subject, bool is_busy)
{
    for (Py_ssize_t i = 0; i < count_modules(subject); i++) {
        struct module_object *module = module_at(subject, i);
        if (module->is_busy == is_busy)
            continue;
        module->is_busy = is_busy;
        if (is_busy)
            PyThread_acquire_lock(module->lock, WAIT_LOCK);
        else
            PyThread_release_lock(module->lock);
    }
}

/* It keeps the GIL while another thread waits for the module. Otherwise a loop of long calls would
 * let that thread run only when the module is busy again, and so starve it. */
void py_release_gil(struct hold *hold)
{
    for (Py_ssize_t i = 0; i < count_modules(hold->subject); i++)
        if (module_at(hold->subject, i)->waiter_count)
            return;
    set_busy(hold->subject, true);
    py_end_hold(hold);
    hold->thread = PyEval_SaveThread();
}

void py_take_gil(struct hold *hold)
{
    if (!hold->thread)
        return;
    PyEval_RestoreThread(hold->thread);
    hold->thread = NULL;
    hold->collects_garbage = PyGC_Disable();
    set_busy(hold->subject, false);
}
