/// bench SCENE: times a scene's ticks, and says what work they did. docs/benchmarks.md has the
/// method.
#include "bench.h"

#include "view/present.h"

#include <stdio.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// clang-format off
EM_JS(double, now, (void), {
    const used = process.threadCpuUsage();
    return (used.user + used.system) / 1e6;
})
// clang-format on
#else
#include <time.h>

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}
#endif

typedef struct Plan {
    const char *scene;
    int untimed;
    int timed;
} Plan;

static const Plan plans[] = {{"pile-1000", 0, 300}, {"pile-10000", 0, 300}, {"pyramid", 0, 600},
                             {"idle", 120, 300},    {"swarm", 0, 300},      {"level", 0, 3600}};

/// What the engine spends on a frame before any GL: blending poses, culling and batching.
static double time_packets(jn_scene *scene) {
    enum { FRAMES = 60 };
    const jn_frame_request request = {.width = 64, .height = 64, .blend = 0.5f};
    double start = now();
    for (int i = 0; i < FRAMES; i++)
        jn_present(scene, &request);
    return (now() - start) * 1000 / FRAMES;
}

static void print_work(jn_scene *scene) {
    int boxes = 0;
    int awake = 0;
    double height = 0;
    jn_vec3 last = {0};
    JN_EACH_TAGGED (scene, "box", box) {
        const jn_rigid_body *body = jn_get(scene, box, jn_rigid_body);
        last = jn_position(scene, box);
        boxes++;
        awake += body && !body->sleeping;
        height += last.y;
    }
    jn_object player = jn_find(scene, "player");
    printf("\"awake\": %d, \"mean_height\": %.2f, \"sensor_hits\": %d", awake, height / boxes,
           player.id ? jn_get(scene, player, Runner)->hits : 0);
    if (strcmp(jn_scene_name(scene), "pyramid") != 0) return;
    printf(", \"drift\": %.3f", jn_vec3_distance(last, (jn_vec3){0, 19.5f, 0}));
}

static bool play(const Plan *plan, bool report) {
    jn_scene *scene = jn_test_start(&benchmarks, .scene = plan->scene);
    if (!scene) return false;
    jn_test_advance(scene, (float)plan->untimed * JN_DT);
    double start = now();
    jn_test_advance(scene, (float)plan->timed * JN_DT);
    double tick_time = (now() - start) * 1000 / plan->timed;
    double packet_time = time_packets(scene);
    if (report) {
        printf("{\"scene\": \"%s\", \"ms_per_tick\": %.5f, ", plan->scene, tick_time);
        printf("\"ms_per_packet\": %.5f, ", packet_time);
        print_work(scene);
        puts("}");
    }
    bool fine = jn_take_error(scene).code == JN_OK;
    jn_test_stop(scene);
    return fine;
}

int main(int count, char **arguments) {
    const char *name = count == 2 ? arguments[1] : "";
    if (strcmp(name, "level-1") == 0) return time_jelly();
    if (strcmp(name, "scaling") == 0) return time_scaling();
    if (strcmp(name, "crowds") == 0) return time_crowds();
    if (strcmp(name, "physics-calls") == 0) return time_physics_calls();
    if (strcmp(name, "rollback") == 0) return time_rollback();
    if (strcmp(name, "navigation") == 0) return time_navigation();
    for (const Plan *plan = plans; plan < plans + sizeof plans / sizeof *plans; plan++) {
        if (strcmp(name, plan->scene) != 0) continue;
        // A first run lets a wasm engine finish compiling.
        const Plan *warm_up = strcmp(name, "pile-10000") == 0 ? &plans[0] : plan;
        if (!play(warm_up, false)) return 1;
        return play(plan, true) ? 0 : 1;
    }
    fprintf(stderr,
            "usage: bench pile-1000|pile-10000|pyramid|idle|swarm|level|level-1|scaling|crowds|"
            "physics-calls|rollback|navigation\n");
    return 2;
}
