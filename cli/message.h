/* Where the command's text goes, and its own error messages, as opposed to diagnostics
 * about PTX. */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#include <ptxfe/base.h>

struct sink {
    ptxfe_writer *write;
    void *context;
};

/* Turns them into '?', so that a file's name cannot steer a terminal. */
void mask_control_bytes(char *text);

/* Writes "ptxfe: error: ..." on a line, with any control byte of a file name as '?'. */
void complain_to(struct sink errors, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The same on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
