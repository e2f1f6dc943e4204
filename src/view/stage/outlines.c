/// Finds, among a view's instances, those of the objects that `present` has outlined.
#include "sim/world/check.h"
#include "view/stage/stage.h"

static const float WIDEST_OUTLINE = 16;

jn_outline_desc jn_outline_defaults(void) {
    return (jn_outline_desc){JN_OUTLINE_DEFAULTS};
}

static bool add_outline(jn_world_stage *world, jn_render_outline outline) {
    jn_render_outline *end = world->outlines.items + world->outlines.count;
    if (world->outlines.count > 0) {
        jn_render_outline *last = end - 1;
        bool follows = last->batch.first + last->batch.count == outline.batch.first &&
                       last->batch.geometry == outline.batch.geometry &&
                       last->batch.material == outline.batch.material &&
                       last->batch.mirrored == outline.batch.mirrored;
        bool looks_alike = last->width == outline.width && last->on_top == outline.on_top &&
                           last->color.r == outline.color.r && last->color.g == outline.color.g &&
                           last->color.b == outline.color.b;
        if (follows && looks_alike) {
            last->batch.count++;
            return true;
        }
    }
    return JN_PUSH(&world->outlines, outline);
}

static bool find_outlined(jn_stage *stage, jn_render_batches batches) {
    jn_world_stage *world = &stage->world;
    for (uint32_t i = 0; i < batches.count; i++) {
        jn_render_batch one = batches.items[i];
        uint32_t end = one.first + one.count;
        for (one.count = 1; one.first < end; one.first++) {
            uint32_t object_id = world->instances.items[one.first].object_id;
            uint32_t found = jn_map_get(&world->outline_by_object, object_id);
            if (!found) continue;
            const jn_outline_desc *look = &world->outline_looks.items[found - 1];
            jn_render_outline outline = {one, look->color, look->width * jn_hud_scale(stage),
                                         look->on_top};
            if (!add_outline(world, outline)) return false;
        }
    }
    return true;
}

static bool place_outlines(jn_scene *scene, jn_render_view *view) {
    jn_stage *stage = jn_stage_of(scene);
    jn_world_stage *world = &stage->world;
    if (world->outline_looks.count == 0) return true;
    world->outlines.count = 0;
    if (!JN_MAKE_ROOM(&world->outlines) || !find_outlined(stage, view->opaque) ||
        !find_outlined(stage, view->transparent)) {
        return false;
    }
    size_t size = world->outlines.count * sizeof *world->outlines.items;
    void *kept = jn_scratch(stage, size + 1);
    if (!kept) return false;
    view->outlines = memcpy(kept, world->outlines.items, size);
    view->outline_count = world->outlines.count;
    stage->frame.techniques.outlines = &jn_outline_technique;
    return true;
}

void jn_draw_outline_with(jn_scene *scene, jn_object object, const jn_outline_desc *desc) {
    if (!jn_begin_presenting(scene, "jn_draw_outline")) return;
    const jn_object_data *root = jn_begin_object_read(scene, "jn_draw_outline", object);
    if (!root || !jn_check_defaults(scene, desc->defaults_, "jn_outline_defaults") ||
        !jn_check_color(scene, "color", desc->color) ||
        !jn_check_range(scene, "width", desc->width, 0, WIDEST_OUTLINE) || desc->width == 0) {
        return;
    }
    jn_world_stage *world = &jn_stage_of(scene)->world;
    world->steps.outlines = place_outlines;
    bool kept = JN_PUSH(&world->outline_looks, *desc);
    for (const jn_object_data *next = root; kept && next;
         next = jn_next_descendant(&scene->sim, root, next)) {
        kept = jn_map_set(&world->outline_by_object, next->handle.id, world->outline_looks.count);
    }
    if (!kept) jn_fail_memory(scene);
}
