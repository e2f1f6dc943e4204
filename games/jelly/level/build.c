/// Spawns what a level lists.
#include "level/level.h"
#include "look/look.h"
#include "play/machines.h"
#include "sound/sound.h"

#include <stdlib.h>

static jn_object spawn_thing(jn_scene *scene, const Thing *thing, const char *kind, float lift) {
    jn_vec3 raise = {0, lift, 0};
    jn_object object = jn_spawn(scene, .name = thing->name[0] ? thing->name : kind,
                                .position = jn_vec3_add(thing->at, raise));
    if (thing->every == 0) return object;
    jn_add(scene, object, jn_rigid_body, .motion = JN_KINEMATIC);
    jn_add(scene, object, Shuttle, .from = jn_vec3_add(thing->at, raise),
           .to = jn_vec3_add(thing->to, raise), .every = thing->every);
    return object;
}

static void spawn_island(jn_scene *scene, const Thing *thing) {
    jn_object island = spawn_thing(scene, thing, "island", -TURF_DEPTH / 2);
    jn_add_collider(scene, island, .size = {thing->size.x, thing->depth, thing->size.y},
                    .offset.y = (TURF_DEPTH - thing->depth) / 2);
    add_island_visuals(scene, island, thing->size);
}

static void spawn_platform(jn_scene *scene, const Thing *thing) {
    jn_object platform = spawn_thing(scene, thing, "platform", -SLAB_DEPTH / 2);
    jn_add_collider(scene, platform, .size = {thing->size.x, SLAB_DEPTH, thing->size.y});
    add_platform_visuals(scene, platform, thing->size, thing->every > 0);
}

static void spawn_ramp(jn_scene *scene, const Thing *thing) {
    jn_object ramp = spawn_thing(scene, thing, "ramp", 0);
    jn_set_position(scene, ramp, jn_vec3_lerp(thing->at, thing->to, 0.5f));
    jn_set_rotation(scene, ramp, jn_quat_facing(jn_vec3_sub(thing->to, thing->at)));
    jn_add_collider(scene, ramp, .offset.y = -SLAB_DEPTH / 2,
                    .size = {thing->width, SLAB_DEPTH, jn_vec3_distance(thing->at, thing->to)});
}

static void spawn_spikes(jn_scene *scene, const Thing *thing) {
    jn_collider bed = jn_collider_defaults();
    bed.size = (jn_vec3){thing->size.x - SPIKE_HITBOX_INSET, SPIKE_HEIGHT,
                         thing->size.y - SPIKE_HITBOX_INSET};
    jn_object spikes = spawn_thing(scene, thing, "spikes", SPIKE_HEIGHT / 2);
    add_trigger(scene, spikes, (Trigger){.kind = TRIGGER_HAZARD}, bed);
}

/// A sensor that stands on the object's position.
static jn_collider sensor_column(float radius, float height) {
    jn_collider column = jn_collider_defaults();
    column.shape = JN_CYLINDER;
    column.radius = radius;
    column.height = height;
    column.offset.y = height / 2;
    return column;
}

static void spawn_pad(jn_scene *scene, const Thing *thing) {
    jn_object pad = spawn_thing(scene, thing, "pad", 0);
    add_trigger(scene, pad, (Trigger){.kind = TRIGGER_PAD}, sensor_column(PAD_RADIUS, PAD_HEIGHT));
    jn_add(scene, pad, Pad, .height = thing->height);
    add_pad_visuals(scene, pad);
}

static void spawn_fan(jn_scene *scene, const Thing *thing) {
    jn_object fan = spawn_thing(scene, thing, "fan", 0);
    jn_add_collider(scene, fan, .shape = JN_CYLINDER, .radius = FAN_RADIUS, .height = SLAB_DEPTH,
                    .offset.y = -SLAB_DEPTH / 2);
    add_trigger(scene, fan, (Trigger){.kind = TRIGGER_FAN},
                sensor_column(FAN_RADIUS, thing->height + FAN_HEADROOM));
    jn_add(scene, fan, Fan, .mass = thing->mass, .height = thing->height);
    add_fan_visuals(scene, fan, thing);
}

/// Spawns a door, and the plates that open it.
static void spawn_door(jn_scene *scene, const Level *level, const Thing *thing) {
    jn_object door = spawn_thing(scene, thing, "door", 0);
    make_door(scene, door, thing);
    add_door_visuals(scene, door, jn_get(scene, door, Door)->panel, thing);
    for (int i = 0; i < level->count; i++) {
        const Thing *plate = &level->things[i];
        if (plate->kind != THING_PLATE || !jn_word_is(plate->opens, thing->name)) continue;
        jn_object object = spawn_thing(scene, plate, "plate", 0);
        make_plate(scene, object, plate, door);
        add_plate_visuals(scene, object, plate, door);
    }
}

static jn_object spawn_trigger(jn_scene *scene, const Thing *thing, const char *name, float lift,
                               TriggerKind kind, float reach) {
    jn_object object = spawn_thing(scene, thing, name, lift);
    add_trigger(scene, object, (Trigger){.kind = kind}, sensor_sphere(reach));
    return object;
}

static void spawn_any(jn_scene *scene, const Level *level, const Thing *thing,
                      uint32_t *checkpoints) {
    jn_object object;
    switch (thing->kind) {
    case THING_ISLAND:
        spawn_island(scene, thing);
        break;
    case THING_PLATFORM:
        spawn_platform(scene, thing);
        break;
    case THING_RAMP:
        spawn_ramp(scene, thing);
        break;
    case THING_DROP:
        add_drop_visuals(scene, place_drop(scene, thing->at));
        break;
    case THING_SPIKES:
        spawn_spikes(scene, thing);
        break;
    case THING_CRATE:
        object = spawn_thing(scene, thing, "crate", 0);
        make_crate(scene, object, thing);
        add_crate_visuals(scene, object, thing);
        break;
    case THING_PAD:
        spawn_pad(scene, thing);
        break;
    case THING_FAN:
        spawn_fan(scene, thing);
        break;
    case THING_DOOR:
        spawn_door(scene, level, thing);
        break;
    case THING_GAP:
        object = spawn_thing(scene, thing, "gap", 0);
        make_gap(scene, object, thing);
        add_gap_visuals(scene, object, thing);
        break;
    case THING_BRITTLE:
        object = spawn_thing(scene, thing, "brittle", 0);
        make_brittle(scene, object, thing);
        add_brittle_visuals(scene, object, thing);
        break;
    case THING_SEESAW:
        object = spawn_thing(scene, thing, "seesaw", 0);
        make_seesaw(scene, object, thing);
        add_seesaw_visuals(scene, object, thing);
        break;
    case THING_BONUS:
        add_bonus_visuals(
            scene, spawn_trigger(scene, thing, "bonus", BONUS_HOVER, TRIGGER_BONUS, BONUS_REACH));
        break;
    case THING_URCHIN:
        object = spawn_trigger(scene, thing, "urchin", URCHIN_HOVER, TRIGGER_HAZARD, URCHIN_RADIUS);
        add_urchin_visuals(scene, object);
        break;
    case THING_CHECKPOINT:
        object = spawn_trigger(scene, thing, "checkpoint", 0, TRIGGER_CHECKPOINT, CHECKPOINT_REACH);
        jn_get(scene, object, Trigger)->id = ++*checkpoints;
        add_checkpoint_visuals(scene, object);
        break;
    case THING_EXIT:
        object = spawn_trigger(scene, thing, "exit", EXIT_HEIGHT, TRIGGER_EXIT, EXIT_REACH);
        add_exit_visuals(scene, object, thing->mass);
        break;
    case THING_SIGN:
        add_sign_visuals(scene, spawn_trigger(scene, thing, "sign", 0, TRIGGER_SIGN, SIGN_REACH),
                         thing->text);
        break;
    case THING_TREE:
        object = spawn_thing(scene, thing, "tree", TRUNK_HEIGHT / 2);
        jn_add_collider(scene, object, .size = {TRUNK_WIDTH, TRUNK_HEIGHT, TRUNK_WIDTH},
                        .layer = LAYER_PROP);
        jn_add_collider(scene, object, .shape = JN_SPHERE, .radius = CROWN_RADIUS,
                        .offset.y = CROWN_HEIGHT - TRUNK_HEIGHT / 2, .layer = LAYER_FOLIAGE,
                        .mask = 0);
        break;
    default:
        break;
    }
}

static void spawn_player(jn_scene *scene, const Level *level) {
    jn_object cube = spawn_cube(scene, find_thing(level, THING_START)->at);
    add_cube_visuals(scene, cube);
    spawn_camera(scene, cube);
    add_feedback(scene, spawn_director(scene, level, cube));
    spawn_ghost(scene);
    spawn_weather(scene, cube, level->palette);
}

static void build_level(jn_scene *scene, const Level *level) {
    jn_set_gravity(scene, (jn_vec3){0, -GRAVITY, 0});
    spawn_scenery(scene, level);
    spawn_player(scene, level);
    spawn_music(scene, level->palette);
    uint32_t checkpoints = 0;
    for (int i = 0; i < level->count; i++)
        spawn_any(scene, level, &level->things[i], &checkpoints);
}

void set_up_level(jn_scene *scene) {
    jn_file file = jn_scene_file(scene);
    LevelErrors errors = {0};
    Level *level = calloc(1, sizeof *level);
    if (!level) {
        refuse(&errors, 0, "there is not enough memory to read it");
    } else if (read_level(file.text, file.size, level, &errors)) {
        build_level(scene, level);
    }
    for (int i = 0; i < errors.count; i++)
        jn_reject_file(scene, file.path, errors.list[i].line, "%s", errors.list[i].cause);
    free(level);
}

void set_up_title(jn_scene *scene) {
    set_up_level(scene);
    open_title_menu(scene);
}
