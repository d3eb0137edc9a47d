// Whether a line's first word is a keyword, which depends on the rest of the line.
// This follows `keyword_line` in grammar/enc.pest. The text has been folded to ASCII by the scanner.
#ifndef ENC_KEYWORDS_H
#define ENC_KEYWORDS_H

#include <stdbool.h>
#include <string.h>

// Stands for any letter outside ASCII.
#define OTHER_LETTER '\x7f'

typedef enum {
    NO_KEYWORD,
    PARTY,
    ENCOUNTER,
    CREATURE,
    CLASS,
    SPELL,
    ODDS,
    DAY,
    REST,
    TABLE,
    SIDE,
    INITIATIVE,
    NOTE,
    OTHER,
} Keyword;

static const char NUMBER_WORDS[] = "a an one two three four five six seven eight nine ten eleven twelve thirteen "
                                   "fourteen fifteen sixteen seventeen eighteen nineteen twenty";

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_letter(char c) { return is_upper(c) || (c >= 'a' && c <= 'z') || c == OTHER_LETTER; }
static bool is_in(char c, const char *set) { return c && strchr(set, c); }

static const char *skip(const char *s, const char *set) { return s + strspn(s, set); }
static const char *skip_spaces(const char *s) { return skip(s, " "); }
static const char *skip_digits(const char *s) { return skip(s, "0123456789"); }

static const char *skip_letters(const char *s) {
    while (is_letter(*s)) s++;
    return s;
}

static bool at_end(const char *s) { return !*skip_spaces(s); }
static bool at_colon(const char *s) { return is_in(*skip_spaces(s), ":="); }
static bool at_break(const char *s) { return !*s || *s == ' ' || at_colon(s); }
static const char *skip_colon(const char *s) { return skip_spaces(skip_spaces(s) + at_colon(s)); }

static bool at_number(const char *s) {
    s += is_in(*s, "+-");
    return is_digit(*s) || (is_in(*s, ".dD") && is_digit(s[1]));
}

// What follows the next word, if that is one of `words`; else NULL.
static const char *after(const char *s, const char *words) {
    size_t length = (size_t)(skip_letters(s) - s);
    for (; *words; words = skip_spaces(skip_letters(words))) {
        size_t same = 0;
        while (same < length && (s[same] | 0x20) == words[same]) same++;
        if (same == length && !is_letter(words[same])) return s + length;
    }
    return NULL;
}

static bool at_figure(const char *s, const char *names) {
    const char *rest = after(s, names);
    return rest && at_number(skip_colon(rest));
}

static const char *next_word(const char *s) { return is_letter(*s) ? skip_letters(s) : s + 1; }

static bool has_figure(const char *s, const char *names) {
    for (; *s; s = next_word(s)) {
        if (at_figure(s, names)) return true;
    }
    return false;
}

// A line that gives a `cr` or a `like` is a monster, whatever it starts with.
static bool gives_challenge(const char *s) {
    if (has_figure(s, "cr challenge rating")) return true;
    for (char before = 0; *s; s = next_word(s)) {
        const char *rest = after(s, "like");
        if (rest && *rest == ' ' && (is_in(before, ",:(") || is_upper(*skip_spaces(rest)))) return true;
        if (*s != ' ') before = *s;
    }
    return false;
}

static bool is_only(const char *s, const char *words) {
    const char *rest = after(skip_spaces(s), words);
    return rest && at_end(rest);
}

// As in `played 14 March`, `played on Mar. 14` and `award -50 xp`: at most two words come before a figure.
static bool has_date_or_amount(const char *s) {
    for (int words = 0; words <= 2 && *s == ' '; words++) {
        s = skip_spaces(s);
        if (!is_letter(*s)) return is_digit(s[is_in(*s, "+-")]);
        s = skip_letters(s);
        s += *s == '.';
    }
    return false;
}

static bool fits_wave(const char *s) {
    const char *number = skip_spaces(s), *rest = after(number, NUMBER_WORDS);
    if (at_end(s) || at_colon(s)) return true;
    if (rest) return at_end(rest) || at_colon(rest);
    rest = skip_digits(number);
    return rest > number && (!*rest || is_in(*rest, " :,-"));
}

static bool fits_initiative(const char *s) {
    static const char punctuation[] = " ,;:()-+";
    const char *round = after(skip(s, punctuation), "round");
    if (round) {
        round = skip_colon(round);
        return !*skip(round + strcspn(round, " ,;:()"), punctuation);
    }
    return at_end(s) || (at_colon(s) && !*skip(skip_colon(s), punctuation));
}

// As in `party 4x level 3`. This follows `gives_members`.
static bool gives_members(const char *s) {
    const char *rest = skip(s + is_in(*s, "xX+-"), "0123456789dD%+-./");
    bool counted = at_number(s + is_in(*s, "xX")) && (is_in(*rest, " :") || after(rest, "x"));
    return counted || has_figure(s, "level lvl lv l");
}

static bool at_die(const char *s) { return is_in(*s, "dD") && (is_digit(s[1]) || s[1] == '%'); }

static bool is_lowercase(const char *word) {
    while (is_letter(*word) && !is_upper(*word)) word++;
    return !is_letter(*word);
}

// With a capital, or with anything after its name, `Spell Eater` is a monster. So is `Character Actor`.
static bool defines(const char *line, const char *words) {
    const char *s = after(line, words);
    if (!s || *s != ' ' || !is_lowercase(line)) return false;
    const char *name = skip_spaces(s), *rest = name + strcspn(name, ",;:+\"");
    // An item's name may end in its bonus.
    if (*rest == '+' && is_digit(rest[1]) && after(line, "item")) rest += 2;
    bool goes_on = rest > name && *skip(rest, " ,;:()+");
    return *name && !goes_on && !gives_challenge(name) && !gives_members(name) && !has_figure(name, "hp ac xp init");
}

// With a capital and no dice, `Table Mimic` is a monster.
static bool ends_in_dice(const char *s) {
    for (; *s; s++) {
        if (is_in(*s, " :=,(") && at_die(skip_digits(s + 1)) && !*skip(s + 1, "0123456789dD%+- ):")) return true;
    }
    return false;
}

// As in `carry over` and `carry over from The ford`.
static bool fits_carry(const char *s) {
    s = after(skip_spaces(s), "over");
    if (!s || !at_break(s)) return false;
    const char *from = after(skip(skip_colon(s), "- "), "from");
    return at_end(skip_colon(s)) || (from && *from == ' ' && !at_end(from));
}

// What follows the side in `monsters surprised` and `party: surprised`.
static bool is_surprised(const char *s) { return is_only(skip(s, " :=,"), "surprised"); }

static Keyword keyword_of(const char *line) {
    const char *s = skip_letters(line), *argument = skip_spaces(s);
    bool colon = at_colon(s), spaced = *s == ' ', heading = at_break(s) && !gives_challenge(s);

    if (after(line, "encounter") && at_break(s)) return ENCOUNTER;
    if (after(line, "creature") && at_break(s)) return CREATURE;
    if (after(line, "party") && heading) return PARTY;
    if (after(line, "class") && heading) return CLASS;
    if (defines(line, "character") && (is_letter(*argument) || *argument == '"')) return CREATURE;
    if (defines(line, "subclass species feat item") && is_letter(*argument)) return CLASS;
    if (defines(line, "spell")) return SPELL;
    if (after(line, "odds") && heading) return ODDS;
    if (after(line, "day") && heading) return DAY;
    if (after(line, "short long") && heading && after(argument, "rest") && at_break(skip_letters(argument))) return REST;
    if (after(line, "table") && heading && (is_lowercase(line) || ends_in_dice(s))) return TABLE;
    if (after(line, "monsters enemies allies neutral neutrals")) {
        return at_end(s) || colon || is_surprised(s) || (spaced && is_digit(*argument)) ? SIDE : NO_KEYWORD;
    }
    if (after(line, "wave") && fits_wave(s)) return SIDE;
    if (after(line, "phase") && fits_wave(s) && !gives_challenge(s)) return SIDE;
    if (after(line, "initiative") && fits_initiative(s)) return INITIATIVE;
    if (after(line, "note notes treasure treasures") && colon) return NOTE;

    bool fits = (after(line, "edition") && (at_break(s) || is_digit(*s))) ||
                (after(line, "tiers") && (colon || is_only(s, "budget budgets threshold thresholds"))) ||
                (after(line, "advancement") &&
                 (colon || (spaced && (is_digit(*argument) || after(argument, "xp milestone milestones"))))) ||
                (after(line, "target") && (colon || is_only(s, "trivial low moderate high easy medium hard deadly"))) ||
                (after(line, "played award") && heading && (colon || at_end(s) || has_date_or_amount(s))) ||
                (after(line, "surprised") && heading && (colon || !at_end(s)) && !gives_members(skip_colon(s))) ||
                (after(line, "carry") && fits_carry(s)) ||
                (after(line, "absent") && heading) || (after(line, "trap event") && colon);
    return fits ? OTHER : NO_KEYWORD;
}

// Indented, `party` must be alone or go straight on to its members: `Party Guest: level 3` is a character.
static bool is_own_party(const char *line) {
    static const char level[] = "level lvl lv l";
    const char *s = skip(skip_letters(line), " :=-"), *of = after(s, "of");
    if (of) s = skip_spaces(of);
    return !*s || at_number(s) || at_figure(s, level) || (after(s, NUMBER_WORDS) && has_figure(s, level));
}

// Like `after`, but more letters may follow, as in `xd6`.
static const char *after_prefix(const char *s, const char *words) {
    for (; *words; words = skip_spaces(skip_letters(words))) {
        size_t same = 0;
        while (is_letter(words[same]) && (s[same] | 0x20) == words[same]) same++;
        if (!is_letter(words[same])) return s + same;
    }
    return NULL;
}

// As in `2x attack +4` and `3 saves -1`.
static bool at_d20_step(const char *s) {
    if (is_digit(*s)) {
        s = skip_spaces(skip_digits(s));
        s = skip_spaces(s + is_in(*s, "xX"));
    }
    s = after(s, "attack attacks save saves");
    if (s) s = skip_spaces(s);
    return s && is_digit(s[is_in(*s, "+-")]);
}

// As in `10 dice` and `(2d6 + 1) dice`.
static bool at_pool(const char *s) {
    static const char between[] = " +-/()x";
    for (s = skip(s, " +-("); is_digit(*s) || at_die(s); s = skip(s, between)) {
        while (!after_prefix(s, "dice") && (is_letter(*s) || is_in(*s, "0123456789%<>="))) s++;
        if (after_prefix(skip(s, " )"), "dice die")) return true;
    }
    return false;
}

// In an `odds` block, `party: fail 5+` is a step with a label. The label ends at the last colon.
static bool is_labelled_step(const char *line) {
    const char *colon = strrchr(line, ':');
    if (!colon) return false;
    const char *step = skip_spaces(colon + 1), *figure = after_prefix(step, "pass fail x roll need");
    if (figure) figure = skip(skip_spaces(figure), "+-(");
    return (figure && (at_number(figure) || at_die(figure))) || at_d20_step(step) || at_pool(step) ||
           at_die(skip_digits(step));
}

// As in `text: It glows.`
static bool is_description(const char *line) {
    const char *s = after(line, "text detail");
    return s && at_colon(s);
}

// As in `action Claw`, a spell's `action: 3d6 fire` and `also: prone`, but not `legendary uses 3`.
static bool is_feature(const char *line) {
    const char *s = skip_letters(line), *name = skip_spaces(s);
    if (after(line, "multiattack also")) return at_break(s);
    if (after(line, "trait action bonus reaction legendary") && *name == ':') return true;
    if (after(line, "legendary") && after(name, "uses")) return false;
    return after(line, "trait action bonus reaction legendary pool") && name > s && *name && !at_colon(s);
}

// As in `from level 5: multiattack 2 Greataxe`.
static bool is_feature_from_level(const char *line) {
    const char *typical = after(line, "typical"), *s = after(typical ? skip_spaces(typical) : line, "from");
    if (s) s = after(skip_spaces(s), "level");
    if (!s || *s != ' ') return false;
    s = skip(s, " 0123456789");
    if (after(s, "in") && s[2] == ' ') s = skip(skip_letters(s), " 0123456789");
    return *s == ':' && !after(skip_colon(s), "pool") && is_feature(skip_colon(s));
}

// As in `damage 28 fire: Snik`.
static bool is_group_change(const char *line) {
    const char *s = after(line, "damage heal");
    return s && *s == ' ' && is_digit(*skip_spaces(s)) && strchr(s, ':');
}

#endif
