/// Jelly Cube's animated props. Each has one clip, "Loop".
#include "forge.h"

static const jn_vec3 upwards = {0, 1, 0};
static const jn_vec3 backwards = {0, 0, 1};
static const Material matt = {.roughness = 0.9f};

static void add_sails(MeshBuilder *builder) {
    const jn_color wood = JN_RGB(0x9c6238);
    add_primitive(builder, .shape = JN_SPHERE, .radius = 0.32f, .color = JN_RGB(0xffc933),
                  .detail = 2);
    for (int i = 0; i < 4; i++) {
        jn_quat turn = jn_quat_axis_angle(backwards, JN_PI / 2 * (float)i);
        add_primitive(builder, .size = {0.14f, 3.5f, 0.14f},
                      .at = jn_quat_rotate(turn, (jn_vec3){0, 1.75f, 0}), .rotation = turn,
                      .color = wood);
        add_primitive(builder, .size = {0.9f, 2.6f, 0.05f},
                      .at = jn_quat_rotate(turn, (jn_vec3){0.5f, 2.15f, 0}), .rotation = turn,
                      .color = JN_RGB(0xfffaf0));
    }
}

static void make_windmill(void) {
    const jn_color plaster = JN_RGB(0xf6ead3);
    const jn_color roof = JN_RGB(0xe8556d);
    const jn_color shade = JN_RGB(0x4a3f78);
    Glb glb = {0};
    MeshBuilder builder = {0};
    add_primitive(&builder, .shape = JN_CYLINDER, .radius = 1.75f, .height = 0.7f,
                  .at = {0, 0.3f, 0}, .color = JN_RGB(0xb8aeb4));
    add_primitive(&builder, .shape = JN_CYLINDER, .radius = 1.5f, .height = 2.8f,
                  .at = {0, 1.4f, 0}, .color = plaster);
    add_primitive(&builder, .shape = JN_CYLINDER, .radius = 1.62f, .height = 0.2f,
                  .at = {0, 2.85f, 0}, .color = roof);
    add_primitive(&builder, .shape = JN_CYLINDER, .radius = 1.2f, .height = 2.4f,
                  .at = {0, 4.1f, 0}, .color = plaster);
    add_primitive(&builder, .shape = JN_CONE, .radius = 1.6f, .height = 1.9f, .at = {0, 6.2f, 0},
                  .color = roof);
    add_primitive(&builder, .size = {0.8f, 1.4f, 0.3f}, .at = {0, 1.3f, 1.4f}, .color = shade);
    add_primitive(&builder, .size = {0.5f, 0.6f, 0.3f}, .at = {0, 3.7f, 1.08f}, .color = shade);
    add_primitive(&builder, .size = {0.2f, 0.2f, 1}, .at = {0, 4.9f, 1.4f}, .color = shade);
    int tower = add_node(&glb, "tower", GLB_NO_PARENT, (jn_vec3){0, 0, 0});
    add_mesh(&glb, tower, &builder, matt, NULL);

    int sails = add_node(&glb, "sails", tower, (jn_vec3){0, 4.9f, 1.9f});
    add_sails(&builder);
    add_mesh(&glb, sails, &builder, matt, NULL);
    spin(&glb, sails, 9, backwards);
    end_clip(&glb, "Loop");
    save_glb(&glb, "games/jelly/assets/windmill.glb");
}

typedef struct Flock {
    const char *path;
    int count;
    float radius;
    float height;
    float lap;   ///< The seconds that it takes to go round.
    float beats; ///< Of a wing, in a lap.
    jn_vec3 body;
    jn_vec3 wing;
    jn_color body_color;
    float apart; ///< The angle from one to the next.
} Flock;

/// Fliers circle the origin. All are one skinned mesh, so that a flock is one draw.
static void make_flock(Flock flock) {
    Glb glb = {0};
    MeshBuilder builder = {0};
    int middle = add_node(&glb, "middle", GLB_NO_PARENT, (jn_vec3){0, 0, 0});
    spin(&glb, middle, flock.lap, upwards);
    for (int i = 0; i < flock.count; i++) {
        float order = (float)i;
        jn_quat turn = jn_quat_axis_angle(upwards, -flock.apart * order);
        jn_vec3 at = jn_quat_rotate(turn, (jn_vec3){flock.radius * (1 + 0.12f * (float)(i % 2)),
                                                    flock.height + 0.35f * order, 0});
        int flier = add_node(&glb, "flier", middle, at);
        slide(&glb, flier, flock.lap, (Wave){upwards, 0.35f, 0, 0.3f * order, 3});
        add_primitive(&builder, .shape = JN_SPHERE, .at = at, .rotation = turn, .scale = flock.body,
                      .color = flock.body_color, .joint = flier, .detail = 1);
        for (int side = -1; side <= 1; side += 2) {
            int wing = add_node(&glb, "wing", flier, at);
            jn_vec3 out = jn_quat_rotate(turn, (jn_vec3){(float)side * flock.wing.x / 2, 0, 0});
            add_primitive(&builder, .shape = JN_SPHERE, .at = jn_vec3_add(at, out),
                          .rotation = turn, .scale = flock.wing, .joint = wing, .detail = 2);
            swing(&glb, wing, flock.lap,
                  (Wave){jn_quat_rotate(turn, backwards), 0.6f * (float)side, 0.25f * (float)side,
                         0.25f * order, flock.beats});
        }
    }
    end_clip(&glb, "Loop");
    glb.joint_count = glb.node_count;
    int all = add_node(&glb, "flock", GLB_NO_PARENT, (jn_vec3){0, 0, 0});
    glb.nodes[all].skinned = true;
    add_mesh(&glb, all, &builder, matt, NULL);
    save_glb(&glb, flock.path);
}

void make_jelly_assets(void) {
    make_windmill();
    make_flock((Flock){"games/jelly/assets/birds.glb",
                       4,
                       9,
                       0,
                       14,
                       20,
                       {0.3f, 0.28f, 1},
                       {1, 0.06f, 0.45f},
                       {1, 1, 1},
                       0.3f});
    make_flock((Flock){"games/jelly/assets/butterflies.glb",
                       2,
                       1.7f,
                       1.1f,
                       6,
                       24,
                       {0.05f, 0.05f, 0.22f},
                       {0.22f, 0.02f, 0.26f},
                       JN_RGB(0x30284a),
                       2.6f});
}
