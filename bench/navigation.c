/// Baking a level of 100 m, and a crowd that crosses it.
#include "bench.h"

#include <stdio.h>

enum { TICKS = 600 };

static const jn_game game = {.name = "navigation", .scenes = JN_SCENES({.name = "empty"})};

static jn_vec3 random_spot(jn_scene *scene) {
    float x = jn_random_range(scene, -48, 48);
    return (jn_vec3){x, 0, jn_random_range(scene, -48, 48)};
}

/// 150 walls at any angle, and 10 decks with ramps.
static void build_level(jn_scene *scene) {
    jn_add_box(scene, jn_spawn(scene, .position = {0, -0.5f, 0}), .size = {100, 1, 100});
    for (int i = 0; i < 160; i++) {
        jn_vec3 place = random_spot(scene);
        jn_quat turn = jn_quat_euler(jn_random_range(scene, 0, 6), 0, 0);
        jn_object piece = jn_spawn(scene, .position = place, .rotation = turn);
        if (i < 150) {
            jn_add_collider(scene, piece, .size = {6, 6, 0.4f});
            continue;
        }
        jn_add_collider(scene, piece, .size = {8, 0.2f, 8}, .offset = {0, 2.9f, 0});
        jn_add_collider(scene, piece, .size = {3, 0.2f, 6.8f}, .offset = {0, 1.4f, 7},
                        .rotation = jn_quat_euler(0, 0.46f, 0));
    }
}

/// The mean seconds of a tick in which each agent that has arrived is sent somewhere else.
static double time_agents(jn_scene *scene, int count, int *arrivals) {
    for (int i = 0; i < count; i++) {
        jn_object walker = jn_spawn(scene, .position = random_spot(scene));
        jn_add(scene, walker, jn_agent, .goal = random_spot(scene));
    }
    double start = now();
    for (int tick = 0; tick < TICKS; tick++) {
        JN_EACH (scene, jn_agent, walker) {
            jn_agent *agent = jn_get(scene, walker, jn_agent);
            *arrivals += agent->arrived;
            if (agent->arrived) agent->goal = random_spot(scene);
            agent->arrived = false;
        }
        jn_test_advance(scene, JN_DT);
    }
    return (now() - start) / TICKS;
}

int time_navigation(void) {
    printf("{\"scene\": \"navigation\", \"runs\": [");
    const int counts[] = {200, 200, 2000};
    for (int i = 0; i < 3; i++) {
        jn_scene *scene = jn_test_start(&game);
        build_level(scene);
        jn_object navigation = jn_spawn(scene);
        jn_add(scene, navigation, jn_navigation);
        double start = now();
        jn_test_advance(scene, 2 * JN_DT);
        double baked = now();
        jn_bake_navigation(scene, navigation, (jn_vec3){0, 0, 0}, 2);
        double patched = now();
        int arrivals = 0;
        double tick = time_agents(scene, counts[i], &arrivals);
        printf("%s{\"bake_ms\": %.0f, \"rebake_ms\": %.1f, \"agents\": %d, \"ms_per_tick\": %.3f, "
               "\"arrivals\": %d}",
               i ? ", " : "", 1000 * (baked - start), 1000 * (patched - baked), counts[i],
               1000 * tick, arrivals);
        bool is_fine = jn_take_error(scene).code == JN_OK;
        jn_test_stop(scene);
        if (!is_fine) return 1;
    }
    printf("]}\n");
    return 0;
}
