#include "run/replay/start.h"

#include "sim/input/seats.h"
#include "sim/world/check.h"
#include "sim/world/plain_copy.h"

#include <stdlib.h>

enum { BYTES_PER_LINE = 64 };

/// Writes the lines of the struct that differ from `defaults`, which may be NULL for zeroes.
static void write_bytes(jn_string *out, const jn_typed_array *carried, const void *defaults) {
    size_t size = carried->type->size;
    uint8_t *plain = calloc(2, size);
    out->failed |= !plain;
    if (!plain) return;
    jn_copy_plain(carried->type, plain, carried->items.items);
    if (defaults) jn_copy_plain(carried->type, plain + size, defaults);
    for (size_t offset = 0; offset < size; offset += BYTES_PER_LINE) {
        size_t count = size - offset < BYTES_PER_LINE ? size - offset : BYTES_PER_LINE;
        if (memcmp(plain + offset, plain + size + offset, count) == 0) continue;
        jn_append(out, "bytes %zu ", offset);
        jn_write_hex(out, plain + offset, count);
        jn_append(out, "\n");
    }
    free(plain);
}

static void write_carried(jn_string *out, const jn_scene *scene) {
    const jn_typed_arrays *list = &scene->sim.carried;
    for (uint32_t i = 0; i < list->count; i++) {
        const jn_typed_array *carried = &list->items[i];
        bool is_save = i == 0 && scene->game->save;
        if (!is_save) jn_append(out, "carried %s %u\n", carried->type->name, carried->type->size);
        write_bytes(out, carried, is_save ? scene->game->save->defaults : NULL);
    }
}

/// The input, with the seat's shared save as it is now and not as it came.
static jn_input with_shared_save(const jn_scene *scene, const jn_seat *seat, jn_input input) {
    const jn_field *shared = jn_shared_field(scene->game);
    if (shared && input.taken) jn_copy_plain(shared->type, input.shared, seat->shared);
    return input;
}

void jn_write_start(jn_string *out, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    jn_append(out, "players 0\n%s", sim->online ? "online\n" : "");
    if (sim->tick > 0) {
        jn_append(out, "start %u\n", sim->tick);
        write_carried(out, scene);
    }
    jn_append(out, "\n");
    for (uint32_t i = 0; sim->tick > 0 && i < sim->seats.count; i++) {
        const jn_seat *seat = &sim->seats.items[i];
        jn_input last = with_shared_save(scene, seat, seat->last_input);
        jn_write_seat_input(out, scene, sim->tick - 1, i, &(jn_input){0}, &last);
    }
    for (uint32_t i = 0; i < sim->seats.count; i++) {
        const jn_seat *seat = &sim->seats.items[i];
        jn_input input = with_shared_save(scene, seat, seat->input);
        jn_write_seat_input(out, scene, sim->tick, i, &seat->last_input, &input);
    }
}

/// A carried struct of which only the name and the size are known, until the game asks for it.
typedef struct OpaqueType {
    jn_type type;
    jn_field bytes;
    char name[];
} OpaqueType;

static const char *add_opaque_struct(jn_scene *scene, const jn_reader *reader) {
    uint32_t size = 0;
    if (reader->word_count != 3 ||
        !jn_read_whole(reader->words[2], JN_MAX_START_STRUCT_BYTES, &size) || size == 0) {
        return "expected \"carried TYPE SIZE\", with a size of up to 1 MiB";
    }
    if (scene->sim.carried.count >= JN_MAX_START_STRUCTS) return "a replay may carry 64 structs";
    const char *name = reader->words[1];
    if (name[strspn(name, JN_NAME_LETTERS)]) return "that is not the name of a type";
    OpaqueType *opaque = malloc(sizeof *opaque + strlen(name) + 1);
    // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): the items are pointers.
    if (!opaque || !JN_PUSH(&scene->opaque_types, &opaque->type)) {
        free(opaque);
        return "there is not enough memory";
    }
    memcpy(opaque->name, name, strlen(name) + 1);
    opaque->bytes = (jn_field){"bytes", JN_TYPE(uint8_t), 0, size};
    opaque->type = (jn_type){opaque->name, JN_KIND_STRUCT, size, 1, &opaque->bytes, NULL};
    return jn_add_carried(scene, &opaque->type) ? NULL : "there is not enough memory";
}

/// The bytes belong to the last struct that has been named, or before any to the saved one.
static const char *read_bytes(jn_scene *scene, const jn_reader *reader) {
    const jn_typed_arrays *list = &scene->sim.carried;
    if (list->count == 0) return "\"bytes\" belongs after \"carried\"";
    const jn_typed_array *carried = &list->items[list->count - 1];
    uint32_t size = carried->type->size;
    uint32_t offset = 0;
    if (reader->word_count == 3 && jn_read_whole(reader->words[1], size, &offset) &&
        jn_read_hex(reader->words[2], (uint8_t *)carried->items.items + offset, size - offset)) {
        return NULL;
    }
    return "expected \"bytes OFFSET HEX\", within the struct";
}

static bool read_carried(jn_scene *scene, const jn_replay *replay, jn_string *problem) {
    jn_reader reader = {.text = replay->text, .size = replay->body.offset};
    while (jn_read_line(&reader)) {
        const char *cause = NULL;
        if (jn_word_is(reader.words[0], "carried")) cause = add_opaque_struct(scene, &reader);
        if (jn_word_is(reader.words[0], "bytes")) cause = read_bytes(scene, &reader);
        if (!cause) continue;
        jn_append(problem, "%s:%d: %s", replay->path, reader.line, cause);
        return false;
    }
    return true;
}

bool jn_read_start(jn_scene *scene, const jn_replay *replay, jn_string *problem) {
    if (!read_carried(scene, replay, problem)) return false;
    jn_sim *sim = &scene->sim;
    sim->online = replay->online;
    jn_input inputs[JN_MAX_PLAYERS] = {0};
    for (uint32_t seat = 0; seat < replay->players; seat++)
        jn_fill_seat(scene, &inputs[seat], seat, "");
    jn_replay_cursor cursor = {.mark = replay->body};
    uint32_t first = replay->first_tick;
    for (uint32_t tick = first > 0 ? first - 1 : 0; tick <= first; tick++) {
        jn_hold_inputs(inputs, scene->seat_count);
        jn_read_inputs(replay, &cursor, scene, tick, inputs);
        jn_take_inputs(scene, inputs);
    }
    sim->tick = first;
    return true;
}

const bool jn_start_anchor = true;
