/* What the command does with one file. Each call is a job. */
#ifndef CLI_FILE_H
#define CLI_FILE_H

#include "cli/job.h"

/* After EXIT_FINE it has at least one module to work on, and must be closed once all are done. */
enum exit_status file_open(struct file *file);

/* `step` counts those modules, from 0. */
enum exit_status file_process_module(struct file *file, size_t step);

enum exit_status file_close(struct file *file);

#endif
