/// Fits the sun's shadow maps to the depths at which a view sees anything.
///
/// Each cascade holds a slice of the view that is about as long as it is wide, so the same framing
/// gets the same sharpness from any distance.
#include "view/stage/culling.h"

#include <math.h>

/// A slice's length, in half diagonals of its near end.
static const float SLICE_LENGTH = 2.6f;
/// The first slice of a usual lens is at least this long, since nothing needs sharper shadows.
static const float SHORTEST_SLICE = 15;
/// A slice is stretched by up to this share, where that saves a cascade.
static const float STRETCH = 0.5f;
/// A cascade's edge fades out, so it is wider than its slice by this factor.
static const float EDGE_ROOM = 1.08f;

static float diagonal(jn_vec2 size) {
    return sqrtf(size.x * size.x + size.y * size.y);
}

static float half_diagonal_at(const jn_view_volume *view, float depth) {
    return diagonal(view->opening) + diagonal(view->spread) * depth;
}

static float slice_end(const jn_view_volume *view, float start) {
    float shortest = SHORTEST_SLICE * jn_min(diagonal(view->spread), 1);
    return start + jn_max(SLICE_LENGTH * half_diagonal_at(view, start), shortest);
}

/// The greatest power of two that is not above the value, or nearly so.
static float power_of_two_below(float value) {
    float power = 1.0f / 1024;
    while (2 * power <= value)
        power *= 2;
    return power;
}

jn_depth_range jn_shadow_range(const jn_culling *culling, jn_depth_range current) {
    const jn_view_volume *view = &culling->view;
    jn_depth_range seen = culling->seen;
    if (seen.nearest > seen.farthest) return current;
    float reach = seen.nearest;
    for (int i = 0; i < JN_RENDER_MAX_CASCADES; i++)
        reach = slice_end(view, reach);
    seen.farthest = jn_min(seen.farthest, reach);

    float near_step = power_of_two_below(slice_end(view, seen.nearest) - seen.nearest) / 4;
    float far_step = power_of_two_below(half_diagonal_at(view, seen.farthest)) / 4;
    float near_slack = seen.nearest - current.nearest;
    float far_slack = current.farthest - seen.farthest;
    bool near_fits = near_slack >= 0 && near_slack <= 2 * near_step && current.farthest > 0;
    bool far_fits = far_slack >= 0 && far_slack <= 4 * far_step;
    return (jn_depth_range){
        near_fits ? current.nearest : floorf(seen.nearest / near_step) * near_step,
        far_fits ? current.farthest : (floorf(seen.farthest / far_step) + 1) * far_step,
    };
}

/// Around the smallest sphere that holds the slice, which is the same however the view turns.
static jn_render_camera enclose(const jn_view_volume *view, jn_quat sun, float start, float end) {
    float near_half = half_diagonal_at(view, start);
    float far_half = half_diagonal_at(view, end);
    float shift = (far_half * far_half - near_half * near_half) / (2 * (end - start));
    float middle = jn_min((start + end) / 2 + shift, end);
    float radius = EDGE_ROOM * diagonal((jn_vec2){far_half, end - middle});
    // In steps, since resizing a shadow map smoothly makes every edge shimmer.
    float step = power_of_two_below(radius) / 8;
    radius = ceilf(radius / step) * step;
    return (jn_render_camera){
        .position = jn_vec3_along(view->eye, view->ahead, middle),
        .rotation = sun,
        .orthographic = true,
        .half_view = {radius, radius},
        .near_clip = -JN_RENDER_CASCADE_HEIGHT * radius,
        .far_clip = JN_RENDER_CASCADE_DEPTH * radius,
    };
}

void jn_fit_cascades(jn_culling *culling, jn_render_view *view, jn_quat sun, jn_depth_range range) {
    culling->sun_right = jn_quat_rotate(sun, (jn_vec3){1, 0, 0});
    culling->sun_up = jn_quat_rotate(sun, (jn_vec3){0, 1, 0});
    culling->sunlight = jn_quat_rotate(sun, (jn_vec3){0, 0, -1});
    uint32_t count = 0;
    for (float start = range.nearest; start < range.farthest; count++) {
        float end = slice_end(&culling->view, start);
        bool is_last =
            count + 1 == JN_RENDER_MAX_CASCADES || range.farthest - end < STRETCH * (end - start);
        if (is_last || end <= start) end = range.farthest;
        jn_render_camera camera = enclose(&culling->view, sun, start, end);
        view->cascades[count].camera = camera;
        culling->cascades[count] = (struct jn_cascade_square){
            jn_vec3_dot(camera.position, culling->sun_right),
            jn_vec3_dot(camera.position, culling->sun_up), camera.half_view.x};
        culling->shadow_margin = camera.half_view.x / 128;
        start = end;
    }
    // Only with every cascade in use can something lie beyond the range, yet within the last cube.
    culling->shadow_depth = range.farthest * (count == JN_RENDER_MAX_CASCADES ? 3.0f : 1.0f);
    culling->cascade_count = view->cascade_count = count;
}
