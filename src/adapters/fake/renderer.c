#include "adapters/fake/fake.h"

#include <stdlib.h>
#include <string.h>

static void destroy(void *context) {
    jn_fake_renderer *renderer = context;
    free(renderer->seen);
    free(renderer->text);
    *renderer = (jn_fake_renderer){.frames = renderer->frames, .compiling = renderer->compiling};
}

static void record_batches(jn_fake_renderer *renderer, const jn_frame *frame,
                           jn_render_batches batches) {
    for (uint32_t i = 0; renderer->seen && i < batches.count; i++) {
        const jn_render_batch *batch = &batches.items[i];
        if (!batch->geometry) continue;
        memcpy(renderer->seen + renderer->seen_count, frame->instances + batch->first,
               batch->count * sizeof *renderer->seen);
        renderer->seen_count += batch->count;
        renderer->batch_count++;
    }
}

static jn_render_complaint draw(void *context, const jn_frame *frame) {
    jn_fake_renderer *renderer = context;
    destroy(renderer);
    renderer->frames++;
    renderer->width = frame->width;
    renderer->height = frame->height;
    renderer->savings = frame->savings;
    renderer->upcoming_count = frame->upcoming ? frame->upcoming->opaque.count : 0;
    renderer->line_count = frame->line_count;
    renderer->text = strdup(frame->hud.text);
    renderer->seen = calloc(frame->instance_count + 1, sizeof *renderer->seen);
    for (uint32_t i = 0; i < frame->view_count; i++) {
        renderer->camera = frame->views[i].camera;
        record_batches(renderer, frame, frame->views[i].opaque);
        record_batches(renderer, frame, frame->views[i].transparent);
    }
    return (jn_render_complaint){0};
}

static void read_pixels(void *context, uint8_t *pixels) {
    const jn_fake_renderer *renderer = context;
    memset(pixels, 0, (size_t)renderer->width * (size_t)renderer->height * 4);
}

static jn_render_stats stats(const void *context) {
    const jn_fake_renderer *renderer = context;
    return (jn_render_stats){
        .quality = "none", .draw_calls = renderer->batch_count, .compiling = renderer->compiling};
}

jn_render_port jn_fake_render_port(jn_fake_renderer *renderer) {
    return (jn_render_port){renderer, draw, read_pixels, stats, destroy};
}

const jn_render_instance *jn_fake_seen(const jn_fake_renderer *renderer, jn_object object) {
    for (uint32_t i = 0; i < renderer->seen_count; i++) {
        if (renderer->seen[i].object_id == object.id) return &renderer->seen[i];
    }
    return NULL;
}
