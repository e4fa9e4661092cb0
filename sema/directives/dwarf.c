/* Under `.target debug`, ptxas decodes .debug_info with the help of .debug_abbrev, and stops with
 * no line number if it cannot. This follows its reading, which forgives some faults, and reports
 * only where it fails. */
#include "sema/directives/dwarf.h"

#include "ast/packed_data.h"
#include "sema/report.h"

#include <inttypes.h>
#include <string.h>

/* The forms of an attribute's value in DWARF 2 that have no fixed size. */
enum {
    FORM_ADDR = 0x01,
    FORM_RESERVED = 0x02,
    FORM_BLOCK2 = 0x03,
    FORM_BLOCK4 = 0x04,
    FORM_STRING = 0x08,
    FORM_BLOCK = 0x09,
    FORM_BLOCK1 = 0x0a,
    FORM_SDATA = 0x0d,
    FORM_UDATA = 0x0f,
    FORM_REF_UDATA = 0x15,
    FORM_COUNT = 0x17
};

static const uint8_t fixed_sizes[FORM_COUNT] = {
    [0x05] = 2, [0x06] = 4, [0x07] = 8, [0x0b] = 1, [0x0c] = 1, [0x0e] = 4,
    [0x10] = 4, [0x11] = 1, [0x12] = 2, [0x13] = 4, [0x14] = 8};

enum { LENGTH_BYTES = 4, NEWEST_DWARF = 5, FIRST_TABLE_SIZE = 64 };

struct abbreviation {
    size_t first_form, form_count;
    bool has_children;
};

struct decoder {
    struct checker *checker;
    struct debug_bytes info;
    VECTOR(struct abbreviation) abbreviations; /* ptxas numbers them by position, from 1 */
    VECTOR(uint64_t) forms;
    size_t table_size; /* it takes a code below this for an empty entry */
    size_t address_size;
};

/* Returns the size. */
static inline size_t store(uint8_t *bytes, size_t size, uint64_t bits)
{
    for (size_t i = 0; i < size; i++, bits >>= 8)
        bytes[i] = (uint8_t)bits;
    return size;
}

static void add_data(struct arena *arena, struct debug_bytes *section, const ptxfe_node *data)
{
    size_t size = word_type_size(data->word);
    if (!size)
        return;
    AST_FOR_NODES (value, ast_before_comments(data)) {
        const ptxfe_node *number = value->kind == PTXFE_NODE_OFFSET ? ast_child(value, 1) : value;
        bool is_number = ast_is_one_of(number, KIND_BIT(INTEGER) | KIND_BIT(UNARY));
        section->has_differences |= value->kind == PTXFE_NODE_BINARY;
        VECTOR_RESERVE(arena, &section->bytes, size);
        section->bytes.count += store(section->bytes.items + section->bytes.count, size,
                                      is_number ? ast_value_of(number) : 0);
    }
}

static void add_packed(struct arena *arena, struct debug_bytes *section, struct stretch lines)
{
    VECTOR_RESERVE(arena, &section->bytes, sizeof(uint64_t) * stretch_length(lines));
    uint8_t *bytes = section->bytes.items;
    size_t count = section->bytes.count;
    for (struct packed_value value = {0}; ast_take_packed(&lines, &value);) {
        if (value.type == WORD_B8)
            bytes[count++] = (uint8_t)value.number;
        else
            count += store(bytes + count, word_type_size(value.type), value.number);
    }
    section->bytes.count = count;
}

void sema_add_debug_bytes(struct checker *checker, struct debug_bytes *section,
                          const ptxfe_node *body)
{
    AST_FOR_BUILT_STATEMENTS (statement, body) {
        add_packed(&checker->scratch, section, ast_packed_before(ast_statement(statement)));
        section->has_labels |= statement->kind == PTXFE_NODE_LABEL;
        if (statement->kind == PTXFE_NODE_DATA)
            add_data(&checker->scratch, section, statement);
    }
    add_packed(&checker->scratch, section, ast_packed_before(&body->list->head));
}

/* The statement that holds a byte of .debug_info, or else its last one. */
static const ptxfe_node *statement_at(const struct checker *checker, size_t offset, size_t size)
{
    size_t end = 0;
    AST_FOR_STATEMENTS (section, &checker->module->root) {
        if (section->kind != PTXFE_NODE_SECTION ||
            strcmp(ast_text(ast_name_in(section)), ".debug_info") != 0)
            continue;
        AST_FOR_ALL_PIECES (data, ast_body(section)) {
            if (data->kind == PTXFE_NODE_DATA)
                end += ast_before_comments(data).count * word_type_size(data->word);
            if (end > offset || end == size)
                return data;
        }
    }
    return &checker->module->root;
}

static void skip(struct debug_bytes *section, uint64_t count)
{
    section->is_overrun |= count > section->end - section->next;
    section->next = section->is_overrun ? section->end : section->next + (size_t)count;
}

/* Past the end, this and the next give 0. */
static inline uint64_t read_fixed(struct debug_bytes *section, size_t size)
{
    uint64_t value = 0;
    skip(section, size);
    for (size_t i = 1; i <= size && !section->is_overrun; i++)
        value = value << 8 | section->bytes.items[section->next - i];
    return value;
}

static uint64_t read_leb128(struct debug_bytes *section)
{
    uint64_t value = 0;
    uint64_t byte = 0x80;
    for (size_t shift = 0; byte & 0x80; shift += 7) {
        byte = read_fixed(section, 1);
        value |= shift < 64 ? (byte & 0x7f) << shift : 0;
    }
    return value;
}

static void read_abbreviations(struct decoder *decoder, struct debug_bytes *table)
{
    struct arena *arena = &decoder->checker->scratch;
    while (table->next < table->end) {
        if (read_leb128(table) == 0)
            continue;
        read_leb128(table); /* the tag */
        struct abbreviation abbreviation = {decoder->forms.count, 0, read_fixed(table, 1) != 0};
        for (; read_leb128(table) != 0; abbreviation.form_count++) {
            uint64_t form = read_leb128(table);
            VECTOR_PUSH(arena, &decoder->forms, form);
        }
        read_leb128(table); /* the form of the attribute that ends the list */
        VECTOR_PUSH(arena, &decoder->abbreviations, abbreviation);
    }
    decoder->table_size = FIRST_TABLE_SIZE;
    while (decoder->table_size <= decoder->abbreviations.count)
        decoder->table_size *= 2;
}

static void skip_value(struct decoder *decoder, uint64_t form)
{
    struct debug_bytes *info = &decoder->info;
    switch (form) {
    case FORM_ADDR:
        skip(info, decoder->address_size);
        break;
    case FORM_STRING:
        skip(info, strnlen((char *)info->bytes.items + info->next, info->end - info->next) + 1);
        break;
    case FORM_SDATA:
    case FORM_UDATA:
    case FORM_REF_UDATA:
        read_leb128(info);
        break;
    case FORM_BLOCK:
        skip(info, read_leb128(info));
        break;
    case FORM_BLOCK1:
        skip(info, read_fixed(info, 1));
        break;
    case FORM_BLOCK2:
    case FORM_BLOCK4:
        skip(info, read_fixed(info, form == FORM_BLOCK2 ? 2 : 4));
        break;
    default:
        skip(info, fixed_sizes[form]);
    }
}

/* Always returns false. */
static bool report_at(struct decoder *decoder, size_t offset, const char *fault)
{
    return sema_error(decoder->checker, CODE_DEBUG_INFO,
                      statement_at(decoder->checker, offset, decoder->info.bytes.count),
                      "ptxas cannot decode .debug_info: at offset %zu, %s; generate it anew, or "
                      "remove 'debug' from .target",
                      offset, fault);
}

#define FORMAT(...) arena_format(&decoder->checker->scratch, __VA_ARGS__)

static bool skip_values(struct decoder *decoder, const struct abbreviation *abbreviation,
                        size_t entry)
{
    for (size_t i = 0; i < abbreviation->form_count; i++) {
        uint64_t form = decoder->forms.items[abbreviation->first_form + i];
        if (form >= FORM_COUNT || form == FORM_RESERVED)
            return report_at(decoder, entry,
                             FORMAT(".debug_abbrev gives an entry the form 0x%" PRIx64
                                    ", which DWARF 2 lacks",
                                    form));
        skip_value(decoder, form);
    }
    return true;
}

/* ptxas starts no entry in the last four bytes of a unit, nor after a surplus end of a list. */
static bool check_entries(struct decoder *decoder)
{
    struct debug_bytes *info = &decoder->info;
    for (int64_t depth = 0; depth >= 0 && info->end - info->next > LENGTH_BYTES;) {
        size_t entry = info->next;
        uint64_t code = read_leb128(info);
        if (code >= decoder->table_size)
            return report_at(
                decoder, entry,
                FORMAT("an entry has the code %" PRIu64 ", which .debug_abbrev lacks", code));
        if (code == 0) {
            depth--;
        } else if (code <= decoder->abbreviations.count) {
            const struct abbreviation *abbreviation = &decoder->abbreviations.items[code - 1];
            depth += abbreviation->has_children;
            if (!skip_values(decoder, abbreviation, entry))
                return false;
        }
        if (info->is_overrun)
            return report_at(decoder, entry, "an entry runs past the end of its unit");
    }
    return true;
}

/* False after an error, or at a unit of a kind that is not checked. */
static bool check_unit(struct decoder *decoder, size_t table_bytes)
{
    struct debug_bytes *info = &decoder->info;
    size_t unit = info->next;
    info->end = info->bytes.count;
    uint64_t length = read_fixed(info, LENGTH_BYTES);
    if (length > info->end - info->next)
        return report_at(decoder, unit,
                         FORMAT("a unit claims %" PRIu64 " bytes, but only %zu follow", length,
                                info->end - info->next));
    info->end = info->next + (size_t)length;
    uint64_t version = read_fixed(info, 2);
    uint64_t table_offset = read_fixed(info, 4);
    decoder->address_size = (size_t)read_fixed(info, 1);
    if (info->is_overrun)
        return report_at(decoder, unit, "a unit ends inside its header");
    if (version > NEWEST_DWARF)
        return report_at(decoder, unit, FORMAT("a unit claims DWARF version %" PRIu64, version));
    if (version == NEWEST_DWARF) /* its header has other fields */
        return false;
    if (table_offset > table_bytes)
        return report_at(decoder, unit, "a unit points past the end of .debug_abbrev");
    if (table_offset != 0 || !check_entries(decoder))
        return false;
    info->next = info->end;
    return true;
}

void sema_check_debug_info(struct checker *checker, struct debug_bytes info,
                           struct debug_bytes table)
{
    if (!checker->dialect.has_debug_target || checker->dialect.has_parse_errors ||
        checker->diagnostics->error_count)
        return;
    struct decoder decoder = {.checker = checker, .info = info};
    table.end = table.bytes.count;
    /* Labels have no values here, and may stand for a length or for the start of a table. */
    if (decoder.info.has_differences || table.has_labels || table.end == 0)
        return;
    read_abbreviations(&decoder, &table);
    while (decoder.info.next < decoder.info.bytes.count && check_unit(&decoder, table.end))
        continue;
}
