/// Outlines every collider.
#include "app/dev/overlay.h"
#include "sim/physics/bodies.h"
#include "view/present.h"

enum { CIRCLE_STEPS = 24, MAX_TRIANGLE_CORNERS = 30000 };

typedef struct Pen {
    jn_scene *scene;
    const jn_collider *collider;
    jn_transform object;
    jn_color color;
} Pen;

static const jn_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static jn_vec3 place(const Pen *pen, jn_vec3 point) {
    jn_transform local = {point, JN_IDENTITY, {1, 1, 1}};
    local.position =
        jn_vec3_add(jn_quat_rotate(pen->collider->rotation, point), pen->collider->offset);
    return jn_compose(&pen->object, &local).position;
}

static void line(const Pen *pen, jn_vec3 from, jn_vec3 to) {
    jn_draw_line(pen->scene, .from = place(pen, from), .to = place(pen, to), .color = pen->color,
                 .width = 1.5f, .on_top = true);
}

/// Around an axis, at a height on Y.
static void circle(const Pen *pen, int axis, float height, float radius) {
    jn_vec3 last = {0, 0, 0};
    for (int step = 0; step <= CIRCLE_STEPS; step++) {
        float angle = 2 * JN_PI * (float)step / CIRCLE_STEPS;
        jn_vec3 next =
            jn_vec3_along((jn_vec3){0, height, 0}, axes[(axis + 1) % 3], radius * jn_cos(angle));
        next = jn_vec3_along(next, axes[(axis + 2) % 3], radius * jn_sin(angle));
        if (step > 0) line(pen, last, next);
        last = next;
    }
}

static void outline_box(const Pen *pen, jn_vec3 half) {
    for (int edge = 0; edge < 12; edge++) {
        int axis = edge / 4;
        jn_vec3 middle = jn_vec3_scale(axes[(axis + 1) % 3], edge & 1 ? 1.0f : -1.0f);
        middle = jn_vec3_along(middle, axes[(axis + 2) % 3], edge & 2 ? 1.0f : -1.0f);
        line(pen, jn_vec3_mul(jn_vec3_sub(middle, axes[axis]), half),
             jn_vec3_mul(jn_vec3_add(middle, axes[axis]), half));
    }
}

static void outline_tube(const Pen *pen, float half_height, float bottom, float top) {
    const jn_vec2 sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    circle(pen, 1, -half_height, bottom);
    circle(pen, 1, half_height, top);
    for (int i = 0; i < 4; i++) {
        line(pen, (jn_vec3){sides[i].x * bottom, -half_height, sides[i].y * bottom},
             (jn_vec3){sides[i].x * top, half_height, sides[i].y * top});
    }
}

static void outline_triangles(const Pen *pen, const jn_render_geometry *mesh) {
    for (uint32_t i = 0; i < mesh->index_count && i < MAX_TRIANGLE_CORNERS; i++) {
        uint32_t next = i - i % 3 + (i + 1) % 3;
        line(pen, mesh->vertices[mesh->indices[i]].position,
             mesh->vertices[mesh->indices[next]].position);
    }
}

static void outline(const Pen *pen) {
    const jn_collider *collider = pen->collider;
    float radius = collider->radius;
    float stem = collider->shape == JN_SPHERE ? 0 : collider->height / 2 - radius;
    switch (collider->shape) {
    case JN_BOX:
    case JN_PLANE:
        outline_box(pen,
                    jn_fit_shape(&(jn_shape_def){collider->shape, .size = collider->size}).core);
        break;
    case JN_SPHERE:
    case JN_CAPSULE:
        outline_tube(pen, stem, radius, radius);
        for (int i = 0; i < (stem > 0 ? 4 : 2); i++)
            circle(pen, i % 2 * 2, i < 2 ? stem : -stem, radius);
        break;
    case JN_CYLINDER:
    case JN_CONE:
        outline_tube(pen, collider->height / 2, radius, collider->shape == JN_CONE ? 0 : radius);
        break;
    case JN_TORUS:
        outline_tube(pen, collider->rounding, radius, radius);
        circle(pen, 1, 0, radius + collider->rounding);
        circle(pen, 1, 0, radius - collider->rounding);
        break;
    default:
        outline_triangles(pen, &jn_geometry_at(&pen->scene->sim, collider->geometry)->mesh);
    }
}

static jn_color color_of(const jn_rigid_body *body, const jn_collider *collider) {
    static const jn_color by_motion[] = {[JN_FIXED] = JN_RGB(0x2a3cff),
                                         [JN_KINEMATIC] = JN_RGB(0xff3ad8),
                                         [JN_DYNAMIC] = JN_RGB(0x00c853)};
    if (collider->sensor) return (jn_color)JN_RGB(0xffb000);
    return body->sleeping && body->motion == JN_DYNAMIC ? (jn_color)JN_RGB(0x607080)
                                                        : by_motion[body->motion];
}

void jn_draw_wireframes(jn_scene *scene, jn_object selected) {
    const jn_pool *pool = jn_pool_of(&scene->sim, &jn_rigid_body_component);
    for (uint32_t i = 0; pool && i < pool->rows.count; i++) {
        const jn_row *row = jn_row_at(pool, i);
        if (row->ending) continue;
        const jn_body *body = jn_row_data(row);
        Pen pen = {.scene = scene,
                   .object = jn_blended_transform(scene, jn_living(&scene->sim, row->owner))};
        for (uint32_t index = 0; index < body->colliders.count; index++) {
            pen.collider = &jn_colliders_of(body)[index];
            pen.color = color_of(&body->fields, pen.collider);
            if (jn_same(row->owner, selected)) pen.color = (jn_color){1, 1, 1};
            outline(&pen);
        }
    }
}
