/// Agents: each follows its route, swerves before it would meet another, and is parted from any
/// that it overlaps. All of a mesh's agents decide from the same moment, and then all move.
#include "mesh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// A route is renewed this often if the goal or the mesh has changed, and else this often.
enum { TICKS_BETWEEN_ROUTES = 30, TICKS_BETWEEN_CHECKS = 120 };

static const float LOOK_AHEAD = 1.2f; ///< In seconds.
static const float NOTICE_DISTANCE = 2.5f;
static const float AGILITY = 8;    ///< The share of a change of velocity that is made per second.
static const float TURN_RATE = 10; ///< The same, for turning.
static const float CORNER_CUT = 1.5f;
/// An agent that gets nowhere for this long has shrunk by that share, and so squeezes past.
static const float PATIENCE = 3;
static const float MOST_SQUEEZE = 0.85f;

JN_COMPONENT(jn_agent);

typedef struct Walker {
    jn_object object;
    jn_agent *agent;
    jn_vec3 feet;
    jn_nav_place place;
    jn_vec3 wanted; ///< A velocity, as is the next.
    jn_vec3 swerve;
    jn_vec3 parting; ///< A distance.
} Walker;

static float level_length(jn_vec3 v) {
    return sqrtf(v.x * v.x + v.z * v.z);
}

static jn_vec3 level_offset(jn_vec3 from, jn_vec3 to) {
    return jn_nav_level(jn_vec3_sub(to, from));
}

static jn_vec3 at_most(jn_vec3 v, float length) {
    float own = level_length(v);
    return own > length ? jn_vec3_scale(v, length / own) : v;
}

static bool needs_route(jn_scene *scene, const jn_nav_mesh *mesh, const Walker *walker) {
    const jn_agent *agent = walker->agent;
    if (agent->planned_version_ == 0) return true;
    // Agents take turns by their ids, which spreads the searches evenly over the ticks.
    uint32_t turn = jn_tick(scene) + walker->object.id;
    float moved = jn_vec3_distance(agent->goal, agent->planned_goal_);
    float remaining = jn_vec3_distance(agent->goal, walker->feet);
    bool is_rested = jn_tick(scene) - agent->planned_tick_ >= TICKS_BETWEEN_ROUTES / 3;
    if (moved > remaining / 2 && is_rested) return true;
    if (moved > 0 || agent->planned_version_ != mesh->settings->version)
        return turn % TICKS_BETWEEN_ROUTES == 0;
    return !agent->arrived && turn % TICKS_BETWEEN_CHECKS == 0;
}

static void plan(jn_scene *scene, const jn_nav_mesh *mesh, const Walker *walker) {
    enum { KEPT = sizeof walker->agent->corners_ / sizeof(jn_vec3) };
    jn_agent *agent = walker->agent;
    jn_route route = jn_nav_route(scene, mesh, walker->feet, agent->goal);
    agent->corner_count_ = route.count < KEPT ? route.count : KEPT;
    memcpy(agent->corners_, route.corners, sizeof agent->corners_);
    agent->has_more_corners_ = route.count > KEPT;
    agent->blocked = !route.complete;
    agent->planned_goal_ = agent->goal;
    agent->planned_tick_ = jn_tick(scene);
    agent->planned_version_ = mesh->settings->version;
}

/// Whether the agent is at its next corner, or near it with a clear way round.
static bool has_rounded_corner(const jn_nav_mesh *mesh, const Walker *walker) {
    const jn_vec3 *corners = walker->agent->corners_;
    float away = level_length(level_offset(walker->feet, corners[0]));
    if (away > CORNER_CUT || fabsf(corners[0].y - walker->feet.y) > mesh->settings->height)
        return false;
    if (away < mesh->cell_size / 3) return true;
    jn_vec3 onwards = at_most(level_offset(walker->feet, corners[1]), 3 * CORNER_CUT);
    bool is_clear = false;
    jn_nav_walk(mesh, walker->place, jn_vec3_add(walker->feet, onwards), &is_clear);
    return is_clear;
}

static jn_vec3 follow_route(jn_scene *scene, const jn_nav_mesh *mesh, const Walker *walker) {
    const jn_vec3 still = {0, 0, 0};
    jn_agent *agent = walker->agent;
    if (agent->stopped || !walker->place.cell) return still;
    if (needs_route(scene, mesh, walker) || (agent->has_more_corners_ && agent->corner_count_ == 1))
        plan(scene, mesh, walker);
    if (agent->corner_count_ > 1 && has_rounded_corner(mesh, walker)) {
        agent->corner_count_--;
        memmove(agent->corners_, agent->corners_ + 1,
                (size_t)agent->corner_count_ * sizeof(jn_vec3));
    }
    agent->arrived = false;
    if (agent->corner_count_ == 0) return still;
    jn_vec3 offset = level_offset(walker->feet, agent->corners_[0]);
    float away = level_length(offset);
    if (agent->corner_count_ > 1 || agent->has_more_corners_)
        return jn_vec3_scale(offset, agent->speed / jn_max(away, 1e-6f));
    if (away > jn_max(agent->stop_distance, 0.02f))
        return at_most(jn_vec3_scale(offset, AGILITY / 2), agent->speed);
    agent->arrived = !agent->blocked &&
                     jn_vec3_distance(agent->goal, agent->planned_goal_) <= agent->stop_distance;
    return still;
}

static void avoid(Walker *a, Walker *b) {
    jn_vec3 offset = level_offset(a->feet, b->feet);
    float away = level_length(offset);
    float squeeze = jn_max(a->agent->squeeze_, b->agent->squeeze_);
    float room = (a->agent->radius + b->agent->radius) * (1 - MOST_SQUEEZE * squeeze);
    if (away > room + NOTICE_DISTANCE) return;
    if (away < room) {
        // Two in the very same place part in a direction that their ids give.
        float angle = (float)((a->object.id + 3 * b->object.id) % 64);
        jn_vec3 apart = away > 1e-4f ? jn_vec3_scale(offset, 1 / away)
                                     : (jn_vec3){jn_cos(angle), 0, jn_sin(angle)};
        // The younger gives more way, so that two do not wedge each other in a doorway.
        float share = a->object.id < b->object.id ? 0.3f : 0.7f;
        a->parting = jn_vec3_along(a->parting, apart, (away - room) * share);
        b->parting = jn_vec3_along(b->parting, apart, (room - away) * (1 - share));
    }
    jn_vec3 closing = jn_vec3_sub(a->wanted, b->wanted);
    float speed = level_length(closing);
    float seconds = jn_vec3_dot(offset, closing) / (speed * speed + 1e-6f);
    if (seconds <= 0 || seconds >= LOOK_AHEAD) return;
    // How far to the right of `a` the other will pass. Head on, both keep to their right.
    jn_vec3 right = {-closing.z / speed, 0, closing.x / speed};
    float miss = jn_vec3_dot(offset, right);
    float shortfall = 1.15f * room - fabsf(miss);
    if (shortfall <= 0) return;
    float sideways = shortfall / jn_max(seconds, 0.25f) * (miss > 0.05f * room ? -0.7f : 0.7f);
    a->swerve = jn_vec3_along(a->swerve, right, sideways);
    b->swerve = jn_vec3_along(b->swerve, right, -sideways);
}

static int compare_by_x(const void *first, const void *second) {
    const Walker *a = first;
    const Walker *b = second;
    if (a->feet.x != b->feet.x) return a->feet.x < b->feet.x ? -1 : 1;
    return a->object.id < b->object.id ? -1 : 1;
}

static void avoid_each_other(const jn_nav_mesh *mesh, Walker *walkers, size_t count) {
    float widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = jn_max(widest, walkers[i].agent->radius);
    float reach = 2 * widest + NOTICE_DISTANCE;
    qsort(walkers, count, sizeof *walkers, compare_by_x);
    for (Walker *a = walkers; a < walkers + count; a++) {
        for (Walker *b = a + 1; b < walkers + count && b->feet.x - a->feet.x < reach; b++) {
            if (fabsf(b->feet.z - a->feet.z) < reach &&
                fabsf(b->feet.y - a->feet.y) < mesh->settings->height) {
                avoid(a, b);
            }
        }
    }
}

static void slide(jn_scene *scene, const jn_nav_mesh *mesh, const Walker *walker, jn_vec3 move) {
    if (!walker->place.cell) return;
    bool is_clear = false;
    jn_vec3 target = jn_vec3_add(walker->feet, move);
    jn_vec3 feet = jn_nav_ground(mesh, jn_nav_walk(mesh, walker->place, target, &is_clear), target);
    if (jn_vec3_distance(feet, walker->feet) < 1e-4f) return;
    feet.y += walker->agent->height;
    jn_set_position(scene, walker->object, feet);
}

static void move(jn_scene *scene, const jn_nav_mesh *mesh, const Walker *walker) {
    jn_agent *agent = walker->agent;
    float pace = level_length(walker->wanted);
    float progress = jn_vec3_dot(jn_vec3_sub(walker->feet, agent->last_feet_), walker->wanted);
    bool is_stuck = progress < 0.15f * pace * pace * JN_DT && pace > agent->speed / 2;
    agent->squeeze_ = jn_approach(agent->squeeze_, is_stuck ? 1 : 0, JN_DT / PATIENCE);
    agent->last_feet_ = walker->feet;

    float most_swerve = jn_max(0.8f * pace, 0.3f * agent->speed) * (1 - agent->squeeze_);
    jn_vec3 swerve = at_most(walker->swerve, most_swerve);
    jn_vec3 wanted = at_most(jn_vec3_add(walker->wanted, swerve), agent->speed);
    agent->velocity = jn_vec3_lerp(agent->velocity, wanted, AGILITY * JN_DT);
    if (level_length(agent->velocity) < 1e-3f) agent->velocity = (jn_vec3){0, 0, 0};
    jn_vec3 parting = at_most(jn_vec3_scale(walker->parting, 0.7f), agent->radius / 2);
    jn_vec3 step = jn_vec3_along(parting, agent->velocity, JN_DT);
    if (jn_has(scene, walker->object, jn_character)) {
        jn_walk(scene, walker->object, jn_vec3_scale(step, 1 / JN_DT));
    } else {
        slide(scene, mesh, walker, step);
    }
    if (!agent->turns || pace == 0 || level_length(agent->velocity) < 0.1f * agent->speed) return;
    jn_quat facing = jn_quat_facing(agent->velocity);
    jn_set_rotation(scene, walker->object,
                    jn_quat_slerp(jn_rotation(scene, walker->object), facing, TURN_RATE * JN_DT));
}

static bool is_valid(jn_scene *scene, jn_object object, const jn_agent *agent) {
    const float sizes[] = {agent->speed, agent->radius, agent->stop_distance,
                           jn_abs(agent->height)};
    bool is_sound = jn_nav_is_in_range(agent->goal) && jn_nav_is_in_range(agent->velocity);
    for (int i = 0; i < 4; i++)
        is_sound &= sizes[i] >= 0 && sizes[i] <= 1000;
    if (is_sound) return true;
    return jn_refuse(
        scene, JN_ERR_BAD_VALUE, "jn_agent",
        "object %u: its goal must be finite, and its speed, radius and distances from 0 "
        "to 1,000",
        object.id);
}

void jn_nav_move_agents(jn_scene *scene, jn_object navigation, const jn_nav_mesh *mesh) {
    size_t count = 0;
    JN_EACH (scene, jn_agent, object)
        count++;
    if (count == 0) return;
    Walker *walkers = malloc(count * sizeof *walkers);
    if (!walkers) {
        jn_refuse(scene, JN_ERR_OUT_OF_MEMORY, "jn_agent", "there is not enough memory");
        return;
    }
    jn_object oldest = jn_find_with(scene, jn_navigation);
    count = 0;
    JN_EACH (scene, jn_agent, object) {
        jn_agent *agent = jn_get(scene, object, jn_agent);
        if (!jn_same(agent->navigation.id ? agent->navigation : oldest, navigation) ||
            !is_valid(scene, object, agent)) {
            continue;
        }
        Walker *walker = &walkers[count++];
        *walker = (Walker){object, agent, .feet = jn_position(scene, object)};
        walker->feet.y -= agent->height;
        walker->place = jn_nav_locate(mesh, walker->feet);
        walker->wanted = follow_route(scene, mesh, walker);
    }
    avoid_each_other(mesh, walkers, count);
    for (size_t i = 0; i < count; i++)
        move(scene, mesh, &walkers[i]);
    free(walkers);
}
