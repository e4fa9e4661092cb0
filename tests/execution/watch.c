/* Runs the kernel of watched.cu, and prints its results and what a tool has left in COUNTER. */
#include <stdint.h>
#include <stdio.h>

#ifndef COUNTER
#define COUNTER ptxfe_accesses
#endif

extern uint64_t COUNTER;
void watched(int *items, int count);

int main(void)
{
    int items[] = {0, 10, 3, 4, 6, 7, 8};
    watched(items, 7);
    for (int i = 0; i < 7; i++)
        printf("%d ", items[i]);
    uint64_t offset = COUNTER - (uintptr_t)items;
    if (offset < sizeof items)
        printf("item %d\n", (int)(offset / sizeof *items));
    else
        printf("count %llu\n", (unsigned long long)COUNTER);
    return 0;
}
