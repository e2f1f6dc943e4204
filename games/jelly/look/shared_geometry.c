/// Models the shapes that many objects share.
#include "look/look.h"
#include "look/mesh_builder.h"
#include "rules/tuning.h"

/// The drop is smooth-shaded, so its triangles share vertices.
static jn_geometry model_drop(jn_scene *scene) {
    enum { RINGS = 13, SIDES = 16 };
    jn_vec3 positions[RINGS * SIDES];
    uint32_t indices[(RINGS - 1) * SIDES * 6];
    uint32_t count = 0;
    for (uint32_t ring = 0; ring < RINGS; ring++) {
        float along = JN_PI * (1 - (float)ring / (RINGS - 1));
        float radius = 0.42f * jn_sin(along) * jn_sin(along / 2);
        for (uint32_t side = 0; side < SIDES; side++) {
            float angle = 2 * JN_PI * (float)side / SIDES;
            uint32_t here = ring * SIDES + side;
            uint32_t next = ring * SIDES + (side + 1) % SIDES;
            positions[here] = (jn_vec3){radius * jn_sin(angle), 0.13f + 0.43f * jn_cos(along),
                                        radius * jn_cos(angle)};
            const uint32_t quad[] = {here, next, next + SIDES, here, next + SIDES, here + SIDES};
            for (int i = 0; ring < RINGS - 1 && i < 6; i++)
                indices[count++] = quad[i];
        }
    }
    return jn_create_geometry(scene, .positions = positions, .vertex_count = RINGS * SIDES,
                              .indices = indices, .index_count = count);
}

static jn_geometry model_urchin(jn_scene *scene) {
    enum { SPINES = 26 };
    const jn_color skin = JN_RGB(0x4a1f5e);
    const Ring body[] = {{-1, 0, skin},        {-0.75f, 0.66f, skin}, {-0.28f, 0.96f, skin},
                         {0.28f, 0.96f, skin}, {0.75f, 0.66f, skin},  {1, 0, skin}};
    const Ring spine[] = {
        {0.8f, 0.3f, JN_RGB(0xd8274d)}, {1.3f, 0.13f, JN_RGB(0xff6a4d)}, {1.7f, 0, skin}};
    MeshBuilder builder = {.scene = scene};
    Lathe lathe = {.scale = {0.44f, 0.44f, 0.44f}, .sides = 10};
    ADD_LATHE(&builder, lathe, body);
    lathe.sides = 5;
    for (int i = 0; i < SPINES; i++) {
        float from_top = jn_acos(1 - (2 * (float)i + 1) / SPINES);
        lathe.rotation = jn_quat_euler((float)i * 2.4f, from_top, 0);
        ADD_LATHE(&builder, lathe, spine);
    }
    return finish_mesh(&builder);
}

static jn_geometry model_crate(jn_scene *scene) {
    const jn_color boards = JN_RGB(0xe0a25a);
    const jn_color frame = JN_RGB(0xa8683a);
    const float size = CRATE_SIZE;
    const float beam = 0.18f;
    const float edge = (size - beam) / 2;
    MeshBuilder builder = {.scene = scene};
    add_block(&builder, (jn_vec3){0, 0, 0}, (jn_quat)JN_IDENTITY,
              (jn_vec3){size - 0.1f, size - 0.1f, size - 0.1f}, boards);
    for (int side = 0; side < 4; side++) {
        float yaw = JN_PI / 2 * (float)side;
        jn_quat turn = jn_quat_euler(yaw, 0, 0);
        jn_vec3 rail = {size - 2 * beam, beam, beam};
        add_block(&builder, jn_quat_rotate(turn, (jn_vec3){edge, 0, edge}), turn,
                  (jn_vec3){beam, size, beam}, frame);
        add_block(&builder, jn_quat_rotate(turn, (jn_vec3){0, edge, edge}), turn, rail, frame);
        add_block(&builder, jn_quat_rotate(turn, (jn_vec3){0, -edge, edge}), turn, rail, frame);
        add_block(&builder, jn_quat_rotate(turn, (jn_vec3){0, 0, edge}),
                  jn_quat_euler(yaw, 0, JN_PI / 4), (jn_vec3){size * 1.1f, beam, beam - 0.04f},
                  frame);
    }
    return finish_mesh(&builder);
}

static jn_geometry model_flag(jn_scene *scene) {
    const jn_color white = {1, 1, 1};
    const Ring pennant[] = {{0, 0, white}, {0, 1, white}, {1, 0, white}};
    MeshBuilder builder = {.scene = scene};
    Lathe lathe = {
        .rotation = jn_quat_euler(0, 0, -JN_PI / 2), .scale = {0.38f, 1.15f, 0.05f}, .sides = 4};
    ADD_LATHE(&builder, lathe, pennant);
    return finish_mesh(&builder);
}

static jn_geometry model_star(jn_scene *scene) {
    const jn_color white = {1, 1, 1};
    MeshBuilder builder = {.scene = scene};
    jn_vec3 last = {0};
    for (int i = 0; i <= 10; i++) {
        float angle = JN_PI / 5 * (float)i;
        float radius = i % 2 ? 0.36f : 0.75f;
        jn_vec3 point = {-radius * jn_sin(angle), radius * jn_cos(angle), 0};
        if (i > 0) {
            add_triangle(&builder, last, point, (jn_vec3){0, 0, 0.25f}, white);
            add_triangle(&builder, point, last, (jn_vec3){0, 0, -0.25f}, white);
        }
        last = point;
    }
    return finish_mesh(&builder);
}

static jn_geometry model_blades(jn_scene *scene) {
    const Ring hub[] = {{0, 0.34f, gold_color}, {0.1f, 0.3f, gold_color}, {0.18f, 0, gold_color}};
    MeshBuilder builder = {.scene = scene};
    ADD_LATHE(&builder, ((Lathe){.scale = even(1), .sides = 10}), hub);
    for (int i = 0; i < 5; i++) {
        jn_quat turn = jn_quat_euler(2 * JN_PI / 5 * (float)i, 0.2f, 0);
        add_block(&builder, jn_quat_rotate(turn, (jn_vec3){0.85f, 0.05f, 0}), turn,
                  (jn_vec3){1.2f, 0.03f, 0.5f}, (jn_color){1, 1, 1});
    }
    return finish_mesh(&builder);
}

Wardrobe make_shared_geometry(jn_scene *scene) {
    Wardrobe wardrobe = {0};
    wardrobe.drop = model_drop(scene);
    wardrobe.urchin = model_urchin(scene);
    wardrobe.crate = model_crate(scene);
    wardrobe.flag = model_flag(scene);
    wardrobe.star = model_star(scene);
    wardrobe.blades = model_blades(scene);
    return wardrobe;
}
