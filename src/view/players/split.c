/// Split screen: a pane and a HUD for each seat at this machine.
#include "sim/input/seats.h"
#include "sim/looks/camera.h"
#include "sim/world/read_guard.h"
#include "view/players/sofa.h"
#include "view/ui/widgets.h"

static const float best_aspect = 1.4f;
static const float divider_width = 3;
static const jn_color divider_color = JN_RGB(0x10141f);

/// Panes stand in bands, which are all rows or all columns. Any larger ones come first.
typedef struct Grid {
    uint32_t bands;
    bool in_columns;
} Grid;

static uint32_t count_in_band(Grid grid, uint32_t count, uint32_t band) {
    return (count + band) / grid.bands;
}

/// By what factor the worst pane misses the best shape. Unequal panes count as a little worse.
static float cost_of(Grid grid, uint32_t count, float aspect) {
    const float unfairness = 1.15f;
    float worst = 1;
    for (uint32_t band = 0; band < grid.bands; band++) {
        float stretch = (float)grid.bands / (float)count_in_band(grid, count, band);
        float miss = (grid.in_columns ? aspect / stretch : aspect * stretch) / best_aspect;
        worst = jn_max(worst, jn_max(miss, 1 / miss) * (count % grid.bands ? unfairness : 1));
    }
    return worst;
}

static Grid choose_grid(uint32_t count, float aspect) {
    Grid best = {1, false};
    for (uint32_t bands = 2; bands <= count; bands++) {
        for (int in_columns = 0; in_columns < 2; in_columns++) {
            // Rows keep the reading order, and can make any grid that is even.
            if (in_columns && count % bands == 0) continue;
            Grid grid = {bands, in_columns};
            if (cost_of(grid, count, aspect) < cost_of(best, count, aspect)) best = grid;
        }
    }
    return best;
}

void jn_lay_out_panes(jn_pane *panes, uint32_t count, float aspect) {
    Grid grid = choose_grid(count, aspect);
    for (uint32_t band = 0; band < grid.bands; band++) {
        uint32_t length = count_in_band(grid, count, band);
        for (uint32_t i = 0; i < length; i++, panes++) {
            jn_vec2 from = {(float)i / (float)length, (float)band / (float)grid.bands};
            jn_vec2 to = {(float)(i + 1) / (float)length, (float)(band + 1) / (float)grid.bands};
            panes->viewport.from = grid.in_columns ? (jn_vec2){from.y, from.x} : from;
            panes->viewport.to = grid.in_columns ? (jn_vec2){to.y, to.x} : to;
        }
    }
}

/// A seat that gets a HUD in this frame.
typedef struct Shown {
    uint32_t seat;
    uint32_t player; ///< Whose controls its labels tell of.
} Shown;

static uint32_t list_local_seats(const jn_scene *scene, Shown *shown) {
    uint32_t count = 0;
    for (uint32_t player = 0; player < scene->seat_count; player++) {
        int8_t seat = jn_presentation_of(scene)->local_seats[player];
        if (seat >= 0 && jn_input_of(&scene->sim, (uint32_t)seat)->taken)
            shown[count++] = (Shown){(uint32_t)seat, player};
    }
    return count;
}

/// The first seat that has a camera; or the number of seats.
static uint32_t first_with_camera(const jn_scene *scene) {
    uint32_t seat = 0;
    while (seat < scene->seat_count && !jn_seat_camera(&scene->sim, seat))
        seat++;
    return seat;
}

/// Gives the stage its panes, and returns how many seats are listed. With several panes, each seat
/// has that of its index.
static uint32_t choose_panes(jn_scene *scene, Shown *shown) {
    jn_stage *stage = jn_stage_of(scene);
    uint32_t count = list_local_seats(scene, shown);
    uint32_t first = first_with_camera(scene);
    const jn_row *main_camera = jn_main_camera(&scene->sim);
    const jn_row *fallback = main_camera ? main_camera : jn_seat_camera(&scene->sim, first);
    bool has_own = false;
    bool differ = false;
    stage->panes[0].camera = fallback;
    for (uint32_t i = 0; i < count; i++) {
        const jn_row *own = jn_seat_camera(&scene->sim, shown[i].seat);
        stage->panes[i].camera = own ? own : fallback;
        has_own |= own != NULL;
        differ |= stage->panes[i].camera != stage->panes[0].camera;
    }
    bool watches_another = !has_own && fallback != main_camera;
    if (watches_another) shown[count++] = (Shown){first, 0};
    stage->pane_count = differ ? count : (has_own || watches_another);
    float aspect = (float)stage->frame.width / (float)stage->frame.height;
    if (stage->pane_count > 0) jn_lay_out_panes(stage->panes, stage->pane_count, aspect);
    return count;
}

static jn_rect rect_of(const jn_pane *pane, jn_vec2 whole) {
    jn_vec2 from = pane->viewport.from;
    jn_vec2 to = pane->viewport.to;
    return (jn_rect){{from.x * whole.x, from.y * whole.y},
                     {(to.x - from.x) * whole.x, (to.y - from.y) * whole.y}};
}

static jn_rect overlap(jn_rect a, jn_rect b) {
    jn_vec2 from = {jn_max(a.position.x, b.position.x), jn_max(a.position.y, b.position.y)};
    jn_vec2 to = {jn_min(a.position.x + a.size.x, b.position.x + b.size.x),
                  jn_min(a.position.y + a.size.y, b.position.y + b.size.y)};
    return (jn_rect){from, {jn_max(to.x - from.x, 0), jn_max(to.y - from.y, 0)}};
}

static void clip_quads(jn_hud *hud, uint32_t first, jn_rect pane) {
    for (uint32_t i = first; i < hud->quads.count; i++) {
        jn_render_quad *quad = &hud->quads.items[i];
        jn_rect own = {quad->clip_position, quad->clip_size};
        jn_rect clip = own.size.x > 0 ? overlap(own, pane) : pane;
        quad->clip_position = clip.position;
        quad->clip_size = clip.size;
        if (clip.size.x == 0) quad->opacity = 0; // A clip of no width would mean none.
    }
}

static void call_game(jn_scene *scene, Shown shown) {
    jn_act_as(scene, shown.player);
    // Only player 0 has touch buttons, so nothing else forgets where the last frame put these.
    if (shown.player > 0) jn_controls_of(scene)->touch.place_count = 0;
    scene->game->draw_seat(scene, (int)shown.seat);
    jn_undo_guarded_writes(scene, "draw_seat");
    jn_refuse_unended(scene);
    jn_act_as(scene, 0);
}

/// The game draws on a HUD of the pane's shape, which is then shrunk into the pane.
static void draw_in_pane(jn_scene *scene, Shown shown, const jn_pane *pane) {
    jn_hud *hud = jn_hud_of(scene);
    jn_controls *controls = jn_controls_of(scene);
    jn_vec2 whole = hud->size;
    jn_vec2 cursor = controls->cursor;
    jn_rect rect = rect_of(pane, whole);
    float scale = jn_min(rect.size.x, rect.size.y) / JN_HUD_UNITS;
    uint32_t first_quad = hud->quads.count;
    uint32_t first_widget = hud->widgets ? hud->widgets->drawn.count : 0;

    hud->size = hud->area.size = (jn_vec2){rect.size.x / scale, rect.size.y / scale};
    controls->cursor = jn_within_pane(pane, cursor);
    jn_stage_of(scene)->drawn_pane = pane;
    call_game(scene, shown);
    jn_stage_of(scene)->drawn_pane = NULL;
    controls->cursor = cursor;
    hud->size = hud->area.size = whole;

    jn_move_quads(hud, first_quad, scale, rect.position);
    clip_quads(hud, first_quad, rect);
    if (hud->widgets) jn_move_widgets(hud->widgets, first_widget, scale, rect.position);
}

/// Along the pane's left and top, unless that is the picture's edge.
static void draw_dividers(jn_scene *scene, const jn_pane *pane) {
    jn_rect rect = rect_of(pane, jn_hud_of(scene)->size);
    jn_vec2 corner = {rect.position.x - divider_width / 2, rect.position.y - divider_width / 2};
    jn_rect left = {corner, {divider_width, rect.size.y + divider_width}};
    jn_rect top = {corner, {rect.size.x + divider_width, divider_width}};
    if (rect.position.x > 0) jn_add_quad(scene, jn_rounded(left, 0, divider_color, 1));
    if (rect.position.y > 0) jn_add_quad(scene, jn_rounded(top, 0, divider_color, 1));
}

void jn_draw_seats(jn_scene *scene) {
    jn_advance_easing(scene);
    const jn_stage *stage = jn_stage_of(scene);
    Shown shown[JN_MAX_PLAYERS];
    uint32_t count = choose_panes(scene, shown);
    for (uint32_t i = 0; scene->game->draw_seat && i < count; i++) {
        if (stage->pane_count > 1) {
            draw_in_pane(scene, shown[i], &stage->panes[i]);
        } else {
            call_game(scene, shown[i]);
        }
    }
    for (uint32_t i = 0; i < stage->pane_count; i++)
        draw_dividers(scene, &stage->panes[i]);
}
