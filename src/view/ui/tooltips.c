/// The bubble of text beside a widget.
#include "base/utf8.h"
#include "view/ui/widgets.h"

static const float text_size = 26;
static const float widest = 440;
static const jn_vec2 padding = {16, 10};
static const float gap = 8;
static const double resting_seconds = 0.5;

void jn_show_tip(jn_widgets *widgets, const jn_widget *widget, const char *text) {
    jn_copy_utf8(widgets->tip, sizeof widgets->tip, text);
    widgets->tip_widget = widget->id;
}

void jn_offer_tooltip(jn_scene *scene, const jn_widget *widget, const char *text) {
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    bool is_due = widgets->resting == widget->id &&
                  jn_controls_of(scene)->clock >= widgets->resting_since + resting_seconds;
    if (is_due && !widgets->tip_widget) jn_show_tip(widgets, widget, text);
}

/// Follows the widget that the player is on: under a finger, under the mouse, or else in focus.
static void follow_attention(jn_scene *scene) {
    const jn_controls *controls = jn_controls_of(scene);
    jn_widgets *widgets = jn_hud_of(scene)->widgets;
    uint64_t attended = widgets->steers_focus ? widgets->focused : widgets->hovered;
    if (controls->device == JN_GAMEPAD) attended = widgets->focused;
    if (controls->device == JN_TOUCH) attended = widgets->held;
    if (widgets->typing.field) attended = 0; // A tooltip could hide what is being typed.
    if (attended == widgets->resting) return;
    widgets->resting = attended;
    widgets->resting_since = controls->clock;
}

void jn_draw_tip(jn_scene *scene) {
    const jn_hud *hud = jn_hud_of(scene);
    jn_widgets *widgets = hud->widgets;
    const jn_widget *widget = jn_find_widget(&widgets->shown, widgets->tip_widget);
    widgets->tip_widget = 0;
    follow_attention(scene);
    if (!widget || !widgets->tip[0] || !jn_is_in_view(&widgets->shown, widget)) return;

    jn_text_desc text = jn_text_defaults();
    text.text = widgets->tip;
    text.size = text_size;
    text.width = widest;
    text.color = hud->theme.panel;
    text.outline = 0;
    jn_vec2 size = jn_measure_text_with(scene, &text);
    jn_rect bubble = jn_rect_around(jn_rect_center(widget->rect), size.x + 2 * padding.x,
                                    size.y + 2 * padding.y);
    // Above the widget, where no finger hides it, unless there is no room.
    bubble.position.y = widget->rect.position.y - gap - bubble.size.y;
    if (bubble.position.y < gap) {
        bubble.position.y = widget->rect.position.y + widget->rect.size.y + gap;
    }
    bubble.position.x = jn_clamp(bubble.position.x, gap, hud->size.x - gap - bubble.size.x);
    bubble.position.y = jn_clamp(bubble.position.y, 0, hud->size.y);
    jn_add_quad(scene, jn_rounded(bubble, 0.6f * hud->theme.rounding, hud->theme.text, 0.96f));
    text.position = (jn_vec2){bubble.position.x + padding.x, bubble.position.y + padding.y};
    jn_draw_text_with(scene, &text);
}
