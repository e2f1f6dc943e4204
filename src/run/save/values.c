/// Numbers, names and strings as words that read back to the same bits.
#include "base/utf8.h"
#include "run/save/format.h"
#include "sim/state/dump.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { HEX_DIGITS_IN_DOUBLE = 16 };

static const char out_of_range[] = "is out of range";

/// Whether the text begins with that many hexadecimal digits.
static bool read_hex(const char *text, int count, uint64_t *value) {
    *value = 0;
    for (int i = 0; i < count; i++) {
        int letter = text[i] | 0x20;
        bool is_digit = text[i] >= '0' && text[i] <= '9';
        if (!is_digit && (letter < 'a' || letter > 'f')) return false;
        *value = *value * 16 + (uint64_t)(is_digit ? text[i] - '0' : letter - 'a' + 10);
    }
    return true;
}

static const char *parse_real(const char *word, double *number) {
    uint64_t bits;
    if (strncmp(word, "bits:", 5) == 0 && read_hex(word + 5, HEX_DIGITS_IN_DOUBLE, &bits) &&
        word[5 + HEX_DIGITS_IN_DOUBLE] == 0) {
        memcpy(number, &bits, sizeof bits);
    } else if (jn_word_is(word, "nan")) {
        *number = NAN;
    } else if (jn_word_is(word, "inf") || jn_word_is(word, "-inf")) {
        *number = word[0] == '-' ? -INFINITY : INFINITY;
    } else {
        return jn_parse_number(word, number);
    }
    return NULL;
}

static const char *read_real(const char *word, bool is_double, void *value) {
    double number;
    const char *problem = parse_real(word, &number);
    if (problem) return problem;
    float narrow = (float)number;
    if (!is_double && isinf(narrow) && !isinf(number)) return out_of_range;
    memcpy(value, is_double ? (void *)&number : &narrow, is_double ? sizeof number : sizeof narrow);
    return NULL;
}

/// With the fewest digits that are exact. A double that has none such is written as its bits.
static void write_real(jn_string *out, const jn_type *type, const void *value, double number) {
    if (!isfinite(number)) {
        jn_append(out, "%s%s", number < 0 ? "-" : "", isnan(number) ? "nan" : "inf");
        return;
    }
    bool is_double = type->size == sizeof(double);
    for (int digits = is_double ? DBL_DIG : FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        char word[32];
        char again[sizeof(double)];
        snprintf(word, sizeof word, "%.*g", digits, number);
        if (read_real(word, is_double, again) || memcmp(again, value, type->size) != 0) continue;
        jn_append(out, "%s", word);
        return;
    }
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    jn_append(out, "bits:%016" PRIx64, bits);
}

/// Plain digits are read here, since a double cannot hold every 64-bit number.
static const char *parse_whole(const char *word, bool *negative, uint64_t *magnitude) {
    const double largest_exact = 9007199254740992.0;
    *negative = word[0] == '-';
    const char *digits = word + *negative;
    *magnitude = 0;
    if (digits[0] && digits[strspn(digits, "0123456789")] == 0) {
        for (; *digits; digits++) {
            uint64_t digit = (uint64_t)(*digits - '0');
            if (*magnitude > (UINT64_MAX - digit) / 10) return out_of_range;
            *magnitude = *magnitude * 10 + digit;
        }
        return NULL;
    }
    double number;
    const char *problem = jn_parse_number(word, &number);
    if (problem) return problem;
    if (number != floor(number)) return "is not a whole number";
    if (fabs(number) > largest_exact) return out_of_range;
    *negative = number < 0;
    *magnitude = (uint64_t)fabs(number);
    return NULL;
}

/// Every target is little-endian, so a narrower number is the start of a wider one.
static const char *store_whole(uint64_t whole, const jn_type *type, void *value) {
    memcpy(value, &whole, type->size);
    return NULL;
}

static const char *read_whole(const char *word, const jn_type *type, void *value) {
    bool negative;
    uint64_t magnitude;
    const char *problem = parse_whole(word, &negative, &magnitude);
    if (problem) return problem;
    uint64_t largest = type->kind == JN_KIND_BOOL ? 1 : UINT64_MAX >> (64 - 8 * type->size);
    if (type->kind == JN_KIND_SIGNED || type->kind == JN_KIND_ENUM) {
        largest = largest / 2 + negative;
    } else if (negative) {
        largest = 0;
    }
    if (magnitude > largest) return out_of_range;
    return store_whole(negative ? 0 - magnitude : magnitude, type, value);
}

static const char *read_enum(const char *word, const jn_type *type, void *value) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (strcmp(word, type->names[i]) == 0) return store_whole(i, type, value);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        if (jn_word_is(word, type->names[i])) return store_whole(i, type, value);
    }
    return read_whole(word, type, value) ? "is not one of its names" : NULL;
}

const char *jn_read_saved_value(const char *word, const jn_type *type, void *value) {
    if (type->kind == JN_KIND_REAL) return read_real(word, type->size == sizeof(double), value);
    if (type->kind == JN_KIND_ENUM) return read_enum(word, type, value);
    if (jn_word_is(word, "true") || jn_word_is(word, "false")) {
        return store_whole(jn_word_is(word, "true"), type, value);
    }
    const char *problem = read_whole(word, type, value);
    return problem && type->kind == JN_KIND_BOOL ? "is not true or false" : problem;
}

void jn_write_saved_value(jn_string *out, const jn_type *type, const void *value) {
    jn_scalar scalar = jn_read_scalar(type, value);
    if (scalar.text) {
        jn_append(out, "%s", scalar.text);
    } else if (scalar.kind == JN_KIND_REAL) {
        write_real(out, type, value, scalar.real);
    } else {
        jn_append_scalar(out, &scalar);
    }
}

void jn_write_saved_string(jn_string *out, const char *text, size_t capacity) {
    jn_append(out, "\"");
    for (size_t at = 0; at < capacity && text[at];) {
        jn_rune rune = jn_decode_utf8(text + at, capacity - at);
        bool is_mark = rune.code == '"' || rune.code == '\\' || rune.code == '%';
        if (is_mark || rune.code < ' ' || rune.code == JN_BAD_UTF8) {
            jn_append(out, "%%%02X", (unsigned char)text[at]);
        } else {
            jn_append_bytes(out, text + at, rune.size);
        }
        at += rune.size;
    }
    jn_append(out, "\"");
}

bool jn_read_saved_string(const char *word, char *text, size_t capacity) {
    memset(text, 0, capacity);
    for (size_t size = 0; *word;) {
        uint64_t byte;
        bool escaped = word[0] == '%' && read_hex(word + 1, 2, &byte);
        size_t length = escaped ? 1 : jn_decode_utf8(word, strlen(word)).size;
        if (size + length >= capacity) return false;
        memcpy(text + size, escaped ? (const void *)&byte : word, length);
        size += length;
        word += escaped ? 3 : length;
    }
    return true;
}
