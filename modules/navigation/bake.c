/// Finds the floors of each column with casts, and keeps them up to date around obstacles.
#include "mesh.h"

#include <math.h>

enum { MOST_COLUMNS = 2048 * 2048, MOST_LAYERS = 16, MOST_OVERLAPS = 16, MOST_CASTS = 256 };
/// An obstacle is baked again at most this often, if it has moved.
enum { OBSTACLE_TICKS = 15 };

static bool is_scenery(jn_scene *scene, jn_object object) {
    if (jn_has(scene, object, jn_character) || jn_has(scene, object, jn_agent)) return false;
    return jn_get(scene, object, jn_rigid_body)->motion != JN_DYNAMIC ||
           jn_has(scene, object, jn_obstacle);
}

/// Whether a walker fits. It may have a step, or the steepest slope, at its feet.
static bool has_room(jn_scene *scene, const jn_navigation *settings, jn_vec3 floor) {
    float feet = jn_max(settings->step_height, settings->radius * jn_tan(settings->max_slope));
    feet = jn_min(feet + 0.02f, 0.75f * settings->height);
    floor.y += (feet + settings->height) / 2;
    jn_object found[MOST_OVERLAPS];
    int count = jn_overlap(scene, found, MOST_OVERLAPS, .origin = floor, .shape = JN_CYLINDER,
                           .radius = settings->radius, .height = settings->height - feet,
                           .mask = settings->mask);
    for (int i = 0; i < count; i++) {
        if (is_scenery(scene, found[i])) return false;
    }
    return true;
}

/// Writes the heights of the floors under `top`, from the highest down, and returns their count.
static int find_floors(jn_scene *scene, const jn_navigation *settings, jn_vec3 top,
                       float *heights) {
    float flattest = jn_cos(settings->max_slope) - 1e-3f;
    float bottom = settings->corner_.y;
    jn_object ignored = {0};
    int count = 0;
    for (int cast = 0; cast < MOST_CASTS && top.y > bottom && count < MOST_LAYERS; cast++) {
        jn_hit hit = jn_cast_ray(scene, .origin = top, .distance = top.y - bottom,
                                 .ignore = ignored, .mask = settings->mask);
        if (!hit.object.id) break;
        top.y -= hit.distance;
        if (!is_scenery(scene, hit.object)) {
            // One object can be ignored at a time, so the ray edges through a heap of them.
            if (ignored.id) top.y -= 0.05f;
            ignored = hit.object;
            continue;
        }
        if (hit.distance > 0 && hit.normal.y >= flattest && has_room(scene, settings, top))
            heights[count++] = top.y;
        // No floor has room that is less than a walker's height below this.
        top.y -= 0.9f * settings->height;
    }
    return count;
}

static bool bake_column(jn_scene *scene, jn_nav_mesh *mesh, int x, int z) {
    const jn_navigation *settings = mesh->settings;
    jn_vec3 top = jn_nav_center(mesh, (jn_nav_place){NULL, x, z});
    // Off the round numbers, where a ray would slip through the seams between a level's pieces.
    top = jn_vec3_add(
        top, (jn_vec3){0.037f * mesh->cell_size, settings->size.y, 0.029f * mesh->cell_size});
    float heights[MOST_LAYERS];
    int count = find_floors(scene, settings, top, heights);
    if (count > mesh->layers) {
        if (!jn_resize_buffer(scene, settings->cells_,
                              (uint32_t)(count * mesh->columns * mesh->rows)))
            return false;
        *mesh = jn_nav_borrow(scene, settings);
    }
    for (int layer = 0; layer < mesh->layers; layer++) {
        // Any region will do, until the cells are merged.
        *jn_nav_cell_at(mesh, x, z, layer) =
            layer < count ? (jn_nav_cell){heights[layer], 1} : (jn_nav_cell){0};
    }
    return true;
}

static int column_near(float offset, float cell_size, int count) {
    return (int)jn_clamp(offset / cell_size, 0, (float)count - 1);
}

static bool bake_around(jn_scene *scene, jn_navigation *settings, jn_vec3 center, float reach) {
    jn_nav_mesh mesh = jn_nav_borrow(scene, settings);
    jn_vec3 offset = jn_vec3_sub(center, settings->corner_);
    reach += settings->radius + mesh.cell_size;
    int last_x = column_near(offset.x + reach, mesh.cell_size, mesh.columns);
    int last_z = column_near(offset.z + reach, mesh.cell_size, mesh.rows);
    for (int z = column_near(offset.z - reach, mesh.cell_size, mesh.rows); z <= last_z; z++) {
        for (int x = column_near(offset.x - reach, mesh.cell_size, mesh.columns); x <= last_x;
             x++) {
            if (!bake_column(scene, &mesh, x, z)) return false;
        }
    }
    return true;
}

static bool finish_bake(jn_scene *scene, jn_navigation *settings) {
    // A mesh whose regions are missing is not to be used.
    settings->version = jn_nav_merge_cells(scene, settings) ? settings->version + 1 : 0;
    return settings->version > 0;
}

static bool check(jn_scene *scene, const jn_navigation *settings) {
    const struct {
        const char *name;
        float value, low, high;
    } fields[] = {
        {"radius", settings->radius, 0.01f, 100},
        {"height", settings->height, 0.02f, 100},
        {"step_height", settings->step_height, 0, settings->height / 2},
        {"max_slope", settings->max_slope, 0, JN_DEGREES(60)},
        {"cell_size", settings->cell_size, 0.01f, 1.4f * settings->radius},
        {"size.x", settings->size.x, settings->cell_size, 1e4f},
        {"size.y", settings->size.y, 0.01f, 1e4f},
        {"size.z", settings->size.z, settings->cell_size, 1e4f},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (fields[i].value >= fields[i].low && fields[i].value <= fields[i].high) continue;
        return jn_refuse(scene, JN_ERR_BAD_VALUE, "jn_navigation",
                         "%s must be from %g to %g, but it is %g", fields[i].name, fields[i].low,
                         fields[i].high, fields[i].value);
    }
    float columns =
        settings->size.x * settings->size.z / (settings->cell_size * settings->cell_size);
    if (columns <= MOST_COLUMNS) return true;
    return jn_refuse(scene, JN_ERR_LIMIT, "jn_navigation",
                     "a mesh may have %d columns, but this has %.0f; raise cell_size", MOST_COLUMNS,
                     columns);
}

bool jn_bake_navigation(jn_scene *scene, jn_object navigation, jn_vec3 center, float reach) {
    const char *call = "jn_bake_navigation";
    jn_nav_mesh mesh;
    if (!jn_nav_open(scene, call, navigation, &mesh) || !check(scene, mesh.settings)) return false;
    if (!jn_nav_is_in_range(center) || !(reach >= 0))
        return jn_refuse(scene, JN_ERR_BAD_VALUE, call,
                         "it needs a center, and a reach of 0 or more");
    // Setting it as it is changes nothing, but is refused where changes are.
    if (!jn_set(scene, navigation, jn_navigation, mesh.settings)) return false;
    jn_navigation *settings = jn_get(scene, navigation, jn_navigation);
    bool is_whole = bake_around(scene, settings, center, reach);
    return finish_bake(scene, settings) && is_whole;
}

static void navigation_start(jn_scene *scene, jn_object self, jn_navigation *settings) {
    settings->version = 0;
    settings->cells_ = settings->regions_ = settings->portals_ = (jn_buffer){0};
    if (!check(scene, settings)) return;
    jn_vec3 center = jn_position(scene, self);
    settings->corner_ = jn_vec3_along(center, settings->size, -0.5f);
    settings->cell_size_ = settings->cell_size;
    settings->columns_ = (int32_t)ceilf(settings->size.x / settings->cell_size);
    settings->rows_ = (int32_t)ceilf(settings->size.z / settings->cell_size);
    settings->cells_ = jn_create_buffer(scene, jn_nav_cell);
    settings->regions_ = jn_create_buffer(scene, jn_nav_region);
    settings->portals_ = jn_create_buffer(scene, jn_nav_portal);
    if (!settings->cells_.id || !settings->regions_.id || !settings->portals_.id) return;
    if (bake_around(scene, settings, center, settings->size.x + settings->size.z))
        finish_bake(scene, settings);
}

static void navigation_update(jn_scene *scene, jn_object self, jn_navigation *settings) {
    if (settings->version == 0) return;
    jn_nav_mesh mesh = jn_nav_borrow(scene, settings);
    jn_nav_move_agents(scene, self, &mesh);
}

static void navigation_on_remove(jn_scene *scene, jn_object self, jn_navigation *settings) {
    (void)self;
    const jn_buffer buffers[] = {settings->cells_, settings->regions_, settings->portals_};
    for (int i = 0; i < 3; i++) {
        if (buffers[i].id) jn_destroy_buffer(scene, buffers[i]);
    }
}

JN_COMPONENT(jn_navigation, .start = navigation_start, .update = navigation_update,
             .on_remove = navigation_on_remove);

/// Bakes every mesh where the obstacle was, and if it is still there, where it is now.
static void bake_obstacle(jn_scene *scene, const jn_obstacle *obstacle, const jn_vec3 *now) {
    JN_EACH (scene, jn_navigation, navigation) {
        jn_navigation *settings = jn_get(scene, navigation, jn_navigation);
        if (settings->version == 0 || !check(scene, settings)) continue;
        if (obstacle->is_baked_) bake_around(scene, settings, obstacle->position_, obstacle->reach);
        if (now) bake_around(scene, settings, *now, obstacle->reach);
        finish_bake(scene, settings);
    }
}

static void obstacle_start(jn_scene *scene, jn_object self, jn_obstacle *obstacle) {
    if (!(obstacle->reach >= 0 && obstacle->reach <= 1e4f)) {
        jn_refuse(scene, JN_ERR_BAD_VALUE, "jn_obstacle", "reach must be from 0 to 10,000");
        return;
    }
    jn_vec3 position = jn_position(scene, self);
    bake_obstacle(scene, obstacle, &position);
    *obstacle = (jn_obstacle){obstacle->reach, true, position, jn_rotation(scene, self)};
}

static void obstacle_late_update(jn_scene *scene, jn_object self, jn_obstacle *obstacle) {
    const float least_move = 0.1f;
    if ((jn_tick(scene) + self.id) % OBSTACLE_TICKS != 0) return;
    jn_quat turn = jn_quat_mul(jn_quat_inverse(obstacle->rotation_), jn_rotation(scene, self));
    float swing = 2 * obstacle->reach * jn_vec3_length((jn_vec3){turn.x, turn.y, turn.z});
    if (jn_vec3_distance(jn_position(scene, self), obstacle->position_) + swing > least_move)
        obstacle_start(scene, self, obstacle);
}

static void obstacle_on_remove(jn_scene *scene, jn_object self, jn_obstacle *obstacle) {
    (void)self;
    if (obstacle->is_baked_) bake_obstacle(scene, obstacle, NULL);
}

JN_COMPONENT(jn_obstacle, .start = obstacle_start, .late_update = obstacle_late_update,
             .on_remove = obstacle_on_remove);
