// A crowd that finds its way to a flag, up a ramp and through a gate that opens and shuts.
#include <jounce.h>

JN_STRUCT(Rally, (jn_object, gate), (bool, is_shut));

static void rally_update(jn_scene *scene, jn_object self, Rally *rally) {
    if (jn_pressed(scene, "fire")) {
        jn_ray ray = jn_pointer_ray(scene);
        jn_hit hit = jn_cast_ray(scene, .origin = ray.origin, .direction = ray.direction);
        if (hit.object.id && hit.normal.y > 0.7f) jn_teleport(scene, self, hit.point);
    }
    JN_EACH (scene, jn_agent, walker)
        jn_get(scene, walker, jn_agent)->goal = jn_position(scene, self);

    if (jn_pressed(scene, "jump")) rally->is_shut = !rally->is_shut;
    jn_vec3 gate = jn_position(scene, rally->gate);
    gate.y = jn_approach(gate.y, rally->is_shut ? 0.75f : -0.7f, 4 * JN_DT);
    jn_set_position(scene, rally->gate, gate);
}

static void rally_present(jn_scene *scene, jn_object self, const Rally *rally) {
    (void)rally;
    jn_vec3 from = jn_frame_position(scene, jn_find_with(scene, jn_agent));
    if (jn_tick(scene) == 0) return; // The mesh is baked just before the first tick.
    jn_route route =
        jn_find_route(scene, jn_find_with(scene, jn_navigation), from, jn_position(scene, self));
    for (int i = 0; i < route.count; i++) {
        jn_vec3 to = jn_vec3_add(route.corners[i], (jn_vec3){0, 0.3f, 0});
        jn_draw_line(scene, .from = from, .to = to, .color = JN_RGB(0xff5a5f));
        from = to;
    }
    const char *help =
        jn_format(scene, "Click to move the flag. Gate: %s.", jn_action_label(scene, "jump"));
    if (jn_last_device(scene) == JN_TOUCH) help = "Tap to move the flag";
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Rally, .update = rally_update, .present = rally_present);

static void add_block(jn_scene *scene, jn_vec3 position, jn_vec3 size, float pitch) {
    jn_add_box(scene, jn_spawn(scene, .position = position, .rotation = jn_quat_euler(0, pitch, 0)),
               .size = size, .color = JN_RGB(0xf3e3c3));
}

static void setup(jn_scene *scene) {
    jn_object ground = jn_spawn(scene, .position = {0, -0.5f, 0});
    jn_add_box(scene, ground, .size = {26, 1, 16}, .color = JN_RGB(0x8fd18a));
    jn_add(scene, ground, jn_navigation, .size = {26, 10, 16}, .radius = 0.35f, .height = 1.2f);
    add_block(scene, (jn_vec3){-2, 0.75f, -3.5f}, (jn_vec3){0.6f, 1.5f, 5}, 0);
    add_block(scene, (jn_vec3){-2, 0.75f, 5}, (jn_vec3){0.6f, 1.5f, 6}, 0);
    add_block(scene, (jn_vec3){7, 1.9f, -4}, (jn_vec3){8, 0.2f, 6}, 0);
    add_block(scene, (jn_vec3){8, 0.9f, 1.45f}, (jn_vec3){3, 0.2f, 5.4f}, 0.38f);
    for (int i = 0; i < 4; i++)
        add_block(scene, (jn_vec3){i & 1 ? 3.4f : 10.6f, 0.9f, i & 2 ? -1.4f : -6.6f},
                  (jn_vec3){0.4f, 1.8f, 0.4f}, 0);
    jn_object gate = jn_spawn(scene, .position = {-2, -0.7f, 0.5f});
    jn_add_box(scene, gate, .size = {0.3f, 1.5f, 3}, .kinematic = true, .color = JN_RGB(0xff8a3d));
    jn_add(scene, gate, jn_obstacle, .reach = 1.8f);

    for (int i = 0; i < 30; i++) {
        int row = i / 5;
        jn_object walker =
            jn_spawn(scene, .position = {(float)(i % 5) - 11, 0.55f, 6 - 1.4f * (float)row});
        jn_add(scene, walker, jn_mesh, .shape = JN_CAPSULE, .radius = 0.3f, .height = 1.1f,
               .color = jn_color_lerp((jn_color)JN_RGB(0x4a8dff), (jn_color)JN_RGB(0xb86bff),
                                      (float)i / 30));
        jn_add(scene, walker, jn_agent, .radius = 0.32f, .height = 0.55f, .stop_distance = 2);
    }
    jn_object flag = jn_spawn(scene, .position = {6, 2, -4.5f});
    jn_add(scene, jn_spawn(scene, .parent = flag, .position = {0, 1, 0}), jn_mesh, .shape = JN_CONE,
           .radius = 0.35f, .color = JN_RGB(0xff5a5f));
    jn_add(scene, flag, Rally, .gate = gate);
    jn_add(scene, jn_spawn(scene, .position = {0, 15, 15}, .rotation = jn_quat_euler(0, -0.8f, 0)),
           jn_camera, .fov = JN_DEGREES(70));
    jn_set_touch_label(scene, "jump", "Gate");
}

JN_GAME(crowd, .setup = setup, .uses_pointer = true);
