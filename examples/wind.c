// A game's own vertex function, assets/wind/sway.glsl, which bends grass and its shadows.
#include <jounce.h>

JN_STRUCT(Wind, (float, strength));

static void wind_update(jn_scene *scene, jn_object self, Wind *wind) {
    (void)self;
    wind->strength = jn_clamp(wind->strength + JN_DT * jn_axis(scene, "move_x"), -1, 1);
}

static void wind_present(jn_scene *scene, jn_object self, const Wind *wind) {
    (void)self;
    JN_EACH_TAGGED (scene, "blade", blade)
        jn_restyle(scene, blade, .custom = {wind->strength, 0, 0});
    const char *help = jn_format(scene, "Change the wind: %s", jn_action_label(scene, "move_x"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Wind, .update = wind_update, .present = wind_present);

/// A strip a metre high, with enough rows of vertices to bend.
static jn_geometry make_blade(jn_scene *scene) {
    enum { ROWS = 6 };
    jn_vec3 points[2 * ROWS];
    jn_vec3 normals[2 * ROWS];
    uint32_t indices[6 * (ROWS - 1)];
    for (uint32_t i = 0; i < 2 * ROWS; i++) {
        uint32_t row = i / 2;
        float height = (float)row / (ROWS - 1);
        points[i] = (jn_vec3){(i % 2 ? 0.07f : -0.07f) * (1 - height * height), height, 0};
        normals[i] = (jn_vec3){0, 0.8f, 0.6f};
    }
    const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    for (uint32_t i = 0; i < 6 * (ROWS - 1); i++)
        indices[i] = 2 * (i / 6) + corners[i % 6];
    return jn_create_geometry(scene, .positions = points, .normals = normals,
                              .vertex_count = 2 * ROWS, .indices = indices,
                              .index_count = 6 * (ROWS - 1));
}

static void setup(jn_scene *scene) {
    jn_object ground = jn_spawn(scene, .position = {0, -0.3f, 0});
    jn_add(scene, ground, jn_mesh, .shape = JN_CYLINDER, .radius = 4, .height = 0.6f,
           .color = JN_RGB(0xd9c08a), .roughness = 1);
    jn_add(scene, ground, Wind, .strength = 0.5f);
    jn_geometry blade = make_blade(scene);
    for (int i = 0; i < 500; i++) {
        jn_vec3 out = {0, 0, 0.14f * jn_sqrt((float)i)};
        jn_vec3 place = jn_quat_rotate(jn_quat_euler(2.4f * (float)i, 0, 0), out);
        jn_object object = jn_spawn(scene, .tags = "blade", .position = place,
                                    .scale = {1, jn_random_range(scene, 0.8f, 1.5f), 1});
        jn_add(scene, object, jn_mesh, .shape = JN_TRIANGLES, .geometry = blade, .two_sided = true,
               .vertex = jn_load(scene, "sway.glsl"), .vertex_reach = 1.5f);
    }
    jn_add(scene,
           jn_spawn(scene, .position = {0, 3.5f, 7.8f}, .rotation = jn_quat_euler(0, -0.38f, 0)),
           jn_camera);
}

JN_GAME(wind, .setup = setup);
