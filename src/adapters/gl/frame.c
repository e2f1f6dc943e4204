/// The order of a frame's passes.
#include "adapters/gl/renderer.h"

#include <math.h>

static void end_pass(const jn_gl_renderer *renderer, const char *name) {
    if (renderer->desc.after_pass) renderer->desc.after_pass(name);
}

/// An image is drawn in the world's target, and so at less than its size if it is the larger.
static jn_gl_size picture_size_of(const jn_gl_renderer *renderer, const jn_image *target) {
    jn_gl_size size = renderer->world_size;
    if (target && target->width < size.width) size.width = target->width;
    if (target && target->height < size.height) size.height = target->height;
    return size;
}

static int nearest_pixel(float share, int size) {
    return (int)roundf(share * (float)size);
}

static void enter_view(jn_gl_renderer *renderer, const jn_render_view *view) {
    jn_gl_size size = picture_size_of(renderer, view->target);
    int left = nearest_pixel(view->from.x, size.width);
    int bottom = nearest_pixel(1 - view->to.y, size.height);
    jn_gl_rect rect = {left, bottom, nearest_pixel(view->to.x, size.width) - left,
                       nearest_pixel(1 - view->from.y, size.height) - bottom};
    // A view of a third of the screen or less needs only half the detail in its shadows.
    bool is_small =
        3 * rect.width * rect.height <= renderer->world_size.width * renderer->world_size.height;
    renderer->view = view;
    renderer->picture_size = size;
    renderer->view_rect = rect;
    renderer->cascade_size = renderer->shadow_size / (is_small ? 2 : 1);
    renderer->has_depth_copy = false;
}

static void clear_view(jn_gl_renderer *renderer, bool starts_picture) {
    jn_gl_draw_on_view(renderer);
    if (!starts_picture) {
        jn_gl_clear(renderer, renderer->view_rect, GL_DEPTH_BUFFER_BIT);
        return;
    }
    jn_gl_write_depth(renderer, true);
    GL(ClearColor)(0, 0, 0, 1);
    GL(Clear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_view(jn_gl_renderer *renderer, bool starts_picture) {
    const jn_render_view *view = renderer->view;
    const jn_render_techniques *techniques = &renderer->frame->techniques;
    jn_gl_upload_uniforms(renderer);
    jn_gl_draw_shadows(renderer);
    end_pass(renderer, "Shadows");

    clear_view(renderer, starts_picture);
    if (renderer->view_rect.width == 0 || renderer->view_rect.height == 0) return;
    jn_gl_draw_opaque(renderer);
    if (view->decals.count > 0) techniques->decals->draw(renderer, NULL);
    end_pass(renderer, "Opaque");
    if (view->has_sky) jn_gl_draw_sky(renderer);
    end_pass(renderer, "Sky");
    jn_gl_draw_transparent(renderer);
    if (view->has_lines && techniques->lines) techniques->lines->draw(renderer, NULL);
    if (view->outline_count > 0) techniques->outlines->draw(renderer, NULL);
    end_pass(renderer, "Transparent, particles and lines");
    if (renderer->has_post_effects && !view->target && renderer->frame->look.occlusion > 0)
        jn_gl_draw_occlusion(renderer);
    end_pass(renderer, "Occlusion");
}

static void prepare_for(jn_gl_renderer *renderer, const jn_render_view *view) {
    enter_view(renderer, view);
    renderer->is_preparing = true;
    jn_gl_draw_shadows(renderer);
    jn_gl_draw_opaque(renderer);
    jn_gl_draw_transparent(renderer);
    renderer->is_preparing = false;
}

static void draw_screen(jn_gl_renderer *renderer) {
    const jn_frame *frame = renderer->frame;
    end_pass(renderer, "Resolving samples");
    if (renderer->has_post_effects && frame->look.bloom > 0) jn_gl_draw_bloom(renderer);
    end_pass(renderer, "Bloom");
    jn_gl_draw_on_screen(renderer);
    if (frame->techniques.look) {
        frame->techniques.look->draw(renderer, NULL);
    } else {
        jn_gl_draw_finish(renderer);
    }
    end_pass(renderer, "Finish");
    jn_gl_draw_hud(renderer);
    end_pass(renderer, "HUD");
}

void jn_gl_draw_frame(jn_gl_renderer *renderer) {
    const jn_frame *frame = renderer->frame;
    renderer->frame_number++;
    renderer->draw_calls = 0;
    renderer->triangles = 0;
    renderer->has_post_effects = renderer->high_quality && !frame->savings.no_post_effects;
    jn_gl_fit_targets(renderer);
    if (renderer->failure) return;
    jn_gl_upload_instances(renderer);
    jn_gl_upload_atlas(renderer);
    if (frame->techniques.panorama) frame->techniques.panorama->begin_frame(renderer);
    if (frame->upcoming) prepare_for(renderer, frame->upcoming);

    const jn_render_view *end = frame->views + frame->view_count;
    for (const jn_render_view *view = frame->views; view < end; view++) {
        enter_view(renderer, view);
        draw_view(renderer, view == frame->views || view[-1].target != view->target);
        if (view + 1 < end && view[1].target == view->target) continue;
        jn_gl_end_picture(renderer);
        if (view->target) frame->techniques.textures->draw(renderer, NULL);
    }
    draw_screen(renderer);
    jn_gl_poll_programs(renderer);
    jn_gl_evict_unused(renderer);
}
