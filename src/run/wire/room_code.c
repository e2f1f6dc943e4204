#include "run/wire/room_code.h"

#include <string.h>

enum { SECRET_DIGITS = 12, GROUP = 4 };

/// Crockford's base 32.
static const char digits[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// 0 for any character but a letter or a digit.
static char to_capital(char letter) {
    if (letter >= 'a' && letter <= 'z') return (char)(letter - 'a' + 'A');
    bool is_kept = (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
    if (is_kept) return letter;
    return 0;
}

bool jn_is_relay_name(const char *name) {
    char capitals[JN_MAX_RELAY_NAME + 1] = "";
    for (size_t i = 0; name[i]; i++) {
        if (i == JN_MAX_RELAY_NAME || !to_capital(name[i])) return false;
        capitals[i] = to_capital(name[i]);
    }
    return capitals[0] && strcmp(capitals, "NEW") != 0;
}

void jn_make_room_code(char code[JN_ROOM_CODE_SIZE], const char *relay_name, uint64_t secret) {
    memset(code, 0, JN_ROOM_CODE_SIZE);
    while (*relay_name)
        *code++ = to_capital(*relay_name++);
    for (int i = 0; i < SECRET_DIGITS; i++, secret >>= 5) {
        if (i % GROUP == 0) *code++ = '-';
        *code++ = digits[secret % 32];
    }
}

static const char *find_digit(char capital) {
    if (capital == 'O') return &digits[0];
    if (capital == 'I' || capital == 'L') return &digits[1];
    return strchr(digits, capital);
}

bool jn_read_room_code(char code[JN_ROOM_CODE_SIZE], const char *text) {
    const char *in_link = strstr(text, "room=");
    if (in_link) text = in_link + strlen("room=");
    char capitals[JN_MAX_RELAY_NAME + SECRET_DIGITS + 1] = "";
    size_t count = 0;
    for (; *text && *text != '&' && *text != '#'; text++) {
        if (!to_capital(*text)) continue;
        if (count == sizeof capitals - 1) return false;
        capitals[count++] = to_capital(*text);
    }
    if (count <= SECRET_DIGITS) return false;
    uint64_t secret = 0;
    for (int i = 0; i < SECRET_DIGITS; i++) {
        const char *digit = find_digit(capitals[--count]);
        if (!digit) return false;
        secret = secret << 5 | (uint64_t)(digit - digits);
    }
    capitals[count] = 0;
    jn_make_room_code(code, capitals, secret);
    return true;
}
