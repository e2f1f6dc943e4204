#include "sim/world/check.h"
#include "view/stage/stage.h"

JN_DESCRIBE_ENUM_(jn_quality, JN_QUALITY_AUTO, JN_QUALITY_LOW, JN_QUALITY_HIGH);

void jn_set_quality(jn_scene *scene, jn_quality quality) {
    if (jn_begin_presenting(scene, "jn_set_quality") &&
        jn_check_choice(scene, "quality", (int)quality, JN_TYPE(jn_quality))) {
        jn_stage_of(scene)->world.quality = quality;
    }
}

jn_line_desc jn_line_defaults(void) {
    return (jn_line_desc){JN_LINE_DEFAULTS};
}

void jn_draw_line_with(jn_scene *scene, const jn_line_desc *desc) {
    if (!jn_begin_presenting(scene, "jn_draw_line") ||
        !jn_check_defaults(scene, desc->defaults_, "jn_line_defaults") ||
        !jn_check_vec3(scene, "from", desc->from, JN_MAX_FORCE) ||
        !jn_check_vec3(scene, "to", desc->to, JN_MAX_FORCE) ||
        !jn_check_color(scene, "color", desc->color) ||
        !jn_check_range(scene, "opacity", desc->opacity, 0, 1) ||
        !jn_check_range(scene, "width", desc->width, 0, 1000)) {
        return;
    }
    jn_render_line line = {
        .from = desc->from,
        .to = desc->to,
        .width = desc->width * jn_hud_scale(jn_stage_of(scene)),
        .on_top = desc->on_top ? 1.0f : 0.0f,
        .color = desc->color,
        .opacity = desc->opacity,
    };
    if (!JN_PUSH(&jn_stage_of(scene)->world.lines, line)) jn_fail_memory(scene);
}

void jn_begin_world(jn_world_stage *world) {
    world->group_count = 0;
    world->group_table.count = 0;
    world->translucents.count = 0;
    world->materials.count = 0;
    world->posed_parts.count = 0;
    world->resting_models.count = 0;
    world->morphs.count = 0;
    jn_map_clear(&world->material_by_digest);
    jn_map_clear(&world->resting_by_model);
    jn_map_clear(&world->first_morph_by_object);
    jn_map_clear(&world->last_morph_by_object);
    world->batches.count = 0;
    world->rows.count = 0;
    world->lines.count = 0;
    world->sprites.count = 0;
    world->sprite_runs.count = 0;
}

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

static bool place_everything(jn_scene *scene) {
    jn_stage *stage = jn_stage_of(scene);
    if (!jn_place_meshes(scene)) return false;
    if (!place_components(scene)) return false;
    if (!jn_finish_batches(&stage->world, &stage->frame)) return false;
    if (!stage->world.place_particles) return true;
    return stage->world.place_particles(scene);
}

void jn_place_world(jn_scene *scene) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    jn_frame *frame = &jn_stage_of(scene)->frame;
    world->sun = frame->sun;
    world->towards_sun = jn_quat_rotate(frame->sun.rotation, (jn_vec3){0, 0, 1});
    frame->quality = world->quality;
    frame->lines = world->lines.items;
    frame->line_count = world->lines.count;
    if (!place_everything(scene)) jn_fail_memory(scene);
}

void jn_free_world(jn_world_stage *world) {
    for (uint32_t i = 0; i < world->regions.count; i++) {
        JN_FREE(&world->regions.items[i].meshes);
        JN_FREE(&world->regions.items[i].instances);
    }
    for (uint32_t i = 0; i < world->groups.count; i++) {
        for (int role = 0; role < JN_ROLE_COUNT; role++) {
            JN_FREE(&world->groups.items[i].instances[role].singles);
            JN_FREE(&world->groups.items[i].instances[role].regions);
        }
    }
    jn_array *const arrays[] = {
        &world->groups.any,       &world->group_table.any,    &world->regions.any,
        &world->translucents.any, &world->materials.any,      &world->posed_parts.any,
        &world->morphs.any,       &world->resting_models.any, &world->instances.any,
        &world->changes.any,      &world->batches.any,        &world->rows.any,
        &world->lines.any,        &world->sprites.any,        &world->sprite_runs.any,
        &world->particles.any,
    };
    for (size_t i = 0; i < JN_LENGTH(arrays); i++)
        jn_array_free(arrays[i]);
    jn_map_free(&world->material_by_digest);
    jn_map_free(&world->resting_by_model);
    jn_map_free(&world->first_morph_by_object);
    jn_map_free(&world->last_morph_by_object);
    jn_free_pose_blender(&world->blender);
    for (int i = 0; i < JN_PRIMITIVE_COUNT; i++)
        jn_free_mesh(&world->primitives[i]);
}
