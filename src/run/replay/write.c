#include "run/replay/replay.h"
#include "sim/input/actions.h"

#include <inttypes.h>
#include <string.h>

static void end_line_with_quoted(jn_string *out, const char *text) {
    jn_append(out, "\"");
    for (; *text; text++)
        jn_append(out, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
    jn_append(out, "\"\n");
}

static void write_setting(jn_string *out, const char *name, const char *value) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    if (value[strspn(value, plain)] == 0) {
        jn_append(out, "%s %s\n", name, value);
        return;
    }
    jn_append(out, "%s ", name);
    end_line_with_quoted(out, value);
}

void jn_write_replay_header(jn_string *out, const jn_game *game, const char *build,
                            const jn_scene_address *start) {
    jn_append(out, "jounce-replay %d\n", JN_REPLAY_VERSION);
    write_setting(out, "game", game->name);
    if (build && build[0]) write_setting(out, "build", build);
    write_setting(out, "scene", start->name);
    jn_append(out, "seed %u\n\n", start->seed);
}

void jn_write_input(jn_string *out, const jn_scene *scene, const jn_input *input) {
    const jn_input *last = &scene->sim.input;
    uint32_t tick = scene->sim.tick + 1;
    for (uint32_t i = 0; i < scene->action_count; i++) {
        bool cancelled = input->cancelled >> i & 1;
        if (cancelled) jn_append(out, "%u cancel %s\n", tick, scene->actions[i].name);
        if (input->actions[i] == (cancelled ? 0 : last->actions[i])) continue;
        jn_append(out, "%u input %s %g\n", tick, scene->actions[i].name,
                  (double)input->actions[i] / JN_ACTION_UNIT);
    }
    if (input->typed) {
        jn_append(out, "%u text %s ", tick, scene->actions[jn_typed_action(input)].name);
        end_line_with_quoted(out, input->text);
    }
    if (memcmp(input->pointer, last->pointer, sizeof input->pointer) == 0) return;
    jn_append(out, "%u pointer", tick);
    for (int i = 0; i < 6; i++)
        jn_append(out, " %.10g", jn_pointer_part(input->pointer, i));
    jn_append(out, "\n");
}

void jn_write_hash(jn_string *out, uint32_t tick, uint64_t hash) {
    jn_append(out, "%u hash %016" PRIx64 "\n", tick, hash);
}
