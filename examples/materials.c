// Textures, normal maps, cut-outs, glass, jelly, metal and fog, at dusk among sixteen lamps.
#include <jounce.h>

enum { LAMPS = 16 };

static jn_object at(jn_scene *scene, float x, float y, float z) {
    return jn_spawn(scene, .position = {x, y, z});
}

static void add_yard(jn_scene *scene) {
    jn_asset bricks = jn_load(scene, "bricks.png");
    jn_asset bumps = jn_load(scene, "bricks-normal.png");
    jn_add(scene, at(scene, 0, 1.5f, -3), jn_mesh, .size = {14, 3, 0.6f}, .texture = bricks,
           .normal_map = bumps, .tiling = {7, 2});
    jn_add(scene, at(scene, 0, 0, 0), jn_mesh, .shape = JN_PLANE, .size = {300, 0, 300},
           .color = JN_RGB(0x8c93a6), .normal_map = bumps, .tiling = {100, 100},
           .roughness = 0.45f);
    jn_add(scene, at(scene, -3.2f, 1, -1.4f), jn_mesh, .size = {2, 2, 2}, .color = JN_RGB(0x6fc7a0),
           .texture = jn_load(scene, "lattice.png"), .tiling = {3, 3}, .cut_out = true,
           .two_sided = true);
    jn_add(scene, at(scene, -3.2f, 0.6f, -1.4f), jn_mesh, .shape = JN_SPHERE, .radius = 0.35f,
           .color = JN_RGB(0xff4f6d), .glow = 4);
}

/// A pane of glass in a frame.
static void add_window(jn_scene *scene, jn_object pane) {
    jn_add(scene, pane, jn_mesh, .size = {1.8f, 1.8f, 0.06f}, .color = JN_RGB(0x9fe8ff),
           .roughness = 0.05f, .opacity = 0.4f, .glow = 0.5f, .casts_shadow = false);
    for (int i = 0; i < 4; i++) {
        jn_quat turn = jn_quat_euler(0, 0, (float)i * JN_PI / 2);
        jn_object bar = jn_spawn(scene, .parent = pane, .rotation = turn,
                                 .position = jn_quat_rotate(turn, (jn_vec3){0, 0.94f, 0}));
        jn_add(scene, bar, jn_mesh, .size = {2, 0.12f, 0.14f}, .rounding = 0.03f);
    }
}

static void add_samples(jn_scene *scene) {
    jn_add(scene, at(scene, -2.3f, 0.8f, 2), jn_mesh, .shape = JN_SPHERE, .radius = 0.8f,
           .color = JN_RGB(0xffd479), .metallic = 1, .roughness = 0.25f);
    jn_add(scene, at(scene, -0.1f, 0.8f, 2), jn_mesh, .size = {1.6f, 1.6f, 1.6f}, .rounding = 0.35f,
           .color = JN_RGB(0x40e080), .roughness = 0.1f, .opacity = 0.55f, .glow = 0.2f,
           .jelly = true);
    jn_add(scene, at(scene, 0.3f, 0.8f, -1.4f), jn_mesh, .shape = JN_SPHERE, .radius = 0.8f,
           .color = JN_RGB(0xd02040), .roughness = 0.15f);
    add_window(scene, at(scene, 2.4f, 1, 1.8f));
    jn_add(scene, at(scene, 3.4f, 0.9f, -1), jn_mesh, .shape = JN_CONE, .radius = 0.7f,
           .height = 1.8f, .color = JN_RGB(0x7a5cff), .unlit = true);
}

static void add_lamps(jn_scene *scene) {
    const jn_color colors[] = {JN_RGB(0xffb347), JN_RGB(0xff5d8f), JN_RGB(0x4cc9f0),
                               JN_RGB(0xb8f35a)};
    for (int i = 0; i < LAMPS; i++) {
        float along = (float)i / (LAMPS - 1) * 2 - 1;
        float sag = jn_abs(jn_sin(along * JN_PI));
        jn_object lamp = at(scene, 6.5f * along, 2.8f - 0.6f * sag, -2.3f);
        jn_add(scene, lamp, jn_mesh, .shape = JN_SPHERE, .radius = 0.1f, .color = colors[i % 4],
               .glow = 6, .casts_shadow = false);
        jn_add(scene, lamp, jn_light, .color = colors[i % 4], .intensity = 0.8f, .range = 5);
    }
}

static void setup(jn_scene *scene) {
    add_yard(scene);
    add_samples(scene);
    add_lamps(scene);

    jn_object sun = jn_spawn(scene, .rotation = jn_quat_facing((jn_vec3){-0.8f, -0.4f, -0.3f}));
    jn_add(scene, sun, jn_light, .kind = JN_DIRECTIONAL_LIGHT, .color = JN_RGB(0xffc9a0),
           .intensity = 0.8f);
    jn_add(scene, sun, jn_sky, .zenith = JN_RGB(0x1f2b5c), .horizon = JN_RGB(0xc98a8a),
           .nadir = JN_RGB(0x4a4466), .fog_distance = 90);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = at(scene, 0, 1, 0), .distance = 10,
           .yaw = 0.15f, .pitch = -0.42f);
}

JN_GAME(materials, .setup = setup);
