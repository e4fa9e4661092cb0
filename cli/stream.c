#include "cli/stream.h"

static bool is_written(enum mode mode)
{
    return mode == MODE_PRINT || mode == MODE_JSON || mode == MODE_DUMP_AST ||
           mode == MODE_DUMP_CFG || mode == MODE_SUMMARY;
}

/* A warning of the parse must come before the output, which -Werror would hold back. */
bool can_stream(const struct job *job)
{
    const struct options *options = job->options;
    if (changes_tree(options) || options->shows_source ||
        options->write_flags & PTXFE_KEEP_LAYOUT || options->architectures.count)
        return false;
    if (gives_only_verdict(options->mode))
        return true;
    bool shares_one_file = job->destination->is_file && job->file->module_count > 1;
    return is_written(options->mode) && !options->in_place && !options->verify &&
           !options->allows_unknown && !(options->mode == MODE_PRINT && shares_one_file);
}

static ptxfe_stream_format format_of(const struct options *options)
{
    switch (options->mode) {
    case MODE_JSON:
        return PTXFE_STREAM_JSON;
    case MODE_DUMP_AST:
        return options->dump_style == PTXFE_DUMP_COMPACT ? PTXFE_STREAM_COMPACT : PTXFE_STREAM_TREE;
    case MODE_DUMP_CFG:
        return PTXFE_STREAM_CFG;
    case MODE_SUMMARY:
        return options->summary_as_json ? PTXFE_STREAM_SUMMARY_JSON : PTXFE_STREAM_SUMMARY;
    default:
        return PTXFE_STREAM_PTX;
    }
}

ptxfe_status stream_module(struct job *job, ptxfe_module **faulty)
{
    const struct options *options = job->options;
    ptxfe_parse_options parse = {job->name, options->allows_unknown};
    if (options->mode == MODE_CHECK)
        return ptxfe_stream_check(job->input, &parse, &options->check, faulty);
    if (options->mode == MODE_LINT)
        return ptxfe_stream_lint(job->input, &parse, &options->check, options->warnings.items,
                                 options->warnings.count, faulty);
    if (options->mode == MODE_SYNTAX_ONLY)
        return ptxfe_stream_parse(job->input, &parse, NULL, NULL, faulty);
    return ptxfe_stream_write(job->input, &parse, format_of(options), options->write_flags,
                              job->out.write, job->out.context, faulty);
}
