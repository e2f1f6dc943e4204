/// A game with a posed model, as written for 0.2. Never edit this to make a change pass.
#include <jounce.h>

static void mark(jn_scene *scene, const char *name, jn_vec3 position) {
    jn_spawn(scene, .name = name, .position = position);
}

JN_STRUCT(Dancer, (int32_t, beats));

static void dancer_update(jn_scene *scene, jn_object self, Dancer *dancer) {
    jn_play_clip(scene, self, .blend = {{"Idle", 0}, {"Walk", 1}}, .value = 1, .root = "hips");
    jn_play_clip(scene, self, .clip = "Wave", .layer = JN_MAX_CLIP_LAYERS - 1, .mask = "arm.L",
                 .weight = 0.5f, .loop = false);
    dancer->beats += jn_clip_passed(scene, self, "Walk", 0.25f);
    if (jn_layer_clip(scene, self, JN_MAX_CLIP_LAYERS - 1).finished &&
        !jn_find(scene, "beats").id) {
        mark(scene, "beats",
             jn_vec3_add(jn_root_motion(scene, self), (jn_vec3){0, (float)dancer->beats, 0}));
    }
}
JN_COMPONENT(Dancer, .update = dancer_update);

static void ready(jn_scene *scene, jn_object robot) {
    int32_t hand = jn_find_node(scene, robot, "hand.R");
    int32_t head = jn_find_node(scene, robot, "head");
    jn_node node = jn_get_node(scene, robot, hand);
    mark(scene, "hand", node.world.position);
    mark(scene, "count",
         (jn_vec3){0, (float)jn_node_count(scene, robot), jn_find_extra(&node, "none").number});
    jn_pose_node(scene, robot, head, .position = {0, 3, 0}, .space = JN_NODE_WORLD);
    mark(scene, "head", jn_get_node(scene, robot, head).model.position);
    jn_aim_node(scene, robot, head, .target = {0, 0, -9}, .axis = {0, 0, -1});
    jn_reach_node(scene, robot, hand, .target = {0.5f, 1, 0}, .weight = 0.5f);
    jn_style_node(scene, robot, head, .hidden = true);
    jn_add_collider(scene, robot, .shape = JN_HULL,
                    .geometry = jn_node_geometry(scene, robot, jn_find_node(scene, robot, "body")));

    jn_node_style style = jn_node_style_defaults();
    jn_style_node_with(scene, robot, hand, &style);
    jn_node_pose pose = jn_node_pose_defaults();
    jn_pose_node_with(scene, robot, hand, &pose);
    jn_node_aim aim = jn_node_aim_defaults();
    jn_aim_node_with(scene, robot, hand, &aim);
    jn_node_reach reach = jn_node_reach_defaults();
    jn_reach_node_with(scene, robot, hand, &reach);
    jn_add(scene, robot, Dancer);
}

static void setup(jn_scene *scene) {
    jn_object robot = jn_spawn(scene);
    jn_add(scene, robot, jn_model, .asset = jn_load(scene, "robot.glb"));
    jn_when_loaded(scene, robot, ready);
}

JN_GAME(frozen_rig, .setup = setup);
