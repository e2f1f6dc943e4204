/// What widgets share. Input arrives between frames, and is matched there and then against the
/// widgets that the player saw; the next frame's widget of the same id collects it.
#ifndef JN_VIEW_WIDGETS_H
#define JN_VIEW_WIDGETS_H

#include "view/controls/controls.h"
#include "view/hud/hud.h"

enum { JN_MAX_WIDGETS = 256 };
/// The share of a text field's height that the box for its text has.
#define JN_TEXT_BOX_SHARE 0.68f

typedef enum jn_widget_kind {
    JN_BUTTON,
    JN_TOGGLE,
    JN_SLIDER,
    JN_CHOICE,
    JN_REBINDER,
    JN_PANEL,
    JN_TEXT_FIELD,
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
    uint64_t panel;     ///< The id of the panel that holds it, or 0.
    float scroll;       ///< How far a panel has been scrolled,
    float reach;        ///< and how far it can be. Both are in its own heights, which menus scale.
    double shown_since; ///< When it came to this place, by the controls' clock.
    jn_widget_use use;
    jn_controls *user; ///< Of the player who last worked it, and so gets its action.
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

/// The text field that is open for typing.
typedef struct jn_typing {
    uint64_t field;       ///< Its id, or 0.
    uint64_t next_field;  ///< One that was pressed while this was open.
    bool is_filled;       ///< The edit has been given the field's text.
    bool selects;         ///< The mouse is dragging the caret.
    jn_edit_state ending; ///< Set by a press that the window's editor did not see.
    float shift;          ///< How far long text has slid left, to keep the caret in view.
    jn_text_edit edit;
} jn_typing;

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
    jn_vec2 held_at; ///< Where the holder came down, or last scrolled a panel.
    bool holds_scrollbar;
    bool steers_focus;    ///< A key or the pad, and not the mouse, last moved the focus.
    bool has_mouse;       ///< The mouse has been seen, so its position means something.
    uint64_t resting;     ///< The widget whose tooltip is due,
    double resting_since; ///< and since when, by the controls' clock.
    jn_stray_guard guard;
    jn_rebind_notice notice;
    jn_typing typing;

    char tip[256];       ///< This frame's tooltip, or empty,
    uint64_t tip_widget; ///< and the widget that it belongs to.

    jn_vec2 stick;
    jn_control repeating; ///< The held control that is moving the focus, by key repeat.
    jn_controls *mover;   ///< Of the player who holds it.
    jn_vec2 direction;    ///< The way in which the focus moves.
    float repeat_in;      ///< The seconds until the next repeat.

    jn_menu_desc menu; ///< The open menu, which the next two are also about.
    uint32_t menu_first_quad;
    uint32_t menu_first_widget;

    uint32_t panel_widget; ///< The open panel's index in `drawn`.
    uint32_t panel_first_quad;
    jn_rows rows_outside_panel;
} jn_widgets;

/// Made on first use, within a public call. NULL if memory runs out.
jn_widgets *jn_widgets_of(jn_scene *scene);
/// NULL if there is none of that id.
jn_widget *jn_find_widget(jn_widget_list *list, uint64_t id);

/// Begins a widget's call, and checks what all widgets have.
bool jn_check_widget(jn_scene *scene, const char *call, const jn_widget_desc *desc);
/// Places a widget, and hands it what the player did. NULL after an error.
jn_widget *jn_add_widget(jn_scene *scene, jn_widget_kind kind, const jn_widget_desc *desc);
/// As `jn_add_widget`, for one that has been placed already.
jn_widget *jn_add_placed_widget(jn_scene *scene, jn_widget_kind kind, const jn_widget_desc *desc,
                                jn_rect rect);
/// Scales this frame's widgets from `first` on about (0, 0), and then moves them.
void jn_move_widgets(jn_widgets *widgets, uint32_t first, float scale, jn_vec2 offset);

// scrolling.c

/// The width that a scrollbar takes, at a panel's right.
enum { JN_SCROLLBAR_ROOM = 20 };

/// The widget itself if it is a panel; else the panel that holds it, or NULL. `widget` may be NULL.
jn_widget *jn_panel_of(jn_widget_list *list, jn_widget *widget);
/// Scrolls down by that distance on the HUD, and returns whether it moved.
bool jn_scroll_panel(jn_widget_list *list, jn_widget *panel, float distance);
void jn_scroll_into_view(jn_widget_list *list, const jn_widget *widget);
/// Whether the widget's centre is not clipped away.
bool jn_is_in_view(jn_widget_list *list, const jn_widget *widget);

// pointing.c

/// For the wheel, mouse movement and the other mouse buttons.
bool jn_take_mouse_control(jn_scene *scene, jn_control control, float value);
/// Finds what is under a mouse that has stood still while the widgets changed.
void jn_refresh_hover(jn_scene *scene);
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

// typing.c

/// Presses a widget. A text field opens at once, or after the one that is open.
void jn_press_widget(jn_scene *scene, jn_widget *widget);
/// At the end of a frame: tells the window where the open field is, or closes one that has gone.
void jn_end_typing_frame(jn_scene *scene);

// tooltips.c

/// Has the text shown beside the widget at the end of this frame, in place of any other.
void jn_show_tip(jn_widgets *widgets, const jn_widget *widget, const char *text);
/// Shows a widget's own tooltip, if that is due.
void jn_offer_tooltip(jn_scene *scene, const jn_widget *widget, const char *text);
/// At the end of a frame.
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
/// Draws all but the text, sets the widget's track, and returns the box for the text.
jn_rect jn_draw_text_box(jn_scene *scene, jn_widget *widget, const jn_widget_desc *desc);

#endif
