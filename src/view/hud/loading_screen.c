/// The loading screen. It takes over from the one in index.html, so the two have the same sizes and
/// colours.
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "sim/world/read_guard.h"
#include "view/hud/hud.h"

/// In the middle of a scene, a shorter wait than this shows nothing.
static const float delay_seconds = 0.3f;
static const float fade_seconds = 0.2f;
static const float hop_seconds = 0.9f;

static void add_shaded(jn_scene *scene, jn_render_quad quad, jn_color bottom) {
    quad.gradient =
        (jn_color){bottom.r - quad.color.r, bottom.g - quad.color.g, bottom.b - quad.color.b};
    jn_add_quad(scene, quad);
}

static void draw_cube(jn_scene *scene, jn_vec2 floor, float opacity) {
    float height = jn_abs(jn_sin(jn_hud_of(scene)->loading_seconds * JN_PI / hop_seconds));
    jn_vec2 size = {64 * jn_lerp(1.25f, 0.95f, height), 64 * jn_lerp(0.7f, 1.05f, height)};
    jn_rect cube = {{floor.x - size.x / 2, floor.y - size.y - 48 * height}, size};
    add_shaded(scene, jn_rounded(cube, 17, (jn_color)JN_RGB(0xa4f5c4), opacity),
               (jn_color)JN_RGB(0x2fbf71));
}

/// The title hangs below the bar, so that it may have any number of lines.
static void draw_title(jn_scene *scene, float opacity) {
    jn_hud *hud = jn_hud_of(scene);
    const char *title = scene->game->title ? scene->game->title : scene->game->name;
    if (!jn_has_glyphs_for(scene, title)) {
        hud->undrawn_title_opacity = opacity;
        return;
    }
    jn_draw_text(scene, .text = title, .anchor = JN_TOP, .position = {0, hud->size.y / 2 + 20},
                 .width = hud->size.x - 80, .size = 40, .color = {1, 1, 1}, .opacity = opacity,
                 .outline = 0);
}

static void draw_default(jn_scene *scene, float opacity) {
    const jn_color white = {1, 1, 1};
    jn_vec2 size = jn_hud_of(scene)->size;
    jn_vec2 middle = {size.x / 2, size.y / 2};
    jn_rect all = jn_rect_around(middle, size.x + 8, size.y + 8);
    add_shaded(scene, jn_rounded(all, 0, (jn_color)JN_RGB(0x14233c), opacity),
               (jn_color)JN_RGB(0x2b5c9c));
    draw_cube(scene, (jn_vec2){middle.x, middle.y - 20}, opacity);
    draw_title(scene, opacity);

    jn_rect bar = jn_rect_around((jn_vec2){middle.x, middle.y - 11}, 280, 10);
    jn_add_quad(scene, jn_rounded(bar, 5, white, 0.2f * opacity));
    bar.size.x *= jn_loading(scene).progress;
    jn_add_quad(scene, jn_rounded(bar, 5, (jn_color)JN_RGB(0x52d68a), opacity));
}

bool jn_draw_loading_screen(jn_scene *scene) {
    jn_hud *hud = jn_hud_of(scene);
    hud->undrawn_title_opacity = 0;
    if (!jn_is_loading(scene) && !hud->waits_for_shaders) {
        hud->loading_seconds = 0;
        return false;
    }
    hud->loading_seconds += jn_stage_of(scene)->seconds;
    bool at_start = scene->sim.clock == 0;
    float opacity = at_start ? 1 : (hud->loading_seconds - delay_seconds) / fade_seconds;
    if (opacity <= 0) return false;
    if (scene->game->draw_loading) {
        scene->game->draw_loading(scene);
        jn_undo_guarded_writes(scene, "draw_loading");
    } else {
        draw_default(scene, jn_min(opacity, 1));
    }
    return true;
}
