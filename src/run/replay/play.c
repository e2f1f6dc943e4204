/// Stepping through a replay that has been checked.
#include "run/replay/replay.h"
#include "sim/input/seats.h"

#include <string.h>

void jn_read_entries(const jn_replay *replay, jn_replay_cursor *cursor, const jn_scene *scene,
                     uint32_t tick, jn_entry_reader *read, void *context) {
    if (cursor->next_tick > tick) return;
    jn_reader reader = {.text = replay->text,
                        .size = replay->size,
                        .offset = cursor->mark.offset,
                        .line = cursor->mark.line};
    jn_string unused_cause = {0};
    jn_entry entry;
    cursor->next_tick = UINT32_MAX;
    while (jn_read_line(&reader) && jn_parse_entry(&reader, scene, &entry, &unused_cause)) {
        if (entry.tick > tick) {
            cursor->next_tick = entry.tick;
            break;
        }
        if (read) read(context, &entry, &reader);
        cursor->mark = (jn_replay_mark){reader.offset, reader.line};
    }
    jn_string_free(&unused_cause);
}

typedef struct Seats {
    const jn_scene *scene;
    jn_input *inputs;
} Seats;

static void apply_input(void *context, const jn_entry *entry, const jn_reader *reader) {
    (void)reader;
    const Seats *seats = context;
    jn_input *input = &seats->inputs[entry->seat];
    if (entry->kind == JN_ENTRY_INPUT) input->actions[entry->action] = entry->value;
    if (entry->kind == JN_ENTRY_CANCEL) {
        input->actions[entry->action] = 0;
        input->cancelled |= 1ULL << entry->action;
    }
    if (entry->kind == JN_ENTRY_TEXT) jn_set_typed(input, entry->action, entry->text);
    if (entry->kind == JN_ENTRY_POINTER)
        memcpy(input->pointer, entry->pointer, sizeof entry->pointer);
    if (entry->kind == JN_ENTRY_LEAVE) *input = (jn_input){0};
    if (entry->kind != JN_ENTRY_JOIN) return;
    jn_fill_seat(seats->scene, input, entry->seat, entry->text);
    if (entry->shared) jn_read_hex(entry->shared, input->shared, sizeof input->shared);
}

void jn_read_inputs(const jn_replay *replay, jn_replay_cursor *cursor, const jn_scene *scene,
                    uint32_t tick, jn_input *inputs) {
    jn_read_entries(replay, cursor, scene, tick, apply_input, &(Seats){scene, inputs});
}

void jn_replay_inputs(const jn_replay *replay, jn_replay_cursor cursor, const jn_scene *scene,
                      jn_input *inputs) {
    jn_copy_inputs(scene, inputs);
    jn_hold_inputs(inputs, scene->seat_count);
    jn_read_inputs(replay, &cursor, scene, scene->sim.tick + 1, inputs);
}
