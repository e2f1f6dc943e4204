/// How widgets look.
#include "sim/loads/assets.h"
#include "view/ui/widgets.h"

static const float padding = 22;
static const float label_size = 31;
static const float detail_size = 24;
static const float faint = 0.7f;

/// One widget being drawn.
typedef struct Brush {
    jn_scene *scene;
    const jn_theme *theme;
    jn_rect rect;
    bool lit;
    bool held;
    float opacity;
    jn_color ink;
} Brush;

static Brush take_brush(jn_scene *scene, const jn_widget *widget) {
    const jn_hud *hud = jn_hud_of(scene);
    const jn_widgets *widgets = hud->widgets;
    jn_device device = jn_controls_of(scene)->device;
    bool held = widgets->held == widget->id && !widget->disabled;
    // A finger needs no focus to be shown.
    bool aimed_at = widget->focusable ? widgets->focused == widget->id && device != JN_TOUCH
                                      : widgets->hovered == widget->id && device == JN_KEYBOARD;
    return (Brush){.scene = scene,
                   .theme = &hud->theme,
                   .rect = widget->rect,
                   .lit = held || (aimed_at && !widget->disabled),
                   .held = held,
                   .opacity = widget->disabled ? 0.4f : 1,
                   .ink = hud->theme.text};
}

static void fill(const Brush *brush, jn_rect rect, float rounding, jn_color color) {
    jn_add_quad(brush->scene, jn_rounded(rect, rounding, color, brush->opacity));
}

/// The widget's whole height, between two distances from its left.
static jn_rect span(const Brush *brush, float from, float to) {
    jn_rect rect = brush->rect;
    return (jn_rect){{rect.position.x + from, rect.position.y}, {to - from, rect.size.y}};
}

static void write_label(const Brush *brush, const char *text, jn_rect box, float align) {
    float size = jn_min(label_size, 0.6f * brush->rect.size.y);
    jn_add_label(brush->scene, (jn_label){text, box, align, size, brush->ink, brush->opacity});
}

static void write_detail(const Brush *brush, const char *text, jn_rect box, float align) {
    float size = jn_min(detail_size, 0.5f * brush->rect.size.y);
    jn_add_label(brush->scene,
                 (jn_label){text, box, align, size, brush->ink, faint * brush->opacity});
}

static void draw_face(const Brush *brush, jn_color color) {
    const float shading = 0.035f;
    jn_color top = {color.r + shading, color.g + shading, color.b + shading};
    jn_render_quad face = jn_rounded(brush->rect, brush->theme->rounding, top, brush->opacity);
    face.gradient = (jn_color){-2 * shading, -2 * shading, -2 * shading};
    jn_add_quad(brush->scene, face);
}

/// Fits the picture in the button, keeping its proportions, with any detail in the corner.
static void draw_picture(const Brush *brush, const jn_widget_desc *desc) {
    const jn_asset_data *asset = jn_find_asset(&brush->scene->sim, desc->image);
    if (!asset || !asset->ended) return;
    const jn_image *image = asset->data ? asset->data : jn_placeholder_image();
    jn_vec2 size = brush->rect.size;
    float inset = 0.12f * jn_min(size.x, size.y);
    float scale = jn_min((size.x - 2 * inset) / (float)image->width,
                         (size.y - 2 * inset) / (float)image->height);
    jn_rect rect = jn_rect_around(jn_rect_center(brush->rect), scale * (float)image->width,
                                  scale * (float)image->height);
    jn_render_quad quad = jn_rounded(rect, 0, (jn_color){1, 1, 1}, brush->opacity);
    quad.image = image;
    quad.atlas_size = (jn_vec2){1, 1};
    jn_add_quad(brush->scene, quad);

    jn_rect corner = span(brush, inset / 2, size.x - inset / 2);
    corner.position.y += size.y / 2 - 0.6f * detail_size;
    write_detail(brush, desc->detail, corner, 1);
}

void jn_draw_button(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc) {
    const float tall = 90;
    Brush brush = take_brush(scene, widget);
    jn_vec2 center = jn_rect_center(brush.rect);
    jn_vec2 size = brush.rect.size;
    if (brush.held) brush.rect = jn_rect_around(center, size.x - 6, size.y - 4);
    if (brush.lit) brush.ink = brush.theme->panel;
    draw_face(&brush, brush.lit ? brush.theme->accent : brush.theme->widget);

    float inset = jn_min(padding, size.x / 8);
    float room = size.x - 2 * inset;
    if (desc->image.id) {
        draw_picture(&brush, desc);
    } else if (!desc->detail) {
        write_label(&brush, desc->label, jn_rect_around(center, room, 0), 0.5f);
    } else if (size.y >= tall) {
        write_label(&brush, desc->label,
                    jn_rect_around((jn_vec2){center.x, center.y - 15}, room, 0), 0.5f);
        jn_rect under = jn_rect_around((jn_vec2){center.x, center.y + 20}, room, 0);
        write_detail(&brush, desc->detail, under, 0.5f);
    } else {
        write_label(&brush, desc->label, span(&brush, inset, 0.6f * size.x), 0);
        write_detail(&brush, desc->detail, span(&brush, 0.62f * size.x, size.x - inset), 1);
    }
}

/// Draws a setting's face, and its label and detail in the room up to `label_end`.
static Brush begin_setting(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc,
                           float label_end) {
    Brush brush = take_brush(scene, widget);
    const jn_theme *theme = brush.theme;
    draw_face(&brush, jn_color_lerp(theme->widget, theme->accent, brush.lit ? 0.12f : 0));
    jn_render_quad ring = jn_rounded(brush.rect, theme->rounding, theme->accent, 1);
    ring.ring = 3;
    if (brush.lit) jn_add_quad(scene, ring);

    float detail_start = desc->detail ? jn_max(label_end - 70, 0.7f * label_end) : label_end;
    write_label(&brush, desc->label, span(&brush, padding, detail_start - 8), 0);
    write_detail(&brush, desc->detail, span(&brush, detail_start, label_end - 8), 1);
    return brush;
}

void jn_draw_toggle(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc, bool on) {
    float height = jn_min(36, 0.6f * widget->rect.size.y);
    float end = widget->rect.size.x - padding;
    Brush brush = begin_setting(scene, widget, desc, end - 2 * height);
    jn_vec2 center = jn_rect_center(span(&brush, end - 2 * height, end));
    fill(&brush, jn_rect_around(center, 2 * height, height), height,
         on ? brush.theme->accent : brush.theme->panel);
    center.x += on ? height / 2 : -height / 2;
    fill(&brush, jn_rect_around(center, 0.78f * height, 0.78f * height), height, brush.ink);
}

/// Where a setting's value starts, from its left.
static float value_start(const jn_widget *widget, const jn_widget_desc *desc) {
    return desc->label || desc->detail ? 0.5f * widget->rect.size.x : 0;
}

void jn_draw_slider(jn_scene *scene, jn_widget *widget, const jn_widget_desc *desc, float share) {
    float width = widget->rect.size.x;
    float knob = jn_min(jn_min(30, 0.55f * widget->rect.size.y), width / 8);
    float start = value_start(widget, desc) + (desc->label ? 0.6f : 1.1f) * knob;
    float end = width - 1.1f * knob;
    widget->track = (jn_vec2){start / width, end / width};
    Brush brush = begin_setting(scene, widget, desc, value_start(widget, desc));
    jn_rect track = jn_rect_around(jn_rect_center(span(&brush, start, end)), end - start, knob / 3);
    fill(&brush, track, knob, brush.theme->panel);
    track.size.x *= share;
    fill(&brush, track, knob, brush.theme->accent);
    jn_vec2 center = {track.position.x + track.size.x, jn_rect_center(track).y};
    if (brush.held) knob *= 1.15f;
    fill(&brush, jn_rect_around(center, knob, knob), knob, brush.ink);
}

void jn_draw_choice(jn_scene *scene, jn_widget *widget, const jn_widget_desc *desc,
                    const char *option) {
    const float arrow = 28;
    float start = value_start(widget, desc);
    float end = widget->rect.size.x - padding;
    widget->track = (jn_vec2){start / widget->rect.size.x, 1};
    Brush brush = begin_setting(scene, widget, desc, start);
    start = jn_max(start, padding);
    write_label(&brush, option, span(&brush, start + arrow, end - arrow), 0.5f);
    brush.ink = brush.theme->accent;
    write_label(&brush, "‹", span(&brush, start, start + arrow), 0.5f);
    write_label(&brush, "›", span(&brush, end - arrow, end), 0.5f);
}

void jn_draw_rebinder(jn_scene *scene, const jn_widget *widget, const jn_widget_desc *desc,
                      const char *control) {
    float end = widget->rect.size.x - 12;
    float start = jn_max(end - 170, 0.55f * end);
    Brush brush = begin_setting(scene, widget, desc, start);
    bool waits = jn_hud_of(scene)->widgets->rebinding == widget->id;
    jn_vec2 center = jn_rect_center(span(&brush, start, end));
    fill(&brush, jn_rect_around(center, end - start, 0.68f * brush.rect.size.y),
         0.6f * brush.theme->rounding, waits ? brush.theme->accent : brush.theme->panel);
    if (waits) brush.ink = brush.theme->panel;
    jn_rect box = jn_rect_around(center, end - start - 16, 0);
    jn_add_label(scene, (jn_label){control, box, 0.5f, detail_size + 2, brush.ink, brush.opacity});
}

jn_rect jn_draw_text_box(jn_scene *scene, jn_widget *widget, const jn_widget_desc *desc) {
    float width = widget->rect.size.x;
    float inset = jn_min(12, width / 8);
    float start = desc->label ? 0.34f * width : inset;
    float end = width - inset;
    Brush brush = begin_setting(scene, widget, &(jn_widget_desc){.label = desc->label}, start);
    jn_vec2 center = jn_rect_center(span(&brush, start, end));
    float height = JN_TEXT_BOX_SHARE * brush.rect.size.y;
    fill(&brush, jn_rect_around(center, end - start, height), 0.6f * brush.theme->rounding,
         brush.theme->panel);
    widget->track = (jn_vec2){(start + inset) / width, (end - inset) / width};
    return jn_rect_around(center, end - start - 2 * inset, height);
}
