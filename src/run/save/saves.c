/// Opening a game's save, and deciding when to store it.
#include "run/save/saves.h"

#include "run/save/format.h"
#include "run/save/merge.h"
#include "sim/effects/kinds.h"
#include "sim/effects/saving.h"
#include "sim/state/visit.h"
#include "sim/world/check.h"

#include <stdlib.h>

/// Writing waits for the disk, so after a burst of writes the rest are spaced out.
static const double seconds_per_write = 0.5;
static const double burst_seconds = 2;
/// The delay doubles with each failure.
static const double first_retry_seconds = 1;
static const double longest_retry_seconds = 16;

static bool check_fields(jn_scene *scene, const jn_type *type, size_t path_size) {
    const size_t index_size = sizeof "[1048575]" - 1;
    for (uint32_t i = 0; type->fields && i < type->count; i++) {
        const jn_field *field = &type->fields[i];
        size_t size = path_size + strlen(field->name) + 1 + (field->count ? index_size : 0);
        if (jn_is_handle(field->type)) {
            return jn_fail(scene, JN_ERR_BAD_VALUE, "%s.%s is a %s, which means nothing next time",
                           type->name, field->name, field->type->name);
        }
        if (jn_is_string(field) && field->count > JN_MAX_SAVED_STRING_BYTES) {
            return jn_fail(scene, JN_ERR_LIMIT, "%s.%s is longer than a saved string's %d bytes",
                           type->name, field->name, JN_MAX_SAVED_STRING_BYTES);
        }
        if (size > JN_SAVED_PATH_SIZE) {
            return jn_fail(scene, JN_ERR_LIMIT, "the path to %s.%s is longer than %d bytes",
                           type->name, field->name, JN_SAVED_PATH_SIZE);
        }
        if (!check_fields(scene, field->type, size)) return false;
    }
    return true;
}

static bool check_type(jn_scene *scene, const jn_type *type) {
    if (!type->fields) return jn_fail(scene, JN_ERR_BAD_VALUE, "%s is no JN_STRUCT", type->name);
    if (type->size > JN_MAX_SAVED_STRUCT_BYTES) {
        return jn_fail(scene, JN_ERR_LIMIT, "%s is larger than a save's %d MiB", type->name,
                       JN_MAX_SAVED_STRUCT_BYTES >> 20);
    }
    return check_fields(scene, type, 0);
}

static bool check_shared_field(jn_scene *scene) {
    const jn_save_def *def = scene->game->save;
    const jn_field *field = jn_shared_field(scene->game);
    if (field && field->count == 0 && field->type->size <= JN_SHARED_SAVE_SIZE) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE,
                   "shared: %s has no struct of up to %d bytes named \"%.60s\"", def->type->name,
                   JN_SHARED_SAVE_SIZE, def->shared);
}

static bool read_from_replay(jn_scene *scene, jn_file header, bool *found) {
    jn_save_reading reading = {.game = scene->game,
                               .reader = {.text = header.text, .size = header.size},
                               .in_replay = true,
                               .data = jn_saved_struct(scene)};
    jn_save_verdict verdict = jn_read_save(&reading);
    *found = verdict == JN_SAVE_READ;
    bool usable = *found || verdict == JN_SAVE_ABSENT;
    if (verdict == JN_SAVE_OUT_OF_MEMORY) {
        jn_fail_memory(scene);
    } else if (!usable) {
        jn_reject_file(scene, header.path, reading.line, "its save: %s",
                       jn_string_text(&reading.cause));
    }
    jn_free_save_reading(&reading);
    return usable;
}

static jn_saves *create_saves(const jn_type *type) {
    enum { STRUCT_COUNT = 5 };
    size_t size = type->size;
    jn_saves *saves = calloc(1, sizeof *saves + STRUCT_COUNT * size);
    if (!saves) return NULL;
    saves->requested = saves->room;
    saves->base = saves->requested + size;
    saves->stored = saves->base + size;
    saves->merged = saves->stored + size;
    saves->outvoted = saves->merged + size;
    return saves;
}

static void write_replay_lines(jn_scene *scene) {
    jn_string *lines = &jn_saves_of(scene)->replay_lines;
    jn_string_truncate(lines, 0);
    jn_format_save(lines, scene->game, jn_saved_struct(scene), "save ", "");
    jn_append(lines, "\n");
}

static bool open_saves(jn_scene *scene) {
    const jn_save_def *def = scene->game->save;
    jn_session *session = jn_session_of(scene);
    jn_begin_call(scene, "JN_SAVE");
    if (!check_type(scene, def->type)) return false;
    if (def->slots && !jn_find_save_slots(def)) {
        return jn_fail(scene, JN_ERR_BAD_VALUE, "slots: %s has no array of structs named \"%.60s\"",
                       def->type->name, def->slots);
    }
    if (def->shared && !check_shared_field(scene)) return false;
    session->saves = create_saves(def->type);
    if (!session->saves) return jn_fail_memory(scene);
    if (!jn_add_carried(scene, def->type)) return false;

    void *data = jn_saved_struct(scene);
    jn_reset_saved_struct(def, data);
    bool found = false;
    if (session->replay_header.text) {
        if (!read_from_replay(scene, session->replay_header, &found)) return false;
    } else if (session->storage.read) {
        found = jn_load_save(scene);
    }
    if (found) {
        write_replay_lines(scene);
    } else {
        jn_reset_saved_struct(def, data); // A read that ran out of memory may have changed some.
    }
    memcpy(session->saves->base, data, def->type->size);
    return true;
}

static void flush(jn_scene *scene) {
    jn_saves *saves = jn_saves_of(scene);
    if (!saves->due || !jn_session_of(scene)->storage.write) return;
    saves->due = !jn_store_save(scene);
    saves->since_attempt = 0;
    if (!saves->due) {
        saves->retry_delay = 0;
    } else if (saves->retry_delay == 0) {
        saves->retry_delay = first_retry_seconds;
    } else if (saves->retry_delay < longest_retry_seconds) {
        saves->retry_delay *= 2;
    }
}

static void update(jn_scene *scene, double seconds) {
    jn_saves *saves = jn_saves_of(scene);
    saves->since_attempt += seconds;
    saves->write_debt = saves->write_debt > seconds ? saves->write_debt - seconds : 0;
    if (!saves->due || saves->write_debt > burst_seconds) return;
    if (saves->since_attempt < saves->retry_delay) return;
    saves->write_debt += seconds_per_write;
    flush(scene);
}

static void close_saves(jn_scene *scene) {
    jn_string_free(&jn_saves_of(scene)->replay_lines);
    jn_string_free(&jn_saves_of(scene)->unknown);
    free(jn_saves_of(scene));
}

const jn_save_engine jn_save_engine_ = {open_saves, update, flush, write_replay_lines, close_saves};

/// Puts the first local player's part of the effect in this machine's save. NULL if there is none.
static const void *update_own_save(jn_scene *scene, const char *shared_saves) {
    const jn_field *shared = jn_shared_field(scene->game);
    int8_t seat = jn_presentation_of(scene)->local_seats[0];
    if (!scene->own_save || !shared || seat < 0) return NULL;
    memcpy((char *)scene->own_save + shared->offset,
           shared_saves + (size_t)seat * JN_SHARED_SAVE_SIZE, shared->type->size);
    return scene->own_save;
}

static void queue_save(jn_scene *scene, const jn_effect *effect, const void *data) {
    (void)effect;
    if (scene->sim.online) data = update_own_save(scene, data);
    if (!data) return;
    memcpy(jn_saves_of(scene)->requested, data, scene->game->save->type->size);
    jn_saves_of(scene)->due = true;
    jn_saves_of(scene)->retry_delay = 0; // New data is worth a new attempt.
}

const jn_performer jn_save_effect = {.call = "jn_write_save", .perform = queue_save};

jn_save_status jn_saving(jn_scene *scene) {
    const jn_save_status nothing = {.notice = ""};
    jn_begin_call(scene, "jn_saving");
    if (scene->phase != JN_PHASE_PRESENT && scene->phase != JN_PHASE_IDLE) {
        jn_fail(scene, JN_ERR_WRONG_PHASE,
                "ticks must not depend on the player's storage; call this from present");
        return nothing;
    }
    if (!jn_check_game_saves(scene)) return nothing;
    return (jn_save_status){jn_saves_of(scene)->failing, jn_saves_of(scene)->notice};
}
