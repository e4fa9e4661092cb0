/* Writes a binary to standard output, for the shell tests and the fuzzer's seeds:
 *
 *     make_binary fatbin [plain|lz4|zstd|cubin TARGET FILE]...
 *     make_binary elf|archive [NAME FILE]...
 */
#include "tests/input/containers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 256 };

static struct blob read_file(const char *path)
{
    struct blob contents = {0};
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        perror(path);
        exit(2);
    }
    char block[1 << 16];
    while (!feof(stream) && !ferror(stream))
        add_bytes(&contents, block, fread(block, 1, sizeof block, stream));
    fclose(stream);
    return contents;
}

static enum encoding code_named(const char *name)
{
    static const char *const names[] = {"plain", "lz4", "zstd"};
    enum encoding code = PLAIN_PTX;
    while (code < CUBIN && strcmp(name, names[code]) != 0)
        code++;
    return code;
}

int main(int argc, char **argv)
{
    static struct part parts[MAX_PARTS];
    static struct image images[MAX_PARTS];
    bool is_fatbin = argc > 1 && strcmp(argv[1], "fatbin") == 0;
    int words = is_fatbin ? 3 : 2;
    if (argc < 2 || (argc - 2) % words || (argc - 2) / words > MAX_PARTS)
        return 2;
    size_t count = 0;
    for (char **word = argv + 2; *word; word += words, count++) {
        parts[count] = (struct part){word[0], read_file(word[words - 1])};
        images[count] = (struct image){code_named(word[0]), word[1], parts[count].contents.data};
    }
    struct blob out = {0};
    if (is_fatbin)
        add_fatbin(&out, images, count);
    else if (strcmp(argv[1], "elf") == 0)
        add_elf(&out, (struct elf_style){0}, parts, count);
    else
        add_archive(&out, parts, count);
    bool is_written = fwrite(out.data, 1, out.size, stdout) == out.size;
    free(out.data);
    while (count--)
        free(parts[count].contents.data);
    return !is_written;
}
