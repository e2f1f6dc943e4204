// Paintballs that leave trails in the air and decals where they land.
#include <jounce.h>

JN_STRUCT(Paintball, (jn_color, color));

static void paintball_update(jn_scene *scene, jn_object self, Paintball *ball) {
    jn_leave_trail(scene, self, .width = 0.28f, .growth = 0, .lifetime = 0.5f,
                   .color = ball->color);
    if (jn_position(scene, self).y < -20) jn_destroy(scene, self);
}

static void paintball_on_contact(jn_scene *scene, jn_object self, Paintball *ball,
                                 const jn_contact *contact) {
    if (!contact->began || jn_has_tag(scene, contact->other, "ball")) return;
    jn_leave_decal(scene, .position = contact->point, .normal = contact->normal,
                   .object = contact->other, .image = jn_load(scene, "splat.png"),
                   .size = {2.2f, 2.2f}, .depth = 0.8f, .angle = jn_random_range(scene, 0, 6),
                   .color = ball->color);
    jn_destroy(scene, self);
}
JN_COMPONENT(Paintball, .update = paintball_update, .on_contact = paintball_on_contact);

JN_STRUCT(Cannon, (jn_timer, timer), (int32_t, shots));

static void shoot(jn_scene *scene, Cannon *cannon, jn_vec3 from, jn_vec3 velocity) {
    const jn_color paints[] = {JN_RGB(0xff4f8b), JN_RGB(0x2fc4ff), JN_RGB(0xffc933),
                               JN_RGB(0x5fd957)};
    jn_color color = paints[cannon->shots++ % 4];
    jn_object ball = jn_spawn(scene, .tags = "ball", .position = from);
    jn_add_sphere(scene, ball, .radius = 0.16f, .dynamic = true, .color = color);
    jn_set_velocity(scene, ball, velocity);
    jn_add(scene, ball, Paintball, .color = color);
}

static void cannon_update(jn_scene *scene, jn_object self, Cannon *cannon) {
    if (jn_pressed(scene, "fire")) {
        jn_ray aim = jn_pointer_ray(scene);
        shoot(scene, cannon, jn_vec3_add(aim.origin, aim.direction),
              jn_vec3_scale(aim.direction, 35));
    }
    if (!jn_timer_fired(scene, cannon->timer)) return;
    float speed = jn_random_range(scene, 5, 14);
    float aside = jn_random_range(scene, -12, -2);
    shoot(scene, cannon, jn_position(scene, self), (jn_vec3){speed, 2.5f, aside});
}

static void cannon_present(jn_scene *scene, jn_object self, const Cannon *cannon) {
    (void)self, (void)cannon;
    jn_draw_text(scene, .text = "Click or tap to throw paint", .anchor = JN_BOTTOM,
                 .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Cannon, .update = cannon_update, .present = cannon_present);

static void setup(jn_scene *scene) {
    const jn_color chalk = JN_RGB(0xeceff5);
    jn_add_box(scene, jn_spawn(scene, .position = {0, -0.5f, 0}), .size = {18, 1, 12},
               .color = chalk);
    jn_add_box(scene, jn_spawn(scene, .position = {0, 2, -4}), .size = {18, 4, 1}, .color = chalk);
    jn_add_sphere(scene, jn_spawn(scene, .position = {0.5f, 1.3f, -1}), .radius = 1.3f,
                  .color = chalk);
    jn_add_box(scene, jn_spawn(scene, .position = {-2.8f, 0.75f, 0}), .size = {1.5f, 1.5f, 1.5f},
               .rounding = 0.2f, .dynamic = true, .color = chalk);
    jn_add(scene, jn_spawn(scene, .position = {-6, 2, 2}), Cannon, .timer = jn_every(scene, 0.07f));
    jn_add(scene, jn_spawn(scene, .position = {0, 5, 9}, .rotation = jn_quat_euler(0, -0.4f, 0)),
           jn_camera);
    jn_load(scene, "splat.png");
}

JN_GAME(marks, .setup = setup, .uses_pointer = true);
