/// A floor of flush tiles behaves as one slab does.
#include "sweeps.h"

typedef enum Tiles {
    FIXED_BOXES,
    ONE_BODY,
    KINEMATIC_BOXES,
    HULLS,
    MESHES,
    PLANES,
    HEIGHT_FIELDS,
    TILES_COUNT,
    SLAB,
} Tiles;

static const char *const tiles_names[] = {"fixed boxes", "one body", "kinematic boxes", "hulls",
                                          "meshes",      "planes",   "height fields"};

typedef struct Case {
    Tiles tiles;
    Piece piece;
    jn_quat frame; ///< Turns the whole scene, so the floor may be a wall or a ceiling.
    float tile;
    float radius;
    float speed;
    float heading;
    float drop;
    float bounce;
    jn_vec2 start;
} Case;

enum { TICKS = 60 };
/// A few cases come out just beyond the bounds, most of them landings.
enum { ONE_MISS_IN = 100 };

static Case pick_case(uint32_t seed) {
    uint64_t random = seed;
    Case c = {.tiles = seed % TILES_COUNT, .piece = seed / TILES_COUNT % PIECE_COUNT};
    c.frame = jn_next_random(&random) % 2 ? pick_rotation(&random) : (jn_quat)JN_IDENTITY;
    c.radius = pick_magnitude(&random, 0.1f, 1);
    c.speed = pick_magnitude(&random, 0.5f, 30);
    c.tile = jn_max(c.speed / pick_magnitude(&random, 2, 16), 0.5f);
    c.heading = jn_next_random(&random) % 2 ? pick_between(&random, -JN_PI, JN_PI) : 0;
    c.start.x = pick_between(&random, 0, c.tile);
    c.start.y = pick_between(&random, 0, c.tile);
    return c;
}

static jn_vec3 heading_of(const Case *c) {
    return (jn_vec3){jn_cos(c->heading), 0, -jn_sin(c->heading)};
}

static jn_collider make_tile(jn_scene *scene, Tiles tiles, float size) {
    static const float flat[9] = {0};
    jn_collider tile = jn_collider_defaults();
    tile.size = (jn_vec3){size, 1, size};
    tile.offset.y = tiles == PLANES || tiles == HEIGHT_FIELDS ? 0 : -0.5f;
    if (tiles == PLANES) tile.shape = JN_PLANE;
    if (tiles == HULLS || tiles == MESHES) {
        tile.shape = tiles == HULLS ? JN_HULL : JN_TRIANGLES;
        tile.geometry = make_box_geometry(scene, tile.size);
    }
    if (tiles == HEIGHT_FIELDS) {
        tile.shape = JN_TRIANGLES;
        tile.geometry = jn_create_geometry(scene, .heights = flat, .columns = 3, .rows = 3,
                                           .spacing = size / 2);
    }
    return tile;
}

static void lay_floor(jn_scene *scene, const Case *c, Tiles tiles) {
    jn_object body = jn_spawn(scene, .rotation = c->frame);
    if (tiles == SLAB) {
        if (c->tiles == KINEMATIC_BOXES) jn_add(scene, body, jn_rigid_body, .motion = JN_KINEMATIC);
        jn_add_collider(scene, body, .size = {100, 1, 100}, .offset = {0, -0.5f, 0});
        return;
    }
    const jn_collider tile = make_tile(scene, tiles, c->tile);
    const float width = 3 * c->radius + c->tile;
    const int reach = (int)((c->speed + width) / c->tile) + 2;
    for (int x = -reach; x <= reach; x++) {
        for (int z = -reach; z <= reach; z++) {
            jn_vec3 at = {(float)x * c->tile, 0, (float)z * c->tile};
            jn_vec3 away = jn_vec3_sub(at, (jn_vec3){c->start.x, 0, c->start.y});
            float along = jn_clamp(jn_vec3_dot(away, heading_of(c)), 0, c->speed * 1.1f);
            if (jn_vec3_length(jn_vec3_along(away, heading_of(c), -along)) > width) continue;
            jn_collider placed = tile;
            if (tiles == ONE_BODY) {
                placed.offset = jn_vec3_add(placed.offset, at);
            } else {
                body =
                    jn_spawn(scene, .position = jn_quat_rotate(c->frame, at), .rotation = c->frame);
            }
            if (tiles == KINEMATIC_BOXES)
                jn_add(scene, body, jn_rigid_body, .motion = JN_KINEMATIC);
            jn_add_collider_with(scene, body, &placed);
        }
    }
}

typedef struct Run {
    float heights[TICKS]; ///< Above the height of resting.
    float highest;
    float distance;
    float speed;
} Run;

static Run follow(jn_scene *scene, const Case *c, jn_object mover) {
    jn_quat back = jn_quat_inverse(c->frame);
    jn_vec3 start = jn_quat_rotate(back, jn_position(scene, mover));
    Run run = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        run_ticks(scene, 1);
        jn_vec3 at = jn_quat_rotate(back, jn_position(scene, mover));
        run.heights[tick] = at.y - c->radius;
        run.highest = jn_max(run.highest, run.heights[tick]);
        run.distance = jn_vec3_dot(jn_vec3_sub(at, start), heading_of(c));
    }
    run.speed = jn_vec3_dot(jn_quat_rotate(back, jn_velocity(scene, mover)), heading_of(c));
    finish(scene);
    return run;
}

static Run slide(const Case *c, Tiles tiles) {
    jn_scene *scene = start_real(&empty_game);
    jn_set_gravity(scene, jn_quat_rotate(c->frame, (jn_vec3){0, -9.81f, 0}));
    lay_floor(scene, c, tiles);
    jn_quat facing = jn_quat_mul(c->frame, jn_quat_axis_angle((jn_vec3){0, 1, 0}, c->heading));
    jn_vec3 at = {c->start.x, c->radius + c->drop, c->start.y};
    jn_object mover = jn_spawn(scene, .position = jn_quat_rotate(c->frame, at), .rotation = facing);

    // Round things roll, if a body may turn that fast. The rest slide.
    float spin = c->speed / c->radius;
    bool rolls = c->piece >= BALL && spin < 40 && c->drop == 0;
    jn_add(scene, mover, jn_rigid_body,
           .velocity = jn_quat_rotate(facing, (jn_vec3){c->speed, 0, 0}),
           .angular_velocity = jn_quat_rotate(facing, (jn_vec3){0, 0, rolls ? -spin : 0}));
    jn_collider collider = make_piece(scene, c->piece, c->radius);
    collider.friction = rolls ? 0.5f : 0;
    collider.bounce = c->bounce;
    jn_add_collider_with(scene, mover, &collider);
    return follow(scene, c, mover);
}

static Run walk(const Case *c, Tiles tiles) {
    jn_scene *scene = start_real(&empty_game);
    lay_floor(scene, c, tiles);
    jn_object walker = jn_spawn(scene, .position = {c->start.x, c->radius + 0.01f, c->start.y});
    jn_collider collider = make_piece(scene, c->piece, c->radius);
    jn_add_collider_with(scene, walker, &collider);
    jn_add(scene, walker, jn_character, .step_height = 0.05f);
    jn_walk(scene, walker, jn_vec3_scale(heading_of(c), c->speed));
    return follow(scene, c, walker);
}

/// Prints how the case went, if that was not as on a slab.
static bool is_as_on_a_slab(uint32_t seed, const Case *c, Run (*play)(const Case *, Tiles)) {
    Run slab = play(c, SLAB);
    Run tiled = play(c, c->tiles);
    float hop = 0;
    for (int tick = 0; tick < TICKS; tick++)
        hop = jn_max(hop, jn_abs(tiled.heights[tick] - slab.heights[tick]));
    bool slab_is_smooth = slab.distance > 0.9f * c->speed;
    if (slab_is_smooth && hop < 0.005f && tiled.speed >= 0.98f * slab.speed &&
        tiled.distance >= 0.98f * slab.distance) {
        return true;
    }
    printf("seed %u: a %s of radius %.2f at %.1f m/s on %.1f m %s hops %.1f mm, and goes %.2f m of "
           "%.2f, ending at %.2f m/s\n",
           seed, piece_names[c->piece], c->radius, c->speed, c->tile, tiles_names[c->tiles],
           hop * 1000, tiled.distance, slab.distance, tiled.speed);
    return false;
}

TEST(bodies_slide_and_roll_over_tiles_as_over_a_slab) {
    uint32_t count = sweep_count(4 * TILES_COUNT * PIECE_COUNT);
    uint32_t failures = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        Case c = pick_case(seed);
        failures += !is_as_on_a_slab(seed, &c, slide);
    }
    assert_uint_in_range(failures, 0, count / ONE_MISS_IN);
}

TEST(bodies_land_and_bounce_on_tiles_as_on_a_slab) {
    uint32_t count = sweep_count(2 * TILES_COUNT * PIECE_COUNT);
    uint32_t failures = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        Case c = pick_case(seed);
        uint64_t random = ~(uint64_t)seed;
        c.drop = pick_magnitude(&random, 0.02f, 2);
        c.bounce = c.piece == BALL ? 0.7f : 0;
        failures += !is_as_on_a_slab(seed, &c, slide);
    }
    assert_uint_in_range(failures, 0, count / ONE_MISS_IN);
}

TEST(characters_walk_over_tiles_as_over_a_slab) {
    uint32_t count = sweep_count(TILES_COUNT * PIECE_COUNT);
    uint32_t failures = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        Case c = pick_case(seed);
        c.frame = (jn_quat)JN_IDENTITY;
        failures += !is_as_on_a_slab(seed, &c, walk);
    }
    assert_uint_in_range(failures, 0, count / ONE_MISS_IN);
}

TEST(a_real_step_still_stops_a_crate_and_lifts_a_ball) {
    for (Piece piece = BOX; piece <= BALL; piece += BALL) {
        jn_scene *scene = start_real(&empty_game);
        add_floor(scene, 40);
        jn_add_box(scene, jn_spawn(scene, .position = {6, 0, 0}), .size = {10, 0.04f, 10});
        jn_object mover = jn_spawn(scene, .position = {0, 0.25f, 0});
        jn_add(scene, mover, jn_rigid_body, .velocity = {2, 0, 0}, .locks = JN_LOCK_TURNING);
        jn_collider collider = make_piece(scene, piece, 0.25f);
        collider.friction = 0;
        jn_add_collider_with(scene, mover, &collider);
        run_ticks(scene, 90);
        if (piece == BOX) assert_at(jn_position(scene, mover), 0.75f, 0.25f, 0, 0.005);
        if (piece == BALL) assert_near(jn_position(scene, mover).y, 0.27f, 0.002);
        finish(scene);
    }
}

TEST(a_ball_rolls_off_a_real_edge_and_rests_in_a_real_gap) {
    jn_scene *scene = start_real(&empty_game);
    jn_add_box(scene, jn_spawn(scene, .position = {-0.53f, -0.5f, 0}));
    jn_add_box(scene, jn_spawn(scene, .position = {0.53f, -0.5f, 0}));
    jn_object in_gap = jn_spawn(scene, .position = {0.01f, 0.26f, 0});
    jn_object over_edge = jn_spawn(scene, .position = {1.08f, 0.25f, 0});
    jn_add(scene, in_gap, jn_rigid_body, .angular_damping = 2);
    jn_add_collider(scene, in_gap, .shape = JN_SPHERE, .radius = 0.25f);
    jn_add_sphere(scene, over_edge, .radius = 0.25f, .dynamic = true);
    run_ticks(scene, 300);
    assert_at(jn_position(scene, in_gap), 0, 0.25f, 0, 0.03);
    assert_true(jn_get(scene, in_gap, jn_rigid_body)->sleeping);
    assert_true(jn_position(scene, over_edge).y < -10);
    finish(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_slide_and_roll_over_tiles_as_over_a_slab),
        cmocka_unit_test(bodies_land_and_bounce_on_tiles_as_on_a_slab),
        cmocka_unit_test(characters_walk_over_tiles_as_over_a_slab),
        cmocka_unit_test(a_real_step_still_stops_a_crate_and_lifts_a_ball),
        cmocka_unit_test(a_ball_rolls_off_a_real_edge_and_rests_in_a_real_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
