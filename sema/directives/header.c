#include "sema/directives/header.h"

#include "ast/header.h"
#include "sema/directives/architectures.h"
#include "sema/gates.h"
#include "sema/report.h"
#include "support/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The last minor version of each major one. */
static const uint8_t last_minor[] = {0, 5, 3, 2, 3, 1, 5, 8, 8, 5};

#define NEWEST_MAJOR ((unsigned)COUNT_OF(last_minor) - 1)
#define NEWEST_VERSION (10 * NEWEST_MAJOR + last_minor[NEWEST_MAJOR])

static bool version_exists(unsigned version)
{
    return version >= ISA_VERSION(1, 0) && version <= NEWEST_VERSION &&
           version % 10 <= last_minor[version / 10];
}

bool sema_start_header(struct checker *checker, const ptxfe_check_options *options)
{
    struct header *header = checker->header;
    if (options && options->ptx_version) {
        header->forced_version = ast_read_version(options->ptx_version);
        if (!version_exists(header->forced_version))
            return false;
    }
    if (options && options->target) {
        header->forced_target = isa_find_target(options->target);
        if (!header->forced_target)
            return false;
    }
    checker->dialect.version = header->forced_version ? header->forced_version : NEWEST_VERSION;
    checker->dialect.target = header->forced_target;
    if (!checker->dialect.target)
        checker->dialect.target = &isa_targets[isa_target_count - 1];
    checker->dialect.address_size = 32;
    return true;
}

static void report_unknown_version(struct checker *checker, const ptxfe_node *value)
{
    const char *text = ast_text(value);
    unsigned version = ast_read_version(text);
    unsigned major = version / 10;
    if (version > NEWEST_VERSION)
        sema_error(checker, CODE_UNKNOWN_VERSION, value,
                   "PTX %.20s is newer than the newest known version, %u.%u", text, NEWEST_MAJOR,
                   last_minor[NEWEST_MAJOR]);
    else if (major)
        sema_error(checker, CODE_UNKNOWN_VERSION, value,
                   "there is no PTX %.20s; after %u.%u comes %u.0", text, major, last_minor[major],
                   major + 1);
    else
        sema_error(checker, CODE_UNKNOWN_VERSION, value,
                   "'%.20s' is no PTX version; write one such as 8.0", text);
    checker->dialect.header_is_broken = true;
}

static void check_version(struct checker *checker, const ptxfe_node *directive)
{
    const ptxfe_node *value = ast_child(directive, 0);
    const char *text = ast_text(value);
    unsigned version = ast_read_version(text);
    checker->header->version = directive;
    if (checker->header->forced_version)
        return;
    if (version > NEWEST_VERSION && checker->module->allows_unknown) {
        sema_warning(checker, CODE_UNKNOWN_VERSION, value,
                     "PTX %.20s is newer than the newest known version; it is checked as %u.%u",
                     text, NEWEST_MAJOR, last_minor[NEWEST_MAJOR]);
        return;
    }
    if (!version_exists(version)) {
        report_unknown_version(checker, value);
        return;
    }
    if (strtoul(strchr(text, '.') + 1, NULL, 10) > 9)
        sema_warning(checker, CODE_VERSION_SPELLING, value, "ptxas reads version %.20s as %u.%u",
                     text, version / 10, version % 10);
    checker->dialect.version = version;
}

static void check_address_size(struct checker *checker, const ptxfe_node *directive)
{
    const ptxfe_node *value = ast_child(directive, 0);
    uint32_t size;
    checker->header->address_size = directive;
    checker->dialect.address_size = 64;
    sema_require(checker, directive, FEATURE_ADDRESS_SIZE);
    if (!sema_evaluate_count(checker, value, &size))
        return;
    if (size == 32 || size == 64)
        checker->dialect.address_size = size;
    else
        sema_error(checker, CODE_ADDRESS_SIZE, value, ".address_size must be 32 or 64, not %.20s",
                   ast_text(value));
    sema_check_address_size_compiles(checker, value);
}

/* The version that a target needs is not counted among the requirements of the code, which might
 * suit an older target. */
static void set_target(struct checker *checker, const ptxfe_node *node,
                       const struct isa_target *target)
{
    checker->dialect.target =
        checker->header->forced_target ? checker->header->forced_target : target;
    checker->header->has_target = true;
    sema_check_target_compiles(checker, node);
    unsigned needed = checker->dialect.target->version;
    if (checker->dialect.version >= needed || checker->dialect.header_is_broken)
        return;
    (checker->header->is_alone ? report_warning : report_error)(
        checker->diagnostics, CODE_TARGET_VERSION,
        node->kind == PTXFE_NODE_MODULE ? NO_SPAN : ast_span(node),
        "%s needs .version %u.%u or later; this module has .version %u.%u",
        isa_string(checker->dialect.target->name), needed / 10, needed % 10,
        checker->dialect.version / 10, checker->dialect.version % 10);
}

/* A header that names no mode has the unified one, so a .target in a function cannot change it. */
static void set_texture_mode(struct checker *checker, const ptxfe_node *name, bool is_independent)
{
    struct header *header = checker->header;
    if ((header->texture_mode || checker->depth) &&
        is_independent != checker->dialect.independent_textures) {
        sema_error(checker, CODE_TEXTURE_MODE, name,
                   "a module has one texturing mode, and this one's is already %s",
                   is_independent ? "texmode_unified" : "texmode_independent");
        return;
    }
    if (is_independent)
        sema_require(checker, name, FEATURE_INDEPENDENT_TEXTURES);
    header->texture_mode = name;
    checker->dialect.independent_textures = is_independent;
}

enum option { TEXMODE_UNIFIED, TEXMODE_INDEPENDENT, DEBUG_INFO, MAP_F64_TO_F32, OPTION_COUNT };
static const char option_names[OPTION_COUNT][20] = {"texmode_unified", "texmode_independent",
                                                    "debug", "map_f64_to_f32"};

static enum option find_option(const char *name)
{
    enum option option = 0;
    while (option < OPTION_COUNT && strcmp(option_names[option], name) != 0)
        option++;
    return option;
}

static void set_option(struct checker *checker, const ptxfe_node *name, enum option option)
{
    if (option == DEBUG_INFO) {
        if (sema_require(checker, name, FEATURE_DEBUG_OPTION))
            checker->header->debug = name;
        checker->dialect.has_debug_target = true;
    } else if (option != MAP_F64_TO_F32) {
        set_texture_mode(checker, name, option == TEXMODE_INDEPENDENT);
    } else if (checker->dialect.target->number >= 13 && !checker->dialect.header_is_broken) {
        sema_error(checker, CODE_TARGET_OPTION, name,
                   "map_f64_to_f32 is for targets before sm_13; remove it");
    }
}

static void report_unknown_target(struct checker *checker, const ptxfe_node *name)
{
    struct suggestion suggestion = suggestion_for(ast_text(name));
    for (size_t i = 0; i < isa_target_count; i++)
        suggestion_offer(&suggestion, isa_string(isa_targets[i].name));
    for (size_t i = 0; i < OPTION_COUNT; i++)
        suggestion_offer(&suggestion, option_names[i]);
    if (suggestion.best)
        sema_error(checker, CODE_UNKNOWN_TARGET, name, "unknown target '%.80s'; did you mean '%s'?",
                   ast_text(name), suggestion.best);
    else
        sema_error(checker, CODE_UNKNOWN_TARGET, name,
                   "unknown target '%.80s'; write an architecture such as sm_80, then any of "
                   "texmode_unified, texmode_independent, debug and map_f64_to_f32",
                   ast_text(name));
    diagnostics_guess(checker->diagnostics, suggestion.best, suggestion.tied);
}

/* Whether a later release of PTX could add this name. New chips also get numbers between those of
 * the latest ones, as sm_107 did. */
static bool may_be_future_target(const char *name)
{
    const char *digits = strchr(name, '_');
    if (strncmp(name, "sm_", 3) != 0 && strncmp(name, "compute_", 8) != 0)
        return false;
    size_t length = strspn(digits + 1, "0123456789");
    const char *suffix = digits + 1 + length;
    return length >= 3 && digits[1] != '0' &&
           (!*suffix || (islower((unsigned char)*suffix) && !suffix[1]));
}

static void allow_future_target(struct checker *checker, const ptxfe_node *name)
{
    sema_warning(checker, CODE_UNKNOWN_TARGET, name,
                 "unknown target '%.80s'; it is taken to have every feature", ast_text(name));
    checker->header->has_target = true;
    checker->dialect.header_is_broken = true;
}

void sema_check_target(struct checker *checker, const ptxfe_node *directive)
{
    struct header *header = checker->header;
    AST_FOR_FIELD (name, directive, PTXFE_FIELD_NAMES) {
        const struct isa_target *target = isa_find_target(ast_text(name));
        enum option option = find_option(ast_text(name));
        bool is_first = !header->has_target && !checker->dialect.header_is_broken;
        if (target || (is_first && option == OPTION_COUNT && header->forced_target)) {
            set_target(checker, name, target);
            continue;
        }
        if (checker->module->allows_unknown && may_be_future_target(ast_text(name)))
            allow_future_target(checker, name);
        else if (option == OPTION_COUNT)
            report_unknown_target(checker, name);
        else if (is_first && !header->forced_target)
            sema_error(checker, CODE_TARGET_OPTION, name,
                       "the architecture comes first, as in '.target sm_80, %s'", ast_text(name));
        else
            set_option(checker, name, option);
        checker->dialect.header_is_broken |= is_first && !header->forced_target;
    }
}

/* A fault in the header is reported once, however much of it is missing or out of order. */
static void report_missing(struct checker *checker, const ptxfe_node *statement,
                           const char *message)
{
    uint32_t at = statement ? statement->start : checker->module->source.length;
    checker->dialect.header_is_broken = true;
    if (!checker->header->has_had_error)
        report_error(checker->diagnostics, CODE_MISSING_HEADER,
                     statement ? ast_span(statement) : (ptxfe_span){at, at}, "%s", message);
    checker->header->has_had_error = true;
}

static void report_late(struct checker *checker, const ptxfe_node *statement, const char *message,
                        const ptxfe_node *earlier)
{
    if (checker->header->has_had_error && !earlier)
        return;
    sema_error(checker, earlier ? CODE_REPEATED_HEADER : CODE_HEADER_ORDER, statement, "%s",
               message);
    if (earlier)
        sema_note(checker, earlier, "the first one is here");
}

static void follow_version(struct checker *checker, const ptxfe_node *statement)
{
    struct header *header = checker->header;
    if (header->version) {
        report_late(checker, statement, "a module has only one .version", header->version);
        return;
    }
    if (header->stage == BEFORE_VERSION)
        header->stage = BEFORE_TARGET;
    else
        report_late(checker, statement, ".version must be the first directive", NULL);
    check_version(checker, statement);
}

static void follow_address_size(struct checker *checker, const ptxfe_node *statement)
{
    struct header *header = checker->header;
    if (header->address_size) {
        report_late(checker, statement, "a module has only one .address_size",
                    header->address_size);
        return;
    }
    if (header->stage == AFTER_HEADER)
        report_late(checker, statement, ".address_size must come right after .target; move it up",
                    NULL);
    check_address_size(checker, statement);
}

void sema_follow_header(struct checker *checker, const ptxfe_node *statement)
{
    struct header *header = checker->header;
    ptxfe_kind kind = statement ? statement->kind : PTXFE_NODE_NONE;
    if (kind == PTXFE_NODE_VERSION) {
        follow_version(checker, statement);
        return;
    }
    if (kind == PTXFE_NODE_ERROR) {
        header->has_had_error |= header->stage < AFTER_TARGET;
        return;
    }
    if (header->stage == BEFORE_VERSION && !header->forced_version)
        report_missing(checker, statement,
                       "a module must start with its PTX version, as in '.version 8.0'");
    if (kind == PTXFE_NODE_TARGET) {
        if (header->stage == AFTER_HEADER)
            report_late(checker, statement, ".target must come right after .version; move it up",
                        NULL);
        else
            header->stage = AFTER_TARGET;
        return;
    }
    if (header->stage < AFTER_TARGET && header->forced_target)
        set_target(checker, statement ? statement : &checker->module->root, NULL);
    else if (header->stage < AFTER_TARGET)
        report_missing(checker, statement,
                       ".version must be followed by the architecture, as in '.target sm_80'");
    if (kind == PTXFE_NODE_ADDRESS_SIZE)
        follow_address_size(checker, statement);
    header->stage = AFTER_HEADER;
}
