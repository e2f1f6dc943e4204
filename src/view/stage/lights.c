/// Places the frame's sky, sun and lamps.
#include "sim/world/check.h"
#include "view/stage/stage.h"

static const jn_vec3 ahead = {0, 0, -1};

static void place_sky(jn_scene *scene) {
    jn_sky sky = {JN_DEFAULTS(jn_sky)};
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_sky_component);
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (jn_row_is_active(row)) sky = *(const jn_sky *)jn_row_data(row);
    }
    jn_render_sky *placed = &jn_stage_of(scene)->frame.sky; // It may have a panorama already.
    placed->zenith = jn_linear(sky.zenith);
    placed->horizon = jn_linear(sky.horizon);
    placed->nadir = jn_linear(sky.nadir);
    placed->clouds = sky.clouds;
    placed->fog_distance = sky.fog_distance;
    if (!placed->panorama) placed->light = 1 + sky.light_boost;
    placed->lights_scene = true;
}

static float remoteness(const jn_render_view *view, const jn_render_light *light) {
    return light->range == 0 ? -1 : jn_vec3_distance(light->position, view->camera.position);
}

/// Offers the light one of the view's places from `first` up to `end`.
static void keep_nearest(jn_render_view *view, uint32_t first, uint32_t end,
                         const jn_render_light *light) {
    if (view->light_count < end) {
        view->lights[view->light_count++] = *light;
        return;
    }
    jn_render_light *farthest = &view->lights[first];
    for (uint32_t i = first + 1; i < end; i++) {
        if (remoteness(view, &view->lights[i]) > remoteness(view, farthest))
            farthest = &view->lights[i];
    }
    if (remoteness(view, light) < remoteness(view, farthest)) *farthest = *light;
}

static bool has_shadow_map(const jn_render_view *view, const jn_render_light *light) {
    for (uint32_t i = 0; i < view->spot_shadow_count; i++) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): it is a copy, or another.
        if (memcmp(&view->lights[i], light, sizeof *light) == 0) return true;
    }
    return false;
}

static bool lights_view(const jn_world_stage *world, const jn_render_light *light) {
    return light->range == 0 || jn_in_view(&world->culling.view, light->position, light->range);
}

void jn_pick_lights(const jn_world_stage *world, jn_render_view *view) {
    for (uint32_t i = 0; i < world->lamps.count; i++) {
        const jn_lamp *lamp = &world->lamps.items[i];
        if (lamp->casts_shadow && lights_view(world, &lamp->light))
            keep_nearest(view, 0, JN_RENDER_MAX_SPOT_SHADOWS, &lamp->light);
    }
    view->spot_shadow_count = view->light_count;
    for (uint32_t i = 0; i < world->lamps.count; i++) {
        const jn_lamp *lamp = &world->lamps.items[i];
        if (lamp->casts_shadow && has_shadow_map(view, &lamp->light)) continue;
        if (lights_view(world, &lamp->light))
            keep_nearest(view, view->spot_shadow_count, JN_RENDER_MAX_LIGHTS, &lamp->light);
    }
}

static void place_light(jn_scene *scene, const jn_light *light, const jn_appearance *look,
                        bool *has_sun) {
    jn_frame *frame = &jn_stage_of(scene)->frame;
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
    jn_lamp lamp = {placed, light->casts_shadow && light->kind == JN_SPOT_LIGHT};
    frame->has_spot_shadows |= lamp.casts_shadow;
    if (!JN_PUSH(&jn_stage_of(scene)->world.lamps, lamp)) jn_fail_memory(scene);
}

void jn_place_lights(jn_scene *scene) {
    jn_frame *frame = &jn_stage_of(scene)->frame;
    place_sky(scene);
    frame->sun.rotation = jn_quat_facing((jn_vec3){-0.5f, -0.8f, -0.4f});
    frame->sun.color = (jn_color){0.95f, 0.87f, 0.74f};

    bool has_sun = false;
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_light_component);
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (!jn_row_is_active(row)) continue;
        jn_appearance look = jn_appearance_of(scene, jn_living(&scene->sim, row->owner));
        place_light(scene, jn_row_data(row), &look, &has_sun);
    }
}
