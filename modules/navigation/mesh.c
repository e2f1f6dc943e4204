/// Finding one's place on the grid, and walking over it.
#include "mesh.h"

#include <math.h>
#include <stdlib.h>

static const float SEARCH_REACH = 2;

jn_nav_mesh jn_nav_borrow(jn_scene *scene, const jn_navigation *settings) {
    uint32_t column_count = (uint32_t)(settings->columns_ * settings->rows_);
    float slope_climb = 1.05f * settings->cell_size_ * jn_tan(settings->max_slope);
    return (jn_nav_mesh){
        .settings = settings,
        .columns = settings->columns_,
        .rows = settings->rows_,
        .layers = (int)(jn_buffer_count(scene, settings->cells_) / column_count),
        .cell_size = settings->cell_size_,
        .climb = jn_max(settings->step_height, slope_climb),
        .cells = jn_buffer_items(scene, settings->cells_, jn_nav_cell),
        .regions = jn_buffer_items(scene, settings->regions_, jn_nav_region),
        .region_count = jn_buffer_count(scene, settings->regions_),
        .portals = jn_buffer_items(scene, settings->portals_, jn_nav_portal),
    };
}

bool jn_nav_open(jn_scene *scene, const char *call, jn_object object, jn_nav_mesh *mesh) {
    if (!jn_has(scene, object, jn_navigation)) {
        jn_refuse(scene, JN_ERR_MISSING_COMPONENT, call, "object %u has no jn_navigation",
                  object.id);
        return false;
    }
    const jn_navigation *settings = jn_get(scene, object, jn_navigation);
    if (settings->version == 0) {
        jn_refuse(scene, JN_ERR_WRONG_PHASE, call,
                  "the mesh is not baked until the end of the setup or the tick that adds it");
        return false;
    }
    *mesh = jn_nav_borrow(scene, settings);
    return true;
}

jn_nav_cell *jn_nav_cell_at(const jn_nav_mesh *mesh, int x, int z, int layer) {
    if (x < 0 || x >= mesh->columns || z < 0 || z >= mesh->rows || layer >= mesh->layers)
        return NULL;
    return &mesh->cells[(layer * mesh->rows + z) * mesh->columns + x];
}

jn_vec3 jn_nav_center(const jn_nav_mesh *mesh, jn_nav_place place) {
    jn_vec3 corner = mesh->settings->corner_;
    return (jn_vec3){corner.x + ((float)place.x + 0.5f) * mesh->cell_size,
                     place.cell ? place.cell->height : corner.y,
                     corner.z + ((float)place.z + 0.5f) * mesh->cell_size};
}

jn_nav_place jn_nav_step(const jn_nav_mesh *mesh, jn_nav_place from, int dx, int dz) {
    jn_nav_place to = {NULL, from.x + dx, from.z + dz};
    for (int layer = 0;; layer++) {
        jn_nav_cell *cell = jn_nav_cell_at(mesh, to.x, to.z, layer);
        if (!cell || !cell->region) return to;
        if (fabsf(cell->height - from.cell->height) > mesh->climb) continue;
        to.cell = cell;
        return to;
    }
}

/// The column that holds a point, or one that is well outside the grid.
static jn_nav_place column_of(const jn_nav_mesh *mesh, jn_vec3 point) {
    const float far_outside = 1e5f;
    jn_vec3 offset =
        jn_vec3_scale(jn_vec3_sub(point, mesh->settings->corner_), 1 / mesh->cell_size);
    return (jn_nav_place){NULL, (int)floorf(jn_clamp(offset.x, -far_outside, far_outside)),
                          (int)floorf(jn_clamp(offset.z, -far_outside, far_outside))};
}

/// The highest floor that a walker at this height could be standing on, or jumping from.
static jn_nav_cell *floor_under(const jn_nav_mesh *mesh, int x, int z, float height) {
    for (int layer = 0;; layer++) {
        jn_nav_cell *cell = jn_nav_cell_at(mesh, x, z, layer);
        if (!cell || !cell->region) return NULL;
        if (cell->height <= height + 2 * mesh->climb) return cell;
    }
}

jn_nav_place jn_nav_locate(const jn_nav_mesh *mesh, jn_vec3 point) {
    jn_nav_place own = column_of(mesh, point);
    own.cell = floor_under(mesh, own.x, own.z, point.y);
    float height = mesh->settings->height;
    if (own.cell && point.y - own.cell->height < height) return own;

    int reach = (int)jn_min(SEARCH_REACH / mesh->cell_size + 1, 16);
    jn_nav_place best = {0};
    float least = INFINITY;
    for (int z = own.z - reach; z <= own.z + reach; z++) {
        for (int x = own.x - reach; x <= own.x + reach; x++) {
            jn_nav_place place = {floor_under(mesh, x, z, point.y), x, z};
            if (!place.cell) continue;
            jn_vec3 gap = jn_vec3_sub(point, jn_nav_center(mesh, place));
            gap.y = 2 * jn_max(gap.y - 0.6f * height, 0);
            if (jn_vec3_dot(gap, gap) >= least) continue;
            least = jn_vec3_dot(gap, gap);
            best = place;
        }
    }
    return best;
}

/// The height gained by going this far along one axis, towards the next cell's middle.
static float rise(const jn_nav_mesh *mesh, jn_nav_place place, float offset, int dx, int dz) {
    int sign = offset < 0 ? -1 : 1;
    jn_nav_place next = jn_nav_step(mesh, place, sign * dx, sign * dz);
    if (!next.cell) return 0;
    return (next.cell->height - place.cell->height) * fabsf(offset) / mesh->cell_size;
}

jn_vec3 jn_nav_ground(const jn_nav_mesh *mesh, jn_nav_place place, jn_vec3 point) {
    jn_vec3 center = jn_nav_center(mesh, place);
    float half = 0.499f * mesh->cell_size;
    float x = jn_clamp(point.x - center.x, -half, half);
    float z = jn_clamp(point.z - center.z, -half, half);
    if (fabsf(point.x - center.x) < mesh->cell_size / 2) x = point.x - center.x;
    if (fabsf(point.z - center.z) < mesh->cell_size / 2) z = point.z - center.z;
    float y = rise(mesh, place, x, 1, 0) + rise(mesh, place, z, 0, 1);
    return jn_vec3_add(center, (jn_vec3){x, y, z});
}

jn_nav_place jn_nav_walk(const jn_nav_mesh *mesh, jn_nav_place from, jn_vec3 to, bool *is_clear) {
    jn_nav_place end = column_of(mesh, to);
    int64_t across = abs(end.x - from.x);
    int64_t along = abs(end.z - from.z);
    int dx = end.x < from.x ? -1 : 1;
    int dz = end.z < from.z ? -1 : 1;
    *is_clear = true;
    for (int64_t x = 0, z = 0; x < across || z < along;) {
        // The line crosses whichever edge of the cell it comes to first.
        bool goes_across = z == along || (x < across && (2 * x + 1) * along < (2 * z + 1) * across);
        jn_nav_place next = jn_nav_step(mesh, from, goes_across ? dx : 0, goes_across ? 0 : dz);
        if (next.cell) from = next;
        *is_clear &= next.cell != NULL;
        x += goes_across;
        z += !goes_across;
    }
    return from;
}
