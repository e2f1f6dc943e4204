// Every built-in shape, a game's own vertices, materials, lights and text. It has no physics.
#include <jounce.h>

JN_STRUCT(Spinner, (float, speed));

static void spinner_update(jn_scene *scene, jn_object self, Spinner *spinner) {
    jn_set_rotation(scene, self, jn_quat_euler(jn_time(scene) * spinner->speed, 0.3f, 0));
}
JN_COMPONENT(Spinner, .update = spinner_update);

JN_STRUCT(Caption, (char, text, 48));

static void caption_present(jn_scene *scene, jn_object self, const Caption *caption) {
    (void)self;
    jn_draw_text(scene, .text = caption->text, .anchor = JN_TOP, .position = {0, 30}, .size = 48);
}
JN_COMPONENT(Caption, .present = caption_present);

static jn_object pedestal(jn_scene *scene, int place) {
    bool is_behind = place < 4;
    jn_vec3 position = {(float)(place % 4) * 2.4f - 3.6f, is_behind ? 3.2f : 1.3f,
                        is_behind ? -2.5f : -0.5f};
    jn_object object = jn_spawn(scene, .position = position);
    jn_add(scene, object, Spinner, .speed = 0.6f);
    return object;
}

static jn_geometry make_gem(jn_scene *scene) {
    const jn_vec3 corners[] = {{0, 0.9f, 0},  {0.6f, 0, 0}, {0, 0, -0.6f},
                               {-0.6f, 0, 0}, {0, 0, 0.6f}, {0, -0.9f, 0}};
    const int faces[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 5, 2, 1, 5, 3, 2, 5, 4, 3, 5, 1, 4};
    // Faces that share no vertices get sharp edges.
    jn_vec3 positions[24];
    for (int i = 0; i < 24; i++)
        positions[i] = corners[faces[i]];
    return jn_create_geometry(scene, .positions = positions, .vertex_count = 24);
}

static void add_shapes(jn_scene *scene) {
    jn_add(scene, pedestal(scene, 0), jn_mesh, .color = JN_RGB(0xff5a4f));
    jn_add(scene, pedestal(scene, 1), jn_mesh, .rounding = 0.25f, .color = JN_RGB(0xff9f3c));
    jn_add(scene, pedestal(scene, 2), jn_mesh, .shape = JN_SPHERE, .radius = 0.65f,
           .color = JN_RGB(0xffd94a));
    jn_add(scene, pedestal(scene, 3), jn_mesh, .shape = JN_CAPSULE, .color = JN_RGB(0x5fd068));
    jn_add(scene, pedestal(scene, 4), jn_mesh, .shape = JN_CYLINDER, .height = 1.4f,
           .color = JN_RGB(0x38c6c0));
    jn_add(scene, pedestal(scene, 5), jn_mesh, .shape = JN_CONE, .radius = 0.65f, .height = 1.5f,
           .color = JN_RGB(0x4a8dff));
    jn_add(scene, pedestal(scene, 6), jn_mesh, .shape = JN_TORUS, .rounding = 0.22f,
           .color = JN_RGB(0x9a6bff));
    jn_add(scene, pedestal(scene, 7), jn_mesh, .shape = JN_TRIANGLES, .geometry = make_gem(scene),
           .color = JN_RGB(0xff6fb5));
}

static jn_object sample(jn_scene *scene, int place) {
    return jn_spawn(scene, .position = {(float)place * 1.7f - 3.4f, 0.5f, 2.5f});
}

static void add_materials(jn_scene *scene) {
    jn_add(scene, sample(scene, 0), jn_mesh, .shape = JN_SPHERE, .roughness = 1);
    jn_add(scene, sample(scene, 1), jn_mesh, .shape = JN_SPHERE, .roughness = 0.1f,
           .color = JN_RGB(0xd02040));
    jn_add(scene, sample(scene, 2), jn_mesh, .shape = JN_SPHERE, .roughness = 0.2f, .metallic = 1,
           .color = JN_RGB(0xffd479));
    jn_add(scene, sample(scene, 3), jn_mesh, .rounding = 0.2f, .roughness = 0.1f, .opacity = 0.5f,
           .jelly = true, .color = JN_RGB(0x40e080));

    jn_object lamp = sample(scene, 4);
    jn_add(scene, lamp, jn_mesh, .shape = JN_SPHERE, .radius = 0.3f, .glow = 2,
           .color = JN_RGB(0xff8a30), .casts_shadow = false);
    jn_add(scene, lamp, jn_light, .color = JN_RGB(0xff8a30), .range = 4);
}

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene), jn_mesh, .shape = JN_PLANE, .size = {12, 0, 10},
           .color = JN_RGB(0xb9c2d0));
    add_shapes(scene);
    add_materials(scene);

    jn_object spot = jn_spawn(scene, .position = {-3.4f, 3, 2.5f},
                              .rotation = jn_quat_facing((jn_vec3){0, -1, 0}));
    jn_add(scene, spot, jn_light, .kind = JN_SPOT_LIGHT, .color = JN_RGB(0x4a6dff), .intensity = 14,
           .angle = JN_DEGREES(24));
    jn_add(scene, jn_spawn(scene), Caption, .text = "Shapes, materials and lights");
}

JN_GAME(shapes, .setup = setup);
