/* The command's own error messages, as opposed to diagnostics about the PTX. */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#include <stdio.h>

/* Writes "ptxfe: error: ..." on a line, with any control byte of a file name as '?'. */
void complain(FILE *errors, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
