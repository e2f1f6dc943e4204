/// The text of JSON's numbers and strings.
#include "assets/gltf/json.h"

#include <string.h>

enum { REPLACEMENT = 0xfffd, HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00 };
/// Past this, a power of ten is infinite anyway.
enum { MAX_POWER = 400 };

typedef struct Cursor {
    const char *next;
    const char *end;
} Cursor;

static bool take(Cursor *cursor, char letter) {
    if (cursor->next == cursor->end || *cursor->next != letter) return false;
    cursor->next++;
    return true;
}

typedef struct Digits {
    double value; ///< Of the leading digits.
    int dropped;  ///< How many followed that were too small to matter.
} Digits;

/// Appends to `digits`, and returns how many there were.
static int read_digits(Cursor *cursor, Digits *digits) {
    int count = 0;
    while (cursor->next < cursor->end && *cursor->next >= '0' && *cursor->next <= '9') {
        if (digits->value < 1e18) {
            digits->value = digits->value * 10 + (*cursor->next - '0');
        } else {
            digits->dropped++;
        }
        cursor->next++;
        count++;
    }
    return count;
}

static double shift_point(double value, double places) {
    if (value == 0) return 0;
    double power = 1;
    for (int i = 0; i < MAX_POWER && (i < places || i < -places); i++)
        power *= 10;
    return places < 0 ? value / power : value * power;
}

bool jn_json_read_number(const char *text, size_t size, double *number) {
    Cursor cursor = {text, text + size};
    bool negative = take(&cursor, '-');
    Digits digits = {0};
    if (!take(&cursor, '0') && read_digits(&cursor, &digits) == 0) return false;
    int decimals = 0;
    if (take(&cursor, '.')) {
        decimals = read_digits(&cursor, &digits);
        if (decimals == 0) return false;
    }
    double places = digits.dropped - decimals;
    if (take(&cursor, 'e') || take(&cursor, 'E')) {
        bool negative_exponent = take(&cursor, '-');
        if (!negative_exponent) take(&cursor, '+');
        Digits exponent = {0};
        if (read_digits(&cursor, &exponent) == 0) return false;
        places += negative_exponent ? -exponent.value : exponent.value;
    }
    *number = shift_point(negative ? -digits.value : digits.value, places);
    return cursor.next == cursor.end;
}

int jn_hex_digit(char letter) {
    if (letter >= '0' && letter <= '9') return letter - '0';
    if (letter >= 'a' && letter <= 'f') return letter - 'a' + 10;
    if (letter >= 'A' && letter <= 'F') return letter - 'A' + 10;
    return -1;
}

static uint32_t read_code_unit(Cursor *cursor) {
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++)
        unit = unit * 16 + (uint32_t)jn_hex_digit(*cursor->next++);
    return unit;
}

static bool is_surrogate(uint32_t unit, uint32_t half) {
    return unit >= half && unit < half + 0x400;
}

/// Starts after the backslash.
static uint32_t read_escape(Cursor *cursor) {
    static const char letters[] = "bfnrt";
    char letter = *cursor->next++;
    const char *control = strchr(letters, letter);
    if (control) return (uint32_t)"\b\f\n\r\t"[control - letters];
    if (letter != 'u') return (uint32_t)letter;

    uint32_t high = read_code_unit(cursor);
    Cursor ahead = *cursor;
    if (!is_surrogate(high, HIGH_SURROGATES) || !take(&ahead, '\\') || !take(&ahead, 'u')) {
        return high;
    }
    uint32_t low = read_code_unit(&ahead);
    if (!is_surrogate(low, LOW_SURROGATES)) return high;
    *cursor = ahead;
    return 0x10000 + ((high - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
}

static uint32_t utf8_size(uint32_t code) {
    return 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

static uint32_t read_utf8(Cursor *cursor) {
    uint8_t lead = (uint8_t)*cursor->next++;
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return REPLACEMENT;
    uint32_t size = 2 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & (0x7fU >> size);
    for (uint32_t i = 1; i < size; i++) {
        if (cursor->next == cursor->end || (*cursor->next & 0xc0) != 0x80) return REPLACEMENT;
        code = (code << 6) | (*cursor->next++ & 0x3f);
    }
    return utf8_size(code) == size ? code : REPLACEMENT;
}

static void write_utf8(uint32_t code, char *output) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t last = utf8_size(code) - 1;
    for (uint32_t i = last; i > 0; i--, code >>= 6)
        output[i] = (char)(0x80 | (code & 0x3f));
    output[0] = (char)(leads[last] | code);
}

size_t jn_json_unescape(const char *text, size_t size, char *output) {
    Cursor cursor = {text, text + size};
    size_t written = 0;
    while (cursor.next < cursor.end) {
        uint32_t code = take(&cursor, '\\') ? read_escape(&cursor) : read_utf8(&cursor);
        bool unpaired = is_surrogate(code, HIGH_SURROGATES) || is_surrogate(code, LOW_SURROGATES);
        if (code == 0 || code > 0x10ffff || unpaired) code = REPLACEMENT;
        if (output) write_utf8(code, output + written);
        written += utf8_size(code);
    }
    return written;
}
