#include "cli/destination.h"

#include "cli/message.h"
#include "cli/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Input and output are opened the wrong way round, so that using them still fails. */
bool reserve_standard_descriptors(void)
{
    static const int modes[] = {O_WRONLY, O_RDONLY, O_WRONLY};
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", modes[descriptor]) != descriptor)
            return false;
    return true;
}

static bool fail(const struct destination *destination)
{
    complain("cannot write %s: %s", destination->name, strerror(errno));
    return false;
}

/* The input that is the same regular file as the output, under any name; or NULL. */
static const char *find_input_at_output(const struct options *options)
{
    struct stat output;
    if ((options->output ? stat(options->output, &output) : fstat(STDOUT_FILENO, &output)) != 0 ||
        !S_ISREG(output.st_mode))
        return NULL;
    for (size_t i = 0; i < options->file_count; i++) {
        const char *path = options->files[i];
        struct stat input;
        if ((is_standard_input(path) ? fstat(STDIN_FILENO, &input) : stat(path, &input)) == 0 &&
            is_same_file(&input, &output))
            return is_standard_input(path) ? "standard input" : path;
    }
    return NULL;
}

static bool is_binary_file(const char *path)
{
    char head[PTXFE_MAGIC_SIZE];
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    size_t length = fread(head, 1, sizeof head, stream);
    fclose(stream);
    return ptxfe_is_binary(head, length);
}

/* Only a file of PTX may be replaced by what is made from it, and only by its own module. */
static bool is_harmless(struct destination *destination, const struct options *options)
{
    if (destination->is_file && is_binary_file(options->output)) {
        complain("%s is a binary, which -o never replaces; write to another file", options->output);
        return false;
    }
    if (gives_only_verdict(options->mode) || describes_command(options->mode) ||
        options->mode == MODE_EXPLAIN || options->in_place)
        return true;
    bool prints_to_file = destination->is_file && options->mode == MODE_PRINT;
    if (prints_to_file && options->file_count > 1 && !options->links) {
        complain("a PTX file holds one module, but -o has %zu inputs; give each its own -o, join "
                 "them with --link, or rewrite them with -i",
                 options->file_count);
        return false;
    }
    const char *input = find_input_at_output(options);
    destination->replaces_input =
        input && prints_to_file && options->file_count == 1 && !options->from_json;
    if (!input || destination->replaces_input)
        return true;
    complain("%s is also where the output goes; write to another file", input);
    return false;
}

bool destination_open(struct destination *destination, const struct options *options)
{
    const char *path = options->output;
    *destination = (struct destination){.stream = stdout,
                                        .name = path ? path : "to standard output",
                                        .is_file = path && !is_stream(path),
                                        .worst_success = options->mode == MODE_DIFF ? EXIT_BAD_INPUT
                                                                                    : EXIT_FINE};
    if (options->mode == MODE_EXTRACT)
        return directory_open(&destination->directory, options);
    if (!is_harmless(destination, options))
        return false;
    if (destination->is_file) {
        if (!replacement_open(&destination->replacement, path))
            return fail(destination);
        destination->stream = destination->replacement.stream;
    } else if (path) {
        destination->stream = open_stream(path);
    }
    return destination->stream || fail(destination);
}

enum exit_status destination_close(struct destination *destination, enum exit_status status)
{
    struct replacement *replacement = &destination->replacement;
    bool is_written = true;
    directory_close(&destination->directory);
    if (!destination->is_file)
        is_written = fflush(destination->stream) == 0 && !ferror(destination->stream);
    else if (status <= destination->worst_success)
        is_written = replacement_commit(replacement);
    else
        replacement_abandon(replacement);
    if (!is_written && status != EXIT_TROUBLE)
        fail(destination);
    if (!destination->is_file && destination->stream != stdout)
        fclose(destination->stream);
    return is_written ? status : EXIT_TROUBLE;
}
