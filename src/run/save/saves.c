/// Opening and storing a game's save, and what happens when either goes wrong.
#include "run/save/saves.h"

#include "run/save/format.h"
#include "sim/effects/kinds.h"
#include "sim/effects/saving.h"
#include "sim/state/visit.h"
#include "sim/world/check.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SET_ASIDE = 100 };

static const char no_memory[] = "there is not enough memory";

static void reset_struct(const jn_scene *scene) {
    const jn_save_def *def = scene->game->save;
    memset(jn_saved_struct(scene), 0, def->type->size);
    if (def->defaults) memcpy(jn_saved_struct(scene), def->defaults, def->type->size);
}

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

JN_PRINTF_(2) static void fail_saving(jn_saves *saves, const char *format, ...) {
    int used = snprintf(saves->notice, sizeof saves->notice, "Saves will not last: ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(saves->notice + used, sizeof saves->notice - (size_t)used, format, arguments);
    va_end(arguments);
    saves->failing = true;
}

/// On failure, the struct is left as in a first run.
static jn_save_verdict read_text(jn_scene *scene, jn_save_reading *reading) {
    const jn_save_def *def = scene->game->save;
    reading->game = scene->game;
    reading->data = jn_saved_struct(scene);
    jn_save_verdict verdict = jn_read_save(reading);
    if (verdict == JN_SAVE_OUT_OF_MEMORY) jn_append(&reading->cause, "%s", no_memory);
    if (verdict != JN_SAVE_READ) {
        jn_string_free(&reading->unknown);
        reset_struct(scene);
        return verdict;
    }
    if (reading->version < def->version && def->migrate) {
        def->migrate(reading->data, reading->version);
    }
    jn_saves_of(scene)->unknown = reading->unknown;
    jn_format_save(&jn_saves_of(scene)->replay_lines, scene->game, reading->data, "save ", "");
    jn_append(&jn_saves_of(scene)->replay_lines, "\n");
    return verdict;
}

static bool read_from_replay(jn_scene *scene, jn_file header) {
    jn_save_reading reading = {.reader = {.text = header.text, .size = header.size},
                               .in_replay = true};
    jn_save_verdict verdict = read_text(scene, &reading);
    bool usable = verdict == JN_SAVE_READ || verdict == JN_SAVE_ABSENT;
    if (!usable) {
        jn_reject_file(scene, header.path, reading.reader.line, "its save: %s",
                       jn_string_text(&reading.cause));
    }
    jn_string_free(&reading.cause);
    return usable;
}

static void set_aside(jn_saves *saves, const jn_storage_port *storage, int line,
                      const char *cause) {
    char ending[32];
    const char *problem = NULL;
    bool taken = true;
    for (int number = 1; taken && !problem && number <= MAX_SET_ASIDE; number++) {
        snprintf(ending, sizeof ending, ".damaged-%d", number);
        taken = false;
        problem = storage->set_aside(storage->context, ending, &taken);
    }
    if (taken) problem = "there are too many such";
    if (problem) {
        saves->read_only = true;
        fail_saving(saves, "%s:%d: %s; and it could not be set aside: %s", storage->place, line,
                    cause, problem);
        return;
    }
    snprintf(saves->notice, sizeof saves->notice,
             "The save is damaged, so the game starts afresh: %s:%d: %s. It is kept as %s%s",
             storage->place, line, cause, storage->place, ending);
}

static void read_from_storage(jn_scene *scene, const jn_storage_port *storage) {
    jn_saves *saves = jn_saves_of(scene);
    jn_file_contents file = storage->read(storage->context, JN_MAX_SAVE_BYTES);
    if (file.problem) {
        saves->read_only = true;
        fail_saving(saves, "%s cannot be read: %s", storage->place, file.problem);
    }
    if (!file.bytes) return;
    jn_save_reading reading = {.reader = {.text = file.bytes, .size = file.size}};
    jn_save_verdict verdict = read_text(scene, &reading);
    const char *cause = jn_string_text(&reading.cause);
    if (verdict == JN_SAVE_DAMAGED) {
        set_aside(saves, storage, reading.reader.line, cause);
    } else if (verdict != JN_SAVE_READ) {
        saves->read_only = true;
        fail_saving(saves, "%s is left as it is, since %s", storage->place, cause);
    }
    jn_string_free(&reading.cause);
    free(file.bytes);
}

static bool open_saves(jn_scene *scene) {
    const jn_type *type = scene->game->save->type;
    jn_begin_call(scene, "JN_SAVE");
    if (!check_type(scene, type)) return false;
    jn_session_of(scene)->saves = calloc(1, sizeof *jn_saves_of(scene) + type->size);
    if (!jn_saves_of(scene)) return jn_fail_memory(scene);
    if (!jn_add_carried(scene, type)) return false;
    reset_struct(scene);
    if (jn_session_of(scene)->replay_header.text)
        return read_from_replay(scene, jn_session_of(scene)->replay_header);
    if (jn_session_of(scene)->storage.read)
        read_from_storage(scene, &jn_session_of(scene)->storage);
    return true;
}

static const char *store(const jn_storage_port *storage, const jn_string *text) {
    if (text->failed) return no_memory;
    if (text->bytes.count > JN_MAX_SAVE_BYTES) return "the save is too large";
    return storage->write(storage->context, text->bytes.items, text->bytes.count);
}

static void flush(jn_scene *scene) {
    jn_saves *saves = jn_saves_of(scene);
    const jn_storage_port *storage = &jn_session_of(scene)->storage;
    if (!saves->due || saves->read_only || !storage->write) return;
    saves->due = false;
    jn_string text = {0};
    jn_format_save(&text, scene->game, saves->waiting, "", jn_string_text(&saves->unknown));
    const char *problem = store(storage, &text);
    jn_string_free(&text);
    if (problem) {
        fail_saving(saves, "%s cannot be written: %s", storage->place, problem);
    } else if (saves->failing) {
        saves->failing = false;
        saves->notice[0] = 0;
    }
}

static void close_saves(jn_scene *scene) {
    jn_string_free(&jn_saves_of(scene)->replay_lines);
    jn_string_free(&jn_saves_of(scene)->unknown);
    free(jn_saves_of(scene));
}

const jn_save_engine jn_save_engine_ = {open_saves, flush, close_saves};

static void queue_save(jn_scene *scene, const jn_effect *effect, const void *data) {
    (void)effect;
    memcpy(jn_saves_of(scene)->waiting, data, scene->game->save->type->size);
    jn_saves_of(scene)->due = true;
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
