/// The looks of the things in a level that move or change.
#include "look/look.h"
#include "look/palette.h"
#include "play/play.h"

#include <stdio.h>

const jn_color drop_color = JN_RGB(0x2fc4ff);
const jn_color flag_color = JN_RGB(0xff4f9e);
const jn_color gold_color = JN_RGB(0xffc933);
const jn_color stone_color = JN_RGB(0xf1e6d2);
const jn_color ink_color = JN_RGB(0x1b1640);
const jn_color warning_color = JN_RGB(0xe8274d);
const jn_color go_color = JN_RGB(0x1fb85a);

JN_COMPONENT(Wardrobe);
JN_COMPONENT(Sign, .needs = {&Trigger_component});

const Wardrobe *shared_geometry(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Wardrobe), Wardrobe);
}

JN_ENUM(Sway, SWAY_DROP, SWAY_URCHIN, SWAY_FLAG, SWAY_EXIT, SWAY_BONUS);
JN_STRUCT(Animated, (Sway, sway), (jn_object, part));

static void sway_drop(jn_scene *scene, jn_object drop, float time) {
    const Stray *stray = jn_get(scene, drop, Stray);
    bool loose = stray && stray->kind == STRAY_LOOSE;
    float pulse = 1 + 0.07f * jn_sin(time * 5);
    float left = loose ? jn_timer_left(scene, stray->expiry) : 0;
    bool blinking = loose && left < 2.5f && (is_calm(scene) || jn_sin(left * 24) > 0);
    jn_restyle(scene, drop, .offset.y = loose ? 0.05f : 0.12f * jn_sin(time * 2.5f),
               .scale = {1 / pulse, pulse, 1 / pulse}, .opacity = blinking ? 0.3f : 1);
}

static void sway_flag(jn_scene *scene, jn_object checkpoint, jn_object flag, Spring *raised,
                      float time) {
    int32_t id = (int32_t)jn_get(scene, checkpoint, Trigger)->id;
    float wanted = director_of(scene)->progress.checkpoint == id ? 1.0f : 0.0f;
    if (jn_frame_seconds(scene) == 0 && raised->speed == 0) raised->value = wanted;
    step_spring(raised, wanted, 90, 11, jn_frame_seconds(scene));
    jn_restyle(scene, flag, .offset.y = 1.35f * raised->value, .tint = flag_color,
               .tint_amount = jn_clamp(raised->value, 0, 1),
               .rotation = jn_quat_euler(0.25f * jn_sin(time * 3), 0, 0));
}

static void sway_exit(jn_scene *scene, jn_object ring, jn_object portal, float time) {
    const Director *director = director_of(scene);
    bool open = director->drops.mass >= director->progress.mass_needed;
    float pulse = 1 + (open ? 0.04f * jn_sin(time * 4) : 0);
    jn_restyle(scene, ring, .tint = gold_color, .tint_amount = open ? 1 : 0,
               .glow = open ? 1.2f : 0, .scale = {pulse, pulse, pulse});
    jn_restyle(scene, portal, .opacity = open ? 1 : 0.25f, .glow = open ? 0.8f : 0);
}

static void animated_present(jn_scene *scene, jn_object self, const Animated *animated) {
    float time = jn_frame_time(scene) + (float)self.id;
    switch (animated->sway) {
    case SWAY_DROP:
        sway_drop(scene, self, time);
        break;
    case SWAY_URCHIN:
        jn_restyle(scene, self, .rotation = jn_quat_euler(time * 1.3f, time * 2.1f, 0));
        break;
    case SWAY_BONUS:
        jn_restyle(scene, self, .rotation = jn_quat_euler(time * 2, 0, 0),
                   .offset.y = 0.15f * jn_sin(time * 2.5f));
        break;
    case SWAY_FLAG:
        sway_flag(scene, self, animated->part, jn_view(scene, Spring), time);
        break;
    case SWAY_EXIT:
        sway_exit(scene, animated->part, jn_first_child(scene, animated->part), time);
        break;
    }
}
JN_COMPONENT(Animated, .present = animated_present);

void add_drop_visuals(jn_scene *scene, jn_object drop) {
    jn_add(scene, drop, jn_mesh, .shape = JN_TRIANGLES, .geometry = shared_geometry(scene)->drop,
           .color = drop_color, .roughness = 0.12f, .glow = 0.6f);
    jn_add(scene, drop, Animated, .sway = SWAY_DROP);
}

void add_island_visuals(jn_scene *scene, jn_object island, jn_vec2 size) {
    jn_add(scene, island, jn_mesh, .size = {size.x + 0.24f, TURF_DEPTH, size.y + 0.24f},
           .rounding = 0.2f, .color = palette_named(shared_geometry(scene)->palette)->turf,
           .roughness = 0.95f);
}

void add_platform_visuals(jn_scene *scene, jn_object platform, jn_vec2 size, bool moves) {
    const jn_color paint = JN_RGB(0xffa63d);
    jn_add(scene, platform, jn_mesh, .size = {size.x + 0.1f, SLAB_DEPTH, size.y + 0.1f},
           .rounding = 0.16f, .color = moves ? paint : stone_color, .roughness = 0.5f);
    jn_object inlay = jn_spawn(scene, .parent = platform, .position.y = 0.012f);
    jn_add(scene, inlay, jn_mesh, .size = {size.x * 0.74f, SLAB_DEPTH, size.y * 0.74f},
           .rounding = 0.1f, .color = JN_RGB(0xfff1cf), .casts_shadow = false);
}

void add_colored_mesh(jn_scene *scene, jn_object object, jn_geometry geometry) {
    jn_add(scene, object, jn_mesh, .shape = JN_TRIANGLES, .geometry = geometry, .color = {1, 1, 1},
           .roughness = 0.8f);
}

void add_crate_visuals(jn_scene *scene, jn_object crate, const Thing *thing) {
    add_colored_mesh(scene, crate, shared_geometry(scene)->crate);
    if (thing->mass > BASE_MASS)
        add_badge(scene, crate, (jn_vec3){0, CRATE_SIZE, 0}, thing->mass, BADGE_AT_LEAST);
}

void add_bonus_visuals(jn_scene *scene, jn_object bonus) {
    jn_add(scene, bonus, jn_mesh, .shape = JN_TRIANGLES, .geometry = shared_geometry(scene)->star,
           .color = gold_color, .roughness = 0.25f, .glow = 0.9f);
    jn_add(scene, bonus, jn_particles, .rate = 9, .radius = 0.7f, .spread = 0.5f, .size = 0.1f,
           .color = gold_color, .glow = 3);
    jn_add(scene, bonus, Animated, .sway = SWAY_BONUS);
}

void add_urchin_visuals(jn_scene *scene, jn_object urchin) {
    jn_add(scene, urchin, jn_mesh, .shape = JN_TRIANGLES,
           .geometry = shared_geometry(scene)->urchin, .color = {1, 1, 1}, .roughness = 0.35f,
           .glow = 0.1f);
    jn_add(scene, urchin, Animated, .sway = SWAY_URCHIN);
}

void add_checkpoint_visuals(jn_scene *scene, jn_object checkpoint) {
    jn_object flag = jn_spawn(scene, .parent = checkpoint, .position = {-1.1f, 0.85f, -1.1f});
    jn_add(scene, flag, jn_mesh, .shape = JN_TRIANGLES, .geometry = shared_geometry(scene)->flag,
           .color = JN_RGB(0xd9dde8), .glow = 0.15f);
    jn_add(scene, checkpoint, Animated, .sway = SWAY_FLAG, .part = flag);
}

void add_exit_visuals(jn_scene *scene, jn_object exit, int32_t mass) {
    add_badge(scene, exit, (jn_vec3){0, 2.9f, 0}, mass, BADGE_AT_LEAST);
    jn_object ring = jn_spawn(scene, .parent = exit, .position.y = 0.3f,
                              .rotation = jn_quat_euler(0, JN_PI / 2, 0));
    jn_add(scene, ring, jn_mesh, .shape = JN_TORUS, .radius = 1.75f, .rounding = 0.26f,
           .color = JN_RGB(0xaab2c8), .metallic = 0.5f, .roughness = 0.25f);
    jn_add(scene, jn_spawn(scene, .parent = ring), jn_mesh, .shape = JN_CYLINDER, .radius = 1.6f,
           .height = 0.04f, .color = JN_RGB(0xffe9a8), .opacity = 0.55f, .casts_shadow = false);
    jn_add(scene, exit, Animated, .sway = SWAY_EXIT, .part = ring);
}

void add_sign_visuals(jn_scene *scene, jn_object sign, const char *text) {
    Sign *words = jn_add(scene, sign, Sign);
    snprintf(words->text, sizeof words->text, "%s", text);
}
