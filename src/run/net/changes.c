#include "run/net/changes.h"

/// Each part of a change is a byte, with one of these above an action's or a coordinate's index.
typedef enum Part { VALUE, CANCEL, TEXT, POINTER } Part;
enum { INDEX_BITS = 6 };

static void begin_part(jn_writer *out, Part part, uint32_t index) {
    jn_put_byte(out, (unsigned)part << INDEX_BITS | index);
}

bool jn_write_change(jn_writer *out, const jn_scene *scene, const jn_input *last,
                     const jn_input *input) {
    bool is_edge = !last || input->cancelled || input->typed;
    for (uint32_t i = 0; i < scene->action_count; i++) {
        int16_t value = input->actions[i];
        if (input->cancelled >> i & 1) begin_part(out, CANCEL, i);
        if (last && value == last->actions[i]) continue;
        begin_part(out, VALUE, i);
        jn_put_signed(out, value);
        if (last)
            is_edge |=
                !value || !last->actions[i] || jn_is_down(value) != jn_is_down(last->actions[i]);
    }
    if (input->typed) {
        begin_part(out, TEXT, (uint32_t)jn_typed_action(input));
        jn_put_text(out, input->text);
    }
    for (uint32_t i = 0; scene->game->uses_pointer && i < JN_LENGTH(input->pointer); i++) {
        if (last && input->pointer[i] == last->pointer[i]) continue;
        begin_part(out, POINTER, i);
        jn_put_signed(out, input->pointer[i]);
    }
    return is_edge;
}

static void set_pointer_part(jn_input *input, uint32_t index, int32_t value) {
    double parts[6];
    input->pointer[index] = value;
    for (int i = 0; i < 6; i++)
        parts[i] = jn_pointer_part(input->pointer, i);
    jn_quantize_pointer(parts, input->pointer);
}

void jn_apply_change(const jn_scene *scene, jn_input *input, jn_bytes change) {
    while (input->taken && change.size > 0) {
        uint8_t byte = jn_get_byte(&change);
        uint32_t index = byte % (1U << INDEX_BITS);
        Part part = (Part)(byte >> INDEX_BITS);
        uint32_t pointer_parts = scene->game->uses_pointer ? JN_LENGTH(input->pointer) : 0;
        if (index >= (part == POINTER ? pointer_parts : scene->action_count)) return;
        if (part == VALUE) {
            input->actions[index] =
                jn_quantize_action((double)jn_get_signed(&change) / JN_ACTION_UNIT);
        } else if (part == CANCEL) {
            input->cancelled |= 1ULL << index;
        } else if (part == TEXT) {
            input->typed = 1ULL << index;
            jn_get_text(&change, input->text, sizeof input->text);
        } else {
            set_pointer_part(input, index, jn_get_signed(&change));
        }
    }
}

static void release_actions(const jn_scene *scene, jn_input *input) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (jn_is_down(input->actions[i])) input->cancelled |= 1ULL << i;
        input->actions[i] = 0;
    }
}

static void read_join(const jn_scene *scene, jn_bytes *in, jn_input *input, uint32_t seat) {
    char name[JN_PLAYER_NAME_SIZE];
    jn_get_text(in, name, sizeof name);
    jn_fill_seat(scene, input, seat, name);
    jn_get_padded(in, input->shared, sizeof input->shared);
}

uint32_t jn_read_logged_tick(const jn_scene *scene, const jn_input_log *log, uint32_t *offset,
                             uint32_t tick, jn_input *inputs) {
    jn_hold_inputs(inputs, scene->seat_count);
    jn_bytes in = jn_bytes_of(&log->bytes);
    jn_get_raw(&in, *offset - log->start);
    uint32_t reset_seats = 0;
    while (in.size > 0) {
        uint8_t byte = jn_get_byte(&in);
        jn_event_kind kind = (jn_event_kind)(byte >> 4);
        uint32_t seat = byte % JN_MAX_PLAYERS % scene->seat_count;
        if (kind == JN_EVENT_TICK && (jn_get_number(&in) > tick || in.failed)) break;
        if (kind == JN_EVENT_JOIN) read_join(scene, &in, &inputs[seat], seat);
        if (kind == JN_EVENT_LEAVE) inputs[seat] = (jn_input){0};
        if (kind == JN_EVENT_RELEASE) release_actions(scene, &inputs[seat]);
        if (kind == JN_EVENT_CHANGE) jn_apply_change(scene, &inputs[seat], jn_get_blob(&in));
        if (kind == JN_EVENT_JOIN || kind == JN_EVENT_RELEASE) reset_seats |= 1U << seat;
        *offset = jn_input_log_end(log) - (uint32_t)in.size;
    }
    return reset_seats;
}
