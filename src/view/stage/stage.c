#include "view/stage/stage.h"

#include "sim/world/check.h"

float jn_frame_seconds(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_frame_seconds") ? jn_stage_of(scene)->seconds : 0;
}

float jn_frame_time(jn_scene *scene) {
    return jn_begin_presenting(scene, "jn_frame_time") ? jn_stage_of(scene)->frame.time : 0;
}

void jn_sync_stage(jn_scene *scene) {
    jn_stage *stage = jn_stage_of(scene);
    bool is_new_scene =
        stage->switches != scene->sim.switches || stage->restores != scene->restores;
    if (is_new_scene) {
        jn_cut_cameras(stage);
        jn_clear_world_effects(&stage->world);
        jn_free_views(stage);
    }
    if (is_new_scene || stage->rollbacks != scene->rollbacks) jn_mark_all_dirty(&stage->world);
    stage->switches = scene->sim.switches;
    stage->restores = scene->restores;
    stage->rollbacks = scene->rollbacks;
}

void jn_begin_stage_frame(jn_scene *scene, int width, int height) {
    jn_stage *stage = jn_stage_of(scene);
    stage->frame_number++;
    stage->scratch_block = 0;
    for (uint32_t i = 0; i < stage->scratch.count; i++)
        stage->scratch.items[i].count = 0;
    jn_begin_world(&stage->world);

    bool running = scene->sim.clock > 0 && !scene->sim.paused;
    double ticks = scene->sim.clock - (running ? 1.0 - stage->blend : 0);
    stage->frame = (jn_frame){
        .number = stage->frame_number,
        .width = width > 0 ? width : 1,
        .height = height > 0 ? height : 1,
        .time = (float)(ticks / JN_TICKS_PER_SECOND),
        .look = {.exposure = 1, .occlusion = 1, .bloom = 1},
    };
}

void jn_free_stage(jn_stage *stage) {
    for (uint32_t i = 0; i < stage->scratch.count; i++)
        jn_array_free(&stage->scratch.items[i]);
    jn_free_world(&stage->world);
    jn_free_views(stage);
    JN_FREE(&stage->scratch);
    JN_FREE(&stage->styles);
    JN_FREE(&stage->other_rigs);
}
