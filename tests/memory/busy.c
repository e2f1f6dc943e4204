// A little of everything that allocates, in a game that survives any call being refused.
#include <jounce.h>

JN_STRUCT(Tally, (int32_t, scenes), (float, times, 4));
JN_STRUCT(Host, (int32_t, ticks), (jn_buffer, log));

static void host_update(jn_scene *scene, jn_object self, Host *host) {
    jn_resize_buffer(scene, host->log, (uint32_t)++host->ticks);
    jn_object ball = jn_spawn(scene, .parent = self, .tags = "ball", .position = {0, 0.4f, 0});
    jn_add_sphere(scene, ball, .dynamic = true, .opacity = 0.5f);
    jn_burst(scene, .count = 3);
    jn_play_sound(scene, .sound = jn_tone(scene, .seconds = 0.01f));
    if (host->ticks == 3) jn_destroy(scene, jn_find_tagged(scene, "ball"));
    if (host->ticks == 5) jn_switch_scene(scene, "main", 2);
}

static void host_on_contact(jn_scene *scene, jn_object self, Host *host,
                            const jn_contact *contact) {
    (void)self;
    (void)host;
    jn_set_color(scene, contact->other, (jn_color){1, 0, 0});
}

static void host_present(jn_scene *scene, jn_object self, const Host *host) {
    jn_view(scene, jn_vec3);
    jn_restyle(scene, self, .glow = 1);
    jn_draw_line(scene, .to = {0, 1, 0});
    jn_draw_text(scene, .text = jn_format(scene, "Tick %d", host->ticks),
                 .font = jn_load(scene, "lettering/quill.ttf"));
    jn_draw_image(scene, .image = jn_load(scene, "particles/star.png"));
    jn_begin_menu(scene, .title = "Menu");
    jn_button(scene, .label = "Play");
    jn_end_menu(scene);
}
JN_COMPONENT(Host, .update = host_update, .on_contact = host_on_contact, .present = host_present);

static void pose_robot(jn_scene *scene, jn_object robot) {
    for (int i = 0; i < 6; i++)
        jn_play_clip(scene, robot, .clip = i % 2 ? "Wave" : "Idle", .layer = 1, .mask = "arm.L");
    int32_t eyes = jn_find_node(scene, robot, "eyes");
    jn_aim_node(scene, robot, eyes, .target = {1, 2, 3});
    jn_style_node(scene, robot, eyes, .glow = 1);
    jn_node_geometry(scene, robot, eyes);
}

static void add_models(jn_scene *scene) {
    jn_asset arch = jn_load(scene, "models/arch.glb");
    jn_add_collider(scene, jn_spawn(scene, .position = {5, 0, 0}), .shape = JN_TRIANGLES,
                    .geometry = jn_model_geometry(scene, arch));
    jn_object robot = jn_spawn(scene);
    jn_add(scene, robot, jn_model, .asset = jn_load(scene, "models/robot.glb"));
    jn_play_clip(scene, robot, .clip = "Walk");
    jn_add(scene, jn_spawn(scene, .parent = robot), jn_attachment, .bone = "hand.R");
    jn_when_loaded(scene, robot, pose_robot);
}

static void setup(jn_scene *scene) {
    jn_object host = jn_spawn(scene, .position = {0, -0.5f, 0});
    jn_add_box(scene, host, .size = {9, 1, 9}, .surface = jn_load(scene, "surface/water.glsl"));
    jn_add_collider(scene, host, .sensor = true, .offset = {0, 1, 0});
    jn_add(scene, host, Host, .log = jn_create_buffer(scene, float));
    jn_add(scene, host, jn_sound, .sound = jn_load(scene, "sound/music.ogg"));

    jn_object walker = jn_spawn(scene, .position = {-3, 1, 0});
    jn_add_capsule(scene, walker);
    jn_add(scene, walker, jn_character);
    jn_object door = jn_spawn(scene, .position = {0, 2, -3}, .scale = {1, 2, 1});
    jn_add_cylinder(scene, door, .dynamic = true);
    jn_add(scene, door, jn_joint, .kind = JN_HINGE_JOINT);
    add_models(scene);

    Tally *tally = jn_saved(scene, Tally);
    if (tally) tally->scenes++;
    jn_write_save(scene);
    jn_carried(scene, Host);
}

JN_GAME(busy, .setup = setup, .save = JN_SAVE(Tally));
