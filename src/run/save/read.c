/// The text of a save, into a struct that may have changed since it was written.
#include "run/save/format.h"

#include <stdlib.h>

typedef struct Parser {
    jn_save_reading *reading;
    const char *const *words; ///< Of the current line, without a replay's "save".
    int word_count;
    size_t line_start;
    bool *given; ///< For each byte of the struct, whether a value has been stored there.
    bool too_new;
} Parser;

/// Where a line's values go: along the last array that its path has an index for.
typedef struct Target {
    const jn_field *field; ///< NULL if the game has no such field.
    size_t offset;
    size_t stride;
    uint32_t room; ///< Values past this many are for items that the array no longer has.
} Target;

JN_PRINTF_(2) static bool refuse(const Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    jn_append_list(&parser->reading->cause, format, arguments);
    va_end(arguments);
    return false;
}

static bool next_line(Parser *parser) {
    jn_reader *reader = &parser->reading->reader;
    bool in_replay = parser->reading->in_replay;
    do {
        parser->line_start = reader->offset;
        if (!jn_read_line(reader)) return false;
    } while (in_replay && (reader->word_count < 2 || !jn_word_is(reader->words[0], "save")));
    parser->words = reader->words + in_replay;
    parser->word_count = reader->word_count - in_replay;
    return true;
}

static bool line_is(const Parser *parser, const char *name) {
    return parser->word_count == 2 && jn_word_is(parser->words[0], name);
}

static bool read_version(Parser *parser, const char *name, uint32_t newest, uint32_t *version) {
    if (!line_is(parser, name) ||
        jn_read_saved_value(parser->words[1], JN_TYPE(uint32_t), version)) {
        return refuse(parser, "expected a line such as \"%s %u\"", name, newest);
    }
    parser->too_new = *version > newest;
    return !parser->too_new ||
           refuse(parser, "it is from a newer version of the game (%s %u; this reads up to %u)",
                  name, *version, newest);
}

/// From its first line, which has been read.
static bool read_header(Parser *parser) {
    const jn_game *game = parser->reading->game;
    uint32_t format;
    if (!read_version(parser, "jounce-save", JN_SAVE_FORMAT, &format)) return false;
    if (!next_line(parser) || !line_is(parser, "game") ||
        !jn_word_is(parser->words[1], game->name)) {
        return refuse(parser, "expected the line \"game %s\"", game->name);
    }
    if (!next_line(parser)) return refuse(parser, "the save is cut short");
    return read_version(parser, "version", game->save->version, &parser->reading->version);
}

/// Case matters only where two fields differ in nothing else.
static const jn_field *find_field(const jn_type *type, const char *name) {
    const jn_field *found = NULL;
    for (uint32_t i = 0; type->fields && i < type->count; i++) {
        if (strcmp(name, type->fields[i].name) == 0) return &type->fields[i];
        if (jn_word_is(name, type->fields[i].name)) found = &type->fields[i];
    }
    return found;
}

/// Reads digits, and moves past them. A huge number is held at one beyond any array.
static bool read_count(const char **next, uint32_t *count) {
    const char *start = *next;
    for (*count = 0; **next >= '0' && **next <= '9'; ++*next) {
        if (*count <= JN_MAX_SAVED_STRUCT_BYTES) *count = *count * 10 + (uint32_t)(**next - '0');
    }
    return *next > start;
}

/// A single value counts as an array of one, so that a field can turn from either into the other.
static void enter_item(Target *target, uint32_t index) {
    const jn_field *field = target->field;
    uint32_t count = field->count == 0 || jn_is_string(field) ? 1 : field->count;
    target->room = target->room > 0 && index < count ? count - index : 0;
    target->stride = field->type->size;
    if (target->room > 0) target->offset += index * target->stride;
}

static bool follow_path(const Parser *parser, Target *target) {
    const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const jn_type *type = parser->reading->game->save->type;
    *target = (Target){.room = 1};
    for (const char *next = parser->words[0];; next++) {
        char name[JN_SAVED_PATH_SIZE] = {0};
        size_t size = 0;
        while (next[size] && (strchr(letters, next[size]) || next[size] & 0x80))
            size++;
        if (size == 0 || size >= sizeof name) break;
        memcpy(name, next, size);
        next += size;
        target->field = type ? find_field(type, name) : NULL;
        type = target->field ? target->field->type : NULL;
        if (target->field) target->offset += target->field->offset;
        if (*next == '[') {
            uint32_t index;
            next++;
            if (!read_count(&next, &index) || *next != ']') break;
            next++;
            if (target->field) enter_item(target, index);
        }
        if (*next == '.') continue;
        if (*next) break;
        if (type && type->fields) target->field = NULL; // It was once a number, and is a struct.
        return true;
    }
    return refuse(parser, "\"%s\" is not a field such as levels[2].time", parser->words[0]);
}

/// Takes the target's next place. A second value for one place is refused, which also bounds the
/// work that a file can ask for.
static char *take_place(const Parser *parser, Target *target) {
    size_t offset = target->offset;
    if (parser->given[offset]) {
        refuse(parser, "%s is given twice", parser->words[0]);
        return NULL;
    }
    parser->given[offset] = true;
    target->offset += target->stride;
    target->room--;
    return (char *)parser->reading->data + offset;
}

/// "VALUE", or "VALUE*COUNT".
static bool read_values(const Parser *parser, const char *word, Target *target) {
    char text[JN_LINE_SIZE + 1];
    size_t size = strcspn(word, "*");
    memcpy(text, word, size);
    text[size] = 0;
    uint32_t count = 1;
    const char *next = word + size + 1;
    if (word[size] && (!read_count(&next, &count) || *next)) {
        return refuse(parser, "%s: \"%s\" is not a repeat such as 0*20", parser->words[0], word);
    }
    char value[sizeof(uint64_t)];
    const char *problem = jn_read_saved_value(text, target->field->type, value);
    if (problem) return refuse(parser, "%s: \"%s\" %s", parser->words[0], text, problem);
    for (; count > 0 && target->room > 0; count--) {
        char *place = take_place(parser, target);
        if (!place) return false;
        memcpy(place, value, target->field->type->size);
    }
    return true;
}

static void keep_line(const Parser *parser) {
    const jn_reader *reader = &parser->reading->reader;
    size_t end = reader->offset;
    while (reader->text[end - 1] == '\n' || reader->text[end - 1] == '\r')
        end--;
    size_t start = end;
    while (start > parser->line_start && !strchr("\r\n", reader->text[start - 1]))
        start--;
    jn_append(&parser->reading->unknown, "%.*s\n", (int)(end - start), reader->text + start);
}

static bool read_field(const Parser *parser) {
    const char *path = parser->words[0];
    Target target;
    if (!follow_path(parser, &target)) return false;
    if (parser->word_count == 1) return refuse(parser, "%s has no value", path);
    if (!target.field) {
        keep_line(parser);
        return true;
    }
    if (parser->word_count > 2 && jn_is_string(target.field)) {
        return refuse(parser, "%s takes one value; put quotes around words", path);
    }
    if (parser->word_count > 2 && target.stride == 0) {
        return refuse(parser, "%s takes one value; a list needs an index, such as [0]", path);
    }
    if (jn_is_string(target.field)) {
        if (target.room == 0) return true;
        char *place = take_place(parser, &target);
        if (place) jn_read_saved_string(parser->words[1], place, target.field->count);
        return place != NULL;
    }
    for (int i = 1; i < parser->word_count; i++) {
        if (!read_values(parser, parser->words[i], &target)) return false;
    }
    return true;
}

static bool read_body(Parser *parser) {
    while (next_line(parser)) {
        if (parser->word_count == 1 && jn_word_is(parser->words[0], "end")) {
            return !next_line(parser) || refuse(parser, "there is more after the \"end\" line");
        }
        if (!read_field(parser)) return false;
    }
    return refuse(parser, "the save is cut short: it has no last line \"end\"");
}

jn_save_verdict jn_read_save(jn_save_reading *reading) {
    Parser parser = {.reading = reading};
    bool has_lines = next_line(&parser);
    if (!has_lines && reading->in_replay) return JN_SAVE_ABSENT;
    parser.given = calloc(reading->game->save->type->size, sizeof *parser.given);
    if (!parser.given) return JN_SAVE_OUT_OF_MEMORY;
    bool read = has_lines ? read_header(&parser) && read_body(&parser)
                          : refuse(&parser, "the save is empty");
    free(parser.given);

    // A line that could not be read at all outranks whatever was concluded from its absence.
    if (reading->reader.problem) {
        jn_string_truncate(&reading->cause, 0);
        read = refuse(&parser, "%s", reading->reader.problem);
    }
    if (reading->reader.line == 0) reading->reader.line = 1;
    if (reading->unknown.failed) return JN_SAVE_OUT_OF_MEMORY;
    if (parser.too_new) return JN_SAVE_TOO_NEW;
    return read ? JN_SAVE_READ : JN_SAVE_DAMAGED;
}
