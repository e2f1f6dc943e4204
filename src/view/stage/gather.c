/// Fills in one view: culls the scene for its camera, and again for each spot light's shadow.
#include "view/stage/stage.h"

#include <math.h>

/// A wider spot's shadow map covers only the middle of its cone.
static const float WIDEST_SHADOW_COSINE = 0.25f;
/// A spot's shadows start at this share of its range, which 16 bits of depth can resolve.
static const float SPOT_NEAR_SHARE = 1.0f / 64;

static bool place_components(jn_scene *scene) {
    for (uint32_t i = 0; i < scene->sim.pools.count; i++) {
        const jn_pool *pool = scene->sim.pools.items[i];
        const jn_presenter *presenter = jn_presenter_of(pool);
        if (!presenter || !presenter->place) continue;
        for (uint32_t index = 0; index < pool->rows.count; index++) {
            const jn_row *row = jn_row_at(pool, index);
            if (!jn_row_is_active(row)) continue;
            const jn_object_data *object = jn_object_at(&scene->sim, jn_slot_in(row->owner.slot_));
            if (!presenter->place(scene, object, jn_row_data(row))) return false;
        }
    }
    return true;
}

/// Sorts what passes the world's `culling` into groups, in place of any that were there.
static bool cull(jn_scene *scene) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    world->group_count = 0;
    world->group_table.count = 0;
    world->translucents.count = 0;
    world->culling.seen = (jn_depth_range){INFINITY, 0};
    return jn_place_meshes(scene) && place_components(scene);
}

static bool list_casters(jn_scene *scene, jn_render_shadow *shadow, int cascade) {
    return jn_list_roles(scene, &shadow->casters, JN_FIRST_SEEN_ROLE - 1 - cascade,
                         JN_FIRST_SEEN_ROLE + cascade);
}

static bool list_meshes(jn_scene *scene, jn_render_view *view) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    if (!jn_pack_instances(world, jn_stage_of(scene)->frame_number) ||
        !jn_list_roles(scene, &view->opaque, JN_FIRST_SEEN_ROLE, JN_ROLE_COUNT - 1) ||
        !jn_begin_batches(scene, &view->transparent, world->translucents.count)) {
        return false;
    }
    for (uint32_t i = 0; i < world->translucents.count; i++)
        jn_add_batch(&view->transparent, jn_translucent_batch(world, i));
    for (uint32_t i = 0; i < view->cascade_count; i++) {
        if (!list_casters(scene, &view->cascades[i], (int)i)) return false;
    }
    // The last cascade has the casters of all.
    if (view->cascade_count > 0 && view->cascades[view->cascade_count - 1].casters.count == 0)
        view->cascade_count = 0;
    return true;
}

static bool gather_spot_shadow(jn_scene *scene, const jn_render_light *light,
                               jn_render_shadow *shadow) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    float cosine = jn_clamp(light->cos_outer, WIDEST_SHADOW_COSINE, 0.9999f);
    float half = sqrtf(1 - cosine * cosine) / cosine;
    shadow->camera = (jn_render_camera){
        .position = light->position,
        .rotation = jn_quat_facing(light->direction),
        .half_view = {half, half},
        .near_clip = light->range * SPOT_NEAR_SHARE,
        .far_clip = light->range,
    };
    world->culling.view = jn_view_volume_of(&shadow->camera);
    world->culling.is_spot = true;
    return cull(scene) && jn_pack_instances(world, jn_stage_of(scene)->frame_number) &&
           list_casters(scene, shadow, 0);
}

static bool add_effects(jn_scene *scene, jn_render_view *view) {
    const jn_effect_steps *steps = &jn_stage_of(scene)->world.steps;
    if (steps->decals && !steps->decals(scene, view)) return false;
    if (steps->outlines && !steps->outlines(scene, view)) return false;
    return !steps->billboards || steps->billboards(scene, view);
}

bool jn_gather_view(jn_scene *scene, jn_render_view *view, uint32_t layers,
                    jn_depth_range *shadows) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    jn_quat sun = jn_stage_of(scene)->frame.sun.rotation;
    world->culling = (jn_culling){.view = jn_view_volume_of(&view->camera), .layers = layers};
    jn_fit_cascades(&world->culling, view, sun, *shadows);
    if (!cull(scene)) return false;

    // Culling needs the cascades, which in turn fit what it finds. Mostly the last frame's will do.
    jn_depth_range wanted = jn_shadow_range(&world->culling, *shadows);
    if (wanted.nearest != shadows->nearest || wanted.farthest != shadows->farthest) {
        *shadows = wanted;
        jn_fit_cascades(&world->culling, view, sun, wanted);
        if (!cull(scene)) return false;
    }
    if (!list_meshes(scene, view) || !add_effects(scene, view)) return false;

    jn_pick_lights(world, view);
    for (uint32_t i = 0; i < view->spot_shadow_count; i++) {
        if (!gather_spot_shadow(scene, &view->lights[i], &view->spot_shadows[i])) return false;
    }
    return true;
}

bool jn_gather_everything(jn_scene *scene, jn_render_view *view) {
    // With no axes, every point is in the middle of the view and of its cascade.
    jn_stage_of(scene)->world.culling = (jn_culling){.layers = UINT32_MAX, .cascade_count = 1};
    *view = (jn_render_view){.cascade_count = 1};
    return cull(scene) && list_meshes(scene, view);
}
