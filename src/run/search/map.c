/// Draws where a search got to, from above: a panel for each scene, with -Z up.
#include "run/search/search.h"
#include "sim/physics/bodies.h"

#include <math.h>

enum { MAX_FOOTPRINTS = 20000, MARGIN = 40, HEADER = 132, PANEL_SIDE = 1100, LEAST_WIDTH = 620 };

static const char finding_colors[JN_FINDING_KINDS][8] = {"#c2185b", "#7b1fa2", "#e65100", "#8d6e00",
                                                         "#d32f2f"};

static void note_collider(jn_search *search, const jn_object_data *object,
                          const jn_collider *collider, uint32_t survey) {
    static const jn_vec2 signs[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    // The outline of a mesh says little, and the places that were reached show its shape.
    if (jn_uses_geometry(collider->shape) || search->footprints.count == MAX_FOOTPRINTS) return;
    jn_footprint footprint = {.is_round = collider->shape != JN_BOX && collider->shape != JN_PLANE,
                              .is_sensor = collider->sensor,
                              .survey = survey};
    jn_vec3 half = jn_vec3_scale(collider->size, 0.5f);
    if (footprint.is_round) half = (jn_vec3){collider->radius, 0, collider->radius};
    jn_transform local = {collider->offset, collider->rotation, {1, 1, 1}};
    jn_transform pose = jn_compose(&object->world, &local);
    for (size_t i = 0; i < JN_LENGTH(signs); i++) {
        jn_vec3 corner =
            jn_vec3_mul((jn_vec3){signs[i].x * half.x, 0, signs[i].y * half.z}, pose.scale);
        corner = jn_vec3_add(pose.position, jn_quat_rotate(pose.rotation, corner));
        footprint.corners[i] = (jn_vec2){corner.x, corner.z};
    }
    JN_PUSH(&search->footprints, footprint);
}

void jn_note_footprints(jn_search *search, const jn_scene *scene, uint32_t survey) {
    const jn_sim *sim = &scene->sim;
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        const jn_body *body = object->alive ? jn_body_of(sim, object) : NULL;
        for (uint32_t i = 0; body && !body->is_character && i < body->colliders.count; i++)
            note_collider(search, object, &jn_colliders_of(body)[i], survey);
    }
}

static void append_escaped(jn_string *out, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"", *text)) {
            jn_append(out, "&#%d;", *text);
        } else {
            jn_append_bytes(out, (unsigned char)*text < ' ' ? " " : text, 1);
        }
    }
}

/// The part of a scene that a panel shows, in metres of X and Z.
typedef struct Panel {
    uint32_t survey;
    jn_vec2 least;
    jn_vec2 most;
    float scale; ///< Pixels to a metre.
} Panel;

static void include(Panel *panel, jn_vec2 point, float margin) {
    panel->least = (jn_vec2){jn_min(panel->least.x, point.x - margin),
                             jn_min(panel->least.y, point.y - margin)};
    panel->most =
        (jn_vec2){jn_max(panel->most.x, point.x + margin), jn_max(panel->most.y, point.y + margin)};
}

/// A panel shows the places, and the level's sensors, which are what a search may have missed.
static bool frame_panel(Panel *panel, const jn_search *search, uint32_t survey) {
    const jn_archive *archive = &search->knowledge.archive;
    float margin = 4 * search->knowledge.surveys.items[survey]->spacing;
    *panel = (Panel){survey, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}, 1};
    for (uint32_t i = 0; i < archive->places.count; i++) {
        const jn_place *place = &archive->places.items[i];
        if (place->survey == survey)
            include(panel, (jn_vec2){place->position.x, place->position.z}, margin);
    }
    if (panel->least.x > panel->most.x) return false;
    for (uint32_t i = 0; i < search->footprints.count; i++) {
        const jn_footprint *footprint = &search->footprints.items[i];
        if (footprint->survey == survey && footprint->is_sensor)
            include(panel, footprint->corners[0], margin);
    }
    float side = jn_max(panel->most.x - panel->least.x, panel->most.y - panel->least.y);
    panel->scale = jn_min(PANEL_SIDE / side, 24);
    return true;
}

static jn_vec2 to_pixels(const Panel *panel, float x, float z) {
    return (jn_vec2){(x - panel->least.x) * panel->scale, (z - panel->least.y) * panel->scale};
}

static void draw_footprints(jn_string *out, const jn_search *search, const Panel *panel,
                            bool sensors) {
    for (uint32_t i = 0; i < search->footprints.count; i++) {
        const jn_footprint *footprint = &search->footprints.items[i];
        if (footprint->survey != panel->survey || footprint->is_sensor != sensors) continue;
        jn_vec2 corners[4];
        for (size_t j = 0; j < JN_LENGTH(corners); j++)
            corners[j] = to_pixels(panel, footprint->corners[j].x, footprint->corners[j].y);
        const char *style = sensors ? "sensor" : "solid";
        if (footprint->is_round) {
            jn_vec3 side = {corners[1].x - corners[0].x, corners[1].y - corners[0].y, 0};
            jn_append(out, "<circle class='%s' cx='%.1f' cy='%.1f' r='%.1f'/>\n", style,
                      (corners[0].x + corners[2].x) / 2, (corners[0].y + corners[2].y) / 2,
                      jn_vec3_length(side) / 2);
            continue;
        }
        jn_append(out, "<polygon class='%s' points='", style);
        for (size_t j = 0; j < JN_LENGTH(corners); j++)
            jn_append(out, "%.1f,%.1f ", corners[j].x, corners[j].y);
        jn_append(out, "'/>\n");
    }
}

/// From green at the start of the search to blue at its end.
static void append_age_color(jn_string *out, float age) {
    jn_append(out, "hsl(%.0f,65%%,%.0f%%)", jn_lerp(130, 235, age), jn_lerp(48, 62, age));
}

static void draw_places(jn_string *out, const jn_search *search, const Panel *panel) {
    const jn_archive *archive = &search->knowledge.archive;
    float radius = 0.36f * search->knowledge.surveys.items[panel->survey]->spacing * panel->scale;
    for (uint32_t i = archive->places.count; i-- > 0;) {
        const jn_place *place = &archive->places.items[i];
        if (place->survey != panel->survey) continue;
        jn_vec2 at = to_pixels(panel, place->position.x, place->position.z);
        jn_append(out, "<circle cx='%.1f' cy='%.1f' r='%.1f' fill='", at.x, at.y,
                  jn_clamp(radius, 1, 5));
        append_age_color(out,
                         jn_min((float)place->first_seen / (float)(search->ticks_to_goal + 1), 1));
        jn_append(out, "'/>\n");
    }
}

static void draw_marker(jn_string *out, const Panel *panel, jn_vec3 position, const char *color,
                        const char *name, uint32_t number) {
    jn_vec2 at = to_pixels(panel, position.x, position.z);
    bool is_on_the_right = position.x > (panel->least.x + panel->most.x) / 2;
    jn_append(out, "<circle class='marker' cx='%.1f' cy='%.1f' r='5' fill='%s'/>", at.x, at.y,
              color);
    jn_append(out, "<text class='label' x='%.1f' y='%.1f' fill='%s' text-anchor='%s'>%s",
              at.x + (is_on_the_right ? -9.0f : 9.0f), at.y + 4, color,
              is_on_the_right ? "end" : "start", name);
    if (number) jn_append(out, "-%u", number);
    jn_append(out, "</text>\n");
}

static void draw_route(jn_string *out, const jn_search *search, const Panel *panel) {
    jn_append(out, "<path class='route' d='");
    for (uint32_t i = 0; i < search->route.count; i++) {
        const jn_waypoint *point = &search->route.items[i];
        if (point->survey != panel->survey) continue;
        bool goes_on = i > 0 && point[-1].survey == point->survey && !point->is_teleport;
        jn_vec2 at = to_pixels(panel, point->position.x, point->position.z);
        jn_append(out, "%c%.1f,%.1f", goes_on ? 'L' : 'M', at.x, at.y);
    }
    jn_append(out, "'/>\n");
}

static void draw_markers(jn_string *out, const jn_search *search, const Panel *panel) {
    const jn_place *start = &search->knowledge.archive.places.items[0];
    if (start->survey == panel->survey)
        draw_marker(out, panel, start->position, "#222", "start", 0);
    const jn_waypoint *goal =
        search->route.count ? &search->route.items[search->route.count - 1] : NULL;
    if (goal && goal->survey == panel->survey)
        draw_marker(out, panel, goal->position, "#222", "goal", 0);
    for (uint32_t i = 0; i < search->findings.count; i++) {
        const jn_finding *finding = &search->findings.items[i];
        if (finding->survey != panel->survey) continue;
        draw_marker(out, panel, finding->position, finding_colors[finding->kind],
                    jn_finding_name(finding->kind), finding->number);
    }
}

/// Returns the panel's size.
static jn_vec2 draw_panel(jn_string *out, const jn_search *search, const Panel *panel, float top) {
    jn_vec2 size = to_pixels(panel, panel->most.x, panel->most.y);
    jn_append(out, "<text x='%d' y='%.0f'>", MARGIN, top - 8);
    append_escaped(out, search->knowledge.surveys.items[panel->survey]->scene);
    jn_append(out, ": x from %.0f to %.0f, z from %.0f at the top to %.0f</text>\n", panel->least.x,
              panel->most.x, panel->least.y, panel->most.y);
    jn_append(out, "<svg x='%d' y='%.0f' width='%.0f' height='%.0f'>\n", MARGIN, top, size.x,
              size.y);
    jn_append(out, "<rect width='%.0f' height='%.0f' fill='#f6f6f2'/>\n", size.x, size.y);
    draw_footprints(out, search, panel, false);
    draw_places(out, search, panel);
    draw_footprints(out, search, panel, true);
    draw_route(out, search, panel);
    draw_markers(out, search, panel);
    jn_append(out, "</svg>\n");
    return size;
}

static void draw_header(jn_string *out, const jn_search *search) {
    jn_append(out, "<text x='%d' y='36' font-size='17' font-weight='bold'>%s: ", MARGIN,
              search->found ? "Found" : "Not found");
    append_escaped(out, jn_goal_text(&search->knowledge.goal));
    jn_append(out, "</text>\n<g transform='translate(%d 64)'>\n", MARGIN);
    for (int i = 0; i < 4; i++) {
        jn_append(out, "<circle cx='%d' cy='-4' r='4' fill='", 4 + 9 * i);
        append_age_color(out, (float)i / 3);
        jn_append(out, "'/>");
    }
    jn_append(
        out,
        "<text x='44'>places reached, early to late</text>\n"
        "<path class='route' d='M250,-4h32'/><text x='292'>the replay</text>\n"
        "<rect class='solid' y='12' width='35' height='12'/><text x='44' y='23'>colliders</text>\n"
        "<rect class='sensor' x='250' y='12' width='32' height='12'/>"
        "<text x='292' y='23'>sensors</text>\n</g>\n");
}

void jn_append_map(jn_string *out, const jn_search *search) {
    jn_string panels = {0};
    jn_vec2 size = {LEAST_WIDTH, HEADER};
    for (uint32_t i = 0; i < search->knowledge.surveys.count; i++) {
        Panel panel;
        if (!frame_panel(&panel, search, i)) continue;
        jn_vec2 drawn = draw_panel(&panels, search, &panel, size.y);
        size = (jn_vec2){jn_max(size.x, drawn.x + 2 * MARGIN), size.y + drawn.y + MARGIN};
    }
    jn_append(out,
              "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
              "font-family='sans-serif' font-size='13'>\n",
              size.x, size.y);
    jn_append(out,
              "<style>\n"
              ".solid { fill: #c9c6bb; fill-opacity: 0.55; stroke: #9b978a; stroke-width: 0.6 }\n"
              ".sensor { fill: none; stroke: #e39400; stroke-width: 1.2 }\n"
              ".route { fill: none; stroke: #222; stroke-width: 1.3; stroke-linejoin: round }\n"
              ".marker { stroke: white; stroke-width: 1.5 }\n"
              ".label { font-weight: bold; stroke: white; stroke-width: 3; paint-order: stroke }\n"
              "</style>\n<rect width='100%%' height='100%%' fill='white'/>\n");
    draw_header(out, search);
    jn_append_bytes(out, jn_string_text(&panels), panels.bytes.count);
    out->failed |= panels.failed;
    jn_append(out, "</svg>\n");
    jn_string_free(&panels);
}
