/* The libFuzzer target for the readers of binaries and listings. */
#include "tests/exercise.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *broken_promise = exercise_binary((const char *)data, size).broken_promise;
    if (!broken_promise)
        return 0;
    fprintf(stderr, "not so: %s\n", broken_promise);
    abort();
}
