/// What controls are called on the screen.
#include "base/utf8.h"
#include "sim/world/check.h"
#include "view/controls/controls.h"
#include "view/stage/stage.h"

/// The labels of controls with consecutive numbers, with a newline after each.
static const struct {
    jn_control first;
    const char *labels;
} runs[] = {
    {JN_KEY_ENTER, "Enter\nEsc\nBackspace\nTab\nSpace\n-\n=\n[\n]\n\\\n#\n;\n'\n`\n,\n.\n/\n"
                   "Caps Lock\n"},
    {JN_KEY_INSERT, "Insert\nHome\nPage Up\nDelete\nEnd\nPage Down\n→\n←\n↓\n↑\n"},
    {JN_KEY_LEFT_CONTROL, "Ctrl\nShift\nAlt\nMeta\nRight Ctrl\nRight Shift\nRight Alt\n"},
    {JN_MOUSE_LEFT, "Click\nMiddle click\nRight click\n"},
    {JN_PAD_SOUTH, "A\nB\nX\nY\nLB\nRB\nLT\nRT\nSelect\nStart\nL3\nR3\nD-pad ↑\nD-pad ↓\nD-pad ←\n"
                   "D-pad →\nLeft stick\nLeft stick\nRight stick\nRight stick\n"},
    {JN_MOUSE_X, "Mouse\nMouse\nDrag\nDrag\nWheel\n"},
};

void jn_feed_key_label(jn_scene *scene, jn_control key, const char *label) {
    const uint32_t end_of_latin = 0x180;
    bool follows_layout =
        (key >= JN_KEY_A && key <= JN_KEY_Z) || (key >= JN_KEY_MINUS && key <= JN_KEY_SLASH);
    size_t size = strlen(label);
    if (!follows_layout || size == 0) return;
    // Keyboards for other scripts carry the Latin letters too, and every font has those.
    jn_rune rune = jn_decode_utf8(label, size);
    if (rune.size != size || rune.code <= ' ' || rune.code >= end_of_latin) return;
    memcpy(jn_controls_of(scene)->key_labels[key], label, size + 1);
}

static const char *label_of(jn_scene *scene, jn_control control) {
    int key = (int)control;
    if (control == JN_NO_CONTROL || control == JN_FOCUS_LOST) return "";
    if (key <= JN_KEY_SLASH && jn_controls_of(scene)->key_labels[key][0]) {
        return jn_format(scene, "%s", jn_controls_of(scene)->key_labels[key]);
    }
    if (key >= JN_KEY_A && key <= JN_KEY_Z) return jn_format(scene, "%c", 'A' + key - JN_KEY_A);
    if (key >= JN_KEY_1 && key <= JN_KEY_0)
        return jn_format(scene, "%d", (key - JN_KEY_1 + 1) % 10);
    if (key >= JN_KEY_F1 && key <= JN_KEY_F12) return jn_format(scene, "F%d", key - JN_KEY_F1 + 1);
    for (size_t i = 0; i < JN_LENGTH(runs); i++) {
        int next = (int)runs[i].first;
        for (const char *label = runs[i].labels; *label; next++) {
            int size = (int)strcspn(label, "\n");
            if (next == key) return jn_format(scene, "%.*s", size, label);
            label += size + 1;
        }
    }
    return jn_format(scene, "Key %d", key);
}

const char *jn_control_label(jn_scene *scene, jn_control control) {
    if (!jn_begin_presenting(scene, "jn_control_label")) return "";
    if ((unsigned)control < JN_CONTROL_COUNT) return label_of(scene, control);
    jn_fail(scene, JN_ERR_BAD_VALUE, "%d is no jn_control", (int)control);
    return "";
}

const jn_control *jn_first_control(const jn_control list[6], jn_device device) {
    for (int i = 0; i < 6; i++) {
        if (list[i] && list[i] != JN_FOCUS_LOST && jn_device_of(list[i]) == device) return &list[i];
    }
    return NULL;
}

static const char *touch_label_of(jn_scene *scene, uint32_t action) {
    static const char *const labels[] = {
        [JN_UNTOUCHED] = "",     [JN_BY_STICK_X] = "Stick", [JN_BY_STICK_Y] = "Stick",
        [JN_BY_DRAG_X] = "Drag", [JN_BY_DRAG_Y] = "Drag",   [JN_BY_TAP] = "Tap",
    };
    jn_touch_use use = jn_touch_use_of(scene, action, NULL);
    if (use != JN_BY_BUTTON) return labels[use];
    char label[JN_TOUCH_LABEL_SIZE];
    jn_spell_touch_label(scene, action, label);
    return jn_format(scene, "%s", label);
}

const char *jn_action_label(jn_scene *scene, const char *action) {
    int index = jn_begin_presenting(scene, "jn_action_label") ? jn_check_action(scene, action) : -1;
    if (index < 0) return "";
    jn_controls *controls = jn_controls_of(scene);
    scene->actions_read |= 1ULL << index;
    if (controls->device == JN_TOUCH) return touch_label_of(scene, (uint32_t)index);
    const jn_action *bindings = &controls->bindings[index];
    const jn_control *positive = jn_first_control(bindings->controls, controls->device);
    const jn_control *negative = jn_first_control(bindings->negative, controls->device);
    if (positive && negative && jn_is_button(*positive)) {
        return jn_format(scene, "%s/%s", label_of(scene, *negative), label_of(scene, *positive));
    }
    if (positive) return label_of(scene, *positive);
    return negative ? label_of(scene, *negative) : "";
}
