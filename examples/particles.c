// A fire, a fountain, fireworks, and a line that shows where the next rocket will go.
#include <jounce.h>

JN_STRUCT(Fireworks, (jn_timer, timer), (jn_vec3, next));

static void fireworks_update(jn_scene *scene, jn_object self, Fireworks *fireworks) {
    (void)self;
    if (!jn_timer_fired(scene, fireworks->timer) && !jn_pressed(scene, "jump")) return;
    jn_burst(scene, .position = fireworks->next, .count = 120, .spread = 7, .damping = 2.5f,
             .gravity_scale = 0.2f, .lifetime = 1.6f, .size = 0.35f, .spin = 4, .glow = 4,
             .image = jn_load(scene, "star.png"), .color = JN_RGB(0xffe27a),
             .tint = JN_RGB(0xff4fa0), .tint_amount = 1);
    fireworks->next.x = jn_random_range(scene, -3, 3);
}

static void fireworks_present(jn_scene *scene, jn_object self, const Fireworks *fireworks) {
    jn_vec3 pad = jn_frame_position(scene, self);
    float flown = 1 - jn_timer_left(scene, fireworks->timer) / 1.2f;
    jn_draw_line(scene, .from = pad, .to = jn_vec3_lerp(pad, fireworks->next, flown),
                 .color = JN_RGB(0xffe27a), .opacity = 0.5f);
    if (jn_last_device(scene) == JN_TOUCH) return; // The buttons have labels.
    const char *help = jn_format(scene, "Set off a rocket: %s", jn_action_label(scene, "jump"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}

JN_COMPONENT(Fireworks, .update = fireworks_update, .present = fireworks_present);

static void add_fire(jn_scene *scene, jn_vec3 position) {
    jn_object fire = jn_spawn(scene, .position = position);
    jn_add(scene, fire, jn_particles, .rate = 70, .radius = 0.35f, .velocity = {0, 1.2f, 0},
           .spread = 0.3f, .gravity_scale = -0.15f, .size = 0.9f, .growth = 0.2f, .softness = 1,
           .color = JN_RGB(0xff9a2e), .tint = JN_RGB(0xd01800), .tint_amount = 1, .opacity = 0.45f,
           .glow = 0.6f, .additive = true);
    jn_add(scene, fire, jn_mesh, .shape = JN_TORUS, .radius = 0.7f, .rounding = 0.18f,
           .color = JN_RGB(0x6b6460));

    jn_object smoke = jn_spawn(scene, .parent = fire, .position = {0, 1.2f, 0});
    jn_add(scene, smoke, jn_light, .color = JN_RGB(0xff8a30), .intensity = 4);
    jn_add(scene, smoke, jn_particles, .rate = 12, .velocity = {0.3f, 1.2f, 0}, .spread = 0.3f,
           .lifetime = 4, .size = 0.7f, .growth = 4, .softness = 1, .opacity = 0.25f);
}

static void setup(jn_scene *scene) {
    jn_set_touch_label(scene, "jump", "Rocket");
    jn_object ground = jn_spawn(scene);
    jn_add(scene, ground, jn_mesh, .shape = JN_PLANE, .size = {400, 0, 400},
           .color = JN_RGB(0x68788c));
    jn_add(scene, ground, jn_sky, .zenith = JN_RGB(0x0b1030), .horizon = JN_RGB(0x3b4470),
           .nadir = JN_RGB(0x232848), .fog_distance = 70);
    jn_add(scene, jn_spawn(scene, .rotation = jn_quat_facing((jn_vec3){0.4f, -1, -0.5f})), jn_light,
           .kind = JN_DIRECTIONAL_LIGHT, .color = JN_RGB(0x9db4ff), .intensity = 0.3f);
    jn_add(scene, jn_spawn(scene, .position = {0, 3, 11}), jn_camera);

    add_fire(scene, (jn_vec3){-3, 0.1f, 1});
    jn_object fountain = jn_spawn(scene, .position = {2.8f, 0.1f, 1});
    jn_add(scene, fountain, jn_mesh, .shape = JN_TORUS, .radius = 1.3f, .rounding = 0.2f);
    jn_add(scene, fountain, jn_particles, .rate = 300, .velocity = {0, 6.5f, 0}, .spread = 1,
           .gravity_scale = 1, .lifetime = 1.6f, .size = 0.09f, .color = JN_RGB(0x6fd3ff),
           .glow = 1);
    jn_add(scene, jn_spawn(scene, .position = {0, 0, -2}), Fireworks,
           .timer = jn_every(scene, 1.2f), .next = {0, 5.5f, -2});
}

JN_GAME(particles, .setup = setup);
