#include "viewer.h"

#include <stdio.h>

/// Every model is scaled to this diagonal, at which shadows are sharp.
static const float shown_size = 8;
static const float first_distance = 10.5f;

JN_STRUCT(Turntable, (jn_object, model), (int32_t, clip));

static void play(jn_scene *scene, const Turntable *turntable) {
    char number[16] = "";
    if (turntable->clip != REST_POSE) snprintf(number, sizeof number, "%d", turntable->clip);
    jn_play_clip(scene, turntable->model, .clip = number);
}

static void turntable_update(jn_scene *scene, jn_object self, Turntable *turntable) {
    jn_camera camera = *jn_get(scene, self, jn_camera);
    camera.yaw = jn_wrap_angle(camera.yaw - 0.06f * jn_axis(scene, "turn"));
    camera.pitch = jn_clamp(camera.pitch + 0.06f * jn_axis(scene, "tilt"), -1.5f, 1.5f);
    camera.distance = jn_clamp(camera.distance * jn_exp(-0.1f * jn_axis(scene, "zoom")), 1, 60);
    jn_set(scene, self, jn_camera, &camera);

    int step = jn_pressed(scene, "next") - jn_pressed(scene, "previous");
    if (step == 0) return;
    int32_t choices = (int32_t)viewer_settings.clip_count + 1;
    turntable->clip = (turntable->clip + 1 + step + choices) % choices - 1;
    play(scene, turntable);
}

static void turntable_present(jn_scene *scene, jn_object self, const Turntable *turntable) {
    (void)self;
    if (viewer_settings.still) return;
    jn_vec3 size = jn_vec3_sub(viewer_settings.max, viewer_settings.min);
    jn_draw_text(scene, .position = {20, 16}, .size = 24,
                 .text = jn_format(
                     scene, "%s\n%u triangles, %.3g x %.3g x %.3g\nDrag to turn, scroll to zoom",
                     viewer_settings.path, viewer_settings.triangles, size.x, size.y, size.z));
    if (viewer_settings.clip_count == 0) return;
    const char *name = "Rest pose";
    if (turntable->clip != REST_POSE) {
        const ViewerClip *clip = &viewer_settings.clips[turntable->clip];
        name = jn_format(scene, "%d: %s (%.2f s)", turntable->clip, clip->name, clip->duration);
    }
    jn_draw_text(scene, .text = name, .anchor = JN_BOTTOM, .position = {0, -36});
}

JN_COMPONENT(Turntable, .update = turntable_update, .present = turntable_present);

static void setup(jn_scene *scene) {
    jn_vec3 size = jn_vec3_sub(viewer_settings.max, viewer_settings.min);
    jn_vec3 center = jn_vec3_along(viewer_settings.min, size, 0.5f);
    float diagonal = jn_vec3_length(size);
    float scale = diagonal > 0 ? jn_clamp(shown_size / diagonal, 1e-4f, 1e4f) : 1;
    jn_object model = jn_spawn(scene, .name = "model", .position = jn_vec3_scale(center, -scale),
                               .scale = {scale, scale, scale});
    jn_add(scene, model, jn_model, .asset = jn_load(scene, viewer_settings.path));
    jn_wait_for_loads(scene);

    // One triangle, so that from below there is no floor.
    const jn_vec3 ground[] = {{-600, 0, 350}, {600, 0, 350}, {0, 0, -700}};
    jn_object floor =
        jn_spawn(scene, .position = {0, (viewer_settings.lowest - center.y) * scale - 0.01f, 0});
    jn_add(scene, floor, jn_mesh, .shape = JN_TRIANGLES,
           .geometry = jn_create_geometry(scene, .positions = ground, .vertex_count = 3),
           .color = JN_RGB(0x9aa3ad), .roughness = 0.9f, .casts_shadow = false);
    jn_add(scene, floor, jn_sky, .zenith = JN_RGB(0x9db4d0), .horizon = JN_RGB(0xdfe5ec),
           .nadir = JN_RGB(0xb9c0c8), .clouds = 0, .fog_distance = 400);

    jn_object camera = jn_spawn(scene, .name = "camera");
    jn_add(scene, camera, jn_camera, .target = jn_spawn(scene), .distance = first_distance,
           .yaw = viewer_settings.yaw, .pitch = viewer_settings.pitch);
    play(scene, jn_add(scene, camera, Turntable, .model = model, .clip = viewer_settings.clip));
    jn_animator animator = *jn_get(scene, model, jn_animator);
    animator.time = viewer_settings.time;
    animator.loop = !viewer_settings.still;
    jn_set(scene, model, jn_animator, &animator);
}

JN_GAME(viewer, .title = "Jounce model viewer", .setup = setup,
        .actions = JN_ACTIONS({.name = "turn",
                               .controls = {JN_MOUSE_DRAG_X, JN_KEY_D, JN_PAD_RIGHT_X},
                               .negative = {JN_KEY_A}},
                              {.name = "tilt",
                               .controls = {JN_MOUSE_DRAG_Y, JN_KEY_W, JN_PAD_RIGHT_Y},
                               .negative = {JN_KEY_S}},
                              {.name = "zoom", .controls = {JN_MOUSE_WHEEL}},
                              {.name = "next", .controls = {JN_KEY_PAGE_DOWN, JN_PAD_RIGHT_BUMPER}},
                              {.name = "previous",
                               .controls = {JN_KEY_PAGE_UP, JN_PAD_LEFT_BUMPER}}));
