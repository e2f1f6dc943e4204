/// The animated models that bring a level to life, which tools/forge/jelly.c makes.
#include "look/look.h"
#include "look/nature.h"

enum { MOST_OF_A_KIND = 8 };

static void spawn_prop(MeshBuilder *builder, const char *file, jn_vec3 position, float yaw,
                       jn_color color) {
    jn_scene *scene = builder->scene;
    jn_object prop = jn_spawn(scene, .position = position, .rotation = jn_quat_euler(yaw, 0, 0));
    jn_add(scene, prop, jn_model, .asset = jn_load(scene, file), .color = color);
    jn_add(scene, prop, jn_animator, .clip = "Loop", .time = builder_random(builder, 0, 20));
}

/// Whether nothing of the level comes within `room` of the point, as seen from above.
static bool is_clear(const Level *level, jn_vec3 point, float room) {
    for (const Thing *thing = level->things; thing < level->things + level->count; thing++) {
        float reach = room + jn_max(thing->width, jn_max(thing->size.x, thing->size.y)) * 0.7f;
        for (int part = 0; part <= 4; part++) {
            jn_vec3 away = jn_vec3_sub(jn_vec3_lerp(thing->at, thing->to, (float)part / 4), point);
            if (away.x * away.x + away.z * away.z < reach * reach) return false;
        }
    }
    return true;
}

/// Moves `place` ahead and to one side, where the camera will see something of that radius and
/// never run into it. False if there is no room.
static bool find_room(const Level *level, jn_vec3 *place, float side, float radius) {
    for (int tries = 0; tries < 10; tries++) {
        int step = tries / 2;
        side = -side;
        jn_vec3 tried = offset(*place, side * (13 + radius + 5 * (float)step), 0, -16);
        if (!is_clear(level, tried, 8 + radius)) continue;
        *place = tried;
        return true;
    }
    return false;
}

static void add_landmark(MeshBuilder *builder, const Palette *palette, const Level *level,
                         jn_vec3 place, int number) {
    const jn_color white = {1, 1, 1};
    bool is_mill = number % 2 == 0;
    float side = number % 4 < 2 ? -1.0f : 1.0f;
    if (!find_room(level, &place, side, is_mill ? 3.6f : 11)) return;
    if (is_mill) {
        place.y -= 1.5f;
        add_islet(builder, palette, place, 3.6f);
        spawn_prop(builder, "windmill.glb", place, 0.5f * side, white);
    } else {
        spawn_prop(builder, "birds.glb", offset(place, 0, 3, 0), 0, white);
    }
}

void add_wildlife(MeshBuilder *builder, const Palette *palette, const Level *level) {
    int landmarks = 0;
    int trees = 0;
    for (const Thing *thing = level->things; thing < level->things + level->count; thing++) {
        bool is_landmark = thing->kind == THING_START || thing->kind == THING_CHECKPOINT;
        if (is_landmark && landmarks < MOST_OF_A_KIND)
            add_landmark(builder, palette, level, thing->at, landmarks++);
        if (thing->kind == THING_TREE && palette->flora != FLORA_PINE && trees++ < MOST_OF_A_KIND) {
            spawn_prop(builder, "butterflies.glb", thing->at, 0, palette->petals[trees % 3]);
        }
    }
}
