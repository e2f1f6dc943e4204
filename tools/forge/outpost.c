/// The trooper and the blaster of games/outpost. Each faces +Z.
#include "forge.h"

static const jn_vec3 across = {1, 0, 0};
static const jn_vec3 upwards = {0, 1, 0};
static const jn_vec3 origin = {0, 0, 0};

static const jn_color armour = JN_RGB(0xf4f1ec);
static const jn_color steel = JN_RGB(0x8791a3);
static const jn_color dark = JN_RGB(0x2b3040);

// Each left joint comes just before the right.
enum { HIPS, CHEST, HEAD, ARM, FOREARM = ARM + 2, THIGH = FOREARM + 2, SHIN = THIGH + 2 };

static void add_plate(MeshBuilder *mesh, int joint, jn_vec3 at, jn_vec3 size, jn_color color) {
    float thinnest = jn_min(size.x, jn_min(size.y, size.z));
    add_primitive(mesh, .size = size, .rounding = 0.3f * thinnest, .at = at, .color = color,
                  .joint = joint, .detail = 2);
}

static void add_limbs(MeshBuilder *body, int right) {
    float side = right ? -1.0f : 1.0f;
    float arm = 0.39f * side;
    float leg = 0.15f * side;
    add_plate(body, ARM + right, (jn_vec3){arm, 1.42f, 0}, (jn_vec3){0.25f, 0.22f, 0.3f}, armour);
    add_plate(body, ARM + right, (jn_vec3){arm, 1.22f, 0}, (jn_vec3){0.12f, 0.32f, 0.12f}, dark);
    add_plate(body, FOREARM + right, (jn_vec3){arm, 0.95f, 0}, (jn_vec3){0.19f, 0.32f, 0.19f},
              armour);
    add_plate(body, THIGH + right, (jn_vec3){leg, 0.67f, 0}, (jn_vec3){0.17f, 0.44f, 0.19f}, dark);
    add_plate(body, SHIN + right, (jn_vec3){leg, 0.3f, 0}, (jn_vec3){0.21f, 0.4f, 0.24f}, armour);
    add_plate(body, SHIN + right, (jn_vec3){leg, 0.06f, 0.05f}, (jn_vec3){0.22f, 0.12f, 0.37f},
              dark);
    add_plate(body, HEAD, (jn_vec3){0.22f * side, 1.78f, -0.03f}, (jn_vec3){0.06f, 0.3f, 0.12f},
              dark);
    // The right arm ends in a cannon, and the left in a fist.
    add_primitive(body, .shape = JN_CYLINDER, .radius = 0.075f, .height = right ? 0.5f : 0.2f,
                  .at = {arm, 0.78f, 0}, .color = dark, .joint = FOREARM + right, .detail = 2);
}

static void add_skinned(Glb *glb, const char *name, MeshBuilder *mesh, Material material) {
    int node = add_node(glb, name, GLB_NO_PARENT, origin);
    glb->nodes[node].skinned = true;
    add_mesh(glb, node, mesh, material, NULL);
}

static void add_gait(Glb *glb, const char *name, float duration, float effort) {
    slide(glb, HIPS, duration, (Wave){upwards, 0.05f * effort, -0.04f * effort, 0.25f, 2});
    swing(glb, CHEST, duration, (Wave){upwards, 0.15f * effort, 0, 0, 1});
    for (int right = 0; right <= 1; right++) {
        float phase = 0.5f * (float)right;
        swing(glb, THIGH + right, duration,
              (Wave){across, 0.8f * effort, -0.25f * effort, phase, 1});
        swing(glb, SHIN + right, duration,
              (Wave){across, 0.6f * effort, 0.65f * effort, phase - 0.25f, 1});
        swing(glb, ARM + right, duration, (Wave){across, -0.8f * effort, 0, phase, 1});
        swing(glb, FOREARM + right, duration, (Wave){across, 0, -0.4f - 0.8f * effort, 0, 1});
    }
    end_clip(glb, name);
}

static void add_skeleton(Glb *glb) {
    const char *const names[][2] = {{"arm.L", "arm.R"},
                                    {"forearm.L", "forearm.R"},
                                    {"thigh.L", "thigh.R"},
                                    {"shin.L", "shin.R"}};
    const jn_vec2 places[] = {{0.39f, 1.4f}, {0.39f, 1.1f}, {0.15f, 0.86f}, {0.15f, 0.47f}};
    add_node(glb, "hips", GLB_NO_PARENT, (jn_vec3){0, 0.9f, 0});
    add_node(glb, "chest", HIPS, (jn_vec3){0, 1.08f, 0});
    add_node(glb, "head", CHEST, (jn_vec3){0, 1.54f, 0});
    for (int pair = 0; pair < 4; pair++) {
        for (int right = 0; right <= 1; right++) {
            const int parents[] = {CHEST, ARM + right, HIPS, THIGH + right};
            add_node(glb, names[pair][right], parents[pair],
                     (jn_vec3){right ? -places[pair].x : places[pair].x, places[pair].y, 0});
        }
    }
    glb->joint_count = glb->node_count;
    add_node(glb, "muzzle", FOREARM + 1, (jn_vec3){-0.39f, 0.48f, 0});
}

static void make_trooper(void) {
    Glb glb = {0};
    add_skeleton(&glb);
    MeshBuilder mesh = {0};
    add_plate(&mesh, HIPS, (jn_vec3){0, 0.95f, 0}, (jn_vec3){0.44f, 0.26f, 0.3f}, steel);
    add_plate(&mesh, CHEST, (jn_vec3){0, 1.3f, 0}, (jn_vec3){0.58f, 0.46f, 0.42f}, armour);
    add_plate(&mesh, CHEST, (jn_vec3){0, 1.32f, -0.26f}, (jn_vec3){0.4f, 0.4f, 0.18f}, dark);
    add_plate(&mesh, HEAD, (jn_vec3){0, 1.73f, 0}, (jn_vec3){0.4f, 0.36f, 0.4f}, armour);
    add_plate(&mesh, HEAD, (jn_vec3){0, 1.73f, 0.14f}, (jn_vec3){0.35f, 0.19f, 0.16f}, dark);
    add_limbs(&mesh, 0);
    add_limbs(&mesh, 1);
    add_skinned(&glb, "body", &mesh, (Material){.roughness = 0.4f});
    add_plate(&mesh, HEAD, (jn_vec3){0, 1.74f, 0.21f}, (jn_vec3){0.26f, 0.06f, 0.04f}, armour);
    add_plate(&mesh, CHEST, (jn_vec3){0, 1.33f, 0.2f}, (jn_vec3){0.13f, 0.13f, 0.05f}, armour);
    add_plate(&mesh, FOREARM + 1, (jn_vec3){-0.39f, 0.53f, 0}, (jn_vec3){0.09f, 0.04f, 0.09f},
              armour);
    add_skinned(&glb, "lamps", &mesh, (Material){.roughness = 0.4f, .emission = {1, 0.8f, 0.25f}});

    add_gait(&glb, "Idle", 2, 0.06f);
    add_gait(&glb, "Run", 0.6f, 1);
    swing(&glb, ARM + 1, 1, (Wave){across, 0.02f, -1.1f, 0, 1});
    swing(&glb, FOREARM + 1, 1, (Wave){across, 0, -0.45f, 0, 1});
    end_clip(&glb, "Aim");
    save_glb(&glb, "games/outpost/assets/trooper.glb");
}

static void add_tube(MeshBuilder *mesh, float z, float radius, float length, jn_color color) {
    add_primitive(mesh, .shape = JN_CYLINDER, .radius = radius, .height = length, .at = {0, 0, z},
                  .rotation = jn_quat_euler(0, JN_PI / 2, 0), .color = color, .detail = 4);
}

static void make_blaster(void) {
    const jn_color orange = JN_RGB(0xff8a2b);
    Glb glb = {0};
    MeshBuilder mesh = {0};
    add_plate(&mesh, 0, (jn_vec3){0, 0, -0.1f}, (jn_vec3){0.15f, 0.17f, 0.5f}, armour);
    add_plate(&mesh, 0, (jn_vec3){0, -0.03f, -0.42f}, (jn_vec3){0.11f, 0.17f, 0.26f}, dark);
    add_plate(&mesh, 0, (jn_vec3){0, 0.09f, -0.08f}, (jn_vec3){0.06f, 0.04f, 0.36f}, dark);
    add_plate(&mesh, 0, (jn_vec3){0, 0, 0.08f}, (jn_vec3){0.165f, 0.185f, 0.1f}, orange);
    add_plate(&mesh, 0, (jn_vec3){0, -0.09f, 0.24f}, (jn_vec3){0.09f, 0.06f, 0.36f}, armour);
    add_plate(&mesh, 0, (jn_vec3){0, -0.18f, -0.2f}, (jn_vec3){0.08f, 0.26f, 0.11f}, dark);
    add_plate(&mesh, 0, (jn_vec3){0, 0, -0.16f}, (jn_vec3){0.158f, 0.08f, 0.28f}, dark);
    add_plate(&mesh, 0, (jn_vec3){0, 0.075f, 0.46f}, (jn_vec3){0.016f, 0.06f, 0.05f}, orange);
    add_tube(&mesh, 0.3f, 0.04f, 0.4f, steel);
    add_tube(&mesh, 0.47f, 0.062f, 0.12f, dark);
    add_mesh(&glb, add_node(&glb, "blaster", GLB_NO_PARENT, origin), &mesh,
             (Material){.roughness = 0.35f}, NULL);
    for (int i = 0; i < 4; i++) {
        float along = 0.06f * (float)i;
        add_tube(&mesh, 0.19f + along, 0.056f, 0.022f, dark);
        add_plate(&mesh, 0, (jn_vec3){0, 0, along - 0.25f}, (jn_vec3){0.166f, 0.045f, 0.035f},
                  dark);
    }
    add_mesh(&glb, add_node(&glb, "coils", GLB_NO_PARENT, origin), &mesh,
             (Material){.roughness = 0.4f, .emission = {0.05f, 0.85f, 1}}, NULL);
    save_glb(&glb, "games/outpost/assets/blaster.glb");
}

void make_outpost_assets(void) {
    make_trooper();
    make_blaster();
    make_outpost_level();
}
