/// What widgets share. Input arrives between frames, and is matched there and then against the
/// widgets that the player saw; the next frame's widget of the same id collects it.
#ifndef JN_VIEW_WIDGETS_H
#define JN_VIEW_WIDGETS_H

#include "view/controls/controls.h"
#include "view/hud/hud.h"

enum { JN_MAX_WIDGETS = 256 };

typedef enum jn_widget_kind {
    JN_BUTTON,
    JN_TOGGLE,
    JN_SLIDER,
    JN_CHOICE,
    JN_REBINDER,
} jn_widget_kind;

/// What the player has done to a widget since the last frame.
typedef struct jn_widget_use {
    bool pressed;
    int steps; ///< Rightwards, on a slider or a choice.
    bool dragged;
    float share; ///< How far along its track it was dragged.
} jn_widget_use;

typedef struct jn_widget {
    uint64_t id; ///< Never 0.
    jn_widget_kind kind;
    char label[48]; ///< Cut to fit. Tests find the widget by it.
    jn_rect rect;
    jn_vec2
        track; ///< Where a slider's or a choice's value starts and ends, in shares of its width.
    bool disabled;
    bool focusable;
    bool wants_focus;
    bool back;
    bool has_action;
    bool rebinds_negative;
    uint32_t rebinds;   ///< A rebinder's action.
    double shown_since; ///< When it came to this place, by the controls' clock.
    jn_widget_use use;
} jn_widget;

typedef struct jn_widget_list {
    jn_widget items[JN_MAX_WIDGETS];
    uint32_t count;
} jn_widget_list;

/// Times are by the controls' clock.
typedef struct jn_stray_guard {
    double clicks_until;   ///< Further clicks in the last one's place are dropped until then,
    double confirms_until; ///< and the game's own buttons press no widget until then.
    double menu_came;
    jn_control confirmed_with; ///< The key or button that last pressed a widget,
    double confirmed;          ///< and when.
} jn_stray_guard;

/// What a rebinder says of another action that it has changed.
typedef struct jn_rebind_notice {
    uint64_t widget;
    double until;
    char text[128];
} jn_rebind_notice;

typedef struct jn_widgets {
    jn_widget_list shown; ///< In the last frame.
    jn_widget_list drawn; ///< In this one, so far.

    // Each of these is a widget's id, or 0.
    uint64_t focused;
    uint64_t hovered;
    uint64_t held;
    uint64_t rebinding;
    uint64_t last_pressed; ///< By the mouse or a finger.
    uint32_t holder;       ///< The pointer that is down on `held`.
    bool drags;
    jn_stray_guard guard;
    jn_rebind_notice notice;

    char tip[256];       ///< This frame's tooltip, or empty,
    uint64_t tip_widget; ///< and the widget that it belongs to.

    jn_vec2 stick;
    jn_control repeating; ///< The held control that is moving the focus, by key repeat.
    jn_vec2 direction;    ///< The way in which the focus moves.
    float repeat_in;      ///< The seconds until the next repeat.

    jn_menu_desc menu; ///< The open menu, which the next two are also about.
    uint32_t menu_first_quad;
    uint32_t menu_first_widget;
} jn_widgets;

/// Made on first use, within a public call. NULL if memory runs out.
jn_widgets *jn_widgets_of(jn_scene *scene);
/// NULL if there is none of that id.
jn_widget *jn_find_widget(jn_widget_list *list, uint64_t id);

/// Begins a widget's call, and checks what all widgets have.
bool jn_check_widget(jn_scene *scene, const char *call, const jn_widget_desc *desc);
/// Places a widget, and hands it what the player did. NULL after an error.
jn_widget *jn_add_widget(jn_scene *scene, jn_widget_kind kind, const jn_widget_desc *desc);

// pointing.c

/// These two are parts of the `jn_input_filter`.
bool jn_take_pointer(jn_scene *scene, uint32_t pointer, jn_touch_phase phase, jn_vec2 point);
bool jn_claims_click(jn_scene *scene, jn_vec2 point);

// strays.c

/// Whether a press at this point would be the second of a double click or tap.
bool jn_is_double_click(const jn_scene *scene, jn_vec2 point);
/// Whether it is, and what lies under it has changed since the first. `under` may be NULL.
bool jn_is_stray_click(jn_scene *scene, const jn_widget *under, jn_vec2 point);
/// Whether this press of Enter, Space or South was meant for the play before a menu, or for the
/// menu before play.
bool jn_is_stray_confirm(jn_scene *scene, jn_control control);
void jn_guard_new_menu(jn_scene *scene);
/// Sets `shown_since` in this frame's widgets.
void jn_date_widgets(jn_scene *scene);

// tooltips.c

/// Has the text shown beside the widget at the end of this frame, in place of any other.
void jn_show_tip(jn_widgets *widgets, const jn_widget *widget, const char *text);
void jn_draw_tip(jn_scene *scene);

// drawing.c

void jn_draw_button(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc);
void jn_draw_toggle(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc, bool on);
/// These two also set the widget's track.
void jn_draw_slider(jn_scene *scene, jn_widget *widget, const jn_widget_desc *desc, float share);
void jn_draw_choice(jn_scene *scene, jn_widget *widget, const jn_widget_desc *desc,
                    const char *option);
void jn_draw_rebinder(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc,
                      const char *control);

#endif
