/// Makes a scene's packet, with no renderer.
#ifndef TESTS_FRAME_H
#define TESTS_FRAME_H

#include "support.h"

#include "view/present.h"

typedef void Presenting(jn_scene *scene, void *context);

/// `present` may be NULL.
static inline const jn_frame *frame_with(jn_scene *scene, Presenting *present, void *context) {
    jn_frame_request request = {
        .width = 1280, .height = 720, .blend = 1, .draw_over = present, .context = context};
    return jn_present(scene, &request);
}

static inline const jn_frame *next_frame(jn_scene *scene) {
    return frame_with(scene, NULL, NULL);
}

static inline bool lists(const jn_frame *frame, jn_render_batches batches, jn_object object) {
    for (uint32_t i = 0; i < batches.count; i++) {
        const jn_render_batch *batch = &batches.items[i];
        for (uint32_t j = 0; batch->geometry && j < batch->count; j++) {
            if (frame->instances[batch->first + j].object_id == object.id) return true;
        }
    }
    return false;
}

#endif
