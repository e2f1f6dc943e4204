/// Turns the frame's billboards to a view, and sorts them in among its translucent meshes.
///
/// Meshes are sorted by their centres, which says little about a spark above a lake. So a sprite
/// goes before the farthest mesh whose box is really in front of it, and else after them all.
#include "view/stage/stage.h"

#include <stdlib.h>

/// Past this many pairs of a sprite and a mesh, centres have to do.
enum { MOST_PAIRS = 1 << 18 };

typedef struct Sorted {
    uint32_t next_mesh; ///< The index of the translucent mesh that it is drawn just before.
    float depth;
    uint32_t index;
} Sorted;

void jn_show_cell(jn_render_sprite *sprite, int32_t columns, int32_t rows, int32_t cell) {
    if (columns < 1) columns = 1;
    if (rows < 1) rows = 1;
    cell %= columns * rows;
    if (cell < 0) cell += columns * rows;
    int32_t row = cell / columns;
    sprite->uv_size = (jn_vec2){1 / (float)columns, 1 / (float)rows};
    sprite->uv =
        (jn_vec2){(float)(cell % columns) * sprite->uv_size.x, (float)row * sprite->uv_size.y};
}

static float radius_of(const jn_render_sprite *sprite) {
    jn_vec3 widest = jn_vec3_add(jn_vec3_abs(sprite->top_right), jn_vec3_abs(sprite->up));
    return jn_vec3_length(jn_vec3_add(widest, jn_vec3_abs(sprite->position)));
}

static jn_vec3 across_travel(jn_vec3 travel, jn_vec3 to_eye) {
    return jn_vec3_scale(jn_vec3_normalize(jn_vec3_cross(travel, to_eye)), jn_vec3_length(travel));
}

static jn_render_sprite turned(const jn_billboard *billboard, const jn_render_camera *camera,
                               jn_quat upright) {
    jn_render_sprite sprite = billboard->sprite;
    if (billboard->facing != JN_FACE_FIXED && sprite.ribbon > 0) {
        jn_vec3 to_eye = jn_vec3_sub(camera->position, billboard->anchor);
        jn_vec3 to_top = sprite.up;
        if (camera->orthographic) {
            to_eye = jn_quat_rotate(camera->rotation, (jn_vec3){0, 0, 1});
            to_top = (jn_vec3){0, 0, 0};
        }
        sprite.top_right = across_travel(sprite.top_right, jn_vec3_sub(to_eye, to_top));
        sprite.bottom_right = across_travel(sprite.bottom_right, jn_vec3_add(to_eye, to_top));
    } else if (billboard->facing != JN_FACE_FIXED) {
        jn_quat rotation = billboard->facing == JN_FACE_CAMERA ? camera->rotation : upright;
        sprite.position = jn_quat_rotate(rotation, sprite.position);
        sprite.up = jn_quat_rotate(rotation, sprite.up);
        sprite.top_right = sprite.bottom_right = jn_quat_rotate(rotation, sprite.top_right);
    }
    sprite.position = jn_vec3_add(sprite.position, billboard->anchor);
    return sprite;
}

/// Whether the mesh's box is between the eye and a sphere, or around the sphere.
static bool covers(const jn_translucent *mesh, jn_vec3 eye, jn_vec3 center, float radius) {
    jn_quat inverse = jn_quat_inverse(mesh->instance.rotation);
    jn_vec3 from = jn_quat_rotate(inverse, jn_vec3_sub(eye, mesh->box.center));
    jn_vec3 to = jn_quat_rotate(inverse, jn_vec3_sub(center, mesh->box.center));
    const float axes[3][3] = {{from.x, to.x, mesh->box.half.x},
                              {from.y, to.y, mesh->box.half.y},
                              {from.z, to.z, mesh->box.half.z}};
    float enters = 0;
    float leaves = 1;
    for (int i = 0; i < 3; i++) {
        float start = axes[i][0];
        float end = axes[i][1];
        float half = axes[i][2];
        if (jn_min(start, end) > half || jn_max(start, end) < -half) return false;
        if (start == end) continue;
        float low = (-half - radius - start) / (end - start);
        float high = (half + radius - start) / (end - start);
        enters = jn_max(enters, jn_min(low, high));
        leaves = jn_min(leaves, jn_max(low, high));
    }
    return enters <= leaves;
}

static uint32_t first_nearer_mesh(const jn_world_stage *world, float depth) {
    uint32_t low = 0;
    for (uint32_t high = world->translucents.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (world->translucents.items[middle].depth > depth) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Sorted sort_key(const jn_world_stage *world, uint32_t index, float radius) {
    jn_vec3 eye = world->culling.view.eye;
    jn_vec3 anchor = world->billboards.items[index].anchor;
    jn_vec3 offset = jn_vec3_sub(anchor, eye);
    Sorted key = {0, jn_vec3_dot(offset, offset), index};
    if ((uint64_t)world->billboards.count * world->translucents.count > MOST_PAIRS) {
        key.next_mesh = first_nearer_mesh(world, key.depth);
        return key;
    }
    while (key.next_mesh < world->translucents.count &&
           !covers(&world->translucents.items[key.next_mesh], eye, anchor, radius)) {
        key.next_mesh++;
    }
    return key;
}

static int compare(const void *first, const void *second) {
    const Sorted *a = first;
    const Sorted *b = second;
    if (a->next_mesh != b->next_mesh) return a->next_mesh < b->next_mesh ? -1 : 1;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static uint32_t sort_visible(const jn_world_stage *world, Sorted *sorted) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->billboards.count; i++) {
        const jn_billboard *billboard = &world->billboards.items[i];
        float radius = radius_of(&billboard->sprite);
        if (jn_shows_layers(&world->culling, billboard->layers) &&
            jn_in_view(&world->culling.view, billboard->anchor, radius)) {
            sorted[count++] = sort_key(world, i, jn_vec3_length(billboard->sprite.up));
        }
    }
    qsort(sorted, count, sizeof *sorted, compare);
    return count;
}

static bool place_billboards(jn_scene *scene, jn_render_view *view) {
    jn_stage *stage = jn_stage_of(scene);
    jn_world_stage *world = &stage->world;
    if (world->billboards.count == 0) return true;
    stage->frame.techniques.sprites = &jn_sprite_technique;
    Sorted *sorted = jn_scratch(stage, world->billboards.count * sizeof *sorted);
    if (!sorted) return false;
    uint32_t count = sort_visible(world, sorted);
    if (!jn_begin_batches(scene, &view->transparent, (size_t)count + world->translucents.count) ||
        !JN_RESERVE(&world->sprites, (size_t)world->sprites.count + count)) {
        return false;
    }
    jn_vec3 right = world->culling.view.right;
    jn_quat upright = jn_quat_euler(jn_atan2(-right.z, right.x), 0, 0);
    uint32_t mesh = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (; mesh < sorted[i].next_mesh; mesh++)
            jn_add_batch(&view->transparent, jn_translucent_batch(world, mesh));
        const jn_billboard *billboard = &world->billboards.items[sorted[i].index];
        jn_render_batch one = {
            .first = world->sprites.count, .count = 1, .paint = billboard->paint};
        jn_add_batch(&view->transparent, one);
        world->sprites.items[world->sprites.count++] = turned(billboard, &view->camera, upright);
    }
    for (; mesh < world->translucents.count; mesh++)
        jn_add_batch(&view->transparent, jn_translucent_batch(world, mesh));
    return true;
}

bool jn_add_billboard(jn_scene *scene, const jn_billboard *billboard) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    world->steps.billboards = place_billboards;
    return JN_PUSH(&world->billboards, *billboard);
}
