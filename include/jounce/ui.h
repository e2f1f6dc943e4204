/// The HUD: text, panels, images and widgets, drawn anew by `present` in every frame.
///
/// It is measured in units of which the picture's shorter side has 720. Later things are drawn over
/// earlier ones.
#ifndef JOUNCE_UI_H
#define JOUNCE_UI_H

#include <jounce/error.h>

/// A point of the picture, and the matching point of what is put there.
typedef enum jn_anchor {
    JN_TOP_LEFT,
    JN_TOP,
    JN_TOP_RIGHT,
    JN_LEFT,
    JN_CENTER,
    JN_RIGHT,
    JN_BOTTOM_LEFT,
    JN_BOTTOM,
    JN_BOTTOM_RIGHT,
} jn_anchor;

jn_vec2 jn_hud_size(jn_scene *scene);
/// Where the mouse is, or the last finger on the world was, from the picture's top left. While the
/// pointer is locked, and until it first moves, that is the middle.
jn_vec2 jn_pointer_position(jn_scene *scene);

/// As `printf`, into a string that lasts until the end of the frame.
const char *jn_format(jn_scene *scene, const char *format, ...) JN_PRINTF_(2);

typedef struct jn_text_desc {
    int defaults_;
    const char *text; ///< UTF-8, with '\n' between lines.
    jn_anchor anchor;
    jn_vec2 position; ///< From the anchor, rightwards and downwards.
    float size;       ///< The height of a line.
    jn_color color;
    float opacity;
    float outline; ///< The opacity of a dark edge, which keeps it readable on anything.
    /// From `jn_load`; by default the theme's. The built-in font stands in for what it lacks.
    jn_asset font;
    float width; ///< Longer lines wrap. With 0 they do so at the edge of the picture or menu.
} jn_text_desc;
#define JN_TEXT_DEFAULTS \
    .defaults_ = 1, .size = 32, .color = {1, 1, 1}, .opacity = 1, .outline = 0.6f
jn_text_desc jn_text_defaults(void);

/// `jn_draw_text(scene, .text = jn_format(scene, "Score %d", score), .anchor = JN_TOP)`
#define jn_draw_text(scene, ...)                                                             \
    JN_WITH_OPTIONS_(jn_text_desc, jn_draw_text_with(scene, &jn_options_), JN_TEXT_DEFAULTS, \
                     __VA_ARGS__)
void jn_draw_text_with(jn_scene *scene, const jn_text_desc *desc);

/// The width and height that `jn_draw_text` would fill.
#define jn_measure_text(scene, ...)                                                             \
    JN_WITH_OPTIONS_(jn_text_desc, jn_measure_text_with(scene, &jn_options_), JN_TEXT_DEFAULTS, \
                     __VA_ARGS__)
jn_vec2 jn_measure_text_with(jn_scene *scene, const jn_text_desc *desc);

typedef struct jn_panel_desc {
    int defaults_;
    jn_anchor anchor;
    jn_vec2 position;
    jn_vec2 size;
    float rounding; ///< The radius of its corners.
    jn_color color;
    float opacity;
} jn_panel_desc;
#define JN_PANEL_DEFAULTS .defaults_ = 1, .size = {100, 100}, .rounding = 12, .opacity = 1
jn_panel_desc jn_panel_defaults(void);

#define jn_draw_panel(scene, ...)                                                               \
    JN_WITH_OPTIONS_(jn_panel_desc, jn_draw_panel_with(scene, &jn_options_), JN_PANEL_DEFAULTS, \
                     __VA_ARGS__)
void jn_draw_panel_with(jn_scene *scene, const jn_panel_desc *desc);

/// Draws a panel that holds all that is drawn until `jn_end_panel`. Anchors are then the panel's,
/// or in a menu the rows go on inside it. What it holds is clipped, and scrolls if it reaches below
/// the bottom. Clicks, taps and the wheel on it never reach the world. Panels do not nest.
#define jn_begin_panel(scene, ...)                                                               \
    JN_WITH_OPTIONS_(jn_panel_desc, jn_begin_panel_with(scene, &jn_options_), JN_PANEL_DEFAULTS, \
                     __VA_ARGS__)
void jn_begin_panel_with(jn_scene *scene, const jn_panel_desc *desc);
void jn_end_panel(jn_scene *scene);

typedef struct jn_hud_line_desc {
    int defaults_;
    jn_anchor anchor;
    jn_vec2 from; ///< Both ends are measured from the anchor.
    jn_vec2 to;
    float width;
    jn_color color;
    float opacity;
} jn_hud_line_desc;
#define JN_HUD_LINE_DEFAULTS .defaults_ = 1, .width = 4, .color = {1, 1, 1}, .opacity = 1
jn_hud_line_desc jn_hud_line_defaults(void);

/// A straight line with round ends. In a menu, it is measured from the top of the next row.
#define jn_draw_hud_line(scene, ...)                                               \
    JN_WITH_OPTIONS_(jn_hud_line_desc, jn_draw_hud_line_with(scene, &jn_options_), \
                     JN_HUD_LINE_DEFAULTS, __VA_ARGS__)
void jn_draw_hud_line_with(jn_scene *scene, const jn_hud_line_desc *desc);

typedef struct jn_image_desc {
    int defaults_;
    jn_asset image; ///< From `jn_load`. Nothing shows until it has arrived.
    jn_anchor anchor;
    jn_vec2 position;
    jn_vec2 size; ///< A side left at 0 keeps the proportions. With both, a pixel is one unit.
    float rounding;
    jn_color color; ///< Multiplies the image's.
    float opacity;
    jn_vec2 from; ///< The part to show, from (0, 0) at the image's top left
    jn_vec2 to;   ///< to (1, 1).
    float angle;  ///< Turns it clockwise about its centre, once it has been placed.
} jn_image_desc;
#define JN_IMAGE_DEFAULTS .defaults_ = 1, .color = {1, 1, 1}, .opacity = 1, .to = {1, 1}
jn_image_desc jn_image_defaults(void);

/// `jn_draw_image(scene, .image = jn_load(scene, "logo.png"), .size.x = 200)`
#define jn_draw_image(scene, ...)                                                               \
    JN_WITH_OPTIONS_(jn_image_desc, jn_draw_image_with(scene, &jn_options_), JN_IMAGE_DEFAULTS, \
                     __VA_ARGS__)
void jn_draw_image_with(jn_scene *scene, const jn_image_desc *desc);

/// How menus, widgets and on-screen controls look.
typedef struct jn_theme {
    int defaults_;
    jn_asset font; ///< For all text, in each scene that loads it.
    jn_color text;
    jn_color panel;  ///< Behind a menu.
    jn_color widget; ///< Behind a widget's label.
    jn_color accent; ///< The focus, and whatever is on or filled.
    float rounding;
} jn_theme;
#define JN_THEME_DEFAULTS                                                 \
    .defaults_ = 1, .text = {1, 1, 1}, .panel = {0.078f, 0.137f, 0.235f}, \
    .widget = {0.16f, 0.26f, 0.42f}, .accent = {0.32f, 0.84f, 0.54f}, .rounding = 16
jn_theme jn_theme_defaults(void);

/// Lasts until the next call, across scenes. It may be called from anywhere, `setup` included.
#define jn_set_theme(scene, ...)                                                          \
    JN_WITH_OPTIONS_(jn_theme, jn_set_theme_with(scene, &jn_options_), JN_THEME_DEFAULTS, \
                     __VA_ARGS__)
void jn_set_theme_with(jn_scene *scene, const jn_theme *theme);

typedef struct jn_menu_desc {
    int defaults_;
    const char *title;
    jn_anchor anchor;
    jn_vec2 position;
    float width;   ///< Of its rows.
    float opacity; ///< Of the panel behind them.
} jn_menu_desc;
#define JN_MENU_DEFAULTS .defaults_ = 1, .anchor = JN_CENTER, .width = 520, .opacity = 0.94f
jn_menu_desc jn_menu_defaults(void);

/// Until `jn_end_menu`, each widget, text, image and panel is the next row of a menu, which is
/// scaled to fit the picture. Anchors then say only left, centre or right.
#define jn_begin_menu(scene, ...)                                                             \
    JN_WITH_OPTIONS_(jn_menu_desc, jn_begin_menu_with(scene, &jn_options_), JN_MENU_DEFAULTS, \
                     __VA_ARGS__)
void jn_begin_menu_with(jn_scene *scene, const jn_menu_desc *desc);
void jn_end_menu(jn_scene *scene);

// Widgets work by mouse, touch, keyboard and gamepad, and what they take never reaches the game's
// bindings. Each returns true in the frame in which the player used it. That is for presentation
// alone: to reach the game, a widget sends its `action`, which replays record as any other input.

typedef struct jn_widget_desc {
    int defaults_;
    const char *label;
    const char *detail; ///< Fainter text, after the label or in a tall button under it.
    const char *action; ///< Optional.
    jn_anchor anchor;
    jn_vec2 position;
    jn_vec2 size; ///< In a menu, `columns` decides the width.
    int columns;  ///< In a menu, how many of its width would fill a row.
    bool disabled;
    bool focused;      ///< It has the focus when it appears, in place of the first widget.
    bool pointer_only; ///< Keys and pads pass it by, so it can stay up during play.

    float value; ///< What a button sends; see `jn_send_action`.
    bool back;   ///< Escape and the pad's east button press this button.
    float min;   ///< A slider's range,
    float max;
    float step;          ///< and the gap between its values.
    const char *options; ///< A choice's, such as "Easy|Normal|Hard".
    bool negative;       ///< A rebinder changes the action's `negative` controls.

    jn_asset image; ///< A button shows this in place of its label, which still names it in tests.
    const char *tooltip; ///< Shows once the pointer, a finger or the focus has rested on it.
} jn_widget_desc;
#define JN_WIDGET_DEFAULTS \
    .defaults_ = 1, .size = {400, 64}, .columns = 1, .value = 1, .max = 1, .step = 0.05f
jn_widget_desc jn_widget_defaults(void);
#define JN_WIDGET_(call, ...) \
    JN_WITH_OPTIONS_(jn_widget_desc, call, JN_WIDGET_DEFAULTS, __VA_ARGS__)

/// `jn_button(scene, .label = "Play", .action = "play")`, and a tick sees `jn_pressed` for "play".
#define jn_button(scene, ...) JN_WIDGET_(jn_button_with(scene, &jn_options_), __VA_ARGS__)
bool jn_button_with(jn_scene *scene, const jn_widget_desc *desc);

/// Shows and changes `*on`. It presses its action with 1 for on, and -1 for off.
#define jn_toggle(scene, on, ...) JN_WIDGET_(jn_toggle_with(scene, on, &jn_options_), __VA_ARGS__)
bool jn_toggle_with(jn_scene *scene, bool *on, const jn_widget_desc *desc);

/// Shows and changes `*value`. Its action is the change, so a tick adds `jn_axis` to its own value.
#define jn_slider(scene, value, ...) \
    JN_WIDGET_(jn_slider_with(scene, value, &jn_options_), __VA_ARGS__)
bool jn_slider_with(jn_scene *scene, float *value, const jn_widget_desc *desc);

/// Shows and changes `*index`, which picks one of `options`. Its action too is the change.
#define jn_choice(scene, index, ...) \
    JN_WIDGET_(jn_choice_with(scene, index, &jn_options_), __VA_ARGS__)
bool jn_choice_with(jn_scene *scene, int *index, const jn_widget_desc *desc);

/// Shows the controls that `action` has, and once pressed replaces the first with the next key or
/// button. An action whose first control that was gets the old one, and the player is told. Escape
/// or a click on another widget cancels. It sends nothing.
#define jn_rebinder(scene, ...) JN_WIDGET_(jn_rebinder_with(scene, &jn_options_), __VA_ARGS__)
bool jn_rebinder_with(jn_scene *scene, const jn_widget_desc *desc);

/// Shows and changes `text`, a string with room for `size` bytes, of which it uses `JN_TYPED_SIZE`
/// at most. A press opens it for typing. Enter, Tab or a press elsewhere enters the text, and a
/// tick then gets the whole of it from `jn_typed`; Escape keeps the old. `detail` shows while it is
/// empty.
#define jn_text_field(scene, text, size, ...) \
    JN_WIDGET_(jn_text_field_with(scene, text, size, &jn_options_), __VA_ARGS__)
bool jn_text_field_with(jn_scene *scene, char *text, size_t size, const jn_widget_desc *desc);

/// Whether the widget just drawn has the focus; or, if it is `pointer_only`, is pointed at.
bool jn_widget_focused(jn_scene *scene);

/// As a button does, from `present` or a test: the action has `value` for one tick, and is then 0.
/// The value must be from 0.5 to 32 away from zero, so that it counts as a press.
void jn_send_action(jn_scene *scene, const char *action, float value);

typedef struct jn_touch_button_desc {
    int defaults_;
    const char *action;
    bool negative; ///< Places the second button of an action that has `negative` controls.
    jn_anchor anchor;
    jn_vec2 position;
    float size; ///< Its diameter.
} jn_touch_button_desc;
#define JN_TOUCH_BUTTON_DEFAULTS .defaults_ = 1, .anchor = JN_BOTTOM_RIGHT, .size = 120
jn_touch_button_desc jn_touch_button_defaults(void);

/// Puts an action's on-screen button here, for as long as this is called in every frame. An action
/// that has no button gets one from `jn_set_touch_label`.
#define jn_place_touch_button(scene, ...)                                                   \
    JN_WITH_OPTIONS_(jn_touch_button_desc, jn_place_touch_button_with(scene, &jn_options_), \
                     JN_TOUCH_BUTTON_DEFAULTS, __VA_ARGS__)
void jn_place_touch_button_with(jn_scene *scene, const jn_touch_button_desc *desc);

#endif
