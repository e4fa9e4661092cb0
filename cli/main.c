#include <ptxfe/ptxfe.h>

#include <string.h>

int main(int argc, char **argv)
{
    int status = 0;
    const char *mode = "";
    unsigned flags = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--strip-comments") == 0) {
            flags = PTXFE_STRIP_COMMENTS;
            continue;
        }
        if (argv[i][0] == '-' && argv[i][1]) {
            mode = argv[i];
            continue;
        }
        ptxfe_module *module = NULL;
        ptxfe_parse_file(argv[i][0] == '-' ? "/dev/stdin" : argv[i], NULL, &module);
        if (!module)
            return 2;
        if (ptxfe_report(module, NULL, ptxfe_write_to_stream, stderr) != PTXFE_OK)
            status = 1;
        else if (strcmp(mode, "--print") == 0)
            ptxfe_print(ptxfe_module_root(module), flags, ptxfe_write_to_stream, stdout);
        else if (strncmp(mode, "--dump-ast", 10) == 0)
            ptxfe_dump(module, ptxfe_module_root(module), mode[10] == '=', flags,
                       ptxfe_write_to_stream, stdout);
        ptxfe_module_free(module);
    }
    return status;
}
