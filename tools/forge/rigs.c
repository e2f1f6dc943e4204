/// The models of the rigs example: a figure with elbows and knees, and a level with tagged nodes.
#include "forge.h"

static const jn_vec3 across = {1, 0, 0};
static const jn_vec3 upwards = {0, 1, 0};
static const jn_vec3 forwards = {0, 0, 1};

// The walker, who faces +Z and stands on the origin. Each left joint comes just before the right.

enum { HIPS, HEAD, ARM, FOREARM = ARM + 2, HAND = FOREARM + 2, THIGH = HAND + 2, SHIN = THIGH + 2 };

static void add_walker_limbs(MeshBuilder *body, int right) {
    const jn_color cream = JN_RGB(0xf6efe2);
    const jn_color steel = JN_RGB(0x4b5568);
    float side = right ? -1.0f : 1.0f;
    for (int lower = 0; lower <= 1; lower++) {
        add_primitive(body, .shape = JN_CAPSULE, .radius = 0.055f, .height = 0.39f,
                      .at = {0.3f * side, lower ? 0.88f : 1.16f, 0}, .color = lower ? cream : steel,
                      .joint = (lower ? FOREARM : ARM) + right, .detail = 2);
        add_primitive(body, .shape = JN_CAPSULE, .radius = 0.075f, .height = 0.48f,
                      .at = {0.12f * side, lower ? 0.26f : 0.61f, 0},
                      .color = lower ? cream : steel, .joint = (lower ? SHIN : THIGH) + right,
                      .detail = 2);
    }
    add_primitive(body, .shape = JN_SPHERE, .radius = 0.08f, .at = {0.3f * side, 0.74f, 0},
                  .color = steel, .joint = HAND + right, .detail = 2);
    add_primitive(body, .size = {0.17f, 0.1f, 0.3f}, .rounding = 0.04f,
                  .at = {0.12f * side, 0.05f, 0.05f}, .color = steel, .joint = SHIN + right,
                  .detail = 1);
}

static void add_gait(Glb *glb, const char *name, float duration, float effort) {
    slide(glb, HIPS, duration, (Wave){upwards, 0.04f * effort, -0.04f * effort, 0.25f, 2});
    for (int right = 0; right <= 1; right++) {
        float phase = 0.5f * (float)right;
        swing(glb, THIGH + right, duration,
              (Wave){across, 0.8f * effort, -0.2f * effort, phase, 1});
        swing(glb, SHIN + right, duration,
              (Wave){across, 0.6f * effort, 0.6f * effort, phase - 0.25f, 1});
        swing(glb, ARM + right, duration, (Wave){across, -0.8f * effort, 0, phase, 1});
        swing(glb, FOREARM + right, duration, (Wave){across, 0, -0.2f - effort, 0, 1});
    }
    end_clip(glb, name);
}

static void make_walker(void) {
    const char *const names[][2] = {{"arm.L", "arm.R"},
                                    {"forearm.L", "forearm.R"},
                                    {"hand.L", "hand.R"},
                                    {"thigh.L", "thigh.R"},
                                    {"shin.L", "shin.R"}};
    const jn_vec2 places[] = {
        {0.3f, 1.3f}, {0.3f, 1.02f}, {0.3f, 0.74f}, {0.12f, 0.8f}, {0.12f, 0.43f}};
    Glb glb = {.joint_count = SHIN + 2};
    add_node(&glb, "hips", GLB_NO_PARENT, (jn_vec3){0, 0.8f, 0});
    add_node(&glb, "head", HIPS, (jn_vec3){0, 1.45f, 0});
    for (int joint = ARM; joint < SHIN + 2; joint++) {
        int pair = (joint - ARM) / 2;
        int right = (joint - ARM) % 2;
        int parent = joint - right == ARM || joint - right == THIGH ? HIPS : joint - 2;
        add_node(&glb, names[pair][right], parent,
                 (jn_vec3){right ? -places[pair].x : places[pair].x, places[pair].y, 0});
    }
    MeshBuilder builder = {0};
    add_primitive(&builder, .size = {0.48f, 0.64f, 0.32f}, .rounding = 0.13f, .at = {0, 1.08f, 0},
                  .color = JN_RGB(0x3d9bff));
    add_primitive(&builder, .size = {0.4f, 0.34f, 0.36f}, .rounding = 0.12f, .at = {0, 1.6f, 0},
                  .color = JN_RGB(0xf6efe2), .joint = HEAD);
    add_primitive(&builder, .size = {0.3f, 0.12f, 0.1f}, .rounding = 0.04f, .at = {0, 1.62f, 0.15f},
                  .color = JN_RGB(0x1b2233), .joint = HEAD, .detail = 2);
    add_walker_limbs(&builder, 0);
    add_walker_limbs(&builder, 1);
    int body = add_node(&glb, "body", GLB_NO_PARENT, (jn_vec3){0, 0, 0});
    glb.nodes[body].skinned = true;
    add_mesh(&glb, body, &builder, (Material){.roughness = 0.5f}, NULL);

    add_gait(&glb, "Idle", 2, 0.03f);
    add_gait(&glb, "Walk", 0.9f, 0.5f);
    add_gait(&glb, "Run", 0.5f, 1);
    swing(&glb, ARM, 1, (Wave){forwards, 0, 2.2f, 0, 1});
    swing(&glb, FOREARM, 1, (Wave){forwards, 0.5f, 0.5f, 0, 3});
    swing(&glb, HEAD, 1, (Wave){forwards, 0, 0.3f, 0, 1});
    end_clip(&glb, "Wave");
    // The hips travel 2 m, in half a cycle.
    slide(&glb, HIPS, 0.5f, (Wave){forwards, 1, 1, -0.25f, 0.5f});
    swing(&glb, HIPS, 0.5f, (Wave){across, 0.4f, 0, 0, 0.5f});
    swing(&glb, THIGH, 0.5f, (Wave){across, -1.3f, 0, 0, 0.5f});
    swing(&glb, SHIN, 0.5f, (Wave){across, 1, 0, 0, 0.5f});
    end_clip(&glb, "Lunge");
    save_glb(&glb, "examples/assets/rigs/walker.glb");
}

static void add_part(Glb *glb, const char *name, jn_vec3 at, MeshBuilder *mesh,
                     const char *extras) {
    int node = add_node(glb, name, GLB_NO_PARENT, at);
    glb->nodes[node].extras = extras;
    if (mesh) add_mesh(glb, node, mesh, (Material){.roughness = 0.8f}, NULL);
}

static void make_yard(void) {
    const jn_color stone = JN_RGB(0xd9c9a8);
    Glb glb = {0};
    MeshBuilder mesh = {0};
    add_primitive(&mesh, .size = {16, 1, 16}, .color = JN_RGB(0x7dbb5e));
    add_part(&glb, "ground", (jn_vec3){0, -0.5f, 0}, &mesh, NULL);
    for (int side = -1; side <= 1; side += 2) {
        add_primitive(&mesh, .size = {7.2f, 2.6f, 0.5f}, .at = {4.4f * (float)side, 0, 0},
                      .color = stone);
    }
    add_part(&glb, "wall", (jn_vec3){0, 1.3f, -2}, &mesh, NULL);
    add_primitive(&mesh, .size = {1.6f, 2.3f, 0.12f}, .at = {0.8f, 1.15f, 0},
                  .color = JN_RGB(0xb4573c));
    add_part(&glb, "door", (jn_vec3){-0.8f, 0, -2}, &mesh, "{\"kind\":\"door\",\"swing\":1.5}");
    for (int side = -1; side <= 1; side += 2) {
        add_primitive(&mesh, .size = {1, 4, 18}, .at = {8.5f * (float)side, 0, 0});
        add_primitive(&mesh, .size = {18, 4, 1}, .at = {0, 0, 8.5f * (float)side});
    }
    add_part(&glb, "fence", (jn_vec3){0, 2, 0}, &mesh, "{\"kind\":\"fence\"}");
    add_primitive(&mesh, .shape = JN_SPHERE, .radius = 0.14f, .color = JN_RGB(0xffc34d));
    add_primitive(&mesh, .shape = JN_CYLINDER, .radius = 0.04f, .height = 1.3f,
                  .at = {0, -0.75f, 0}, .color = stone, .detail = 2);
    add_part(&glb, "orb", (jn_vec3){-0.75f, 1.4f, 2.45f}, &mesh, NULL);
    add_part(&glb, "start", (jn_vec3){0, 0.87f, 2}, NULL, "{\"kind\":\"spawn\"}");
    save_glb(&glb, "examples/assets/rigs/yard.glb");
}

void make_rig_assets(void) {
    make_walker();
    make_yard();
}
