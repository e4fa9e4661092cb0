/* An edited statement in its old layout. The tokens are all those that the printer gives it now, so
 * the meaning is right whatever the edit was. Only the gaps between them come from the source. */
#include "lexer/scanner.h"
#include "unparse/kept.h"

static void scan(struct keeper *keeper, struct stretch text, struct token_list *tokens)
{
    struct arena *scratch = &keeper->out->scratch;
    size_t length = stretch_length(text);
    VECTOR_RESERVE(scratch, &keeper->scanned, length + SOURCE_PADDING);
    char *copy = memcpy(keeper->scanned.items, text.start, length); /* Flex writes in it */
    memset(copy + length, 0, SOURCE_PADDING);
    struct source source = source_of("", copy, length);
    source.line_end = kept_line_break(keeper);

    struct bare_scanner scanner;
    void *flex = bare_scanner_open(&scanner, &source);
    tokens->text = text.start;
    tokens->spans.count = tokens->hashes.count = 0;
    struct lexeme lexeme;
    for (enum token token; (token = scanner_next(&lexeme, flex)) != TOKEN_END;) {
        if (token == TOKEN_COMMENT || token == TOKEN_LINE_MARKER)
            continue;
        VECTOR_PUSH(scratch, &tokens->spans, (ptxfe_span){lexeme.start, lexeme.end});
        VECTOR_PUSH(scratch, &tokens->hashes,
                    hash_bytes(0, text.start + lexeme.start, lexeme.end - lexeme.start));
    }
    /* An empty last token gives the text after the others a gap to be in. */
    VECTOR_PUSH(scratch, &tokens->spans, (ptxfe_span){(uint32_t)length, (uint32_t)length});
    VECTOR_PUSH(scratch, &tokens->hashes, 0);
}

static struct stretch token_at(const struct token_list *tokens, size_t index)
{
    ptxfe_span span = tokens->spans.items[index];
    return (struct stretch){tokens->text + span.start, tokens->text + span.end};
}

static struct stretch gap_before(const struct token_list *tokens, size_t index)
{
    return (struct stretch){index ? token_at(tokens, index - 1).end : tokens->text,
                            token_at(tokens, index).start};
}

static bool is_one_of(struct stretch token, const char *characters)
{
    return stretch_length(token) == 1 && strchr(characters, *token.start);
}

static bool has_comment(struct stretch gap)
{
    for (; gap.start < gap.end; gap.start++)
        if (*gap.start == '/' || *gap.start == '#')
            return true;
    return false;
}

/* Whether nothing need stand between a new token and the one before it. */
static bool may_touch(const struct token_list *new, size_t index)
{
    const char *separators = ",;()[]{}";
    return !index || is_one_of(token_at(new, index - 1), separators) ||
           is_one_of(token_at(new, index), separators);
}

struct splice {
    struct keeper *keeper;
    const struct token_list *old, *new;
    bool is_one_line; /* the old text is */
    size_t next_gap;  /* the old ones before this have been written or dropped */
    size_t written;   /* the length of the start of that gap that has been written early */
};

static struct stretch take_old_gap(struct splice *splice)
{
    struct stretch gap = gap_before(splice->old, splice->next_gap++);
    gap.start += splice->written;
    splice->written = 0;
    return gap;
}

/* The comments in them stay. Returns whether there were any. */
static bool drop_old_gaps(struct splice *splice, size_t end)
{
    bool has_written = false;
    while (splice->next_gap < end) {
        struct stretch gap = take_old_gap(splice);
        if (has_comment(gap))
            kept_copy(splice->keeper, gap);
        has_written |= has_comment(gap);
    }
    return has_written;
}

/* The // comment after the last parameter stays on its line when another parameter follows. */
static void finish_old_line(struct splice *splice)
{
    struct stretch gap = gap_before(splice->old, splice->next_gap);
    const char *comment = gap.start + strspn(gap.start, " \t");
    const char *line_end = kept_find_break(splice->keeper, gap);
    if (splice->written || !line_end || strncmp(comment, "//", 2) != 0)
        return;
    while (line_end[-1] == '\r')
        line_end--;
    kept_copy(splice->keeper, (struct stretch){gap.start, line_end});
    splice->written = (size_t)(line_end - gap.start);
}

static void put_new_gap(struct splice *splice, size_t index)
{
    struct stretch gap = gap_before(splice->new, index);
    bool breaks_line = kept_find_break(splice->keeper, gap);
    if (breaks_line && splice->is_one_line) {
        bool is_at_bracket = is_one_of(token_at(splice->new, index - 1), "({") ||
                             is_one_of(token_at(splice->new, index), ")}");
        gap = stretch_of(is_at_bracket ? "" : " ");
    } else if (breaks_line) {
        finish_old_line(splice);
    }
    kept_put(splice->keeper, gap);
}

/* A new token takes the gap before an old one, unless two tokens would then run together. */
static void put_old_gap(struct splice *splice, size_t old_index, size_t index)
{
    bool has_dropped = splice->next_gap < old_index;
    bool has_kept_comments = drop_old_gaps(splice, old_index);
    struct stretch gap = take_old_gap(splice);
    bool is_wanted = stretch_length(gap_before(splice->new, index));
    if (has_dropped && !has_comment(gap) &&
        (has_kept_comments || !index || (!is_wanted && !kept_find_break(splice->keeper, gap))))
        return;
    const uint64_t *old = splice->old->hashes.items + old_index;
    const uint64_t *new = splice->new->hashes.items + index;
    bool had_same_tokens = index && old_index && old[-1] == new[-1] && *old == *new;
    if (stretch_length(gap) || had_same_tokens || may_touch(splice->new, index))
        kept_copy(splice->keeper, gap);
    else
        put_new_gap(splice, index);
}

/* Writes new tokens from `first` to `last`, which is the partner of an old one. The others stand
 * for the old ones that have been passed over since the previous pair. */
static void put_run(struct splice *splice, size_t first, size_t last, size_t partner)
{
    size_t old_first = splice->next_gap;
    bool is_one_for_one = last - first == partner - old_first;
    bool is_added_at_start = !first && !partner && last;
    for (size_t i = first; i <= last; i++) {
        if (is_one_for_one || (i == first && (i < last && partner > old_first)))
            put_old_gap(splice, splice->next_gap, i);
        else if (i == last && !is_added_at_start)
            put_old_gap(splice, partner, i);
        else
            put_new_gap(splice, i);
        kept_put(splice->keeper, token_at(splice->new, i));
    }
    splice->next_gap = partner + 1;
}

/* Whether only names, numbers and the like have changed. A diff would mistake two that swapped. */
static bool have_same_punctuation(const struct token_list *old, const struct token_list *new)
{
    for (size_t i = 0; old->spans.count == new->spans.count &&i < old->spans.count; i++)
        if (old->hashes.items[i] != new->hashes.items[i] &&
            (is_one_of(token_at(old, i), ",()[]{}@") || is_one_of(token_at(new, i), ",()[]{}@")))
            return false;
    return old->spans.count == new->spans.count;
}

void kept_splice(struct keeper *keeper, struct stretch old_text, struct stretch new_text)
{
    struct token_list *old = &keeper->old_tokens;
    struct token_list *new = &keeper->new_tokens;
    scan(keeper, old_text, old);
    scan(keeper, new_text, new);
    struct splice splice = {keeper, old, new, .is_one_line = !kept_find_break(keeper, old_text)};
    if (have_same_punctuation(old, new)) {
        put_run(&splice, 0, new->spans.count - 1, old->spans.count - 1);
        return;
    }
    const uint32_t *partners =
        align_sequences(&keeper->aligner, (struct sequence){old->hashes.items, old->hashes.count},
                        (struct sequence){new->hashes.items, new->hashes.count});
    for (size_t first = 0, i = 0; i < new->spans.count; i++) {
        if (partners[i] == NO_PARTNER)
            continue;
        put_run(&splice, first, i, partners[i]);
        first = i + 1;
    }
}
