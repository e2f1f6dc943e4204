/// The requests that leave the simulation as it is.
#include "app/remote/remote.h"
#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "sim/state/dump.h"
#include "sim/tick/tick.h"
#include "sim/world/objects.h"
#include "view/controls/controls.h"
#include "view/present.h"
#include "view/ui/widgets.h"

static void append_text(jn_string *out, const char *text) {
    jn_append_json_string(out, text, strlen(text));
}

static void append_seat(jn_string *out, const jn_scene *scene, uint32_t seat) {
    const jn_input *input = jn_input_of(&scene->sim, seat);
    if (scene->seat_count > 1 && !input->taken) {
        jn_append(out, "null");
        return;
    }
    for (uint32_t i = 0; i < scene->action_count; i++)
        jn_append(out, "%s%g", i ? ", " : "[", (double)input->actions[i] / JN_ACTION_UNIT);
    jn_append(out, scene->action_count ? "]" : "[]");
}

void jn_remote_about(jn_remote *remote) {
    const jn_scene *scene = remote->run->scene;
    jn_string *out = &remote->answer;
    jn_string scenes = {0};
    jn_list_scenes(scene->game, &scenes);
    jn_answer_with_text(remote, "scenes", &scenes);
    jn_append(out, ", \"scene\": ");
    append_text(out, scene->sim.address.name);
    jn_append(out, ", \"paused\": %s, \"actions\": [", scene->sim.paused ? "true" : "false");
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (i) jn_append(out, ", ");
        append_text(out, scene->actions[i].name);
    }
    jn_append(out, "], \"seats\": [");
    for (uint32_t seat = 0; seat < scene->seat_count; seat++) {
        if (seat) jn_append(out, ", ");
        append_seat(out, scene, seat);
    }
    jn_append(out, "]");
}

void jn_present_unseen(jn_scene *scene) {
    jn_load_all_files(scene);
    // The frame lasts as long as the ticks since the last did, so that notices fade.
    float ticks = (float)jn_tick(scene) - (float)jn_controls_of(scene)->clock_tick;
    jn_present(scene, &(jn_frame_request){1280, 720, jn_max(ticks, 1) * JN_DT, .blend = 1});
}

void jn_remote_hud(jn_remote *remote) {
    static const char *const kinds[] = {
        [JN_BUTTON] = "button",         [JN_TOGGLE] = "toggle",     [JN_SLIDER] = "slider",
        [JN_CHOICE] = "choice",         [JN_REBINDER] = "rebinder", [JN_PANEL] = "panel",
        [JN_TEXT_FIELD] = "text field",
    };
    jn_scene *scene = remote->run->scene;
    jn_present_unseen(scene);
    const jn_hud *hud = jn_hud_of(scene);
    jn_string *out = &remote->answer;
    jn_append(out, ", \"text\": ");
    append_text(out, jn_string_text(&hud->text));
    jn_append(out, ", \"widgets\": [");
    for (uint32_t i = 0; hud->widgets && i < hud->widgets->shown.count; i++) {
        const jn_widget *widget = &hud->widgets->shown.items[i];
        jn_vec2 center = jn_rect_center(widget->rect);
        jn_append(out,
                  "%s{\"kind\": \"%s\", \"disabled\": %s, \"x\": %.2f, \"y\": %.2f, \"label\": ",
                  i ? ", " : "", kinds[widget->kind], widget->disabled ? "true" : "false",
                  center.x / hud->size.x, center.y / hud->size.y);
        append_text(out, widget->label);
        jn_append(out, "}");
    }
    jn_append(out, "]");
}

void jn_remote_state(jn_remote *remote) {
    jn_string text = {0};
    jn_append_state_json(&text, remote->run->scene);
    jn_answer_with_text(remote, "text", &text);
}

static void append_field(void *out, const char *path, const jn_scalar *value) {
    jn_append(out, "%s\t", path);
    jn_append_scalar(out, value);
    jn_append(out, "\n");
}

static const jn_object_data *find_by_id(const jn_sim *sim, uint32_t id) {
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        if (object->handle.id == id) return jn_living(sim, object->handle);
    }
    return NULL;
}

/// For an object that is not there, the answer has no text.
void jn_remote_fields(jn_remote *remote) {
    const jn_scene *scene = remote->run->scene;
    const jn_reader *request = &remote->request;
    const jn_object_data *object = NULL;
    if (request->word_count == 2) {
        object = jn_living(&scene->sim, jn_find(scene, request->words[1]));
    } else if (request->word_count > 2) {
        uint32_t id;
        if (!jn_read_request_number(remote, 2, UINT32_MAX, &id)) return;
        object = find_by_id(&scene->sim, id);
    }
    if (request->word_count > 1 && !object) return;
    jn_string text = {0};
    jn_each_field(scene, object, append_field, &text);
    jn_answer_with_text(remote, "text", &text);
}

/// After a rewind, this has the ticks that lie ahead too.
void jn_remote_recording(jn_remote *remote) {
    jn_string text = {0};
    jn_append_recording(&text, remote->run);
    jn_answer_with_text(remote, "text", &text);
}
