/// Gamepads. In a game of one player they all act as one; else `jn_players` shares them out.
#include "view/controls/controls.h"
#include "view/controls/players.h"

#include <math.h>

/// Adds the pad if it is new. NULL if there are too many.
static jn_pad *find_pad(jn_controls *controls, uint32_t id) {
    jn_pad *vacant = NULL;
    for (jn_pad *pad = controls->pads; pad < controls->pads + JN_MAX_PADS; pad++) {
        if (pad->id == id) return pad;
        if (pad->id == 0 && !vacant) vacant = pad;
    }
    if (vacant) vacant->id = id;
    return vacant;
}

static void feed_strongest(jn_scene *scene, jn_control control) {
    float strongest = 0;
    for (int i = 0; i < JN_MAX_PADS; i++) {
        float value = jn_controls_of(scene)->pads[i].values[control - JN_PAD_SOUTH];
        if (jn_abs(value) > jn_abs(strongest)) strongest = value;
    }
    jn_feed_control(scene, control, strongest);
}

void jn_feed_pad(jn_scene *scene, uint32_t id, jn_control control, float value) {
    jn_controls *controls = jn_controls_of(scene);
    jn_pad *pad = find_pad(controls, id);
    if (!pad || jn_device_of(control) != JN_GAMEPAD || !isfinite(value)) return;
    pad->values[control - JN_PAD_SOUTH] = value;
    const jn_players *players = jn_presentation_of(scene)->players;
    if (players) {
        players->take_pad(scene, (uint32_t)(pad - controls->pads), control);
    } else {
        feed_strongest(scene, control);
    }
}

void jn_plug_pad(jn_scene *scene, uint32_t id, bool plugged) {
    jn_controls *controls = jn_controls_of(scene);
    jn_pad *pad = find_pad(controls, id);
    if (!pad) return;
    jn_pad before = *pad;
    if (!plugged) *pad = (jn_pad){0};
    const jn_players *players = jn_presentation_of(scene)->players;
    if (players) {
        players->plug(scene, (uint32_t)(pad - controls->pads), plugged);
        return;
    }
    for (int i = 0; i < JN_PAD_CONTROLS; i++) {
        if (pad->values[i] != before.values[i])
            feed_strongest(scene, (jn_control)(JN_PAD_SOUTH + i));
    }
}
