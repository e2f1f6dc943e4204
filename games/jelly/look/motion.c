/// Springs, easing, splashes and weather.
#include "look/look.h"
#include "play/flow.h"

void step_spring(Spring *spring, float target, float stiffness, float damping, float seconds) {
    // Short steps keep a stiff spring steady at low frame rates.
    int steps = 1 + (int)(seconds * 240);
    float step = seconds / (float)steps;
    for (int i = 0; i < steps; i++) {
        spring->speed += ((target - spring->value) * stiffness - spring->speed * damping) * step;
        spring->value += spring->speed * step;
    }
}

float ease(float value, float target, float lag, float seconds) {
    return jn_lerp(target, value, jn_exp(-seconds / lag));
}

static const struct {
    jn_color color;
    int droplets;
} splashes[EVENT_KIND_COUNT] = {
    [EVENT_LAND] = {JN_RGB(0xffffff), 4},           [EVENT_COLLECT] = {JN_RGB(0x2fc4ff), 7},
    [EVENT_SHED] = {JN_RGB(0x2fc4ff), 3},           [EVENT_DROP_RETURNS] = {JN_RGB(0x2fc4ff), 2},
    [EVENT_HURT] = {JN_RGB(0xff6a4d), 10},          [EVENT_BOUNCE] = {JN_RGB(0xff4f9e), 8},
    [EVENT_CRATE_RETURNS] = {JN_RGB(0xe0a25a), 10}, [EVENT_PLATE_DOWN] = {JN_RGB(0x52e07c), 8},
    [EVENT_SHATTER] = {JN_RGB(0xd5f6ff), 18},       [EVENT_CHECKPOINT] = {JN_RGB(0xff4f9e), 10},
    [EVENT_BONUS] = {JN_RGB(0xffc933), 24},         [EVENT_RESPAWN] = {JN_RGB(0xffffff), 10},
    [EVENT_FINISH] = {JN_RGB(0xffc933), 40},
};

bool is_calm(jn_scene *scene) {
    return settings_of(scene)->reduced_motion || jn_prefers_reduced_motion(scene);
}

enum { KEPT_SPLASHES = 24 };

/// The latest events, in a ring. Frames start their bursts, since no tick can know `is_calm`.
JN_STRUCT(Splashes, (Event, events, KEPT_SPLASHES), (int32_t, count));

static void burst(jn_scene *scene, Event event) {
    int count = splashes[event.kind].droplets;
    float force = is_calm(scene) ? 1.2f : 2.5f + (float)count / 6;
    jn_burst(scene, .position = event.position, .count = 2 * count, .radius = 0.3f,
             .velocity = {0, force, 0}, .spread = 1.3f * force, .gravity_scale = 0.45f,
             .lifetime = 0.55f + (float)count / 50, .size = 0.22f, .growth = 0.2f,
             .color = splashes[event.kind].color, .glow = 0.7f);
}

typedef struct SplashView {
    bool begun;
    int32_t shown;
} SplashView;

static void splashes_present(jn_scene *scene, jn_object self, const Splashes *ring) {
    (void)self;
    SplashView *view = jn_view(scene, SplashView);
    int32_t first = view->begun ? view->shown : ring->count;
    if (first < ring->count - KEPT_SPLASHES) first = ring->count - KEPT_SPLASHES;
    for (int32_t i = first; i < ring->count; i++)
        burst(scene, ring->events[i % KEPT_SPLASHES]);
    *view = (SplashView){true, ring->count};
}
JN_COMPONENT(Splashes, .present = splashes_present);

void splash(jn_scene *scene, Event event) {
    if (splashes[event.kind].droplets == 0) return;
    Splashes *ring = jn_get(scene, jn_find_with(scene, Splashes), Splashes);
    ring->events[ring->count++ % KEPT_SPLASHES] = event;
}

JN_STRUCT(Weather, (jn_object, cube), (PaletteName, palette));

static void weather_present(jn_scene *scene, jn_object self, const Weather *weather) {
    static const struct {
        jn_color color;
        float rate, fall, size, glow;
    } kinds[] = {
        [PALETTE_MEADOW] = {JN_RGB(0xfffbe0), 14, 0.1f, 0.07f, 0.5f},
        [PALETTE_AUTUMN] = {JN_RGB(0xf0802c), 22, 0.9f, 0.13f, 0.2f},
        [PALETTE_DESERT] = {JN_RGB(0xffe9b8), 24, 0.1f, 0.06f, 0.3f},
        [PALETTE_BLOSSOM] = {JN_RGB(0xffc2dc), 36, 0.7f, 0.12f, 0.4f},
        [PALETTE_FROST] = {JN_RGB(0xffffff), 90, 1.4f, 0.1f, 0.4f},
        [PALETTE_DUSK] = {JN_RGB(0xffe98a), 22, -0.2f, 0.1f, 5},
    };
    (void)self;
    if (is_calm(scene) || jn_paused(scene)) return;
    PaletteName palette = weather->palette;
    float *owed = jn_view(scene, float);
    *owed += kinds[palette].rate * jn_frame_seconds(scene);
    int32_t count = (int32_t)*owed;
    if (count == 0) return;
    *owed -= (float)count;
    jn_vec3 middle = jn_vec3_add(jn_position(scene, weather->cube), (jn_vec3){0, 4, -5});
    jn_burst(scene, .position = middle, .count = count, .radius = 18, .lifetime = 6,
             .velocity = {0.7f, -kinds[palette].fall, 0.2f}, .spread = 0.5f,
             .size = kinds[palette].size, .softness = 0.6f, .color = kinds[palette].color,
             .glow = kinds[palette].glow);
}
JN_COMPONENT(Weather, .present = weather_present);

void spawn_weather(jn_scene *scene, jn_object cube, PaletteName palette) {
    jn_object weather = jn_spawn(scene, .name = "weather");
    jn_add(scene, weather, Weather, .cube = cube, .palette = palette);
    jn_add(scene, weather, Splashes);
}
