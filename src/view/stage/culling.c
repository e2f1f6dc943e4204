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

/// A box in view space, grown by a margin; or with no axes, a sphere.
typedef struct Solid {
    jn_vec3 center;
    jn_vec3 axes[3]; ///< From its middle to its faces.
    float margin;
} Solid;

/// Keeps the part of a sweep in which the solid reaches inside a plane, where `normal . p <=
/// limit`.
static void clip_sweep(jn_depth_range *along, const Solid *solid, jn_vec3 way, jn_vec3 normal,
                       float limit) {
    float reach = solid->margin * sqrtf(jn_vec3_dot(normal, normal));
    for (int i = 0; i < 3; i++)
        reach += fabsf(jn_vec3_dot(solid->axes[i], normal));
    keep_below_zero(along, jn_vec3_dot(solid->center, normal) - limit - reach,
                    jn_vec3_dot(way, normal));
}

/// Whether the solid, swept endlessly that way in view space, comes into view before that depth.
static bool enters_view(const jn_view_volume *view, const Solid *solid, jn_vec3 way, float depth) {
    jn_depth_range along = {0, INFINITY};
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        clip_sweep(&along, solid, way, (jn_vec3){sign, 0, -view->spread.x}, view->opening.x);
        clip_sweep(&along, solid, way, (jn_vec3){0, sign, -view->spread.y}, view->opening.y);
        clip_sweep(&along, solid, way, (jn_vec3){0, 0, sign}, side > 0 ? depth : 0);
    }
    return along.nearest <= along.farthest;
}

static bool shades_view(const jn_culling *culling, Solid solid) {
    solid.margin += culling->shadow_margin;
    return enters_view(&culling->view, &solid, in_view_space(&culling->view, culling->sunlight),
                       culling->shadow_depth);
}

static Solid solid_at(const jn_view_volume *view, jn_vec3 center, float margin) {
    return (Solid){in_view_space(view, jn_vec3_sub(center, view->eye)), .margin = margin};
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
        !shades_view(culling, solid_at(&culling->view, center, radius))) {
        cascade = JN_NO_CASCADE;
    }
    return (jn_visibility){seen, cascade, center, radius};
}

jn_visibility jn_visibility_of_box(const jn_culling *culling, jn_vec3 center, jn_quat rotation,
                                   jn_vec3 half, bool casts_shadow) {
    const jn_view_volume *view = &culling->view;
    jn_visibility visibility =
        jn_visibility_of(culling, center, jn_vec3_length(half), casts_shadow);
    if (jn_is_culled(visibility) || culling->is_spot || jn_in_view(view, center, 0))
        return visibility;

    Solid box = solid_at(view, center, 0);
    const jn_vec3 axes[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    for (int i = 0; i < 3; i++)
        box.axes[i] = in_view_space(view, jn_quat_rotate(rotation, axes[i]));
    if (visibility.seen) visibility.seen = enters_view(view, &box, (jn_vec3){0}, view->far_clip);
    if (!visibility.seen && !shades_view(culling, box)) visibility.cascade = JN_NO_CASCADE;
    return visibility;
}

void jn_note_seen(jn_culling *culling, jn_visibility visibility, jn_quat rotation, jn_vec3 half) {
    const jn_view_volume *view = &culling->view;
    jn_vec3 offset = jn_vec3_sub(visibility.center, view->eye);
    float depth = jn_vec3_dot(offset, view->ahead);
    jn_depth_range range = {jn_max(depth - visibility.radius, 0),
                            jn_min(depth + visibility.radius, view->far_clip)};
    if (range.nearest >= culling->seen.nearest && range.farthest <= culling->seen.farthest) return;

    // A sphere says little of a wide floor, so keep only the depths at which the view has its
    // height.
    jn_vec3 vertical = jn_quat_rotate(jn_quat_inverse(rotation), (jn_vec3){0, 1, 0});
    float room = jn_vec3_dot(jn_vec3_abs(vertical), half) + view->opening.x * fabsf(view->right.y) +
                 view->opening.y * fabsf(view->up.y);
    float fan = view->spread.x * fabsf(view->right.y) + view->spread.y * fabsf(view->up.y);
    keep_below_zero(&range, -offset.y - room, view->ahead.y - fan);
    keep_below_zero(&range, offset.y - room, -view->ahead.y - fan);
    if (range.nearest > range.farthest) return;
    culling->seen.nearest = jn_min(culling->seen.nearest, range.nearest);
    culling->seen.farthest = jn_max(culling->seen.farthest, range.farthest);
}
