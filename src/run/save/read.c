/// The text of a save, into a struct that may have changed since it was written. Damage costs
/// only the values that it touches: reading notes the first, and goes on.
#include "run/save/format.h"

#include <stdlib.h>

typedef struct Parser {
    jn_save_reading *reading;
    const char *const *words; ///< Of the current line, without a replay's "save".
    int word_count;
    size_t line_start;
    bool *given; ///< For each byte of the struct, whether a value has been stored there.
    uint32_t version;
    bool too_new;
} Parser;

/// Where a line's values go: along the last array that its path has an index for.
typedef struct Target {
    const jn_field *field; ///< NULL if the game has no such field.
    size_t offset;
    size_t stride;
    uint32_t room; ///< Values past this many are for items that the array no longer has.
} Target;

JN_PRINTF_(2) static void note_damage(const Parser *parser, const char *format, ...) {
    jn_save_reading *reading = parser->reading;
    if (reading->line > 0) return;
    reading->line = reading->reader.line > 0 ? reading->reader.line : 1;
    va_list arguments;
    va_start(arguments, format);
    jn_append_list(&reading->cause, format, arguments);
    va_end(arguments);
}

/// Moves to the save's next readable line. At the end it returns false, and leaves no words.
static bool next_line(Parser *parser) {
    jn_reader *reader = &parser->reading->reader;
    bool in_replay = parser->reading->in_replay;
    parser->word_count = 0;
    for (;;) {
        parser->line_start = reader->offset;
        if (jn_read_line(reader)) {
            if (!in_replay) break;
            if (reader->word_count >= 2 && jn_word_is(reader->words[0], "save")) break;
            continue;
        }
        if (!reader->problem) return false;
        note_damage(parser, "%s", reader->problem);
        if (reader->offset == parser->line_start) return false; // No line of it can be read.
        reader->problem = NULL;
    }
    parser->words = reader->words + in_replay;
    parser->word_count = reader->word_count - in_replay;
    return true;
}

static bool line_begins(const Parser *parser, const char *name) {
    return parser->word_count > 0 && jn_word_is(parser->words[0], name);
}

/// Returns whether the line is "NAME NUMBER".
static bool read_version(Parser *parser, const char *name, uint32_t newest, uint32_t *version) {
    if (!line_begins(parser, name) || parser->word_count != 2 ||
        jn_read_saved_value(parser->words[1], JN_TYPE(uint32_t), version)) {
        note_damage(parser, "expected a line such as \"%s %u\"", name, newest);
        return false;
    }
    if (*version <= newest) return true;
    parser->too_new = true;
    parser->reading->line = 0; // Report the version, and not any earlier damage.
    jn_string_truncate(&parser->reading->cause, 0);
    note_damage(parser, "it is from a newer version of the game (%s %u; this reads up to %u)", name,
                *version, newest);
    return true;
}

/// Goes from the first line to the first of the body, and returns whether that body is one to read.
/// Any one of the three lines may be damaged or missing. The version is then taken as the game's.
static bool read_header(Parser *parser) {
    const jn_game *game = parser->reading->game;
    uint32_t format;
    int good_lines = read_version(parser, "jounce-save", JN_SAVE_FORMAT, &format);
    if (parser->too_new) return false;
    if (!line_begins(parser, "game")) next_line(parser);

    bool names_a_game = line_begins(parser, "game") && parser->word_count == 2;
    if (names_a_game && jn_word_is(parser->words[1], game->name)) {
        good_lines++;
    } else {
        note_damage(parser, "expected the line \"game %s\"", game->name);
        if (names_a_game) return false;
    }
    if (!line_begins(parser, "version")) next_line(parser);

    if (parser->word_count == 0) note_damage(parser, "the save is cut short");
    good_lines += read_version(parser, "version", game->save->version, &parser->version);
    if (line_begins(parser, "version")) next_line(parser);
    return good_lines >= 2 && !parser->too_new;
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
    note_damage(parser, "\"%s\" is not a field such as levels[2].time", parser->words[0]);
    return false;
}

/// Takes the target's next place. A second value for one place is refused, which also bounds the
/// work that a file can ask for.
static char *take_place(const Parser *parser, Target *target) {
    size_t offset = target->offset;
    if (parser->given[offset]) {
        note_damage(parser, "%s is given twice", parser->words[0]);
        return NULL;
    }
    parser->given[offset] = true;
    target->offset += target->stride;
    target->room--;
    return (char *)parser->reading->data + offset;
}

static void skip_places(Target *target, uint32_t count) {
    if (count > target->room) count = target->room;
    target->offset += count * target->stride;
    target->room -= count;
}

/// "VALUE", or "VALUE*COUNT". Returns whether the line's later words still have known places.
static bool read_values(const Parser *parser, const char *word, Target *target) {
    char text[JN_LINE_SIZE + 1];
    size_t size = strcspn(word, "*");
    memcpy(text, word, size);
    text[size] = 0;
    uint32_t count = 1;
    const char *next = word + size + 1;
    if (word[size] && (!read_count(&next, &count) || *next)) {
        note_damage(parser, "%s: \"%s\" is not a repeat such as 0*20", parser->words[0], word);
        return false;
    }
    char value[sizeof(uint64_t)];
    const char *problem = jn_read_saved_value(text, target->field->type, value);
    if (problem) {
        note_damage(parser, "%s: \"%s\" %s", parser->words[0], text, problem);
        skip_places(target, count);
        return true;
    }
    if (count > target->room) parser->reading->overflowed = true;
    for (; count > 0 && target->room > 0; count--) {
        char *place = take_place(parser, target);
        if (!place) return false;
        memcpy(place, value, target->field->type->size);
    }
    return true;
}

static void read_string(const Parser *parser, Target *target) {
    if (target->room == 0) {
        parser->reading->overflowed = true;
        return;
    }
    char *place = take_place(parser, target);
    if (!place) return;
    bool fits = jn_read_saved_string(parser->words[1], place, target->field->count);
    if (!fits) parser->reading->overflowed = true;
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

static void read_field(const Parser *parser) {
    const char *path = parser->words[0];
    Target target;
    if (!follow_path(parser, &target)) return;
    if (parser->word_count == 1) {
        note_damage(parser, "%s has no value", path);
    } else if (!target.field) {
        keep_line(parser);
    } else if (parser->word_count > 2 && jn_is_string(target.field)) {
        note_damage(parser, "%s takes one value; put quotes around words", path);
    } else if (parser->word_count > 2 && target.stride == 0) {
        note_damage(parser, "%s takes one value; a list needs an index, such as [0]", path);
    } else if (jn_is_string(target.field)) {
        read_string(parser, &target);
    } else {
        for (int i = 1; i < parser->word_count; i++) {
            if (!read_values(parser, parser->words[i], &target)) return;
        }
    }
}

static bool stops_mid_line(const jn_reader *reader) {
    char last = reader->text[reader->offset - 1];
    return last != '\n' && last != '\r';
}

/// The last word may be the start of a longer one, as 12 is of 1234, so it is left out.
static void read_cut_line(Parser *parser) {
    Target target;
    parser->word_count--;
    if (parser->word_count < 2 || !follow_path(parser, &target)) return;
    if (target.field) read_field(parser);
}

static void read_body(Parser *parser) {
    const char *cut_short = "the save is cut short: it has no last line \"end\"";
    bool ended = false;
    for (; parser->word_count > 0; next_line(parser)) {
        if (ended) note_damage(parser, "there is more after the \"end\" line");
        if (parser->word_count == 1 && line_begins(parser, "end")) {
            ended = true;
        } else if (!ended && stops_mid_line(&parser->reading->reader)) {
            note_damage(parser, "%s", cut_short);
            read_cut_line(parser);
        } else {
            read_field(parser);
        }
    }
    if (!ended) note_damage(parser, "%s", cut_short);
}

static jn_save_verdict read_and_migrate(Parser *parser) {
    jn_save_reading *reading = parser->reading;
    const jn_save_def *def = reading->game->save;
    parser->given = calloc(def->type->size, sizeof *parser->given);
    if (!parser->given) return JN_SAVE_OUT_OF_MEMORY;
    bool migrates = parser->version < def->version && def->migrate;
    if (migrates) jn_reset_saved_struct(def, reading->data);
    read_body(parser);
    free(parser->given);
    if (reading->unknown.failed) return JN_SAVE_OUT_OF_MEMORY;
    if (migrates) def->migrate(reading->data, parser->version);
    return reading->line > 0 ? JN_SAVE_DAMAGED : JN_SAVE_READ;
}

jn_save_verdict jn_read_save(jn_save_reading *reading) {
    Parser parser = {.reading = reading, .version = reading->game->save->version};
    if (!next_line(&parser)) {
        if (reading->in_replay) return JN_SAVE_ABSENT;
        note_damage(&parser, "the save is empty");
        return JN_SAVE_DAMAGED;
    }
    if (read_header(&parser)) return read_and_migrate(&parser);
    return parser.too_new ? JN_SAVE_TOO_NEW : JN_SAVE_DAMAGED;
}

void jn_free_save_reading(jn_save_reading *reading) {
    jn_string_free(&reading->unknown);
    jn_string_free(&reading->cause);
}

void jn_reset_saved_struct(const jn_save_def *def, void *data) {
    memset(data, 0, def->type->size);
    if (def->defaults) memcpy(data, def->defaults, def->type->size);
}
