// Looks ahead over each line and marks its kind with an empty token. The kind depends on the line's
// indentation and on the block that it is in, as in the server's src/syntax/outline.rs.
#include "keywords.h"
#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

// In the order of `externals` in grammar.js.
typedef enum {
    BLOCK_LINE,
    KEYWORD_LINE,
    ENTRY_LINE,
    ROW_LINE,
    CHANGE_LINE,
    STAT_LINE,
    FEATURE_LINE,
    TEXT_LINE,
    STEP_LINE,
    LABELLED_STEP_LINE,
    LINE_END,
    COMMENT,
    RECOVERING,
} Token;

enum { TAB_WIDTH = 4, LONGEST_LOOK = 1024, NONE = -1 };

typedef struct {
    int32_t block; // a Keyword; NO_KEYWORD before the first header
    int32_t header_depth;
    int32_t initiative_depth; // NONE outside the rows of a fight
    int16_t rows_indented, rows_interrupted;
} Outline;

static const Outline START = {NO_KEYWORD, NONE, NONE, false, false};

static bool is_space(int32_t c) {
    return c == ' ' || c == '\t' || c == '\f' || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200B) ||
           c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
}

static bool is_emphasis(int32_t c) { return c == '*' || c == '_' || c == '`'; }

static bool at_line_end(TSLexer *lexer) {
    return lexer->eof(lexer) || lexer->lookahead == '\n' || lexer->lookahead == '\r';
}

static char to_ascii(int32_t c) {
    if (is_space(c)) return ' ';
    if (c == 0x2013 || c == 0x2014 || c == 0x2212) return '-';
    if (c == 0xD7) return 'x';
    if (c == 0x201C || c == 0x201D || c == 0x201E) return '"';
    if (c == 0x2022 || c == 0x25E6 || c == 0xB7) return '\a'; // a bullet
    if (c == 0xBC || c == 0xBD || c == 0x215B) return '1';    // a fraction
    return c > 0 && c < 0x80 ? (char)c : OTHER_LETTER;
}

// Reads the rest of the line, without its comment.
static void read_code(TSLexer *lexer, char *line, size_t length) {
    for (; length < LONGEST_LOOK - 1 && !at_line_end(lexer); lexer->advance(lexer, false)) {
        line[length++] = to_ascii(lexer->lookahead);
    }
    line[length] = 0;
    for (char *s = line; *s; s++) {
        char *closing = *s == '"' ? strchr(s + 1, '"') : NULL;
        if (closing) s = closing;
        if (s[0] == ' ' && s[1] == '#' && !is_digit(s[2])) s[1] = 0;
    }
}

static size_t bullet_length(const char *s) {
    const char *stop = skip_digits(s);
    if (stop > s) return is_in(*stop, ".)") && stop[1] == ' ' ? (size_t)(stop - s) + 1 : 0;
    return *s == '\a' || (is_in(*s, "-*+") && (!s[1] || s[1] == ' ')) || (*s == '-' && is_letter(s[1]) && !at_number(s));
}

static Token open_block(Outline *outline, Keyword block, int32_t depth) {
    *outline = START;
    outline->block = (int32_t)block;
    outline->header_depth = depth;
    return BLOCK_LINE;
}

static Token plain_line(Outline *outline, const char *line, int32_t depth) {
    if (outline->block == CREATURE || outline->block == CLASS || outline->block == SPELL) {
        if (is_description(line)) return TEXT_LINE;
        return is_feature(line) || is_feature_from_level(line) ? FEATURE_LINE : STAT_LINE;
    }
    if (outline->block == REST) return ROW_LINE;
    if (outline->block == ODDS) return strchr(line, ':') ? LABELLED_STEP_LINE : STEP_LINE;
    if (outline->initiative_depth != NONE && (depth > outline->initiative_depth || !outline->rows_interrupted)) {
        outline->rows_indented |= depth > outline->initiative_depth;
        return is_group_change(line) ? CHANGE_LINE : ROW_LINE;
    }
    outline->initiative_depth = NONE;
    // Monsters need no header: the first of them stands in for one.
    if (outline->header_depth == NONE && (at_number(line) || gives_challenge(line) || has_figure(line, "xp"))) {
        outline->header_depth = depth;
    }
    return ENTRY_LINE;
}

static Token classify(Outline *outline, const char *line, int32_t depth) {
    bool deeper = outline->header_depth != NONE && depth > outline->header_depth;
    bool in_encounter = outline->block == ENCOUNTER || outline->block == NO_KEYWORD;
    Keyword keyword = outline->block == ODDS && deeper && is_labelled_step(line) ? NO_KEYWORD : keyword_of(line);
    switch (keyword) {
    case NO_KEYWORD:
        break;
    case ENCOUNTER:
    case REST:
        return open_block(outline, keyword, depth);
    case CREATURE:
    case CLASS:
    case SPELL:
    case ODDS:
    case DAY:
    case TABLE:
        if (deeper) break;
        return open_block(outline, keyword, depth);
    case PARTY:
        if (deeper && is_surprised(skip_letters(line))) return KEYWORD_LINE;
        if (deeper && !is_own_party(line)) break;
        if (!deeper || !in_encounter) return open_block(outline, keyword, depth);
        outline->initiative_depth = NONE;
        return KEYWORD_LINE;
    case SIDE:
        if (!in_encounter) return open_block(outline, ENCOUNTER, depth);
        if (outline->header_depth == NONE) outline->header_depth = depth;
        outline->initiative_depth = NONE;
        return KEYWORD_LINE;
    case INITIATIVE:
        if (in_encounter) outline->initiative_depth = depth;
        outline->rows_indented = outline->rows_interrupted = false;
        return KEYWORD_LINE;
    case NOTE:
    case OTHER:
        outline->rows_interrupted |= outline->rows_indented || keyword != NOTE;
        return KEYWORD_LINE;
    }
    return plain_line(outline, line, depth);
}

// `line` holds the `length` characters that have been read already.
static Token scan_line_kind(Outline *outline, TSLexer *lexer, char *line, size_t length, int32_t depth) {
    read_code(lexer, line, length);
    size_t bullet = bullet_length(line);
    for (char *s = line; *s; s++) {
        if (is_emphasis(*s)) *s = ' ';
    }
    return classify(outline, skip_spaces(line + bullet), depth + (bullet > 0));
}

static bool emit(TSLexer *lexer, Token token) {
    lexer->result_symbol = (TSSymbol)token;
    return true;
}

bool tree_sitter_enc_external_scanner_scan(void *outline, TSLexer *lexer, const bool *valid) {
    bool line_start = valid[ENTRY_LINE] && !valid[RECOVERING], after_space = line_start;
    char line[LONGEST_LOOK];
    size_t length = 0;
    int32_t depth = 0;

    for (; is_space(lexer->lookahead) || is_emphasis(lexer->lookahead); lexer->advance(lexer, true)) {
        after_space = is_space(lexer->lookahead);
        if (after_space && length == 0) {
            depth += lexer->lookahead == '\t' ? TAB_WIDTH - depth % TAB_WIDTH : 1;
        } else if (length < 2) {
            line[length++] = to_ascii(lexer->lookahead); // enough to tell the bullet `* ` from emphasis
        }
    }
    lexer->mark_end(lexer);

    if (at_line_end(lexer)) {
        if (lexer->lookahead == '\r') lexer->advance(lexer, false);
        if (lexer->lookahead == '\n') lexer->advance(lexer, false);
        // The last line end is left out, because Helix will not jump to a block that reaches the end of the file.
        if (lexer->eof(lexer)) return valid[LINE_END] && !valid[ENTRY_LINE] && emit(lexer, LINE_END);
        lexer->mark_end(lexer);
        return emit(lexer, LINE_END);
    }
    if (lexer->lookahead == '#' && after_space) {
        lexer->advance(lexer, false);
        if (!is_digit(to_ascii(lexer->lookahead))) {
            while (!at_line_end(lexer)) lexer->advance(lexer, false);
            lexer->mark_end(lexer);
            return emit(lexer, COMMENT);
        }
        line[length++] = '#';
    }
    return line_start && emit(lexer, scan_line_kind(outline, lexer, line, length, depth));
}

void *tree_sitter_enc_external_scanner_create(void) { return ts_calloc(1, sizeof(Outline)); }

void tree_sitter_enc_external_scanner_destroy(void *outline) { ts_free(outline); }

unsigned tree_sitter_enc_external_scanner_serialize(void *outline, char *buffer) {
    memcpy(buffer, outline, sizeof(Outline));
    return sizeof(Outline);
}

void tree_sitter_enc_external_scanner_deserialize(void *outline, const char *buffer, unsigned length) {
    memcpy(outline, length == sizeof(Outline) ? (const void *)buffer : &START, sizeof(Outline));
}
