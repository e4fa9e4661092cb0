#include "support/diagnostics.h"

#include <stdio.h>
#include <string.h>

const char *intern_message(struct atom_table *messages, const char *format, va_list arguments)
{
    int length = formatted_length(format, arguments);
    if (length < 0)
        arena_out_of_memory(messages->arena);
    char *text = arena_resize(messages->arena, NULL, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    const struct atom *message = atom_intern(messages, text, (size_t)length);
    arena_release(text);
    return message->text;
}

void diagnostics_add(struct diagnostics *all, struct diagnostic diagnostic)
{
    diagnostic.serial = (uint32_t)all->list.count;
    VECTOR_PUSH(all->messages->arena, &all->list, diagnostic);
    all->error_count += diagnostic.severity == PTXFE_ERROR;
}

void diagnostics_guess(struct diagnostics *all, const char *first, const char *second)
{
    const char **guesses = diagnostics_last(all)->guesses;
    if (first)
        *guesses++ = atom_intern(all->messages, first, strlen(first))->text;
    if (second)
        *guesses = atom_intern(all->messages, second, strlen(second))->text;
}

void report_list(struct diagnostics *all, ptxfe_severity severity, enum code code,
                 const ptxfe_node *node, ptxfe_span span, const char *format, va_list arguments)
{
    struct diagnostic diagnostic = {.severity = severity,
                                    .code = code,
                                    .span = span,
                                    .message = intern_message(all->messages, format, arguments),
                                    .node = node,
                                    .anchor_node = node,
                                    .anchor = span.start};
    if (severity == PTXFE_NOTE && all->list.count) {
        diagnostic.anchor_node = diagnostics_last(all)->anchor_node;
        diagnostic.anchor = diagnostics_last(all)->anchor;
    }
    diagnostics_add(all, diagnostic);
}

#define DEFINE_REPORTER(name, severity)                                                            \
    void name(struct diagnostics *all, enum code code, ptxfe_span span, const char *format, ...)   \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        report_list(all, severity, code, all->subject, span, format, arguments);                   \
        va_end(arguments);                                                                         \
    }

DEFINE_REPORTER(report_error, PTXFE_ERROR)
DEFINE_REPORTER(report_warning, PTXFE_WARNING)

void report_note(struct diagnostics *all, ptxfe_span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(all, PTXFE_NOTE, CODE_NONE, all->subject, span, format, arguments);
    va_end(arguments);
}

const char *severity_name(ptxfe_severity severity)
{
    static const char names[][8] = {"note", "warning", "error"};
    return names[severity];
}

const char *diagnostics_first_error(const struct diagnostics *all)
{
    for (size_t i = 0; i < all->list.count; i++)
        if (all->list.items[i].severity == PTXFE_ERROR)
            return all->list.items[i].message;
    return NULL;
}

void diagnostics_truncate(struct diagnostics *all, size_t count)
{
    while (all->list.count > count)
        all->error_count -= all->list.items[--all->list.count].severity == PTXFE_ERROR;
}
