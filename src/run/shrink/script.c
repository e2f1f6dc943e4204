#include "run/shrink/script.h"

#include "base/mix.h"
#include "run/replay/fields.h"
#include "sim/input/actions.h"
#include "sim/loads/assets.h"
#include "sim/state/dump.h"
#include "sim/world/objects.h"

#include <stdio.h>

/// Appends each of the reader's words from `first` up to `end`, after a space.
static void append_words(jn_string *out, const jn_reader *reader, int first, int end) {
    for (int i = first; i < end; i++) {
        const char *word = reader->words[i];
        if (word[0] && !word[strcspn(word, " \t\"\\#\xc2\xe2\xe3\xef")]) {
            jn_append(out, " %s", word);
            continue;
        }
        jn_append(out, " \"");
        for (; *word; word++)
            jn_append(out, "%s%c", strchr("\"\\", *word) ? "\\" : "", *word);
        jn_append(out, "\"");
    }
}

typedef struct Reading {
    jn_script_player *player;
    jn_script *script;
    jn_map channels;
    bool failed;
} Reading;

static void read_line(void *context, const jn_entry *entry, const jn_reader *reader) {
    Reading *reading = context;
    jn_script_player *player = reading->player;
    if (!jn_entry_is_input(entry->kind)) return;
    jn_script_line line = {
        .tick = entry->tick,
        .kind = entry->kind,
        .seat = entry->seat,
        .words = player->words.bytes.count,
        .value = entry->value,
    };
    append_words(&player->words, reader, 1, reader->word_count - (line.kind == JN_ENTRY_INPUT));
    jn_append_bytes(&player->words, "", 1);

    jn_entry_kind family = entry->kind == JN_ENTRY_CANCEL ? JN_ENTRY_INPUT : entry->kind;
    if (entry->kind == JN_ENTRY_LEAVE) family = JN_ENTRY_JOIN;
    uint64_t key = jn_mix(jn_mix(jn_mix(0, entry->seat), family), (uint64_t)entry->action);
    if (!jn_map_get(&reading->channels, key))
        reading->failed |= !jn_map_set(&reading->channels, key, ++player->channel_count);
    line.channel = jn_map_get(&reading->channels, key) - 1;
    reading->failed |= !JN_PUSH(&reading->script->lines, line);
}

uint32_t jn_count_opening(const jn_script_player *player, const jn_script *script) {
    uint32_t count = 0;
    while (count < script->lines.count &&
           script->lines.items[count].tick <= player->original.first_tick)
        count++;
    return count;
}

uint64_t jn_digest_lines(const jn_script *script, uint32_t count) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const jn_script_line *line = &script->lines.items[i];
        digest = jn_mix(digest, (uint64_t)line->tick << 32 | line->words);
        digest = jn_mix(digest, (uint16_t)line->value);
    }
    return digest;
}

static void start_run(void *context) {
    jn_script_player *player = context;
    if (!jn_start_run(&player->run, &player->desc) || player->run.halted) return;
    jn_load_all_files(player->run.scene);
    player->start = jn_create_snapshot(player->run.scene);
}

static void stop_run(jn_script_player *player) {
    jn_destroy_snapshot(player->start);
    player->start = NULL;
    jn_forget_failures(&player->run);
    jn_stop_run(&player->run);
}

bool jn_open_script_player(jn_script_player *player, const jn_shrink_desc *desc, jn_script *script,
                           jn_string *problem) {
    *player = (jn_script_player){.port = desc->port, .desc = desc->run};
    player->desc.report = NULL;
    player->desc.record = false;
    player->desc.input_only = true;
    start_run(player);
    if (!player->run.scene || player->run.halted) {
        jn_append(problem, "%s", jn_string_text(&player->run.first_failure));
        return false;
    }
    player->original = player->run.replay;

    Reading reading = {player, script, .failed = !player->start};
    jn_replay_cursor cursor = {.mark = player->original.body};
    jn_read_entries(&player->original, &cursor, player->run.scene, UINT32_MAX, read_line, &reading);
    jn_map_free(&reading.channels);
    script->last_tick = player->original.last_tick;
    player->opening = jn_digest_lines(script, jn_count_opening(player, script));
    if (!reading.failed && !player->words.failed) return true;
    jn_append(problem, "there is not enough memory");
    return false;
}

void jn_close_script_player(jn_script_player *player) {
    stop_run(player);
    jn_string_free(&player->opening_text);
    jn_string_free(&player->words);
    jn_string_free(&player->text);
    jn_string_free(&player->expectation);
}

/// Appends the header, and the script's first `count` lines.
static void append_lines(jn_string *out, const jn_script_player *player, const jn_script *script,
                         uint32_t count) {
    jn_append_bytes(out, player->original.text, player->original.body.offset);
    jn_append(out, "\n");
    for (uint32_t i = 0; i < count; i++) {
        const jn_script_line *line = &script->lines.items[i];
        jn_append(out, "%u%s", line->tick, player->words.bytes.items + line->words);
        if (line->kind == JN_ENTRY_INPUT)
            jn_append(out, " %g", (double)line->value / JN_ACTION_UNIT);
        jn_append(out, "\n");
    }
}

void jn_append_script(jn_string *out, const jn_script_player *player, const jn_script *script) {
    append_lines(out, player, script, script->lines.count);
    if (player->expectation.bytes.count)
        jn_append(out, "%u%s\n", script->last_tick, jn_string_text(&player->expectation));
    jn_append(out, "%u end\n", script->last_tick);
}

/// One run. All that a caller learns of it is in here.
typedef struct Trial {
    jn_script_player *player;
    jn_replay replay;
    jn_failure failure;
    const jn_expectation *watched; ///< If set, it is checked on every tick, for the next.
    uint32_t first_pass;
} Trial;

static void fail(Trial *trial, jn_failure_kind kind, const char *message) {
    trial->failure.kind = kind;
    trial->failure.key = jn_digest_failure(message);
    snprintf(trial->failure.message, sizeof trial->failure.message, "%s", message);
}

static void check_expectation(void *context, const jn_entry *entry, const jn_reader *reader) {
    Trial *trial = context;
    if (entry->kind != JN_ENTRY_EXPECT || trial->failure.kind) return;
    jn_string why = {0};
    if (!jn_meets_expectation(trial->player->run.scene, &entry->expectation, &why)) {
        const char *message = jn_string_text(&why);
        fail(trial, JN_FAILED_BY_EXPECTATION, message);
        // Any wrong value is the same failure, but a missing object or field is another.
        if (strstr(message, "expected ") == message) trial->failure.key = 0;
        trial->failure.line = reader->line;
    }
    jn_string_free(&why);
}

static void check_tick(Trial *trial, jn_replay_cursor *cursor) {
    const jn_run *run = &trial->player->run;
    uint32_t tick = jn_tick(run->scene);
    jn_string message = {0};
    if (run->halted) {
        fail(trial, JN_FAILED_BY_ERROR, jn_string_text(&run->first_failure));
    } else if (trial->player->looks_for_non_finite && tick % JN_TICKS_PER_SECOND == 0 && tick > 0 &&
               jn_append_non_finite(&message, run->scene)) {
        fail(trial, JN_FAILED_BY_NON_FINITE, jn_string_text(&message));
    } else if (trial->watched) {
        if (!jn_holds(run->scene, trial->watched)) trial->first_pass = tick + 1;
    } else {
        jn_read_entries(&trial->replay, cursor, run->scene, tick, check_expectation, trial);
    }
    jn_string_free(&message);
}

static void play(void *context) {
    Trial *trial = context;
    jn_run *run = &trial->player->run;
    jn_forget_failures(run);
    if (!jn_restore(run->scene, trial->player->start)) return;
    run->replay = trial->replay;
    run->cursor = (jn_replay_cursor){.mark = trial->replay.body};
    jn_replay_cursor cursor = run->cursor;
    jn_verify_tick(run); // It checks nothing, but passes over the opening.
    check_tick(trial, &cursor);
    while (!trial->failure.kind && trial->failure.tick < trial->replay.last_tick) {
        trial->failure.tick++;
        jn_advance_run(run);
        jn_load_all_files(run->scene);
        check_tick(trial, &cursor);
    }
}

/// A crash is the same if it is of one kind, and in a callback of an object of the same name.
static void play_guarded(void *context) {
    Trial *trial = context;
    const jn_scene *scene = trial->player->run.scene;
    trial->failure = (jn_failure){.tick = trial->replay.first_tick};
    const char *crash = trial->player->port->guard(play, trial, &trial->failure.tick);
    if (!crash) return;
    const jn_object_data *object = jn_readable(&scene->sim, scene->running);
    fail(trial, JN_FAILED_BY_CRASH, crash);
    if (object)
        trial->failure.key = jn_mix(trial->failure.key, jn_digest_failure(object->name.text));
}

static void run_trial(Trial *trial) {
    // This stands if the trial's process dies.
    fail(trial, JN_FAILED_BY_CRASH, "a crash");
    trial->failure.tick = trial->replay.last_tick;
    trial->player->port->isolate(play_guarded, trial, sizeof *trial);
}

/// Puts the reader on the given line of the replay.
static void find_line(jn_reader *reader, const jn_replay *replay, int line) {
    *reader = (jn_reader){.text = replay->text, .size = replay->size};
    while (reader->line < line && jn_read_line(reader)) {
    }
}

void jn_play_original(jn_script_player *player, jn_failure *failure) {
    Trial trial = {.player = player, .replay = player->original};
    run_trial(&trial);
    if (!trial.failure.kind) {
        player->looks_for_non_finite = true;
        run_trial(&trial);
    }
    *failure = trial.failure;
    if (failure->kind != JN_FAILED_BY_EXPECTATION) return;
    jn_reader reader;
    find_line(&reader, &player->original, failure->line);
    append_words(&player->expectation, &reader, 1, reader.word_count);
    player->expectation_line = failure->line;
}

/// A scene is set up for the players that it opens with, so another opening needs another run.
static bool start_run_for(jn_script_player *player, const jn_script *script) {
    uint32_t count = jn_count_opening(player, script);
    uint64_t opening = jn_digest_lines(script, count);
    if (opening == player->opening) return player->start != NULL;
    stop_run(player);
    player->opening = opening;
    jn_string *text = &player->opening_text;
    jn_string_truncate(text, 0);
    append_lines(text, player, script, count);
    jn_append(text, "%u end\n", player->original.first_tick);
    player->desc.replay_text = jn_string_text(text);
    player->desc.replay_size = text->bytes.count;
    const uint32_t no_heartbeat = 0;
    if (!text->failed) player->port->guard(start_run, player, &no_heartbeat);
    return player->start != NULL;
}

/// False if the script makes no valid replay, or the game cannot start with its opening.
static bool prepare(Trial *trial, const jn_script *script) {
    jn_script_player *player = trial->player;
    if (!start_run_for(player, script)) return false;
    jn_string_truncate(&player->text, 0);
    jn_append_script(&player->text, player, script);
    trial->replay = player->original;
    trial->replay.text = jn_string_text(&player->text);
    trial->replay.size = player->text.bytes.count;
    jn_string unused = {0};
    bool is_valid =
        !player->text.failed && jn_check_replay_body(&trial->replay, player->run.scene, &unused);
    jn_string_free(&unused);
    return is_valid;
}

void jn_play_script(jn_script_player *player, const jn_script *script, jn_failure *failure) {
    Trial trial = {.player = player};
    if (prepare(&trial, script)) run_trial(&trial);
    *failure = trial.failure;
}

uint32_t jn_first_idle_pass(jn_script_player *player, const jn_script *script) {
    jn_script idle = {.last_tick = script->last_tick};
    bool is_ready = true;
    uint32_t opening_count = jn_count_opening(player, script);
    for (uint32_t i = 0; i < opening_count; i++) {
        jn_script_line line = script->lines.items[i];
        if (jn_is_seating(line)) is_ready &= JN_PUSH(&idle.lines, line);
    }
    jn_reader reader;
    jn_entry entry;
    jn_string unused = {0};
    Trial trial = {.player = player, .watched = &entry.expectation};
    find_line(&reader, &player->original, player->expectation_line);
    is_ready = is_ready && prepare(&trial, &idle) &&
               jn_parse_entry(&reader, player->run.scene, &entry, &unused);
    jn_string_free(&unused);
    JN_FREE(&idle.lines);
    if (is_ready) run_trial(&trial);
    return is_ready && !trial.failure.kind ? trial.first_pass : script->last_tick + 1;
}
