#include "sim/world/check.h"
#include "view/stage/stage.h"

JN_DESCRIBE_ENUM_(jn_quality, JN_QUALITY_AUTO, JN_QUALITY_LOW, JN_QUALITY_HIGH);

void jn_set_quality(jn_scene *scene, jn_quality quality) {
    if (jn_begin_presenting(scene, "jn_set_quality") &&
        jn_check_choice(scene, "quality", (int)quality, JN_TYPE(jn_quality))) {
        jn_stage_of(scene)->world.quality = quality;
    }
}

void jn_begin_world(jn_world_stage *world) {
    world->instances.count = 0;
    world->changes.count = 0;
    world->views.count = 0;
    world->lamps.count = 0;
    world->materials.count = 0;
    world->posed_parts.count = 0;
    world->part_runs.count = 0;
    world->morphs.count = 0;
    jn_map_clear(&world->material_by_digest);
    jn_map_clear(&world->run_by_owner);
    jn_map_clear(&world->first_morph_by_object);
    jn_map_clear(&world->last_morph_by_object);
    jn_map_clear(&world->outline_by_object);
    world->rows.count = 0;
    world->lines.count = 0;
    world->sprites.count = 0;
    world->billboards.count = 0;
    world->texts.count = 0;
    world->outline_looks.count = 0;
}

void jn_clear_world_effects(jn_world_stage *world) {
    world->particles.count = 0;
    world->decals.count = 0;
    world->trail_pieces.count = 0;
}

static bool add_billboards(jn_scene *scene) {
    const jn_effect_steps *steps = &jn_stage_of(scene)->world.steps;
    if (steps->trails && !steps->trails(scene)) return false;
    if (steps->particles && !steps->particles(scene)) return false;
    return !steps->texts || steps->texts(scene);
}

static bool place_everything(jn_scene *scene, bool prepares) {
    jn_stage *stage = jn_stage_of(scene);
    if (!add_billboards(scene) || !jn_place_views(scene)) return false;
    if (prepares) {
        jn_render_view *upcoming = jn_scratch(stage, sizeof *upcoming);
        if (!upcoming || !jn_gather_everything(scene, upcoming)) return false;
        stage->frame.upcoming = upcoming;
    }
    size_t lines =
        (stage->world.rows.count + JN_RENDER_ROWS_PER_LINE - 1) / JN_RENDER_ROWS_PER_LINE;
    return JN_RESIZE(&stage->world.rows, lines * JN_RENDER_ROWS_PER_LINE);
}

void jn_place_world(jn_scene *scene, bool prepares) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    jn_frame *frame = &jn_stage_of(scene)->frame;
    frame->quality = world->quality;
    jn_place_lights(scene);
    if (!place_everything(scene, prepares)) {
        // Packing stopped half way, so no region can be sure of where it is.
        jn_mark_all_dirty(world);
        jn_fail_memory(scene);
        return;
    }
    frame->has_lamps = world->lamps.count > 0;
    frame->views = world->views.items;
    frame->view_count = world->views.count;
    frame->instances = world->instances.items;
    frame->instance_count = world->instances.count;
    frame->changes = world->changes.items;
    frame->change_count = world->changes.count;
    frame->rows = world->rows.items;
    frame->row_count = world->rows.count;
    frame->sprites = world->sprites.items;
    frame->sprite_count = world->sprites.count;
    frame->lines = world->lines.items;
    frame->line_count = world->lines.count;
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
        &world->groups.any,        &world->group_table.any, &world->regions.any,
        &world->translucents.any,  &world->materials.any,   &world->posed_parts.any,
        &world->morphs.any,        &world->part_runs.any,   &world->instances.any,
        &world->changes.any,       &world->views.any,       &world->rows.any,
        &world->lines.any,         &world->sprites.any,     &world->billboards.any,
        &world->particles.any,     &world->lamps.any,       &world->texts.any,
        &world->outline_looks.any, &world->outlines.any,    &world->decals.any,
        &world->trail_pieces.any,
    };
    for (size_t i = 0; i < JN_LENGTH(arrays); i++)
        jn_array_free(arrays[i]);
    jn_map_free(&world->material_by_digest);
    jn_map_free(&world->run_by_owner);
    jn_map_free(&world->outline_by_object);
    jn_map_free(&world->first_morph_by_object);
    jn_map_free(&world->last_morph_by_object);
    jn_free_pose_blender(&world->blender);
    for (int i = 0; i < JN_PRIMITIVE_COUNT; i++)
        jn_free_mesh(&world->primitives[i]);
}
