/// The benchmark scenes, written as a game would be. peers/scenes.mjs builds the same worlds.
#include "bench.h"

static void add_fixed(jn_scene *scene, jn_vec3 position, jn_vec3 half) {
    jn_add_box(scene, jn_spawn(scene, .position = position), .size = jn_vec3_scale(half, 2),
               .casts_shadow = false);
}

static void add_ground(jn_scene *scene, float half_width) {
    add_fixed(scene, (jn_vec3){0, -1, 0}, (jn_vec3){half_width, 1, half_width});
}

static void keep_awake(jn_scene *scene, jn_object object, uint32_t locks) {
    jn_rigid_body body = *jn_get(scene, object, jn_rigid_body);
    body.can_sleep = false;
    body.locks = locks;
    jn_set(scene, object, jn_rigid_body, &body);
}

static jn_object add_box(jn_scene *scene, jn_vec3 position) {
    jn_object box = jn_spawn(scene, .position = position, .tags = "box");
    jn_add_box(scene, box, .dynamic = true, .casts_shadow = false);
    return box;
}

static void add_awake_box(jn_scene *scene, jn_vec3 position) {
    keep_awake(scene, add_box(scene, position), 0);
}

/// A camera that sees the whole scene.
static void add_camera(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), jn_camera, .target = jn_spawn(scene), .distance = 320,
           .pitch = -1.2f, .blockers = 0);
}

static float jitter(int index, int factor) {
    return (float)(index * factor % 101 - 50) / 250;
}

static void build_pile(jn_scene *scene, int count, int side) {
    float middle = (float)(side - 1) / 2;
    float room = 0.75f * (float)side + 1;
    add_ground(scene, room + 2);
    for (int sign = -1; sign <= 1; sign += 2) {
        float wall = (float)sign * (room + 1);
        add_fixed(scene, (jn_vec3){wall, 20, 0}, (jn_vec3){1, 20, room + 2});
        add_fixed(scene, (jn_vec3){0, 20, wall}, (jn_vec3){room + 2, 20, 1});
    }
    for (int i = 0; i < count; i++) {
        int layer = i / (side * side);
        int row = i / side % side;
        float shift = layer % 2 ? 0.375f : -0.375f;
        add_awake_box(scene, (jn_vec3){1.5f * ((float)(i % side) - middle) + shift + jitter(i, 37),
                                       1 + 1.5f * (float)layer,
                                       1.5f * ((float)row - middle) + shift + jitter(i, 59)});
    }
}

static void small_pile(jn_scene *scene) {
    build_pile(scene, 1000, 10);
}

static void large_pile(jn_scene *scene) {
    build_pile(scene, 10000, 25);
}

static void pyramid(jn_scene *scene) {
    add_ground(scene, 50);
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < 20 - row; column++)
            add_awake_box(scene,
                          (jn_vec3){(float)column - (float)(19 - row) / 2, 0.5f + (float)row, 0});
    }
}

static jn_vec3 place_in_grid(int index, float height) {
    int row = index / 100;
    return (jn_vec3){(float)(2 * (index % 100) - 99), height, (float)(2 * row - 99)};
}

static void idle(jn_scene *scene) {
    add_camera(scene);
    add_ground(scene, 110);
    for (int i = 0; i < 10000; i++)
        add_box(scene, place_in_grid(i, 0.5f));
    for (int i = 0; i < 100; i++)
        add_awake_box(scene, (jn_vec3){(float)(2 * i - 99), 2 + (float)(i % 10) / 2, 105});
}

JN_STRUCT(Dancer, (jn_vec3, home), (float, phase));

static void dancer_update(jn_scene *scene, jn_object self, Dancer *dancer) {
    float angle = jn_time(scene) + dancer->phase;
    float sine = jn_sin(angle);
    jn_set_position(scene, self,
                    jn_vec3_add(dancer->home, (jn_vec3){jn_cos(angle) / 2, sine, sine / 2}));
    jn_set_rotation(scene, self, jn_quat_euler(angle, 0, 0));
}
JN_COMPONENT(Dancer, .update = dancer_update);

static void swarm(jn_scene *scene) {
    const jn_color colors[] = {{1, 0.3f, 0.3f}, {0.3f, 1, 0.3f}, {0.3f, 0.3f, 1}, {1, 1, 0.3f}};
    add_camera(scene);
    for (int i = 0; i < 10000; i++) {
        jn_object dancer = jn_spawn(scene, .tags = "box");
        jn_add(scene, dancer, jn_mesh, .color = colors[i % 4], .casts_shadow = false);
        jn_add(scene, dancer, Dancer, .home = place_in_grid(i, 0), .phase = (float)i / 100);
    }
}

/// A point of a square lap, 96 m round.
static jn_vec3 on_lap(float distance, float height) {
    int side = (int)(distance / 24);
    float along = distance - 24 * (float)side - 12;
    const jn_vec3 points[] = {
        {along, height, -12}, {12, height, along}, {-along, height, 12}, {-12, height, -along}};
    return points[side % 4];
}

static void runner_update(jn_scene *scene, jn_object self, Runner *runner) {
    (void)runner;
    uint32_t tick = jn_tick(scene);
    jn_vec3 velocity =
        jn_vec3_scale(jn_vec3_sub(on_lap((float)tick / 10, 0), jn_position(scene, self)), 8);
    velocity.y = tick % 120 == 60 ? 5 : jn_velocity(scene, self).y;
    jn_set_velocity(scene, self, velocity);
}

static void runner_on_contact(jn_scene *scene, jn_object self, Runner *runner,
                              const jn_contact *contact) {
    (void)scene;
    (void)self;
    runner->hits += contact->began && contact->sensor;
}
JN_COMPONENT(Runner, .update = runner_update, .on_contact = runner_on_contact);

static void level(jn_scene *scene) {
    add_camera(scene);
    for (int i = 0; i < 100; i++) {
        int row = i / 10;
        jn_vec3 tile = {(float)(4 * (i % 10) - 18), -0.5f, (float)(4 * row - 18)};
        add_fixed(scene, tile, (jn_vec3){2, 0.5f, 2});
        add_fixed(scene, (jn_vec3){tile.x, (float)(3 + i % 4), tile.z}, (jn_vec3){1, 0.25f, 1});
    }
    for (int i = 0; i < 30; i++) {
        jn_add_box(scene, jn_spawn(scene, .position = on_lap(3.2f * (float)i + 1.6f, 1)),
                   .sensor = true, .casts_shadow = false);
    }
    for (int i = 0; i < 10; i++) {
        jn_vec3 point = on_lap(9.6f * (float)i + 4.8f, 0);
        add_awake_box(scene, (jn_vec3){1.07f * point.x, 0.5f, 1.07f * point.z});
    }
    jn_object player = jn_spawn(scene, .name = "player", .position = {-12, 0.5f, -12});
    jn_add_sphere(scene, player, .dynamic = true, .mass = JN_PI / 6, .casts_shadow = false);
    keep_awake(scene, player, JN_LOCK_TURNING);
    jn_add(scene, player, Runner);
}

JN_GAME(benchmarks,
        .scenes = JN_SCENES({.name = "level", .setup = level},
                            {.name = "pile-1000", .setup = small_pile},
                            {.name = "pile-10000", .setup = large_pile},
                            {.name = "pyramid", .setup = pyramid}, {.name = "idle", .setup = idle},
                            {.name = "swarm", .setup = swarm}));
