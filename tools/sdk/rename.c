#include "rename.h"

#include "base/mix.h"

#include <ctype.h>
#include <dlfcn.h>

enum { MAX_NAME_SIZE = 32 };

/// C's keywords, the macros and types that a game can see, and the build's own targets.
static const char reserved[] =
    "alignas alignof asm assert auto bool break case char const constexpr continue default do "
    "double else enum errno extern false float for goto if inline int linux long main nullptr "
    "offsetof register restrict return short signed sizeof static static_assert struct switch true "
    "typedef typeof union unix unsigned void volatile while "
    "all clean edit_cache help install package rebuild_cache test m dl pthread lib bin web desktop "
    "fail skip stop";

static bool is_code(const char *path) {
    return ends_with(path, ".c") || ends_with(path, ".h");
}

static bool is_taken(const char *name, const char *template_folder) {
    if (equals(name, last_part_of(template_folder))) return false;
    // The game's name is a symbol, which would take the place of the C library's.
    if (find_word(reserved, name) || ends_with(name, "_t") || dlsym(RTLD_DEFAULT, name))
        return true;
    Strings files = list_files(template_folder);
    bool taken = false;
    for (uint32_t i = 0; i < files.count && !taken; i++) {
        const char *path = format("%s/%s", template_folder, files.items[i]);
        taken = is_code(path) && find_word(read_text(path), name);
    }
    JN_FREE(&files);
    return taken;
}

const char *choose_game_name(const char *requested, const char *template_folder) {
    jn_string letters = {0};
    bool gap = false;
    bool is_ascii = true;
    for (const char *next = requested; *next && letters.bytes.count < MAX_NAME_SIZE; next++) {
        bool kept = is_word_letter(*next) && *next != '_';
        if (kept && gap && letters.bytes.count) jn_append(&letters, "_");
        if (kept) jn_append(&letters, "%c", tolower((unsigned char)*next));
        gap = !kept;
        is_ascii &= (unsigned char)*next < 0x80;
    }
    const char *name = keep(&letters);
    bool is_engines = starts_with(name, "jn_") || starts_with(name, "jounce");
    if (!name[0]) name = "game";
    if (isdigit((unsigned char)name[0]) || is_engines) name = format("game_%s", name);
    // Saves are filed under the name, so two non-ASCII titles must not end up with the same one.
    if (!is_ascii)
        name = format("%s_%04x", name, (uint16_t)jn_mix_bytes(0, requested, strlen(requested)));
    while (is_taken(name, template_folder))
        name = format("my_%s", name);
    return name;
}

bool is_renamed(const char *path) {
    if (starts_with(path, "assets/")) return false;
    return is_code(path) || ends_with(path, ".replay") || ends_with(path, ".md") ||
           equals(path, "CMakeLists.txt");
}

/// Replaces `old` where it follows `before`, and neither is part of a longer word.
static const char *replace(const char *text, const char *before, const char *old, const char *new) {
    const char *phrase = format("%s%s", before, old);
    jn_string out = {0};
    for (const char *at = find_word(text, phrase); at; at = find_word(text, phrase)) {
        jn_append(&out, "%.*s%s%s", (int)(at - text), text, before, new);
        text = at + strlen(phrase);
    }
    jn_append(&out, "%s", text);
    return keep(&out);
}

/// Replaces what is in the double quotes that end `opening`, with a backslash before each
/// `special`.
static const char *retitle(const char *text, const char *from, const char *opening,
                           const char *title, const char *special) {
    const char *start = from ? strstr(from, opening) : NULL;
    if (!start) return text;
    start += strlen(opening);
    const char *end = start;
    while (*end && *end != '"')
        end += *end == '\\' && end[1] ? 2 : 1;

    jn_string out = {0};
    jn_append(&out, "%.*s", (int)(start - text), text);
    for (const char *next = title; *next; next++)
        jn_append(&out, "%s%c", strchr(special, *next) ? "\\" : "", *next);
    jn_append(&out, "%s", end);
    return keep(&out);
}

static const char *renamed_list(const Renaming *renaming, const char *text) {
    const char *const endings[] = {"_game", "_rules"};
    const char *marks[JN_LENGTH(endings)];
    // The targets are set aside first, since the new name may look like one of them.
    for (size_t i = 0; i < JN_LENGTH(endings); i++) {
        marks[i] = format("JOUNCE_TARGET%s", endings[i]);
        text = replace(text, "", format("%s%s", renaming->old_name, endings[i]), marks[i]);
    }
    text = replace(text, "", renaming->old_name, renaming->new_name);
    for (size_t i = 0; i < JN_LENGTH(endings); i++)
        text = replace(text, "", marks[i], format("%s%s", renaming->new_name, endings[i]));
    return retitle(text, text, "TITLE \"", renaming->title, "\\\"$@");
}

const char *renamed_text(const Renaming *renaming, const char *path, const char *text) {
    const char *old = renaming->old_name;
    const char *new = renaming->new_name;
    if (ends_with(path, ".replay")) return replace(text, "game ", old, new);
    if (ends_with(path, ".md")) return replace(text, "", format("%s.c", old), format("%s.c", new));
    if (!is_code(path)) return renamed_list(renaming, text);
    text = replace(text, "JN_GAME(", old, new);
    // Two question marks can begin a trigraph.
    const char *special = strstr(renaming->title, "??") ? "\\\"?" : "\\\"";
    return retitle(text, strstr(text, "JN_GAME("), ".title = \"", renaming->title, special);
}
