#include "cli/header.h"

#include <stdlib.h>
#include <string.h>

struct override {
    ptxfe_module *module;
    ptxfe_check_options wanted;
    ptxfe_check_options found; /* the module's own values; NULL for one that it lacks */
    ptxfe_node *version;       /* the first .version */
    ptxfe_status status;
};

static bool is_architecture(const char *name)
{
    return strncmp(name, "sm_", 3) == 0 || strncmp(name, "compute_", 8) == 0;
}

static ptxfe_node *new_version(const struct override *override)
{
    return ptxfe_fragmentf(override->module, ".version %s", override->wanted.ptx_version);
}

static void write_retargeted(FILE *out, const ptxfe_node *directive, const char *target)
{
    for (size_t i = 0; i < ptxfe_child_count(directive, PTXFE_FIELD_NAMES); i++) {
        const char *name = ptxfe_text(ptxfe_child_at(directive, PTXFE_FIELD_NAMES, i));
        fprintf(out, "%s %s", i ? "," : ".target", is_architecture(name) ? target : name);
    }
    for (size_t i = 0; i < ptxfe_child_count(directive, PTXFE_FIELD_COMMENTS); i++)
        fprintf(out, " %s\n", ptxfe_text(ptxfe_child_at(directive, PTXFE_FIELD_COMMENTS, i)));
}

/* Its options stay, and the comments among them. */
static ptxfe_status replace_target(const struct override *override, ptxfe_node *directive)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return PTXFE_OUT_OF_MEMORY;
    write_retargeted(out, directive, override->wanted.target);
    ptxfe_status status = PTXFE_OUT_OF_MEMORY;
    if (fclose(out) == 0 && text)
        status = ptxfe_replace(override->module, directive, ptxfe_fragment(override->module, text));
    free(text);
    return status;
}

static void override_target(struct override *override, ptxfe_node *directive)
{
    const char *wanted = override->wanted.target;
    bool differs = false;
    for (size_t i = 0; i < ptxfe_child_count(directive, PTXFE_FIELD_NAMES); i++) {
        const char *name = ptxfe_text(ptxfe_child_at(directive, PTXFE_FIELD_NAMES, i));
        if (!is_architecture(name))
            continue;
        override->found.target = name;
        differs |= wanted && strcmp(name, wanted) != 0;
    }
    if (differs)
        override->status = replace_target(override, directive);
}

static void override_version(struct override *override, ptxfe_node *directive)
{
    const char *wanted = override->wanted.ptx_version;
    override->found.ptx_version = ptxfe_text(ptxfe_child(directive, PTXFE_FIELD_VALUE));
    if (wanted && strcmp(override->found.ptx_version, wanted) != 0) {
        ptxfe_node *added = new_version(override);
        override->status = ptxfe_replace(override->module, directive, added);
        directive = added;
    }
    if (!override->version)
        override->version = directive;
}

/* A body may have a .target of its own. */
static void override_within(struct override *override, const ptxfe_node *container)
{
    ptxfe_node *statement = ptxfe_first(container);
    for (; statement && override->status == PTXFE_OK; statement = ptxfe_next(statement)) {
        if (ptxfe_kind_of(statement) == PTXFE_NODE_VERSION)
            override_version(override, statement);
        else if (ptxfe_kind_of(statement) == PTXFE_NODE_TARGET)
            override_target(override, statement);
        else
            override_within(override, statement);
    }
}

static ptxfe_status add_missing(struct override *override)
{
    ptxfe_module *module = override->module;
    ptxfe_node *root = ptxfe_module_root(module);
    ptxfe_status status = PTXFE_OK;
    if (override->wanted.ptx_version && !override->version) {
        override->version = new_version(override);
        status = ptxfe_prepend(module, root, override->version);
    }
    if (status != PTXFE_OK || !override->wanted.target || override->found.target)
        return status;
    ptxfe_node *target = ptxfe_fragmentf(module, ".target %s", override->wanted.target);
    return override->version ? ptxfe_insert_after(module, override->version, target)
                             : ptxfe_prepend(module, root, target);
}

static ptxfe_status refuse_contradiction(struct job *job, const struct override *override)
{
    ptxfe_check_options header = override->wanted;
    if (!header.target)
        header.target = override->found.target;
    if (!header.ptx_version)
        header.ptx_version = override->found.ptx_version;
    char need[CONTRADICTION_SIZE];
    if (!find_contradiction(header, need))
        return PTXFE_OK;
    char message[2 * CONTRADICTION_SIZE];
    snprintf(message, sizeof message, "%s, not %.20s; give both --target and --ptx-version", need,
             header.ptx_version);
    return job_report_error(job, ptxfe_module_name(override->module), message);
}

ptxfe_status override_header(struct job *job, ptxfe_module *module)
{
    const struct options *options = job->options;
    if (!options->check.target && !options->check.ptx_version)
        return PTXFE_OK;
    struct override override = {.module = module, .wanted = options->check};
    override_within(&override, ptxfe_module_root(module));
    ptxfe_status status = override.status == PTXFE_OK ? add_missing(&override) : override.status;
    if (status == PTXFE_OK && (options->mode == MODE_PRINT || options->mode == MODE_JSON))
        status = refuse_contradiction(job, &override);
    return status;
}
