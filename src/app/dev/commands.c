/// What the overlay's keys and clicks do.
#include "app/dev/overlay.h"
#include "app/online.h"
#include "view/controls/controls.h"
#include "view/present.h"

#include <stdlib.h>

/// F5 is left out, since browsers reload on it.
static const jn_control command_keys[JN_COMMAND_COUNT] = {JN_KEY_F2, JN_KEY_F3, JN_KEY_F4,
                                                          JN_KEY_F6, JN_KEY_F7};

jn_devtools *jn_create_devtools(jn_main_loop *loop) {
    jn_devtools *tools = calloc(1, sizeof *tools);
    if (!tools) return NULL;
    tools->loop = loop;
    tools->selected = jn_find(loop->run->scene, "player");
    jn_start_timeline(&tools->timeline, loop->run);
    return tools;
}

void jn_destroy_devtools(jn_devtools *tools) {
    if (tools) jn_stop_timeline(&tools->timeline);
    free(tools);
}

void jn_advance_devtools(jn_devtools *tools) {
    jn_advance_timeline(&tools->timeline);
}

static void run_command(jn_devtools *tools, jn_command command) {
    jn_main_loop *loop = tools->loop;
    uint32_t tick = jn_tick(loop->run->scene);
    if (jn_is_in_match(loop->run) && command != JN_COMMAND_WIRES)
        return; // Its clock is the relay's.
    switch (command) {
    case JN_COMMAND_PAUSE:
        loop->paused = !loop->paused;
        jn_skip_waiting_input(loop->run->scene);
        break;
    case JN_COMMAND_STEP:
        loop->paused = true;
        if (tick < loop->run->recorded_ticks) {
            jn_seek(&tools->timeline, tick + 1);
        } else if (jn_prepare_tick(loop->run->scene)) {
            jn_advance_main_loop(loop);
        }
        break;
    case JN_COMMAND_SLOW:
        loop->speed = loop->speed > 0.1f ? loop->speed / 4 : 1;
        break;
    case JN_COMMAND_WIRES:
        tools->wireframes = !tools->wireframes;
        break;
    default:
        loop->paused = true;
        jn_seek(&tools->timeline, tick > JN_TICKS_PER_SECOND ? tick - JN_TICKS_PER_SECOND : 0);
    }
}

static jn_vec2 pointer_of(const jn_main_loop *loop) {
    float scale = jn_hud_scale(jn_stage_of(loop->run->scene));
    jn_vec2 cursor = jn_controls_of(loop->run->scene)->cursor;
    return (jn_vec2){cursor.x * (float)loop->width / scale, cursor.y * (float)loop->height / scale};
}

static bool holds(jn_box box, jn_vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static void scrub(jn_devtools *tools, jn_box bar, jn_vec2 point) {
    double share = jn_clamp((point.x - bar.x) / bar.width, 0, 1);
    tools->loop->paused = true;
    jn_seek(&tools->timeline, (uint32_t)(share * tools->loop->run->recorded_ticks + 0.5));
}

static bool click(jn_devtools *tools, const jn_overlay_layout *layout, jn_vec2 point) {
    for (int command = 0; command < JN_COMMAND_COUNT; command++) {
        if (holds(layout->buttons[command], point)) run_command(tools, (jn_command)command);
    }
    tools->scrubbing = holds(layout->bar, point) && !jn_is_in_match(tools->loop->run);
    if (tools->scrubbing) scrub(tools, layout->bar, point);
    if (holds(layout->tree, point)) {
        int row = (int)((point.y - layout->tree.y - JN_OVERLAY_PADDING) / JN_OVERLAY_ROW);
        const jn_object_data *object =
            jn_tree_row(&tools->loop->run->scene->sim, tools->tree.first_row + row);
        tools->selected = object ? object->handle : (jn_object){0};
        tools->fields.first_row = 0;
    }
    return holds(layout->footer, point) || holds(layout->tree, point) ||
           holds(layout->fields, point);
}

static bool scroll(jn_list_view *list, float notches) {
    float first = (float)list->first_row - notches * 3;
    list->first_row = (int)jn_clamp(first + 0.5f, 0, jn_max((float)list->row_count - 3, 0));
    return true;
}

static bool take_mouse(jn_devtools *tools, jn_control control, float value) {
    jn_overlay_layout layout = jn_lay_out_overlay(tools->loop);
    jn_vec2 point = pointer_of(tools->loop);
    if (control == JN_MOUSE_LEFT && value > 0) return click(tools, &layout, point);
    if (control == JN_MOUSE_LEFT) tools->scrubbing = false;
    if (control == JN_MOUSE_X && tools->scrubbing) scrub(tools, layout.bar, point);
    if (control != JN_MOUSE_WHEEL) return false;
    if (holds(layout.tree, point)) return scroll(&tools->tree, value);
    return holds(layout.fields, point) && scroll(&tools->fields, value);
}

bool jn_devtools_take(jn_devtools *tools, jn_control control, float value) {
    if (control == JN_KEY_F1) {
        if (value > 0) tools->open = !tools->open;
        return true;
    }
    for (int command = 0; command < JN_COMMAND_COUNT; command++) {
        if (!tools->open || control != command_keys[command] || value == 0) continue;
        run_command(tools, (jn_command)command);
        return true;
    }
    return tools->open && take_mouse(tools, control, value);
}
