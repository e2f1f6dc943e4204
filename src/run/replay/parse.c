/// Reading and checking a replay's text.
#include "base/utf8.h"
#include "run/replay/replay.h"
#include "sim/input/actions.h"
#include "sim/tick/tick.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

JN_PRINTF_(2) static bool refuse(jn_string *cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    jn_append_list(cause, format, arguments);
    va_end(arguments);
    return false;
}

static bool refuse_word(jn_string *cause, const char *word, const char *const *known, int count) {
    const char *nearest = jn_nearest_word(word, known, count);
    if (nearest) return refuse(cause, "unknown word \"%s\"; did you mean \"%s\"?", word, nearest);
    jn_append(cause, "unknown word \"%s\"; expected one of", word);
    for (int i = 0; i < count; i++)
        jn_append(cause, "%s %s", i ? "," : "", known[i]);
    return false;
}

static bool parse_real(const char *word, const char *name, double limit, double *number,
                       jn_string *cause) {
    const char *problem = jn_parse_number(word, number);
    if (problem) return refuse(cause, "%s \"%s\" %s", name, word, problem);
    if (fabs(*number) <= limit) return true;
    return refuse(cause, "%s %s is beyond %.0f", name, word, limit);
}

static bool parse_whole(const char *word, const char *name, uint32_t limit, uint32_t *whole,
                        jn_string *cause) {
    double number;
    if (!parse_real(word, name, limit, &number, cause)) return false;
    if (number < 0 || number != floor(number)) {
        return refuse(cause, "%s %s is not a whole number from 0 up", name, word);
    }
    *whole = (uint32_t)number;
    return true;
}

static bool has_words(const jn_reader *reader, int count, const char *form, jn_string *cause) {
    if (reader->word_count == count) return true;
    return refuse(cause, "expected \"%s\"", form);
}

static bool parse_action(const jn_reader *reader, const jn_scene *scene, jn_entry *entry,
                         jn_string *cause) {
    entry->action = jn_find_action(scene, reader->words[2]);
    if (entry->action >= 0) return true;
    jn_append(cause, "unknown action \"%s\"; this game has: ", reader->words[2]);
    jn_list_actions(scene, cause);
    return false;
}

static bool parse_input(const jn_reader *reader, const jn_scene *scene, jn_entry *entry,
                        jn_string *cause) {
    if (!has_words(reader, 4, "TICK input ACTION VALUE", cause)) return false;
    if (!parse_action(reader, scene, entry, cause)) return false;
    double value;
    if (!parse_real(reader->words[3], "the value", JN_MAX_ACTION_VALUE, &value, cause))
        return false;
    entry->value = jn_quantize_action(value);
    return true;
}

static bool parse_text(const jn_reader *reader, const jn_scene *scene, jn_entry *entry,
                       jn_string *cause) {
    if (!has_words(reader, 4, "TICK text ACTION TEXT", cause)) return false;
    if (!parse_action(reader, scene, entry, cause)) return false;
    entry->text = reader->words[3];
    size_t size = strlen(entry->text);
    if (size >= JN_TYPED_SIZE) return refuse(cause, "text may have %d bytes", JN_TYPED_SIZE - 1);
    for (size_t offset = 0; offset < size;) {
        jn_rune rune = jn_decode_utf8(entry->text + offset, size - offset);
        if (!jn_is_typable(rune.code)) return refuse(cause, "the text has a control character");
        offset += rune.size;
    }
    return true;
}

static bool parse_pointer(const jn_reader *reader, const jn_scene *scene, jn_entry *entry,
                          jn_string *cause) {
    if (!scene->game->uses_pointer) return refuse(cause, "this game does not use the pointer");
    if (!has_words(reader, 8, "TICK pointer X Y Z DX DY DZ", cause)) return false;
    double parts[6];
    for (int i = 0; i < 6; i++) {
        const char *name = i < 3 ? "the origin" : "the direction";
        double limit = i < 3 ? JN_MAX_COORDINATE : 1;
        if (!parse_real(reader->words[2 + i], name, limit, &parts[i], cause)) return false;
    }
    jn_quantize_pointer(parts, entry->pointer);
    return true;
}

static bool parse_hash(const jn_reader *reader, jn_entry *entry, jn_string *cause) {
    if (!has_words(reader, 3, "TICK hash HEX", cause)) return false;
    const char *word = reader->words[2];
    if (strlen(word) != 16 || strspn(word, "0123456789abcdefABCDEF") != 16) {
        return refuse(cause, "the hash \"%s\" is not 16 hexadecimal digits", word);
    }
    for (; *word; word++) {
        int digit = *word <= '9' ? *word - '0' : (*word | 0x20) - 'a' + 10;
        entry->hash = entry->hash * 16 + (uint64_t)digit;
    }
    return true;
}

static bool parse_expectation(const jn_reader *reader, jn_expectation *expectation,
                              jn_string *cause) {
    static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">=", "="};
    const char *const *words = reader->words + 2;
    int count = reader->word_count - 2;
    *expectation = (jn_expectation){.should_exist = true, .tolerance = -1};
    if (count == 2 && (jn_word_is(words[1], "exists") || jn_word_is(words[1], "gone"))) {
        expectation->object = words[0];
        expectation->should_exist = jn_word_is(words[1], "exists");
        return true;
    }
    if (count >= 5 && jn_word_is(words[count - 2], "within")) {
        double *tolerance = &expectation->tolerance;
        if (!parse_real(words[count - 1], "the tolerance", 1e30, tolerance, cause)) return false;
        if (*tolerance < 0) return refuse(cause, "the tolerance is negative");
        count -= 2;
    }
    if (count != 3 && count != 4) {
        return refuse(cause, "expected \"TICK expect OBJECT FIELD == VALUE\", with spaces between");
    }
    if (count == 4) expectation->object = *words++;
    expectation->field = words[0];
    expectation->comparison = words[1];
    expectation->value = words[2];
    for (size_t i = 0; i < JN_LENGTH(comparisons); i++) {
        if (strcmp(words[1], comparisons[i]) == 0) return true;
    }
    return refuse(cause, "\"%s\" is not one of ==, !=, <, <=, > and >=", words[1]);
}

bool jn_parse_entry(const jn_reader *reader, const jn_scene *scene, jn_entry *entry,
                    jn_string *cause) {
    static const char *const kinds[] = {"input", "cancel", "text", "pointer",
                                        "hash",  "expect", "end"};
    *entry = (jn_entry){0};
    if (!parse_whole(reader->words[0], "the tick", JN_MAX_REPLAY_TICKS, &entry->tick, cause)) {
        return false;
    }
    if (reader->word_count < 2) return refuse(cause, "the line stops after its tick");
    while (entry->kind < JN_LENGTH(kinds) && !jn_word_is(reader->words[1], kinds[entry->kind])) {
        entry->kind++;
    }
    if (entry->tick == 0 && jn_entry_is_input(entry->kind)) {
        return refuse(cause, "input begins at tick 1; tick 0 is the scene before any has run");
    }
    switch (entry->kind) {
    case JN_ENTRY_INPUT:
        return parse_input(reader, scene, entry, cause);
    case JN_ENTRY_CANCEL:
        if (!has_words(reader, 3, "TICK cancel ACTION", cause)) return false;
        return parse_action(reader, scene, entry, cause);
    case JN_ENTRY_TEXT:
        return parse_text(reader, scene, entry, cause);
    case JN_ENTRY_POINTER:
        return parse_pointer(reader, scene, entry, cause);
    case JN_ENTRY_HASH:
        return parse_hash(reader, entry, cause);
    case JN_ENTRY_EXPECT:
        return parse_expectation(reader, &entry->expectation, cause);
    case JN_ENTRY_END:
        return has_words(reader, 2, "TICK end", cause);
    default:
        return refuse_word(cause, reader->words[1], kinds, JN_LENGTH(kinds));
    }
}

static bool parse_version(jn_reader *reader, jn_string *cause) {
    if (!jn_read_line(reader) || !jn_word_is(reader->words[0], "jounce-replay")) {
        return refuse(cause, "this is not a replay, which begins \"jounce-replay %d\"",
                      JN_REPLAY_VERSION);
    }
    uint32_t version = 0;
    if (!has_words(reader, 2, "jounce-replay VERSION", cause)) return false;
    if (!parse_whole(reader->words[1], "the version", UINT32_MAX, &version, cause)) return false;
    if (version >= 1 && version <= JN_REPLAY_VERSION) return true;
    return refuse(cause, "this is a version %u replay, and this build reads up to version %d",
                  version, JN_REPLAY_VERSION);
}

static bool parse_scene(jn_replay *replay, const jn_game *game, const char *name,
                        jn_string *cause) {
    jn_scene_def def;
    if (!jn_find_scene_def(game, name, &def)) {
        jn_append(cause, "unknown scene \"%s\"; this game has: ", name);
        jn_list_scenes(game, cause);
        return false;
    }
    snprintf(replay->start.name, sizeof replay->start.name, "%s", name);
    return true;
}

enum { GAME, BUILD, SCENE, SEED, SAVE, SETTING_COUNT };

static bool parse_setting(jn_replay *replay, const jn_reader *reader, const jn_game *game,
                          bool *seen, jn_string *cause) {
    static const char *const names[SETTING_COUNT] = {"game", "build", "scene", "seed", "save"};
    int setting = 0;
    while (setting < SETTING_COUNT && !jn_word_is(reader->words[0], names[setting]))
        setting++;
    if (setting == SETTING_COUNT) return refuse_word(cause, reader->words[0], names, SETTING_COUNT);
    // These lines are read along with the scene, by the game's save.
    if (setting == SAVE && game->save) return true;
    if (setting == SAVE) return refuse(cause, "this game saves nothing");
    if (seen[setting]) return refuse(cause, "\"%s\" is given twice", names[setting]);
    if (reader->word_count != 2) return refuse(cause, "\"%s\" takes one value", names[setting]);
    seen[setting] = true;

    const char *value = reader->words[1];
    switch (setting) {
    case GAME:
        if (jn_word_is(value, game->name)) return true;
        return refuse(cause, "this replay is for the game \"%s\", not \"%s\"", value, game->name);
    case BUILD:
        snprintf(replay->build, sizeof replay->build, "%s", value);
        return true;
    case SCENE:
        return parse_scene(replay, game, value, cause);
    default:
        return parse_whole(value, "the seed", UINT32_MAX, &replay->start.seed, cause);
    }
}

static bool parse_header(jn_replay *replay, jn_reader *reader, const jn_game *game,
                         jn_string *cause) {
    bool seen[SETTING_COUNT] = {false};
    replay->start.seed = 1;
    if (!parse_version(reader, cause)) return false;
    for (;;) {
        replay->body = (jn_replay_mark){reader->offset, reader->line};
        if (!jn_read_line(reader) || strchr("0123456789-+", reader->words[0][0])) break;
        if (!parse_setting(replay, reader, game, seen, cause)) return false;
    }
    if (seen[GAME]) return true;
    return refuse(cause, "the header needs a line \"game %s\"", game->name);
}

static bool parse_body(jn_replay *replay, jn_reader *reader, const jn_scene *scene,
                       jn_string *cause) {
    replay->last_tick = 0;
    uint32_t typed_tick = 0;
    while (jn_read_line(reader)) {
        jn_entry entry;
        if (!jn_parse_entry(reader, scene, &entry, cause)) {
            char last = reader->text[reader->size - 1];
            bool cut = reader->offset == reader->size && last != '\n' && last != '\r';
            return refuse(cause, "%s", cut ? "; the file seems to be cut short" : "");
        }
        if (entry.tick < replay->last_tick) {
            return refuse(cause, "out of order: tick %u comes after tick %u", entry.tick,
                          replay->last_tick);
        }
        if (entry.kind == JN_ENTRY_TEXT) {
            if (entry.tick == typed_tick) return refuse(cause, "a tick may have one text");
            typed_tick = entry.tick;
        }
        replay->last_tick = entry.tick;
        if (entry.kind != JN_ENTRY_END) continue;
        if (!jn_read_line(reader)) return true;
        return refuse(cause, "there is more after the \"end\" line");
    }
    return refuse(cause, "the replay is cut short: it has no last line such as \"%u end\"",
                  replay->last_tick);
}

/// If the reader could not split a line, its problem is reported instead of the parser's cause.
static bool conclude(const jn_replay *replay, const jn_reader *reader, bool parsed,
                     jn_string *cause, jn_string *problem) {
    if (!parsed || reader->problem) {
        jn_append(problem, "%s:%d: %s", replay->path, reader->line > 0 ? reader->line : 1,
                  reader->problem ? reader->problem : jn_string_text(cause));
    }
    jn_string_free(cause);
    return parsed && !reader->problem;
}

bool jn_open_replay(jn_replay *replay, const jn_game *game, jn_string *problem) {
    jn_reader reader = {.text = replay->text, .size = replay->size};
    jn_string cause = {0};
    return conclude(replay, &reader, parse_header(replay, &reader, game, &cause), &cause, problem);
}

bool jn_check_replay_body(jn_replay *replay, const jn_scene *scene, jn_string *problem) {
    jn_reader reader = {.text = replay->text,
                        .size = replay->size,
                        .offset = replay->body.offset,
                        .line = replay->body.line};
    jn_string cause = {0};
    return conclude(replay, &reader, parse_body(replay, &reader, scene, &cause), &cause, problem);
}
