/* JSON out and in. tests/json/schema.sh tests the schema and the example. */
#include "ast/schema.h"
#include "support/json_glue.h"
#include "tests/harness.h"

#include <pthread.h>
#include <stdlib.h>

static char *json_of(const ptxfe_node *node, unsigned flags)
{
    struct text text = {0};
    ck_assert_int_eq(ptxfe_write_json(node, flags, text_writer, &text), PTXFE_OK);
    return text.bytes;
}

static ptxfe_module *read_valid(const char *json, const ptxfe_parse_options *options)
{
    ptxfe_module *module = NULL;
    ptxfe_status status = ptxfe_read_json(json, strlen(json), options, &module);
    ck_assert_msg(status == PTXFE_OK, "%.300s",
                  module ? ptxfe_diagnostic_at(module, 0).message : "");
    return module;
}

static void drop_derived_keys(json_t *value)
{
    const char *key = NULL;
    size_t index = 0;
    json_t *inner = NULL;
    json_object_del(value, "span");
    json_object_del(value, "form");
    json_object_del(value, "slot");
    json_object_del(value, "operand");
    json_object_foreach (value, key, inner)
        drop_derived_keys(inner);
    json_array_foreach (value, index, inner)
        drop_derived_keys(inner);
}

/* With sorted keys, and with nothing that a reader can work out. It frees its argument. */
static char *bare(char *json)
{
    json_t *document = json_loads(json, JSON_REJECT_DUPLICATES, NULL);
    ck_assert_ptr_nonnull(document);
    drop_derived_keys(document);
    free(json);
    json = json_dumps(document, JSON_SORT_KEYS | JSON_COMPACT);
    json_decref(document);
    return json;
}

static void assert_round_trip(const char *ptx, unsigned flags)
{
    ptxfe_module *original = parsed(ptx);
    char *expected = ptxfe_to_string(ptxfe_module_root(original), flags);
    char *json = bare(json_of(ptxfe_module_root(original), flags));
    ptxfe_module *copy = read_valid(json, NULL);
    char *printed = ptxfe_to_string(ptxfe_module_root(copy), 0);
    ck_assert_msg(strcmp(printed, expected) == 0, "%.1500s\nbecame\n%.1500s", expected, printed);
    free(printed);
    free(expected);
    free(json);
    ptxfe_module_free(copy);
    ptxfe_module_free(original);
}

static void append(struct text *text, const char *piece, unsigned times)
{
    size_t length = strlen(piece);
    char *all = malloc(times * length + 1);
    for (size_t i = 0; i < times; i++)
        memcpy(all + i * length, piece, length + 1);
    text_writer(text, all, times * length);
    free(all);
}

static char *sample(void)
{
    size_t length = 0;
    return source_file("tests/json/sample.ptx", &length);
}

static char *json_of_text(const char *ptx)
{
    ptxfe_module *module = parsed(ptx);
    char *json = json_of(ptxfe_module_root(module), 0);
    ptxfe_module_free(module);
    return json;
}

/* The document of some PTX, with the first `old` in its text replaced. */
static char *edited(const char *ptx, const char *old, const char *new)
{
    char *json = json_of_text(ptx);
    char *at = strstr(json, old);
    ck_assert_msg(at, "%s is not in %s", old, json);
    struct text text = {0};
    text_writer(&text, json, (size_t)(at - json));
    text_writer(&text, new, strlen(new));
    text_writer(&text, at + strlen(old), strlen(at + strlen(old)));
    free(json);
    return text.bytes;
}

START_TEST(names_slots_and_operands)
{
    char *json = json_of_text("@p ld.u32.global r, [a+4];");
    ck_assert_str_eq(
        json,
        "{\"kind\":\"module\",\"format_version\":1,\"directives\":[{\"kind\":\"instruction\","
        "\"opcode\":\"ld\",\"form\":\"plain\",\"modifiers\":[{\"slot\":\"type\",\"value\":\"u32\"},"
        "{\"slot\":\"space\",\"value\":\"global\"}],\"guard\":\"p\",\"operands\":["
        "{\"operand\":\"d\",\"kind\":\"name\",\"text\":\"r\"},{\"operand\":\"a\",\"kind\":"
        "\"address\",\"base\":\"a\",\"offset\":\"4\"}],\"span\":[0,26]}]}\n");
    free(json);
    json = json_of_text("setp.lt.s32 x|y, 1, 2;");
    ck_assert_ptr_nonnull(
        strstr(json, "\"right\":{\"operand\":\"q\",\"kind\":\"name\",\"text\":\"y\"}"));
    free(json);
}
END_TEST

START_TEST(sample_has_every_kind_and_survives)
{
    const uint64_t unnamed = KIND_BIT(ERROR) | KIND_BIT(PARAMETERS) | AST_LEAF_KINDS;
    char *ptx = sample();
    char *json = json_of_text(ptx);
    for (unsigned kind = PTXFE_NODE_MODULE; kind < KIND_COUNT; kind++) {
        char member[40];
        snprintf(member, sizeof member, "\"kind\":\"%s\"", ast_schema[kind].name);
        ck_assert_msg(unnamed >> kind & 1 || strstr(json, member), "the sample lacks %s", member);
    }
    assert_round_trip(ptx, 0);
    assert_round_trip(ptx, PTXFE_STRIP_COMMENTS);
    free(json);
    free(ptx);
}
END_TEST

/* Puts a comment at each space of the sample where the parser takes one. */
START_TEST(a_comment_keeps_any_place)
{
    static const char *const comments[] = {" /* c */ ", " // c\n", "\n/* c */"};
    char *ptx = sample();
    size_t tried = 0;
    for (const char *at = ptx; *(at += 1 + strcspn(at + 1, " ,;()[]{}"));) {
        struct text text = {0};
        ptxfe_module *module = NULL;
        if (at[-1] == ' ')
            continue;
        text_writer(&text, ptx, (size_t)(at - ptx));
        text_writer(&text, comments[_i], strlen(comments[_i]));
        text_writer(&text, at, strlen(at));
        if (ptxfe_parse(text.bytes, text.length, NULL, &module) == PTXFE_OK) {
            assert_round_trip(text.bytes, 0);
            tried++;
        }
        ptxfe_module_free(module);
        free(text.bytes);
    }
    ck_assert_uint_gt(tried, 250);
    free(ptx);
}
END_TEST

START_TEST(any_bytes_survive)
{
    static const char alphabet[] = "a\"\\\x01\x7f\x80\xbe\xbf\xc3\xa9\xe9\xee\xee\xed\xf0\xff";
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        char ptx[] = "/*............*/";
        for (size_t i = 2; ptx[i] == '.'; i++)
            ptx[i] = alphabet[random_below(&seed, sizeof alphabet - 1)];
        assert_round_trip(ptx, 0);
    }
    json_t *string = json_from_text("\xc3\xa9 \xe9 \xee\xbe\x80");
    ck_assert_str_eq(json_string_value(string), "\u00e9 \uefe9 \uefee\uefbe\uef80");
    json_decref(string);
}
END_TEST

/* The output buffer is flushed, and remembered text is replaced, many times over. */
START_TEST(a_long_module_survives)
{
    struct text text = {0};
    for (int i = 0; i < 9000; i++) {
        char line[64];
        text_writer(&text, line,
                    (size_t)snprintf(line, sizeof line, "add.s32 r%d, r%d, %d;\n", i, i / 2, i));
    }
    assert_round_trip(text.bytes, 0);
    free(text.bytes);
}
END_TEST

struct edit {
    const char *ptx, *old, *new, *result;
};

static const struct edit good_edits[] = {
    {"ld.global.u32 r, [a];", "global", "shared", "ld.shared.u32           r, [a];"},
    {"mov.b32 r, s;", "\"s\"", "\"%t\"", "mov.b32                 r, %t;"},
    {"mov.b32 r, s;", "\"opcode\"", "\"joined\":true,\"opcode\"", "mov.b32                 r, s;"},
    {"// a", "// a", "// a\\rexit;", "// a\rexit;\n"},
    {".pragma \"a\r\nb\";", "a\\r", "c\\r", ".pragma \"c\r\nb\";"},
    {"add.s32 r, s, 1;", "\"add\"", "\"sub\"", "sub.s32                 r, s, 1;"},
    {"ret;", "[]", "[\"uni\"]", "ret.uni;"},
    {"exit;", ",\"operands\":[]", "", "exit;"},
    {"bra a;", "{\"operand\":\"tgt\",\"kind\":\"name\",\"text\":\"a\"}", "\"b\"",
     "bra                     b;"},
    {"a:", "\"a\"", "{\"kind\":\"name\",\"text\":\"b\"}", "b:"},
    {"a:", "{", "\xEF\xBB\xBF \n{", "a:"},
};

START_TEST(one_change_changes_the_output)
{
    const struct edit *edit = &good_edits[_i];
    char *json = edited(edit->ptx, edit->old, edit->new);
    ptxfe_module *module = read_valid(json, NULL);
    assert_prints(ptxfe_module_root(module), edit->result);
    ptxfe_module_free(module);
    free(json);
}
END_TEST

/* Each result is the start of the message. */
static const struct edit bad_edits[] = {
    {"ret;", ":1,", ":2,", "format_version: version 2 is newer than this release reads"},
    {"ret;", ":1,", ":\"1\",", "format_version: expected the integer 1"},
    {"ret;", "format_version", "version", "expected a document from 'ptxfe --json'"},
    {"ret;", "instruction", "instrution",
     "directives[0].kind: unknown kind 'instrution'; did you mean 'instruction'?"},
    {"ret;", "instruction", "vector", "directives[0]: expected a statement, found 'vector'"},
    {"ret;", "instruction", "error", "directives[0]: this is text that did not parse"},
    {"ret;", "operands", "args", "directives[0]: 'instruction' has no key 'args'"},
    {"ret;", "\"operands\":[]", "\"operands\":{}",
     "directives[0].operands: expected an array, found an object"},
    {"ret;", "\"ret\"", "\"ret; exit\"", "directives[0].opcode: expected one word"},
    {"ret;", "\"ret\"", "\"frobnicate\"", "directives[0].opcode: "},
    {"ret;", "\"operands\":[]", "\"joined\":1", "directives[0].joined: expected true or false"},
    {"a:", "\"name\":\"a\",", "", "directives[0]: 'label' needs the key 'name'"},
    {"cp.async.ca.shared.global [a], [b], 4;", "\"global\"", "\"globl\"",
     "directives[0].modifiers[2]: "},
    {".entry k { ret; { mov.b32 r, s; } }", "\"s\"", "\"s; exit\"",
     "directives[0].body[1].body[0].operands[1].text: expected text of the kind 'name', found 's; "
     "exit'"},
    {"add.s32 r, s, t;", "\"kind\":\"name\",\"text\":\"s\"", "\"kind\":\"address\",\"base\":\"s\"",
     "directives[0].operands[1]: "},
    {"mov.b32 r, 1;", "\"1\"", "1", "directives[0].operands[1].text: write a number as a string"},
    {"mov.b32 r, 1;", "\"1\"", "\"-1\"",
     "directives[0].operands[1].text: expected text of the kind 'integer', found '-1'; an "
     "operator"},
    {"mov.b32 r, %tid.x;", "\"x\"", "\"x;exit\"",
     "directives[0].operands[1].selector: expected text of the kind 'identifier'"},
    {"mov.b32 r, 1 * 2 + 3;", "\"*\"", "\"|\"",
     "directives[0].operands[1]: this 'binary' prints as '1 | 2 + 3'"},
    {"@!p ret;", "\"p\"", "\"1\"", "directives[0].guard: a guard is a name"},
    {"// a", "// a", "// a\\nexit;",
     "directives[0].text: expected text of the kind 'comment', found '// a\nexit;'"},
    {"/* a */", " a ", "*/ exit; /*",
     "directives[0].text: expected text of the kind 'comment', found '/**/ exit; /**/'"},
    {"/* a */", " a ", "\\u0000", "PTX cannot hold the character \\u0000"},
    {".pragma \"a\";", "\"a\"", "\"a\\\"; exit; //\"",
     "directives[0].values[0]: a PTX string cannot hold"},
    {".target sm_80", "[\"sm_80\"]", "[]",
     "directives[0].names: expected an array of at least one item"},
    {".reg .b32 a;", "\"b32\"", "\"b33\"",
     "directives[0].qualifiers[1].name: 'b33' is not the name of any 'qualifier'"},
    {".reg .b32 a;", "\"b32\"", "\"noreturn\"",
     "directives[0]: '.reg .noreturn a;' is not PTX here: "},
    {".file 1 \"a\", 5", "timestamp", "size", "directives[0].size: this 'integer' prints as '5'"},
    {".func f; ret;", "\"name\"", "\"results\":[1],\"name\"",
     "directives[0].results[0]: expected 'declaration', found a number"},
    {".func f(.reg .b32 a);", "\"declarators\"", "\"comments\":[],\"declarators\"",
     "directives[0].parameters[0].comments: only a whole statement"},
    {"mov.b32 r, /**/ s;", "\"place\":2", "\"place\":-2",
     "directives[0].comments[0].place: expected a whole number"},
    {".nv_intermediate_source_section { .code_block { .ir_name: \"i\" .sourceFileName: 1 "
     ".source_begin x .source_end } }",
     " x ",
     " .source_end } } exit; .nv_intermediate_source_section { .code_block { .ir_name: \\\"i\\\" "
     ".sourceFileName: 1 .source_begin ",
     "directives[0].elements[0].source: this 'string' prints as"},
};

static ptxfe_module *read_invalid(const char *json, const char *message)
{
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_read_json(json, strlen(json), NULL, &module), PTXFE_INVALID);
    ck_assert_uint_eq(ptxfe_error_count(module), 1);
    const char *found = ptxfe_diagnostic_at(module, 0).message;
    ck_assert_msg(strstr(found, message) == found, "expected \"%s\", found \"%s\"", message, found);
    return module;
}

START_TEST(a_wrong_tree_is_refused_with_its_path)
{
    const struct edit *edit = &bad_edits[_i];
    char *json = edited(edit->ptx, edit->old, edit->new);
    ptxfe_module_free(read_invalid(json, edit->result));
    free(json);
}
END_TEST

static const struct {
    const char *json, *message;
    uint32_t line, column;
} malformed[] = {
    {"", "expected a JSON object", 1, 1},
    {"\n .version 8.0", "expected a JSON object", 2, 2},
    {"{}", "expected a document", 0, 0},
    {"{", "malformed JSON: string expected", 1, 2},
    {"{\"kind\" 1}", "malformed JSON: ':' expected", 1, 9},
    {"{\"kind\":1 \"span\":1}", "malformed JSON: ',' or '}' expected", 1, 11},
    {"{\"kind\":1,}", "malformed JSON: string expected", 1, 11},
    {"{\"kind\":", "malformed JSON: unexpected token near end of file", 1, 8},
    {"{\"directives\":[{} {}]}", "malformed JSON: ',' or ']' expected", 1, 19},
    {"{\"directives\":[{},]}", "malformed JSON: unexpected token near ']'", 1, 19},
    {"{\"directives\":[{\"body\":[{}", "malformed JSON: ',' or ']' expected", 1, 27},
    {"{\"directives\":[],\"directives\":[]}", "malformed JSON: duplicate object key", 1, 29},
    {"{\"directives\":[{\"body\":[],\"body\":[]}]}", "malformed JSON: duplicate object key", 1, 32},
    {"{\"directives\":[{\"body\":[{\"a\":1,\"a\":1}]}]}", "malformed JSON: duplicate object key", 1,
     34},
    {"{\"directives\":[{\"kind\":\"novel\"}],\"format_version\":2}", "format_version: version 2", 0,
     0},
    {"{\"directives\":{},\"format_version\":1,\"kind\":\"module\"}",
     "directives: expected an array", 0, 0},
    {" {\"kind\":\n  [1, ?]}", "malformed JSON: invalid token near '?'", 2, 7},
    {"{}\n{}", "malformed JSON: end of file expected", 2, 1},
};

START_TEST(malformed_json_has_a_line_and_column)
{
    ptxfe_module *module = read_invalid(malformed[_i].json, malformed[_i].message);
    ck_assert_uint_eq(ptxfe_diagnostic_at(module, 0).line, malformed[_i].line);
    ck_assert_uint_eq(ptxfe_diagnostic_at(module, 0).column, malformed[_i].column);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(utf16_is_named)
{
    static const char documents[][7] = {"\xFF\xFE{\0}\0", "\xFE\xFF\0{\0}", "{\0 \0}\0",
                                        "\0{\0 \0}"};
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_read_json(documents[_i], 6, NULL, &module), PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, "this is UTF-16"));
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_document_with_no_directives_is_an_empty_module)
{
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_module_new(&module), PTXFE_OK);
    char *json = json_of(ptxfe_module_root(module), 0);
    ptxfe_module_free(module);
    module = read_valid(_i ? json : "{\"kind\":\"module\",\"format_version\":1}", NULL);
    ck_assert_ptr_null(ptxfe_first(ptxfe_module_root(module)));
    ck_assert_uint_eq(ptxfe_diagnostic_count(module), 0);
    ptxfe_module_free(module);
    free(json);
}
END_TEST

/* Its strings look like the ends of statements. */
START_TEST(a_long_document_keeps_its_places)
{
    struct text text = {0};
    append(&text, "/* \"]},{\\ */ ret;\n", 2000);
    append(&text, "exit;", 1);
    assert_round_trip(text.bytes, 0);
    char *json = edited(text.bytes, "\"exit\"", "\"exit now\"");
    ptxfe_module_free(read_invalid(json, "directives[4000].opcode: "));
    free(json);
    json = edited(text.bytes, "]}\n", "],\"directives\":[]}");
    ptxfe_module_free(read_invalid(json, "malformed JSON: duplicate object key"));
    free(json);
    json = edited(text.bytes, "\"exit\"", _i ? "\n?" : "\n?\"");
    ptxfe_module *module = read_invalid(json, "malformed JSON: invalid token near '?'");
    ck_assert_uint_eq(ptxfe_diagnostic_at(module, 0).line, 2);
    ck_assert_uint_eq(ptxfe_diagnostic_at(module, 0).column, 1);
    ptxfe_module_free(module);
    free(json);
    free(text.bytes);
}
END_TEST

START_TEST(an_unknown_instruction_is_kept_on_request)
{
    char *json = edited("ret; exit;", "\"exit\"", "\"frob.x\"");
    ptxfe_module *module = read_valid(json, &(ptxfe_parse_options){"k.json", true});
    assert_prints(ptxfe_module_root(module), "ret;\nfrob.x;");
    ck_assert_str_eq(ptxfe_module_name(module), "k.json");
    ptxfe_diagnostic warning = ptxfe_diagnostic_at(module, 0);
    ck_assert_int_eq(warning.severity, PTXFE_WARNING);
    ck_assert_ptr_eq(strstr(warning.message, "directives[1]: "), warning.message);
    ptxfe_module_free(module);
    free(json);
}
END_TEST

START_TEST(the_checker_names_paths)
{
    static const char *const paths[] = {"directives[2].parameters[1]",
                                        "directives[2].body[2].body[0].operands[1].base: "};
    char *json = json_of_text(".version 8.0 .target sm_80 .entry k(.param .u32 n, .param .u32 n) {"
                              ".reg .b32 r; mov.b32 r, 1 /* printed after the ; */;"
                              "{ ld.shared.u32 r, [nowhere+4]; } }");
    ptxfe_module *module = read_valid(json, NULL);
    for (int round = 0; round < 2; round++) {
        size_t errors = 0;
        ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
        ck_assert_uint_eq(ptxfe_error_count(module), COUNT_OF(paths));
        for (size_t i = 0; i < ptxfe_diagnostic_count(module); i++) {
            ptxfe_diagnostic found = ptxfe_diagnostic_at(module, i);
            if (found.severity == PTXFE_ERROR && errors < COUNT_OF(paths))
                ck_assert_msg(strstr(found.message, paths[errors++]) == found.message, "%s",
                              found.message);
        }
    }
    ptxfe_module_free(module);
    free(json);
}
END_TEST

START_TEST(a_marker_that_the_printer_adds_is_not_counted_in_a_path)
{
    char *json = edited(".version 8.0 .target sm_80\n#line 5 \"f\"\n.global .u8 a;\n.global .u8 a;",
                        "\"lines\":[1],", "");
    ptxfe_module *module = read_valid(json, NULL);
    ck_assert_ptr_nonnull(strstr(ptxfe_module_source(module, &(size_t){0}), "#line 6"));
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    const char *message = ptxfe_diagnostic_at(module, 0).message;
    ck_assert_msg(strstr(message, "directives[4].") == message, "%s", message);
    ptxfe_module_free(module);
    free(json);
}
END_TEST

static const struct {
    const char *before, *opener, *middle, *closer, *after;
} nestings[] = {
    {"", "{", "", "}", ""},
    {"mov.b32 r, ", "(", "1", ")", ";"},
    {"mov.b32 r, /**/", "", "1", "+1", ";"},
    {".global .b8 a[] = ", "{", "1", "}", ";"},
};

/* The deepest statement of its shape that the parser takes, inside the deepest blocks. */
static void *survive_deepest(void *row)
{
    size_t shape = *(size_t *)row;
    unsigned blocks = shape ? AST_MAX_DEPTH : 0;
    ptxfe_status status = PTXFE_INVALID;
    for (unsigned depth = AST_MAX_DEPTH + 2; status != PTXFE_OK; depth--) {
        struct text text = {0};
        ptxfe_module *module = NULL;
        ck_assert_uint_ge(depth, AST_MAX_DEPTH - 2);
        append(&text, "{", blocks);
        append(&text, nestings[shape].before, 1);
        append(&text, nestings[shape].opener, depth);
        append(&text, nestings[shape].middle, 1);
        append(&text, nestings[shape].closer, depth);
        append(&text, nestings[shape].after, 1);
        append(&text, "}", blocks);
        status = ptxfe_parse(text.bytes, text.length, NULL, &module);
        if (status == PTXFE_OK)
            assert_round_trip(text.bytes, 0);
        ptxfe_module_free(module);
        free(text.bytes);
    }
    return NULL;
}

static void *refuse_too_deep(void *row)
{
    static const unsigned depths[] = {AST_MAX_DEPTH + 1, 1000, 3000, 2040};
    size_t shape = *(size_t *)row;
    bool is_block = shape < 3;
    struct text text = {0};
    append(&text, "{\"format_version\":1,\"kind\":\"module\",\"directives\":[", 1);
    append(&text, "{\"kind\":\"data\",\"type\":\"b8\",\"values\":[", !is_block);
    append(&text,
           is_block ? "{\"kind\":\"block\",\"body\":["
                    : "{\"kind\":\"unary\",\"operator\":\"-\",\"value\":",
           depths[shape]);
    append(&text, "\"1\"", !is_block);
    append(&text, is_block ? "]}" : "}", depths[shape]);
    append(&text, "]}", 1U + !is_block);
    ptxfe_module *module = read_invalid(text.bytes, "");
    ck_assert_ptr_nonnull(
        strstr(ptxfe_diagnostic_at(module, 0).message, "the limit is 200 levels"));
    ptxfe_module_free(module);
    free(text.bytes);
    return NULL;
}

static void run_on_small_stack(void *(*work)(void *), size_t row)
{
    size_t size = 256 << 10;
#if defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
    size *= 4; /* such builds have larger frames */
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
    size *= 4;
#endif
#endif
    pthread_attr_t attributes;
    pthread_t thread;
    ck_assert(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, size));
    ck_assert(!pthread_create(&thread, &attributes, work, &row) && !pthread_join(thread, NULL));
    pthread_attr_destroy(&attributes);
}

START_TEST(nesting_fits_a_small_stack)
{
    run_on_small_stack(survive_deepest, (size_t)_i);
    run_on_small_stack(refuse_too_deep, (size_t)_i);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("json", &tests);
    tcase_add_test(tests, names_slots_and_operands);
    tcase_add_test(tests, sample_has_every_kind_and_survives);
    tcase_add_loop_test(tests, a_comment_keeps_any_place, 0, 3);
    tcase_add_test(tests, any_bytes_survive);
    tcase_add_test(tests, a_long_module_survives);
    tcase_add_loop_test(tests, one_change_changes_the_output, 0, COUNT_OF(good_edits));
    tcase_add_loop_test(tests, a_wrong_tree_is_refused_with_its_path, 0, COUNT_OF(bad_edits));
    tcase_add_loop_test(tests, malformed_json_has_a_line_and_column, 0, COUNT_OF(malformed));
    tcase_add_loop_test(tests, utf16_is_named, 0, 4);
    tcase_add_loop_test(tests, a_document_with_no_directives_is_an_empty_module, 0, 2);
    tcase_add_loop_test(tests, a_long_document_keeps_its_places, 0, 2);
    tcase_add_test(tests, an_unknown_instruction_is_kept_on_request);
    tcase_add_test(tests, the_checker_names_paths);
    tcase_add_test(tests, a_marker_that_the_printer_adds_is_not_counted_in_a_path);
    tcase_add_loop_test(tests, nesting_fits_a_small_stack, 0, COUNT_OF(nestings));
    return suite;
}
