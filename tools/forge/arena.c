/// The models of games/arena. Each faces -Z.
#include "forge.h"

static const jn_vec3 across = {1, 0, 0};
static const jn_vec3 upwards = {0, 1, 0};
static const jn_vec3 backwards = {0, 0, 1};
static const jn_vec3 origin = {0, 0, 0};

static const jn_color steel = JN_RGB(0xdde4f0);
static const jn_color brass = JN_RGB(0xffc23d);
static const jn_color dark = JN_RGB(0x1b2033);

enum { HIPS, HEAD, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, RIGHT_HAND, KNIGHT_JOINTS };

static void add_knight_body(MeshBuilder *body) {
    const jn_color cloth = JN_RGB(0x2f6bf0);
    const jn_color plume = JN_RGB(0xf0384a);
    add_primitive(body, .size = {0.66f, 0.6f, 0.5f}, .rounding = 0.2f, .at = {0, 0.72f, 0},
                  .color = cloth);
    add_primitive(body, .size = {0.69f, 0.11f, 0.53f}, .rounding = 0.05f, .at = {0, 0.58f, 0},
                  .color = brass);
    add_primitive(body, .size = {0.62f, 0.72f, 0.07f}, .rounding = 0.03f, .at = {0, 0.66f, 0.36f},
                  .rotation = jn_quat_euler(0, -0.3f, 0), .color = plume);
    add_primitive(body, .size = {0.74f, 0.68f, 0.72f}, .rounding = 0.29f, .at = {0, 1.32f, 0},
                  .color = steel, .joint = HEAD, .detail = 6);
    add_primitive(body, .size = {0.54f, 0.13f, 0.3f}, .rounding = 0.06f, .at = {0, 1.36f, -0.23f},
                  .color = dark, .joint = HEAD);
    add_primitive(body, .size = {0.12f, 0.32f, 0.2f}, .rounding = 0.05f, .at = {0, 1.24f, -0.28f},
                  .color = dark, .joint = HEAD);
    add_primitive(body, .shape = JN_SPHERE, .radius = 0.3f, .scale = {0.35f, 0.8f, 1.25f},
                  .at = {0, 1.72f, 0.12f}, .color = plume, .joint = HEAD);
    for (int right = 0; right <= 1; right++) {
        float side = right ? 1.0f : -1.0f;
        add_primitive(body, .shape = JN_SPHERE, .radius = 0.17f, .at = {0.41f * side, 0.93f, 0},
                      .color = steel, .joint = LEFT_ARM + right);
        add_primitive(body, .shape = JN_CAPSULE, .radius = 0.1f, .height = 0.5f,
                      .at = {0.43f * side, 0.72f, 0}, .color = cloth, .joint = LEFT_ARM + right,
                      .detail = 2);
        add_primitive(body, .shape = JN_CAPSULE, .radius = 0.1f, .height = 0.46f,
                      .at = {0.17f * side, 0.3f, 0}, .color = dark, .joint = LEFT_LEG + right,
                      .detail = 2);
        add_primitive(body, .size = {0.25f, 0.18f, 0.38f}, .rounding = 0.08f,
                      .at = {0.17f * side, 0.09f, -0.05f}, .color = steel,
                      .joint = LEFT_LEG + right, .detail = 2);
    }
    add_primitive(body, .shape = JN_SPHERE, .radius = 0.12f, .at = {0.43f, 0.52f, 0},
                  .color = steel, .joint = RIGHT_HAND, .detail = 2);
    add_primitive(body, .shape = JN_SPHERE, .radius = 0.33f, .scale = {0.25f, 1, 1},
                  .at = {-0.58f, 0.62f, 0}, .color = brass, .joint = LEFT_ARM);
}

/// Keeps a joint at one angle throughout a clip.
static void hold(Glb *glb, int node, float duration, jn_vec3 axis, float angle) {
    swing(glb, node, duration, (Wave){.axis = axis, .bias = angle});
}

static void add_knight_clips(Glb *glb) {
    slide(glb, HIPS, 1.6f, (Wave){upwards, 0.015f, -0.015f, 0, 1});
    swing(glb, HEAD, 1.6f, (Wave){upwards, 0.2f, 0, 0, 1});
    hold(glb, RIGHT_ARM, 1.6f, backwards, 0.3f);
    swing(glb, RIGHT_HAND, 1.6f, (Wave){across, 0.05f, 0.5f, 0, 1});
    end_clip(glb, "Idle");

    slide(glb, HIPS, 0.44f, (Wave){upwards, 0.05f, 0.02f, 0.25f, 2});
    hold(glb, HIPS, 0.44f, across, -0.15f);
    hold(glb, RIGHT_HAND, 0.44f, across, 0.7f);
    for (int right = 0; right <= 1; right++) {
        swing(glb, LEFT_LEG + right, 0.44f, (Wave){across, 0.9f, 0, 0.5f * (float)right, 1});
        swing(glb, LEFT_ARM + right, 0.44f, (Wave){across, -0.5f, 0, 0.5f * (float)right, 1});
    }
    end_clip(glb, "Run");

    spin(glb, HIPS, 0.35f, upwards);
    hold(glb, RIGHT_ARM, 0.35f, backwards, 1.4f);
    hold(glb, LEFT_ARM, 0.35f, backwards, -0.9f);
    hold(glb, RIGHT_HAND, 0.35f, across, -1.4f);
    end_clip(glb, "Spin");

    slide(glb, HIPS, 0.6f, (Wave){upwards, 0.15f, 0.15f, 0, 1});
    swing(glb, RIGHT_ARM, 0.6f, (Wave){backwards, 0.15f, 2.5f, 0, 1});
    hold(glb, RIGHT_HAND, 0.6f, across, -1.4f);
    end_clip(glb, "Cheer");

    slide(glb, HIPS, 1, (Wave){upwards, 0.01f, -0.2f, 0, 1});
    hold(glb, HIPS, 1, across, 1.45f);
    hold(glb, RIGHT_ARM, 1, backwards, 1.2f);
    hold(glb, LEFT_ARM, 1, backwards, -1.2f);
    hold(glb, RIGHT_HAND, 1, across, -1.5f);
    end_clip(glb, "Fallen");
}

static void make_knight(void) {
    Glb glb = {.joint_count = KNIGHT_JOINTS};
    add_node(&glb, "hips", GLB_NO_PARENT, (jn_vec3){0, 0.5f, 0});
    add_node(&glb, "head", HIPS, (jn_vec3){0, 1.02f, 0});
    add_node(&glb, "arm.L", HIPS, (jn_vec3){-0.43f, 0.93f, 0});
    add_node(&glb, "arm.R", HIPS, (jn_vec3){0.43f, 0.93f, 0});
    add_node(&glb, "leg.L", HIPS, (jn_vec3){-0.17f, 0.5f, 0});
    add_node(&glb, "leg.R", HIPS, (jn_vec3){0.17f, 0.5f, 0});
    add_node(&glb, "hand.R", RIGHT_ARM, (jn_vec3){0.43f, 0.52f, 0});

    MeshBuilder builder = {0};
    int body = add_node(&glb, "body", GLB_NO_PARENT, origin);
    glb.nodes[body].skinned = true;
    add_knight_body(&builder);
    add_mesh(&glb, body, &builder, (Material){.roughness = 0.4f}, NULL);
    add_knight_clips(&glb);
    save_glb(&glb, "games/arena/assets/knight.glb");
}

/// The sword's origin is the middle of the blade, 0.75 m from the grip.
static void make_sword(void) {
    Glb glb = {0};
    MeshBuilder builder = {0};
    const jn_color blade = JN_RGB(0xa8e6ff);
    add_primitive(&builder, .shape = JN_CAPSULE, .radius = 0.1f, .height = 1.3f,
                  .scale = {0.7f, 1, 1}, .rotation = jn_quat_euler(0, JN_PI / 2, 0),
                  .color = blade);
    add_primitive(&builder, .size = {0.16f, 0.46f, 0.1f}, .rounding = 0.04f, .at = {0, 0, 0.6f},
                  .color = brass, .detail = 2);
    add_primitive(&builder, .size = {0.08f, 0.08f, 0.34f}, .at = {0, 0, 0.8f}, .color = dark);
    add_mesh(&glb, add_node(&glb, "sword", GLB_NO_PARENT, origin), &builder,
             (Material){.roughness = 0.3f}, NULL);
    save_glb(&glb, "games/arena/assets/sword.glb");
}

/// The slime is white, for the game to colour, and centred on its collider.
static void make_slime(void) {
    Glb glb = {0};
    MeshBuilder builder = {0};
    add_primitive(&builder, .shape = JN_SPHERE, .radius = 0.5f, .scale = {1, 0.8f, 1},
                  .at = {0, -0.08f, 0}, .detail = 5);
    add_primitive(&builder, .shape = JN_SPHERE, .radius = 0.13f, .at = {0, 0.34f, 0.1f});
    for (int side = -1; side <= 1; side += 2) {
        add_primitive(&builder, .shape = JN_SPHERE, .radius = 0.085f, .scale = {1, 1.4f, 1},
                      .at = {0.17f * (float)side, 0.1f, -0.38f}, .color = dark, .detail = 2);
    }
    int node = add_node(&glb, "slime", GLB_NO_PARENT, origin);
    add_mesh(&glb, node, &builder, (Material){.roughness = 0.18f}, NULL);
    slide(&glb, node, 0.42f, (Wave){upwards, 0.13f, 0.1f, 0, 1});
    swing(&glb, node, 0.42f, (Wave){across, 0.2f, 0.1f, 0.25f, 1});
    end_clip(&glb, "Hop");
    save_glb(&glb, "games/arena/assets/slime.glb");
}

/// A ring of battlements, four braziers inside it, and trees outside.
static void make_walls(void) {
    enum { BLOCKS = 36, TREES = 44 };
    const jn_color stone = JN_RGB(0xa9a4b8);
    Glb glb = {0};
    MeshBuilder builder = {0};
    for (int i = 0; i < BLOCKS; i++) {
        jn_quat turn = jn_quat_euler(2 * JN_PI * (float)i / BLOCKS, 0, 0);
        float height = i % 2 ? 1.3f : 1.8f;
        add_primitive(&builder, .size = {1.85f, height, i % 2 ? 0.9f : 1.15f}, .rotation = turn,
                      .at = jn_quat_rotate(turn, (jn_vec3){0, height / 2, 10}),
                      .color = jn_color_lerp(stone, dark, cell_noise(i, 0) / 4));
    }
    for (int i = 0; i < 4; i++) {
        float x = i % 2 ? -3.8f : 3.8f;
        float z = i < 2 ? -3.8f : 3.8f;
        add_primitive(&builder, .shape = JN_CYLINDER, .radius = 0.45f, .height = 1.4f,
                      .at = {x, 0.7f, z}, .color = stone);
        add_primitive(&builder, .shape = JN_CYLINDER, .radius = 0.5f, .height = 0.2f,
                      .at = {x, 1.5f, z}, .color = dark);
    }
    for (int i = 0; i < TREES; i++) {
        jn_quat turn = jn_quat_euler(2 * JN_PI * (float)i / TREES, 0, 0);
        jn_vec3 foot =
            jn_quat_rotate(turn, (jn_vec3){0, 0, 13 + 4 * (float)(i % 2) + 2 * cell_noise(i, 1)});
        jn_color leaves =
            jn_color_lerp((jn_color)JN_RGB(0x1f7a55), (jn_color)JN_RGB(0x58a850), cell_noise(i, 2));
        for (int tier = 0; tier < 3; tier++) {
            add_primitive(&builder, .shape = JN_CONE, .radius = 1.4f - 0.35f * (float)tier,
                          .height = 1.6f, .at = {foot.x, 0.9f + 0.75f * (float)tier, foot.z},
                          .color = leaves, .detail = 2);
        }
    }
    add_mesh(&glb, add_node(&glb, "walls", GLB_NO_PARENT, origin), &builder,
             (Material){.roughness = 0.9f}, NULL);
    save_glb(&glb, "games/arena/assets/walls.glb");
}

void make_arena_assets(void) {
    make_knight();
    make_sword();
    make_slime();
    make_walls();
}
