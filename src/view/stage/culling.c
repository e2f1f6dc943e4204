#include "view/stage/culling.h"

#include "sim/world/objects.h"

#include <math.h>

jn_view_volume jn_view_volume_of(const jn_render_camera *camera) {
    const jn_vec2 none = {0, 0};
    jn_vec2 spread = camera->orthographic ? none : camera->half_view;
    return (jn_view_volume){
        .eye = camera->position,
        .right = jn_quat_rotate(camera->rotation, (jn_vec3){1, 0, 0}),
        .up = jn_quat_rotate(camera->rotation, (jn_vec3){0, 1, 0}),
        .ahead = jn_quat_rotate(camera->rotation, (jn_vec3){0, 0, -1}),
        .spread = spread,
        .opening = camera->orthographic ? camera->half_view : none,
        .slant = {jn_sqrt(1 + spread.x * spread.x), jn_sqrt(1 + spread.y * spread.y)},
        .near_clip = camera->near_clip,
        .far_clip = camera->far_clip,
    };
}

/// Narrows a range of `t` to where `start + rate * t` is not above 0.
static void keep_below_zero(jn_depth_range *range, float start, float rate) {
    if (rate > 0) {
        range->farthest = jn_min(range->farthest, -start / rate);
    } else if (rate < 0) {
        range->nearest = jn_max(range->nearest, -start / rate);
    } else if (start > 0) {
        range->farthest = -1;
    }
}

static jn_vec3 in_view_space(const jn_view_volume *view, jn_vec3 v) {
    return (jn_vec3){jn_vec3_dot(v, view->right), jn_vec3_dot(v, view->up),
                     jn_vec3_dot(v, view->ahead)};
}

/// Whether a sphere, swept along the sunlight, enters the view.
static bool shades_view(const jn_culling *culling, jn_vec3 center, float radius) {
    const jn_view_volume *view = &culling->view;
    jn_vec3 start = in_view_space(view, jn_vec3_sub(center, view->eye));
    jn_vec3 way = in_view_space(view, culling->sunlight);
    jn_vec2 room = {view->opening.x + radius * view->slant.x + view->spread.x * start.z,
                    view->opening.y + radius * view->slant.y + view->spread.y * start.z};
    jn_depth_range along = {0, INFINITY};
    keep_below_zero(&along, -start.z - radius, -way.z);
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        keep_below_zero(&along, sign * start.x - room.x, sign * way.x - view->spread.x * way.z);
        keep_below_zero(&along, sign * start.y - room.y, sign * way.y - view->spread.y * way.z);
    }
    return along.nearest <= along.farthest;
}

static uint8_t first_cascade(const jn_culling *culling, jn_vec3 center, float radius) {
    float x = jn_vec3_dot(center, culling->sun_right);
    float y = jn_vec3_dot(center, culling->sun_up);
    for (uint32_t i = 0; i < culling->cascade_count; i++) {
        const struct jn_cascade_square *square = &culling->cascades[i];
        float reach = square->half_width + radius;
        if (fabsf(x - square->x) <= reach && fabsf(y - square->y) <= reach) return (uint8_t)i;
    }
    return JN_NO_CASCADE;
}

jn_visibility jn_visibility_of(const jn_culling *culling, jn_vec3 center, float radius,
                               bool casts_shadow) {
    bool seen = jn_in_view(&culling->view, center, radius);
    if (culling->is_spot) {
        return (jn_visibility){false, seen && casts_shadow ? 0 : JN_NO_CASCADE, center, radius};
    }
    uint8_t cascade = casts_shadow ? first_cascade(culling, center, radius) : JN_NO_CASCADE;
    if (!seen && cascade != JN_NO_CASCADE &&
        !shades_view(culling, center, radius + culling->shadow_margin)) {
        cascade = JN_NO_CASCADE;
    }
    return (jn_visibility){seen, cascade, center, radius};
}

void jn_note_seen(jn_culling *culling, jn_visibility visibility, jn_quat rotation, jn_vec3 half) {
    const jn_view_volume *view = &culling->view;
    jn_vec3 offset = jn_vec3_sub(visibility.center, view->eye);
    float depth = jn_vec3_dot(offset, view->ahead);
    jn_depth_range range = {jn_max(depth - visibility.radius, 0),
                            jn_min(depth + visibility.radius, view->far_clip)};
    if (range.nearest >= culling->seen.nearest && range.farthest <= culling->seen.farthest) return;

    // A sphere says little of a wide floor, so keep only the depths at which the view has its height.
    jn_vec3 vertical = jn_quat_rotate(jn_quat_inverse(rotation), (jn_vec3){0, 1, 0});
    float room = jn_vec3_dot(jn_vec3_abs(vertical), half) +
                 view->opening.x * fabsf(view->right.y) + view->opening.y * fabsf(view->up.y);
    float fan = view->spread.x * fabsf(view->right.y) + view->spread.y * fabsf(view->up.y);
    keep_below_zero(&range, -offset.y - room, view->ahead.y - fan);
    keep_below_zero(&range, offset.y - room, -view->ahead.y - fan);
    if (range.nearest > range.farthest) return;
    culling->seen.nearest = jn_min(culling->seen.nearest, range.nearest);
    culling->seen.farthest = jn_max(culling->seen.farthest, range.farthest);
}
