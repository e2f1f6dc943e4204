/// Everything that stands still, modelled from the level into one mesh.
#include "look/look.h"
#include "look/nature.h"

static const jn_color wood = JN_RGB(0x9c6238);
static const jn_color stone = JN_RGB(0xf1e6d2);
static const jn_quat upright = JN_IDENTITY;

static void add_spikes(MeshBuilder *builder, const Thing *bed) {
    const Ring spike[] = {
        {0, 0.24f, JN_RGB(0xd8274d)}, {0.36f, 0.11f, JN_RGB(0xff6a4d)}, {0.66f, 0, stone}};
    int columns = (int)jn_clamp(bed->size.x / 0.55f, 1, 40);
    int rows = (int)jn_clamp(bed->size.y / 0.55f, 1, 40);
    add_block(builder, bed->at, upright, (jn_vec3){bed->size.x, 0.1f, bed->size.y},
              (jn_color)JN_RGB(0x4a1f5e));
    for (int column = 0; column < columns; column++) {
        for (int row = 0; row < rows; row++) {
            float x = (((float)column + 0.5f) / (float)columns - 0.5f) * bed->size.x;
            float z = (((float)row + 0.5f) / (float)rows - 0.5f) * bed->size.y;
            ADD_LATHE(builder,
                      ((Lathe){.origin = offset(bed->at, x, 0, z), .scale = even(1), .sides = 5}),
                      spike);
        }
    }
}

static void add_ramp(MeshBuilder *builder, const Thing *ramp) {
    jn_quat slope = jn_quat_facing(jn_vec3_sub(ramp->to, ramp->at));
    float length = jn_vec3_distance(ramp->at, ramp->to);
    int planks = (int)jn_clamp(length / 0.8f, 1, 200);
    for (int i = 0; i < planks; i++) {
        jn_vec3 top = jn_vec3_lerp(ramp->at, ramp->to, ((float)i + 0.5f) / (float)planks);
        jn_color color =
            jn_color_lerp((jn_color)JN_RGB(0xe8b26b), wood, builder_random(builder, 0, 0.35f));
        add_block(builder, jn_vec3_add(top, jn_quat_rotate(slope, (jn_vec3){0, -0.1f, 0})), slope,
                  (jn_vec3){ramp->width + 0.1f, 0.2f, length / (float)planks - 0.06f}, color);
    }
    for (int side = -1; side <= 1; side += 2) {
        jn_vec3 beam =
            jn_quat_rotate(slope, (jn_vec3){(float)side * ramp->width * 0.38f, -0.35f, 0});
        add_block(builder, jn_vec3_add(jn_vec3_lerp(ramp->at, ramp->to, 0.5f), beam), slope,
                  (jn_vec3){0.3f, 0.3f, length}, wood);
    }
}

static void add_dais(MeshBuilder *builder, jn_vec3 ground, float radius, jn_color inlay) {
    const Ring dais[] = {{0, 1.04f, stone},
                         {0.025f, 1, stone},
                         {0.025f, 0.78f, inlay},
                         {0.025f, 0.66f, stone},
                         {0.025f, 0, stone}};
    ADD_LATHE(builder, ((Lathe){.origin = ground, .scale = {radius, 1, radius}, .sides = 24}),
              dais);
}

static void add_flagpole(MeshBuilder *builder, jn_vec3 ground) {
    const Ring pole[] = {{0, 0.16f, stone},
                         {0.2f, 0.055f, stone},
                         {2.65f, 0.045f, gold_color},
                         {2.76f, 0.13f, gold_color},
                         {2.9f, 0, gold_color}};
    add_dais(builder, ground, 1.3f, flag_color);
    ADD_LATHE(builder,
              ((Lathe){.origin = offset(ground, -1.1f, 0, -1.1f), .scale = even(1), .sides = 8}),
              pole);
}

static void add_signpost(MeshBuilder *builder, jn_vec3 ground) {
    add_block(builder, offset(ground, 0, 0.55f, -0.1f), upright, (jn_vec3){0.14f, 1.1f, 0.14f},
              wood);
    add_block(builder, offset(ground, 0, 1, 0), upright, (jn_vec3){1.1f, 0.66f, 0.1f},
              (jn_color)JN_RGB(0xf0c483));
    add_block(builder, offset(ground, 0, 1.11f, 0.02f), upright, (jn_vec3){0.74f, 0.07f, 0.1f},
              wood);
    add_block(builder, offset(ground, -0.1f, 0.91f, 0.02f), upright, (jn_vec3){0.54f, 0.07f, 0.1f},
              wood);
}

/// The post on which a see-saw turns, on a rock of its own in case there is no ground.
static void add_trestle(MeshBuilder *builder, const Palette *palette, const Thing *seesaw) {
    jn_vec3 pivot = jn_vec3_lerp(seesaw->at, seesaw->to, 0.5f);
    jn_vec3 span = jn_vec3_sub(seesaw->to, seesaw->at);
    jn_quat facing = jn_quat_facing((jn_vec3){span.x, 0, span.z});
    float height = jn_abs(span.y) / 2 + 0.6f;
    const Ring wedge[] = {{-height, 1.3f, stone}, {-0.9f, 0.5f, gold_color}, {-0.3f, 0.1f, stone}};
    Lathe lathe = {
        .origin = pivot, .rotation = facing, .scale = {1, 1, 1}, .sides = 8, .square = true};
    ADD_LATHE(builder, lathe, wedge);
    add_islet(builder, palette, offset(pivot, 0, -height, 0), 1.9f);
}

/// What a gate's ends stand on, where they reach past the path.
static void add_footings(MeshBuilder *builder, const Palette *palette, const Thing *gate) {
    jn_quat turn = jn_quat_euler(JN_DEGREES(gate->turn), 0, 0);
    add_block(builder, offset(gate->at, 0, -0.28f, 0), turn,
              (jn_vec3){gate->width + 0.5f, 0.6f, 0.7f}, stone);
    for (int side = -1; side <= 1; side += 2) {
        jn_vec3 end = jn_quat_rotate(turn, (jn_vec3){(float)side * gate->width / 2, -0.5f, 0});
        const Ring corbel[] = {
            {-1.8f, 0, palette->strata[2]}, {-0.5f, 0.5f, stone}, {0, 0.6f, stone}, {0, 0, stone}};
        ADD_LATHE(builder,
                  ((Lathe){.origin = jn_vec3_add(gate->at, end), .scale = even(1), .sides = 6}),
                  corbel);
    }
}

static void add_thing(MeshBuilder *builder, const Palette *palette, const Level *level,
                      const Thing *thing) {
    switch (thing->kind) {
    case THING_ISLAND:
        add_island(builder, palette, level, thing);
        break;
    case THING_SEESAW:
        add_trestle(builder, palette, thing);
        break;
    case THING_DOOR:
    case THING_GAP:
        add_footings(builder, palette, thing);
        break;
    case THING_RAMP:
        add_ramp(builder, thing);
        break;
    case THING_SPIKES:
        add_spikes(builder, thing);
        break;
    case THING_TREE:
        add_tree(builder, palette, thing->at, builder_random(builder, 0.9f, 1.2f));
        break;
    case THING_CHECKPOINT:
        add_flagpole(builder, thing->at);
        break;
    case THING_SIGN:
        add_signpost(builder, thing->at);
        break;
    case THING_START:
    case THING_EXIT:
        add_dais(builder, thing->at, thing->kind == THING_EXIT ? 2.8f : 1.3f, gold_color);
        break;
    default:
        break;
    }
}

void spawn_scenery(jn_scene *scene, const Level *level) {
    const Palette *palette = palette_named(level->palette);
    MeshBuilder builder = {.scene = scene};
    for (int i = 0; i < level->count; i++)
        add_thing(&builder, palette, level, &level->things[i]);
    add_horizon(&builder, palette, level);
    add_wildlife(&builder, palette, level);

    jn_object scenery = jn_spawn(scene, .name = "scenery");
    jn_add(scene, scenery, jn_mesh, .shape = JN_TRIANGLES, .geometry = finish_mesh(&builder),
           .color = {1, 1, 1}, .roughness = 0.95f);
    Wardrobe wardrobe = make_shared_geometry(scene);
    wardrobe.palette = level->palette;
    jn_add_component(scene, scenery, &Wardrobe_component, &wardrobe);

    jn_object sun = jn_spawn(scene, .name = "sun", .rotation = jn_quat_facing(palette->sunward));
    jn_add(scene, sun, jn_light, .kind = JN_DIRECTIONAL_LIGHT, .color = palette->sun,
           .intensity = palette->sun_intensity);
    jn_add_component(scene, sun, &jn_sky_component, &palette->sky);
}
