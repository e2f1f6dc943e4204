/// Turns what happens in the scene into events for the rules, and their effects into changes.
#include "play/machines.h"

#include <stdio.h>

Director *director_of(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Director), Director);
}

int32_t drops_to_find(jn_scene *scene) {
    const Director *director = director_of(scene);
    int32_t missing = director->progress.mass_needed - director->drops.mass;
    JN_EACH (scene, Stray, drop)
        missing--;
    return missing;
}

static void apply_progress_rule(jn_scene *scene, Director *director, ProgressEvent event) {
    ProgressResult result = progress_rule(director->progress, event);
    director->progress = result.state;
    switch (result.effect) {
    case RAISE_FLAG:
        announce(scene, EVENT_CHECKPOINT, event.point);
        call_strays(scene, event.point);
        break;
    case TURN_AWAY:
        director->turned_away = true;
        break;
    case FINISH:
        announce(scene, EVENT_FINISH, jn_position(scene, director->cube));
        finish_level(scene);
        break;
    case RESPAWN:
        director->movement = (MoveState){.safe = SAFE_TICKS};
        put_cube_at(scene, director->cube, result.state.respawn_point);
        announce(scene, EVENT_RESPAWN, result.state.respawn_point);
        call_strays(scene, result.state.respawn_point);
        break;
    case TAKE_BONUS:
        announce(scene, EVENT_BONUS, event.point);
        break;
    case NO_EFFECT:
        break;
    }
}

/// Away from the hazard; or on spikes, back the way the cube came.
static jn_vec3 knockback_direction(jn_scene *scene, jn_object cube, jn_object hazard) {
    jn_vec3 away = jn_vec3_sub(jn_position(scene, cube), jn_position(scene, hazard));
    jn_vec3 velocity = jn_velocity(scene, cube);
    bool is_bed = jn_get_collider(scene, hazard, 0)->shape == JN_BOX;
    if (is_bed && (velocity.x != 0 || velocity.z != 0)) away = jn_vec3_scale(velocity, -1);
    return jn_vec3_normalize((jn_vec3){away.x, 0, away.z});
}

/// Where fans overlap, the fan that can lift the most counts.
static void apply_fan(jn_scene *scene, jn_object cube, jn_object object, MoveEvent *move) {
    const Fan *fan = jn_get(scene, object, Fan);
    if (!fan || (move->in_draught && move->fan_mass >= fan->mass)) return;
    move->in_draught = true;
    move->fan_mass = fan->mass;
    move->fan_room = jn_position(scene, object).y + fan->height - feet_of(scene, cube).y;
}

/// The exit calls drops back as a flag does, since the player may have run past the last flag.
static void turn_cube_away(jn_scene *scene, const Director *director) {
    jn_vec3 feet = feet_of(scene, director->cube);
    call_strays(scene, feet);
    if (drops_to_find(scene) > 0) announce(scene, EVENT_TOO_LIGHT, feet);
}

static void fire_triggers(jn_scene *scene, Director *director, MoveEvent *move) {
    bool was_turned_away = director->turned_away;
    director->turned_away = false;
    JN_EACH (scene, Trigger, object) {
        const Trigger *trigger = jn_get(scene, object, Trigger);
        if (!trigger->touching || jn_timer_left(scene, trigger->armed) > 0) continue;
        jn_vec3 point = jn_position(scene, object);
        switch (trigger->kind) {
        case TRIGGER_DROP:
            collect_drop(scene, object);
            break;
        case TRIGGER_HAZARD:
            move->in_danger = !director->progress.finished;
            move->away = knockback_direction(scene, director->cube, object);
            break;
        case TRIGGER_CHECKPOINT:
            apply_progress_rule(
                scene, director,
                (ProgressEvent){CHECKPOINT_TOUCHED, (int32_t)trigger->id, .point = point});
            break;
        case TRIGGER_EXIT:
            apply_progress_rule(scene, director,
                                (ProgressEvent){EXIT_TOUCHED, .mass = director->drops.mass});
            break;
        case TRIGGER_BONUS:
            apply_progress_rule(scene, director, (ProgressEvent){BONUS_TOUCHED, .point = point});
            if (director->progress.has_bonus) jn_destroy(scene, object);
            break;
        case TRIGGER_PAD:
            move->pad_height = jn_get(scene, object, Pad)->height;
            break;
        case TRIGGER_FAN:
            apply_fan(scene, director->cube, object, move);
            break;
        case TRIGGER_SIGN:
            break;
        }
    }
    if (director->turned_away && !was_turned_away) turn_cube_away(scene, director);
}

static void move_cube(jn_scene *scene, Director *director, MoveEvent event) {
    jn_object cube = director->cube;
    jn_rigid_body body = *jn_get(scene, cube, jn_rigid_body);
    event.grounded = jn_grounded(scene, cube);
    event.velocity = body.velocity;
    event.mass = director->drops.mass;
    if (!director->progress.finished && flow_of(scene)->menus.home != PAGE_TITLE) {
        event.move_input = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
        event.jump_pressed = jn_pressed(scene, "jump");
        event.jump_held = jn_held(scene, "jump");
        event.shed_pressed = jn_pressed(scene, "shed");
        event.shed_held = jn_held(scene, "shed");
    }

    MoveResult result = move_rule(director->movement, event);
    director->movement = result.state;
    body.velocity = result.velocity;
    body.gravity_scale = result.gravity_scale;
    jn_set(scene, cube, jn_rigid_body, &body);

    jn_vec3 feet = feet_of(scene, cube);
    if (result.landed) announce(scene, EVENT_LAND, feet);
    if (result.jumped) announce(scene, EVENT_JUMP, feet);
    if (result.bounced) announce(scene, EVENT_BOUNCE, feet);
    if (result.took_off) announce(scene, EVENT_LIFT, feet);
    if (result.sheds) shed_drop(scene);
    if (!result.hit) return;
    announce(scene, EVENT_HURT, jn_position(scene, cube));
    apply_progress_rule(scene, director, (ProgressEvent){.kind = HIT_TAKEN});
    scatter_drops(scene);
}

static void director_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    MoveEvent move = {0};
    apply_progress_rule(scene, director, (ProgressEvent){.kind = TICK_PASSED});
    fire_triggers(scene, director, &move);
    move_cube(scene, director, move);
}

static void director_late_update(jn_scene *scene, jn_object self, Director *director) {
    (void)self;
    const jn_rigid_body *body = jn_get(scene, director->cube, jn_rigid_body);
    WatchEvent event = {
        .position = jn_position(scene, director->cube),
        .velocity = body->velocity,
        .stuck = jn_get(scene, director->cube, jn_character)->stuck,
        .recovered = body->recovered,
    };
    WatchResult result = watchdog_rule(director->watchdog, event);
    director->watchdog = result.state;
    if (result.trouble) apply_progress_rule(scene, director, (ProgressEvent){.kind = CUBE_LOST});
}
JN_COMPONENT(Director, .update = director_update, .late_update = director_late_update);

static float lowest_ground(const Level *level) {
    float lowest = level->things[0].at.y;
    for (int i = 0; i < level->count; i++) {
        lowest = jn_min(lowest, jn_min(level->things[i].at.y, level->things[i].to.y));
    }
    return lowest;
}

jn_object spawn_director(jn_scene *scene, const Level *level, jn_object cube) {
    jn_vec3 start = find_thing(level, THING_START)->at;
    jn_object object = jn_spawn(scene, .name = "director");
    Director *director =
        jn_add(scene, object, Director, .cube = cube, .drops = mass_start(),
               .progress = progress_start(start, find_thing(level, THING_EXIT)->mass),
               .watchdog = watchdog_start(lowest_ground(level)));
    snprintf(director->title, sizeof director->title, "%s", level->title);
    add_flow(scene, object, level->medals);
    return object;
}
