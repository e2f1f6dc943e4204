#include <jounce/text.h>

#include "base/utf8.h"

#include <string.h>

/// Spaces of every width, and the byte order mark, which editors leave where files were joined.
static bool is_space(uint32_t code) {
    return code == ' ' || code == '\t' || code == '\f' || code == 0x1a || code == 0xa0 ||
           (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x3000 || code == 0xfeff;
}

/// Word processors curl the quotes that people type.
static bool is_quote(uint32_t code) {
    return code == '"' || code == 0x201c || code == 0x201d;
}

/// One line being split into the reader's words.
typedef struct Splitter {
    jn_reader *reader;
    const char *next;
    const char *end;
    size_t stored;
} Splitter;

static jn_rune peek(const Splitter *splitter) {
    return jn_decode_utf8(splitter->next, (size_t)(splitter->end - splitter->next));
}

static const char *store(Splitter *splitter, const char *bytes, size_t size) {
    if (splitter->stored + size > JN_LINE_SIZE) return "the line is longer than 1024 bytes";
    memcpy(splitter->reader->storage_ + splitter->stored, bytes, size);
    splitter->stored += size;
    return NULL;
}

static const char *read_word(Splitter *splitter) {
    bool quoted = is_quote(peek(splitter).code);
    bool curly = quoted && *splitter->next != '"';
    if (quoted) splitter->next += peek(splitter).size;
    while (splitter->next < splitter->end) {
        jn_rune rune = peek(splitter);
        if (rune.code == JN_BAD_UTF8) return "the text is not UTF-8; save the file as UTF-8";
        if (rune.code < ' ' && !is_space(rune.code)) return "there is a control character";
        if (!quoted && is_space(rune.code)) break;
        if (quoted && (curly ? is_quote(rune.code) : rune.code == '"')) {
            splitter->next += rune.size;
            return store(splitter, "", 1);
        }
        bool escapes = quoted && rune.code == '\\' && splitter->end - splitter->next > 1 &&
                       (splitter->next[1] == '"' || splitter->next[1] == '\\');
        if (escapes) splitter->next++;
        const char *problem = store(splitter, splitter->next, rune.size);
        if (problem) return problem;
        splitter->next += rune.size;
    }
    return quoted ? "a quote is never closed" : store(splitter, "", 1);
}

static const char *split(jn_reader *reader, const char *start, const char *end) {
    Splitter splitter = {reader, start, end, 0};
    while (splitter.next < end) {
        jn_rune rune = peek(&splitter);
        if (rune.code == '#') break;
        if (is_space(rune.code)) {
            splitter.next += rune.size;
            continue;
        }
        if (reader->word_count == JN_LINE_WORDS) return "the line has more than 64 words";
        reader->words[reader->word_count++] = reader->storage_ + splitter.stored;
        const char *problem = read_word(&splitter);
        if (problem) return problem;
    }
    return NULL;
}

static bool is_utf16(const jn_reader *reader) {
    if (reader->size < 2) return false;
    return memcmp(reader->text, "\xff\xfe", 2) == 0 || memcmp(reader->text, "\xfe\xff", 2) == 0 ||
           (reader->text[0] == 0) != (reader->text[1] == 0);
}

bool jn_read_line(jn_reader *reader) {
    reader->word_count = 0;
    if (reader->offset == 0 && is_utf16(reader)) {
        reader->line = 1;
        reader->problem = "the text is UTF-16; save the file as UTF-8";
    }
    while (!reader->problem && reader->word_count == 0 && reader->offset < reader->size) {
        const char *start = reader->text + reader->offset;
        const char *limit = reader->text + reader->size;
        const char *end = start;
        while (end < limit && *end != '\n' && *end != '\r')
            end++;
        bool crlf = limit - end >= 2 && end[0] == '\r' && end[1] == '\n';
        reader->offset += (size_t)(end - start) + (end < limit) + crlf;
        reader->line++;
        reader->problem = split(reader, start, end);
    }
    if (reader->problem) reader->word_count = 0;
    return reader->word_count > 0;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool jn_word_is(const char *word, const char *expected) {
    while (*word && lower(*word) == lower(*expected)) {
        word++;
        expected++;
    }
    return *word == 0 && *expected == 0;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static double read_sign(const char **next) {
    static const char typeset_minus[] = "\xe2\x88\x92";
    if (strncmp(*next, typeset_minus, 3) == 0) {
        *next += 3;
        return -1;
    }
    if (**next != '-' && **next != '+') return 1;
    return *(*next)++ == '-' ? -1 : 1;
}

/// Appends the digits at `*next` to `*value`, and returns how many there were.
static int read_digits(const char **next, double *value) {
    int count = 0;
    for (; is_digit(**next); ++*next, count++)
        *value = *value * 10 + (**next - '0');
    return count;
}

const char *jn_parse_number(const char *word, double *number) {
    const char *next = word;
    double sign = read_sign(&next);
    double digits = 0;
    int whole_count = read_digits(&next, &digits);
    if (whole_count && next[0] == ',' && is_digit(next[1])) {
        return "has a comma; write decimals with a point, and put spaces between numbers";
    }
    int decimals = 0;
    if (*next == '.') {
        next++;
        decimals = read_digits(&next, &digits);
    }
    if (whole_count + decimals == 0) return "is not a number";

    double exponent = 0;
    if (lower(*next) == 'e') {
        next++;
        double exponent_sign = read_sign(&next);
        if (read_digits(&next, &exponent) == 0) return "is not a number";
        exponent *= exponent_sign;
    }
    if (*next) return "is not a number";
    if (whole_count + decimals > 60) return "has more than 60 digits";
    if (exponent > 60 || exponent < -60) return "is out of range";

    int shift = (int)exponent - decimals;
    double power = 1;
    for (int i = 0; i < shift || i < -shift; i++)
        power *= 10;
    *number = sign * (shift < 0 ? digits / power : digits * power);
    return NULL;
}

enum { MAX_COMPARED = 48 };

static int least(int a, int b) {
    return a < b ? a : b;
}

/// The letters added, dropped, changed or swapped to get from one word to the other.
static int edit_distance(const char *a, int a_size, const char *b, int b_size) {
    int cost[MAX_COMPARED + 1][MAX_COMPARED + 1] = {{0}};
    for (int i = 0; i <= a_size; i++)
        cost[i][0] = i;
    for (int j = 0; j <= b_size; j++)
        cost[0][j] = j;
    for (int i = 1; i <= a_size; i++) {
        for (int j = 1; j <= b_size; j++) {
            int changed = cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
            cost[i][j] = least(changed, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            bool swapped = i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                           lower(a[i - 2]) == lower(b[j - 1]);
            if (swapped) cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_size][b_size];
}

const char *jn_nearest_word(const char *word, const char *const *choices, int count) {
    size_t size = strlen(word);
    if (size > MAX_COMPARED) return NULL;
    const char *nearest = NULL;
    int allowed = 1 + (int)size / 4;
    for (int i = 0; i < count; i++) {
        size_t choice_size = strlen(choices[i]);
        if (choice_size > MAX_COMPARED) continue;
        int distance = edit_distance(word, (int)size, choices[i], (int)choice_size);
        if (distance > allowed) continue;
        nearest = choices[i];
        allowed = distance - 1;
    }
    return nearest;
}
