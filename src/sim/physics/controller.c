/// Horizontal and vertical motion are swept separately. That is why a wall never slows a fall, a
/// steep slope never lifts a character, and gravity never drags one down a gentle slope.
#include "sim/physics/controller.h"

static const jn_vec3 up = {0, 1, 0};
static const jn_vec3 down = {0, -1, 0};
/// Motion below this is not worth a sweep.
static const float negligible = 1e-5f;

static jn_vec3 horizontal(jn_vec3 v) {
    return (jn_vec3){v.x, 0, v.z};
}

static jn_vec3 without(jn_vec3 v, jn_vec3 normal) {
    return jn_vec3_along(v, normal, -jn_vec3_dot(v, normal));
}

static void shift(jn_controller *controller, jn_vec3 direction, float distance) {
    controller->body.pose.position =
        jn_vec3_along(controller->body.pose.position, direction, distance);
}

/// Moves as far as possible, and leaves the rest of the way in `motion`. Returns whether there was
/// a hit.
static bool sweep(jn_controller *controller, jn_vec3 *motion, jn_physics_hit *hit) {
    float length = jn_vec3_length(*motion);
    if (length < negligible) return false;
    jn_physics_query query = controller->body;
    query.direction = jn_vec3_normalize(*motion);
    query.distance = length + 2 * JN_SKIN;
    query.skip_leaving = true;

    float clear = length;
    bool blocked = controller->physics->cast(controller->world, &query, hit);
    if (blocked) {
        float closing = jn_max(-jn_vec3_dot(query.direction, hit->normal), 0.01f);
        clear = jn_max(hit->distance - JN_SKIN / closing, 0);
        blocked = clear < length;
    }
    if (!blocked) clear = length;
    shift(controller, query.direction, clear);
    *motion = jn_vec3_scale(query.direction, length - clear);
    return blocked;
}

void jn_move_with_ground(jn_controller *controller, jn_vec3 motion) {
    controller->body.ignore[1] = controller->ground_contact.ground;
    jn_vec3 start = controller->body.pose.position;
    jn_physics_hit hit;
    for (int i = 0; i < 2 && sweep(controller, &motion, &hit); i++) {
        motion = without(motion, hit.normal);
    }
    controller->body.ignore[1] = (jn_object){0};
    jn_vec3 moved = jn_vec3_sub(controller->body.pose.position, start);
    controller->ground_contact.point = jn_vec3_add(controller->ground_contact.point, moved);
}

typedef struct Penetration {
    bool (*is_pushable)(const void *context, jn_object object);
    const void *context;
    jn_physics_hit deepest;
} Penetration;

static void keep_deepest(void *context, const jn_physics_hit *hit) {
    Penetration *penetration = context;
    if (hit->distance >= penetration->deepest.distance) return;
    if (hit->normal.y < 0.7f && penetration->is_pushable(penetration->context, hit->owner)) return;
    penetration->deepest = *hit;
}

/// Moves out of one overlap, but only as far as other solids allow.
static void back_out(jn_controller *controller, const jn_physics_hit *overlap) {
    jn_controller trial = *controller;
    trial.body.ignore[1] = overlap->owner;
    trial.body.skip_dynamic = true;
    jn_vec3 motion = jn_vec3_scale(overlap->normal, JN_SKIN - overlap->distance);
    jn_physics_hit hit;
    if (sweep(&trial, &motion, &hit)) {
        motion = without(motion, hit.normal);
        sweep(&trial, &motion, &hit);
    }
    // A sweep can miss what it only just starts in. A ray from the middle cannot.
    jn_physics_query ray = trial.body;
    jn_vec3 moved = jn_vec3_sub(trial.body.pose.position, controller->body.pose.position);
    ray.shape = (jn_physics_shape){.kind = JN_PHYSICS_POINT};
    ray.pose = controller->body.pose;
    ray.direction = jn_vec3_normalize(moved);
    ray.distance = jn_vec3_length(moved);
    if (ray.distance < negligible) return;
    bool crosses = controller->physics->cast(controller->world, &ray, &hit) && hit.distance > 0;
    if (!crosses) controller->body.pose = trial.body.pose;
}

bool jn_depenetrate(jn_controller *controller,
                    bool (*is_pushable)(const void *context, jn_object object),
                    const void *context) {
    const int attempts = 6;
    const float near = JN_SKIN / 4;
    jn_vec3 start = controller->body.pose.position;
    for (int attempt = 0;; attempt++) {
        Penetration penetration = {is_pushable, context, {.distance = near}};
        jn_physics_query query = controller->body;
        query.distance = near;
        controller->physics->overlap(controller->world, &query, keep_deepest, &penetration);
        if (penetration.deepest.distance >= near) return true;
        if (attempt == attempts) {
            // A gap that is only narrower than the skin does not count as being stuck.
            controller->body.pose.position = start;
            return penetration.deepest.distance > -3 * JN_SKIN;
        }
        back_out(controller, &penetration.deepest);
    }
}

/// The normal of the surface just beyond a hit on an edge, or zero.
static jn_vec3 surface_beyond(const jn_controller *controller, const jn_physics_hit *hit) {
    jn_vec3 inwards = jn_vec3_scale(jn_vec3_normalize(horizontal(hit->normal)), -JN_SKIN);
    jn_physics_query ray = controller->body;
    ray.shape = (jn_physics_shape){.kind = JN_PHYSICS_POINT};
    ray.pose.position = jn_vec3_along(jn_vec3_add(hit->point, inwards), up, 3 * JN_SKIN);
    ray.direction = down;
    ray.distance = 6 * JN_SKIN;
    jn_physics_hit surface;
    bool found =
        controller->physics->cast(controller->world, &ray, &surface) && surface.distance > 0;
    return found ? surface.normal : (jn_vec3){0, 0, 0};
}

/// Takes a hit from below as ground, if it is flat enough. A rounded shape meets the edge of a step
/// at a steep angle, though the step itself is flat, so then it is the surface there that counts.
static bool stand_on(jn_controller *controller, const jn_physics_hit *hit) {
    jn_vec3 normal = hit->normal;
    if (normal.y < controller->min_ground_y) {
        if (normal.y < 0.2f) return false;
        normal = surface_beyond(controller, hit);
        if (normal.y < controller->min_ground_y) return false;
    }
    controller->ground_contact = (jn_ground_contact){true, hit->owner, normal, hit->point};
    return true;
}

/// Comes down by up to `distance`, sliding off what is too steep. Returns whether it landed.
static bool descend(jn_controller *controller, float distance) {
    jn_vec3 motion = jn_vec3_scale(down, distance);
    jn_physics_hit hit;
    jn_vec3 last_normal = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        if (!sweep(controller, &motion, &hit)) return false;
        if (stand_on(controller, &hit)) return true;
        motion = without(motion, hit.normal);
        if (jn_vec3_dot(motion, last_normal) < -negligible) {
            jn_vec3 crease = jn_vec3_normalize(jn_vec3_cross(last_normal, hit.normal));
            if (1 - crease.y * crease.y > controller->min_ground_y * controller->min_ground_y) {
                // Wedged between two steep faces, with no way down: that counts as ground too.
                controller->ground_contact = (jn_ground_contact){true, hit.owner, up, hit.point};
                return true;
            }
            motion = jn_vec3_scale(crease, jn_vec3_dot(motion, crease));
        }
        last_normal = hit.normal;
    }
    return false;
}

/// Tries to go up, on by `motion`, and down again onto a ledge.
static bool climb_step(jn_controller *controller, jn_vec3 motion) {
    jn_controller trial = *controller;
    jn_vec3 start = controller->body.pose.position;
    jn_physics_hit hit;
    jn_vec3 rise = jn_vec3_scale(up, controller->step_height);
    sweep(&trial, &rise, &hit);

    // However slow the walk, it has to get past the gap and over the edge.
    float length = jn_max(jn_vec3_length(motion), 3 * JN_SKIN);
    jn_vec3 onwards = jn_vec3_scale(jn_vec3_normalize(motion), length);
    if (sweep(&trial, &onwards, &hit) && jn_vec3_length(onwards) > length - JN_SKIN) return false;

    jn_vec3 drop = jn_vec3_scale(down, trial.body.pose.position.y - start.y);
    if (!sweep(&trial, &drop, &hit) || !stand_on(&trial, &hit)) return false;
    bool climbed = trial.body.pose.position.y > start.y + JN_SKIN / 10;
    if (!climbed ||
        hit.point.y - controller->ground_contact.point.y > controller->step_height + JN_SKIN) {
        return false;
    }
    *controller = trial;
    return true;
}

/// Tilts a horizontal motion to lie in a slope, and keeps its X and Z.
static jn_vec3 along_slope(jn_vec3 motion, jn_vec3 normal) {
    return (jn_vec3){motion.x, -(motion.x * normal.x + motion.z * normal.z) / normal.y, motion.z};
}

void jn_move_and_slide(jn_controller *controller, jn_vec3 motion) {
    jn_vec3 wanted = motion;
    jn_vec3 slope = controller->ground_contact.grounded ? controller->ground_contact.normal : up;
    for (int i = 0; i < JN_MAX_WALLS; i++) {
        jn_physics_hit hit;
        motion = along_slope(motion, slope);
        if (!sweep(controller, &motion, &hit)) return;
        motion = horizontal(motion);
        if (hit.normal.y >= controller->min_ground_y) {
            slope = hit.normal;
            continue;
        }
        if (controller->ground_contact.grounded && climb_step(controller, motion)) return;

        hit.normal = jn_vec3_normalize(horizontal(hit.normal));
        controller->walls[controller->wall_count++] = hit;
        motion = without(motion, hit.normal);
        if (jn_vec3_dot(motion, wanted) <= 0) return;
    }
}

void jn_snap_to_ground(jn_controller *controller) {
    jn_controller trial = *controller;
    if (descend(&trial, controller->step_height + 2 * JN_SKIN)) {
        *controller = trial;
    } else {
        controller->ground_contact = (jn_ground_contact){0};
    }
}

void jn_move_vertically(jn_controller *controller, float rise) {
    if (rise <= 0) {
        descend(controller, -rise);
        return;
    }
    jn_vec3 motion = jn_vec3_scale(up, rise);
    jn_physics_hit hit;
    for (int i = 0; i < 2 && sweep(controller, &motion, &hit); i++) {
        if (hit.normal.y < -0.7f) {
            controller->hit_ceiling = true;
            return;
        }
        motion = without(motion, hit.normal);
    }
}
