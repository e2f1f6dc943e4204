// Karts that grip and drift, on a road that is laid along a path, which the rivals follow too.
#include <jounce.h>

JN_STRUCT(Driver, (jn_object, track), (float, lane), (bool, is_player), (jn_object, tyres, 2));

static void follow_track(jn_scene *scene, jn_object self, const Driver *driver, jn_vehicle *kart) {
    jn_vec3 here = jn_position(scene, self);
    jn_path_point nearest = jn_path_nearest(scene, driver->track, here);
    jn_path_point ahead = jn_path_at(scene, driver->track, nearest.distance + 4 + kart->speed / 3);
    jn_vec3 right = jn_vec3_cross(ahead.direction, (jn_vec3){0, 1, 0});
    jn_vec3 aim = jn_vec3_sub(jn_vec3_along(ahead.position, right, driver->lane), here);
    aim = jn_quat_rotate(jn_quat_inverse(jn_rotation(scene, self)), aim);
    kart->steering = 3 * jn_atan2(aim.x, -aim.z);
    kart->throttle = jn_abs(kart->steering) > 1 ? 0.4f : 0.8f;
}

static void driver_update(jn_scene *scene, jn_object self, Driver *driver) {
    jn_vehicle *kart = jn_get(scene, self, jn_vehicle);
    if (driver->is_player) {
        kart->throttle = jn_axis(scene, "move_y");
        kart->steering = jn_axis(scene, "move_x");
        kart->drifting = jn_held(scene, "jump");
    } else {
        follow_track(scene, self, driver, kart);
    }
    if (jn_position(scene, self).y < -20) jn_teleport(scene, self, (jn_vec3){0, 2, 0});
    for (int i = 0; i < 2; i++) {
        const jn_wheel *wheel = &kart->wheels[2 + i];
        if (!wheel->skidding) continue;
        jn_set_position(scene, driver->tyres[i],
                        jn_vec3_add(wheel->contact, (jn_vec3){0, 0.03f, 0}));
        jn_set_rotation(scene, driver->tyres[i], jn_quat_facing(jn_velocity(scene, self)));
        jn_leave_trail(scene, driver->tyres[i], .flat = true, .width = 0.26f, .lifetime = 8,
                       .color = {0, 0, 0}, .opacity = 0.4f);
    }
}
JN_COMPONENT(Driver, .update = driver_update);

JN_STRUCT(Chase, (float, lag));

static void chase_update(jn_scene *scene, jn_object self, Chase *chase) {
    jn_camera camera = *jn_get(scene, self, jn_camera);
    jn_vec3 ahead = jn_quat_rotate(jn_rotation(scene, camera.target), (jn_vec3){0, 0, -1});
    float turn = jn_wrap_angle(jn_atan2(-ahead.x, -ahead.z) - camera.yaw);
    camera.yaw = jn_wrap_angle(camera.yaw + turn * JN_DT / chase->lag);
    jn_set(scene, self, jn_camera, &camera);
}

static void chase_present(jn_scene *scene, jn_object self, const Chase *chase) {
    (void)self, (void)chase;
    if (jn_last_device(scene) == JN_TOUCH) return; // The buttons have labels.
    const char *help = jn_format(scene, "Drive: %s. Drift: hold %s.",
                                 jn_last_device(scene) == JN_KEYBOARD ? "WASD" : "Left stick",
                                 jn_action_label(scene, "jump"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Chase, .update = chase_update, .present = chase_present);

static void fit_wheels(jn_scene *scene, jn_object kart) {
    jn_add_model_wheels(scene, kart, kart);
}

static jn_object add_kart(jn_scene *scene, Driver driver, float distance, jn_color color) {
    jn_path_point start = jn_path_at(scene, driver.track, distance);
    jn_object kart =
        jn_spawn(scene, .position = jn_vec3_add(start.position, (jn_vec3){driver.lane, 0.5f, 0}),
                 .rotation = jn_quat_facing(start.direction));
    jn_add(scene, kart, jn_rigid_body, .mass = 150);
    jn_add_collider(scene, kart, .size = {1.5f, 0.4f, 2.1f}, .rounding = 0.15f, .friction = 0);
    jn_add(scene, kart, jn_vehicle);
    jn_add(scene, kart, jn_model, .asset = jn_load(scene, "kart.glb"), .color = color);
    jn_when_loaded(scene, kart, fit_wheels);
    for (int i = 0; i < 2; i++)
        driver.tyres[i] = jn_spawn(scene);
    *jn_add(scene, kart, Driver) = driver;
    return kart;
}

/// A ribbon along the track, this far to each side.
static void lay_road(jn_scene *scene, jn_object track, float half_width, float height,
                     jn_color color) {
    enum { STEPS = 200 };
    jn_vec3 points[2 * STEPS];
    uint32_t indices[6 * STEPS];
    const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    for (uint32_t i = 0; i < 2 * STEPS; i++) {
        uint32_t step = i / 2;
        jn_path_point at =
            jn_path_at(scene, track, jn_get(scene, track, jn_path)->length * (float)step / STEPS);
        jn_vec3 right = jn_vec3_cross(at.direction, (jn_vec3){0, 1, 0});
        points[i] = jn_vec3_along(at.position, right, i % 2 ? half_width : -half_width);
    }
    for (uint32_t i = 0; i < 6 * STEPS; i++)
        indices[i] = (2 * (i / 6) + corners[i % 6]) % (2 * STEPS);
    jn_geometry road = jn_create_geometry(scene, .positions = points, .vertex_count = 2 * STEPS,
                                          .indices = indices, .index_count = 6 * STEPS);
    jn_add(scene, jn_spawn(scene, .position = {0, height, 0}), jn_mesh, .shape = JN_TRIANGLES,
           .geometry = road, .color = color, .roughness = 1, .casts_shadow = false);
}

static void setup(jn_scene *scene) {
    jn_object track = jn_spawn(scene, .position = {0, -1, 0});
    jn_add_box(scene, track, .size = {300, 2, 300}, .color = JN_RGB(0x7cbf78), .roughness = 1);
    jn_add(scene, track, jn_sky, .fog_distance = 220);
    const jn_vec3 points[] = {{0, 0, 10},   {0, 0, -25}, {20, 0, -48}, {52, 0, -40},
                              {45, 0, -10}, {66, 0, 18}, {45, 0, 44},  {10, 0, 38}};
    jn_set_path(scene, track, points, 8, true);
    lay_road(scene, track, 6, 0.01f, (jn_color)JN_RGB(0xf6efe2));
    lay_road(scene, track, 5.5f, 0.02f, (jn_color)JN_RGB(0x6a7084));
    for (int i = 0; i < 40; i++) {
        jn_path_point at = jn_path_at(scene, track, 7.3f * (float)i);
        jn_vec3 place = {at.position.x + 11 * at.direction.z, 2,
                         at.position.z - 11 * at.direction.x};
        jn_add_solid(scene, jn_spawn(scene, .position = place), .shape = JN_CONE, .radius = 1.3f,
                     .height = 4, .color = JN_RGB(0x2f8f6a));
    }

    add_kart(scene, (Driver){track, -2, .is_player = false}, -5, (jn_color)JN_RGB(0x4a8dff));
    add_kart(scene, (Driver){track, 2.5f, .is_player = false}, -1, (jn_color)JN_RGB(0xffc933));
    jn_object player =
        add_kart(scene, (Driver){track, 0, .is_player = true}, 0, (jn_color)JN_RGB(0xff5a5f));
    jn_object camera = jn_spawn(scene);
    jn_add(scene, camera, jn_camera, .target = player, .distance = 6, .pitch = -0.25f,
           .offset = {0, 1, 0}, .fov = JN_DEGREES(60));
    jn_add(scene, camera, Chase, .lag = 0.25f);
    jn_set_touch_label(scene, "jump", "Drift");
}

JN_GAME(kart, .setup = setup);
