/* --list and --extract, which take a module's text as it is. */
#ifndef CLI_INVENTORY_H
#define CLI_INVENTORY_H

#include "cli/job.h"

/* Each is empty if it is not known. Neither has a slash or a control byte. */
struct module_header {
    char target[24], version[24];
};

/* As the binary or listing says, or else the text. Returns false if memory has run out. */
bool read_module_header(const struct job *job, struct module_header *header);

ptxfe_status list_module(const struct job *job, const struct module_header *header);
ptxfe_status extract_module(struct job *job, const struct module_header *header);

#endif
