/// Rally's karts, scenery and sounds.
#include "forge.h"

#include <stdio.h>

static const jn_color dark = JN_RGB(0x262a3d);
static const jn_color cream = JN_RGB(0xf8f2e4);
static const jn_color red = JN_RGB(0xff5147);
static const jn_color yellow = JN_RGB(0xffc933);
static const jn_color bark = JN_RGB(0x7d5638);

static void save_model(Glb *glb, const char *name) {
    char path[80];
    snprintf(path, sizeof path, "games/rally/assets/%s.glb", name);
    save_glb(glb, path);
}

static void save_prop(MeshBuilder *builder, const char *name) {
    Glb glb = {0};
    add_mesh(&glb, add_node(&glb, name, GLB_NO_PARENT, (jn_vec3){0, 0, 0}), builder,
             (Material){.roughness = 0.9f}, NULL);
    save_model(&glb, name);
}

// Karts face +Z, and stand on their origin.

typedef struct Driver {
    const char *file;
    jn_color paint, fur;
    jn_shape ear;
    jn_vec3 ear_scale;
} Driver;

static void add_driver(MeshBuilder *builder, const Driver *driver) {
    add_primitive(builder, .shape = JN_SPHERE, .radius = 0.3f, .at = {0, 0.78f, -0.2f},
                  .color = cream, .detail = 2);
    add_primitive(builder, .shape = JN_SPHERE, .radius = 0.33f, .at = {0, 1.24f, -0.17f},
                  .scale = {1.1f, 0.95f, 1}, .color = driver->fur, .detail = 4);
    add_primitive(builder, .shape = JN_SPHERE, .radius = 0.15f, .at = {0, 1.16f, 0.11f},
                  .color = cream, .detail = 2);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i;
        add_primitive(builder, .shape = driver->ear, .height = 1, .scale = driver->ear_scale,
                      .at = {0.22f * side, 1.45f + driver->ear_scale.y / 3, -0.17f},
                      .rotation = jn_quat_euler(0, 0, -0.25f * side), .color = driver->fur,
                      .detail = 2);
        add_primitive(builder, .shape = JN_SPHERE, .radius = 0.05f,
                      .at = {0.15f * side, 1.32f, 0.12f}, .color = dark, .detail = 1);
    }
}

static void add_chassis(MeshBuilder *builder, jn_color paint) {
    add_primitive(builder, .size = {1.05f, 0.36f, 2}, .rounding = 0.16f, .at = {0, 0.44f, 0.05f},
                  .color = paint);
    add_primitive(builder, .size = {1.5f, 0.24f, 0.66f}, .rounding = 0.1f, .at = {0, 0.36f, 0.04f},
                  .color = paint, .detail = 2);
    add_primitive(builder, .size = {0.24f, 0.02f, 0.7f}, .at = {0, 0.62f, 0.56f}, .color = cream);
    add_primitive(builder, .size = {1.45f, 0.08f, 0.28f}, .at = {0, 0.3f, 1.17f}, .color = cream);
    add_primitive(builder, .size = {0.66f, 0.42f, 0.14f}, .at = {0, 0.76f, -0.54f}, .color = dark);
    add_primitive(builder, .size = {1.4f, 0.06f, 0.36f}, .at = {0, 0.93f, -1.02f}, .color = paint);
    add_primitive(builder, .size = {0.24f, 0.07f, 0.37f}, .at = {0, 0.93f, -1.02f}, .color = cream);
    add_primitive(builder, .shape = JN_TORUS, .radius = 0.16f, .rounding = 0.035f, .color = dark,
                  .at = {0, 0.82f, 0.26f}, .rotation = jn_quat_euler(0, -1, 0), .detail = 1);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i;
        add_primitive(builder, .size = {0.05f, 0.2f, 0.42f}, .at = {0.7f * side, 0.95f, -1.02f},
                      .color = cream);
        add_primitive(builder, .size = {0.06f, 0.4f, 0.12f}, .at = {0.36f * side, 0.72f, -0.92f},
                      .color = dark);
        add_primitive(builder, .shape = JN_CYLINDER, .radius = 0.09f, .height = 0.4f, .detail = 2,
                      .at = {0.22f * side, 0.44f, -0.98f}, .color = JN_RGB(0x9aa3b8),
                      .rotation = jn_quat_euler(0, JN_PI / 2, 0));
    }
}

static void make_kart(const Driver *driver) {
    Glb glb = {0};
    MeshBuilder builder = {0};
    add_chassis(&builder, driver->paint);
    add_driver(&builder, driver);
    add_mesh(&glb, add_node(&glb, "body", GLB_NO_PARENT, (jn_vec3){0, 0, 0}), &builder,
             (Material){.roughness = 0.4f}, NULL);

    const char *const names[] = {"wheel.FL", "wheel.FR", "wheel.BL", "wheel.BR"};
    jn_quat sideways = jn_quat_euler(0, 0, JN_PI / 2);
    for (int i = 0; i < 4; i++) {
        float radius = i & 2 ? 0.35f : 0.29f;
        jn_vec3 hub = {i & 1 ? -0.72f : 0.72f, radius, i & 2 ? -0.7f : 0.72f};
        add_primitive(&builder, .shape = JN_CYLINDER, .radius = radius, .height = radius,
                      .color = dark, .rotation = sideways);
        add_primitive(&builder, .size = {radius + 0.03f, radius, 0.09f}, .color = cream);
        add_primitive(&builder, .size = {radius + 0.03f, 0.09f, radius}, .color = cream);
        add_mesh(&glb, add_node(&glb, names[i], GLB_NO_PARENT, hub), &builder,
                 (Material){.roughness = 0.9f}, NULL);
    }
    save_model(&glb, driver->file);
}

// Scenery is seen from +Z by a kart that comes up to it.

static void add_pole(MeshBuilder *builder, float x, float radius, float height, jn_color color) {
    add_primitive(builder, .shape = JN_CYLINDER, .radius = radius, .height = height + 1,
                  .at = {x, (height - 1) / 2, 0}, .color = color, .detail = 2);
}

static void make_pine(void) {
    MeshBuilder builder = {0};
    add_pole(&builder, 0, 0.28f, 1.5f, bark);
    for (int i = 0; i < 3; i++) {
        float tier = (float)i;
        add_primitive(&builder, .shape = JN_CONE, .radius = 1.9f - 0.45f * tier, .height = 2.6f,
                      .at.y = 2.4f + 1.25f * tier, .detail = 2,
                      .color = {0.13f, 0.48f + 0.06f * tier, 0.35f});
    }
    save_prop(&builder, "pine");
}

static void make_round_tree(const char *name, jn_color leaves) {
    const jn_vec3 clumps[] = {{0, 3.7f, 0}, {1.1f, 2.8f, 0.4f}, {-1, 2.9f, -0.4f}};
    MeshBuilder builder = {0};
    add_pole(&builder, 0, 0.3f, 2.6f, bark);
    for (int i = 0; i < 3; i++) {
        add_primitive(&builder, .shape = JN_SPHERE, .radius = i == 0 ? 1.6f : 1.1f, .at = clumps[i],
                      .color = jn_color_lerp(leaves, dark, 0.07f * (float)i), .detail = 2);
    }
    save_prop(&builder, name);
}

static void make_gantry(void) {
    MeshBuilder builder = {0};
    for (int i = -1; i <= 1; i += 2) {
        add_pole(&builder, 8.5f * (float)i, 0.4f, 7.2f, red);
        add_primitive(&builder, .shape = JN_SPHERE, .radius = 0.6f, .color = yellow,
                      .at = {8.5f * (float)i, 7.5f, 0});
    }
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 20; column++) {
            add_primitive(&builder, .size = {0.82f, 0.82f, 0.3f},
                          .at = {0.82f * ((float)column - 9.5f), 5.7f + 0.82f * (float)row, 0},
                          .color = (row + column) % 2 ? dark : cream);
        }
    }
    save_prop(&builder, "gantry");
}

static void make_arrow(const char *name, float side) {
    MeshBuilder builder = {0};
    add_pole(&builder, 0, 0.07f, 1, cream);
    add_primitive(&builder, .size = {1.7f, 1.4f, 0.16f}, .at.y = 1.5f, .color = yellow);
    for (int i = -1; i <= 1; i += 2) {
        add_primitive(&builder, .size = {0.9f, 0.28f, 0.04f}, .color = dark,
                      .at = {0, 1.5f + 0.22f * (float)i, 0.09f},
                      .rotation = jn_quat_euler(0, 0, -side * (float)i * JN_PI / 4));
    }
    save_prop(&builder, name);
}

static void make_flag(void) {
    MeshBuilder builder = {0};
    add_pole(&builder, 0, 0.05f, 4.2f, cream);
    add_primitive(&builder, .shape = JN_CONE, .radius = 0.45f, .height = 1.5f, .color = red,
                  .scale = {1, 1, 0.1f}, .at = {0.75f, 3.7f, 0}, .detail = 2,
                  .rotation = jn_quat_euler(0, 0, -JN_PI / 2));
    save_prop(&builder, "flag");
}

// Sounds last half a second, and loop cleanly because every frequency in them is even.

enum { SAMPLE_RATE = 22050, SAMPLES = SAMPLE_RATE / 2, WAV_HEADER = 44 };

static uint8_t *put(uint8_t *at, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        *at++ = (uint8_t)(value >> (8 * i));
    return at;
}

static uint8_t *put_text(uint8_t *at, const char *text) {
    while (*text)
        *at++ = (uint8_t)*text++;
    return at;
}

static void save_loop(const char *path, float (*wave)(float seconds)) {
    uint8_t bytes[WAV_HEADER + 2 * SAMPLES];
    uint8_t *at = put(put_text(bytes, "RIFF"), sizeof bytes - 8, 4);
    at = put(put_text(at, "WAVEfmt "), 16, 4);
    at = put(put(at, 1, 2), 1, 2); // PCM, in one channel.
    at = put(put(at, SAMPLE_RATE, 4), 2 * SAMPLE_RATE, 4);
    at = put(put(at, 2, 2), 16, 2);
    at = put(put_text(at, "data"), 2 * SAMPLES, 4);
    for (int i = 0; i < SAMPLES; i++) {
        float sample = jn_clamp(wave((float)i / SAMPLE_RATE), -1, 1);
        at = put(at, (uint32_t)(int32_t)(sample * 32767), 2);
    }
    save_file(path, bytes, sizeof bytes);
}

static float sine(float hertz, float seconds, float phase) {
    return jn_sin(2 * JN_PI * hertz * seconds + phase);
}

/// A firing note with falling harmonics, over a throb at half its rate.
static float engine_wave(float seconds) {
    float sum = 0.5f * sine(32, seconds, 0);
    for (int i = 1; i <= 14; i++)
        sum += sine(64 * (float)i, seconds, 2 * cell_noise(i, 0)) / (float)i;
    return 0.3f * sum * (0.85f + 0.15f * sine(16, seconds, 0));
}

/// A wavering squeal, in a band of noise.
static float skid_wave(float seconds) {
    float sum = 4 * sine(880, seconds, 2 * sine(14, seconds, 0));
    for (int i = 0; i < 60; i++)
        sum += sine(2 * (float)(int)(300 + 700 * cell_noise(i, 1)), seconds, 6 * cell_noise(i, 2));
    return 0.035f * sum;
}

void make_rally_assets(void) {
    const Driver drivers[] = {
        {"kart-fox", red, JN_RGB(0xff9440), JN_CONE, {0.3f, 0.38f, 0.2f}},
        {"kart-frog", JN_RGB(0x2fb457), JN_RGB(0x9be05a), JN_SPHERE, {0.26f, 0.24f, 0.26f}},
        {"kart-bear", yellow, JN_RGB(0x9a6540), JN_SPHERE, {0.27f, 0.25f, 0.14f}},
        {"kart-hare", JN_RGB(0x9565ff), JN_RGB(0xf3e6f5), JN_SPHERE, {0.18f, 0.62f, 0.11f}},
    };
    for (size_t i = 0; i < sizeof drivers / sizeof *drivers; i++)
        make_kart(&drivers[i]);
    make_pine();
    make_round_tree("oak", (jn_color)JN_RGB(0x62bb4c));
    make_round_tree("maple", (jn_color)JN_RGB(0xffa23e));
    make_gantry();
    make_arrow("left", -1);
    make_arrow("right", 1);
    make_flag();
    save_loop("games/rally/assets/engine.wav", engine_wave);
    save_loop("games/rally/assets/skid.wav", skid_wave);
}
