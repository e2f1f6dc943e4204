/// The mass meter, the clock, and hints.
#include "look/look.h"
#include "play/play.h"

#include <string.h>

static const jn_color night = JN_RGB(0x1b1640);

typedef struct HudView {
    bool begun;
    Spring mass;
    float hint_opacity;
    jn_object sign; ///< The sign whose text is showing, or fading.
} HudView;

const char *clock_text(jn_scene *scene, int32_t ticks) {
    int32_t tenths = clock_tenths(ticks);
    return jn_format(scene, "%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
}

static void draw_meter(jn_scene *scene, const Director *director, HudView *view) {
    const float bar_width = 170;
    int32_t mass = director->drops.mass;
    int32_t needed = director->progress.mass_needed;
    step_spring(&view->mass, (float)mass, 200, 12, jn_frame_seconds(scene));
    float share = jn_clamp(view->mass.value / (float)needed, 0.08f, 1);
    float icon = 42 + jn_clamp(view->mass.speed, -8, 12);

    jn_draw_panel(scene, .position = {22, 22}, .size = {262, 76}, .rounding = 22, .color = night,
                  .opacity = 0.55f);
    jn_draw_panel(scene, .position = {60 - icon / 2, 60 - icon / 2}, .size = {icon, icon},
                  .color = cube_color(mass));
    for (int eye = 0; eye < 2; eye++) {
        jn_draw_panel(scene, .position = {49 + 15 * (float)eye, 53}, .size = {7, 11},
                      .color = night);
    }
    jn_draw_text(scene, .text = jn_format(scene, "Mass %d / %d", mass, needed),
                 .position = {94, 31}, .size = 30, .outline = 0);
    jn_draw_panel(scene, .position = {96, 69}, .size = {bar_width, 13}, .color = night,
                  .opacity = 0.6f);
    jn_draw_panel(scene, .position = {96, 69}, .size = {bar_width * share, 13},
                  .color = mass >= needed ? gold_color : drop_color);

    jn_draw_panel(scene, .position = {296, 22},
                  .size = {director->progress.has_bonus ? 186 : 146, 76}, .rounding = 22,
                  .color = night, .opacity = 0.55f);
    jn_draw_text(scene, .text = clock_text(scene, director->progress.ticks), .position = {322, 43},
                 .size = 34, .outline = 0);
    if (director->progress.has_bonus) {
        jn_draw_text(scene, .text = "★", .position = {430, 41}, .size = 36, .color = gold_color,
                     .outline = 0);
    }
}

static const char *name_button(jn_scene *scene, const char *action) {
    const char *label = jn_action_label(scene, action);
    return jn_last_device(scene) == JN_TOUCH ? jn_format(scene, "the %s button", label) : label;
}

/// What the player would press, on the device in their hands; NULL for no such control.
static const char *name_control(jn_scene *scene, const char *control) {
    jn_device device = jn_last_device(scene);
    if (strcmp(control, "{jump}") == 0) return name_button(scene, "jump");
    if (strcmp(control, "{shed}") == 0) return name_button(scene, "shed");
    if (strcmp(control, "{move}") == 0) {
        if (device != JN_KEYBOARD) return device == JN_TOUCH ? "the stick" : "the left stick";
        jn_action ahead = jn_bindings(scene, "move_y");
        jn_action aside = jn_bindings(scene, "move_x");
        return jn_format(scene, "%s %s %s %s", jn_control_label(scene, ahead.controls[0]),
                         jn_control_label(scene, aside.negative[0]),
                         jn_control_label(scene, ahead.negative[0]),
                         jn_control_label(scene, aside.controls[0]));
    }
    if (strcmp(control, "{look}") != 0) return NULL;
    if (device != JN_KEYBOARD) return device == JN_TOUCH ? "a drag" : "the right stick";
    return jn_format(scene, "%s or a drag", jn_action_label(scene, "look_x"));
}

static const char *fill_in_controls(jn_scene *scene, const char *text) {
    const char *open = strchr(text, '{');
    if (!open) return text;
    const char *control = jn_format(scene, "%.6s", open);
    const char *name = name_control(scene, control);
    const char *rest = fill_in_controls(scene, open + (name ? strlen(control) : 1));
    return jn_format(scene, "%.*s%s%s", (int)(open - text), text, name ? name : "{", rest);
}

static const char *describe_shortfall(jn_scene *scene) {
    int32_t missing = drops_to_find(scene);
    if (missing <= 0) return "Here come your drops!";
    return jn_format(scene, "Too light! Find %d more drop%s.", missing, missing == 1 ? "" : "s");
}

/// Keeps clear of the middle of the picture, where the badges are, and of a player's thumbs.
static void place_hint(jn_scene *scene, jn_text_desc *hint) {
    const float stick_edge = 290;
    const float buttons_width = 380;
    jn_vec2 size = jn_hud_size(scene);
    hint->anchor = JN_BOTTOM;
    hint->position.y = -48;
    if (jn_last_device(scene) != JN_TOUCH) return;
    if (size.x < size.y) {
        hint->anchor = JN_TOP;
        hint->position.y = 210;
        return;
    }
    hint->position.x = (stick_edge - buttons_width) / 2;
    hint->width = size.x - stick_edge - buttons_width;
}

static void draw_hint(jn_scene *scene, const Director *director, HudView *view) {
    bool near_sign = false;
    JN_EACH (scene, Sign, sign) {
        if (!jn_get(scene, sign, Trigger)->touching) continue;
        near_sign = true;
        view->sign = sign;
    }
    float wanted = near_sign || director->turned_away ? 1.0f : 0.0f;
    view->hint_opacity =
        view->begun ? ease(view->hint_opacity, wanted, 0.2f, jn_frame_seconds(scene)) : wanted;
    if (director->turned_away) view->sign = (jn_object){0};
    if (view->hint_opacity < 0.01f) return;

    jn_text_desc hint = jn_text_defaults();
    hint.text = jn_alive(scene, view->sign)
                    ? fill_in_controls(scene, jn_get(scene, view->sign, Sign)->text)
                    : describe_shortfall(scene);
    hint.size = 34;
    hint.outline = 0.85f;
    hint.opacity = jn_min(view->hint_opacity, 1);
    place_hint(scene, &hint);
    jn_draw_text_with(scene, &hint);
}

/// A touch screen has a button there instead.
static void draw_pause_key(jn_scene *scene) {
    if (jn_last_device(scene) == JN_TOUCH) return;
    jn_draw_text(scene, .text = jn_format(scene, "%s to pause", jn_action_label(scene, "pause")),
                 .anchor = JN_TOP_RIGHT, .position = {-24, 24}, .size = 26, .outline = 0.85f);
}

/// The player may have edited their save, so nothing in it is trusted.
static void apply_settings(jn_scene *scene) {
    const Settings *settings = settings_of(scene);
    float music = jn_clamp(settings->music, 0, 1);
    float effects = jn_clamp(settings->effects, 0, 1);
    // Squaring makes the sliders' steps sound even.
    jn_set_volume(scene, JN_SOUND_MUSIC, music * music * (jn_paused(scene) ? 0.6f : 1));
    jn_set_volume(scene, JN_SOUND_EFFECTS, effects * effects);
    jn_set_quality(
        scene, (jn_quality)jn_clamp((float)settings->quality, JN_QUALITY_AUTO, JN_QUALITY_HIGH));
}

void draw_hud(jn_scene *scene, float title_seconds) {
    const Director *director = director_of(scene);
    Menus menus = flow_of(scene)->menus;
    HudView *view = jn_view(scene, HudView);
    apply_settings(scene);
    if (!view->begun) view->mass.value = (float)director->drops.mass;
    if (menus.page == PAGE_NONE || menus.page == PAGE_PAUSE) draw_meter(scene, director, view);
    if (menus.page == PAGE_NONE && !director->progress.finished) {
        draw_hint(scene, director, view);
        draw_pause_key(scene);
        jn_draw_text(scene, .text = director->title, .anchor = JN_TOP, .position.y = 116,
                     .size = 76,
                     .opacity = jn_clamp((title_seconds - jn_frame_time(scene)) * 2, 0, 1));
    }
    draw_menu(scene);
    view->begun = true;
}

void style_hud(jn_scene *scene) {
    jn_set_theme(scene, .panel = night, .widget = JN_RGB(0x3a3178), .accent = drop_color,
                 .rounding = 22);
    jn_set_touch_label(scene, "jump", "Jump");
    jn_set_touch_label(scene, "shed", "Shed");
}
