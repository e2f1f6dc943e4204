/// Which on-screen controls a game's actions call for, and where they go.
#include "sim/world/check.h"
#include "view/controls/controls.h"

#include <stdio.h>

typedef struct Place {
    jn_vec2 inset; ///< From the corner.
    float radius;
} Place;

/// Around the right thumb, for actions of play.
static const Place thumb_places[] = {{{130, 150}, 80}, {{300, 105}, 60}, {{105, 325}, 60},
                                     {{260, 275}, 60}, {{105, 465}, 54}, {{240, 415}, 54}};
/// At the top right, for those on Escape, Start or Select.
static const Place top_places[] = {{{66, 66}, 42}, {{166, 66}, 42}, {{266, 66}, 42}};
_Static_assert(JN_LENGTH(thumb_places) + JN_LENGTH(top_places) + JN_MAX_PLACED_BUTTONS ==
                   JN_MAX_TOUCH_BUTTONS,
               "every button needs a place");

static void set_label(jn_scene *scene, const jn_effect *effect, const void *data) {
    (void)effect;
    const jn_touch_label_request *request = data;
    jn_touch_label *label = &jn_controls_of(scene)->touch.labels[request->action];
    *label = (jn_touch_label){.is_set = true, .omitted = request->omitted};
    memcpy(label->text, request->text, sizeof label->text);
}

const jn_performer jn_touch_label_effect = {
    .call = "jn_set_touch_label", .is_setting = true, .perform = set_label};

static bool lists(const jn_control list[6], jn_control control) {
    for (int i = 0; i < 6; i++) {
        if (list[i] == control) return true;
    }
    return false;
}

static jn_touch_use find_axis(const jn_action *action, float *sign) {
    static const struct {
        jn_control control;
        jn_control opposite; ///< If there is one, the action needs both controls.
        jn_touch_use use;
    } axes[] = {
        {JN_PAD_LEFT_X, JN_NO_CONTROL, JN_BY_STICK_X},
        {JN_PAD_LEFT_Y, JN_NO_CONTROL, JN_BY_STICK_Y},
        {JN_MOUSE_DRAG_X, JN_NO_CONTROL, JN_BY_DRAG_X},
        {JN_MOUSE_DRAG_Y, JN_NO_CONTROL, JN_BY_DRAG_Y},
        {JN_MOUSE_X, JN_NO_CONTROL, JN_BY_DRAG_X},
        {JN_MOUSE_Y, JN_NO_CONTROL, JN_BY_DRAG_Y},
        {JN_PAD_RIGHT_X, JN_NO_CONTROL, JN_BY_DRAG_X},
        {JN_PAD_RIGHT_Y, JN_NO_CONTROL, JN_BY_DRAG_Y},
        {JN_KEY_D, JN_KEY_A, JN_BY_STICK_X},
        {JN_KEY_W, JN_KEY_S, JN_BY_STICK_Y},
        {JN_KEY_RIGHT, JN_KEY_LEFT, JN_BY_STICK_X},
        {JN_KEY_UP, JN_KEY_DOWN, JN_BY_STICK_Y},
    };
    for (size_t i = 0; i < JN_LENGTH(axes); i++) {
        bool reversed = lists(action->negative, axes[i].control);
        if (!reversed && !lists(action->controls, axes[i].control)) continue;
        const jn_control *other_way = reversed ? action->controls : action->negative;
        if (axes[i].opposite && !lists(other_way, axes[i].opposite)) continue;
        if (sign && reversed) *sign = -1;
        return axes[i].use;
    }
    return JN_UNTOUCHED;
}

static bool has_button(const jn_control list[6]) {
    for (int i = 0; i < 6; i++) {
        if (jn_is_button(list[i])) return true;
    }
    return false;
}

jn_touch_use jn_touch_use_of(const jn_scene *scene, uint32_t action, float *sign) {
    // The declared controls decide, so that rebinding a key never moves a button.
    const jn_action *declared = &scene->actions[action];
    const jn_touch_label *label = &jn_controls_of(scene)->touch.labels[action];
    if (sign) *sign = 1;
    if (label->is_set) return label->omitted ? JN_UNTOUCHED : JN_BY_BUTTON;
    if (!scene->game->actions && !(scene->actions_read >> action & 1)) {
        return JN_UNTOUCHED;
    }
    jn_touch_use axis = find_axis(declared, sign);
    if (axis != JN_UNTOUCHED) return axis;
    if (scene->game->uses_pointer && lists(declared->controls, JN_MOUSE_LEFT)) return JN_BY_TAP;
    return has_button(declared->controls) ? JN_BY_BUTTON : JN_UNTOUCHED;
}

void jn_spell_touch_label(const jn_scene *scene, uint32_t action, char label[JN_TOUCH_LABEL_SIZE]) {
    const jn_touch_label *given = &jn_controls_of(scene)->touch.labels[action];
    snprintf(label, JN_TOUCH_LABEL_SIZE, "%s",
             given->is_set ? given->text : scene->actions[action].name);
    if (given->is_set) return;
    if (label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
    for (char *next = label; *next; next++) {
        if (*next == '_') *next = ' ';
    }
}

jn_touch_place *jn_find_touch_place(jn_touch *touch, uint32_t action, float sign) {
    for (jn_touch_place *next = touch->places; next < touch->places + touch->place_count; next++) {
        if (next->action == action && next->sign == sign) return next;
    }
    return NULL;
}

/// How many of the standard places have been given out.
typedef struct Taken {
    uint32_t at_top;
    uint32_t at_thumb;
} Taken;

/// Gives the button the next standard place. False if none is left.
static bool take_place(jn_touch_button *button, jn_vec2 size, bool at_top, Taken *taken) {
    uint32_t *count = at_top ? &taken->at_top : &taken->at_thumb;
    if (*count == (at_top ? JN_LENGTH(top_places) : JN_LENGTH(thumb_places))) return false;
    Place place = at_top ? top_places[*count] : thumb_places[*count];
    button->center =
        (jn_vec2){size.x - place.inset.x, at_top ? place.inset.y : size.y - place.inset.y};
    button->radius = place.radius;
    (*count)++;
    return true;
}

static void add_button(jn_scene *scene, uint32_t action, float sign, Taken *taken) {
    jn_touch *touch = &jn_controls_of(scene)->touch;
    const jn_action *declared = &scene->actions[action];
    bool pauses =
        lists(declared->controls, JN_PAD_START) || lists(declared->controls, JN_KEY_ESCAPE);
    bool at_top = pauses || lists(declared->controls, JN_PAD_SELECT);
    jn_touch_button made = {
        .action = action,
        .sign = sign,
        .shows_pause_sign = pauses && taken->at_top == 0 && !touch->labels[action].is_set,
    };
    const jn_touch_place *place = jn_find_touch_place(touch, action, sign);
    if (place) {
        made.center = place->center;
        made.radius = place->radius;
    } else if (!take_place(&made, jn_controls_of(scene)->hud_size, at_top, taken)) {
        return;
    }
    jn_touch_button *button = &touch->buttons[touch->button_count++];
    *button = made;
    jn_spell_touch_label(scene, action, button->label);
    if (has_button(declared->negative)) {
        memcpy(button->label + strlen(button->label), sign > 0 ? " +" : " -", sizeof " +");
    }
}

void jn_lay_out_touch(jn_scene *scene) {
    const float stick_inset = 165;
    jn_touch *touch = &jn_controls_of(scene)->touch;
    touch->stick_home = (jn_vec2){stick_inset, jn_controls_of(scene)->hud_size.y - stick_inset};
    touch->has_stick = false;
    touch->button_count = 0;
    if (jn_controls_of(scene)->menu_is_up) return;
    Taken taken = {0};
    for (uint32_t action = 0; action < scene->action_count; action++) {
        jn_touch_use use = jn_touch_use_of(scene, action, NULL);
        touch->has_stick |= use == JN_BY_STICK_X || use == JN_BY_STICK_Y;
        if (use != JN_BY_BUTTON) continue;
        add_button(scene, action, 1, &taken);
        if (has_button(scene->actions[action].negative)) add_button(scene, action, -1, &taken);
    }
}
