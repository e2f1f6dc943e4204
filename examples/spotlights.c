// Three spot lights that cast shadows.
#include <jounce.h>

JN_STRUCT(Rig, (float, angle));

static void rig_update(jn_scene *scene, jn_object self, Rig *rig) {
    rig->angle += JN_DT * (0.25f + 2 * jn_axis(scene, "move_x"));
    jn_set_rotation(scene, self, jn_quat_euler(rig->angle, 0, 0));
}

static void rig_present(jn_scene *scene, jn_object self, const Rig *rig) {
    (void)self, (void)rig;
    const char *help = jn_format(scene, "Turn the lights: %s", jn_action_label(scene, "move_x"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Rig, .update = rig_update, .present = rig_present);

static void setup(jn_scene *scene) {
    jn_object floor = jn_spawn(scene);
    jn_add(scene, floor, jn_mesh, .shape = JN_PLANE, .size = {200, 0, 200}, .roughness = 1);
    jn_add(scene, floor, jn_sky, .zenith = JN_RGB(0x0b1030), .horizon = JN_RGB(0x232848),
           .nadir = JN_RGB(0x232848), .clouds = 0, .fog_distance = 50);
    jn_add(scene, floor, jn_light, .kind = JN_DIRECTIONAL_LIGHT, .intensity = 0);
    jn_add(scene,
           jn_spawn(scene, .position = {0, 1.3f, 0}, .rotation = jn_quat_euler(0.5f, JN_PI / 2, 0)),
           jn_mesh, .shape = JN_TORUS, .radius = 1, .rounding = 0.3f);
    jn_add(scene, jn_spawn(scene, .position = {-2.3f, 0.8f, 0.8f}), jn_mesh, .shape = JN_CONE,
           .radius = 0.6f, .height = 1.6f);
    jn_add(scene, jn_spawn(scene, .position = {2.2f, 0.6f, 1}), jn_mesh, .shape = JN_SPHERE,
           .radius = 0.6f);

    jn_object rig = jn_spawn(scene);
    jn_add(scene, rig, Rig);
    const jn_color colors[] = {JN_RGB(0xff5a6e), JN_RGB(0x6dff8a), JN_RGB(0x5a8dff)};
    for (int i = 0; i < 3; i++) {
        jn_vec3 place = jn_quat_rotate(jn_quat_euler(2.1f * (float)i, 0, 0), (jn_vec3){0, 6, 5});
        jn_object lamp = jn_spawn(scene, .parent = rig, .position = place,
                                  .rotation = jn_quat_facing(jn_vec3_scale(place, -1)));
        jn_add(scene, lamp, jn_light, .kind = JN_SPOT_LIGHT, .casts_shadow = true,
               .color = colors[i], .intensity = 40, .range = 20, .angle = JN_DEGREES(32));
    }
    jn_add(scene,
           jn_spawn(scene, .position = {0, 5.5f, 9}, .rotation = jn_quat_euler(0, -0.55f, 0)),
           jn_camera);
}

JN_GAME(spotlights, .setup = setup);
