/// Troopers find their way to the player, circle and shoot, and fall as ragdolls.
#include "game.h"

JN_STRUCT(Trooper, (Rank, rank), (int32_t, health), (jn_object, body), (int32_t, chest),
          (int32_t, head), (int32_t, arm), (int32_t, muzzle), (jn_timer, shot), (jn_timer, rethink),
          (jn_timer, flinch));
JN_STRUCT(Bolt, (jn_vec3, direction), (jn_timer, life));
JN_STRUCT(Corpse, (jn_timer, life));

/// `range` is how far from the player it likes to be, and `rest` the seconds between its shots.
static const struct {
    int32_t health, bolts;
    float size, speed, range, rest;
    jn_color color;
} ranks[] = {
    [SOLDIER] = {4, 1, 1, 3.4f, 8, 1.7f, JN_RGB(0xff6a55)},
    [SCOUT] = {2, 1, 0.85f, 5.2f, 4.5f, 1.3f, JN_RGB(0xffdc4a)},
    [HEAVY] = {12, 5, 1.35f, 2.2f, 7, 2.3f, JN_RGB(0xb48cff)},
};

static void bolt_update(jn_scene *scene, jn_object self, Bolt *bolt) {
    jn_vec3 from = jn_position(scene, self);
    jn_hit hit = jn_cast_ray(scene, .origin = from, .direction = bolt->direction,
                             .distance = BOLT_SPEED * JN_DT, .mask = SCENERY | PLAYER);
    jn_set_position(scene, self, jn_vec3_along(from, bolt->direction, BOLT_SPEED * JN_DT));
    jn_leave_trail(scene, self, .width = 0.14f, .growth = 0, .lifetime = 0.2f, .color = red,
                   .glow = 3);
    if (jn_has_tag(scene, hit.object, "player")) {
        report(scene, STRUCK_BY_BOLT);
    } else if (hit.object.id) {
        jn_burst(scene, .position = hit.point, .count = 10, .spread = 4, .size = 0.08f,
                 .lifetime = 0.4f, .color = red, .glow = 3);
    }
    if (hit.object.id || jn_timer_fired(scene, bolt->life)) jn_destroy(scene, self);
}
JN_COMPONENT(Bolt, .update = bolt_update);

static void corpse_update(jn_scene *scene, jn_object self, Corpse *corpse) {

    if (jn_timer_fired(scene, corpse->life)) jn_destroy(scene, self);
}

static void corpse_present(jn_scene *scene, jn_object self, const Corpse *corpse) {
    jn_restyle(scene, self, .opacity = jn_min(2 * jn_timer_left(scene, corpse->life), 1));
}
JN_COMPONENT(Corpse, .update = corpse_update, .present = corpse_present);

static jn_vec3 muzzle_of(jn_scene *scene, const Trooper *trooper) {
    return jn_get_node(scene, trooper->body, trooper->muzzle).world.position;
}

/// Fires a fan of bolts at where the player is now, so that a step aside dodges them.
static void shoot(jn_scene *scene, const Trooper *trooper, jn_vec3 target) {
    jn_vec3 muzzle = muzzle_of(scene, trooper);
    jn_vec3 ahead = jn_vec3_normalize(jn_vec3_sub(target, muzzle));
    int32_t count = ranks[trooper->rank].bolts;
    for (int32_t i = 0; i < count; i++) {
        jn_quat fan = jn_quat_euler(0.1f * (float)(2 * i + 1 - count), 0, 0);
        jn_object bolt = jn_spawn(scene, .name = "bolt", .position = muzzle);
        jn_add(scene, bolt, jn_mesh, .shape = JN_SPHERE, .radius = 0.12f, .color = red, .glow = 5,
               .casts_shadow = false);
        jn_add(scene, bolt, Bolt, .direction = jn_quat_rotate(fan, ahead),
               .life = jn_after(scene, 4));
    }
    jn_asset zap = jn_tone(scene, .wave = JN_SAW_WAVE, .sweep = -2, .volume = 0.25f);
    jn_play_sound(scene, .sound = zap, .position = muzzle, .range = 45);
}

/// The legs follow the route, forwards or backwards, while the upper body follows the target.
static void animate(jn_scene *scene, jn_object self, const Trooper *trooper, jn_vec3 target) {
    jn_vec3 velocity = jn_get(scene, self, jn_agent)->velocity;
    jn_vec3 gap = jn_vec3_sub(target, jn_position(scene, self));
    float gear = jn_vec3_dot(velocity, gap) < 0 ? -1.0f : 1.0f;
    jn_vec3 heading = jn_vec3_along(jn_vec3_normalize((jn_vec3){gap.x, 0, gap.z}), velocity, gear);
    jn_set_rotation(scene, self,
                    jn_quat_slerp(jn_rotation(scene, self), jn_quat_facing(heading), 0.15f));
    jn_play_clip(scene, trooper->body, .blend = {{models.idle, 0}, {models.run, 2.5f}},
                 .value = jn_vec3_length(velocity), .speed = gear / ranks[trooper->rank].size);
    jn_play_clip(scene, trooper->body, .layer = 1, .clip = models.aim, .mask = models.chest);
    target.y += 4 * jn_vec3_length(gap) * jn_timer_left(scene, trooper->flinch); // It reels back.
    jn_aim_node(scene, trooper->body, trooper->chest, .target = target, .limit = JN_DEGREES(85));
    jn_aim_node(scene, trooper->body, trooper->head, .target = target, .limit = JN_DEGREES(60));
    // However the clip holds the weapon, the line from the shoulder to the muzzle is what must aim.
    jn_transform shoulder = jn_get_node(scene, trooper->body, trooper->arm).world;
    jn_vec3 reach = jn_vec3_sub(muzzle_of(scene, trooper), shoulder.position);
    jn_aim_node(scene, trooper->body, trooper->arm, .target = target,
                .axis = jn_quat_rotate(jn_quat_inverse(shoulder.rotation), reach));
}

static void trooper_update(jn_scene *scene, jn_object self, Trooper *trooper) {
    jn_vec3 player = jn_position(scene, jn_find(scene, "player"));
    jn_vec3 target = {player.x, player.y + 0.35f, player.z};
    animate(scene, self, trooper, target);
    jn_agent *agent = jn_get(scene, self, jn_agent);
    agent->stopped = current_match(scene)->phase != PLAYING;

    jn_vec3 gap = jn_vec3_sub(muzzle_of(scene, trooper), target);
    jn_hit cover = jn_cast_ray(scene, .origin = target, .direction = gap,
                               .distance = jn_vec3_length(gap), .mask = SCENERY);
    if (jn_timer_left(scene, trooper->rethink) == 0) {
        jn_quat flank = jn_quat_euler(jn_random_range(scene, -0.9f, 0.9f), 0, 0);
        jn_vec3 side = jn_quat_rotate(flank, jn_vec3_normalize((jn_vec3){gap.x, 0, gap.z}));
        agent->goal = jn_vec3_along(player, side, cover.object.id ? 0 : ranks[trooper->rank].range);
        trooper->rethink = jn_after(scene, jn_random_range(scene, 0.8f, 1.6f));
    }
    bool is_due = jn_timer_fired(scene, trooper->shot);
    if (is_due && !cover.object.id && !agent->stopped) shoot(scene, trooper, target);
    if (is_due || agent->stopped) {
        float rest = ranks[trooper->rank].rest * jn_random_range(scene, 0.8f, 1.3f);
        if (current_match(scene)->wave <= 1) rest *= FIRST_WAVE_REST;
        trooper->shot = jn_after(scene, rest);
    }
}

static void trooper_present(jn_scene *scene, jn_object self, const Trooper *trooper) {
    float flinch = jn_min(8 * jn_timer_left(scene, trooper->flinch), 1);
    jn_restyle(scene, trooper->body, .tint = {1, 1, 1}, .tint_amount = 0.7f * flinch,
               .glow = 0.4f * flinch);
    float charge = 1 - jn_timer_left(scene, trooper->shot) / WARNING_SECONDS;
    if (charge > 0) {
        jn_draw_sprite(scene, .position = muzzle_of(scene, trooper), .size.y = 0.45f * charge,
                       .color = red, .glow = 5);
    }
    // A mark around the crosshair shows the way to a trooper that is out of view.
    jn_vec3 place = jn_vec3_add(jn_frame_position(scene, self), (jn_vec3){0, 1, 0});
    if (current_match(scene)->phase != PLAYING || jn_project(scene, .point = place).in_view) return;
    jn_transform eye = jn_camera_pose(scene, (jn_object){0});
    jn_vec3 way = jn_quat_rotate(jn_quat_inverse(eye.rotation), jn_vec3_sub(place, eye.position));
    way = jn_vec3_normalize((jn_vec3){way.x, 0, way.z});
    jn_draw_hud_line(scene, .anchor = JN_CENTER, .from = {130 * way.x, 130 * way.z},
                     .to = {146 * way.x, 146 * way.z}, .width = charge > 0 ? 14 : 8, .color = red);
}
JN_COMPONENT(Trooper, .update = trooper_update, .present = trooper_present);

bool hurt_trooper(jn_scene *scene, jn_object self, int32_t damage, jn_vec3 blow) {
    Trooper *trooper = jn_get(scene, self, Trooper);
    trooper->health -= damage;
    trooper->flinch = jn_after(scene, 0.12f);
    if (trooper->health > 0) return false;
    jn_object body = trooper->body;
    jn_set_parent(scene, body, (jn_object){0});
    jn_start_ragdoll(scene, body, .velocity = blow);
    jn_aim_node(scene, body, trooper->chest, .weight = 0);
    jn_aim_node(scene, body, trooper->head, .weight = 0);
    jn_aim_node(scene, body, trooper->arm, .weight = 0);
    // A kick above the hips makes it tumble.
    jn_object hips = jn_get(scene, body, jn_ragdoll)->parts[0].body;
    jn_apply_impulse_at(scene, hips, (jn_vec3){8 * blow.x, 0, 8 * blow.z},
                        jn_vec3_add(jn_position(scene, hips), (jn_vec3){0, 0.8f, 0}));
    jn_add(scene, body, Corpse, .life = jn_after(scene, CORPSE_SECONDS));
    jn_destroy(scene, self);
    report(scene, damage > 1 ? KILLED_IN_STYLE : KILLED);
    return true;
}

static void trooper_ready(jn_scene *scene, jn_object body) {
    jn_object self = jn_parent(scene, body);
    Trooper *trooper = jn_get(scene, self, Trooper);
    trooper->chest = jn_find_node(scene, body, models.chest);
    trooper->head = jn_find_node(scene, body, models.head);
    trooper->arm = jn_find_node(scene, body, models.arm);
    trooper->muzzle = jn_find_node(scene, body, models.muzzle);
    for (const char *const *name = models.hidden; *name; name++)
        jn_style_node(scene, body, jn_find_node(scene, body, *name), .hidden = true);

    jn_node head = jn_get_node(scene, body, trooper->head);
    float neck = head.model.position.y;
    jn_add(scene, self, jn_rigid_body, .motion = JN_KINEMATIC);
    jn_add_collider(scene, self, .shape = JN_CAPSULE, .radius = 0.4f, .height = neck,
                    .offset.y = neck / 2, .layer = TROOPERS, .mask = 0);
    jn_add_collider(scene, self, .shape = JN_SPHERE, .radius = 0.55f * head.size.x,
                    .offset.y = neck + head.center.y, .layer = TROOPERS, .mask = 0);
}

void spawn_trooper(jn_scene *scene, jn_vec3 place, Rank rank) {
    float size = ranks[rank].size;
    jn_quat about_face = jn_quat_euler(JN_PI, 0, 0);
    jn_object self = jn_spawn(scene, .name = "trooper", .tags = "trooper", .position = place,
                              .rotation = about_face, .scale = {size, size, size});
    jn_object body = jn_spawn(scene, .name = "body", .parent = self, .rotation = about_face);
    jn_add(scene, body, jn_model, .asset = jn_load(scene, models.trooper),
           .color = ranks[rank].color);
    jn_when_loaded(scene, body, trooper_ready);
    jn_add(scene, self, jn_agent, .goal = place, .speed = ranks[rank].speed, .radius = 0.5f * size,
           .stop_distance = 1.5f, .turns = false);
    jn_add(scene, self, Trooper, .rank = rank, .health = ranks[rank].health, .body = body,
           .chest = -1, .head = -1, .arm = -1, .muzzle = -1,
           .shot = jn_after(scene, ranks[rank].rest));
    jn_burst(scene, .position = {place.x, place.y + 1, place.z}, .count = 40, .radius = 0.8f,
             .velocity.y = 2, .size = 0.1f, .color = red, .glow = 4);
    report(scene, TROOPER_ARRIVED);
}
