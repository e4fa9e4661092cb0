/* Takes one module's text out of an input, and gives it a name that says where it came from. */
#include "input/decompress.h"
#include "input/input.h"

struct extraction {
    const ptxfe_input *whole;
    size_t index;
};

/* "(MEMBER)#NUMBER@TARGET". It has no colon, so a diagnostic still splits into its fields. */
static const char *name_suffix(struct arena *arena, const ptxfe_input_entry *facts, size_t index)
{
    return arena_format(arena, "%s#%zu%s%s",
                        facts->member ? arena_format(arena, "(%s)", facts->member) : "", index + 1,
                        facts->target ? "@" : "", facts->target ? facts->target : "");
}

static bool fill_part(ptxfe_input *part, const void *context)
{
    const struct extraction *extraction = context;
    const ptxfe_input *whole = extraction->whole;
    const struct entry *entry = &whole->entries.items[extraction->index];
    if (input_is_container(whole)) {
        part->name_suffix = name_suffix(&part->arena, &entry->facts, extraction->index);
        part->has_lines_of_file = whole->kind == PTXFE_INPUT_LISTING;
    } else if (whole->name_suffix) {
        part->name_suffix = arena_format(&part->arena, "%s", whole->name_suffix);
        part->has_lines_of_file = whole->has_lines_of_file;
    }
    if (entry->path && !storage_open_file(&part->storage, entry->path))
        return false;
    if (whole->kind == PTXFE_INPUT_BINARY)
        return decompress_module(&part->text_arena, entry->path ? &part->storage : &whole->storage,
                                 entry, &part->source, &part->refusal);
    size_t length = input_is_container(whole) ? (size_t)entry->size : whole->source.length;
    part->source = source_copy(&part->text_arena, "", whole->source.text + entry->offset, length);
    part->source.first_line = entry->facts.first_line;
    return true;
}

ptxfe_status ptxfe_input_extract(const ptxfe_input *input, size_t index, ptxfe_input **part)
{
    *part = NULL;
    bool has_lost_text = !input_is_container(input) && input->next;
    if (index >= input->entries.count || has_lost_text)
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = input_make(fill_part, &(struct extraction){input, index}, part);
    return status == PTXFE_OK && (*part)->refusal ? PTXFE_INVALID : status;
}

const char *ptxfe_input_name_suffix(const ptxfe_input *part)
{
    return part->name_suffix ? part->name_suffix : "";
}
