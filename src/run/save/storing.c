/// Reading and replacing the stored save, with a backup of whatever would otherwise be lost.
#include "run/save/format.h"
#include "run/save/merge.h"
#include "run/save/saves.h"
#include "sim/effects/saving.h"
#include "view/controls/controls.h"

#include <stdio.h>
#include <stdlib.h>

/// Conflicts can recur for ever, and their backups must not fill a browser's storage.
enum { MAX_BACKUPS = 100, MAX_CONFLICT_BACKUPS = 5, ENDING_SIZE = 32 };

static const char no_memory[] = "there is not enough memory";

static const jn_storage_port *storage_of(const jn_scene *scene) {
    return &jn_session_of(scene)->storage;
}

static void set_locked(const jn_storage_port *storage, bool locked) {
    if (storage->set_locked) storage->set_locked(storage->context, locked);
}

/// Returns false.
JN_PRINTF_(2) static bool fail_saving(jn_scene *scene, const char *format, ...) {
    jn_saves *saves = jn_saves_of(scene);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(saves->failure_cause, sizeof saves->failure_cause, format, arguments);
    va_end(arguments);
    snprintf(saves->notice, sizeof saves->notice, "Saves will not last: %s", saves->failure_cause);
    saves->failing = true;
    return false;
}

/// Copies the text to "PLACE.KIND-N" with the first free N, unless a backup of that kind has the
/// same text already. Returns NULL, or the cause of failure.
static const char *back_up(const jn_storage_port *storage, const char *kind, jn_file_contents file,
                           char ending[ENDING_SIZE]) {
    for (int number = 1; number <= MAX_BACKUPS; number++) {
        snprintf(ending, ENDING_SIZE, ".%s-%d", kind, number);
        jn_file_contents old = storage->read(storage->context, ending, JN_MAX_SAVE_BYTES);
        if (!old.bytes && !old.problem) {
            return storage->write(storage->context, ending, file.bytes, file.size);
        }
        bool is_same =
            old.bytes && old.size == file.size && memcmp(old.bytes, file.bytes, file.size) == 0;
        free(old.bytes);
        if (is_same) return NULL;
    }
    return "there are too many backups";
}

static bool back_up_damaged(jn_scene *scene, const jn_save_reading *reading,
                            jn_file_contents file) {
    const char *place = storage_of(scene)->place;
    const char *cause = jn_string_text(&reading->cause);
    char ending[ENDING_SIZE];
    const char *problem = back_up(storage_of(scene), "damaged", file, ending);
    if (problem) {
        return fail_saving(scene, "%s:%d: %s; and it could not be backed up: %s", place,
                           reading->line, cause, problem);
    }
    snprintf(jn_saves_of(scene)->notice, JN_MESSAGE_SIZE,
             "The save is damaged, so the game uses what it can read: %s:%d: %s. "
             "The old save is kept as %s%s",
             place, reading->line, cause, place, ending);
    return true;
}

static bool back_up_oversized(jn_scene *scene, jn_file_contents file) {
    char ending[ENDING_SIZE];
    const char *problem = back_up(storage_of(scene), "old", file, ending);
    if (!problem) return true;
    return fail_saving(scene,
                       "%s holds more than this build has room for, and could not be "
                       "backed up: %s",
                       storage_of(scene)->place, problem);
}

typedef struct Stored {
    bool is_usable; ///< Some or all of a save has been read.
    bool may_be_replaced;
} Stored;

static Stored parse_stored(jn_scene *scene, jn_file_contents file, void *data, bool to_replace) {
    jn_save_reading reading = {
        .game = scene->game, .reader = {.text = file.bytes, .size = file.size}, .data = data};
    jn_save_verdict verdict = jn_read_save(&reading);
    if (verdict != JN_SAVE_READ && verdict != JN_SAVE_DAMAGED) {
        const char *cause = verdict == JN_SAVE_TOO_NEW ? jn_string_text(&reading.cause) : no_memory;
        fail_saving(scene, "%s is left as it is, since %s", storage_of(scene)->place, cause);
        jn_free_save_reading(&reading);
        return (Stored){0};
    }
    Stored stored = {.is_usable = true, .may_be_replaced = true};
    if (verdict == JN_SAVE_DAMAGED) {
        stored.may_be_replaced = back_up_damaged(scene, &reading, file);
    } else if (reading.overflowed && to_replace) {
        stored.may_be_replaced = back_up_oversized(scene, file);
    }
    jn_string_free(&jn_saves_of(scene)->unknown);
    jn_saves_of(scene)->unknown = reading.unknown;
    jn_string_free(&reading.cause);
    return stored;
}

/// Reads the stored save over `data`, which keeps the values that the save lacks.
static Stored read_stored(jn_scene *scene, void *data, bool to_replace) {
    const jn_storage_port *storage = storage_of(scene);
    jn_file_contents file = storage->read(storage->context, "", JN_MAX_SAVE_BYTES);
    if (file.problem) {
        fail_saving(scene, "%s cannot be read: %s", storage->place, file.problem);
        return (Stored){0};
    }
    if (!file.bytes) return (Stored){.may_be_replaced = true};
    Stored stored = parse_stored(scene, file, data, to_replace);
    free(file.bytes);
    return stored;
}

bool jn_load_save(jn_scene *scene) {
    jn_saves *saves = jn_saves_of(scene);
    const char *warning = storage_of(scene)->warning;
    if (warning) snprintf(saves->notice, sizeof saves->notice, "%s", warning);
    bool is_usable = read_stored(scene, jn_saved_struct(scene), false).is_usable;
    if (!is_usable) memcpy(saves->unread_cause, saves->failure_cause, sizeof saves->unread_cause);
    return is_usable;
}

/// Returns NULL, or the cause of failure.
static const char *write_struct(const jn_scene *scene, const char *ending, const void *data) {
    const jn_storage_port *storage = storage_of(scene);
    jn_string text = {0};
    jn_format_save(&text, scene->game, data, "", jn_string_text(&jn_saves_of(scene)->unknown));
    const char *problem = NULL;
    if (text.failed) {
        problem = no_memory;
    } else if (text.bytes.count > JN_MAX_SAVE_BYTES) {
        problem = "the save is too large";
    } else {
        problem = storage->write(storage->context, ending, text.bytes.items, text.bytes.count);
    }
    jn_string_free(&text);
    return problem;
}

/// The first free number, or else the last.
static int choose_conflict_number(const jn_storage_port *storage) {
    for (int number = 1; number < MAX_CONFLICT_BACKUPS; number++) {
        char ending[ENDING_SIZE];
        snprintf(ending, sizeof ending, ".conflict-%d", number);
        jn_file_contents old = storage->read(storage->context, ending, JN_MAX_SAVE_BYTES);
        bool is_free = !old.bytes && !old.problem;
        free(old.bytes);
        if (is_free) return number;
    }
    return MAX_CONFLICT_BACKUPS;
}

/// Text that does not fit is cut off.
JN_PRINTF_(2) static void add_to_notice(jn_saves *saves, const char *format, ...) {
    size_t used = strlen(saves->notice);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(saves->notice + used, sizeof saves->notice - used, format, arguments);
    va_end(arguments);
}

/// With no room for the backup, the merged save still matters more, so saving goes on.
static void back_up_outvoted(jn_scene *scene) {
    jn_saves *saves = jn_saves_of(scene);
    const jn_storage_port *storage = storage_of(scene);
    if (saves->conflict_number == 0) saves->conflict_number = choose_conflict_number(storage);
    char ending[ENDING_SIZE];
    snprintf(ending, sizeof ending, ".conflict-%d", saves->conflict_number);
    const char *problem = write_struct(scene, ending, saves->outvoted);

    bool began_afresh = saves->unread_cause[0] != 0;
    saves->notice[0] = 0;
    add_to_notice(saves, began_afresh ? "The game began afresh, and changed a value that was saved"
                                      : "Two copies of the game changed the same saved value");
    add_to_notice(saves, ". The one not used %s in %s%s", problem ? "could not be kept" : "is kept",
                  storage->place, ending);
    if (problem) add_to_notice(saves, ": %s", problem);
    if (began_afresh) add_to_notice(saves, ". At the start: %s", saves->unread_cause);
}

static bool merge_and_write(jn_scene *scene) {
    jn_saves *saves = jn_saves_of(scene);
    size_t size = scene->game->save->type->size;
    // A value that is missing or damaged in storage then counts as unchanged.
    memcpy(saves->stored, saves->base, size);
    if (!read_stored(scene, saves->stored, true).may_be_replaced) return false;

    if (saves->conflict_number == 0) memcpy(saves->outvoted, saves->stored, size);
    jn_save_merge merge = {
        .def = scene->game->save,
        .base = saves->base,
        .ours = saves->requested,
        .theirs = saves->stored,
        .bindings_offset = jn_controls_of(scene)->saved_offset,
        .binding_count = jn_controls_of(scene)->saved_count,
        .merged = saves->merged,
        .outvoted = saves->outvoted,
    };
    if (jn_merge_saves(&merge)) back_up_outvoted(scene);

    const char *problem = write_struct(scene, "", saves->merged);
    if (problem) {
        return fail_saving(scene, "%s cannot be written: %s", storage_of(scene)->place, problem);
    }
    // The simulation never sees a merge, so its next changes are relative to its own struct.
    memcpy(saves->base, saves->requested, size);
    return true;
}

bool jn_store_save(jn_scene *scene) {
    jn_saves *saves = jn_saves_of(scene);
    if (saves->failing) saves->notice[0] = 0;
    saves->failing = false;
    set_locked(storage_of(scene), true);
    bool stored = merge_and_write(scene);
    set_locked(storage_of(scene), false);
    return stored;
}
