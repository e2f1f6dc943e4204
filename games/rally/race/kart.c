// The karts: who drives them, how they handle, and the camera that chases one.
#include "race/race.h"

#include <math.h>

/// Any model will do that faces +Z, stands on its origin, and has meshes named for its wheels.
static const float MODEL_SCALE = 1;
static const struct {
    const char *model;
    Racer racer;
} entrants[RACERS] = {
    {"kart-fox.glb", {"Rusty", JN_RGB(0xff5147), .pace = 0.85f, .lane = 1.2f}},
    {"kart-hare.glb", {"Violet", JN_RGB(0xa47bff), .pace = 0.8f, .lane = -1.2f}},
    {"kart-bear.glb", {"Bruno", JN_RGB(0xffc933), .pace = 0.835f, .lane = 2.4f}},
    {"kart-frog.glb", {"Hopper", JN_RGB(0x4fd06a), .pace = 0.87f, .lane = -2.4f}},
};

static const float RIDE_HEIGHT = 0.55f;
static const jn_color spark_colors[] = {JN_RGB(0xffffff), JN_RGB(0x45c8ff), JN_RGB(0xff9a2e)};

static jn_vec3 axis_of(jn_scene *scene, jn_object kart, jn_vec3 axis) {
    return jn_quat_rotate(jn_rotation(scene, kart), axis);
}

Controls autopilot(jn_scene *scene, jn_object kart) {
    const Racer *racer = jn_get(scene, kart, Racer);
    const jn_vehicle *vehicle = jn_get(scene, kart, jn_vehicle);
    float travelled = racer->progress.travelled;
    jn_path_point ahead = jn_path_at(scene, racer->track, travelled + 5 + vehicle->speed / 3);
    float lane = racer->lane * jn_cos(travelled * racer->pace / 40);
    jn_vec3 aim = jn_vec3_sub(beside(ahead, lane), jn_position(scene, kart));
    aim = jn_quat_rotate(jn_quat_inverse(jn_rotation(scene, kart)), aim);
    float turn = jn_atan2(aim.x, -aim.z) - vehicle->slip_angle;

    float side = racer->turbo.side;
    if (side * turn > 0.02f) {
        return (Controls){jn_clamp(6 * (turn - 0.2f * side), -1, 1), .drift = true};
    }
    bool is_bend = bend_after(scene, racer->track, travelled) * turn > 0.1f;
    return (Controls){jn_clamp(4 * turn, -1, 1), .drift = side == 0 && is_bend};
}

void choose_driver(jn_scene *scene, Racer *racer, Phase phase) {
    if (racer->progress.time > 0) return; // A result keeps its name.
    racer->is_player = phase != TITLE && jn_seat_taken(scene, racer->seat);
    if (!racer->is_player && phase == RACING) racer->assisted = true;
    const char *name = jn_seat_name(scene, racer->seat);
    if (racer->seat == 0 && !jn_online(scene)) name = jn_saved(scene, Records)->name;
    copy_name(racer->name, racer->is_player ? name : entrants[racer->seat].racer.name);
}

/// Rivals hurry when they trail the leading player, and ease off when they lead.
static float pace_of(jn_scene *scene, const Racer *racer) {
    float gap = -INFINITY;
    JN_EACH (scene, Racer, kart) {
        const Racer *other = jn_get(scene, kart, Racer);
        if (!other->is_player) continue;
        gap = jn_max(gap, other->progress.travelled - racer->progress.travelled);
    }
    if (racer->is_player) return 1;
    return racer->pace + jn_clamp(gap * CATCH_UP, -MOST_CATCH_UP, MOST_CATCH_UP);
}

static void drive(jn_scene *scene, jn_object self, Racer *racer, Controls controls, bool on_road) {
    jn_vehicle *vehicle = jn_get(scene, self, jn_vehicle);
    float boost = racer->turbo.boost;
    Turbo turbo = turbo_step(racer->turbo, controls, vehicle->speed, on_road);
    JN_EACH_TAGGED (scene, "pad", pad) {
        if (jn_vec3_distance(jn_position(scene, pad), jn_position(scene, self)) > 2.6f) continue;
        turbo.boost = jn_max(turbo.boost, PAD_SECONDS);
    }
    if (turbo.boost > boost + 0.2f) {
        jn_play_sound(scene, .object = self, .range = 50,
                      .sound = jn_tone(scene, .wave = JN_NOISE_WAVE, .frequency = 900, .sweep = 2,
                                       .seconds = 0.6f, .volume = 0.3f));
    }
    racer->turbo = turbo;

    float share = on_road ? 1 : GRASS_SPEED;
    if (turbo.boost > 0) share = BOOST_SPEED;
    vehicle->top_speed = TOP_SPEED * pace_of(scene, racer) * share;
    vehicle->acceleration = turbo.side != 0 ? DRIFT_ACCELERATION : ACCELERATION;
    if (turbo.boost > 0) vehicle->acceleration = BOOST_ACCELERATION;
    vehicle->throttle = controls.brake ? -1 : 1;
    // In a drift the tail stays out, and the steering widens or tightens the arc.
    float tightness = (1 + turbo.side * controls.steering) / 2;
    vehicle->drifting = turbo.side != 0;
    vehicle->steering =
        vehicle->drifting ? turbo.side * jn_lerp(0.6f, 1, tightness) : controls.steering;
    vehicle->grip =
        vehicle->drifting ? jn_lerp(WIDE_DRIFT_GRIP, TIGHT_DRIFT_GRIP, tightness) : GRIP;
}

static Trouble trouble_of(jn_scene *scene, jn_object kart, jn_path_point nearest) {
    const jn_vehicle *vehicle = jn_get(scene, kart, jn_vehicle);
    float aside = jn_vec3_distance(jn_position(scene, kart), nearest.position);
    if (aside > COURSE_HALF_WIDTH) return OFF_COURSE;
    if (axis_of(scene, kart, (jn_vec3){0, 1, 0}).y < 0.4f) return FLIPPED;
    jn_vec3 ahead = axis_of(scene, kart, (jn_vec3){0, 0, -1});
    if (jn_vec3_dot(ahead, nearest.direction) < -0.3f) return WRONG_WAY;
    return vehicle->throttle > 0 && jn_abs(vehicle->speed) < 2 ? STUCK : NO_TROUBLE;
}

static void put_on_track(jn_scene *scene, jn_object kart, Racer *racer, float speed) {
    jn_path_point point = jn_path_at(scene, racer->track, racer->progress.travelled);
    jn_vec3 place = beside(point, racer->lane);
    jn_teleport(scene, kart, (jn_vec3){place.x, place.y + RIDE_HEIGHT, place.z});
    jn_set_rotation(scene, kart, jn_quat_facing(point.direction));
    jn_set_velocity(scene, kart, jn_vec3_scale(point.direction, speed));
    jn_set_angular_velocity(scene, kart, (jn_vec3){0, 0, 0});
    racer->turbo = (Turbo){0};
}

/// Skid marks, sparks, dust and flames, at the back wheels.
static void show_tyres(jn_scene *scene, jn_object self, const Racer *racer, bool on_road) {
    const jn_vehicle *vehicle = jn_get(scene, self, jn_vehicle);
    jn_vec3 velocity = jn_velocity(scene, self);
    for (int i = 0; i < vehicle->wheel_count; i++) {
        const jn_wheel *wheel = &vehicle->wheels[i];
        if (wheel->position.z < 0 || !wheel->ground.id) continue;
        jn_vec3 contact = jn_vec3_add(wheel->contact, (jn_vec3){0, 0.04f, 0});
        if (racer->turbo.boost > 0) {
            jn_burst(scene, .position = jn_vec3_add(contact, (jn_vec3){0, 0.4f, 0}), .count = 3,
                     .velocity = jn_vec3_scale(velocity, 0.7f), .lifetime = 0.25f, .size = 0.5f,
                     .growth = 0.1f, .spread = 1, .softness = 1, .color = JN_RGB(0xff6a1a),
                     .glow = 1.5f, .additive = true);
        }
        if (!on_road && vehicle->speed > 4) {
            jn_burst(scene, .position = contact, .count = 1, .size = 0.4f, .growth = 3,
                     .lifetime = 0.5f, .softness = 1, .opacity = 0.5f, .color = JN_RGB(0xd9c592));
        }
        if (vehicle->drifting && on_road) {
            jn_burst(scene, .position = contact, .count = 3, .size = 0.08f, .spread = 4,
                     .velocity = jn_vec3_scale(velocity, 0.7f), .lifetime = 0.3f, .glow = 2,
                     .color = spark_colors[turbo_level(racer->turbo)]);
        }
        if (!wheel->skidding) continue;
        jn_object tyre = racer->tyres[wheel->position.x > 0];
        jn_set_position(scene, tyre, contact);
        jn_set_rotation(scene, tyre, jn_quat_facing(velocity));
        jn_leave_trail(scene, tyre, .flat = true, .width = 0.32f, .lifetime = 12,
                       .color = {0, 0, 0}, .opacity = 0.45f);
    }
}

static void make_noise(jn_scene *scene, jn_object self, const Racer *racer) {
    const jn_vehicle *vehicle = jn_get(scene, self, jn_vehicle);
    jn_sound engine = *jn_get(scene, self, jn_sound);
    engine.pitch = 0.7f + jn_min(jn_abs(vehicle->speed) / 18, 3) + (vehicle->grounded ? 0 : 0.2f);
    engine.volume = racer->is_player ? 0.45f : 0.25f;
    jn_set(scene, self, jn_sound, &engine);
    jn_sound skid = *jn_get(scene, racer->tyres[0], jn_sound);
    skid.volume =
        jn_approach(skid.volume, vehicle->drifting && vehicle->grounded ? 0.3f : 0, 0.04f);
    skid.pitch = 1 + 0.12f * (float)turbo_level(racer->turbo);
    jn_set(scene, racer->tyres[0], jn_sound, &skid);
}

static void racer_update(jn_scene *scene, jn_object self, Racer *racer) {
    Match match = jn_get(scene, jn_find_with(scene, Director), Director)->match;
    choose_driver(scene, racer, match.phase);
    if (match.phase == COUNTDOWN) return;
    jn_path_point nearest = jn_path_nearest(scene, racer->track, jn_position(scene, self));
    float length = jn_get(scene, racer->track, jn_path)->length;
    Stride stride = progress_step(racer->progress, nearest.distance, length, match.clock);
    racer->progress = stride.progress;
    report_stride(scene, self, stride);
    Trouble trouble = stride.cut_short ? OFF_COURSE : trouble_of(scene, self, nearest);

    Controls controls = autopilot(scene, self);
    if (racer->is_player && racer->progress.time == 0 && match.phase == RACING) {
        controls = (Controls){jn_axis_of(scene, racer->seat, "steer"),
                              jn_held_of(scene, racer->seat, "drift"),
                              jn_held_of(scene, racer->seat, "brake")};
    }
    float aside = jn_vec3_distance(jn_position(scene, self), nearest.position);
    bool on_road = aside < ROAD_HALF_WIDTH + 0.7f;
    drive(scene, self, racer, controls, on_road);
    show_tyres(scene, self, racer, on_road);
    make_noise(scene, self, racer);

    int32_t rescues = racer->marshal.rescues;
    racer->marshal = marshal_step(racer->marshal, trouble);
    if (racer->marshal.rescues == rescues) return;
    put_on_track(scene, self, racer, DRIFT_SPEED);
    jn_play_sound(scene, .sound = jn_tone(scene, .sweep = 1.5f), .object = self, .range = 40);
}

static void racer_on_contact(jn_scene *scene, jn_object self, Racer *racer,
                             const jn_contact *contact) {
    (void)racer;
    if (!contact->began || contact->speed < 2) return;
    jn_asset thud = jn_tone(scene, .wave = JN_TRIANGLE_WAVE, .frequency = 140, .sweep = -1.5f);
    jn_play_sound(scene, .sound = thud, .object = self, .range = 40,
                  .volume = jn_min(contact->speed / 6, 1));
    jn_burst(scene, .position = contact->point, .count = 10, .spread = 5, .size = 0.1f,
             .lifetime = 0.4f, .color = JN_RGB(0xffe27a), .glow = 2);
}

/// A lap's jingle is for its own player, and only `present` knows who is at this machine.
static void racer_present(jn_scene *scene, jn_object self, const Racer *racer) {
    (void)self;
    int32_t *laps_heard = jn_view(scene, int32_t);
    if (racer->progress.laps <= *laps_heard) return;
    *laps_heard = racer->progress.laps;
    if (!racer->is_player || !jn_seat_is_local(scene, racer->seat)) return;
    const char *fanfare =
        racer->place == 1 ? "C5 E5 G5 C6 - G5 C6 - - -" : "G4 - E4 - F4 D4 C4 - -";
    play_jingle(scene, racer->progress.time > 0 ? fanfare : "E5 G5 C6 -");
}
JN_COMPONENT(Racer, .update = racer_update, .on_contact = racer_on_contact,
             .present = racer_present);

static void fit_wheels(jn_scene *scene, jn_object model) {
    jn_add_model_wheels(scene, jn_parent(scene, model), model);
}

jn_object spawn_kart(jn_scene *scene, jn_object track, int seat) {
    Racer racer = entrants[seat].racer;
    racer.seat = seat;
    racer.track = track;
    racer.progress.travelled = -4 - 3.5f * (float)(RACERS - 1 - seat);
    jn_object kart = jn_spawn(scene, .name = seat == 0 ? "player" : racer.name);
    jn_add(scene, kart, jn_rigid_body, .mass = 150, .can_sleep = false);
    jn_add_collider(scene, kart, .size = {1.6f, 0.5f, 2.3f}, .rounding = 0.24f, .friction = 0,
                    .bounce = 0.3f, .layer = OBSTACLE_LAYER);
    jn_add(scene, kart, jn_vehicle, .mask = GROUND_LAYER, .bounce_rate = 2.6f);
    jn_add(scene, kart, jn_sound, .sound = jn_load(scene, "engine.wav"), .pitch = 0.7f,
           .volume = 0.3f, .range = 45);
    jn_object model = jn_spawn(scene, .parent = kart, .position.y = -RIDE_HEIGHT,
                               .rotation = jn_quat_euler(JN_PI, 0, 0),
                               .scale = {MODEL_SCALE, MODEL_SCALE, MODEL_SCALE});
    jn_add(scene, model, jn_model, .asset = jn_load(scene, entrants[seat].model));
    jn_when_loaded(scene, model, fit_wheels);
    for (int i = 0; i < 2; i++)
        racer.tyres[i] = jn_spawn(scene);
    jn_add(scene, racer.tyres[0], jn_sound, .sound = jn_load(scene, "skid.wav"), .volume = 0,
           .range = 35);
    put_on_track(scene, kart, &racer, 0);
    *jn_add(scene, kart, Racer) = racer;
    return kart;
}

/// `rush` eases towards 1 during a boost, and widens the view.
JN_STRUCT(Chase, (float, rush));

static float heading_of(jn_scene *scene, jn_object kart) {
    jn_vec3 ahead = axis_of(scene, kart, (jn_vec3){0, 0, -1});
    return jn_atan2(-ahead.x, -ahead.z) - 0.7f * jn_get(scene, kart, jn_vehicle)->slip_angle;
}

static void chase_update(jn_scene *scene, jn_object self, Chase *chase) {
    jn_camera camera = *jn_get(scene, self, jn_camera);
    const Racer *racer = jn_get(scene, camera.target, Racer);
    bool is_watching = !racer->is_player || racer->progress.time > 0;
    float yaw = heading_of(scene, camera.target) + (is_watching ? 0.5f : 0);
    camera.yaw = jn_wrap_angle(camera.yaw + 7 * JN_DT * jn_wrap_angle(yaw - camera.yaw));
    float slope = axis_of(scene, camera.target, (jn_vec3){0, 0, -1}).y;
    camera.pitch = jn_lerp(camera.pitch, 0.6f * slope - 0.27f, 3 * JN_DT);
    chase->rush = jn_lerp(chase->rush, racer->turbo.boost > 0 ? 1 : 0, 5 * JN_DT);
    camera.fov = JN_DEGREES(58 + 12 * chase->rush);
    jn_set(scene, self, jn_camera, &camera);
}
JN_COMPONENT(Chase, .update = chase_update);

jn_object follow_with_camera(jn_scene *scene, jn_object kart) {
    jn_object camera = jn_spawn(scene);
    jn_add(scene, camera, jn_camera, .target = kart, .distance = 5.8f, .offset.y = 1.4f,
           .yaw = heading_of(scene, kart), .pitch = -0.5f, .lag = {0.03f, 0.1f, 0.03f});
    jn_add(scene, camera, Chase);
    return camera;
}
