/* A function's total rests on functions that may come later. So what is written about each function
 * is held back, and its total is put in at the end. No body is read twice, or after its turn. */
#include "views/summary/summary.h"

#include "bind/bind.h"
#include "sema/check.h"

#include <ptxfe/print.h>
#include <ptxfe/views.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

struct held_function {
    size_t end; /* of its text */
    uint32_t call_node;
    bool has_total;
};

struct summary_job {
    struct summary summary;
    ptxfe_module *outline;         /* the module, if it is one; else NULL */
    const ptxfe_node *next, *stop; /* the statements from one up to the other are to be added */
    ptxfe_writer *writer;
    void *context;
    bool is_holding;
    FILE *held;
    char *held_text;
    size_t held_length;
    VECTOR(struct held_function) functions;
};

static bool hold_or_write(void *context, const char *bytes, size_t length)
{
    struct summary_job *job = context;
    return job->is_holding ? ptxfe_write_to_stream(job->held, bytes, length)
                           : job->writer(job->context, bytes, length);
}

static void add_function(struct summary_job *job, const ptxfe_node *function)
{
    struct summary *summary = &job->summary;
    if (!gather_function_facts(summary, function))
        return;
    summary->format->function(summary);
    summary->functions_written++;
    output_flush(summary->out);
    if (fflush(job->held) != 0)
        arena_out_of_memory(&summary->out->scratch);
    VECTOR_PUSH(&summary->out->scratch, &job->functions,
                (struct held_function){job->held_length, summary->function.call_node,
                                       summary->function.has_total});
}

static void add_pending_functions(void *context)
{
    struct summary_job *job = context;
    for (; job->next != job->stop; job->next = ast_next(job->next))
        if (job->next->kind == PTXFE_NODE_FUNCTION)
            add_function(job, job->next);
}

/* The prototypes before the definition come with it. */
static void add_judged_definition(void *context, ptxfe_node *definition)
{
    struct summary_job *job = context;
    job->stop = ast_next(definition);
    if (!arena_try(&job->summary.out->scratch, NULL, add_pending_functions, job))
        arena_out_of_memory(&job->outline->arena);
}

/* False if the whole tree will have to do the work. */
static bool check_outline(struct summary_job *job)
{
    ptxfe_status status = sema_check_and_visit(job->outline, NULL, add_judged_definition, job);
    if (status == PTXFE_OUT_OF_MEMORY)
        arena_out_of_memory(&job->summary.out->scratch);
    job->summary.whole.needs = sema_module_requirements(job->outline);
    return !job->outline->loader->is_abandoned && !job->outline->diagnostics.list.count;
}

static void finish(struct summary_job *job)
{
    struct summary *summary = &job->summary;
    count_tables(summary);
    totals_work_out(&summary->totals);
    job->is_holding = false;
    summary->format->start(summary);
    for (size_t i = 0, start = 0; i < job->functions.count; i++) {
        struct held_function function = job->functions.items[i];
        output_bytes(summary->out, job->held_text + start, function.end - start);
        start = function.end;
        if (function.has_total)
            gather_total_facts(summary, function.call_node);
        summary->format->total(summary, function.has_total ? &summary->total : NULL);
    }
    summary->format->end(summary);
}

static void write_summary(struct output *out, void *context)
{
    struct summary_job *job = context;
    struct summary *summary = &job->summary;
    summary->out = out;
    summary->function.callees.arena = summary->totals.arena = &out->scratch;
    gather_module_facts(summary);
    if (job->outline && !check_outline(job))
        return;
    job->stop = NULL;
    add_pending_functions(job);
    finish(job);
}

static ptxfe_status run(struct summary_job *job, const ptxfe_module *module, bool json)
{
    job->summary.module = module;
    job->summary.target = architecture_of(module);
    job->summary.format = json ? &summary_as_json : &summary_as_text;
    job->next = ast_first(&module->root);
    job->is_holding = true;
    job->held = open_memstream(&job->held_text, &job->held_length);
    if (!job->held)
        return PTXFE_OUT_OF_MEMORY;
    ptxfe_status status = output_run(hold_or_write, job, write_summary, job);
    int cause = errno;
    demangler_free(&job->summary.demangler);
    fclose(job->held);
    free(job->held_text);
    errno = cause;
    return status != PTXFE_OK && job->is_holding ? PTXFE_OUT_OF_MEMORY : status;
}

ptxfe_status ptxfe_write_summary(const ptxfe_module *module, const ptxfe_requirements *needs,
                                 bool json, ptxfe_writer *writer, void *context)
{
    ptxfe_status bound = needs ? bind_try(module, NULL) : PTXFE_BAD_ARGUMENT;
    if (bound != PTXFE_OK)
        return bound;
    struct summary_job job = {.summary.whole.needs = *needs, .writer = writer, .context = context};
    return run(&job, module, json);
}

ptxfe_status summarize_outline(ptxfe_module *outline, bool json, ptxfe_writer *writer,
                               void *context)
{
    struct summary_job job = {.outline = outline, .writer = writer, .context = context};
    ptxfe_status bound = bind_try(outline, &outline->top);
    return bound == PTXFE_OK ? run(&job, outline, json) : bound;
}
