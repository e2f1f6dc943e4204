/// Keeps the decals that ticks have left, and puts those in view into a frame.
#include "sim/effects/kinds.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

typedef struct jn_decal {
    jn_decal_request request;
    uint64_t key;
} jn_decal;

/// The share of its life over which a decal fades.
static const float FADING_SHARE = 0.25f;

/// 0 once it has gone.
static float strength_of(const jn_scene *scene, const jn_decal *decal, float now) {
    const jn_decal_desc *desc = &decal->request.desc;
    if (desc->object.id && !jn_living(&scene->sim, desc->object)) return 0;
    if (desc->lifetime == 0) return desc->opacity;
    float left = 1 - (now - decal->request.time) / desc->lifetime;
    return desc->opacity * jn_clamp(left / FADING_SHARE, 0, 1);
}

static void drop_gone(const jn_scene *scene, float now) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->decals.count; i++) {
        if (strength_of(scene, &world->decals.items[i], now) == 0) continue;
        if (kept < i) world->decals.items[kept] = world->decals.items[i];
        kept++;
    }
    world->decals.count = kept;
}

static jn_render_sprite sprite_of(const jn_scene *scene, const jn_decal *decal, float now) {
    const jn_decal_desc *desc = &decal->request.desc;
    jn_transform pose = decal->request.pose;
    if (desc->object.id) {
        jn_transform parent =
            jn_appearance_of(scene, jn_living(&scene->sim, desc->object)).transform;
        parent.scale = (jn_vec3){1, 1, 1};
        pose = jn_compose(&parent, &pose);
    }
    return (jn_render_sprite){
        .position = pose.position,
        .top_right = jn_quat_rotate(pose.rotation, (jn_vec3){pose.scale.x, 0, 0}),
        .up = jn_quat_rotate(pose.rotation, (jn_vec3){0, pose.scale.y, 0}),
        .bottom_right = jn_quat_rotate(pose.rotation, (jn_vec3){0, 0, pose.scale.z}),
        .color = desc->color,
        .opacity = strength_of(scene, decal, now),
        .glow = desc->glow,
    };
}

static bool place_decals(jn_scene *scene, jn_render_view *view) {
    jn_stage *stage = jn_stage_of(scene);
    jn_world_stage *world = &stage->world;
    drop_gone(scene, stage->frame.time);
    stage->frame.techniques.decals = &jn_decal_technique;
    if (!jn_begin_batches(scene, &view->decals, world->decals.count)) return false;
    for (uint32_t i = 0; i < world->decals.count; i++) {
        const jn_decal *decal = &world->decals.items[i];
        const jn_decal_desc *desc = &decal->request.desc;
        const jn_image *image = jn_image_of(&scene->sim, desc->image);
        jn_render_sprite sprite = sprite_of(scene, decal, stage->frame.time);
        float radius = jn_vec3_length(decal->request.pose.scale);
        if ((desc->image.id && !image) || !jn_shows_layers(&world->culling, desc->view_layers) ||
            !jn_in_view(&world->culling.view, sprite.position, radius)) {
            continue;
        }
        jn_render_batch one = {.first = world->sprites.count, .count = 1, .paint.image = image};
        jn_add_batch(&view->decals, one);
        if (!JN_PUSH(&world->sprites, sprite)) return false;
    }
    return true;
}

static void leave(jn_scene *scene, const jn_effect *effect, const void *data) {
    const jn_decal_request *request = data;
    if (request->switches != scene->sim.switches) return;
    jn_world_stage *world = &jn_stage_of(scene)->world;
    if (world->decals.count == JN_MAX_DECALS) {
        // The oldest go in a bunch, so that each further decal need not move all the rest.
        const uint32_t bunch = JN_MAX_DECALS / 64;
        drop_gone(scene, request->time);
        if (world->decals.count > JN_MAX_DECALS - bunch) JN_DROP_FIRST(&world->decals, bunch);
    }
    world->steps.decals = place_decals;
    if (!JN_PUSH(&world->decals, (jn_decal){*request, effect->key})) jn_fail_memory(scene);
}

static void cancel(jn_scene *scene, uint64_t key) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    for (uint32_t i = 0; i < world->decals.count; i++) {
        if (world->decals.items[i].key == key) world->decals.items[i].request.desc.opacity = 0;
    }
}

const jn_performer jn_decal_effect = {
    .call = "jn_leave_decal", .is_setting = true, .perform = leave, .cancel = cancel};
