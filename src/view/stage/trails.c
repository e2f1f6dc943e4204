/// Keeps the trails that ticks have left, as one piece for each tick, and makes billboards of them.
#include "sim/effects/kinds.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

/// A cut across a ribbon.
typedef struct Rib {
    jn_vec3 position;
    jn_vec3 axis;   ///< Across a flat ribbon, and along any other; of unit length.
    float distance; ///< From the ribbon's start.
} Rib;

typedef struct jn_trail_piece {
    jn_trail_desc desc;
    Rib start, end;
    uint32_t clock; ///< At its end.
    uint32_t object_id;
    uint32_t placements;
    uint64_t key;
} jn_trail_piece;

static float age_at(float now, uint32_t clock) {
    return now - (float)((double)clock / JN_TICKS_PER_SECOND);
}

static void drop_gone(jn_world_stage *world, float now) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->trail_pieces.count; i++) {
        const jn_trail_piece *piece = &world->trail_pieces.items[i];
        if (age_at(now, piece->clock) >= piece->desc.lifetime + JN_DT) continue;
        if (kept < i) world->trail_pieces.items[kept] = *piece;
        kept++;
    }
    world->trail_pieces.count = kept;
}

static jn_vec3 side_at(const jn_trail_desc *desc, const Rib *rib, float age) {
    float spent = jn_clamp(age / desc->lifetime, 0, 1);
    return jn_vec3_scale(rib->axis, desc->width * jn_lerp(1, desc->growth, spent) / 2);
}

static float opacity_at(const jn_trail_desc *desc, float age) {
    return desc->opacity * jn_clamp(2 * (1 - age / desc->lifetime), 0, 1);
}

static jn_billboard billboard_of(const jn_trail_piece *piece, const jn_image *image, float now) {
    const jn_trail_desc *desc = &piece->desc;
    float age = age_at(now, piece->clock);
    // A frame shows its objects between two ticks, so the newest piece is only partly there.
    float share = jn_clamp(1 + age / JN_DT, 0, 1);
    jn_vec3 up = jn_vec3_scale(jn_vec3_sub(piece->end.position, piece->start.position), share / 2);
    float repeats = (piece->end.distance - piece->start.distance) * share / desc->width;
    return (jn_billboard){
        .sprite = {.up = up,
                   .top_right = side_at(desc, &piece->end, age),
                   .bottom_right = side_at(desc, &piece->start, age + JN_DT),
                   .opacity = opacity_at(desc, age),
                   .bottom_opacity = opacity_at(desc, age + JN_DT),
                   .color = desc->color,
                   .glow = desc->glow,
                   .softness = desc->softness,
                   .additive = desc->additive ? 1.0f : 0.0f,
                   .uv = {0, -piece->start.distance / desc->width - repeats},
                   .uv_size = {1, repeats},
                   .ribbon = 1},
        .anchor = jn_vec3_add(piece->start.position, up),
        .facing = desc->flat ? JN_FACE_FIXED : JN_FACE_CAMERA,
        .layers = desc->view_layers,
        .paint = {.image = image, .repeats = true},
    };
}

static bool place_trails(jn_scene *scene) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    float now = jn_stage_of(scene)->frame.time;
    drop_gone(world, now);
    for (uint32_t i = 0; i < world->trail_pieces.count; i++) {
        const jn_trail_piece *piece = &world->trail_pieces.items[i];
        const jn_image *image = jn_image_of(&scene->sim, piece->desc.image);
        if (piece->end.distance == piece->start.distance || (piece->desc.image.id && !image))
            continue;
        jn_billboard billboard = billboard_of(piece, image, now);
        if (!jn_add_billboard(scene, &billboard)) return false;
    }
    return true;
}

/// The object's piece of this tick or the last, if it has one. Those are at the end of the list.
static const jn_trail_piece *latest_piece(const jn_scene *scene, jn_object object) {
    const jn_world_stage *world = &jn_stage_of(scene)->world;
    for (uint32_t i = world->trail_pieces.count; i-- > 0;) {
        const jn_trail_piece *piece = &world->trail_pieces.items[i];
        if (piece->clock + 1 < scene->sim.clock) break;
        if (piece->object_id == object.id) return piece;
    }
    return NULL;
}

static void join(jn_trail_piece *piece, const jn_trail_piece *last) {
    jn_vec3 travel = jn_vec3_sub(piece->end.position, last->end.position);
    float length = jn_vec3_length(travel);
    piece->start = last->end;
    if (length < JN_MIN_SIZE) {
        piece->end = last->end;
        return;
    }
    piece->end.distance = last->end.distance + length;
    if (!piece->desc.flat) piece->end.axis = jn_vec3_scale(travel, 1 / length);
    if (last->end.distance == 0) piece->start.axis = piece->end.axis;
}

/// This runs once the tick has ended, and so finds the object where the tick has left it.
static void extend(jn_scene *scene, const jn_effect *effect, const void *data) {
    const jn_trail_request *request = data;
    const jn_object_data *object = jn_living(&scene->sim, request->object);
    if (request->switches != scene->sim.switches || !object) return;
    jn_world_stage *world = &jn_stage_of(scene)->world;
    const jn_trail_piece *last = latest_piece(scene, request->object);
    if (last && last->clock == scene->sim.clock) return;

    Rib rib = {object->world.position, jn_quat_rotate(object->world.rotation, (jn_vec3){1, 0, 0}),
               0};
    jn_trail_piece piece = {
        request->desc,      rib,        rib, scene->sim.clock, request->object.id,
        object->placements, effect->key};
    if (last && last->placements == object->placements) join(&piece, last);
    if (world->trail_pieces.count == JN_MAX_TRAIL_PIECES) {
        // The oldest go in a bunch, so that each further piece need not move all the rest.
        JN_DROP_FIRST(&world->trail_pieces, JN_MAX_TRAIL_PIECES / 16);
    }
    world->steps.trails = place_trails;
    if (!JN_PUSH(&world->trail_pieces, piece)) jn_fail_memory(scene);
}

static void cancel(jn_scene *scene, uint64_t key) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    for (uint32_t i = 0; i < world->trail_pieces.count; i++) {
        if (world->trail_pieces.items[i].key == key) world->trail_pieces.items[i].desc.opacity = 0;
    }
}

const jn_performer jn_trail_effect = {
    .call = "jn_leave_trail", .is_setting = true, .perform = extend, .cancel = cancel};
