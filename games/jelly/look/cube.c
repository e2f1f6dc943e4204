/// The cube's face, and its squash and stretch, which read the body and never touch it.
#include "look/look.h"
#include "play/play.h"

#include <math.h>

JN_STRUCT(Jiggle, (jn_object, eyes, 2), (jn_object, marker));

typedef struct JiggleView {
    bool begun;
    Spring stretch;
    Spring size;
    Spring lean;
    float yaw;
    float idle_seconds;
    float stride;
    float last_fall_speed;
} JiggleView;

jn_color cube_color(int32_t mass) {
    static const jn_color ripening[] = {JN_RGB(0x35e0ff), JN_RGB(0x4d8bff), JN_RGB(0xb45cff),
                                        JN_RGB(0xff4f9e)};
    float along = heaviness(mass) * 3;
    int stage = along < 2 ? (int)along : 2;
    return jn_color_lerp(ripening[stage], ripening[stage + 1], along - (float)stage);
}

/// The cube faces where it runs; when idle, it turns to look at the player.
static void turn(jn_scene *scene, JiggleView *view, jn_vec3 velocity, float seconds) {
    jn_vec3 level = {velocity.x, 0, velocity.z};
    jn_vec3 to_player = jn_steer(scene, 0.35f, -1);
    float wanted = view->yaw;
    view->idle_seconds = jn_vec3_length(level) > 0.5f ? 0 : view->idle_seconds + seconds;
    if (view->idle_seconds == 0) wanted = jn_atan2(-level.x, -level.z);
    if (view->idle_seconds > 1.2f || !view->begun) wanted = jn_atan2(-to_player.x, -to_player.z);
    if (!view->begun) view->yaw = wanted;
    float lag = view->idle_seconds > 0 ? 0.2f : 0.06f;
    view->yaw = jn_wrap_angle(view->yaw + ease(0, jn_wrap_angle(wanted - view->yaw), lag, seconds));
}

/// Returns the vertical scale for squash and stretch.
static float wobble(jn_scene *scene, JiggleView *view, jn_vec3 velocity, bool grounded,
                    float seconds) {
    float pace = jn_vec3_length((jn_vec3){velocity.x, 0, velocity.z}) / LIGHT_RUN_SPEED;
    view->stride = jn_wrap_angle(view->stride + pace * seconds * 17);
    float breath = 0.02f * jn_sin(jn_frame_time(scene) * 3);
    float rest = breath + 0.05f * pace * jn_sin(view->stride);
    if (grounded) view->stretch.speed -= view->last_fall_speed * 0.55f;
    view->last_fall_speed = grounded ? 0 : jn_max(-velocity.y, 0);
    float flight = jn_min(jn_abs(velocity.y) * 0.022f, 0.28f);
    step_spring(&view->stretch, grounded ? rest : flight, 320, 11, seconds);
    step_spring(&view->lean, grounded ? -0.1f * pace : 0.012f * velocity.y, 160, 10, seconds);
    return jn_clamp(1 + view->stretch.value, 0.5f, 1.5f);
}

/// A disc on the ground below, which shows where a jump will end.
static void mark_landing(jn_scene *scene, jn_object cube, jn_object marker) {
    jn_vec3 position = jn_frame_position(scene, cube);
    float size = jn_scale(scene, cube).x;
    const uint32_t ground = LAYER_WORLD | LAYER_PROP;
    jn_hit hit = jn_cast_ray(scene, .origin = position, .distance = 30, .mask = ground);
    float opacity = hit.object.id ? jn_clamp(hit.distance - size * 0.6f, 0, 1) : 0;
    jn_vec3 tilt = jn_vec3_cross((jn_vec3){0, 1, 0}, hit.normal);
    jn_restyle(scene, marker, .offset = jn_vec3_along(hit.point, hit.normal, 0.03f),
               .rotation = jn_quat_axis_angle(tilt, jn_acos(hit.normal.y)),
               .scale = {size, 1, size}, .opacity = opacity);
}

static void jiggle_present(jn_scene *scene, jn_object self, const Jiggle *jiggle) {
    JiggleView *view = jn_view(scene, JiggleView);
    const Director *director = director_of(scene);
    float seconds = jn_paused(scene) ? 0 : jn_frame_seconds(scene);
    jn_vec3 velocity = jn_velocity(scene, self);
    float size = jn_scale(scene, self).y;
    if (!view->begun) view->size.value = size;
    turn(scene, view, velocity, seconds);
    view->begun = true;

    step_spring(&view->size, size, 260, 9, seconds);
    float swell = view->size.value / size;
    float stretch = wobble(scene, view, velocity, jn_grounded(scene, self), seconds);
    bool calm = is_calm(scene);
    if (calm) swell = stretch = 1;
    float width = swell / jn_sqrt(stretch); // Jelly keeps its volume.
    float hop =
        jn_abs(jn_sin((float)director->progress.ticks_since_finish * 0.11f)) * (calm ? 0 : 0.7f);
    bool flashing = calm ? director->movement.safe > 0 : director->movement.safe / 5 % 2 == 1;
    jn_restyle(scene, self, .scale = {width, swell * stretch, width},
               .offset.y = (swell * stretch - 1) * size / 2 + hop,
               .rotation = jn_quat_euler(view->yaw, calm ? 0 : view->lean.value, 0),
               .tint = {1, 1, 1}, .tint_amount = flashing ? 0.65f : 0);

    bool shut = director->movement.stunned || fmodf(jn_frame_time(scene), 3.7f) > 3.58f;
    for (int i = 0; i < 2; i++)
        jn_restyle(scene, jiggle->eyes[i], .scale.y = shut ? 0.15f : 1);
    mark_landing(scene, self, jiggle->marker);
}
JN_COMPONENT(Jiggle, .present = jiggle_present, .needs = {&jn_character_component});

static jn_object add_feature(jn_scene *scene, jn_object parent, jn_vec3 position, jn_vec3 scale,
                             jn_color color) {
    jn_object feature = jn_spawn(scene, .parent = parent, .position = position, .scale = scale);
    jn_add(scene, feature, jn_mesh, .shape = JN_SPHERE, .color = color, .roughness = 0.25f,
           .glow = 0.3f, .casts_shadow = false);
    return feature;
}

void add_cube_visuals(jn_scene *scene, jn_object cube) {
    const jn_color ink = JN_RGB(0x1b1640);
    const jn_color white = {1, 1, 1};
    jn_add(scene, cube, jn_mesh, .rounding = 0.2f, .opacity = 0.8f, .roughness = 0.12f,
           .glow = 0.22f, .jelly = true, .color = cube_color(BASE_MASS));
    jn_object marker = jn_spawn(scene, .name = "landing marker");
    jn_add(scene, marker, jn_mesh, .shape = JN_CYLINDER, .radius = 0.42f, .height = 0.01f,
           .color = ink, .opacity = 0.4f, .roughness = 1, .casts_shadow = false);
    Jiggle *jiggle = jn_add(scene, cube, Jiggle, .marker = marker);

    for (int i = 0; i < 2; i++) {
        float side = i ? 1.0f : -1.0f;
        jiggle->eyes[i] = add_feature(scene, cube, (jn_vec3){side * 0.19f, 0.08f, -0.5f},
                                      (jn_vec3){0.16f, 0.23f, 0.09f}, ink);
        add_feature(scene, jiggle->eyes[i], (jn_vec3){-0.16f, 0.2f, -0.4f},
                    (jn_vec3){0.38f, 0.28f, 0.4f}, white);
    }
    add_feature(scene, cube, (jn_vec3){0, -0.12f, -0.5f}, (jn_vec3){0.15f, 0.08f, 0.05f}, ink);
    // Bubbles, which show that the cube is translucent.
    add_feature(scene, cube, (jn_vec3){0.22f, -0.2f, 0.2f}, (jn_vec3){0.15f, 0.15f, 0.15f}, white);
    add_feature(scene, cube, (jn_vec3){-0.24f, 0.16f, 0.24f}, (jn_vec3){0.1f, 0.1f, 0.1f}, white);
}
