/// The level of games/outpost: a walled yard, 36 m across, with a deck along its north side.
#include "forge.h"

static const jn_vec3 origin = {0, 0, 0};

static const jn_color concrete = JN_RGB(0xe6dccb);
static const jn_color slate = JN_RGB(0x4d5870);
static const jn_color teal = JN_RGB(0x2f9aa6);
static const jn_color yellow = JN_RGB(0xffbe2e);
static const jn_color dark = JN_RGB(0x262b3a);

// level.glsl tells the first three apart by their roughness.
static const Material earth = {.roughness = 1};
static const Material panels = {.roughness = 0.7f};
static const Material paint = {.roughness = 0.45f};
static const Material cyan_lamp = {.roughness = 0.45f, .emission = {0.1f, 0.9f, 1}};
static const Material red_lamp = {.roughness = 0.45f, .emission = {1, 0.12f, 0.08f}};

/// The level so far, and the meshes that many of its parts share.
typedef struct Level {
    Glb glb;
    MeshBuilder solid, trim, cyan, red;
} Level;

static int add_marker(Level *level, const char *name, jn_vec3 at, const char *extras) {
    int node = add_node(&level->glb, name, GLB_NO_PARENT, at);
    level->glb.nodes[node].extras = extras;
    return node;
}

static void add_part(Level *level, const char *name, jn_vec3 at, const char *extras,
                     MeshBuilder *mesh, Material material) {
    add_mesh(&level->glb, add_marker(level, name, at, extras), mesh, material, NULL);
}

/// A box, turned about the middle of the yard by quarters.
static void add_turned(MeshBuilder *mesh, int quarters, jn_vec3 at, jn_vec3 size, jn_color color) {
    jn_quat turn = jn_quat_euler(JN_PI / 2 * (float)quarters, 0, 0);
    add_primitive(mesh, .size = size, .at = jn_quat_rotate(turn, at), .rotation = turn,
                  .color = color);
}

static void add_block(MeshBuilder *mesh, jn_vec3 at, jn_vec3 size, jn_color color) {
    add_turned(mesh, 0, at, size, color);
}

static void add_wall(Level *level, int side) {
    add_turned(&level->solid, side, (jn_vec3){0, 2, -18.5f}, (jn_vec3){36, 4, 1}, concrete);
    add_turned(&level->trim, side, (jn_vec3){0, 4.1f, -18.5f}, (jn_vec3){36, 0.3f, 1.3f}, slate);
    add_turned(&level->trim, side, (jn_vec3){0, 0.3f, -18}, (jn_vec3){36, 0.6f, 0.1f}, slate);
    add_turned(&level->trim, side, (jn_vec3){0, 2.9f, -18}, (jn_vec3){36, 0.35f, 0.06f}, teal);
    for (int i = -2; i < 2; i++) {
        float x = 7.2f * (float)i + 3.6f;
        add_turned(&level->solid, side, (jn_vec3){x, 2.3f, -18.2f}, (jn_vec3){0.9f, 4.6f, 1.2f},
                   slate);
        add_turned(&level->cyan, side, (jn_vec3){x, 2.6f, -17.6f}, (jn_vec3){0.14f, 1.4f, 0.06f},
                   dark);
    }
    add_turned(&level->solid, side, (jn_vec3){18, 3.5f, -18}, (jn_vec3){3.4f, 7, 3.4f}, concrete);
    add_turned(&level->trim, side, (jn_vec3){18, 7.1f, -18}, (jn_vec3){4.4f, 0.5f, 4.4f}, slate);
    add_turned(&level->cyan, side, (jn_vec3){18, 6.1f, -18}, (jn_vec3){3.46f, 0.3f, 3.46f}, dark);

    add_turned(&level->red, side, (jn_vec3){0, 1.6f, -18}, (jn_vec3){3.3f, 3.3f, 0.14f}, dark);
    for (int half = -1; half <= 1; half += 2) {
        add_turned(&level->trim, side, (jn_vec3){0.77f * (float)half, 1.5f, -18},
                   (jn_vec3){1.46f, 3.2f, 0.24f}, dark);
    }
    jn_quat turn = jn_quat_euler(JN_PI / 2 * (float)side, 0, 0);
    add_marker(level, "gate", jn_quat_rotate(turn, (jn_vec3){0, 0, -16.5f}), "{\"kind\":\"gate\"}");
}

static void add_ramp(Level *level, float x) {
    const float slope = jn_atan2(3, 8);
    const float length = jn_sqrt(3 * 3 + 8 * 8);
    jn_quat tilt = jn_quat_euler(0, slope, 0);
    jn_vec3 top = {x, 1.5f, -6};
    jn_vec3 up = jn_quat_rotate(tilt, (jn_vec3){0, 1, 0});
    add_primitive(&level->solid, .size = {3.6f, 0.4f, length}, .rotation = tilt, .color = slate,
                  .at = jn_vec3_along(top, up, -0.2f));
    for (int edge = -1; edge <= 1; edge += 2) {
        add_primitive(&level->trim, .size = {0.2f, 0.46f, length}, .rotation = tilt,
                      .at = {x + 1.75f * (float)edge, 1.32f, -6.07f}, .color = yellow);
    }
}

static void add_deck(Level *level) {
    add_block(&level->solid, (jn_vec3){0, 2.8f, -12.5f}, (jn_vec3){22, 0.4f, 5}, slate);
    add_block(&level->trim, (jn_vec3){0, 2.8f, -10}, (jn_vec3){14.4f, 0.44f, 0.2f}, yellow);
    add_block(&level->cyan, (jn_vec3){0, 2.56f, -10.6f}, (jn_vec3){13, 0.08f, 0.15f}, dark);
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side;
        add_ramp(level, 9.2f * x);
        add_block(&level->solid, (jn_vec3){4.6f * x, 3.45f, -10.3f}, (jn_vec3){3, 0.9f, 0.3f},
                  teal);
        for (int i = 0; i < 4; i++) {
            jn_vec3 pillar = {(i & 1 ? 4 : 10.4f) * x, 1.3f, i & 2 ? -10.6f : -14.4f};
            add_block(&level->solid, pillar, (jn_vec3){0.7f, 2.6f, 0.7f}, concrete);
        }
    }
    add_marker(level, "gate", (jn_vec3){-2, 3, -13}, "{\"kind\":\"gate\"}");
}

/// The radio mast, which stands behind the north wall.
static void add_mast(Level *level) {
    add_block(&level->trim, (jn_vec3){7, 4, -25}, (jn_vec3){9, 8, 7}, concrete);
    add_block(&level->trim, (jn_vec3){7, 8.2f, -25}, (jn_vec3){10, 0.5f, 8}, slate);
    add_block(&level->cyan, (jn_vec3){7, 6.9f, -25}, (jn_vec3){9.1f, 0.6f, 7.1f}, dark);
    for (int i = 0; i < 5; i++) {
        add_primitive(&level->trim, .shape = JN_CYLINDER, .radius = 0.5f - 0.08f * (float)i,
                      .height = 2, .at = {10, 9.4f + 2 * (float)i, -25}, .detail = 2,
                      .color = i % 2 ? concrete : (jn_color)JN_RGB(0xe0483a));
    }
    add_primitive(&level->red, .shape = JN_SPHERE, .radius = 0.4f, .at = {10, 18.6f, -25});
    add_primitive(&level->trim, .shape = JN_SPHERE, .radius = 2.2f, .at = {5.5f, 9.6f, -25},
                  .color = concrete, .detail = 5);
}

static void add_crate(Level *level, jn_vec3 foot, jn_vec3 size, jn_color color) {
    jn_vec3 middle = {foot.x, foot.y + size.y / 2, foot.z};
    add_block(&level->solid, middle, size, color);
    for (int i = 0; i < 4; i++) {
        jn_vec3 corner = {i & 1 ? 0.5f : -0.5f, 0, i & 2 ? 0.5f : -0.5f};
        add_block(&level->trim, jn_vec3_add(middle, jn_vec3_mul(corner, size)),
                  (jn_vec3){0.16f, size.y + 0.04f, 0.16f}, dark);
    }
    jn_vec3 band = {size.x + 0.08f, 0.14f, size.z + 0.08f};
    add_block(&level->trim, (jn_vec3){foot.x, foot.y + size.y - 0.09f, foot.z}, band, dark);
    add_block(&level->trim, (jn_vec3){foot.x, foot.y + 0.07f, foot.z}, band, dark);
}

static void add_cover(Level *level) {
    const jn_color rust = JN_RGB(0xd9663a);
    const jn_vec3 crate = {1.4f, 1.1f, 1.4f};
    add_crate(level, (jn_vec3){-9, 0, 5}, (jn_vec3){2.4f, 2.5f, 5.5f}, teal);
    add_crate(level, (jn_vec3){10, 0, 7}, (jn_vec3){5.5f, 2.5f, 2.4f}, rust);
    add_crate(level, (jn_vec3){-6.9f, 0, 4}, crate, yellow);
    add_crate(level, (jn_vec3){4.5f, 0, 1}, crate, yellow);
    add_crate(level, (jn_vec3){4.5f, 0, -0.6f}, crate, rust);
    add_crate(level, (jn_vec3){4.5f, 1.1f, -0.6f}, crate, teal);
    add_crate(level, (jn_vec3){-4, 0, -3}, (jn_vec3){2.8f, 1.1f, 1.2f}, rust);
    add_crate(level, (jn_vec3){-6, 0, 13}, (jn_vec3){2.8f, 1.1f, 1.2f}, yellow);
    add_crate(level, (jn_vec3){9, 0, 9.1f}, crate, teal);
    add_crate(level, (jn_vec3){14.5f, 0, -6}, crate, yellow);
    add_primitive(&level->trim, .shape = JN_TORUS, .radius = 3.2f, .rounding = 0.13f,
                  .scale = {1, 0.1f, 1}, .at = {0, 0, 4}, .color = yellow, .detail = 6);
}

static void add_desert(Level *level) {
    MeshBuilder mesh = {0};
    add_block(&mesh, (jn_vec3){0, -0.6f, 0}, (jn_vec3){400, 1, 400}, (jn_color)JN_RGB(0xd9a066));
    for (int i = 0; i < 26; i++) {
        float angle = 2 * JN_PI * ((float)i + cell_noise(i, 0)) / 26;
        float distance = 70 + 45 * cell_noise(i, 1);
        float height = 14 + 20 * cell_noise(i, 2);
        for (int tier = 0; tier < 3; tier++) {
            float radius = (8 + 8 * cell_noise(i, 3)) * (1 - 0.2f * (float)tier);
            float top = height * (0.5f + 0.25f * (float)tier);
            add_primitive(&mesh, .size = {1.7f * radius, 2 * top, 1.3f * radius}, .rounding = 1.5f,
                          .at = {distance * jn_sin(angle), 0, distance * jn_cos(angle)},
                          .rotation = jn_quat_euler(3 * cell_noise(i, 4 + tier), 0.06f, 0),
                          .color = JN_RGB(0xc9744a), .detail = 1);
        }
    }
    add_part(level, "desert", origin, NULL, &mesh, earth);
}

static void add_props(Level *level) {
    const jn_vec3 barrels[] = {{-4.8f, 0.6f, 1.2f}, {6.4f, 0.6f, -3},  {-13, 0.6f, -2.5f},
                               {13, 0.6f, 2.5f},    {2.5f, 3.6f, -12}, {3.5f, 0.6f, 14},
                               {2, 0.6f, -11}};
    const jn_vec3 medkits[] = {{0, 3.8f, -13.5f}, {-13.5f, 0.8f, 10}, {13.5f, 0.8f, 12}};
    const jn_vec3 pads[] = {{0, 0.08f, -7}, {-12.5f, 0.08f, 5}};
    MeshBuilder mesh = {0};
    for (size_t i = 0; i < sizeof barrels / sizeof *barrels; i++) {
        add_primitive(&mesh, .shape = JN_CYLINDER, .radius = 0.42f, .height = 1.2f,
                      .color = JN_RGB(0xf0301f), .detail = 2);
        for (int band = -1; band <= 1; band++) {
            add_primitive(&mesh, .shape = JN_CYLINDER, .radius = 0.44f, .detail = 2,
                          .height = band ? 0.08f : 0.22f, .at = {0, 0.5f * (float)band, 0},
                          .color = band ? dark : yellow);
        }
        add_part(level, "barrel", barrels[i], "{\"kind\":\"barrel\"}", &mesh, paint);
    }
    for (size_t i = 0; i < sizeof medkits / sizeof *medkits; i++) {
        const jn_color green = JN_RGB(0x2fe06a);
        add_block(&mesh, origin, (jn_vec3){0.75f, 0.25f, 0.24f}, green);
        add_block(&mesh, origin, (jn_vec3){0.25f, 0.75f, 0.25f}, green);
        add_part(level, "medkit", medkits[i], "{\"kind\":\"medkit\",\"seconds\":20}", &mesh,
                 (Material){.roughness = 0.3f, .emission = {0.05f, 0.8f, 0.15f}});
    }
    for (size_t i = 0; i < sizeof pads / sizeof *pads; i++) {
        add_primitive(&mesh, .shape = JN_CYLINDER, .radius = 0.9f, .height = 0.16f, .color = dark);
        add_part(level, "pad", pads[i], "{\"kind\":\"pad\",\"height\":4.5}", &mesh, paint);
        add_primitive(&level->cyan, .shape = JN_TORUS, .radius = 0.65f, .rounding = 0.07f,
                      .at = {pads[i].x, 0.15f, pads[i].z}, .color = dark);
    }
}

void make_outpost_level(void) {
    Level level = {0};
    MeshBuilder fence = {0};
    add_block(&level.solid, (jn_vec3){0, -0.5f, 0}, (jn_vec3){38, 1, 38},
              (jn_color)JN_RGB(0xa9a49e));
    for (int side = 0; side < 4; side++) {
        add_wall(&level, side);
        add_turned(&fence, side, (jn_vec3){0, 9, -18.5f}, (jn_vec3){38, 10, 1}, dark);
    }
    add_deck(&level);
    add_mast(&level);
    add_cover(&level);
    add_desert(&level);
    add_props(&level);
    add_part(&level, "yard", origin, "{\"kind\":\"solid\"}", &level.solid, panels);
    add_part(&level, "fence", origin, "{\"kind\":\"fence\"}", &fence, paint);
    add_part(&level, "trim", origin, NULL, &level.trim, paint);
    add_part(&level, "lamps", origin, NULL, &level.cyan, cyan_lamp);
    add_part(&level, "warnings", origin, NULL, &level.red, red_lamp);
    add_marker(&level, "start", (jn_vec3){0, 0.9f, 10}, "{\"kind\":\"player\"}");
    add_marker(&level, "guard", (jn_vec3){-2.4f, 0, 3}, "{\"kind\":\"trooper\",\"rank\":0}");
    add_marker(&level, "guard", (jn_vec3){2.9f, 0, 4.5f}, "{\"kind\":\"trooper\",\"rank\":0}");
    add_marker(&level, "guard", (jn_vec3){1, 3, -10.8f}, "{\"kind\":\"trooper\",\"rank\":1}");
    save_glb(&level.glb, "games/outpost/assets/level.glb");
}
