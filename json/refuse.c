#include "json/reader.h"

void reader_refuse(struct reader *reader, const struct step *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(reader->arena, format, arguments);
    va_end(arguments);
    reader->fault = path_message(&reader->draft->messages, path, message);
    arena_escape(reader->arena);
}

void reader_refuse_depth(struct reader *reader, const struct step *path)
{
    reader_refuse(reader, path,
                  "nesting is too deep: the limit is %d levels of blocks, brackets or operators",
                  AST_MAX_DEPTH);
}
