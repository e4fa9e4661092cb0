#include "views/demangle.h"

#include "support/arena.h"
#include "views/mangled_size.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static void load(struct demangler *demangler)
{
    static const char libraries[][20] = {"libstdc++.so.6", "libc++abi.so.1", "libc++abi.dylib"};
    demangler->has_looked = true;
    for (size_t i = 0; i < COUNT_OF(libraries) && !demangler->library; i++)
        demangler->library = dlopen(libraries[i], RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (demangler->library)
        *(void **)&demangler->demangle = dlsym(demangler->library, "__cxa_demangle");
}

const char *demangled(struct demangler *demangler, const char *name)
{
    if (strncmp(name, "_Z", 2) != 0 || !is_cheap_to_demangle(name))
        return NULL;
    if (!demangler->has_looked)
        load(demangler);
    free(demangler->latest);
    int status;
    demangler->latest = demangler->demangle ? demangler->demangle(name, NULL, NULL, &status) : NULL;
    return demangler->latest;
}

void demangler_free(struct demangler *demangler)
{
    free(demangler->latest);
    if (demangler->library)
        dlclose(demangler->library);
}
