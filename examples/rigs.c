// A level whose nodes give colliders, a spawn point and a door, and a walker posed bone by bone.
// Walk with WASD, click to wave, and press Space to lunge.
#include <jounce.h>

#include <string.h>

JN_STRUCT(Walker, (jn_object, body), (float, speed), (int32_t, head), (int32_t, hand));
JN_STRUCT(Door, (int32_t, node), (float, angle), (float, swing));

/// Returns the velocity that suits the clips.
static jn_vec3 animate(jn_scene *scene, Walker *walker, jn_vec3 direction) {
    jn_object body = walker->body;
    jn_animator playing = jn_layer_clip(scene, body, 0);
    if (jn_pressed(scene, "jump") || (!playing.loop && !playing.finished)) {
        jn_play_clip(scene, body, .clip = "Lunge", .loop = false, .root = "hips", .fade = 0.05f);
        return jn_root_motion(scene, body);
    }
    walker->speed = jn_approach(walker->speed, 4 * jn_vec3_length(direction), 10 * JN_DT);
    jn_play_clip(scene, body, .blend = {{"Idle", 0}, {"Walk", 1.5f}, {"Run", 4}},
                 .value = walker->speed);
    if (jn_clip_passed(scene, body, "Run", 0.125f) || jn_clip_passed(scene, body, "Run", 0.375f)) {
        jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_NOISE_WAVE, .volume = 0.05f));
    }
    return jn_vec3_scale(direction, walker->speed);
}

static void wave(jn_scene *scene, jn_object body) {
    if (jn_pressed(scene, "fire")) {
        jn_play_clip(scene, body, .layer = 1, .clip = "Wave", .mask = "arm.L", .loop = false);
    } else if (jn_layer_clip(scene, body, 1).finished) {
        jn_play_clip(scene, body, .layer = 1, .clip = "");
    }
}

static void walker_update(jn_scene *scene, jn_object self, Walker *walker) {
    jn_vec3 direction = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
    jn_walk(scene, self, animate(scene, walker, direction));
    wave(scene, walker->body);
    if (jn_vec3_length(direction) > 0) {
        // Like most glTF models, this one faces +Z.
        jn_quat facing = jn_quat_facing(jn_vec3_scale(direction, -1));
        jn_set_rotation(scene, walker->body,
                        jn_quat_slerp(jn_rotation(scene, walker->body), facing, 0.2f));
    }

    jn_vec3 orb = jn_position(scene, jn_find(scene, "orb"));
    float nearness = jn_clamp(3 - jn_vec3_distance(orb, jn_position(scene, self)), 0, 1);
    jn_aim_node(scene, walker->body, walker->head, .target = orb, .limit = JN_DEGREES(60));
    jn_reach_node(scene, walker->body, walker->hand, .target = orb, .weight = nearness);
}

static void walker_present(jn_scene *scene, jn_object self, const Walker *walker) {
    (void)self, (void)walker;
    if (jn_last_device(scene) == JN_TOUCH) return; // The buttons have labels.
    const char *help = jn_format(scene, "Walk: %s. Lunge: %s. Wave: %s.",
                                 jn_last_device(scene) == JN_KEYBOARD ? "WASD" : "Left stick",
                                 jn_action_label(scene, "jump"), jn_action_label(scene, "fire"));
    jn_draw_text(scene, .text = help, .anchor = JN_BOTTOM, .position = {0, -20}, .size = 26);
}
JN_COMPONENT(Walker, .update = walker_update, .present = walker_present);

static void walker_ready(jn_scene *scene, jn_object body) {
    jn_add(scene, jn_parent(scene, body), Walker, .body = body,
           .head = jn_find_node(scene, body, "head"), .hand = jn_find_node(scene, body, "hand.R"));
}

static void spawn_walker(jn_scene *scene, jn_transform place) {
    jn_object player = jn_spawn(scene, .name = "player", .position = place.position);
    jn_add_collider(scene, player, .shape = JN_CAPSULE, .radius = 0.3f, .height = 1.7f);
    jn_add(scene, player, jn_character);
    jn_object body = jn_spawn(scene, .name = "body", .parent = player, .position.y = -0.86f,
                              .rotation = place.rotation);
    jn_add(scene, body, jn_model, .asset = jn_load(scene, "walker.glb"));
    jn_when_loaded(scene, body, walker_ready);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = player, .offset = {0, 0.5f, 0},
           .distance = 4.5f, .yaw = 0.3f, .pitch = -0.2f);
}

static void door_update(jn_scene *scene, jn_object self, Door *door) {
    jn_vec3 player = jn_position(scene, jn_find(scene, "player"));
    bool is_near = jn_vec3_distance(player, jn_position(scene, self)) < 3;
    door->angle = jn_approach(door->angle, is_near ? door->swing : 0, 3 * JN_DT);
    jn_object level = jn_parent(scene, self);
    jn_pose_node(scene, level, door->node, .rotation = jn_quat_euler(door->angle, 0, 0));
    jn_style_node(scene, level, door->node, .tint = JN_RGB(0x7dee4f),
                  .tint_amount = is_near ? 1 : 0);
}
JN_COMPONENT(Door, .update = door_update);

static void add_door(jn_scene *scene, jn_object part, int32_t index, const jn_node *node) {
    jn_add(scene, part, jn_attachment, .bone = "door");
    jn_add(scene, part, jn_rigid_body, .motion = JN_KINEMATIC);
    jn_add(scene, part, Door, .node = index, .swing = jn_find_extra(node, "swing").number);
}

static void level_ready(jn_scene *scene, jn_object level) {
    for (int32_t i = 0; i < jn_node_count(scene, level); i++) {
        jn_node node = jn_get_node(scene, level, i);
        const char *kind = jn_find_extra(&node, "kind").text;
        if (strcmp(kind, "spawn") == 0) spawn_walker(scene, node.world);
        if (!node.has_mesh) continue;

        jn_object part = jn_spawn(scene, .name = node.name, .parent = level,
                                  .position = node.model.position, .rotation = node.model.rotation);
        if (strcmp(kind, "door") == 0) add_door(scene, part, i, &node);
        if (strcmp(kind, "fence") == 0) jn_style_node(scene, level, i, .hidden = true);
        jn_add_collider(scene, part, .shape = JN_TRIANGLES,
                        .geometry = jn_node_geometry(scene, level, i));
    }
}

static void setup(jn_scene *scene) {
    jn_set_touch_label(scene, "jump", "Lunge");
    jn_set_touch_label(scene, "fire", "Wave");
    jn_object level = jn_spawn(scene, .name = "level");
    jn_add(scene, level, jn_model, .asset = jn_load(scene, "yard.glb"));
    jn_when_loaded(scene, level, level_ready);
}

JN_GAME(rigs, .setup = setup);
