#include "run/search/pilot.h"

#include "base/mix.h"
#include "sim/input/actions.h"
#include "sim/looks/camera.h"
#include "sim/physics/bodies.h"

#include <math.h>

/// A walker's stick is set this often, to one of so many directions, which keeps replays short.
enum { STEER_TICKS = 4, DIRECTIONS = 32 };

/// Waiting for a ride may make a stretch this long.
enum { MAX_LENGTH = 700 };

static uint32_t roll(jn_pilot *pilot, uint32_t sides) {
    return jn_next_random(&pilot->random) % sides;
}

static bool chance(jn_pilot *pilot, uint32_t percent) {
    return roll(pilot, 100) < percent;
}

static float between(jn_pilot *pilot, float low, float high) {
    return jn_lerp(low, high, jn_next_fraction(&pilot->random));
}

static jn_vec3 level(jn_vec3 v) {
    return (jn_vec3){v.x, 0, v.z};
}

static bool walks(const jn_survey *survey) {
    return survey->walk[0] != JN_NO_ACTION;
}

/// Whether the moves below set the action, and not a habit.
static bool is_steered(const jn_survey *survey, int action) {
    return walks(survey) &&
           (action == survey->walk[0] || action == survey->walk[1] || action == survey->jump);
}

/// Most stretches leave most actions alone, since an action that harms is as common as one that
/// helps.
static struct jn_hand choose_habit(jn_pilot *pilot, const jn_action *action) {
    uint32_t use = 30;
    if (jn_is_axis(action)) use = walks(pilot->survey) ? 8 : 95;
    if (!chance(pilot, use)) return (struct jn_hand){.habit = JN_LEAVE};
    if (jn_is_axis(action) || chance(pilot, 30))
        return (struct jn_hand){JN_FIDDLE, .pace = 8U << roll(pilot, 4)};
    struct jn_hand hand = {JN_BURST, .next = chance(pilot, 70) ? 1 : roll(pilot, pilot->length)};
    hand.pace = 1 + roll(pilot, chance(pilot, 30) ? 20 : 130);
    return hand;
}

void jn_start_pilot(jn_pilot *pilot, const jn_plan *plan, const jn_survey *survey,
                    const jn_scene *scene) {
    *pilot = (jn_pilot){.survey = survey, .plan = plan, .random = plan->seed};
    pilot->length = 40 + roll(pilot, 100);
    if (chance(pilot, 6)) pilot->length *= 3;
    pilot->is_patient = chance(pilot, 12);
    pilot->uses_menus = chance(pilot, survey->responder.id ? 3 : 50) || scene->sim.pause_wanted;
    if (chance(pilot, 60)) pilot->prize_kinds = plan->prize_kinds;
    for (int i = 0; i < (int)scene->action_count; i++) {
        if (!jn_is_bound(&scene->actions[i]) || survey->pausing >> i & 1) continue;
        if (is_steered(survey, i)) continue;
        struct jn_hand hand = choose_habit(pilot, &scene->actions[i]);
        pilot->hands[i] = hand;
        // Such an action may prepare for the moves, which then wait for most of it.
        if (walks(survey) && hand.habit == JN_BURST && hand.next == 1 && chance(pilot, 35)) {
            pilot->move_end = hand.pace - roll(pilot, hand.pace) / 2;
            pilot->length += pilot->move_end;
        }
    }
    const jn_object_data *player = jn_find_player(survey, scene);
    const jn_body *body = player ? jn_body_of(&scene->sim, player) : NULL;
    if (player) pilot->position = player->world.position;
    pilot->start = pilot->position;
    if (body) pilot->velocity = level(body->fields.velocity);
}

void jn_pilot_observe(jn_pilot *pilot, const jn_scene *scene) {
    const jn_sim *sim = &scene->sim;
    const jn_object_data *player = jn_find_player(pilot->survey, scene);
    pilot->ticks++;
    if (!player) return;
    jn_vec3 step = jn_vec3_sub(player->world.position, pilot->position);
    jn_vec3 velocity = jn_vec3_scale(step, JN_TICKS_PER_SECOND);
    if (player->placed_tick == sim->tick) velocity = (jn_vec3){0, 0, 0};
    const jn_character *character = jn_data_of(sim, player, &jn_character_component);
    bool is_pulled_down = velocity.y - pilot->velocity.y < -0.5f * jn_abs(sim->gravity.y) * JN_DT;
    bool flies = character ? !character->grounded : is_pulled_down || velocity.y < -10;
    pilot->air_ticks = flies ? pilot->air_ticks + 1 : 0;
    pilot->position = player->world.position;
    pilot->velocity = velocity;
    pilot->got_away |= jn_vec3_distance(pilot->position, pilot->start) > pilot->survey->spacing / 2;
}

/// How much the object draws the pilot, wherever it is.
static float appeal_of(const jn_pilot *pilot, const jn_sim *sim, const jn_object_data *object) {
    const jn_body *body = jn_body_of(sim, object);
    bool acts = jn_has_own_component(sim, object);
    if (!body) return acts ? 2 : 0;
    if (body->colliders.count == 0) return 0;
    if (pilot->prize_kinds & jn_kind_of(object)) return 12;
    return acts || body->fields.motion != JN_FIXED || jn_colliders_of(body)->sensor ? 3 : 2;
}

/// Draws one object by its appeal, and by how near it is on the scale of `reach` metres.
static const jn_object_data *choose_object(jn_pilot *pilot, const jn_scene *scene, float reach) {
    const jn_sim *sim = &scene->sim;
    const jn_object_data *player = jn_find_player(pilot->survey, scene);
    const jn_object_data *chosen = NULL;
    float total = 0;
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        float distance = jn_vec3_distance(object->world.position, pilot->position) / reach;
        if (!object->alive || object == player || !(distance < 2.5f)) continue;
        float weight = appeal_of(pilot, sim, object) / (1 + distance * distance);
        total += weight;
        if (weight > 0 && between(pilot, 0, total) <= weight) chosen = object;
    }
    return chosen;
}

static void seek(jn_pilot *pilot, const jn_sim *sim, const jn_object_data *object) {
    const jn_body *body = jn_body_of(sim, object);
    const jn_collider *collider = body && body->colliders.count ? jn_colliders_of(body) : NULL;
    pilot->aim = JN_SEEK;
    pilot->target = object->handle;
    pilot->passes_through = chance(pilot, 40);
    pilot->offset = (jn_vec3){0, 0, 0};
    if (!collider || collider->shape != JN_BOX || collider->sensor || chance(pilot, 40)) return;
    pilot->offset.x = between(pilot, -0.45f, 0.45f) * collider->size.x;
    pilot->offset.z = between(pilot, -0.45f, 0.45f) * collider->size.z;
    pilot->offset = jn_quat_rotate(object->world.rotation, pilot->offset);
}

static void choose_move(jn_pilot *pilot, const jn_scene *scene) {
    pilot->move_start = pilot->ticks;
    pilot->move_end = pilot->ticks + 12 + roll(pilot, 90);
    uint32_t leap = roll(pilot, 100);
    pilot->leap = leap < 25 ? JN_NEVER_JUMP : leap < 88 ? JN_JUMP_AT_NEED : JN_KEEP_JUMPING;
    pilot->is_careful = chance(pilot, 65);
    pilot->is_wary = chance(pilot, 60);

    bool is_first = pilot->moves++ == 0;
    if (is_first && pilot->plan->waypoint_count && chance(pilot, 45)) {
        pilot->aim = JN_FOLLOW;
        pilot->move_end = pilot->ticks + 40 * pilot->plan->waypoint_count;
        if (pilot->leap == JN_NEVER_JUMP && chance(pilot, 60)) pilot->leap = JN_JUMP_AT_NEED;
        return;
    }
    uint32_t kind = roll(pilot, 100);
    const jn_object_data *object =
        kind < 55 ? choose_object(pilot, scene, 3.5f * pilot->survey->spacing) : NULL;
    if (object) {
        seek(pilot, &scene->sim, object);
        pilot->move_end += 30;
        return;
    }
    pilot->aim = kind < 92 ? JN_HEAD : JN_STAND;
    // Levels are mostly laid out along the axes, so those directions come up more often.
    float angle =
        chance(pilot, 35) ? (float)roll(pilot, 4) * JN_PI / 2 : between(pilot, 0, 2 * JN_PI);
    if (jn_vec3_length(level(pilot->velocity)) > 0.5f && chance(pilot, 35))
        angle = jn_atan2(pilot->velocity.x, pilot->velocity.z) + between(pilot, -0.5f, 0.5f);
    pilot->heading = (jn_vec3){jn_sin(angle), 0, jn_cos(angle)};
}

/// Turns towards the next waypoint, and after the last goes straight on.
static void follow(jn_pilot *pilot) {
    jn_vec3 here = jn_vec3_along(pilot->position, pilot->velocity, pilot->survey->lag);
    for (; pilot->waypoint < pilot->plan->waypoint_count; pilot->waypoint++) {
        jn_vec3 way = level(jn_vec3_sub(pilot->plan->waypoints[pilot->waypoint], here));
        if (!(jn_vec3_length(way) > 0.4f * pilot->survey->spacing)) continue;
        pilot->heading = jn_vec3_normalize(way);
        return;
    }
    pilot->aim = JN_HEAD;
    pilot->move_end = pilot->ticks + roll(pilot, 60);
}

/// Turns towards the target. Once there, the pilot goes straight on, stays, or moves on.
static void pursue(jn_pilot *pilot, const jn_sim *sim) {
    const jn_object_data *target = jn_living(sim, pilot->target);
    if (!target) {
        pilot->move_end = 0;
        return;
    }
    jn_vec3 here = jn_vec3_along(pilot->position, pilot->velocity, pilot->survey->lag);
    jn_vec3 way = level(jn_vec3_sub(jn_vec3_add(target->world.position, pilot->offset), here));
    bool has_arrived = !(jn_vec3_length(way) > 0.25f * pilot->survey->spacing);
    if (has_arrived && pilot->passes_through) {
        pilot->aim = JN_HEAD;
        return;
    }
    pilot->heading = has_arrived ? (jn_vec3){0, 0, 0} : jn_vec3_normalize(way);
    if (has_arrived && chance(pilot, 15)) pilot->move_end = 0;
}

static void set_stick(const jn_pilot *pilot, jn_scene *scene, jn_input *input) {
    const jn_survey *survey = pilot->survey;
    float right = jn_vec3_dot(pilot->heading, jn_steer(scene, 1, 0));
    float forward = jn_vec3_dot(pilot->heading, jn_steer(scene, 0, 1));
    bool stands = pilot->aim == JN_STAND || pilot->is_waiting || (right == 0 && forward == 0);
    const float step = 2 * JN_PI / DIRECTIONS;
    float angle = roundf(jn_atan2(right, forward) / step) * step;
    for (int i = 0; i < 2; i++) {
        float value = jn_sin(angle) * survey->to_stick[i].x + jn_cos(angle) * survey->to_stick[i].y;
        input->actions[survey->walk[i]] =
            jn_quantize_action(stands ? 0 : roundf(100 * value) / 100);
    }
}

/// Whether there is anything to stand on this many metres ahead, within `drop` below the player's
/// middle and `rise` above. Where there is no physics, there always is.
static bool has_ground(const jn_pilot *pilot, jn_scene *scene, float ahead, float rise,
                       float drop) {
    const jn_object_data *player = jn_find_player(pilot->survey, scene);
    jn_vec3 origin = jn_vec3_along(pilot->position, pilot->heading, ahead);
    origin.y += rise;
    if (!player || !player->has_body || !(jn_vec3_length(origin) < JN_MAX_COORDINATE)) return true;
    return jn_cast_ray(scene, .origin = origin, .distance = rise + drop, .ignore = player->handle)
        .object.id;
}

static bool is_moving(const jn_pilot *pilot) {
    return pilot->aim != JN_STAND && !pilot->is_waiting && jn_vec3_length(pilot->heading) > 0;
}

static bool faces_sensor(const jn_pilot *pilot, jn_scene *scene) {
    const jn_object_data *player = jn_find_player(pilot->survey, scene);
    jn_vec3 origin = jn_vec3_along(pilot->position, pilot->heading, 0.58f * pilot->survey->spacing);
    if (!player || !player->has_body || !(jn_vec3_length(origin) < JN_MAX_COORDINATE)) return false;
    jn_hit hit = jn_cast_ray(scene, .origin = origin, .distance = pilot->survey->spacing,
                             .ignore = player->handle, .sensors = true);
    const jn_object_data *object = jn_living(&scene->sim, hit.object);
    if (!object || (pilot->aim == JN_SEEK && jn_same(hit.object, pilot->target))) return false;
    return jn_get_collider(scene, hit.object, hit.collider)->sensor &&
           !(jn_kind_of(object) & pilot->plan->prize_kinds);
}

/// Whether the player is up against something, or about to walk off an edge.
static bool needs_jump(const jn_pilot *pilot, jn_scene *scene) {
    float spacing = pilot->survey->spacing;
    float speed = jn_vec3_dot(pilot->velocity, pilot->heading);
    if (!is_moving(pilot)) return false;
    if (pilot->ticks > pilot->move_start + 12 && speed < 0.3f * spacing) return true;
    if (pilot->is_wary && pilot->ticks % 2 == 0 && faces_sensor(pilot, scene)) return true;
    return !has_ground(pilot, scene, speed * JN_DT, 0, 0.7f * spacing);
}

static bool faces_abyss(const jn_pilot *pilot, jn_scene *scene) {
    float spacing = pilot->survey->spacing;
    if (has_ground(pilot, scene, 0.3f * spacing, 0, 3 * spacing)) return false;
    for (int i = 0; i < 4; i++) {
        if (has_ground(pilot, scene, (0.8f + 0.4f * (float)i) * spacing, spacing / 2, 3 * spacing))
            return false;
    }
    return true;
}

/// Whether a solid thing is on the move nearby, which may bring ground to land on.
static bool expects_a_ride(const jn_pilot *pilot, const jn_sim *sim) {
    const jn_survey *survey = pilot->survey;
    jn_vec3 ahead = jn_vec3_along(pilot->position, pilot->heading, 3 * survey->spacing);
    for (uint32_t i = 0; i < survey->originals.count; i++) {
        const jn_original *original = &survey->originals.items[i];
        const jn_object_data *object = original->moves ? jn_find_original(sim, original) : NULL;
        const jn_body *body = object ? jn_body_of(sim, object) : NULL;
        if (!body || original->is_pushable || object->moved_tick != sim->tick) continue;
        if (body->colliders.count == 0 || jn_colliders_of(body)->sensor) continue;
        if (jn_vec3_distance(object->world.position, ahead) < 5 * survey->spacing) return true;
    }
    return false;
}

static void aim(jn_pilot *pilot, const jn_sim *sim) {
    if (pilot->aim == JN_SEEK) pursue(pilot, sim);
    if (pilot->aim == JN_FOLLOW) follow(pilot);
}

static void steer(jn_pilot *pilot, jn_scene *scene, jn_input *input) {
    bool stands = pilot->air_ticks == 0;
    aim(pilot, &scene->sim);
    // A jump is mostly seen through, since a change of mind in the air seldom lands.
    if (pilot->ticks >= pilot->move_end && (stands || chance(pilot, 15))) {
        choose_move(pilot, scene);
        aim(pilot, &scene->sim);
    }
    pilot->is_waiting = false;
    if (pilot->is_careful && stands && is_moving(pilot) && faces_abyss(pilot, scene)) {
        bool is_worthwhile = pilot->is_patient || pilot->aim == JN_FOLLOW;
        pilot->is_waiting = true;
        pilot->move_start = pilot->ticks;
        if (is_worthwhile && pilot->length < MAX_LENGTH && expects_a_ride(pilot, &scene->sim)) {
            pilot->move_end += STEER_TICKS;
            pilot->length += STEER_TICKS;
        } else {
            pilot->move_end = 0;
        }
    }
    set_stick(pilot, scene, input);
}

static void walk(jn_pilot *pilot, jn_scene *scene, jn_input *input) {
    if (pilot->ticks % STEER_TICKS == 0) steer(pilot, scene, input);
    int jump = pilot->survey->jump;
    if (jump == JN_NO_ACTION) return;
    bool can_jump = !input->actions[jump] && pilot->air_ticks <= 1 &&
                    pilot->leap != JN_NEVER_JUMP && !pilot->is_waiting;
    if (can_jump && (pilot->leap == JN_KEEP_JUMPING || needs_jump(pilot, scene)))
        pilot->jump_end = pilot->ticks + (chance(pilot, 80) ? 32 : 1 + roll(pilot, 20));
    input->actions[jump] = pilot->ticks < pilot->jump_end ? JN_ACTION_UNIT : 0;
}

static int16_t fiddled_value(jn_pilot *pilot, const jn_action *action, int16_t last) {
    if (!jn_is_axis(action)) return last ? 0 : JN_ACTION_UNIT;
    int tenths = chance(pilot, 60) ? 10 * ((int)roll(pilot, 3) - 1) : (int)roll(pilot, 21) - 10;
    return (int16_t)(tenths * JN_ACTION_UNIT / 10);
}

static int16_t follow_habit(jn_pilot *pilot, struct jn_hand *hand, const jn_action *action,
                            int16_t last) {
    if (hand->habit == JN_LEAVE) return 0;
    if (hand->habit == JN_BURST) {
        bool holds = pilot->ticks >= hand->next && pilot->ticks < hand->next + hand->pace;
        return holds ? JN_ACTION_UNIT : 0;
    }
    if (pilot->ticks < hand->next) return last;
    hand->next = pilot->ticks + 1 + roll(pilot, hand->pace);
    return fiddled_value(pilot, action, last);
}

/// For one tick, presses an action that pauses, or sends what a widget might.
static void use_menu(jn_pilot *pilot, const jn_scene *scene, jn_input *input) {
    uint32_t index = roll(pilot, scene->action_count);
    if (pilot->uses_menus && pilot->survey->pausing >> index & 1) {
        input->actions[index] = JN_ACTION_UNIT;
        pilot->has_paused |= !scene->sim.pause_wanted;
    } else if (!jn_is_bound(&scene->actions[index])) {
        int value = chance(pilot, 50) ? 1 : (int)roll(pilot, 14) - 1;
        input->actions[index] = (int16_t)(value * JN_ACTION_UNIT);
    }
}

/// Points from the camera at some object, more or less, or in some direction that the camera sees.
static void point(jn_pilot *pilot, const jn_scene *scene, jn_input *input) {
    const jn_row *camera = jn_find_camera(&scene->sim);
    const jn_object_data *eye = camera ? jn_living(&scene->sim, camera->owner) : NULL;
    jn_ray ray = {.origin = {0, 5, 12}, .direction = {0, -4, -12}};
    if (eye)
        ray =
            (jn_ray){eye->world.position, jn_quat_rotate(eye->world.rotation, (jn_vec3){0, 0, -1})};
    const jn_camera *view = camera ? jn_row_data(camera) : NULL;
    const jn_object_data *followed = view ? jn_living(&scene->sim, view->target) : NULL;
    if (followed) {
        ray.direction =
            jn_quat_rotate(jn_quat_euler(view->yaw, view->pitch, 0), (jn_vec3){0, 0, -1});
        ray.origin = jn_vec3_along(jn_vec3_add(followed->world.position, view->offset),
                                   ray.direction, -view->distance);
    }
    const jn_object_data *object = chance(pilot, 70) ? choose_object(pilot, scene, 40) : NULL;
    if (object) ray.direction = jn_vec3_sub(object->world.position, ray.origin);
    float spread = object ? 0.2f * between(pilot, 0, 1) : 0.5f;
    ray.direction = jn_vec3_normalize(ray.direction);
    ray.direction.x += between(pilot, -spread, spread);
    ray.direction.y += between(pilot, -spread, spread);
    ray.direction.z += between(pilot, -spread, spread);
    jn_quantize_ray(ray, input->pointer);
}

jn_input jn_pilot_input(jn_pilot *pilot, jn_scene *scene) {
    jn_input input = jn_held_input(scene);
    for (int i = 0; i < (int)scene->action_count; i++) {
        if (is_steered(pilot->survey, i)) continue;
        input.actions[i] =
            follow_habit(pilot, &pilot->hands[i], &scene->actions[i], input.actions[i]);
    }
    if (walks(pilot->survey)) walk(pilot, scene, &input);
    // A player that will not move may be behind a menu, as at the end of a game.
    bool is_held_up = !pilot->got_away && pilot->ticks > pilot->length;
    if ((pilot->uses_menus || is_held_up) && scene->action_count && chance(pilot, 20))
        use_menu(pilot, scene, &input);
    if (scene->game->uses_pointer && chance(pilot, 8)) point(pilot, scene, &input);
    return input;
}
