/// The looks of pads, fans, brittle floors and see-saws.
#include "play/machines.h"
#include "look/look.h"
#include "look/mesh_builder.h"

#include <math.h>

enum { GUSTS = 14 };

JN_STRUCT(PadLook, (jn_object, cushion));

static void pad_look_present(jn_scene *scene, jn_object self, const PadLook *look) {
    Spring *squash = jn_view(scene, Spring);
    float seconds = jn_paused(scene) ? 0 : jn_frame_seconds(scene);
    if (jn_get(scene, self, Trigger)->touching) squash->value = -0.7f;
    step_spring(squash, 0.1f * jn_sin(jn_frame_time(scene) * 4), 300, 7, seconds);
    jn_restyle(scene, look->cushion, .scale.y = 1 + jn_max(squash->value, -0.9f));
}
JN_COMPONENT(PadLook, .present = pad_look_present, .needs = {&Trigger_component});

void add_pad_visuals(jn_scene *scene, jn_object pad) {
    const jn_color white = {1, 1, 1};
    const Ring dome[] = {{0, 1, flag_color},    {0.2f, 0.95f, flag_color},
                         {0.34f, 0.75f, white}, {0.4f, 0.58f, flag_color},
                         {0.46f, 0.3f, white},  {0.48f, 0, white}};
    MeshBuilder builder = {.scene = scene};
    ADD_LATHE(&builder, ((Lathe){.scale = {PAD_RADIUS, 1, PAD_RADIUS}, .sides = 20}), dome);
    jn_object cushion = jn_spawn(scene, .parent = pad);
    add_colored_mesh(scene, cushion, finish_mesh(&builder));
    jn_add(scene, pad, jn_mesh, .shape = JN_TORUS, .radius = PAD_RADIUS + 0.05f, .rounding = 0.16f,
           .color = gold_color, .roughness = 0.3f);
    jn_add(scene, pad, PadLook, .cushion = cushion);
}

/// The children of `gusts` are streaks that spiral up the draught.
JN_STRUCT(FanLook, (jn_object, blades), (jn_object, gusts), (float, height));

static void fan_look_present(jn_scene *scene, jn_object self, const FanLook *look) {
    (void)self;
    float time = jn_frame_time(scene);
    jn_restyle(scene, look->blades, .rotation = jn_quat_euler(jn_wrap_angle(time * 9), 0, 0));
    jn_object gust = jn_first_child(scene, look->gusts);
    for (int i = 0; gust.id; i++, gust = jn_next_sibling(scene, gust)) {
        float part = fmodf(time * 5 / look->height + (float)i / GUSTS, 1);
        float angle = 2.4f * (float)i + 2 * part;
        float radius = FAN_RADIUS * (i % 2 ? 0.9f : 0.6f);
        jn_vec3 place = {radius * jn_sin(angle), 0.5f + part * look->height,
                         radius * jn_cos(angle)};
        jn_restyle(scene, gust, .offset = place,
                   .scale = even(0.01f + jn_sqrt(jn_abs(jn_sin(part * JN_PI)))));
    }
}
JN_COMPONENT(FanLook, .present = fan_look_present);

void add_fan_visuals(jn_scene *scene, jn_object fan, const Thing *thing) {
    const jn_color casing = JN_RGB(0x3d8bff);
    const Ring tub[] = {{-1.5f, 0, ink_color},     {-1, 0.5f, casing},     {-0.5f, 1, stone_color},
                        {-0.2f, 1.06f, casing},    {0.14f, 1.06f, casing}, {0.14f, 0.9f, ink_color},
                        {0.02f, 0.88f, ink_color}, {0.02f, 0, ink_color}};
    MeshBuilder builder = {.scene = scene};
    ADD_LATHE(&builder, ((Lathe){.scale = {FAN_RADIUS, 1, FAN_RADIUS}, .sides = 20}), tub);
    add_colored_mesh(scene, fan, finish_mesh(&builder));

    FanLook look = {.height = thing->height};
    look.blades = jn_spawn(scene, .parent = fan, .position.y = 0.03f);
    add_colored_mesh(scene, look.blades, shared_geometry(scene)->blades);
    look.gusts = jn_spawn(scene, .parent = fan);
    for (int i = 0; i < GUSTS; i++) {
        jn_add(scene, jn_spawn(scene, .parent = look.gusts), jn_mesh, .shape = JN_CAPSULE,
               .radius = 0.05f, .height = 1, .color = {1, 1, 1}, .glow = 0.8f,
               .casts_shadow = false);
    }
    jn_add(scene, jn_spawn(scene, .parent = fan, .position.y = thing->height / 2 + 0.2f), jn_mesh,
           .shape = JN_CYLINDER, .radius = FAN_RADIUS * 0.9f, .height = thing->height,
           .color = JN_RGB(0xbfeaff), .opacity = 0.13f, .glow = 0.6f, .roughness = 1,
           .casts_shadow = false);
    jn_add_component(scene, fan, &FanLook_component, &look);
    add_badge(scene, fan, (jn_vec3){-FAN_RADIUS - 0.9f, 1.3f, 0}, thing->mass, BADGE_AT_MOST);
}

JN_STRUCT(BrittleLook, (jn_object, label));

typedef struct BrittleView {
    float gone; ///< 0 for a whole floor, and 1 for a broken one.
} BrittleView;

static void brittle_look_present(jn_scene *scene, jn_object self, const BrittleLook *look) {
    const Brittle *brittle = jn_get(scene, self, Brittle);
    if (!brittle) return;
    BrittleView *view = jn_view(scene, BrittleView);
    bool broken = brittle->state.phase == BRITTLE_BROKEN;
    bool cracked = brittle->state.phase == BRITTLE_CRACKED;
    bool would_break = director_of(scene)->drops.mass >= brittle->mass;
    view->gone = broken ? 1 : jn_approach(view->gone, 0, 5 * jn_frame_seconds(scene));
    float shake = cracked && !is_calm(scene) ? 0.06f * jn_sin(jn_frame_time(scene) * 90) : 0;
    jn_restyle(scene, self, .offset.x = shake, .opacity = 1 - view->gone, .tint = {1, 1, 1},
               .tint_amount = cracked ? 0.7f : 0);
    jn_restyle(scene, look->label, .tint = would_break ? warning_color : ink_color,
               .tint_amount = 1);
}
JN_COMPONENT(BrittleLook, .present = brittle_look_present);

/// Jagged lines that run in from the edges.
static jn_geometry model_cracks(jn_scene *scene, const Thing *thing) {
    enum { CRACKS = 7 };
    const jn_color white = {1, 1, 1};
    MeshBuilder builder = {.scene = scene,
                           .seed = (uint32_t)(int32_t)(thing->at.x * 7 + thing->at.z * 13)};
    jn_vec3 half = {thing->size.x / 2 - 0.1f, 0, thing->size.y / 2 - 0.1f};
    for (int i = 0; i < CRACKS; i++) {
        float angle = 2 * JN_PI * ((float)i + builder_random(&builder, 0, 0.6f)) / CRACKS;
        jn_vec3 edge = {jn_sin(angle), 0, jn_cos(angle)};
        edge = jn_vec3_scale(jn_vec3_mul(edge, half), 1 / jn_max(jn_abs(edge.x), jn_abs(edge.z)));
        jn_quat bend = jn_quat_euler(i % 2 ? 0.18f : -0.18f, 0, 0);
        jn_vec3 knee = jn_quat_rotate(bend, jn_vec3_scale(edge, 0.75f));
        add_bar(&builder, edge, knee, 0.05f, white);
        add_bar(&builder, knee, jn_vec3_scale(edge, 0.58f), 0.035f, white);
    }
    return finish_mesh(&builder);
}

void add_brittle_visuals(jn_scene *scene, jn_object floor, const Thing *thing) {
    float top = thing->depth / 2;
    jn_add(scene, floor, jn_mesh,
           .size = {thing->size.x - 0.06f, thing->depth, thing->size.y - 0.06f}, .rounding = 0.08f,
           .color = JN_RGB(0xb4ecff), .jelly = true, .opacity = top > 0.5f ? 0.42f : 0.85f,
           .roughness = 0.1f, .glow = 0.15f);
    jn_add(scene, jn_spawn(scene, .parent = floor, .position.y = top), jn_mesh,
           .shape = JN_TRIANGLES, .geometry = model_cracks(scene, thing), .color = {1, 1, 1},
           .glow = 0.3f, .casts_shadow = false);

    // The label lies flat, stretched like a road marking, since the camera sees it from low down.
    float size = jn_min(jn_min(thing->size.x, thing->size.y) * 0.42f, 1.4f);
    jn_object label =
        jn_spawn(scene, .parent = floor, .position.y = top + 0.01f,
                 .rotation = jn_quat_euler(0, -JN_PI / 2, 0), .scale = {size, 2 * size, 0.3f});
    jn_add(scene, label, jn_mesh, .shape = JN_TRIANGLES,
           .geometry = model_label(scene, thing->mass, BADGE_AT_LEAST), .casts_shadow = false);
    jn_add(scene, floor, BrittleLook, .label = label);
}

void add_seesaw_visuals(jn_scene *scene, jn_object plank, const Thing *thing) {
    const jn_quat upright = JN_IDENTITY;
    const jn_color paints[] = {JN_RGB(0xffd98a), JN_RGB(0xf2b866)};
    float length = jn_vec3_distance(thing->at, thing->to);
    int boards = (int)jn_clamp(length / 0.9f, 3, 200);
    MeshBuilder builder = {.scene = scene};
    for (int i = 0; i < boards; i++) {
        bool is_end = i == 0 || i == boards - 1;
        add_block(
            &builder,
            (jn_vec3){0, -SEESAW_DEPTH / 2, (((float)i + 0.5f) / (float)boards - 0.5f) * length},
            upright, (jn_vec3){thing->width, SEESAW_DEPTH, length / (float)boards},
            is_end ? flag_color : paints[i % 2]);
    }
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * thing->width / 2;
        const Ring cap[] = {
            {0, 0.5f, gold_color}, {0.25f, 0.5f, gold_color}, {0.35f, 0, gold_color}};
        add_block(&builder, (jn_vec3){x, -0.16f, 0}, upright,
                  (jn_vec3){0.2f, 0.44f, length + 0.06f}, flag_color);
        Lathe lathe = {.origin = {x, -0.15f, 0},
                       .rotation = jn_quat_euler(0, 0, -(float)side * JN_PI / 2),
                       .scale = even(1),
                       .sides = 12};
        ADD_LATHE(&builder, lathe, cap);
    }
    add_colored_mesh(scene, plank, finish_mesh(&builder));
    // The badge goes on the side away from the camera's starting position.
    float side = thing->to.x < thing->at.x ? 1.0f : -1.0f;
    add_badge(scene, plank, (jn_vec3){side * (thing->width / 2 + 1.1f), 1.2f, 0}, thing->mass,
              BADGE_GIVES_WAY);
}
