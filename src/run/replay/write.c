#include "run/replay/replay.h"
#include "sim/input/actions.h"

#include <inttypes.h>
#include <string.h>

static void write_quoted(jn_string *out, const char *text) {
    jn_append(out, "\"");
    for (; *text; text++)
        jn_append(out, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
    jn_append(out, "\"");
}

static void write_setting(jn_string *out, const char *name, const char *value) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    if (value[strspn(value, plain)] == 0) {
        jn_append(out, "%s %s\n", name, value);
        return;
    }
    jn_append(out, "%s ", name);
    write_quoted(out, value);
    jn_append(out, "\n");
}

void jn_write_replay_header(jn_string *out, const jn_game *game, const char *build,
                            const jn_scene_address *start) {
    jn_append(out, "jounce-replay %d\n", game->players > 1 ? JN_REPLAY_VERSION : 1);
    write_setting(out, "game", game->name);
    if (build && build[0]) write_setting(out, "build", build);
    write_setting(out, "scene", start->name);
    jn_append(out, "seed %u\n%s", start->seed, game->players > 1 ? "" : "\n");
}

void jn_write_hex(jn_string *out, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        jn_append(out, "%02x", bytes[i]);
}

static void begin_line(jn_string *out, const jn_scene *scene, uint32_t tick, uint32_t seat) {
    jn_append(out, scene->seat_count > 1 ? "%u seat %u " : "%u ", tick, seat);
}

static void write_join(jn_string *out, const jn_scene *scene, const jn_input *input) {
    const jn_field *shared = jn_shared_field(scene->game);
    jn_append(out, "join ");
    write_quoted(out, input->name);
    if (shared) {
        jn_append(out, " ");
        jn_write_hex(out, input->shared, shared->type->size);
    }
    jn_append(out, "\n");
}

void jn_write_seat_input(jn_string *out, const jn_scene *scene, uint32_t tick, uint32_t seat,
                         const jn_input *last, const jn_input *input) {
    if (last->taken && !input->taken) {
        begin_line(out, scene, tick, seat);
        jn_append(out, "leave\n");
        return;
    }
    if (input->taken && (!last->taken || strcmp(input->name, last->name) != 0)) {
        begin_line(out, scene, tick, seat);
        write_join(out, scene, input);
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        bool cancelled = input->cancelled >> i & 1;
        if (cancelled) {
            begin_line(out, scene, tick, seat);
            jn_append(out, "cancel %s\n", scene->actions[i].name);
        }
        if (input->actions[i] == (cancelled ? 0 : last->actions[i])) continue;
        begin_line(out, scene, tick, seat);
        jn_append(out, "input %s %g\n", scene->actions[i].name,
                  (double)input->actions[i] / JN_ACTION_UNIT);
    }
    if (input->typed) {
        begin_line(out, scene, tick, seat);
        jn_append(out, "text %s ", scene->actions[jn_typed_action(input)].name);
        write_quoted(out, input->text);
        jn_append(out, "\n");
    }
    if (memcmp(input->pointer, last->pointer, sizeof input->pointer) == 0) return;
    begin_line(out, scene, tick, seat);
    jn_append(out, "pointer");
    for (int i = 0; i < 6; i++)
        jn_append(out, " %.10g", jn_pointer_part(input->pointer, i));
    jn_append(out, "\n");
}

void jn_write_hash(jn_string *out, uint32_t tick, uint64_t hash) {
    jn_append(out, "%u hash %016" PRIx64 "\n", tick, hash);
}
