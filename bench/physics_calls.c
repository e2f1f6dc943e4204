/// Physics calls whose cost could grow faster than their job, each at two sizes ten times apart.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

static const jn_game game = {.name = "calls", .scenes = JN_SCENES({.name = "empty"})};

/// Rolling ground of about that many triangles, 1 m apart, as a height field.
static jn_geometry_desc make_ground(uint32_t triangles) {
    uint32_t side = (uint32_t)jn_sqrt((float)triangles / 2) + 1;
    float *heights = malloc((size_t)side * side * sizeof *heights);
    if (!heights) abort();
    for (uint32_t i = 0; i < side * side; i++)
        heights[i] = jn_sin((float)i) / 4;
    return (jn_geometry_desc){.heights = heights, .columns = side, .rows = side, .spacing = 1};
}

/// A mirrored height field is an ordinary mesh of triangles to physics.
static jn_object add_ground(jn_scene *scene, jn_geometry geometry, bool as_mesh) {
    jn_object ground = jn_spawn(scene, .scale = {as_mesh ? -1 : 1, 1, 1});
    jn_add_collider(scene, ground, .shape = JN_TRIANGLES, .geometry = geometry);
    return ground;
}

static jn_geometry create_ground(jn_scene *scene, uint32_t triangles) {
    jn_geometry_desc desc = make_ground(triangles);
    jn_geometry geometry = jn_create_geometry_with(scene, &desc);
    free((void *)desc.heights);
    return geometry;
}

static double cast_sphere(jn_scene *scene, uint32_t triangles, bool as_mesh) {
    enum { CASTS = 200 };
    add_ground(scene, create_ground(scene, triangles), as_mesh);
    double start = now();
    for (int i = 0; i < CASTS; i++) {
        jn_hit hit = jn_cast_shape(scene, .shape = JN_SPHERE, .origin = {(float)i / 50, 1.5f, 0},
                                   .direction = {1, -0.3f, 1});
        if (!hit.object.id) abort();
    }
    return (now() - start) / CASTS;
}

static double cast_at_mesh(jn_scene *scene, uint32_t triangles) {
    return cast_sphere(scene, triangles, true);
}

static double cast_at_height_field(jn_scene *scene, uint32_t triangles) {
    return cast_sphere(scene, triangles, false);
}

static double change_height_field(jn_scene *scene, uint32_t triangles) {
    jn_geometry_desc desc = make_ground(triangles);
    jn_geometry geometry = jn_create_geometry_with(scene, &desc);
    add_ground(scene, geometry, false);
    *(float *)desc.heights = 1;
    double start = now();
    jn_set_geometry_with(scene, geometry, &desc);
    double seconds = now() - start;
    free((void *)desc.heights);
    return seconds;
}

static double share_geometry(jn_scene *scene, uint32_t rocks) {
    jn_geometry geometry = create_ground(scene, 2000);
    double start = now();
    for (uint32_t i = 0; i < rocks; i++)
        add_ground(scene, geometry, true);
    return now() - start;
}

static jn_object add_compound(jn_scene *scene, uint32_t colliders) {
    jn_object body = jn_spawn(scene);
    jn_add(scene, body, jn_rigid_body);
    for (uint32_t i = 0; i < colliders; i++)
        jn_add_collider(scene, body, .offset = {(float)i, 0, 0});
    jn_test_advance(scene, JN_DT);
    return body;
}

static double set_each_collider(jn_scene *scene, uint32_t colliders) {
    jn_object body = add_compound(scene, colliders);
    double start = now();
    for (uint32_t i = 0; i < colliders; i++)
        jn_set_collider(scene, body, i, jn_get_collider(scene, body, i));
    jn_test_advance(scene, JN_DT);
    return now() - start;
}

static double remove_each_collider(jn_scene *scene, uint32_t colliders) {
    jn_object body = add_compound(scene, colliders);
    double start = now();
    for (uint32_t i = 0; i < colliders; i++)
        jn_remove_collider(scene, body, 0);
    jn_test_advance(scene, JN_DT);
    return now() - start;
}

static double leave_joints(jn_scene *scene, uint32_t joints) {
    jn_object last = {0};
    for (uint32_t i = 0; i < joints; i++) {
        jn_object link = jn_spawn(scene, .position = {0, -(float)i, 0});
        jn_add(scene, link, jn_rigid_body);
        jn_add(scene, link, jn_joint, .kind = JN_BALL_JOINT, .other = last);
        last = link;
    }
    jn_test_advance(scene, JN_DT);
    jn_switch_scene(scene, "empty", 1);
    double start = now();
    jn_test_advance(scene, JN_DT);
    return now() - start;
}

static double time_ticks(jn_scene *scene, int ticks) {
    double start = now();
    jn_test_advance(scene, (float)ticks * JN_DT);
    return (now() - start) / ticks;
}

/// Boxes in a square grid, with gaps between them.
static jn_object add_crate(jn_scene *scene, uint32_t index, uint32_t count) {
    uint32_t side = (uint32_t)jn_sqrt((float)count) + 1;
    uint32_t row = index / side;
    jn_object crate =
        jn_spawn(scene, .position = {2 * (float)(index % side), 0.5f, 2 * (float)row});
    jn_add(scene, crate, jn_rigid_body);
    jn_add_collider(scene, crate);
    return crate;
}

static double time_crowd_on_floor(jn_scene *scene, uint32_t crates, bool is_floor_older) {
    jn_add_collider(scene, jn_spawn(scene, .position = {0, -0.5f, 0}), .size = {1000, 1, 1000});
    if (is_floor_older) jn_test_advance(scene, JN_DT);
    for (uint32_t i = 0; i < crates; i++)
        add_crate(scene, i, crates);
    return time_ticks(scene, 1);
}

static double first_tick_on_floor(jn_scene *scene, uint32_t crates) {
    return time_crowd_on_floor(scene, crates, false);
}

static double first_tick_on_older_floor(jn_scene *scene, uint32_t crates) {
    return time_crowd_on_floor(scene, crates, true);
}

static double remove_crowd_from_floor(jn_scene *scene, uint32_t crates) {
    first_tick_on_floor(scene, crates);
    double start = now();
    JN_EACH (scene, jn_rigid_body, body) {
        if (jn_get(scene, body, jn_rigid_body)->motion == JN_DYNAMIC) jn_destroy(scene, body);
    }
    jn_test_advance(scene, JN_DT);
    return now() - start;
}

/// Crates that stay awake, a millimetre deep in the floor.
static double tick_crowd(jn_scene *scene, uint32_t crates, uint32_t locks) {
    jn_object floor = jn_spawn(scene, .position = {0, -0.499f, 0});
    jn_add_collider(scene, floor, .size = {1000, 1, 1000});
    for (uint32_t i = 0; i < crates; i++) {
        jn_object crate = add_crate(scene, i, crates);
        jn_rigid_body body = *jn_get(scene, crate, jn_rigid_body);
        body.locks = locks;
        body.can_sleep = false;
        jn_set(scene, crate, jn_rigid_body, &body);
    }
    time_ticks(scene, 3);
    return time_ticks(scene, 10);
}

static double tick_free_crowd(jn_scene *scene, uint32_t crates) {
    return tick_crowd(scene, crates, 0);
}

static double tick_side_on_crowd(jn_scene *scene, uint32_t crates) {
    return tick_crowd(scene, crates, JN_LOCK_Z);
}

static double tick_top_down_crowd(jn_scene *scene, uint32_t crates) {
    return tick_crowd(scene, crates, JN_LOCK_Y);
}

/// `hub` is none for the world.
static void hinge_crates(jn_scene *scene, uint32_t count, jn_object hub) {
    for (uint32_t i = 0; i < count; i++)
        jn_add(scene, add_crate(scene, i, count), jn_joint, .kind = JN_HINGE_JOINT, .other = hub);
}

static jn_object add_hub(jn_scene *scene) {
    jn_object hub = jn_spawn(scene, .position = {0, -2, 0});
    jn_add(scene, hub, jn_rigid_body);
    jn_add_collider(scene, hub);
    return hub;
}

static double join_to_world(jn_scene *scene, uint32_t joints) {
    double start = now();
    hinge_crates(scene, joints, (jn_object){0});
    jn_test_advance(scene, JN_DT);
    return now() - start;
}

static double join_to_body(jn_scene *scene, uint32_t joints) {
    double start = now();
    hinge_crates(scene, joints, add_hub(scene));
    jn_test_advance(scene, JN_DT);
    return now() - start;
}

static double tick_joints_on_body(jn_scene *scene, uint32_t joints) {
    join_to_body(scene, joints);
    return time_ticks(scene, 5);
}

static double tick_sleeping_joints(jn_scene *scene, uint32_t joints) {
    join_to_world(scene, joints);
    jn_test_advance(scene, 1);
    return time_ticks(scene, 60);
}

static double remove_joints_from_body(jn_scene *scene, uint32_t joints) {
    join_to_body(scene, joints);
    double start = now();
    JN_EACH (scene, jn_joint, crate)
        jn_remove(scene, crate, jn_joint);
    jn_test_advance(scene, JN_DT);
    return now() - start;
}

static const struct {
    const char *name;
    double (*measure)(jn_scene *scene, uint32_t size);
    uint32_t size;
} calls[] = {
    {"sphere_cast_at_triangles", cast_at_mesh, 50000},
    {"sphere_cast_at_height_field", cast_at_height_field, 50000},
    {"set_height_field", change_height_field, 8192},
    {"add_rocks_of_one_geometry", share_geometry, 300},
    {"set_each_collider", set_each_collider, 100},
    {"remove_each_collider", remove_each_collider, 100},
    {"leave_scene_of_joints", leave_joints, 1000},
    {"first_tick_on_one_floor", first_tick_on_floor, 3000},
    {"first_tick_on_an_older_floor", first_tick_on_older_floor, 3000},
    {"remove_crowd_from_one_floor", remove_crowd_from_floor, 3000},
    {"tick_free_crowd", tick_free_crowd, 3000},
    {"tick_crowd_locked_in_z", tick_side_on_crowd, 3000},
    {"tick_crowd_locked_in_y", tick_top_down_crowd, 3000},
    {"join_to_world", join_to_world, 1000},
    {"join_to_one_body", join_to_body, 1000},
    {"tick_joints_on_one_body", tick_joints_on_body, 1000},
    {"remove_joints_from_one_body", remove_joints_from_body, 1000},
    {"tick_sleeping_joints", tick_sleeping_joints, 1000},
};

int time_physics_calls(void) {
    printf("{\"scene\": \"physics-calls\"");
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        double seconds[2];
        for (uint32_t large = 0; large < 2; large++) {
            jn_scene *scene = jn_test_start(&game);
            seconds[large] = calls[i].measure(scene, calls[i].size * (large ? 10 : 1));
            if (jn_take_error(scene).code != JN_OK) return 1;
            jn_test_stop(scene);
        }
        printf(", \"%s\": {\"sizes\": [%u, %u], \"ms\": [%.3f, %.3f]}", calls[i].name,
               calls[i].size, 10 * calls[i].size, seconds[0] * 1e3, seconds[1] * 1e3);
    }
    puts("}");
    return 0;
}
