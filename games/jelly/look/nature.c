#include "look/nature.h"

#include "rules/tuning.h"

static const jn_color wood = JN_RGB(0x9c6238);
static const jn_color white = {1, 1, 1};

/// `wall` is the height of the cliff's vertical part.
static void add_cliff(MeshBuilder *builder, const Palette *palette, jn_vec3 top, jn_vec2 size,
                      float wall, bool square) {
    float depth = 2.5f + 0.55f * jn_min(jn_min(size.x, size.y), 30);
    const Ring strata[] = {
        {-wall - depth, 0, palette->strata[0]},
        {-wall - 0.68f * depth, 0.36f, palette->strata[1]},
        {-wall - 0.3f * depth, 0.72f, palette->strata[2]},
        {-wall, 0.98f, palette->strata[3]},
        {-0.3f - 0.68f * wall, 0.99f, palette->strata[2]},
        {-0.3f - 0.55f * wall, 1, palette->strata[3]},
        {-0.3f - 0.3f * wall, 0.99f, palette->strata[4]},
        {-0.3f, 0.98f, palette->turf},
    };
    float smallest = jn_min(size.x, size.y);
    Lathe lathe = {.origin = top,
                   .scale = {size.x / 2, 1, size.y / 2},
                   .square = square,
                   .sides = size.x + size.y > 20 ? 24 : 16,
                   .roughness = jn_min(0.03f * smallest, 0.14f)};
    ADD_LATHE(builder, lathe, strata);
}

static void add_broadleaf(MeshBuilder *builder, jn_vec3 ground, float size, jn_color leaf) {
    jn_color lit = jn_color_lerp(leaf, (jn_color){1, 1, 0.8f}, 0.14f);
    const Ring trunk[] = {{0, 0.4f, wood}, {0.4f, 0.27f, wood}, {2.6f, 0.2f, wood}};
    const Ring crown[] = {{-0.85f, 0, leaf},
                          {-0.62f, 0.72f, leaf},
                          {0, 1, lit},
                          {0.62f, 0.72f, lit},
                          {0.95f, 0, lit}};
    ADD_LATHE(builder, ((Lathe){.origin = ground, .scale = even(size), .sides = 6}), trunk);
    float heading = builder_random(builder, 0, 2 * JN_PI);
    for (int i = 0; i < 3; i++) {
        float spread = i == 0 ? 0 : 0.95f * size;
        float angle = heading + 2.6f * (float)i;
        Lathe lathe = {.origin = offset(ground, spread * jn_sin(angle),
                                        (i == 0 ? 3.5f : 2.75f) * size, spread * jn_cos(angle)),
                       .scale = even((i == 0 ? 1.45f : 0.95f) * size),
                       .sides = 7,
                       .roughness = 0.1f * size};
        ADD_LATHE(builder, lathe, crown);
    }
}

static void add_pine(MeshBuilder *builder, jn_vec3 ground, float size, jn_color leaf) {
    const Ring trunk[] = {{0, 0.34f, wood}, {1.4f, 0.22f, wood}};
    const Ring tier[] = {{0, 0, leaf}, {0, 1, leaf}, {0.6f, 0.55f, white}, {1.3f, 0, white}};
    ADD_LATHE(builder, ((Lathe){.origin = ground, .scale = even(size), .sides = 6}), trunk);
    for (int i = 0; i < 3; i++) {
        Lathe lathe = {.origin = offset(ground, 0, (1.2f + 1.15f * (float)i) * size, 0),
                       .scale = even((1.5f - 0.28f * (float)i) * size),
                       .sides = 7,
                       .roughness = 0.06f};
        ADD_LATHE(builder, lathe, tier);
    }
}

static void add_cactus(MeshBuilder *builder, jn_vec3 ground, float size, jn_color leaf) {
    const jn_color bloom = JN_RGB(0xff5c8a);
    const Ring limb[] = {{0, 0, leaf},
                         {0.02f, 1, leaf},
                         {0.85f, 1.1f, leaf},
                         {0.97f, 0.6f, bloom},
                         {1.03f, 0, bloom}};
    Lathe lathe = {
        .origin = ground, .scale = {0.42f * size, 3.7f * size, 0.42f * size}, .sides = 7};
    ADD_LATHE(builder, lathe, limb);
    for (int side = -1; side <= 1; side += 2) {
        float height = builder_random(builder, 1.1f, 2) * size;
        float reach = (float)side * 0.95f * size;
        add_block(builder, offset(ground, reach / 2, height + 0.2f * size, 0), (jn_quat)JN_IDENTITY,
                  (jn_vec3){jn_abs(reach), 0.4f * size, 0.36f * size}, leaf);
        lathe.origin = offset(ground, reach, height, 0);
        lathe.scale = (jn_vec3){0.28f * size, 1.4f * size, 0.28f * size};
        ADD_LATHE(builder, lathe, limb);
    }
}

static void add_mushroom(MeshBuilder *builder, jn_vec3 ground, float size, jn_color cap) {
    const jn_color stem = JN_RGB(0xfbe9dc);
    jn_color lit = jn_color_lerp(cap, white, 0.2f);
    const Ring mushroom[] = {{0, 0.55f, stem},  {0.7f, 0.34f, stem}, {2.8f, 0.3f, stem},
                             {2.7f, 1.8f, cap}, {3.3f, 1.6f, stem},  {3.42f, 1.48f, lit},
                             {3.9f, 0.9f, lit}, {4.1f, 0, lit}};
    Lathe lathe = {.origin = ground,
                   .rotation = jn_quat_euler(builder_random(builder, 0, 2 * JN_PI), 0.08f, 0),
                   .scale = even(size),
                   .sides = 10};
    ADD_LATHE(builder, lathe, mushroom);
}

void add_tree(MeshBuilder *builder, const Palette *palette, jn_vec3 ground, float size) {
    static void (*const models[])(MeshBuilder *, jn_vec3, float,
                                  jn_color) = {[FLORA_BROADLEAF] = add_broadleaf,
                                               [FLORA_PINE] = add_pine,
                                               [FLORA_CACTUS] = add_cactus,
                                               [FLORA_MUSHROOM] = add_mushroom};
    jn_color leaf = palette->leaves[(int)builder_random(builder, 0, 3.99f)];
    models[palette->flora](builder, ground, size, leaf);
}

static void add_pebble(MeshBuilder *builder, jn_vec3 ground, jn_color color) {
    const Ring pebble[] = {{0, 1, color}, {0.5f, 0.8f, color}, {0.8f, 0, color}};
    Lathe lathe = {.origin = ground,
                   .scale = even(builder_random(builder, 0.15f, 0.32f)),
                   .sides = 5,
                   .roughness = 0.04f};
    ADD_LATHE(builder, lathe, pebble);
}

static void add_tuft(MeshBuilder *builder, jn_vec3 ground, jn_color green) {
    const Ring blade[] = {{0, 0.06f, green}, {0.34f, 0, green}};
    float heading = builder_random(builder, 0, 2 * JN_PI);
    for (int i = 0; i < 3; i++) {
        Lathe lathe = {.origin = ground,
                       .rotation = jn_quat_euler(heading + 2.1f * (float)i, 0.4f, 0),
                       .scale = even(1 + 0.2f * (float)i),
                       .sides = 3};
        ADD_LATHE(builder, lathe, blade);
    }
}

static void add_flower(MeshBuilder *builder, const Palette *palette, jn_vec3 ground) {
    jn_color petals = palette->petals[(int)builder_random(builder, 0, 2.99f)];
    const Ring flower[] = {{0, 0.02f, palette->tuft},
                           {0.2f, 0.02f, petals},
                           {0.26f, 0.14f, petals},
                           {0.27f, 0.05f, JN_RGB(0xffa31f)},
                           {0.3f, 0, petals}};
    ADD_LATHE(builder, ((Lathe){.origin = ground, .scale = even(1), .sides = 5}), flower);
}

/// A lighter or darker patch of lawn, which lets the eye judge speed and distance.
static void add_patch(MeshBuilder *builder, const Palette *palette, jn_vec3 ground, float radius) {
    bool lighter = builder_random(builder, 0, 1) < 0.5f;
    jn_color shade =
        jn_color_lerp(palette->turf, lighter ? white : palette->tuft, lighter ? 0.1f : 0.3f);
    float height = builder_random(builder, 0.002f, 0.009f);
    const Ring disc[] = {{height, 1, shade}, {height, 0, shade}};
    Lathe lathe = {.origin = ground,
                   .rotation = jn_quat_euler(height * 900, 0, 0),
                   .scale = {radius, 1, radius * 0.75f},
                   .sides = 9};
    ADD_LATHE(builder, lathe, disc);
}

/// Whether something stands there that plants would poke through.
static bool is_taken(const Level *level, jn_vec3 ground) {
    for (int i = 0; i < level->count; i++) {
        const Thing *thing = &level->things[i];
        if (thing->kind == THING_ISLAND || thing->kind == THING_DROP) continue;
        if (jn_vec3_distance(thing->at, ground) < (thing->kind == THING_EXIT ? 3.1f : 2.1f))
            return true;
    }
    return false;
}

void add_island(MeshBuilder *builder, const Palette *palette, const Level *level,
                const Thing *island) {
    add_cliff(builder, palette, island->at, island->size, island->depth, true);
    int count = (int)jn_min(island->size.x * island->size.y / 5, 200);
    for (int i = 0; i < count; i++) {
        float radius =
            jn_min(builder_random(builder, 0.7f, 1.7f), jn_min(island->size.x, island->size.y) / 4);
        float margin = i % 4 == 0 ? radius + 0.1f : 0.25f;
        float x = builder_random(builder, -1, 1) * (island->size.x / 2 - margin);
        float z = builder_random(builder, -1, 1) * (island->size.y / 2 - margin);
        jn_vec3 ground = offset(island->at, x, 0, z);
        if (i % 4 == 0) {
            add_patch(builder, palette, ground, radius);
        } else if (is_taken(level, ground)) {
            continue;
        } else if (i % 4 == 1) {
            add_flower(builder, palette, ground);
        } else if (i % 8 == 2) {
            add_pebble(builder, ground, palette->strata[3]);
        } else {
            add_tuft(builder, ground, palette->tuft);
        }
    }
}

void add_islet(MeshBuilder *builder, const Palette *palette, jn_vec3 top, float radius) {
    jn_color grass = palette->turf;
    const Ring turf[] = {
        {-0.7f, 0.95f, grass}, {-0.4f, 1.03f, grass}, {0, 0.94f, grass}, {0.25f, 0, grass}};
    add_cliff(builder, palette, top, (jn_vec2){2 * radius, 2 * radius},
              jn_min(radius / 2, ISLAND_DEPTH), false);
    ADD_LATHE(builder, ((Lathe){.origin = top, .scale = {radius, 1, radius}, .sides = 12}), turf);
}

/// Whether a point is so far from the playable area that nobody tries to jump there.
static bool is_remote(const Level *level, jn_vec3 point, float radius) {
    for (int i = 0; i < level->count; i++) {
        const Thing *thing = &level->things[i];
        jn_vec3 gap = {point.x - thing->at.x, 0, point.z - thing->at.z};
        if (jn_vec3_length(gap) < 20 + radius + jn_max(thing->size.x, thing->size.y) / 2)
            return false;
    }
    return true;
}

static void add_far_island(MeshBuilder *builder, const Palette *palette, const Level *level) {
    const Thing *near =
        &level->things[(int)builder_random(builder, 0, (float)level->count - 0.01f)];
    float heading = builder_random(builder, 0, 2 * JN_PI);
    float distance = builder_random(builder, 35, 120);
    float height = builder_random(builder, -16, 6);
    float radius = builder_random(builder, 2, 4) + distance / 20;
    jn_vec3 top = offset(near->at, distance * jn_sin(heading), height, distance * jn_cos(heading));
    if (!is_remote(level, top, radius)) return;
    add_islet(builder, palette, top, radius);
    for (int i = 0; i < (int)(radius / 3); i++) {
        float angle = heading + 2.4f * (float)i;
        jn_vec3 ground =
            offset(top, radius * 0.5f * jn_sin(angle), 0, radius * 0.5f * jn_cos(angle));
        add_tree(builder, palette, ground, builder_random(builder, 0.9f, 1.5f));
    }
}

/// A mountain that rises out of the haze below.
static void add_peak(MeshBuilder *builder, const Palette *palette, jn_vec3 summit, float radius) {
    const Ring slopes[] = {{-4.6f, 0, palette->strata[0]},
                           {-3.1f, 0.8f, palette->strata[0]},
                           {-2.2f, 1.4f, palette->strata[0]},
                           {-1.4f, 0.95f, palette->strata[1]},
                           {-0.8f, 0.56f, palette->strata[2]},
                           {-0.35f, 0.27f, palette->turf},
                           {0, 0, palette->turf}};
    Lathe lathe = {
        .origin = summit, .scale = even(radius), .sides = 9, .roughness = 0.09f * radius};
    ADD_LATHE(builder, lathe, slopes);
}

void add_horizon(MeshBuilder *builder, const Palette *palette, const Level *level) {
    enum { FAR_ISLANDS = 56, PEAKS = 14 };
    for (int i = 0; i < FAR_ISLANDS; i++)
        add_far_island(builder, palette, level);

    jn_vec3 middle =
        jn_vec3_lerp(find_thing(level, THING_START)->at, find_thing(level, THING_EXIT)->at, 0.5f);
    float extent = 0;
    for (int i = 0; i < level->count; i++)
        extent = jn_max(extent, jn_vec3_distance(level->things[i].at, middle));
    for (int i = 0; i < PEAKS; i++) {
        float heading = 2 * JN_PI * ((float)i + builder_random(builder, 0, 0.7f)) / PEAKS;
        float distance = extent + builder_random(builder, 130, 170);
        float height = builder_random(builder, 0, 24);
        jn_vec3 summit =
            offset(middle, distance * jn_sin(heading), height, distance * jn_cos(heading));
        add_peak(builder, palette, summit, builder_random(builder, 20, 32));
    }
}
