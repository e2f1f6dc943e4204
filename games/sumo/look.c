// All that is seen. Wobbles, faces and falling tiles are drawn from the rules' state, and add none.
#include "sumo.h"

#include <string.h>

static const jn_color gold = JN_RGB(0xffd84a);
static const jn_color white = {1, 1, 1};
static const jn_color navy = JN_RGB(0x1d4f86);
static const struct {
    const char *name;
    jn_color color;
} flavours[MOST_JELLIES] = {
    {"Cherry", JN_RGB(0xff3b4e)}, {"Berry", JN_RGB(0x3d8bff)}, {"Lemon", JN_RGB(0xffd91f)},
    {"Grape", JN_RGB(0xa855ff)},  {"Mango", JN_RGB(0xff8a1a)}, {"Mint", JN_RGB(0x1fe0c0)},
    {"Gum", JN_RGB(0xff7ad1)},    {"Lime", JN_RGB(0x8fe01f)},  {"Milk", JN_RGB(0xf4f4ff)},
    {"Cola", JN_RGB(0x9c5a33)},   {"Ice", JN_RGB(0x8fdcff)},   {"Plum", JN_RGB(0xc2258f)},
    {"Kiwi", JN_RGB(0x1fa84f)},   {"Peach", JN_RGB(0xffb391)}, {"Sloe", JN_RGB(0x5a55d6)},
    {"Slate", JN_RGB(0x7d8799)},
};

jn_color color_of(int seat) {
    return flavours[seat].color;
}

static const char *name_of(jn_scene *scene, int seat) {
    return jn_seat_taken(scene, seat) ? jn_seat_name(scene, seat) : flavours[seat].name;
}

static const Director *director_of(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Director), Director);
}

/// "Player 7" is cut to "P7", so that a crowd's tags stay apart.
static void draw_tag(jn_scene *scene, int seat, jn_vec3 point) {
    const char *name = name_of(scene, seat);
    if (strncmp(name, "Player ", 7) == 0) name = jn_format(scene, "P%s", name + 7);
    bool is_local = jn_seat_is_local(scene, seat);
    jn_vec2 tag = jn_project(scene, .point = point).position;
    jn_draw_text(scene, .text = name, .anchor = JN_CENTER, .position = {tag.x, tag.y - 12},
                 .size = is_local ? 30 : 22, .color = is_local ? gold : white, .outline = 1);
}

JN_STRUCT(Body, (int32_t, seat));

static void body_update(jn_scene *scene, jn_object self, Body *body) {
    const Jelly *jelly = &director_of(scene)->bout.jellies[body->seat];
    jn_set_position(scene, self, jelly->position);
    jn_set_rotation(scene, self, jn_quat_euler(jelly->heading, 0, 0));
}

/// A spring that trails the jelly's velocity in X and Z, and its squash in Y.
typedef struct Wobble {
    jn_vec3 value, rate;
    float shyness; ///< At 0 it turns its face to the camera, as it does between fights.
} Wobble;

static void body_present(jn_scene *scene, jn_object self, const Body *body) {
    const Director *director = director_of(scene);
    const Jelly *jelly = &director->bout.jellies[body->seat];
    float beat = jn_frame_time(scene) * 7 + (float)body->seat;
    float pace = jn_min(jn_vec3_length(jelly->velocity) / WALK_SPEED, 1);
    bool cheers = director->winner == body->seat;
    float hop = jn_abs(jn_sin(beat)) * (cheers ? 0.8f : jelly->stance == WALKING ? pace / 4 : 0);
    jn_vec3 goal = jelly->velocity;
    goal.y = jelly->stance == FALLING ? 0.3f : 0.04f * jn_sin(beat / 2) + hop / 2;
    if (jelly->stance == CHARGING || jelly->frozen_ticks) goal.y = -0.2f - 0.22f * jelly->charge;

    Wobble *wobble = jn_view(scene, Wobble);
    float seconds = jn_min(jn_frame_seconds(scene), 0.03f);
    jn_vec3 pull = jn_vec3_along(jn_vec3_sub(goal, wobble->value), wobble->rate, -0.022f);
    wobble->rate = jn_vec3_along(wobble->rate, pull, 380 * seconds);
    wobble->value = jn_vec3_along(wobble->value, wobble->rate, seconds);
    wobble->shyness = jn_approach(wobble->shyness, director->phase == FIGHTING, 6 * seconds);
    float turn = (1 - wobble->shyness) * jn_wrap_angle(JN_PI - jelly->heading);
    jn_vec3 lean = jn_vec3_along(jn_vec3_scale(wobble->value, 0.09f), jelly->velocity, -0.06f);
    float tall = jn_clamp(1 + wobble->value.y, 0.4f, 1.6f);
    float face = cheers ? 3 : jelly->stance >= REELING ? 2 : jelly->charge > 0 ? 1 : 0;
    jn_restyle(scene, self, .offset.y = hop + 0.6f * JELLY_RADIUS * tall,
               .scale = {1 / jn_sqrt(tall), tall, 1 / jn_sqrt(tall)},
               .rotation = jn_quat_euler(turn, 0, 0), .custom = {lean.x, face, lean.z},
               .opacity = jelly->stance == SUNK ? 0 : 1,
               .glow = jelly->frozen_ticks ? 1.5f : 0.6f * jelly->charge * jelly->charge);
    if (!is_standing(jelly)) return;

    jn_vec3 foot = jn_vec3_add(jn_frame_position(scene, self), (jn_vec3){0, 0.08f, 0});
    bool is_local = jn_seat_is_local(scene, body->seat);
    if (is_local) jn_draw_outline(scene, self, .width = 3);
    if (jelly->stance == CHARGING) {
        jn_draw_line(scene, .from = foot,
                     .to = jn_vec3_along(foot, facing(jelly), dash_reach(jelly)),
                     .color = color_of(body->seat), .width = is_local ? 12 : 6, .opacity = 0.7f);
    }
    if (jelly->stance == DASHING || jelly->stance == SKIDDING) {
        jn_burst(scene, .position = foot, .count = 1, .size = 0.5f * pace, .growth = 2,
                 .lifetime = 0.4f, .opacity = 0.6f, .softness = 0.4f);
    }
    bool has_tag = director->phase == PODIUM ? foot.y > 0.1f : jn_seat_taken(scene, body->seat);
    if (has_tag) draw_tag(scene, body->seat, (jn_vec3){foot.x, foot.y + 1.7f + 2 * hop, foot.z});
}
JN_COMPONENT(Body, .update = body_update, .present = body_present);

void spawn_body(jn_scene *scene, int seat, const Jelly *jelly) {
    jn_object body = jn_spawn(scene, .name = flavours[seat].name, .position = jelly->position,
                              .rotation = jn_quat_euler(jelly->heading, 0, 0));
    jn_add(scene, body, jn_mesh, .shape = JN_SPHERE, .radius = JELLY_RADIUS, .roughness = 0.15f,
           .color = color_of(seat), .surface = jn_load(scene, "face.glsl"),
           .vertex = jn_load(scene, "wobble.glsl"));
    jn_add(scene, body, Body, .seat = seat);
}

enum { MOST_RINGS = 5, MOST_TILES = 91, TILE_VERTICES = 3 * 6 * 6 };

/// A tile is three bands of six quads, from the middle of its top down to its foot.
static jn_vec3 tile_vertex(int vertex) {
    static const jn_vec2 profile[] = {{0, 0}, {0.9f, 0}, {0.98f, -0.12f}, {0.8f, -4}};
    static const int down[6] = {0, 1, 1, 0, 1, 0};
    static const int around[6] = {0, 0, 1, 0, 1, 1};
    int quad = vertex / 6;
    jn_vec2 edge = profile[quad / 6 + down[vertex % 6]];
    float angle = JN_PI / 3 * (float)(quad + around[vertex % 6]);
    jn_vec3 corner = {edge.x * jn_sin(angle), edge.y, edge.x * jn_cos(angle)};
    return jn_vec3_scale(corner, TILE_SPACING / jn_sqrt(3));
}

/// One mesh for all the tiles. A vertex's UV is when its tile falls and which ring that is in.
static jn_geometry island_geometry(jn_scene *scene, Island island) {
    jn_vec3 positions[MOST_TILES * TILE_VERTICES];
    jn_vec2 uvs[MOST_TILES * TILE_VERTICES];
    uint32_t count = 0;
    for (int row = -MOST_RINGS; row <= MOST_RINGS; row++) {
        for (Tile tile = {-MOST_RINGS, row}; tile.column <= MOST_RINGS; tile.column++) {
            if (tile_ring(tile) > island.rings) continue;
            for (int vertex = 0; vertex < TILE_VERTICES; vertex++) {
                positions[count] = jn_vec3_add(tile_centre(tile), tile_vertex(vertex));
                uvs[count++] = (jn_vec2){seconds_left(island, tile), (float)tile_ring(tile)};
            }
        }
    }
    return jn_create_geometry(scene, .positions = positions, .uvs = uvs, .vertex_count = count);
}

void build_scenery(jn_scene *scene, jn_object director, Island island) {
    jn_add(scene, director, jn_mesh, .shape = JN_TRIANGLES,
           .geometry = island_geometry(scene, island), .surface = jn_load(scene, "tile.glsl"),
           .vertex = jn_load(scene, "crumble.glsl"));
    jn_object sea = jn_spawn(scene, .position.y = SEA_LEVEL);
    jn_add(scene, sea, jn_mesh, .shape = JN_PLANE, .size = {600, 0, 600}, .casts_shadow = false,
           .surface = jn_load(scene, "sea.glsl"));
    jn_add(scene, sea, jn_look, .vignette = 0.25f, .saturation = 1.1f);
    jn_add(scene, jn_spawn(scene, .name = "camera", .rotation = jn_quat_euler(0, -0.8f, 0)),
           jn_camera, .fov = JN_DEGREES(32));
    jn_wait_for_loads(scene);
}

/// Closes in as the island shrinks, and jolts at a hard hit.
static void aim_camera(jn_scene *scene, const Director *director) {
    Island island = director->bout.island;
    float left = 1 - jn_clamp((island.age - 2 * CALM_SECONDS) / CRUMBLE_SECONDS, 0, 0.6f);
    float radius = TILE_SPACING * (0.9f + (float)island.rings * left);
    bool is_upright = jn_hud_size(scene).x < jn_hud_size(scene).y;
    bool is_podium = director->phase == PODIUM;
    float distance = (is_podium ? 5.6f : radius) * (is_upright ? 3.35f : 3.15f);
    jn_vec3 eye = {0, 0, 0};
    for (int seat = 0; seat < MOST_JELLIES && !jn_prefers_reduced_motion(scene); seat++) {
        int32_t ticks = director->bout.jellies[seat].frozen_ticks;
        if (ticks > 0 && jn_seat_is_local(scene, seat)) eye.x = ticks % 2 ? 0.1f : -0.1f;
    }
    jn_quat tilt = jn_quat_euler(0, is_podium ? 0.4f : is_upright ? -0.15f : 0, 0);
    jn_object camera = jn_find(scene, "camera");
    jn_vec3 back =
        jn_quat_rotate(jn_quat_mul(jn_rotation(scene, camera), tilt), (jn_vec3){0, 0, 1});
    eye.y = is_podium ? 2.5f : 0.2f;
    jn_restyle(scene, camera, .offset = jn_vec3_along(eye, back, distance), .rotation = tilt);
}

/// The leaders, and everyone at this screen.
static void draw_standings(jn_scene *scene, const Match *match, const Bout *bout) {
    int seats[MOST_JELLIES];
    int count = rank_seats(match, bout, seats);
    float y = 20;
    for (int place = 0; place < count; place++) {
        int seat = seats[place];
        if (place >= FEWEST_JELLIES && !jn_seat_is_local(scene, seat)) continue;
        float opacity = is_standing(&bout->jellies[seat]) ? 1 : 0.45f;
        for (int win = 0; win < WINNING_ROUNDS; win++) {
            jn_draw_text(scene, .text = "★", .position = {20 + 24 * (float)win, y}, .size = 28,
                         .color = win < match->scores[seat].wins ? gold : navy);
        }
        jn_draw_panel(scene, .position = {100, y + 4}, .size = {20, 20}, .color = color_of(seat),
                      .opacity = opacity);
        jn_draw_text(scene, .text = name_of(scene, seat), .position = {128, y}, .size = 28,
                     .opacity = opacity);
        y += 32;
    }
}

static void announce(jn_scene *scene, const char *headline, const char *detail) {
    float y = jn_hud_size(scene).x < jn_hud_size(scene).y ? 260 : 44; // Below the room's button.
    jn_draw_text(scene, .text = headline, .anchor = JN_TOP, .position.y = y, .size = 76,
                 .color = gold, .outline = 1, .width = 680);
    float height = jn_measure_text(scene, .text = headline, .size = 76, .width = 680).y;
    jn_draw_text(scene, .text = detail, .anchor = JN_TOP, .position.y = y + height, .outline = 1);
}

void draw_round(jn_scene *scene, jn_object self, const Director *director) {
    const Match *match = jn_carried(scene, Match);
    jn_restyle(scene, self, .custom = {director->bout.island.age, WARNING_SECONDS, 0});
    aim_camera(scene, director);
    draw_standings(scene, match, &director->bout);
    int winner = director->winner;
    const char *dash = jn_last_device(scene) == JN_TOUCH ? "Dash" : jn_action_label(scene, "dash");
    const char *hint = jn_format(scene, "Hold %s to charge, and let go to shove", dash);
    if (director->phase == WAITING) {
        announce(scene, "SUMO", jn_format(scene, "Be the last jelly standing. Press %s", dash));
        if (jn_last_device(scene) != JN_TOUCH) {
            jn_draw_text(scene, .text = "Friends join with Enter,\nor with a gamepad's button",
                         .anchor = JN_BOTTOM_LEFT, .position = {20, -20}, .size = 26, .outline = 1);
        }
    } else if (director->phase == COUNTDOWN) {
        announce(scene, jn_format(scene, "Round %d", match->rounds + 1), match->rounds ? "" : hint);
    } else if (director->phase == FIGHTING) {
        if (director->bout.island.age < 0.7f) announce(scene, "Shove!", "");
    } else if (director->phase == DECIDED) {
        announce(scene, winner == DRAW ? "Draw" : name_of(scene, winner),
                 winner == DRAW ? "" : "wins the round");
    } else {
        announce(scene, name_of(scene, winner), "is the champion!");
        jn_burst(scene, .position = {0, 8, 1}, .count = 2, .radius = 4, .gravity_scale = 0.4f,
                 .lifetime = 2.5f, .color = color_of((int)(jn_tick(scene) % 8)), .glow = 0.5f);
    }
    if (!jn_paused(scene)) return;
    jn_begin_menu(scene, .title = "Paused", .width = 380);
    jn_button(scene, .label = "Resume", .action = "pause", .back = true);
    jn_end_menu(scene);
}
