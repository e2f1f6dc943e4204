/// Fits a game's function into a shader, and parses the driver's error log.
#include "adapters/gl/renderer.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// A text buffer. While `bytes` is NULL, appending only counts the size.
typedef struct Text {
    char *bytes;
    size_t size;
} Text;

static void add(Text *text, const char *bytes, size_t size) {
    if (text->bytes) memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
}

static void add_text(Text *text, const char *words) {
    add(text, words, strlen(words));
}

static bool is_one_of(const char *name, size_t size, const char *const *names) {
    for (; *names; names++) {
        if (strlen(*names) == size && memcmp(*names, name, size) == 0) return true;
    }
    return false;
}

static size_t word_size(const char *text) {
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || text[size] == '_')
        size++;
    return size;
}

static bool defines_macro(const char *source, const char *name, size_t size) {
    for (const char *next = strstr(source, "define"); next; next = strstr(next, "define")) {
        next += strlen("define");
        next += strspn(next, " \t");
        if (word_size(next) == size && memcmp(next, name, size) == 0) return true;
    }
    return false;
}

/// Renames, for the text that follows, each thing that a piece of the engine's GLSL declares. So a
/// game is free to use any name, and cannot come to rely on ours.
static void hide_names(Text *text, const char *piece, const char *source) {
    static const char *const shared[] = {"layout", "surface", "Surface", "read_texture", "vertex",
                                         "Vertex", "effect",  "Pixel",   "read_picture", NULL};
    int depth = 0;
    for (const char *next = piece; *next;) {
        size_t size = word_size(next);
        if (size == 0) {
            if (*next == '{' || *next == '(') depth++;
            if ((*next == '}' || *next == ')') && depth > 0) depth--;
            next++;
            continue;
        }
        char after = next[size + strspn(next + size, " ")];
        // A uniform block's members are global names too.
        bool opens_block = size == strlen("Frame") && memcmp(next, "Frame", size) == 0;
        bool declares = depth == 0 && isalpha((unsigned char)*next) && after &&
                        strchr("(;[={", after) && next > piece + 1 &&
                        isalnum((unsigned char)next[-2]);
        if (declares && !is_one_of(next, size, shared) && !defines_macro(source, next, size)) {
            add_text(text, "#define ");
            add(text, next, size);
            add_text(text, " game_");
            add(text, next, size);
            add_text(text, "\n");
        }
        if (opens_block) depth--;
        next += size;
    }
}

/// GLSL takes only ASCII, and its version is the engine's to state.
static void add_source(Text *text, const char *source) {
    for (const char *next = source; *next; next++) {
        if (strncmp(next, "#version", strlen("#version")) == 0) next += strcspn(next, "\r\n");
        if (!*next) break;
        if (*next == '\r' && next[1] == '\n') continue;
        if (*next == '\r') {
            add_text(text, "\n");
        } else {
            add(text, (unsigned char)*next < 128 ? next : " ", 1);
        }
    }
}

static void write_wrapped(Text *text, const char *source, const char *const *before, int count) {
    for (int i = 0; i < count; i++)
        hide_names(text, before[i], source);
    add_text(text, "#line 1\n");
    add_source(text, source);
    add(text, "\n", 2);
}

char *jn_gl_wrap_function(const char *source, const char *const *before, int count) {
    Text measured = {0};
    write_wrapped(&measured, source, before, count);
    Text text = {malloc(measured.size), 0};
    if (text.bytes) write_wrapped(&text, source, before, count);
    return text.bytes;
}

static void unhide_names(char *text) {
    const size_t size = strlen("game_");
    for (char *found = strstr(text, "game_"); found; found = strstr(found, "game_"))
        memmove(found, found + size, strlen(found + size) + 1);
}

/// Drivers write "0:12(5): error: cause", "ERROR: 0:12: cause" or "0(12) : error C1008: cause".
jn_render_complaint jn_gl_parse_log(char *log, const char *path, const char *signature) {
    char *line = log;
    for (char *end = strchr(line, '\n'); end; end = strchr(line, '\n')) {
        *end = 0;
        if (strstr(line, "error") || strstr(line, "ERROR") || !end[1]) break;
        line = end + 1;
    }
    unhide_names(line);
    if (strstr(line, "unresolved") || strstr(line, "() called by")) {
        (void)snprintf(log, JN_GL_LOG_SIZE, "it must define %s", signature);
        return (jn_render_complaint){path, 0, log};
    }
    char *next = line + (strncmp(line, "ERROR: ", 7) == 0 ? 7 : 0);
    size_t digits = strspn(next, "0123456789");
    if (digits == 0 || !next[digits] || !strchr(":(", next[digits])) {
        return (jn_render_complaint){path, 0, line};
    }
    long number = strtol(next + digits + 1, &next, 10);
    next += strspn(next, "0123456789(): ");
    if (strncmp(next, "error: ", 7) == 0) next += 7;
    return (jn_render_complaint){path, (int)number, next};
}
