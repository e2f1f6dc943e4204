// A load of the game's own, which builds and shades a landscape row by row behind a loading screen.
#include <jounce.h>

enum { SIDE = 48 };

JN_STRUCT(Landscape, (int32_t, rows_built));
JN_COMPONENT(Landscape);

/// From 0 for the sea to 5 for snow.
static int band_at(float x, float z) {
    float hills = jn_sin(x * 0.3f) + jn_cos(z * 0.25f + jn_sin(x * 0.2f));
    return (int)jn_clamp(3.6f + 1.2f * hills - (x * x + z * z) / 110, 0, 5);
}

/// The share of the sky that no hill hides from a tile. This is the slow part of the load.
static float open_sky(float x, float z) {
    enum { DIRECTIONS = 128, STEPS = 32 };
    int here = band_at(x, z);
    float open = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        float angle = 2 * JN_PI * (float)i / DIRECTIONS;
        jn_vec2 way = {jn_sin(angle), jn_cos(angle)};
        float steepest = 0;
        for (int step = 1; step <= STEPS; step++) {
            float reach = 0.5f * (float)step;
            int rise = band_at(x + reach * way.x, z + reach * way.y) - here;
            steepest = jn_max(steepest, 0.8f * (float)rise / reach);
        }
        open += 1 / (1 + steepest);
    }
    return open / DIRECTIONS;
}

static void build_row(jn_scene *scene, int row) {
    const jn_color bands[] = {JN_RGB(0x3f9bd8), JN_RGB(0xead9a0), JN_RGB(0x74bf5a),
                              JN_RGB(0x4f9a4e), JN_RGB(0x8d8a90), JN_RGB(0xffffff)};
    for (int column = 0; column < SIDE; column++) {
        float x = (float)column - SIDE / 2.0f;
        float z = (float)row - SIDE / 2.0f;
        int band = band_at(x, z);
        jn_color color = jn_color_lerp((jn_color)JN_RGB(0x1d2b45), bands[band], open_sky(x, z));
        jn_object tile = jn_spawn(scene, .position = {x, (float)band * 0.8f - 2, z});
        jn_add(scene, tile, jn_mesh, .size = {1, 4, 1}, .color = color, .roughness = 0.9f);
    }
}

static float build_next_row(jn_scene *scene, jn_object self) {
    Landscape *landscape = jn_get(scene, self, Landscape);
    build_row(scene, landscape->rows_built++);
    return (float)landscape->rows_built / SIDE;
}

static void draw_loading(jn_scene *scene) {
    jn_draw_panel(scene, .anchor = JN_CENTER, .size = {9000, 9000}, .color = JN_RGB(0x1d2b45));
    jn_draw_text(scene, .anchor = JN_CENTER,
                 .text =
                     jn_format(scene, "Raising land: %.0f%%", 100 * jn_loading(scene).progress));
}

static void setup(jn_scene *scene) {
    jn_object land = jn_spawn(scene, .name = "land");
    jn_add(scene, land, Landscape);
    jn_add_load(scene, land, build_next_row);
    jn_add(scene, jn_spawn(scene), jn_camera, .target = land, .distance = 50, .yaw = 0.6f,
           .pitch = -0.6f);
}

JN_GAME(loading, .setup = setup, .draw_loading = draw_loading);
