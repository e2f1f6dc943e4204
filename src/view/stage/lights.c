/// Places the frame's sky, sun, shadows and other lights.
#include "view/stage/stage.h"

static const jn_vec3 ahead = {0, 0, -1};

static void place_sky(jn_scene *scene) {
    jn_sky sky = {JN_DEFAULTS(jn_sky)};
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_sky_component);
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (jn_row_is_active(row)) sky = *(const jn_sky *)jn_row_data(row);
    }
    jn_stage_of(scene)->frame.sky = (jn_render_sky){
        .zenith = jn_linear(sky.zenith),
        .horizon = jn_linear(sky.horizon),
        .nadir = jn_linear(sky.nadir),
        .clouds = sky.clouds,
        .fog_distance = sky.fog_distance,
        .lights_scene = true,
    };
}

/// The size changes only in steps, since resizing a shadow map smoothly makes every edge shimmer.
static void place_shadows(jn_stage *stage) {
    const jn_render_camera *camera = &stage->frame.camera;
    float wanted = 2.2f * stage->focus_distance;
    if (camera->orthographic) wanted = 2.5f * jn_max(camera->half_view.x, camera->half_view.y);
    float radius = 42;
    while (radius < wanted)
        radius *= 1.5f;

    jn_vec3 view = jn_quat_rotate(camera->rotation, ahead);
    jn_vec3 focus = jn_vec3_along(camera->position, view, stage->focus_distance);
    jn_vec3 onwards = {view.x, 0, view.z};
    jn_render_sun *sun = &stage->frame.sun;
    sun->sharp_shadows = (jn_render_sphere){jn_vec3_along(focus, onwards, radius / 16), radius / 3};
    sun->shadows = (jn_render_sphere){jn_vec3_along(focus, onwards, radius / 2), radius};
    sun->shadow_reach = 2 * radius;
}

static float remoteness(const jn_frame *frame, const jn_render_light *light) {
    return light->range == 0 ? -1 : jn_vec3_distance(light->position, frame->camera.position);
}

void jn_add_frame_light(jn_frame *frame, const jn_view_volume *view, const jn_render_light *light) {
    if (light->range > 0 && !jn_in_view(view, light->position, light->range)) return;
    if (frame->light_count < JN_RENDER_MAX_LIGHTS) {
        frame->lights[frame->light_count++] = *light;
        return;
    }
    jn_render_light *farthest = &frame->lights[0];
    for (int i = 1; i < JN_RENDER_MAX_LIGHTS; i++) {
        if (remoteness(frame, &frame->lights[i]) > remoteness(frame, farthest)) {
            farthest = &frame->lights[i];
        }
    }
    if (remoteness(frame, light) < remoteness(frame, farthest)) *farthest = *light;
}

static void place_light(jn_stage *stage, const jn_light *light, const jn_appearance *look,
                        bool *has_sun) {
    jn_frame *frame = &stage->frame;
    jn_color color = jn_linear(light->color);
    color = jn_color_lerp((jn_color){0, 0, 0}, color, light->intensity * look->opacity);
    if (light->kind == JN_AMBIENT_LIGHT) {
        jn_color *sum = &frame->sky.ambient;
        *sum = (jn_color){sum->r + color.r, sum->g + color.g, sum->b + color.b};
        frame->sky.lights_scene = false;
        return;
    }
    if (light->kind == JN_DIRECTIONAL_LIGHT && !*has_sun) {
        frame->sun.rotation = look->transform.rotation;
        frame->sun.color = color;
        *has_sun = true;
        return;
    }
    jn_render_light placed = {
        .position = look->transform.position,
        .range = light->kind == JN_DIRECTIONAL_LIGHT ? 0 : light->range,
        .direction = jn_quat_rotate(look->transform.rotation, ahead),
        .color = color,
        .cos_outer = -2,
        .cos_inner = -1,
    };
    if (light->kind == JN_SPOT_LIGHT) {
        placed.cos_outer = jn_cos(light->angle);
        placed.cos_inner = jn_cos(light->angle * (1 - light->softness)) + 1e-4f;
    }
    jn_add_frame_light(frame, &stage->world.view, &placed);
}

void jn_place_lights(jn_scene *scene) {
    jn_frame *frame = &jn_stage_of(scene)->frame;
    jn_stage_of(scene)->world.view = jn_view_volume_of(&frame->camera);
    place_sky(scene);
    place_shadows(jn_stage_of(scene));
    frame->sun.rotation = jn_quat_facing((jn_vec3){-0.5f, -0.8f, -0.4f});
    frame->sun.color = (jn_color){0.95f, 0.87f, 0.74f};

    bool has_sun = false;
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_light_component);
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (!jn_row_is_active(row)) continue;
        jn_appearance look = jn_appearance_of(scene, jn_living(&scene->sim, row->owner));
        place_light(jn_stage_of(scene), jn_row_data(row), &look, &has_sun);
    }
}
