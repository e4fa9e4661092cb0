/* Puts the lines of a program's source above the PTX that was made from them. */
#include "ast/locations.h"
#include "ast/walk.h"
#include "edit/edit.h"
#include "support/output.h"

#include <ptxfe/views.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = 64 << 20, MAX_SHOWN_BYTES = 200 };

struct source_file {
    const char *base_name;
    VECTOR(const char *) lines; /* where each starts; none if the file cannot be read */
};

struct annotation {
    ptxfe_node *loc, *comment;
};

struct annotator {
    struct arena scratch;
    ptxfe_module *module;
    const char *directory;
    VECTOR(struct source_file) files;
    struct pointer_map file_numbers; /* by .file: 1 + its place in `files` */
    struct location latest;
    struct capture text;
    VECTOR(struct annotation) annotations;
};

/* The module names the path, so it may be that of a pipe or a device. NULL unless it is a file. */
static char *read_file(struct annotator *annotator, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > MAX_FILE_BYTES)
        return NULL;
    size_t size = (size_t)facts.st_size;
    char *text = arena_alloc(&annotator->scratch, size + 1);
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    size_t length = 0;
    for (ssize_t got; length < size && (got = read(descriptor, text + length, size - length)) > 0;)
        length += (size_t)got;
    close(descriptor);
    text[length] = '\0';
    return text;
}

static struct source_file load(struct annotator *annotator, const ptxfe_node *directive)
{
    struct arena *scratch = &annotator->scratch;
    const ptxfe_node *directory = ast_field(directive, PTXFE_FIELD_DIRECTORY);
    const char *path = ast_text(ast_field(directive, PTXFE_FIELD_NAME));
    struct source_file file = {.base_name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path};
    if (directory && *ast_text(directory) && *path != '/')
        path = arena_format(scratch, "%s/%s", ast_text(directory), path);
    const char *line = read_file(annotator, path);
    if (!line && annotator->directory && *path != '/')
        line = read_file(annotator, arena_format(scratch, "%s/%s", annotator->directory, path));
    if (line && strncmp(line, "\xEF\xBB\xBF", 3) == 0)
        line += 3;
    while (line && *line) {
        VECTOR_PUSH(scratch, &file.lines, line);
        line += strcspn(line, "\r\n");
        line += *line == '\r';
        line += *line == '\n';
    }
    return file;
}

static const struct source_file *file_with_index(struct annotator *annotator, uint32_t index)
{
    const ptxfe_node *directive = ast_find_file(annotator->module, index);
    if (!directive)
        return NULL;
    directive = ast_find_same_file(annotator->module, directive);
    uint32_t *number = pointer_map_at(&annotator->scratch, &annotator->file_numbers, directive);
    if (!*number) {
        struct source_file file = load(annotator, directive);
        VECTOR_PUSH(&annotator->scratch, &annotator->files, file);
        *number = (uint32_t)annotator->files.count;
    }
    return &annotator->files.items[*number - 1];
}

/* With each run of blanks made one space, and safe in a comment and on a terminal. */
static void write_line(struct output *out, const char *line)
{
    const char *limit = line + strnlen(line, MAX_SHOWN_BYTES);
    for (;;) {
        line += strspn(line, " \t");
        const char *end = line;
        while (end < limit && !strchr(" \t\r\n", *end))
            end++;
        if (end > line)
            output_char(out, ' ');
        output_escaped(out, line, (size_t)(end - line));
        if (end >= limit || end == line) {
            output_text(out, strchr("\r\n", *end) ? "" : " ...");
            return;
        }
        line = end;
    }
}

static void visit(void *context, ptxfe_node *node)
{
    struct annotator *annotator = context;
    struct location previous = annotator->latest;
    bool is_loc = node->kind == PTXFE_NODE_LOC;
    if (is_loc && (node->word != WORD_LOC || !ast_is_statement(node)))
        return;
    struct location here = annotator->latest =
        is_loc ? ast_location_of(node) : (struct location){0};
    if (!here.line || (here.line == previous.line && here.file == previous.file))
        return;
    const struct source_file *file = file_with_index(annotator, here.file);
    if (!file || here.line > file->lines.count)
        return;

    struct output *out = capture_start(&annotator->text, &annotator->scratch);
    output_text(out, "// ");
    output_escaped(out, file->base_name, strlen(file->base_name));
    output_char(out, ':');
    output_number(out, here.line);
    output_char(out, ':');
    write_line(out, file->lines.items[here.line - 1]);
    struct stretch text = capture_finish(&annotator->text);

    const ptxfe_node *above = ast_previous(node);
    if (above && above->kind == PTXFE_NODE_COMMENT &&
        stretches_equal(text, stretch_of(ast_text(above))))
        return;
    struct arena *arena = &annotator->module->arena;
    ptxfe_node comment =
        ast_text_leaf(arena, PTXFE_NODE_COMMENT, NO_SPAN, text.start, stretch_length(text));
    VECTOR_PUSH(&annotator->scratch, &annotator->annotations,
                (struct annotation){node, ast_new_statement(arena, annotator->module, comment)});
}

static ptxfe_status annotate(ptxfe_module *module, void *context)
{
    struct annotator *annotator = context;
    ast_visit(&module->root, KIND_BIT(LOC) | KIND_BIT(FUNCTION), visit, annotator);
    for (size_t i = 0; i < annotator->annotations.count; i++) {
        struct annotation annotation = annotator->annotations.items[i];
        annotation.comment->flags |= annotation.loc->flags & NODE_BLANK_BEFORE;
        annotation.loc->flags &= (uint8_t)~NODE_BLANK_BEFORE;
        edit_insert(ast_statement(annotation.loc), annotation.comment);
    }
    return PTXFE_OK;
}

ptxfe_status ptxfe_add_source_comments(ptxfe_module *module, const char *directory)
{
    struct annotator annotator = {.module = module, .directory = directory};
    ptxfe_status status = edit_run(module, &annotator.scratch, annotate, &annotator);
    arena_free(&annotator.scratch);
    return status;
}
