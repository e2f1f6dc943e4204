// The course. The road, the land and the scenery all follow from one list of points.
#include "race/race.h"

static const jn_vec3 points[] = {
    {-76, 0, 0},  {-75, 0, -32}, {-60, 2, -68}, {-25, 6, -72}, {-8, 8, -44},
    {18, 6, -30}, {46, 3, -50},  {78, 2, -50},  {88, 3, -22},  {88, 6.5f, -2},
    {87, 5, 10},  {83, 3, 34},   {68, 2, 60},   {40, 1, 68},   {12, 2, 47},
    {-18, 3, 48}, {-45, 1, 70},  {-72, 0, 56},  {-76, 0, 26},
};
/// Each boost pad's share of the way round, and its lane.
static const jn_vec2 pads[] = {{0.04f, 3.5f}, {0.21f, -3}, {0.465f, 0}, {0.72f, 3.5f}};

enum { LAND_SIDE = 91, ROAD_STEPS = 400, TREE_TRIES = 520 };
static const float LAND_SPACING = 3.5f;
static const float WATER_LEVEL = -2.2f;
static const float TREE_LINE = 18;

jn_vec3 beside(jn_path_point point, float right) {
    jn_vec3 side = jn_vec3_normalize(jn_vec3_cross(point.direction, (jn_vec3){0, 1, 0}));
    return jn_vec3_along(point.position, side, right);
}

float bend_after(jn_scene *scene, jn_object track, float distance) {
    jn_vec3 from = jn_path_at(scene, track, distance).direction;
    jn_vec3 to = jn_path_at(scene, track, distance + 24).direction;
    return jn_atan2(jn_vec3_cross(to, from).y, jn_vec3_dot(from, to));
}

static float ease(float from, float to, float value) {
    float part = jn_clamp((value - from) / (to - from), 0, 1);
    return part * part * (3 - 2 * part);
}

typedef struct Spot {
    jn_vec3 position;
    float from_road;
} Spot;

/// The land is level with the road beside it. Farther off it has hills, a lake and a rim of peaks.
static Spot land_at(jn_scene *scene, jn_object track, float x, float z) {
    jn_vec3 road = jn_path_nearest(scene, track, (jn_vec3){x, 4, z}).position;
    float from_road = jn_vec3_distance(road, (jn_vec3){x, road.y, z});
    float waves = jn_sin(x / 13 + 2 * jn_sin(z / 29)) * jn_cos(z / 16);
    float rim = ease(105, 160, jn_vec3_length((jn_vec3){x, 0, z}));
    float lake = 1 - ease(14, 46, jn_vec3_length((jn_vec3){x + 26, 0, z - 2}));
    float wild = 4 + 4 * waves + rim * (22 + 13 * waves) - 14 * lake;
    return (Spot){{x, jn_lerp(road.y - 0.14f, wild, ease(12, 30, from_road)), z}, from_road};
}

static void build_land(jn_scene *scene, jn_object track) {
    float heights[LAND_SIDE * LAND_SIDE];
    for (int i = 0; i < LAND_SIDE * LAND_SIDE; i++) {
        int column = i % LAND_SIDE - LAND_SIDE / 2;
        int row = i / LAND_SIDE - LAND_SIDE / 2;
        Spot spot = land_at(scene, track, (float)column * LAND_SPACING, (float)row * LAND_SPACING);
        heights[i] = spot.position.y;
    }
    jn_geometry land = jn_create_geometry(scene, .heights = heights, .columns = LAND_SIDE,
                                          .rows = LAND_SIDE, .spacing = LAND_SPACING);
    jn_add_solid(scene, jn_spawn(scene), .shape = JN_TRIANGLES, .geometry = land, .roughness = 1,
                 .surface = jn_load(scene, "land.glsl"), .casts_shadow = false);
    jn_add(scene, jn_spawn(scene, .position = {-26, WATER_LEVEL, 2}), jn_mesh, .shape = JN_PLANE,
           .size = {90, 1, 90}, .color = JN_RGB(0x2fa8d8), .roughness = 0.15f);
}

/// A ribbon, whose UVs are metres to the right and onwards.
static void build_road(jn_scene *scene, jn_object track, float length) {
    enum { VERTICES = 2 * (ROAD_STEPS + 1), INDICES = 6 * ROAD_STEPS };
    const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    jn_vec3 positions[VERTICES];
    jn_vec2 uvs[VERTICES];
    uint32_t indices[INDICES];
    for (int i = 0; i < VERTICES; i++) {
        int step = i / 2;
        uvs[i].x = i % 2 ? ROAD_HALF_WIDTH : -ROAD_HALF_WIDTH;
        uvs[i].y = length * (float)step / ROAD_STEPS;
        positions[i] = beside(jn_path_at(scene, track, uvs[i].y), uvs[i].x);
    }
    for (uint32_t i = 0; i < INDICES; i++)
        indices[i] = 2 * (i / 6) + corners[i % 6];
    jn_geometry road =
        jn_create_geometry(scene, .positions = positions, .uvs = uvs, .vertex_count = VERTICES,
                           .indices = indices, .index_count = INDICES);
    jn_add_solid(scene, track, .shape = JN_TRIANGLES, .geometry = road, .roughness = 0.9f,
                 .surface = jn_load(scene, "road.glsl"), .custom.x = ROAD_HALF_WIDTH,
                 .casts_shadow = false);
}

static jn_object add_prop(jn_scene *scene, const char *file, jn_vec3 at, jn_vec3 ahead,
                          float size) {
    jn_object prop = jn_spawn(scene, .position = at, .rotation = jn_quat_facing(ahead),
                              .scale = {size, size, size});
    jn_add(scene, prop, jn_model, .asset = jn_load(scene, file));
    return prop;
}

static void add_post(jn_scene *scene, jn_object prop, float right) {
    jn_add_collider(scene, prop, .shape = JN_CAPSULE, .radius = 0.4f, .height = 6,
                    .offset.x = right, .friction = 0, .layer = OBSTACLE_LAYER);
}

static void build_trackside(jn_scene *scene, jn_object track, float length) {
    jn_path_point line = jn_path_at(scene, track, 0);
    jn_object gantry = add_prop(scene, "gantry.glb", line.position, line.direction, 1);
    add_post(scene, gantry, -8.5f);
    add_post(scene, gantry, 8.5f);
    for (size_t i = 0; i < sizeof pads / sizeof *pads; i++) {
        jn_path_point at = jn_path_at(scene, track, pads[i].x * length);
        jn_object pad = jn_spawn(scene, .tags = "pad", .position = beside(at, pads[i].y),
                                 .rotation = jn_quat_facing(at.direction));
        jn_add(scene, pad, jn_mesh, .size = {3.4f, 0.16f, 4.4f},
               .surface = jn_load(scene, "pad.glsl"), .casts_shadow = false);
    }
    // Arrows stand outside the bends, and flags along the rest.
    for (int step = 1; step < (int)length / 9; step++) {
        jn_path_point at = jn_path_at(scene, track, 9 * (float)step);
        float bend = bend_after(scene, track, at.distance - 16);
        if (jn_abs(bend) > 0.55f) {
            add_prop(scene, bend > 0 ? "right.glb" : "left.glb", beside(at, bend > 0 ? -11 : 11),
                     at.direction, 1);
        } else {
            add_prop(scene, "flag.glb", beside(at, step % 2 ? -10 : 10), at.direction, 1);
        }
    }
}

static void plant_trees(jn_scene *scene, jn_object track) {
    for (int i = 0; i < TREE_TRIES; i++) {
        float x = jn_random_range(scene, -125, 125);
        float z = jn_random_range(scene, -120, 120);
        float size = jn_random_range(scene, 0.9f, 1.6f);
        Spot spot = land_at(scene, track, x, z);
        bool is_fertile = spot.position.y > WATER_LEVEL + 1.5f && spot.position.y < TREE_LINE;
        if (spot.from_road < 14 || !is_fertile) continue;
        const char *file = jn_sin(x / 20) + jn_sin(z / 17) > 0 ? "pine.glb" : "oak.glb";
        if (i % 9 == 0) file = "maple.glb";
        jn_object tree = add_prop(scene, file, spot.position, (jn_vec3){x, 0, z}, size);
        if (spot.from_road < 2 * COURSE_HALF_WIDTH) add_post(scene, tree, 0);
    }
}

jn_object build_course(jn_scene *scene) {
    jn_object track = jn_spawn(scene, .name = "track");
    jn_set_path(scene, track, points, sizeof points / sizeof *points, true);
    float length = jn_get(scene, track, jn_path)->length;
    build_road(scene, track, length);
    build_land(scene, track);
    build_trackside(scene, track, length);
    plant_trees(scene, track);
    jn_set_gravity(scene, (jn_vec3){0, -GRAVITY, 0});
    jn_add(scene, track, jn_sky, .fog_distance = 520);
    jn_add(scene, track, jn_look, .saturation = 1.08f, .vignette = 0.2f);
    jn_add(scene, jn_spawn(scene, .rotation = jn_quat_facing((jn_vec3){0.6f, -0.8f, -0.45f})),
           jn_light, .kind = JN_DIRECTIONAL_LIGHT, .color = JN_RGB(0xfff0d8), .intensity = 1.05f);
    return track;
}
