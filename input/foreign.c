#include "input/foreign.h"

#include <string.h>

static bool is_blank(const struct source *source)
{
    for (uint32_t at = source_bom_length(source); at < source->length; at++)
        if ((unsigned char)source->text[at] > ' ')
            return false;
    return true;
}

/* With no byte-order mark, ASCII in UTF-16 shows as every other byte being zero. */
static bool is_unmarked_utf16(const char *text, size_t length)
{
    return length >= 4 && !text[0] == !text[2] && !text[1] == !text[3] && !text[0] != !text[1];
}

const char *describe_foreign_encoding(const char *text, size_t length)
{
    bool is_marked =
        length >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
    if (!is_marked && !is_unmarked_utf16(text, length))
        return NULL;
    return "this is UTF-16 text, as a PowerShell redirect writes; convert it with 'iconv -f UTF-16 "
           "-t UTF-8'";
}

const char *describe_foreign_format(const struct source *source)
{
    static const struct {
        const char *magic, *description;
    } formats[] = {
        {"MZ\x90", "this is a Windows program or library; 'cuobjdump -ptx' prints any PTX in it"},
        {"BC\xC0\xDE", "this is LLVM bitcode, not PTX; compile it with 'llc -march=nvptx64'"},
        {"\x1F\x8B", "this file is compressed; unpack it with 'gunzip'"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strncmp(source->text, formats[i].magic, strlen(formats[i].magic)) == 0)
            return formats[i].description;
    if (is_blank(source))
        return source->length && !source->text[0]
                   ? "the input holds only NUL bytes; check the step that wrote it"
                   : "the input is empty; check the step that should have written the PTX";
    return describe_foreign_encoding(source->text, source->length);
}

bool is_json_tree(const struct source *source)
{
    const char *text = source->text + source_bom_length(source);
    size_t opening = strspn(text, "{[ \t\r\n");
    return opening && text[opening] == '"' && strstr(text, "\"format_version\"");
}

const char *describe_foreign_language(const struct source *source)
{
    static const char llvm[] = "this is LLVM IR, not PTX; compile it with 'llc -march=nvptx64'";
    static const char cuda[] = "this is CUDA C++ source, not PTX; compile it with 'nvcc -ptx'";
    static const struct {
        const char *sign, *description;
    } languages[] = {
        {".version", NULL},   {"; ModuleID", llvm}, {"target triple", llvm}, {"\ndefine ", llvm},
        {"__global__", cuda}, {"__device__", cuda}, {"#include", cuda},
    };
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (strstr(source->text, languages[i].sign))
            return languages[i].description;
    return strncmp(source->text, "define ", 7) == 0 ? llvm : NULL;
}
