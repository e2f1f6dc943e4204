/// The level is one model. The "kind" in each node's extras says what the node is.
#include "game.h"

#include <string.h>

JN_STRUCT(Pad, (float, height));
JN_STRUCT(Medkit, (int32_t, node), (float, seconds), (jn_timer, absence));
JN_STRUCT(Barrel, (int32_t, node), (jn_timer, fuse));

static void pad_on_contact(jn_scene *scene, jn_object self, Pad *pad, const jn_contact *contact) {
    (void)self;
    if (!contact->began) return;
    jn_jump(scene, contact->other, pad->height);
    jn_play_sound(scene, .sound = jn_tone(scene, .frequency = 160, .sweep = 2.5f, .seconds = 0.4f));
}
JN_COMPONENT(Pad, .on_contact = pad_on_contact);

static void medkit_update(jn_scene *scene, jn_object self, Medkit *medkit) {
    jn_object level = jn_parent(scene, self);
    bool is_absent = jn_timer_left(scene, medkit->absence) > 0;
    jn_style_node(scene, level, medkit->node, .hidden = is_absent);
    jn_pose_node(scene, level, medkit->node, .position.y = 0.1f * jn_sin(3 * jn_time(scene)),
                 .rotation = jn_quat_euler(2 * jn_time(scene), 0, 0));
    jn_vec3 player = jn_position(scene, jn_find(scene, "player"));
    if (is_absent || jn_vec3_distance(player, jn_position(scene, self)) > 1.3f) return;
    if (report(scene, TOUCHED_MEDKIT).heal) medkit->absence = jn_after(scene, medkit->seconds);
}
JN_COMPONENT(Medkit, .update = medkit_update);

static void barrel_update(jn_scene *scene, jn_object self, Barrel *barrel) {
    if (!jn_timer_fired(scene, barrel->fuse)) return;
    jn_vec3 middle = jn_position(scene, self);
    jn_object caught[32];
    int count = jn_overlap(scene, caught, 32, .origin = middle, .shape = JN_SPHERE,
                           .radius = BLAST_RADIUS, .mask = SCENERY | TROOPERS);
    for (int i = 0; i < count; i++) {
        ignite(scene, caught[i]);
        if (!jn_has_tag(scene, caught[i], "trooper")) continue;
        jn_vec3 away = jn_vec3_normalize(jn_vec3_sub(jn_position(scene, caught[i]), middle));
        hurt_trooper(scene, caught[i], BLAST_DAMAGE, (jn_vec3){7 * away.x, 9, 7 * away.z});
    }
    jn_burst(scene, .position = middle, .count = 45, .spread = 16, .damping = 4, .size = 1.2f,
             .lifetime = 0.9f, .softness = 0.6f, .color = JN_RGB(0xff8a24),
             .tint = JN_RGB(0x200c08), .tint_amount = 1, .glow = 2.5f, .gravity_scale = -0.8f);
    jn_burst(scene, .position = middle, .count = 70, .spread = 15, .gravity_scale = 1,
             .size = 0.12f, .color = gold, .glow = 4);
    jn_leave_decal(scene, .position = {middle.x, middle.y - 0.6f, middle.z}, .size = {3.5f, 3.5f},
                   .color = {0, 0, 0}, .opacity = 0.6f, .lifetime = 60);
    jn_play_sound(scene, .sound = jn_tone(scene, .wave = JN_NOISE_WAVE, .frequency = 300,
                                          .sweep = -2, .seconds = 0.9f, .volume = 0.8f));
    jn_style_node(scene, jn_parent(scene, self), barrel->node, .hidden = true);
    jn_destroy(scene, self);
}
JN_COMPONENT(Barrel, .update = barrel_update);

void ignite(jn_scene *scene, jn_object object) {
    if (jn_has(scene, object, Barrel)) jn_get(scene, object, Barrel)->fuse = jn_after(scene, 0.08f);
}

static void add_part(jn_scene *scene, jn_object level, int32_t index, const jn_node *node,
                     const char *kind) {
    jn_object part = jn_spawn(scene, .name = node->name, .tags = kind, .parent = level,
                              .position = node->model.position, .rotation = node->model.rotation);
    if (strcmp(kind, "solid") == 0 || strcmp(kind, "fence") == 0) {
        bool is_fence = strcmp(kind, "fence") == 0;
        jn_style_node(scene, level, index, .hidden = is_fence);
        jn_add_collider(scene, part, .shape = JN_TRIANGLES, .layer = is_fence ? UNSEEN : SCENERY,
                        .geometry = jn_node_geometry(scene, level, index));
    } else if (strcmp(kind, "barrel") == 0) {
        jn_add_collider(scene, part, .shape = JN_CYLINDER, .radius = node->size.x / 2,
                        .height = node->size.y);
        jn_add(scene, part, Barrel, .node = index);
    } else if (strcmp(kind, "pad") == 0) {
        jn_add_collider(scene, part, .size = node->size, .sensor = true, .layer = UNSEEN,
                        .mask = PLAYER);
        jn_add(scene, part, Pad, .height = jn_find_extra(node, "height").number);
        jn_add(scene, part, jn_particles, .rate = 20, .radius = 0.6f, .velocity.y = 2.5f,
               .spread = 0, .size = 0.08f, .color = cyan, .glow = 3);
    } else if (strcmp(kind, "medkit") == 0) {
        jn_add(scene, part, Medkit, .node = index,
               .seconds = jn_find_extra(node, "seconds").number);
    }
}

static void level_ready(jn_scene *scene, jn_object level) {
    for (int32_t i = 0; i < jn_node_count(scene, level); i++) {
        jn_node node = jn_get_node(scene, level, i);
        const char *kind = jn_find_extra(&node, "kind").text;
        if (strcmp(kind, "player") == 0) {
            spawn_player(scene, node.world.position);
        } else if (strcmp(kind, "trooper") == 0) {
            float rank = jn_clamp(jn_find_extra(&node, "rank").number, SOLDIER, HEAVY);
            spawn_trooper(scene, node.world.position, (Rank)rank);
        } else if (kind[0]) {
            add_part(scene, level, i, &node, kind);
        }
    }
    jn_add(scene, level, jn_navigation, .size = {36, 10, 36}, .radius = 0.5f, .mask = SCENERY);
}

void load_level(jn_scene *scene) {
    jn_object level = jn_spawn(scene, .name = "level");
    jn_add(scene, level, jn_model, .asset = jn_load(scene, models.level),
           .surface = jn_load(scene, "level.glsl"));
    jn_when_loaded(scene, level, level_ready);
    jn_add(scene, level, jn_sky, .zenith = JN_RGB(0x3d6fc4), .horizon = JN_RGB(0xffc9a0),
           .nadir = JN_RGB(0xc99a78), .fog_distance = 260);
    jn_add(scene, level, jn_look, .vignette = 0.25f, .contrast = 1.08f);
    jn_add(scene, jn_spawn(scene, .rotation = jn_quat_facing((jn_vec3){0.75f, -0.62f, -0.55f})),
           jn_light, .kind = JN_DIRECTIONAL_LIGHT, .color = JN_RGB(0xffe0b8), .intensity = 1.1f);
}
