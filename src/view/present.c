/// The making of one frame.
#include "view/stage/stage.h"

#include "sim/world/check.h"

#include <stdlib.h>

bool jn_begin_presenting(jn_scene *scene, const char *call) {
    jn_begin_call(scene, call);
    if (scene->phase == JN_PHASE_PRESENT) return true;
    return jn_fail(scene, JN_ERR_WRONG_PHASE,
                   "only present may call this, since ticks must not depend on frames");
}

float jn_frame_seconds(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_frame_seconds") ? scene->stage->seconds : 0;
}

float jn_frame_time(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_frame_time") ? scene->stage->frame.time : 0;
}

void *jn_view_data(jn_scene *scene, size_t size) {
    jn_pool *pool = scene->stage->pool;
    if (!jn_begin_presenting(scene, "jn_view") || !pool) return NULL;
    if (pool->view_size == 0) pool->view_size = (uint32_t)size;
    if (pool->view_size != size) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "%s has used another type as its view",
                pool->desc.type->name);
        return NULL;
    }
    if (!jn_array_resize(&pool->views, size, pool->rows.count)) {
        jn_fail_memory(scene);
        return NULL;
    }
    return (char *)pool->views.items + scene->stage->row * size;
}

static void run_presents(jn_scene *scene) {
    jn_stage *stage = scene->stage;
    for (uint32_t i = 0; i < scene->sim.pool_count; i++) {
        jn_pool *pool = scene->sim.pools[i];
        if (!pool->desc.present) continue;
        stage->pool = pool;
        for (stage->row = 0; stage->row < pool->rows.count; stage->row++) {
            const jn_row *row = jn_row_at(pool, stage->row);
            if (!jn_row_is_active(row)) continue;
            pool->desc.present(scene, row->owner, jn_row_data(row));
            if (stage->loans.count) jn_recall_loans(scene, pool->desc.type->name);
        }
    }
    stage->pool = NULL;
}

static void begin_frame(jn_scene *scene, const jn_frame_request *request) {
    jn_stage *stage = scene->stage;
    stage->frame_number++;
    stage->seconds = request->seconds;
    stage->blend = request->blend;
    stage->scratch_block = 0;
    for (uint32_t i = 0; i < stage->scratch.count; i++)
        stage->scratch.items[i].count = 0;
    jn_begin_world(&stage->world);

    bool running = scene->sim.clock > 0 && !scene->sim.paused;
    double ticks = scene->sim.clock - (running ? 1.0 - request->blend : 0);
    stage->frame = (jn_frame){
        .number = stage->frame_number,
        .width = request->width > 0 ? request->width : 1,
        .height = request->height > 0 ? request->height : 1,
        .time = (float)(ticks / JN_TICKS_PER_SECOND),
    };
}

const jn_frame *jn_present(jn_scene *scene, const jn_frame_request *request) {
    jn_stage *stage = scene->stage;
    jn_frame *frame = &stage->frame;
    scene->phase = JN_PHASE_PRESENT;
    begin_frame(scene, request);
    jn_begin_hud(scene);
    run_presents(scene);
    jn_complete_hud(scene);
    if (request->draw_over) request->draw_over(scene, request->context);

    jn_begin_call(scene, "present");
    jn_place_camera(scene);
    jn_place_lights(scene);
    jn_place_world(scene);
    frame->hud = jn_pack_hud(scene);
    scene->phase = JN_PHASE_IDLE;
    return frame;
}

void jn_reset_stage(jn_stage *stage) {
    stage->rig = (jn_camera_rig){0};
    stage->world.particles.count = 0;
    jn_mark_all_dirty(&stage->world);
}

void jn_destroy_stage(jn_stage *stage) {
    if (!stage) return;
    for (uint32_t i = 0; i < stage->scratch.count; i++)
        jn_array_free(&stage->scratch.items[i]);
    jn_free_world(&stage->world);
    JN_FREE(&stage->loans);
    JN_FREE(&stage->scratch);
    JN_FREE(&stage->styles);
    jn_free_hud(&stage->hud);
    free(stage);
}
