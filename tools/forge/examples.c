/// The examples' models and images.
#include "forge.h"

#include <math.h>

static const jn_vec3 across = {1, 0, 0};
static const jn_vec3 upwards = {0, 1, 0};
static const jn_vec3 backwards = {0, 0, 1};

// The robot, who faces -Z and stands on the origin.

enum { HIPS, HEAD, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, ROBOT_JOINTS };

static void add_robot_body(MeshBuilder *body) {
    const jn_color paint = JN_RGB(0xff8a3d);
    const jn_color cream = JN_RGB(0xf6efe2);
    const jn_color steel = JN_RGB(0x4b5568);
    add_primitive(body, .size = {0.62f, 0.56f, 0.46f}, .rounding = 0.17f, .at = {0, 0.76f, 0},
                  .color = paint, .detail = 8);
    add_primitive(body, .size = {0.32f, 0.22f, 0.06f}, .rounding = 0.03f, .at = {0, 0.78f, -0.22f},
                  .color = cream);
    add_primitive(body, .size = {0.8f, 0.58f, 0.62f}, .rounding = 0.2f, .at = {0, 1.35f, 0},
                  .color = cream, .joint = HEAD, .detail = 8);
    add_primitive(body, .size = {0.6f, 0.36f, 0.24f}, .rounding = 0.11f, .at = {0, 1.34f, -0.21f},
                  .color = JN_RGB(0x1b2233), .joint = HEAD, .detail = 8);
    add_primitive(body, .shape = JN_CYLINDER, .radius = 0.02f, .height = 0.2f, .at = {0, 1.72f, 0},
                  .color = steel, .joint = HEAD, .detail = 2);
    add_primitive(body, .shape = JN_SPHERE, .radius = 0.07f, .at = {0, 1.85f, 0}, .color = paint,
                  .joint = HEAD);
    for (int right = 0; right <= 1; right++) {
        float side = right ? 1.0f : -1.0f;
        add_primitive(body, .shape = JN_CAPSULE, .radius = 0.07f, .height = 0.44f,
                      .at = {0.39f * side, 0.77f, 0}, .color = steel, .joint = LEFT_ARM + right,
                      .detail = 2);
        add_primitive(body, .shape = JN_SPHERE, .radius = 0.11f, .at = {0.39f * side, 0.54f, 0},
                      .color = cream, .joint = LEFT_ARM + right);
        add_primitive(body, .shape = JN_CAPSULE, .radius = 0.08f, .height = 0.46f,
                      .at = {0.16f * side, 0.33f, 0}, .color = steel, .joint = LEFT_LEG + right,
                      .detail = 2);
        add_primitive(body, .size = {0.24f, 0.16f, 0.36f}, .rounding = 0.07f,
                      .at = {0.16f * side, 0.08f, -0.04f}, .color = paint,
                      .joint = LEFT_LEG + right);
    }
}

static void add_robot_clips(Glb *glb) {
    slide(glb, HIPS, 2, (Wave){upwards, 0.012f, -0.012f, 0, 1});
    swing(glb, HEAD, 2, (Wave){upwards, 0.2f, 0, 0, 1});
    swing(glb, LEFT_ARM, 2, (Wave){backwards, 0.04f, -0.12f, 0, 1});
    swing(glb, RIGHT_ARM, 2, (Wave){backwards, -0.04f, 0.12f, 0, 1});
    end_clip(glb, "Idle");

    slide(glb, HIPS, 0.5f, (Wave){upwards, 0.035f, 0, 0.25f, 2});
    swing(glb, HEAD, 0.5f, (Wave){backwards, 0.06f, 0, 0, 1});
    for (int right = 0; right <= 1; right++) {
        swing(glb, LEFT_LEG + right, 0.5f, (Wave){across, 0.8f, 0, 0.5f * (float)right, 1});
        swing(glb, LEFT_ARM + right, 0.5f, (Wave){across, -0.7f, 0, 0.5f * (float)right, 1});
    }
    end_clip(glb, "Walk");

    swing(glb, HEAD, 1.2f, (Wave){backwards, 0.08f, -0.12f, 0, 1});
    swing(glb, LEFT_ARM, 1.2f, (Wave){backwards, 0.35f, -2.1f, 0, 3});
    end_clip(glb, "Wave");
}

static void make_robot(const char *path) {
    Glb glb = {.joint_count = ROBOT_JOINTS};
    add_node(&glb, "hips", GLB_NO_PARENT, (jn_vec3){0, 0.52f, 0});
    add_node(&glb, "head", HIPS, (jn_vec3){0, 1.06f, 0});
    add_node(&glb, "arm.L", HIPS, (jn_vec3){-0.39f, 0.93f, 0});
    add_node(&glb, "arm.R", HIPS, (jn_vec3){0.39f, 0.93f, 0});
    add_node(&glb, "leg.L", HIPS, (jn_vec3){-0.16f, 0.52f, 0});
    add_node(&glb, "leg.R", HIPS, (jn_vec3){0.16f, 0.52f, 0});
    add_node(&glb, "hand.R", RIGHT_ARM, (jn_vec3){0.39f, 0.54f, 0});

    MeshBuilder builder = {0};
    int body = add_node(&glb, "body", GLB_NO_PARENT, (jn_vec3){0, 0, 0});
    glb.nodes[body].skinned = true;
    add_robot_body(&builder);
    add_mesh(&glb, body, &builder, (Material){.roughness = 0.45f}, NULL);

    int eyes = add_node(&glb, "eyes", HEAD, (jn_vec3){0, 1.35f, -0.325f});
    for (int side = -1; side <= 1; side += 2) {
        add_primitive(&builder, .shape = JN_CAPSULE, .radius = 0.045f, .height = 0.17f,
                      .at = {0.13f * (float)side, 0, 0}, .scale = {1, 1, 0.4f}, .color = {0, 0, 0},
                      .morph_scale = {1.3f, 0.15f, 1});
    }
    add_mesh(&glb, eyes, &builder, (Material){.roughness = 1, .emission = {0.25f, 0.9f, 1}},
             "blink");
    add_robot_clips(&glb);
    save_glb(&glb, path);
}

static void make_kart(void) {
    const jn_color dark = JN_RGB(0x2c3148);
    const jn_color cream = JN_RGB(0xf6efe2);
    Glb glb = {0};
    MeshBuilder builder = {0};
    add_primitive(&builder, .size = {1.1f, 0.34f, 2.1f}, .rounding = 0.15f, .detail = 5);
    add_primitive(&builder, .size = {1.3f, 0.07f, 0.34f}, .rounding = 0.03f,
                  .at = {0, 0.5f, 0.95f});
    add_primitive(&builder, .size = {0.6f, 0.5f, 0.16f}, .rounding = 0.06f, .at = {0, 0.3f, 0.75f},
                  .color = dark);
    add_primitive(&builder, .shape = JN_SPHERE, .radius = 0.3f, .at = {0, 0.5f, 0.25f},
                  .detail = 5);
    add_primitive(&builder, .size = {0.42f, 0.16f, 0.2f}, .rounding = 0.07f,
                  .at = {0, 0.53f, 0.03f}, .color = dark);
    add_mesh(&glb, add_node(&glb, "body", GLB_NO_PARENT, (jn_vec3){0, 0, 0}), &builder,
             (Material){.roughness = 0.35f}, NULL);

    const char *const names[] = {"wheel.FL", "wheel.FR", "wheel.BL", "wheel.BR"};
    for (int i = 0; i < 4; i++) {
        jn_vec3 hub = {i & 1 ? 0.7f : -0.7f, -0.12f, i & 2 ? 0.7f : -0.7f};
        add_primitive(&builder, .shape = JN_CYLINDER, .radius = 0.3f, .height = 0.28f,
                      .color = dark, .rotation = jn_quat_euler(0, 0, JN_PI / 2), .detail = 5);
        add_primitive(&builder, .size = {0.3f, 0.3f, 0.1f}, .color = cream);
        add_mesh(&glb, add_node(&glb, names[i], GLB_NO_PARENT, hub), &builder,
                 (Material){.roughness = 0.9f}, NULL);
    }
    save_glb(&glb, "examples/assets/kart/kart.glb");
}

static void make_arch(void) {
    Glb glb = {0};
    MeshBuilder builder = {0};
    for (int side = -1; side <= 1; side += 2) {
        add_primitive(&builder, .size = {1, 1.4f, 1.2f}, .at = {1.7f * (float)side, 0.7f, 0});
        add_primitive(&builder, .size = {1, 1.4f, 1.2f}, .at = {1.7f * (float)side, 2.1f, 0});
    }
    for (int block = -1; block <= 1; block++)
        add_primitive(&builder, .size = {1.6f, 1, 1.5f}, .at = {1.6f * (float)block, 3.3f, 0});
    add_mesh(&glb, add_node(&glb, "arch", GLB_NO_PARENT, (jn_vec3){0, 0, 0}), &builder,
             (Material){.roughness = 0.9f, .texture = "bricks.png"}, NULL);
    save_glb(&glb, "examples/assets/models/arch.glb");
}

// Images.

typedef struct Brick {
    float inside; ///< How far from the mortar, in widths of the picture.
    float shade;
} Brick;

static Brick brick_at(jn_vec2 point) {
    float row = floorf(point.y * 4);
    float along = point.x * 2 + row / 2;
    float x = (0.5f - fabsf(along - floorf(along) - 0.5f)) / 2;
    float y = (0.5f - fabsf(point.y * 4 - row - 0.5f)) / 4;
    return (Brick){jn_min(x, y) - 0.008f, cell_noise((int)floorf(along) & 1, (int)row & 3)};
}

static Texel paint_bricks(jn_vec2 point) {
    Brick brick = brick_at(point);
    if (brick.inside < 0) return (Texel){JN_RGB(0xb9ab98), 1};
    return (Texel){
        jn_color_lerp((jn_color)JN_RGB(0xb4573c), (jn_color)JN_RGB(0xdb8a5c), brick.shade), 1};
}

static float brick_height(jn_vec2 point) {
    float bevel = jn_clamp(brick_at(point).inside / 0.03f, 0, 1);
    return 0.02f * bevel * (2 - bevel);
}

/// A lattice, with diamonds cut out of it.
static Texel paint_lattice(jn_vec2 point) {
    float from_strip = fabsf(fabsf(point.x - 0.5f) + fabsf(point.y - 0.5f) - 0.5f);
    return (Texel){{1, 1, 1}, jn_clamp(0.5f + (0.11f - from_strip) * 24, 0, 1)};
}

static Texel paint_star(jn_vec2 point) {
    float reach = sqrtf(fabsf(2 * point.x - 1)) + sqrtf(fabsf(2 * point.y - 1));
    return (Texel){{1, 1, 1}, jn_clamp((1.05f - reach) * 8, 0, 1)};
}

void make_example_assets(void) {
    make_robot("examples/assets/models/robot.glb");
    make_robot("examples/assets/ragdoll/robot.glb");
    make_kart();
    make_arch();
    save_picture("examples/assets/models/bricks.png", 128, paint_bricks);
    save_picture("examples/assets/materials/bricks.png", 128, paint_bricks);
    save_normal_map("examples/assets/materials/bricks-normal.png", 128, brick_height);
    save_picture("examples/assets/materials/lattice.png", 64, paint_lattice);
    save_picture("examples/assets/particles/star.png", 64, paint_star);
}
