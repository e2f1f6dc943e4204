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

bool jn_read_whole(const char *word, uint32_t limit, uint32_t *whole) {
    jn_string unused_cause = {0};
    bool parsed = parse_whole(word, "", limit, whole, &unused_cause);
    jn_string_free(&unused_cause);
    return parsed;
}

static const char hex_digits[] = "0123456789abcdefABCDEF";

static uint8_t hex_digit(char digit) {
    return (uint8_t)(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
}

bool jn_read_hex(const char *word, uint8_t *bytes, size_t room) {
    size_t size = strlen(word);
    if (size % 2 || size / 2 > room || strspn(word, hex_digits) != size) return false;
    for (size_t i = 0; bytes && i < size / 2; i++)
        bytes[i] = (uint8_t)(hex_digit(word[2 * i]) << 4 | hex_digit(word[2 * i + 1]));
    return true;
}

/// What is left of a line.
typedef struct Words {
    const char *const *items;
    int count;
} Words;

static const char *take_word(Words *words) {
    words->count--;
    return *words->items++;
}

static bool has_words(Words words, int count, const char *form, jn_string *cause) {
    if (words.count == count) return true;
    return refuse(cause, "expected \"%s\"", form);
}

static bool check_text(const char *text, const char *what, int room, jn_string *cause) {
    size_t size = strlen(text);
    if (size >= (size_t)room) return refuse(cause, "the %s may have %d bytes", what, room - 1);
    for (size_t offset = 0; offset < size;) {
        jn_rune rune = jn_decode_utf8(text + offset, size - offset);
        if (!jn_is_typable(rune.code)) return refuse(cause, "the %s has a control character", what);
        offset += rune.size;
    }
    return true;
}

static bool parse_action(Words words, const jn_scene *scene, jn_entry *entry, jn_string *cause) {
    entry->action = jn_find_action(scene, words.items[0]);
    if (entry->action >= 0) return true;
    jn_append(cause, "unknown action \"%s\"; this game has: ", words.items[0]);
    jn_list_actions(scene, cause);
    return false;
}

static bool parse_input(Words words, const jn_scene *scene, jn_entry *entry, jn_string *cause) {
    if (!has_words(words, 2, "TICK input ACTION VALUE", cause)) return false;
    if (!parse_action(words, scene, entry, cause)) return false;
    double value;
    if (!parse_real(words.items[1], "the value", JN_MAX_ACTION_VALUE, &value, cause)) return false;
    entry->value = jn_quantize_action(value);
    return true;
}

static bool parse_text(Words words, const jn_scene *scene, jn_entry *entry, jn_string *cause) {
    if (!has_words(words, 2, "TICK text ACTION TEXT", cause)) return false;
    if (!parse_action(words, scene, entry, cause)) return false;
    entry->text = words.items[1];
    return check_text(entry->text, "text", JN_TYPED_SIZE, cause);
}

static bool parse_join(Words words, jn_entry *entry, jn_string *cause) {
    if (words.count > 2) return refuse(cause, "expected \"TICK seat N join NAME\"");
    entry->text = words.count > 0 ? words.items[0] : "";
    entry->shared = words.count > 1 ? words.items[1] : NULL;
    if (entry->shared && !jn_read_hex(entry->shared, NULL, JN_SHARED_SAVE_SIZE))
        return refuse(cause, "only a shared save, in hexadecimal, may follow the name; put a name "
                             "with spaces in quotes");
    return check_text(entry->text, "name", JN_PLAYER_NAME_SIZE, cause);
}

static bool parse_pointer(Words words, const jn_scene *scene, jn_entry *entry, jn_string *cause) {
    if (!scene->game->uses_pointer) return refuse(cause, "this game does not use the pointer");
    if (!has_words(words, 6, "TICK pointer X Y Z DX DY DZ", cause)) return false;
    double parts[6];
    for (int i = 0; i < 6; i++) {
        const char *name = i < 3 ? "the origin" : "the direction";
        double limit = i < 3 ? JN_MAX_COORDINATE : 1;
        if (!parse_real(words.items[i], name, limit, &parts[i], cause)) return false;
    }
    jn_quantize_pointer(parts, entry->pointer);
    return true;
}

static bool parse_hash(Words words, jn_entry *entry, jn_string *cause) {
    if (!has_words(words, 1, "TICK hash HEX", cause)) return false;
    const char *word = words.items[0];
    if (strlen(word) != 16 || strspn(word, hex_digits) != 16) {
        return refuse(cause, "the hash \"%s\" is not 16 hexadecimal digits", word);
    }
    for (; *word; word++)
        entry->hash = entry->hash * 16 + hex_digit(*word);
    return true;
}

static bool parse_expectation(Words line, jn_expectation *expectation, jn_string *cause) {
    static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">=", "="};
    const char *const *words = line.items;
    int count = line.count;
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

static bool parse_seat(Words *words, const jn_scene *scene, jn_entry *entry, jn_string *cause) {
    if (words->count < 3) return refuse(cause, "expected \"TICK seat N input ACTION VALUE\"");
    take_word(words);
    if (!parse_whole(take_word(words), "the seat", UINT32_MAX, &entry->seat, cause)) return false;
    if (entry->seat < scene->seat_count) return true;
    return refuse(cause, "there is no seat %u; this game's last is %u", entry->seat,
                  scene->seat_count - 1);
}

bool jn_parse_entry(const jn_reader *reader, const jn_scene *scene, jn_entry *entry,
                    jn_string *cause) {
    static const char *const kinds[] = {"input", "cancel", "text",   "pointer", "join",
                                        "leave", "hash",   "expect", "end"};
    *entry = (jn_entry){0};
    Words words = {reader->words, reader->word_count};
    if (!parse_whole(take_word(&words), "the tick", JN_MAX_REPLAY_TICKS, &entry->tick, cause)) {
        return false;
    }
    if (words.count == 0) return refuse(cause, "the line stops after its tick");
    bool has_seat = jn_word_is(words.items[0], "seat");
    if (has_seat && !parse_seat(&words, scene, entry, cause)) return false;
    const char *kind = take_word(&words);
    while (entry->kind < JN_LENGTH(kinds) && !jn_word_is(kind, kinds[entry->kind]))
        entry->kind++;
    if (entry->kind == JN_LENGTH(kinds)) return refuse_word(cause, kind, kinds, JN_LENGTH(kinds));
    if (has_seat && !jn_entry_is_input(entry->kind))
        return refuse(cause, "\"%s\" takes no seat", kind);
    bool is_seating = entry->kind == JN_ENTRY_JOIN || entry->kind == JN_ENTRY_LEAVE;
    if (is_seating && scene->seat_count == 1) return refuse(cause, "this game has one player");
    if (entry->tick == 0 && jn_entry_is_input(entry->kind) && scene->seat_count == 1) {
        return refuse(cause, "input begins at tick 1; tick 0 is the scene before any has run");
    }
    switch (entry->kind) {
    case JN_ENTRY_INPUT:
        return parse_input(words, scene, entry, cause);
    case JN_ENTRY_CANCEL:
        if (!has_words(words, 1, "TICK cancel ACTION", cause)) return false;
        return parse_action(words, scene, entry, cause);
    case JN_ENTRY_TEXT:
        return parse_text(words, scene, entry, cause);
    case JN_ENTRY_POINTER:
        return parse_pointer(words, scene, entry, cause);
    case JN_ENTRY_JOIN:
        return parse_join(words, entry, cause);
    case JN_ENTRY_LEAVE:
        return has_words(words, 0, "TICK seat N leave", cause);
    case JN_ENTRY_HASH:
        return parse_hash(words, entry, cause);
    case JN_ENTRY_EXPECT:
        return parse_expectation(words, &entry->expectation, cause);
    default:
        return has_words(words, 0, "TICK end", cause);
    }
}

static bool parse_version(jn_reader *reader, jn_string *cause) {
    if (!jn_read_line(reader) || !jn_word_is(reader->words[0], "jounce-replay")) {
        return refuse(cause, "this is not a replay, which begins \"jounce-replay 1\"");
    }
    uint32_t version = 0;
    if (!has_words((Words){reader->words, reader->word_count}, 2, "jounce-replay VERSION", cause))
        return false;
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

/// Those from `PLAYERS` on are for games of several.
enum { GAME, BUILD, SCENE, SEED, SAVE, PLAYERS, ONLINE, START, CARRIED, BYTES, SETTING_COUNT };

static bool parse_setting(jn_replay *replay, const jn_reader *reader, const jn_game *game,
                          bool *seen, jn_string *cause) {
    static const char *const names[SETTING_COUNT] = {
        "game", "build", "scene", "seed", "save", "players", "online", "start", "carried", "bytes"};
    int setting = 0;
    while (setting < SETTING_COUNT && !jn_word_is(reader->words[0], names[setting]))
        setting++;
    int known = game->players > 1 ? SETTING_COUNT : PLAYERS;
    if (setting == SETTING_COUNT) return refuse_word(cause, reader->words[0], names, known);
    if (setting >= known) return refuse(cause, "this game has one player");
    if (setting == CARRIED || setting == BYTES) return true; // For `jn_read_start`.
    // These lines are read along with the scene, by the game's save.
    if (setting == SAVE && game->save) return true;
    if (setting == SAVE) return refuse(cause, "this game saves nothing");
    if (seen[setting]) return refuse(cause, "\"%s\" is given twice", names[setting]);
    seen[setting] = true;
    if (setting == ONLINE) {
        replay->online = true;
        return reader->word_count == 1 || refuse(cause, "\"online\" takes no value");
    }
    if (reader->word_count != 2) return refuse(cause, "\"%s\" takes one value", names[setting]);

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
    case PLAYERS:
        return parse_whole(value, "the number of players", (uint32_t)game->players,
                           &replay->players, cause);
    case START:
        return parse_whole(value, "the tick", JN_MAX_REPLAY_TICKS, &replay->first_tick, cause);
    default:
        return parse_whole(value, "the seed", UINT32_MAX, &replay->start.seed, cause);
    }
}

static bool parse_header(jn_replay *replay, jn_reader *reader, const jn_game *game,
                         jn_string *cause) {
    bool seen[SETTING_COUNT] = {false};
    replay->start.seed = 1;
    replay->players = 1;
    if (!parse_version(reader, cause)) return false;
    for (;;) {
        replay->body = (jn_replay_mark){reader->offset, reader->line};
        if (!jn_read_line(reader) || strchr("0123456789-+", reader->words[0][0])) break;
        if (!parse_setting(replay, reader, game, seen, cause)) return false;
    }
    if (seen[GAME]) return true;
    return refuse(cause, "the header needs a line \"game %s\"", game->name);
}

/// What the lines so far have said of a seat.
typedef struct Seat {
    bool taken;
    uint32_t typed_until; ///< One more than the tick of its last text.
} Seat;

static bool check_order(const jn_replay *replay, Seat *seat, const jn_entry *entry,
                        jn_string *cause) {
    if (entry->tick < replay->last_tick) {
        return refuse(cause, "out of order: tick %u comes after tick %u", entry->tick,
                      replay->last_tick);
    }
    if (!jn_entry_is_input(entry->kind)) {
        if (entry->tick >= replay->first_tick) return true;
        return refuse(cause, "the replay starts at tick %u", replay->first_tick);
    }
    if (!seat->taken && entry->kind != JN_ENTRY_JOIN) {
        return refuse(cause, "seat %u is empty; first add a line such as \"%u seat %u join\"",
                      entry->seat, entry->tick, entry->seat);
    }
    seat->taken = entry->kind != JN_ENTRY_LEAVE;
    if (entry->kind != JN_ENTRY_TEXT) return true;
    if (entry->tick < seat->typed_until) return refuse(cause, "a tick may have one text");
    seat->typed_until = entry->tick + 1;
    return true;
}

static bool parse_body(jn_replay *replay, jn_reader *reader, const jn_scene *scene,
                       jn_string *cause) {
    replay->last_tick = 0;
    Seat seats[JN_MAX_PLAYERS] = {0};
    for (uint32_t seat = 0; seat < replay->players; seat++)
        seats[seat].taken = true;
    while (jn_read_line(reader)) {
        jn_entry entry;
        if (!jn_parse_entry(reader, scene, &entry, cause)) {
            char last = reader->text[reader->size - 1];
            bool cut = reader->offset == reader->size && last != '\n' && last != '\r';
            return refuse(cause, "%s", cut ? "; the file seems to be cut short" : "");
        }
        if (!check_order(replay, &seats[entry.seat], &entry, cause)) return false;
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
