/// The player: walking, looking, the blaster and its crosshair.
#include "game.h"

enum { HELD = 2 }; ///< The weapon's view layer. It has its own camera, and never enters a wall.

JN_STRUCT(Player, (jn_object, head), (jn_object, hand), (float, yaw), (float, pitch),
          (jn_vec3, velocity), (jn_vec3, impact), (jn_timer, hit_marker), (bool, killed));

static const float weapon_bulk = 0.8f; ///< Its length, width and height together.

static jn_ray line_of_sight(jn_scene *scene, const Player *player) {
    jn_vec3 ahead = jn_quat_rotate(jn_rotation(scene, player->head), (jn_vec3){0, 0, -1});
    return (jn_ray){jn_position(scene, player->head), ahead};
}

/// What a shot would hit. A near miss of a trooper counts as a hit on its body.
static jn_hit aim(jn_scene *scene, jn_ray sight) {
    jn_hit hit = jn_cast_ray(scene, .origin = sight.origin, .direction = sight.direction,
                             .mask = SCENERY | TROOPERS);
    if (jn_has_tag(scene, hit.object, "trooper") || jn_has_tag(scene, hit.object, "barrel"))
        return hit;
    jn_hit graze = jn_cast_shape(scene, .origin = sight.origin, .direction = sight.direction,
                                 .distance = hit.object.id ? hit.distance : 60, .shape = JN_SPHERE,
                                 .radius = AIM_ASSIST, .mask = TROOPERS);
    graze.collider = BODY_COLLIDER;
    return graze.object.id ? graze : hit;
}

static void fire(jn_scene *scene, Player *player) {
    jn_ray sight = line_of_sight(scene, player);
    jn_hit hit = aim(scene, sight);
    player->impact = hit.object.id ? hit.point : jn_vec3_along(sight.origin, sight.direction, 60);
    jn_asset pew = jn_tone(scene, .wave = JN_SQUARE_WAVE, .frequency = 1100, .sweep = -3,
                           .seconds = 0.13f, .volume = 0.14f);
    float heat = (float)current_match(scene)->heat / MOST_HEAT;
    jn_play_sound(scene, .sound = pew, .pitch = 1 + 0.4f * heat);
    if (!hit.object.id) return;

    bool is_trooper = jn_has_tag(scene, hit.object, "trooper");
    jn_burst(scene, .position = hit.point, .count = 16, .spread = 5, .gravity_scale = 0.7f,
             .size = 0.07f, .lifetime = 0.45f, .color = is_trooper ? gold : cyan, .glow = 4);
    if (!is_trooper) {
        jn_leave_decal(scene, .position = hit.point, .normal = hit.normal, .size = {0.22f, 0.22f},
                       .color = {0, 0, 0}, .opacity = 0.75f, .object = hit.object);
        jn_leave_decal(scene, .position = hit.point, .normal = hit.normal, .size = {0.12f, 0.12f},
                       .color = cyan, .glow = 4, .lifetime = 0.8f, .object = hit.object);
        ignite(scene, hit.object);
        return;
    }
    bool is_headshot = hit.collider == HEAD_COLLIDER;
    jn_vec3 blow = jn_vec3_along((jn_vec3){0, 3.5f, 0}, sight.direction, 5);
    player->killed = hurt_trooper(scene, hit.object, is_headshot ? HEADSHOT_DAMAGE : 1, blow);
    player->hit_marker = jn_after(scene, player->killed ? 0.35f : 0.12f);
    jn_asset chime = jn_tone(scene, .notes = player->killed ? "E5 B5 E6" : "E5", .seconds = 0.06f);
    jn_play_sound(scene, .sound = chime, .pitch = is_headshot ? 1.5f : 1);
}

static void player_update(jn_scene *scene, jn_object self, Player *player) {
    Phase phase = current_match(scene)->phase;
    jn_vec3 wanted = {0, 0, 0};
    if (phase == PLAYING) {
        player->yaw = jn_wrap_angle(player->yaw - LOOK_RATE * jn_axis(scene, "look_x"));
        player->pitch = jn_clamp(player->pitch + LOOK_RATE * jn_axis(scene, "look_y"), -1.4f, 1.4f);
        jn_set_rotation(scene, player->head, jn_quat_euler(player->yaw, player->pitch, 0));
        wanted = jn_steer(scene, jn_axis(scene, "move_x"), jn_axis(scene, "move_y"));
        if (jn_pressed(scene, "jump") && jn_grounded(scene, self))
            jn_jump(scene, self, JUMP_HEIGHT);
        if (jn_held(scene, "fire") && report(scene, PULLED_TRIGGER).fire) fire(scene, player);
    } else if (phase == LOST) {
        jn_transform head = *jn_get(scene, player->head, jn_transform);
        head.position.y = jn_lerp(head.position.y, -0.5f, 0.08f);
        head.rotation = jn_quat_slerp(head.rotation, jn_quat_euler(player->yaw, 0.2f, 0.5f), 0.08f);
        jn_set(scene, player->head, jn_transform, &head);
    }
    player->velocity =
        jn_vec3_approach(player->velocity, jn_vec3_scale(wanted, RUN_SPEED), ACCELERATION * JN_DT);
    jn_walk(scene, self, player->velocity);
}

/// Bobs the weapon, kicks it back after a shot, dips it while it vents, and draws the tracer.
static void show_weapon(jn_scene *scene, const Player *player, const Match *match) {
    jn_quat view = jn_camera_pose(scene, player->head).rotation;
    jn_vec2 screen = jn_hud_size(scene);
    float kick = (float)match->reload_ticks / RELOAD_TICKS;
    float heat = (float)match->heat / MOST_HEAT;
    float sway = 0.002f * jn_vec3_length(player->velocity) * jn_sin(8 * jn_frame_time(scene));
    float upright_drop = 0.3f * jn_max(screen.y / screen.x - 1, 0);
    jn_vec3 shift =
        jn_quat_rotate(view, (jn_vec3){sway, -jn_abs(sway) - upright_drop, 0.05f * kick});
    float tilt = 0.08f * kick - (match->venting ? 0.5f * jn_sin(JN_PI * heat) : 0);
    bool is_held = match->phase == PLAYING || match->phase == WON;
    jn_restyle(scene, player->hand, .offset = shift, .rotation = jn_quat_euler(0, tilt, 0),
               .opacity = is_held ? 1 : 0);
    jn_restyle(scene, jn_first_child(scene, player->hand), .tint = red,
               .tint_amount = 0.5f * heat * heat * heat);
    if (kick < 0.5f) return;
    jn_vec3 barrel = jn_quat_rotate(view, (jn_vec3){0, 0.05f, -0.35f * weapon_bulk});
    jn_vec3 muzzle =
        jn_vec3_add(jn_frame_position(scene, player->hand), jn_vec3_add(shift, barrel));
    jn_draw_line(scene, .from = muzzle, .to = player->impact, .color = cyan, .width = 8 * kick);
    jn_draw_sprite(scene, .position = muzzle, .size.y = 0.13f * kick, .color = cyan, .glow = 5);
}

static void draw_crosshair(jn_scene *scene, const Player *player, const Match *match) {
    const jn_color white = {1, 1, 1};
    bool has_hit = jn_timer_left(scene, player->hit_marker) > 0;
    float gap = 8 + (float)match->reload_ticks;
    for (int i = 0; i < (has_hit ? 8 : 4); i++) {
        bool is_marker = i >= 4;
        float angle = JN_PI / 2 * (float)i + (is_marker ? JN_PI / 4 : 0);
        float inner = is_marker ? 18 : gap;
        float outer = is_marker ? 34 : gap + 8;
        jn_color marker = player->killed ? red : gold;
        jn_draw_hud_line(scene, .anchor = JN_CENTER, .color = is_marker ? marker : white,
                         .from = {inner * jn_cos(angle), inner * jn_sin(angle)},
                         .to = {outer * jn_cos(angle), outer * jn_sin(angle)});
    }
    if (match->heat == 0) return;
    jn_draw_panel(scene, .anchor = JN_CENTER, .position.y = 56, .size = {104, 10}, .opacity = 0.4f);
    jn_draw_panel(scene, .anchor = JN_CENTER, .position.y = 56,
                  .size = {100 * (float)match->heat / MOST_HEAT, 6},
                  .color = match->venting ? red : cyan);
}

static void player_present(jn_scene *scene, jn_object self, const Player *player) {
    (void)self;
    const Match *match = current_match(scene);
    float hurt = jn_paused(scene) ? 0 : (float)match->safe_ticks / SAFE_TICKS;
    float shake = jn_prefers_reduced_motion(scene) ? 0 : hurt * jn_sin(40 * jn_frame_time(scene));
    jn_restyle(scene, player->head, .rotation = jn_quat_euler(0, 0, 0.04f * shake));
    jn_draw_panel(scene, .size = jn_hud_size(scene), .rounding = 0, .color = red,
                  .opacity = 0.3f * hurt);
    show_weapon(scene, player, match);
    if (match->phase != PLAYING || jn_paused(scene)) return;
    draw_crosshair(scene, player, match);

    // Both thumbs are busy on a touch screen, so a trooper in the sights pulls the trigger.
    if (jn_last_device(scene) != JN_TOUCH || match->reload_ticks > 0 || match->venting) return;
    jn_hit hit = aim(scene, line_of_sight(scene, player));
    if (jn_has_tag(scene, hit.object, "trooper")) jn_send_action(scene, "fire", 1);
}
JN_COMPONENT(Player, .update = player_update, .present = player_present);

/// Scales and centres a weapon of any size, by its longest mesh.
static void fit_weapon(jn_scene *scene, jn_object weapon) {
    jn_node longest = {.size.z = 0.01f};
    for (int32_t i = 0; i < jn_node_count(scene, weapon); i++) {
        jn_node node = jn_get_node(scene, weapon, i);
        if (node.size.z > longest.size.z) longest = node;
    }
    float scale = weapon_bulk / (longest.size.x + longest.size.y + longest.size.z);
    jn_vec3 middle = jn_vec3_add(longest.model.position, longest.center);
    jn_transform fitted = *jn_get(scene, weapon, jn_transform);
    fitted.scale = (jn_vec3){scale, scale, scale};
    fitted.position = jn_quat_rotate(fitted.rotation, jn_vec3_scale(middle, -scale));
    jn_set(scene, weapon, jn_transform, &fitted);
}

void spawn_player(jn_scene *scene, jn_vec3 place) {
    jn_object self = jn_spawn(scene, .name = "player", .tags = "player", .position = place);
    jn_add_collider(scene, self, .shape = JN_CAPSULE, .radius = 0.4f, .height = 1.75f,
                    .layer = PLAYER, .mask = SCENERY | UNSEEN);
    jn_add(scene, self, jn_character);
    jn_object head = jn_spawn(scene, .name = "eye", .parent = self, .position.y = 0.75f);
    jn_add(scene, head, jn_camera, .fov = JN_DEGREES(62));
    jn_object overlay = jn_spawn(scene, .parent = head);
    jn_add(scene, overlay, jn_camera, .fov = JN_DEGREES(62), .view_layers = HELD);
    jn_add(scene, overlay, jn_viewport, .transparent = true);

    jn_object hand = jn_spawn(scene, .parent = head, .position = {0.25f, -0.24f, -0.55f});
    jn_object weapon = jn_spawn(scene, .parent = hand, .rotation = jn_quat_euler(JN_PI, 0, 0));
    jn_add(scene, weapon, jn_model, .asset = jn_load(scene, models.weapon), .view_layers = HELD,
           .casts_shadow = false);
    jn_when_loaded(scene, weapon, fit_weapon);
    jn_add(scene, self, Player, .head = head, .hand = hand);
}
